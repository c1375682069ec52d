// Paths on small maps, with answers that were worked out on paper.
#include "support/ascii_map.h"

static const wend_grid_options four_moves = {.rules = {.moves = 4}};

TEST(jump_search_never_ignores_a_cost) {
    ascii_map s = ascii_map_grid("....... "
                                 ".99999. "
                                 "....... ",
                                 NULL);
    for (s.query.method = WEND_METHOD_AUTO; s.query.method <= WEND_METHOD_JUMP; s.query.method++)
        assert_finds(&s, 0, 1, 6, 1, "found 6.828427");
    ascii_map_destroy(&s);
}

TEST(jump_search_gives_way_to_one_extra_cost_and_returns_without_it) {
    ascii_map s = ascii_map_of(wend_grid_create(7, 3, NULL));
    wend_map_set_extra_cost(s.map, wend_xy(3, 1), 0.5);
    assert_finds(&s, 0, 1, 6, 1, "found 6.5");
    assert_int_equal(s.path.method, WEND_METHOD_ASTAR);
    wend_map_set_extra_cost(s.map, wend_xy(3, 1), 0);
    assert_finds(&s, 0, 1, 6, 1, "found 6");
    assert_int_equal(s.path.method, WEND_METHOD_JUMP);
    ascii_map_destroy(&s);
}

TEST(the_search_goes_on_after_it_first_sees_the_goal) {
    ascii_map s = ascii_map_grid("... "
                                 ".9. "
                                 "... ",
                                 NULL);
    assert_finds(&s, 0, 0, 1, 1, "found 10");
    ascii_map_destroy(&s);
}

TEST(regions_follow_the_corner_rule) {
    ascii_map s = ascii_map_grid("...# "
                                 "..#. "
                                 ".#.. "
                                 "#... ",
                                 &(wend_grid_options){.rules = {.corners = WEND_CORNERS_CUT}});
    assert_finds(&s, 0, 0, 3, 3, "unreachable");
    assert_int_equal(s.path.expanded, 0);
    wend_mover_set_rules(s.mover, &(wend_rules){.corners = WEND_CORNERS_SQUEEZE});
    assert_finds(&s, 0, 0, 3, 3, "found 4.242641");
    ascii_map_destroy(&s);
}

TEST(a_start_that_is_the_goal_is_found_at_no_cost) {
    ascii_map s = ascii_map_grid("... "
                                 ".7. "
                                 "... ",
                                 NULL);
    assert_finds(&s, 1, 1, 1, 1, "found 0");
    assert_string_equal(ascii_map_points(&s), "1,1");
    assert_int_equal(s.path.steps[0].direction8, WEND_NO_DIRECTION);
    ascii_map_destroy(&s);
}

TEST(no_path_leaves_a_wall_or_enters_one) {
    ascii_map s = ascii_map_grid("#.. "
                                 "... ",
                                 NULL);
    assert_finds(&s, 0, 0, 2, 1, "blocked_start");
    assert_finds(&s, 0, 0, 0, 0, "blocked_start");
    assert_finds(&s, 2, 1, 0, 0, "blocked_goal");
    ascii_map_destroy(&s);
}

TEST(a_large_total_does_not_overflow) {
    ascii_map s = ascii_map_grid("99999999999999999999 "
                                 "###################9 "
                                 "99999999999999999999 "
                                 "9################### "
                                 "99999999999999999999 "
                                 "###################9 "
                                 "99999999999999999999 ",
                                 NULL);
    wend_mover_set_terrain_cost(s.mover, 9, 10000);
    assert_finds(&s, 0, 0, 0, 6, "found 820000");
    ascii_map_destroy(&s);
}

TEST(a_total_past_the_limit_is_an_error) {
    ascii_map s = ascii_map_of(wend_grid_create(1000, 1001, NULL));
    for (int y = 1; y < 1000; y += 2)
        wend_map_fill_terrain(s.map, wend_rect(y % 4 / 2, y, 998 + y % 4 / 2, y), WEND_WALL);
    wend_mover_set_terrain_cost(s.mover, WEND_FLOOR, 10000);
    for (s.query.method = WEND_METHOD_ASTAR; s.query.method <= WEND_METHOD_JUMP; s.query.method++) {
        assert_finds(&s, 0, 0, 0, 1000, "error_limit");
        assert_mentions(wend_search_error(s.search), "costs more than 4e+09");
        assert_finds(&s, 0, 0, 0, 796, "found 3983980000");
    }
    ascii_map_destroy(&s);
}

TEST(a_road_that_costs_less_than_one_is_taken) {
    ascii_map s = ascii_map_grid("....... "
                                 "....... "
                                 "3333333 ",
                                 &four_moves);
    wend_mover_set_terrain_cost(s.mover, 3, 0.25);
    assert_finds(&s, 0, 0, 6, 0, "found 4.75");
    ascii_map_destroy(&s);
}

TEST(a_place_off_the_map_is_an_error_that_names_it) {
    ascii_map s = ascii_map_of(wend_grid_create(5, 2, NULL));
    assert_finds(&s, 0, 0, 5, 0, "error_off_map");
    assert_mentions(wend_search_error(s.search), "the goal 5,0 is off the map");
    assert_finds(&s, 0, 0, -1, 1, "error_off_map");
    assert_finds(&s, 9, 9, 9, 9, "error_off_map");
    assert_mentions(wend_search_error(s.search), "the start 9,9");
    assert_string_equal(ascii_map_find(&s, wend_xy(0, 0), (wend_place){1, 1, 1}), "error_off_map");
    assert_finds(&s, 0, 0, 4, 1, "found 4.414214");
    assert_string_equal(wend_search_error(s.search), "");
    ascii_map_destroy(&s);
}

TEST(answers_follow_edits) {
    ascii_map s = ascii_map_grid("....... "
                                 ".#####. "
                                 "....... ",
                                 NULL);
    assert_finds(&s, 0, 0, 6, 0, "found 6");
    wend_map_set_terrain(s.map, wend_xy(3, 0), WEND_WALL);
    assert_int_not_equal(s.path.revision, wend_map_revision(s.map));
    assert_finds(&s, 0, 0, 6, 0, "found 10");
    wend_map_set_terrain(s.map, wend_xy(3, 2), WEND_WALL);
    assert_finds(&s, 0, 0, 6, 0, "unreachable");
    wend_map_set_terrain(s.map, wend_xy(3, 0), WEND_FLOOR);
    wend_map_set_terrain(s.map, wend_xy(3, 2), WEND_FLOOR);
    assert_finds(&s, 0, 0, 6, 0, "found 6");
    assert_int_equal(s.path.revision, wend_map_revision(s.map));
    ascii_map_destroy(&s);
}

TEST(open_ground_has_no_needless_bend) {
    for (int i = 0; i < 2 * 3 * 13 * 13; i++) {
        int dx = i % 13 - 6;
        int dy = i / 13 % 13 - 6;
        bool four = i / (3 * 13 * 13);
        ascii_map s = ascii_map_of(wend_grid_create(15, 15, four ? &four_moves : NULL));
        s.query.method = i / (13 * 13) % 3;
        ascii_map_find(&s, wend_xy(7, 7), wend_xy(7 + dx, 7 + dy));
        bool straight = dx == 0 || dy == 0 || (!four && dx * dx == dy * dy);
        assert_int_equal(s.path.count, 1 + (dx || dy) + !straight);
        ascii_map_destroy(&s);
    }
}

TEST(a_wall_across_one_corner_leaves_the_other) {
    for (int i = 0; i < 2 * 3; i++) {
        ascii_map s = ascii_map_grid(i % 2 ? "....#. ...... ...... " : "...... ...... .#.... ",
                                     i % 2 ? &four_moves : NULL);
        s.query.method = i / 2;
        ascii_map_find(&s, wend_xy(0, 0), wend_xy(5, 2));
        assert_string_equal(ascii_map_points(&s), i % 2 ? "0,0 0,2 5,2" : "0,0 3,0 5,2");
        ascii_map_destroy(&s);
    }
}

TEST(a_cost_is_rounded_only_once) {
    ascii_map s = ascii_map_grid(".2 ", NULL);
    wend_mover_set_terrain_cost(s.mover, 2, 1.000496);
    assert_finds(&s, 0, 0, 1, 0, "found 1");
    wend_mover_set_terrain_cost(s.mover, 2, 1.0005);
    assert_finds(&s, 0, 0, 1, 0, "found 1.001");
    wend_mover_set_terrain_cost(s.mover, 9, 3);
    assert_int_equal(s.path.revision, wend_map_revision(s.map));
    ascii_map_destroy(&s);
}

TEST(a_search_can_take_its_table_up_front) {
    wend_map *map = wend_grid_create(100, 100, NULL);
    wend_search *search = wend_search_create(map, &(wend_create_options){.preallocate = true});
    assert_in_range(wend_search_bytes(search), 80000, 120000);
    wend_search_destroy(search);
    wend_map_destroy(map);
}

TEST(steps_carry_both_compasses) {
    ascii_map s = ascii_map_grid("..## "
                                 "...# "
                                 "#... "
                                 "###. ",
                                 NULL);
    assert_finds(&s, 0, 0, 3, 3, "found 4.828427");
    assert_string_equal(ascii_map_points(&s), "0,0 2,2 3,2 3,3");
    const char *eight[] = {"southeast", "east", "south", "none"};
    const char *four[] = {"east", "east", "south", "none"};
    for (int i = 0; i < 4; i++) {
        assert_string_equal(wend_direction_name(s.path.steps[i].direction8), eight[i]);
        assert_string_equal(wend_direction_name(s.path.steps[i].direction4), four[i]);
    }
    s.query.every_cell = true;
    assert_finds(&s, 0, 0, 3, 3, "found 4.828427");
    assert_string_equal(ascii_map_points(&s), "0,0 1,1 2,2 3,2 3,3");
    ascii_map_destroy(&s);
}

TEST(a_copy_outlives_its_search) {
    ascii_map s = ascii_map_of(wend_grid_create(5, 5, NULL));
    assert_finds(&s, 0, 0, 4, 0, "found 4");
    wend_path *copy = wend_path_copy(&s.path, NULL);
    ascii_map_destroy(&s);
    assert_int_equal(copy->count, 2);
    assert_place(copy->points[1], 4, .y = 0);
    assert_int_equal(copy->steps[0].direction8, WEND_EAST);
    wend_path_destroy(copy);
}

TEST(a_copy_of_an_odd_number_of_points_has_its_steps_aligned) {
    ascii_map s = ascii_map_of(wend_grid_create(5, 5, NULL));
    assert_finds(&s, 0, 0, 0, 0, "found 0");
    wend_path *copy = wend_path_copy(&s.path, NULL);
    assert_int_equal((uintptr_t)copy->steps % _Alignof(wend_step), 0);
    wend_path_destroy(copy);
    ascii_map_destroy(&s);
}

TEST(a_bad_query_is_refused_with_its_cause) {
    ascii_map s = ascii_map_of(wend_grid_create(3, 3, NULL));
    ascii_map other = ascii_map_of(wend_grid_create(3, 3, NULL));
    const struct {
        wend_query query;
        const char *cause;
    } cases[] = {{{.weight = 0.5}, "weight"},        {{.weight = NAN}, "weight"},
                 {{.method = 99}, "method"},         {{.heuristic = -1}, "heuristic"},
                 {{.reserved = {0, 1}}, "reserved"}, {{.mover = other.mover}, "another map"}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        s.query = cases[i].query;
        assert_finds(&s, 0, 0, 2, 2, "error_argument");
        assert_mentions(wend_search_error(s.search), cases[i].cause);
    }
    ascii_map_destroy(&other);
    ascii_map_destroy(&s);
}

TEST(a_search_inside_an_edit_is_refused) {
    ascii_map s = ascii_map_of(wend_grid_create(3, 1, NULL));
    wend_map_begin_edit(s.map);
    wend_map_begin_edit(s.map);
    wend_map_set_terrain(s.map, wend_xy(1, 0), WEND_WALL);
    assert_status(wend_map_end_edit(s.map), WEND_OK);
    assert_finds(&s, 0, 0, 2, 0, "error_state");
    assert_status(wend_map_end_edit(s.map), WEND_OK);
    assert_finds(&s, 0, 0, 2, 0, "unreachable");
    assert_status(wend_map_end_edit(s.map), WEND_ERROR_STATE);
    ascii_map_destroy(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(jump_search_never_ignores_a_cost),
        cmocka_unit_test(jump_search_gives_way_to_one_extra_cost_and_returns_without_it),
        cmocka_unit_test(the_search_goes_on_after_it_first_sees_the_goal),
        cmocka_unit_test(regions_follow_the_corner_rule),
        cmocka_unit_test(a_start_that_is_the_goal_is_found_at_no_cost),
        cmocka_unit_test(no_path_leaves_a_wall_or_enters_one),
        cmocka_unit_test(a_large_total_does_not_overflow),
        cmocka_unit_test(a_total_past_the_limit_is_an_error),
        cmocka_unit_test(a_road_that_costs_less_than_one_is_taken),
        cmocka_unit_test(a_place_off_the_map_is_an_error_that_names_it),
        cmocka_unit_test(answers_follow_edits),
        cmocka_unit_test(open_ground_has_no_needless_bend),
        cmocka_unit_test(a_wall_across_one_corner_leaves_the_other),
        cmocka_unit_test(a_cost_is_rounded_only_once),
        cmocka_unit_test(a_search_can_take_its_table_up_front),
        cmocka_unit_test(steps_carry_both_compasses),
        cmocka_unit_test(a_copy_outlives_its_search),
        cmocka_unit_test(a_copy_of_an_odd_number_of_points_has_its_steps_aligned),
        cmocka_unit_test(a_bad_query_is_refused_with_its_cause),
        cmocka_unit_test(a_search_inside_an_edit_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
