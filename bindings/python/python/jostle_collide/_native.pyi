from collections.abc import Callable
from typing import Any, Literal, TypeAlias, final

from typing_extensions import Buffer, Unpack

from ._options import (
    BodyOptions,
    Filter,
    GridOptions,
    Groups,
    Hitbox,
    Items,
    Numbers,
    Response,
    Search,
    Shape,
    Tile,
    WallOptions,
)
from ._results import Cell, Event, Found, Impact, Moved, Outline

__all__ = ["World"]

_Point: TypeAlias = tuple[float, float]
_Area: TypeAlias = tuple[float, float, float, float]
_Vectors: TypeAlias = Buffer | Items[Numbers] | Numbers

@final
class World:
    """Walls, grids of tiles, and the bodies that move among them.

    Each is named by an id: an `int`, which also holds in a clone of the world and in a saved one.
    Lengths are in pixels, and are rounded to 1/256 on the way in. A call that is refused raises a
    `TypeError`, a `ValueError`, a `KeyError` for a stale id or an `IndexError`, and changes nothing.
    """

    def __contains__(self, id: object, /) -> bool:
        """Whether an id still names something."""
    def __copy__(self) -> World: ...
    def __setstate__(self, state: object) -> None: ...
    def type_of(self, id: int) -> Literal["body", "wall", "grid"]:
        """Says what an id names, or named before that was removed."""
    def data(self, id: int) -> Any:
        """The value that a body, a wall or a grid holds."""
    def set_data(self, id: int, data: Any) -> None:
        """Gives a body, a wall or a grid another value to hold."""
    def add_body(self, **options: Unpack[BodyOptions]) -> int:
        """Adds a body. It may overlap things: it can then leave them, and never gets deeper."""
    def attach(self, carrier: int, **options: Unpack[BodyOptions]) -> int:
        """Adds a sensor that a body carries, such as a sword. Its hitbox is measured from the carrier's position."""
    def add_wall(self, **options: Unpack[WallOptions]) -> int:
        """Adds a shape that stands still."""
    def add_grid(self, **options: Unpack[GridOptions]) -> int:
        """Adds a grid of tiles. Outside it is free."""
    def remove_body(self, body: int) -> None:
        """Removes a body, with the sensors that it carries. The next move or step reports its exits."""
    def remove_wall(self, wall: int) -> None:
        """Removes a wall."""
    def remove_grid(self, grid: int) -> None:
        """Removes a grid."""
    def bodies(self) -> list[int]:
        """All bodies, attached ones too."""
    def walls(self) -> list[int]:
        """All walls."""
    def grids(self) -> list[int]:
        """All grids."""
    def attached(self, body: int) -> list[int]:
        """The sensors that a body carries."""
    def move_body(self, body: int, delta: Numbers) -> Moved:
        """Moves one body while the others stand, and tests all of the way. It pushes what it can push."""
    def test_move(self, body: int, delta: Numbers) -> Moved:
        """Says how `move_body` would go, and changes nothing."""
    def step(self) -> None:
        """Moves every body by its velocity, all at once. `events` then says what happened."""
    def events(self, body: int | None = None) -> list[Event]:
        """What happened in the last step, in order of time: to one body, or to all. A new clone has no events."""
    def teleport(self, body: int, position: Numbers) -> None:
        """Puts a body somewhere else, whatever is there or in between."""
    def unstick(self, body: int) -> _Point:
        """Moves a body to the nearest place where nothing blocks it, and gives that place."""
    def position(self, body: int) -> _Point:
        """The top left corner of a body's box, or the centre of its circle."""
    def velocity(self, body: int) -> _Point:
        """How far each step moves a body. A bounce turns it round, and no other hit changes it."""
    def set_velocity(self, body: int, velocity: Numbers) -> None:
        """Sets how far each step moves a body."""
    def positions(self, bodies: Items[int]) -> memoryview[float]:
        """The positions of these bodies, as a buffer of shape (n, 2) for `numpy.asarray` or `tolist`."""
    def set_positions(self, bodies: Items[int], positions: _Vectors) -> None:
        """Teleports each of these bodies. It takes a buffer of shape (n, 2) or (2n,), or a sequence of pairs."""
    def velocities(self, bodies: Items[int]) -> memoryview[float]:
        """The velocities of these bodies, as a buffer of shape (n, 2) for `numpy.asarray` or `tolist`."""
    def set_velocities(self, bodies: Items[int], velocities: _Vectors) -> None:
        """Gives each of these bodies a velocity. It takes a buffer of shape (n, 2) or (2n,), or a sequence of pairs."""
    def hitbox(self, body: int) -> Hitbox:
        """A body's box or circle, where it is now."""
    def bounds(self, body: int) -> _Area:
        """The box round a body: (x, y, width, height)."""
    def set_hitbox(self, body: int, **hitbox: Unpack[Hitbox]) -> None:
        """Gives a body another shape, size and place. That of a sensor is measured from its carrier."""
    def groups(self, body: int) -> list[str]:
        """The groups that a body is in."""
    def set_groups(self, body: int, groups: Groups) -> None:
        """Sets the groups that a body is in."""
    def set_response(self, body: int, response: Response, against: Groups | None = None) -> None:
        """Sets a body's response to some groups, or with none given, to all."""
    def set_mass(self, body: int, mass: int) -> None:
        """Changes the option `mass`."""
    def set_nudge(self, body: int, pixels: float) -> None:
        """Changes the option `nudge`."""
    def set_soft(self, body: int, pixels: float) -> None:
        """Changes the option `soft`."""
    def set_queues(self, body: int, queues: bool) -> None:
        """Changes the option `queues`."""
    def set_carries(self, body: int, carries: bool | Groups) -> None:
        """Changes the option `carries`. With `False`, the body is a floor no longer."""
    def set_drift(self, body: int, drift: Numbers) -> None:
        """Changes the option `drift`."""
    def is_active(self, body: int) -> bool:
        """Whether a body is switched on."""
    def set_active(self, body: int, active: bool) -> None:
        """Switches a body on or off. While it is off, steps do not move it, and nothing meets or finds it."""
    def ignore_pair(self, body: int, other: int, ignore: bool = True) -> None:
        """Makes two bodies ignore each other, or no longer: a shot and its shooter, say."""
    def shape(self, wall: int) -> Shape:
        """A wall's shape."""
    def cell(self, grid: int, column: int, row: int) -> int | None:
        """The tile number of a cell, or `None` outside the grid."""
    def cell_at(self, grid: int, point: Numbers) -> Cell | None:
        """The cell that holds a point, or `None` outside the grid."""
    def cell_bounds(self, grid: int, column: int, row: int) -> _Area | None:
        """The (x, y, width, height) of a cell, or `None` outside the grid."""
    def set_cell(self, grid: int, column: int, row: int, kind: int) -> None:
        """Gives a cell another tile number."""
    def set_tile(self, grid: int, kind: int, **tile: Unpack[Tile]) -> None:
        """Says what a tile number is, in every cell that has it."""
    def at_point(self, point: Numbers, **filter: Unpack[Filter]) -> list[Found]:
        """What covers a point. The left and top edges of a box count."""
    def overlapping(self, **search: Unpack[Search]) -> list[Found]:
        """What overlaps a box or a circle. Touching is not overlapping."""
    def is_free(self, **search: Unpack[Search]) -> bool:
        """Whether nothing overlaps a box or a circle."""
    def ray(self, start: Numbers, end: Numbers, **filter: Unpack[Filter]) -> Impact | None:
        """The first thing that the line between two points hits, or `None`."""
    def cast(self, delta: Numbers, **search: Unpack[Search]) -> Impact | None:
        """The first thing that a box or a circle would hit on a move, or `None`."""
    def overlapping_pairs(self, **filter: Unpack[Filter]) -> list[tuple[int, int]]:
        """Every two bodies that overlap and both pass the filter, whatever their responses."""
    def terrain(self, body: int, groups: Groups | None = None) -> list[Found]:
        """The cells under a body that are in these groups, or in any. The one that it is most on comes first."""
    def floor(self, body: int) -> Found | None:
        """The floor that carries a body, or `None`."""
    def shapes(self, area: Numbers, **filter: Unpack[Filter]) -> list[Outline]:
        """Every shape in or near (x, y, width, height), in no fixed order, to draw it."""
    def clone(self) -> World:
        """A world that goes on exactly as this one does. It has the same ids, and they hold the same values."""
    def copy_from(self, source: World) -> None:
        """Makes this world a clone of another, in the memory that it has: for rollback."""
    def hash(self) -> int:
        """The hash of all but the values that things hold. It is what `state_hash` gives in Rust."""
    def save(self, convert: Callable[[Any], Any] | None = None) -> bytes:
        """The whole world as bytes. The values that things hold are saved as JSON, after `convert` if it is given."""
    @staticmethod
    def load(saved: Buffer, convert: Callable[[Any], Any] | None = None) -> World:
        """The world that `save` gave these bytes for, with the same ids. `convert` gets each saved value."""
