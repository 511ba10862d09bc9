//! Finds the objects that no hero can get to.

use jostle_collide::{Groups, Vec2};

use super::label;
use crate::level::{Lattice, Level, Survey};
use crate::map::{Model, Object, words};
use crate::movement::Movement;

/// A map with more places than this, at four to a cell, is not searched.
const MOST_PLACES: usize = 1 << 22;
const MOST_WARNINGS: usize = 10;

/// What a player is meant to reach: ways out, things to take or to use, and people to talk to.
const GOAL_WORDS: &str = "door doorway entrance exit finish gate goal ladder portal stair teleport \
    teleporter warp checkpoint ammo bonus chest coin collectable collectible gem gold health heart \
    item key loot pickup potion powerup shield star sword treasure treasurechest weapon button lever \
    sign switch merchant npc person shop villager";
/// What only a game's code deals with, wherever it lies.
const SCRIPT_WORDS: &str = "ambience audio camera config cutscene event init light music particle \
    path script setting sound spawner target waypoint";

/// Whether the words of an object's class and name, or else of its layer's name, make it a goal.
fn is_goal(map: &Model, object: &Object) -> bool {
    let has = |name: &str, list: &str| {
        let is_listed =
            |word: &str| list.split(' ').any(|listed| listed.eq_ignore_ascii_case(word));
        words(name)
            .any(|word| is_listed(word) || word.strip_suffix(['s', 'S']).is_some_and(is_listed))
    };
    let layer = object.layer.map_or("", |layer| &map.layers[layer].name);
    let said = [&object.class, &object.name, layer].into_iter().find_map(|name| {
        if has(name, SCRIPT_WORDS) { Some(false) } else { has(name, GOAL_WORDS).then_some(true) }
    });
    said == Some(true) && object.is_labelled() && object.blocks == Groups::NONE
}

/// Warns of each object that a player is meant to reach, and that is walled off from `start`.
pub(super) fn warn_of_unreachable(level: &Level, start: Vec2, warnings: &mut Vec<String>) {
    let map = &*level.map().0;
    let mut left: Vec<_> = map.objects.iter().filter(|object| is_goal(map, object)).collect();
    let lattice = Lattice::over(map);
    if lattice.len() > MOST_PLACES {
        return;
    }
    for movement in [Movement::Fly, Movement::Swim, Movement::Walk] {
        if !left.is_empty() {
            let mut reached = vec![false; lattice.len()];
            lattice.flood(
                &mut Survey::new(level, movement),
                lattice.round_point(start),
                &mut reached,
            );
            // An arm's length is enough: a lever may hang on a wall.
            let near = |object: &Object| object.bounds.grow(lattice.step * 2);
            left.retain(|object| !lattice.within(near(object)).any(|place| reached[place]));
        }
    }
    for object in left.iter().take(MOST_WARNINGS) {
        let [x, y] = object.position().floor();
        warnings.push(format!(
            "no hero can reach the object {} at {x}, {y} from the start",
            label(object)
        ));
    }
    if left.len() > MOST_WARNINGS {
        warnings.push(format!("no hero can reach {} more objects", left.len() - MOST_WARNINGS));
    }
}
