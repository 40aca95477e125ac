import errno
from pathlib import Path

import numpy as np
import pytest

from dashgrid import Grid, load

YAML = """image: lab.pgm
resolution: 0.5
origin: [-1, 2, 0]
negate: 0
occupied_thresh: 0.65
free_thresh: 0.196
"""


def written(name, text):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(text, "utf-8")
    return name


@pytest.fixture
def lab():
    written("maps/lab.pgm", "P2 4 3 255 " + "254 254 254 205 " * 3)
    return written("maps/lab.yaml", YAML)


def test_a_ros_map_is_in_metres(lab):
    ros = load(lab)
    assert (ros.coords, ros.resolution, ros.k, ros.starts) == ("metres", 0.5, None, [])
    assert (ros.to_cell(np.array([-0.4, 2.1])), ros.to_point((2, 1))) == ((2, 1), (-0.25, 2.25))
    assert ros.grid.cost((0, 0), (0, 2), shortest=True) == 2
    assert not ros.grid.is_open((0, 3))
    assert load(Path(lab), unknown="open").grid.is_open((0, 3))
    assert load(lab.encode(), coords="xy").to_cell((3, 0)) == (0, 3)


def test_a_body(lab):
    assert str(load(lab, radius=0.5).grid).split() == ["####", "#.##", "####"]
    assert load(lab, radius=0.5, snap=True).to_cell((-0.9, 2.1)) == (1, 1)
    marked = written("marked.txt", "S..\n..G")
    assert load(marked, size=2).goals == [(1, 2)]
    assert load(marked, size=2, snap=True).goals == [(0, 1)]


def test_a_map_searches_in_its_own_points_and_units(lab):
    ros, dock, desk = load(lab), (-0.9, 2.1), (0.3, 3.3)
    route = ros.route(dock, desk, turn_cost=0.25, facing="right")
    assert (route.cost, route.distance, route.cells[-1].tolist()) == (2.25, 2, [0, 2])
    assert route.corners.tolist() == [[-0.75, 2.25], [0.25, 2.25], [0.25, 3.25]]
    assert route.poses[:, 2].tolist() == [0, np.pi / 2, np.pi / 2]
    assert ros.route(dock, desk, smooth=True).poses[:, 2].tolist() == [np.pi / 4] * 2
    assert ros.cost(dock, desk, shortest=True, max_cost=1.9) is None
    assert ros.cost(dock, dock, shortest=True, via=desk) == 4
    assert ros.matrix(np.array([dock, desk]), shortest=True).tolist() == [[0, 2], [2, 0]]
    assert ros.field(dock, shortest=True, initial=-1.5)[2].tolist() == [-1.5, -1, -0.5, np.inf]
    assert ros.field(dock)[2].tolist() == [0, 1, 2, -1]
    assert " m<" in ros.draw(route)._repr_svg_()
    assert ros.grid.route((0, 0), (0, 1)).poses is None
    with pytest.raises(ValueError, match=r"^goals\[1\]: the goal 0.9,2.1 .* is a wall"):
        ros.costs([dock, dock], [desk, (0.9, 2.1)])


def test_a_map_snaps_on_the_grid_as_it_is_now():
    hall = load(written("hall", "....\n...S\nG..."), size=2, snap=True)
    assert (hall.starts, hall.to_cell((2, 4))) == ([(1, 2)], (1, 2))
    hall.grid.set_open((1, 2), False)
    assert (hall.starts, hall.to_cell((2, 4))) == ([(0, 2)], (0, 2))
    assert hall.route().waypoints[0].tolist() == [1, 3]


def test_a_contest_case_counts_from_one():
    case = load(written("case", "1 4 2\n....\n1 1 1 4\n"))
    assert (case.coords, case.to_cell((1, 4)), case.to_point((0, 0))) == ("row-col", (0, 3), (1, 1))
    assert case.grid.cost(case.starts, case.goals, k=case.k) == case.cost() == 2
    case.grid.set_open((0, 1), False)
    assert case.grid.cost(case.starts, case.goals) is None


def test_legends_and_masks():
    np.save("tiles.npy", [[0, 1, 2, 3]])
    tiles = load("tiles.npy", wall=[1, 3], goal=2)
    assert (str(tiles.grid), tiles.goals) == (".#.#", [(0, 2)])
    assert str(load("tiles.npy", open="0,3", map_format="npy").grid) == ".##."
    assert load(written("rogue", "|@ |"), wall="|", start="@").starts == [(0, 1)]
    assert str(load(written("a.csv", "1,0,1\n"), invert=True).grid) == ".#."
    masks = [written("left", "#.."), Path(written("right", "..#"))]
    assert str(load(written("hall", "..."), keep_out=masks).grid) == "#.#"
    assert str(load("hall", keep_out="left").grid) == "#.."
    with pytest.raises(ValueError, match=r"^wide: expected a keep-out mask"):
        load("hall", keep_out=written("wide", "...."))


def test_terrain_in_a_file():
    assert Grid.from_text("2,0,3", weights=True, wall=0).weights().tolist() == [[2, np.inf, 3]]
    tiles = Grid.from_text("7,12,30,31", weight={"10-20": 4, (30, 31): 2}, exits={7: "right"})
    assert (tiles.weights().tolist(), tiles.exits((0, 0))) == ([[1, 4, 2, 2]], ["right"])
    written("soft.pgm", "P2 3 1 255 0 50 0")
    soft = written("soft.yaml", YAML.replace("lab", "soft") + "mode: raw\n")
    assert load(soft, occupancy_weight=9).grid.weights().tolist() == [[1, 5, 1]]
    hall = Grid(open=np.ones((5, 9), bool))
    assert hall.inflated(clearance=2).weights()[:3, 4].tolist() == [4, 2, 1]
    wary = load(written("hall", str(hall)), clearance=2, clearance_weight=9)
    assert wary.grid.weights()[:3, 4].tolist() == [7, 3, 1]
    with pytest.raises(TypeError, match=r"^weight: expected a dict"):
        Grid.from_text("~", weight=3)


def test_a_refusal_names_the_keyword_that_settles_it():
    level = written("--wall", "Level 1\n.#\n")
    with pytest.raises(ValueError, match=r"^--wall:1:1: .* skip_rows=1 skips it"):
        load(level, wall="#")
    assert str(load(level, wall="#", skip_rows=1, skip_cols=1).grid) == "#"
    pale = written("pale.pgm", "P2 2 1 255 255 180")
    with pytest.raises(ValueError, match=r"threshold=218 "):
        load(pale)
    assert str(load(pale, threshold=218).grid) == ".#"


def test_notes_are_warnings_at_the_caller_s_line():
    with pytest.warns(UserWarning, match=r'^rogue: the one `@` .* give start="@"$') as caught:
        load(written("rogue", "#@."))
    assert caught[0].filename == __file__


def test_bad_files(lab):
    with pytest.raises(FileNotFoundError) as missing:
        load("missing")
    assert (missing.value.errno, missing.value.filename) == (errno.ENOENT, "missing")
    with pytest.raises((IsADirectoryError, PermissionError)):
        load("maps")
    with pytest.raises(ValueError, match=r"^bad\.txt:2:2: .* with wall, open"):
        load(written("bad.txt", "...\n.?.\n"))
    with pytest.raises(ValueError, match=r"read it with load\(\)"):
        Grid.from_text(YAML)
    Path("maps/lab.pgm").unlink()
    with pytest.raises(FileNotFoundError, match=r"lab\.pgm"):
        load(lab)


@pytest.mark.parametrize(
    ("point", "error"),
    [((0, 1), ValueError), ((1.5, 1), ValueError), ((np.nan, 1), ValueError), ("11", TypeError)],
)
def test_bad_points(point, error):
    with pytest.raises(error, match=r"^point: "):
        load(written("hall", "...")).to_cell(point)
