//! A map's picture, in any format that is read.

#![no_main]

const MAP: &str = "<map width='2' height='2' tilewidth='8' tileheight='8'>
<imagelayer><image source='picture'/></imagelayer></map>";

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    jostle_fuzz::use_map(&vec![("map".into(), MAP.into()), ("picture".into(), input.into())], 1);
});
