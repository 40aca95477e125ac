import copy
import pickle
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

from dashgrid import Grid

MASK = np.random.default_rng(1).random((11, 19)) > 0.4
FORMS = {
    "bools": MASK,
    "lists": MASK.tolist(),
    "bools whose true is 255": (MASK * np.uint8(255)).view(bool),
    "multiples of 256": MASK * 256,
    "small floats": MASK * 1e-300,
    "half floats": MASK.astype(np.float16),
    "big-endian": MASK.astype(">i4"),
    "objects": MASK.astype(object),
    "huge integers": MASK.astype(object) * 10**400,
    "by columns": np.asfortranarray(MASK),
    "strided": np.repeat(MASK, 2, 1)[:, ::2],
    "reversed": MASK[::-1].copy()[::-1],
    "nothing masked": np.ma.array(MASK),
}


@pytest.mark.parametrize("form", FORMS)
def test_any_array_makes_a_grid(form):
    assert np.array_equal(Grid(open=FORMS[form]).open_mask(), MASK)
    assert np.array_equal(Grid(walls=FORMS[form]).open_mask(), ~MASK)


def test_open_must_be_a_mask_but_any_number_is_a_wall():
    for array in ([[1, 5, 0]], [[-1, 0]], [[-9999, 1]], [[-1, -1]]):
        with pytest.raises(ValueError, match=r"^open: a mask holds 0 and one positive number"):
            Grid(open=array)
    assert str(Grid(walls=[[1, -5, 0]])) == "##."


@pytest.mark.parametrize("form", FORMS)
def test_weights_go_with_a_mask(form):
    weights = np.asfortranarray(np.arange(MASK.size).reshape(MASK.shape) % 3 + 0.5, ">f4")
    grid = Grid(weights=weights * MASK, open=FORMS[form])
    assert np.array_equal(grid.weights(), np.where(MASK, weights, np.inf))
    assert grid == Grid(weights=grid.weights()) != Grid(open=MASK)


def test_an_edit_takes_many_cells_or_changes_none():
    grid = Grid.from_text("....")
    grid.set_open(np.argwhere([[0, 1, 1, 0]]), False)
    grid.set_open([], False)
    with pytest.raises(ValueError, match=r"^cell: \(0, 4\) is outside"):
        grid.set_open([(0, 0), (0, 4)], False)
    grid.set_weight(np.array([[False, True, False, True]]), 2)
    assert (grid.weights().tolist(), grid.weight((0, 2))) == ([[1, 2, np.inf, 2]], np.inf)
    grid.set_exits([(0, 0), (0, 1)], ["W", "down"])
    grid.set_exits((0, 1), None)
    assert (grid.exits((0, 0)), len(grid.exits((0, 1)))) == (["down", "left"], 8)


def test_text_round_trip():
    grid = Grid(open=MASK)
    assert Grid.from_text(str(grid)) == grid != Grid(walls=MASK)
    assert Grid.from_text("\n    ..#\n    #..\n    ") == Grid(walls=[[0, 0, 1], [1, 0, 0]])


def test_an_edit_changes_only_its_own_grid():
    array = np.ones((1, 3), bool)
    grid = Grid(open=array)
    twins = [grid.copy(), copy.copy(grid), copy.deepcopy(grid), pickle.loads(pickle.dumps(grid))]
    index, picture = grid.index(), grid.draw()
    svg = picture._repr_svg_()
    assert grid.cost((0, 0), (0, 2)) == 2

    grid.set_open((0, 1), False)
    array[0, 0] = grid.open_mask()[0, 2] = False
    assert (str(grid), grid.cost((0, 0), (0, 2))) == (".#.", None)
    assert {str(twin) for twin in twins} == {"..."}
    assert (index.cost((0, 0), (0, 2)), picture._repr_svg_()) == (2, svg)


def test_a_dropped_grid_leaves_nothing_in_the_next_one_s_answers():
    for side in (40, 3, 90, 40):
        walls = np.zeros((side, side), bool)
        for gap in (1, side - 1):
            walls[:, 1] = np.arange(side) != gap
            assert Grid(walls=walls).route((0, 0), (0, 2)).moves == 2 * gap + 2


def test_inflating():
    hall = Grid(open=np.ones((4, 5)))
    assert hall.inflated() == hall
    assert str(hall.inflated(1)).split() == ["#####", "#...#", "#...#", "#####"]
    assert str(hall.inflated(size=(3, 2))).split() == ["....#", "....#", "#####", "#####"]
    assert str(hall.inflated(radius=1, size=2)).split() == ["#####", "#..##", "#####", "#####"]


def labels(picture):
    svg = ElementTree.fromstring(picture._repr_svg_())
    return [text.text for text in svg.findall(".//{*}text")]


def test_pictures_show_the_array_that_they_are_given():
    grid = Grid.from_text("...\n.#.")
    field = grid.field((0, 0))
    assert {"S", "G"} <= set(labels(grid.draw(route=grid.route((0, 0), (1, 2)))))
    assert {"S", "2", "3 moves"} <= set(labels(grid.draw(field=field)))
    assert {"2.5", "cost 7.5"} <= set(labels(grid.draw(field=field * 2.5)))
    for hidden in (np.where(field == 3, np.nan, field), np.ma.masked_equal(field * 1.0, 3)):
        assert "cost 2" in labels(grid.draw(field=hidden))
    for odd in (-1, 0, 1e15, 1e300, np.inf):
        assert grid.draw(field=np.full((2, 3), odd))._repr_svg_().startswith("<svg")


def test_a_picture_takes_several_routes_and_negative_costs():
    grid = Grid.from_text("...\n...")
    routes = [grid.route((row, 0), (row, 2)) for row in (0, 1)]
    assert labels(grid.draw(routes)).count("G") == labels(grid.draw(routes[0])).count("G") + 1
    assert {"-1", "-2"} <= set(labels(grid.draw(field=grid.field((0, 0), initial=-3))))


def test_saving_pictures():
    picture = Grid.from_text("..").draw()
    picture.save("a.svg")
    picture.save(Path("b.PNG"))
    assert Path("a.svg").read_text("utf-8") == picture._repr_svg_()
    assert Path("b.PNG").read_bytes().startswith(b"\x89PNG")
    with pytest.raises(FileNotFoundError):
        picture.save("missing/a.svg")
