"""Times dashgrid against pyastar2d, dijkstra3d, tcod and scikit-image on weighted cells.

A step costs the weight of the cell entered, and a diagonal one is no longer and may cut corners:
that is the one rule that all of them have. Every answer is compared.
"""

from __future__ import annotations

import argparse
from functools import partial
from statistics import geometric_mean
from typing import TYPE_CHECKING, Any

import dijkstra3d
import numpy as np
import pyastar2d
import skimage.graph
import tcod.path
from speed import FIELDS, each_time, race

import dashgrid

if TYPE_CHECKING:
    from numpy.typing import NDArray
    from speed import Cell, Prepare, Search

    Weights = NDArray[np.float32]

ROUTES = 10
# tcod counts in whole numbers, so it gets the weights in such parts.
PARTS = 10_000
# Room for that rounding, and for sums in single precision.
TOLERANCE = 2e-4


def landscapes(side: int, rng: np.random.Generator) -> dict[str, Weights]:
    rows, cols = np.indices((side, side))
    waves = rng.uniform([-0.04, -0.04, 0], [0.04, 0.04, 7], (6, 3))
    height = np.sum([np.sin(a * rows + b * cols + phase) for a, b, phase in waves], axis=0)
    patches = np.array([np.inf, 8, 1, 2, 5])[np.digitize(height, [-2.6, -1.5, 0.5, 2])]
    noise = rng.integers(1, 10, (side, side))
    named = {"noise": noise, "patches": patches, "slopes": 1 + 3 * np.abs(height)}
    return {name: weights.astype(np.float32) for name, weights in named.items()}


def routers(ways: int) -> tuple[Prepare, dict[str, Prepare]]:
    def ours(weights: Weights) -> Search:
        grid, options = dashgrid.Grid(weights=weights), steps(ways)
        return lambda start, goal: (route := grid.route(start, goal, **options)) and route.cells

    def by_dijkstra3d(weights: Weights, **options: bool) -> Search:
        return partial(
            dijkstra3d.dijkstra, np.asfortranarray(weights), connectivity=ways, **options
        )

    return ours, {
        "pyastar2d": lambda cells: partial(pyastar2d.astar_path, cells, allow_diagonal=ways == 8),
        "dijkstra3d": by_dijkstra3d,
        "dijkstra3d A*": partial(by_dijkstra3d, compass=True),
    }


def fillers(ways: int) -> tuple[Prepare, dict[str, Prepare]]:
    def ours(weights: Weights) -> Search:
        grid, options = dashgrid.Grid(weights=weights), steps(ways)
        return lambda start, _: grid.field(start, fill=np.inf, **options)

    def by_dijkstra3d(weights: Weights) -> Search:
        by_columns = np.asfortranarray(weights)
        return lambda start, _: dijkstra3d.distance_field(by_columns, start, connectivity=ways)

    def by_tcod(weights: Weights) -> Search:
        parts = np.where(np.isinf(weights), 0, np.rint(weights * PARTS)).astype(np.int32)

        def search(start: Cell, _: Cell) -> object:
            field = tcod.path.maxarray(weights.shape)
            field[start] = 0
            return tcod.path.dijkstra2d(field, parts, 1, 1 if ways == 8 else None, out=field)

        return search

    def by_skimage(weights: Weights) -> Search:
        finder = skimage.graph.MCP(weights, fully_connected=ways == 8)
        return lambda start, _: finder.find_costs([start])[0]

    return ours, {"dijkstra3d": by_dijkstra3d, "tcod": by_tcod, "scikit-image": by_skimage}


def steps(ways: int) -> dict[str, Any]:
    return {"cut_corners": "both", "diagonal_cost": 1} if ways == 8 else {}


def cost_along(weights: Weights, cells: NDArray[Any]) -> object:
    return weights[tuple(cells[1:].T)].sum(dtype=np.float64)


def as_costs(field: NDArray[Any]) -> object:
    if field.dtype == np.int32:
        return np.where(field < np.iinfo(np.int32).max, field / PARTS, np.inf)
    # scikit-image also pays for the start.
    return field - field.min()


def connected_pairs(weights: Weights, rng: np.random.Generator) -> list[tuple[Cell, Cell]]:
    labels = dashgrid.Grid(weights=weights).components()
    mainland = np.argwhere(labels == np.bincount(labels[labels >= 0]).argmax())
    return [(tuple(a), tuple(b)) for a, b in rng.choice(mainland, (ROUTES, 2)).tolist()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--side", type=int, default=1000, help="the rows and columns of each map")
    print("| Map | Directions | Route | From the array | Field |\n|---|--:|--:|--:|--:|")
    rng, ratios = np.random.default_rng(1), []
    for name, weights in landscapes(parser.parse_args().side, rng).items():
        pairs, cost = connected_pairs(weights, rng), partial(cost_along, weights)
        for ways in (4, 8):
            ours, rivals = routers(ways)
            fresh = {rival: each_time(prepare) for rival, prepare in rivals.items()}
            races = [
                race(weights, pairs, ours, rivals, cost, TOLERANCE),
                race(weights, pairs, each_time(ours), fresh, cost, TOLERANCE),
                race(weights, pairs[:FIELDS], *fillers(ways), as_costs, TOLERANCE),
            ]
            ratios.append([theirs / own for own, theirs, _ in races])
            cells = [f"{own * 1e3:.2f} ms, {best / own:.1f}x {rival}" for own, best, rival in races]
            print(f"| {name} | {ways} | {' | '.join(cells)} |", flush=True)
    for label, summary in (("Geometric mean", geometric_mean), ("Least", min)):
        print(f"| {label} | | {' | '.join(f'{summary(row):.1f}x' for row in zip(*ratios))} |")


if __name__ == "__main__":
    main()
