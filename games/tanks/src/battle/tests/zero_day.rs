//! What Zero Day changes, and its upgrades.

use super::*;

/// The player's tile. The hitbox is from (97, 161) to (111, 175).
const P: (char, usize, usize) = ('P', 6, 10);

fn zero_day(signs: &[(char, usize, usize)]) -> Rig {
    Rig::new(&ZERO_DAY, signs)
}

fn arena(level: u32) -> Rig {
    Rig(Run::new(Tanks::zero_day(&Start::new(0).level(level)).unwrap()))
}

#[test]
fn a_tank_collides_as_14_px_and_slips_through_a_16_px_gap() {
    assert_eq!(zero_day(&[P]).player().hitbox, Rect::px(97, 161, 14, 14));
    for x in [96, 97, 98] {
        let mut rig = zero_day(&[P, ('S', 5, 8), ('S', 7, 8)]);
        assert_eq!(rig.put_player([x, 161], Heading::UP).keys("up:80").at(), Vec2::px(x, 101));
    }
}

#[test]
fn a_tank_moves_in_eight_directions_at_a_steady_speed_and_never_snaps() {
    let mut rig = zero_day(&[P]);
    assert_eq!(rig.keys("up:1").at(), Vec2::new(97, Fx::ratio(641, 4)));
    assert_eq!(rig.keys("up:3 right:4 down:8").at(), Vec2::px(100, 164));
    for keys in ["up+left", "up+right", "down+right", "down+left"] {
        let from = rig.at();
        let way = rig.keys(&format!("{keys}:20")).at() - from;
        assert_eq!((way.x.abs(), way.length().round()), (way.y.abs(), 15), "{keys}");
    }
}

#[test]
fn each_axis_is_blocked_on_its_own() {
    let (mut free, mut walled) =
        (zero_day(&[P]), zero_day(&[P, ('S', 6, 9), ('S', 7, 9), ('S', 8, 9)]));
    let x = free.keys("up+right:30").at().x;
    assert_eq!(walled.keys("up+right:30").at(), Vec2::new(x, 160));
}

#[test]
fn a_blocked_tank_shifts_up_to_6_px_round_a_corner() {
    for (x, passes) in [(111, true), (106, true), (105, false), (88, true), (89, false)] {
        let mut rig = zero_day(&[P, ('S', 6, 8)]);
        let at = rig.put_player([x, 161], Heading::UP).keys("up:100").at();
        let expected = if !passes {
            x
        } else if x > 96 {
            112
        } else {
            82
        };
        assert_eq!((at.x, at.y < Fx::px(128)), (Fx::px(expected), passes), "from x = {x}");
    }
}

#[test]
fn every_fifth_arena_has_a_boss_in_a_32_px_box() {
    for level in 1..=15 {
        let mut rig = arena(level);
        let boss = rig.battle().tanks.iter().find(|tank| tank.malware() == Some(Malware::Boss));
        let expected = level.is_multiple_of(5).then_some(Vec2::px(32, 32));
        assert_eq!(boss.map(|boss| boss.hitbox.size()), expected, "arena {level}");
    }
}

#[test]
fn the_boss_fires_fans_and_rings_and_charges() {
    let mut rig = arena(5);
    rig.battle().waiting.clear();
    let (mut volleys, mut charged) = (std::collections::BTreeSet::new(), false);
    for _ in 0..900 {
        // The player keeps across the arena, so that the boss has room and stays off the edge.
        let boss = rig.battle().tanks[1];
        let across = boss.center().floor().map(|at| if at < 104 { 170 } else { 20 });
        rig.put_player(across, Heading::UP).player().shield = Timer::new(100);
        let shots = &rig.keys(":1").battle().shots;
        volleys.insert(shots.iter().filter(|shot| shot.life.elapsed() == 1).count());
        charged |= boss.motion.length() > Fx::px(2);
    }
    assert!(charged && volleys.contains(&3) && volleys.contains(&12), "{volleys:?}");
}

#[test]
fn the_boss_takes_its_minions_with_it() {
    let mut rig = arena(5);
    rig.keys(":150").battle().tanks[1].armour = 1;
    let center = rig.battle().tanks[1].center();
    assert_eq!(rig.shot(Side::Antivirus, center, [0, -2]).keys(":1").enemies(), 0);
}

#[test]
fn a_load_balancer_bounces_shots_off_silicon_and_the_edge_but_not_firewall() {
    for (sign, bounces) in [('S', true), ('.', true), ('F', false)] {
        for upgrades in [&[][..], &[Upgrade::LoadBalancer]] {
            let mut rig = zero_day(&[P, (sign, 6, 0)]);
            let shots = &rig.give(upgrades).keys("a:1 :60").battle().shots;
            let expected = (bounces && !upgrades.is_empty()).then_some(Vec2::px(0, 3));
            assert_eq!(shots.first().map(|shot| shot.velocity), expected, "off `{sign}`");
        }
    }
}

#[test]
fn a_bounced_shot_spares_its_owner_hits_enemies_and_runs_out() {
    let mut rig = zero_day(&[P, ('S', 6, 8)]);
    rig.give(&[Upgrade::LoadBalancer]).unshield().enemy(Malware::Bug, [97, 190]).keys("a:1 :40");
    assert_eq!((rig.enemies(), rig.lives()), (0, 3));
    assert_eq!(rig.keys("a:1 :20").shots(), 1);
    assert_eq!(rig.keys(":20").shots(), 0);
}

#[test]
fn b_dashes_and_nothing_hits_the_player_meanwhile() {
    for (keys, lives) in [("b:1 :10", 3), ("up:11", 2)] {
        let mut rig = zero_day(&[P]);
        rig.unshield().shot(Side::Malware, [104, 150], [0, 2]);
        assert_eq!(rig.keys(keys).lives(), lives);
    }
    let mut rig = zero_day(&[P]);
    assert_eq!(rig.keys("b:1 :20").at(), Vec2::px(97, 128));
    assert_eq!(rig.keys("b:1 :40").at(), Vec2::px(97, 128), "it needs a rest");
    assert_eq!(rig.keys("left+b:1 :20").at(), Vec2::px(64, 128));
}

#[test]
fn a_dash_stops_at_a_wall_and_reboot_has_none() {
    assert_eq!(zero_day(&[P, ('F', 6, 8)]).keys("b:1 :20").at(), Vec2::px(97, 144));
    assert_eq!(Rig::new(&REBOOT, &[P]).keys("b:1 :20").at(), Vec2::px(96, 160));
}

#[test]
fn each_upgrade_destroys_what_a_plain_tank_would_not() {
    let cases: [(Upgrade, &[[i32; 2]], &str); 6] = [
        (Upgrade::Multithread, &[[77, 80], [117, 80]], "a:1 :60"),
        (Upgrade::DeepScan, &[[97, 120], [97, 80]], "a:1 :60"),
        (Upgrade::ForkBomb, &[[97, 120], [67, 90], [37, 120]], "a:1 :60"),
        (Upgrade::Heuristics, &[[115, 80]], "a:1 :60"),
        (Upgrade::Loopback, &[[97, 190]], "a:1 :60"),
        (Upgrade::BruteForce, &[[97, 130]], "b:1 :20"),
    ];
    for (upgrade, enemies, keys) in cases {
        let [without, with] = [&[][..], &[upgrade]].map(|upgrades| {
            let mut rig = zero_day(&[P]);
            enemies.iter().for_each(|&at| _ = rig.enemy(Malware::Bug, at));
            rig.give(upgrades).keys(keys).enemies()
        });
        assert!(without > 0 && with == 0, "{upgrade:?} leaves {with}, not {without}");
    }
}

#[test]
fn pipeline_turbo_backup_and_sandbox_do_what_their_cards_say() {
    let broken = |upgrades| {
        16 - zero_day(&[P, ('F', 6, 9)]).give(upgrades).keys("a:50").count(Bit::Firewall)
    };
    assert_eq!([broken(&[]), broken(&[Upgrade::Pipeline])], [8, 12]);
    assert_eq!(zero_day(&[P]).give(&[Upgrade::Turbo]).keys("up:16").at(), Vec2::px(97, 146));
    assert_eq!(zero_day(&[P]).give(&[Upgrade::Backup]).lives(), 4);

    let mut rig = arena(7);
    assert!(rig.battle().team.players[0].loadout.has(Upgrade::Sandbox));
    rig.keys(":1");
    for lives in [3, 2] {
        let center = rig.unshield().player().center();
        assert_eq!(rig.shot(Side::Malware, center, [0, 2]).keys(":1").lives(), lives);
    }
}

#[test]
fn later_malware_has_upgrades_too_but_a_rootkit_still_takes_four_hits() {
    let mut rig = arena(12);
    rig.player().shield = Timer::new(1000);
    let battle = rig.keys(":200").battle();
    let armour =
        |kind| battle.tanks.iter().find(|tank| tank.malware() == Some(kind)).unwrap().armour;
    assert_eq!([armour(Malware::Worm), armour(Malware::Rootkit)], [2, 4]);
    assert!(battle.tanks.iter().any(|tank| tank.motion.length() > Fx::ratio(9, 8)));
}

#[test]
fn upgrades_combine() {
    let mut rig = zero_day(&[P, ('S', 6, 8)]);
    rig.give(&[Upgrade::Overclock; 3]).give(&[Upgrade::LoadBalancer, Upgrade::DeepScan]);
    rig.enemy(Malware::Bug, [97, 176]).enemy(Malware::Bug, [97, 192]).keys("a:1 :18");
    assert_eq!((rig.count(Bit::Silicon), rig.enemies()), (12, 0), "broke, bounced and pierced");
}

#[test]
fn a_lost_tank_comes_back_where_it_fell_with_its_upgrades() {
    let mut rig = zero_day(&[P]);
    rig.give(&[Upgrade::Turbo]).put_player([20, 20], Heading::UP).unshield();
    rig.shot(Side::Malware, [27, 50], [0, -2]).keys(":60");
    assert_eq!((rig.lives(), rig.keys("down:16").at()), (2, Vec2::px(20, 35)));
}

#[test]
fn three_different_upgrades_are_offered_to_the_end_of_any_run() {
    let mut rng = Rng::new(1);
    for _ in 0..200 {
        let mut team = Team::new(1);
        for _ in 1..ZERO_DAY.stages.len() {
            let loadout = team.players[0].loadout;
            let offers @ [a, b, c] = loadout.offers(&mut rng);
            assert!(a != b && b != c && a != c && !offers.iter().any(|&it| loadout.is_full(it)));
            team.install(a);
        }
    }
}
