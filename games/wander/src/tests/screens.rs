use jostle::Movement::{self, Walk};
use jostle::{Game, Image, Phase, Run, Start};

use super::{level_one, play, room, screenshot, wait_until};
use crate::game::{BEST, LAST_LOOK, MUTED};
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
    assert_eq!(run.saved(MUTED), Some(true));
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
    play(&mut run, &format!("a:1 :{LAST_LOOK}"));
    assert_eq!(run.game.status().phase, Phase::Won, "a late dash picks nothing");
    play(&mut run, "a:1");
    let status = run.game.status();
    assert_eq!((status.phase, status.level, status.score), (Phase::Playing, 2, score));
}

#[test]
fn the_last_heart_loses_and_the_island_can_be_tried_again() {
    let mut run = room(Walk, &["g#@S"]);
    wait_until(&mut run, |stage| stage.hero.hearts == 0);
    assert_eq!((run.game.status().phase, run.music()), (Phase::Lost, None));
    play(&mut run, &format!(":{LAST_LOOK} a:1"));
    let status = run.game.status();
    assert_eq!((status.phase, status.level, status.lives), (Phase::Playing, 1, HEARTS));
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
