//! Levels as text, good and bad.

use jostle::{Game, Phase, Rect, Rng, Run, Start, state_hash};
use jostle_tanks::Tanks;

const LEVEL: &str = "\
.............
.FF.......SS.
.............
..CC.....WW..
.............
.............
.............
.............
.............
.............
.............
.....321.....
..P..6@4.....
";

fn start(text: &str) -> jostle::Result<Tanks> {
    Tanks::reboot(&Start::new(0).map("mine.txt", text))
}

#[test]
fn what_editors_do_to_a_file_changes_nothing() {
    let clean = state_hash(&start(LEVEL).unwrap());
    for text in [
        LEVEL.replace('\n', "\r\n"),
        format!("\u{feff}{LEVEL}"),
        LEVEL.to_lowercase(),
        LEVEL.trim_end().to_owned(),
        LEVEL.replace('\n', "  \t\n"),
        format!("{LEVEL}\n  \n\r\n"),
        format!("\u{feff}{} \n \n", LEVEL.to_lowercase()).replace('\n', " \r\n"),
    ] {
        assert_eq!(state_hash(&start(&text).unwrap()), clean, "{text:?}");
    }
}

#[test]
fn a_bad_level_gets_its_file_line_and_column() {
    for (text, expected) in [
        (String::new(), "line 1, column 1: the level has 0 rows, and needs 13"),
        (LEVEL[14..].to_owned(), "line 13, column 1: the level has 12 rows"),
        (format!("{LEVEL}\n...\n"), "line 15, column 1: the level goes on after its 13 rows"),
        (LEVEL.replace("SS.", "SS"), "line 2, column 13: the row has 12 signs, and needs 13"),
        (LEVEL.replace("SS.", "SS.."), "line 2, column 14: the row has 14 signs"),
        (LEVEL.replace("SS.", "SS.\n"), "line 3, column 1: the row has 0 signs"),
        (LEVEL.replace("CC", "Cx"), "line 4, column 4: unknown sign `x`"),
        (LEVEL.replace("CC", "C█"), "line 4, column 4: unknown sign `█`"),
        (LEVEL.replace("CC", " C"), "line 4, column 3: unknown sign ` `"),
        (LEVEL.replace("CC", "\x1bC"), "line 4, column 3: unknown sign `\\u{1b}`"),
        (LEVEL.replace('P', "Q"), "line 13, column 13: the level ends with no player"),
        (LEVEL.replace("FF", "Fp"), "line 13, column 3: a second `P`"),
        (LEVEL.replace("FF", "@@"), "line 2, column 3: a second `@`"),
    ] {
        let message = start(&text).unwrap_err().to_string();
        assert!(message.starts_with(&format!("mine.txt: {expected}")), "{message}");
    }
}

#[test]
fn a_level_with_no_spawn_point_is_played_at_once_and_never_won() {
    let mut run = Run::new(start(LEVEL).unwrap());
    run.keys("up:4").unwrap();
    assert_eq!(run.game.status().player, Some(Rect::px(32, 189, 16, 16)));
    run.keys("a:5000").unwrap();
    assert_eq!(run.game.status().phase, Phase::Playing);
}

#[test]
fn the_bot_does_not_park_on_the_only_spawn_point() {
    let text = format!("SSSSSSESSSSSS\n{}SSSSSSPSSSSSS", "SSSSSS.SSSSSS\n".repeat(11));
    for new in [Tanks::reboot, Tanks::zero_day] {
        let mut run = Run::new(new(&Start::new(0).map("corridor", &text)).unwrap());
        while !run.game.status().phase.is_over() {
            assert!(run.ticks() < 10_000, "{:?}", run.game.status());
            run.step(run.game.bot().unwrap()).unwrap();
        }
    }
}

#[test]
fn any_jumble_of_signs_can_be_played() {
    let mut rng = Rng::new(1);
    for seed in 0..40 {
        let mut signs: Vec<u8> =
            (0..169).map(|_| *rng.pick(b"......FFSCWE12345").unwrap()).collect();
        signs[..3].copy_from_slice(b"PQ@");
        rng.shuffle(&mut signs);
        let text = String::from_utf8(signs.chunks(13).collect::<Vec<_>>().join(&b'\n')).unwrap();
        let new = [Tanks::reboot, Tanks::zero_day][seed as usize % 2];
        let mut run = Run::new(new(&Start::new(seed).map("jumble", text)).unwrap());
        (0..600).for_each(|_| run.step(run.game.bot().unwrap()).unwrap());
        assert_ne!(run.game.status().phase, Phase::Won, "twenty enemies take longer to come");
    }
}
