"""Followers and crowds."""

import gc

import numpy as np
import pytest
from game import play

import wend


def run(crowd, updates=200):
    events = []
    for _ in range(updates):
        crowd.update(0.1)
        events += crowd.events()
    return events


def test_a_follower_walks_a_path(grid):
    follower = wend.Follower(grid, (0, 0))
    follower.set_path(grid.find((0, 0), (4, 0)))
    assert "arrived" not in follower.update(2, 1)
    assert (follower.pose.position, follower.pose.facing4, follower.point) == ((2.5, 0.5), "east", 0)
    assert "arrived" in follower.update(2, 1.5)


def test_poses_come_as_arrays_that_agree_with_each_pose(grid, plaza):
    for world in (grid, plaza):
        crowd = wend.Crowd(world)
        units = [crowd.add((1, y + 1), tag=y) for y in range(3)]
        crowd.go(units[0], (4, 1))
        run(crowd, 5)
        poses = crowd.poses()
        assert (poses.ids.tolist(), list(poses)) == (units, [crowd.pose(each) for each in poses.ids])
        for name in ("position", "velocity", "heading", "place", "activity", "moving", "tag"):
            assert np.array_equal(getattr(poses, name), [getattr(each, name) for each in poses])
        assert poses.activity.tolist() == ["walking", "idle", "idle"]
    assert wend.Crowd(plaza).poses().place.shape == (0, 2)


def test_units_take_orders(grid):
    crowd = wend.Crowd(grid, muted=["facing", "waypoint"], search_budget=5000)
    scout, dog = crowd.add((0, 0), speed=2, tag=7), crowd.add((0, 7), speed=2)
    crowd.go(scout, (9, 0))
    crowd.order(scout, position=(8.25, 1.5), queue=True)
    crowd.chase(dog, scout)
    crowd.update(0)
    assert (crowd.plan(scout).queued, crowd.plan(dog).unit, crowd.stats.budget) == (1, scout, 5000)
    assert crowd.route(scout)[[0, -1]].tolist() == [[0.5, 0.5], [9.5, 0.5]]
    assert [(each.type, each.tag) for each in run(crowd) if each.unit == scout] == [("arrived", 7)]
    assert crowd.pose(scout).position == (8.25, 1.5)
    crowd.remove(dog)
    assert (len(crowd), scout in crowd, dog in crowd) == (1, True, False)
    crowd.order(scout, points=grid.find((8, 1), (0, 3)))
    crowd.hold(scout)
    run(crowd, 5)
    assert crowd.pose(scout).place == (8, 1)
    crowd.hold(scout, False)
    run(crowd)
    assert crowd.pose(scout).place == (0, 3)
    crowd.go(scout, (9, 0))
    crowd.stop(scout)
    run(crowd, 5)
    assert crowd.pose(scout).activity == "idle"


def test_units_are_moved_changed_and_found(grid):
    crowd, rook = wend.Crowd(grid, mode="free"), grid.add_mover(moves=4)
    hero, other = crowd.add((0, 0), team=1), crowd.add((9, 7))
    crowd.teleport(hero, (1.5, 1.5))
    crowd.knock_back(hero, (1, 0), 0.2)
    run(crowd, 5)
    crowd.drive(hero, (0, 1))
    run(crowd, 10)
    assert crowd.pose(hero).position == pytest.approx((2.5, 2.5), abs=0.01)
    crowd.set_speed(hero, 3)
    crowd.set_immovable(hero, True)
    crowd.set_options(hero, mover=rook)
    options = crowd.options(hero)
    assert [options[name] for name in ("speed", "immovable", "team", "mover")] == [3, True, 1, rook]
    assert crowd.find_units(center=(9, 9)).tolist() == [other, hero]
    assert crowd.find_units(1, center=(9, 9), exclude=other).tolist() == [hero]
    assert crowd.find_units(corners=[(0, 0), (4, 4)]).tolist() == crowd.find_units(teams=1 << 1).tolist() == [hero]
    assert wend.Crowd(grid).find_units().tolist() == []


def test_a_formation_of_offsets_is_the_same_on_threads():
    ends = []
    for threads in (1, 3):
        crowd = wend.Crowd(wend.Grid(60, 60), mode="free", threads=threads)
        units = [crowd.add((i % 20, i // 20), speed=6) for i in range(300)]
        offsets = [(1.5 * (i % 20 - 10), 1.5 * (i // 20 - 7)) for i in range(300)]
        crowd.order(units, place=(35, 35), offsets=offsets, facing=(0, 1))
        run(crowd, 10)
        ends.append(crowd.poses().position)
    assert np.array_equal(*ends) and ends[0][:, 1].mean() > 8


def test_a_restored_crowd_keeps_its_field_and_goes_on_the_same(grid):
    crowd, twin, field = wend.Crowd(grid), wend.Crowd(grid), wend.Field(grid)
    field.flow([(9, 0)])
    crowd.flow(unit := crowd.add((0, 0), speed=2), field)
    crowd.go(crowd.add((0, 1), mover=grid.add_mover(moves=4)), (9, 1))
    run(crowd, 10)
    with pytest.raises(wend.ArgumentError):
        crowd.save()
    twin.restore(crowd.save(fields=[field]), fields=[field])
    del field
    gc.collect()
    assert run(crowd) == run(twin)
    assert crowd.pose(unit).place == twin.pose(unit).place == (9, 0)


def test_a_small_game_is_won_with_towers_and_lost_without():
    assert play(towers=0) < play(towers=12) == 10
