"""What a world gives back. `src/results.rs` fills the fields in the order in which they stand here."""

from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from ._options import Response, Shape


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
    body: int
    data: Any
    """The value that `body` holds."""
    other: int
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


@dataclass
class Found:
    """A body, a wall or a cell that a query found."""

    id: int
    data: Any
    """The value that it holds."""
    cell: Cell | None
    """The cell, if `id` names a grid."""
    groups: list[str]
    """The groups that it is in."""
    sensor: bool


@dataclass
class Impact(Found):
    """What a ray or a cast hit first."""

    time: float
    """The share of the way that lies before the hit."""
    position: tuple[float, float]
    """The point that a ray hit, or the shape's position then."""
    normal: tuple[float, float]
    """Points away from what was hit."""


@dataclass
class Outline(Found):
    """A shape to draw, and whose it is."""

    shape: Shape
