// A callback map whose functions fail at a random moment, and make up their answers for the rest of
// that call, as they do after an exception. Nothing that was made up may outlast the call.
#include "support/check.h"
#include "support/random.h"

#include <stdlib.h>

enum { SIDE = 16, TRIPS = 6, MUD = 2 };

typedef struct game {
    wend_terrain cells[SIDE][SIDE];
    int calls_left; ///< One fails when this reaches zero. Below zero, it counts the calls.
    bool has_failed;
    wend_map *map;
    wend_search *search;
    wend_request trips[TRIPS];
    double costs[TRIPS];
} game;

static bool can_answer(game *g) {
    g->has_failed |= --g->calls_left == 0;
    return !g->has_failed;
}

static wend_terrain true_terrain(const game *g, wend_place place) {
    const bool is_inside = place.x >= 0 && place.x < SIDE && place.y >= 0 && place.y < SIDE;
    return is_inside ? g->cells[place.y][place.x] : WEND_WALL;
}

static wend_terrain terrain(void *context, wend_place place) {
    return can_answer(context) ? true_terrain(context, place) : WEND_WALL;
}

static int32_t neighbors(void *context, wend_place place, wend_neighbor *steps) {
    for (int i = 0; i < 4; i++) {
        steps[i].place = wend_xy(place.x + (i == 0) - (i == 1), place.y + (i == 2) - (i == 3));
        steps[i].cost = 1;
    }
    return can_answer(context) ? 4 : -1;
}

static double heuristic(void *context, wend_place from, wend_place to) {
    return can_answer(context) ? abs(to.x - from.x) + abs(to.y - from.y) : 0;
}

static bool has_failed(void *context) {
    return ((const game *)context)->has_failed;
}

/// Whether the last call failed. The next one starts afresh.
static bool catch_failure(game *g) {
    const bool failed = g->has_failed;
    g->has_failed = false;
    return failed;
}

/// Pillars and mud, with a trip along every other row. Nothing fails until `calls_left` is set.
static void begin_game(game *g, rng *dice) {
    *g = (game){0};
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            g->cells[y][x] = x % 4 == 2 && y % 4 == 2 ? WEND_WALL : chance(dice, 25) ? MUD : 0;
    g->map = wend_callback_map_create(&(wend_callback_options){.neighbors = neighbors,
                                                               .terrain = terrain,
                                                               .heuristic = heuristic,
                                                               .has_failed = has_failed,
                                                               .context = g});
    assert_ok(wend_mover_set_terrain_cost(wend_map_mover(g->map, 0), MUD, 3));
    g->search = wend_search_create(g->map, NULL);
    for (int i = 0; i < TRIPS; i++) {
        wend_request *trip = &g->trips[i];
        wend_path path;
        *trip = (wend_request){.start = wend_xy(0, 2 * i + 2),
                               .goal = wend_xy(SIDE - 1, 2 * i + 2),
                               .tag = (uint64_t)i};
        assert_status(wend_find(g->search, trip->start, trip->goal, NULL, &path), WEND_FOUND);
        g->costs[i] = path.cost;
    }
}

static void end_game(game *g) {
    wend_search_destroy(g->search);
    wend_map_destroy(g->map);
}

TEST(a_sliced_search_ends_in_the_call_that_fails) {
    rng dice = {.state = 1};
    game g;
    begin_game(&g, &dice);
    for (int calls = 1; calls < 150; calls++) {
        wend_path path = {0};
        g.calls_left = calls;
        wend_status status =
            wend_search_begin(g.search, g.trips[0].start, &g.trips[0].goal, 1, NULL);
        while (status == WEND_RUNNING && !g.has_failed)
            status = wend_search_step(g.search, 1, &path);
        assert_true(catch_failure(&g));
        assert_status(status, WEND_ERROR_ARGUMENT);
        assert_int_equal(path.count, 0);
        assert_mentions(wend_search_error(g.search), "functions failed");
    }
    end_game(&g);
}

TEST(a_field_that_failed_is_empty_until_it_is_updated) {
    rng dice = {.state = 2};
    game g;
    begin_game(&g, &dice);
    wend_field *field = wend_field_create(g.map, NULL);
    g.calls_left = 0;
    assert_ok(wend_field_range(field, g.trips[2].start, 4, NULL));
    const int32_t size = wend_field_places(field, NULL, NULL, 0);
    for (int calls = -g.calls_left; calls > 0; calls--) {
        g.calls_left = calls;
        assert_status(wend_field_range(field, g.trips[2].start, 4, NULL), WEND_ERROR_ARGUMENT);
        assert_true(catch_failure(&g));
        assert_int_equal(wend_field_places(field, NULL, NULL, 0), 0);
        assert_ok(wend_field_update(field));
        assert_int_equal(wend_field_places(field, NULL, NULL, 0), size);
    }
    wend_field_destroy(field);
    end_game(&g);
}

TEST(a_queue_loses_one_request_and_answers_the_others_exactly) {
    rng dice = {.state = 3};
    for (int round = 0; round < 300; round++) {
        game g;
        begin_game(&g, &dice);
        wend_queue *queue = wend_queue_create(g.map, NULL);
        for (int i = 0; i < TRIPS; i++)
            assert_ok(wend_queue_add(queue, &g.trips[i], NULL));
        g.calls_left = 1 + roll(&dice, -g.calls_left);
        for (; wend_queue_pending(queue) > 0; catch_failure(&g))
            wend_queue_update(queue, 1 + roll(&dice, round % 2 ? 5 : 500));
        int found = 0;
        wend_path path;
        for (uint64_t tag; wend_queue_take(queue, &path, NULL, &tag);) {
            found += path.status == WEND_FOUND;
            if (path.status == WEND_FOUND)
                assert_cost(path.cost, g.costs[tag]);
            else
                assert_status(path.status, WEND_ERROR_ARGUMENT);
        }
        assert_int_equal(found, TRIPS - 1);
        wend_queue_destroy(queue);
        end_game(&g);
    }
}

/// Plays a second, and checks that no unit is in a wall or is told that it has no path.
static int play_second(game *g, wend_crowd *crowd, const wend_id *units) {
    int failures = 0;
    for (int tick = 0; tick < 10; tick++) {
        const wend_status status = wend_crowd_update(crowd, 0.1);
        failures += status != WEND_OK;
        assert_status(status, catch_failure(g) ? WEND_ERROR_ARGUMENT : WEND_OK);
        for (int i = 0; i < TRIPS; i++) {
            wend_pose pose;
            assert_ok(wend_unit_pose(crowd, units[i], &pose));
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
        game g;
        begin_game(&g, &dice);
        wend_crowd *crowd =
            wend_crowd_create(g.map, &(wend_crowd_options){.search_budget = round % 2 ? 60 : 0});
        wend_id units[TRIPS];
        for (int i = 0; i < TRIPS; i++) {
            assert_ok(wend_unit_add(crowd, g.trips[i].start, &(wend_unit_options){.speed = 3},
                                    &units[i]));
            assert_ok(wend_unit_go(crowd, units[i], g.trips[i].goal));
        }
        for (int second = 0; second < 40; second++) {
            g.calls_left = second < 4 ? 1 + roll(&dice, chance(&dice, 50) ? 20 : 600) : 0;
            for (int y = 1; second == 2 && y < SIDE - 2; y++) {
                g.cells[y][11] = WEND_WALL;
                assert_ok(wend_map_report_change(g.map, (wend_box){{11, y, 0}, {11, y, 0}}));
            }
            failures += play_second(&g, crowd, units);
        }
        for (int i = 0; i < TRIPS; i++) {
            wend_pose pose;
            assert_ok(wend_unit_pose(crowd, units[i], &pose));
            assert_int_equal(pose.activity, WEND_ACTIVITY_ARRIVED);
            assert_true(same_place(pose.place, g.trips[i].goal));
        }
        wend_crowd_destroy(crowd);
        end_game(&g);
    }
    assert_true(failures > 400);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sliced_search_ends_in_the_call_that_fails),
        cmocka_unit_test(a_field_that_failed_is_empty_until_it_is_updated),
        cmocka_unit_test(a_queue_loses_one_request_and_answers_the_others_exactly),
        cmocka_unit_test(a_crowd_tries_again_and_sees_the_walls_that_came_meanwhile),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
