//! Reboot's rules. Those that Zero Day shares are run in both games.

use super::*;

/// The player's tile, from (96, 160) to (112, 176).
const P: (char, usize, usize) = ('P', 6, 10);

fn reboot(signs: &[(char, usize, usize)]) -> Rig {
    Rig::new(&REBOOT, signs)
}

fn both(signs: &[(char, usize, usize)]) -> [Rig; 2] {
    [reboot(signs), Rig::new(&ZERO_DAY, signs)]
}

#[test]
fn the_field_is_208_px_and_its_edge_stops_a_tank() {
    let mut rig = reboot(&[P]);
    assert_eq!(rig.player().hitbox, Rect::px(96, 160, 16, 16));
    assert_eq!(rig.keys("right:300 down:300").at(), Vec2::px(192, 192));
    assert_eq!(rig.keys("left:300 up:300").at(), Vec2::ZERO);
}

#[test]
fn a_tile_is_sixteen_of_the_52_by_52_bits() {
    let mut rig = reboot(&[P, ('F', 12, 12)]);
    assert_eq!((BITS, BIT, rig.count(Bit::Firewall)), (52, 4, 16));
    assert_eq!(
        [[47, 51], [48, 48], [51, 51]].map(|at| rig.battle().field.bit(at)),
        [Bit::Floor, Bit::Firewall, Bit::Firewall]
    );
}

#[test]
fn a_tank_moves_in_four_directions_and_the_later_press_wins() {
    let mut rig = reboot(&[P]);
    assert_eq!(rig.keys("up:32").at(), Vec2::px(96, 136));
    assert_eq!(rig.keys("up+left:32").at(), Vec2::px(72, 136));
    assert_eq!(rig.keys("down+left:32").at(), Vec2::px(72, 160));
}

#[test]
fn a_tank_stops_flush_against_another() {
    let mut rig = reboot(&[P]);
    rig.put_player([100, 150], Heading::RIGHT).enemy(Malware::Bug, [118, 152]);
    assert_eq!(rig.keys("right:30").at(), Vec2::px(102, 150));
    assert_eq!(rig.battle().tanks[1].hitbox.position(), Vec2::px(118, 152));
}

#[test]
fn tanks_that_overlap_can_drive_apart_but_no_deeper() {
    let mut rig = reboot(&[P]);
    rig.put_player([96, 160], Heading::RIGHT).enemy(Malware::Bug, [106, 160]);
    assert_eq!(rig.keys("right:20").at(), Vec2::px(96, 160));
    assert_eq!(rig.keys("left:20").at(), Vec2::px(81, 160));
}

#[test]
fn one_bit_of_any_wall_stops_a_tank() {
    for bit in [Bit::Firewall, Bit::Silicon, Bit::Coolant] {
        let mut rig = reboot(&[P]);
        rig.battle().field.set_bit([27, 30], bit).unwrap();
        assert_eq!(rig.keys("up:100").at(), Vec2::px(96, 124), "{bit:?}");
    }
}

#[test]
fn a_quarter_turn_lines_up_with_the_nearest_lane_and_a_half_turn_does_not() {
    let mut rig = reboot(&[P]);
    assert_eq!(rig.keys("up:8 down:4").at(), Vec2::px(96, 157));
    assert_eq!(rig.keys("right:8").at(), Vec2::px(102, 160));
    assert_eq!(rig.keys("up:4").at(), Vec2::px(104, 157));
}

#[test]
fn lining_up_never_enters_another_tank() {
    let mut rig = reboot(&[P]);
    rig.put_player([100, 152], Heading::RIGHT).enemy(Malware::Bug, [118, 152]);
    assert_eq!(rig.keys("right:30 up:4").at(), Vec2::px(102, 149));
}

#[test]
fn a_shot_is_a_4_px_box_round_its_centre() {
    for (x, left) in [(38, 1), (39, 0), (57, 0), (58, 1)] {
        let mut rig = reboot(&[P]);
        rig.enemy(Malware::Bug, [40, 40]).shot(Side::Antivirus, [x, 100], [0, -2]);
        assert_eq!(rig.keys(":60").enemies(), left, "a shot at x = {x}");
    }
    assert_eq!(reboot(&[P]).keys("a:1").battle().shots[0].hitbox, Rect::px(102, 158, 4, 4));
}

#[test]
fn a_shot_at_any_speed_hits_the_first_bit_in_its_path() {
    for speed in [2, 4, 7, 33, 1000] {
        for mut rig in both(&[P]) {
            for column in [20, 21, 40] {
                rig.battle().field.set_bit([column, 5], Bit::Firewall).unwrap();
            }
            rig.shot(Side::Antivirus, [3, 22], [speed, 0]).keys(":60");
            let bits = [20, 21, 40].map(|column| rig.battle().field.bit([column, 5]));
            assert_eq!(bits, [Bit::Floor, Bit::Firewall, Bit::Firewall], "at {speed} px a tick");
            assert_eq!(rig.shots(), 0);
        }
    }
}

#[test]
fn a_point_blank_shot_does_not_skip_a_thin_wall() {
    let mut rig = reboot(&[P, ('@', 6, 7)]);
    (24..28).for_each(|column| rig.battle().field.set_bit([column, 39], Bit::Silicon).unwrap());
    assert_eq!(rig.keys("a:200").phase(), Phase::Playing);
}

#[test]
fn shots_hit_only_the_other_side() {
    for mut rig in both(&[P, ('Q', 6, 8)]) {
        rig.battle().tanks.iter_mut().for_each(|tank| tank.shield = Timer::default());
        rig.enemy(Malware::Bug, [96, 40]).keys("a:1 :70");
        assert_eq!((rig.enemies(), rig.score(), rig.battle().team.players[1].lives), (0, 100, 3));

        rig.enemy(Malware::Bug, [40, 160]).shot(Side::Malware, [10, 168], [2, 0]).keys(":60");
        assert_eq!((rig.enemies(), rig.lives()), (1, 2));
    }
}

#[test]
fn opposing_shots_cancel_when_their_centres_come_within_4_px() {
    let just_under = Fx::px(4) - Fx::STEP;
    for (apart, left) in [(Fx::ZERO, 0), (just_under, 0), (-just_under, 0), (Fx::px(5), 2)] {
        for speed in [2, 4, 45] {
            for mut rig in both(&[P]) {
                rig.shot(Side::Antivirus, [10, 50], [speed, 0]);
                rig.shot(Side::Malware, Vec2::new(150, apart + 50), [-speed, 0]);
                assert_eq!(rig.keys(&format!(":{}", 70 / speed + 1)).shots(), left);
            }
        }
    }
}

#[test]
fn shots_cancel_across_each_other_too_but_not_on_one_side() {
    for (other, left) in [(Side::Malware, 0), (Side::Antivirus, 2)] {
        let mut rig = reboot(&[P]);
        rig.shot(Side::Antivirus, [10, 50], [4, 0]).shot(other, [50, 10], [0, 4]);
        assert_eq!(rig.keys(":15").shots(), left);
    }
}

#[test]
fn any_shot_that_reaches_the_core_ends_the_game() {
    for side in [Side::Antivirus, Side::Malware] {
        for mut rig in both(&[P, ('@', 2, 2)]) {
            assert_eq!(rig.shot(side, [40, 100], [0, -2]).keys(":25").phase(), Phase::Playing);
            assert_eq!(rig.keys(":1").phase(), Phase::Lost);
        }
    }
}

#[test]
fn a_shot_clears_firewall_4_px_deep_and_16_wide() {
    for mut rig in both(&[P, ('F', 5, 8), ('F', 6, 8), ('F', 7, 8), ('F', 9, 10)]) {
        assert_eq!(rig.keys("a:1 :30").count(Bit::Firewall), 60);
        assert_eq!(rig.keys("up:60").player().hitbox.y, Fx::px(140));
        assert_eq!(rig.keys("a:1 :30 a:1 :30 a:1 :30").count(Bit::Firewall), 48);
        assert_eq!(rig.keys("up:200").player().hitbox.y, Fx::ZERO);

        rig.shot(Side::Malware, [190, 168], [-2, 0]).keys(":30");
        assert!((40..44).all(|row| rig.battle().field.bit([39, row]) == Bit::Floor));
        assert_eq!(rig.count(Bit::Firewall), 44);
    }
}

#[test]
fn silicon_breaks_only_for_a_fully_overclocked_cannon() {
    for mut rig in both(&[P, ('S', 6, 8)]) {
        for _ in 0..3 {
            rig.shot(Side::Malware, [104, 100], [0, 4]).keys("a:1 :40");
            assert_eq!((rig.count(Bit::Silicon), rig.shots()), (16, 0));
            rig.collect(PowerUp::Overclock);
        }
        assert_eq!(rig.keys("a:1 :40").count(Bit::Silicon), 12);
    }
}

#[test]
fn overclock_gives_faster_shots_and_then_two() {
    let mut rig = reboot(&[P]);
    for (speed, shots) in [(2, 1), (4, 1), (4, 2)] {
        assert_eq!(rig.keys("a:35").shots(), shots);
        assert_eq!(rig.battle().shots[0].velocity, Vec2::px(0, -speed));
        rig.keys(":100").collect(PowerUp::Overclock);
    }
}

#[test]
fn coolant_stops_tanks_and_shots_fly_over_it() {
    for mut rig in both(&[P, ('C', 6, 8)]) {
        rig.enemy(Malware::Bug, [96, 80]);
        assert_eq!(rig.keys("up:60").player().hitbox.y, Fx::px(144));
        assert_eq!(rig.keys("a:1 :40").enemies(), 0);
        assert_eq!(rig.count(Bit::Coolant), 16);
    }
}

#[test]
fn a_rootkit_takes_four_hits_and_the_four_kinds_score_100_to_400() {
    use Malware::{Bug, Rootkit, Spammer, Worm};
    for (kind, hits, points) in
        [(Bug, 1, 100), (Worm, 1, 200), (Spammer, 1, 300), (Rootkit, 4, 400)]
    {
        for mut rig in both(&[P]) {
            rig.enemy(kind, [96, 120]);
            for _ in 0..hits {
                assert_eq!((rig.enemies(), rig.score()), (1, 0));
                rig.keys("a:1 :40");
            }
            assert_eq!((rig.enemies(), rig.score()), (0, points));
        }
    }
}

#[test]
fn one_shot_destroys_one_of_two_tanks_that_it_meets_at_once() {
    let mut rig = reboot(&[P]);
    rig.enemy(Malware::Bug, [88, 100]).enemy(Malware::Bug, [104, 100]);
    assert_eq!(rig.keys("a:1 :60").enemies(), 1);
}

#[test]
fn a_shield_from_a_new_tank_or_a_patch_uses_up_a_shot() {
    for mut rig in both(&[P]) {
        let under_fire = |rig: &mut Rig| {
            rig.shot(Side::Malware, [104, 150], [0, 2]).keys(":10");
            assert_eq!(rig.shots(), 0);
            rig.lives()
        };
        assert_eq!(under_fire(rig.keys(":165")), 3, "the first tank's shield lasts 3 s");
        assert_eq!(under_fire(rig.keys(":5")), 2);
        assert_eq!(under_fire(rig.keys(":200")), 2, "so does the next tank's");
        assert_eq!(under_fire(rig.keys(":100").collect(PowerUp::Patch)), 2);
        assert_eq!(under_fire(rig.keys(":600")), 1);
    }
}

#[test]
fn the_third_loss_ends_the_game_and_each_costs_the_overclock() {
    let mut rig = reboot(&[P]);
    for lives in [2, 1, 0] {
        rig.keys(":60").collect(PowerUp::Overclock).unshield();
        assert_eq!(rig.shot(Side::Malware, [104, 150], [0, 2]).keys(":10").lives(), lives);
        assert!(!rig.battle().team.players[0].loadout.has(Upgrade::Overclock));
        assert_eq!(rig.phase() == Phase::Lost, lives == 0);
    }
}

#[test]
fn a_new_tank_waits_until_its_place_is_free() {
    let mut rig = reboot(&[P]);
    rig.put_player([0, 0], Heading::UP).unshield().enemy(Malware::Bug, [100, 160]);
    assert!(rig.shot(Side::Malware, [8, 30], [0, -2]).keys(":100").battle().player(0).is_none());
    assert_eq!(rig.shot(Side::Antivirus, [108, 140], [0, 2]).keys(":20").at(), Vec2::px(96, 160));
}

#[test]
fn freeze_holds_malware_for_a_while() {
    let mut rig = reboot(&[P]);
    rig.enemy(Malware::Spammer, [0, 0]).collect(PowerUp::Freeze).keys(":470");
    assert_eq!((rig.battle().tanks[1].hitbox.position(), rig.shots()), (Vec2::ZERO, 0));
    assert_ne!(rig.keys(":30").battle().tanks[1].hitbox.position(), Vec2::ZERO);
}

#[test]
fn harden_rebuilds_the_shell_as_silicon_for_a_while_but_not_on_a_tank() {
    let mut rig = reboot(&[P, ('@', 6, 6), ('8', 6, 7)]);
    assert_eq!(rig.keys("a:1 :40 a:1 :40 up:100").count(Bit::Firewall), 0);
    assert_eq!(rig.keys("down:5").collect(PowerUp::Harden).count(Bit::Silicon), 0);
    assert_eq!(rig.keys("down:20").collect(PowerUp::Harden).count(Bit::Silicon), 8);
    assert_eq!(rig.keys("up:1 a:600").phase(), Phase::Playing);
    assert_eq!(rig.keys(":600").count(Bit::Firewall), 8);
}

#[test]
fn clear_destroys_all_malware_on_the_field_and_life_adds_one() {
    let mut rig = reboot(&[P]);
    rig.enemy(Malware::Rootkit, [0, 0]).enemy(Malware::Worm, [50, 0]).keys(":1");
    assert_eq!(rig.collect(PowerUp::Clear).enemies(), 0);
    assert_eq!(rig.collect(PowerUp::Life).lives(), 4);
    assert_eq!(rig.score(), 400 + 200 + 2 * 500);
}

#[test]
fn a_level_brings_twenty_enemies_four_at_a_time_and_three_drop_a_power_up() {
    let spawns = [0, 6, 12].map(|column| ('E', column, 0));
    let mut rig = reboot(&[&spawns[..], &[P]].concat());
    rig.battle().freeze = Timer::default();
    let (mut most, mut drops) = (0, 0);
    while rig.phase() == Phase::Playing {
        rig.player().shield = Timer::new(100);
        let battle = rig.keys(":1").battle();
        most = most.max(battle.side(Side::Malware).count());
        drops += battle.cues.iter().filter(|&&cue| cue == Cue::Dropped).count();
        if battle.clock.is_multiple_of(900) {
            (0..battle.tanks.len()).for_each(|tank| _ = battle.damage(tank, 4, Vec2::ZERO));
        }
    }
    assert_eq!((rig.battle().kills.iter().sum::<u32>(), most, drops), (20, 4, 3));
    assert_eq!(rig.phase(), Phase::Won);
}

#[test]
fn malware_hunts_the_player_and_later_the_core() {
    // Both are walled in. The core's wall is silicon until its turn comes, so no stray shot ends it.
    let walls = [(0, 11), (1, 11), (1, 12), (12, 11), (11, 11), (11, 12)];
    let walls = walls.map(|(column, row)| (if column < 6 { 'F' } else { 'S' }, column, row));
    let mut rig = reboot(&[&walls[..], &[('P', 0, 12), ('@', 12, 12)]].concat());
    rig.enemy(Malware::Worm, [96, 0]).battle().freeze = Timer::default();
    rig.player().shield = Timer::new(u32::MAX);
    let patience = rig.battle().stage.patience;
    let prey = rig.keys(&format!(":{patience}")).player().center();
    let gaps = (1..patience).map(|_| rig.keys(":1").battle().tanks[1].center().distance(prey));
    let nearest = gaps.min().unwrap();
    assert_eq!(rig.phase(), Phase::Playing);
    assert!(nearest < Fx::px(40), "it came no nearer than {nearest}");

    let Battle { field, routes, .. } = rig.battle();
    for place in (44..52).flat_map(|row| (44..48).map(move |column| [column, row])) {
        field.set_bit(place, Bit::Firewall).unwrap();
    }
    routes.refresh(field, crate::layout::FIELD);
    assert_eq!(rig.keys(":1500").battle().outcome, Some(Outcome::CoreLost(Side::Malware)));
}

#[test]
fn the_second_player_has_a_tank_and_buttons_of_their_own() {
    let mut rig = reboot(&[P, ('Q', 9, 10)]);
    (0..60).for_each(|_| rig.0.step([Buttons::NONE, jostle::Button::Left.into()]).unwrap());
    assert_eq!(rig.at(), Vec2::px(96, 160));
    assert_eq!(rig.battle().player(1).unwrap().hitbox.position(), Vec2::px(112, 160));
    assert_eq!(rig.0.game.bindings(), jostle::Binding::TWO_PLAYERS);
}

#[test]
fn the_verdict_says_whose_shot_hit_the_core() {
    let verdicts = [Side::Antivirus, Side::Malware].map(|side| {
        let mut rig = Rig::new(&REBOOT, &[P, ('@', 2, 2)]);
        rig.shot(side, [40, 60], [0, -2]).keys(":100");
        assert_eq!(rig.battle().outcome, Some(Outcome::CoreLost(side)));
        rig.screen().crop(70, 70, 180, 14)
    });
    assert_ne!(verdicts[0], verdicts[1]);
}

#[test]
fn a_shot_at_the_core_after_the_last_kill_spoils_a_win_only_in_an_old_replay() {
    for (old_rules, end) in [(false, Phase::Won), (true, Phase::Lost)] {
        let mut rig = Rig::new(&REBOOT, &[('P', 6, 10), ('@', 6, 12), ('E', 0, 0)]);
        rig.battle().old_rules = old_rules;
        assert_eq!(rig.clear().keys("down+a:130").phase(), end);
    }
}

#[test]
fn a_player_who_is_out_is_told_so_and_a_life_brings_them_back() {
    let mut rig = Rig::new(&REBOOT, &[P, ('Q', 2, 2)]);
    rig.battle().team.players[0].lives = 1;
    let center = rig.unshield().player().center();
    rig.shot(Side::Malware, center - Vec2::px(0, 20), [0, 2]).keys(":120");
    assert_eq!((rig.lives(), rig.phase()), (0, Phase::Playing));
    let pixels = |rig: &Rig, [x, y, w, h]: [u32; 4], color| {
        let screen = rig.screen();
        (0..w * h).filter(|n| screen.get(x + n % w, y + n / w) == Some(Color::hex(color))).count()
    };
    let told = |rig: &Rig| {
        [
            pixels(rig, [110, 12, 100, 12], 0x55dcf2) > 50,
            pixels(rig, [6, 40, 40, 10], 0xf2662c) > 20,
        ]
    };
    assert_eq!(told(&rig), [true, true], "over the field, and in the panel");
    assert_eq!(told(rig.keys(":120")), [false, true]);
    rig.battle().earn(10_000);
    assert_eq!(told(rig.keys(":1")), [false, false]);
    assert!(rig.battle().player(0).is_some());
}
