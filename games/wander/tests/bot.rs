//! The bot's run through the drawn island, as a player would record and replay it.

use jostle::{Canvas, Game, Phase, PlayOptions, Playback, Replay, Run, Start};
use jostle_wander::{Wander, app};

#[test]
fn the_bot_wins_level_one_and_its_buttons_alone_win_it_again() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("bot.replay");
    let mut options = PlayOptions::default();
    (options.headless, options.bot, options.record) = (true, true, Some(path.clone()));
    let played = app().play(Start::new(0).level(1), &options).unwrap();
    assert_eq!(played.status.phase, Phase::Won);

    let replay = Replay::load(&path).unwrap();
    assert_eq!(Playback::new(&app(), replay).unwrap().finish().unwrap(), played);
}

#[test]
fn ticks_and_frames_allocate_nothing_once_the_island_has_been_seen() {
    let mut run = Run::new(Wander::new(&Start::new(0).level(1)).unwrap());
    let mut screen = Canvas::new(320, 180);
    let script: jostle::Script = "right:20 right+a:1 :30 left:20 left+a:1 :30".parse().unwrap();
    let lap: Vec<_> = script.ticks().collect();
    let mut laps = |count| {
        for buttons in lap.iter().cycle().take(count * lap.len()) {
            run.step(*buttons);
            run.game.draw(&mut screen);
        }
    };
    laps(10);
    assert_eq!(allocation_counter::measure(|| laps(2)).count_total, 0);
}
