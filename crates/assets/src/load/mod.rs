//! Opening a file: the calls that join the readers, the rules and the models.

mod finish;
mod map;
mod sheet;
mod world;

pub use self::map::MapOptions;
pub use self::sheet::read_sheet;
