//! What `check` says of a world: all that it says of one map, and where each lies.

use jostle::{Map, MapWorld};
use serde_json::json;

use super::{Findings, count, list, map};

pub(super) fn findings(world: &MapWorld) -> Findings {
    let Findings { mut json, mut lines, mut warnings } = map::findings(world.start());
    // The world has the map's warnings from reading already, each with its level.
    warnings.retain(|warning| !world.start().warnings().contains(warning));
    warnings.splice(..0, world.warnings().iter().cloned());

    lines.push(format!("a world of {}:", count(world.maps().len(), "map")));
    let mut maps = Vec::new();
    for map in world.maps() {
        let bounds = map.bounds().translate(map.world_position());
        let ([x, y], [width, height]) = (bounds.position().floor(), bounds.size().floor());
        let neighbours: Vec<_> = world.neighbours(map).map(Map::name).collect();
        lines.push(format!(
            "  {}, {:?}: {width}×{height} px at {x}, {y}; neighbours: {}",
            map.index() + 1,
            map.name(),
            list(neighbours.iter().map(|name| format!("{name:?}")))
        ));
        let bounds = [x, y, width, height];
        maps.push(json!({"name": map.name(), "bounds": bounds, "neighbours": neighbours}));
    }
    (json["world"], json["warnings"]) = (maps.into(), warnings.clone().into());
    Findings { json, lines, warnings }
}
