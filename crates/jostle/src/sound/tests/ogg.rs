//! Ogg Vorbis files, which `oggenc` made from sine waves of amplitude 0.4.

use symphonia::core::checksum::Crc32;
use symphonia::core::io::Monitor;

use super::files::{cause, mutate, read};
use super::*;

/// At 44,100 Hz: 8,820 frames of 880 Hz, then 13,230 of 440 Hz at the left and 660 Hz at the right.
pub(super) const THEME: &[u8] = include_bytes!("../../../tests/data/sounds/theme.ogg");
/// The same in three pages, with the tags `LOOPSTART=11025` and `LOOPLENGTH=4410`.
const TAGGED: &[u8] = include_bytes!("../../../tests/data/sounds/tagged.ogg");
/// At 8,000 Hz, in mono and in one page: 800 frames of 400 Hz.
pub(super) const SHORT: &[u8] = include_bytes!("../../../tests/data/sounds/short.ogg");
/// Six channels, of which only the rear right one has a tone.
const REAR_RIGHT: &[u8] = include_bytes!("../../../tests/data/sounds/rear-right.ogg");

fn once(bytes: &[u8], rate: u32) -> Vec<Frame> {
    Rig::new(rate).hear(600, |tick| tick.play(&read(bytes).unwrap()))
}

/// Gives each page the checksum of what it holds now.
fn mend(mut bytes: &mut [u8]) {
    while let Some(lengths) = bytes.get(26).and_then(|&it| bytes.get(27..27 + usize::from(it))) {
        let length = 27 + lengths.iter().map(|&it| 1 + usize::from(it)).sum::<usize>();
        let Some((page, rest)) = bytes.split_at_mut_checked(length) else { return };
        page[22..26].fill(0);
        let mut crc = Crc32::new(0);
        crc.process_buf_bytes(page);
        page[22..26].copy_from_slice(&crc.crc().to_le_bytes());
        bytes = rest;
    }
}

#[test]
fn a_file_plays_what_was_encoded_and_ends_on_its_last_sample() {
    let sine = |hertz: f32, at: usize| 0.4 * (at as f32 * hertz * std::f32::consts::TAU).sin();
    let theme = once(THEME, 44_100);
    for (at, frame) in theme[..22_050].iter().enumerate() {
        let hertz = if at < 8820 { [880.0; 2] } else { [440.0, 660.0] };
        (0..2).for_each(|side| assert_near(frame[side], sine(hertz[side] / 44_100.0, at), 0.02));
    }
    assert_eq!(theme.iter().rposition(|&frame| frame != [0.0; 2]), Some(22_049));
    let short = once(SHORT, 8000);
    assert_near(level(&short[..800], 20.0), 0.4, 0.02);
    assert_eq!(short.iter().rposition(|&frame| frame != [0.0; 2]), Some(799));
    let [left, right] = peaks(&once(REAR_RIGHT, 8000));
    assert!(left < 0.005 && right > 0.09, "{left} {right}");
}

#[test]
fn a_loop_goes_on_at_its_point_to_the_sample() {
    let whole = once(THEME, 44_100);
    for point in [0, 1, 127, 128, 1024, 8820, 15_001, 22_049] {
        let sound = read(THEME).unwrap().loop_from(point);
        let frames = Rig::new(44_100).hear(1500, |tick| tick.music(&sound));
        let expected = (0..22_050).chain((point as usize..22_050).cycle());
        assert!(frames.iter().zip(expected).all(|(&frame, at)| frame == whole[at]), "{point}");
    }
}

#[test]
fn a_decoder_that_was_cut_short_leaves_no_trace_in_the_next_play() {
    let whole = once(THEME, 44_100);
    Rig::new(44_100).hear(123, |tick| tick.play(&read(THEME).unwrap()));
    assert!(once(THEME, 44_100) == whole);
}

#[test]
fn a_files_own_tags_give_its_loop() {
    let whole = once(TAGGED, 44_100);
    let frames = Rig::new(44_100).hear(1000, |tick| tick.music(&read(TAGGED).unwrap()));
    let expected = (0..15_435).chain((11_025..15_435).cycle());
    assert!(frames.iter().zip(expected).all(|(&frame, at)| frame == whole[at]));
    let digit = TAGGED.windows(5).position(|bytes| bytes == b"11025").unwrap();
    let mut past_the_end = TAGGED.to_vec();
    past_the_end[digit] = b'9';
    mend(&mut past_the_end);
    assert_eq!(cause(&past_the_end), "its LOOPSTART is 91025, and it ends at 22050");
}

#[test]
fn a_loop_has_no_gap_at_another_rate() {
    let sound = read(THEME).unwrap().loop_from(8820);
    let frames = Rig::new(48_000).hear(2300, |tick| tick.music(&sound)).split_off(14_400);
    assert_near(level(&frames, 48_000.0 / 440.0), 0.4, 0.005);
    assert!(largest_step(&frames) < 0.05, "{}", largest_step(&frames));
}

#[test]
fn a_tag_after_the_end_and_an_unmarked_last_page_change_nothing() {
    let last_page = TAGGED.windows(4).rposition(|bytes| bytes == b"OggS").unwrap();
    let mut unmarked = TAGGED.to_vec();
    unmarked[last_page + 5] &= !4;
    mend(&mut unmarked);
    for bytes in [[TAGGED, b"TAG and a title"].concat(), unmarked] {
        assert!(once(&bytes, 44_100) == once(TAGGED, 44_100));
    }
}

#[test]
fn damage_anywhere_is_found_when_the_file_is_read() {
    let last_page = THEME.windows(4).rposition(|bytes| bytes == b"OggS").unwrap();
    let mut flipped = THEME.to_vec();
    flipped[THEME.len() - 9] ^= 1;
    assert_eq!(cause(&flipped), format!("it is damaged, in the page at byte {last_page}"));
    let cut = &THEME[..THEME.len() - 1];
    assert_eq!(cause(cut), format!("it is cut off, in the page at byte {last_page}"));
    assert_eq!(cause(&THEME[..58]), "it is cut off");
    assert_eq!(
        cause(&[THEME, SHORT].concat()),
        "it is several files joined end to end: save it as one"
    );
    for at in (0..SHORT.len()).step_by(7) {
        let mut bytes = SHORT.to_vec();
        bytes[at] ^= 0x10;
        cause(&bytes);
    }
}

#[test]
fn damage_under_a_right_checksum_is_refused_or_plays() {
    mutate(SHORT, SHORT.len(), 1000, mend);
    mutate(SHORT, 200, 1000, mend);
}
