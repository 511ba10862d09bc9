//! Every value that a game can keep in its state can be saved.

use std::collections::BTreeSet;
use std::fs;
use std::hash::Hash;
use std::path::Path;

use jostle::serde::Serialize;
use jostle::serde::de::DeserializeOwned;
use jostle::*;

use super::*;

/// Checks that a value comes back with its hash, in the engine's format and in one that names no fields.
#[track_caller]
fn comes_back<T: Serialize + DeserializeOwned + Hash>(value: T, assets: &impl Serialize) {
    let save = Save::new("value", 1);
    let start = with_assets(assets, || Start::new(0).saved(save, &value));
    let loaded = start.load_with(save, assets).unwrap().unwrap();
    assert_eq!(state_hash(&loaded), state_hash(&value));

    let bytes = with_assets(assets, || postcard::to_allocvec(&value)).unwrap();
    let loaded: T = with_assets(assets, || postcard::from_bytes(&bytes)).unwrap();
    assert_eq!(state_hash(&loaded), state_hash(&value));
}

/// The names of the types that `jostle` exports, and that implement `Hash`.
fn hashed_exports() -> BTreeSet<String> {
    fn source(path: &Path) -> String {
        match fs::read_dir(path) {
            Ok(entries) => entries.map(|entry| source(&entry.unwrap().path())).collect(),
            Err(_) => fs::read_to_string(path).unwrap_or_default(),
        }
    }
    fn words(code: &str) -> impl Iterator<Item = &str> {
        code.split(|sign: char| !sign.is_alphanumeric() && sign != '_').filter(|it| !it.is_empty())
    }
    let crates = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let code =
        ["assets", "collide", "draw", "jostle"].map(|it| source(&crates.join(it).join("src")));
    let code = code.concat();
    let derived = code.split("#[derive(").filter_map(|rest| {
        let (traits, rest) = rest.split_once(")]")?;
        let item = rest
            .lines()
            .map(str::trim)
            .find(|it| it.contains("struct ") || it.contains("enum "))?;
        let is_hashed = words(traits).any(|it| it == "Hash") && item.starts_with("pub ");
        words(item).nth(2).filter(|_| is_hashed)
    });
    let by_hand = code.split("Hash for ").skip(1).filter_map(|rest| words(rest).next());
    let lib = include_str!("../../src/lib.rs").split("\npub use ").skip(1);
    let exports: Vec<_> = lib.flat_map(|rest| words(rest.split(';').next().unwrap())).collect();
    derived.chain(by_hand).filter(|name| exports.contains(name)).map(String::from).collect()
}

#[test]
fn every_exported_value_that_can_be_hashed_comes_back() -> Result {
    const SPARKS: Burst = Burst::new(3, &[Color::WHITE]).ticks(9);
    const TRACK: Track = Track::new(Wave::Saw, "C4 - . Bb3").decay(5);
    const TUNE: Sound = Sound::tune(60, &[TRACK]);
    const INCLUDED: Sound = Sound::wav(include_bytes!("../data/sounds/odd-chunk.wav"));

    let (game, rect) = (played().game, Rect::px(1, 2, 3, 4));
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/sounds");
    let file = read_sound(folder.join("streamed.wav"), Disk)?;
    let assets = (&game.assets, [file, INCLUDED]);

    let (mut world, mut events) = (World::new(), Events::new());
    let wall = world.add_wall(Wall::new(Circle::new(20, 6, 4)))?;
    let mut cells = Grid::new(2, 2, Vec2::px(8, 8))?.at(Vec2::px(0, 50));
    cells.set_tile(0, Tile::full())?;
    let grid = world.add_grid(cells)?;
    let body = world.add_body(Body::new(rect).velocity(Vec2::px(30, 0)))?;
    world.step(&mut events)?;
    let hit = events.iter().next().ok_or("the body hit nothing")?;
    let found = world.at_point(Vec2::px(1, 51), Filter::ALL)?[0];
    let loaded: Events = serde_json::from_str(&serde_json::to_string(&events)?)?;
    assert!(loaded.iter().eq(&events), "the hash of events leaves them out");

    let (mut animator, mut camera) = (Animator::new(), Camera::new(rect).inside(rect.grow(99)));
    let (mut particles, mut timer) = (Particles::new(1), Timer::new(9));
    let (mut field, mut menu) =
        (FlowField::new(rect.grow(9), rect.size(), 2, |_| true)?, Menu::row(3));
    animator.interrupt("dig", 2);
    camera.shake(3, 9);
    particles.burst(Vec2::ZERO, &SPARKS);
    timer.tick();
    field.set_goals([rect]);
    menu.select(2);
    let properties = Properties::from_iter([("gold".to_owned(), Property::Int(3))]);
    let error = Start::new(0).saved(Save::new("a", 2), &0).try_load(Save::<u8>::new("a", 1));

    let mut checked = BTreeSet::new();
    macro_rules! check {
        ($($Type:ty: $($value:expr),+;)*) => {$(
            $(comes_back::<$Type>($value, &assets);)+
            checked.extend(stringify!($Type).split('<').next().map(String::from));
        )*};
    }
    check! {
        Angle: Angle::degrees(-100);
        BodyId: body;
        Cell: found.cell.ok_or("no cell is there")?;
        Circle: Circle::new(1, 2, 3);
        EventKind: hit.kind;
        Events: events.clone();
        Filter: Filter::new(Groups::bit(3)).except(body);
        Fx: Fx::MIN, Fx::ratio(1, 3);
        GridId: grid;
        Groups: Groups::bit(31);
        Hitbox: rect.into();
        Id: wall.into();
        Mask: Mask::from_fn(40, 2, |x, y| x % 3 == y)?;
        Normal: hit.normal;
        Rect: rect;
        Response: Response::Bounce;
        Shape: Shape::Chain(vec![Vec2::UP, Vec2::LEFT]);
        Tile: Tile::full();
        Time: hit.time;
        Vec2: Vec2::px(-1, 2);
        WallId: wall;
        World: world.clone();

        Animator: animator;
        Blend: Blend::Add;
        Camera: camera;
        Color: Color::rgba(1, 2, 3, 4);
        Facing: Facing::Left;
        Flip: Flip::NONE.turn(1);
        Font: game.assets.font.clone();
        Image: Image::from_fn(3, 2, |x, y| Color::hex(x + 9 * y));
        Light: Light::new(Vec2::UP, 9, Color::WHITE);
        Sheet: game.assets.hero.clone();
        Sprite: game.assets.gem.clone(), Sprite::new(Image::new(5, 3));

        AssetErrorKind: AssetErrorKind::Missing;
        BlockRule: BlockRule::default();
        ClipDirection: ClipDirection::PingPong;
        LayerKind: LayerKind::Objects;
        Level<game::Thing>: game.level.clone(), Level::new(game.level.map());
        Map: game.level.map().clone();
        MapCell: MapCell::EMPTY, MapCell::new(7).with_flip(Flip::NONE.turn(1));
        MapWorld: game.assets.world.clone();
        Movement: Movement::Swim;
        Properties: properties.clone();
        Property: Property::Table(properties);

        Binding: Binding::TWIN_STICK[5];
        Bindings: Bindings::default();
        Button: Button::Select;
        Buttons: Button::A | Button::Up;
        Device: Device::Touch;
        GamepadButton: GamepadButton::LeftStick;
        Input: Input::from(Button::A).aim(Vec2::UP);
        Key: Key::KeyQ;
        Pad: Pad::default();
        Pointer: Pointer::default();
        Press: Press::Gamepad(GamepadButton::A);
        Typed: Typed::Char('é');

        BindingsMenu: BindingsMenu::new(rect, &[(Button::A, "Dig")]);
        Burst: SPARKS;
        Ease: Ease::SineIn;
        FlowField: field;
        Menu: menu, Menu::grid(5, 2), Menu::column(0).within(rect).guarded();
        MenuEvent: MenuEvent::Chosen(2);
        Particles: particles;
        Phase: Phase::Won;
        Rng: Rng::new(u64::MAX);
        Route: Route::find(rect.grow(9), rect, Vec2::px(5, 5), 1, |_| true)?;
        SaveError: error.unwrap_err();
        Sound: Sound::slide(Wave::Noise, 1, 2, 3).id(4), TUNE.pan(9), file.pitch(50), INCLUDED;
        TextEvent: TextEvent::Done;
        TextField: TextField::new(rect, 9).with_text("Ça va");
        Timer: timer;
        Track: TRACK;
        Transition: Transition::iris(9, ()), Transition::default();
        Wave: Wave::Pulse;
    }
    // A `CellList` borrows, and the `Clip` that can be hashed is a private type of the same name.
    checked.extend(["CellList", "Clip"].map(String::from));
    let unchecked: Vec<_> = hashed_exports().difference(&checked).cloned().collect();
    assert!(unchecked.is_empty(), "give these serde, and add them above: {unchecked:?}");
    assert!(hashed_exports().is_superset(&["Fx", "Level", "Timer"].map(String::from).into()));
    Ok(())
}
