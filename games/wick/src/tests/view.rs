use jostle::{Button, Canvas, Game, Input, Sound, Start, Vec2};

use super::{dusk, picture, run};
use crate::rules::{Cue, CueKind, SCREEN, Species};
use crate::sound::effects::{BLAST, POP};
use crate::sound::{Listeners, music};

#[test]
fn online_each_seat_has_a_camera_and_a_watcher_has_the_first() {
    let mut run = dusk();
    run.keys("seats=1,2:1 left+p2_right:60").unwrap();
    let [first, second, ..] = run.game.view.views();
    assert!(first.x + 40 < second.x, "{first:?} {second:?}");
    assert!(picture(&run, Some(0)) != picture(&run, Some(1)));
    assert!(picture(&run, None) == picture(&run, Some(0)));
}

#[test]
fn on_one_screen_no_hero_leaves_the_picture() {
    let mut run = dusk();
    run.keys("p2_a:1").unwrap();
    let mut widest = Vec2::ZERO.x;
    for _ in 0..400 {
        run.game.night.creatures.iter_mut().for_each(|creature| creature.health = 0);
        run.step(Input::from(Button::Left).with_pad(1, Button::Right)).unwrap();
        let places: Vec<_> = run.game.night.party().map(|(_, hero)| hero.at).collect();
        assert!(places.iter().all(|&at| run.game.view.views()[0].contains(at)));
        widest = widest.max(places[1].x - places[0].x);
    }
    assert!(widest > SCREEN.x / 4, "they walked only {widest} apart");
}

#[test]
fn online_each_player_taps_their_own_cards() {
    let mut run = run(&Start::new(1).level(1));
    run.keys("seats=1,2:1").unwrap();
    while run.game.night.party().any(|(_, hero)| hero.offer.is_none()) {
        run.step(run.game.bot().unwrap()).unwrap();
    }
    let card = run.game.night.heroes[0].as_ref().unwrap().offer.unwrap().cards[2];
    let rank =
        |run: &jostle::Run<crate::Wick>| run.game.night.heroes[0].as_ref().unwrap().gear.rank(card);
    let before = rank(&run);
    run.keys("@400,190+click:2 :1").unwrap();
    assert_eq!(rank(&run), before + 1);
    assert!(run.game.night.heroes[1].as_ref().unwrap().offer.is_some());
}

/// What the first seat hears of these cues, each so far from the middle of its screen.
fn heard(cues: &[(CueKind, i32)]) -> Vec<Sound> {
    #[derive(Clone, Hash)]
    struct Hearing(crate::Wick);

    impl Game for Hearing {
        fn update(&mut self, tick: &mut jostle::Tick) -> jostle::Result {
            Listeners::default().listen(tick, &self.0.night, self.0.view.views());
            Ok(())
        }

        fn draw(&self, _: &mut Canvas) {}
    }

    let mut game = dusk().game;
    let middle = game.view.views()[0].center();
    game.night.cues =
        cues.iter().map(|&(kind, x)| Cue { at: middle + Vec2::px(x, 0), kind }).collect();
    let mut run = jostle::Run::new(Hearing(game));
    run.keys(":1").unwrap();
    run.sounds().to_vec()
}

#[test]
fn a_sound_comes_from_its_side_of_the_screen_and_not_from_far_off() {
    let blast = |x| heard(&[(CueKind::Blast(32.into()), x)]);
    let pitches = || (90..110).map(|pitch| BLAST.pitch(pitch));
    assert!(pitches().any(|sound| blast(-240) == [sound.pan(-80)]));
    assert!(pitches().any(|sound| blast(120) == [sound.pan(40)]));
    assert_eq!(blast(400), []);
}

#[test]
fn a_hundred_deaths_in_a_tick_make_one_sound() {
    let sounds = heard(&[(CueKind::Killed(Species::Mite), 0); 100]);
    assert!((100..140).any(|pitch| sounds == [POP.pitch(pitch)]), "{sounds:?}");
}

#[test]
fn the_music_follows_the_night() {
    let music = |start: Start| {
        let mut run = run(&start);
        run.keys(":1").unwrap();
        run.music().unwrap()
    };
    assert_eq!(music(Start::new(1)), music::DUSK);
    assert_eq!(music(Start::new(1).level(1)), music::WATCH);
    assert_eq!(music(Start::new(1).level(6)), music::SWARM);
}

#[test]
fn drawing_the_horde_allocates_nothing() {
    let (mut run, mut screen) = (run(&Start::new(1).level(9)), Canvas::new(480, 270));
    for _ in 0..30 {
        run.step(run.game.bot().unwrap()).unwrap();
        run.game.draw(&mut screen);
    }
    assert_eq!(allocation_counter::measure(|| run.game.draw(&mut screen)).count_total, 0);
}
