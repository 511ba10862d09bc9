"""What a contender gets, and what it must do."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

#: (x, y, width, height), in pixels.
Box: TypeAlias = tuple[float, float, float, float]
#: An array of shape (n, 2).
Vectors: TypeAlias = NDArray[np.float64]


@dataclass
class Layout:
    """Boxes that move, among tiles and walls that stand still."""

    tile: int
    """The side of a tile."""
    columns: int
    cells: list[int]
    """Row by row, 1 for a solid tile and 0 for a free one."""
    walls: list[Box]
    boxes: list[Box]

    def solids(self) -> list[Box]:
        """The solid tiles and the walls."""
        places = (divmod(index, self.columns) for index, is_solid in enumerate(self.cells) if is_solid)
        return [(column * self.tile, row * self.tile, self.tile, self.tile) for row, column in places] + self.walls


class Movers(Protocol):
    """The boxes of a layout, in its order."""

    def steer(self, velocities: Vectors) -> None:
        """Sets every velocity, in pixels a tick."""

    def step(self) -> None:
        """Plays one tick."""

    def positions(self) -> ArrayLike:
        """The top left of each box, in a new array or list."""


Build: TypeAlias = Callable[[Layout], Movers]
