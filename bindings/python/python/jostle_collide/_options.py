"""The types of what a world takes. An option that is `None` counts as left out."""

from collections.abc import Collection, Iterator, Mapping
from typing import Any, Literal, Protocol, SupportsFloat, TypeAlias, TypedDict, TypeVar

_Item_co = TypeVar("_Item_co", covariant=True)


class Items(Protocol[_Item_co]):
    """A sequence in the wide sense: a tuple, a list, a NumPy array, or pygame's `Rect` and `Vector2`."""

    def __len__(self) -> int: ...
    def __iter__(self) -> Iterator[_Item_co]: ...


Numbers: TypeAlias = Items[SupportsFloat]
#: The name of a group, or several. A world has up to 32, and the first is "default".
Groups: TypeAlias = str | Collection[str]
#: What a body does at a hit. Where several apply, the one listed last wins.
#: It is written as a union because `stubtest` takes no alias of a single `Literal`.
Response: TypeAlias = Literal["ignore", "cross"] | Literal["slide", "bounce", "stop", "vanish"]  # noqa: PYI030


class Hitbox(TypedDict, total=False):
    """The shape of a body: exactly one of these."""

    box: Numbers
    """(x, y, width, height). The position is the top left corner."""
    circle: Numbers
    """(x, y, radius). The position is the centre."""


class Mask(TypedDict, total=False):
    """Which pixels of a picture are solid."""

    at: Numbers
    """(x, y) of the top left corner."""
    rows: Items[str | Numbers]
    """Each row is a string of `#` and `.`, or numbers, of which all but 0 are solid."""


class Shape(Hitbox, total=False):
    """The shape of something that stands still: exactly one of these."""

    polygon: Items[Numbers]
    """The (x, y) of each corner. It may be concave, but may not cross itself."""
    chain: Items[Numbers]
    """The (x, y) of each point of a line, which blocks on both sides."""
    mask: Mask
    """Pixels, each of which blocks like a cell of a grid."""


class _Holder(TypedDict, total=False):
    data: Any
    """Any value of yours. Events and queries give it back."""
    name: str
    """Is the `data` if there is no other, as in a scene file."""


class BodyOptions(Hitbox, _Holder, total=False):
    """What `World.add_body` takes."""

    group: Groups
    """The groups that it is in."""
    response: Response
    """Its response to every group but those in `against`. The default is "slide"."""
    against: Mapping[str, Response]
    """Its response to particular groups, such as `{"glass": "cross"}`."""
    moves: Literal["walk", "swim", "fly"]
    """One that swims or flies ignores the group "water"."""
    velocity: Numbers
    """(dx, dy): how far each step moves it."""
    mass: int
    """Two sliding bodies that have a mass push each other."""
    nudge: float
    """It shifts sideways by up to so many pixels to get round a corner."""
    soft: float
    """It may overlap other soft bodies, which push it away by up to so many pixels in a step."""
    queues: bool
    """A soft body waits for those ahead of it, and does not press into them."""
    unstoppable: bool
    """It is a moving wall, which shoves what is in its way."""
    carries: bool | Groups
    """It is a floor, such as a raft, that carries these groups, or with `True`, all."""
    drift: Numbers
    """(dx, dy): it is a floor that adds this to the move of each body on it."""
    events: bool
    """`False` leaves out its own events, which saves time in a crowd."""


class _Surface(TypedDict, total=False):
    group: Groups
    """The groups that it is in."""
    sensor: bool
    """It blocks nothing, and reports who enters and exits."""
    one_way: Numbers
    """(x, y): it blocks only bodies that arrive on the side that this points to."""


class WallOptions(Shape, _Surface, _Holder, total=False):
    """What `World.add_wall` takes."""


class Tile(Shape, _Surface, total=False):
    """A kind of tile. A shape is measured from the cell's top left. With no shape and no drift, it fills its cell."""

    shapes: Items[Shape]
    """Several shapes, or with `[]`, none."""
    drift: Numbers
    """(dx, dy): is added to the move of each body whose centre is in the cell."""
    carries: bool | Groups
    """The groups that the drift applies to. The default is all."""


class GridOptions(_Holder, total=False):
    """What `World.add_grid` takes. It needs `rows`, or `cells` and `columns`."""

    tile: float | Numbers
    """The side of a cell, or (width, height). The default is 16."""
    at: Numbers
    """(x, y) of the top left corner."""
    rows: Items[str | Numbers]
    """Rows of tile numbers, from 0 to 65,535. In a row that is a string, `.` is 0, `#` a solid 1, and `~` 2, water."""
    cells: Numbers
    """The tile numbers of all rows, one after another."""
    columns: int
    """How many of `cells` make a row."""
    solid: Items[int]
    """The tile numbers that block their whole cell."""
    tiles: Mapping[int, Tile]
    """What other tile numbers are. Those that are neither here nor in `solid` block nothing."""


class Filter(TypedDict, total=False):
    """What a query looks for. The default is everything but sensors."""

    group: Groups
    """Only what is in these groups."""
    ignore: Groups
    """Leaves out these groups."""
    bodies: bool
    """`False` leaves out bodies."""
    solids: bool
    """`False` leaves out walls and cells."""
    sensors: bool
    """`True` takes in sensors and floors."""
    without: int
    """Leaves out one body, and the sensors that it carries."""


class Search(Hitbox, Filter, total=False):
    """A box or a circle, and a filter."""
