//! `jostle-collide` as a WebAssembly module, for the TypeScript in `../src`.
//!
//! The package holds this module twice, so all that can be done in TypeScript is done there: checking
//! types, naming groups, keeping the user's values and wording errors.

#![no_std]

extern crate alloc;

mod bodies;
mod channel;
mod moves;
mod queries;
mod read;
mod solids;
mod worlds;
mod write;

#[global_allocator]
static ALLOCATOR: rlsf::SmallGlobalTlsf = rlsf::SmallGlobalTlsf::new();

/// Only a lack of memory leads here.
#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    core::arch::wasm32::unreachable()
}

/// Exports functions under their own names. Each takes a world and the channel, and gives the address
/// of its answer.
macro_rules! export {
    ($($name:ident),* $(,)?) => {$(
        const _: () = {
            // SAFETY: The module is linked with nothing else, and no two exports share a name.
            #[unsafe(export_name = stringify!($name))]
            extern "C" fn export(world: &mut $crate::worlds::Handle, channel: &mut Channel) -> *const f64 {
                channel.call(world, |world, call| $name(world, call))
            }
        };
    )*};
}
use export;
