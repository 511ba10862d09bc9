//! WAV files, as programs save them.

use super::files::{cause, mutate, read};
use super::*;
use crate::session::{Autopilot, Session};
use crate::{App, Canvas, Game, Run, Sound, Start};

/// One has a chunk of odd length before its samples, and one does not know its length.
pub(super) const ODD: [&[u8]; 2] = [
    include_bytes!("../../../tests/data/sounds/odd-chunk.wav"),
    include_bytes!("../../../tests/data/sounds/streamed.wav"),
];

fn chunk(name: &[u8], content: &[u8]) -> Vec<u8> {
    [name, &(content.len() as u32).to_le_bytes(), content].concat()
}

fn format(kind: u16, channels: u16, rate: u32, bits: u16) -> Vec<u8> {
    let block = channels * bits / 8;
    let [kind, channels, frame, bits] = [kind, channels, block, bits].map(u16::to_le_bytes);
    let [rate, bytes] = [rate, rate * u32::from(block)].map(u32::to_le_bytes);
    [&kind[..], &channels, &rate, &bytes, &frame, &bits].concat()
}

fn extensible(format: &[u8], valid_bits: u8, speakers: u32) -> Vec<u8> {
    const GUID: &[u8] = b"\0\0\0\0\x10\0\x80\0\0\xaa\0\x38\x9b\x71";
    let (kind, rest) = format.split_at(2);
    [b"\xfe\xff", rest, &[22, 0, valid_bits, 0], &speakers.to_le_bytes(), kind, GUID].concat()
}

fn file(format: &[u8], between: &[u8], data: &[u8]) -> Vec<u8> {
    chunk(b"RIFF", &[b"WAVE", &*chunk(b"fmt ", format), between, &chunk(b"data", data)].concat())
}

/// The frames that a file plays at 8,000 Hz, up to the first silent one.
#[track_caller]
fn frames(file: &[u8]) -> Vec<Frame> {
    let sound = read(file).unwrap();
    let frames = Rig::new(8000).hear(10, |tick| tick.play(&sound));
    frames.into_iter().take_while(|&frame| frame != [0.0; 2]).collect()
}

#[test]
fn odd_files_play_a_tenth_of_a_second_of_their_square_wave() {
    for sound in ODD.into_iter().flat_map(|bytes| [Sound::wav(bytes), read(bytes).unwrap()]) {
        let frames = Rig::new(44_100).hear(200, |tick| tick.play(&sound));
        let square = |at: usize| [if at % 100 < 50 { -8000.0 } else { 8000.0 } / 32768.0; 2];
        assert!(frames[..4410].iter().enumerate().all(|(at, frame)| *frame == square(at)));
        assert_eq!(peaks(&frames[4410..]), [0.0; 2]);
    }
}

#[test]
fn every_kind_of_sample_plays_alike() {
    let kinds: [(u16, u16, Vec<u8>); 6] = [
        (1, 8, vec![0xc0, 0x60]),
        (1, 16, vec![0, 0x40, 0, 0xe0]),
        (1, 24, vec![0, 0, 0x40, 0, 0, 0xe0]),
        (1, 32, vec![0, 0, 0, 0x40, 0, 0, 0, 0xe0]),
        (3, 32, [0.5, -0.25].map(f32::to_le_bytes).concat()),
        (3, 64, [0.5, -0.25].map(f64::to_le_bytes).concat()),
    ];
    for (kind, bits, data) in kinds {
        let plain = format(kind, 2, 8000, bits);
        let valid_bits = if kind == 1 { bits.min(20) } else { bits } as u8;
        let mut formats = [3, 0, 1 << 31].map(|it| extensible(&plain, valid_bits, it)).to_vec();
        formats.extend([[&plain[..], &[0; 2]].concat(), [&plain[..], &[0; 4]].concat(), plain]);
        for format in formats {
            assert_eq!(frames(&file(&format, &[], &data.repeat(3))), [[0.5, -0.25]; 3], "{bits}");
        }
        assert_eq!(frames(&file(&format(kind, 1, 8000, bits), &[], &data)), [[0.5; 2], [-0.25; 2]]);
    }
}

#[test]
fn more_channels_keep_their_sides() {
    let surround = extensible(&format(1, 6, 8000, 8), 8, 0x3f);
    let each_in_turn: Vec<u8> = (0..36).map(|at| if at % 7 == 0 { 0xc0 } else { 0x80 }).collect();
    let [left, right, both] = [[0.125, 0.0], [0.0, 0.125], [0.125; 2]];
    assert_eq!(
        frames(&file(&surround, &[], &each_in_turn)),
        [left, right, both, both, left, right]
    );
}

#[test]
fn extra_chunks_and_wrong_lengths_change_nothing() {
    let (format, data) = (format(1, 1, 8000, 16), [0, 0x40, 0, 0xe0]);
    let padded = [&*chunk(b"LIST", b"INFOx"), &[0]].concat();
    let between = [chunk(b"fact", &[0; 8]), padded, chunk(b"note", b"odd")];
    let mut files = between.map(|between| file(&format, &between, &data)).to_vec();
    files.push([file(&format, &[], &data), chunk(b"id3 ", b"tags")].concat());
    for lengths in [[0, 4], [36, 0], [0, 0], [0x7fff_f024, 0x7fff_f000], [u32::MAX; 2]] {
        let mut bytes = file(&format, &[], &data);
        bytes[4..8].copy_from_slice(&lengths[0].to_le_bytes());
        bytes[40..44].copy_from_slice(&lengths[1].to_le_bytes());
        files.push(bytes);
    }
    for bytes in files {
        assert_eq!(frames(&bytes), [[0.5; 2], [-0.25; 2]]);
    }
}

#[test]
fn a_file_keeps_its_pitch_and_its_length_at_any_rate() {
    for rate in [8000, 11_025, 22_050, 44_100, 96_000, 192_000] {
        let square = (0..rate).map(|at| if at * 200 / rate % 2 == 0 { 0xc0 } else { 0x40 });
        let sound = read(&file(&format(1, 1, rate, 8), &[], &square.collect::<Vec<_>>())).unwrap();
        let frames = Rig::new(48_000).hear(1500, |tick| tick.play(&sound));
        assert_eq!(cycles(&frames[..47_990]), [100; 2]);
        assert_eq!([frames[120], frames[47_880], frames[48_001]], [[0.5; 2], [-0.5; 2], [0.0; 2]]);
    }
}

#[test]
fn a_loop_goes_on_at_its_point_to_the_sample() {
    let ramp: Vec<u8> = (0..5000).flat_map(i16::to_le_bytes).collect();
    let sound = read(&file(&format(1, 1, 8000, 16), &[], &ramp)).unwrap();
    for (point, start) in [(0, 0), (1152, 1152), (3001, 3001), (4999, 4999), (5000, 0)] {
        let frames = Rig::new(8000).hear(2000, |tick| tick.keep_playing(&sound.loop_from(point)));
        let expected = (0..5000).chain((start..5000).cycle());
        assert!(frames.iter().zip(expected).all(|(frame, at)| frame[0] * 32768.0 == at as f32));
    }
}

#[test]
fn an_empty_file_and_numbers_that_are_no_samples_are_silent() {
    let floats = [f32::NAN, f32::INFINITY, f32::MAX, f32::MIN].map(f32::to_le_bytes).concat();
    for data in [&floats[..], &[]] {
        let sound = read(&file(&format(3, 1, 8000, 32), &[], data)).unwrap();
        assert!(Rig::new(48_000).hear(10, |tick| tick.music(&sound)) == [[0.0; 2]; 480]);
    }
}

#[test]
fn a_damaged_file_is_refused_with_its_cause() {
    let with = |format: Vec<u8>| cause(&file(&format, &[], &[0; 4]));
    assert_eq!(with(format(1, 1, 0, 16)), "its sample rate is 0, and must be from 1 to 768000");
    assert_eq!(with(format(1, 0, 1, 8)), "its number of channels is 0, and must be from 1 to 18");
    assert_eq!(with(format(17, 1, 8000, 4)), "its samples are compressed: save it as PCM");
    assert_eq!(cause(&ODD[0][..999]), "it is cut off at byte 999, in the chunk that starts at 54");
    (0..200).for_each(|length| _ = cause(&ODD[0][..length]));
}

#[test]
fn no_damage_panics() {
    let data = [0x55; 96];
    mutate(&file(&format(1, 2, 8000, 16), &chunk(b"LIST", b"INFO"), &data), 56, 1500, |_| {});
    mutate(&file(&extensible(&format(3, 3, 8000, 32), 32, 7), &[], &data), 68, 1500, |_| {});
}

#[derive(Clone, Hash)]
struct Plays(Sound);

impl Game for Plays {
    fn update(&mut self, tick: &mut Tick) -> crate::Result {
        tick.play(&self.0);
        Ok(())
    }

    fn draw(&self, _: &mut Canvas) {}
}

#[test]
fn a_sound_that_cannot_be_played_fails_a_test_and_warns_once_in_a_game() {
    let (damaged, line) = (Sound::wav(b"RIFF and no more"), line!());
    let place = format!("the WAV file included at {}:{line}:28", file!());
    let past_the_end = read(ODD[0]).unwrap().loop_from(4410);
    for (sound, message) in [
        (damaged, format!("{place}: it is not a WAV file")),
        (past_the_end, "sfx/hit: it cannot loop from sample 4410, as it ends at 4410".to_owned()),
    ] {
        assert_eq!(Run::new(Plays(sound)).keys(":1").unwrap_err().to_string(), message);
        let app = App::new("plays", move |_| Ok(Plays(sound)));
        let mut game = Session::live(&app, &Start::default(), Autopilot::default(), false).unwrap();
        for expected in [vec![message], vec![]] {
            assert!(game.advance(Some(Input::default())).unwrap());
            assert_eq!(game.take_warnings(), expected);
        }
    }
    assert_eq!(peaks(&Rig::new(8000).hear(10, |tick| tick.play(&damaged))), [0.0; 2]);
}
