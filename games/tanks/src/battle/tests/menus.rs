//! The menus round a battle, and what is saved.

use jostle::{Binding, Pen};

use super::*;
use crate::game::Screen;
use crate::saved::{BEST, OLD_MUTED, PROGRESS, Progress, further};

const GAMES: [&Rules; 2] = [&REBOOT, &ZERO_DAY];
/// Taps on the choices of the title, when it has two.
const FIRST: &str = "@160,95+click:1 :1";
const SECOND: &str = "@160,115+click:1 :1";

fn begin(rules: &'static Rules, start: Start) -> Rig {
    Rig(Run::new(Tanks::new(rules, &start).unwrap()))
}

/// A level that has been cleared, on the first tick of its tally or its upgrades.
fn cleared(rules: &'static Rules, level: u32) -> Rig {
    let mut rig = begin(rules, Start::new(0).level(level));
    rig.clear().keys(":120");
    rig
}

fn level(rig: &Rig) -> u32 {
    rig.0.game.status().level
}

/// Two taps a second, for so many seconds.
fn tapping(seconds: usize) -> String {
    "a:4 :26 ".repeat(2 * seconds)
}

#[test]
fn a_tap_starts_a_game_and_a_phone_offers_no_second_player() {
    for rules in GAMES {
        let bindings = |keys: &str| {
            let mut rig = begin(rules, Start::new(0));
            assert_eq!(rig.keys(keys).phase(), Phase::Playing, "{keys}");
            rig.0.game.bindings().to_vec()
        };
        assert_eq!(bindings(FIRST), Binding::ONE_PLAYER);
        assert_eq!(bindings(SECOND), Binding::TWO_PLAYERS);
        assert_eq!(bindings("down:1 touch:1 down:1 a:1"), Binding::ONE_PLAYER);
        assert_eq!(bindings("touch:1 @160,112+click:1 :1"), Binding::ONE_PLAYER);
        assert_eq!(bindings("touch:1 gamepad:1 down:1 a:1"), Binding::TWO_PLAYERS);
    }
}

#[test]
fn start_and_a_tap_choose_in_the_pause_menu() {
    let mut rig = begin(&REBOOT, Start::new(0).level(1));
    assert_eq!(rig.keys("start:1 down:1 start:1").phase(), Phase::Paused);
    assert!(rig.0.game.muted);
    assert!(!rig.keys("@160,82+click:1 :1").0.game.muted);
    assert_eq!(rig.keys("b:1").phase(), Phase::Playing);
    assert_eq!(rig.keys("start:1 @160,62+click:1 :1").phase(), Phase::Playing);
    assert_eq!(rig.keys("start:1 up:1 start:1").phase(), Phase::Title);
}

#[test]
fn an_old_replay_has_no_pointer_and_its_start_always_ends_a_pause() {
    let mut rig = begin(&REBOOT, Start::new(0).level(1));
    rig.battle().old_rules = true;
    assert_eq!(rig.keys("start:1 @160,62+click:1 :1 b:1").phase(), Phase::Paused);
    assert_eq!(rig.keys("up:1 start:1").phase(), Phase::Playing);
}

#[test]
fn tapping_fire_skips_no_tally_and_picks_no_upgrade() {
    for rules in GAMES {
        let mut rig = cleared(rules, 1);
        assert_eq!(level(rig.keys(&tapping(4))), 1);
        assert_eq!(level(rig.keys(":20 a:1")), 2);
    }
}

#[test]
fn tapping_fire_skips_no_win_and_no_loss() {
    for rules in GAMES {
        let mut lost = Rig::new(rules, &[('P', 6, 10), ('@', 6, 8)]);
        lost.keys("a:30");
        for mut rig in [cleared(rules, rules.stages.len() as u32), lost] {
            assert!(rig.keys(&tapping(9)).phase().is_over());
            assert_eq!(rig.keys(":20 a:1").phase(), Phase::Playing);
        }
    }
}

#[test]
fn a_tap_installs_its_card_and_ends_the_tally() {
    for (card, x) in [60, 160, 260].into_iter().enumerate() {
        let mut rig = cleared(&ZERO_DAY, 1);
        let Screen::Upgrade(_, offers) = rig.0.game.screen else { panic!("no upgrades") };
        let loadout =
            rig.keys(&format!(":30 @{x},100+click:1 :1")).battle().team.players[0].loadout;
        assert_eq!(offers.map(|offer| loadout.has(offer)), [0, 1, 2].map(|it| it == card));
    }
    assert_eq!(level(cleared(&REBOOT, 1).keys(&format!(":30 {FIRST}"))), 2);
}

#[test]
fn a_game_continues_from_the_level_that_an_earlier_one_reached() {
    let progress = cleared(&REBOOT, 4).0.saved(PROGRESS).unwrap();
    let after = |keys: &str| {
        let mut rig = begin(&REBOOT, Start::new(0).saved(PROGRESS, &progress));
        (rig.keys(keys).phase(), level(&rig), rig.battle().team.players.len())
    };
    assert_eq!(after(&format!("{FIRST} {FIRST}")), (Phase::Playing, 5, 1));
    assert_eq!(after(&format!("{FIRST} {SECOND}")), (Phase::Playing, 1, 1));
    assert_eq!(after("a:1 b:1 down:1 a:1 :1 a:1"), (Phase::Playing, 5, 2));
}

#[test]
fn a_run_continues_with_its_upgrades_and_the_pick_that_was_due() {
    let mut first = cleared(&ZERO_DAY, 4);
    let mut rig =
        begin(&ZERO_DAY, Start::new(1).saved(PROGRESS, &first.0.saved(PROGRESS).unwrap()));
    let loadout = |rig: &mut Rig| rig.battle().team.players[0].loadout;
    assert_eq!(loadout(rig.keys("a:1 :1 a:1")), loadout(&mut first));
    let ranks = loadout(rig.keys(":80 a:1"));
    assert_eq!((level(&rig), Upgrade::ALL.map(|it| ranks.rank(it)).iter().sum()), (5, 4));

    rig.keys(":150").battle().outcome = Some(Outcome::OutOfLives);
    assert_eq!(level(rig.keys(":120 a:1 :80 a:1")), 5, "a loss offers the same");
}

#[test]
fn progress_never_falls_and_one_that_names_no_level_is_not_offered() {
    let far: Progress = (7, [0; 12]);
    let mut rig = begin(&REBOOT, Start::new(0).level(2).saved(PROGRESS, &far));
    assert_eq!(rig.clear().0.saved(PROGRESS), Some(far));
    assert_eq!([further(far, (2, [1; 12])), further((2, [1; 12]), far)], [far; 2]);
    for rules in GAMES {
        for cleared in [0, rules.stages.len() as u32, u32::MAX] {
            let mut rig = begin(rules, Start::new(0).saved(PROGRESS, &(cleared, [0; 12])));
            assert_eq!((rig.keys("a:1").phase(), level(&rig)), (Phase::Playing, 1));
        }
        let mut rig = begin(rules, Start::new(0).saved(PROGRESS, &(3, [255; 12])));
        assert_eq!(level(rig.keys("a:1 :1 a:1 :80 a:1 :200 start:1")), 4);
        rig.screen();
    }
}

#[test]
fn a_record_is_kept_when_the_player_leaves_in_mid_level() {
    let mut rig = begin(&REBOOT, Start::new(0).level(1));
    rig.battle().earn(300);
    assert_eq!(rig.keys(":1 start:1 up:1 a:1").phase(), Phase::Title);
    assert_eq!(rig.0.saved(BEST), Some(300));
}

#[test]
fn the_first_releases_sound_switch_is_handed_to_the_engine_once() {
    let mut rig = begin(&REBOOT, Start::new(0).level(1).saved(OLD_MUTED, &true));
    assert!(rig.keys(":1").0.game.muted);
    assert_eq!(rig.0.saved(OLD_MUTED), Some(false));
    assert!(!rig.keys("start:1 down:1 a:1 :9").0.game.muted);
}

#[test]
fn the_help_differs_for_each_device() {
    for rules in GAMES {
        for (start, keys) in [(Start::new(0), ""), (Start::new(0).level(1), "start:1")] {
            let [keyboard, gamepad, touch] = ["keyboard", "gamepad", "touch"].map(|device| {
                begin(rules, start.clone()).keys(&format!("{device}:1 {keys}")).screen()
            });
            assert!(keyboard != gamepad && gamepad != touch && touch != keyboard);
        }
    }
}

#[test]
fn the_pause_screen_explains_each_rank_of_each_upgrade_in_a_line_that_fits() {
    let mut lists = Vec::new();
    for upgrade in Upgrade::ALL.into_iter().filter(|&it| it != Upgrade::Backup) {
        let mut rig = begin(&ZERO_DAY, Start::new(0).level(1));
        for rank in 1..=upgrade.card().ranks.len() as i32 {
            let summary = upgrade.summary(rank);
            assert!(Pen::new(Color::WHITE).measure(summary).x <= Fx::px(170), "{summary}");
            let line = rig.give(&[upgrade]).keys("start:1").screen().crop(142, 34, 170, 9);
            assert!(!lists.contains(&line), "{summary}");
            lists.push(line);
            rig.keys("b:1");
        }
    }
}
