//! What `check` says of a sprite sheet.

use jostle::SheetFile;
use serde_json::{Value, json};

use super::{Findings, count, list};

pub(super) fn findings(sheet: &SheetFile) -> Findings {
    Findings { json: json(sheet), lines: lines(sheet), warnings: sheet.warnings().into() }
}

fn json(sheet: &SheetFile) -> Value {
    let tags = sheet.clips().iter().map(|clip| {
        json!({"name": clip.name, "from": clip.from, "to": clip.to, "direction": clip.direction.name()})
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

fn lines(sheet: &SheetFile) -> Vec<String> {
    let ([width, height], frames) = (sheet.size().floor(), count(sheet.frames().len(), "frame"));
    let clips = sheet.clips().iter().map(|clip| {
        let ms: u64 = clip.frames().map(|frame| u64::from(sheet.durations_ms()[frame])).sum();
        let repeat = match clip.repeat {
            0 => String::new(),
            times => format!(", plays {}", count(times as usize, "time")),
        };
        format!(
            "clip {:?}: frames {} to {}, {}, {ms} ms{repeat}",
            clip.name,
            clip.from,
            clip.to,
            clip.direction.name()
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
