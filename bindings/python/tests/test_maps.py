"""Each kind of map, its edits, and its movers."""

import copy
import math
import pickle

import numpy as np
import pytest

import wend

YARD = [(0, 0, 0), (8, 0, 0), (8, 8, 0), (0, 8, 0)], [(0, 1, 2), (0, 2, 3)]


class Dungeon(wend.Grid):
    pass


def test_cells_are_set_filled_and_pasted():
    grid, box = wend.Grid(4, 3, first=(-1, 0)), ((0, 1), (1, 2))
    layers = [
        (grid.terrain, grid.set_terrain, grid.fill_terrain, grid.paste_terrain),
        (grid.extra_cost, grid.set_extra_cost, grid.fill_extra_cost, grid.paste_extra_cost),
        (grid.data, grid.set_data, grid.fill_data, grid.paste_data),
        (grid.height_at, grid.set_height, grid.fill_height, grid.paste_heights),
    ]
    for read, set_one, fill, paste in layers:
        paste(np.arange(12).reshape(3, 4))
        fill(box, 20)
        paste([[30, 31]], ((1, 0), (2, 0)))
        set_one((-1, 2), 40)
        assert [read(place) for place in ((-1, 1), (1, 2), (2, 0), (-1, 2))] == [4, 20, 31, 40]
    assert grid.terrains(box).tolist() == [[20, 20], [20, 20]]
    grid.set_open_cells([(0, 0), (1, 0)])
    assert grid.mover.open_count == 2
    grid.clear()
    assert not grid.terrains().any()


def test_geometry():
    grid = wend.Grid(4, 3, cell_size=10, origin=(100, 0))
    assert (grid.type, grid.bounds, repr(grid)) == ("grid", ((0, 0), (3, 2)), "<wend.Grid 4 x 3>")
    assert grid.to_world((1, 2)) == grid.mover.to_world((1, 2)) == (115, 25)
    assert grid.from_world((115, 25)) == grid.mover.snap((115, 25)) == (1, 2)
    assert grid.from_world((0, 25), clamp=True) == (0, 2)
    assert grid.mover.snap((0, 25), reach=5) is None
    assert ((3, 2) in grid, (4, 2) in grid) == (True, False)
    assert grid.distance((0, 0), (3, 2), "manhattan") == 5
    assert grid.within((0, 0), 1).tolist() == [[0, 0], [1, 0], [0, 1]]
    assert wend.Grid(4, 3, axes="y_up").to_world((1, 2)) == (1.5, 0, 2.5)
    assert wend.hex_to_axial("hex_odd_r", (3, 4)) == (1, 4)
    assert wend.hex_from_axial("hex_odd_r", (1, 4)) == (3, 4)


def test_a_group_of_edits_refuses_queries_and_ends_on_an_exception(grid):
    revision = grid.revision
    with pytest.raises(wend.StateError), grid.edit(), grid.edit():
        grid.fill_terrain(((5, 6), (5, 7)), wend.WALL)
        grid.find((0, 0), (9, 0))
    assert grid.find((0, 0), (9, 0)).status == "unreachable"
    assert grid.revision != revision


def test_sides_links_and_objects(grid):
    grid.set_side((0, 0), "east", "no_exit")
    assert grid.side((1, 0), "west") == "no_entry"
    around = grid.find((4, 0), (6, 0)).cost
    door = grid.add_link((4, 0), (6, 0), kind=3, one_way=True)
    assert [(each.id, each.source, each.target, each.cost) for each in grid.links((6, 0))] == [
        (door, (4, 0), (6, 0), 2)
    ]
    grid.set_link_cost(door, 0)
    step = grid.find((4, 0), (6, 0)).steps[0]
    assert (step.is_link, step.id, step.kind, step.cost, step.direction8) == (True, door, 3, 0, "east")
    grid.set_link_enabled(door, False)
    assert grid.find((4, 0), (6, 0)).cost == around
    grid.remove_link(door)
    assert grid.links() == []

    crate = grid.add_object("polygon", points=[(0, 0), (1, 0), (1, 2), (0, 2)], position=(5, 6))
    assert not grid.find((4, 0), (6, 0))
    grid.move_object(crate, (1, 3))
    assert grid.mover.cost((1, 4)) == math.inf
    grid.remove_object(crate)
    grid.add_object("rectangle", size=(1, 1), position=(1.5, 4.5), cost=2)
    assert grid.mover.cost((1, 4)) == 3


def test_movers_have_their_own_rules_and_costs(grid):
    ghost = grid.add_mover(moves=4)
    ghost.set_terrain_cost(wend.WALL, 3)
    ghost.set_transition_cost(wend.FLOOR, wend.WALL, 10)
    ghost.set_kind_cost(1, math.inf)
    ghost.set_terrain_speed(wend.WALL, 2)
    assert grid.find((4, 0), (6, 0), mover=ghost, max_nodes=1000).cost == 14
    assert (ghost.transition_cost(0, 1), ghost.kind_cost(1), ghost.terrain_speed(1)) == (10, math.inf, 2)
    ghost.set_rules(corners="cut")
    assert (ghost.rules["moves"], ghost.rules["corners"]) == (8, "cut")
    ghost.set_pattern([(1, 2), {"offset": (2, 1), "cost": 5, "open": [(1, 0)]}])
    places, costs = ghost.neighbors((0, 0))
    assert (places.tolist(), costs[1]) == ([[1, 2], [2, 1]], 5)
    assert grid.movers == [grid.mover, ghost]
    ghost.close()
    grid.mover.close()
    assert grid.movers == [grid.mover]


def test_regions_and_sight():
    mover = wend.Grid.from_terrains([[False, False, True, False]]).mover
    left, right = mover.region_id((0, 0)), mover.region_id((3, 0))
    assert mover.region_ids().tolist() == [[left, left, 0, right]]
    assert (mover.region_count, mover.may_reach((0, 0), (3, 0)), mover.region((2, 0))) == (2, False, None)
    assert mover.region((0, 0)) == (left, 2, ((0, 0), (1, 0)))
    assert sorted(mover.region_places((0, 0)).tolist()) == [[0, 0], [1, 0]]
    assert (mover.line_of_sight((0, 0), (1, 0)), mover.line_of_sight((0, 0), (3, 0))) == (True, False)
    assert (mover.line_cost((0, 0), (1, 0)), mover.line_cost((0, 0), (3, 0))) == (1, math.inf)


def test_baking_at_once_and_in_steps(grid):
    expected, reports = grid.find((0, 0), (9, 0)).cost, []
    assert not grid.mover.bake(progress=lambda done: False)
    assert grid.mover.bake(threads=2, progress=reports.append)
    assert reports and grid.mover.index.type == "labels"
    grid.mover.unbake()
    assert grid.mover.index.type == "none"
    baker = wend.Baker(grid.mover, threads=2)
    while not baker.step(50):
        assert baker.progress < 1
    baker.install()
    path = grid.find((0, 0), (9, 0))
    assert (path.method, path.cost) == ("labels", expected)


def test_volumes():
    cells = np.zeros((2, 3, 4), int)
    cells[1, 2, 3] = wend.WATER
    volume = wend.Volume.from_terrains(cells)
    assert (volume.terrain((3, 2, 1)), volume.shape) == (wend.WATER, (2, 3, 4))
    assert np.array_equal(volume.terrains(), cells)
    assert volume.find((0, 0, 0), (0, 0, 1))[-1] == (0, 0, 1)
    assert volume.add_mesh([(0.2, 0.2, 0.5), (0.8, 0.2, 0.5), (0.2, 0.8, 0.5)]) == 1

    pool = wend.Volume(2, 2, 8, walks=True, terrain=wend.WATER)
    assert pool.find((0, 0, 0), (0, 0, 4))
    pool.mover.set_footing(wend.WATER, "plain")
    assert not pool.find((0, 0, 0), (0, 0, 4))

    yard = wend.Volume.from_mesh(*YARD, walks=True)
    assert yard.find(yard.mover.snap((1.5, 1.5, 0)), yard.mover.snap((6.5, 1.5, 0))).cost == 5


def test_graphs_take_names_for_nodes():
    graph = wend.Graph()
    inn, mill = graph.add_node("inn"), graph.add_node("möl", (1, 2))
    graph.add_edge(inn, "möl", 4)
    assert [graph.name(each) for each in graph.find_any("inn", ["möl"])] == ["inn", "möl"]
    assert (graph.node("möl"), graph.to_world("möl"), graph.name(graph.add_node())) == (mill, (1, 2, 0), None)
    graph.set_node_enabled("möl", False)
    assert graph.find(inn, mill).status == "blocked_goal"
    graph.remove_node("möl")
    assert ("inn" in graph, "möl" in graph, mill in graph, len(graph.nodes())) == (True, False, False, 2)


def test_callback_maps():
    closed = set()
    line = wend.CallbackMap(
        lambda at: [((at[0] + 1, 0), 2, 7), ((at[0] - 1, 0), 2)],
        terrain=lambda at: at in closed,
        heuristic=lambda a, b: abs(a[0] - b[0]),
        max_nodes=50,
    )
    path = line.find((0, 0), (3, 0))
    assert (path.cost, path.steps[0].kind, path.is_valid()) == (6, 7, True)
    assert [each.cost for each in wend.Batch(line, 4).find([((0, 0), (1, 0)), ((0, 0), (-2, 0))])] == [2, 4]
    closed.add((2, 0))
    line.report_change(((2, 0), (2, 0)))
    assert (path.first_invalid(), line.find((0, 0), (3, 0)).status) == (1, "gave_up")
    shaft = wend.CallbackMap(lambda at: [((0, 0, at[2] + 1), 1)], dimensions=3)
    assert list(shaft.find((0, 0, 0), (0, 0, 1))) == [(0, 0, 0), (0, 0, 1)]


def test_a_callbacks_exception_costs_one_request_and_no_order():
    missing = {2}

    def terrain(at):
        if at[0] in missing:
            raise LookupError("not loaded")
        return 0

    line = wend.CallbackMap(lambda at: [((at[0] + 1, 0), 1)], terrain=terrain)
    queue, crowd = wend.Queue(line), wend.Crowd(line)
    for x in 0, 10:
        queue.add((x, 0), (x + 3, 0))
        crowd.go(crowd.add((x, 0)), (x + 3, 0))
    for update in queue.update, crowd.update:
        with pytest.raises(LookupError, match="not loaded"):
            update(100)
    missing.clear()
    queue.update(100)
    with pytest.raises(wend.ArgumentError):
        queue.take()
    assert queue.take().path.cost == 3
    for _ in range(5):
        crowd.update(1)
    assert crowd.poses().position[:, 0].tolist() == [3.5, 13.5]


def test_a_request_that_failed_is_named_while_the_callback_still_fails():
    queue = wend.Queue(wend.CallbackMap(lambda at: [], terrain=lambda at: {}[at]))
    number = queue.add((0, 0), (3, 0))
    with pytest.raises(KeyError):
        queue.update(100)
    with pytest.raises(wend.ArgumentError, match=f"request={number}"):
        queue.take()


def test_places_on_a_navigation_mesh_are_world_positions(plaza):
    path = plaza.find((4, 5), (16, 5))
    assert list(path) == [(4, 5), (8, 2), (12, 2), (16, 5)]
    assert (path.cost, path.goal, plaza.bounds) == (pytest.approx(14), (16, 5), ((0, 0), (20, 10)))
    assert plaza.find_any((4, 5), np.array([[16, 5], [1.5, 1.25]])).goal == (1.5, 1.25)
    mover = plaza.mover
    hit = mover.raycast((4, 5), (16, 5))
    assert (hit.is_wall, hit.distance, hit.normal) == (True, 4, (-1, 0))
    assert mover.slide((4, 5), (9, 6)) == pytest.approx((8, 6), abs=0.01)
    assert (mover.nearest_wall((1, 5)).distance, mover.nearest_wall((10, 5))) == (1, None)
    plaza.add_area("circle", 9, position=(3, 3), radius=1)
    polygons = mover.polygons()
    assert {each.terrain for each in polygons} == {0, 9}
    assert all(each.points.shape == (len(each.neighbors), 2) for each in polygons)


def test_meshes_from_polygons_and_grids(grid):
    mesh = wend.NavMesh()
    mesh.add_polygons([(0, 0), (4, 0), (4, 4), (0, 4), (8, 2)], [(0, 1, 2, 3), (1, 4, 2)], [0, 0])
    assert mesh.find((1, 2), (7, 2)).cost == pytest.approx(6)
    mesh.clear()
    mesh.add_grid(grid)
    assert list(mesh.find((4, 1), (7, 1)))[1:3] == [(5, 6), (6, 6)]


def test_tiles_with_floors_are_saved_and_streamed():
    reports = []
    built = wend.NavMesh(floors=True, tile_size=4, threads=2, progress=reports.append)
    built.set_threads(3)
    built.add_mesh(*YARD, terrains=[0, 0], one_sided=True)
    assert reports and (built.has_floors, built.tile_size, built.tile_at((5, 1, 0))) == (True, 4, (1, 0))
    streamed = wend.NavMesh(floors=True, tile_size=4)
    assert [streamed.add_tile(bytearray(built.save_tile(key))) for key in built.tiles()] == built.tiles()
    assert list(streamed.find((1, 1, 0), (7, 7, 0))) == [(1, 1, 0), (7, 7, 0)]
    streamed.remove_tile((1, 1))
    assert not streamed.find((1, 1, 0), (7, 7, 0))


def test_maps_are_pickled_with_their_movers_paths_and_attributes(plaza):
    dungeon = Dungeon.from_costs([[1, 2, 3], [1, 1, 1]])
    dungeon.attachment = b"\0state"
    dungeon.rook = dungeon.add_mover(moves=4)
    dungeon.path = dungeon.find((0, 0), (2, 1), mover=dungeon.rook)
    for twin in (pickle.loads(pickle.dumps(dungeon)), copy.deepcopy(dungeon)):
        assert (type(twin), twin.attachment, twin.rook.map, twin.path.mover) == (Dungeon, b"\0state", twin, twin.rook)
        assert twin.path.is_valid()
        twin.set_terrain((1, 1), wend.WALL)
        assert (twin.path.is_valid(), dungeon.path.is_valid()) == (False, True)
    assert pickle.loads(pickle.dumps(plaza)).find((4, 5), (16, 5))[1] == (8, 2)
    with pytest.raises(TypeError, match="cannot be pickled"):
        copy.deepcopy(wend.Field(dungeon))
