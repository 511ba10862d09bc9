//! What all formats of file share.

use super::*;
use crate::{AssetError, AssetErrorKind, Rng, Sound, read_sound, state_hash};

pub(super) fn read(bytes: &[u8]) -> Result<Sound, AssetError> {
    read_sound("sfx/hit", [("sfx/hit", bytes)])
}

#[track_caller]
pub(super) fn cause(bytes: &[u8]) -> String {
    read(bytes).unwrap_err().to_string().strip_prefix("sfx/hit: ").unwrap().to_owned()
}

/// Changes a few bytes of a file, many times. Each result is refused by name, or plays in range.
pub(super) fn mutate(file: &[u8], span: usize, times: u32, mend: fn(&mut [u8])) {
    let (mut rng, mut played) = (Rng::new(1), 0);
    for _ in 0..times {
        let mut bytes = file.to_vec();
        for _ in 0..rng.range(1..4) {
            let values = [0, 1, 0x7f, 0x80, 0xff, rng.bits() as u8, rng.bits() as u8];
            bytes[rng.range(0..span as i32) as usize] = *rng.pick(&values).unwrap();
        }
        mend(&mut bytes);
        match read(&bytes) {
            Ok(sound) => {
                let frames = Rig::new(8000).hear(250, |tick| tick.music(&sound));
                assert!(frames.as_flattened().iter().all(|sample| sample.abs() <= 1.0));
                played += 1;
            }
            Err(error) => assert!(error.to_string().starts_with("sfx/hit: ")),
        }
    }
    assert!(played > times / 20 && played < times, "{played} of {times} played");
}

#[test]
fn a_file_that_is_no_sound_is_named_with_what_it_is() {
    assert_eq!(cause(b""), "it is empty");
    assert_eq!(cause(b"ID3\x04"), "it is an MP3 file: save it as WAV or Ogg Vorbis");
    assert_eq!(cause(b"fLaC"), "it is not a WAV or Ogg Vorbis file");
    assert!(cause(b"version https://git-lfs.github.com/spec/v1\n").contains("git lfs pull"));
    let missing = read_sound("gone.ogg", [("here.ogg", b"")]).unwrap_err();
    assert_eq!((missing.kind(), missing.file()), (AssetErrorKind::Missing, "gone.ogg".as_ref()));
}

#[test]
fn a_file_is_kept_once_and_hashes_by_its_name_alone() {
    #[cfg(feature = "ogg")]
    let [one, other] = [super::ogg::THEME, super::ogg::SHORT];
    #[cfg(not(feature = "ogg"))]
    let [one, other] = super::wav::ODD;
    assert!(read(one) == read(one) && read(one) != read(other));
    let hash = |path, bytes| state_hash(&read_sound(path, [(path, bytes)]).unwrap());
    assert_eq!(hash("/home/a/hit", one), hash("C:\\b\\hit", other));
    assert_ne!(hash("hit", one), hash("miss", one));
}
