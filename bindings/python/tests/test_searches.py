import copy
import math
import pickle

import numpy as np
import oracle
import pytest

from dashgrid import Grid, solve

BY_MOVES = [{}, {"k": 3}, {"k": math.inf}, {"diagonal": True}, {"k": 2, "cut_corners": "both"}]
BY_COST = [
    {"shortest": True},
    {"shortest": True, "diagonal": True, "k": 4},
    {"turn_cost": 1.5, "cut_corners": "one"},
    {"turn_cost": 2, "facing": ["down"], "arrive": ["left", "north"]},
    {"turn_cost": 0.25, "diagonal": True, "facing": ["SW", "E"], "arrive": ["up-left"]},
]


def or_minus_one(cost):
    return -1 if cost is None else cost


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("options", BY_MOVES + BY_COST, ids=str)
def test_every_call_agrees_with_the_oracle(options, seed):
    rng = np.random.default_rng(seed)
    mask = rng.random(rng.integers(3, 14, 2)) > 0.3
    grid, points = Grid(open=mask), rng.choice(np.argwhere(mask), 4)
    cells = list(map(tuple, points.tolist()))
    fields = np.array([oracle.field(mask, [cell], **options) for cell in cells])
    matrix = fields[:, points[:, 0], points[:, 1]]
    index = grid.index(**options)

    for found, expected in [
        (grid.field(cells[0], **options), fields[0]),
        (grid.field(points, **options), oracle.field(mask, cells, **options)),
        (grid.matrix(points, **options), matrix),
        (grid.matrix(cells, cells[:2], threads=1, **options), matrix[:, :2]),
        (grid.costs(points, points[::-1], **options), np.fliplr(matrix).diagonal()),
        (index.matrix(points[:1], points), matrix[:1]),
        (index.costs(points, points[::-1], threads=2), np.fliplr(matrix).diagonal()),
    ]:
        assert found.dtype == (np.int32 if options in BY_MOVES else np.float64)
        assert found.shape == expected.shape
        np.testing.assert_allclose(found, expected)

    start = cells[0]
    labels = grid.components(cut_corners=options.get("cut_corners"))
    assert np.array_equal(labels == labels[start], fields[0] >= 0)
    assert np.array_equal(labels == -1, ~mask)
    for goal in cells:
        route = grid.route(start, goal, **options)
        costs = [grid.cost(start, goal, **options), index.cost(start, goal), route and route.cost]
        assert list(map(or_minus_one, costs)) == pytest.approx([fields[0][goal]] * 3)
        if route:
            assert set(map(type, costs)) == {int if options in BY_MOVES else float}
            check_route(route, mask, start, goal)


def check_route(route, mask, start, goal):
    steps = np.diff(route.cells, axis=0)
    assert mask[tuple(route.cells.T)].all()
    assert (np.abs(steps).max(axis=1) == 1).all()
    assert route.distance == pytest.approx(np.hypot(*steps.T).sum())
    assert route.turns == np.diff(steps, axis=0).any(axis=1).sum()
    legs = route.turns + (route.moves > 0)
    sizes = [(route.cells, route.length), (route.waypoints, route.moves), (route.corners, legs)]
    for array, count in sizes:
        assert (array.shape, array.dtype) == ((count + 1, 2), np.int64)
        assert (tuple(array[0]), tuple(array[-1])) == (start, goal)
    for twin in (pickle.loads(pickle.dumps(route)), copy.deepcopy(route)):
        assert twin == route
        assert (twin.cost, twin.rotation, twin.reached) == (route.cost, route.rotation, True)


def test_a_route_of_no_moves_is_true():
    route = Grid.from_text(".").route((0, 0), (0, 0))
    assert route
    assert (route.moves, route.cells.tolist()) == (0, [[0, 0]])


class Table:
    """Like a table of pandas, it yields its columns' names."""

    def __array__(self, dtype=None, copy=None):
        return np.array([[0, 4], [0, 2]])

    def __iter__(self):
        return iter([0, 1])


@pytest.mark.parametrize(
    "goal",
    [
        [0, 2],
        np.array([0, 2], np.uint8),
        (np.int32(0), np.int64(2)),
        [(0, 4), (0, 2)],
        ((0, 4), [0, 2]),
        {(0, 4), (0, 2)},
        {(0, 2): "door"}.keys(),
        np.array([[0, 4], [0, 2]]),
        np.array([[0, 4], [0, 2]], np.uint16),
        np.array([[0, 0], [4, 2]]).T,
        np.array([[0, 4], [0, 2]], ">i8"),
        Table(),
    ],
)
def test_an_end_takes_many_forms(goal):
    assert Grid.from_text(".....").cost((0, 0), goal) == 2


def test_ends_may_be_iterators():
    assert Grid.from_text(".....").cost(map(int, "01"), zip([0, 0], [4, 3])) == 2


def test_limits_and_ends():
    grid, a, b, wall, sealed = Grid.from_text("....#."), (0, 0), (0, 3), (0, 4), (0, 5)
    assert [grid.cost(a, b, max_moves=most) for most in (2, 3, 10**30, math.inf)] == [None, 3, 3, 3]
    assert [grid.cost(a, b, shortest=True, max_cost=most) for most in (2.9, 3)] == [None, 3]
    assert [grid.cost(a, b, k=k) for k in (None, 2.0, np.int8(3), 10**400)] == [3, 2, 1, 1]
    assert (
        grid.cost(a, wall, blocked_ends=True) == grid.index().cost(a, wall, blocked_ends=True) == 4
    )
    assert grid.index().matrix([a], [a, b], max_moves=2).tolist() == [[0, -1]]
    assert grid.route(a, sealed) is None
    route = grid.route(a, sealed, nearest=True)
    assert (route.reached, route.cells[-1].tolist()) == (False, [0, 3])
    assert not pickle.loads(pickle.dumps(route)).reached


def test_empty_batches():
    grid = Grid.from_text("..")
    assert grid.costs([], np.empty((0, 2), int)).shape == (0,)
    assert grid.matrix([]).shape == (0, 0)
    assert grid.matrix([(0, 0)], []).shape == (1, 0)


def test_near_ends_on_a_large_grid_may_have_a_long_route():
    walls = np.zeros((1500, 1500), bool)
    walls[:1000, 1] = True
    grid, a, b = Grid(walls=walls), (0, 0), (0, 2)
    assert grid.cost(a, (5, 0)) == grid.route(a, (5, 0)).moves == 5
    assert grid.cost(a, b) == grid.route(a, b, nearest=True).moves == 2002
    assert grid.cost(a, b, turn_cost=1) == 2004
    assert grid.cost(a, b, k=math.inf) == grid.index(k=5000).cost(a, b) == 3
    assert grid.cost(a, b, max_moves=2001) is grid.cost(a, (5, 0), max_moves=4) is None
    assert grid.cost(a, (5, 0), shortest=True, max_cost=4) is None
    assert grid.field(a)[b] == 2002


def test_solve():
    cases = "1 3 1\n...\n1 1 1 3\n1 3 5\n1 1 1 3\n.@.\n"
    assert solve(cases) == solve(cases.encode("utf-16")) == [2, -1]
    with pytest.raises(ValueError, match=r"^text:2:2: expected a cell"):
        solve("1 3 1\n.x.\n1 1 1 3\n")
    with pytest.warns(UserWarning, match="skipped 1 title line"):
        assert solve("Sample\n" + cases) == [2, -1]


def test_each_rule_is_a_keyword():
    grid = Grid(weights=[[1, 1, 1], [9, 9, 1], [1, 1, 1]])
    for options, cost in [
        ({}, 6),
        ({"leave": "down"}, 10),
        ({"enter": "down", "step_cost": "mean"}, 10),
        ({"min_leg": 3}, None),
        ({"max_leg": 1}, 20),
        ({"diagonal_cost": 1}, 4),
        ({"via": [(1, 1)]}, 12),
    ]:
        route = grid.route((0, 0), (2, 0), any=True, **options)
        assert (route and route.cost) == grid.cost((0, 0), (2, 0), **options) == cost
        assert grid.costs([(0, 0)], [(2, 0)], **options)[0] == (cost or -1)
        assert grid.field((0, 0), **options)[2, 0] == (cost or -1)
        assert grid.field((2, 0), toward=True, **options)[0, 0] == (cost or -1)
    assert grid.field(goal=(1, 0), toward=True)[0, 0] == 9
    assert grid.index(leave="down").cost((0, 0), (2, 0), via=(0, 2)) == 24
    assert grid.route((0, 0), (2, 0), leave="down").first_moves(1).cost == 9


def test_a_route_beside_a_wall_has_reached_it():
    route = Grid.from_text("..#").route((0, 0), (0, 2), beside=True)
    assert (route.reached, route.legs) == (True, [("right", 1)])
    assert not route.first_moves(0).reached


def test_a_large_body_does_not_go_beside_a_wall():
    places = Grid.from_text("...#\n...#").inflated(size=2)
    for grid in places, places.copy(), pickle.loads(pickle.dumps(places)):
        with pytest.raises(ValueError, match="larger than a cell"):
            grid.route((0, 0), (1, 3), beside=True)


def test_fields_to_follow():
    grid = Grid.from_text("...#.\n.#.#.")
    assert grid.field((0, 0), (0, 2)).tolist() == [[2, 2, 2, -1, -1], [4, -1, 4, -1, -1]]
    for fill, kind in [(99, np.int32), (2**40, np.float64), (math.inf, np.float64)]:
        field = grid.field((0, 0), fill=fill)
        assert (field.dtype, field[0].tolist()) == (kind, [0, 1, 2, fill, fill])
    assert grid.field((0, 0), initial=[-2], fill=7)[0].tolist() == [-2, -1, 0, 7, 7]
    flow = grid.flow([(1, 0), (1, 2)], initial=[0, -9])
    assert (flow.dtype, flow.shape) == (np.int8, (2, 5, 2))
    assert flow[:, :3].tolist() == [[[0, 1], [0, 1], [1, 0]], [[-1, 0], [0, 0], [0, 0]]]
