"""The random rooms of `crates/collide/tests/world/rooms.rs`, made through the package.

Each throw of the dice must come in the same order as there.
"""

from contextlib import suppress

from jostle_collide import World

PEN = 96


def standard(**shape):
    """The shape in the form that a world keeps it in."""
    world = World()
    return world.shape(world.add_wall(**shape))


class Dice:
    def __init__(self, seed):
        self.state = seed * 0x9E3779B97F4A7C15 % 2**64 ^ 0x12345678
        self.grain = [256, 1024, 512, 1][seed % 4] / 256

    def int(self, low, high):
        self.state = (self.state * 6364136223846793005 + 1442695040888963407) % 2**64
        return low + ((self.state >> 32) * (high - low + 1) >> 32)

    def one_in(self, count):
        return self.int(1, count) == 1

    def pick(self, *choices):
        return choices[self.int(0, len(choices) - 1)]

    def px(self, low, high):
        return self.int(int(low / self.grain), int(high / self.grain)) * self.grain

    def size(self, most):
        return max(self.px(0, most), self.grain)

    def point(self, low, high, origin=(0, 0)):
        return [part + self.px(low, high) for part in origin]

    def delta(self, most):
        x, y = self.point(-most, most)
        return self.pick((x, y), (x, y), (x, y), (x, x), (x, -x), (x, 0), (0, y))

    def hitbox(self, room, most):
        if self.one_in(2):
            return {"box": (*self.point(0, room), self.size(most), self.size(most))}
        return {"circle": (*self.point(0, room), self.size(most // 2))}

    def shape(self, room, most):
        while True:
            at = self.point(0, room)
            points = [self.point(-most, most, at) for _ in range(self.int(3, 6))]
            match self.int(0, 5):
                case 0 | 1:
                    shape = self.hitbox(room, most)
                case 2 | 3:
                    shape = {"polygon": points}
                case 4:
                    shape = {"chain": points[1:]}
                case _:
                    shape = {"mask": {"at": at, "rows": [[self.one_in(3) for _ in range(7)] for _ in range(5)]}}
            with suppress(ValueError):
                return standard(**shape)


def holding(tag, **options):
    return {**options, "data": {"tag": tag, **options}}


def lively(dice):
    """A pen with every kind of solid and of body. Each thing holds its tag and its options."""
    world = World()
    for box in (-1, -1, PEN + 2, 1), (-1, PEN, PEN + 2, 1), (-1, 0, 1, PEN), (PEN, 0, 1, PEN):
        world.add_wall(**holding(100, box=box))
    for _ in range(dice.int(0, 5)):
        world.add_wall(**holding(100, **dice.shape(PEN, 20)))
    for _ in range(dice.int(0, 2)):
        world.add_wall(**holding(101, sensor=True, **dice.shape(PEN, 30)))
    slope = standard(polygon=[(0, 16), (16, 0), (16, 16)])
    tiles = {1: {}, 2: slope, 3: dice.shape(16, 8), 4: {"sensor": True, "group": "sensed"}}
    cells = [dice.int(1, 4) if dice.one_in(6) else 0 for _ in range(36)]
    world.add_grid(**holding(102, cells=cells, columns=6, tiles=tiles))

    ids, massive = [], dice.pick(1, 2, 9)
    for _ in range(dice.int(1, 30)):
        body = dice.hitbox(PEN - 1, 20)
        if world.is_free(**body):
            body["response"] = dice.pick(*["slide"] * 6, "bounce", "stop", "vanish", "cross")
            body["unstoppable"] = dice.one_in(8)
            body["mass"] = dice.pick(1, 1, 2, 3, 1000) if dice.one_in(massive) else 0
            body["nudge"] = dice.px(1, 8) if dice.one_in(4) else 0
            ids.append(world.add_body(**holding(len(ids), **body)))
    ids += [world.add_body(**holding(50 + number, soft=1, **dice.hitbox(PEN, 10))) for number in range(6)]
    world.attach(ids[0], circle=(6, 0, 9), data={"tag": 60, "carrier": ids[0]})
    world.ignore_pair(ids[1], ids[2])
    return world, ids
