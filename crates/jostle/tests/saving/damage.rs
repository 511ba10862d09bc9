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

/// Damages each value in `game` in turn, and plays whatever loads. Gives how many were refused, and
/// how many played.
fn damage_and_play<G>(game: &G, assets: &Assets, keys: &str) -> (u32, u32)
where
    G: Game + serde::Serialize + serde::de::DeserializeOwned,
{
    const RAW: Save<Value> = Save::new("game", 1).slot(1);
    let typed = Save::<G>::new("game", 1).slot(1);
    let whole = with_assets(assets, || Start::new(0).saved(typed, game)).load(RAW).unwrap();
    let (mut paths, mut refused, mut played) = (Vec::new(), 0, 0);
    places(&whole, String::new(), &mut paths);
    for path in paths {
        for damage in damages(whole.pointer(&path).unwrap()) {
            // A failed test shows this.
            println!("{path} = {damage}");
            let mut json = whole.clone();
            *json.pointer_mut(&path).unwrap() = damage;
            match Start::new(0).saved(RAW, &json).load_with(typed, assets) {
                Err(error) => {
                    assert!(error.to_string().starts_with("slot 1 of `game` cannot be loaded: "));
                    refused += 1;
                }
                Ok(game) => {
                    let mut run = Run::new(game.unwrap());
                    picture(&run.game);
                    // The game's own ids may be stale, which its `update` reports.
                    _ = run.keys(keys);
                    _ = (run.game.status(), state_hash(&run.game));
                    played += 1;
                }
            }
        }
    }
    (refused, played)
}

#[test]
fn no_damage_to_one_value_makes_the_game_panic() {
    let game = played().game;
    let (refused, played) = damage_and_play(&game, &game.assets, "right:1 y:1");
    assert!(refused > 500 && played > 500, "{refused} refused, {played} played");
}

#[test]
fn no_damage_to_one_value_makes_an_options_screen_panic() -> Result {
    #[saveable]
    #[derive(Clone, Hash)]
    struct Options(Menu, TextField, BindingsMenu, Bindings, Route, Light);

    impl Game for Options {
        fn update(&mut self, tick: &mut Tick) -> Result {
            _ = (self.0.read(tick), self.1.read(tick), self.2.read(tick, &mut self.3));
            self.4.follow(Rect::px(0, 0, 4, 4), 2);
            Ok(())
        }

        fn draw(&self, screen: &mut Canvas) {
            self.0.draw_labels(screen, ["a", "b", "c"], Color::WHITE, Color::WHITE);
            self.1.draw(screen, Color::WHITE, Color::WHITE);
            self.2.draw(screen, &self.3, Color::WHITE, Color::WHITE);
            screen.light(self.5);
            screen.draw_lights(Color::BLACK);
        }
    }

    let area = Rect::px(0, 0, 90, 60);
    let options = Options(
        Menu::grid(3, 2).within(area),
        TextField::new(area, 9).with_text("Ça"),
        BindingsMenu::new(area, &[(Button::A, "Dig")]).defaults(&Binding::ONE_PLAYER[..1]),
        Bindings::new(&Binding::TWIN_STICK[3..5]),
        Route::find(area, Rect::px(0, 0, 4, 4), Vec2::px(8, 8), 4, |_| true)?,
        Light::new(Vec2::px(9, 9), 20, Color::WHITE),
    );
    let keys = ":1 right:1 left:1 down:1 up:1 @9,9+click:1 :1 a:1 :1";
    let (refused, played) = damage_and_play(&options, &Assets::usual()?, keys);
    assert!(refused > 50 && played > 50, "{refused} refused, {played} played");
    Ok(())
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
