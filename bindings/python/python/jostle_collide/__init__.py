"""Exact 2D collision for top-down games. Start with `World`."""

from ._native import World
from ._options import BodyOptions, Filter, GridOptions, Hitbox, Mask, Response, Shape, Tile, WallOptions
from ._results import Cell, Event, Found, Impact, Moved, Outline

__all__ = [
    "BodyOptions",
    "Cell",
    "Event",
    "Filter",
    "Found",
    "GridOptions",
    "Hitbox",
    "Impact",
    "Mask",
    "Moved",
    "Outline",
    "Response",
    "Shape",
    "Tile",
    "WallOptions",
    "World",
]
