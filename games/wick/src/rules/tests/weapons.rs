use jostle::Facing;

use super::*;

/// The health that the first creature has lost.
fn damage(play: &mut Play) -> i32 {
    TOUGH - play.night().creatures[0].health
}

#[test]
fn every_weapon_fires_by_itself_and_hits_harder_with_rank_and_with_might() {
    for weapon in Weapon::ALL {
        let dealt = |upgrades: &[Upgrade]| {
            let mut play = Play::armed(weapon);
            upgrades.iter().for_each(|&upgrade| play.hero(0).gear.add(upgrade));
            play.spawn_tough(Species::Beetle, spot(-2, 0));
            play.wait_for(CueKind::Hit(Species::Beetle), SECOND);
            damage(&mut play)
        };
        assert!(dealt(&[Upgrade::Weapon(weapon); 4]) > dealt(&[]), "{weapon:?}");
        assert!(dealt(&[Upgrade::Perk(Perk::Might); 3]) > dealt(&[]), "{weapon:?}");
    }
}

#[test]
fn a_feather_pierces_all_in_line_up_to_a_wall() {
    let mut play = Play::armed(Weapon::Feather);
    play.lay_column(Ground::Wall, 7);
    for across in [3, 4, 5, 6, 8] {
        play.spawn(Species::Mite, spot(across, 0));
    }
    play.wait(20);
    assert_eq!(play.count(CueKind::Fired(Weapon::Feather)), 1);
    assert_eq!(play.count(CueKind::Killed(Species::Mite)), 4);
    assert!(play.night().shots.is_empty() && play.night().creatures[0].at.x > spot(7, 0).x);
}

#[test]
fn a_shard_hits_again_and_again_between_two_walls() {
    let hits = |walls: &[i32]| {
        let mut play = Play::armed(Weapon::Shard);
        walls.iter().for_each(|&across| play.lay_column(Ground::Wall, across));
        play.spawn_tough(Species::Beetle, spot(2, 0));
        play.wait(90);
        play.count(CueKind::Hit(Species::Beetle))
    };
    assert_eq!(hits(&[]), 1);
    assert!(hits(&[-1, 4]) >= 4);
}

#[test]
fn a_blade_hits_on_every_side_and_no_further_than_it_reaches() {
    let mut play = Play::armed(Weapon::Blade);
    for side in [Vec2::LEFT, Vec2::RIGHT, Vec2::UP, Vec2::DOWN] {
        play.spawn(Species::Mite, spot(0, 0) + side * 28);
    }
    play.spawn(Species::Mite, spot(4, 0));
    play.wait(26);
    assert_eq!((play.night().kills, play.night().creatures.len()), (4, 1));
}

#[test]
fn a_boulder_ploughs_a_lane_through_a_crowd_and_bounces_off_a_wall() {
    let mut play = Play::armed(Weapon::Boulder);
    play.lay_column(Ground::Wall, 10);
    for place in 0..49 {
        play.spawn_tough(Species::Mite, spot(5, 0) + Vec2::px(place / 7, place % 7 - 3) * 7);
    }
    for _ in 0..85 {
        play.wait(1);
        let night = play.night();
        assert!(night.creatures.iter().all(|it| !within(it.at, night.shots[0].at, Fx::px(11))));
    }
    assert!(play.night().shots[0].at.x > spot(7, 0).x, "the crowd did not slow it");
    assert!(play.count(CueKind::Hit(Species::Mite)) > 10);
    play.wait_for(CueKind::Bounced(Weapon::Boulder), 20);
    assert!(play.night().shots[0].velocity.x < Fx::ZERO);
}

#[test]
fn crates_close_a_gap_until_they_are_worn_through() {
    let mut play = Play::armed(Weapon::Crate);
    play.lay_column(Ground::Wall, 2);
    play.lay(Ground::Grass, [[2, 1], [2, 2]]);
    play.spawn_tough(Species::Mite, spot(4, 1));
    play.wait(1);
    play.hero(0).gear = Gear::default();
    let crates: Vec<_> = play.night().shots.iter().map(|it| it.at).collect();
    assert_eq!(crates, [spot(2, 1), spot(2, 2)]);

    play.wait(4 * SECOND);
    assert!(play.night().creatures[0].at.x > spot(2, 0).x && damage(&mut play) > 0);
    play.wait_for(CueKind::CrateBroke, 3 * SECOND);
    play.wait_for(CueKind::Hurt(0), 4 * SECOND);
}

#[test]
fn a_wave_carries_a_creature_into_a_stream_which_sweeps_it_off_and_drowns_it() {
    let mut play = Play::armed(Weapon::Wave);
    play.lay_column(Ground::Stream(Facing::Down), 4);
    play.spawn_tough(Species::Mite, spot(2, 0));
    play.wait_for(CueKind::Splash, SECOND);
    play.wait(40);
    assert!(play.night().creatures[0].at.y > spot(0, 0).y + 8);
    play.wait(20);
    assert_eq!((play.night().kills, play.night().creatures.len()), (1, 0));
}

#[test]
fn a_bomb_flies_over_a_wall_which_shelters_those_behind_it_from_the_burst() {
    let mut play = Play::armed(Weapon::Bomb);
    play.lay_column(Ground::Wall, 3);
    play.lay_column(Ground::Wall, 5);
    // Neither has a way to go, and they are 22 px apart.
    play.lay_column(Ground::Wall, 7);
    play.spawn(Species::Mite, spot(4, 0) + Vec2::px(5, 0));
    play.spawn(Species::Mite, spot(6, 0) - Vec2::px(5, 0));
    play.wait(SECOND);
    assert_eq!(play.night().kills, 1);
    assert!(play.night().creatures[0].at.x > spot(5, 0).x);
}

#[test]
fn a_bell_flings_a_mite_further_than_a_beetle() {
    let flight = |kind| {
        let mut play = Play::armed(Weapon::Bell);
        play.spawn_tough(kind, spot(-2, 0));
        play.wait(11);
        spot(-2, 0).x - play.night().creatures[0].at.x
    };
    assert!(flight(Species::Mite) > Fx::px(30));
    assert!((Fx::px(5)..Fx::px(12)).contains(&flight(Species::Beetle)));
}

#[test]
fn a_fling_does_double_damage_against_a_wall_and_drowns_only_those_who_cannot_swim() {
    let ring = |kind, ground| {
        let mut play = Play::armed(Weapon::Bell);
        play.lay_column(ground, 3);
        play.spawn_tough(kind, spot(2, 0));
        play.wait(15);
        (damage(&mut play), matches!(play.night().creatures[0].state, State::Adrift(_)))
    };
    let (plain, _) = ring(Species::Mite, Ground::Grass);
    assert_eq!(ring(Species::Mite, Ground::Rock), (2 * plain, false));
    assert_eq!(ring(Species::Mite, Ground::Sea), (plain, true));
    assert_eq!(ring(Species::Crab, Ground::Sea), (plain, false));
}
