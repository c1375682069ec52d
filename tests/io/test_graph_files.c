// Graphs as JSON, as tables of edges and as DIMACS files.
#include "files.h"
#include "samples.h"

#define NO_PATH WEND_IMPASSABLE

/// A file, two of its nodes, and the costs between them.
typedef struct graph_case {
    const char *text, *from, *to;
    double there, back;
} graph_case;

static void check_graphs(const char *format, const graph_case *cases, int count) {
    for (int i = 0; i < count; i++) {
        wend_level *level = parse_level(cases[i].text, NULL);
        assert_string_equal(wend_level_format(level), format);
        assert_cost(cost_between(level, cases[i].from, cases[i].to), cases[i].there);
        assert_cost(cost_between(level, cases[i].to, cases[i].from), cases[i].back);
        wend_level_destroy(level);
    }
}

TEST(json_gives_each_node_its_neighbors_or_lists_the_edges) {
    static const graph_case cases[] = {
        {SAMPLE_NEIGHBORS, "1", "3", 2.5, 6},
        {"{\"001\":[[\"002\",5.0]]}", "001", "002", 5, NO_PATH},
        {"{\"1\":[[2,0]],\"3\":[]}", "1", "3", NO_PATH, NO_PATH},
        {"{\"edges\":[[\"bounds\",2]],\"bounds\":[]}", "edges", "bounds", 2, NO_PATH},
        {"{\"edges\":[{\"from\":\"a\",\"to\":7,\"comment\":\"no positions\"}]}", "a", "7", 1, 1},
        {"{\"edges\":[{\"from\":\"a\",\"to\":\"b\",\"one_way\":true}],"
         "\"nodes\":[{\"name\":\"a\",\"position\":[0,0]},{\"name\":\"b\",\"position\":[0,3,4]}],"
         "\"links\":[{\"from\":\"b\",\"to\":\"a\",\"cost\":9}]}",
         "a", "b", 5, 9},
    };
    check_graphs("json-graph", cases, COUNT_OF(cases));
}

TEST(a_table_of_edges_reads_as_spreadsheets_save_it) {
    static const graph_case cases[] = {
        {SAMPLE_EDGES, "1", "3", 2.5, 6},
        {"A,B,1\nB,C,2\n", "A", "C", 3, 3},
        {"A,B\nB,C\n", "A", "C", 2, 2},
        {"001,002,5.0\n", "001", "002", 5, 5},
        {"A,Old\xC2\xA0Mill,1\nOld Mill,C,2\n", "A", "C", 3, 3},
        {"start,end,5\n", "start", "end", 5, 5},
        {"a\t1\t2\nc\t1\t0,5\n", "a", "c", 2.5, 2.5},
        {"A;B;1,250\n", "A", "B", 1.25, 1.25},
        {"\"A, \"\"B\"\"\" , C ,\"2,5\"\n", "A, \"B\"", "C", 2.5, 2.5},
        {"sep=|\nfrom|to\nA;1|B\n", "A;1", "B", 1, 1},
        {"Roads, 2nd draft\n;;\nCost (km);To;From;Note;\n2;B;A;x;\n;;\n", "A", "B", 2, 2},
        {"\tsource\ttarget\tweight\n0\t1\t2\t4\n", "1", "2", 4, 4},
        {"Source,Target,Type,Weight\n1,2,Directed,4\n", "1", "2", 4, NO_PATH},
        {"from,to,cost,IsOneWay\nA,B,2,yes\n", "A", "B", 2, NO_PATH},
        {"from,to,cost,is_bidirectional\nA,B,2,0\n", "A", "B", 2, NO_PATH},
        {"from,to,cost,not_one_way\nA,B,2,no\n", "A", "B", 2, NO_PATH},
        {"from,to,direction\nA,B,backward\nB,C,both\n", "A", "C", NO_PATH, 2},
        {"from,to,cost,blocked\nA,B,,yes\nA,C,2,no\nC,B,2,\n", "A", "B", 4, 4},
        {"from,to,status\nA,B,Closed\nA,C,open\nC,B,\n", "A", "B", 2, 2},
        {"from,to,kind\nA,B,barrier\n", "A", "B", NO_PATH, NO_PATH},
        {"from,to,Gate closed\nA,B,yes\n", "A", "B", NO_PATH, NO_PATH},
        {"from,to,2-way\nA,B,no\n", "A", "B", 1, NO_PATH},
        {"from,to,passable\nA,B,false\n", "A", "B", NO_PATH, NO_PATH},
        {"from,to,cost,Two way?\n1,2,,FALSE\n", "1", "2", 1, NO_PATH},
    };
    check_graphs("csv-graph", cases, COUNT_OF(cases));
}

TEST(dimacs_needs_no_p_line_and_may_count_from_0) {
    static const graph_case cases[] = {
        {SAMPLE_DIMACS, "1", "3", 2.5, 6},
        {"a 0 0 1\na 0 900 7\na 0 900 4\na 900 0 0\n", "0", "900", 4, 0},
        {"c a, b, 1\np sp 3 1\nc\na 1 2 1\n", "1", "3", NO_PATH, NO_PATH},
        {"p\tsp\t3\t1\na\t0\t1\t1\n", "0", "2", NO_PATH, NO_PATH},
    };
    check_graphs("dimacs", cases, COUNT_OF(cases));
}

TEST(a_co_file_gives_positions) {
    wend_error error = {0};
    wend_place node;
    write_file("a.gr", SAMPLE_DIMACS);
    write_file("a.co", "c places\np aux sp co 4\nv 1 0 0\nv 2 90 0\nv 3 -70 80\nv 4 0 9\n");
    wend_level *level = wend_level_load("a.gr", NULL);
    assert_cost(cost_between(level, "1", "3"), 2.5);
    assert_status(wend_level_place(level, "3", &node, NULL), WEND_OK);
    assert_cost(wend_map_to_world(wend_level_map(level), node).y, 80);
    wend_level_destroy(level);

    write_file("a.co", "v 1 0 0\nv 2 9\n");
    assert_null(wend_level_load("a.gr", &(wend_level_options){.error = &error}));
    check_message(&error, "a.co:2: ", "expected 'v node x y'");
}

static bool read_archive(void *context, const char *path, const void **bytes, size_t *size) {
    (void)context;
    *bytes = strcmp(path, "pak/b.co") == 0 ? "v 3 -70 80\n" : SAMPLE_DIMACS;
    *size = strlen(*bytes);
    return strncmp(path, "pak/b.", 6) == 0;
}

TEST(a_co_file_is_found_in_a_games_archive_too) {
    wend_place node;
    wend_level *level =
        wend_level_load("pak/b.gr", &(wend_level_options){.files.read = read_archive});
    assert_status(wend_level_place(level, "3", &node, NULL), WEND_OK);
    assert_cost(wend_map_to_world(wend_level_map(level), node).y, 80);
    wend_level_destroy(level);
}

TEST(kinds_go_by_name_or_number_and_take_a_cost) {
    wend_level *level =
        parse_level("from,to,cost,kind\nA,B,1,Door\nB,C,1,door\nC,D,1,7\nD,E,1,boat\n",
                    (const wend_named_cost[]){{"door", 3}, {"7", 2}, {"boat", NO_PATH}, {0}});
    assert_cost(cost_between(level, "A", "D"), 8);
    assert_cost(cost_between(level, "A", "E"), NO_PATH);
    assert_string_equal(wend_level_kind_name(level, 255), "Door");
    assert_string_equal(wend_level_kind_name(level, 7), "7");
    assert_null(wend_level_kind_name(level, 0));
    assert_int_equal(wend_level_kind_count(level, 255), 2);
    assert_true(wend_level_holds(level, "boat") && !wend_level_holds(level, "gate"));
    assert_status(wend_level_set(level, wend_xy(0, 0), "#", NULL), WEND_ERROR_UNSUPPORTED);
    wend_level_destroy(level);
}

TEST(a_grid_is_not_taken_for_a_graph) {
    static const level_case grids[] = {{.text = "1,2,5\n2,3,4\n", ".25\n234\n"},
                                       {"a 1 2 3\n", "4.23\n", {{"a", 4}}},
                                       {"w,w\n", "323\n", {{"w", 3}, {",", 2}}},
                                       {"w\t.\t1\n", "3..\n", {{"w", 3}}}};
    static const refusal tables[] = {{"..,..\n#.,w#\n", "level:1: ", "a comma"}};
    check_levels(grids, COUNT_OF(grids));
    check_refusals(tables, COUNT_OF(tables));
}

/// WEND_BY_LENGTH, as a file would spell it.
#define BY_LENGTH "-3.4028234663852886e38"

TEST(a_cost_that_spells_by_length_is_refused_like_any_negative_one) {
    static const char cause[] = "cannot cost -3.40282e+38";
    static const refusal cases[] = {
        {"{\"a\":[[\"b\"," BY_LENGTH "]]}", "level:1: ", cause},
        {"{\"edges\":[{\"from\":1,\"to\":2,\"cost\":" BY_LENGTH "}]}", "level:1: ", cause},
        {"{\"edges\":[{\"from\":1,\"to\":2}],\"links\":[{\"from\":1,\"to\":2,\"cost\":" BY_LENGTH
         "}]}",
         "level:1: ", cause},
        {"{\"bounds\":[0,0,9,9],\"links\":[{\"from\":[1,1],\"to\":[5,5],\"cost\":" BY_LENGTH "}]}",
         "level:1: ", cause},
        {"from,to,cost\nA,B," BY_LENGTH "\n", "level:2: ", cause},
        {"p sp 2 1\na 1 2 " BY_LENGTH "\n", "level:2: ", cause},
    };
    assert_true(strtod(BY_LENGTH, NULL) == WEND_BY_LENGTH);
    check_refusals(cases, COUNT_OF(cases));
}

TEST(a_bad_graph_is_refused_with_line_and_cause) {
    static const refusal cases[] = {
        {"{}", "level:1: ", "no nodes"},
        {"{\"nodes\":[],\"edges\":[]}", "level:1: ", "no nodes"},
        {"{\"a\":[],\n\"a\":[]}", "level:2: ", "duplicate"},
        {"{\"a\\\"[\":[[\"b\",1],\n[\"c\"]]}", "level:2: ", "a name and a cost"},
        {"{\"a\":[],\n\n\"b\":[[\"a\",-1]]}", "level:3: ", "cannot cost -1"},
        {"{\"a\":[[1.5,1]]}", "level:1: ", "a name or a whole number"},
        {"{\"nodes\":[{\"name\":\"a\"},\n{\"name\":\"a\"}]}", "level:2: ", "already"},
        {"{\"nodes\":[{\"name\":\"a\"}],\"edges\":[{\"from\":\"a\",\n\"to\":\"b\"}]}",
         "level:2: ", "no node named 'b'"},
        {"{\"edges\":[\n{\"from\":1,\"to\":2,\"oneway\":true}]}", "level:2: ", "not \"oneway\""},
        {"{\"edges\":[{\"from\":1}]}", "level:1: ", "needs \"to\""},
        {"{\"edges\":[{\"from\":1,\"to\":2,\"kind\":256}]}", "level:1: ", "0 to 255"},
        {"from,to\n", "level:1: ", "no edges"},
        {"from,to,km\nA,B,1\n", "level:1: ", "rename 'km'"},
        {"from,to,cost,weight\n", "level:1: ", "mean the same"},
        {"from,to,cost\nA,B,2,5\n", "level:2: ", "4 columns, not 3"},
        {"from,to,cost\nA,,2\n", "level:2: ", "two nodes"},
        {"from,to,cost\nA,B\n", "level:2: ", "ends before its cost"},
        {"from,to,cost\nA,\"B,2\n", "level:2: ", "not closed"},
        {"from,to,cost\nA,B,\"1,250\"\n", "level:2: ", "decimals or thousands"},
        {"from;to;cost\nA;B;1,5\nA;C;1.250\n", "level:3: ", "one decimal mark"},
        {"from,to,cost\nA,B,3\nB,C,\n", "level:3: ", "has no cost"},
        {"from,to,direction\nA,B,north\n", "level:2: ", "both, forward or backward"},
        {"from,to,one_way,two_way\nA,B,yes,yes\n", "level:2: ", "and another that it is not"},
        {"from,to,cost,reverse_cost\nA,B,1,-1\n", "level:1: ", "the way back"},
        {"from,to,cost,H\xF6he\nA,B,1,2\n", "level:1: ", "not valid UTF-8"},
        {"from,to,one_way\nA,B,back\n", "level:2: ", "yes or no"},
        {"from,to,kind\nA,B,door\nA,C,255\n", "level:3: ", "stands for 'door'"},
        {"here,there,km\nA,B,1\n", "level:1: ", "a header such as"},
        {"p sp 2000000000 2000000000\n", "level:1: ", "too large"},
        {"p sp 200000000 0\n", "level:1: ", "too large"},
        {"p sp 2 1\na 1 3 1\n", "level:2: ", "more than the 2"},
        {"p sp 2 1\na 1 2 1\na 2 1 1\n", "level:3: ", "more arcs"},
        {"p sp 2 2\na 1 2 1\n", "level:2: ", "cut off after 1 of its 2"},
        {"a 1 2 1\na 1 -2 1\n", "level:2: ", "cannot be -2"},
        {"a 1 2 1\np sp 2 1\n", "level:2: ", "before the arcs"},
        {"p aux sp co 1\nv 1 0 0\n", "level:1: ", "name its .gr"},
    };
    check_refusals(cases, COUNT_OF(cases));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(json_gives_each_node_its_neighbors_or_lists_the_edges),
        cmocka_unit_test(a_table_of_edges_reads_as_spreadsheets_save_it),
        cmocka_unit_test(dimacs_needs_no_p_line_and_may_count_from_0),
        cmocka_unit_test(a_co_file_gives_positions),
        cmocka_unit_test(a_co_file_is_found_in_a_games_archive_too),
        cmocka_unit_test(kinds_go_by_name_or_number_and_take_a_cost),
        cmocka_unit_test(a_grid_is_not_taken_for_a_graph),
        cmocka_unit_test(a_cost_that_spells_by_length_is_refused_like_any_negative_one),
        cmocka_unit_test(a_bad_graph_is_refused_with_line_and_cause),
    };
    return RUN_IN_SCRATCH(tests);
}
