// A cost limit of zero, an infinite one and one without its flag, in each call that takes a limit.
#include "support/ascii_map.h"

static const wend_query spent = {.has_cost_limit = true};
static const wend_field_query spent_flow = {.has_cost_limit = true};
static const wend_place origin = {0, 0, 0}, east = {1, 0, 0};

TEST(a_unit_with_no_movement_left_stays_where_it_is_by_every_method) {
    ascii_map s = ascii_map_grid("........ ........ ........ ", NULL);
    s.query = spent;
    for (int baked = 0; baked < 2; baked++) {
        for (s.query.method = WEND_METHOD_AUTO; s.query.method <= WEND_METHOD_JUMP;
             s.query.method++) {
            assert_finds(&s, 0, 0, 0, 0, "found 0");
            assert_finds(&s, 0, 0, 1, 0, "gave_up");
        }
        assert_status(wend_mover_bake(s.mover, NULL), WEND_OK);
    }
    ascii_map_destroy(&s);
}

TEST(an_infinite_limit_allows_any_path) {
    ascii_map s = ascii_map_grid(".... ", NULL);
    s.query = (wend_query){.has_cost_limit = true, .cost_limit = HUGE_VAL};
    assert_finds(&s, 0, 0, 3, 0, "found 3");
    s.query.cost_limit = WEND_IMPASSABLE;
    assert_finds(&s, 0, 0, 3, 0, "found 3");
    ascii_map_destroy(&s);
}

TEST(a_limit_of_zero_allows_any_number_of_free_links) {
    enum { LINKS = 300 };
    ascii_map s = ascii_map_of(wend_grid_create(LINKS + 2, 1, NULL));
    wend_field *flow = wend_field_create(s.map, NULL);
    assert_status(wend_field_flow(flow, &origin, NULL, 1, &spent_flow), WEND_OK);
    assert_int_equal(wend_field_places(flow, NULL, NULL, 0), 1);
    for (int x = 0; x < LINKS; x++)
        wend_link_add(s.map, wend_xy(x, 0), wend_xy(x + 1, 0), 0, NULL, NULL);
    s.query = spent;
    assert_finds(&s, 0, 0, LINKS, 0, "found 0");
    assert_finds(&s, 0, 0, LINKS + 1, 0, "gave_up");
    assert_status(wend_field_update(flow), WEND_OK);
    assert_int_equal(wend_field_places(flow, NULL, NULL, 0), LINKS + 1);
    wend_field_destroy(flow);
    ascii_map_destroy(&s);
}

TEST(a_limit_of_zero_does_not_allow_a_link_that_is_nearly_free) {
    ascii_map s = ascii_map_grid(".. ", NULL);
    wend_link_add(s.map, origin, east, 1e-9, NULL, NULL);
    s.query = spent;
    assert_finds(&s, 0, 0, 1, 0, "gave_up");
    ascii_map_destroy(&s);
}

TEST(a_table_and_a_repair_keep_to_a_limit_of_zero) {
    ascii_map s = ascii_map_grid("........ ", NULL);
    wend_place goals[8];
    double costs[8];
    for (int x = 0; x < 8; x++)
        goals[x] = wend_xy(x, 0);
    // A few goals take a query each, and more take one flood.
    for (int count = 2; count <= 8; count += 6) {
        assert_status(wend_find_costs(s.search, &origin, 1, goals, count, &spent, costs), WEND_OK);
        for (int x = 0; x < count; x++)
            assert_true(costs[x] == (x == 0 ? 0 : WEND_IMPASSABLE));
    }
    assert_finds(&s, 0, 0, 3, 0, "found 3");
    assert_status(wend_path_repair(s.search, &s.path, east, &spent, &s.path), WEND_GAVE_UP);
    ascii_map_destroy(&s);
}

TEST(queues_and_batches_keep_to_a_limit_of_zero) {
    ascii_map s = ascii_map_grid(".. ", NULL);
    const wend_request request = {.start = origin, .goal = east, .query = &spent};
    wend_queue *queue = wend_queue_create(s.map, NULL);
    assert_status(wend_queue_add(queue, &request, NULL), WEND_OK);
    wend_queue_update(queue, 100);
    assert_true(wend_queue_take(queue, &s.path, NULL, NULL));
    assert_status(s.path.status, WEND_GAVE_UP);
    wend_batch *batch = wend_batch_create(s.map, NULL, NULL);
    wend_path path;
    wend_batch_find(batch, &request, 1, &path);
    assert_status(path.status, WEND_GAVE_UP);
    wend_batch_destroy(batch);
    wend_queue_destroy(queue);
    ascii_map_destroy(&s);
}

TEST(a_limit_without_its_flag_is_refused) {
    ascii_map s = ascii_map_grid(".. ", NULL);
    const wend_query query = {.cost_limit = 5};
    const wend_field_query field_query = {.cost_limit = 5};
    assert_finds(&s, 0, 0, 1, 0, "found 1");
    assert_status(wend_path_repair(s.search, &s.path, origin, &query, &s.path),
                  WEND_ERROR_ARGUMENT);
    assert_status(wend_find_costs(s.search, &origin, 1, &east, 1, &query, &(double){0}),
                  WEND_ERROR_ARGUMENT);
    assert_mentions(wend_search_error(s.search), "set has_cost_limit");
    wend_field *field = wend_field_create(s.map, NULL);
    assert_status(wend_field_flow(field, &origin, NULL, 1, &field_query), WEND_ERROR_ARGUMENT);
    assert_mentions(wend_field_error(field), "set has_cost_limit");
    assert_status(wend_field_range(field, origin, 1, &field_query), WEND_ERROR_ARGUMENT);
    wend_field_destroy(field);
    ascii_map_destroy(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_unit_with_no_movement_left_stays_where_it_is_by_every_method),
        cmocka_unit_test(an_infinite_limit_allows_any_path),
        cmocka_unit_test(a_limit_of_zero_allows_any_number_of_free_links),
        cmocka_unit_test(a_limit_of_zero_does_not_allow_a_link_that_is_nearly_free),
        cmocka_unit_test(a_table_and_a_repair_keep_to_a_limit_of_zero),
        cmocka_unit_test(queues_and_batches_keep_to_a_limit_of_zero),
        cmocka_unit_test(a_limit_without_its_flag_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
