use jostle::Movement::{Fly, Swim, Walk};

use super::*;

/// Drops a level's worth of embers on the first hero, and waits for the offers.
fn level_up(play: &mut Play) {
    let at = play.hero(0).at;
    play.night().drop_ember(at, 15);
    play.wait_for(CueKind::LevelUp, 1);
    play.wait(1);
}

#[test]
fn on_one_screen_the_night_waits_until_everyone_has_chosen() {
    let mut play = Play::meadow(&[Walk, Swim]);
    level_up(&mut play);
    let (ticks, cards) = (play.night().ticks, play.hero(0).offer.unwrap().cards);
    play.keys(":60 right:1 a:1 :900");
    assert_eq!(play.hero(0).gear.owned().collect::<Vec<_>>(), [(cards[1], 1)]);
    assert_eq!(play.night().ticks, ticks);
    play.keys("p2_a:1 :9");
    assert_eq!(play.night().ticks, ticks + 10);
}

#[test]
fn online_a_choice_stops_only_its_own_hero_who_is_safe_meanwhile() {
    let mut play = Play::meadow(&[Walk, Swim]);
    play.keys("seats=1,2:1");
    level_up(&mut play);
    play.spawn_tough(Species::Mite, spot(0, 3));
    play.keys(":60 a:1 up+p2_up:30");
    assert!(play.hero(0).at.y < spot(0, -2).y && play.hero(0).offer.is_none());
    assert!(!play.hero(1).moving && play.hero(1).offer.is_some());

    play.wait_for(CueKind::CardTaken(1), 8 * SECOND);
    assert_eq!(play.hero(1).hearts, 6);
    assert_eq!(play.hero(1).gear.owned().count(), 1);
}

#[test]
fn online_a_player_joins_with_the_upgrades_of_the_hour_and_can_drop_out() {
    let mut play = Play::new(&Start::new(1).level(3), &[Walk], None);
    play.keys("seats=1:5 seats=1,3:1");
    let ranks = |hero: &mut Hero| hero.gear.owned().map(|(_, rank)| rank).sum::<u32>();
    assert!(ranks(play.hero(0)) > 5);
    assert_eq!(ranks(play.hero(2)), ranks(play.hero(0)));
    assert!(within(play.hero(2).at, play.hero(0).at, Fx::px(8)));

    play.keys("seats=3:1");
    let (ticks, start) = (play.night().ticks, play.hero(2).at);
    play.keys("p3_down:10");
    assert!(play.night().heroes[0].is_none() && play.hero(2).at.y > start.y);
    assert_eq!(play.night().ticks, ticks + 10);
}

#[test]
fn a_hero_holds_four_weapons_and_no_rank_passes_its_top() {
    let mut play = Play::meadow(&[Walk]);
    play.night().upgrades = 100;
    while play.hero(0).upgrades < 100 {
        play.let_the_bot_play(1);
    }
    let owned: Vec<_> = play.hero(0).gear.owned().collect();
    assert_eq!(owned.len(), 4 + Perk::ALL.len());
    assert!(owned.iter().all(|&(upgrade, rank)| rank == upgrade.top_rank()));
}

#[test]
fn a_hit_shields_the_hero_and_throws_the_crowd_back() {
    let mut play = Play::meadow(&[Walk]);
    for side in [Vec2::LEFT, Vec2::RIGHT, Vec2::UP, Vec2::DOWN] {
        play.spawn_tough(Species::Mite, spot(0, 0) + side * 7);
    }
    play.wait(12);
    assert_eq!(play.hero(0).hearts, 4);
    assert!(play.night().creatures.iter().all(|it| !within(it.at, spot(0, 0), Fx::px(30))));
}

#[test]
fn a_friend_who_stands_by_revives_a_hero_who_is_down() {
    let mut play = Play::meadow(&[Walk, Fly]);
    play.hero(0).hearts = 1;
    play.spawn(Species::Mite, spot(0, 0));
    play.wait_for(CueKind::Down(0), 1);
    play.night().creatures[0].health = 0;
    play.keys("left:200");
    assert!(play.hero(0).is_down() && within(play.hero(0).at, spot(0, 0), Fx::ONE));
    assert_eq!(play.night().outcome, None);

    let fallen = play.hero(0).at;
    play.keys("p2_up:10");
    play.wait_for(CueKind::Revived(0), Hero::REVIVAL);
    assert_eq!((play.hero(0).hearts, play.hero(0).at), (3, fallen));
    play.keys("left:10");
    assert!(play.hero(0).at.x < fallen.x);
}

#[test]
fn the_night_is_lost_when_all_heroes_are_down() {
    let mut play = Play::meadow(&[Walk, Fly]);
    (play.hero(0).hearts, play.hero(1).hearts) = (1, 1);
    play.spawn_tough(Species::Mite, spot(0, -1));
    play.wait_for(CueKind::Down(1), 3 * SECOND);
    assert_eq!(play.night().outcome, Some(Outcome::AllDown));
}

#[test]
fn heroes_keep_to_one_screen_unless_they_are_online() {
    let apart = |seats: &str| {
        let mut play = Play::meadow(&[Walk, Walk]);
        play.keys(&format!("{seats}:1 up+p2_down:200"));
        play.hero(1).at.y - play.hero(0).at.y
    };
    assert!((SCREEN.y / 2..SCREEN.y - 32).contains(&apart("")));
    assert!(apart("seats=1,2") > SCREEN.y);
}
