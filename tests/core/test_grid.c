// Creating, reading and editing a square grid, and where its cells lie.
#include "support/ascii_map.h"

TEST(a_bad_grid_is_refused_with_its_cause) {
    const struct {
        int width, height;
        wend_grid_options options;
        wend_status status;
        const char *cause;
    } cases[] = {
        {0, 5, {.first = {0}}, WEND_ERROR_ARGUMENT, "no cells"},
        {32769, 1, {.first = {0}}, WEND_ERROR_LIMIT, "too large"},
        {16385, 16384, {.first = {0}}, WEND_ERROR_LIMIT, "too large"},
        {2, 2, {.first = {INT32_MAX, 0, 0}}, WEND_ERROR_LIMIT, "32-bit"},
        {2, 2, {.first = {0, 0, 1}}, WEND_ERROR_ARGUMENT, "z 0"},
        {2, 2, {.rules = {.moves = 5}}, WEND_ERROR_ARGUMENT, "4 or 8"},
        {2, 2, {.rules = {.corners = 3}}, WEND_ERROR_ARGUMENT, "corner"},
        {2, 2, {.rules = {.diagonal = 2.5}}, WEND_ERROR_ARGUMENT, "from 1 to 2"},
        {2, 2, {.frame = {.cell_size = {-1, 0, 0}}}, WEND_ERROR_ARGUMENT, "cell size"},
        {2, 2, {.frame = {.origin = {NAN, 0, 0}}}, WEND_ERROR_ARGUMENT, "origin"},
        {2, 2, {.reserved = {1}}, WEND_ERROR_ARGUMENT, "reserved"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        wend_error error = {0};
        wend_grid_options options = cases[i].options;
        options.error = &error;
        assert_null(wend_grid_create(cases[i].width, cases[i].height, &options));
        assert_status(error.status, cases[i].status);
        assert_mentions(error.message, cases[i].cause);
    }
}

TEST(a_grid_may_lie_at_either_end_of_the_coordinates) {
    ascii_map s = ascii_map_of(
        wend_grid_create(3, 3, &(wend_grid_options){.first = {INT32_MAX - 2, INT32_MIN, 0}}));
    assert_finds(&s, INT32_MAX, INT32_MIN, INT32_MAX - 2, INT32_MIN + 2, "found 2.828427");
    assert_finds(&s, INT32_MAX, INT32_MIN, INT32_MIN, INT32_MIN, "error_off_map");
    ascii_map_destroy(&s);
}

TEST(cells_keep_terrain_extra_cost_and_data_until_cleared) {
    wend_map *map = wend_grid_create(4, 3, &(wend_grid_options){.first = {-2, -1, 0}});
    wend_box box = wend_rect(-1, 0, 0, 1);
    assert_status(wend_map_paste_terrain(map, box, (wend_terrain[]){2, 3, 4, 255}), WEND_OK);
    assert_status(wend_map_paste_extra_cost(map, box, (double[]){0, 0.25, 2, 10000}), WEND_OK);
    uint64_t revision = wend_map_revision(map);
    assert_status(wend_map_paste_data(map, box, (uint32_t[]){0, 6, 7, UINT32_MAX}), WEND_OK);
    assert_int_equal(wend_map_revision(map), revision);

    assert_int_equal(wend_map_terrain(map, wend_xy(-1, 1)), 4);
    assert_int_equal(wend_map_terrain(map, wend_xy(2, 0)), WEND_WALL);
    assert_cost(wend_map_extra_cost(map, wend_xy(0, 0)), 0.25);
    assert_int_equal(wend_map_data(map, wend_xy(0, 1)), UINT32_MAX);
    assert_cost(wend_mover_cell_cost(wend_map_default_mover(map), wend_xy(0, 0)), 1.25);
    assert_cost(wend_mover_cell_cost(wend_map_default_mover(map), wend_xy(0, 1)), 10000);

    wend_map_clear(map);
    assert_int_equal(wend_map_terrain(map, wend_xy(0, 1)), WEND_FLOOR);
    assert_cost(wend_map_extra_cost(map, wend_xy(0, 1)), 0);
    assert_int_equal(wend_map_data(map, wend_xy(0, 1)), 0);
    wend_map_destroy(map);
}

TEST(a_refused_edit_changes_nothing) {
    wend_map *map = wend_grid_create(3, 1, NULL);
    wend_mover *mover = wend_map_default_mover(map);
    uint64_t revision = wend_map_revision(map);
    assert_status(wend_map_fill_terrain(map, wend_rect(0, 0, 3, 0), 1), WEND_ERROR_OFF_MAP);
    assert_mentions(wend_map_error(map), "3,0 is off the map, which runs from 0,0 to 2,0");
    assert_status(wend_map_fill_terrain(map, wend_rect(2, 0, 1, 0), 1), WEND_ERROR_ARGUMENT);
    assert_status(wend_map_paste_extra_cost(map, wend_map_bounds(map), (double[]){1, NAN, 1}),
                  WEND_ERROR_ARGUMENT);
    assert_mentions(wend_map_error(map), "cell 1,0");
    assert_status(wend_map_set_open_cells(map, (wend_place[]){{0, 0, 0}, {0, 1, 0}}, 2),
                  WEND_ERROR_OFF_MAP);
    assert_status(wend_mover_set_terrain_cost(mover, 0, 0), WEND_ERROR_ARGUMENT);
    assert_status(wend_mover_set_terrain_cost(mover, 0, 10001), WEND_ERROR_ARGUMENT);
    assert_int_equal(wend_map_revision(map), revision);
    assert_int_equal(wend_mover_open_count(mover), 3);
    assert_cost(wend_mover_cell_cost(mover, wend_xy(0, 0)), 1);
    wend_map_destroy(map);
}

TEST(a_list_of_open_cells_walls_the_rest) {
    ascii_map s = ascii_map_of(wend_grid_create(3, 3, NULL));
    wend_place open[] = {{0, 0, 0}, {0, 1, 0}, {1, 1, 0}, {2, 2, 0}};
    assert_status(wend_map_set_open_cells(s.map, open, 4), WEND_OK);
    assert_finds(&s, 0, 0, 1, 1, "found 2");
    assert_finds(&s, 0, 0, 2, 2, "unreachable");
    assert_int_equal(wend_mover_open_count(s.mover), 4);
    ascii_map_destroy(&s);
}

TEST(movers_on_one_map_have_their_own_rules) {
    ascii_map s = ascii_map_grid(".2. "
                                 ".2. "
                                 "... ",
                                 NULL);
    wend_mover *cart = wend_mover_create(s.map, &(wend_rules){.moves = 4});
    assert_cost(wend_mover_terrain_cost(cart, 2), 2);
    wend_mover_set_terrain_cost(cart, 2, WEND_IMPASSABLE);
    s.query.mover = cart;
    assert_finds(&s, 0, 0, 2, 0, "found 6");
    wend_rules rules;
    wend_mover_rules(cart, &rules);
    assert_int_equal(rules.moves, 4);
    wend_mover_destroy(cart);
    wend_mover_destroy(s.mover);
    s.query.mover = NULL;
    assert_finds(&s, 0, 0, 2, 0, "found 3");
    ascii_map_destroy(&s);
}

TEST(world_positions_round_down) {
    wend_map *map = wend_grid_create(4, 4, &(wend_grid_options){.first = {-2, -2, 0}});
    wend_place place;
    assert_status(wend_map_from_world(map, (wend_vec){-0.25, 1.99, 50}, &place), WEND_OK);
    assert_place(place, -1, .y = 1);
    assert_status(wend_map_from_world(map, (wend_vec){1e300, -2.5, 0}, &place), WEND_ERROR_OFF_MAP);
    assert_place(place, 1, .y = -2);
    assert_status(wend_map_from_world(map, (wend_vec){NAN, 0, 0}, &place), WEND_ERROR_ARGUMENT);
    wend_map_destroy(map);
}

TEST(a_frame_places_cells_in_the_world) {
    const struct {
        wend_frame frame;
        wend_vec middle; ///< Of cell 3,0.
    } cases[] = {
        {{.origin = {10, 20, 5}, .cell_size = {2, 0, 0}}, {17, 21, 5}},
        {{.cell_size = {2, 4, 0}, .centered = true}, {3, -2, 0}},
        {{.origin = {0, 7, 1}, .axes = WEND_Y_UP, .flip_rows = true}, {3.5, 7, 0.5}},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        wend_map *map = wend_grid_create(4, 2, &(wend_grid_options){.frame = cases[i].frame});
        wend_vec middle = wend_map_to_world(map, wend_xy(3, 0));
        assert_cost(middle.x, cases[i].middle.x);
        assert_cost(middle.y, cases[i].middle.y);
        assert_cost(middle.z, cases[i].middle.z);
        wend_place place;
        assert_status(wend_map_from_world(map, middle, &place), WEND_OK);
        assert_place(place, 3, .y = 0);
        wend_map_destroy(map);
    }
}

TEST(each_metric_has_its_distance_and_its_disc) {
    static const double distances[] = {5, 7, 4, 5.242641};
    static const int discs[] = {21, 13, 25, 21};
    wend_map *map = wend_grid_create(9, 9, NULL);
    for (wend_metric metric = 0; metric < 4; metric++) {
        assert_cost(wend_map_distance(map, wend_xy(1, 5), wend_xy(4, 1), metric),
                    distances[metric]);
        assert_int_equal(wend_map_within(map, wend_xy(4, 4), 2.5, metric, NULL, 0), discs[metric]);
    }
    wend_place places[2];
    assert_int_equal(wend_map_within(map, wend_xy(8, 0), 1, 0, places, 2), 3);
    assert_place(places[0], 7, .y = 0);
    assert_place(places[1], 8, .y = 0);
    assert_int_equal(wend_map_within(map, wend_xy(0, 0), INFINITY, 0, NULL, 0), 81);
    assert_int_equal(wend_map_within(map, wend_xy(0, 0), -1, 0, NULL, 0), WEND_ERROR_ARGUMENT);
    wend_map_destroy(map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bad_grid_is_refused_with_its_cause),
        cmocka_unit_test(a_grid_may_lie_at_either_end_of_the_coordinates),
        cmocka_unit_test(cells_keep_terrain_extra_cost_and_data_until_cleared),
        cmocka_unit_test(a_refused_edit_changes_nothing),
        cmocka_unit_test(a_list_of_open_cells_walls_the_rest),
        cmocka_unit_test(movers_on_one_map_have_their_own_rules),
        cmocka_unit_test(world_positions_round_down),
        cmocka_unit_test(a_frame_places_cells_in_the_world),
        cmocka_unit_test(each_metric_has_its_distance_and_its_disc),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
