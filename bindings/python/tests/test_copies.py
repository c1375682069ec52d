"""What is a copy, what cannot be copied, and what outlasts the objects that it came from."""

import copy
import pickle

import pytest

import wend


@pytest.mark.parametrize("kind", [wend.Field, wend.Crowd, wend.Overlay, wend.Search, wend.Queue, wend.Fov])
def test_a_shallow_copy_is_refused_as_it_would_share_the_original(grid, kind):
    with pytest.raises(TypeError, match=f"{kind.__name__} cannot be pickled or copied"):
        copy.copy(kind(grid))


@pytest.mark.parametrize(("fixture", "place"), [("grid", (2, 3)), ("plaza", (2.5, 3.5))])
def test_poses_outlast_their_map_and_are_pickled(request, fixture, place):
    world = request.getfixturevalue(fixture)
    crowd = wend.Crowd(world)
    unit = crowd.add(place, tag=7)
    pose, poses = crowd.pose(unit), crowd.poses()
    world.close()
    for each in (poses, pickle.loads(pickle.dumps(poses)), copy.deepcopy(poses)):
        assert list(each) == [pose]
        assert (each.ids.tolist(), each.place.tolist(), each.position.tolist()) == ([unit], [[*place]], [[2.5, 3.5]])
    with pytest.raises(TypeError, match="slice"):
        poses[:1]


def test_what_needs_a_closed_mover_says_so(grid):
    mover, queue = grid.add_mover(), wend.Queue(grid)
    follower = wend.Follower(mover, (0, 0))
    queue.add((0, 0), (9, 0), mover=mover)
    mover.close()
    queue.update(1000)
    for use in (queue.take, lambda: follower.update(1, 1), lambda: pickle.dumps(mover)):
        with pytest.raises(wend.StateError, match="mover has been closed"):
            use()
