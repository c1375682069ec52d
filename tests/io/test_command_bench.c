// wend bench: which queries it runs, and what it counts as wrong.
#include "command.h"
#include "samples.h"

#define BENCH(line) "printf 'version 1\\n0 a.map 3 3 " line "' | wend bench -"

TEST(right_lengths_exit_with_0) {
    static const command_case cases[] = {
        {"wend bench levels/cave.map.scen", 0, "30 queries, 0 wrong", ""},
        {"wend bench levels/cave.map.scen --method astar --sample 99", 0, "30 queries, 0 wrong",
         ""},
        {"wend bench - levels/cave.map.scen --json < levels/cave.map", 0,
         "{\"queries\":30,\"wrong\":0,\"us_per_query\":", ""},
        {"wend bench a.scen", 0, "2 queries, 0 wrong", ""},
        {"wend bench a.scen --threads 2", 0, "2 queries, 0 wrong", ""},
        {"wend bench levels/cave.map.scen --threads 3", 0, "30 queries, 0 wrong", ""},
        {"wend bench levels/cave.map.scen --threads 3 --json", 0, "\"threads\":3,\"wall_ms\":", ""},
        {"wend bench levels/cave.map.scen --threads 3 --hex odd-r --heuristic mean", 2, "",
         "that heuristic is for"},
    };
    write_file("a.scen", SAMPLE_CHANGES);
    write_file("a.patch", SAMPLE_PATCHES);
    check_commands(cases, COUNT_OF(cases));
}

TEST(a_length_past_the_tolerance_exits_with_1) {
    static const command_case cases[] = {
        {BENCH("0 0 2 0 6.005"), 0, "1 query, 0 wrong", ""},
        {BENCH("0 0 2 0 6.006"), 1, "1 wrong", "<stdin>:2: 0,0 to 2,0 should cost 6.0060, but"},
        {BENCH("0 0 1 0 -1"), 0, "0 wrong", ""},
        {BENCH("0 0 1 0 1"), 1, "1 wrong", "but is blocked_goal"},
        {BENCH("0 0 2 0 0"), 1, "1 wrong", "should have no path"},
        {BENCH("0 0 3 0 3"), 2, "", "<stdin>:2: the goal 3,0 is off the map"},
    };
    write_file("a.map", SAMPLE_MAP);
    check_commands(cases, COUNT_OF(cases));
}

TEST(a_sample_is_spread_evenly) {
    static const command_case cases[] = {
        {"wend bench a.scen --sample 2", 0, "2 queries, 0 wrong", ""},
        {"wend bench a.scen --sample 3", 1, "3 queries, 2 wrong", "a.scen:5: "},
    };
    // Only the queries at index 0 and 2 have their right lengths.
    write_file("a.scen", "version 1\n"
                         "0 a.map 3 3 0 0 2 0 6\n"
                         "0 a.map 3 3 0 0 2 0 9\n"
                         "0 a.map 3 3 0 0 2 0 6\n"
                         "0 a.map 3 3 0 0 2 0 9\n"
                         "0 a.map 3 3 0 0 2 0 9\n");
    write_file("a.map", SAMPLE_MAP);
    check_commands(cases, COUNT_OF(cases));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(right_lengths_exit_with_0),
        cmocka_unit_test(a_length_past_the_tolerance_exits_with_1),
        cmocka_unit_test(a_sample_is_spread_evenly),
    };
    return RUN_IN_SCRATCH(tests);
}
