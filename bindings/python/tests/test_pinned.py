"""The long mixed simulation of `crates/collide/tests/world/state.rs`, played through the package alone."""

import re

from checkout import CHECKOUT
from rooms import PEN, Dice, holding, lively
from rust_hash import event, fnv, impact, listed, long, whole_world


def play(dice, world, ids):
    """Plays one tick. It gives the events of a single move, if one was made, and what the step and two queries told."""
    one, start, moved = dice.int(1, len(ids) - 1), dice.point(0, PEN), []
    world.set_velocity(ids[one], dice.delta(dice.pick(2, 6, 60)))
    match dice.int(0, 19):
        case 0:
            world.teleport(ids[one], start)
        case 1:
            world.unstick(ids[one])
        case 2:
            moved = world.move_body(ids[0], dice.delta(9)).events
        case 3:
            world.remove_body(ids[one])
            response = dice.pick("slide", "bounce", "cross", "vanish")
            ids[one] = world.add_body(**holding(one, response=response, mass=2, **dice.hitbox(PEN, 12)))
    world.step()
    ray = world.ray(start, [a + b for a, b in zip(start, dice.delta(90), strict=True)])
    hitbox = dice.hitbox(PEN, 6)
    return moved, world.events(), [ray, world.cast(dice.delta(90), **hitbox)]


def test_8000_ticks_of_all_that_a_game_might_do_reach_the_crates_pinned_hash():
    state = long(0)
    for seed in range(8):
        dice = Dice(seed)
        world, ids = lively(dice)
        pair, inside = ids[1:3], set()
        for _ in range(1000):
            moved, events, impacts = play(dice, world, ids)
            for each in moved + events:
                if each.kind in ("enter", "exit"):
                    inside ^= {(each.body, each.other)}
            told = fnv(listed([event(each) for each in events]) + listed([impact(hit) for hit in impacts]))
            state = fnv(state + told + whole_world(world, [pair] if all(it in world for it in pair) else [], inside))
    source = (CHECKOUT / "crates/collide/tests/world/state.rs").read_text("utf-8")
    assert state == long(int(re.search(r"PINNED: u64 = (\w+);", source)[1], 16))
