"""Exact 2D collision for top-down games. Start with `World`."""

from ._native import World
from ._options import BodyOptions, Filter, GridOptions, Hitbox, Mask, Response, Shape, Tile, WallOptions
from ._results import BodyId, Cell, Event, Found, GridId, Id, Impact, Moved, Outline, WallId

__all__ = [
    "BodyId",
    "BodyOptions",
    "Cell",
    "Event",
    "Filter",
    "Found",
    "GridId",
    "GridOptions",
    "Hitbox",
    "Id",
    "Impact",
    "Mask",
    "Moved",
    "Outline",
    "Response",
    "Shape",
    "Tile",
    "WallId",
    "WallOptions",
    "World",
]
