//! Slots, versions and assets.

use jostle::*;

use super::game::ROOM;
use super::*;

/// Plays both on with the same random keys, and compares them at each tick.
fn go_on_alike(mut first: Run<Dig>, mut second: Run<Dig>, ticks: u32) {
    let (mut rng, mut held) = (Rng::new(5), Buttons::NONE);
    let mut rooms = std::collections::BTreeSet::new();
    for tick in 0..ticks {
        if tick % 20 == 0 {
            held = Buttons::toward(rng.direction() + Vec2::LEFT / 2);
        }
        let input = if tick % 45 == 1 { held | Button::Y } else { held };
        first.step(input).and(second.step(input)).unwrap();
        assert_eq!(state_hash(&first.game), state_hash(&second.game), "at tick {tick}");
        assert!(tick % 50 > 0 || picture(&first.game) == picture(&second.game), "at tick {tick}");
        rooms.insert(first.game.level.map().index());
    }
    assert_eq!(rooms.len(), 2);
}

/// The start, by way of its text, as a replay holds it.
fn through_text(start: &Start) -> Start {
    serde_json::from_str(&serde_json::to_string(start).unwrap()).unwrap()
}

#[test]
fn a_game_that_is_saved_in_mid_play_goes_on_in_a_new_run_to_the_same_hash() -> Result {
    let mut first = played();
    first.keys("a:1")?;
    let start = through_text(&first.next_start());
    let game = start.load_with(DIG.slot(1), &Assets::usual()?)?.ok_or("the slot is empty")?;
    go_on_alike(first, Run::from_start(game, &start), 600);
    Ok(())
}

/// The file is never written again. It is what this version of the level and of every other value
/// must keep reading.
#[test]
fn a_slot_of_the_first_format_still_opens_and_goes_on() -> Result {
    let file: serde_json::Value = serde_json::from_str(include_str!("../data/slot-1-dig.json"))?;
    let start = Start::new(0).saved(Save::new("dig", 1).slot(1), &file["values"]["dig@1"]);
    let game = start.load_with(DIG.slot(1), &Assets::usual()?)?.ok_or("the slot is empty")?;
    let mut first = played();
    first.keys("a:1")?;
    go_on_alike(first, Run::from_start(game, &start), 600);
    Ok(())
}

#[test]
fn slots_are_listed_loaded_and_deleted_while_the_game_runs() -> Result {
    let mut run = Run::new(Dig::new(&Assets::usual()?)?);
    let place = |run: &Run<Dig>| run.game.level.world.position(run.game.hero).unwrap().x.round();
    run.keys("select:1 :1 select:1 right:2 a:1 select:1 right:3 a:1 right:1")?;
    assert_eq!((run.next_start().slots(DIG), place(&run)), (vec![1, 3], 20));
    run.keys("b:1")?;
    assert_eq!(place(&run), 18);
    run.keys("x:1 right:1 b:1")?;
    assert_eq!((run.next_start().slots(DIG), place(&run)), (vec![3], 20));
    run.keys("select:1 :1 select:1 b:1")?;
    assert_eq!(place(&run), 12);
    Ok(())
}

#[test]
fn slots_are_listed_by_number_and_apart_from_other_names() {
    const NOTE: Save<u8> = Save::new("note", 1);
    let start = [10, 2, 0].into_iter().fold(Start::new(0), |it, at| it.saved(NOTE.slot(at), &1));
    let start = start.saved(NOTE, &1).saved(Save::new("note", 2).slot(2), &1);
    assert_eq!(start.saved(Save::new("Note", 1).slot(7), &1).slots(NOTE), [0, 2, 10]);
}

#[test]
fn a_slot_can_be_read_in_part_for_a_list() -> Result {
    #[saveable]
    struct Summary {
        slot: u32,
        #[serde(default)]
        name: String,
    }
    let summary = saved().try_load(Save::<Summary>::new("dig", 1).slot(1))?.ok_or("it is empty")?;
    assert_eq!((summary.slot, summary.name), (1, String::new()));
    Ok(())
}

#[test]
fn the_newest_older_version_is_upgraded_and_any_other_is_an_error() {
    const BEST: Save<Vec<u32>> = Save::new("best", 3).upgrade(|old| match old.version() {
        1 => Ok(vec![old.read()?]),
        _ => Ok(old.read::<[u32; 2]>()?.into()),
    });
    let load = |start: &Start, save| start.try_load(save).map_err(|error| error.to_string());
    let failure = |cause| Err(format!("the save `best` cannot be loaded: {cause}"));

    let start = Start::new(0);
    assert_eq!(load(&start, BEST), Ok(None));
    let start = start.saved(Save::new("best", 4), &"later");
    assert_eq!(
        load(&start, BEST),
        failure("it has version 4, and this game reads 3: update the game")
    );
    let start = start.saved(Save::new("best", 1), &400);
    assert_eq!(load(&start, BEST), Ok(Some(vec![400])));
    assert_eq!(
        load(&start, Save::new("best", 3)),
        failure("it has version 1, and this game reads only 3")
    );
    let start = start.saved(Save::new("best", 2), &"two");
    assert_eq!(load(&start, BEST), failure("expected an array of length 2, and found text"));
    let start = start.saved(Save::new("best", 2), &[5, 6]);
    assert_eq!(load(&start, BEST), Ok(Some(vec![5, 6])));
    assert_eq!(load(&start.saved(BEST, &vec![7]), BEST), Ok(Some(vec![7])));
}

#[test]
fn a_save_shows_the_art_of_the_release_that_loads_it() -> Result {
    let red = Color::hex(0xff0000);
    let game =
        saved().load_with(DIG.slot(1), &Assets::new([ROOM; 3], red)?)?.ok_or("it is empty")?;
    assert_eq!(game.assets.hero.frames()[0].image().get(0, 0), Some(red));
    assert_eq!(game.assets.gem.image().get(0, 0), Some(red));
    Ok(())
}

#[test]
fn sheets_that_look_alike_stay_apart() -> Result {
    let sheet = |paint| Sheet::grid(&Image::filled(2, 2, paint), 2, 2);
    let before = [sheet(Color::BLACK)?, sheet(Color::BLACK)?];
    let text = with_assets(&before, || serde_json::to_string(&before[1]))?;
    let after = [sheet(Color::BLACK)?, sheet(Color::WHITE)?];
    let loaded: Sheet = with_assets(&after, || serde_json::from_str(&text))?;
    assert_eq!(loaded.frames()[0].image().get(0, 0), Some(Color::WHITE));
    Ok(())
}

#[test]
fn an_asset_that_is_not_given_is_named() -> Result {
    let assets = Assets::usual()?;
    let error = saved().load_with(DIG.slot(1), &assets.world).err().ok_or("it loaded")?;
    let cause = "at `assets.font`: the font `font` is not among the game's assets";
    assert_eq!(error.to_string(), format!("slot 1 of `dig` cannot be loaded: {cause}"));

    let error = serde_json::to_string(&assets.hero).unwrap_err();
    assert_eq!(error.to_string(), "a sheet is not among the game's assets");
    Ok(())
}

#[test]
fn an_error_is_one_short_line_whatever_the_save_holds() {
    let start = Start::new(0).saved(Save::new("best", 1), &"\u{1b}[2J\n".repeat(9999));
    let error = start.try_load(Save::<Facing>::new("best", 1)).unwrap_err().to_string();
    assert!(error.len() < 300 && !error.contains(char::is_control), "{error}");
}
