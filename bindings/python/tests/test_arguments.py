"""Values on their way to C, and the errors that come back."""

import ctypes
import math
from fractions import Fraction

import numpy as np
import pytest

import wend
from wend import _c

COSTS = np.array([[1, 9, 1, 4], [2, 7, 3, 1], [1, 1, 1, 5]])


def test_structs_have_the_sizes_that_c_gives_them():
    assert not _c.WIDE or {each: ctypes.sizeof(each) for each in _c.SIZES} == _c.SIZES


@pytest.mark.parametrize(
    "costs",
    [
        COSTS.tolist(),
        COSTS.astype(np.uint8),
        COSTS.astype(">f4"),
        COSTS.astype(object) * Fraction(1),
        np.asfortranarray(COSTS),
        np.repeat(COSTS, 2, axis=1)[:, ::2],
        np.broadcast_to(COSTS, COSTS.shape),
        COSTS[::-1].copy()[::-1],
    ],
)
def test_any_array_is_indexed_by_row_and_then_column(costs):
    grid = wend.Grid.from_costs(costs)
    assert grid.shape == (3, 4)
    assert grid.mover.cost((3, 0)) == 4
    assert np.array_equal(grid.mover.costs(), COSTS)


def test_infinity_is_impassable_both_ways():
    grid = wend.Grid.from_costs([[1, math.inf, 1]])
    path = grid.find((0, 0), (2, 0))
    assert (bool(path), path.status, path.cost, list(path)) == (False, "unreachable", math.inf, [])
    assert grid.mover.cost((1, 0)) == grid.mover.costs()[0, 1] == grid.mover.terrain_cost(wend.WALL) == math.inf
    assert grid.find_costs([(0, 0)], [(0, 0), (2, 0)]).tolist() == [[0, math.inf]]


def test_places_may_be_any_pair_of_whole_numbers(grid):
    expected = grid.find((0, 0), (3, 1)).cost
    for goal in ([3, 1], np.array([3, 1], np.uint8), (np.int64(3), np.int16(1)), (3, 1, 0)):
        assert grid.find((0, 0), goal).cost == expected


@pytest.mark.parametrize(
    ("mistake", "error", "words"),
    [
        (lambda g: g.find((0.0, 0), (1, 1)), TypeError, "whole number"),
        (lambda g: g.find(np.array([0.5, 0]), (1, 1)), TypeError, "whole number"),
        (lambda g: g.find_any((0, 0), np.array([[1.0, 1.0]])), TypeError, "whole number"),
        (lambda g: g.find_any((0, 0), np.array([[2**32 + 1, 1]])), ValueError, "whole numbers from"),
        (lambda g: g.find_any((0, 0), (1, 1)), TypeError, "must be (x, y)"),
        (lambda g: g.find((2**32, 0), (1, 1)), ValueError, "must be from"),
        (lambda g: g.find((0,), (1, 1)), ValueError, "must be (x, y)"),
        (lambda g: g.find(None, (1, 1)), TypeError, "must be (x, y)"),
        (lambda g: g.find((0, 0), (10, 0)), wend.OffMapError, "10,0"),
        (lambda g: g.find((0, 0), (1, 1), smoth=True), TypeError, "did you mean 'smooth'"),
        (lambda g: g.find((0, 0), (1, 1), smooth="no"), TypeError, "True or False"),
        (lambda g: g.find((0, 0), (1, 1), method="astr"), ValueError, "did you mean 'astar'"),
        (lambda g: g.find((0, 0), (1, 1), weight="2"), TypeError, "must be a number"),
        (lambda g: g.find((0, 0), (1, 1), mover=wend.Overlay(g)), TypeError, "expected a wend.Mover"),
        (lambda g: g.find((0, 0), (1, 1), max_nodes=0), ValueError, "cannot be 0"),
        (lambda g: g.set_terrain((0, 0), 257), ValueError, "from 0 to 255"),
        (lambda g: g.set_data((0, 0), -1), ValueError, "from 0 to"),
        (lambda g: g.paste_terrain(np.zeros((10, 8))), ValueError, "(8, 10), not (10, 8): arrays are indexed [y, x]"),
        (lambda g: g.paste_terrain(np.full((8, 10), 0.5)), ValueError, "whole numbers"),
        (lambda g: g.paste_terrain(np.full((8, 10), 256)), ValueError, "whole numbers"),
        (lambda g: g.paste_data(np.full((8, 10), -1)), ValueError, "whole numbers"),
        (lambda g: g.terrains(((3, 3), (1, 1))), ValueError, "wrong way round"),
        (lambda g: g.remove_link(7), KeyError, "7"),
        (lambda g: g.from_world((-1, 0)), wend.OffMapError, "outside"),
        (lambda g: g.add_mover(moves=5), wend.ArgumentError, "5"),
        (lambda g: g.add_mover(size=0), ValueError, "cannot be 0"),
        (lambda g: g.mover.set_terrain_speed(2, 0), ValueError, "cannot be 0"),
        (lambda g: g.mover.set_footing(2, "liquid"), wend.UnsupportedError, "footings"),
        (lambda g: wend.Field(g).flow([(0, 0)], [1, 2]), ValueError, "shape (1,)"),
        (lambda g: wend.Crowd(g).add((5, 0)), wend.BlockedError, "5,0"),
        (lambda g: wend.Crowd(g).add((0, 0), speed=0), ValueError, "cannot be 0"),
        (lambda g: wend.Crowd(g).order([1, 2], place=(0, 0), offsets=[(0, 0)]), ValueError, "2 units, but 1"),
        (lambda g: wend.Search(g.mover), TypeError, "expected a wend.Map"),
        (lambda g: wend.Field.cost(wend.Overlay(g), (0, 0)), TypeError, "expected a wend.Field"),
        (lambda g: wend.Grid(4, 4, terrains=[0]), TypeError, "unknown option"),
        (lambda g: wend.Grid(4, 4, cell_size=0), ValueError, "above 0"),
        (lambda g: wend.Grid(4, 4, axes="y_up").from_world((1, 1)), ValueError, "(x, y, z)"),
        (lambda g: wend.Grid.from_costs([[1, 1], [1]]), ValueError, "same length"),
        (lambda g: wend.Grid.from_costs([1, 1]), ValueError, "array of 2 dimensions"),
        (lambda g: wend.Grid.from_costs([["1"]]), TypeError, "numbers"),
        (lambda g: wend.Grid.from_costs([[1, math.nan]]), ValueError, "1,0"),
        (lambda g: wend.Volume(8, 8, 8).find((0, 0), (1, 1)), ValueError, "(x, y, z)"),
        (lambda g: wend.Volume.from_mesh(np.eye(3), [(0, 1, 3)]), ValueError, "3"),
        (lambda g: wend.NavMesh().add_polygons(np.eye(3), [(0, 1, 3)]), ValueError, "3"),
        (lambda g: wend.NavMesh(floors=True, radius=0), ValueError, "cannot be 0"),
        (lambda g: wend.Graph().add_node("a\0b"), ValueError, "NUL"),
        (lambda g: wend.Graph().find("a", "b"), KeyError, "no node named 'a'"),
        (lambda g: wend.Map.load(g.save()[:-1]), wend.FormatError, "bytes"),
        (lambda g: wend.Volume.load(g.save()), wend.FormatError, "a Grid, not a Volume"),
        (lambda g: wend.Level("no such file"), OSError, "no such file"),
        (lambda g: wend.Grid.from_costs(np.ma.masked_equal([[1, 2]], 2)), ValueError, "masked"),
        (lambda g: g.find((0, 0), {3, 1}), TypeError, "must be (x, y)"),
        (lambda g: g.find((0, 0), {1: 2, 3: 4}), TypeError, "must be (x, y)"),
        (lambda g: g.find((0, 0), b"\1\2"), TypeError, "must be (x, y)"),
        (lambda g: g.from_world({3.5, 1.5}), TypeError, "must be (x, y)"),
        (lambda g: g.fill_terrain(5, 1), TypeError, "a box"),
        (lambda g: wend.Graph().find_any((0, 0), "ab"), TypeError, "a list of places"),
        (lambda g: g.find((0, 0), (1, 1), method=["astar"]), TypeError, "method must be a string"),
        (lambda g: g.find((0, 0), (1, 1), smooth=np.ones(2)), TypeError, "True or False"),
        (lambda g: g.find((0, 0), (1, 1), cost_limit=10**400), ValueError, "cost_limit is too large"),
        (lambda g: g.mover.set_terrain_cost(0, 0), ValueError, "or math.inf"),
        (lambda g: wend.Search(g).step(5), wend.StateError, "call Search.begin"),
        (lambda g: wend.Search(g).trace(5), TypeError, "must be a function"),
        (lambda g: g.mover.bake(progress=5), TypeError, "progress must be a function"),
        (lambda g: wend.CallbackMap(5), TypeError, "neighbors must be a function"),
        (lambda g: wend.CallbackMap(lambda _: None).find((0, 0), (1, 1)), TypeError, "a list of steps"),
        (lambda g: wend.Level("a.txt", files={}), TypeError, "files must be a function"),
        (lambda g: wend.Level("a.txt", costs=[3]), TypeError, "must be a dict"),
        (lambda g: wend.Map.load("a.wend"), TypeError, "wend.Level(name) reads a file"),
        (lambda g: wend.Mover(5), TypeError, "expected a wend.Map"),
        (lambda g: wend.Fov(g).count([(1, 1)]), TypeError, "a place and its options"),
        (lambda g: g.picture(wend.Field(g)), TypeError, "expected a wend.Path"),
        (lambda g: g.picture(pins=[(0, 0)]), TypeError, "wend.Pin"),
        (lambda g: g.picture(colour=3), TypeError, "unknown option"),
        (lambda g: wend.Batch(g).find([((0, 0), (1, 1), {}, {})]), TypeError, "a request must be"),
        (lambda g: wend.Batch(g).find([((0, 0), (1, 1)), ((0, 0), (99, 1))]), wend.OffMapError, "goal 99,1 is off"),
        (lambda g: wend.Crowd(g).order([np.uint64(2**60 + 1), 1], place=(0, 0)), KeyError, str(2**60 + 1)),
        (lambda g: wend.Baker(wend.CallbackMap(lambda _: []).mover), wend.UnsupportedError, "callback"),
    ],
)
def test_a_mistake_raises_and_is_named(grid, mistake, error, words):
    with pytest.raises(error) as caught:
        mistake(grid)
    assert words in str(caught.value)


def test_a_failure_with_no_message_does_not_show_an_older_one(grid):
    crowd, search = wend.Crowd(grid), wend.Search(grid)
    with pytest.raises(wend.BlockedError):
        crowd.add((5, 0))
    with pytest.raises(wend.NotFoundError, match=r"^an id or a name is unknown.*unit=99"):
        crowd.pose(99)
    with pytest.raises(wend.OffMapError):
        search.find((0, 0), (99, 0))
    with pytest.raises(wend.ArgumentError, match=r"^a value is out of range"):
        search.draw(wend.Canvas(), node_size=-1)


def test_zero_means_zero_and_none_the_default(grid):
    assert grid.find((0, 0), (1, 0), cost_limit=0).status == "gave_up"
    assert grid.find((0, 0), (1, 0), cost_limit=None, max_nodes=None)

    slope = wend.Grid(2, 1)
    slope.set_height((1, 0), 0.5)
    assert slope.find((0, 0), (1, 0))
    assert not slope.find((0, 0), (1, 0), mover=slope.add_mover(max_climb=0))
    assert not slope.find((1, 0), (0, 0), mover=slope.add_mover(max_descent=0))

    kerb = wend.Volume(2, 1, 8, walks=True)
    kerb.set_terrain((1, 0, 0), wend.WALL)
    timid = kerb.add_mover(walks=True, step=0, drop=0)
    assert kerb.find((0, 0, 0), (1, 0, 1))
    assert not kerb.find((0, 0, 0), (1, 0, 1), mover=timid)
    assert not kerb.find((1, 0, 1), (0, 0, 0), mover=timid)
    assert (timid.rules["step"], timid.rules["drop"]) == (0, 0)

    crowd = wend.Crowd(grid)
    near, _ = crowd.add((0, 0)), crowd.add((9, 7))
    assert crowd.find_units(center=(0.5, 0.5), radius=0).tolist() == [near]


def test_options_that_are_read_can_be_given_again(grid, plaza):
    floors = wend.NavMesh(floors=True)
    for each in (grid, plaza, floors, wend.Volume(8, 8, 8, walks=True, step=0), wend.Grid(4, 4, tiling="hex_odd_r")):
        assert each.add_mover(**each.mover.rules).rules == each.mover.rules
    for hexes in ({}, {"tiling": "hex_even_q", "hex_side": 0}):
        original = wend.Grid(4, 4, first=(-2, 3), cell_size=(2, 3), origin=(5, 6), flip_rows=True, **hexes)
        assert wend.Grid(4, 4, **original.layout).to_world((1, 4)) == original.to_world((1, 4))
