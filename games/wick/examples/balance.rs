//! Prints how whole nights go for the bot, as a Markdown table.
//!
//!     cargo run --release -p jostle-wick --no-default-features --example balance -- 12 fox four bell
//!
//! The first argument is how many seeds to try. The others name the rows to play, and the default
//! is all. It fails if a creature is inside a wall at the end of any tick.

use std::time::{Duration, Instant};

use jostle::{Game, Input, Movement, Phase, Result, Run, Start, Status};
use jostle_wick::{Weapon, Wick};

/// Who plays, and how.
struct Row {
    name: String,
    heroes: Vec<Movement>,
    only: Option<Weapon>,
    walks: bool,
}

/// How one night ended.
struct Try {
    status: Status,
    seconds: u32,
    most_creatures: u32,
    /// What the bot and the game took, without the test for walls.
    time: Duration,
}

fn main() -> Result {
    let mut args = std::env::args().skip(1);
    let seeds = args.next().map_or(Ok(12), |text| text.parse())?;
    let names: Vec<_> = args.collect();
    let rows = rows();
    if let Some(name) = names.iter().find(|&name| rows.iter().all(|row| row.name != *name)) {
        return Err(format!("there is no row called `{name}`").into());
    }
    println!(
        "| Row | Won | Lantern out | All down | Seconds: least, median, most | Most creatures | Slowest night |"
    );
    println!("| --- | --- | --- | --- | --- | --- | --- |");
    for row in rows.iter().filter(|row| names.is_empty() || names.contains(&row.name)) {
        let tries: Vec<_> = (0..seeds).map(|seed| play(row, seed)).collect::<Result<_>>()?;
        print(row, &tries);
    }
    Ok(())
}

fn rows() -> Vec<Row> {
    use Movement::{Fly, Swim, Walk};
    let row = |name: &str, heroes: &[Movement]| Row {
        name: name.into(),
        heroes: heroes.into(),
        only: None,
        walks: true,
    };
    let mut rows = vec![
        row("fox", &[Walk]),
        row("axolotl", &[Swim]),
        row("owl", &[Fly]),
        row("two", &[Walk, Swim]),
        row("four", &[Walk, Swim, Fly, Walk]),
        Row { walks: false, ..row("still", &[Walk]) },
        Row { walks: false, ..row("four-still", &[Walk, Swim, Fly, Walk]) },
    ];
    let alone =
        |weapon| Row { only: Some(weapon), ..row(&format!("{weapon:?}").to_lowercase(), &[Walk]) };
    rows.extend(Weapon::ALL.map(alone));
    rows
}

fn play(row: &Row, seed: u64) -> Result<Try> {
    let mut run = Run::new(Wick::trial(&Start::new(seed), &row.heroes, row.only)?);
    let mut time = Duration::ZERO;
    while !run.game.status().phase.is_over() {
        let start = Instant::now();
        let input = run.game.bot().unwrap_or_default();
        run.step(if row.walks { input } else { without_sticks(input) })?;
        time += start.elapsed();
        if run.game.creatures_in_walls() > 0 {
            return Err(
                format!("seed {seed}, tick {}: a creature is inside a wall", run.ticks()).into()
            );
        }
    }
    let game = run.game;
    Ok(Try {
        status: game.status(),
        seconds: game.seconds(),
        most_creatures: game.most_creatures(),
        time,
    })
}

/// The bot's buttons still choose upgrades.
fn without_sticks(input: Input) -> Input {
    (0..4).fold(Input::default(), |still, seat| still.with_pad(seat, input.pad(seat).buttons))
}

fn print(row: &Row, tries: &[Try]) {
    let count = |is: fn(&Try) -> bool| tries.iter().filter(|it| is(it)).count();
    let won = count(|it| it.status.phase == Phase::Won);
    let lantern_out = count(|it| it.status.phase == Phase::Lost && it.status.lives > 0);
    let mut seconds: Vec<_> = tries.iter().map(|it| it.seconds).collect();
    seconds.sort_unstable();
    let Some((least, most)) = seconds.first().zip(seconds.last()) else { return };
    let speeds = tries.iter().map(|it| f64::from(it.seconds) / it.time.as_secs_f64());
    println!(
        "| {} | {won} of {} | {lantern_out} | {} | {least}, {}, {most} | {} | {:.0}× real time |",
        row.name,
        tries.len(),
        tries.len() - won - lantern_out,
        seconds[seconds.len() / 2],
        tries.iter().map(|it| it.most_creatures).max().unwrap_or(0),
        speeds.fold(f64::INFINITY, f64::min),
    );
}
