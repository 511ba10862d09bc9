"""What a world gives back. `src/results.rs` fills the fields in the order in which they stand here."""

from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, NewType, TypeAlias

from ._options import Response, Shape

#: Names a body. It is an `int`, so it can be a key, be saved, and be used in a clone of its world.
BodyId = NewType("BodyId", int)
#: Names a wall.
WallId = NewType("WallId", int)
#: Names a grid.
GridId = NewType("GridId", int)
#: Names anything in a world. Once that is removed, its id names nothing.
Id: TypeAlias = BodyId | WallId | GridId


class Cell(NamedTuple):
    """A cell of a grid, and its tile number."""

    column: int
    row: int
    kind: int


@dataclass(slots=True)
class Event:
    """Something that happened to one body."""

    kind: Literal["hit", "crush", "enter", "exit"]
    time: float
    """How far through the move it happened, from 0 to 1."""
    body: BodyId
    data: Any
    """The value that `body` holds."""
    other: Id
    """What `body` met."""
    other_data: Any
    """The value that `other` holds."""
    position: tuple[float, float]
    """Where the body was then."""
    normal: tuple[float, float]
    """Points from what was hit to the body. It is zero on entering and leaving."""
    response: Response
    """The response of `body`."""
    cells: list[Cell]
    """The cells that were hit or entered at this moment."""


@dataclass(slots=True)
class Moved:
    """How a move went."""

    position: tuple[float, float]
    """Where the body ended."""
    velocity: tuple[float, float]
    """The move that was asked for, turned round by any bounces."""
    events: list[Event]
    """What happened, in order."""


@dataclass(slots=True)
class Found:
    """A body, a wall or a cell that a query found."""

    id: Id
    data: Any
    """The value that it holds."""
    cell: Cell | None
    """The cell, if `id` names a grid."""
    groups: list[str]
    """The groups that it is in."""
    sensor: bool


@dataclass(slots=True)
class Impact(Found):
    """What a ray or a cast hit first."""

    time: float
    """The share of the way that lies before the hit."""
    position: tuple[float, float]
    """The point that a ray hit, or the shape's position then."""
    normal: tuple[float, float]
    """Points away from what was hit."""


@dataclass(slots=True)
class Outline(Found):
    """A shape to draw, and whose it is."""

    shape: Shape
