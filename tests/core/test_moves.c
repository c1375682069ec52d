// Hexes, seams, blocked sides, links and patterns, with answers that were worked out on paper.
#include "support/ascii_map.h"

TEST(the_four_layouts_of_hexes_shift_different_lines) {
    const char *costs[] = {"found 2", "found 1", "found 2", "found 1"};
    for (int i = 0; i < 4; i++) {
        ascii_map s = ascii_map_of(wend_grid_create(
            2, 2, &(wend_grid_options){.tiling = (wend_tiling)(WEND_HEX_ODD_R + i)}));
        assert_finds(&s, 0, 0, 1, 1, costs[i]);
        ascii_map_destroy(&s);
    }
}

TEST(axial_neighbours_lie_at_the_same_offsets_everywhere) {
    assert_place(wend_hex_to_axial(WEND_HEX_ODD_R, wend_xy(0, 3)), -1, .y = 3);
    assert_place(wend_hex_to_axial(WEND_HEX_EVEN_Q, wend_xy(3, 0)), 3, .y = -2);
    for (int layout = WEND_HEX_ODD_R; layout <= WEND_HEX_EVEN_Q; layout++) {
        const wend_tiling tiling = (wend_tiling)layout;
        wend_map *map =
            wend_grid_create(9, 9, &(wend_grid_options){.first = {-4, -4, 0}, .tiling = tiling});
        for (int i = 0; i < 49; i++) {
            const wend_place hex = wend_xy(i % 7 - 3, i / 7 - 3);
            const wend_place axial = wend_hex_to_axial(tiling, hex);
            wend_place around[6];
            assert_true(same_place(wend_hex_from_axial(tiling, axial), hex));
            assert_int_equal(
                wend_mover_neighbors(wend_map_default_mover(map), hex, around, NULL, 6), 6);
            for (int j = 0; j < 6; j++) {
                const wend_place next = wend_hex_to_axial(tiling, around[j]);
                const int q = next.x - axial.x;
                const int r = next.y - axial.y;
                assert_int_equal(q * q + q * r + r * r, 1);
            }
        }
        wend_map_destroy(map);
    }
}

TEST(a_grid_far_from_the_origin_gives_the_same_path) {
    const char *rows = "..#.. "
                       ".3#.. "
                       "..... ";
    ascii_map near = ascii_map_grid(rows, NULL);
    ascii_map far = ascii_map_grid(rows, &(wend_grid_options){.first = {2999998, -3000001, 0}});
    assert_finds(&far, 2999998, -3000001, 3000002, -3000001,
                 ascii_map_find(&near, wend_xy(0, 0), wend_xy(4, 0)));
    assert_int_equal(far.path.count, near.path.count);
    for (int i = 0; i < near.path.count; i++)
        assert_place(near.path.points[i], far.path.points[i].x - 2999998,
                     .y = far.path.points[i].y + 3000001);
    ascii_map_destroy(&near);
    ascii_map_destroy(&far);
}

TEST(a_path_lists_both_ends_of_a_step_across_a_seam) {
    ascii_map s = ascii_map_grid("...#... ", &(wend_grid_options){.wrap_x = true});
    assert_finds(&s, 2, 0, 4, 0, "found 5");
    assert_string_equal(ascii_map_points(&s), "2,0 0,0 6,0 4,0");
    assert_true(!s.path.steps[0].wraps && s.path.steps[1].wraps);
    assert_int_equal(s.path.steps[1].direction8, WEND_WEST);
    ascii_map_destroy(&s);
}

TEST(a_seam_needs_three_lines_and_an_even_number_of_shifted_ones) {
    wend_error error;
    assert_null(wend_grid_create(2, 5, &(wend_grid_options){.wrap_x = true, .error = &error}));
    assert_mentions(error.message, "2 columns cannot wrap");
    assert_null(wend_grid_create(
        2, 5, &(wend_grid_options){.tiling = WEND_HEX_ODD_R, .wrap_y = true, .error = &error}));
    assert_mentions(error.message, "even number");
}

TEST(a_thin_wall_stops_both_ways_and_a_ledge_one) {
    ascii_map s = ascii_map_grid(".. "
                                 ".. ",
                                 NULL);
    wend_grid_set_side(s.map, wend_xy(0, 0), WEND_EAST, WEND_SIDE_WALL);
    assert_finds(&s, 0, 0, 1, 0, "found 3");
    wend_grid_set_side(s.map, wend_xy(0, 0), WEND_EAST, WEND_SIDE_NO_ENTRY);
    assert_int_equal(wend_grid_side(s.map, wend_xy(1, 0), WEND_WEST), WEND_SIDE_NO_EXIT);
    assert_finds(&s, 0, 0, 1, 0, "found 1");
    assert_finds(&s, 1, 0, 0, 0, "found 3");
    assert_refused(s.map, wend_grid_set_side(s.map, wend_xy(0, 0), WEND_WEST, WEND_SIDE_WALL),
                   WEND_ERROR_OFF_MAP, "0,0 has no side toward west");
    assert_refused(s.map, wend_grid_set_side(s.map, wend_xy(0, 0), WEND_EAST, 4),
                   WEND_ERROR_ARGUMENT, "not a kind of side");
    ascii_map_destroy(&s);
}

TEST(a_teleporter_that_lies_the_wrong_way_is_taken) {
    ascii_map s = ascii_map_grid("............ ", NULL);
    wend_id id;
    wend_link_add(s.map, wend_xy(0, 0), wend_xy(11, 0), 0,
                  &(wend_link_options){.one_way = true, .kind = 9}, &id);
    assert_finds(&s, 2, 0, 9, 0, "found 4");
    assert_string_equal(ascii_map_points(&s), "2,0 0,0 11,0 9,0");
    assert_true(s.path.steps[1].is_link && s.path.steps[1].id == id && s.path.steps[1].kind == 9);
    assert_false(s.path.steps[0].is_link);
    assert_finds(&s, 9, 0, 2, 0, "found 7");
    ascii_map_destroy(&s);
}

TEST(a_door_joins_regions_while_it_is_open_to_the_mover) {
    ascii_map s = ascii_map_grid(".#9 ", NULL);
    wend_id door;
    wend_link_add(s.map, wend_xy(0, 0), wend_xy(2, 0), WEND_BY_LENGTH, NULL, &door);
    assert_finds(&s, 0, 0, 2, 0, "found 2");
    wend_link_set_enabled(s.map, door, false);
    assert_int_equal(wend_mover_region_count(s.mover), 2);
    wend_link_set_enabled(s.map, door, true);
    assert_int_equal(wend_mover_region_count(s.mover), 1);
    wend_mover_set_kind_cost(s.mover, 0, WEND_IMPASSABLE);
    assert_int_equal(wend_mover_region_count(s.mover), 2);
    assert_refused(s.map, wend_link_set_cost(s.map, door, NAN), WEND_ERROR_ARGUMENT,
                   "from 0,0 to 2,0");
    assert_refused(s.map, wend_link_remove(s.map, 0), WEND_ERROR_NOT_FOUND, "not a link");
    assert_refused(s.map, wend_link_add(s.map, wend_xy(0, 0), wend_xy(3, 0), 1, NULL, NULL),
                   WEND_ERROR_OFF_MAP, "3,0 is off the map");
    ascii_map_destroy(&s);
}

TEST(a_knight_crosses_the_board_in_six_moves) {
    ascii_map s = ascii_map_of(wend_grid_create(8, 8, NULL));
    wend_move moves[8];
    for (int i = 0; i < 8; i++)
        moves[i] = (wend_move){
            .offset = {(i & 1 ? -1 : 1) * (1 + i / 4), (i & 2 ? -1 : 1) * (2 - i / 4), 0},
            .cost = 1};
    assert_status(wend_mover_set_pattern(s.mover, moves, 8), WEND_OK);
    assert_finds(&s, 0, 0, 7, 7, "found 6");
    assert_int_equal(s.path.count, 7);
    assert_finds(&s, 0, 0, 1, 1, "found 4");
    assert_status(wend_mover_set_pattern(s.mover, NULL, 0), WEND_OK);
    assert_finds(&s, 0, 0, 1, 1, "found 1.414214");
    ascii_map_destroy(&s);
}

TEST(a_platformer_jumps_a_gap_if_its_arc_is_clear) {
    enum { JUMP = 1 };
    const wend_move moves[] = {
        {.offset = {1, 0, 0}, .solid = (wend_place[]){{0, 1, 0}, {1, 1, 0}}, .solid_count = 2},
        {.offset = {3, 0, 0},
         .kind = JUMP,
         .cost = 4,
         .open = (wend_place[]){{1, -1, 0}, {2, -1, 0}},
         .open_count = 2,
         .solid = (wend_place[]){{0, 1, 0}, {3, 1, 0}},
         .solid_count = 2}};
    ascii_map s = ascii_map_grid("...... "
                                 "...... "
                                 "##..## ",
                                 NULL);
    wend_mover_set_pattern(s.mover, moves, COUNT_OF(moves));
    assert_finds(&s, 0, 1, 5, 1, "found 6");
    assert_string_equal(ascii_map_points(&s), "0,1 1,1 4,1 5,1");
    assert_true(s.path.steps[0].kind == 0 && s.path.steps[1].kind == JUMP);
    wend_map_set_terrain(s.map, wend_xy(3, 0), WEND_WALL);
    assert_finds(&s, 0, 1, 5, 1, "unreachable");
    ascii_map_destroy(&s);
}

TEST(a_long_leap_across_a_seam_heads_the_way_that_it_leaps) {
    ascii_map s = ascii_map_grid("..... ", &(wend_grid_options){.wrap_x = true});
    wend_mover_set_pattern(s.mover, &(wend_move){.offset = {4, 0, 0}}, 1);
    assert_finds(&s, 3, 0, 2, 0, "found 4");
    assert_true(s.path.steps[0].wraps);
    assert_int_equal(s.path.steps[0].direction8, WEND_EAST);
    ascii_map_destroy(&s);
}

TEST(a_bad_pattern_is_refused_with_its_cause) {
    const struct {
        wend_move move;
        wend_status status;
        const char *cause;
    } cases[] = {
        {{.cost = 1}, WEND_ERROR_ARGUMENT, "move 0 goes nowhere"},
        {{.offset = {65, 0, 0}}, WEND_ERROR_LIMIT, "the limit is 64"},
        {{.offset = {1, 0, 1}}, WEND_ERROR_ARGUMENT, "flat"},
        {{.offset = {1, 0, 0}, .cost = NAN}, WEND_ERROR_ARGUMENT, "cannot cost"},
        {{.offset = {1, 0, 0}, .open_count = 1}, WEND_ERROR_ARGUMENT, "no list"},
    };
    ascii_map s = ascii_map_grid(".. ", NULL);
    for (int i = 0; i < COUNT_OF(cases); i++)
        assert_refused(s.map, wend_mover_set_pattern(s.mover, &cases[i].move, 1), cases[i].status,
                       cases[i].cause);
    ascii_map_destroy(&s);
    s = ascii_map_grid(".. ", &(wend_grid_options){.tiling = WEND_HEX_ODD_Q});
    assert_refused(s.map, wend_mover_set_pattern(s.mover, NULL, 0), WEND_ERROR_UNSUPPORTED,
                   "a hex grid cannot have a pattern");
    ascii_map_destroy(&s);
}

TEST(what_is_impassable_fits_a_float_and_infinity_means_the_same) {
    static const double costs[] = {FLT_MAX, DBL_MAX, HUGE_VAL};
    for (int i = 0; i < COUNT_OF(costs); i++) {
        ascii_map s = ascii_map_grid(".2. ", NULL);
        assert_status(wend_link_add(s.map, wend_xy(0, 0), wend_xy(2, 0), 1, NULL, NULL), WEND_OK);
        assert_status(wend_mover_set_terrain_cost(s.mover, 2, costs[i]), WEND_OK);
        assert_status(wend_mover_set_kind_cost(s.mover, 0, costs[i]), WEND_OK);
        assert_finds(&s, 0, 0, 2, 0, "unreachable");
        double line = 0;
        assert_status(wend_line_cost(s.mover, wend_xy(0, 0), wend_xy(2, 0), NULL, &line), WEND_OK);
        const float kept[] = {
            (float)wend_mover_terrain_cost(s.mover, 2), (float)wend_mover_kind_cost(s.mover, 0),
            (float)wend_mover_cell_cost(s.mover, wend_xy(1, 0)), (float)line, (float)s.path.cost};
        for (int k = 0; k < COUNT_OF(kept); k++)
            assert_true(kept[k] == WEND_IMPASSABLE);
        ascii_map_destroy(&s);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_four_layouts_of_hexes_shift_different_lines),
        cmocka_unit_test(axial_neighbours_lie_at_the_same_offsets_everywhere),
        cmocka_unit_test(a_grid_far_from_the_origin_gives_the_same_path),
        cmocka_unit_test(a_path_lists_both_ends_of_a_step_across_a_seam),
        cmocka_unit_test(a_seam_needs_three_lines_and_an_even_number_of_shifted_ones),
        cmocka_unit_test(a_thin_wall_stops_both_ways_and_a_ledge_one),
        cmocka_unit_test(a_teleporter_that_lies_the_wrong_way_is_taken),
        cmocka_unit_test(a_door_joins_regions_while_it_is_open_to_the_mover),
        cmocka_unit_test(a_knight_crosses_the_board_in_six_moves),
        cmocka_unit_test(a_platformer_jumps_a_gap_if_its_arc_is_clear),
        cmocka_unit_test(a_long_leap_across_a_seam_heads_the_way_that_it_leaps),
        cmocka_unit_test(a_bad_pattern_is_refused_with_its_cause),
        cmocka_unit_test(what_is_impassable_fits_a_float_and_infinity_means_the_same),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
