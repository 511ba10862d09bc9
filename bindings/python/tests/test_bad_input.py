import re
from math import inf, nan

import numpy as np
import pytest
from jostle_collide import World

world, box = World(), (0, 0, 8, 8)
hero, gone, far = (world.add_body(box=(x, 0, 8, 8), data=x) for x in (0, 20, 1_999_999))
sword = world.attach(far, box=(0, 100, 1, 1))
wall, grid = world.add_wall(box=(100, 0, 1, 64)), world.add_grid(at=(0, 200), rows=["#."])
world.remove_body(gone)

CASES = {
    TypeError: {
        "delta[0] is '5', but must be a number": lambda: world.move_body(hero, ("5", 0)),
        "delta is 5, but must be a sequence of 2 numbers": lambda: world.move_body(hero, 5),
        "delta is {1, 2}": lambda: world.move_body(hero, {1, 2}),
        "body is 2, but must be the id of a body, not of a wall": lambda: world.move_body(wall, (1, 0)),
        "body is None": lambda: world.position(None),
        "body is True": lambda: world.remove_body(True),
        "unknown option 'mas': the options are box, circle": lambda: world.add_body(box=box, mas=1),
        "unknown option 'sensor'": lambda: world.at_point((0, 0), sensor=True),
        "but has box and circle": lambda: world.add_body(box=box, circle=(0, 0, 1)),
        "exactly one of box, circle, polygon, chain, mask, but has none": world.add_wall,
        "box is (0, 0, 8), but must be a sequence of 4 numbers": lambda: world.add_body(box=(0, 0, 8)),
        "box is '0088'": lambda: world.add_body(box="0088"),
        "polygon[0] is 0": lambda: world.add_wall(polygon=range(10**12)),
        "sensor is 1, but must be True or False": lambda: world.add_wall(box=box, group="new", sensor=1),
        "ignore is 'no'": lambda: world.ignore_pair(hero, far, "no"),
        "group is 3": lambda: world.add_body(box=box, group=3),
        "against is ['a']": lambda: world.add_body(box=box, against=["a"]),
        "name is 7": lambda: world.add_body(box=box, name=7),
        "needs solid or tiles": lambda: world.add_grid(rows=[[1]]),
        "either rows, or cells and columns": lambda: world.add_grid(solid=[1]),
        "a key of tiles is 'rock'": lambda: world.add_grid(rows=[[1]], tiles={"rock": {}}),
        "tiles[1] has the unknown option 'solid'": lambda: world.add_grid(rows=[[1]], tiles={1: {"solid": True}}),
        "rows[0] is 1": lambda: world.add_grid(rows=[1, 0], solid=[1]),
        "bodies[1] is 2": lambda: world.set_velocities([hero, wall], [1, 1, 1, 1]),
        "velocities[0] is array(": lambda: world.set_velocities([hero], np.zeros((1, 3))),
        "source is {}": lambda: world.copy_from({}),
        "the saved world is 'text'": lambda: World.load("text"),
    },
    ValueError: {
        "delta[0] is nan, but must be a number": lambda: world.move_body(hero, (nan, 0)),
        "box[1] is inf": lambda: world.add_body(box=(0, inf, 8, 8)),
        "position[0] is 1000000": lambda: world.teleport(hero, (10**400, 0)),
        "x is 3000000, but must be from -2000000 to 2000000": lambda: world.teleport(hero, (3e6, 0)),
        "the move along y is 40000": lambda: world.set_velocity(hero, (0, 40_000)),
        "the width is -1": lambda: world.add_body(box=(0, 0, -1, 8), group="new"),
        "nudge is -2": lambda: world.set_nudge(hero, -2),
        "mass is 0.5, but must be a whole number": lambda: world.add_body(box=box, mass=0.5),
        "response is 'slid', but must be one of 'ignore'": lambda: world.add_body(box=box, response="slid"),
        "against.new is 'x'": lambda: world.add_body(box=box, against={"new": "x"}),
        '"g31" is past the limit of 32 groups': lambda: world.set_groups(hero, [f"g{n}" for n in range(32)]),
        "body 9 would move past": lambda: world.move_body(far, (5, 0)),
        "body 13 would move past": lambda: world.set_positions([hero, far], [5, 5, 0, 1_999_999]),
        "body 13 is attached": lambda: world.set_velocity(sword, (1, 0)),
        "velocities[1][1] is np.float64(nan)": lambda: world.set_velocities([hero, far], np.array([[1, 1], [1, nan]])),
        "velocities has 2 pairs, but there are 1 bodies": lambda: world.set_velocities([hero], np.ones(4)),
        "an even number": lambda: world.set_velocities([hero], np.ones(3)),
        "a polygon needs 3": lambda: world.add_wall(polygon=[]),
        "crosses itself": lambda: world.add_wall(polygon=[(0, 0), (9, 9), (9, 0), (0, 9)]),
        "one_way is (0, 0), but must be a direction": lambda: world.add_wall(box=box, one_way=(0, 0)),
        "rows[0][1] is 'é'": lambda: world.add_grid(rows=["#é"]),
        "rows[0][0] is -1": lambda: world.add_grid(rows=[[-1]], solid=[1]),
        "cells[1] is 65536": lambda: world.add_grid(cells=[0, 65_536], columns=2, solid=[1]),
        "3 cells do not fill rows of 2": lambda: world.add_grid(cells=[0, 0, 0], columns=2, solid=[1]),
        "rows has 400000000 cells": lambda: world.add_grid(rows=["." * 20_000] * 20_000),
        "a cell's width is 0": lambda: world.add_grid(tile=0, rows=["#"]),
        "drift is (40000, 0)": lambda: world.set_tile(grid, 1, box=box, drift=(40_000, 0)),
        "not a saved world": lambda: World.load(bytes(9)),
    },
    KeyError: {
        "body 5 is not in this world": lambda: world.move_body(gone, (1, 0)),
        "body 5 is not in this world: has": lambda: world.data(gone),
        "body 5 is not in this world: has it": lambda: world.set_velocities([hero, gone], [1, 1, 1, 1]),
        "grid 7 is not in this world": lambda: world.cell(7, 0, 0),
    },
    IndexError: {"no cell at column 2, row 0": lambda: world.set_cell(grid, 2, 0, 1)},
}


@pytest.mark.parametrize(("error", "message"), [(error, message) for error in CASES for message in CASES[error]])
def test_a_refused_call_names_the_value_and_changes_nothing(error, message):
    before = world.save()
    with pytest.raises(error, match=re.escape(message)):
        CASES[error][message]()
    assert world.save() == before
    assert world.test_move(hero, (500, 0)).position == (92, 0)


def test_a_step_that_is_refused_moves_nothing():
    copy = world.clone()
    copy.set_velocities([hero, far], [1, 0, 5, 0])
    before = copy.hash()
    with pytest.raises(ValueError, match="body 9 would move past"):
        copy.step()
    assert (copy.hash(), copy.events()) == (before, [])
