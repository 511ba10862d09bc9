//! The one sprite-sheet model that every reader fills.

mod clip;

use jostle_collide::{Rect, Vec2};
use jostle_draw::{Image, Sheet, Sprite};

pub use self::clip::{Clip, ClipDirection};
use crate::error::{AssetError, Result};
use crate::map::to_vec2;
use crate::source::{File, Source, limits};

/// How long a frame shows if its file does not say.
pub(crate) const FRAME_MS: u32 = 100;

/// A sprite sheet as its file describes it: frames of one size, with their times, clips and slices.
///
/// [`to_sheet`](Self::to_sheet) gives the [`Sheet`] that a game draws.
///
/// ```no_run
/// # use jostle_assets::SheetFile;
/// let hero = SheetFile::load("hero.aseprite")?;
/// let (sheet, hitbox) = (hero.to_sheet(), hero.hitbox(0));
/// # Ok::<(), jostle_assets::AssetError>(())
/// ```
#[derive(Clone, Debug)]
pub struct SheetFile {
    pub(crate) format: &'static str,
    /// Never empty.
    pub(crate) frames: Vec<Image>,
    pub(crate) durations_ms: Vec<u32>,
    pub(crate) clips: Vec<Clip>,
    pub(crate) slices: Vec<Slice>,
    pub(crate) warnings: Vec<String>,
}

#[derive(Clone, Debug)]
pub(crate) struct Slice {
    pub(crate) name: String,
    /// From each frame on, until the next key, the slice is this box.
    pub(crate) keys: Vec<(usize, Rect)>,
}

impl SheetFile {
    pub(crate) fn new(format: &'static str, frames: Vec<Image>, durations_ms: Vec<u32>) -> Self {
        Self { format, frames, durations_ms, clips: vec![], slices: vec![], warnings: vec![] }
    }

    pub(crate) fn cut(source: &mut Source, png: &File, frame: Option<[u32; 2]>) -> Result<Self> {
        let image = source.png(png)?;
        let cause = "this is a plain picture, not a map; as a sprite sheet it needs a frame size";
        let frame = frame.ok_or_else(|| AssetError::unsupported(&png.path, cause))?;
        Self::from_grid(source, "png", &image, frame)
    }

    pub(crate) fn from_grid(
        source: &mut Source,
        format: &'static str,
        image: &Image,
        [width, height]: [u32; 2],
    ) -> Result<Self> {
        let sizes = format!("{}×{} px", image.width(), image.height());
        let columns = image.width().checked_div(width).unwrap_or(0);
        let count = columns * image.height().checked_div(height).unwrap_or(0);
        if count == 0 {
            let cause = format!("its {sizes} hold no frame of {width}×{height} px");
            return Err(AssetError::invalid(&source.path, cause));
        } else if (count * width * height) as usize != image.pixels().len() {
            source
                .warn(format!("its {sizes} are not a whole number of {width}×{height} px frames"));
        }
        source.spend(u64::from(count) * (u64::from(4 * width * height) + limits::VALUE_BYTES))?;
        let frame = |at| image.crop(at % columns * width, at / columns * height, width, height);
        Ok(Self::new(format, (0..count).map(frame).collect(), vec![FRAME_MS; count as usize]))
    }

    /// The kind of file that it came from, such as `aseprite`.
    pub fn format(&self) -> &str {
        self.format
    }

    /// One frame's width and height.
    pub fn size(&self) -> Vec2 {
        to_vec2([self.frames[0].width(), self.frames[0].height()])
    }

    /// Every frame, with its layers composed.
    pub fn frames(&self) -> &[Image] {
        &self.frames
    }

    /// How long each frame shows.
    pub fn durations_ms(&self) -> &[u32] {
        &self.durations_ms
    }

    /// Its named runs of frames, in the file's order.
    pub fn clips(&self) -> &[Clip] {
        &self.clips
    }

    /// The names of its slices, in the file's order.
    pub fn slices(&self) -> impl Iterator<Item = &str> {
        self.slices.iter().map(|slice| slice.name.as_str())
    }

    /// Where the slice of that name, in any letter case, lies in a frame. It is `None` in the
    /// frames that do not have it.
    pub fn slice(&self, name: &str, frame: usize) -> Option<Rect> {
        let slice = self.slices.iter().find(|slice| slice.name.eq_ignore_ascii_case(name))?;
        let keys =
            slice.keys.iter().filter(|(from, _)| *from <= frame && frame < self.frames.len());
        let (_, area) = keys.max_by_key(|(from, _)| from)?;
        (area.w.raw() > 0 && area.h.raw() > 0).then_some(*area)
    }

    /// A frame's hitbox, from its top left: the slice called `hitbox`, or else the whole frame.
    pub fn hitbox(&self, frame: usize) -> Rect {
        self.slice("hitbox", frame).unwrap_or(Rect::at(Vec2::ZERO, self.size()))
    }

    /// What looked wrong while it was read.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Makes it ready to draw. If it has no clips, all the frames make one called `idle`.
    /// Its hitbox is [that of frame 0](Self::hitbox).
    pub fn to_sheet(&self) -> Sheet {
        let whole = [Clip::new("idle".into(), 0, self.frames.len() - 1, ClipDirection::Forward)];
        let clips = if self.clips.is_empty() { &whole[..] } else { &self.clips };
        let add = |sheet: Sheet, clip: &Clip| {
            let ms = |frame: usize| match &clip.durations_ms {
                Some(own) => own[frame - clip.from],
                None => self.durations_ms[frame],
            };
            let pass: Vec<_> = clip.frames().map(|frame| (frame, ms(frame))).collect();
            let steps = pass.into_iter().cycle().take(clip.length() as usize);
            match clip.repeat {
                0 => sheet.timed_clip(&clip.name, steps),
                _ => sheet.timed_clip_once(&clip.name, steps),
            }
        };
        Sheet::new(self.frames.iter().map(|frame| Sprite::new(frame.clone())))
            .map(|sheet| sheet.with_hitbox(self.hitbox(0)))
            .and_then(|sheet| clips.iter().try_fold(sheet, add))
            .expect("there is a frame, and reading kept every clip among the frames")
    }
}
