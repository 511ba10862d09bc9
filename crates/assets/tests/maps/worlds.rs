//! Worlds of many maps, and levels that are joined.

use jostle_assets::*;
use jostle_collide::{EventKind, Id, Rect, Vec2};
use jostle_draw::{Canvas, Color};
use serde_json::{Value, json};

use crate::ldtk::{layer, level, tile, with_levels};
use crate::support::*;

/// A Tiled world of maps of 4×2 cells, each with its name, its place and its walls.
fn tiled(maps: &[(&str, [i32; 2], &str)]) -> Folder {
    let entry = |&(name, [x, y], _): &(&str, [i32; 2], &str)| json!({"fileName": format!("{name}.tmx"), "x": x, "y": y});
    let world = json!({"type": "world", "maps": maps.iter().map(entry).collect::<Value>()});
    let mut files = folder!["w.world" => format!("{world:#}"), "art/set.png" => tileset()];
    for (name, _, walls) in maps {
        files.push((format!("{name}.tmx"), tmx("", &tmx_layer("walls", walls, "")).remove(0).1));
    }
    files
}

/// An LDtk project of levels of 30×8 px, each with its name and these keys laid over it.
fn ldtk(layout: &str, levels: &[(&str, Value)]) -> Folder {
    let placed = |(name, more): &(&str, Value)| {
        let mut level = level(name, json!([]));
        level.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        level
    };
    let levels: Value = levels.iter().map(placed).collect();
    with_levels(json!([]), json!([{"worldLayout": layout, "levels": levels}]))
}

fn with(mut files: Folder, name: &str, text: &str) -> Folder {
    files.push((name.into(), text.into()));
    files
}

fn try_world(files: &Folder) -> Result<MapWorld, AssetError> {
    MapWorld::read(&files[0].0, files)
}

#[track_caller]
fn world(files: &Folder) -> MapWorld {
    try_world(files).unwrap_or_else(|error| panic!("{error}"))
}

fn neighbours<'a>(world: &'a MapWorld, name: &str) -> Vec<&'a str> {
    world.neighbours(world.map(name).unwrap()).map(Map::name).collect()
}

fn places(world: &MapWorld) -> Vec<(&str, [i32; 2])> {
    world.maps().iter().map(|map| (map.name(), map.world_position().floor())).collect()
}

const OPEN: &str = "..../....";

#[test]
fn maps_that_share_an_edge_or_a_corner_are_neighbours() {
    let maps =
        [("a", [0, 0], OPEN), ("b", [32, 8], OPEN), ("c", [-32, -16], OPEN), ("d", [0, 17], OPEN)];
    let world = world(&tiled(&maps));
    assert_eq!((neighbours(&world, "A"), neighbours(&world, "d.tmx")), (vec!["b", "c"], vec!["b"]));
    let beyond = |x, y| {
        world.beyond(world.start(), Vec2::px(x, y)).map(|(map, at)| (map.name(), at.floor()))
    };
    assert_eq!((beyond(32, 9), beyond(-1, -1)), (Some(("b", [0, 1])), Some(("c", [31, 15]))));
    assert_eq!([beyond(31, 9), beyond(32, 7), beyond(4, 18)], [None; 3]);
    assert_eq!(world.warnings(), [""; 0]);
}

#[test]
fn a_pattern_places_the_maps_that_it_matches() {
    let mut files =
        tiled(&[("m_0_0", [0, 0], OPEN), ("m_-1_2", [0, 0], OPEN), ("other", [0, 0], OPEN)]);
    let list = json!({"maps": [{"fileName": "m_0_0.tmx", "x": 900}], "patterns": [
        {"regexp": "m_(-?\\d+)_(\\d+)", "multiplierX": 32, "multiplierY": -16, "offsetX": 5}]});
    files[0].1 = list.to_string().into();
    let files = with(files, "m_3_3.png", "");
    assert_eq!(places(&world(&files)), [("m_0_0", [900, 0]), ("m_-1_2", [-27, -32])]);
    let refusal = |old, new| try_world(&edited(files.clone(), old, new)).unwrap_err();
    assert_says(refusal("(-?", "((-?"), &["w.world:1:", "pattern"]);
    assert_says(refusal("_(\\\\d+)\"", "\""), &["w.world:1:", "two groups"]);
    assert_says(refusal(":32", ":2000000"), &["m_-1_2.tmx", "limit"]);
    assert_says(&world(&edited(files, "m_(", "x_(")).warnings()[0], &["w.world:1:", "no map"]);
}

#[test]
fn ldtk_levels_meet_at_one_depth_and_a_linear_layout_lays_them_edge_to_edge() {
    let at = |x, depth| json!({"worldX": x, "worldY": -4, "worldDepth": depth});
    let levels = [("A", at(0, 0)), ("B", at(30, 0)), ("Loft", at(30, 1))];
    let free = world(&ldtk("Free", &levels));
    assert_eq!((neighbours(&free, "a"), free.warnings()), (vec!["B"], &[][..]));
    assert_eq!(places(&free)[1], ("B", [30, -4]));
    let image = free.render(RenderOptions::new()).unwrap();
    assert_eq!((image.width(), image.height()), (60, 8 + 16 + 8));

    let levels = [("A", at(-1, 0)), ("B", at(-1, 0))];
    assert_eq!(places(&world(&ldtk("LinearVertical", &levels)))[1], ("B", [0, 8]));
    assert_eq!(places(&world(&ldtk("LinearHorizontal", &levels)))[1], ("B", [30, 0]));
}

#[test]
fn a_reference_leads_to_its_entity_in_any_level() {
    let door = |id, to| {
        let fields = json!([{"__identifier": "to", "__value": {"entityIid": to}}]);
        let door = json!({"__identifier": "Door", "iid": id, "px": [8, 0], "width": 8, "height": 8, "fieldInstances": fields});
        json!({"layerInstances": [layer("e", "Entities", json!({"entityInstances": [door]}))]})
    };
    let world =
        world(&ldtk("LinearVertical", &[("A", door("in", "out")), ("B", door("out", "in"))]));
    let to = world.start().objects()[0].properties().text("to").unwrap();
    let (map, door) = world.follow(world.start(), to).unwrap();
    assert_eq!((map.name(), door.id()), ("B", "out"));
    assert!(world.follow(world.start(), "gone").is_none());
}

#[test]
fn a_missing_map_or_an_overlap_is_named_with_its_place() {
    let files = tiled(&[("a", [0, 0], OPEN), ("b", [24, 8], OPEN)]);
    let missing = try_world(&edited(files.clone(), "b.tmx", "lost.tmx")).unwrap_err();
    assert_says(&missing, &["w.world:9:19", "\"lost.tmx\""]);
    assert_eq!(missing.kind(), AssetErrorKind::Missing);
    assert_says(
        try_world(&edited(files.clone(), "b.tmx", "w.world")).unwrap_err(),
        &["w.world:9:", "not a Tiled map"],
    );
    assert_says(try_world(&tiled(&[])).unwrap_err(), &["no maps"]);

    let overlapping = world(&files);
    assert_says(&overlapping.warnings()[0], &["w.world:9:19", "\"b\" overlaps \"a\" at 24, 8"]);
    assert_eq!(neighbours(&overlapping, "a"), [""; 0]);
    let at = json!({"worldX": 0, "worldY": 0});
    assert_says(
        &world(&ldtk("Free", &[("A", at.clone()), ("B", at)])).warnings()[0],
        &["m.ldtk:", "overlaps"],
    );

    let many = json!({"maps": vec![json!({"fileName": "a.tmx"}); 4_097]}).to_string();
    assert_says(try_world(&folder!["w.world" => many]).unwrap_err(), &["4,096 maps"]);
}

#[test]
fn a_tiled_map_stands_for_the_world_that_lists_it() {
    let files = tiled(&[("a", [0, 0], OPEN), ("b", [32, 0], "1.../....")]);
    let world = MapWorld::read("b.tmx", &files).unwrap();
    assert_eq!((world.maps().len(), world.start().name()), (2, "b"));
    let alone = MapWorld::read("b.tmx", &files[1..]).unwrap();
    assert_eq!(alone.maps().len(), 1);
    assert_says(&alone.warnings()[0], &["no .world file", "b.tmx"]);
}

#[test]
fn a_level_is_picked_by_its_name_or_its_number() {
    let files = ldtk("LinearVertical", &[("Yard", json!({})), ("Cellar", json!({}))]);
    let named = |name| MapOptions::new().level_named(name);
    assert_eq!(named("cellar").read("m.ldtk", &files).unwrap().index(), 1);
    assert_eq!(named("Cellar").read_world("m.ldtk", &files).unwrap().start().index(), 1);
    assert_says(
        named("Attic").read("m.ldtk", &files).unwrap_err(),
        &["no level \"Attic\"", "\"Yard\", \"Cellar\""],
    );
    assert_says(
        MapOptions::new().level(3).read_world("m.ldtk", &files).unwrap_err(),
        &["no level 3"],
    );
}

#[test]
fn a_side_files_objects_and_start_can_name_their_level() {
    let files = ldtk("LinearVertical", &[("Yard", json!({})), ("Cellar", json!({}))]);
    let side = "start = [{ level = 'cellar', at = [20, 1] }, { at = [2, 2] }]
        objects = [{ name = 'rat', level = 'Cellar', at = [0, 0] }, { name = 'hen', level = 1, at = [0, 0] },
            { name = 'air', at = [0, 0] }]";
    let said = |map: &Map| {
        let start = Level::<()>::new(map).start_place(Vec2::px(4, 4), Movement::Walk).unwrap();
        (start.position().floor(), map.objects().iter().map(Object::name).collect::<String>())
    };
    let both = with(files.clone(), "m.jostle.toml", side);
    let world = world(&both);
    assert_eq!(world.start().name(), "Cellar");
    assert_eq!(said(&world.maps()[0]), ([2, 2], "henair".into()));
    assert_eq!(said(&world.maps()[1]), ([20, 1], "ratair".into()));
    assert_eq!(
        hash(&MapOptions::new().level(2).read("m.ldtk", &both).unwrap()),
        hash(&world.maps()[1])
    );
    assert_refused(
        &with(files, "m.jostle.toml", &side.replace("'Cellar'", "'Attic'")),
        &["m.jostle.toml:2:", "no level \"Attic\""],
    );
}

#[test]
fn a_side_file_may_name_what_only_some_levels_have() {
    let tiles =
        json!({"layerInstances": [layer("a", "Tiles", json!({"gridTiles": [tile(1, 8, 0)]}))]});
    let files = ldtk("LinearVertical", &[("Bare", json!({})), ("Tiled", tiles)]);
    let listed =
        with(files.clone(), "m.jostle.toml", "tiles.'set:1' = {}\nlayers.a.role = 'sorted'");
    assert_eq!(plan_of(&Level::new(&world(&listed).maps()[1]))[..3], *".#.");
    assert_eq!(read(&listed).name(), "Bare");
    let wrong = with(files, "m.jostle.toml", "tiles.'set:1' = {}\nlayers.b.role = 'sorted'");
    assert_says(try_world(&wrong).unwrap_err(), &["m.jostle.toml:2:", "no layer \"b\""]);
    assert_refused(&wrong, &["no layer \"b\""]);
}

#[test]
fn a_map_of_a_tiled_world_has_the_worlds_side_file_and_then_its_own() {
    let files = tiled(&[("a", [0, 0], "12../...."), ("b", [32, 0], "12../....")]);
    let files = with(
        with(files, "w.jostle.toml", "tiles.1-2.blocks = ['walk']"),
        "b.jostle.toml",
        "tiles.2 = {}",
    );
    let plans: Vec<_> = world(&files).maps().iter().map(|map| plan_of(&Level::new(map))).collect();
    assert_eq!(plans, ["~~../....", "~#../...."]);
}

#[test]
fn a_joined_level_blocks_where_its_neighbours_do_and_at_the_rim_alone() {
    let world =
        world(&tiled(&[("a", [0, 0], OPEN), ("b", [32, 8], "..1./...."), ("c", [0, 16], OPEN)]));
    let level = Level::in_world(&world, world.start());
    let ends = |x, y, by| walk(&level, Rect::px(x, y, 4, 4), by).floor();
    assert_eq!(ends(0, 10, [999, 0]), [44, 10], "at the neighbour's wall");
    assert_eq!(ends(0, 7, [999, 0]), [28, 7], "where the neighbour begins a pixel too low");
    assert_eq!(ends(0, 18, [999, 0]), [60, 18], "at the neighbour's far edge");
    assert_eq!(ends(2, 0, [-1, 999]), [1, 28]);
    assert_eq!(ends(0, 0, [-9, 20]), [0, 20], "along the rim, over a seam");
    assert_eq!(walk(&Level::new(world.start()), Rect::px(0, 10, 4, 4), [999, 0]).x.floor(), 28);
    let is_free = |x, y| level.is_free(Rect::px(x, y, 4, 4), Movement::Walk);
    assert_eq!(
        [is_free(30, 10), is_free(30, 6), is_free(50, 10), is_free(200, 0)],
        [true, false, false, false]
    );
    assert_eq!(level.bounds(), Rect::px(0, 0, 64, 32));
}

#[test]
fn a_level_keeps_the_changes_to_each_map_and_draws_its_neighbours() {
    let world = world(&tiled(&[("a", [0, 0], "...1/...."), ("b", [32, 0], ".2../....")]));
    let mut level: Level = Level::in_world(&world, world.start());
    let shown = |level: &Level, x| {
        let mut screen = Canvas::new(1, 1);
        screen.set_origin(Vec2::px(x, 0));
        level.draw(&mut screen, 0);
        screen.image().pixels()[0]
    };
    assert_eq!(shown(&level, 41), ink(2, 1, 0));
    level.set_cell("walls", [3, 0], MapCell::EMPTY).unwrap();
    level.set_cell("walls", [0, 0], 3).unwrap();

    // An event's grid leads to the neighbour's cell.
    let shot = level.world.add_body(Movement::Walk.body(Rect::px(10, 0, 2, 2))).unwrap();
    let moved = level.world.move_body(shot, Vec2::px(99, 0)).unwrap();
    let hit = moved.events().find(|event| event.kind == EventKind::Hit).unwrap();
    let (Id::Grid(grid), Some(cell)) = (hit.other, hit.cells.iter().next()) else {
        panic!("{hit:?}")
    };
    let cell = [cell.column, cell.row];
    assert_eq!(level.cell(grid, cell), MapCell::new(2));
    let before = hash(&level);
    level.set_cell(grid, cell, 4).unwrap();
    assert_ne!(hash(&level), before);

    let (next, at) = level.beyond(Vec2::px(33, 1)).unwrap();
    level.enter(&next);
    assert_eq!((level.map().name(), at), ("b", Vec2::px(1, 1)));
    assert_eq!([9, -8, -32].map(|x| shown(&level, x)), [ink(4, 1, 0), Color::CLEAR, ink(3, 0, 0)]);
    assert_eq!(walk(&level, Rect::px(0, 0, 4, 4), [-99, 0]).x.floor(), -24);
    level.enter(world.start());
    assert_eq!(plan_of(&level), "#.../....");
}

#[test]
fn a_world_is_drawn_with_each_map_in_its_place() {
    let world = world(&tiled(&[("a", [0, 0], "1.../...."), ("b", [-32, -8], "2.../....")]));
    let image = world.render(RenderOptions::new()).unwrap();
    assert_eq!((image.width(), image.height()), (64, 24));
    assert_eq!([image.get(1, 0), image.get(33, 8)], [Some(ink(2, 1, 0)), Some(ink(1, 1, 0))]);
    let far = self::world(&tiled(&[("a", [0, 0], OPEN), ("b", [900_000, 0], OPEN)]));
    assert_says(far.render(RenderOptions::new()).unwrap_err(), &["w.world", "16,384 px"]);
}

#[test]
fn saving_any_map_of_a_world_reads_it_again() {
    let folder = tempfile::tempdir().unwrap();
    let save = |files: &[(String, Vec<u8>)]| {
        files
            .iter()
            .for_each(|(name, bytes)| std::fs::write(folder.path().join(name), bytes).unwrap());
    };
    std::fs::create_dir(folder.path().join("art")).unwrap();
    save(&tiled(&[("a", [0, 0], OPEN), ("b", [32, 0], OPEN)]));
    let mut watcher = MapWatcher::new(folder.path().join("w.world"), MapOptions::new());
    watcher.read_world().unwrap();
    save(
        &tiled(&[("b", [0, 0], "9.../....")])[2..]
            .iter()
            .map(|(name, bytes)| (name.clone(), [bytes, &b"\n"[..]].concat()))
            .collect::<Vec<_>>(),
    );
    assert!(watcher.poll_world().is_none(), "it may still be growing");
    let world = watcher.poll_world().unwrap().unwrap();
    assert_eq!(plan_of(&Level::new(&world.maps()[1])), "#.../....");
}
