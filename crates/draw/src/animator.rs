use jostle_collide::Vec2;
use serde::{Deserialize, Deserializer, Serialize};

use crate::saved::intern;
use crate::{Facing, Look, Sheet};

/// Plays the clips of a [`Sheet`]: a loop, and one-off clips that interrupt it.
///
/// It is a small plain value for the game's state. It holds no pictures, so one sheet serves any
/// number of actors.
///
/// ```
/// # use jostle_collide::Vec2;
/// # use jostle_draw::{Animator, Image, Sheet};
/// let sheet = Sheet::grid(&Image::new(64, 16), 16, 16)?
///     .clip("idle", [0], 500)?
///     .clip("walk_right", [1, 2], 100)?
///     .clip("dash", [3], 50)?;
/// let mut hero = Animator::new();
/// hero.steer(Vec2::px(-1, 0), "walk"); // `walk_right`, mirrored
/// hero.interrupt("dash", 1);
/// assert_eq!(hero.frame(&sheet), 3);
/// (0..3).for_each(|_| hero.tick(&sheet));
/// assert_eq!(hero.frame(&sheet), 1);
/// # Ok::<(), jostle_draw::DrawError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Animator {
    facing: Facing,
    looping: Playing,
    /// A one-off clip, and its priority.
    once: Option<(Playing, u8)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct Playing {
    #[serde(deserialize_with = "load_name")]
    clip: Name,
    ticks: u32,
}

/// With this name, serde does not try to borrow the clip's from the text that it reads.
type Name = &'static str;

fn load_name<'de, D: Deserializer<'de>>(from: D) -> Result<Name, D::Error> {
    Ok(intern(String::deserialize(from)?))
}

impl Default for Animator {
    fn default() -> Self {
        Self::new()
    }
}

impl Animator {
    /// Starts in the loop `idle`, facing down.
    pub const fn new() -> Self {
        Self { facing: Facing::Down, looping: Playing { clip: "idle", ticks: 0 }, once: None }
    }

    /// Picks the loop from a movement: faces along `velocity` and plays `gait`, such as `walk`,
    /// `swim` or `fly`. With no velocity it plays `idle`.
    pub fn steer(&mut self, velocity: Vec2, gait: &'static str) {
        self.face(velocity);
        self.play(if velocity == Vec2::ZERO { "idle" } else { gait });
    }

    /// Turns [toward](Facing::toward) a direction. The clip keeps its place.
    pub fn face(&mut self, direction: Vec2) {
        self.facing = self.facing.toward(direction);
    }

    /// Sets the loop. It starts from its first frame, unless it is the loop already.
    pub fn play(&mut self, clip: &'static str) {
        if self.looping.clip != clip {
            self.looping = Playing { clip, ticks: 0 };
        }
    }

    /// Plays a clip once, after which the loop returns. It is refused, with `false`, while a
    /// one-off clip of a higher priority plays.
    pub fn interrupt(&mut self, clip: &'static str, priority: u8) -> bool {
        let allowed = self.once.is_none_or(|(_, playing)| priority >= playing);
        if allowed {
            self.once = Some((Playing { clip, ticks: 0 }, priority));
        }
        allowed
    }

    /// Moves on by one tick. A one-off clip that the sheet lacks ends at once, and is
    /// [reported](Sheet::missing_clips).
    pub fn tick(&mut self, sheet: &Sheet) {
        let Some((once, _)) = &mut self.once else {
            self.looping.ticks = self.looping.ticks.wrapping_add(1);
            return;
        };
        once.ticks = once.ticks.saturating_add(1);
        if once.ticks >= sheet.ticks_facing(once.clip, self.facing).unwrap_or(0) {
            self.once = None;
        }
    }

    /// The direction that the actor faces.
    pub fn facing(&self) -> Facing {
        self.facing
    }

    /// The name of the clip that shows, without its direction.
    pub fn clip(&self) -> &'static str {
        self.playing().clip
    }

    /// The number of the frame that shows.
    pub fn frame(&self, sheet: &Sheet) -> usize {
        sheet.pose(self.clip(), self.facing, self.playing().ticks).0
    }

    /// The frame that shows, ready to draw.
    pub fn look<'a>(&self, sheet: &'a Sheet) -> Look<'a> {
        sheet.pose(self.clip(), self.facing, self.playing().ticks).1
    }

    fn playing(&self) -> Playing {
        self.once.map_or(self.looping, |(once, _)| once)
    }
}
