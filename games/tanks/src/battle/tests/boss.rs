//! A boss has to be played against.

use super::*;
use crate::game::Screen;
use crate::team::Team;

/// Five minutes.
const LONG: u32 = 18_000;

fn arena(level: u32, seed: u64) -> Rig {
    Rig(Run::new(Tanks::zero_day(&Start::new(seed).level(level)).unwrap()))
}

/// Plays until the battle is decided, and says whether the boss fell.
fn wins(mut rig: Rig, mut play: impl FnMut(&mut Rig)) -> bool {
    while rig.battle().outcome.is_none() {
        assert!(rig.0.ticks() < LONG, "the battle does not end");
        play(&mut rig);
    }
    rig.battle().outcome == Some(Outcome::Cleared)
}

fn hold_fire(rig: &mut Rig) {
    rig.keys("a:10");
}

/// A boss that has arrived and is frozen, alone, straight above the first player.
fn duel(players: usize) -> Rig {
    let mut rig = arena(5, 0);
    rig.0.game.enter(4, Team::new(players)).unwrap();
    let battle = rig.battle();
    (battle.freeze, battle.waiting) = (Timer::new(u32::MAX), Vec::new());
    rig.keys(":120");
    rig
}

/// Whether a shot that hits the boss now costs it armour.
fn can_hurt(rig: &mut Rig) -> bool {
    let boss = |rig: &mut Rig| *rig.battle().side(Side::Malware).next().unwrap();
    let before = boss(rig);
    boss(rig.shot(Side::Antivirus, before.center(), [0, -2]).keys(":1")).armour < before.armour
}

#[test]
fn each_boss_beats_a_player_who_stands_still_and_holds_fire() {
    for level in [5, 10, 15] {
        assert_eq!((0..20).filter(|&seed| wins(arena(level, seed), hold_fire)).count(), 0);
    }
}

#[test]
fn no_upgrades_let_such_a_player_beat_the_first_boss() {
    for seed in 0..20 {
        let (mut rig, mut team, mut rng) = (arena(5, seed), Team::new(1), Rng::new(seed));
        (0..4).for_each(|_| team.install(team.players[0].loadout.offers(&mut rng)[0]));
        rig.0.game.enter(4, team).unwrap();
        assert!(!wins(rig, hold_fire), "seed {seed}");
    }
}

#[test]
fn the_first_boss_falls_to_such_a_player_only_in_an_old_replay() {
    for seed in 0..20 {
        let mut rig = arena(5, seed);
        rig.battle().old_rules = true;
        assert!(wins(rig, hold_fire), "seed {seed}");
    }
}

#[test]
fn the_first_boss_falls_to_the_bot_on_most_seeds() {
    let bot = |rig: &mut Rig| rig.0.step(rig.0.game.bot().unwrap()).unwrap();
    let wins = (0..20).filter(|&seed| wins(arena(5, seed), bot)).count();
    assert!(wins >= 15, "{wins} of 20");
}

#[test]
fn a_boss_is_shielded_after_two_seconds_and_until_the_player_is_a_tile_away() {
    let mut rig = duel(1);
    assert!(can_hurt(rig.keys(":115")));
    assert!(rig.keys(":5").0.sounds().contains(&crate::sounds::TRACED));
    assert!(!can_hurt(&mut rig));
    assert!(!can_hurt(rig.keys("left:21")), "15.75 px");
    assert!(can_hurt(rig.keys("left:1")));
}

#[test]
fn one_of_two_players_who_keeps_moving_keeps_the_shield_down() {
    let mut rig = duel(2);
    assert!(can_hurt(rig.keys("p2_up:150")));
    assert!(!can_hurt(rig.keys(":120")));
}

#[test]
fn a_trace_is_shown_before_it_is_complete_and_ends_with_the_boss() {
    let mut rig = duel(1);
    let is_shown = |rig: &Rig| {
        let mut untraced = Rig(Run::new(rig.0.game.clone()));
        untraced.battle().traces = [None; 2];
        rig.screen() != untraced.screen()
    };
    assert_eq!([":50", ":20", ":60"].map(|keys| is_shown(rig.keys(keys))), [false, true, true]);
    assert!(!is_shown(rig.clear().keys(":1")));
    assert_eq!(rig.0.game.screen, Screen::Cleared);
}
