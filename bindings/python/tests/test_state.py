"""A world as a value: clones, saving, and memory."""

import copy
import gc
import pickle
import weakref
from contextlib import suppress

import pytest
from checkout import CHECKOUT
from jostle_collide import World
from rooms import Dice, lively


class Sprite:
    def __init__(self, world=None):
        self.world = world


def test_every_kind_of_copy_goes_on_as_the_original_does():
    dice = Dice(3)
    world, ids = lively(dice)
    world.set_velocities(ids, [dice.delta(6) for _ in ids])
    for thing in world.bodies() + world.walls() + world.grids():
        world.set_data(thing, [world.data(thing)["tag"]])
    reused, start, ends = lively(dice)[0], world.hash(), []
    reused.copy_from(world)
    pickled, loaded = pickle.loads(pickle.dumps(world)), World.load(bytearray(world.save()))
    for each in world.clone(), copy.copy(world), copy.deepcopy(world), reused, pickled, loaded, world:
        assert each.hash() == start
        for _ in range(50):
            each.step()
        ends.append((each.hash(), each.events(), each.data(ids[0])))
    assert ends[0][0] != start
    assert all(end == ends[0] for end in ends)


def test_the_first_saved_format_opens_with_the_hash_that_it_has_in_rust():
    world = World.load((CHECKOUT / "bindings/saved-1.bin").read_bytes())
    [hero] = world.bodies()
    assert (world.data(hero), world.groups(hero)) == ({"name": "héro", "lives": 3}, ["heroes"])
    made = World()
    made.add_grid(rows=[".#~"])
    made.add_wall(circle=(8, 40, 4), sensor=True)
    made.add_body(box=(0, 0, 8, 8), group="heroes", moves="swim", velocity=(0.5, 0))
    assert world.hash() == made.hash() == 0xB02FDA4922C3F6AF


@pytest.mark.parametrize("data", [Sprite(), float("nan"), {1: 2}, [{3}]])
def test_a_value_that_json_would_spoil_is_refused_unless_it_is_converted(data):
    world = World()
    body = world.add_body(box=(0, 0, 1, 1), data=data)
    with pytest.raises(TypeError, match=r"^the data of 1 holds .*give save\(\) a"):
        world.save()
    assert World.load(world.save(lambda _: "key"), {"key": data}.get).data(body) is data


def test_a_damaged_world_is_an_error_or_a_world_that_works():
    saved = lively(Dice(1))[0].save(lambda data: data["tag"])
    for place in range(len(saved)):
        with pytest.raises(ValueError, match="saved world"):
            World.load(saved[:place])
        damaged = bytearray(saved)
        damaged[place] ^= 1 << place % 8
        with suppress(ValueError):
            World.load(damaged).step()


@pytest.mark.parametrize("tick", [lambda world, _: world.step(), lambda world, hero: world.move_body(hero, (0, 0))])
def test_a_world_lets_go_of_the_values_of_removed_things_and_is_free_by_then(tick):
    world, seen = World(), []
    hero = world.add_body(box=(0, 0, 1, 1))
    shot = world.add_body(box=(9, 0, 1, 1), data=Sprite())
    for body in shot, world.attach(shot, box=(0, 0, 1, 1), data=Sprite()):
        weakref.finalize(world.data(body), lambda: seen.append(world.bodies()))
    world.remove_body(shot)
    tick(world, hero)
    tick(world, hero)
    assert seen == [[hero], [hero]]


def test_a_value_may_hold_its_own_world():
    world = World()
    body = world.add_body(box=(0, 0, 1, 1), data=Sprite(world))
    loaded = pickle.loads(pickle.dumps(world))
    assert loaded.data(body).world is loaded
    reference = weakref.ref(world)
    del world
    gc.collect()
    assert reference() is None
