// wend path and wend info, from the command line to the exit status.
#include "command.h"

static void check_on(const char *level, const command_case *cases, int count) {
    write_file("a", level);
    check_commands(cases, count);
}

TEST(a_path_is_drawn_or_listed) {
    static const command_case cases[] = {
        {"wend path a", 0, "S#E\n***\n\nfound: 0,0 to 2,0 costs 6 in 4 steps", ""},
        {"wend path a", 0, "\nsouth 1, east 2, north 1\n", ""},
        {"wend path - --json < a", 0,
         "{\"status\":\"found\",\"cost\":6.000000,\"path\":[[0,0],[0,1],[1,1],[2,1],[2,0]],"
         "\"expanded\":",
         ""},
        {"wend path a --to 0,0 --json", 0, "\"cost\":0.000000,\"path\":[[0,0]],", ""},
    };
    check_on("S#E\n"
             ".3.\n",
             cases, COUNT_OF(cases));
}

TEST(options_change_the_answer) {
    static const command_case cases[] = {
        {"wend path a", 0, "costs 4 in", ""},
        {"wend path a --corners Cut", 0, "costs 2.828427 in", ""},
        {"wend path a --corners cut --moves=4", 0, "costs 4 in", ""},
        {"wend path a --corners cut --diagonal 1.25", 0, "costs 2.5 in", ""},
        {"wend path a --cost '#=2'", 0, "costs 2.828427 in", ""},
        {"wend path a --cost '#=1' --cost '#=WALL' --cost .=0.5", 0, "costs 2 in", ""},
        {"wend path a --cost wal=3", 0, "costs 4 in", "a: warning: --cost names 'wal', which"},
        {"wend path a --method astar", 0, "method: astar", ""},
        {"wend path a --method jump", 0, "method: jump", ""},
        {"wend path a --from goal --to start", 0, "2,0 to 0,0", ""},
        {"wend path a --from '(0, 1)' --to '[2,1]'", 0, "0,1 to 2,1", ""},
        {"wend path a --world --cell-size 16,8 --origin -16,0 --from -1,9 --to 20.5,0", 0,
         "0,1 to 2,0", ""},
    };
    check_on("S#E\n"
             "...\n",
             cases, COUNT_OF(cases));
}

TEST(no_path_exits_with_1_and_says_why) {
    static const command_case cases[] = {
        {"wend path a", 1, "unreachable: the goal 2,0 is cut off", ""},
        {"wend path a --json", 1, "\"expanded\":0}\n", ""},
        {"wend path a --to 1,0 --json", 1, "{\"status\":\"blocked_goal\"", ""},
        {"wend path a --from 1,0 --json", 1, "{\"status\":\"blocked_start\"", ""},
        {"wend path a --from 1,1", 1, "--cost 0=1 --cost 1=wall", ""},
    };
    check_on("S#E\n"
             ".0.\n",
             cases, COUNT_OF(cases));
}

TEST(a_path_may_end_short_of_its_goal) {
    static const command_case cases[] = {
        {"wend path a --nearest", 1,
         "partial: the goal 4,0 is cut off from the start 0,0\n0,0 to 2,0 costs 2 ", ""},
        {"wend path a --nearest --to 3,0 --json", 1, "{\"status\":\"partial\",\"cost\":2.000000,",
         ""},
        {"wend path a --next-to --to 3,0", 0, "found: 0,0 to 2,0 ", ""},
        {"wend path a --next-to", 1, "no place next to the goal 4,0 can be reached", ""},
        {"wend path a --within 3", 0, "found: 0,0 to 1,0 ", ""},
        {"wend path a --within 3 --in-sight", 1, "in range and in sight of", ""},
        {"wend path a --to 2,0 --to goal --to 0,1 --json", 0, "[0,1]],\"goal_index\":2,", ""},
        {"wend path a --to 3,0 --to 3,1", 1, "blocked_goal: all 2 goals are blocked", ""},
    };
    check_on("S..#E\n"
             "...#.\n",
             cases, COUNT_OF(cases));
}

TEST(a_limit_ends_in_giving_up) {
    static const command_case cases[] = {
        {"wend path a --max-nodes 2", 1, "gave_up: the search reached its limit of 2 nodes", ""},
        {"wend path a --max-nodes 1e30 --max-cost 7", 0, "costs 7 in", ""},
        {"wend path a --max-cost 0", 1, "gave_up: no path costs 0 or less", ""},
        {"wend path a --max-cost 6.9", 1, "gave_up: no path costs 6.9 or less", ""},
        {"wend path a --max-cost 4 --best-so-far --json", 1,
         "{\"status\":\"gave_up\",\"cost\":4.000000,\"path\":[[0,0],[1,0],[2,0]],", ""},
    };
    check_on("S.3..E\n", cases, COUNT_OF(cases));
}

TEST(size_smoothing_and_escape_shape_the_path) {
    static const command_case cases[] = {
        {"wend path a --to 3,1 --smooth --json", 0, "\"cost\":3.162278,\"path\":[[0,0],[3,1]]", ""},
        {"wend path a --to 3,1 --smooth", 0, "\nline to 3,1\n", ""},
        {"wend path a --to 0,3", 0, "found", ""},
        {"wend path a --to 0,3 --size 2", 1, "unreachable", ""},
        {"wend path a --to 3,0 --size 2", 1, "3,0 has no room for a mover of size 2", ""},
        {"wend path a --to 0,0 --from 0,2 --escape", 0, "escape to 0,1, north 1\n", ""},
        {"wend path a --to 0,0 --from 0,2 --escape --json", 0, "{\"index\":0,\"escapes\":true}",
         ""},
    };
    check_on("S...\n"
             "....\n"
             "###.\n"
             "....\n"
             "....\n",
             cases, COUNT_OF(cases));
}

TEST(bad_input_exits_with_2_and_names_the_file) {
    static const command_case cases[] = {
        {"wend path a", 2, "", "wend: a: the level has no E to mark its goal; give --to X,Y"},
        {"wend path a --to 3,0", 2, "", "wend: a: the goal 3,0 is off the map"},
        {"wend path a --to 1e20,0", 2, "", "off the map"},
        {"wend path a --to 1.5,0", 2, "", "--world"},
        {"wend path a --to 9,0 --world", 2, "", "off the map"},
        {"wend path a --to '(1,0'", 2, "", "--to takes X,Y"},
        {"printf '..\\n.' | wend path -", 2, "", "wend: <stdin>:2: this row has 1 cell"},
        {"wend path \"$(printf 'q\"\\t\\351')\" --json", 2,
         "{\"status\":\"error\",\"message\":\"q\\\"\\u0009\\ufffd: ", "No such file"},
    };
    check_on("S..\n", cases, COUNT_OF(cases));
}

TEST(a_long_path_lists_every_cell) {
    char expected[4096] = "[[0,0]";
    for (int x = 1; x < 300; x++)
        snprintf(expected + strlen(expected), 16, ",[%d,0]%s", x, x == 299 ? "]" : "");
    char *level = repeat("S", ".", 298, "E");
    check_on(level, &(command_case){"wend path a --json", 0, expected, ""}, 1);
    free(level);
}

TEST(info_tells_how_a_level_was_understood) {
    static const command_case cases[] = {
        {"wend info a --json", 0,
         "{\"kind\":\"grid\",\"size\":[3,2],\"open\":3,\"regions\":2,\"format\":\"text\","
         "\"terrains\":[{\"name\":\".\",\"cost\":1,\"cells\":2},"
         "{\"name\":\"#\",\"cost\":null,\"cells\":3},{\"name\":\"5\",\"cost\":5,\"cells\":1}],"
         "\"places\":{\"start\":[0,0],\"goal\":[2,1]}}\n",
         ""},
        {"wend info a --corners squeeze", 0, "size     3 x 2\nopen     3\nregions  1\n", ""},
        {"wend info a --cost '#=2'", 0, "open     6\n", "a: warning: nothing blocks"},
    };
    check_on("S##\n"
             "#5E\n",
             cases, COUNT_OF(cases));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_path_is_drawn_or_listed),
        cmocka_unit_test(options_change_the_answer),
        cmocka_unit_test(no_path_exits_with_1_and_says_why),
        cmocka_unit_test(a_path_may_end_short_of_its_goal),
        cmocka_unit_test(a_limit_ends_in_giving_up),
        cmocka_unit_test(size_smoothing_and_escape_shape_the_path),
        cmocka_unit_test(bad_input_exits_with_2_and_names_the_file),
        cmocka_unit_test(a_long_path_lists_every_cell),
        cmocka_unit_test(info_tells_how_a_level_was_understood),
    };
    return RUN_IN_SCRATCH(tests);
}
