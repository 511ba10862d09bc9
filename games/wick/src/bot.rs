//! A player for any seat. It sees what a person sees, and holds only a stick and the menu's buttons.
//!
//! It picks a place to go, and then takes the step that best trades progress against danger.

use jostle::{Angle, Button, Circle, Filter, Fx, Input, Movement, Pad, Vec2};

use crate::rules::{
    Creature, Goal, Hero, Lantern, Night, Offer, SECOND, Shrine, Species, State, WATER,
    distance_squared, within,
};

// In pixels.
/// The length of the steps that it compares.
const STEP: Fx = Fx::px(12);
/// It minds a creature that is this near to where a step ends, from edge to edge.
const WARY: Fx = Fx::px(16);
/// It looks for embers and for prey this far.
const SIGHT: Fx = Fx::px(140);
/// It turns back for a bat or a beetle that is this near to the lantern.
const ALARM: Fx = Fx::px(110);
/// An ember flies to a hero, so it has to lie this far outside the lantern's glare to be fuel.
const FUEL_MARGIN: i32 = 30;
/// With nothing to do, it goes no further than this from the lantern, by the paths.
const ROAM: Fx = Fx::px(200);

/// How many directions it tries.
const DIRECTIONS: i32 = 16;
/// What a creature at the end of a step costs, in pixels of progress.
const FEAR: i32 = 60;
/// It leaves for a shrine only while the flame would last this many ticks.
const FLAME_FOR_AN_ERRAND: i32 = 60 * SECOND as i32;
/// It brings home whatever it carries once the flame would last less than this many ticks.
const LOW_FLAME: i32 = 40 * SECOND as i32;
/// It presses a menu's button once in this many ticks.
const PRESS_EVERY: u32 = 8;

/// What every hero's player would do now.
pub(crate) fn play(night: &Night) -> Input {
    night.party().fold(Input::default(), |input, (seat, hero)| {
        let pad = match &hero.offer {
            Some(offer) => choose(offer),
            None => stick(walk(night, hero)),
        };
        input.with_pad(seat, pad)
    })
}

fn choose(offer: &Offer) -> Pad {
    let button =
        if offer.menu.selected() == offer.safe_choice() { Button::A } else { Button::Right };
    match offer.menu.is_ready() && offer.age.is_multiple_of(PRESS_EVERY) {
        true => button.into(),
        false => Pad::default(),
    }
}

fn stick(way: Vec2) -> Pad {
    let mut pad = Pad::default();
    let tilt = way.with_length(i32::from(i8::MAX));
    pad.left_stick = [tilt.x, tilt.y].map(|axis| axis.round() as i8);
    pad
}

fn walk(night: &Night, hero: &Hero) -> Vec2 {
    let near = night.creatures_in(Circle::at(hero.at, STEP + WARY * 2)).unwrap_or_default();
    let near: Vec<_> = near.into_iter().map(|index| &night.creatures[index]).collect();
    let wish = wish(night, hero).normalize();
    let steps = (0..DIRECTIONS).map(|it| Vec2::from_angle(Angle::turns(it, DIRECTIONS), STEP));
    let worth = |&step: &Vec2| {
        let step = reach(night, hero, step);
        let danger: Fx = near.iter().map(|creature| danger(creature, hero.at + step)).sum();
        // A little weight on the last heading keeps it from dithering between two equal steps.
        step.dot(wish) + step.dot(hero.heading) / 8 - danger * FEAR
    };
    steps.chain([Vec2::ZERO]).max_by_key(worth).unwrap_or(Vec2::ZERO)
}

/// From 0 for a creature that is no threat to a place, to 1 for one that is on it.
fn danger(creature: &Creature, place: Vec2) -> Fx {
    let body = match creature.state {
        State::Adrift(_) => return Fx::ZERO,
        State::WindingUp(_) => creature.kind.blast_radius(),
        _ => Fx::px(creature.kind.traits().side / 2 + 5),
    };
    let nearness = (Fx::ONE - (creature.at.distance(place) - body) / WARY).max(Fx::ZERO);
    nearness * nearness
}

/// The part of a step that nothing blocks. Water counts, since the paths that it follows are dry.
fn reach(night: &Night, hero: &Hero, step: Vec2) -> Vec2 {
    let is_dry = night.world.is_free(hero.hitbox(), WATER) == Ok(true);
    let obstacles = if is_dry { hero.obstacles() | WATER } else { hero.obstacles() };
    match night.world.cast(hero.hitbox(), step, Filter::new(obstacles).without_bodies()) {
        Ok(Some(impact)) => step * impact.time.to_fx(),
        _ => step,
    }
}

/// The way that it would go if there were no danger.
fn wish(night: &Night, hero: &Hero) -> Vec2 {
    let (lantern, at) = (&night.lantern, hero.at);
    let is_afloat = hero.kind != Movement::Walk && night.island.ground_at(at).is_water();
    let path = |goal| night.paths.way(at, goal, is_afloat).unwrap_or(Vec2::ZERO);
    let is_clear = |to: Vec2| reach(night, hero, to - at) == to - at;
    let nearest = |places: &mut dyn Iterator<Item = Vec2>| {
        let mut places: Vec<_> = places.filter(|&it| within(at, it, SIGHT)).collect();
        places.sort_by_key(|&it| distance_squared(at, it));
        places.into_iter().take(8).find(|&it| is_clear(it)).map(|it| it - at)
    };

    let is_full = hero.embers == Hero::MOST_EMBERS;
    let is_needed = lantern.flame < Lantern::FULL * 2 / 3 || hero.hearts < hero.most_hearts();
    if lantern.would_take(hero) && (lantern.flame < LOW_FLAME || (is_full && is_needed)) {
        return path(Goal::Lantern);
    }
    if night.party().any(|(_, friend)| friend.is_down()) {
        return path(Goal::Errand);
    }
    let is_raider = |it: &&Creature| {
        let alarm = if it.kind == Species::Giant { ROAM } else { ALARM };
        it.kind.traits().goal == Goal::Lantern && within(it.at, lantern.at, alarm)
    };
    let raiders = night.creatures.iter().filter(is_raider).map(|it| it.at);
    if let Some(raider) = raiders.min_by_key(|&it| distance_squared(it, lantern.at))
        && lantern.flame > LOW_FLAME
    {
        let is_at_hand = is_clear(raider);
        return if is_at_hand { raider - at } else { path(Goal::Lantern) };
    }
    if let Some(shrine) = night.shrine
        && (lantern.flame > FLAME_FOR_AN_ERRAND || within(at, shrine.at, Shrine::REACH * 4))
    {
        return path(Goal::Errand);
    }
    if night.paths.distance(at, Goal::Lantern, false).is_none_or(|distance| distance > ROAM) {
        return path(Goal::Lantern);
    }
    let wants_fuel = !is_full && lantern.flame < Lantern::FULL * 3 / 4;
    let is_wanted =
        |&it: &Vec2| !wants_fuel || !within(it, lantern.at, Lantern::GLARE + FUEL_MARGIN);
    nearest(&mut night.embers.iter().map(|it| it.at).filter(is_wanted))
        .or_else(|| nearest(&mut night.creatures.iter().map(|it| it.at).filter(is_wanted)))
        .unwrap_or(Vec2::ZERO)
}
