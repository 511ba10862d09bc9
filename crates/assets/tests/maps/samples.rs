//! Real files from other people's games, where a folder of them lies beside the project.

use std::fs;
use std::path::{Path, PathBuf};

use jostle_assets::*;
use jostle_draw::Color;
use serde_json::{Value, json};

use crate::support::{Asset, read_any};

fn samples() -> Option<PathBuf> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/samples");
    folder.join("expected.json").exists().then_some(folder)
}

#[test]
fn every_sample_gives_its_figures_and_its_picture() {
    let Some(folder) = samples() else { return eprintln!("skipped: there are no samples") };
    let expected: Value =
        serde_json::from_slice(&fs::read(folder.join("expected.json")).unwrap()).unwrap();
    let mut faults = Vec::new();
    for (name, expected) in expected.as_object().unwrap() {
        let mut compare = |found: Value, expected: &Value| {
            for (key, found) in found.as_object().unwrap() {
                let wanted = expected.get(key).map(|wanted| like(wanted, found));
                if let Some(wanted) = wanted.filter(|wanted| wanted != found) {
                    faults.push(format!("{name}: {key} is {found}, not {wanted}"));
                }
            }
        };
        match read_any(folder.join(name), &Disk).unwrap() {
            Asset::Sheet(sheet) => compare(sheet_figures(&sheet), expected),
            Asset::Map(map) => {
                compare(map_figures(&map), expected);
                for (index, level) in
                    expected["levels"].as_array().into_iter().flatten().enumerate()
                {
                    let options = MapOptions::new().level(index as u32 + 1);
                    compare(map_figures(&options.read(folder.join(name), Disk).unwrap()), level);
                }
                if let Some(picture) = expected["picture"].as_str() {
                    faults.extend(
                        difference(&map, &folder.join(picture)).map(|f| format!("{name}: {f}")),
                    );
                }
                if let Some(tileset) = expected["tileset"].as_str() {
                    let wanted = folder.join(tileset).canonicalize().ok();
                    let found = map.files().iter().any(|file| file.canonicalize().ok() == wanted);
                    faults.extend((!found).then(|| format!("{name}: {tileset} was not found")));
                }
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

/// `value`, with only the keys that `pattern` has.
fn like(value: &Value, pattern: &Value) -> Value {
    match (value, pattern) {
        (Value::Array(items), _) => items.iter().map(|item| like(item, &pattern[0])).collect(),
        (Value::Object(_), Value::Object(keys)) => {
            keys.keys().map(|k| (k.clone(), value[k].clone())).collect()
        }
        _ => value.clone(),
    }
}

fn map_figures(map: &Map) -> Value {
    let report = map.report();
    let layers = report.layers.iter().map(|counts| (&map.layers()[counts.index], counts.filled));
    let layers = layers.filter(|(layer, _)| layer.kind() == LayerKind::Tiles);
    let layers = layers.map(|(layer, filled)| json!({"name": layer.name(), "non_empty": filled}));
    let ([x, y], tile) = (map.bounds().position().floor(), map.tile_size().floor());
    let [width, height] = map.bounds().size().floor();
    json!({
        "format": report.format, "width": report.size[0], "height": report.size[1],
        "tile_width": tile[0], "tile_height": tile[1], "px_width": width, "px_height": height,
        "used_bounds": {"x": x / tile[0], "y": y / tile[1], "width": width / tile[0], "height": height / tile[1]},
        "layers": layers.collect::<Vec<_>>(),
        "blocked_tiles": report.blocked_tiles, "blocked_objects": report.blocked_objects,
    })
}

fn sheet_figures(sheet: &SheetFile) -> Value {
    let tag = |t: &Clip| json!({"name": t.name, "from": t.from, "to": t.to, "direction": t.direction.name()});
    json!({
        "format": sheet.format(), "width": sheet.size().x.floor(), "height": sheet.size().y.floor(),
        "frames": sheet.frames().len(), "durations_ms": sheet.durations_ms(),
        "tags": sheet.clips().iter().map(tag).collect::<Vec<_>>(),
        "slices": sheet.slices().collect::<Vec<_>>(),
    })
}

/// Says how the map's picture differs from a reference, if by more than 3/255 in any channel.
fn difference(map: &Map, reference: &Path) -> Option<String> {
    let ours = map.render(RenderOptions::new().objects(false)).unwrap();
    let theirs = read_png(reference, &fs::read(reference).unwrap()).unwrap();
    if (ours.width(), ours.height()) != (theirs.width(), theirs.height()) {
        return Some(format!("the picture is {ours:?}, not {theirs:?}"));
    }
    let channels = |c: &Color| if c.a == 0 { [0; 4] } else { [c.r, c.g, c.b, c.a] };
    let differs = |(a, b): &(&Color, &Color)| {
        channels(a).iter().zip(channels(b)).any(|(a, b)| a.abs_diff(b) > 3)
    };
    let mut wrong = ours.pixels().iter().zip(theirs.pixels()).filter(differs);
    let first = wrong.next()?;
    Some(format!("{} pixels differ, first {first:?}", wrong.count() + 1))
}

#[test]
fn a_sample_sprite_has_the_frames_that_aseprite_exported() {
    let Some(folder) = samples() else { return eprintln!("skipped: there are no samples") };
    for (own, export) in [
        ("deliveryman/16x16Deliveryman.aseprite", "deliveryman/16x16Deliveryman.json"),
        ("gmtk/art/items.aseprite", "gmtk/assets/aseprite/items.json"),
        ("gmtk/art/characters/player.ase", "gmtk/assets/aseprite/characters/player.json"),
    ] {
        let frames = |name| SheetFile::load(folder.join("aseprite").join(name)).unwrap().to_sheet();
        let (own_frames, exported) = (frames(own), frames(export));
        for (index, (a, b)) in own_frames.frames().iter().zip(exported.frames()).enumerate() {
            assert!(a.image() == b.image(), "{own}, frame {index}");
        }
    }
}
