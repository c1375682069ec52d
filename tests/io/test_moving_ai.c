// Maps in the Moving AI format.
#include "files.h"

#define HEADER "type octile\nheight 2\nwidth 4\nmap\n"

TEST(a_map_follows_its_own_letters) {
    static const level_case cases[] = {
        {.text = HEADER ".GS.\n"
                        "@OTW\n",
         "....\n"
         "####\n"},
        {HEADER ".GS.\n"
                "@OTW\n",
         "..3.\n"
         "##95\n",
         {{"S", 3}, {"t", 9}, {"W", 5}}},
        {.text = "width 2\nheight 1\nmap\n.@", ".#\n"},
    };
    check_levels(cases, COUNT_OF(cases));
}

TEST(swamp_is_not_a_start) {
    wend_level *level = parse_level(HEADER "S...\n....\n", NULL);
    assert_string_equal(wend_level_format(level), "movingai");
    assert_status(wend_level_place(level, "start", &(wend_place){0}, NULL), WEND_ERROR_NOT_FOUND);
    wend_level_destroy(level);
}

TEST(an_edit_takes_the_letters_of_text_grids_too) {
    static const char *const names[] = {"#", "T", "5", "O"};
    wend_level *level = parse_level(HEADER "....\n....\n", NULL);
    for (int x = 0; x < COUNT_OF(names); x++)
        assert_status(wend_level_set(level, wend_xy(x, 1), names[x], NULL), WEND_OK);
    assert_string_equal(draw_level(level), "....\n##5#\n");
    wend_level_destroy(level);
}

TEST(a_bad_map_is_refused_with_line_and_cause) {
    static const refusal cases[] = {
        {HEADER "...\n....\n", "level:5: ", "3 cells, but the stated width is 4"},
        {HEADER "....\n.....\n", "level:6: ", "5 cells, but the stated width is 4"},
        {HEADER "....\n", "level:5: ", "cut off after 1 of its 2 rows"},
        {HEADER "....\n....\n....\n", "level:7: ", "more rows than the stated height of 2"},
        {HEADER "....\n..5.\n", "level:6: column 3: ", "--cost '5=NUMBER'"},
        {"type octile\nheight 2\n", "level:2: ", "cut off before the line 'map'"},
        {"type octile\nheight 2\nmap\n", "level:3: ", "no width"},
        {"type octile\nheight 1\nwidth 1\n.\n", "level:4: ", "expected 'height', 'width' or 'map'"},
        {"type patch\npatches 1\n", "level:1: ", "patches, not a level"},
    };
    check_refusals(cases, COUNT_OF(cases));
}

TEST(an_absurd_size_is_refused_at_its_line) {
    static const refusal cases[] = {
        {"type octile\nheight 0\n", "level:2: ", "not '0'"},
        {"type octile\nheight -4\n", "level:2: ", "not '-4'"},
        {"type octile\nwidth 2.5\n", "level:2: ", "not '2.5'"},
        {"type octile\nwidth 4294967297\n", "level:2: ", "from 1 to 32768"},
        {"type octile\nwidth 32769\n", "level:2: ", "too large"},
        {"type octile\nheight 32768\nwidth 32768\n", "level:3: ", "too large"},
        {"type octile\nheight 16384\nwidth 16384\nmap\n", "level:4: ", "after 0 of its 16384 rows"},
    };
    check_refusals(cases, COUNT_OF(cases));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_map_follows_its_own_letters),
        cmocka_unit_test(swamp_is_not_a_start),
        cmocka_unit_test(an_edit_takes_the_letters_of_text_grids_too),
        cmocka_unit_test(a_bad_map_is_refused_with_line_and_cause),
        cmocka_unit_test(an_absurd_size_is_refused_at_its_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
