//! The bot's run through the drawn island, as a player would record and replay it.

use jostle::{Phase, PlayOptions, Playback, Replay, Start};
use jostle_wander::app;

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
