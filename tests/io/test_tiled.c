// Tiled maps: encodings, what blocks and what costs, other files, and what is refused.
#include "command.h"
#include "tiled_maps.h"

#define JSON_DATA(data) JSON_MAP("\"layers\":[{\"name\":\"collision\"," data "}]")
#define ZLIB "eJxjYGBgYGSAACDdAGUKAAAEyACT"

/// Gid 1 is plain, 2 collides, 3 is marsh, 4 has a shape, 5 costs 2, and 6 has a shape but is free.
#define TILES                                                                                      \
    "<tileset firstgid='1' tilewidth='10' tileheight='10'><tile id='0' type='grass'/>"             \
    "<tile id='1' type='water'>" PROPERTY(                                                         \
        "collides",                                                                                \
        "true") "</tile>"                                                                          \
                "<tile id='2' class='marsh'>" PROPERTY(                                            \
                    "Cost",                                                                        \
                    "4") "</tile>"                                                                 \
                         "<tile id='3'><objectgroup><object width='3' "                            \
                         "height='3'/></objectgroup></tile>"                                       \
                         "<tile id='4'>" PROPERTY(                                                 \
                             "cost",                                                               \
                             "2") "</tile>"                                                        \
                                  "<tile id='5'>" PROPERTY(                                        \
                                      "collides",                                                  \
                                      "false") "<objectgroup><object width='3' "                   \
                                               "height='3'/></objectgroup></tile></tileset>"

/// A tile of 2 x 2 cells whose shape fills its top right.
#define TREE                                                                                       \
    "<tileset firstgid='1' tilewidth='20' tileheight='20'><tile id='0'><objectgroup><object "      \
    "x='10' width='10' height='10'/></objectgroup></tile></tileset>"

TEST(every_encoding_gives_the_same_cells) {
    static const char *const texts[] = {
        DATA("encoding='csv'", "\n0,1,0,\n2147483649,0,268435456\n"),
        DATA("", "<tile/><tile gid='1'/><tile gid='0'/><tile gid='2147483649'/><tile/><tile/>"),
        DATA("encoding='base64'", "\n AAAAAAEAAAAAAAAAAQAAgAAAAAAAAAAQ\n"),
        DATA("encoding='base64' compression='zlib'", ZLIB),
        DATA("encoding='base64' compression='gzip'",
             "H4sIAAAAAAACA2NgYGBgZIAAIN0AZQoAACKt4SYYAAAA"),
        DATA("encoding='base64' compression='zstd'",
             "KLUv/SAYwQAAAAAAAAEAAAAAAAAAAQAAgAAAAAAAAAAQ"),
        JSON_DATA("\"data\" : [0, 1, 0,\n2147483649, 0, 0]"),
        JSON_DATA("\"data\":[0,1.0,0,-2147483647,0,0]"),
        JSON_DATA("\"encoding\":\"base64\",\"compression\":\"zlib\",\"data\":\"" ZLIB "\""),
        JSON_DATA("\"encoding\":\"base64\",\"compression\":\"\",\"data\":"
                  "\"AAAAAAEAAAAAAAAAAQAAgAAAAAAAAAAQ\""),
        "\n<?xml version='1.0' encoding='ISO-8859-1'?><!DOCTYPE map SYSTEM 'map.dtd'>" MAP(
            LAYER("name='collision \xE9'", "0,1,0,1,0,0")),
    };
    for (int i = 0; i < COUNT_OF(texts); i++) {
        wend_level *level = parse_level(texts[i], NULL);
        int64_t filled = 0;
        assert_string_equal(draw_level(level), ".#.\n#..\n");
        assert_string_equal(wend_level_format(level), "tiled");
        assert_non_null(wend_level_layer(level, 0, &filled));
        assert_int_equal(filled, 2);
        wend_level_destroy(level);
    }
}

TEST(walls_and_costs_follow_the_conventions) {
    static const level_case cases[] = {
        {MAP(TILES LAYER("", "1,2,3,4,5,6")), ".#4\n#2.\n", {{0}}},
        {MAP(TILES LAYER("", "3,2,3,3,0,0") LAYER("", "5,5,1,0,0,0")), "2#4\n4..\n", {{0}}},
        {MAP(TILES LAYER("", "1,2,3,4,5,6")),
         "73#\n#2.\n",
         {{"grass", 7}, {"Water", 3}, {"marsh", WEND_IMPASSABLE}}},
        {MAP(LAYER("name='a'", "1,2,0,0,0,0") LAYER("name='Lava'", "0,0,1,0,0,0")),
         ".#9\n...\n",
         {{"gid:2", WEND_IMPASSABLE}, {"lava", 9}}},
        {MAP("<group class='collision'><group>" LAYER(
             "visible='0'", "1,0,0,0,0,0") "</group></group>" LAYER("name='No collision'",
                                                                    "1,1,1,1,1,1")),
         "#..\n...\n",
         {{0}}},
        {MAP("<group offsetx='10'>" LAYER("name='Collision' offsety='8'",
                                          "1,0,1,0,0,0") "</group>"),
         "...\n.#.\n",
         {{0}}},
        {MAP("<layer>" PROPERTY("cost", "3") "<data encoding='csv'>1,0,0,0,0,1</data></layer>"),
         "3..\n..3\n",
         {{0}}},
        {MARKED("isSolid", "true"), "#..\n...\n", {{0}}},
        {MARKED("ge_collide", "true"), "#..\n...\n", {{0}}},
        {MARKED("Is Walkable", "false"), "#..\n...\n", {{0}}},
        {MARKED("movement_cost", "3"), "3..\n...\n", {{0}}},
        {MARKED("wallpaper", "true"), "...\n...\n", {{0}}},
        {MAP(LAYER("name='Walls'", "1,0,0,0,0,0")), "#..\n...\n", {{0}}},
        {MAP(LAYER("name='Walls'", "1,0,0,0,0,0") LAYER("name='Collision'", "0,1,0,0,0,0")),
         "##.\n...\n",
         {{0}}},
        {JSON_MAP("\"tilesets\":[{\"firstgid\":1,\"tileproperties\":{\"1\":{\"walkable\":false}}}],"
                  "\"layers\":[{\"data\":[1,2,0,0,0,0]}]"),
         ".#.\n...\n",
         {{0}}},
    };
    check_levels(cases, COUNT_OF(cases));
}

TEST(objects_cover_the_cells_that_they_overlap) {
    static const level_case cases[] = {
        {MAP(WALLS(
             "<object x='10' width='11' height='10'/><object x='5' y='15'><point/></object>")),
         ".##\n...\n",
         {{0}}},
        {MAP(WALLS("<object x='20' width='20' height='10' rotation='90'/>")), ".#.\n.#.\n", {{0}}},
        {MAP(WALLS("<object><polygon points='0,0 20,0 0,20'/></object>")), "##.\n#..\n", {{0}}},
        {MAP(WALLS("<object x='-22' y='-22' width='44' height='36'><ellipse/></object>")),
         "###\n##.\n",
         {{0}}},
        {MAP(WALLS("<object x='-22' y='-22' width='44' height='35'><capsule/></object>")),
         "###\n##.\n",
         {{0}}},
        {MAP(TILES WALLS("<object gid='1' x='10' y='10'/>")), ".#.\n...\n", {{0}}},
        {MAP("<objectgroup offsety='10'><object type='collision' width='9' height='9'/><object "
             "x='10' width='20' height='9'>" PROPERTY(
                 "cost", "5") "</object><object y='-10' width='30' height='9'/></objectgroup>"),
         "...\n#55\n",
         {{0}}},
        {MAP(WALLS("<object width='9' height='9'>" PROPERTY("collides", "false") "</object>")),
         "...\n...\n",
         {{0}}},
        {MAP(TREE LAYER("", "0,0,0,1,0,0")), ".#.\n...\n", {{0}}},
        {MAP(TREE LAYER("", "0,0,0,2147483649,0,0")), "#..\n...\n", {{0}}},
        {MAP(TREE LAYER("", "0,0,0,536870913,0,0")), "...\n#..\n", {{0}}},
        {MAP(TREE "<objectgroup><object gid='1073741825' x='10' y='20'/></objectgroup>"),
         "...\n..#\n",
         {{0}}},
    };
    check_levels(cases, COUNT_OF(cases));
}

TEST(a_line_is_a_thin_wall) {
    wend_level *level =
        parse_level(MAP(WALLS("<object x='10'><polyline points='0,0 0,10'/></object><object "
                              "name='a' x='5' y='5'/><object name='b' x='15' y='5'/>")),
                    NULL);
    assert_string_equal(draw_level(level), "...\n...\n");
    assert_cost(cost_between(level, "a", "b"), 3);
    wend_level_destroy(level);
}

TEST(objects_that_share_a_name_are_numbered_in_order) {
    static const char *const names[] = {"z#1", "a", "z#2"};
    wend_level *level = parse_level(MAP("<objectgroup><object name='z' x='5'/><object name='a' "
                                        "x='15'/><object name='z' x='25'/></objectgroup>"),
                                    NULL);
    for (int i = 0; i < 2 * COUNT_OF(names); i++) {
        const char *own = wend_level_place_name(level, i / 2);
        wend_place place;
        assert_string_equal(own, names[i / 2]);
        assert_status(wend_level_place(level, i % 2 ? own : names[i / 2], &place, NULL), WEND_OK);
        assert_place(place, i / 2, 0);
    }
    wend_level_destroy(level);
}

static const char *const archive[][2] = {
    {"maps/a.tmx",
     MAP("<tileset firstgid='7' source='../sets/a.tsj'/>" LAYER(
         "", "8,7,0,0,0,0") "<objectgroup><object template='../sets/rock.tx' x='20' "
                            "y='20'/><object template='../sets/rock.tx' name='gap' x='10' "
                            "y='20'>" PROPERTY("collides", "false") "</object></objectgroup>")},
    {"sets/a.tsj", "{\"tilewidth\":10,\"tileheight\":10,\"tiles\":[{\"id\":1,\"type\":\"wall\"}]}"},
    {"sets/rock.tx",
     "<template><tileset firstgid='1' source='a.tsj'/><object name='rock' gid='2'/></template>"},
    {"loop.tmx", MAP("<tileset firstgid='1' source='loop.tsx'/>")},
    {"loop.tsx", "\n\n<tileset source='loop.tsx'/>"},
    {"echo.tmx", MAP(WALLS("<object template='echo.tx'/>"))},
    {"echo.tx", "<template><object template='echo.tx'/></template>"},
    {"self.tmx", MAP("<tileset firstgid='1' source='self.tmx'/>")},
    {"lost.tmx", MAP("<tileset firstgid='1' source='lost.tsx'/>" LAYER("name='a'", "1,0,0,0,0,0"))},
};

static bool read_archive(void *held, const char *path, const void **bytes, size_t *size) {
    for (int i = 0; i < COUNT_OF(archive); i++) {
        if (strcmp(archive[i][0], path) == 0) {
            *bytes = archive[i][1];
            *size = strlen(archive[i][1]);
            ++*(int *)held;
            return true;
        }
    }
    return false;
}

static void release_archive(void *held, const void *bytes, size_t size) {
    assert_int_equal(strlen(bytes), size);
    --*(int *)held;
}

TEST(tilesets_and_templates_come_from_an_archive_and_never_in_a_circle) {
    static const refusal cases[] = {
        {"loop.tmx", "loop.tsx:3: ", "circular"},
        {"echo.tmx", "echo.tx:1: ", "circular"},
        {"self.tmx", "self.tmx:2: ", "should be a tileset, but is a map"},
        {"lost.tmx", "lost.tmx:2: ", "lost.tsx: there is no such file"}};
    int held = 0;
    wend_error error = {0};
    wend_level_options options = {.files = {read_archive, release_archive, &held}, .error = &error};
    wend_level *level = wend_level_load("maps/a.tmx", &options);
    wend_place place;
    assert_string_equal(draw_level(level), "#..\n..#\n");
    assert_status(wend_level_place(level, "rock", &place, NULL), WEND_OK);
    assert_place(place, 2, 1);
    wend_level_destroy(level);
    for (int i = 0; i < COUNT_OF(cases); i++) {
        assert_null(wend_level_load(cases[i].text, &options));
        check_message(&error, cases[i].where, cases[i].cause);
    }
    options.layer = "A";
    level = wend_level_load("lost.tmx", &options);
    assert_string_equal(draw_level(level), "#..\n...\n");
    wend_level_destroy(level);
    assert_int_equal(held, 0);
}

TEST(bad_maps_are_refused_with_their_line_and_cause) {
    static const refusal cases[] = {
        {DATA("encoding='csv'", "1,2,3"), "level:2: ", "has 3 cells, where its size calls for 6"},
        {DATA("encoding='csv'", "1,2,3,4,5,6,7"), "level:2: ", "more than the 6 cells"},
        {DATA("encoding='csv'", "1,2,x,4,5,6"), "level:2: ", "whole numbers"},
        {DATA("encoding='csv'", "1,2,4294967296,4,5,6"), "level:2: ", "whole numbers"},
        {DATA("encoding='hex'", "1"), "level:2: ", "encoding 'hex' is not supported"},
        {DATA("encoding='base64'", "AA*A"), "level:2: ", "not valid base64"},
        {DATA("encoding='base64' compression='lzma'", ZLIB), "level:2: ", "compression 'lzma'"},
        {DATA("encoding='base64' compression='zstd'", ZLIB), "level:2: ", "not valid zstd"},
        {DATA("encoding='base64' compression='zlib'", "eJxjYGBgYGSAACDdAGUK"),
         "level:2: ", "not valid zlib"},
        {DATA("encoding='base64' compression='zlib'",
              "eJztwQENAAAAwqD3T20PBxQAAAAAAAAAAPwbIygAAQ=="),
         "level:2: ", "more than the 6 cells"},
        {JSON_MAP("\"layers\":[{\"data\":[100,100,100,\n100,100,100]},\n{\"data\":[1]}]"),
         "level:4: ", "has 1 cells"},
        {MAP(WALLS("\n<object x='left'/>")), "level:3: ", "\"x\" must be a number"},
        {MAP(WALLS("<object><polygon points='0,0 1'/></object>")), "level:2: ", "pairs of numbers"},
        {MAP(WALLS("<object><polyline points='0,0 900000000,0'/></object>")),
         "level: ", "too many or too large"},
        {MAP("<tileset firstgid='1' source='a.tsx'/>"), "level:2: ", "`files` option"},
        {"<map width='9000' height='9000' tilewidth='1' tileheight='1'/>",
         "level:1: ", "too large"},
        {MAP("<layer width='99999' height='99999'/>"), "level:2: ", "too large"},
        {"<map width='3' height='2'/>", "level:1: ", "\"tilewidth\" is missing"},
        {"<map width='3' height='2' orientation='round'/>", "level:1: ", "orientation 'round'"},
        {"<!DOCTYPE map [<!ENTITY a 'b'>]><map/>", "level:1: ", "entities"},
        {"<svg/>", "level:1: ", "its root is <svg>"},
        {"<tileset/>", "level: ", "a Tiled tileset, not a map"},
        {"{\"type\":\"world\",\"maps\":[]}", "level: ", "a Tiled world, not a map"},
        {HEAD "<layer>", "level:2: ", "cut off"},
    };
    check_refusals(cases, COUNT_OF(cases));
}

TEST(a_missing_tileset_draws_the_layers_to_choose_from) {
    check_refusals(&(refusal){MAP("<tileset firstgid='1' source='a.tsx'/>" LAYER("name='Rocks'",
                                                                                 "1,0,0,0,0,0")),
                              "level:2: ", "without it, and its layers are 'Rocks'"},
                   1);
}

TEST(a_warning_is_not_lost_among_many_notes) {
    char *text = repeat(HEAD, LAYER("name='Walls'", "1,0,0,0,0,0"), 210,
                        "<objectgroup><object name='far' x='99'/></objectgroup></map>");
    wend_level *level = parse_level(text, NULL);
    assert_mentions(wend_level_note(level, 201, NULL), "off the map");
    wend_level_destroy(level);
    free(text);
}

TEST(usual_names_are_the_ends_and_a_wrong_name_draws_the_right_ones) {
    wend_level *level = parse_level(
        MAP("<objectgroup><object name='Spawn Point' x='5' y='5'/><object name='Old well' x='15' "
            "y='5'/><object name='Exit' x='25' y='5'/></objectgroup>"),
        NULL);
    wend_error error;
    assert_cost(cost_between(level, "start", "goal"), 2);
    wend_level_place(level, "Well", &(wend_place){0}, &error);
    assert_mentions(error.message, "named 'Well' (it has 'Old well' and 4 more)");
    wend_level_place(level, "inn", &(wend_place){0}, &error);
    assert_mentions(error.message, "(it has 'Spawn Point', 'Old well', 'Exit', 'start', 'goal')");
    wend_level_destroy(level);
}

TEST(the_command_says_what_it_understood) {
    write_file("open.txt", MAP(LAYER("name='Floor'",
                                     "1,1,1,1,1,1") "<objectgroup name='Things'><object name='far' "
                                                    "x='99'/></objectgroup>"));
    write_file("endless", "<map infinite='1' width='9' height='9' tilewidth='8' "
                          "tileheight='8'><layer name='Collision'><data encoding='csv'><chunk "
                          "x='-2' y='-1' width='2' height='1'>0,1</chunk><chunk x='0' y='0' "
                          "width='2' height='1'>0,0</chunk></data></layer><layer name='Bare'><data "
                          "encoding='csv'/></layer></map>");
    write_file(
        "steps",
        "<map orientation='staggered' width='3' height='4' tilewidth='64' tileheight='32'>" LAYER(
            "name='Collision'", "0,0,0,0,0,0,0,1,0,0,0,0") "</map>");
    static const command_case cases[] = {
        {"wend path levels/village.tmx", 0, "3,4 to 12,9 costs 19.94975", ""},
        {"wend path levels/village.tmx --from well --to 15,1 --json", 0, "[[14,1],[15,1]]", ""},
        {"wend info levels/village.tmx", 0,
         "walls: 7 cells of layer 'Collision', which is a collision layer", ""},
        {"wend info levels/village.tmx --layer Collision --json", 0, "\"open\":153", ""},
        {"wend info levels/village.tmx --layer Obstacles --json", 0, "\"open\":154", ""},
        {"wend info levels/village.tmx --layer Sky", 2, "",
         "'Ground', 'Collision', 'Obstacles' (objects)"},
        {"wend info levels/village.tmx --hex odd-r", 2, "", "--hex cannot change a Tiled map"},
        {"wend path - < levels/quarry.tmj --world --from 256,16 --to 288,160", 0,
         "0,0 to 5,4 costs 19 ", ""},
        {"wend info open.txt", 0, "'Floor': 6 filled",
         "nothing blocks in this map; its layers are 'Floor', 'Things' (objects)"},
        {"wend info open.txt", 0, "tiled", "'far' is off the map"},
        {"wend info endless --json", 0, "\"size\":[4,2],\"open\":7", ""},
        {"wend path endless --world --from -9,-1 --to -1,1 --json", 0, "[[-2,-1],[-2,0],[-1,0]]",
         ""},
        {"wend info steps --cost '#=2' --json", 0, "\"size\":[3,4],\"open\":12", "nothing blocks"},
        {"wend path steps --from 1,0 --to 0,2 --json", 0,
         "\"cost\":2.000000,\"path\":[[1,0],[0,1],[0,2]]", ""},
        {"wend path steps --from 1,0 --to 0,2", 0, ". S .\n * . .\nE # .\n . . .\n", ""},
        {"wend path steps --from 1,0 --to 1,2", 1, "the goal 1,2 is on '#'", ""},
        {"wend path steps --from 1,0 --to 3,0", 2, "", "3,0 is off the map"},
        {"wend bake steps -o steps.wend && wend path steps.wend --world --from 96,16 --to 32,48", 0,
         "1,0 to 0,2 costs 2 ", ""},
    };
    check_commands(cases, COUNT_OF(cases));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_encoding_gives_the_same_cells),
        cmocka_unit_test(walls_and_costs_follow_the_conventions),
        cmocka_unit_test(objects_cover_the_cells_that_they_overlap),
        cmocka_unit_test(a_line_is_a_thin_wall),
        cmocka_unit_test(objects_that_share_a_name_are_numbered_in_order),
        cmocka_unit_test(tilesets_and_templates_come_from_an_archive_and_never_in_a_circle),
        cmocka_unit_test(bad_maps_are_refused_with_their_line_and_cause),
        cmocka_unit_test(a_missing_tileset_draws_the_layers_to_choose_from),
        cmocka_unit_test(a_warning_is_not_lost_among_many_notes),
        cmocka_unit_test(usual_names_are_the_ends_and_a_wrong_name_draws_the_right_ones),
        cmocka_unit_test(the_command_says_what_it_understood),
    };
    return RUN_IN_SCRATCH(tests);
}
