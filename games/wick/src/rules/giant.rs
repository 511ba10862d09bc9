//! The boss. It wades straight to the lantern, and leaves a road through every wall on its way.

use jostle::{Fx, Rect, Result, Vec2};

use super::blows::Blow;
use super::{Creature, CueKind, Ground, Island, MINUTE, Night, SECOND, Species, State, within};

// In ticks.
pub(super) const ARRIVAL: u32 = 8 * MINUTE + 30 * SECOND;
const WIND_UP: u8 = 60;

/// It may stomp at one in this many of its turns to think.
const TURNS_TO_STOMP: u32 = 12;
/// It stops this far from the lantern, in pixels.
const STANDS_OFF: Fx = Fx::px(40);
/// It breaks what is this near to its box, in pixels. That is more than it walks between two turns.
const ELBOW_ROOM: i32 = 6;
const STOMP: Blow = Blow { damage: 0, force: Fx::px(4) };

impl Night {
    pub(crate) fn giant(&self) -> Option<&Creature> {
        self.creatures.iter().find(|it| it.kind == Species::Giant).filter(|_| self.giant_came)
    }

    pub(super) fn call_giant(&mut self) -> Result {
        if self.giant_came || self.ticks < ARRIVAL {
            return Ok(());
        }
        let Some(at) = self.dark_shore() else { return Ok(()) };
        // Its box is wider than a cell, and has to lie within the map.
        let room = Island::BOUNDS.grow(-Species::Giant.traits().side);
        let at = Vec2::new(at.x.clamp(room.x, room.right()), at.y.clamp(room.y, room.bottom()));
        self.giant_came = true;
        self.cues.push(CueKind::GiantCame.at(at));
        self.smash(Species::Giant.hitbox(at).grow(ELBOW_ROOM))?;
        self.spawn(Species::Giant, at)
    }

    pub(super) fn lead_giant(&mut self, index: usize, turn: u32) -> Result {
        let Creature { kind, at, .. } = self.creatures[index];
        self.smash(Species::Giant.hitbox(at).grow(ELBOW_ROOM))?;
        let has_arrived = within(at, self.lantern.at, STANDS_OFF);
        let is_beset = self.standing().any(|hero| within(at, hero.at, kind.blast_radius()));
        if turn.is_multiple_of(TURNS_TO_STOMP) && (has_arrived || is_beset) {
            return self.drive(index, State::WindingUp(WIND_UP), Vec2::ZERO);
        }
        let speed = if has_arrived { Fx::ZERO } else { kind.speed() };
        self.drive(index, State::Walking, (self.lantern.at - at).with_length(speed))
    }

    pub(super) fn stomp(&mut self, index: usize) -> Result {
        let Creature { kind, at, .. } = self.creatures[index];
        let radius = kind.blast_radius();
        self.cues.push(CueKind::Stomp(radius).at(at));
        if within(at, self.lantern.at, radius) {
            self.bite_lantern(kind);
        }
        self.hurt_heroes_near(at, radius)?;
        self.blast(at, radius, STOMP)?;
        self.drive(index, State::Walking, Vec2::ZERO)
    }

    /// Turns the walls, rocks and trees in an area to rubble.
    pub(super) fn smash(&mut self, area: Rect) -> Result {
        let is_solid = |&cell: &_| self.island.ground(cell).is_solid();
        let cells: Vec<_> = Island::cells_under(area).filter(is_solid).collect();
        for &cell in &cells {
            self.cues.push(CueKind::Smashed(self.island.ground(cell)).at(Island::center(cell)));
            self.island.change(cell, Ground::Rubble, &mut self.world, self.grid)?;
        }
        if !cells.is_empty() {
            self.paths.refresh(&self.island, area.grow(super::TILE));
        }
        Ok(())
    }
}
