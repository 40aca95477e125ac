"""The examples run, and the stubs' options and the version are true."""

import ast
import doctest
import inspect
import re
import shutil
from pathlib import Path

import pytest

import dashgrid
from dashgrid import Grid

ROOT = Path(__file__).parents[3]


def run_examples(name, text):
    examples = doctest.DocTestParser().get_doctest(text, dict(vars(dashgrid)), name, None, 0)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert not failed
    return attempted


def test_docstrings():
    public = [getattr(dashgrid, name) for name in dashgrid.__all__ if name[0] != "_"]
    members = [
        getattr(owner, name)
        for owner in filter(inspect.isclass, public)
        for name in dir(owner)
        if name[0] != "_"
    ]
    everything = [dashgrid, *public, *members]
    assert all(thing.__doc__ for thing in everything)
    assert sum(run_examples(str(thing), thing.__doc__) for thing in everything) > 30


@pytest.mark.parametrize("page", ["docs/python.md", "docs/recipes.md"])
def test_the_manual(page):
    shutil.copytree(ROOT / "samples", "samples")
    blocks = re.findall(r"```pycon\n(.*?)```", (ROOT / page).read_text("utf-8"), re.S)
    assert run_examples(page, "\n".join(blocks))


def test_the_readme():
    for block in re.findall(r"```python\n(.*?)```", (ROOT / "README.md").read_text("utf-8"), re.S):
        exec(block, {})


def test_the_version_is_the_library_s():
    assert f'\nversion = "{dashgrid.__version__}"\n' in (ROOT / "Cargo.toml").read_text("utf-8")


def calls():
    grid, cell = Grid.from_text(".."), (0, 0)
    for owner in (grid, grid.index()):
        yield from ((getattr(owner, name), [cell, cell]) for name in ("cost", "costs", "matrix"))
    yield from [(grid.route, [cell, cell]), (grid.field, [cell]), (grid.flow, [cell])]
    yield from [(grid.index, []), (grid.components, []), (grid.inflated, [])]
    yield from [(Grid.from_text, [".."]), (dashgrid.load, ["map"])]


@pytest.mark.parametrize(("function", "arguments"), list(calls()))
def test_the_stubs_list_just_the_options_that_are_taken(function, arguments):
    stubs = ast.parse(Path(dashgrid.__file__).with_name("_dashgrid.pyi").read_text("utf-8"))
    named = {node.name: node for node in stubs.body if hasattr(node, "name")}

    def members(node):
        bases = [named.get(getattr(base, "value", base).id) for base in node.bases]
        return node.body + [each for base in filter(None, bases) for each in members(base)]

    owner = function.__qualname__.rpartition(".")[0]
    scope = members(named[owner]) if owner else stubs.body
    stub = next(node for node in scope if getattr(node, "name", None) == function.__name__)
    options = members(named[stub.args.kwarg.annotation.slice.id])
    with pytest.raises(TypeError, match="unexpected keyword") as refusal:
        function(*arguments, no_such_option=1)
    taken = str(refusal.value).split("it takes ")[1].split(", ")
    assert set(taken) == {each.target.id for each in options if isinstance(each, ast.AnnAssign)}
