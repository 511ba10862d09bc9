//! Reading a file within a limit, and writing one whole or not at all.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

/// Reads a file of at most `limit_mib` MiB. An error names the file and the cause.
pub(super) fn read_file(path: &Path, limit_mib: u64) -> io::Result<Vec<u8>> {
    let read = || {
        let (file, limit) = (File::open(path)?, limit_mib << 20);
        let mut bytes = Vec::new();
        // A pipe does not know its length, so the read is bounded too.
        if file.metadata()?.len() > limit
            || file.take(limit + 1).read_to_end(&mut bytes)? as u64 > limit
        {
            return Err(io::Error::other(format!(
                "it is larger than the limit of {limit_mib} MiB"
            )));
        }
        Ok(bytes)
    };
    read().map_err(|cause| {
        io::Error::new(cause.kind(), format!("cannot read {}: {cause}", path.display()))
    })
}

/// Writes `bytes` to `path` whole or not at all: after a failure, any earlier file is as it was.
///
/// A symbolic link is followed, and a device or a pipe is written to directly.
///
/// # Errors
///
/// The message names the file and the cause.
pub fn write_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let written = match fs::metadata(path) {
        Ok(old) if old.is_file() => {
            fs::canonicalize(path).and_then(|real| replace(&real, bytes, Some(old.permissions())))
        }
        Ok(_) => fs::write(path, bytes),
        Err(_) => replace(path, bytes, None),
    };
    written.map_err(|cause| {
        io::Error::new(cause.kind(), format!("cannot write {}: {cause}", path.display()))
    })
}

/// Fills a file beside `path` and renames it, which is one step on every file system.
fn replace(path: &Path, bytes: &[u8], permissions: Option<fs::Permissions>) -> io::Result<()> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    let mut draft = tempfile::Builder::new()
        .prefix(".jostle-")
        .make_in(folder.unwrap_or(Path::new(".")), |name| File::create_new(name))?;
    // Through the draft itself, an error would name that file and not the user's.
    draft.as_file_mut().write_all(bytes)?;
    if let Some(permissions) = permissions {
        draft.as_file().set_permissions(permissions)?;
    }
    draft.as_file().sync_all()?;
    draft.persist(path).map(drop).map_err(|failure| failure.error)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_replaced_and_no_draft_is_left() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("out.png");
        write_file(&path, b"a longer first version").unwrap();
        write_file(&path, b"second").unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"second");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn a_failure_names_the_file_and_leaves_nothing() {
        let folder = tempfile::tempdir().unwrap();
        for path in [folder.path().join("missing/out.png"), folder.path().to_owned()] {
            let message = write_file(&path, b"x").unwrap_err().to_string();
            assert!(message.starts_with(&format!("cannot write {}: ", path.display())));
        }
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
    }

    #[cfg(unix)]
    #[test]
    fn a_link_stays_a_link() {
        let folder = tempfile::tempdir().unwrap();
        let (real, link) = (folder.path().join("real"), folder.path().join("link"));
        fs::write(&real, "old").unwrap();
        std::os::unix::fs::symlink(&real, &link).unwrap();
        write_file(&link, b"new").unwrap();
        assert!(link.is_symlink());
        assert_eq!(fs::read(&real).unwrap(), b"new");
    }
}
