//! The buffers through which a call gets its arguments and gives its answer.

use alloc::boxed::Box;
use alloc::vec::Vec;

use jostle_collide::Error;

use crate::worlds::Handle;

pub(crate) type Result<T = ()> = core::result::Result<T, Error>;

/// All worlds share one channel, since no call runs while another does.
#[derive(Default)]
pub(crate) struct Channel {
    /// The arguments, which are all numbers.
    pub(crate) input: Vec<f64>,
    /// How many arguments have been read.
    pub(crate) taken: usize,
    /// The answer. Its first number is the count of the others, and is negative if they are an error.
    pub(crate) output: Vec<f64>,
    /// What would take too much room as numbers: a saved world, or the cells of a grid.
    pub(crate) bytes: Vec<u8>,
}

impl Channel {
    #[inline(never)]
    pub(crate) fn call(
        &mut self,
        world: &mut Handle,
        function: fn(&mut Handle, &mut Self) -> Result,
    ) -> *const f64 {
        self.taken = 0;
        self.output.clear();
        self.put(0.0);
        let mut sign = 1.0;
        if let Err(error) = function(world, self) {
            self.output.truncate(1);
            self.put(error);
            sign = -1.0;
        }
        self.output[0] = sign * (self.output.len() - 1) as f64;
        self.output.as_ptr()
    }
}

// SAFETY: The module is linked with nothing else, and no two exports share a name.
#[unsafe(no_mangle)]
extern "C" fn new_channel() -> Box<Channel> {
    Box::default()
}

/// Makes room for so many arguments, and gives their address.
// SAFETY: As above.
#[unsafe(no_mangle)]
extern "C" fn reserve_numbers(channel: &mut Channel, count: usize) -> *mut f64 {
    channel.input.resize(count, 0.0);
    channel.input.as_mut_ptr()
}

/// Makes room for exactly so many bytes, and gives their address.
// SAFETY: As above.
#[unsafe(no_mangle)]
extern "C" fn reserve_bytes(channel: &mut Channel, count: usize) -> *mut u8 {
    channel.bytes = alloc::vec![0; count];
    channel.bytes.as_mut_ptr()
}
