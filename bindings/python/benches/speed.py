"""Times dashgrid against pyastar2d, tcod, dijkstra3d and scipy on a folder of Moving AI maps.

Steps go in four directions and cost 1 each, which all of them can do. Every answer is compared.
"""

from __future__ import annotations

import argparse
import time
import timeit
from functools import partial
from pathlib import Path
from statistics import geometric_mean, median
from typing import TYPE_CHECKING, Any

import dijkstra3d
import numpy as np
import pyastar2d
import scipy.sparse
import tcod.path
from scipy.sparse import csgraph

import dashgrid

if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from numpy.typing import NDArray

    Cell = tuple[int, int]
    Mask = NDArray[np.bool_]
    # From a start and a goal to a route's cells, or to a field.
    Search = Callable[[Cell, Cell], Any]
    # Does the work that a map needs only once.
    Prepare = Callable[[NDArray[Any]], Search]
    # From an answer to what all the libraries must agree on.
    Digest = Callable[[Any], Any]

ROUTES, FIELDS, ROUNDS = 20, 3, 3


def dashgrid_route(mask: Mask) -> Search:
    grid = dashgrid.Grid(open=mask)
    return lambda start, goal: (route := grid.route(start, goal)) and route.cells


def dashgrid_field(mask: Mask) -> Search:
    grid = dashgrid.Grid(open=mask)
    return lambda start, _: grid.field(start)


def weights(mask: Mask) -> NDArray[np.float32]:
    return np.where(mask, np.float32(1), np.float32(np.inf))


def pyastar2d_route(mask: Mask) -> Search:
    return partial(pyastar2d.astar_path, weights(mask))


def tcod_astar(mask: Mask) -> Search:
    astar = tcod.path.AStar(mask.view(np.int8), diagonal=0)
    return lambda start, goal: [start, *astar.get_path(*start, *goal)]


def tcod_pathfinder(mask: Mask) -> Search:
    graph = tcod.path.SimpleGraph(cost=mask.view(np.int8), cardinal=1, diagonal=0)

    def search(start: Cell, goal: Cell) -> object:
        finder = tcod.path.Pathfinder(graph)
        finder.add_root(start)
        return finder.path_to(goal)

    return search


def tcod_field(mask: Mask) -> Search:
    def search(start: Cell, _: Cell) -> object:
        field = tcod.path.maxarray(mask.shape)
        field[start] = 0
        return tcod.path.dijkstra2d(field, mask.view(np.int8), 1, None, out=field)

    return search


def dijkstra3d_route(mask: Mask, **options: bool) -> Search:
    return partial(dijkstra3d.dijkstra, np.asfortranarray(weights(mask)), connectivity=4, **options)


def dijkstra3d_binary(mask: Mask) -> Search:
    return partial(dijkstra3d.binary_dijkstra, np.asfortranarray(mask), connectivity=4)


def dijkstra3d_field(mask: Mask) -> Search:
    costs = np.asfortranarray(weights(mask))
    return lambda start, _: dijkstra3d.distance_field(costs, start, connectivity=4)


def scipy_graph(mask: Mask) -> object:
    nodes = np.arange(mask.size, dtype=np.int32).reshape(mask.shape)
    left, upper = nodes[:, :-1][mask[:, :-1] & mask[:, 1:]], nodes[:-1][mask[:-1] & mask[1:]]
    right, lower = left + 1, upper + mask.shape[1]
    ends = np.concatenate([left, upper, right, lower]), np.concatenate([right, lower, left, upper])
    return scipy.sparse.csr_matrix((np.ones(len(ends[0])), ends), shape=(mask.size, mask.size))


def scipy_route(mask: Mask) -> Search:
    graph, cols = scipy_graph(mask), mask.shape[1]

    def search(start: Cell, goal: Cell) -> object:
        _, previous = csgraph.breadth_first_order(graph, start[0] * cols + start[1])
        nodes = [goal[0] * cols + goal[1]]
        while (node := previous.item(nodes[-1])) >= 0:
            nodes.append(node)
        return np.column_stack(np.divmod(nodes[::-1], cols))

    return search


def scipy_field(mask: Mask) -> Search:
    graph, cols = scipy_graph(mask), mask.shape[1]
    return lambda start, _: csgraph.dijkstra(graph, indices=start[0] * cols + start[1])


ROUTERS: dict[str, Prepare] = {
    "pyastar2d": pyastar2d_route,
    "tcod AStar": tcod_astar,
    "tcod Pathfinder": tcod_pathfinder,
    "dijkstra3d A*": partial(dijkstra3d_route, compass=True),
    "dijkstra3d bidirectional": partial(dijkstra3d_route, bidirectional=True),
    "dijkstra3d binary": dijkstra3d_binary,
    "scipy": scipy_route,
}
FILLERS: dict[str, Prepare] = {
    "tcod": tcod_field,
    "dijkstra3d": dijkstra3d_field,
    "scipy": scipy_field,
}


def each_time(prepare: Prepare) -> Prepare:
    return lambda cells: lambda start, goal: prepare(cells)(start, goal)


def heat(
    searches: dict[str, Search],
    pairs: Sequence[tuple[Cell, Cell]],
    digest: Digest,
    tolerance: float,
) -> dict[str, float]:
    """Return each library's seconds a query, having compared their answers."""
    seconds = dict.fromkeys(searches, 0.0)
    answers: dict[tuple[Cell, Cell], Any] = {}
    for name, search in searches.items():
        for pair in pairs:
            before = time.process_time()
            answer = search(*pair)
            seconds[name] += (time.process_time() - before) / len(pairs)
            found = digest(answer)
            if not np.allclose(answers.setdefault(pair, found), found, tolerance, 0):
                raise SystemExit(f"{name} gives another answer for {pair}")
    return seconds


def as_field(answer: NDArray[Any]) -> object:
    return np.where(answer < np.iinfo(np.int32).max, answer, -1).ravel()


def race(
    cells: NDArray[Any],
    pairs: Sequence[tuple[Cell, Cell]],
    ours: Prepare,
    rivals: dict[str, Prepare],
    digest: Digest,
    tolerance: float = 0,
) -> tuple[float, float, str]:
    """Return our seconds a query, the fastest rival's, and its name."""
    searches = {name: prepare(cells) for name, prepare in {"dashgrid": ours, **rivals}.items()}
    # A rival that is far behind on a few of the queries is spared the rest.
    trial = heat(searches, pairs[2::7], digest, tolerance)
    cutoff = 3 * min(trial[name] for name in rivals)
    contenders = [name for name in rivals if trial[name] <= cutoff]
    searches = {name: searches[name] for name in ["dashgrid", *contenders]}
    heats = [heat(searches, pairs, digest, tolerance) for _ in range(ROUNDS)]
    times = {name: median(seconds[name] for seconds in heats) for name in searches}
    fastest = min(contenders, key=times.__getitem__)
    return times["dashgrid"], times[fastest], fastest


def scenario(path: Path, grid: dashgrid.Grid) -> list[tuple[Cell, Cell]]:
    """Return queries that have a route, at even intervals of the map's scenario."""
    lines = next(path.parent.glob(f"{path.stem}[.-]*scen")).read_text().splitlines()[1:]
    numbers = [list(map(int, line.split()[4:8])) for line in lines if line.strip()]
    labels = grid.components()
    pairs = [((y, x), (v, u)) for x, y, u, v in numbers if labels[y, x] == labels[v, u] >= 0]
    return [pairs[(2 * nth + 1) * len(pairs) // (2 * ROUTES)] for nth in range(ROUTES)]


def neighbours_cost(grid: dashgrid.Grid, mask: Mask) -> float:
    row, col = np.argwhere(mask[:, :-1] & mask[:, 1:])[0].tolist()
    names = {"grid": grid, "start": (row, col), "goal": (row, col + 1)}
    timer = timeit.Timer("grid.cost(start, goal)", globals=names)
    return median(timer.repeat(ROUNDS, 10_000)) / 10_000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds .map files and their .scen files")
    print("| Map | Route | From the array | Field | Neighbours |\n|---|--:|--:|--:|--:|")
    fresh_routers = {name: each_time(prepare) for name, prepare in ROUTERS.items()}
    ratios, calls = [], []
    for path in sorted(parser.parse_args().folder.glob("*.map")):
        grid = dashgrid.load(path).grid
        mask, pairs = grid.open_mask(), scenario(path, grid)
        races = [
            race(mask, pairs, dashgrid_route, ROUTERS, len),
            race(mask, pairs, each_time(dashgrid_route), fresh_routers, len),
            race(mask, pairs[:: ROUTES // FIELDS + 1], dashgrid_field, FILLERS, as_field),
        ]
        ratios.append([theirs / ours for ours, theirs, _ in races])
        calls.append(neighbours_cost(grid, mask) * 1e6)
        cells = [f"{ours * 1e6:.0f} µs, {best / ours:.1f}x {name}" for ours, best, name in races]
        print(f"| {path.stem} | {' | '.join(cells)} | {calls[-1]:.2f} µs |", flush=True)
    means = [f"{geometric_mean(column):.1f}x" for column in zip(*ratios)]
    print(f"| Geometric mean | {' | '.join(means)} | {geometric_mean(calls):.2f} µs |")


if __name__ == "__main__":
    main()
