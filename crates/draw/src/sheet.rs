use std::hash::{Hash, Hasher};
use std::sync::Arc;

use jostle_collide::{Rect, Vec2};

use crate::missing::Missing;
use crate::{DrawError, Facing, Image, Look, Sprite, TICKS_PER_SECOND};

/// The frames of one actor, and the timed clips that they make.
///
/// A clip for one direction ends in `_up`, `_down`, `_left` or `_right`, as in `walk_left`. Case
/// does not matter, and `-` or a space may stand for `_`. Asked for `walk` while facing left, a
/// sheet takes the first that it has of `walk_left`, `walk_right` mirrored, and `walk`. With none
/// of them it tries `idle` in the same way, and then shows its first frame. It also
/// [warns](Self::missing_clips) of the clip that it lacks.
///
/// Clones share everything and a hash leaves out the pixels, so a game's state can hold a sheet.
#[derive(Clone, Debug)]
pub struct Sheet {
    /// Never empty.
    frames: Arc<[Sprite]>,
    clips: Arc<Vec<Clip>>,
    hitbox: Rect,
    missing: Arc<Missing>,
}

impl Hash for Sheet {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (&self.frames, &self.clips, self.hitbox).hash(hasher);
    }
}

#[derive(Clone, Debug)]
struct Clip {
    name: String,
    facing: Option<Facing>,
    /// Each frame, and the millisecond at which it ends. Never empty.
    steps: Vec<(usize, u64)>,
    loops: bool,
}

/// A clip that loops hashes as it did in 0.1.0, since replays rest on that.
impl Hash for Clip {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (&self.name, self.facing, &self.steps).hash(hasher);
        if !self.loops {
            self.loops.hash(hasher);
        }
    }
}

impl Sheet {
    /// A sheet of these frames, with no clips yet.
    pub fn new(frames: impl IntoIterator<Item = Sprite>) -> Result<Self, DrawError> {
        let frames: Arc<[Sprite]> = Arc::from_iter(frames);
        let first = frames.first().ok_or_else(|| DrawError::NoFrames("the sheet".into()))?;
        let hitbox = Rect::at(Vec2::ZERO, first.size());
        Ok(Self { frames, clips: Arc::default(), hitbox, missing: Arc::default() })
    }

    /// Cuts an image into frames of one size, numbered from 0, row by row.
    pub fn grid(image: &Image, frame_width: u32, frame_height: u32) -> Result<Self, DrawError> {
        Self::new(image.cells(frame_width, frame_height)?.into_iter().map(Sprite::new))
    }

    /// Sets the [feet](Sprite::feet) of every frame.
    pub fn feet(self, at: Vec2) -> Self {
        Self { frames: self.frames.iter().map(|frame| frame.clone().feet(at)).collect(), ..self }
    }

    /// Says which part of a frame collides, from its top left. The [feet](Self::feet) go to the
    /// middle of its bottom edge.
    pub fn with_hitbox(self, hitbox: Rect) -> Self {
        Self { hitbox, ..self.feet(Vec2::new(hitbox.center().x, hitbox.bottom())) }
    }

    /// Adds a clip that shows each of its frames for `ms` milliseconds.
    pub fn clip(
        self,
        name: &str,
        frames: impl IntoIterator<Item = usize>,
        ms: u32,
    ) -> Result<Self, DrawError> {
        self.timed_clip(name, frames.into_iter().map(|frame| (frame, ms)))
    }

    /// Adds a clip from pairs of a frame and its milliseconds. It replaces a clip of the same name.
    pub fn timed_clip(
        self,
        name: &str,
        frames: impl IntoIterator<Item = (usize, u32)>,
    ) -> Result<Self, DrawError> {
        self.add_clip(name, frames, true)
    }

    /// Like [`timed_clip`](Self::timed_clip), for a clip that stays on its last frame and does not
    /// loop.
    pub fn timed_clip_once(
        self,
        name: &str,
        frames: impl IntoIterator<Item = (usize, u32)>,
    ) -> Result<Self, DrawError> {
        self.add_clip(name, frames, false)
    }

    fn add_clip(
        mut self,
        name: &str,
        frames: impl IntoIterator<Item = (usize, u32)>,
        loops: bool,
    ) -> Result<Self, DrawError> {
        let (mut steps, mut end) = (Vec::new(), 0);
        for (frame, ms) in frames {
            if frame >= self.frames.len() {
                let frames = self.frames.len();
                return Err(DrawError::NoSuchFrame { clip: name.into(), frame, frames });
            }
            end += u64::from(ms.max(1));
            steps.push((frame, end));
        }
        if steps.is_empty() {
            return Err(DrawError::NoFrames(format!("clip `{name}`")));
        }
        let (name, facing) = split_facing(name);
        Arc::make_mut(&mut self.clips).push(Clip { name: name.into(), facing, steps, loops });
        Ok(self)
    }

    /// The part of a frame that collides, from its top left: the file's slice called `hitbox`, or
    /// what [`with_hitbox`](Self::with_hitbox) said, or else the whole first frame.
    pub fn hitbox(&self) -> Rect {
        self.hitbox
    }

    /// Every frame.
    pub fn frames(&self) -> &[Sprite] {
        &self.frames
    }

    /// What a clip shows after looping for so many ticks: for things that need no
    /// [`Animator`](crate::Animator), such as a spinning coin.
    pub fn look(&self, clip: &str, ticks: u32) -> Look<'_> {
        let (name, facing) = split_facing(clip);
        self.pose(name, facing.unwrap_or_default(), ticks).1
    }

    /// How many ticks one pass of a clip lasts, or `None` if the sheet has no such clip.
    pub fn ticks(&self, clip: &str) -> Option<u32> {
        let (name, facing) = split_facing(clip);
        self.find(name, facing.unwrap_or_default()).map(|(clip, _)| clip.ticks())
    }

    /// The clips that this sheet or a clone was asked to show, and lacks: the first 32, in order.
    ///
    /// Each is also named once on standard error, or in a browser's console. A sheet needs no
    /// `idle`. This is for tests: it depends on what was drawn, so keep it out of a game's rules.
    pub fn missing_clips(&self) -> Vec<String> {
        self.missing.names()
    }

    pub(crate) fn ticks_facing(&self, name: &str, facing: Facing) -> Option<u32> {
        self.require(name, facing).map(|(clip, _)| clip.ticks())
    }

    /// The number and the look of the frame that shows.
    pub(crate) fn pose(&self, name: &str, facing: Facing, ticks: u32) -> (usize, Look<'_>) {
        let found = self.require(name, facing).or_else(|| self.find("idle", facing));
        let (frame, mirrored) = found.map_or((0, false), |(clip, flip)| (clip.frame(ticks), flip));
        let look = self.frames[frame].look();
        (frame, if mirrored { look.flip_x() } else { look })
    }

    /// Like [`find`](Self::find), but it reports a clip that is not there.
    fn require(&self, name: &str, facing: Facing) -> Option<(&Clip, bool)> {
        let found = self.find(name, facing);
        if found.is_none() && !name.eq_ignore_ascii_case("idle") {
            let has_other_sides =
                self.clips.iter().any(|clip| clip.name.eq_ignore_ascii_case(name));
            self.missing.report(name, suffix(has_other_sides.then_some(facing)), &|| {
                let mut list = String::new();
                for clip in self.clips.iter() {
                    let comma = if list.is_empty() { "" } else { ", " };
                    list.extend([comma, &clip.name, suffix(clip.facing)]);
                }
                if list.is_empty() { "none".into() } else { list.replace(char::is_control, "?") }
            });
        }
        found
    }

    /// The clip to play, and whether to mirror it.
    fn find(&self, name: &str, facing: Facing) -> Option<(&Clip, bool)> {
        let with = |facing| {
            let same = |clip: &&Clip| clip.facing == facing && clip.name.eq_ignore_ascii_case(name);
            self.clips.iter().rfind(same)
        };
        let other_side = match facing {
            Facing::Left => Some(Facing::Right),
            Facing::Right => Some(Facing::Left),
            Facing::Up | Facing::Down => None,
        };
        (with(Some(facing)).map(|clip| (clip, false)))
            .or_else(|| Some((with(Some(other_side?))?, true)))
            .or_else(|| Some((with(None)?, false)))
    }
}

impl Clip {
    fn ms(&self) -> u64 {
        self.steps[self.steps.len() - 1].1
    }

    fn ticks(&self) -> u32 {
        (self.ms() * u64::from(TICKS_PER_SECOND)).div_ceil(1000).try_into().unwrap_or(u32::MAX)
    }

    fn frame(&self, ticks: u32) -> usize {
        let now = u64::from(ticks) * 1000 / u64::from(TICKS_PER_SECOND);
        let now = if self.loops { now % self.ms() } else { now.min(self.ms() - 1) };
        self.steps[self.steps.partition_point(|&(_, end)| end <= now)].0
    }
}

/// How the name of a clip for this direction ends.
fn suffix(facing: Option<Facing>) -> &'static str {
    match facing {
        Some(Facing::Up) => "_up",
        Some(Facing::Down) => "_down",
        Some(Facing::Left) => "_left",
        Some(Facing::Right) => "_right",
        None => "",
    }
}

/// Splits `walk_left` into `walk` and its direction.
fn split_facing(clip: &str) -> (&str, Option<Facing>) {
    let split = clip.rsplit_once(['_', '-', ' ']).and_then(|(name, last)| {
        let mut all = [Facing::Up, Facing::Down, Facing::Left, Facing::Right].into_iter().map(Some);
        Some((name, all.find(|&facing| suffix(facing)[1..].eq_ignore_ascii_case(last))?))
    });
    split.unwrap_or((clip, None))
}
