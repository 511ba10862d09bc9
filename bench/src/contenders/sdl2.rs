//! SDL2's software blitter, and its software renderer for turned sprites. The library is opened at
//! run time, so building needs no SDL.
//!
//! The `unsafe` blocks rest on the signatures in `SDL_surface.h` and `SDL_render.h`, and on a
//! [`Screen`] owning the library and the pixels for as long as its surfaces live.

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

/// A renderer or a texture.
type Handle = *mut c_void;
type CreateRenderer = unsafe extern "C" fn(Surface) -> Handle;
type CreateTexture = unsafe extern "C" fn(Handle, Surface) -> Handle;
type CopyEx = unsafe extern "C" fn(
    Handle,
    Handle,
    *const [c_int; 4],
    *const [c_int; 4],
    f64,
    *const [c_int; 2],
    c_int,
) -> c_int;
type Flush = unsafe extern "C" fn(Handle) -> c_int;
type Destroy = unsafe extern "C" fn(Handle);

pub struct Sdl2;

impl Contender for Sdl2 {
    fn name(&self) -> &'static str {
        "sdl2"
    }

    fn painters(&self, sprites: &Sprites) -> Vec<Box<dyn Painter>> {
        at_each_setting(sprites, |screen| Ok(Box::new(screen)))
    }

    fn turning_painters(&self, sprites: &Sprites) -> Vec<Box<dyn Painter>> {
        at_each_setting(sprites, |screen| Ok(Box::new(Renderer::new(screen, &sprites.angles)?)))
    }
}

fn at_each_setting(
    sprites: &Sprites,
    painter: impl Fn(Screen) -> Result<Box<dyn Painter>, Error>,
) -> Vec<Box<dyn Painter>> {
    static WARNING: Once = Once::new();
    let settings = [[true, true], [true, false], [false, true], [false, false]];
    let painters = settings.map(|[key, rle]| painter(Screen::new(sprites, key, rle)?));
    painters.into_iter().collect::<Result<_, Error>>().unwrap_or_else(|error| {
        WARNING.call_once(|| eprintln!("warning: sdl2 is left out. Install SDL2. ({error})"));
        Vec::new()
    })
}

struct Screen {
    /// The sprite's and the screen's.
    pixels: [Vec<u32>; 2],
    surfaces: [Surface; 2],
    places: Vec<[i32; 2]>,
    blit: Blit,
    free: Free,
    library: Library,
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
            Ok(Self { pixels, surfaces, places, blit, free, library })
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

/// The software renderer, drawing on a [`Screen`].
struct Renderer {
    screen: Screen,
    angles: Vec<i32>,
    renderer: Handle,
    texture: Handle,
    copy: CopyEx,
    flush: Flush,
    destroy: Destroy,
}

impl Renderer {
    fn new(screen: Screen, angles: &[i32]) -> Result<Self, Error> {
        let (library, [sprite, target]) = (&screen.library, screen.surfaces);
        unsafe {
            let create: CreateRenderer = *library.get(b"SDL_CreateSoftwareRenderer")?;
            let create_texture: CreateTexture = *library.get(b"SDL_CreateTextureFromSurface")?;
            let (copy, flush) =
                (*library.get(b"SDL_RenderCopyEx")?, *library.get(b"SDL_RenderFlush")?);
            let destroy = *library.get(b"SDL_DestroyRenderer")?;
            let renderer = create(target);
            let texture = create_texture(renderer, sprite);
            assert!(!texture.is_null(), "SDL2 makes a texture of the sprite");
            Ok(Self { screen, angles: angles.into(), renderer, texture, copy, flush, destroy })
        }
    }
}

impl Painter for Renderer {
    fn paint(&mut self) {
        let (renderer, texture, side) = (self.renderer, self.texture, Sprites::SIDE as c_int);
        for (&[x, y], &angle) in self.screen.places.iter().zip(&self.angles) {
            let (whole, to, middle) = (ptr::null(), [x, y, side, side], ptr::null());
            unsafe { (self.copy)(renderer, texture, whole, &to, angle.into(), middle, 0) };
        }
        unsafe { (self.flush)(renderer) };
    }

    fn screen(&self) -> Vec<u32> {
        self.screen.screen()
    }
}

/// This frees the texture too. The screen is dropped after it.
impl Drop for Renderer {
    fn drop(&mut self) {
        unsafe { (self.destroy)(self.renderer) };
    }
}
