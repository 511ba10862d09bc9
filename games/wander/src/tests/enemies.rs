use std::collections::BTreeSet;

use jostle::Movement::Walk;
use jostle::{Fx, Rect};

use super::{play, room, wait_until};
use crate::hero::{HEARTS, SHIELD};
use crate::sounds;
use crate::stage::{ENEMY_POINTS, Stage};

fn enemies(stage: &Stage) -> Vec<Rect> {
    stage.enemies.iter().map(|enemy| enemy.actor.hitbox(&stage.level.world)).collect()
}

#[test]
fn a_slime_hops_toward_the_hero_round_a_wall() {
    let mut run = room(Walk, &["@#s#g", "...##"]);
    let mut clips = BTreeSet::new();
    while run.game.stage.hero.hearts == HEARTS && run.ticks() < 600 {
        play(&mut run, ":1");
        let slime = &run.game.stage.enemies[0];
        clips.insert((slime.actor.animator.clip(), slime.height() > Fx::px(4)));
    }
    assert_eq!(run.game.stage.hero.hearts, HEARTS - 1);
    let expected = [("crouch", false), ("hop", true), ("land", false), ("idle", false)];
    assert!(clips.is_superset(&expected.into()), "{clips:?}");
}

#[test]
fn a_slime_never_enters_the_water() {
    let mut run = room(Walk, &["@~s.#g"]);
    for _ in 0..600 {
        play(&mut run, ":1");
        assert!(enemies(&run.game.stage)[0].x >= Fx::px(32));
    }
}

#[test]
fn a_bat_swoops_across_the_water() {
    let mut run = room(Walk, &["@~~b~#g"]);
    wait_until(&mut run, |stage| stage.hero.hearts < HEARTS);
    assert_eq!(run.game.stage.enemies[0].actor.animator.clip(), "swoop");
}

#[test]
fn a_touch_costs_a_heart_and_knocks_the_hero_back() {
    let mut run = room(Walk, &["....@.s#g"]);
    wait_until(&mut run, |stage| stage.hero.hearts < HEARTS);
    assert!(run.sounds().contains(&sounds::HURT));
    let hit_at = run.game.stage.hero_hitbox().x;
    assert!(play(&mut run, "right:16").x < hit_at - 20, "and the player cannot steer meanwhile");
    assert_eq!(run.game.stage.hero.hearts, HEARTS - 1);
}

#[test]
fn a_knock_back_ends_flush_against_a_wall() {
    let mut run = room(Walk, &["g.#@.s"]);
    wait_until(&mut run, |stage| stage.hero.hearts < HEARTS);
    assert_eq!(play(&mut run, ":20").x, Fx::px(48));
}

#[test]
fn hits_are_ignored_for_a_while_after_one_and_then_count_again() {
    let mut run = room(Walk, &["g#@S"]);
    wait_until(&mut run, |stage| stage.hero.hearts < HEARTS);
    let hero = play(&mut run, &format!(":{SHIELD}"));
    assert!(enemies(&run.game.stage).iter().any(|slime| slime.overlaps(hero)));
    assert_eq!(run.game.stage.hero.hearts, HEARTS - 1);
    play(&mut run, ":10");
    assert_eq!(run.game.stage.hero.hearts, HEARTS - 2);
}

#[test]
fn a_dash_defeats_the_slimes_and_bats_that_it_hits() {
    for rows in [["@.s..#g"], ["@.b..#g"]] {
        let mut run = room(jostle::Movement::Fly, &rows);
        play(&mut run, "right+a:1 :20");
        let stage = &run.game.stage;
        assert_eq!(
            (stage.enemies.len(), stage.score, stage.hero.hearts),
            (0, ENEMY_POINTS, HEARTS)
        );
        assert!(run.sounds().contains(&sounds::DEFEAT));
    }
}

#[test]
fn enemies_that_start_on_one_spot_push_each_other_apart() {
    let mut run = room(Walk, &["@#.....", "g#.....", "##..S..", "##.....", "##....."]);
    play(&mut run, ":16");
    let places = enemies(&run.game.stage).into_iter().map(|each| each.position().floor());
    assert_eq!(BTreeSet::from_iter(places).len(), 4, "they part before their first hop");
    wait_until(&mut run, |stage| {
        let all = enemies(stage);
        all.iter().all(|one| all.iter().filter(|other| one.overlaps(**other)).count() == 1)
    });
    assert!(run.ticks() <= 60, "they were clear of each other only at tick {}", run.ticks());
}
