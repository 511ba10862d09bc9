//! A level is saved as its changes, and restored onto its map.

use jostle::*;

use super::game::ROOM;
use super::*;

fn load_onto(rooms: [&str; 3]) -> Result<Dig, String> {
    let assets = Assets::new(rooms, Color::WHITE).unwrap();
    saved().load_with(DIG.slot(1), &assets).map(Option::unwrap).map_err(|error| error.to_string())
}

#[test]
fn a_map_that_has_changed_is_named() {
    let other = &ROOM.replace("1,0,0,0,0,1,0,0", "1,0,0,0,0,1,1,0")[..];
    for (rooms, name) in [([other, ROOM, ROOM], "west"), ([ROOM, other, ROOM], "east")] {
        let cause = format!("at `level`: the map {name:?} has changed since it was saved");
        assert_eq!(
            load_onto(rooms).err(),
            Some(format!("slot 1 of `dig` cannot be loaded: {cause}"))
        );
    }
}

#[test]
fn a_patch_may_change_a_map_that_is_not_in_play_and_was_never_edited() {
    let other = &ROOM.replace("1,0,0,0,0,1,0,0", "3,0,0,0,0,1,1,0")[..];
    let mut game = load_onto([ROOM, ROOM, other]).unwrap();
    game.level.enter(game.assets.world.map("cave").unwrap());
    assert_eq!(game.level.cell("walls", [0, 3]), MapCell::new(2));
}

#[test]
fn the_edits_to_a_map_that_was_left_come_back_and_hold_it_to_its_files() -> Result {
    let world = Assets::usual()?.world;
    let mut level: Level = Level::in_world(&world, &world.maps()[2]);
    level.set_cell("walls", [1, 1], 3)?;
    level.enter(world.start());
    let text = serde_json::to_string(&level)?;
    let mut loaded: Level = with_assets(&level, || serde_json::from_str(&text))?;
    loaded.enter(&world.maps()[2]);
    assert_eq!(loaded.cell("walls", [1, 1]), MapCell::new(3));

    let patched = Assets::new([ROOM, ROOM, &ROOM.replace("x=\"30\"", "x=\"31\"")], Color::WHITE)?;
    let error = with_assets(&patched, || serde_json::from_str::<Level>(&text)).unwrap_err();
    assert_eq!(error.to_string(), r#"the map "cave" has changed since it was saved"#);
    Ok(())
}

#[test]
fn what_the_game_did_to_the_maps_solids_comes_back() -> Result {
    let map = Assets::usual()?.world.start().clone();
    let mut level: Level = Level::new(&map);
    let at = |level: &Level, x, y| level.world.at_point(Vec2::px(x, y), Filter::ALL).unwrap()[0].id;
    let (Id::Grid(grid), Id::Wall(wall)) = (at(&level, 70, 5), at(&level, 40, 60)) else {
        return Err("the map's solids are not there".into());
    };
    level.world.set_cell(grid, 4, 0, 0)?;
    level.world.remove_wall(wall)?;
    level.world.add_wall(Wall::new(Rect::px(1, 2, 3, 4)))?;
    level.world.add_grid(Grid::new(2, 2, Vec2::px(8, 8))?)?;
    for removes_the_grid in [false, true] {
        if removes_the_grid {
            level.world.remove_grid(grid)?;
        }
        let bytes = postcard::to_allocvec(&level)?;
        let loaded: Level = with_assets(&map, || postcard::from_bytes(&bytes))?;
        assert_eq!(state_hash(&loaded), state_hash(&level));
    }
    Ok(())
}

#[test]
fn a_save_does_not_grow_with_its_map() -> Result {
    let size_on = |side: u32| -> Result<usize> {
        let tiles = format!("tileswide {side}\ntileshigh {side}\ntilewidth 8\ntileheight 8\n\n");
        let row = "1,-1,".repeat(side as usize / 2) + "\n";
        let text = format!("{tiles}layer 0\n{}", row.repeat(side as usize));
        let files = [("big.txt", &text[..]), ("big.jostle.toml", "[tiles.1]")];
        let mut level: Level = Level::new(&Map::read("big.txt", files)?);
        assert!(!level.is_free(Rect::px(16, 16, 4, 4), Movement::Walk));
        level.set_cell(0, [2, 2], MapCell::EMPTY)?;
        Ok(serde_json::to_string(&level)?.len())
    };
    let (small, large) = (size_on(8)?, size_on(256)?);
    assert!(large < small + 50 && large < 1500, "{small} and {large} bytes");
    Ok(())
}
