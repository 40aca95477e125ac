"""Bad values and bad types are refused, and the message starts with the argument's name."""

import math
import re

import numpy as np
import pytest

from dashgrid import Grid, load, solve

GRID, A, WALL = Grid.from_text("...\n.#."), (0, 0), (1, 1)


def refused(error, start):
    return pytest.raises(error, match="^" + re.escape(start))


def cases(values, types):
    return [(ValueError, bad) for bad in values] + [(TypeError, bad) for bad in types]


@pytest.mark.parametrize(
    ("error", "array"),
    cases(
        values=[
            *([], [[]], [1], [[[1]]], 1, [[1, 1], [1]], [[math.nan]], [[-math.inf]]),
            np.array([[1, math.nan]], object),
            np.ma.masked_equal([[0, 1]], 1),
            np.broadcast_to(True, (2**20, 2**20)),
        ],
        types=["..#", [["."]], [[None]], [[1j]], {}, object()],
    ),
)
def test_arrays(error, array):
    with refused(error, "open: "):
        Grid(open=array)
    with refused(error, "walls: "):
        Grid(walls=array)


@pytest.mark.parametrize("call", [Grid, lambda: Grid([[1]]), lambda: Grid(open=[[1]], walls=[[1]])])
def test_a_grid_needs_one_keyword(call):
    with refused(TypeError, "say what non-zero means"):
        call()


@pytest.mark.parametrize(
    ("error", "cell"),
    cases(
        values=[(-1, 0), (0, -1), (2, 0), (0, 10**30), (-(10**30), 0), (0,), (0, 0, 0), ()],
        types=[(0.0, 1.0), np.zeros(2), (0, "1"), (True, False), "01", None, 3, {0, 1}, (0, None)],
    ),
)
def test_cells(error, cell):
    for name, call in [
        ("start", lambda: GRID.route(cell, A)),
        ("goal", lambda: GRID.cost(A, cell)),
        ("goal", lambda: GRID.index().cost(A, cell)),
        ("start", lambda: GRID.field(cell)),
        ("cell", lambda: GRID.is_open(cell)),
        ("goals", lambda: GRID.flow(cell)),
        ("goals[1]", lambda: GRID.costs([A, A], [A, cell])),
        ("points[1]", lambda: GRID.matrix([A, cell])),
        ("targets[1]", lambda: GRID.index().matrix([A], [A, cell])),
    ]:
        with refused(error, f"{name}: "):
            call()


@pytest.mark.parametrize(
    ("name", "values", "types"),
    [
        ("k", [0, -1, 1.5, math.nan, -math.inf, -(10**400)], ["3", True, [1]]),
        ("diagonal", [2], [1.41, "yes"]),
        ("cut_corners", ["all"], [True, 1]),
        ("turn_cost", [-1, math.nan, math.inf, 2e6], ["1"]),
        ("facing", ["sideways", "NE", ["up", ""]], [90, (0, 1)]),
        ("max_moves", [-1, 0.5], ["1"]),
        ("max_cost", [-1, math.nan, 5], ["1"]),
        ("blocked_ends", [-1], ["no"]),
        ("enter", ["NE"], [0]),
        ("min_leg", [0, 1.5], ["2"]),
        ("diagonal_cost", [0.9, math.nan], ["1"]),
        ("step_cost", ["left"], [1]),
        ("via", [WALL, (9, 9)], [3, {A: 1}, {A, (0, 1)}]),
        ("threads", [0, -1], [1.0]),
    ],
)
def test_keywords(name, values, types):
    for error, value in cases(values, types):
        with refused(error, name):
            GRID.costs([A], [A], **{name: value})


@pytest.mark.parametrize(
    ("error", "start", "call"),
    [
        (ValueError, "start: (1, 1) is a wall", lambda: GRID.route(WALL, A)),
        (ValueError, "starts[1]: (1, 1) is a wall", lambda: GRID.costs([A, WALL], [A, A])),
        (ValueError, "points[1]: (0, -1)", lambda: GRID.matrix(np.array([A, (0, -1)]))),
        (ValueError, "points[0]: expected a cell", lambda: GRID.matrix(np.zeros((2, 3), int))),
        (ValueError, "points and targets: a matrix", lambda: GRID.matrix([A] * 20_000)),
        (ValueError, "starts and goals: there are 2", lambda: GRID.costs([A, A], [A])),
        (ValueError, "shortest: ", lambda: GRID.cost(A, A, shortest=True, turn_cost=1)),
        (ValueError, "max_moves: ", lambda: GRID.index(shortest=True).cost(A, A, max_moves=1)),
        (TypeError, "cost() got an unexpected keyword", lambda: GRID.index().cost(A, A, k=2)),
        (TypeError, "start: expected list(d)", lambda: GRID.field({A: 0, (0, 1): -10})),
        (TypeError, "initial: ", lambda: GRID.field([A], initial={0: 5})),
        (ValueError, "initial: ", lambda: GRID.field([A], initial=[1, 2])),
        (ValueError, "initial: ", lambda: GRID.field([A], initial=[math.nan])),
        (ValueError, "initial: ", lambda: GRID.field([A], initial=[])),
        (TypeError, "initial: ", lambda: GRID.field([A, (0, 1)], initial={1, 2})),
        (ValueError, "cell: expected a mask", lambda: GRID.set_open(np.ones((3, 2), bool), True)),
        (ValueError, "goal: ", lambda: GRID.field(A, A, toward=True)),
        (ValueError, "flow: ", lambda: GRID.flow(A, k=2)),
        (ValueError, "smooth: ", lambda: GRID.route(A, A, smooth=True, leave="up")),
        (ValueError, "cut_corners: ", lambda: GRID.cost(A, A, diagonal=False, cut_corners="one")),
        (ValueError, "diagonal_cost: ", lambda: GRID.cost(A, A, diagonal=False, diagonal_cost=1)),
        (ValueError, "weights: the cell (0, 1) is 0", lambda: Grid(weights=[[1, 0]])),
        (ValueError, "weights: the cell (0, 0) is NaN", lambda: Grid(weights=[[math.nan]])),
        (ValueError, "weights: expected the grid's", lambda: Grid(weights=[[1]], open=[[1, 1]])),
        (ValueError, "weight: ", lambda: GRID.set_weight(A, -1)),
        (ValueError, "exits: ", lambda: GRID.set_exits(A, "out")),
        (TypeError, "open: ", lambda: GRID.set_open(A, "#")),
        (ValueError, "radius: ", lambda: GRID.inflated(-1)),
        (ValueError, "size: ", lambda: GRID.inflated(size=(1, 0))),
        (TypeError, "size: ", lambda: GRID.inflated(size=1.5)),
        (TypeError, "route[0]: ", lambda: GRID.draw(route=[A])),
        (ValueError, "route: ", lambda: Grid(open=[[1]]).draw(GRID.route(A, (0, 2)))),
        (ValueError, "field: ", lambda: GRID.draw(field=GRID.field(A).T)),
        (ValueError, "path: ", lambda: GRID.draw().save("picture.jpg")),
        (TypeError, "path: ", lambda: load(3)),
        (ValueError, "unknown: ", lambda: load("map", unknown="free")),
        (TypeError, "wall: ", lambda: load("map", wall=object())),
        (TypeError, "text: ", lambda: solve(None)),
        (ValueError, "text:", lambda: Grid.from_text("")),
    ],
)
def test_calls(error, start, call):
    with refused(error, start):
        call()


@pytest.mark.parametrize("count", [1, 2, 3])
def test_the_result_of_where_is_not_taken_for_cells(count):
    mask = np.zeros(GRID.shape, bool)
    mask[0, :count] = True
    with pytest.raises(ValueError, match=r"^start: .* np\.argwhere\(mask\)"):
        GRID.field(np.where(mask))
    assert np.array_equal(GRID.field(np.argwhere(mask)) == 0, mask)
