// Queries on a callback map whose functions fail. Nothing that was made up may outlast the call.
#include "support/failing_game.h"

TEST(a_sliced_search_ends_in_the_call_that_fails) {
    rng dice = {.state = 1};
    failing_game g;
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
    failing_game g;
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
        failing_game g;
        begin_game(&g, &dice);
        wend_queue *queue = wend_queue_create(g.map, NULL);
        for (int i = 0; i < GAME_TRIPS; i++)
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
        assert_int_equal(found, GAME_TRIPS - 1);
        wend_queue_destroy(queue);
        end_game(&g);
    }
}

static bool is_far_east(void *context, wend_place place) {
    (void)context;
    return place.x >= 4;
}

enum { QUESTIONS = 8 };

static wend_status ask(failing_game *g, int question, const wend_path *old,
                       const wend_field *field) {
    const wend_mover *mover = wend_map_default_mover(g->map);
    const wend_match match = {.test = is_far_east};
    const wend_place start = g->trips[1].start;
    wend_place places[4];
    wend_path path;
    switch (question) {
    case 0:
        return wend_find_match(g->search, start, &match, NULL, &path);
    case 1:
        return wend_find_matches(g->search, start, &match, NULL, places, NULL, 4, &(int32_t){0});
    case 2:
        return wend_find_random(g->search, start, 1,
                                &(wend_query){.has_cost_limit = true, .cost_limit = 4}, places);
    case 3:
        return wend_path_repair(g->search, old, start, NULL, &path);
    case 4:
        return wend_path_check(g->map, old, 0, NULL, NULL);
    case 5:
        return wend_field_path(field, g->search, wend_xy(1, 5), NULL, &path);
    case 6:
        return wend_mover_snap(mover, (wend_vec){2.5, 2.5, 0.5}, 3, places);
    default:
        return wend_mover_neighbors(mover, start, places, NULL, 4);
    }
}

TEST(every_query_says_that_it_failed_whatever_was_made_up) {
    rng dice = {.state = 5};
    failing_game g;
    wend_path path;
    begin_game(&g, &dice);
    assert_status(wend_find(g.search, g.trips[1].start, g.trips[1].goal, NULL, &path), WEND_FOUND);
    wend_path *old = wend_path_copy(&path, NULL);
    assert_ok(wend_map_report_change(g.map, (wend_box){{0, 0, 0}, {GAME_SIDE, GAME_SIDE, 0}}));
    wend_field *field = wend_field_create(g.map, NULL);
    assert_ok(wend_field_range(field, g.trips[1].start, 7, NULL));
    for (int round = 0; round < 2 * QUESTIONS; round++) {
        g.made_up = round % 2 ? WEND_WALL : WEND_FLOOR;
        g.calls_left = 0;
        assert_true(ask(&g, round / 2, old, field) >= 0);
        assert_true(g.calls_left < 0);
        for (int calls = -g.calls_left; calls > 0; calls--) {
            g.calls_left = calls;
            assert_status(ask(&g, round / 2, old, field), WEND_ERROR_ARGUMENT);
            assert_true(catch_failure(&g));
        }
    }
    wend_field_destroy(field);
    wend_path_destroy(old);
    end_game(&g);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sliced_search_ends_in_the_call_that_fails),
        cmocka_unit_test(a_field_that_failed_is_empty_until_it_is_updated),
        cmocka_unit_test(a_queue_loses_one_request_and_answers_the_others_exactly),
        cmocka_unit_test(every_query_says_that_it_failed_whatever_was_made_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
