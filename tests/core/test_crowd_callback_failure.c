// Units on a callback map whose functions fail. They may wait, but end as if nothing had failed.
#include "support/failing_game.h"

#include <math.h>

enum { SPEED = 3, UNITS = 3, MOST_MADE_UP = 1000 };
#define TICK 0.1

static wend_id add_unit(wend_crowd *crowd, wend_place place) {
    wend_id unit;
    assert_ok(wend_unit_add(crowd, place, &(wend_unit_options){.speed = SPEED}, &unit));
    return unit;
}

static wend_pose pose_of(const wend_crowd *crowd, wend_id unit) {
    wend_pose pose;
    assert_ok(wend_unit_pose(crowd, unit, &pose));
    return pose;
}

/// Returns how many of the updates failed.
static int play(failing_game *g, wend_crowd *crowd, int ticks) {
    int failures = 0;
    while (ticks-- > 0) {
        const wend_status status = wend_crowd_update(crowd, TICK);
        failures += status != WEND_OK;
        assert_status(status, catch_failure(g) ? WEND_ERROR_ARGUMENT : WEND_OK);
    }
    return failures;
}

/// Plays a second, and checks that no unit is in a wall or is told that it has no path.
static int play_second(failing_game *g, wend_crowd *crowd, const wend_id *units) {
    int failures = 0;
    for (int tick = 0; tick < 10; tick++) {
        failures += play(g, crowd, 1);
        for (int i = 0; i < GAME_TRIPS; i++) {
            const wend_pose pose = pose_of(crowd, units[i]);
            assert_int_not_equal(true_terrain(g, pose.place), WEND_WALL);
            assert_int_not_equal(pose.activity, WEND_ACTIVITY_NO_PATH);
        }
    }
    return failures;
}

TEST(a_crowd_tries_again_and_sees_the_walls_that_came_meanwhile) {
    rng dice = {.state = 4};
    int failures = 0;
    for (int round = 0; round < 200; round++) {
        failing_game g;
        begin_game(&g, &dice);
        wend_crowd *crowd =
            wend_crowd_create(g.map, &(wend_crowd_options){.search_budget = round % 2 ? 60 : 0});
        wend_id units[GAME_TRIPS];
        for (int i = 0; i < GAME_TRIPS; i++) {
            units[i] = add_unit(crowd, g.trips[i].start);
            assert_ok(wend_unit_go(crowd, units[i], g.trips[i].goal));
        }
        for (int second = 0; second < 40; second++) {
            g.calls_left = second < 4 ? 1 + roll(&dice, chance(&dice, 50) ? 20 : 600) : 0;
            for (int y = 1; second == 2 && y < GAME_SIDE - 2; y++) {
                g.cells[y][11] = WEND_WALL;
                assert_ok(wend_map_report_change(g.map, (wend_box){{11, y, 0}, {11, y, 0}}));
            }
            failures += play_second(&g, crowd, units);
        }
        for (int i = 0; i < GAME_TRIPS; i++) {
            const wend_pose pose = pose_of(crowd, units[i]);
            assert_int_equal(pose.activity, WEND_ACTIVITY_ARRIVED);
            assert_true(same_place(pose.place, g.trips[i].goal));
        }
        wend_crowd_destroy(crowd);
        end_game(&g);
    }
    assert_true(failures > 400);
}

typedef enum scene { KNOCK_BACK, CAVE_IN, SAVED_CAVE_IN, FORMATION, NEXT_TO, SCENES } scene;

typedef struct ending {
    wend_pose poses[UNITS];
    int arrivals, escapes, calls;
} ending;

static void set_scene(failing_game *g, wend_crowd *crowd, const wend_id *units, scene which) {
    if (which == KNOCK_BACK) {
        for (int i = 0; i < UNITS; i++)
            assert_ok(wend_unit_knock_back(crowd, units[i], (wend_vec){5, 0, 0}, 1));
    } else if (which == CAVE_IN || which == SAVED_CAVE_IN) {
        for (int i = 0; i < UNITS; i++)
            g->cells[3 + i][4] = WEND_WALL;
        assert_ok(wend_map_report_change(g->map, (wend_box){{4, 3, 0}, {4, 2 + UNITS, 0}}));
    } else {
        assert_ok(wend_crowd_order(
            crowd, units, UNITS,
            &(wend_order){.place = {9, 4, 0},
                          .next_to = which == NEXT_TO,
                          .formation = which == FORMATION ? WEND_FORMATION_LINE : 0}));
    }
}

static void save_and_restore(wend_crowd **crowd, const wend_map *map) {
    static char bytes[1 << 14];
    size_t size;
    assert_ok(wend_crowd_save(*crowd, NULL, bytes, sizeof bytes, &size));
    wend_crowd_destroy(*crowd);
    *crowd = wend_crowd_create(map, NULL);
    assert_ok(wend_crowd_restore(*crowd, NULL, bytes, size));
}

/// With a `failing_call` of 0, none fails.
static ending play_scene(scene which, wend_terrain made_up, int failing_call) {
    failing_game g;
    ending end = {0};
    wend_id units[UNITS];
    begin_game(&g, &(rng){.state = 6});
    wend_crowd *crowd = wend_crowd_create(g.map, NULL);
    for (int i = 0; i < UNITS; i++)
        units[i] = add_unit(crowd, wend_xy(4, 3 + i));
    set_scene(&g, crowd, units, which);
    g.made_up = made_up;
    g.calls_left = failing_call;
    for (int tick = 0; tick < 80; tick++) {
        int32_t count;
        const bool has_failed = play(&g, crowd, 1) > 0;
        const wend_event *events = wend_crowd_events(crowd, &count);
        for (int32_t i = 0; i < count; i++) {
            assert_int_not_equal(events[i].type, WEND_EVENT_NO_PATH);
            end.arrivals += events[i].type == WEND_EVENT_ARRIVED;
            end.escapes += events[i].type == WEND_EVENT_ESCAPED;
        }
        if (has_failed && which == SAVED_CAVE_IN)
            save_and_restore(&crowd, g.map);
    }
    end.calls = failing_call - g.calls_left;
    assert_in_range(g.answers_made_up, failing_call > 0, MOST_MADE_UP);
    for (int i = 0; i < UNITS; i++)
        end.poses[i] = pose_of(crowd, units[i]);
    wend_crowd_destroy(crowd);
    end_game(&g);
    return end;
}

TEST(a_scene_ends_the_same_whichever_call_fails) {
    for (int round = 0; round < 2 * SCENES; round++) {
        const scene which = (scene)(round / 2);
        const ending twin = play_scene(which, WEND_WALL, 0);
        assert_true(twin.calls > 0);
        for (int call = 1; call <= twin.calls; call++) {
            const ending end = play_scene(which, round % 2 ? WEND_WALL : WEND_FLOOR, call);
            assert_int_equal(end.arrivals, twin.arrivals);
            assert_int_equal(end.escapes, twin.escapes);
            for (int i = 0; i < UNITS; i++) {
                assert_true(same_place(end.poses[i].place, twin.poses[i].place));
                assert_int_equal(end.poses[i].activity, twin.poses[i].activity);
                assert_int_equal(end.poses[i].partial, twin.poses[i].partial);
            }
        }
    }
}

TEST(nobody_crosses_mud_at_a_speed_that_was_made_up) {
    for (int call = 1; call < 60; call++) {
        failing_game g;
        wend_path path;
        wend_pose pose;
        begin_game(&g, &(rng){.state = 7});
        for (int i = 0; i < GAME_SIDE * GAME_SIDE; i++)
            g.cells[i / GAME_SIDE][i % GAME_SIDE] = GAME_MUD;
        wend_crowd *crowd = wend_crowd_create(g.map, NULL);
        wend_follower *follower =
            wend_follower_create(wend_map_default_mover(g.map), wend_xy(0, 0), NULL);
        const wend_id unit = add_unit(crowd, wend_xy(0, 0));
        assert_ok(wend_unit_go(crowd, unit, wend_xy(9, 0)));
        assert_status(wend_find(g.search, wend_xy(0, 0), wend_xy(9, 0), NULL, &path), WEND_FOUND);
        assert_ok(wend_follower_set_path(follower, &path, 0));
        play(&g, crowd, 1);
        g.made_up = call % 2 ? WEND_WALL : WEND_FLOOR;
        g.calls_left = call;
        assert_int_equal(play(&g, crowd, 59), 1);
        assert_true(pose_of(crowd, unit).position.x < 0.501 + 60 * TICK * SPEED / GAME_MUD_COST);
        g.calls_left = 1;
        assert_status(wend_follower_update(follower, SPEED, 1, NULL), WEND_ERROR_ARGUMENT);
        wend_follower_pose(follower, &pose);
        assert_true(fabs(pose.position.x - 0.5) < 1e-9);
        wend_follower_destroy(follower);
        wend_crowd_destroy(crowd);
        end_game(&g);
    }
}

typedef enum trouble { ONE_FAILURE, EDIT_THERE, GOAL_THERE, WALKER_THERE, TROUBLES } trouble;

TEST(ground_that_keeps_failing_holds_up_only_those_who_need_it) {
    for (int which = 0; which < TROUBLES; which++) {
        failing_game g;
        begin_game(&g, &(rng){.state = 8});
        wend_crowd *crowd = wend_crowd_create(g.map, NULL);
        const wend_id stranded = add_unit(crowd, wend_xy(0, which == GOAL_THERE ? 9 : 13));
        const wend_id walker = add_unit(crowd, wend_xy(0, 0));
        const bool has_goal = which == GOAL_THERE || which == WALKER_THERE;
        if (has_goal)
            assert_ok(wend_unit_go(crowd, stranded, wend_xy(7, 13)));
        play(&g, crowd, which != GOAL_THERE);
        g.unloaded_row = 12;
        g.calls_left = which == ONE_FAILURE ? 3 : 0;
        if (which == EDIT_THERE)
            assert_ok(wend_map_report_change(g.map, (wend_box){{0, 12, 0}, {15, 15, 0}}));
        assert_ok(wend_unit_go(crowd, walker, wend_xy(7, 0)));
        assert_int_equal(play(&g, crowd, 80), which == ONE_FAILURE ? 1 : 80);
        assert_int_equal(pose_of(crowd, walker).activity, WEND_ACTIVITY_ARRIVED);
        g.unloaded_row = 0;
        assert_int_equal(play(&g, crowd, 120), 0);
        assert_true(same_place(pose_of(crowd, stranded).place, wend_xy(has_goal ? 7 : 0, 13)));
        wend_crowd_destroy(crowd);
        end_game(&g);
    }
}

TEST(a_command_that_fails_changes_nothing) {
    for (int round = 0; round < 2; round++) {
        failing_game g;
        wend_id other;
        begin_game(&g, &(rng){.state = 9});
        wend_crowd *crowd = wend_crowd_create(g.map, NULL);
        const wend_id unit = add_unit(crowd, wend_xy(0, 0));
        const wend_order touch = {
            .kind = WEND_ORDER_POSITION, .position = {9.9, 13.5, 0.5}, .next_to = true};
        assert_ok(wend_unit_go(crowd, unit, wend_xy(3, 0)));
        g.made_up = round ? WEND_WALL : WEND_FLOOR;
        g.unloaded_row = 12;
        assert_status(wend_crowd_order(crowd, &unit, 1, &touch), WEND_ERROR_ARGUMENT);
        assert_mentions(wend_crowd_error(crowd), "functions failed");
        assert_true(catch_failure(&g));
        assert_status(wend_unit_teleport(crowd, unit, touch.position), WEND_ERROR_ARGUMENT);
        assert_true(catch_failure(&g));
        assert_status(wend_unit_add(crowd, wend_xy(9, 13), NULL, &other), WEND_ERROR_ARGUMENT);
        assert_true(catch_failure(&g));
        assert_int_equal(play(&g, crowd, 40), 0);
        assert_int_equal(wend_crowd_units(crowd, NULL, NULL, 0), 1);
        assert_true(same_place(pose_of(crowd, unit).place, wend_xy(3, 0)));
        wend_crowd_destroy(crowd);
        end_game(&g);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_crowd_tries_again_and_sees_the_walls_that_came_meanwhile),
        cmocka_unit_test(a_scene_ends_the_same_whichever_call_fails),
        cmocka_unit_test(nobody_crosses_mud_at_a_speed_that_was_made_up),
        cmocka_unit_test(ground_that_keeps_failing_holds_up_only_those_who_need_it),
        cmocka_unit_test(a_command_that_fails_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
