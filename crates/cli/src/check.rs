//! `jostle check`: what was read from a file, what blocks and why, and what looks wrong.

use std::collections::BTreeMap;
use std::path::PathBuf;

use jostle_assets::{AssetErrorKind, Disk, LayerKind, LayerReport, Map, MapReport, SheetFile};
use serde_json::{Value, json};

use crate::failure::Outcome;
use crate::map_args::MapArgs;
use crate::output;

/// Say what was read from a map or a sprite sheet, what blocks and why, and what looks wrong
#[derive(clap::Args)]
#[command(after_help = "Example: jostle check castle.ldtk --level 2")]
pub(crate) struct Args {
    /// A map from Pyxel Edit, Tiled or LDtk, or a sprite sheet from Aseprite
    file: PathBuf,
    /// Print one JSON object, for scripts
    #[arg(long)]
    json: bool,
    /// Read the file as a sprite sheet: a plain PNG with frames of this size, or a .pyxel
    #[arg(long, value_name = "WxH", value_parser = size)]
    frame: Option<[u32; 2]>,
    #[command(flatten)]
    how: MapArgs,
}

/// Reads a size such as `16x24`.
pub(crate) fn size(text: &str) -> Result<[u32; 2], &'static str> {
    let side = |side: &str| side.parse().ok().filter(|&side| side > 0);
    let size = text.split_once(['x', 'X', '×']).and_then(|(w, h)| Some([side(w)?, side(h)?]));
    size.ok_or("expected a width and a height above 0, such as 32x24")
}

pub(crate) fn run(args: Args) -> Outcome {
    let of_sheet =
        |sheet: SheetFile| (sheet_json(&sheet), sheet_lines(&sheet), sheet.warnings().into());
    let (json, lines, warnings) = match args.frame {
        Some(frame) => of_sheet(SheetFile::read_grid(&args.file, Disk, frame)?),
        None => match args.how.options().read(&args.file, Disk) {
            Err(error) if error.kind() == AssetErrorKind::NotAMap => {
                of_sheet(SheetFile::load(&args.file)?)
            }
            map => {
                let map = map?;
                let report = map.report();
                (map_json(&map, &report), map_lines(&map, &report), report.warnings)
            }
        },
    };
    if args.json {
        return output::print_line(json);
    }
    // The warnings are this command's result, so they go with the rest.
    let warnings = warnings.iter().map(|warning| format!("warning: {warning}"));
    let lines: Vec<_> = lines.into_iter().chain(warnings).collect();
    output::print_line(format_args!("{}: {}", args.file.display(), lines.join("\n")))
}

fn map_json(map: &Map, report: &MapReport) -> Value {
    let layers = report.layers.iter().map(|counts| (&map.layers()[counts.index], counts));
    let layers = layers.filter(|(layer, _)| layer.kind() == LayerKind::Tiles);
    let layers =
        layers.map(|(layer, counts)| json!({"name": layer.name(), "tiles": counts.filled}));
    let [tile_width, tile_height] = map.tile_size().floor();
    let bounds = [map.bounds().position().floor(), map.bounds().size().floor()];
    json!({
        "format": report.format,
        "width": report.size[0],
        "height": report.size[1],
        "tile_width": tile_width,
        "tile_height": tile_height,
        "bounds": bounds.as_flattened(),
        "levels": map.levels(),
        "layers": layers.collect::<Vec<_>>(),
        "objects": map.objects().len(),
        "rule": report.rule.to_string(),
        "blocked_tiles": report.blocked_tiles,
        "blocked_objects": report.blocked_objects,
        "start": report.start.map(|start| start.floor()),
        "warnings": report.warnings,
    })
}

fn map_lines(map: &Map, report: &MapReport) -> Vec<String> {
    let ([columns, rows], [width, height]) = (report.size, map.tile_size().floor());
    let mut lines = vec![format!(
        "a map ({}) of {columns}×{rows} cells, {width}×{height} px each",
        report.format
    )];
    if let [_, _, ..] = map.levels() {
        let (number, count) = (report.level + 1, map.levels().len());
        lines.push(format!(
            "level {number} of {count}, {:?} (pick another with --level)",
            map.levels()[report.level]
        ));
    }
    let read = map.files().iter().filter(|file| file.is_file());
    lines.push(format!(
        "files: {}",
        list(read.map(|file| format!("{:?}", file.file_name().unwrap_or_default())))
    ));
    lines.push("layers, from the bottom:".into());
    lines.extend(report.layers.iter().map(|counts| layer_line(map, counts)));

    let mut kinds = BTreeMap::<_, usize>::new();
    for object in map.objects() {
        *kinds
            .entry(if object.class().is_empty() { object.name() } else { object.class() })
            .or_default() += 1;
    }
    if !kinds.is_empty() {
        let kind = |(name, count): (&str, _)| match name {
            "" => format!("{count} unnamed"),
            _ => format!("{count} {name:?}"),
        };
        lines.push(format!("objects: {}", list(kinds.into_iter().map(kind))));
    }
    let (cells, objects) =
        (count(report.blocked_tiles, "cell"), count(report.blocked_objects, "object"));
    lines.push(format!("blocks a walker: {cells} and {objects}, by {}", report.rule));
    if let Some([x, y]) = report.start.map(|start| start.floor()) {
        lines.push(format!("start: around {x}, {y}, {}", report.start_reason));
    }
    lines
}

fn layer_line(map: &Map, counts: &LayerReport) -> String {
    let layer = &map.layers()[counts.index];
    let mut parts = vec![match layer.kind() {
        LayerKind::Tiles => count(counts.filled, "tile"),
        LayerKind::Values => count(counts.filled, "value"),
        LayerKind::Objects => count(counts.filled, "object"),
        _ => "a picture".into(),
    }];
    parts.extend(
        (!layer.is_visible() && layer.kind() != LayerKind::Values).then(|| "hidden".into()),
    );
    parts.extend(layer.is_overlay().then(|| "drawn over the sprites".into()));
    parts.extend(match (counts.blocking, counts.water) {
        (0, _) => None,
        (all, 0) => Some(format!("{all} blocking ({})", counts.reason)),
        (all, water) => {
            Some(format!("{all} blocking, {water} of them only walkers ({})", counts.reason))
        }
    });
    format!("  {:?}: {}", layer.name(), parts.join(", "))
}

fn sheet_json(sheet: &SheetFile) -> Value {
    let tags = sheet.clips().iter().map(|tag| {
        json!({"name": tag.name, "from": tag.from, "to": tag.to, "direction": tag.direction.name()})
    });
    let [width, height] = sheet.size().floor();
    json!({
        "format": sheet.format(),
        "width": width,
        "height": height,
        "frames": sheet.frames().len(),
        "durations_ms": sheet.durations_ms(),
        "tags": tags.collect::<Vec<_>>(),
        "slices": sheet.slices().collect::<Vec<_>>(),
        "warnings": sheet.warnings(),
    })
}

fn sheet_lines(sheet: &SheetFile) -> Vec<String> {
    let ([width, height], frames) = (sheet.size().floor(), count(sheet.frames().len(), "frame"));
    let clips = sheet.clips().iter().map(|tag| {
        let ms: u64 = tag.frames().map(|frame| u64::from(sheet.durations_ms()[frame])).sum();
        format!(
            "clip {:?}: frames {} to {}, {}, {ms} ms",
            tag.name,
            tag.from,
            tag.to,
            tag.direction.name()
        )
    });
    let mut lines =
        vec![format!("a sprite sheet ({}) of {frames}, {width}×{height} px each", sheet.format())];
    lines.extend(clips);
    lines.push(format!("slices: {}", list(sheet.slices().map(|name| format!("{name:?}")))));
    lines.push(match sheet.slice("hitbox", 0) {
        Some(area) => format!("hitbox: {}×{} px at {}, {}", area.w, area.h, area.x, area.y),
        None => "hitbox: the whole frame (add a slice called \"hitbox\" for a smaller one)".into(),
    });
    lines
}

fn count(count: usize, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}

/// The first few items, with commas between them.
fn list(mut items: impl Iterator<Item = String>) -> String {
    let mut shown: Vec<_> = items.by_ref().take(20).collect();
    match items.count() {
        0 if shown.is_empty() => shown.push("none".into()),
        0 => {}
        more => shown.push(format!("and {more} more")),
    }
    shown.join(", ")
}
