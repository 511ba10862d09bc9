//! Names all that the release's `jostle` took from its three parts. cargo-semver-checks does not
//! follow a re-export into another crate, so it would not see one of these go.

#![allow(unused_imports, reason = "the check is that this file compiles")]

use jostle::{
    Angle, Body, BodyId, Cell, CellIter, CellList, Circle, CollideError, Event, EventIter,
    EventKind, Events, Filter, Found, Fx, Grid, GridId, Groups, Hitbox, Id, Impact, Mask, Moved,
    Normal, Rect, Response, Shape, Tile, Time, Vec2, Wall, WallId, World, state_hash,
};
use jostle::{
    Animator, Camera, Canvas, Color, DrawError, Facing, Flip, Font, Image, Look, Pen, Sheet,
    Sprite, TICKS_PER_SECOND,
};
use jostle::{
    AssetError, AssetErrorKind, BlockRule, Clip, ClipDirection, Disk, Files, Island, Layer,
    LayerKind, LayerRef, LayerReport, Level, LevelError, Map, MapCell, MapOptions, MapReport,
    MapWatcher, Movement, Object, Properties, Property, RenderOptions, SheetFile, include_files,
    read_png, read_sheet, write_png,
};

fn main() {}
