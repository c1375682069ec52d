// Grids drawn in letters: what each means, the start and goal, edits, and what is refused.
#include "files.h"

TEST(letters_have_their_usual_meanings) {
    static const level_case cases[] = {
        {.text = "S.O#\n"
                 "X@0E\n",
         "...#\n"
         "###.\n"},
        {.text = "s.ox\ne123", "...#\n..23\n"},
        {.text = "123456789", ".23456789\n"},
        {.text = ".", ".\n"},
        {.text = "S . #\n5\t.  E\n", "..#\n5..\n"},
        {.text = "    S.#\n    ..E\n", "..#\n...\n"},
    };
    check_levels(cases, COUNT_OF(cases));
}

TEST(given_costs_override_and_add_meanings) {
    static const level_case cases[] = {
        {"010\n", ".#.\n", {{"0", 1}, {"1", WEND_IMPASSABLE}}},
        {"~w#W\n", "3474\n", {{"~", 3}, {"W", 4}, {"#", 7}}},
        {"wW\n", "25\n", {{"w", 2}, {"W", 5}}},
        {"S.OE\n", "2222\n", {{".", 2}}},
        {".≈█,\n", ".3#2\n", {{"≈", 3}, {"█", WEND_IMPASSABLE}, {",", 2}}},
    };
    check_levels(cases, COUNT_OF(cases));
}

TEST(spaces_are_cells_once_they_have_a_cost) {
    static const level_case cases[] = {
        {"# #\n # \n", "#2#\n2#2\n", {{" ", 2}}},
        {"   \nS #\n   \n\n# E\n", "222\n.2#\n222\n#2.\n", {{" ", 2}}},
        {"type octile\n \nheight 1\nwidth 3\nmap\n. @\n \n", ".2#\n", {{" ", 2}}},
    };
    check_levels(cases, COUNT_OF(cases));
}

TEST(s_and_e_mark_the_start_and_goal) {
    wend_place place;
    wend_level *level = parse_level(".s.\n"
                                    "..E\n",
                                    NULL);
    assert_string_equal(wend_level_format(level), "text");
    assert_status(wend_level_place(level, "start", &place, NULL), WEND_OK);
    assert_place(place, 1, 0);
    assert_status(wend_level_place(level, "goal", &place, NULL), WEND_OK);
    assert_place(place, 2, 1);
    wend_level_destroy(level);
}

TEST(a_missing_or_doubled_place_is_explained) {
    static const char *const cases[][2] = {{"start", "more than one S: at 0,0 and at 2,0"},
                                           {"goal", "no E"},
                                           {"door", "no place named 'door'"}};
    wend_level *level = parse_level("S.S", NULL);
    for (int i = 0; i < COUNT_OF(cases); i++) {
        wend_error error = {0};
        assert_status(wend_level_place(level, cases[i][0], &(wend_place){0}, &error),
                      i == 0 ? WEND_ERROR_ARGUMENT : WEND_ERROR_NOT_FOUND);
        assert_mentions(error.message, cases[i][1]);
    }
    wend_level_destroy(level);
}

TEST(an_edit_may_name_a_terrain_that_the_file_lacks) {
    static const char *const names[] = {"x", "7", "mud", "2.5"};
    wend_level *level = parse_level(".....", (const wend_named_cost[]){{"mud", 3}, {0}});
    for (int x = 0; x < COUNT_OF(names); x++)
        assert_status(wend_level_set(level, wend_xy(x, 0), names[x], NULL), WEND_OK);
    assert_status(wend_level_set(level, wend_xy(4, 0), "?", NULL), WEND_ERROR_FORMAT);
    assert_status(wend_level_set(level, wend_xy(5, 0), "#", NULL), WEND_ERROR_OFF_MAP);
    assert_string_equal(draw_level(level), "#73+.\n");
    wend_terrain mud = wend_map_terrain(wend_level_map(level), wend_xy(2, 0));
    assert_string_equal(wend_level_terrain_name(level, mud), "mud");
    assert_null(wend_level_terrain_name(level, 255));
    wend_level_destroy(level);
}

TEST(a_bad_grid_is_refused_with_line_and_cause) {
    static const refusal cases[] = {
        {"", "level: ", "empty"},
        {"...\n..\n", "level:2: ", "2 cells, but the first row has 3"},
        {"...\n\n\n....\n", "level:4: ", "4 cells, but the first row has 3"},
        {"...\n.?.\n", "level:2: column 2: ", "--cost '?=wall'"},
        {".é\n", "level:1: column 2: ", "'é' has no meaning"},
        {".'\n", "level:1: column 2: ", "--cost \"'=wall\""},
        {".\xE9\n", "level:1: column 2: ", "0xE9"},
        {"1 . 1\n1 10 1\n", "level:2: ", "column 2 has more than one letter"},
        {"110\n1,0\n", "level:2: column 2: a comma", "in a table"},
        {"..;.\n", "level:1: column 3: a semicolon", "in a table"},
        {"S.#\n.\t.\n", "level:2: column 2: a tab", "in a table"},
        {"S#.\n .#E\n", "level:2: ", "indented by 1, but the first row by 0"},
        {"\tS#.\n .#E\n", "level:2: ", "indented by 1, but the first row by 8"},
        {"version 1\n", "level:1: ", "a scenario, not a level"},
    };
    check_refusals(cases, COUNT_OF(cases));
}

TEST(an_infinite_cost_is_a_wall_in_the_options_but_no_number_in_a_file_is) {
    wend_level *level = parse_level(".m.", (const wend_named_cost[]){{"m", HUGE_VAL}, {0}});
    assert_string_equal(draw_level(level), ".#.\n");
    wend_level_destroy(level);
    static const char rows[] = "[[1,3.4028234663852886e38]]";
    wend_error error = {0};
    assert_null(wend_level_parse(rows, strlen(rows), &(wend_level_options){.error = &error}));
    assert_mentions(error.message, "is not a cost");
}

TEST(bad_options_are_refused) {
    static const wend_named_cost costs[] = {{"a", 0}, {"a", NAN}, {"a", 10001}, {"", 1}, {NULL, 1}};
    for (int i = 0; i < COUNT_OF(costs); i++) {
        wend_error error = {0};
        assert_null(wend_level_parse(
            ".", 1, &(wend_level_options){.costs = &costs[i], .cost_count = 1, .error = &error}));
        assert_status(error.status, WEND_ERROR_ARGUMENT);
    }
    assert_null(wend_level_parse(".", 1, &(wend_level_options){.reserved[11] = 1}));
    assert_null(wend_level_parse(".", 1, &(wend_level_options){.reserved2[7] = 1}));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(letters_have_their_usual_meanings),
        cmocka_unit_test(given_costs_override_and_add_meanings),
        cmocka_unit_test(spaces_are_cells_once_they_have_a_cost),
        cmocka_unit_test(s_and_e_mark_the_start_and_goal),
        cmocka_unit_test(a_missing_or_doubled_place_is_explained),
        cmocka_unit_test(an_edit_may_name_a_terrain_that_the_file_lacks),
        cmocka_unit_test(a_bad_grid_is_refused_with_line_and_cause),
        cmocka_unit_test(an_infinite_cost_is_a_wall_in_the_options_but_no_number_in_a_file_is),
        cmocka_unit_test(bad_options_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
