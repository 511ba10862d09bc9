"""pymunk, with bodies that cannot turn and have no friction. One unit is one pixel."""

import math

import numpy as np
from movers import Box, Layout, Vectors
from pymunk import Body, Poly, Space
from pymunk.batch import BodyFields, Buffer, get_space_bodies, set_space_bodies

TICKS_PER_SECOND = 60
#: The side of a cell of the spatial hash, in pixels.
HASH_CELL = 32


class Bodies:
    """Bodies that a force brings to their velocity in every step.

    A step first moves the bodies, and then solves for their next velocities. To set a velocity between steps would
    undo the solver's work, and bodies would sink into walls.
    """

    def __init__(self, layout: Layout, spatial_hash: bool = False, precise: bool = False) -> None:
        self.space = Space()
        # With this, nothing is left of the last velocity when the force is added.
        self.space.damping = 0
        if spatial_hash:
            self.space.use_spatial_hash(HASH_CELL, 10 * (len(layout.boxes) + len(layout.solids())))
        if precise:
            # No overlap is allowed, and each step removes all that there is.
            self.space.collision_slop = self.space.collision_bias = 0
        self.substeps, bevel = (10, 0.5) if precise else (1, 0)
        for x, y, width, height in layout.boxes:
            body = Body(mass=1, moment=math.inf)
            body.position = x, y
            self.space.add(body, shape(body, (0, 0, width, height), bevel))
        self.space.add(*(shape(self.space.static_body, box, 0) for box in layout.solids()))
        self.count, self.dt = len(layout.boxes), 1 / TICKS_PER_SECOND / self.substeps
        self.has_started, self.buffer = False, Buffer()

    def steer(self, velocities: Vectors) -> None:
        if not self.has_started:
            # The first step moves the bodies before any force has acted.
            self.set_all(BodyFields.VELOCITY, velocities * TICKS_PER_SECOND)
            self.has_started = True
        self.forces = velocities * (TICKS_PER_SECOND / self.dt)
        self.set_all(BodyFields.FORCE, self.forces)

    def step(self) -> None:
        self.space.step(self.dt)
        for _ in range(1, self.substeps):
            # A step clears the forces.
            self.set_all(BodyFields.FORCE, self.forces)
            self.space.step(self.dt)

    def positions(self) -> Vectors:
        self.buffer.clear()
        get_space_bodies(self.space, BodyFields.POSITION, self.buffer)
        return np.frombuffer(self.buffer.float_buf())[: 2 * self.count].copy()

    def set_all(self, field: BodyFields, vectors: Vectors) -> None:
        buffer = Buffer()
        # The space's static body comes after the others.
        buffer.set_float_buf(np.append(vectors, (0, 0)))
        set_space_bodies(self.space, field, buffer)


def shape(body: Body, box: Box, bevel: float) -> Poly:
    """A box of this size, whose corners are rounded by `bevel`."""
    x, y, width, height = box
    left, top, right, bottom = x + bevel, y + bevel, x + width - bevel, y + height - bevel
    return Poly(body, [(left, top), (right, top), (right, bottom), (left, bottom)], radius=bevel)
