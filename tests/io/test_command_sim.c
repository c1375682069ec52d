// wend sim: its figures, its trace, and what it refuses.
#include "command.h"

#define SIM(pairs) "printf '" pairs "' | wend sim a.txt - --moves 4 "
#define PAIR(places) "0 a.map 7 2 " places " 0\\n"
#define HEAD_ON SIM(PAIR("0 0 6 0") PAIR("6 0 0 0"))
#define ONE_WALLED_OFF SIM(PAIR("0 0 6 0") PAIR("5 1 6 1"))

static void write_corridor(void) {
    write_file("a.txt", ".......\n"
                        "##.####\n");
}

TEST(a_unit_costs_the_tick_from_which_it_stays_on_its_goal) {
    static const command_case cases[] = {
        {SIM("version 1\\n" PAIR("0 0 2 0") PAIR("6 0 6 0") PAIR("5 0 4 0")) "--json", 0,
         "{\"units\":3,\"arrived\":3,\"ticks\":2,\"sum_of_costs\":3,\"ms\":", ""},
        {SIM(PAIR("0 0 0 0")), 0, "1 of 1 arrived by tick 0, with a sum of costs of 0,", ""},
        {HEAD_ON "--units 1 --ticks 2", 0, "0 of 1 arrived by tick 2, with a sum of costs of 2,",
         ""},
        {HEAD_ON "--mode swarm", 0, "2 of 2 arrived by tick 6, with a sum of costs of 12,", ""},
        {HEAD_ON "--units 1 --mode free", 0, "1 of 1 arrived", ""},
    };
    write_corridor();
    check_commands(cases, COUNT_OF(cases));
}

TEST(a_unit_that_gets_only_near_its_goal_is_partial_and_has_not_arrived) {
    static const command_case cases[] = {
        {ONE_WALLED_OFF "--nearest", 0, "1 of 2 arrived by tick 3, with a sum of costs of 4,", ""},
        {ONE_WALLED_OFF "--nearest", 0, " ms\n1 got only as near as possible\n", ""},
        {ONE_WALLED_OFF "--nearest --json", 0, ",\"partial\":1}\n", ""},
        {ONE_WALLED_OFF "--nearest --json --mode free", 0, ",\"partial\":1}\n", ""},
        {ONE_WALLED_OFF "--nearest --json --ticks 1", 0, ",\"partial\":0}\n", ""},
        {ONE_WALLED_OFF "--ticks 50", 0, "1 of 2 arrived by tick 50,", ""},
        {ONE_WALLED_OFF "--ticks 50 --json", 0, ",\"partial\":0}\n", ""},
    };
    write_file("a.txt", "....#..\n"
                        "....#..\n");
    check_commands(cases, COUNT_OF(cases));
}

TEST(a_trace_is_in_cells_from_tick_0) {
    static const command_case cases[] = {
        {SIM(PAIR("0 0 2 0") PAIR("6 0 6 0")) "--cell-size 16 --trace t && cat t", 0,
         "\n[[0,0],[6,0]]\n[[1,0],[6,0]]\n[[2,0],[6,0]]\n", ""},
        {HEAD_ON "--units 1 --mode free --cell-size 16 --origin 5,5 --trace t && cat t", 0,
         "\n[[0,0]]\n[[0.0", ""},
    };
    write_corridor();
    check_commands(cases, COUNT_OF(cases));
}

TEST(tiles_that_meet_head_on_pass_with_no_collision) {
    write_corridor();
    check_commands(&(command_case){HEAD_ON "--trace t", 0, "2 of 2 arrived", ""}, 1);
    long before[2] = {0, 6};
    for (const char *at = run("tr '[],' '   ' < t")->out; *at; at = strchr(at, '\n') + 1) {
        long cells[2];
        for (int i = 0; i < 2; i++) {
            char *end = NULL;
            cells[i] = strtol(at, &end, 10);
            cells[i] += 7 * strtol(end, &end, 10);
            at = end;
        }
        assert_true(cells[0] != cells[1]);
        assert_false(cells[0] == before[1] && cells[1] == before[0]);
        memcpy(before, cells, sizeof before);
    }
    assert_true(before[0] == 6 && before[1] == 0);
}

TEST(bad_input_names_its_cause) {
    static const command_case cases[] = {
        {HEAD_ON "--units 3", 2, "", "asks for 3 pairs, but it has 2"},
        {HEAD_ON "--mode herd", 2, "", "takes tiles|free|swarm"},
        {HEAD_ON "--trace lost/t", 2, "", "lost/t: "},
        {HEAD_ON "--mode free --hex odd-r", 2, "", "a.txt"},
        {SIM("version 1\\n"), 2, "", "has no queries"},
        {SIM(PAIR("0 0 x 0")), 2, "", "<stdin>:1: expected"},
        {SIM(PAIR("0 1 2 0")), 2, "", "<stdin>:1: "},
        {SIM(PAIR("0 0 9 0")), 2, "", "<stdin>:1: "},
        {SIM(PAIR("0 0 2 0") PAIR("0 0 3 0")), 2, "", "<stdin>:2: "},
        {"wend sim - -", 2, "", "cannot both be standard input"},
    };
    write_corridor();
    check_commands(cases, COUNT_OF(cases));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_unit_costs_the_tick_from_which_it_stays_on_its_goal),
        cmocka_unit_test(a_unit_that_gets_only_near_its_goal_is_partial_and_has_not_arrived),
        cmocka_unit_test(a_trace_is_in_cells_from_tick_0),
        cmocka_unit_test(tiles_that_meet_head_on_pass_with_no_collision),
        cmocka_unit_test(bad_input_names_its_cause),
    };
    return RUN_IN_SCRATCH(tests);
}
