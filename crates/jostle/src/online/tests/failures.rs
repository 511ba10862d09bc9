//! Matches that cannot start, or cannot go on.

use std::cell::Cell;
use std::rc::Rc;

use jostle_net::Wait;

use super::*;
use crate::check_online;

type Rule = dyn Fn(u32, &mut Tick) -> Result<u32>;

/// Counts ticks, and runs `rule` with the count.
#[derive(Clone)]
struct Scripted {
    ticks: u32,
    state: u32,
    rule: Rc<Rule>,
}

impl std::hash::Hash for Scripted {
    fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
        (self.ticks, self.state).hash(hasher);
    }
}

impl Game for Scripted {
    fn update(&mut self, tick: &mut Tick) -> Result {
        self.ticks += 1;
        self.state += (self.rule)(self.ticks, tick)?;
        Ok(())
    }

    fn draw(&self, _: &mut Canvas) {}
}

fn scripted(rule: impl Fn(u32, &mut Tick) -> Result<u32> + 'static) -> App {
    let game = Scripted { ticks: 0, state: 0, rule: Rc::new(rule) };
    App::new("scripted", move |_| Ok(game.clone())).players(2)
}

/// A match of a maker and a guest, after four seconds.
fn meet(maker: &App, guest: &App) -> Match {
    let mut game = Match::new(0);
    for app in [maker, guest] {
        game.join(app, Start::new(0), Arrival::default(), [50, 0]);
        game.run(30);
    }
    game.run(180);
    game
}

#[test]
fn another_game_version_or_first_state_is_refused_and_the_maker_waits_on() {
    let other_state = App::new("presses", |_| Ok(Presses { mix: 1, ..Presses::default() }));
    for (guest, words) in [
        (scripted(|_, _| Ok(0)), "another game, `presses`"),
        (app().version("2.0"), "another version of the game, `rules 1`"),
        (app().rules_version(2), "another version"),
        (other_state, "the games differ before the first tick"),
    ] {
        let game = meet(&app(), &guest);
        assert!(game.programs[1].error().contains(words), "{}", game.programs[1].error());
        assert_eq!((game.programs[0].error(), game.network.room.ticks()), (String::new(), 0));
    }
}

#[test]
fn a_start_that_the_game_cannot_use_is_refused() {
    let mut game = Match::new(0);
    game.join(&app().levels(9), Start::new(0).level(9), Arrival::default(), [0, 0]);
    game.run(10);
    game.join(&app(), Start::new(0), Arrival::default(), [0, 0]);
    game.run(10);
    let expected = "cannot start the room's match: presses has no level 9: its last is 1";
    assert_eq!(game.programs[1].error(), expected);
}

#[test]
fn a_difference_stops_the_match_for_both_with_the_replay_that_led_to_it() {
    let (honest, cheat) = (scripted(|_, _| Ok(0)), scripted(|ticks, _| Ok((ticks == 40).into())));
    let game = meet(&honest, &cheat);
    for program in &game.programs {
        assert!(program.error().contains("differ by tick 60"), "{}", program.error());
    }
    let replayed = Playback::new(&honest, game.programs[1].replay()).unwrap().finish();
    assert!(replayed.unwrap_err().to_string().contains("at tick 40"));
}

#[test]
fn a_relay_that_goes_away_is_tried_again_and_then_given_up_with_the_record_whole() {
    let mut game = Match::of(1, 20);
    game.run(180);
    game.network.links[0].stalled_until = Duration::MAX;
    let mut waits = Vec::new();
    while game.programs[0].failure.is_none() {
        game.run(1);
        waits.push(game.programs[0].peer.client.wait(game.network.now));
    }
    waits.dedup();
    assert_eq!(waits, [None, Some(Wait::Stalled), Some(Wait::Reconnecting)]);
    assert_eq!(game.programs[0].error(), "the relay has gone away: it does not answer");
    assert!(Playback::new(&app(), game.programs[0].replay()).unwrap().finish().unwrap().tick > 100);
}

#[test]
fn a_failure_or_a_quit_counts_only_on_a_sealed_tick() {
    for quits in [false, true] {
        // The second seat is empty from some tick on. A peer that runs ahead has not heard yet.
        let (left_at, guessed) = (Rc::new(Cell::new(u32::MAX)), Rc::new(Cell::new(false)));
        let (from, has_guessed) = (left_at.clone(), guessed.clone());
        let app = scripted(move |ticks, tick| {
            if ticks >= from.get() && tick.seats().is_some_and(|taken| taken[1]) {
                has_guessed.set(true);
                quits.then(|| tick.quit()).ok_or("a ghost")?;
            }
            Ok(0)
        });
        let mut game = meet(&app, &app);
        game.network.links[1].delay = Duration::ZERO;
        game.run(60);
        game.programs[1].peer.client.leave(&mut game.network.links[1]);
        game.programs[1].failure = Some(RunError::Usage("it has left".to_owned()));
        left_at.set(game.network.room.ticks() + 2);
        game.run(60);
        let Program { peer, session, failure, .. } = &game.programs[0];
        assert!(guessed.get() && failure.is_none() && !peer.is_over(session));
        assert!(session.now.tick.count > left_at.get() + 50);
    }
    let app = scripted(|ticks, _| if ticks < 100 { Ok(0) } else { Err("too late".into()) });
    assert!(meet(&app, &app).programs.iter().all(|it| it.error().starts_with("at tick 100: too")));
}

#[test]
fn the_check_names_the_first_tick_of_a_game_that_keeps_state_outside_itself() {
    let outside = Cell::new(0);
    let app = scripted(move |ticks, _| {
        Ok(if ticks == 77 { outside.replace(outside.get() + 1) } else { 0 })
    });
    let error = check_online(&app, &Start::new(0), 200).unwrap_err().to_string();
    assert!(error.starts_with("the state differs at tick 77, between two peers"), "{error}");
}

#[test]
fn the_check_plays_every_seat_of_an_honest_game_to_the_last_tick() {
    let seats = Rc::new(Cell::new([false; 4]));
    let pressed = seats.clone();
    let app = scripted(move |_, tick| {
        let before = pressed.get();
        pressed.set([0, 1, 2, 3].map(|it| before[it] || tick.player(it).pressed(Button::Left)));
        Ok(tick.player(3).held(Button::Up).into())
    });
    assert_eq!(check_online(&app.players(4), &Start::new(0), 600).unwrap().tick, 600);
    assert_eq!(seats.get(), [true; 4]);
}
