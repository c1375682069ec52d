// Scenarios of both versions: their queries, their maps and their patches.
#include "files.h"
#include "samples.h"

#include <sys/stat.h>

#define CHANGES "version 2\nheight 3\nwidth 3\ncost 1 octile\npatch a.patch\ncommands\n"

TEST(every_version_gives_the_same_trial) {
    static const struct {
        const char *text;
        double length;
    } cases[] = {
        {"version 1\n0\ta.map\t3\t3\t0\t1\t2\t0\t5.25\n", 5.25},
        {"0 a.map 3 3 0 1 2 0 5.25\n", 5.25},
        {"version 1.0\n7 maps/old/a.map 3 3 0 1 2 0 5.25", 5.25},
        {"version 1\n0\tmy 2 maps\\a.map\t0\t0\t0\t1\t2\t0\t5,25\n", 5.25},
        {"version 1\n0 a.map 3 3 0 1 2 0 0\n", WEND_IMPASSABLE},
        {"version 1\n0 a.map 3 3 0 1 2 0 -1\n", WEND_IMPASSABLE},
        {CHANGES "Q 0 0 1 2 0 5.25\n", 5.25},
        {"version 2\nwidth 3\nheight 3\ncost 2 steps octile\ncommands\nQ 0 0 1 2 0 9 5.25\n", 5.25},
    };
    write_file("a.map", SAMPLE_MAP);
    write_file("a.patch", SAMPLE_PATCHES);
    for (int i = 0; i < COUNT_OF(cases); i++) {
        write_file("a.scen", cases[i].text);
        wend_scenario *scenario = wend_scenario_load("a.scen", NULL);
        assert_non_null(scenario);
        assert_int_equal(wend_scenario_count(scenario), 1);
        wend_level *level = wend_scenario_level(scenario, NULL);
        assert_non_null(level);
        wend_trial trial;
        assert_status(wend_scenario_play(scenario, 0, level, &trial, NULL), WEND_OK);
        assert_place(trial.start, 0, 1);
        assert_place(trial.goal, 2, 0);
        assert_cost(trial.length, cases[i].length);
        wend_level_destroy(level);
        wend_scenario_destroy(scenario);
    }
}

TEST(the_map_is_found_by_the_scenarios_name_and_then_by_its_contents) {
    static const char *const cases[][2] = {{"my.maps/b.map.scen", "#\n"},
                                           {"my.maps/C.MAP.SCEN", "3\n"},
                                           {"my.maps/notes.scen", ".\n"},
                                           {"my.maps/d.map.scen", ".\n"}};
    assert_int_equal(mkdir("my.maps", 0700), 0);
    write_file("my.maps/a.map", ".");
    write_file("my.maps/b.map", "#");
    write_file("my.maps/C.MAP", "3");
    write_file("my.maps/notes", "9");
    for (int i = 0; i < COUNT_OF(cases); i++) {
        write_file(cases[i][0], SAMPLE_SCENARIO);
        wend_scenario *scenario = wend_scenario_load(cases[i][0], NULL);
        wend_level *level = wend_scenario_level(scenario, NULL);
        assert_string_equal(draw_level(level), cases[i][1]);
        wend_level_destroy(level);
        wend_scenario_destroy(scenario);
    }
}

TEST(patches_are_pasted_in_order_even_past_skipped_queries) {
    write_file("a.patch", SAMPLE_PATCHES);
    write_file("a.scen", SAMPLE_CHANGES "P 0 1 2 1\nP 0 0 1 1\nQ 0 0 0 0 0 0\n");
    wend_scenario *scenario = wend_scenario_load("a.scen", NULL);
    wend_level *level = wend_scenario_level(scenario, NULL);
    wend_trial trial;
    assert_status(wend_scenario_play(scenario, 0, level, &trial, NULL), WEND_OK);
    assert_string_equal(draw_level(level), "...\n"
                                           "...\n"
                                           "...\n");
    assert_int_equal(wend_scenario_next_edit(scenario), 1);
    assert_status(wend_scenario_play(scenario, 2, level, &trial, NULL), WEND_OK);
    assert_int_equal(wend_scenario_next_edit(scenario), 3);
    assert_string_equal(draw_level(level), ".#.\n"
                                           "...\n"
                                           "..#\n");
    assert_cost(trial.length, 0);
    assert_int_equal(trial.line, 12);
    for (int32_t index = -1; index <= 3; index++)
        assert_status(wend_scenario_play(scenario, index, level, &trial, NULL),
                      index == 2 ? WEND_OK : WEND_ERROR_ARGUMENT);
    wend_level_destroy(level);
    wend_scenario_destroy(scenario);
}

TEST(the_cave_has_its_stated_lengths) {
    assert_int_equal(check_scenario("levels/cave.map.scen", 0, 1, AS_READ), 30);
}

/// Loads "a.scen" and plays its first query, and returns whether all that worked.
static bool play(wend_error *error) {
    wend_scenario *scenario = wend_scenario_load("a.scen", error);
    wend_level *level =
        scenario ? wend_scenario_level(scenario, &(wend_level_options){.error = error}) : NULL;
    bool good = level && wend_scenario_play(scenario, 0, level, &(wend_trial){0}, error) == WEND_OK;
    wend_level_destroy(level);
    wend_scenario_destroy(scenario);
    return good;
}

static void check_bad_files(const char *path, const refusal *cases, int count) {
    write_file("a.map", SAMPLE_MAP);
    write_file("a.patch", SAMPLE_PATCHES);
    for (int i = 0; i < count; i++) {
        wend_error error = {0};
        write_file(path, cases[i].text);
        assert_false(play(&error));
        check_message(&error, cases[i].where, cases[i].cause);
        assert_false(play(NULL));
    }
}

TEST(a_bad_scenario_is_refused_with_line_and_cause) {
    static const refusal cases[] = {
        {"", "a.scen: ", "empty"},
        {"version 3\n", "a.scen:1: ", "'version 1' or 'version 2'"},
        {"version 1\n", "a.scen:1: ", "no queries"},
        {"version 1\n0 a.map 3 3 0 0 2 0\n", "a.scen:2: ", "expected 'bucket map"},
        {"version 1\n0 a.map 3 3 0 0 2 0 2 2\n", "a.scen:2: ", "expected 'bucket map"},
        {"version 1\n0 a.map 3 3 0 0 2 0 nan\n", "a.scen:2: ", "expected 'bucket map"},
        {"version 1\n0 a.map 3 3 4294967296 0 2 0 6\n", "a.scen:2: ", "4294967296"},
        {"version 1\n0 lost.map 3 3 0 0 2 0 6\n", "a.scen: ", "not beside it as lost.map"},
        {"version 2\nheight 3\ncommands\n", "a.scen:3: ", "a height and a width"},
        {"version 2\nheight 32768\nwidth 32768\n", "a.scen:3: ", "too large"},
        {"version 2\ncost 1 steps\n", "a.scen:2: ", "no 'octile'"},
        {"version 2\npatch lost.patch\n", "a.scen:2: ", "lost.patch: "},
        {CHANGES "R 0 0 0 0\n", "a.scen:7: ", "expected 'Q bucket"},
        {CHANGES "P 0 2 0 0\n", "a.scen:7: ", "no patch 2"},
    };
    check_bad_files("a.scen", cases, COUNT_OF(cases));
}

TEST(a_place_off_the_map_is_blamed_on_its_line) {
    static const refusal cases[] = {
        {"version 1\n\n0 a.map 3 3 -1 0 2 0 6\n", "a.scen:3: ", "the start -1,0 is off the map"},
        {CHANGES "Q 0 0 0 0 3 3\n", "a.scen:7: ", "the goal 0,3 is off the map, which is 3 x 3"},
        {CHANGES "P 0 0 2 0\nQ 0 0 0 0 0 0\n", "a.scen:7: ", "reaches off the map"},
        {CHANGES "P 0 1 0 2147483647\nQ 0 0 0 0 0 0\n", "a.scen:7: ", "reaches off the map"},
    };
    check_bad_files("a.scen", cases, COUNT_OF(cases));
}

TEST(a_bad_patch_is_refused_with_line_and_cause) {
    static const refusal cases[] = {
        {"type patch\npatches many\n", "a.scen:5: a.patch:2: ", "'patches NUMBER'"},
        {"patches 2000000000\n", "a.scen:5: a.patch:1: ", "cut off"},
        {"patches 1\npatch 1\n", "a.scen:5: a.patch:2: ", "expected patch 0"},
        {"patches 1\npatch 0\nheight 99999\n", "a.scen:5: a.patch:3: ", "too large"},
        {"patches 1\npatch 0\nheight 1\nwidth 3\nmap\n..\n", "a.scen:5: a.patch:6: ", "2 cells"},
        {"patches 1\npatch 0\nheight 1\nwidth 1\nmap\n?\n", "a.scen:7: ", "patch 0: '?' has no"},
    };
    write_file("a.scen", CHANGES "P 0 0 0 0\nQ 0 0 0 0 0 0\n");
    check_bad_files("a.patch", cases, COUNT_OF(cases));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_version_gives_the_same_trial),
        cmocka_unit_test(the_map_is_found_by_the_scenarios_name_and_then_by_its_contents),
        cmocka_unit_test(patches_are_pasted_in_order_even_past_skipped_queries),
        cmocka_unit_test(the_cave_has_its_stated_lengths),
        cmocka_unit_test(a_bad_scenario_is_refused_with_line_and_cause),
        cmocka_unit_test(a_place_off_the_map_is_blamed_on_its_line),
        cmocka_unit_test(a_bad_patch_is_refused_with_line_and_cause),
    };
    return RUN_IN_SCRATCH(tests);
}
