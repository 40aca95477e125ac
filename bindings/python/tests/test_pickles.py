"""What is pickled comes back whole, also from every earlier version.

`pickles/N.pickle` was written by version N of the format, and is never written again.
"""

import pickle
from pathlib import Path

import numpy as np
import pytest

from dashgrid import Grid, load


def stored(version):
    return pickle.loads((Path(__file__).parent / f"pickles/{version}.pickle").read_bytes())


def samples():
    """What `pickles/2.pickle` holds."""
    marsh = Grid(weights=[[1, 0.1, 1], [9, np.inf, 1], [1, 1, 1]])
    marsh.set_exits((0, 1), ["right", "SE"])
    Path("lab.pgm").write_text("P2 6 4 255 " + "254 " * 24)
    Path("lab.yaml").write_text(
        "image: lab.pgm\nresolution: 0.5\norigin: [-1, 2, 0]\nnegate: 0\n"
        "occupied_thresh: 0.65\nfree_thresh: 0.196\n"
    )
    lab = load("lab.yaml", size=(1, 2), radius=0.2, snap=True)
    lab.grid.set_open((1, 2), False)
    return [
        marsh,
        marsh.route((0, 0), (2, 0), k=2, diagonal_cost=1.5, step_cost="mean", enter="W", max_leg=2),
        Grid.from_text("....#").route((0, 0), (0, 4), k=3, via=(0, 1), beside=True),
        lab.route(lab.to_point((0, 0)), lab.to_point((3, 4)), shortest=True, smooth=True),
        lab,
    ]


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_a_round_trip(protocol):
    *originals, lab = samples()
    *copies, copy = pickle.loads(pickle.dumps(samples(), protocol))
    assert (copies, copy.grid) == (originals, lab.grid)
    ends = lab.to_point((0, 0)), lab.to_point((3, 5))
    assert copy.route(*ends, smooth=True) == lab.route(*ends, smooth=True)


def test_a_map_keeps_its_marks_and_shares_its_grid():
    Path("case").write_text("1 4 2\n....\n1 1 1 4\n")
    case = load("case")
    copy, grid = pickle.loads(pickle.dumps((case, case.grid)))
    assert (copy.starts, copy.goals, copy.k, copy.cost()) == ([(0, 0)], [(0, 3)], 2, 2)
    grid.set_open((0, 1), False)
    assert (copy.cost(), case.cost()) == (None, 2)


@pytest.mark.parametrize("again", [{}, {"radius": 0.2}, {"clearance": 2}, {"size": 2}])
def test_a_grid_inflated_twice_is_still_for_a_body(again):
    grid = Grid.from_text("....\n" * 4).inflated(size=2).inflated(**again)
    with pytest.raises(ValueError, match="beside"):
        pickle.loads(pickle.dumps(grid)).route((0, 0), (1, 1), beside=True)


def test_version_1():
    grid, priced, cutting, short = stored(1)
    assert str(grid) == "...\n##.\n..."
    assert (priced.waypoints.tolist(), priced.cost) == ([[0, 0], [0, 2], [2, 2], [2, 0]], 10.5)
    assert priced == grid.route((0, 0), (2, 0), k=2, turn_cost=1.5, facing="down")
    assert (cutting.cost, cutting.corners.tolist()) == (3, [[0, 0], [0, 1], [1, 2], [2, 1]])
    assert (priced.reached, cutting.reached, short.reached) == (True, True, False)


def test_version_2():
    marsh, priced, beside, smooth, lab = stored(2)
    assert marsh.weights().tolist() == [[1, 0.1, 1], [9, np.inf, 1], [1, 1, 1]]
    assert marsh.exits((0, 1)) == ["right", "down-right"]
    assert (priced.cost, priced.first_moves(1).cost) == pytest.approx((5.1, 1.1))
    assert (beside.waypoints.tolist(), beside.reached) == ([[0, 0], [0, 1], [0, 3]], True)
    assert (smooth.cost, smooth.smooth[-1].tolist()) == (3.5, [1.25, 2.25])
    assert str(lab.grid).split() == [".....#", "..#..#", ".....#", ".....#"]
    assert (lab.resolution, lab.to_cell((1.9, 2.1))) == (0.5, (3, 4))
