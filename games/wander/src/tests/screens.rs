use jostle::Movement::{self, Walk};
use jostle::{Game, Image, Phase, Run, Start};

use super::{level_one, play, room, screenshot, wait_until};
use crate::game::{BEST, LAST_LOOK, OLD_MUTED, PROGRESS};
use crate::hero::HEARTS;
use crate::stage::{GEM_POINTS, HEART_POINTS};
use crate::{Wander, sounds};

#[test]
fn the_title_lets_the_player_pick_a_hero() {
    for (keys, hero) in ["a:1", "right:1 start:1", "left:1 a:1"].into_iter().zip(Movement::ALL) {
        let mut run = Run::new(Wander::new(&Start::new(0)).unwrap());
        play(&mut run, ":5");
        assert_eq!((run.game.status().phase, run.music()), (Phase::Title, Some(sounds::TUNE)));
        play(&mut run, keys);
        assert_eq!((run.game.status().phase, run.game.stage.hero.kind), (Phase::Playing, hero));
    }
}

#[test]
fn a_pause_stops_everything_until_it_is_lifted() {
    let mut run = level_one();
    play(&mut run, "right:5 start:1");
    let paused = jostle::state_hash(&run.game.stage);
    play(&mut run, "right:60");
    assert_eq!(
        (run.game.status().phase, jostle::state_hash(&run.game.stage)),
        (Phase::Paused, paused)
    );
    play(&mut run, "start:1");
    assert_eq!(run.game.status().phase, Phase::Playing);
}

#[test]
fn the_pause_menu_restarts_mutes_and_leaves() {
    let mut run = level_one();
    let start = run.game.stage.hero_hitbox();
    assert_eq!(play(&mut run, "right:20 start:1 down:1 a:1"), start);
    play(&mut run, "start:1 down:1 :1 down:1 a:1");
    assert!(run.game.muted);
    play(&mut run, "down:1 a:1");
    assert_eq!(run.game.status().phase, Phase::Title);
}

#[test]
fn the_last_gem_wins_and_the_score_goes_on_to_the_next_island() {
    let mut run = room(Walk, &["@.g.g"]);
    play(&mut run, "right:25");
    assert_eq!((run.game.status().phase, run.game.status().score), (Phase::Playing, GEM_POINTS));
    play(&mut run, "right:25");
    let score = 2 * GEM_POINTS + HEARTS * HEART_POINTS;
    assert_eq!((run.game.status().phase, run.saved(BEST)), (Phase::Won, Some(score)));
    play(&mut run, &"a:4 :26 ".repeat(20));
    assert_eq!(run.game.status().phase, Phase::Won, "dashing on picks nothing");
    play(&mut run, ":20 a:1");
    let status = run.game.status();
    assert_eq!((status.phase, status.level, status.score), (Phase::Playing, 2, score));
}

#[test]
fn the_last_heart_loses_and_the_island_can_be_tried_again() {
    let mut run = room(Walk, &["g#@S"]);
    wait_until(&mut run, |stage| stage.hero.hearts == 0);
    assert_eq!((run.game.status().phase, run.music()), (Phase::Lost, None));
    play(&mut run, &format!(":{LAST_LOOK} :40 a:1"));
    let status = run.game.status();
    assert_eq!((status.phase, status.level, status.lives), (Phase::Playing, 1, HEARTS));
}

#[test]
fn a_tap_picks_a_hero_and_works_the_pause_menu() {
    for (x, hero) in [100, 160, 220].into_iter().zip(Movement::ALL) {
        let mut run = Run::new(Wander::new(&Start::new(0)).unwrap());
        play(&mut run, &format!("@{x},100+click:1 :1"));
        assert_eq!((run.game.status().phase, run.game.stage.hero.kind), (Phase::Playing, hero));
        play(&mut run, "start:1 @160,120+click:1 :1");
        assert!(run.game.muted);
        play(&mut run, "@160,80+click:1 :1");
        assert_eq!(run.game.status().phase, Phase::Playing);
    }
}

#[test]
fn an_old_replay_has_no_pointer_and_takes_a_as_soon_as_the_result_shows() {
    let mut run = room(Walk, &["@g"]);
    run.game.old_rules = true;
    play(&mut run, "start:1 @160,80+click:1 :1");
    assert_eq!(run.game.status().phase, Phase::Paused);
    play(&mut run, &format!("start:1 right:20 :{LAST_LOOK} a:1"));
    assert_eq!((run.game.status().level, run.saved(PROGRESS)), (2, None));
}

#[test]
fn a_game_continues_on_the_very_island_that_an_earlier_one_reached() {
    let mut first = room(Walk, &["@g"]);
    play(&mut first, &format!("right:20 :{LAST_LOOK}"));
    let start = Start::new(99).saved(PROGRESS, &first.saved(PROGRESS).unwrap());
    play(&mut first, "start:1");

    let after = |keys| {
        let mut run = Run::new(Wander::new(&start).unwrap());
        play(&mut run, keys);
        run.game
    };
    let island = |game: &Wander| (game.status(), jostle::state_hash(game.stage.level.map()));
    let continued = after("left:1 a:1 :1 a:1");
    assert_eq!(
        (island(&continued), continued.stage.hero.kind),
        (island(&first.game), Movement::Fly)
    );
    assert_eq!(after("a:1 down:1 a:1").status(), level_one().game.status());
    assert_eq!(after("a:1 b:1 a:1 up:1 a:1 :1 a:1").status().phase, Phase::Title);
}

#[test]
fn an_earlier_island_does_not_replace_the_furthest() {
    let stage = room(Walk, &["@g"]).game.stage;
    let mut run =
        Run::new(Wander::new(&Start::new(0).level(1).saved(PROGRESS, &(5, 0, 0))).unwrap());
    run.game.stage = stage;
    play(&mut run, "right:20");
    assert_eq!((run.game.status().phase, run.saved(PROGRESS)), (Phase::Won, None));
}

#[test]
fn a_record_is_kept_when_the_player_leaves_in_mid_island() {
    let mut run = room(Walk, &["@.g.g"]);
    play(&mut run, "right:25 start:1 up:1 start:1");
    assert_eq!((run.game.status().phase, run.saved(BEST)), (Phase::Title, Some(GEM_POINTS)));
}

#[test]
fn the_first_releases_sound_switch_is_handed_to_the_engine_once() {
    let mut run = Run::new(Wander::new(&Start::new(0).level(1).saved(OLD_MUTED, &true)).unwrap());
    play(&mut run, ":1");
    assert_eq!((run.game.muted, run.saved(OLD_MUTED)), (true, Some(false)));
    play(&mut run, "start:1 down:1 :1 down:1 a:1 :9");
    assert!(!run.game.muted);
}

#[test]
fn the_help_differs_for_each_device() {
    for (start, keys) in [(Start::new(0), ""), (Start::new(0).level(1), "start:1")] {
        let [keyboard, gamepad, touch] = ["keyboard", "gamepad", "touch"].map(|device| {
            let mut run = Run::new(Wander::new(&start).unwrap());
            play(&mut run, &format!("{device}:1 {keys}"));
            screenshot(&run.game)
        });
        assert!(keyboard != gamepad && gamepad != touch && touch != keyboard);
    }
}

#[test]
fn the_display_shows_each_heart_and_the_gems_found() {
    let mut run = room(Walk, &["@.g.g"]);
    let hearts = |screen: &Image| {
        (0..HEARTS).filter(|n| screen.get(10 + 12 * n, 9) == Some(crate::palette::RED)).count()
    };
    let before = screenshot(&run.game);
    run.game.stage.hero.hearts = 2;
    play(&mut run, "right:25");
    let after = screenshot(&run.game);
    assert_eq!([hearts(&before), hearts(&after)], [5, 2]);
    assert_ne!(before.crop(18, 18, 20, 10), after.crop(18, 18, 20, 10));
}
