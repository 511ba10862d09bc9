//! The check that a game's state follows from its inputs alone.

use crate::{Game, Input, Result, Run, state_hash};

/// Checks that replays and rewind will work for a game. Call it in a test.
///
/// It runs `ticks` ticks of a game from `new`, with the inputs that `player` picks, and repeats
/// each tick from a clone. Then it gives a second game from `new` the same inputs, and never
/// clones that one.
///
/// ```
/// # use jostle::*;
/// # #[derive(Clone, Hash, Default)]
/// # struct MyGame;
/// # impl Game for MyGame {
/// #     fn update(&mut self, _: &mut Tick) -> Result { Ok(()) }
/// #     fn draw(&self, _: &mut Canvas) {}
/// # }
/// let mut rng = Rng::new(1);
/// check_determinism(MyGame::default, 600, |_| Buttons::toward(rng.direction()).into())?;
/// # Ok::<(), Error>(())
/// ```
///
/// # Errors
///
/// It names the first tick at which any two states differ. Or it is what `update` returned.
#[track_caller]
pub fn check_determinism<G: Game>(
    new: impl Fn() -> G,
    ticks: u32,
    mut player: impl FnMut(&G) -> Input,
) -> Result {
    let mut first = Run::new(new());
    let (mut inputs, mut hashes) = (Vec::new(), vec![state_hash(&first.game)]);
    let mut clones = Ok(());
    for tick in 1..=ticks {
        let input = player(&first.game);
        let mut clone = first.clone();
        first.step(input)?;
        // Taken before the clone moves, which would also move any state that the two share.
        let hash = state_hash(&first.game);
        clone.step(input)?;
        if state_hash(&clone.game) != hash {
            clones = Err(difference(tick, "the game and its clone"));
            break;
        }
        inputs.push(input);
        hashes.push(hash);
    }

    let mut second = Run::new(new());
    let mut inputs = inputs.into_iter();
    for hash in hashes {
        if state_hash(&second.game) != hash {
            return Err(difference(second.ticks(), "two runs").into());
        }
        inputs.next().into_iter().try_for_each(|input| second.step(input))?;
    }
    Ok(clones?)
}

pub(crate) fn difference(tick: u32, between: &str) -> String {
    format!(
        "the state differs at tick {tick}, between {between}: look for a clock, a global, \
         hash-map order, or state that clones share"
    )
}
