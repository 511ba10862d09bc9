//! Named runs of frames.

use serde::{Deserialize, Serialize};

/// A named run of frames: an Aseprite tag, or a Pyxel Edit animation.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Clip {
    /// Its name.
    pub name: String,
    /// Its first frame.
    pub from: usize,
    /// Its last frame, which is never before the first.
    pub to: usize,
    /// The order in which they show.
    pub direction: ClipDirection,
    /// How many times it plays before it stays on its last frame, or 0 if it loops. Each way of a
    /// ping-pong counts as one time.
    pub repeat: u32,
    /// Pyxel Edit times each animation on its own, and two may share a frame.
    pub(crate) durations_ms: Option<Vec<u32>>,
}

/// The order in which a [`Clip`]'s frames show.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum ClipDirection {
    /// 0 1 2 3
    Forward,
    /// 3 2 1 0
    Reverse,
    /// 0 1 2 3 2 1
    PingPong,
    /// 3 2 1 0 1 2
    PingPongReverse,
}

impl ClipDirection {
    /// Its name in Aseprite's files, such as `pingpong_reverse`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Forward => "forward",
            Self::Reverse => "reverse",
            Self::PingPong => "pingpong",
            Self::PingPongReverse => "pingpong_reverse",
        }
    }
}

impl Clip {
    pub(crate) fn new(name: String, from: usize, to: usize, direction: ClipDirection) -> Self {
        Self { name, from, to, direction, repeat: 0, durations_ms: None }
    }

    /// How many frames show in one pass of a loop, or before a clip that does not loop ends.
    pub(crate) fn length(&self) -> u64 {
        let (steps, times) = ((self.to - self.from) as u64, u64::from(self.repeat));
        match self.direction {
            _ if times == 0 => self.frames().count() as u64,
            ClipDirection::PingPong | ClipDirection::PingPongReverse => steps * times + 1,
            ClipDirection::Forward | ClipDirection::Reverse => (steps + 1) * times,
        }
    }

    /// The frames of one pass, in the order in which they show.
    pub fn frames(&self) -> impl Iterator<Item = usize> + use<> {
        use ClipDirection::{PingPong, PingPongReverse, Reverse};
        let (from, to, direction) = (self.from, self.to, self.direction);
        let last = to.saturating_sub(from);
        let back = if matches!(direction, PingPong | PingPongReverse) { 1..last } else { 0..0 };
        (0..=last).chain(back.rev()).map(move |step| match direction {
            Reverse | PingPongReverse => to - step,
            _ => from + step,
        })
    }
}
