//! Tests of the rules, which all go through the game's own `update`.

mod checkpoints;
mod creatures;
mod island;
mod lantern;
mod nights;
mod party;
mod weapons;

use jostle::{Game, Input, Movement, Run, Start, Vec2};

use super::island::Cell;
use super::*;
use crate::Wick;

/// A game in play, and all the cues that it has given.
struct Play {
    run: Run<Wick>,
    cues: Vec<CueKind>,
}

/// Where the first hero stands in a meadow. It is well away from the lantern.
const HOME: Cell = [16, 24];

/// The centre of the cell that is so many cells from [`HOME`].
fn spot(across: i32, down: i32) -> Vec2 {
    Island::center([HOME[0] + across, HOME[1] + down])
}

impl Play {
    fn new(start: &Start, heroes: &[Movement], only: Option<Weapon>) -> Self {
        Self { run: Run::new(Wick::trial(start, heroes, only).unwrap()), cues: Vec::new() }
    }

    /// An island of nothing but grass, on which no creature comes ashore. The heroes have no
    /// weapons, and stand two cells apart from [`HOME`] down.
    fn meadow(heroes: &[Movement]) -> Self {
        let mut play = Self::new(&Start::new(0), heroes, None);
        play.night().island.shores.clear();
        play.lay(Ground::Grass, Island::all_cells().map(|[x, y]| [x - HOME[0], y - HOME[1]]));
        for seat in 0..heroes.len() {
            play.hero(seat).gear = Gear::default();
            play.put(seat, spot(0, 2 * seat as i32));
        }
        play
    }

    /// A fox in a meadow, with one weapon at its first rank.
    fn armed(weapon: Weapon) -> Self {
        let mut play = Self::meadow(&[Movement::Walk]);
        play.hero(0).gear.add(Upgrade::Weapon(weapon));
        play
    }

    fn night(&mut self) -> &mut Night {
        &mut self.run.game.night
    }

    fn hero(&mut self, seat: usize) -> &mut Hero {
        self.night().heroes[seat].as_mut().unwrap()
    }

    fn put(&mut self, seat: usize, at: Vec2) {
        self.hero(seat).at = at;
        let (body, corner) = (self.hero(seat).body, self.hero(seat).hitbox().position());
        self.night().world.teleport(body, corner).unwrap();
    }

    /// Changes the cells that are so many cells from [`HOME`].
    fn lay(&mut self, ground: Ground, cells: impl IntoIterator<Item = Cell>) {
        let Night { island, world, grid, paths, .. } = self.night();
        for [across, down] in cells {
            island.change([HOME[0] + across, HOME[1] + down], ground, world, *grid).unwrap();
        }
        paths.refresh(island, Island::BOUNDS);
    }

    /// Changes a whole column, from coast to coast.
    fn lay_column(&mut self, ground: Ground, across: i32) {
        self.lay(ground, (0..Island::ROWS).map(|row| [across, row - HOME[1]]));
    }

    fn spawn(&mut self, kind: Species, at: Vec2) -> &mut Creature {
        self.night().spawn(kind, at).unwrap();
        self.night().creatures.last_mut().unwrap()
    }

    /// A creature that outlives any test.
    fn spawn_tough(&mut self, kind: Species, at: Vec2) {
        self.spawn(kind, at).health = TOUGH;
    }

    fn step(&mut self, input: Input) {
        self.run.step(input).unwrap();
        self.cues.extend(self.run.game.night.cues.iter().map(|cue| cue.kind));
    }

    fn wait(&mut self, ticks: u32) {
        (0..ticks).for_each(|_| self.step(Input::default()));
    }

    /// Waits for a cue, which has to come within so many ticks.
    #[track_caller]
    fn wait_for(&mut self, cue: CueKind, ticks: u32) {
        let before = self.count(cue);
        let has_come = (0..ticks).any(|_| {
            self.wait(1);
            self.count(cue) > before
        });
        assert!(has_come, "no {cue:?} within {ticks} ticks");
    }

    fn let_the_bot_play(&mut self, ticks: u32) {
        (0..ticks).for_each(|_| self.step(self.run.game.bot().unwrap()));
    }

    fn keys(&mut self, script: &str) {
        self.run.keys(script).unwrap();
    }

    fn count(&self, cue: CueKind) -> usize {
        self.cues.iter().filter(|&&it| it == cue).count()
    }
}

const TOUGH: i32 = 10_000;
