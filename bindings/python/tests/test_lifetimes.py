"""Closing, collection and callbacks, in orders that would corrupt memory in C."""

import gc
import random
import subprocess
import sys
import weakref

import pytest

import wend


def tangle():
    """One of each object, all in use by each other, each with a call that uses it."""
    level = wend.Level.parse("S.......\n........\n.......E")
    grid = level.map
    mover, overlay, goals = grid.add_mover(), wend.Overlay(grid), wend.GoalSet(grid, [(3, 1)])
    search, field, fov, crowd = wend.Search(grid), wend.Field(grid), wend.Fov(grid), wend.Crowd(grid)
    queue, batch, baker, follower = wend.Queue(grid), wend.Batch(grid), wend.Baker(mover), wend.Follower(mover, (0, 0))
    overlay.set((1, 1), "blocked")
    field.flow([(7, 2)], mover=mover, overlay=overlay)
    crowd.flow(crowd.add((0, 0), mover=mover), field)
    crowd.order(crowd.add((0, 1)), place=(7, 0), overlay=overlay, within=1, sight=mover)
    queue.add((0, 0), (7, 2), mover=mover, overlay=overlay)
    follower.set_path(search.find((0, 0), (7, 2), mover=mover, overlay=overlay, method="astar"))
    return [
        (level, lambda it: it.place("start")),
        (grid, lambda it: it.find((0, 0), (1, 1))),
        (mover, lambda it: it.costs()),
        (overlay, lambda it: it.set((2, 2), "blocked")),
        (goals, len),
        (search, lambda it: it.draw(wend.Canvas())),
        (field, lambda it: (it.costs(), it.update(), it.path((0, 0)))),
        (fov, lambda it: it.look((0, 0))),
        (crowd, lambda it: it.update(0.1)),
        (queue, lambda it: it.update(3)),
        (batch, lambda it: it.find([((0, 0), (1, 1))])),
        (baker, lambda it: it.step(1)),
        (follower, lambda it: it.update(1, 0.1)),
    ]


@pytest.mark.parametrize("seed", range(30))
def test_objects_are_closed_or_dropped_in_any_order(seed):
    chance, parts, closed = random.Random(seed), tangle(), []
    chance.shuffle(parts)
    while parts:
        if chance.random() < 0.6:
            closed.append(parts[-1])
            parts[-1][0].close()
        parts.pop()
        for each, use in parts + closed:
            try:
                use(each)
            except wend.StateError as error:
                assert isinstance(error, wend.ClosedError) == each.closed
            else:
                assert not each.closed
            assert ("closed" in repr(each)) == each.closed
    for each, _ in closed:
        each.close()
        assert each.closed


def test_a_finalizer_may_revive_collected_objects():
    revived = []

    class Holder:
        def __del__(self):
            revived.extend(self.parts)

    holder = Holder()
    holder.parts, holder.cycle = tangle(), holder
    del holder
    gc.collect()
    assert len(revived) == 13
    for each, use in revived:
        with pytest.raises(wend.ClosedError):
            use(each)


def test_a_map_is_freed_without_waiting_for_the_cycle_collector():
    gc.disable()
    try:
        parts = tangle()
        grid = weakref.ref(parts[1][0])
        del parts
        assert grid() is None
    finally:
        gc.enable()


def test_a_game_that_holds_its_callback_map_is_collected():
    class Game:
        def neighbors(self, at):
            return [((at[0] + 1, 0), 1)]

    game = Game()
    game.map = wend.CallbackMap(game.neighbors)
    world, alive = game.map, weakref.ref(game)
    del game
    gc.collect()
    assert world.find((0, 0), (2, 0)).cost == 2
    del world
    gc.collect()
    assert alive() is None


def test_a_queue_keeps_the_overlay_of_a_request(grid):
    queue = wend.Queue(grid)
    with wend.Overlay(grid) as overlay:
        overlay.set((1, 0), extra_cost=0.25)
        queue.add((0, 0), (1, 0), overlay=overlay)
    del overlay
    queue.update(1000)
    assert queue.take().path.cost == 1.25


def test_results_outlive_their_map(grid, plaza):
    with grid, plaza:
        straight, bent = grid.find((0, 0), (2, 0)), plaza.find((4, 5), (16, 5))
    assert (list(straight), bent[1], bent.goal, straight._repr_png_()) == ([(0, 0), (2, 0)], (8, 2), (16, 5), None)


def test_objects_of_another_map_are_refused(grid):
    other = wend.Grid(50, 50)
    crowd, path = wend.Crowd(grid), other.find((0, 0), (49, 49))
    for mistake in (
        lambda: grid.find((0, 0), (1, 1), mover=other.mover),
        lambda: grid.find((0, 0), (1, 1), overlay=wend.Overlay(other)),
        lambda: grid.find_match((0, 0), among=wend.GoalSet(other)),
        lambda: grid.repair(path, (0, 0)),
        lambda: grid.picture(path),
        lambda: grid.picture(search=wend.Search(other)).svg(),
        lambda: crowd.flow(crowd.add((0, 0)), wend.Field(other)),
        lambda: crowd.save(movers=[other.mover]),
        lambda: wend.Follower(grid, (0, 0)).set_path(path),
        lambda: wend.Baker(grid.mover).install(other.mover),
    ):
        with pytest.raises(wend.ArgumentError, match="another map"):
            mistake()


def callers(grid, function):
    """Calls that each run a function in one kind of callback."""
    search, canvas = wend.Search(grid), wend.Canvas()
    search.trace(function)
    canvas.polygon = function
    return [
        lambda: grid.find_match((0, 0), function),
        lambda: search.find((0, 0), (9, 0)),
        lambda: grid.draw(canvas),
        lambda: grid.mover.bake(progress=function),
    ]


def test_an_exception_in_a_callback_is_raised_by_the_call(grid):
    calls = []

    def fail(*arguments):
        calls.append(arguments)
        raise KeyboardInterrupt

    def find(**functions):
        return lambda: wend.CallbackMap(**{"neighbors": lambda at: [], **functions}).find((0, 0), (1, 0))

    tries = [*callers(grid, fail), find(neighbors=fail), find(terrain=fail), find(heuristic=fail)]
    tries.append(lambda: wend.NavMesh.from_mesh([(0, 0, 0), (9, 0, 0), (0, 9, 0)], progress=fail))
    for count, call in enumerate(tries, 1):
        with pytest.raises(KeyboardInterrupt):
            call()
        assert len(calls) == count
    assert grid.find((0, 0), (1, 0))
    with pytest.raises(wend.LimitError):
        find(neighbors=lambda at: [((1, 0), 1)] * 257)()
    with pytest.raises(TypeError):
        find(heuristic=lambda a, b: None)()


def test_a_callback_may_read_but_not_change_what_is_in_use(grid):
    for change in (grid.close, grid.clear, grid.add_mover().close, lambda: grid.edit().__enter__()):
        for each in callers(grid, lambda *_, change=change: change()):
            with pytest.raises(wend.StateError, match="callback"):
                each()
    search, goals = wend.Search(grid), wend.GoalSet(grid, [(3, 0)])
    for change in (search.close, goals.clear, lambda: search.find((0, 0), (1, 1))):
        with pytest.raises(wend.StateError, match="callback"):
            search.find_match((0, 0), lambda _, change=change: change(), among=goals)
    assert grid.find_match((0, 0), lambda at: grid.find(at, (0, 3)).cost == 1).goal == (0, 2)


def test_the_interpreter_exits_cleanly_with_objects_alive_and_threads_running():
    program = """
import threading, wend
grid = wend.Grid(200, 200)
cycle = [grid, wend.Crowd(grid), wend.Field(grid), grid.add_mover()]
cycle.append(cycle)
began = threading.Event()
def fill():
    while True:
        began.set()
        cycle[2].flow([(0, 0)])
threading.Thread(target=fill, daemon=True).start()
began.wait()
"""
    result = subprocess.run([sys.executable, "-c", program], capture_output=True)
    assert (result.returncode, result.stderr) == (0, b"")


@pytest.mark.skipif(sys.platform == "win32", reason="it needs interval timers")
def test_ctrl_c_at_any_moment_is_raised_and_leaves_the_map_usable():
    program = """
import signal, wend
signal.signal(signal.SIGALRM, signal.default_int_handler)
grid, tested = wend.Grid(60, 60), [].append
search = wend.Search(grid)
for attempt in range(200):
    try:
        signal.setitimer(signal.ITIMER_REAL, 0.0003 + attempt / 1e6)
        while True:
            search.find_match((0, 0), tested) if attempt % 2 else search.find((0, 0), (1, 1))
    except KeyboardInterrupt:
        grid.set_terrain((5, 5), attempt % 2)
"""
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, timeout=100)
    assert (result.returncode, result.stderr) == (0, b"")


def test_ctrl_c_leaves_no_group_of_edits_open_and_no_map_claimed():
    program = """
import signal, wend
signal.signal(signal.SIGALRM, signal.default_int_handler)
grid = wend.Grid(2, 2)
for attempt in range(3000):
    try:
        signal.setitimer(signal.ITIMER_REAL, 0.00005 + attempt / 1e8)
        while True:
            with grid.edit():
                grid.bounds, grid.shape
            grid.terrains()
    except KeyboardInterrupt:
        pass
    grid.set_terrain((1, 1), attempt % 2)
    assert grid.find((0, 0), (1, 0))
"""
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, timeout=100)
    assert (result.returncode, result.stderr) == (0, b"")
