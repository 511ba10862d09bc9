//! Prints how the bot fares in each level of both games, as Markdown tables.
//!
//! The one argument is how many seeds to try in each level. The default is 20.

use jostle::{Game, Phase, Result, Run, Start, TICKS_PER_SECOND};
use jostle_tanks::Tanks;

/// A level that lasts ten minutes counts as not cleared.
const LIMIT: u32 = 600 * TICKS_PER_SECOND;

fn main() -> Result {
    let seeds = std::env::args().nth(1).map_or(Ok(20), |text| text.parse())?;
    table("Reboot", Tanks::reboot, seeds)?;
    table("Zero Day", Tanks::zero_day, seeds)
}

fn table(title: &str, new: fn(&Start) -> Result<Tanks>, seeds: u32) -> Result {
    println!("\n| {title} | Cleared | Lives lost | Seconds |\n| --- | --- | --- | --- |");
    for level in (1..).take_while(|&level| new(&Start::new(0).level(level)).is_ok()) {
        let games = (0..seeds).flat_map(|seed| new(&Start::new(seed.into()).level(level)));
        let tries: Vec<_> = games.map(play).collect::<Result<_>>()?;
        let mean =
            |of: fn(&Try) -> u32| f64::from(tries.iter().map(of).sum::<u32>()) / f64::from(seeds);
        println!(
            "| {level} | {:.0}% | {:.1} | {:.0} |",
            mean(|it| it.cleared.into()) * 100.0,
            mean(|it| it.lives_lost),
            mean(|it| it.ticks) / f64::from(TICKS_PER_SECOND),
        );
    }
    Ok(())
}

struct Try {
    cleared: bool,
    lives_lost: u32,
    ticks: u32,
}

/// Plays the level that the game is in.
fn play(game: Tanks) -> Result<Try> {
    let (first, mut run, mut lives_lost) = (game.status(), Run::new(game), 0);
    let mut now = first.clone();
    while now.level == first.level && !now.phase.is_over() && run.ticks() < LIMIT {
        run.step(run.game.bot().unwrap_or_default())?;
        let before = std::mem::replace(&mut now, run.game.status());
        lives_lost += before.lives.saturating_sub(now.lives);
    }
    let cleared = now.level > first.level || now.phase == Phase::Won;
    Ok(Try { cleared, lives_lost, ticks: run.ticks() })
}
