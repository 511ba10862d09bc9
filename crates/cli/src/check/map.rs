//! What `check` says of a map.

use std::collections::BTreeMap;

use jostle::{BlockRule, LayerKind, LayerReport, Map, MapReport};
use serde_json::{Value, json};

use super::{Findings, count, list};

pub(super) fn findings(map: &Map) -> Findings {
    let report = map.report();
    Findings { json: json(map, &report), lines: lines(map, &report), warnings: report.warnings }
}

fn json(map: &Map, report: &MapReport) -> Value {
    let layers = report.layers.iter().map(|counts| (&map.layers()[counts.index], counts));
    let layers = layers.filter(|(layer, _)| layer.kind() == LayerKind::Tiles);
    let layers =
        layers.map(|(layer, counts)| json!({"name": layer.name(), "tiles": counts.filled}));
    let [tile_width, tile_height] = map.tile_size().floor();
    let bounds = [map.bounds().position().floor(), map.bounds().size().floor()];
    let guesses =
        report.guesses.iter().map(|it| json!({"claim": it.claim, "overrule": it.overrule}));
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
        "rule": rule(report),
        "blocked_tiles": report.blocked_tiles,
        "blocked_objects": report.blocked_objects,
        "start": report.start.map(|start| start.floor()),
        "guesses": guesses.collect::<Vec<_>>(),
        "warnings": report.warnings,
    })
}

fn lines(map: &Map, report: &MapReport) -> Vec<String> {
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
    lines.push(format!("blocks a walker: {cells} and {objects}, by {}", rule(report)));
    if let Some([x, y]) = report.start.map(|start| start.floor()) {
        lines.push(format!("start: around {x}, {y}, {}", report.start_reason));
    }
    if !report.guesses.is_empty() {
        lines.push("guesses, each with the line of the side file that overrules it:".into());
        lines.extend(report.guesses.iter().map(|it| format!("  {}: {}", it.claim, it.overrule)));
    }
    lines
}

fn rule(report: &MapReport) -> String {
    match report.rule {
        BlockRule::Unmarked if report.blocked_tiles + report.blocked_objects > 0 => {
            "water alone".into()
        }
        rule => rule.to_string(),
    }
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
    parts.extend(layer.is_sorted().then(|| "sorted among the sprites".into()));
    parts.extend((counts.drifting > 0).then(|| format!("{} with a drift", counts.drifting)));
    parts.extend(match (counts.blocking, counts.water) {
        (0, _) => None,
        (all, 0) => Some(format!("{all} blocking ({})", counts.reason)),
        (all, water) => {
            Some(format!("{all} blocking, {water} of them only walkers ({})", counts.reason))
        }
    });
    format!("  {:?}: {}", layer.name(), parts.join(", "))
}
