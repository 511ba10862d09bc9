"""The form of a saved world.

It is a line of JSON, with what only the packages know, and then the crate's own saved world in the format `postcard`.
The npm package reads and writes the same.
"""

import json
import math
import reprlib
from typing import Any

FORMAT = "jostle-collide"
VERSION = 1
DAMAGED = "the saved world is damaged, or is from a newer version of jostle-collide"


def pack(world: bytes, groups: list[str], data: list[tuple[int, Any]]) -> bytes:
    """Joins the parts of a world."""
    for number, value in data:
        _require_json(number, value, ())
    head = {"format": FORMAT, "version": VERSION, "groups": groups, "data": data}
    return json.dumps(head, separators=(",", ":")).encode() + b"\n" + world


def unpack(saved: bytes) -> tuple[bytes, list[str], list[tuple[int, Any]]]:
    """Gives what `pack` took."""
    try:
        line, _, world = memoryview(saved).tobytes().partition(b"\n")
    except TypeError:
        raise TypeError(f"the saved world is {reprlib.repr(saved)}, but must be bytes") from None
    try:
        head = json.loads(line)
    except (ValueError, RecursionError):
        head = None
    if not isinstance(head, dict) or head.get("format") != FORMAT:
        raise ValueError("these bytes are not a saved world")
    groups, data = head.get("groups"), head.get("data")
    if head.get("version") != VERSION or not isinstance(groups, list) or not isinstance(data, list):
        raise ValueError(DAMAGED)
    if not all(isinstance(entry, list) and len(entry) == 2 for entry in data):
        raise ValueError(DAMAGED)
    return world, groups, [(number, value) for number, value in data]


def _require_json(number: int, value: object, parents: tuple[int, ...]) -> None:
    """Refuses what JSON would lose or change in silence, but for a tuple, which comes back as a list."""
    if value is None or type(value) in (str, bool, int) or (isinstance(value, float) and math.isfinite(value)):
        return
    if isinstance(value, list | tuple) and id(value) not in parents:
        parts = list(value)
    elif isinstance(value, dict) and id(value) not in parents and all(type(key) is str for key in value):
        parts = list(value.values())
    else:
        raise TypeError(
            f"the data of {number} holds {reprlib.repr(value)}, which JSON cannot: "
            "give save() a function that converts it, or use pickle"
        )
    for part in parts:
        _require_json(number, part, (*parents, id(value)))
