use jostle::Facing;

use super::*;

const STREAM: Ground = Ground::Stream(Facing::Down);

#[test]
fn a_mite_goes_round_by_the_bridge_and_its_touch_costs_a_heart() {
    let mut play = Play::meadow(&[Movement::Walk]);
    play.lay_column(STREAM, 2);
    play.lay(Ground::Bridge(Facing::Down), [[2, 4]]);
    play.spawn_tough(Species::Mite, spot(4, 0));
    play.wait(3 * SECOND);
    assert_eq!(play.hero(0).hearts, 5, "the straight way takes two seconds");
    play.wait_for(CueKind::Hurt(0), 4 * SECOND);
    assert_eq!(play.hero(0).hearts, 4);
}

#[test]
fn a_crab_swims_where_a_mite_turns_to_the_lantern() {
    let mut play = Play::meadow(&[Movement::Walk]);
    play.lay_column(STREAM, 2);
    play.spawn(Species::Mite, spot(4, 0));
    play.spawn(Species::Crab, spot(4, 1));
    play.wait_for(CueKind::Hurt(0), 3 * SECOND);
    play.hero(0).shield = jostle::Timer::new(MINUTE);
    play.wait_for(CueKind::LanternBitten, 7 * SECOND);
    assert_eq!(play.count(CueKind::Killed(Species::Mite)), 1);
}

#[test]
fn a_bat_and_a_beetle_pass_the_hero_by_for_the_lantern() {
    for kind in [Species::Bat, Species::Beetle] {
        let mut play = Play::meadow(&[Movement::Walk]);
        play.put(0, spot(11, 2));
        play.spawn(kind, spot(11, 0));
        play.wait_for(CueKind::LanternBitten, 6 * SECOND);
        let night = play.night();
        assert_eq!(night.lantern.flame, Lantern::FULL - night.ticks as i32 - kind.traits().bite);
        assert!(night.creatures.is_empty() && night.embers.is_empty());
        assert_eq!(play.hero(0).hearts, 5);
    }
}

#[test]
fn a_gap_lets_a_crowd_through_only_little_by_little() {
    let through = |has_wall| {
        let mut play = Play::meadow(&[Movement::Walk]);
        play.put(0, spot(-12, 0));
        if has_wall {
            play.lay_column(Ground::Wall, 0);
            play.lay(Ground::Grass, [[0, 0]]);
        }
        for place in 0..200 {
            play.spawn(Species::Mite, spot(1, -4) + Vec2::px(place / 20, place % 20) * 7);
        }
        play.wait(4 * SECOND);
        play.night().creatures.iter().filter(|it| it.at.x < spot(0, 0).x).count()
    };
    let [open, choked] = [false, true].map(through);
    assert_eq!(open, 200);
    assert!((20..120).contains(&choked), "{choked} came through the gap");
}

#[test]
fn a_slime_splits_into_three_mites() {
    let mut play = Play::armed(Weapon::Feather);
    play.spawn(Species::Slime, spot(6, 0)).health = 1;
    play.wait_for(CueKind::Killed(Species::Slime), SECOND);
    let kinds: Vec<_> = play.night().creatures.iter().map(|it| it.kind).collect();
    assert_eq!(kinds, [Species::Mite; 3]);
}

#[test]
fn a_puffer_hurts_the_hero_who_stays_and_not_the_one_who_runs() {
    for (keys, hearts) in [(":60", 4), ("left:60", 5)] {
        let mut play = Play::meadow(&[Movement::Walk]);
        play.spawn(Species::Puffer, spot(3, 0));
        while play.night().creatures[0].state == State::Walking {
            play.wait(1);
        }
        play.keys(keys);
        assert_eq!((play.hero(0).hearts, play.night().creatures.len()), (hearts, 0));
    }
}

#[test]
fn a_puffer_that_is_shot_takes_its_neighbours_with_it() {
    let mut play = Play::armed(Weapon::Feather);
    play.spawn(Species::Puffer, spot(6, 0)).health = 1;
    play.spawn(Species::Mite, spot(7, 1));
    play.spawn(Species::Mite, spot(7, -1));
    play.wait(20);
    assert_eq!(play.count(CueKind::Killed(Species::Mite)), 2);
}

#[test]
fn a_beetle_gnaws_a_new_gap_in_a_wall_near_the_lantern() {
    let mut play = Play::meadow(&[Movement::Walk]);
    play.lay(Ground::Wall, (-3..4).map(|down| [12, down]));
    play.spawn(Species::Beetle, spot(10, 0));
    play.wait_for(CueKind::Smashed(Ground::Wall), 5 * SECOND);
    assert_eq!(play.night().island.ground_at(spot(12, 0)), Ground::Rubble);
    play.wait_for(CueKind::LanternBitten, 6 * SECOND);
}

#[test]
fn the_giant_breaks_through_a_wall_and_stomps_the_lantern_out() {
    let mut play = Play::meadow(&[Movement::Walk]);
    play.put(0, spot(-10, 0));
    play.lay_column(Ground::Wall, 11);
    play.spawn(Species::Giant, spot(8, 0));
    while play.night().outcome.is_none() {
        play.wait(1);
        assert_eq!(play.run.game.creatures_in_walls(), 0);
    }
    assert_eq!(play.night().outcome, Some(Outcome::LanternOut));
    assert!(play.night().ticks < 40 * SECOND);
    assert_eq!(play.count(CueKind::Smashed(Ground::Wall)), 3);
    assert!(
        play.night().paths.distance(spot(0, 0), Goal::Lantern, false).is_some(),
        "others can follow"
    );
}

#[test]
fn the_giant_comes_once_and_its_end_fills_the_lantern() {
    let mut play = Play::armed(Weapon::Feather);
    play.night().island.shores.push(spot(-12, 0));
    play.night().ticks = giant::ARRIVAL;
    play.wait_for(CueKind::GiantCame, 1);
    let night = play.night();
    night.lantern.flame = 100;
    night.creatures.iter_mut().for_each(|it| it.health = 0);
    play.wait(10);
    assert!(play.night().giant().is_none());
    assert!(play.night().lantern.flame > Lantern::FULL - 20);
}

#[test]
fn a_tide_brings_its_whole_number_ashore_at_one_place() {
    let mut play = Play::meadow(&[Movement::Walk]);
    play.night().island.shores.push(spot(16, -22));
    play.night().ticks = 80 * SECOND;
    play.night().tides = 1;
    play.wait_for(CueKind::Tide(Species::Bat), 1);
    let tide = play.night().tide.unwrap();
    play.wait(tide.life.left());
    let bats = play.night().creatures.iter().filter(|it| it.kind == Species::Bat).count();
    assert_eq!((bats as u32, play.night().tide.is_none()), (tide.count, true));
}
