use jostle::Movement::{self, Fly, Swim, Walk};
use jostle::{FlowField, Fx, Game, Phase, Rect, Run, Start, Vec2, check_determinism, state_hash};

use super::{level_one, play, screenshot};
use crate::stage::{PATH_SPACING, Stage};
use crate::{Wander, hero};

/// For each gem, whether this hero has a way from the start and may take it. Crates are walls,
/// unless it `pushes`.
fn within_reach(stage: &Stage, hero: Movement, pushes: bool) -> Vec<bool> {
    let (level, world) = (&stage.level, &stage.level.world);
    let on_crate = |place| stage.crates.iter().any(|each| each.hitbox(world).overlaps(place));
    let fits = |place| level.is_free(place, hero) && (pushes || !on_crate(place));
    let mut field = FlowField::new(level.map().bounds(), hero::SIZE, PATH_SPACING, fits).unwrap();
    field.set_goals([stage.hero_hitbox()]);
    let reaches = |center| field.distance(Rect::centered(center, hero::SIZE)).is_some();
    stage.gems.iter().map(|gem| gem.is_for(hero) && reaches(gem.actor.center(world))).collect()
}

fn bot_plays(start: &Start) -> Run<Wander> {
    let mut run = Run::new(Wander::new(start).unwrap());
    while !run.game.status().phase.is_over() && run.ticks() < 20_000 {
        run.step(run.game.bot().unwrap()).unwrap();
    }
    run
}

/// The drawn island, with no enemies and the hero put down somewhere.
fn placed_at(x: i32, y: i32) -> Run<Wander> {
    let mut run = level_one();
    let stage = &mut run.game.stage;
    stage.enemies.drain(..).for_each(|enemy| enemy.actor.despawn(&mut stage.level.world));
    stage.level.world.teleport(stage.hero.actor.body, Vec2::px(x, y)).unwrap();
    run
}

#[test]
fn the_drawn_island_is_several_screens_large_and_reads_without_a_warning() {
    let map = crate::island().unwrap();
    assert!(map.bounds().w >= Fx::px(2 * 320) && map.bounds().h >= Fx::px(3 * 180));
    assert_eq!(map.warnings(), [""; 0]);
}

#[test]
fn each_hero_is_the_only_one_to_reach_some_gem_of_the_drawn_island() {
    let stage = level_one().game.stage;
    let reach = [Walk, Swim, Fly].map(|hero| within_reach(&stage, hero, hero == Walk));
    let takers: Vec<_> =
        (0..stage.gems.len()).map(|gem| reach.each_ref().map(|each| each[gem])).collect();
    for alone in [[true, false, false], [false, true, false], [false, false, true]] {
        assert!(takers.contains(&alone), "{takers:?}");
    }
    assert!(!takers.contains(&[false; 3]));
}

#[test]
fn a_tree_blocks_only_at_its_foot_and_its_crown_hides_the_hero() {
    // The trunk of the cherry tree by the cottage is in column 19 of row 20.
    assert_eq!(play(&mut placed_at(307, 340), "up:30").y, Fx::px(331));
    let mut run = placed_at(283, 300);
    assert_eq!(play(&mut run, "right:16").x, Fx::px(307));
    let fur = |run: &Run<Wander>| {
        let middle = screenshot(&run.game).crop(150, 74, 20, 20);
        middle.pixels().iter().filter(|pixel| **pixel == crate::palette::CORAL).count()
    };
    assert_eq!(fur(&run), 0);
    play(&mut run, "right:26");
    assert!(fur(&run) > 30);
}

#[test]
fn the_hero_passes_under_the_arch_and_close_behind_rocks_and_fence_posts() {
    assert_eq!(play(&mut placed_at(259, 180), "up:30").position(), Vec2::px(259, 135));
    // The rock in column 13 of row 28, and the fence's post in column 12 of row 23.
    assert_eq!(play(&mut placed_at(211, 425), "down:30").bottom(), Fx::px(448));
    assert_eq!(play(&mut placed_at(215, 368), "left:30").x, Fx::px(203));
}

#[test]
fn later_islands_follow_from_the_seed_and_the_level() {
    let island = |seed, level| {
        state_hash(Wander::new(&Start::new(seed).level(level)).unwrap().stage.level.map())
    };
    assert_eq!([island(1, 1), island(1, 2)], [island(2, 1), island(1, 2)]);
    let all = [island(1, 1), island(1, 2), island(1, 3), island(2, 2)];
    assert_eq!(std::collections::BTreeSet::from(all).len(), 4);
}

#[test]
fn every_gem_of_a_generated_island_can_be_reached_for_200_seeds() {
    let mut game = level_one().game;
    let drawn = crate::island().unwrap();
    for seed in 0..200 {
        let map = crate::islands::for_level(&drawn, seed, 2 + seed as u32 % 9).unwrap();
        game.stage = Stage::new(&game.stage.art, &map, Walk, jostle::Rng::new(seed)).unwrap();
        let reach = [Swim, Fly].map(|hero| within_reach(&game.stage, hero, false));
        assert!(game.stage.gems.len() >= 5, "seed {seed}");
        for gem in 0..game.stage.gems.len() {
            assert!(reach.iter().any(|each| each[gem]), "seed {seed}, gem {gem}");
        }
    }
}

#[test]
fn the_bot_wins_with_other_seeds_and_on_generated_islands() {
    for (seed, level) in [(10, 1), (30, 1), (0, 2), (1, 3), (2, 6)] {
        let run = bot_plays(&Start::new(seed).level(level));
        assert_eq!(run.game.status().phase, Phase::Won, "seed {seed}, level {level}");
    }
}

#[test]
fn the_game_follows_from_its_inputs_alone() {
    let new = || Wander::new(&Start::new(3)).unwrap();
    check_determinism(new, 900, |game| game.bot().unwrap()).unwrap();
}
