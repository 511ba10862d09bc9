//! SDL2's software blitter. The library is opened at run time, so building needs no SDL.
//!
//! The `unsafe` blocks rest on the signatures in `SDL_surface.h`, and on a [`Screen`] owning the
//! library and the pixels for as long as its surfaces live.

use std::ffi::{c_int, c_void};
use std::ptr;
use std::sync::Once;

use libloading::{Error, Library};

use super::{Contender, Painter};
use crate::data::Sprites;

const FILE: &str = if cfg!(windows) {
    "SDL2.dll"
} else if cfg!(target_os = "macos") {
    "libSDL2-2.0.0.dylib"
} else {
    "libSDL2-2.0.so.0"
};
const XRGB8888: u32 = 0x1616_1804;
const ARGB8888: u32 = 0x1636_2004;

type Surface = *mut c_void;
type Create = unsafe extern "C" fn(*mut u32, c_int, c_int, c_int, c_int, u32) -> Surface;
type SetKey = unsafe extern "C" fn(Surface, c_int, u32) -> c_int;
type SetRle = unsafe extern "C" fn(Surface, c_int) -> c_int;
type Blit = unsafe extern "C" fn(Surface, *const [c_int; 4], Surface, *mut [c_int; 4]) -> c_int;
type Free = unsafe extern "C" fn(Surface);

pub struct Sdl2;

impl Contender for Sdl2 {
    fn name(&self) -> &'static str {
        "sdl2"
    }

    fn painters(&self, sprites: &Sprites) -> Vec<Box<dyn Painter>> {
        static WARNING: Once = Once::new();
        let settings = [[true, true], [true, false], [false, true], [false, false]];
        let screens = settings.map(|[key, rle]| Ok(Box::new(Screen::new(sprites, key, rle)?) as _));
        screens.into_iter().collect::<Result<_, Error>>().unwrap_or_else(|error| {
            WARNING.call_once(|| eprintln!("warning: sdl2 is left out. Install SDL2. ({error})"));
            Vec::new()
        })
    }
}

struct Screen {
    /// The sprite's and the screen's.
    pixels: [Vec<u32>; 2],
    surfaces: [Surface; 2],
    places: Vec<[i32; 2]>,
    blit: Blit,
    free: Free,
    _library: Library,
}

impl Screen {
    /// With a colour key or else with alpha, and with or without run-length encoding.
    fn new(sprites: &Sprites, key: bool, rle: bool) -> Result<Self, Error> {
        let alpha = if key { 0 } else { 0xff00_0000 };
        let sprite = sprites.pixels.iter().map(|pixel| pixel.map_or(0, |color| color | alpha));
        let mut pixels = [sprite.collect(), vec![0; Sprites::SCREEN[0] * Sprites::SCREEN[1]]];
        unsafe {
            let library = Library::new(FILE)?;
            let create: Create = *library.get(b"SDL_CreateRGBSurfaceWithFormatFrom")?;
            let set_key: SetKey = *library.get(b"SDL_SetColorKey")?;
            let set_rle: SetRle = *library.get(b"SDL_SetSurfaceRLE")?;
            let (blit, free) = (*library.get(b"SDL_UpperBlit")?, *library.get(b"SDL_FreeSurface")?);
            let surface = |pixels: &mut Vec<u32>, size: [usize; 2], format| {
                let [width, height] = size.map(|length| length as c_int);
                create(pixels.as_mut_ptr(), width, height, 32, width * 4, format)
            };
            let format = if key { XRGB8888 } else { ARGB8888 };
            let sprite = surface(&mut pixels[0], [Sprites::SIDE; 2], format);
            let surfaces = [sprite, surface(&mut pixels[1], Sprites::SCREEN, XRGB8888)];
            set_key(sprite, key.into(), 0);
            set_rle(sprite, rle.into());
            let places = sprites.places.clone();
            Ok(Self { pixels, surfaces, places, blit, free, _library: library })
        }
    }
}

impl Painter for Screen {
    fn paint(&mut self) {
        let [sprite, screen] = self.surfaces;
        for &[x, y] in &self.places {
            unsafe { (self.blit)(sprite, ptr::null(), screen, &mut [x, y, 0, 0]) };
        }
    }

    fn screen(&self) -> Vec<u32> {
        self.pixels[1].iter().map(|pixel| pixel & 0x00ff_ffff).collect()
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        for surface in self.surfaces {
            unsafe { (self.free)(surface) };
        }
    }
}
