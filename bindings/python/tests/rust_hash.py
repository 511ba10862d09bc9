"""Values as the bytes that Rust's `Hash` writes, which is how the crate's tests work out their pinned hash."""

import math
from struct import pack

KINDS = ["hit", "crush", "enter", "exit"]
RESPONSES = ["ignore", "cross", "slide", "bounce", "stop", "vanish"]
SHAPES = ["box", "circle", "polygon", "chain", "mask"]


def fnv(data):
    state = 0xCBF29CE484222325
    for byte in data:
        state = (state ^ byte) * 0x100000001B3 & 0xFFFFFFFFFFFFFFFF
    return long(state)


def parts(number):
    """The type, the slot and the generation of an id, which is also the order in which Rust sorts ids."""
    return number % 4 - 1, (number >> 2) % 2**22, number >> 24


def long(number):
    return pack("<Q", int(number))


def ints(*numbers):
    return pack(f"<{len(numbers)}i", *map(int, numbers))


def pixels(*lengths):
    return ints(*(length * 256 for length in lengths))


def listed(items):
    return long(len(items)) + b"".join(items)


def key(number):
    return ints(*parts(number)[1:])


def any_id(number):
    return long(parts(number)[0]) + key(number)


def shape(options):
    [(name, value)] = options.items()
    if name in ("box", "circle"):
        fields = pixels(*value)
    elif name == "mask":
        rows = value["rows"]
        words = [ints(sum((sign == "#") << x for x, sign in enumerate(row))) for row in rows]
        fields = pixels(*value["at"]) + ints(len(rows[0]), len(rows)) + listed(words)
    else:
        fields = listed([pixels(*point) for point in value])
    return long(SHAPES.index(name)) + fields


def surface(options):
    return pack("<I?ii", 2 if "group" in options else 1, options.get("sensor"), 0, 0)


def event(it):
    normal = ints(*(math.copysign(math.floor(abs(part) * 65536 + 0.5), part) for part in it.normal))
    head = long(KINDS.index(it.kind)) + long(it.time * 2**48) + key(it.body) + any_id(it.other)
    return head + pixels(*it.position) + normal + listed([pack("<iiH", *cell) for cell in it.cells])


def impact(hit):
    return long(1) + long(hit.time * 2**48) + pixels(*hit.position) + any_id(hit.id) if hit else long(0)


def body(world, number, options):
    carrier = long(1) + ints(parts(options["carrier"])[1]) if "carrier" in options else long(0)
    level = RESPONSES.index(options.get("response", "slide"))
    return (
        shape(world.hitbox(number))
        + pixels(*world.velocity(number))
        + pack("?", world.is_active(number))
        + carrier
        + ints(1, options.get("mass", 0))
        + pixels(options.get("nudge", 0), options.get("soft", 0))
        + pack("?", options.get("unstoppable"))
        + listed([ints(-(level >= each)) for each in range(1, 6)])
    )


def wall(world, number, options):
    return shape(world.shape(number)) + surface(options)


def grid(_world, _number, options):
    def mix(bits):
        return (bits ^ bits >> 31) * 0x9E3779B97F4A7C15 % 2**64

    cells, columns = options["cells"], options["columns"]
    digest = sum(mix(mix(mix(place << 16 | kind))) for place, kind in enumerate(cells) if kind)
    data = long(3) + pixels(0, 0, 16, 16) + ints(columns, len(cells) / columns) + long(digest % 2**64)
    for kind, tile in options["tiles"].items():
        data += ints(kind) + (long(1) + listed([shape(tile)]) if tile.keys() & SHAPES else long(0)) + surface(tile)
    return data


def whole_world(world, ignored, inside):
    """A world that has no empty slot and no exit due, with the pairs that it ignores and those that are inside."""
    data = []
    for numbers, write in (world.bodies(), body), (world.walls(), wall), (world.grids(), grid):
        data.append(ints(len(numbers), 0))
        data += [key(it) + write(world, it, world.data(it)) + long(world.data(it)["tag"]) for it in numbers]
    data.append(ints(len(ignored), len(inside), 0, *(parts(it)[1] for pair in ignored for it in pair)))
    data += [key(one) + any_id(other) for one, other in sorted(inside, key=lambda pair: list(map(parts, pair)))]
    return b"".join(data)
