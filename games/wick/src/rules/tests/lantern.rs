use jostle::Phase;

use super::*;

#[test]
fn a_lantern_that_is_never_fed_goes_out_and_the_night_is_lost() {
    let mut play = Play::meadow(&[Movement::Walk]);
    play.wait(Lantern::FULL as u32 - 1);
    assert_eq!(play.run.game.status().phase, Phase::Playing);
    play.wait(1);
    assert_eq!(play.night().outcome, Some(Outcome::LanternOut));
    play.wait(5 * SECOND);
    assert_eq!(play.run.game.status().phase, Phase::Lost);
}

#[test]
fn the_night_is_won_at_dawn() {
    let mut play = Play::meadow(&[Movement::Walk]);
    play.night().ticks = DAWN - 2;
    play.wait(1);
    assert_eq!(play.night().outcome, None);
    play.wait(5 * SECOND);
    assert_eq!((play.run.game.status().phase, play.night().ticks), (Phase::Won, DAWN));
}

#[test]
fn a_creature_leaves_an_ember_which_a_hero_draws_in_and_carries() {
    let mut play = Play::armed(Weapon::Feather);
    play.spawn(Species::Mite, spot(6, 0));
    play.wait(SECOND);
    assert_eq!((play.night().embers.len(), play.hero(0).embers), (1, 0));
    play.keys("right:50 :20");
    assert_eq!((play.night().embers.len(), play.hero(0).embers), (0, 1));
    assert!(play.night().progress() > Fx::ZERO);
}

#[test]
fn an_ember_from_the_glare_of_the_lantern_is_no_fuel() {
    let mut play = Play::meadow(&[Movement::Walk]);
    play.put(0, spot(13, 0));
    play.night().drop_ember(spot(13, 0), 3);
    play.wait_for(CueKind::Ember(0), 1);
    assert_eq!((play.hero(0).embers, play.night().experience), (0, 3));
}

#[test]
fn a_full_load_feeds_the_flame_heals_its_hero_and_flares() {
    let mut play = Play::meadow(&[Movement::Walk]);
    play.put(0, spot(12, 0));
    (play.hero(0).embers, play.hero(0).hearts) = (Hero::MOST_EMBERS, 2);
    play.night().lantern.flame = Lantern::FULL / 4;
    play.spawn(Species::Mite, spot(16, 4)).health = 1;
    play.keys("right:30");
    assert!(play.night().lantern.flame > Lantern::FULL / 2);
    assert_eq!((play.hero(0).embers, play.hero(0).hearts, play.night().kills), (0, 3, 1));

    play.hero(0).embers = Hero::MOST_EMBERS;
    play.wait(5 * SECOND);
    assert_eq!(play.hero(0).embers, Hero::MOST_EMBERS, "it is still fed");
    play.wait_for(CueKind::Healed(0), 10 * SECOND);
}

#[test]
fn a_shrine_wakes_and_gives_everyone_an_upgrade_and_a_heart() {
    let mut play = Play::meadow(&[Movement::Walk, Movement::Fly]);
    play.hero(1).hearts = 1;
    play.wait_for(CueKind::ShrineWoke, MINUTE);
    let shrine = play.night().shrine.unwrap();
    play.put(1, shrine.at + Vec2::RIGHT * 40);
    play.put(0, shrine.at);
    play.wait(Shrine::CHARGE - 1);
    assert!(play.night().shrine.is_some());
    play.wait(2);
    assert!(play.hero(0).offer.is_some() && play.hero(1).offer.is_some());
    assert_eq!(play.hero(1).hearts, 2);
}
