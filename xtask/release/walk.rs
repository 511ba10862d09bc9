//! Plays a replay of `jostle play MAP` on the release's walker. The release's own command cannot do
//! that here, because it also uses `jostle::cli`, which is no part of the API.

use jostle::{App, Map, Movement, Start};
use jostle_wander::Walker;

fn main() -> std::process::ExitCode {
    let walk =
        |start: &Start| Walker::new(&Map::load(&start.options["map"])?, None, Movement::Walk);
    App::new("map", walk).run()
}
