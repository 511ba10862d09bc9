//! Collision scenes: read, run, compared with their `expect`, and printed.

#![no_main]

use jostle_assets::Scene;
use serde_json::Value;

/// A scene may run for a million ticks. That is no fault, and would only slow the search.
const MOST_TICKS: f64 = 100.0;

fn is_short(scene: &[u8]) -> bool {
    let Ok(scene) = serde_json::from_slice::<Value>(scene) else { return false };
    let repeat = |ticks: &Value| ticks.get("repeat").map_or(Some(1.0), Value::as_f64);
    let ticks: Option<f64> = scene["ticks"].as_array().into_iter().flatten().map(repeat).sum();
    ticks.is_some_and(|ticks| ticks <= MOST_TICKS)
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    _ = Scene::read("a.jsonl", &[("a.jsonl", input)]);
    for scene in Scene::read("a.json", &[("a.json", input)]).into_iter().flatten().flatten() {
        if let Some(Ok(run)) = is_short(input).then(|| scene.run()) {
            run.failures();
            run.json(true).to_string();
        }
    }
});
