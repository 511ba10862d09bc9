use std::collections::BTreeSet;

use jostle::Movement::{Fly, Swim, Walk};
use jostle::{Canvas, Facing, Fx, Game, Image, Phase, Run, Vec2};

use super::{level_one, play, room, screenshot};
use crate::{Wander, hero, sounds};

const FIELD: [&str; 9] = [
    "g........",
    ".........",
    ".........",
    ".........",
    "....@....",
    ".........",
    ".........",
    ".........",
    ".........",
];

/// The hero alone, as it is drawn now.
fn portrait(run: &Run<Wander>) -> Image {
    let (stage, mut canvas) = (&run.game.stage, Canvas::new(24, 24));
    let (sheet, _) = stage.art.heroes.of(stage.hero.kind, stage.hero.over_water);
    canvas.sprite(stage.hero.actor.animator.look(sheet), Vec2::ZERO);
    canvas.into_image()
}

#[test]
fn water_stops_the_fox_a_cliff_the_axolotl_and_only_a_wall_the_owl() {
    for (hero, stop) in [(Walk, 32), (Swim, 64), (Fly, 96)] {
        let mut run = room(hero, &["@.~.^.#g"]);
        assert_eq!(play(&mut run, "right:120").right(), Fx::px(stop), "{hero:?}");
    }
}

#[test]
fn select_goes_round_the_three_heroes() {
    let mut run = room(Walk, &FIELD);
    for hero in [Swim, Fly, Walk] {
        play(&mut run, "select:5 :1");
        assert_eq!(run.game.stage.hero.kind, hero);
    }
}

#[test]
fn a_switch_skips_a_hero_who_would_be_stuck_and_is_refused_if_both_would() {
    for (ground, old_rules, hero) in
        [("@~~#g", false, Swim), ("@^^#g", false, Fly), ("@~~#g", true, Fly)]
    {
        let mut run = room(Fly, &[ground]);
        run.game.old_rules = old_rules;
        play(&mut run, "right:30 select:1");
        assert_eq!(run.game.stage.hero.kind, hero);
        assert_eq!(run.sounds().contains(&sounds::REFUSE), hero == Fly);
        play(&mut run, "left:30 select:1");
        assert_eq!(run.game.stage.hero.kind, crate::hero::next_hero(hero));
    }
}

#[test]
fn each_hero_has_its_own_idle_and_movement_loops_in_four_directions() {
    let ways = [
        ("down", Facing::Down),
        ("up", Facing::Up),
        ("left", Facing::Left),
        ("right", Facing::Right),
    ];
    let mut loops = BTreeSet::new();
    for (hero, gait) in [(Walk, "walk"), (Swim, "walk"), (Fly, "fly")] {
        for (key, facing) in ways {
            let mut run = room(hero, &FIELD);
            for (keys, clip) in [(key, gait), ("", "idle")] {
                let frame = |_| {
                    play(&mut run, &format!("{keys}:8"));
                    portrait(&run).bytes().to_vec()
                };
                let frames: Vec<_> = (0..6).map(frame).collect();
                let animator = run.game.stage.hero.actor.animator;
                assert_eq!((animator.clip(), animator.facing()), (clip, facing));
                assert!(frames.iter().any(|frame| *frame != frames[0]), "{hero:?} {clip} {key}");
                loops.insert(frames);
            }
        }
    }
    assert_eq!(loops.len(), 3 * 4 * 2);
}

#[test]
fn the_swimmer_looks_different_in_the_water() {
    let mut run = room(Swim, &["@.~~~~#g"]);
    play(&mut run, "right:2 :1");
    let dry = portrait(&run);
    play(&mut run, "right:30");
    assert_eq!(run.game.stage.hero.actor.animator.clip(), "swim");
    assert!(run.sounds().contains(&sounds::SPLASH));
    play(&mut run, ":1");
    assert_ne!(portrait(&run), dry);
}

#[test]
fn a_diagonal_is_as_fast_as_a_straight_line() {
    for keys in ["right:32", "down+right:32", "up+right:32", "down+left:32"] {
        let mut run = room(Walk, &FIELD);
        let start = run.game.stage.hero_hitbox().position();
        let walked = play(&mut run, keys).position().distance(start);
        assert!((walked - hero::SPEED * 32).abs() < Fx::ratio(1, 4), "{keys}: {walked}");
    }
}

#[test]
fn on_a_diagonal_the_hero_holds_still_on_the_screen_and_the_ground_does_not_wobble() {
    let mut run = level_one();
    // An odd start, so that the two axes cross pixels at different times.
    play(&mut run, "down:1 :1 up+right:2");
    let view = |run: &Run<Wander>| run.game.stage.camera.visible(Vec2::px(320, 180)).position();
    let mut places_seen = BTreeSet::new();
    for _ in 0..24 {
        let before = view(&run);
        play(&mut run, "up+right:1");
        let scrolled = view(&run) - before;
        assert!(scrolled.x > Fx::ZERO && scrolled.x == -scrolled.y, "{scrolled:?}");

        let (hero, screen) = (portrait(&run), screenshot(&run.game));
        let shows_at = |[left, top]: &[u32; 2]| {
            let cut = screen.crop(*left, *top, 24, 24);
            hero.pixels().iter().zip(cut.pixels()).all(|(own, seen)| own.a == 0 || own == seen)
        };
        let mut places = (144..152).flat_map(|x| (69..77).map(move |y| [x, y]));
        places_seen.insert(places.find(shows_at).expect("the hero is in the middle"));
    }
    assert_eq!(places_seen.len(), 1);
}

#[test]
fn a_dash_is_fast_and_has_its_own_clip_after_which_the_loop_returns() {
    let mut run = room(Walk, &["@.........#g"]);
    let start = run.game.stage.hero_hitbox().x;
    let dashed = play(&mut run, "right+a:1 right:9").x - start;
    assert!(dashed > hero::SPEED * 20);
    assert_eq!(run.game.stage.hero.actor.animator.clip(), "dash");
    play(&mut run, "right:6");
    assert_eq!(run.game.stage.hero.actor.animator.clip(), "walk");
}

#[test]
fn a_press_just_before_the_next_dash_is_ready_still_counts() {
    for (wait, dashes) in [(10, false), (22, true)] {
        let mut run = room(Walk, &["@.........#g"]);
        play(&mut run, &format!("right+a:1 :{wait} a:1 :{}", 26 - wait));
        assert_eq!(run.game.stage.hero.is_dashing(), dashes);
    }
}

#[test]
fn a_dash_into_a_wall_ends_with_a_thud() {
    let mut run = room(Walk, &["@.#g"]);
    assert_eq!(play(&mut run, "right+a:1 :8").right(), Fx::px(32));
    assert!(run.sounds().contains(&sounds::THUD) && !run.game.stage.hero.is_dashing());
}

#[test]
fn only_the_fox_pushes_crates_and_a_wall_stops_them() {
    for (hero, end) in [(Walk, 96), (Swim, 47), (Fly, 47)] {
        let mut run = room(hero, &["@.c...#g"]);
        let hero = play(&mut run, "right:200");
        let stage = &run.game.stage;
        let pushed = stage.crates[0].hitbox(&stage.level.world);
        assert_eq!((pushed.right(), hero.right()), (Fx::px(end), pushed.x));
    }
}

#[test]
fn only_the_swimmer_takes_a_sunken_gem() {
    for (hero, phase) in [(Walk, Phase::Playing), (Swim, Phase::Won), (Fly, Phase::Playing)] {
        let mut run = room(hero, &["@~G~"]);
        play(&mut run, "right:60");
        assert_eq!(run.game.status().phase, phase, "{hero:?}");
    }
}
