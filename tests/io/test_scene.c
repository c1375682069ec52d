// Scenes: objects, links, sides and places in world units.
#include "files.h"
#include "samples.h"

#define SCENE(rest) "{\"bounds\":[-10,0,40,30],\"cell_size\":10,\n" rest "}"
#define OBJECT(members) SCENE("\"objects\":[{" members "}]")
#define ENDS "\"places\":{\"a\":[-10,0],\"b\":[39,5]}"

static wend_level *parse_with(const char *text, wend_level_options options) {
    wend_level *level = wend_level_parse(text, strlen(text), &options);
    assert_non_null(level);
    return level;
}

TEST(each_shape_blocks_or_costs_where_it_lies) {
    static const level_case cases[] = {
        {.text = SAMPLE_SCENE, SAMPLE_DRAWING},
        {.text =
             OBJECT("\"shape\":\"rectangle\",\"position\":[15,15],\"size\":[2,28],\"angle\":90"),
         ".....\n"
         ".###.\n"
         ".....\n"},
        {.text = OBJECT("\"shape\":\"circle\",\"position\":[15,15],\"radius\":6,\"cost\":2"),
         "..3..\n"
         ".333.\n"
         "..3..\n"},
        {.text = OBJECT("\"shape\":\"polygon\",\"points\":[[-9,1],[8,1],[-9,18]]"),
         "##...\n"
         "#....\n"
         ".....\n"},
        {.text = SCENE("\"margin\":6,\"objects\":["
                       "{\"shape\":\"polyline\",\"points\":[[5,0],[5,30]]},"
                       "{\"shape\":\"polyline\",\"points\":[[35,0],[35,9]],\"margin\":0}]"),
         "###.#\n"
         "###..\n"
         "###..\n"},
        {.text = "{\"bounds\":[0,0,2.1,0.31],\"cell_size\":[0.7,0.3]}", "...\n...\n"},
        {.text = SCENE("\"places\":{\"corner\":[40,30]}"), ".....\n.....\n.....\n"},
    };
    check_levels(cases, COUNT_OF(cases));
}

TEST(links_sides_and_wrapping_change_the_way) {
    static const struct {
        const char *text;
        double there, back;
    } cases[] = {
        {SCENE(ENDS), 4, 4},
        {SCENE("\"wrap\":\"x\"," ENDS), 1, 1},
        {SCENE("\"links\":[{\"from\":[-5,5],\"to\":[35,5],\"cost\":0.5,\"one_way\":true}]," ENDS),
         0.5, 4},
        {SCENE("\"sides\":[{\"position\":[-5,5],\"toward\":\"east\"}]," ENDS), 5.414214, 5.414214},
        {SCENE("\"sides\":[{\"position\":[-5,5],\"toward\":\"east\",\"blocks\":\"entry\"}]," ENDS),
         4, 5.414214},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        wend_level *level = parse_level(cases[i].text, NULL);
        assert_cost(cost_between(level, "a", "b"), cases[i].there);
        assert_cost(cost_between(level, "b", "a"), cases[i].back);
        assert_string_equal(wend_level_place_name(level, 1), "b");
        assert_null(wend_level_place_name(level, 2));
        wend_level_destroy(level);
    }
}

TEST(options_choose_the_cells_and_the_axes) {
    static const char text[] = OBJECT("\"shape\":\"circle\",\"position\":[5,5],\"radius\":1");
    static const struct {
        wend_level_options options;
        const char *drawing;
    } cases[] = {
        {{.frame.cell_size.x = 25}, "#.\n..\n"},
        {{.frame.axes = WEND_Y_UP}, ".#...\n.....\n.....\n"},
        {{.frame.flip_rows = true}, ".....\n.....\n.#...\n"},
        {{.tiling = WEND_HEX_ODD_R}, ".#...\n.....\n.....\n.....\n"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        wend_level *level = parse_with(text, cases[i].options);
        assert_string_equal(draw_level(level), cases[i].drawing);
        wend_level_destroy(level);
    }
}

TEST(a_bad_scene_is_refused_with_line_and_cause) {
    static const refusal cases[] = {
        {"{\"objects\":[{}]}", "level:1: ", "needs \"bounds\""},
        {"{\"bounds\":[0,0,9]}", "level:1: ", "a list of 4 numbers"},
        {"{\"bounds\":[0,0,0,9]}", "level:1: ", "and then the highest"},
        {"{\"bounds\":[-1e308,0,1e308,9]}", "level:1: ", "too large"},
        {"{\"bounds\":[0,0,9,9],\n\"cell_size\":0}", "level:2: ", "above 0"},
        {SCENE("\"margin\":-1"), "level:2: ", "negative"},
        {SCENE("\"tiling\":\"hex\""), "level:2: ", "odd-r"},
        {SCENE("\"Objects\":[]"), "level:2: ", "not \"Objects\""},
        {SCENE("\"places\":{\"a\":[41,0]}"), "level:2: ", "41,0 is outside"},
        {SCENE("\"sides\":[{\"position\":[0,0],\"toward\":\"north\"}]"),
         "level:2: ", "no side toward"},
        {OBJECT(""), "level:2: ", "needs a \"shape\""},
        {OBJECT("\"shape\":\"circle\",\"position\":[0,0]"), "level:2: ", "needs \"radius\""},
        {OBJECT("\"shape\":\"circle\",\"size\":[1,1]"), "level:2: ", "not \"size\""},
        {OBJECT("\"shape\":\"polygon\",\"points\":[[0,0],[1,1]]"), "level:2: ", "from 3"},
        {OBJECT("\"shape\":\"polyline\",\"points\":[[0,0],\n[1,null]]"), "level:3: ", "2 numbers"},
    };
    check_refusals(cases, COUNT_OF(cases));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_shape_blocks_or_costs_where_it_lies),
        cmocka_unit_test(links_sides_and_wrapping_change_the_way),
        cmocka_unit_test(options_choose_the_cells_and_the_axes),
        cmocka_unit_test(a_bad_scene_is_refused_with_line_and_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
