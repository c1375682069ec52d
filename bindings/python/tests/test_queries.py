"""Paths, searches, fields and views."""

import math

import numpy as np
import pytest

import wend


def test_a_path_is_a_sequence_and_a_copy(grid):
    path = grid.find((0, 0), (2, 0), every_cell=True)
    grid.find((9, 7), (6, 0))
    assert (list(path), path[1], path[-1], path[1:]) == ([(0, 0), (1, 0), (2, 0)], (1, 0), (2, 0), [(1, 0), (2, 0)])
    assert np.array_equal(np.asarray(path), path.points)
    assert path.positions.tolist() == [[0.5, 0.5], [1.5, 0.5], [2.5, 0.5]]
    assert [each.direction4 for each in path.steps] == ["east", "east", "none"]
    assert (path.revision, path.approximate) == (grid.revision, False)
    assert repr(path) == "<wend.Path found, cost 2, 3 points from (0, 0) to (2, 0)>"
    for index in (3, -4):
        with pytest.raises(IndexError):
            path[index]
    assert (len(lean := grid.find((0, 0), (2, 0), cost_only=True)), bool(lean)) == (0, True)


def test_paths_are_checked_and_repaired_with_their_options(grid):
    path = grid.find((0, 0), (4, 0), every_cell=True, mover=grid.add_mover(moves=4))
    elsewhere = path.on(wend.Grid(3, 3))
    grid.set_terrain((2, 0), wend.WALL)
    assert (path.first_invalid(), path.is_valid(3), elsewhere.is_valid()) == (1, True, False)
    repaired = path.repair((1, 0))
    assert (repaired.cost, len(repaired)) == (5, 6)


def test_several_goals_matches_and_blocking(grid):
    assert grid.find_any((0, 0), [(9, 0), (0, 3)]).goal_index == 1
    assert grid.find_match((0, 0), lambda at: at[1] == 2).goal == (0, 2)
    grid.set_data((3, 3), 0b110)
    assert grid.find_match((0, 0), data=0b110).goal == grid.find_match((0, 0), data=2, data_mask=2).goal == (3, 3)
    assert grid.find_match((3, 3), data=0).cost == 1
    beds = wend.GoalSet(grid, [(4, 0), (0, 2), (0, 2)])
    beds.remove((0, 2))
    assert (len(beds), beds.count((0, 2)), (1, 1) in beds) == (2, 1, False)
    matches = grid.find_matches((0, 0), 5, among=beds)
    assert (matches.status, matches.places.tolist(), matches.costs.tolist()) == ("found", [[0, 2], [4, 0]], [2, 4])
    beds.clear()
    assert not grid.find_match((0, 0), among=beds)
    assert grid.find_random((0, 0), 5, cost_limit=1) in {(0, 0), (1, 0), (0, 1)}
    assert grid.find_random((5, 0), 5) is None
    assert [grid.would_block(walls, (0, 0), (9, 0)) for walls in ([(5, 6)], [(5, 6), (5, 7)])] == [False, True]


def test_overlays():
    lane = wend.Grid(3, 1)
    overlay = wend.Overlay(lane)
    overlay.paste_costs([[0, 2, 0]])
    overlay.add((1, 0), extra_cost=1)
    assert lane.find((0, 0), (2, 0), overlay=overlay).cost == 5
    overlay.set((1, 0), ["no_stop", "ends_move"])
    assert not lane.find((0, 0), (2, 0), overlay=overlay)
    overlay.clear()
    overlay.ignore(lane.add_object("circle", position=(1.5, 0.5), radius=0.2))
    assert (lane.find((0, 0), (2, 0), overlay=overlay).cost, lane.find((0, 0), (2, 0)).cost) == (2, math.inf)


def test_slices_and_traces(grid):
    search, steps = wend.Search(grid, preallocate=True), []
    search.trace(steps.append)
    search.begin((0, 0), (9, 0), method="astar")
    assert search.step(1).status == "running"
    while (path := search.step(5)).status == "running":
        pass
    assert (path.cost, len(steps), steps[0].place) == (grid.find((0, 0), (9, 0)).cost, path.expanded, (0, 0))
    search.trace(None)
    search.find((0, 0), (9, 0))
    assert len(steps) == path.expanded
    search.begin((0, 0), (9, 0))
    search.cancel()
    with pytest.raises(wend.StateError):
        search.step(1)


def test_a_queue_answers_by_priority_and_raises_for_a_mistake(grid):
    queue = wend.Queue(grid)
    queue.add((0, 0), (1, 0), tag="late")
    queue.add((0, 0), (99, 0))
    queue.cancel(queue.add((0, 0), (2, 0)))
    urgent = queue.add((0, 0), wend.AnyOf([(9, 0), (0, 3)]), priority=1, tag={"any": "object"})
    queue.add((0, 0), (4, 0), every_cell=True)
    assert (len(queue), queue.take()) == (4, None)
    assert queue.update(10_000) > 0
    first = queue.take()
    assert (first.id, first.tag, first.path.cost, queue.take().tag) == (urgent, {"any": "object"}, 3, "late")
    with pytest.raises(wend.OffMapError):
        queue.take()
    assert [len(each.path) for each in queue.answers()] == [5]


def test_a_batch_on_threads_agrees_with_single_queries(grid):
    pairs = [((0, y), (x, 7 - y)) for x in range(10) for y in range(8)]
    batch = wend.Batch(grid, threads=4)
    assert [list(each) for each in batch.find(pairs, smooth=True)] == [list(grid.find(*p, smooth=True)) for p in pairs]
    assert (batch.find([]), len(batch.find([((0, 0), (3, 0), {"every_cell": True})])[0])) == ([], 4)
    with pytest.raises(wend.OffMapError, match="request=1"):
        batch.find([pairs[0], ((0, 0), (99, 0))])


def test_fields():
    lane = wend.Grid.from_costs([[1, 1, 1, math.inf]])
    field = wend.Field(lane)
    assert field.flow([(2, 0)], [10]) == "ok"
    assert field.costs().tolist() == [[12, 11, 10, math.inf]]
    assert [wend.DIRECTIONS[each] for each in field.directions()[0]] == ["east", "east", "none", "none"]
    assert [field.next((x, 0))[:2] for x in (1, 2, 3)] == [("ok", (2, 0)), ("found", (2, 0)), ("unreachable", (3, 0))]
    assert (field.direction((0.5, 0.5)), list(field.path((0, 0)))) == ((1, 0), [(0, 0), (2, 0)])
    lane.set_extra_cost((1, 0), 5)
    assert (field.is_stale, field.update(), field.cost((0, 0))) == (True, "ok", 17)
    assert field.expanded > 0 and field.nbytes > 0
    assert (field.range((2, 0), 6), (1, 0) in field, (0, 0) in field) == ("ok", True, False)
    assert sorted(field.places()[1].tolist()) == [0, 6]
    assert (field.flow([(2, 0)], cost_limit=0), len(field.places()[0])) == ("ok", 1)
    assert (field.flee([(2, 0)]), field.next((1, 0)).place, field.flow([(3, 0)])) == ("ok", (0, 0), "blocked_goal")


def test_fields_of_view(grid):
    fov = wend.Fov(grid)
    fov.look((0, 0))
    assert ((5, 0) in fov, (6, 0) in fov, fov.mask().sum()) == (True, False, len(fov.places()))
    fov.look((2, 2), cone=10, facing=(0, -1))
    assert sorted(fov.places().tolist()) == [[2, 0], [2, 1], [2, 2]]
    assert fov.count([((0, 0), {"radius": 1}), ((1, 0), {"radius": 0})])[0, :3].tolist() == [1, 2, 0]
