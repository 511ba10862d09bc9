"""jostle's package, as it is installed."""

import numpy as np
from jostle_collide import World
from movers import Layout, Vectors


class Steps:
    """All bodies move at once."""

    def __init__(self, layout: Layout) -> None:
        self.world = World()
        self.world.add_grid(tile=layout.tile, columns=layout.columns, cells=layout.cells, solid=[1])
        for box in layout.walls:
            self.world.add_wall(box=box)
        self.bodies = [self.world.add_body(box=box) for box in layout.boxes]

    def steer(self, velocities: Vectors) -> None:
        self.world.set_velocities(self.bodies, velocities)

    def step(self) -> None:
        self.world.step()

    def positions(self) -> Vectors:
        return np.asarray(self.world.positions(self.bodies))


class StepsWithEvents(Steps):
    """Each step is followed by the making of all of its events."""

    def step(self) -> None:
        self.world.step()
        self.world.events()


class Moves(Steps):
    """The bodies move one by one."""

    def steer(self, velocities: Vectors) -> None:
        self.dx, self.dy = velocities.T.tolist()

    def step(self) -> None:
        for body, dx, dy in zip(self.bodies, self.dx, self.dy, strict=True):
            self.world.move_body(body, (dx, dy))
