//! What a hit does to a creature, and what a creature leaves when it dies.

use jostle::{Circle, Filter, Fx, Hitbox, Result, Vec2};

use super::{Creature, CueKind, FOES, Night, Species, State, Thing, WALLS};

// In ticks.
const FLASH: u8 = 5;
const FLING: u8 = 10;

/// A creature that is flung against a wall takes this many times the damage.
const SLAM: i32 = 2;
const MITES_IN_A_SLIME: u32 = 3;
/// What a puffer's burst does to other creatures. Its damage grows with their health.
const BURST: Blow = Blow { damage: 24, force: Fx::px(3) };

#[derive(Clone, Copy, Debug)]
pub(super) struct Blow {
    pub(super) damage: i32,
    /// How fast it flings a mite, in pixels a tick.
    pub(super) force: Fx,
}

impl Night {
    /// The indices of the creatures that overlap a shape.
    pub(crate) fn creatures_in(&self, area: impl Into<Hitbox>) -> Result<Vec<usize>> {
        let found = self.world.overlapping(area, Filter::new(FOES).without_solids())?;
        Ok(found.into_iter().filter_map(|it| it.tag.creature()).collect())
    }

    pub(super) fn is_in_sight(&self, from: Vec2, to: Vec2) -> bool {
        matches!(self.world.ray(from, to, Filter::new(WALLS).without_bodies()), Ok(None))
    }

    /// Hits a creature, and flings it along `way`.
    pub(super) fn strike(&mut self, index: usize, blow: Blow, way: Vec2) -> Result {
        let creature @ Creature { kind, at, state, health, .. } = self.creatures[index];
        if health <= 0 || matches!(state, State::Adrift(_)) {
            return Ok(());
        }
        let (mut damage, weight) = (blow.damage, kind.traits().weight);
        if blow.force > Fx::ZERO && weight > 0 {
            let velocity = way.with_length(blow.force / weight);
            let (flight, walls) =
                (velocity * i32::from(FLING), Filter::new(WALLS).without_bodies());
            if self.world.cast(creature.hitbox(), flight, walls)?.is_some() {
                damage *= SLAM;
                self.cues.push(CueKind::Slammed.at(at));
            }
            self.drive(index, State::Flung(FLING), velocity)?;
        }
        let creature = &mut self.creatures[index];
        (creature.health, creature.flash) = (health - damage, FLASH);
        self.cues.push(CueKind::Hit(kind).at(at));
        Ok(())
    }

    /// Hits outward from a point. A wall shelters those behind it.
    pub(super) fn blast(&mut self, center: Vec2, radius: Fx, blow: Blow) -> Result {
        for index in self.creatures_in(Circle::at(center, radius))? {
            let at = self.creatures[index].at;
            if self.is_in_sight(center, at) {
                self.strike(index, blow, at - center)?;
            }
        }
        Ok(())
    }

    /// Removes the dead. Until then indices hold, so a tick's hits can come in any order.
    pub(super) fn bury(&mut self) -> Result {
        let mut index = 0;
        while let Some(&creature) = self.creatures.get(index) {
            if creature.health > 0 {
                index += 1;
                continue;
            }
            self.creatures.swap_remove(index);
            self.world.remove_body(creature.body)?;
            if let Some(moved) = self.creatures.get(index) {
                self.world.set_tag(moved.body, Thing::Creature(index as u16))?;
            }
            self.kills += 1;
            // One that drowned left its ember at the bank.
            if !matches!(creature.state, State::Adrift(_)) {
                self.leave_remains(creature.kind, creature.at)?;
            }
        }
        Ok(())
    }

    fn leave_remains(&mut self, kind: Species, at: Vec2) -> Result {
        self.cues.push(CueKind::Killed(kind).at(at));
        // What the lantern burns is lost, or it would feed itself.
        if self.lantern.hitbox().overlaps(kind.hitbox(at)) && kind != Species::Giant {
            return Ok(());
        }
        self.drop_ember(at, kind.traits().embers);
        match kind {
            Species::Slime if self.island.ground_at(at).is_open() => {
                for _ in 0..MITES_IN_A_SLIME {
                    // A mite is 4 px narrower than a slime, so it starts where the slime had room.
                    let aside = self.rng.direction() * 2;
                    self.spawn(Species::Mite, at + aside)?;
                }
            }
            Species::Puffer => {
                let damage = BURST.damage * self.toughness() / 100;
                self.cues.push(CueKind::Blast(kind.blast_radius()).at(at));
                self.blast(at, kind.blast_radius(), Blow { damage, ..BURST })?;
            }
            Species::Giant => self.lantern.kindle(super::Lantern::FULL),
            _ => {}
        }
        Ok(())
    }
}
