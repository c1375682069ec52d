"""What threads may do at once, and what waits. A callback holds a call open for as long as a test needs."""

import contextlib
import threading
from concurrent.futures import ThreadPoolExecutor, wait

import pytest

import wend


@pytest.fixture
def pool():
    with ThreadPoolExecutor(4) as made:
        yield made


@contextlib.contextmanager
def held_open(pool, call):
    """Runs `call(callback)` on another thread, which stays in that callback until the block ends."""
    entered, released = threading.Event(), threading.Event()
    running = pool.submit(call, lambda *_: entered.set() or released.wait())
    try:
        assert entered.wait(60)
        yield
    finally:
        released.set()
    running.result()


def is_waiting(future):
    return not wait([future], timeout=0.05).done


def test_searches_run_together_while_an_edit_or_close_waits(grid, pool):
    for change in (lambda: grid.set_terrain((1, 1), 2), grid.add_mover().close, grid.close):
        with held_open(pool, lambda test: grid.find_match((0, 0), test)):
            assert grid.find((0, 0), (2, 0)).cost == 2
            changing = pool.submit(change)
            assert is_waiting(changing)
        changing.result()
    assert grid.closed


def test_a_callback_reads_the_map_ahead_of_an_edit_that_waits_for_it(grid, pool):
    edits = []

    def test(at):
        edits.append(pool.submit(grid.set_terrain, at, 9))
        return is_waiting(edits[0]) and grid.terrain(at) == wend.FLOOR

    assert grid.find_match((0, 0), test).goal == (0, 0)
    edits[0].result()
    assert grid.terrain((0, 0)) == 9


def test_other_threads_wait_for_a_group_of_edits_but_a_baker_does_not(grid, pool):
    baker = wend.Baker(grid.mover)
    with grid.edit():
        assert pool.submit(baker.step, 10**9).result()
        finding = pool.submit(grid.find, (4, 0), (6, 0))
        assert is_waiting(finding)
        grid.set_terrain((5, 0), wend.FLOOR)
    assert finding.result().cost == 2


def test_filling_a_field_waits_for_the_crowd_that_follows_it(grid, pool):
    crowd, field, unrelated = wend.Crowd(grid), wend.Field(grid), wend.Field(grid)
    field.flow([(9, 0)])
    crowd.flow(crowd.add((0, 0)), field)

    def draw(callback):
        canvas = wend.Canvas()
        canvas.circle = callback
        crowd.draw(canvas)

    with held_open(pool, draw):
        assert unrelated.flow([(0, 0)]) == "ok"
        filling = pool.submit(field.flow, [(0, 7)])
        assert is_waiting(filling)
    assert filling.result() == "ok"


def test_threads_that_would_wait_for_each_other_get_an_error(pool):
    grids, both = [wend.Grid(3, 3), wend.Grid(3, 3)], threading.Barrier(2)

    def cross(mine, theirs):
        with mine.edit():
            both.wait()
            theirs.clear()

    errors = [each.exception() for each in (pool.submit(cross, *grids), pool.submit(cross, *grids[::-1]))]
    assert sorted(type(each).__name__ for each in errors) == ["NoneType", "StateError"]


def test_searches_see_each_edit_whole(pool):
    grid, wall = wend.Grid(40, 40), ((20, 0), (20, 39))

    def edit():
        for index in range(200):
            grid.fill_terrain(wall, index % 2)

    def search():
        return {grid.find((0, 0), (39, 0), method="astar").cost for _ in range(200)}

    *searching, editing = [pool.submit(each) for each in (search, search, search, edit)]
    editing.result()
    assert set().union(*(each.result() for each in searching)) <= {39, float("inf")}
