//! A world is a plain value, with the same bits everywhere.

use std::hash::{Hash, Hasher};

use jostle_collide::{Body, BodyId, Circle, Events, Filter, Groups, Response, World};

use crate::rooms::{Dice, PEN, Room};

/// FNV-1a, with lengths and enum tags as wide on every CPU.
struct Portable(u64);

impl Hasher for Portable {
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes
            .iter()
            .fold(self.0, |hash, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3));
    }

    fn write_usize(&mut self, value: usize) {
        self.write_u64(value as u64);
    }

    fn write_isize(&mut self, value: isize) {
        self.write_i64(value as i64);
    }
}

pub(crate) fn hash(value: &impl Hash) -> u64 {
    let mut hasher = Portable(0xcbf2_9ce4_8422_2325);
    value.hash(&mut hasher);
    hasher.finish()
}

/// Checks the world's caches. The program that runs the pinned simulation on other CPUs cannot.
fn validate(_world: &World<usize>) {
    #[cfg(feature = "_testing")]
    _world.validate();
}

/// A room with every kind of body, soft and attached ones too.
pub(crate) fn lively(dice: &mut Dice) -> (World<usize>, Vec<BodyId>) {
    let room = Room::new(dice, true);
    let (mut world, mut ids) = room.peopled(0..room.bodies.len());
    ids.extend(
        (0..6)
            .map(|n| world.add_body(Body::new(dice.hitbox(PEN, 10)).soft(1).tag(50 + n)).unwrap()),
    );
    world.attach(ids[0], Body::new(Circle::new(6, 0, 9)).tag(60)).unwrap();
    world.ignore_pair(ids[1], ids[2], true).unwrap();
    validate(&world);
    (world, ids)
}

/// One tick of all that a game might do, and a hash of what it was told.
pub(crate) fn play(
    dice: &mut Dice,
    world: &mut World<usize>,
    ids: &mut [BodyId],
    events: &mut Events<usize>,
) -> u64 {
    let one = dice.int(1, ids.len() as i32 - 1) as usize;
    let (from, speed) = (dice.point(0, PEN), dice.pick(&[2, 6, 60]));
    world.set_velocity(ids[one], dice.delta(speed)).unwrap();
    validate(world);
    match dice.int(0, 19) {
        0 => world.teleport(ids[one], from).unwrap(),
        1 => drop(world.unstick(ids[one]).unwrap()),
        2 => drop(world.move_body(ids[0], dice.delta(9)).unwrap()),
        3 => {
            world.remove_body(ids[one]).unwrap();
            validate(world);
            let response =
                dice.pick(&[Response::Slide, Response::Bounce, Response::Cross, Response::Vanish]);
            ids[one] = world
                .add_body(Body::new(dice.hitbox(PEN, 12)).response(response).mass(2).tag(one))
                .unwrap();
        }
        _ => {}
    }
    validate(world);
    world.step(events).unwrap();
    validate(world);
    let told: Vec<_> = events
        .iter()
        .map(|e| (e.kind, e.time, e.body, e.other, e.position, e.normal * 256, e.cells))
        .collect();
    let ray = world.ray(from, from + dice.delta(90), Filter::ALL).unwrap();
    let cast = world.cast(dice.hitbox(PEN, 6), dice.delta(90), Groups::ALL).unwrap();
    hash(&(told, [ray, cast].map(|hit| hit.map(|hit| (hit.time, hit.position, hit.found.id)))))
}

/// A change of this number is a change of results, which breaks every replay.
pub(crate) const PINNED: u64 = 0x37c5_d7e0_d94f_63be;

#[test]
fn the_hash_of_a_long_mixed_simulation_is_pinned() {
    let hash = long_mixed_run();
    assert_eq!(hash, PINNED, "{hash:#x}");
}

pub(crate) fn long_mixed_run() -> u64 {
    let mut all = 0;
    for seed in 0..8 {
        let dice = &mut Dice::new(seed);
        let ((mut world, mut ids), mut events) = (lively(dice), Events::new());
        for _ in 0..1_000 {
            all = hash(&(all, play(dice, &mut world, &mut ids, &mut events), &world));
        }
    }
    all
}

/// Plays on from `copy` of a world in mid-game, beside the original.
fn assert_goes_on_alike(copy: impl Fn(&World<usize>) -> World<usize>) {
    for seed in 0..40 {
        let (dice, events) = (&mut Dice::new(seed), &mut Events::new());
        let (mut world, mut ids) = lively(dice);
        for _ in 0..30 {
            play(dice, &mut world, &mut ids, events);
        }
        world.remove_body(ids.pop().unwrap()).unwrap();
        let [a, b] = [copy(&world), world].map(|mut world| {
            validate(&world);
            let (dice, mut ids) = (&mut Dice::new(seed), ids.clone());
            (0..30)
                .map(|_| (hash(&world), play(dice, &mut world, &mut ids, events)))
                .collect::<Vec<_>>()
        });
        assert_eq!(a, b);
    }
}

#[test]
fn a_clone_goes_on_as_the_original_does() {
    assert_goes_on_alike(World::clone);
}

#[test]
fn a_world_can_be_shared_between_threads() {
    let (world, _) = lively(&mut Dice::new(0));
    assert_eq!(
        std::thread::scope(|scope| scope.spawn(|| hash(&world)).join().unwrap()),
        hash(&world)
    );
}

#[test]
fn the_hash_sees_each_change_and_no_history() {
    let (mut world, ids) = lively(&mut Dice::new(1));
    let (grid, start) = (world.grids().next().unwrap(), hash(&world));
    let kind = world.cell(grid, 2, 2).unwrap();
    world.set_cell(grid, 2, 2, 9).unwrap();
    validate(&world);
    assert_ne!(hash(&world), start);
    world.set_cell(grid, 2, 2, kind).unwrap();
    world.test_move(ids[0], [30, 30]).unwrap();
    validate(&world);
    assert_eq!(hash(&world), start);
    world.set_tag(ids[0], 77).unwrap();
    assert_ne!(hash(&world), start);
}

#[cfg(feature = "serde")]
mod saved {
    use jostle_collide::Rect;
    use serde_json::Value;

    use super::*;

    #[test]
    fn a_saved_world_goes_on_as_the_original_does() {
        assert_goes_on_alike(|world| {
            serde_json::from_str(&serde_json::to_string(world).unwrap()).unwrap()
        });
    }

    #[test]
    fn a_world_saved_as_version_1_still_loads() {
        let world: World<usize> = serde_json::from_str(include_str!("world-1.json")).unwrap();
        assert_eq!(hash(&world), hash(&lively(&mut Dice::new(5)).0));
    }

    /// The world of version 1's files, with one more body, which has no events.
    fn world_of_version_2() -> World<usize> {
        let (mut world, _) = lively(&mut Dice::new(5));
        let body = Body::new(Circle::new(40, 40, 3)).velocity([70, 0]);
        world.add_body(body.without_events().tag(70)).unwrap();
        world
    }

    #[test]
    fn a_world_saved_as_version_2_still_loads() {
        let text = include_str!("world-2.json");
        assert_eq!(serde_json::from_str::<Value>(text).unwrap()["version"], 2);
        let world: World<usize> = serde_json::from_str(text).unwrap();
        assert_eq!(hash(&world), hash(&world_of_version_2()));
    }

    /// The world of version 1's files, with a raft, and a drift on every free cell.
    fn world_of_version_3() -> World<usize> {
        let (mut world, _) = lively(&mut Dice::new(5));
        let raft = Body::new(Rect::new(20, 20, 40, 40)).carries(Groups::DEFAULT).drift([0, 1]);
        world.add_body(raft.velocity([2, 0]).tag(71)).unwrap();
        let grid = world.grids().next().unwrap();
        world.set_tile_drift(grid, 0, [-1, 0], Groups::ALL).unwrap();
        world
    }

    #[test]
    fn a_world_saved_as_version_3_still_loads() {
        let saved = include_str!("world-3.json");
        assert_eq!(serde_json::from_str::<Value>(saved).unwrap()["version"], 3);
        let [a, b] =
            [serde_json::from_str(saved).unwrap(), world_of_version_3()].map(|mut world| {
                world.step(&mut Events::new()).unwrap();
                hash(&world)
            });
        assert_eq!(a, b);
    }

    /// The world of version 1's files, in which the last body but one, which is soft, queues.
    fn world_of_version_4() -> World<usize> {
        let (mut world, ids) = lively(&mut Dice::new(5));
        let before = hash(&world);
        world.set_queues(ids[ids.len() - 2], true).unwrap();
        assert_ne!(hash(&world), before);
        world
    }

    #[test]
    fn a_world_saved_as_version_4_still_loads() {
        let text = include_str!("world-4.json");
        assert_eq!(serde_json::from_str::<Value>(text).unwrap()["version"], 4);
        let world: World<usize> = serde_json::from_str(text).unwrap();
        assert_eq!(hash(&world), hash(&world_of_version_4()));
    }

    #[test]
    fn every_version_loads_from_a_format_that_does_not_name_its_fields() {
        let versions: [(u8, &[u8], _); 4] = [
            (1, include_bytes!("world-1.postcard"), lively(&mut Dice::new(5)).0),
            (2, include_bytes!("world-2.postcard"), world_of_version_2()),
            (3, include_bytes!("world-3.postcard"), world_of_version_3()),
            (4, include_bytes!("world-4.postcard"), world_of_version_4()),
        ];
        for (version, kept, world) in versions {
            assert_eq!(kept[0], version);
            for bytes in [kept, &postcard::to_allocvec(&world).unwrap()] {
                // What a game saves after its world must not be read as a part of it.
                let (loaded, score): (World<usize>, u8) =
                    postcard::from_bytes(&[bytes, &[77]].concat()).unwrap();
                assert_eq!((hash(&loaded), score), (hash(&world), 77));
                assert!(postcard::from_bytes::<World<usize>>(&bytes[..bytes.len() - 1]).is_err());
            }
        }
    }

    #[test]
    fn a_body_without_events_has_none_after_loading() {
        let saved = serde_json::to_string(&world_of_version_2()).unwrap();
        let loaded = serde_json::from_str(&saved).unwrap();
        let [a, b] = [loaded, world_of_version_2()].map(|mut world| {
            let mut events = Events::new();
            world.step(&mut events).unwrap();
            assert!(!events.is_empty() && events.iter().all(|event| event.tag != 70));
            assert_ne!(world.position(world.bodies().last().unwrap()), Some([110, 40].into()));
            hash(&world)
        });
        assert_eq!(a, b);
    }

    #[test]
    fn damaged_data_is_an_error_or_a_world_that_works() {
        fn numbers<'v>(value: &'v mut Value, all: &mut Vec<&'v mut Value>) {
            match value {
                Value::Number(_) => all.push(value),
                Value::Array(items) => items.iter_mut().for_each(|item| numbers(item, all)),
                Value::Object(entries) => entries.values_mut().for_each(|item| numbers(item, all)),
                _ => {}
            }
        }

        crate::rooms::cases(1_000, |dice| {
            let (mut world, mut ids) = lively(dice);
            for _ in 0..3 {
                play(dice, &mut world, &mut ids, &mut Events::new());
            }
            let (mut saved, mut all) = (serde_json::to_value(&world).unwrap(), Vec::new());
            numbers(&mut saved, &mut all);
            let place = dice.int(0, all.len() as i32 - 1) as usize;
            *all[place] = dice.pick(&[0, 1, 2, -1, 40, i32::MIN, i32::MAX]).into();
            if let Ok(mut world) = serde_json::from_value::<World<usize>>(saved) {
                validate(&world);
                assert!(world.step(&mut Events::new()).is_ok());
                validate(&world);
            }
        });
    }
}
