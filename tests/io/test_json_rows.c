// Grids that are JSON lists of rows.
#include "files.h"

TEST(a_number_is_a_cost_and_zero_is_a_wall) {
    static const level_case cases[] = {
        {.text = "[[1,0,3],\n"
                 " [2.0,1e1,0.5]]",
         ".#3\n"
         "2++\n"},
        {.text = "[\"S.#\",\n"
                 " \"4xE\"]",
         "..#\n"
         "4#.\n"},
        {.text = "[[\"S\",\"#\",\"5\",\"2.0\",-0]]", ".#52#\n"},
        {"[[0,1,-1]]", ".#4\n", {{"0", 1}, {"1.0", WEND_IMPASSABLE}, {"-1", 4}}},
        {"[[\"Grass\",\"rock\"]]", "2#\n", {{"grass", 2}, {"rock", WEND_IMPASSABLE}}},
    };
    check_levels(cases, COUNT_OF(cases));
}

enum { NUMBERS = 1000 };

/// Falls as `x` grows, so that the cheapest come after the terrains have run out.
static double number_at(int x) {
    return (NUMBERS - x) * 0.125;
}

TEST(more_numbers_than_terrains_keep_their_costs) {
    static char text[NUMBERS * 10];
    int size = snprintf(text, sizeof text, "[[");
    double sum = -number_at(0);
    for (int x = 0; x < NUMBERS; x++) {
        size += snprintf(text + size, sizeof text - (size_t)size, "%.3f,", number_at(x));
        sum += number_at(x);
    }
    snprintf(text + size, sizeof text - (size_t)size, "0,1]]");
    wend_level *level = parse_level(text, NULL);
    const wend_mover *mover = wend_map_default_mover(wend_level_map(level));
    assert_string_equal(wend_level_format(level), "json");
    for (int x = 0; x < NUMBERS; x++)
        assert_cost(wend_mover_cell_cost(mover, wend_xy(x, 0)), number_at(x));
    assert_cost(wend_mover_cell_cost(mover, wend_xy(NUMBERS, 0)), WEND_IMPASSABLE);

    wend_path path;
    wend_search *search = wend_search_create(wend_level_map(level), NULL);
    assert_status(wend_find(search, wend_xy(0, 0), wend_xy(NUMBERS - 1, 0), NULL, &path),
                  WEND_FOUND);
    assert_cost(path.cost, sum);

    static const wend_named_cost edits[] = {
        {"0.002", 0.002}, {"9999.5", 9999.5}, {".", 1}, {"X", WEND_IMPASSABLE}};
    for (int i = 0; i < COUNT_OF(edits); i++) {
        assert_status(wend_level_set(level, wend_xy(500, 0), edits[i].terrain, NULL), WEND_OK);
        assert_cost(wend_mover_cell_cost(mover, wend_xy(500, 0)), edits[i].cost);
    }
    wend_search_destroy(search);
    wend_level_destroy(level);
}

TEST(bad_rows_are_refused_with_line_and_cause) {
    static const refusal cases[] = {
        {"[]", "level:1: ", "no rows"},
        {"[[]]", "level:1: ", "row 1 has no cells"},
        {"[1,1]", "level:1: row 1: ", "a list of numbers"},
        {"{\"rows\":[[1]]}", "level:1: ", "a list of rows"},
        {"\n[\n[1,1],\n\n[1]\n]", "level:5: row 2 has ", "1 cell, but the first row has 2"},
        {"[[1,1],\n[1,null]]", "level:2: row 2: ", "column 2 is neither"},
        {"[[1,-1]]", "level:1: row 1: column 2: ", "--cost -1=wall"},
        {"[[10001]]", "level:1: row 1: column 1: ", "not a cost"},
        {"[[0.0001]]", "level:1: row 1: column 1: ", "not a cost"},
        {"[[\"1,000\"]]", "level:1: row 1: column 1: ", "'1,000' has no meaning"},
        {"[[\"\"]]", "level:1: row 1: column 1: ", "1 to 31 bytes"},
        {"[[1e999]]", "level:1: ", "not valid JSON"},
        {"[[1],\n[1],]", "level:2: ", "not valid JSON"},
        {"[[1]]\n[[1]]", "level:2: ", "not valid JSON"},
        {"[[1],\n[1", "level:2: ", "cut off"},
    };
    check_refusals(cases, COUNT_OF(cases));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_number_is_a_cost_and_zero_is_a_wall),
        cmocka_unit_test(more_numbers_than_terrains_keep_their_costs),
        cmocka_unit_test(bad_rows_are_refused_with_line_and_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
