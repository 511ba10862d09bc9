//! Matches that go well, over links that do not.

use super::*;

/// Up to four players and a watcher, over links with delay and jitter. Some come late, and links
/// stall, drop, and have tabs hidden behind them.
fn rough_match(seed: u64) -> Match {
    let (mut game, mut rng) = (Match::new(seed), Rng::new(seed).stream("weather"));
    let players = rng.range(1..4) as u8;
    let join = |game: &mut Match, rng: &mut Rng, watches| {
        let arrival = Arrival { players: Some(players), watches, ..Arrival::default() };
        let link = [rng.range(0..120) as u64, rng.range(0..40) as u64];
        game.join(&app(), Start::new(rng.bits()), arrival, link);
    };
    (0..players).for_each(|_| join(&mut game, &mut rng, false));
    game.run(120);
    for round in 0..12 {
        let (now, index) = (game.network.now, rng.range(0..game.programs.len() as i32) as usize);
        let later = now + Duration::from_millis(rng.range(0..1500) as u64);
        match rng.range(0..4) {
            _ if round == 3 || round == 7 => join(&mut game, &mut rng, round == 7),
            0 => game.network.links[index].cut(),
            1 => game.programs[index].asleep_until = later,
            _ => game.network.links[index].stalled_until = later,
        }
        game.run(rng.range(60..120) as u32);
    }
    game.finish();
    game
}

#[test]
fn all_end_on_the_hash_of_the_log_with_no_press_lost_and_no_sound_twice() {
    for seed in 0..40 {
        let game = rough_match(seed);
        game.assert_agreement();
        let seen = presses(&game.programs[0].session.now);
        let sounds: Vec<_> = seen.iter().map(|&(seat, number)| beep(seat, number)).collect();
        let count = |list: &[Sound], sound: &Sound| list.iter().filter(|&it| it == sound).count();
        for program in &game.programs {
            if let Some(seat) = program.peer.client.seat() {
                let lost = (1..=program.pressed).find(|&number| !seen.contains(&(seat, number)));
                assert!(program.pressed > 10 && lost.is_none(), "seed {seed}: press {lost:?}");
            }
            let twice =
                program.heard.iter().find(|it| count(&program.heard, it) > count(&sounds, it));
            assert_eq!(twice, None, "seed {seed}");
            assert!(program.has_caught_up || program.heard.len() == sounds.len(), "seed {seed}");
        }
    }
}

#[test]
fn over_a_round_trip_of_100_ms_each_press_counts_and_sounds_exactly_once() {
    let mut game = Match::of(4, 50);
    game.run(1800);
    game.finish();
    game.assert_agreement();
    let pressed: i32 = game.programs.iter().map(|it| it.pressed).sum();
    assert_eq!(presses(&game.programs[0].session.now).len(), pressed as usize);
    for (program, link) in game.programs.iter().zip(&game.network.links) {
        assert_eq!(program.heard.len(), pressed as usize);
        let (depths, seconds) = (&program.peer.prediction.depths, game.network.now.as_secs_f64());
        let (mean, most) =
            (depths.iter().sum::<usize>() as f64 / depths.len() as f64, depths.iter().max());
        println!("{} rollbacks of {mean:.1} ticks, at most {most:?}", depths.len());
        println!("{:.0?} bytes a second up and down", link.bytes.map(|it| it as f64 / seconds));
        assert!(depths.len() > 100 && most <= Some(&8));
    }
}

#[test]
fn a_players_own_press_shows_within_3_ticks_and_stays() {
    for delay in [0, 25, 50, 100] {
        let mut game = Match::of(2, delay);
        let mut pressed_in = Vec::new();
        for frame in 0..900 {
            game.run(1);
            let Program { peer, session, pressed, .. } = &game.programs[0];
            pressed_in.resize(*pressed as usize, frame);
            let own =
                presses(peer.shown(session)).iter().filter(|it| Some(it.0) == peer.client.seat());
            // A press that is read in one frame is on the screen in the third, at the latest.
            let due = pressed_in.iter().filter(|&&at| at + 2 <= frame).count();
            assert!(own.count() >= due, "{delay} ms, frame {frame}");
        }
        assert!(pressed_in.len() > 40);
    }
}

#[test]
fn players_who_do_nothing_are_never_predicted_wrongly() {
    let mut game = Match::of(4, 100);
    game.programs.iter_mut().for_each(|it| it.pace = 0);
    game.run(200);
    assert!(game.network.room.ticks() > 100);
    assert!(game.programs.iter().all(|it| it.peer.prediction.rollbacks == 0));
}

#[test]
fn the_shown_ticks_pass_evenly_for_players_and_watchers() {
    let mut game = Match::of(2, 50);
    game.join(&app(), Start::new(0), Arrival { watches: true, ..Arrival::default() }, [50, 30]);
    game.run(400);
    let shown = |game: &Match| {
        [0, 2].map(|index| &game.programs[index]).map(|it| it.peer.shown(&it.session).tick.count)
    };
    let uneven = (0..600).filter(|_| {
        let before = shown(&game);
        game.run(1);
        shown(&game) != before.map(|tick| tick + 1)
    });
    assert!(uneven.count() <= 1);
}

#[test]
fn a_tab_that_is_hidden_for_ten_seconds_stalls_nobody_and_catches_up_in_silence() {
    let mut game = Match::of(2, 50);
    game.run(120);
    game.programs[1].asleep_until = game.network.now + Duration::from_secs(10);
    let before = game.programs.iter().map(|it| it.session.now.tick.count).collect::<Vec<_>>();
    let heard = game.programs[1].heard.len();
    game.run(598);
    assert_eq!(game.programs[0].session.now.tick.count, before[0] + 598);
    assert_eq!(game.programs[1].session.now.tick.count, before[1]);
    let [awake, asleep] = [0, 1].map(|index| game.programs[index].peer.client.seat().unwrap());
    let tick = &game.programs[0].session.now.tick;
    assert_eq!(tick.input.pad(asleep), crate::Pad::default(), "its buttons are let go");
    assert!(tick.seats().is_some_and(|taken| taken[awake] && taken[asleep]));
    game.run(4);
    assert!(game.programs[1].session.now.tick.count > before[1] + 598);
    assert!(game.programs[1].heard.len() <= heard + 1);
    game.finish();
    game.assert_agreement();
}

#[test]
fn a_busy_player_outlasts_a_long_stall_of_the_way_up_alone() {
    let mut game = Match::of(2, 20);
    game.programs[0].pace = 1;
    game.run(120);
    game.network.links[0].stall_upward(game.network.now + Duration::from_secs(20));
    game.run(300);
    assert_eq!(
        game.programs[0].peer.client.wait(game.network.now),
        Some(jostle_net::Wait::Stalled)
    );
    game.run(1000);
    game.finish();
    game.assert_agreement();
    let Program { peer, session, pressed, .. } = &game.programs[0];
    let seat = peer.client.seat().unwrap();
    assert!((1..=*pressed).all(|number| presses(&session.now).contains(&(seat, number))));
}

#[test]
fn a_restarted_game_gets_its_seat_back_and_a_stranger_only_watches() {
    let (mut game, app) = (Match::new(0), app().players(2));
    (0..2).for_each(|_| game.join(&app, Start::new(0), Arrival::default(), [10, 0]));
    game.run(120);
    let (seat, token) = (game.programs[0].peer.client.seat(), game.programs[0].peer.client.token());
    jostle_net::Socket::close(&mut game.network.links[0]);
    game.programs[0].failure = Some(RunError::Usage("it has crashed".to_owned()));
    game.run(30);
    let taken = |game: &Match| game.programs[1].session.now.tick.seats().unwrap()[seat.unwrap()];
    assert!(!taken(&game));

    for tokens in [vec![[7; 16]], Vec::from_iter(token)] {
        game.join(&app, Start::new(0), Arrival { tokens, ..Arrival::default() }, [10, 0]);
        game.run(30);
    }
    assert_eq!([2, 3].map(|index| game.programs[index].peer.client.seat()), [None, seat]);
    assert!(game.programs[2].session.take_warnings()[0].contains("full"));
    assert!(taken(&game));
}

#[test]
fn all_play_from_the_makers_start_which_names_no_file_of_a_guests() {
    const BEST: crate::Save<u32> = crate::Save::new("best", 1);
    let (mut game, app) = (Match::new(0), app().takes_map());
    for (seed, file) in [(5, "maker.json"), (6, "guest.json")] {
        let mut start = Start::new(seed).saved(BEST, &(seed as u32)).map("\u{1b}[2J", "#");
        start.options.insert("map".to_owned(), file.to_owned());
        game.join(&app, start, Arrival::default(), [10, 0]);
        game.run(30);
    }
    let replay = game.programs[1].replay();
    let start = replay.start();
    assert_eq!((start.seed, start.load(BEST), &*start.options["map"]), (5, Some(5), "guest.json"));
    assert_eq!(start.map.as_ref().unwrap().name, "?[2J");
    assert_eq!([0, 1].map(|index| game.programs[index].peer.is_maker), [true, false]);
}
