//! What a game's state is made of can go to another thread. The listings of the API cannot show it.

use jostle::*;

const fn is_shared<T: Send + Sync>() {}

const _: () = {
    is_shared::<(World, Events, Level, Map, MapWatcher, SheetFile)>();
    is_shared::<(Animator, Camera, Canvas, Font, Sheet, Sprite)>();
    is_shared::<(Blend, Ease, Light, Transition)>();
    is_shared::<(FlowField, Menu, Particles, Rng, Route, Sound, Timer)>();
    is_shared::<(AssetError, CollideError, DrawError, Error, LevelError, RunError)>();
};
