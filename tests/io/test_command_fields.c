// wend range and wend flow, on each kind of level.
#include "command.h"
#include "samples.h"

TEST(a_range_is_drawn_with_its_costs) {
    static const command_case cases[] = {
        {"wend range a --budget 3", 0, "S#.\n1#.\n23.\n\n4 places in range, at a cost of up to 3\n",
         ""},
        {"wend range a --budget 1 --json", 0,
         "{\"status\":\"ok\",\"cells\":[[0,0,0.000000],[0,1,1.000000]]}\n", ""},
        {"wend range a --budget 0", 0, "1 place in range", ""},
        {"wend range a --budget 2 --hex odd-r", 0, "S # .\n 1 # .\n2 2 .\n", ""},
        {"wend range a --budget 3 --from 1,0", 1, "blocked_start: the start 1,0 is on 'X'", ""},
        {"wend range a --budget 3 --size 2 --json", 1, "{\"status\":\"blocked_start\",", ""},
        {"wend range a --budget 3 --from 3,0", 2, "", "wend: a: the place 3,0 is off the map"},
    };
    write_file("a", SAMPLE_TEXT);
    check_commands(cases, COUNT_OF(cases));
}

TEST(a_flow_is_drawn_in_arrows) {
    static const command_case cases[] = {
        {"wend flow a", 0, "↓#E\n↓#↑\n→→↑\n\n7 places with a way to a goal, at a cost of up to 6\n",
         ""},
        {"wend flow a --to start --to goal --max-cost 2", 0, "E#E\n↑#↑\n↑.↑\n", ""},
        {"wend flow a --max-cost 0", 0, ".#E\n.#.\n...\n", ""},
        {"wend flow a --to 1,1", 1, "blocked_goal", ""},
        {"wend flow levels/yard.json", 0, "L", ""},
        {"wend flow wide", 0, "at a cost of up to 199; --json lists them\n", ""},
    };
    char *wide = repeat("S", ".", 198, "E");
    write_file("wide", wide);
    free(wide);
    write_file("a", SAMPLE_TEXT);
    check_commands(cases, COUNT_OF(cases));
}

TEST(volumes_have_layers_and_graphs_have_names) {
    static const command_case cases[] = {
        {"wend flow v.3dmap --to 2,0,0", 0, "z = 1\nu#d\n\nz = 2\n→→d\n", ""},
        {"wend range v.3dmap --from 0,0,0 --budget 1 --json", 0,
         "[[0,0,0,0.000000],[0,0,1,1.000000]]", ""},
        {"wend flow levels/stairs.3dmap --walk --to 7,1,0 --json", 0, "[0,1,0,", ""},
        {"wend flow g --to 3", 0, "0  3\n         1  2 -> 3\n       2.5  1 -> 2\n", ""},
        {"wend range g --from 1 --budget 2 --json", 0, "[[\"1\",0.000000],[\"2\",1.500000]]", ""},
    };
    write_file("v.3dmap", SAMPLE_VOXELS);
    write_file("g", SAMPLE_DIMACS);
    check_commands(cases, COUNT_OF(cases));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_range_is_drawn_with_its_costs),
        cmocka_unit_test(a_flow_is_drawn_in_arrows),
        cmocka_unit_test(volumes_have_layers_and_graphs_have_names),
    };
    return RUN_IN_SCRATCH(tests);
}
