"""Exact, fast routes and distance fields on NumPy grids.

Cells are (row, col) from 0. Start with `Grid`, or `load` a map from a file.

>>> import dashgrid
>>> grid = dashgrid.Grid(walls=[[0, 0, 0], [1, 1, 0], [0, 0, 0]])
>>> grid.route((0, 0), (2, 0)).corners.tolist()
[[0, 0], [0, 2], [2, 2], [2, 0]]
"""

from typing import NamedTuple

from ._dashgrid import Grid, Index, Map, Picture, Route, __version__, load, solve

__all__ = ["Grid", "Index", "Leg", "Map", "Picture", "Route", "__version__", "load", "solve"]


class Leg(NamedTuple):
    """A straight stretch of a route: its direction, such as 'down-left', and the cells stepped."""

    direction: str
    length: int
