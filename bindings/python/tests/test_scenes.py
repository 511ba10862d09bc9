"""Each scene's walls, bodies and grid go into the package as they stand in the file."""

import json
import subprocess

import pytest
from checkout import CHECKOUT, JOSTLE
from jostle_collide import World

SCENES = sorted(CHECKOUT.glob("scenes/**/*.json"))
assert len(SCENES) > 70


def short(numbers):
    return [round(number, 8) for number in numbers]


def describe(tick, event):
    told = {
        "tick": tick,
        "time": round(event.time, 8),
        "kind": event.kind,
        "body": event.data,
        "with": event.other_data,
    }
    if event.normal != (0, 0):
        told["normal"] = short(event.normal)
    if event.cells:
        told["cells"] = [[cell.column, cell.row] for cell in event.cells]
    return told


def simulate(scene):
    world = World()
    if "grid" in scene:
        world.add_grid(name="grid", **scene["grid"])
    for number, wall in enumerate(scene.get("walls", [])):
        world.add_wall(**{"name": f"wall{number}", **wall})
    ids = {body["name"]: world.add_body(**body) for body in scene.get("bodies", [])}

    def positions():
        return {name: list(world.position(body)) for name, body in ids.items()}

    events, trace = [], []
    for tick in [each for each in scene.get("ticks", []) for _ in range(each.get("repeat", 1))]:
        for name in tick.get("unstick", []):
            world.unstick(ids[name])
        if "move" in tick or "unstick" not in tick:
            world.set_velocities(list(ids.values()), [tick.get("move", {}).get(name, (0, 0)) for name in ids])
            world.step()
            ordered = sorted(world.events(), key=lambda event: (event.time, event.data, event.other_data))
            events += [describe(len(trace), event) for event in ordered]
        trace.append(positions())
    impacts = [world.ray(ray["from"], ray["to"], ignore="water") for ray in scene.get("rays", [])]
    rays = [hit and {"at": list(hit.position), "normal": short(hit.normal), "with": hit.data} for hit in impacts]
    return {"bodies": positions(), "events": events, "rays": rays, "trace": trace}


@pytest.mark.parametrize("file", SCENES, ids=lambda file: file.stem)
def test_a_scene_ends_as_in_jostle_sim(file):
    expected = json.loads(subprocess.check_output([JOSTLE, "sim", "--trace", file]))
    assert simulate(json.loads(file.read_bytes())) == expected
