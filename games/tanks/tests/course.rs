//! Whole games, as a player goes through them.

use jostle::{
    Binding, Canvas, Game, Phase, Result, Run, Save, Start, check_determinism, state_hash,
};
use jostle_tanks::Tanks;

type New = fn(&Start) -> Result<Tanks>;
/// Each game, and its number of levels.
const GAMES: [(New, u32); 2] = [(Tanks::reboot, 12), (Tanks::zero_day, 15)];
/// As releases have stored it.
const BEST: Save<u32> = Save::new("best", 1);
/// Five minutes.
const LONG: u32 = 18_000;

fn run(new: New, start: Start) -> Run<Tanks> {
    Run::new(new(&start).unwrap())
}

fn phase(run: &mut Run<Tanks>, keys: &str) -> Phase {
    run.keys(keys).unwrap();
    run.game.draw(&mut Canvas::new(320, 216));
    run.game.status().phase
}

/// Lets the bot play until it leaves the level, and says whether it cleared it.
fn bot_clears(run: &mut Run<Tanks>) -> bool {
    let level = run.game.status().level;
    while run.game.status().level == level && !run.game.status().phase.is_over() {
        assert!(run.ticks() < LONG, "level {level} does not end");
        run.step(run.game.bot().unwrap()).unwrap();
    }
    run.game.status().phase != Phase::Lost
}

#[test]
fn the_bot_clears_the_first_level_on_most_seeds() {
    for (new, _) in GAMES {
        let wins = (0..10).filter(|&seed| bot_clears(&mut run(new, Start::new(seed)))).count();
        assert!(wins >= 8, "{wins} of 10");
    }
}

#[test]
fn a_player_who_does_nothing_loses_in_every_level() {
    for (new, levels) in GAMES {
        for level in 1..=levels {
            let mut run = run(new, Start::new(level.into()).level(level));
            while !run.game.status().phase.is_over() && run.ticks() < LONG {
                run.keys(":60").unwrap();
            }
            let status = run.game.status();
            assert_eq!((status.phase, status.level), (Phase::Lost, level));
        }
        assert!(new(&Start::new(0).level(levels + 1)).is_err());
    }
}

#[test]
fn clearing_the_last_level_wins() {
    for (new, last) in GAMES {
        let runs = (0..60).map(|seed| run(new, Start::new(seed).level(last)));
        let mut won =
            runs.filter_map(|mut run| bot_clears(&mut run).then_some(run)).next().unwrap();
        assert_eq!(phase(&mut won, ":100"), Phase::Won);
        assert_eq!(phase(&mut won, "down:1 a:1"), Phase::Title);
    }
}

#[test]
fn the_title_leads_to_a_game_for_one_or_two() {
    for (new, _) in GAMES {
        for (keys, bindings) in
            [("a:1", Binding::ONE_PLAYER), ("down:1 start:1", Binding::TWO_PLAYERS)]
        {
            let mut run = run(new, Start::new(0));
            assert_eq!(phase(&mut run, ":100"), Phase::Title);
            assert_eq!(phase(&mut run, keys), Phase::Playing);
            assert_eq!((run.game.bindings(), run.game.status().lives), (bindings, 3));
        }
    }
}

#[test]
fn nothing_moves_in_a_pause_and_start_ends_it() {
    for (new, _) in GAMES {
        let mut run = run(new, Start::new(0).level(1));
        assert_eq!(phase(&mut run, "up:10 start:1"), Phase::Paused);
        let before = run.game.status();
        assert_eq!((phase(&mut run, "left:2000"), run.game.status()), (Phase::Paused, before));
        assert_eq!(phase(&mut run, "start:1"), Phase::Playing);
    }
}

#[test]
fn a_lost_game_can_be_tried_again_but_held_fire_does_not_choose() {
    for (new, again) in [(Tanks::reboot as New, 4), (Tanks::zero_day, 1)] {
        let mut run = run(new, Start::new(0).level(4));
        while phase(&mut run, ":30") != Phase::Lost {}
        assert_eq!(phase(&mut run, "a:300"), Phase::Lost);
        assert_eq!(phase(&mut run, ":40 a:1"), Phase::Playing);
        let status = run.game.status();
        assert_eq!((status.level, status.score, status.lives), (again, 0, 3));
    }
}

#[test]
fn only_a_better_score_is_saved() {
    for (new, _) in GAMES {
        for (best, is_saved) in [(100, true), (900_000, false)] {
            let mut run = run(new, Start::new(0).level(1).saved(BEST, &best));
            bot_clears(&mut run);
            assert_eq!(run.saved(BEST), is_saved.then_some(run.game.status().score));
        }
    }
}

#[test]
fn the_state_follows_from_the_seed_and_the_buttons_alone() {
    for (new, _) in GAMES {
        let game = |seed| new(&Start::new(seed).level(10)).unwrap();
        check_determinism(|| game(1), 900, |game| game.bot().unwrap()).unwrap();
        assert_ne!(state_hash(&game(1)), state_hash(&game(2)));
    }
}
