//! Long games of the bot, with what must always hold checked at every tick.

use jostle::{BodyId, Button, Canvas, Filter, state_hash};

use super::*;
use crate::layout::FIELD;

const TICKS: u32 = 100_000;
/// A tank is stuck if it stays within a lane's width of one place for this many ticks of driving.
const STUCK: u32 = 1200;

#[test]
fn reboot_holds_together_for_100_000_ticks() {
    soak(&REBOOT);
}

#[test]
fn zero_day_holds_together_for_100_000_ticks() {
    soak(&ZERO_DAY);
}

/// Each seed starts in another level, and every other with two players. No run is so long that
/// a level goes unvisited.
fn soak(rules: &'static Rules) {
    let levels = rules.stages.len() as u32;
    let (mut ticks, mut seed) = (0, 0);
    while ticks < TICKS {
        let new = || {
            let mut game =
                Tanks::new(rules, &Start::new(seed.into()).level(seed % levels + 1)).unwrap();
            let Battle { team, stage, field, .. } = game.battle.clone();
            let players = vec![team.players[0]; 1 + (seed + seed / levels) as usize % 2];
            game.battle = Battle::new(
                rules,
                false,
                stage,
                field.layout,
                Team { players, ..team },
                seed.into(),
            )
            .unwrap();
            Run::new(game)
        };
        let (mut run, mut inputs, mut watch) = (new(), Vec::new(), Watch::default());
        let mut screen = Canvas::new(320, 216);
        while run.ticks() < TICKS / levels && !run.game.status().phase.is_over() {
            let input = run.game.bot().unwrap();
            run.step(input).unwrap();
            inputs.push(input);
            watch.check(&run.game.battle, seed);
            if run.ticks().is_multiple_of(37) {
                run.game.draw(&mut screen);
            }
        }
        let mut replay = new();
        inputs.into_iter().for_each(|input| replay.step(input).unwrap());
        assert_eq!(state_hash(&replay.game), state_hash(&run.game), "seed {seed}");
        (ticks, seed) = (ticks + run.ticks(), seed + 1);
    }
}

#[test]
fn no_buttons_put_a_tank_inside_anything() {
    for rules in [&REBOOT, &ZERO_DAY] {
        for level in 1..=rules.stages.len() as u32 {
            let mut run = Run::new(Tanks::new(rules, &Start::new(7).level(level)).unwrap());
            let (mut rng, mut held) = (Rng::new(level.into()), Buttons::NONE);
            while run.ticks() < 1500 && !run.game.status().phase.is_over() {
                if rng.chance(1, 8) {
                    let buttons = [Button::A, Button::B]
                        .map(|button| Buttons::NONE.with(button, rng.chance(1, 3)));
                    held = Buttons::toward(rng.direction()) | buttons[0] | buttons[1];
                }
                run.step(held).unwrap();
                assert_apart(&run.game.battle, level);
            }
        }
    }
}

fn assert_apart(battle: &Battle, seed: u32) {
    let world = &battle.field.world;
    for tank in &battle.tanks {
        let place = || format!("{}, {}, seed {seed}: {tank:?}", battle.stage.name, battle.clock);
        let others = Filter::new(group::STOPS_TANKS).except(tank.body);
        assert_eq!(world.bounds(tank.body), Some(tank.hitbox), "{}", place());
        assert_eq!(world.overlapping(tank.hitbox, others).unwrap(), [], "{}", place());
        assert!(FIELD.contains(tank.center()), "{}", place());
    }
}

/// Where each tank last settled, and the battle's clock at the time.
#[derive(Default)]
struct Watch {
    anchors: Vec<(BodyId, Vec2, u32)>,
}

impl Watch {
    fn check(&mut self, battle: &Battle, seed: u32) {
        assert_apart(battle, seed);
        let anchor = |tank: &Tank| {
            let is_near = |&&(body, at, since): &&(_, Vec2, _)| {
                body == tank.body && at.distance(tank.center()) < Fx::px(8) && since <= battle.clock
            };
            let old = self.anchors.iter().find(is_near).filter(|_| !battle.freeze.is_running());
            let anchor = old.copied().unwrap_or((tank.body, tank.center(), battle.clock));
            assert!(
                battle.clock - anchor.2 < STUCK,
                "{}, seed {seed}: {tank:?}",
                battle.stage.name
            );
            anchor
        };
        self.anchors = battle.tanks.iter().map(anchor).collect();
    }
}
