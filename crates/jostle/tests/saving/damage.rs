//! A damaged save is an error, or else a game that can be played. It never panics.

use jostle::*;
use serde_json::{Value, json};

use super::*;

/// The JSON pointer of every value in `json`. Of a long list, it takes the first few.
fn places(json: &Value, path: String, all: &mut Vec<String>) {
    match json {
        Value::Array(items) => (items.iter().enumerate().take(3))
            .for_each(|(index, item)| places(item, format!("{path}/{index}"), all)),
        Value::Object(fields) => {
            fields.iter().for_each(|(key, field)| places(field, format!("{path}/{key}"), all));
        }
        _ => {}
    }
    all.push(path);
}

fn damages(value: &Value) -> Vec<Value> {
    match value {
        Value::Number(_) => {
            let extremes = [0, 1, 65_535, i32::MIN.into(), (-i32::MAX).into(), i32::MAX.into()];
            extremes.into_iter().chain([i64::from(u32::MAX)]).map(Value::from).collect()
        }
        Value::Array(items) => vec![json!([]), [&items[..], items].concat().into()],
        Value::String(text) => vec![json!(""), format!("{text}é9").into()],
        Value::Bool(flag) => vec![json!(!flag)],
        _ => vec![Value::Null],
    }
}

#[test]
fn no_damage_to_one_value_makes_the_game_panic() {
    const RAW: Save<Value> = Save::new("dig", 1).slot(1);
    let (whole, assets) = (saved().load(RAW).unwrap(), Assets::usual().unwrap());
    let (mut paths, mut refused, mut played) = (Vec::new(), 0, 0);
    places(&whole, String::new(), &mut paths);
    for path in paths {
        for damage in damages(whole.pointer(&path).unwrap()) {
            // A failed test shows this.
            println!("{path} = {damage}");
            let mut json = whole.clone();
            *json.pointer_mut(&path).unwrap() = damage;
            match Start::new(0).saved(RAW, &json).load_with(DIG.slot(1), &assets) {
                Err(error) => {
                    assert!(error.to_string().starts_with("slot 1 of `dig` cannot be loaded: "));
                    refused += 1;
                }
                Ok(game) => {
                    let mut run = Run::new(game.unwrap());
                    picture(&run.game);
                    // The game's own ids may be stale, which its `update` reports.
                    _ = run.keys("right:1 y:1");
                    _ = (run.game.status(), state_hash(&run.game));
                    played += 1;
                }
            }
        }
    }
    assert!(refused > 500 && played > 500, "{refused} refused, {played} played");
}

#[test]
fn a_value_that_breaks_its_types_rules_is_refused_with_the_cause() {
    fn cause<T: serde::de::DeserializeOwned>(json: Value) -> String {
        serde_json::from_value::<T>(json).err().expect("it is refused").to_string()
    }
    let timer = json!({"left": 2, "length": 1});
    assert_eq!(cause::<Timer>(timer), "a timer has more ticks left than it began with");
    assert_eq!(cause::<Fx>(json!(i32::MIN)), "a number is below `Fx::MIN`");
    assert_eq!(cause::<Time>(json!(u64::MAX)), "a time is past the end of its move");
    assert_eq!(cause::<Normal>(json!([i32::MIN, 0])), "a normal is longer than 1");
    assert_eq!(cause::<MapCell>(json!(1 << 28)), "these are not the bits of a cell");
    let image = json!({"width": 2, "height": 2, "pixels": []});
    assert_eq!(cause::<Image>(image), "an image has more or fewer pixels than its size");
    let track = json!({"wave": "Sine", "notes": "H4", "volume": 1, "decay_millis": 0});
    assert!(cause::<Track>(track).starts_with("a step of a tune is a note"));
    let mut sound = json!(Sound::tone(Wave::Sine, 440, 10));
    sound["pitch"] = json!(0);
    assert_eq!(cause::<Sound>(sound), "it is out of range");
}
