// The command's help, and its answers to wrong usage.
#include "command.h"

TEST(every_help_has_an_example_that_runs) {
    static const char *const lines[] = {
        "wend --help",       "wend path --help", "wend batch --help",
        "wend range --help", "wend flow --help", "wend bench --help",
        "wend info --help",  "wend sim --help",  "wend bake --help"};
    for (int i = 0; i < COUNT_OF(lines); i++) {
        check_commands(&(command_case){lines[i], 0, "\nExample:\n", ""}, 1);
        outcome help = *run(lines[i]);
        const char *example = strstr(help.out, "\nExample:\n") + strlen("\nExample:\n");
        assert_mentions(example, "wend ");
        check_commands(&(command_case){example, 0, "\n", ""}, 1);
    }
}

TEST(help_and_version_answer_to_their_usual_names) {
    static const command_case cases[] = {
        {"wend help", 0, "Usage: wend COMMAND", ""},
        {"wend -h", 0, "Usage: wend COMMAND", ""},
        {"wend help bench", 0, "--sample N", ""},
        {"wend path -h", 0, "--from X,Y", ""},
        {"wend --version", 0, "wend " WEND_VERSION "\n", ""},
    };
    check_commands(cases, COUNT_OF(cases));
    char version[32];
    snprintf(version, sizeof version, "%d.%d.%d", WEND_VERSION_NUMBER / 10000,
             WEND_VERSION_NUMBER / 100 % 100, WEND_VERSION_NUMBER % 100);
    assert_string_equal(version, WEND_VERSION);
}

TEST(wrong_usage_exits_with_2_and_names_the_mistake) {
    static const command_case cases[] = {
        {"wend", 2, "", "Usage: wend COMMAND"},
        {"wend walk", 2, "", "'walk' is not a command"},
        {"wend path", 2, "", "needs LEVEL"},
        {"wend info a b", 2, "", "'b' is one argument too many;"},
        {"wend path a --from 2 1", 2, "", "write a place as X,Y"},
        {"wend info a --from 0,0", 2, "", "no option --from"},
        {"wend info a --js", 2, "", "no option --js"},
        {"wend info a -x", 2, "", "no option -x"},
        {"wend info a -o b", 2, "", "no option -o"},
        {"wend bake a -o", 2, "", "-o needs a value"},
        {"wend path a --to", 2, "", "--to needs a value"},
        {"wend path a --from 1,1 --from 2,2", 2, "", "only one place"},
        {"wend range a --from 1,1", 2, "", "needs LEVEL --budget C"},
        {"wend range a --budget -1", 2, "", "from 0 up"},
        {"wend path a --max-nodes 0", 2, "", "from 1 up"},
        {"wend path a --max-cost -1", 2, "", "from 0 up"},
        {"wend flow a --max-cost -1", 2, "", "from 0 up"},
        {"wend path a --in-sight", 2, "", "needs --within"},
        {"wend path a --next-to --within 2", 2, "", "either --next-to or --within"},
        {"wend path a --size 0", 2, "", "from 1 to 32"},
        {"wend batch a --threads 0", 2, "", "from 1 to 1024"},
        {"wend path a --json=yes", 2, "", "takes no value"},
        {"wend path a --moves 5", 2, "", "takes 4|8|6|18|26, not '5'"},
        {"wend path a --hex odd", 2, "", "odd-r|even-r|odd-q|even-q"},
        {"wend path a --wrap z", 2, "", "x|y|xy"},
        {"wend path a --walk --height 0", 2, "", "--height takes a number from"},
        {"wend info levels/stairs.3dmap --walk --height 65", 2, "", "from 1 to 64"},
        {"wend info levels/stairs.3dmap --drop 2", 2, "", "--drop needs --walk"},
        {"wend path a --corners round", 2, "", "avoid|cut|squeeze"},
        {"wend path a --diagonal nan", 2, "", "from 1 to 2"},
        {"wend path a --weight 0.5", 2, "", "from 1 to 1000"},
        {"wend path a --cost 5=0", 2, "", "TERRAIN=wall"},
        {"wend path a --cell-size 0", 2, "", "above 0"},
        {"wend bench a --sample 0", 2, "", "from 1 up"},
        {"wend batch -", 2, "", "cannot both be standard input"},
        {"wend bench - -", 2, "", "cannot both be standard input"},
        {"wend info -- --json", 2, "", "wend: --json: No such file"},
    };
    check_commands(cases, COUNT_OF(cases));
}

TEST(output_that_cannot_be_written_is_an_error) {
    check_commands(&(command_case){"wend info levels/keep.txt >&-", 2, "", "cannot write"}, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_help_has_an_example_that_runs),
        cmocka_unit_test(help_and_version_answer_to_their_usual_names),
        cmocka_unit_test(wrong_usage_exits_with_2_and_names_the_mistake),
        cmocka_unit_test(output_that_cannot_be_written_is_an_error),
    };
    return RUN_IN_SCRATCH(tests);
}
