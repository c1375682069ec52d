// Grids that are tables, as spreadsheets and programs save them.
#include "command.h"

#define WALL WEND_IMPASSABLE

static void check_tables(const level_case *cases, int count) {
    check_levels(cases, count);
    for (int i = 0; i < count; i++) {
        wend_level *level = parse_level(cases[i].text, cases[i].costs);
        assert_string_equal(wend_level_format(level), "csv");
        wend_level_destroy(level);
    }
}

TEST(one_table_reads_alike_however_it_is_saved) {
    static const char *const texts[] = {
        "1,0,3\n2,1,0\n",
        "1;0;3,0\r\n2,00;1;0",
        "1\t0\t3,0\n2\t1\t0\n",
        "S\t#\t3\n2\t.\tx\n",
        "\xEF\xBB\xBF\"1\",\"0\",\"3,0\"\n\"2\", 1 ,0\n",
        "sep=|\n1|0|3\n2|1|0\n",
        "1,0,3,,\n2,1,0\n",
        "1.0e+00,0.0e+00,3.0e+00\n2.0e+00,1.0e+00,0.0e+00\n",
        ",,,,\n,1,0,3,\n,,,,\n\n,2,1,0,\n,,,,\n",
        "\t1\t0\t3\n\t\t\t\n\t2\t1\t0\n",
        "Cave\n1,0,3\n2,1,0\n",
        "Cave, 2nd draft\n1;0;3\n2;1;0\n",
        "Cave,,\nWidth,3,\n,,\n1,0,3\n2,1,0\n",
        "Type B cave,,\n1,0,3\n2,1,0\n",
        "Width 3\nHeight 2\n1\t0\t3\n2\t1\t0\n",
        "Version 2 of the cave\n1;0;3\n2;1;0\n",
        "Voxel town,,\n1,0,3\n2,1,0\n",
        "[draft] Cave,,\n1,0,3\n2,1,0\n",
        "P1 base,,\n1,0,3\n2,1,0\n",
        "P2 base\n1,0,3\n2,1,0\n",
        "P5 base\n1,0,3\n2,1,0\n",
        "VOX hall\n1,0,3\n2,1,0\n",
        "PACKED hall\n1,0,3\n2,1,0\n",
        "1.0e+00 0.0e+00 3.0e+00\n2.0e+00 1.0e+00 0.0e+00\n",
        "# saved by NumPy\n  1    0  3 \n  2  1.0  0\n",
        "# 3 by 2\n1,0,3\n2,1,0\n",
        "left,middle,right\n1,0,3\n2,1,0\n",
        "A,B,C\n1,0,3\n2,1,0\n",
        ",0,1,2\n0,1,0,3\n1,2,1,0\n",
        "Cave\n,A,B,C\n1,1,0,3\n2,2,1,0\n",
        "y\\x,1,2,3\n1,1,0,3\n2,2,1,0\n",
        "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",1,0,3\n\"2\",2,1,0\n",
    };
    for (int i = 0; i < COUNT_OF(texts); i++)
        check_tables(&(level_case){.text = texts[i], ".#3\n2.#\n"}, 1);
}

TEST(costs_give_words_and_empty_cells_a_meaning) {
    static const level_case cases[] = {
        {"0,1\n-1,0\n", ".#\n4.\n", {{"0", 1}, {"1", WALL}, {"-1", 4}}},
        {"Grass,rock\nrock,1\n", "2#\n#.\n", {{"grass", 2}, {"rock", WALL}}},
        {"0,1,\n2,0\n", ".#\n3.\n", {{"0", 1}, {"1", WALL}, {"2", 3}}},
        {"0,1,\n2,0,\n", "#.\n2#\n", {{"0", WALL}}},
        {"a,b\nb,a\n", "23\n32\n", {{"a", 2}, {"b", 3}}},
        {",,X,\n,,,\nX\n", "22#2\n2222\n#222\n", {{"empty", 2}}},
        {"\t\t\n1\t\t1\n\t\t\n", "###\n.#.\n###\n", {{"empty", WALL}}},
        {"Cave,,\n,X,\n", ".#.\n", {{"empty", 1}}},
    };
    check_tables(cases, COUNT_OF(cases));
}

TEST(a_table_is_told_from_edges_and_text) {
    static const char *const cases[][2] = {
        {"1,2,5\n2,3,4\n", "csv"},
        {"from,to,cost\n1,2,5\n", "csv-graph"},
        {"A,B,1\n1,2,3\n", "csv-graph"},
        {"A,B\nB,C\n", "csv-graph"},
        {"01,02\n02,03\n", "csv-graph"},
        {"Gate,Keep\nKeep,Well\n", "csv-graph"},
        {"voxel\t2\t1\t1\n1\t0\t0\n", "3dmap"},
        {"Type of road\nfrom,to\nA,B\n", "csv-graph"},
        {"type\toctile\nheight\t1\nwidth\t2\nmap\n..\n", "movingai"},
        {"// a\nv 0 0 0\nv 4 0 0\nv 0 0 4\nf 1 2 3\n", "obj"},
        {"1 2 5\n2 3 4\n", "text"},
        {"\tS.#\t\n\t..E\t\n", "text"}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        wend_level *level = parse_level(cases[i][0], NULL);
        assert_string_equal(wend_level_format(level), cases[i][1]);
        wend_level_destroy(level);
    }
}

TEST(notes_say_what_was_left_out_and_what_is_in_doubt) {
    static const char *const cases[][2] = {
        {"1,2,5\n", "a list of edges starts with the row from,to,cost"},
        {"Cave\n\nDraft\n1,0\n", "\ntitles are left out, down to line 3"},
        {"1,0\n,\n1,1\n", "\nempty rows are left out, from line 2"},
        {"1;0;\n1;1;\n", "\nempty columns are left out, from column 3"},
        {",\n1,0\n", "\nempty rows above the cells"},
        {",A,B\n1,1,0\n", "\nthe cells begin in column 2, after the rows' numbers"},
        {"NaN,1,0\n1,2,0\n", "warning: the table is read as edges, since 'NaN' is not a cell"},
        {"TRUE,FALSE\nTRUE,TRUE\n", "warning: the table is read as edges, since 'TRUE' is no"},
        {"from,to\nMill,Ash\nash.,Keep\n", "warning: 'Ash' and 'ash.' are two nodes"},
        {"0,1,2,3\n1,1,0,1\n", "warning: the first row counts up"},
        {"1,1\n2,0\n3,0\n4,1\n", "warning: the first column counts up"}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        wend_level *level = parse_level(cases[i][0], NULL);
        assert_mentions(notes_of(level), cases[i][1]);
        wend_level_destroy(level);
    }
}

TEST(a_bad_table_is_refused_with_line_and_cause) {
    static const refusal cases[] = {
        {"1,1,1\n1,1\n", "level:2: ", "2 cells, but the first row has 3"},
        {"0,1,\n2,0\n", "level: ", "as in LDtk's export"},
        {"H\xF6hle\n1,0\n", "level:1: ", "not valid UTF-8"},
        {"1,1\n1,1,1\n", "level:2: ", "3 cells, but the first row has 2"},
        {"1,1,1\n1,,1\n", "level:2: column 2 is empty", "--cost empty=1"},
        {"1,1,1\n1,1,\n", "level:2: column 3 is empty", "--cost empty=wall"},
        {",1,1\n1,1,1\n", "level:2: column 1 of the first row is empty", "--cost empty=1"},
        {",1,1\n,1,-1\n", "level:2: column 3: ", "--cost -1=wall"},
        {"#,w,#\n.,.,.\n", "level:1: column 2: ", "'w' has no meaning"},
        {"lava,1,1,1,1,1\n1,1,1,1,1,1\n", "level:1: column 1: ", "'lava' has no meaning"},
        {"sea,sea,sea\n.,.,.\n", "level:1: column 1: ", "'sea' has no meaning"},
        {"1,\"1,000\"\n", "level:1: column 2: ", "decimals or thousands"},
        {"1;1.000\n", "level:1: column 2: ", "decimals or thousands"},
        {"1,5;1\n1;2.5\n", "level:2: column 2: ", "one decimal mark"},
        {"1,1\n1,\"1\n", "level:2: ", "not closed"},
        {",A,B\n1,1,1\n5,1,1\n", "level:3: ", "'5' is not the next number"},
        {"1,NaN,1,1\n1,1,1,1\n", "level:1: column 2: ", "'NaN' has no meaning"},
    };
    check_refusals(cases, COUNT_OF(cases));
}

TEST(more_numbers_than_terrains_keep_their_costs) {
    enum { COUNT = 400 };
    char text[COUNT * 5];
    int size = 0;
    for (int x = 0; x < COUNT; x++)
        size += snprintf(text + size, sizeof text - (size_t)size, "%d;", COUNT - x);
    wend_level *level = parse_level(text, NULL);
    for (int x = 0; x < COUNT; x++)
        assert_cost(
            wend_mover_cell_cost(wend_map_default_mover(wend_level_map(level)), wend_xy(x, 0)),
            COUNT - x);
    wend_level_destroy(level);
}

TEST(the_command_reads_a_table_from_a_file_or_a_pipe) {
    static const command_case cases[] = {
        {"wend path levels/marsh.csv --moves 4", 0, "costs 13 in", ""},
        {"tr ';' '\\t' <levels/marsh.csv | wend path - --moves 4", 0, "costs 13 in", ""},
        {"wend info levels/marsh.csv --grey", 2, "", "--grey has no meaning in the format 'csv'"},
        {"echo 0,1 | wend path - --from 0,0 --to 1,0", 1, "--cost 0=1 --cost 1=wall", ""},
    };
    check_commands(cases, COUNT_OF(cases));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_table_reads_alike_however_it_is_saved),
        cmocka_unit_test(costs_give_words_and_empty_cells_a_meaning),
        cmocka_unit_test(a_table_is_told_from_edges_and_text),
        cmocka_unit_test(notes_say_what_was_left_out_and_what_is_in_doubt),
        cmocka_unit_test(a_bad_table_is_refused_with_line_and_cause),
        cmocka_unit_test(more_numbers_than_terrains_keep_their_costs),
        cmocka_unit_test(the_command_reads_a_table_from_a_file_or_a_pipe),
    };
    return RUN_IN_SCRATCH(tests);
}
