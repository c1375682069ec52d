// Flyers and walkers, with answers that were worked out on paper. Drawings are seen from the side.
#include "support/ascii_map.h"

static const wend_rules walker = {.walks = true};

TEST(a_flyer_has_6_18_or_26_moves) {
    ascii_map s = ascii_map_of(wend_volume_create(3, 3, 3, NULL));
    const int moves[] = {6, 18, 26};
    const char *costs[] = {"found 6", "found 4.242641", "found 3.464102"};
    for (int i = 0; i < 3; i++) {
        wend_mover_set_rules(s.mover, &(wend_rules){.moves = moves[i]});
        assert_int_equal(wend_mover_neighbors(s.mover, wend_xyz(1, 1, 1), NULL, NULL, 0), moves[i]);
        assert_string_equal(ascii_map_find(&s, wend_xyz(0, 0, 0), wend_xyz(2, 2, 2)), costs[i]);
    }
    ascii_map_destroy(&s);
}

TEST(lengths_follow_the_shape_of_the_cells) {
    ascii_map s = ascii_map_of(
        wend_volume_create(5, 1, 5, &(wend_volume_options){.frame = {.cell_size = {32, 32, 24}}}));
    assert_finds_xz(&s, 0, 0, 0, 4, "found 3");
    assert_finds_xz(&s, 0, 0, 4, 4, "found 5");
    assert_string_equal(ascii_map_points(&s), "0,0,0 4,0,4");
    assert_int_equal(s.path.steps[0].rise, 1);
    ascii_map_destroy(&s);
}

TEST(water_and_slime_are_dear_and_lava_is_impassable) {
    ascii_map s = ascii_map_volume(".~%.!. ", &(wend_rules){0});
    assert_finds_xz(&s, 0, 0, 3, 0, "found 13");
    assert_finds_xz(&s, 0, 0, 5, 0, "unreachable");
    ascii_map_destroy(&s);
}

TEST(a_drop_is_one_way_and_no_longer_than_the_rule) {
    ascii_map s = ascii_map_volume(".. "
                                   ".. "
                                   "#. "
                                   "#. "
                                   "#. ",
                                   &walker);
    assert_finds_xz(&s, 0, 3, 1, 0, "found 3.162278");
    assert_int_equal(s.path.steps[0].rise, -1);
    assert_finds_xz(&s, 1, 0, 0, 3, "unreachable");
    assert_true(wend_mover_may_reach(s.mover, wend_xyz(1, 0, 0), wend_xyz(0, 0, 3)));
    assert_finds_xz(&s, 0, 3, 1, 1, "blocked_goal");
    wend_mover_set_rules(s.mover, &(wend_rules){.walks = true, .drop = 2});
    assert_finds_xz(&s, 0, 3, 1, 0, "unreachable");
    ascii_map_destroy(&s);
}

TEST(a_step_up_needs_room_over_the_walkers_head) {
    ascii_map s = ascii_map_volume("#. "
                                   ".. "
                                   ".# ",
                                   &walker);
    assert_finds_xz(&s, 0, 0, 1, 1, "unreachable");
    wend_map_set_terrain(s.map, wend_xyz(0, 0, 2), WEND_FLOOR);
    assert_finds_xz(&s, 0, 0, 1, 1, "found 1.414214");
    wend_mover_set_rules(s.mover, &(wend_rules){.walks = true, .step = WEND_NEVER});
    assert_finds_xz(&s, 0, 0, 1, 1, "unreachable");
    ascii_map_destroy(&s);
}

TEST(a_walker_fits_only_where_its_height_does_and_pays_for_its_dearest_cell) {
    ascii_map s = ascii_map_volume(".~.#. "
                                   "..... ",
                                   &walker);
    assert_finds_xz(&s, 0, 0, 2, 0, "found 3");
    assert_finds_xz(&s, 0, 0, 4, 0, "unreachable");
    wend_mover_set_rules(s.mover, &(wend_rules){.walks = true, .height = 1});
    assert_finds_xz(&s, 0, 0, 4, 0, "found 4");
    ascii_map_destroy(&s);
}

TEST(a_ladder_leads_up_and_down_for_those_who_climb) {
    ascii_map s = ascii_map_volume(".. "
                                   ".. "
                                   "H# "
                                   "H# "
                                   "H# "
                                   "H# ",
                                   &walker);
    assert_finds_xz(&s, 0, 0, 1, 4, "found 4.414214");
    assert_string_equal(ascii_map_points(&s), "0,0,0 0,0,3 1,0,4");
    assert_finds_xz(&s, 1, 4, 0, 0, "found 5");
    wend_mover_set_footing(s.mover, WEND_LADDER, WEND_FOOTING_PLAIN);
    assert_finds_xz(&s, 0, 0, 1, 4, "unreachable");
    ascii_map_destroy(&s);
}

TEST(a_walker_swims_across_water_and_cannot_stand_on_lava) {
    ascii_map s = ascii_map_volume("...... "
                                   "...... "
                                   "#~~#!# "
                                   "#~~### ",
                                   &walker);
    assert_finds_xz(&s, 0, 2, 3, 2, "found 6.242641");
    assert_finds_xz(&s, 1, 0, 1, 1, "found 2");
    assert_finds_xz(&s, 3, 2, 4, 2, "blocked_goal");
    assert_finds_xz(&s, 3, 2, 5, 2, "unreachable");
    ascii_map_destroy(&s);
}

TEST(a_position_in_the_air_snaps_to_the_ground_for_a_walker_alone) {
    ascii_map s = ascii_map_volume("... "
                                   "... "
                                   "... "
                                   "### ",
                                   &walker);
    const wend_vec air = {1.4, 0.5, 3.5};
    wend_place place;
    assert_status(wend_mover_snap(s.mover, air, 2, &place), WEND_UNREACHABLE);
    assert_status(wend_mover_snap(s.mover, air, 2.1, &place), WEND_OK);
    assert_place(place, 1, .z = 1);
    assert_status(wend_mover_snap(wend_mover_create(s.map, NULL), air, 1, &place), WEND_OK);
    assert_place(place, 1, .z = 3);
    ascii_map_destroy(&s);
}

TEST(a_walker_may_have_hundreds_of_steps_from_one_place) {
    const wend_volume_options options = {.terrain = WEND_LADDER,
                                         .rules = {.walks = true, .step = 64}};
    ascii_map s = ascii_map_of(wend_volume_create(3, 3, 80, &options));
    assert_int_equal(wend_mover_neighbors(s.mover, wend_xyz(1, 1, 1), NULL, NULL, 0), 8 * 65 + 2);
    assert_string_equal(ascii_map_find(&s, wend_xyz(1, 1, 1), wend_xyz(0, 0, 65)),
                        "found 64.015623");
    ascii_map_destroy(&s);
}

TEST(a_flow_takes_in_hundreds_of_falls_into_one_place) {
    enum { HEIGHT = 300 };
    const wend_place bottom = {1, 1, 0};
    wend_map *map = wend_volume_create(
        3, 3, HEIGHT, &(wend_volume_options){.rules = {.walks = true, .step = -1, .drop = HEIGHT}});
    for (int z = 2; z < HEIGHT - 2; z += 3) {
        wend_map_fill_terrain(map, (wend_box){{0, 0, z}, {2, 2, z}}, WEND_WALL);
        wend_map_set_terrain(map, wend_xyz(1, 1, z), WEND_FLOOR);
    }
    wend_field *field = wend_field_create(map, NULL);
    assert_status(wend_field_flow(field, &bottom, NULL, 1, NULL), WEND_OK);
    for (int z = 3; z < HEIGHT - 1; z += 3)
        assert_true(wend_field_cost(field, wend_xyz(0, 1, z)) < WEND_IMPASSABLE);
    wend_field_destroy(field);
    wend_map_destroy(map);
}

TEST(a_wide_body_pays_for_one_cell_among_bricks_that_are_all_alike) {
    const wend_volume_options options = {.rules = {.size = 20, .height = 20}};
    ascii_map s = ascii_map_of(wend_volume_create(44, 24, 24, &options));
    wend_mover_set_terrain_cost(s.mover, 9, 5);
    wend_map_set_terrain(s.map, wend_xyz(21, 12, 12), 9);
    wend_map_fill_terrain(s.map, (wend_box){{31, 0, 0}, {43, 23, 23}}, WEND_WATER);
    wend_map_set_terrain(s.map, wend_xyz(43, 12, 12), WEND_WALL);
    for (int x = 0; x <= 25; x++) {
        const double cost = x < 2 ? 1 : x <= 21 ? 5 : x < 24 ? 2 : WEND_IMPASSABLE;
        assert_cost(wend_mover_cell_cost(s.mover, wend_xyz(x, 3, 3)), cost);
    }
    ascii_map_destroy(&s);
}

TEST(a_huge_volume_and_its_search_hold_little) {
    ascii_map s = ascii_map_of(wend_volume_create(1024, 1024, 128, NULL));
    wend_map_fill_terrain(s.map, (wend_box){{500, 0, 0}, {500, 1023, 127}}, WEND_WALL);
    assert_int_equal(wend_mover_region_count(s.mover), 2);
    wend_map_set_terrain(s.map, wend_xyz(500, 7, 7), WEND_FLOOR);
    assert_string_equal(ascii_map_find(&s, wend_xyz(0, 7, 7), wend_xyz(1023, 7, 7)), "found 1023");
    assert_in_range(wend_map_bytes(s.map) + wend_search_bytes(s.search), 1, 32 << 20);
    ascii_map_destroy(&s);
}

TEST(a_bad_volume_is_refused_with_its_cause) {
    const struct {
        int side;
        wend_status status;
        wend_volume_options options;
        const char *cause;
    } cases[] = {
        {0, WEND_ERROR_ARGUMENT, {.terrain = 0}, "no cells"},
        {1025, WEND_ERROR_LIMIT, {.terrain = 0}, "too large"},
        {2, WEND_ERROR_LIMIT, {.first = {0, 0, INT32_MAX}}, "32-bit"},
        {2, WEND_ERROR_ARGUMENT, {.frame = {.cell_size = {1, 1, 65}}}, "64 times"},
        {2, WEND_ERROR_ARGUMENT, {.rules = {.moves = 8}}, "6, 18 or 26"},
        {2, WEND_ERROR_ARGUMENT, {.rules = {.drop = 2}}, "a mover that walks"},
        {2, WEND_ERROR_ARGUMENT, {.rules = {.walks = true, .moves = 6}}, "4 or 8"},
        {2, WEND_ERROR_ARGUMENT, {.rules = {.walks = true, .height = WEND_NEVER}}, "height"},
        {2, WEND_ERROR_ARGUMENT, {.rules = {.walks = true, .drop = 1025}}, "drop"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        wend_error error = {0};
        wend_volume_options options = cases[i].options;
        options.error = &error;
        assert_null(wend_volume_create(cases[i].side, cases[i].side, cases[i].side, &options));
        assert_status(error.status, cases[i].status);
        assert_mentions(error.message, cases[i].cause);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_flyer_has_6_18_or_26_moves),
        cmocka_unit_test(lengths_follow_the_shape_of_the_cells),
        cmocka_unit_test(water_and_slime_are_dear_and_lava_is_impassable),
        cmocka_unit_test(a_drop_is_one_way_and_no_longer_than_the_rule),
        cmocka_unit_test(a_step_up_needs_room_over_the_walkers_head),
        cmocka_unit_test(a_walker_fits_only_where_its_height_does_and_pays_for_its_dearest_cell),
        cmocka_unit_test(a_ladder_leads_up_and_down_for_those_who_climb),
        cmocka_unit_test(a_walker_swims_across_water_and_cannot_stand_on_lava),
        cmocka_unit_test(a_position_in_the_air_snaps_to_the_ground_for_a_walker_alone),
        cmocka_unit_test(a_walker_may_have_hundreds_of_steps_from_one_place),
        cmocka_unit_test(a_flow_takes_in_hundreds_of_falls_into_one_place),
        cmocka_unit_test(a_wide_body_pays_for_one_cell_among_bricks_that_are_all_alike),
        cmocka_unit_test(a_huge_volume_and_its_search_hold_little),
        cmocka_unit_test(a_bad_volume_is_refused_with_its_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
