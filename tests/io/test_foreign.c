// Files that are no level, or not only a level: each is refused for what it is.
#include "files.h"

TEST(other_programs_files_are_named) {
    static const refusal cases[] = {
        {"PK\3\4....", "level: ", ".xlsx"},
        {"\x1F\x8B\x08", "level: ", "gzip"},
        {"version https://git-lfs.github.com/spec/v1\n", "level: ", "Git LFS"},
        {"version 1\n0\ta.map\t3\t3\t0\t0\t2\t0\t6\n", "level:1: ", "a scenario"},
    };
    check_refusals(cases, COUNT_OF(cases));
}

TEST(files_that_are_not_named_are_still_refused) {
    static const char *const files[] = {"glTF\2",
                                        "{\"asset\":{},\"nodes\":[{}]}",
                                        "{\"ogmoVersion\":\"3\"}",
                                        "{\"extensionsPath\":\"\"}",
                                        "solid hall\n facet normal 0 0 1\n",
                                        "ply\nformat ascii 1.0\nelement vertex 8\n",
                                        "# Materials\nnewmtl stone\n",
                                        "return {\n  version = \"1.5\",\n",
                                        "// Game: Quake 2\n{\n",
                                        "{\\rtf1 S..E}"};
    for (int i = 0; i < COUNT_OF(files); i++)
        check_refusals(&(refusal){files[i], "level:", ""}, 1);
}

TEST(what_was_pasted_with_a_level_is_named) {
    static const refusal cases[] = {
        {"```csv\n1,1\n```\n", "level:1: ", "a Markdown fence"},
        {"~~~json\n[[1]]\n~~~\n", "level:1: ", "a Markdown fence"},
        {"[[1]]\n```\n", "level:2: ", "delete the Markdown fence"},
        {"\n// cave\n[[1]]\n", "level:2: ", "a comment"},
        {"# cave\n[[1,1],\n[1,0]]\n", "level:2: ", "JSON seems to begin"},
        {"const map = [\n[1,1],\n[1,0]];\n", "level:1: ", "all that is before its '['"},
        {"The map:\n<?xml version='1.0'?>\n", "level:2: ", "XML seems to begin"},
        {"[[1], // top\n[1]]", "level:1: ", "JSON has no comments"},
        {"[[1],\n[1],\n]", "level:3: ", "delete the comma"},
        {"{\"a\":[],}", "level:1: ", "delete the comma"},
        {"['..']", "level:1: ", "double quotes"},
        {"~~~\n...\n", "level:1: ", "'~' has no meaning"},
    };
    check_refusals(cases, COUNT_OF(cases));
}

TEST(a_mark_means_nothing_where_it_is_a_cell_or_a_node) {
    check_levels(&(level_case){".\n[\n", ".\n2\n", {{"[", 2}}}, 1);
    check_levels(&(level_case){"//\n..\n", "22\n..\n", {{"/", 2}}}, 1);
    wend_level *level = parse_level("{\"asset\":[[\"features\",2]],\"features\":[]}", NULL);
    assert_cost(cost_between(level, "asset", "features"), 2);
    wend_level_destroy(level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(other_programs_files_are_named),
        cmocka_unit_test(files_that_are_not_named_are_still_refused),
        cmocka_unit_test(what_was_pasted_with_a_level_is_named),
        cmocka_unit_test(a_mark_means_nothing_where_it_is_a_cell_or_a_node),
    };
    return RUN_IN_SCRATCH(tests);
}
