use jostle::{Movement, Phase, Run, Start, state_hash};

use super::{dusk, phase, run};
use crate::Wick;
use crate::game::{BEST, LAST_LOOK, SAVED};

fn heroes(run: &Run<Wick>) -> Vec<(usize, Movement)> {
    run.game.night.party().map(|(seat, hero)| (seat, hero.kind)).collect()
}

fn lose(run: &mut Run<Wick>) {
    run.game.night.lantern.flame = 1;
    run.keys(&format!(":{}", LAST_LOOK + 50)).unwrap();
    assert_eq!(phase(run), Phase::Lost);
}

#[test]
fn two_taps_start_a_night_with_the_hero_that_was_tapped() {
    let mut run = run(&Start::new(1));
    run.keys("touch+@170,226+click:2 :2 @380,130+click:2 :2").unwrap();
    assert_eq!((phase(&run), heroes(&run)), (Phase::Playing, vec![(0, Movement::Fly)]));
}

#[test]
fn together_the_night_waits_for_all_who_have_joined() {
    let mut run = run(&Start::new(1));
    run.keys("right:1 a:1 :1 p3_a:1 a:1 p2_left:1 p2_a:1 :30").unwrap();
    assert_eq!(phase(&run), Phase::Title);
    run.keys("p3_a:1").unwrap();
    assert_eq!(heroes(&run), [(0, Movement::Walk), (1, Movement::Walk), (2, Movement::Fly)]);
}

#[test]
fn a_friend_joins_in_mid_night_by_pressing_a() {
    let mut run = dusk();
    run.keys(":10 p2_a:1").unwrap();
    assert_eq!(heroes(&run), [(0, Movement::Walk), (1, Movement::Swim)]);
}

#[test]
fn online_a_player_who_never_chooses_holds_nobody_up() {
    let mut run = run(&Start::new(1));
    run.keys("seats=1,3:5 a:1 :890").unwrap();
    assert_eq!(phase(&run), Phase::Title);
    run.keys(":20").unwrap();
    assert_eq!(heroes(&run), [(0, Movement::Walk), (2, Movement::Fly)]);
}

#[test]
fn online_nobody_can_pause() {
    let mut run = dusk();
    run.keys("seats=1,2:1 start:1 p2_start:1 :5").unwrap();
    assert_eq!((phase(&run), run.game.night.ticks), (Phase::Playing, 8));
}

#[test]
fn a_night_that_lost_the_focus_goes_on_in_a_later_run() {
    let mut first = dusk();
    first.keys("left:100 down:200 interrupt:1").unwrap();
    let mut second = run(&first.next_start());
    second.keys("a:1 :1").unwrap();
    assert_eq!((phase(&first), phase(&second)), (Phase::Paused, Phase::Paused));
    assert_eq!(second.game.night.checkpoint(), first.game.night.checkpoint());
    second.keys("a:1 right:120").unwrap();
    assert_eq!(second.game.night.ticks, 420);
}

#[test]
fn a_saved_night_is_gone_once_it_has_ended_and_not_before() {
    let mut first = dusk();
    first.keys(":70 start:1").unwrap();
    let mut another = run(&first.next_start().level(1));
    lose(&mut another);
    assert_eq!(another.next_start().slots(SAVED), [1]);

    first.keys("a:1").unwrap();
    lose(&mut first);
    assert!(first.next_start().slots(SAVED).is_empty());
    assert_eq!(first.next_start().load(BEST), Some(first.game.night.score()));
}

#[test]
fn a_damaged_night_is_refused_and_a_new_one_can_begin() {
    let mut night = dusk().game.night;
    night.lantern.flame = -1;
    let mut run = run(&Start::new(1).saved(SAVED, &night.checkpoint()));
    run.keys("a:1 :1").unwrap();
    assert_eq!(phase(&run), Phase::Title);
    assert!(format!("{:?}", run.game).contains("damaged, in its `progress`"));
    run.keys("right:1 a:1 :1 a:1").unwrap();
    assert_eq!(phase(&run), Phase::Playing);
}

#[test]
fn another_night_is_on_another_island() {
    let mut run = dusk();
    let first = state_hash(&run.game.night.island);
    lose(&mut run);
    run.keys("a:1 :1 a:1 :1").unwrap();
    assert_eq!((phase(&run), run.game.night.ticks), (Phase::Playing, 1));
    assert_ne!(state_hash(&run.game.night.island), first);
}
