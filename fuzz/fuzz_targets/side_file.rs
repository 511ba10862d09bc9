//! The side file, on a fixed map.

#![no_main]

const MAP: &[u8] = b"tileswide 3\ntileshigh 2\ntilewidth 8\ntileheight 8
layer 0\n1,2,3,\n4,5,6,\nlayer 1\n-1,7,0,\n-1,-1,1,\n=== map.jostle.toml\n";

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    jostle_fuzz::use_map(&jostle_fuzz::folder(&[MAP, input].concat()), 1);
});
