"""What people write by hand with pygame: move along x and step back from what is hit, then the same along y."""

from collections import defaultdict
from collections.abc import Sequence
from typing import TypeAlias

from movers import Box, Layout, Vectors
from pygame import FRect

#: The side of a cell of the spatial hashes, in pixels.
CELL = 64

Cell: TypeAlias = tuple[int, int]


class Walker:
    """A box that keeps its position in Python's floats, since those of an `FRect` have only 32 bits."""

    __slots__ = ("dx", "dy", "rect", "x", "y")

    def __init__(self, box: Box) -> None:
        self.rect = FRect(box)
        self.x, self.y = box[:2]
        self.dx = self.dy = 0.0

    def move(self, near: list[FRect]) -> None:
        rect, dx, dy = self.rect, self.dx, self.dy
        rect.x = self.x = self.x + dx
        for index in rect.collidelistall(near):
            other = near[index]
            if other is not rect and rect.colliderect(other):
                rect.x = self.x = other.left - rect.width if dx > 0 else other.right
        rect.y = self.y = self.y + dy
        for index in rect.collidelistall(near):
            other = near[index]
            if other is not rect and rect.colliderect(other):
                rect.y = self.y = other.top - rect.height if dy > 0 else other.bottom


class Rects:
    """Walkers that move one by one. One spatial hash holds the tiles, and another is filled with bodies each step."""

    def __init__(self, layout: Layout, substeps: int = 1) -> None:
        self.substeps = substeps
        self.walkers = [Walker(box) for box in layout.boxes]
        self.solids: defaultdict[Cell, list[FRect]] = defaultdict(list)
        for rect in map(FRect, layout.solids()):
            for cell in cells(rect):
                self.solids[cell].append(rect)

    def steer(self, velocities: Vectors) -> None:
        for walker, dx, dy in zip(self.walkers, *(velocities.T / self.substeps).tolist(), strict=True):
            walker.dx, walker.dy = dx, dy

    def step(self) -> None:
        for _ in range(self.substeps):
            self.substep()

    def substep(self) -> None:
        bodies: defaultdict[Cell, list[FRect]] = defaultdict(list)
        ways = [cells(each.rect.union(each.rect.move(each.dx, each.dy))) for each in self.walkers]
        for walker, way in zip(self.walkers, ways, strict=True):
            for cell in way:
                bodies[cell].append(walker.rect)
        for walker, way in zip(self.walkers, ways, strict=True):
            near: list[FRect] = []
            for cell in way:
                near += self.solids[cell]
                near += bodies[cell]
            walker.move(near)

    def positions(self) -> list[tuple[float, float]]:
        return [(walker.x, walker.y) for walker in self.walkers]


def cells(rect: FRect) -> Sequence[Cell]:
    """The cells that a box touches."""
    left, right = int(rect.left // CELL), int(rect.right // CELL)
    top, bottom = int(rect.top // CELL), int(rect.bottom // CELL)
    if left == right and top == bottom:
        return ((left, top),)
    return [(column, row) for row in range(top, bottom + 1) for column in range(left, right + 1)]
