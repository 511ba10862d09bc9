//! Small parts that most games need. Each is a plain value, for a game's state.

mod bindings_menu;
mod ease;
mod flow;
mod menu;
mod particles;
mod rng;
mod route;
mod text_field;
mod timer;
mod transition;

pub use bindings_menu::BindingsMenu;
pub use ease::Ease;
pub use flow::{FlowError, FlowField};
pub use menu::{Menu, MenuEvent};
pub use particles::{Burst, Particles};
pub use rng::Rng;
pub use route::{Route, RouteError};
pub use text_field::{TextEvent, TextField};
pub use timer::Timer;
pub use transition::Transition;
