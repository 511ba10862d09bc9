from array import array

import numpy as np
import pygame
import pytest
from jostle_collide import Cell, Event, Found, Impact, Moved, World


def kinds(events):
    return [(event.kind, event.data, event.other_data) for event in events]


def test_a_fast_shot_stops_flush_at_a_thin_wall():
    world = World()
    wall = world.add_wall(box=(100, 0, 1, 64), data="wall")
    shot = world.add_body(box=(0, 30, 4, 4), data="shot")
    hit = Event("hit", 0.75, shot, "shot", wall, "wall", (96, 30), (-1, 0), "slide", [])
    assert world.test_move(shot, (128, 0)) == Moved((96, 30), (128, 0), [hit])
    assert world.position(shot) == (0, 30)
    assert world.move_body(shot, (128, 0)) == Moved((96, 30), (128, 0), [hit])
    assert (world.position(shot), world.type_of(wall)) == ((96, 30), "wall")


def test_it_takes_the_sequences_of_pygame_and_numpy():
    world = World()
    world.add_wall(box=pygame.Rect(100, 0, 1, 64))
    world.add_wall(polygon=[pygame.Vector2(0, 50), np.array([9, 50]), (0, 59)])
    hero = world.add_body(box=pygame.FRect(0.5, 30, 4, 4), velocity=pygame.Vector2(1, 0), queues=np.True_)
    assert world.move_body(np.int64(hero), pygame.Vector2(1000, 0)).position == (96, 30)
    world.set_velocities([hero], [pygame.Vector2(2, 3)])
    assert world.velocity(hero) == (2, 3)


@pytest.mark.parametrize(
    "grid",
    [
        {"rows": [[0, 1], [1]], "solid": {1}},
        {"rows": np.array([[0, 1], [1, 0]]), "tiles": {1: {}}},
        {"rows": np.eye(2) == 0, "solid": range(1, 2)},
        {"cells": bytes([0, 1, 1, 0]), "columns": 2, "solid": [1], "tile": pygame.Vector2(16, 16)},
    ],
)
def test_rows_flat_cells_and_signs_make_the_same_grid(grid):
    world, from_signs = World(), World()
    world.add_grid(**grid)
    from_signs.add_grid(rows=[".#", "#"])
    assert world.hash() == from_signs.hash() != World().hash()


def test_cells_and_tiles_can_be_read_and_changed():
    world = World()
    tiles = {2: {"box": (4, 0, 4, 8)}, 3: {"shapes": [], "group": "mud"}, 4: {"drift": (0, 1)}}
    grid = world.add_grid(tile=8, at=(8, 0), rows=[[3, 1, 2, 4]], solid=[1], tiles=tiles)
    hero = world.add_body(box=(0, 0, 4, 4))
    assert world.move_body(hero, (99, 0)).events[0].cells == [Cell(column=1, row=0, kind=1)]
    assert world.terrain(hero, "mud") == [Found(grid, None, Cell(0, 0, 3), ["mud"], False)]
    assert world.terrain(hero, "ice") == []
    world.set_cell(grid, 1, 0, 0)
    assert world.move_body(hero, (99, 0)).position == (24, 0)
    world.set_tile(grid, 2, sensor=True)
    assert world.move_body(hero, (10, 0)).events[0].kind == "enter"
    assert (world.floor(hero).cell.kind, world.move_body(hero, (0, 0)).position) == (4, (34, 1))
    assert (world.cell(grid, 2, 0), world.cell(grid, -1, 0), world.cell_at(grid, (0, 0))) == (2, None, None)
    assert (world.cell_at(grid, (17, 1)), world.cell_bounds(grid, 1, 0)) == ((1, 0, 0), (16, 0, 8, 8))
    world.remove_grid(grid)
    assert (world.grids(), world.floor(hero)) == ([], None)


@pytest.mark.parametrize(
    ("options", "change"),
    [
        ({"group": ["a", "b"]}, lambda world, body: world.set_groups(body, {"b", "a"})),
        ({"response": "stop"}, lambda world, body: world.set_response(body, "stop")),
        ({"against": {"a": "cross"}}, lambda world, body: world.set_response(body, "cross", "a")),
        ({"moves": "fly"}, lambda world, body: world.set_response(body, "ignore", against="water")),
        ({"velocity": (1, 2)}, lambda world, body: world.set_velocity(body, (1, 2))),
        ({"box": (5, 6, 8, 8)}, lambda world, body: world.teleport(body, (5, 6))),
        ({"box": None, "circle": (1, 2, 3)}, lambda world, body: world.set_hitbox(body, circle=(1, 2, 3))),
        ({"mass": 2**32 - 1}, lambda world, body: world.set_mass(body, 2**32 - 1)),
        ({"nudge": 2}, lambda world, body: world.set_nudge(body, 2)),
        ({"soft": 2}, lambda world, body: world.set_soft(body, 2)),
        ({"queues": True}, lambda world, body: world.set_queues(body, True)),
        ({"carries": "a"}, lambda world, body: world.set_carries(body, "a")),
        ({"drift": (1, 2)}, lambda world, body: world.set_drift(body, (1, 2))),
    ],
)
def test_each_setter_does_what_its_option_does(options, change):
    made, changed = World(), World()
    made.add_body(**{"box": (0, 0, 8, 8), **options})
    body = changed.add_body(box=(0, 0, 8, 8))
    assert changed.hash() != made.hash()
    change(changed, body)
    assert changed.save() == made.save()


def test_a_body_can_be_read_switched_off_and_made_to_ignore_another():
    world = World()
    ball = world.add_body(circle=(4, 4, 4), group=["ball", "toy"], response="bounce", velocity=(8, 0))
    post = world.add_body(box=(12, -8, 8, 24), events=False)
    world.step()
    assert (world.velocity(ball), world.hitbox(ball)) == ((-8, 0), {"circle": (4, 4, 4)})
    assert (world.bounds(ball), world.groups(ball)) == ((0, 0, 8, 8), ["ball", "toy"])
    assert (world.events(ball), world.events(post)) == (world.events(), [])
    world.ignore_pair(ball, post)
    assert world.test_move(ball, (40, 0)).position == (44, 4)
    world.ignore_pair(ball, post, ignore=False)
    assert world.test_move(ball, (40, 0)).position != (44, 4)
    world.set_active(post, False)
    assert (world.is_active(post), world.test_move(ball, (40, 0)).position) == (False, (44, 4))


def test_queries_find_what_their_filter_lets_through():
    world = World()
    hero = world.add_body(box=(0, 0, 8, 8), name="hero")
    bat = world.add_body(circle=(8, 4, 3), group="enemy", name="bat")
    world.add_wall(box=(0, 0, 30, 8), sensor=True, name="zone")
    wall = world.add_wall(box=(20, 0, 4, 8), name="wall")

    def names(**wanted):
        return [found.data for found in world.overlapping(box=(0, 0, 40, 8), **wanted)]

    assert names() == ["hero", "bat", "wall"]
    assert (names(group="enemy"), names(group="unused"), names(ignore="enemy", without=hero)) == (["bat"], [], ["wall"])
    assert (names(solids=False), names(bodies=False, sensors=True)) == (["hero", "bat"], ["zone", "wall"])
    assert (world.at_point((21, 1))[0].id, world.is_free(circle=(15, 4, 2))) == (wall, True)
    assert world.overlapping_pairs() == [(hero, bat)]
    assert world.ray((12, 4), (28, 4)) == Impact(wall, "wall", None, ["default"], False, 0.5, (20, 4), (-1, 0))
    assert (world.cast((99, 0), box=(12, 0, 4, 4)).position, world.ray((0, 20), (9, 20))) == ((16, 0), None)


def test_shapes_come_back_as_they_went_in_and_those_of_tiles_in_their_places():
    world = World()
    mask = {"at": (1, 2), "rows": ["#" + "." * 38 + "#", ".#" + "." * 38]}
    for shape in {"box": (1, 2, 3, 4)}, {"circle": (1, 2, 3)}, {"chain": [(0, 0), (5, 7)]}, {"mask": mask}:
        assert world.shape(world.add_wall(**shape)) == shape
    world.add_grid(at=(100, 0), rows=[[0, 7]], tiles={7: {"circle": (8, 8, 4)}})
    assert [it.shape for it in world.shapes((100, 0, 64, 16))] == [{"circle": (124, 8, 4)}]


PAIRS = np.array([[1, 2], [3, 40], [5, 60]])


@pytest.mark.parametrize(
    "vectors",
    [
        *(PAIRS.astype(kind) for kind in ("f8", "f4", "f2", ">f8", "i4")),
        np.asfortranarray(PAIRS, "f8"),
        PAIRS.repeat(2, axis=0).astype("f8")[::2],
        memoryview(PAIRS),
        array("d", PAIRS.flat),
        PAIRS.tolist(),
        PAIRS.flatten().tolist(),
    ],
)
def test_a_crowds_velocities_and_positions_go_in_and_out_at_once(vectors):
    world = World()
    ids = np.array([world.add_body(box=(0, 0, 1, 1)) for _ in PAIRS])
    world.set_positions(ids, vectors)
    world.set_velocities(ids, vectors)
    world.step()
    assert np.array_equal(np.asarray(world.positions(ids)), 2 * PAIRS)
    assert world.velocities(ids).tolist() == PAIRS.tolist()
    world.set_velocities([], world.positions([]))
    assert np.asarray(world.positions([])).shape == (0, 2)


def test_the_exits_of_removed_things_still_carry_their_values():
    world = World()
    hero = world.add_body(box=(0, 0, 8, 8), name="hero")
    knight = world.add_body(box=(20, 0, 8, 8), name="knight")
    sword = world.attach(knight, box=(-16, 0, 8, 8), name="sword")
    assert world.attached(knight) == [sword]
    world.step()
    world.remove_body(knight)
    exits = [("exit", "hero", "sword"), ("exit", "sword", "hero")]
    for copy in world.clone(), World.load(world.save()):
        copy.step()
        copy.move_body(hero, (1, 0))
        assert kinds(copy.events()) == exits
    assert kinds(world.move_body(hero, (1, 0)).events) == exits
    assert kinds(world.events()) == [("enter", *both) for _, *both in exits]
    assert (sword in world, world.bodies()) == (False, [hero])


def test_each_body_gets_its_own_events_of_the_last_step_in_order():
    world = World()
    world.add_grid(rows=["####", "#..#", "#..#", "####"])
    ids = [world.add_body(box=(14 + 6 * n, 20, 4, 4), velocity=(9 * n, 40), response="bounce") for n in (1, 2, 3)]
    for _ in range(9):
        world.step()
        assert len(world.events()) >= 3
        for body in ids:
            assert world.events(body) == [event for event in world.events() if event.body == body]
