//! Effects, loops and music.

use super::*;
use crate::sound::mixer::MOST_VOICES;
use crate::{Sound, Track, Wave};

const RATE: u32 = 48_000;
const BEEP: Sound = Sound::tone(Wave::Sine, 440, 1000);
/// Two notes that hardly fade in their 30 seconds, and the frames in a cycle of each.
const LOW: Sound = Sound::tune(2, &[Track::new(Wave::Sine, "A4").decay(u16::MAX)]);
const HIGH: Sound = Sound::tune(2, &[Track::new(Wave::Sine, "A5").decay(u16::MAX)]);
const PERIODS: [f32; 2] = [RATE as f32 / 440.0, RATE as f32 / 880.0];

/// How loud the two notes are, in tenths of their full level.
fn notes(frames: &[Frame]) -> [i32; 2] {
    PERIODS.map(|period| (level(frames, period) / 0.02).round() as i32)
}

#[test]
fn a_tone_has_its_pitch_and_its_length() {
    for wave in [Wave::Square, Wave::Pulse, Wave::Triangle, Wave::Saw, Wave::Sine] {
        let mut rig = Rig::new(RATE);
        let tone = rig.hear(1000, |tick| tick.play(&Sound::tone(wave, 440, 1000)));
        assert!(cycles(&tone)[0].abs_diff(440) <= 1, "{wave:?}");
        assert_eq!(peaks(&rig.hear(10, |_| {})), [0.0; 2]);
        assert!(rig.mixer.effects.is_empty());
    }
}

#[test]
fn pan_turns_the_far_side_down_and_volume_both() {
    let peaks_of = |sound: Sound| peaks(&Rig::new(RATE).hear(50, |tick| tick.play(&sound)));
    let [full, right] = peaks_of(BEEP);
    assert!(full > 0.19 && right == full);
    assert_eq!(peaks_of(BEEP.pan(100)), [0.0, full]);
    assert_eq!(peaks_of(BEEP.pan(i32::MIN)), [full, 0.0]);
    assert_eq!(peaks_of(BEEP.pan(50).volume(50)), [full / 4.0, full / 2.0]);
}

#[test]
fn pitch_changes_the_frequency_and_the_length() {
    for (pitch, millis) in [(200, 500), (50, 2000), (i32::MAX, 100), (-7, 10_000)] {
        let mut rig = Rig::new(RATE);
        let first_half = rig.hear(millis / 2, |tick| tick.play(&BEEP.pitch(pitch)));
        assert!(cycles(&first_half)[0].abs_diff(220) <= 1, "{pitch}");
        rig.hear(millis / 2 + 1, |_| {});
        assert!(rig.mixer.effects.is_empty(), "{pitch}");
    }
}

#[test]
fn one_sound_never_has_more_than_its_voices_at_any_pitch() {
    let mut rig = Rig::new(RATE);
    rig.hear(0, |tick| tick.play(&Sound::tone(Wave::Noise, 100, 1000)));
    for pitch in 100..110 {
        rig.hear(10, |tick| tick.play(&BEEP.voices(2).pitch(pitch)));
    }
    assert_eq!(rig.mixer.effects.len(), 3);
    rig.hear(10, |tick| (0..100).for_each(|_| tick.keep_playing(&BEEP.voices(2))));
    assert_eq!(rig.mixer.loops.len(), 2);
}

#[test]
fn a_crowd_of_loud_sounds_stays_under_full_scale() {
    let mut rig = Rig::new(RATE);
    let crowd = (100..200).map(|hertz| Sound::tone(Wave::Saw, hertz, 500).volume(255));
    let frames = rig.hear(100, |tick| crowd.for_each(|sound| tick.play(&sound)));
    assert_eq!(rig.mixer.effects.len(), MOST_VOICES);
    assert!(peaks(&frames).iter().all(|peak| (0.9..=1.0).contains(peak)));
}

#[test]
fn stop_ends_one_play_with_no_click_and_leaves_the_others() {
    let mut rig = Rig::new(RATE);
    let mut frames = rig.hear(33, |tick| {
        tick.play(&LOW.id(1).pan(-100));
        tick.play(&LOW.id(2).pan(100));
    });
    frames.extend(rig.hear(10, |tick| tick.stop(&LOW.id(1))));
    assert!(largest_step(&frames) < 0.013);
    let [left, right] = peaks(&rig.hear(10, |_| {}));
    assert!(left == 0.0 && right > 0.19);
}

#[test]
fn stop_and_play_in_one_tick_keep_their_order() {
    let mut rig = Rig::new(RATE);
    let frames = rig.hear(50, |tick| {
        tick.play(&LOW);
        tick.stop(&LOW);
        tick.stop(&HIGH);
        tick.play(&HIGH);
    });
    assert_eq!(notes(&frames), [0, 10]);
}

#[test]
fn a_loop_lasts_while_it_is_asked_for_and_moves_without_starting_again() {
    let short = Sound::tone(Wave::Sine, 440, 100);
    let (mut rig, mut still) = (Rig::new(RATE), Rig::new(RATE));
    for pan in 0..100 {
        let moved = rig.hear(17, |tick| tick.keep_playing(&short.pan(pan)));
        let stayed = still.hear(17, |tick| tick.keep_playing(&short));
        assert!(moved.iter().zip(&stayed).all(|(a, b)| a[1] == b[1]) && peaks(&moved)[1] > 0.0);
        assert!(peaks(&moved)[0] <= peaks(&stayed)[0] * (101.1 - pan as f32) / 100.0);
    }
    rig.hear(10, |_| {});
    assert_eq!((peaks(&rig.hear(10, |_| {})), rig.mixer.loops.len()), ([0.0; 2], 0));
}

#[test]
fn a_loop_with_an_id_keeps_its_place_when_another_ends() {
    let (mut rig, mut alone) = (Rig::new(RATE), Rig::new(RATE));
    let (first, second) = (BEEP.id(1).pan(-100), BEEP.id(2).pan(100));
    rig.hear(300, |tick| tick.keep_playing(&first));
    rig.hear(100, |tick| [first, second].iter().for_each(|it| tick.keep_playing(it)));
    alone.hear(100, |tick| tick.keep_playing(&second));
    let [a, b] = [rig, alone].map(|mut it| it.hear(100, |tick| tick.keep_playing(&second)));
    assert!(a[480..] == b[480..]);
}

#[test]
fn music_loops_and_asking_again_does_not_restart_it() {
    let mut rig = Rig::new(RATE);
    let whole = rig.hear(1000, |tick| tick.music(&BEEP));
    let mut again = rig.hear(300, |_| {});
    again.extend(rig.hear(700, |tick| tick.music(&BEEP)));
    assert!(whole == again);
    rig.hear(500, |_| {});
    let quieter = rig.hear(100, |tick| tick.music(&BEEP.volume(50)));
    assert_eq!(quieter[1000][0], whole[25_000][0] / 2.0);
    let silence = rig.hear(15, |tick| tick.music(&Sound::tune(60, &[])));
    assert_eq!(peaks(&silence[240..]), [0.0; 2]);
}

#[test]
fn a_cross_fade_takes_its_time_and_does_not_dip() {
    let mut rig = Rig::new(RATE);
    assert_eq!(notes(&rig.hear(100, |tick| tick.music(&LOW))), [10, 0]);
    let heard = [(); 6].map(|()| notes(&rig.hear(100, |tick| tick.fade_to_music(&HIGH, 500))));
    assert_eq!(heard, [[10, 2], [9, 5], [7, 7], [5, 9], [2, 10], [0, 10]]);
    assert_eq!(rig.mixer.music.len(), 1);
    let heard = [(); 3].map(|()| notes(&rig.hear(100, |tick| tick.fade_out_music(200))));
    assert_eq!(heard, [[0, 9], [0, 4], [0, 0]]);
}

#[test]
fn turning_back_in_a_cross_fade_takes_the_old_music_up_where_it_is() {
    let (mut rig, mut stayed) = (Rig::new(RATE), Rig::new(RATE));
    let mut frames = rig.hear(110, |tick| tick.music(&LOW));
    frames.extend(rig.hear(200, |tick| tick.fade_to_music(&HIGH, 500)));
    frames.extend(rig.hear(600, |tick| tick.fade_to_music(&LOW, 500)));
    assert!(largest_step(&frames) < 0.03);
    assert!(frames[40_000..] == stayed.hear(910, |tick| tick.music(&LOW))[40_000..]);
}

#[test]
fn music_and_effects_have_volumes_of_their_own_which_last() {
    for effect in [Tick::play, Tick::keep_playing] {
        let mut rig = Rig::new(RATE);
        rig.hear(0, |tick| {
            tick.set_music_volume(20);
            tick.set_effects_volume(80);
        });
        let both = |tick: &mut Tick| {
            tick.music(&LOW);
            effect(tick, &HIGH);
        };
        assert_eq!(notes(&rig.hear(100, both)), [2, 8]);
        let halved = rig.hear(100, |tick| {
            tick.set_volume(50);
            tick.stop(&HIGH);
            both(tick);
        });
        assert_eq!(notes(&halved), [1, 4]);
    }
}

#[test]
fn a_pause_keeps_the_place() {
    let (mut rig, mut paused) = (Rig::new(RATE), Rig::new(RATE));
    paused.mixer.paused = true;
    assert_eq!(peaks(&paused.hear(500, |tick| tick.play(&BEEP))), [0.0; 2]);
    paused.mixer.paused = false;
    assert!(paused.hear(100, |_| {}) == rig.hear(100, |tick| tick.play(&BEEP)));
}

#[test]
fn with_no_device_to_take_samples_nothing_piles_up() {
    let mut rig = Rig::new(RATE);
    for hertz in 100..1000 {
        let sound = Sound::tone(Wave::Sine, hertz, 100);
        rig.hear(0, |tick| {
            tick.fade_to_music(&sound, 1000);
            tick.keep_playing(&sound);
        });
    }
    assert_eq!([rig.mixer.music.len(), rig.mixer.loops.len()], [1, 1]);
}
