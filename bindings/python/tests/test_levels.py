"""Level files, pictures and drawing."""

import collections
import math

import pytest

import wend


class Recorder(wend.Canvas):
    def __init__(self):
        self.shapes = collections.defaultdict(list)

    def polygon(self, points, ink):
        self.shapes[ink.role].append(points.tolist())

    def line(self, source, target, ink):
        self.shapes[ink.role].append((source, target))

    def circle(self, center, ink):
        self.shapes[ink.role].append(center)

    def text(self, at, text, ink):
        self.shapes["text"].append(text)


def test_a_text_level_has_names_and_is_saved(tmp_path):
    level = wend.Level.parse("S.q.E", costs={"q": 4}, moves=4)
    start, goal, terrain = level.place("start"), level.place("goal"), level.map.terrain((2, 0))
    assert (level.format, level.place_names, level.map.find(start, goal).cost) == ("text", ["start", "goal"], 7)
    assert (level.terrain_name(terrain), level.terrain_count(terrain), level.doors) == ("q", 1, {})
    assert (level.cells, level.from_cell((1, 0)), level.to_cell((1, 0))) == (
        (level.map.bounds, "squares"),
        *[(1, 0)] * 2,
    )
    with pytest.raises(KeyError, match="no doors"):
        level.set_door("gate", shut=True)
    level.set((1, 0), "#")
    assert level.save(file := tmp_path / "é.wend") == file.stat().st_size
    assert wend.Level(file).map.find(start, goal).cost == math.inf


@pytest.mark.parametrize(
    ("name", "options", "kind"),
    [
        ("village.tmx", {}, wend.Grid),
        ("mill.ldtk", {}, wend.Grid),
        ("pond.png", {"gray_costs": True}, wend.Grid),
        ("town.json", {}, wend.Graph),
        ("plaza.mesh", {}, wend.NavMesh),
        ("stairs.3dmap", {}, wend.Volume),
        ("loft.obj", {"navmesh": True, "threads": 2, "jump_length": 0}, wend.NavMesh),
    ],
)
def test_each_format_gives_its_kind_of_map(root, name, options, kind):
    level = wend.Level(root / "levels" / name, **options)
    assert type(level.map) is kind
    assert level.map.mover.region_count > 0


def test_files_come_from_the_game(root):
    asked = []

    def read(name):
        asked.append(name)
        return (root / "levels" / name).read_bytes()

    level = wend.Level("village.tmx", files=read)
    assert asked == ["village.tmx", "village.tsx"]
    assert level.layers and level.notes[0].text
    with pytest.raises(wend.FileError):
        wend.Level("village.tmx", files=lambda name: None)
    with pytest.raises(ZeroDivisionError):
        wend.Level("village.tmx", files=lambda name: 1 / 0)


def test_kinds_of_edge_have_names():
    level = wend.Level.parse("from,to,cost,kind\na,b,1,ferry\n")
    kind = level.map.links()[0].kind
    assert (level.kind_name(kind), level.kind_count(kind)) == ("ferry", 1)


def test_pictures(grid, plaza, tmp_path):
    path = grid.find((0, 0), (9, 0))
    assert path._repr_png_().startswith(b"\x89PNG")
    svg = grid.picture(path, title="Vale & dale", pins=[wend.Pin((2, 2), "well")], trails=[(0, 0), (3, 3)]).svg()
    assert "Vale &amp; dale" in svg and "well" in svg
    assert wend.CallbackMap(lambda at: [])._repr_png_() is None
    plaza.picture(plaza.find((4, 5), (16, 5))).save(tmp_path / "plaza.obj")
    assert "\nf " in (tmp_path / "plaza.obj").read_text()


def test_everything_draws_on_a_canvas(grid):
    canvas, search, field, crowd = Recorder(), wend.Search(grid), wend.Field(grid), wend.Crowd(grid)
    field.flow([(9, 0)])
    crowd.add((1, 1))
    for each in (grid, search.find((0, 0), (9, 0), method="astar"), search, field, crowd):
        each.draw(canvas)
    field.draw(canvas, details="numbers")
    grid.draw_places(canvas, [(2, 3)], 0xFF0000FF)
    assert {"ground", "wall", "path", "closed", "flow", "unit", "text"} <= set(canvas.shapes)
    assert sorted(canvas.shapes["highlight"][0]) == [[2, 3], [2, 4], [3, 3], [3, 4]]


def test_a_trace_may_draw_its_search(grid):
    search, canvas = wend.Search(grid), Recorder()
    search.trace(lambda step: search.draw(canvas))
    assert search.find((0, 0), (3, 3), method="astar")
    assert canvas.shapes["open"]


def test_nodes_are_drawn_where_the_canvas_says():
    graph, canvas = wend.Graph(), Recorder()
    graph.add_edge(graph.add_node(), graph.add_node())
    canvas.node_positions = [(0, 0), (5, 1)]
    graph.draw(canvas)
    assert set(canvas.shapes["node"]) == {(0, 0, 0), (5, 1, 0)}
    graph.add_node()
    with pytest.raises(ValueError, match="3 slots"):
        graph.draw(canvas)
