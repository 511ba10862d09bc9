//! Whole matches over the made-up network.

mod failures;
mod matches;

use std::time::Duration;

use jostle_net::time_of;

use super::network::Network;
use super::{Arrival, Effect, Peer};
use crate::session::{Autopilot, Session};
use crate::{
    App, Button, Buttons, Canvas, Game, Input, Playback, Pointer, Replay, Result, Rng, RunError,
    Sound, Start, Tick, Wave,
};

const BEEP: Sound = Sound::tone(Wave::Square, 440, 50);

/// Notes every press of `a`, and beeps for it. A player numbers their presses with the pointer's x.
#[derive(Clone, Default, Hash)]
struct Presses {
    /// The seat and the number of each.
    seen: Vec<(usize, i32)>,
    /// It depends on all that every seat did in every tick.
    mix: u64,
}

/// The sound of one press, which no other has.
fn beep(seat: usize, number: i32) -> Sound {
    BEEP.id(number as u32 * 4 + seat as u32)
}

impl Game for Presses {
    fn update(&mut self, tick: &mut Tick) -> Result {
        for seat in 0..4 {
            let player = tick.player(seat);
            self.mix = crate::state_hash(&(self.mix, player.direction(), tick.seats()));
            if player.pressed(Button::A) {
                self.seen.push((seat, player.pointer().x.round()));
                tick.play(&beep(seat, player.pointer().x.round()));
            }
        }
        Ok(())
    }

    fn draw(&self, _: &mut Canvas) {}
}

fn app() -> App {
    App::new("presses", |_| Ok(Presses::default())).players(4)
}

fn presses(moment: &crate::session::Moment) -> &[(usize, i32)] {
    let game: &dyn std::any::Any = &*moment.game;
    &game.downcast_ref::<Presses>().unwrap().seen
}

struct Program {
    peer: Peer,
    session: Session,
    rng: Rng,
    /// It presses `a` and turns about once in so many ticks, or with 0, never.
    pace: u32,
    input: Input,
    /// How many presses it has given to the room.
    pressed: i32,
    heard: Vec<Sound>,
    has_caught_up: bool,
    /// How long after a tick of the test's clock its frames fall, and when it has the next one.
    phase: Duration,
    asleep_until: Duration,
    failure: Option<RunError>,
}

impl Program {
    fn frame(&mut self, link: &mut super::network::Link, now: Duration) -> Result<(), RunError> {
        let Self { peer, session, rng, pace, input, pressed, .. } = self;
        if now < self.asleep_until {
            return peer.exchange(session, link, now);
        }
        let is_playing = peer.client.shown_tick() > 0;
        peer.give(session, link, now, 1, &mut || {
            let held = &mut input.pads[0].buttons;
            if held.contains(Button::A) {
                *held = held.with(Button::A, rng.chance(1, 2));
            } else if is_playing && *pace > 0 && rng.chance(1, *pace) {
                *held = Buttons::toward(rng.direction()) | Button::A;
                *pressed += 1;
                input.pointer = Pointer { at: [*pressed as i16, 0], ..Pointer::default() };
            }
            Some(*input)
        })?;
        self.has_caught_up |= peer.catching_up_from.is_some();
        while peer.seal(session)? {}
        peer.predict(session);
        for effect in peer.prediction.sounds.due.drain(..) {
            self.heard.extend(if let Effect::Play(sound) = effect { Some(sound) } else { None });
        }
        Ok(())
    }

    fn replay(&self) -> Replay {
        Replay::from_bytes(&self.session.record().unwrap().to_bytes()).unwrap()
    }

    fn error(&self) -> String {
        self.failure.as_ref().map(RunError::to_string).unwrap_or_default()
    }
}

struct Match {
    network: Network,
    programs: Vec<Program>,
    rng: Rng,
    frames: u32,
}

impl Match {
    fn new(seed: u64) -> Self {
        Self { network: Network::new(), programs: Vec::new(), rng: Rng::new(seed), frames: 0 }
    }

    /// A match of so many players, each on a link with this delay each way and no jitter.
    fn of(players: u8, delay: u64) -> Self {
        let mut game = Self::new(0);
        let arrival = Arrival { players: Some(players), ..Arrival::default() };
        (0..players).for_each(|_| game.join(&app(), Start::new(0), arrival.clone(), [delay, 0]));
        game
    }

    fn join(&mut self, app: &App, start: Start, arrival: Arrival, [delay, jitter]: [u64; 2]) {
        let (peer, session) = Peer::new(app, start, Autopilot::default(), arrival).unwrap();
        self.network.add_link(delay, jitter, self.rng.bits());
        self.programs.push(Program {
            peer,
            session,
            rng: Rng::new(self.rng.bits()),
            pace: 10,
            input: Input::default(),
            pressed: 0,
            heard: Vec::new(),
            has_caught_up: false,
            phase: Duration::from_millis(self.rng.range(0..16) as u64),
            asleep_until: Duration::ZERO,
            failure: None,
        });
    }

    /// Gives each program so many frames.
    fn run(&mut self, frames: u32) {
        let mut order: Vec<_> = (0..self.programs.len()).collect();
        order.sort_by_key(|&index| self.programs[index].phase);
        for _ in 0..frames {
            self.frames += 1;
            for &index in &order {
                let program = &mut self.programs[index];
                self.network.run_until(time_of(self.frames) + program.phase);
                if program.failure.is_none() {
                    let link = &mut self.network.links[index];
                    program.failure = program.frame(link, self.network.now).err();
                }
            }
        }
    }

    /// Lets the last presses arrive, and then ends the match, so that all stop on one tick.
    fn finish(&mut self) {
        self.programs.iter_mut().for_each(|it| it.pace = 0);
        self.run(400);
        assert!(
            self.programs.iter().all(|it| it.failure.is_none()),
            "{}",
            self.programs[0].error()
        );
        self.network.room.end(jostle_net::Refusal::ShutDown);
        self.run(60);
    }

    /// Checks that every program is where the room's whole log leads when it is played alone.
    #[track_caller]
    fn assert_agreement(&self) {
        let alone = Playback::new(&app(), self.programs[0].replay()).unwrap().finish().unwrap();
        assert_eq!(alone.tick, self.network.room.ticks());
        for program in &self.programs {
            assert_eq!(program.session.report(), alone);
            assert_eq!(program.replay(), self.programs[0].replay());
        }
    }
}
