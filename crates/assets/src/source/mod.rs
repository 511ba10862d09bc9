//! What every reader shares: finding files, decoding text and pictures, limits and warnings.

mod files;
#[cfg(feature = "jpeg-bmp-gif")]
mod jpeg_bmp_gif;
mod json;
pub(crate) mod limits;
mod picture;
mod png;
mod record;
mod text;
#[cfg(any(feature = "bmfont", feature = "pyxel-xml", feature = "tiled"))]
mod xml;

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use jostle_draw::Image;

pub use self::files::{Disk, Files};
pub(crate) use self::files::{folder_of, lowercase, tidy};
pub(crate) use self::picture::{LFS_POINTER, is_lfs_pointer};
pub(crate) use self::png::{is_png, png_size};
pub(crate) use self::record::{Field, Record};
pub use self::text::decode_text;
pub(crate) use self::text::{Text, parse_number};
use crate::error::{AssetError, AssetErrorKind, Result, quote_path};

/// More warnings than this would only bury the first ones.
pub(crate) const MOST_WARNINGS: usize = 100;

/// Which rules give a map's files their meaning. Replays rest on the older ones, so those stay.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum RulesVersion {
    /// Those of jostle 0.1.0.
    One,
    #[default]
    Two,
}

/// A file that has been found and read.
pub(crate) struct File<'f> {
    pub(crate) path: PathBuf,
    pub(crate) bytes: Cow<'f, [u8]>,
}

/// The reading of one map, world, sprite sheet or font, with all the files that it refers to.
pub(crate) struct Source<'f> {
    files: &'f dyn Files,
    /// The file that the user named, or in a Tiled world, the map that is being read.
    pub(crate) path: PathBuf,
    /// Every file that was asked for, found or not: a change to any of them may change the result.
    pub(crate) touched: BTreeSet<PathBuf>,
    pub(crate) warnings: Vec<String>,
    pub(crate) version: RulesVersion,
    /// The pictures that are decoded, by their path and colour key, so that maps share them.
    pub(crate) pictures: BTreeMap<(PathBuf, Option<[u8; 4]>), Arc<Image>>,
    unpacked: u64,
    /// What `files` advised when it last lacked a file, as the end of a message.
    pub(crate) advice: String,
}

impl<'f> Source<'f> {
    pub(crate) fn new(path: &Path, files: &'f dyn Files) -> Self {
        let (touched, warnings, version, pictures, advice) = Default::default();
        Self { files, path: path.into(), touched, warnings, version, pictures, unpacked: 0, advice }
    }

    pub(crate) fn warn(&mut self, warning: String) {
        if self.warnings.len() < MOST_WARNINGS && !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    /// Counts `bytes` of memory against the limit for everything unpacked.
    pub(crate) fn spend(&mut self, bytes: u64) -> Result<()> {
        self.afford(bytes)?;
        self.unpacked += bytes;
        Ok(())
    }

    /// Checks that `bytes` more would be within the limit for everything unpacked.
    pub(crate) fn afford(&self, bytes: u64) -> Result<()> {
        if self.unpacked.saturating_add(bytes) > limits::UNPACKED_BYTES {
            let cause = "the content is past the limit of 1 GiB unpacked in all";
            return Err(limits::too_large(&self.path, cause));
        }
        Ok(())
    }

    /// Reads a file that must be at exactly this path.
    pub(crate) fn open(&mut self, path: &Path) -> Result<File<'f>> {
        self.open_if_there(path)?.ok_or_else(|| {
            let cause = format!("there is no such file{}", self.advice);
            AssetError::new(AssetErrorKind::Missing, path, cause)
        })
    }

    fn open_if_there(&mut self, path: &Path) -> Result<Option<File<'f>>> {
        use io::ErrorKind::{FileTooLarge, InvalidFilename, NotADirectory, NotFound};
        self.touched.insert(path.into());
        let too_large = || limits::too_large(path, limits::FILE_TOO_LARGE);
        match self.files.read(path) {
            Ok(bytes) if bytes.len() as u64 > limits::FILE_BYTES => Err(too_large()),
            Ok(bytes) => {
                self.spend(bytes.len() as u64)?;
                Ok(Some(File { path: path.into(), bytes }))
            }
            Err(error) => match error.kind() {
                NotFound | NotADirectory | InvalidFilename => {
                    self.advice = error.get_ref().map(|why| format!(": {why}")).unwrap_or_default();
                    Ok(None)
                }
                FileTooLarge => Err(too_large()),
                _ => Err(AssetError::new(AssetErrorKind::Missing, path, error.to_string())),
            },
        }
    }

    /// Reads the file at `path`, or at a path that differs from it only in letter case.
    pub(crate) fn open_any_case(&mut self, path: &Path) -> Result<Option<File<'f>>> {
        if let Some(file) = self.open_if_there(path)? {
            return Ok(Some(file));
        }
        let mut real = PathBuf::new();
        for part in &tidy(path) {
            let wanted = part.to_string_lossy();
            let (names, lower) = (self.list(&real), lowercase(&wanted));
            let exact = names.iter().find(|name| **name == wanted);
            let found = exact.or_else(|| names.iter().find(|name| lowercase(name) == lower));
            real.push(found.map_or(part, |name| name.as_ref()));
        }
        self.open_if_there(&real)
    }

    /// Reads the file that the file `from` calls `stated`. Failing that, it looks for that name
    /// beside `from` and beside the map, and warns.
    pub(crate) fn follow(&mut self, from: &Path, stated: &str) -> Result<Option<File<'f>>> {
        let relative = stated.replace('\\', "/");
        let name = relative.rsplit('/').next().unwrap_or_default();
        if name.is_empty() {
            return Ok(None);
        }
        if let Some(file) = self.open_any_case(&folder_of(from).join(&relative))? {
            return Ok(Some(file));
        }
        for path in [folder_of(&self.path).join(name), folder_of(from).join(name)] {
            if let Some(file) = self.open_any_case(&path)? {
                let (stated, name) = (quote_path(stated), quote_path(name));
                self.warn(format!("{stated} is not at that path, so the {name} nearby is used"));
                return Ok(Some(file));
            }
        }
        Ok(None)
    }

    /// Like [`follow`](Self::follow), for a file that must be there. It is `stated` at `field`.
    pub(crate) fn require(&mut self, field: Field, stated: &str) -> Result<File<'f>> {
        self.follow(field.path(), stated)?.ok_or_else(|| {
            let (stated, advice) = (quote_path(stated), &self.advice);
            let cause = format!("{stated} is not at that path, nor beside the map{advice}");
            field.error(cause).of_kind(AssetErrorKind::Missing)
        })
    }

    /// The names in a folder, sorted, so that every platform makes the same choice among them.
    pub(crate) fn list(&self, folder: &Path) -> Vec<String> {
        let mut names = self.files.list(folder);
        names.sort_unstable();
        names.dedup();
        names
    }

    /// The size of a PNG that may turn out to have nothing to do with the map.
    pub(crate) fn peek_png_size(&self, path: &Path) -> Option<[u32; 2]> {
        png_size(&self.files.read(path).ok()?)
    }

    /// Makes a clear picture, within the limits.
    pub(crate) fn blank(&mut self, file: &Path, [width, height]: [u32; 2]) -> Result<Image> {
        limits::check_image(file, [width.into(), height.into()])?;
        self.spend(4 * u64::from(width) * u64::from(height))?;
        Ok(Image::new(width, height))
    }
}
