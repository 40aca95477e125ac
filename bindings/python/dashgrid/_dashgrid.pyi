from collections.abc import Iterable, Mapping, Sequence
from os import PathLike
from typing import (
    Any,
    ClassVar,
    Generic,
    Literal,
    SupportsIndex,
    TypedDict,
    TypeVar,
    final,
    overload,
)

import numpy as np
from numpy.typing import ArrayLike, NDArray
from typing_extensions import Self, TypeAlias, Unpack, disjoint_base

from . import Leg

__all__ = ["Grid", "Index", "Map", "Picture", "Route", "Searchable", "__version__", "load", "solve"]
__version__: str

_Pair: TypeAlias = Sequence[SupportsIndex] | NDArray[np.integer[Any]]
_Cells: TypeAlias = _Pair | Iterable[_Pair]
_Mask: TypeAlias = NDArray[np.bool_]
_Point: TypeAlias = Sequence[float] | NDArray[np.number[Any]]
_Points: TypeAlias = _Point | Iterable[_Point]
_Ways: TypeAlias = str | Iterable[str] | None
_Costs: TypeAlias = NDArray[np.int32 | np.float64]
_Path: TypeAlias = str | bytes | PathLike[str] | PathLike[bytes]
_Symbols: TypeAlias = str | float | Iterable[float] | None

_Ends = TypeVar("_Ends")

class _Diagonals(TypedDict, total=False):
    diagonal: bool | None
    cut_corners: Literal["one", "both"] | None

class _Movement(_Diagonals, total=False):
    k: float | None
    shortest: bool | None
    turn_cost: float | None
    facing: _Ways
    arrive: _Ways
    leave: _Ways
    enter: _Ways
    min_leg: float | None
    max_leg: float | None
    diagonal_cost: float | None
    step_cost: Literal["entered", "mean"] | None

class _Limits(TypedDict, total=False):
    max_moves: float | None
    max_cost: float | None
    blocked_ends: bool | None
    beside: bool | None
    via: _Cells | _Points | None

class _BatchLimits(_Limits, total=False):
    threads: int | None

class _SearchOptions(_Movement, _Limits): ...
class _BatchOptions(_Movement, _BatchLimits): ...

class _RouteOptions(_SearchOptions, total=False):
    nearest: bool | None
    any: bool | None
    smooth: bool | None

class _FlowOptions(_SearchOptions, total=False):
    initial: float | Iterable[float] | None

class _FieldOptions(_FlowOptions, total=False):
    toward: bool | None
    fill: float | None

class _Body(TypedDict, total=False):
    size: int | _Pair
    clearance: float | None
    clearance_weight: float | None

class _TextOptions(TypedDict, total=False):
    map_format: Literal["contest", "text", "movingai", "image", "ros", "npy", "esri"] | None
    skip_rows: int | None
    skip_cols: int | None
    invert: bool
    threshold: float | None
    wall: _Symbols
    open: _Symbols
    start: _Symbols
    goal: _Symbols
    weights: bool
    weight: Mapping[Any, float] | None
    exits: Mapping[Any, str | Iterable[str]] | None

class _LoadOptions(_TextOptions, _Body, total=False):
    occupancy_weight: float | None
    unknown: Literal["wall", "open"]
    keep_out: _Path | Iterable[_Path] | None
    coords: Literal["row-col", "row-col0", "xy", "metres", "meters"] | None
    radius: float
    snap: bool

@disjoint_base
class Searchable(Generic[_Ends]):
    """The searches of a grid, between cells, and of a map, between points or its file's marks."""

    def route(
        self,
        start: _Ends | None = None,
        goal: _Ends | None = None,
        **options: Unpack[_RouteOptions],
    ) -> Route | None:
        """Return the best route, or None. A move runs 1 to k cells, and k defaults to 1."""

    def cost(
        self,
        start: _Ends | None = None,
        goal: _Ends | None = None,
        **options: Unpack[_SearchOptions],
    ) -> float | None:
        """Return the best route's moves as an int, or its least cost, or None."""

    def field(
        self,
        start: _Ends | None = None,
        goal: _Ends | None = None,
        **options: Unpack[_FieldOptions],
    ) -> _Costs:
        """Return each cell's cost from the start, or with a goal that of a route by way of it."""

    def flow(self, goals: _Ends | None = None, **options: Unpack[_FlowOptions]) -> NDArray[np.int8]:
        """Return each cell's next step toward the goals, in the shape (rows, cols, 2)."""

    def costs(self, starts: _Ends, goals: _Ends, **options: Unpack[_BatchOptions]) -> _Costs:
        """Return the cost of each pair, with -1 for no route."""

    def matrix(
        self, points: _Ends, targets: _Ends | None = None, **options: Unpack[_BatchOptions]
    ) -> _Costs:
        """Return the cost from every point to every target, with -1 for no route."""

    def draw(
        self, route: Route | Iterable[Route] | None = None, field: ArrayLike | None = None
    ) -> Picture: ...

@final
class Grid(Searchable[_Cells]):
    """Open cells and walls, with any weights and exits. A cell is (row, col)."""

    __hash__: ClassVar[None]  # type: ignore[assignment]

    @overload
    def __new__(
        cls, *, open: ArrayLike, walls: None = None, weights: ArrayLike | None = None
    ) -> Self: ...
    @overload
    def __new__(
        cls, *, open: None = None, walls: ArrayLike, weights: ArrayLike | None = None
    ) -> Self: ...
    @overload
    def __new__(cls, *, open: None = None, walls: None = None, weights: ArrayLike) -> Self: ...
    @staticmethod
    def from_text(text: str | bytes, **options: Unpack[_TextOptions]) -> Grid:
        """Read rows of '.' and '#', or any other map that is text."""

    @property
    def shape(self) -> tuple[int, int]: ...
    def is_open(self, cell: _Pair) -> bool: ...
    def weight(self, cell: _Pair) -> float: ...
    def exits(self, cell: _Pair) -> list[str]: ...
    def set_open(self, cell: _Cells | _Mask, open: bool | np.bool_) -> None: ...
    def set_weight(self, cell: _Cells | _Mask, weight: float) -> None:
        """Open cells with this weight, or make them walls if it is inf."""

    def set_exits(self, cell: _Cells | _Mask, exits: _Ways) -> None:
        """Let cells be left only in these directions, or with None in any."""

    def open_mask(self) -> NDArray[np.bool_]: ...
    def weights(self) -> NDArray[np.float64]: ...
    def inflated(self, radius: float | None = None, **options: Unpack[_Body]) -> Grid:
        """Return a grid of the places where a body of this radius and size, in cells, fits."""

    def copy(self) -> Grid: ...
    def components(self, **options: Unpack[_Diagonals]) -> NDArray[np.int32]:
        """Return labels that are equal where a route joins two cells, and -1 on walls."""

    def index(self, **options: Unpack[_Movement]) -> Index:
        """Build an index of the grid as it is now, for one way of moving."""

    def __eq__(self, other: object, /) -> bool: ...
    def __copy__(self) -> Grid: ...
    def __deepcopy__(self, memo: object, /) -> Grid: ...

@final
class Route:
    """A route. Its arrays include both ends. From a map, all but `cells` hold its points."""

    __hash__: ClassVar[None]  # type: ignore[assignment]

    @property
    def cells(self) -> NDArray[np.int64]:
        """The start, then every cell stepped."""

    @property
    def waypoints(self) -> NDArray[np.int64 | np.float64]:
        """The start, then the end of every move."""

    @property
    def corners(self) -> NDArray[np.int64 | np.float64]:
        """The start, every turn, and the end."""

    @property
    def legs(self) -> list[Leg]: ...
    @property
    def smooth(self) -> NDArray[np.int64 | np.float64] | None:
        """The points of a line at any angle, if the search had smooth=True."""

    @property
    def smooth_distance(self) -> float | None: ...
    @property
    def poses(self) -> NDArray[np.float64] | None:
        """Rows of x, y and yaw, from a map with a resolution."""

    def first_moves(self, moves: float) -> Route:
        """Return the route cut short after so many moves."""

    @property
    def moves(self) -> int: ...
    @property
    def length(self) -> int:
        """The number of cells stepped."""

    @property
    def distance(self) -> float:
        """The length, with a diagonal step as the square root of 2."""

    @property
    def turns(self) -> int: ...
    @property
    def rotation(self) -> int:
        """The degrees turned."""

    @property
    def cost(self) -> float: ...
    @property
    def reached(self) -> bool:
        """Whether it ends on a goal."""

    def __eq__(self, other: object, /) -> bool: ...

@final
class Index:
    """Answers as the grid did when the index was built, for one way of moving."""

    def cost(self, start: _Cells, goal: _Cells, **options: Unpack[_Limits]) -> float | None: ...
    def costs(self, starts: _Cells, goals: _Cells, **options: Unpack[_BatchLimits]) -> _Costs: ...
    def matrix(
        self, points: _Cells, targets: _Cells | None = None, **options: Unpack[_BatchLimits]
    ) -> _Costs: ...

@final
class Map(Searchable[_Points]):
    """A grid that `load` read. Its searches use the file's own points and units."""

    @property
    def grid(self) -> Grid: ...
    @property
    def starts(self) -> list[tuple[int, int]]: ...
    @property
    def goals(self) -> list[tuple[int, int]]: ...
    @property
    def k(self) -> int | None: ...
    @property
    def resolution(self) -> float | None: ...
    @property
    def coords(self) -> Literal["row-col", "row-col0", "xy", "metres"]: ...
    def to_cell(self, point: _Point) -> tuple[int, int]:
        """Return the (row, col) of a point that is written as `coords` says."""

    def to_point(self, cell: _Pair) -> tuple[float, float]: ...

@final
class Picture:
    """A picture that shows in a notebook."""

    def save(self, path: _Path) -> None:
        """Write a file whose name ends in .svg or .png."""

    def _repr_svg_(self) -> str: ...

def load(path: _Path, **options: Unpack[_LoadOptions]) -> Map:
    """Read text, CSV, a contest case, a Moving AI map, a .npy, an image or a ROS YAML."""

def solve(text: str | bytes) -> list[int]:
    """Return the fewest moves for each contest case, or -1 where there is no route."""
