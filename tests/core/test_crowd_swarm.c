// Swarms, against their rule as it is plainly written.
#include "support/crowd_fuzz.h"

/// A unit remembers all of a map of this side.
enum { SIDE = 8 };

typedef struct plain_bug {
    wend_place at, goal;
    bool visited[SIDE][SIDE];
} plain_bug;

/// Of neighbours that are as near, the first clockwise from north.
static bool step_plainly(plain_bug *bug, const wend_mover *mover) {
    static const int dx[] = {0, 1, 1, 1, 0, -1, -1, -1};
    static const int dy[] = {-1, -1, 0, 1, 1, 1, 0, -1};
    const wend_place from = bug->at;
    wend_place places[8];
    const int count = wend_mover_neighbors(mover, from, places, NULL, 8);
    double least = HUGE_VAL;
    bug->visited[from.y][from.x] = true;
    for (int i = 0; i < 8 * count; i++) {
        const wend_place to = places[i % count];
        const double square = pow(to.x - bug->goal.x, 2) + pow(to.y - bug->goal.y, 2);
        if (to.x - from.x == dx[i / count] && to.y - from.y == dy[i / count] &&
            !bug->visited[to.y][to.x] && square < least) {
            least = square;
            bug->at = to;
        }
    }
    return least < HUGE_VAL;
}

TEST(a_unit_steps_to_the_nearest_unvisited_neighbour_and_forgets_when_boxed_in) {
    for (int seed = 0; try_seed(seed, 300); seed++) {
        rng dice = {.state = (uint64_t)seed};
        wend_map *map =
            wend_grid_create(SIDE, SIDE, &(wend_grid_options){.rules.moves = seed % 2 ? 4 : 8});
        plain_bug bug = {0};
        for (int i = 0; i < 20; i++)
            wend_map_set_terrain(map, roll_place(&dice, wend_map_bounds(map)), WEND_WALL);
        bug.at = roll_place(&dice, wend_map_bounds(map));
        bug.goal = roll_place(&dice, wend_map_bounds(map));
        wend_map_set_terrain(map, bug.at, WEND_FLOOR);
        wend_crowd *crowd = wend_crowd_create(
            map, &(wend_crowd_options){.mode = WEND_CROWD_SWARM,
                                       .whole_steps = true,
                                       .muted = seed % 3 ? WEND_EVENT_FACING : 0});
        wend_id id;
        assert_ok(wend_unit_add(crowd, bug.at, NULL, &id));
        assert_ok(wend_unit_go(crowd, id, bug.goal));
        for (int tick = 0; tick < 100; tick++) {
            if (!same_place(bug.at, bug.goal) && !step_plainly(&bug, wend_map_default_mover(map))) {
                memset(bug.visited, 0, sizeof bug.visited);
                step_plainly(&bug, wend_map_default_mover(map));
            }
            wend_pose pose;
            assert_ok(wend_crowd_update(crowd, 1));
            assert_ok(wend_unit_pose(crowd, id, &pose));
            assert_place(pose.place, bug.at.x, bug.at.y);
            assert_int_equal(pose.activity == WEND_ACTIVITY_ARRIVED, same_place(bug.at, bug.goal));
        }
        wend_crowd_destroy(crowd);
        wend_map_destroy(map);
    }
}

TEST(one_that_is_walled_in_is_stuck_until_a_wall_goes) {
    crowd_fixture t = crowd_fixture_create(".#.. ", (wend_crowd_options){.mode = WEND_CROWD_SWARM});
    crowd_fixture_send(&t, crowd_fixture_add(&t, 0, 0, (wend_unit_options){0}), 3, 0);
    crowd_fixture_run(&t, 5, 1);
    assert_int_equal(crowd_fixture_tally(&t, 0, WEND_EVENT_STUCK), 1);
    assert_ok(wend_map_set_terrain(t.ground.map, wend_xy(1, 0), WEND_FLOOR));
    crowd_fixture_run(&t, 5, 0.25);
    assert_at(t.ground.map, crowd_fixture_pose(&t, 0), 1.25, 0);
    crowd_fixture_run(&t, 5, 1);
    assert_int_equal(crowd_fixture_tally(&t, 0, WEND_EVENT_ARRIVED), 1);
    crowd_fixture_destroy(&t);
}

TEST(a_horde_outlives_removals_and_edits) {
    crowd_fixture t =
        crowd_fixture_create("...... ...... ", (wend_crowd_options){.mode = WEND_CROWD_SWARM});
    for (int i = 0; i < 40; i++)
        crowd_fixture_send(&t, crowd_fixture_add(&t, 0, i % 2, (wend_unit_options){0}), 5, 0);
    for (int i = 0; i < 40; i += 2)
        assert_ok(wend_unit_remove(t.crowd, t.ids[i]));
    assert_ok(wend_map_set_terrain(t.ground.map, wend_xy(3, 0), WEND_WALL));
    crowd_fixture_run(&t, 20, 1);
    for (int i = 0; i < 40; i++)
        assert_int_equal(crowd_fixture_tally(&t, i, WEND_EVENT_ARRIVED), i % 2);
    crowd_fixture_destroy(&t);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_unit_steps_to_the_nearest_unvisited_neighbour_and_forgets_when_boxed_in),
        cmocka_unit_test(one_that_is_walled_in_is_stuck_until_a_wall_goes),
        cmocka_unit_test(a_horde_outlives_removals_and_edits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
