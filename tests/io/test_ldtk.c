// LDtk projects: levels, layers, values and entities. The texts here have ' for ".
#include "command.h"

#define WALL WEND_IMPASSABLE

#define LAYER_AT(name, type, uid, size, x, rest)                                                   \
    "{'__identifier':'" name "','__type':'" type "','layerDefUid':" #uid                           \
    ",'__cWid':4,'__cHei':1,'__gridSize':" #size ",'__pxTotalOffsetX':" #x                         \
    ",'__pxTotalOffsetY':0,\n" rest "}"
#define VALUES(name, uid, cells) LAYER_AT(name, "IntGrid", uid, 16, 0, "'intGridCsv':[" cells "]")
#define TILES(name)                                                                                \
    LAYER_AT(name, "Tiles", 9, 16, 0, "'gridTiles':[{'px':[16,0]},{'px':[16,0]},{'px':[48,0]}]")
#define ENTITIES(size, x, list)                                                                    \
    LAYER_AT("Things", "Entities", 9, size, x, "'entityInstances':[" list "]")
#define LEVEL(name, layers)                                                                        \
    "{'identifier':'" name "','worldX':32,'worldY':-64,'layerInstances':[" layers "]}"

/// Layers of uid 1 have walls, of 2 rocks and ladders, of 3 no names, of 4 a group of walls, and of
/// 5 say whether they are walkable. The tileset has tags.
#define HEAD                                                                                       \
    "{'jsonVersion':'1.5.3','defs':{'layers':["                                                    \
    "{'uid':1,'intGridValues':[{'value':2,'identifier':'StoneWalls'},{'value':1,'identifier':'"    \
    "goo'},{'value':3,'identifier':'bg_wall'}]},"                                                  \
    "{'uid':2,'intGridValues':[{'identifier':'rock'},{'identifier':'ladder'}]},"                   \
    "{'uid':3,'intGridValues':[{'value':1,'identifier':null}]},"                                   \
    "{'uid':4,'intGridValuesGroups':[{'uid':7,'identifier':'Solids'}],'intGridValues':[{'value':"  \
    "1,'identifier':'ice'},{'value':2,'identifier':'brick','groupUid':7}]},"                       \
    "{'uid':5,'intGridValues':[{'identifier':'not_walkable'},{'identifier':'walkable'}]}],"        \
    "'enums':[{'uid':8,'identifier':'Collision'}],'tilesets':[{'uid':7,'tagsSourceEnumUid':8,"     \
    "'enumTags':[{'enumValueId':'Half','tileIds':[0]}]},"                                          \
    "{'uid':6,'enumTags':[{'enumValueId':'Solid','tileIds':[1,3]},"                                \
    "{'enumValueId':'Passable','tileIds':[2,3]},{'enumValueId':'Lava','tileIds':[4]}],"            \
    "'customData':[{'tileId':5,'data':'collision: slope'},{'tileId':6,'data':'{hp: 3, solid: "     \
    "true}'},{'tileId':7,'data':'solid=false'}]}]},\n"
#define PROJECT(layers) HEAD "'levels':[" LEVEL("One", layers) "]}"

static wend_error error;

static const char *quoted(const char *text) {
    static char json[4096];
    assert_true(snprintf(json, sizeof json, "%s", text) < (int)sizeof json);
    for (char *at = json; (at = strchr(at, '\'')) != NULL;)
        *at = '"';
    return json;
}

static wend_level *parse(const char *text, wend_level_options options) {
    error = (wend_error){0};
    options.name = "game.ldtk";
    options.error = &error;
    return wend_level_parse(quoted(text), strlen(text), &options);
}

TEST(names_tell_what_blocks_and_the_notes_tell_why) {
    static const struct {
        const char *text, *drawing, *note, *layer;
        wend_named_cost cost;
    } cases[] = {
        {.text = PROJECT(VALUES("Collisions", 1, "0,1,2,3")),
         ".###\n",
         "walls: 'goo', 'StoneWalls', 'bg_wall'"},
        {.text = PROJECT(VALUES("Ground", 4, "0,1,2,0")), "..#.\n", "walls: 'brick'; open: 'ice'"},
        {.text = PROJECT(VALUES("Collisions", 2, "0,1,2,9")),
         ".#.#\n",
         "\nlayer 'Collisions' is used; walls: 'rock', '9'"},
        {.text = PROJECT(VALUES("A", 3, "0,0,0,0") "," VALUES("B", 3, "1,0,0,0")),
         "#...\n",
         "warning: layer 'B' is used as a guess"},
        {.text = PROJECT(VALUES("A", 3, "1,0,0,0") "," VALUES("B", 1, "0,2,0,0")),
         ".#..\n",
         "not used: 'A/1'"},
        {.text = PROJECT(VALUES("Obstacles", 3, "1,0,1,0") "," VALUES("B", 1, "1,2,0,0")),
         "###.\n",
         "'Obstacles' is used"},
        {.text = PROJECT(VALUES("A", 1, "2,0,0,0") "," LAYER_AT("Walls", "IntGrid", 3, 8, 0,
                                                                "'intGridCsv':[0,1,0,0]")),
         "##..\n",
         "layer 'Walls' is used"},
        {.text = PROJECT(LAYER_AT("A", "IntGrid", 2, 16, 0,
                                  "'intGrid':[{'coordId':2,'v':0},{'coordId':0,'v':1}]")),
         "..#.\n",
         "walls: 'rock'; open: 'ladder'"},
        {.text = PROJECT(TILES("Walls")), ".#.#\n", "walls: 'tile'"},
        {.text = PROJECT(TILES("Art") "," VALUES("Walls", 2, "2,0,0,0")),
         "....\n",
         "the layers are 'Art', 'Walls'"},
        {.text = PROJECT(ENTITIES(16, 0, "")), "....\n", "warning: nothing blocks"},
        {.text = PROJECT(TILES("Art") "," VALUES("A", 1, "2,0,0,0")),
         ".#.#\n",
         "as --layer says",
         "art"},
        {.text = PROJECT(VALUES("A", 1, "2,0,0,0") "," VALUES("B", 3, "0,1,0,0")),
         ".#..\n",
         "not used: 'A/StoneWalls'",
         "B"},
        {PROJECT(VALUES("A", 1, "0,1,2,0")), ".5#.\n", "open: 'goo'", NULL, {"Goo", 5}},
        {PROJECT(VALUES("A", 1, "0,0,2,3")), "..##\n", "'StoneWalls', '3'", NULL, {"3", WALL}},
        {PROJECT(VALUES("A", 1, "2,0,0,0") "," VALUES("B", 2, "2,2,1,0")),
         "#4..\n",
         "open: 'ladder'",
         NULL,
         {"ladder", 4}},
        {.text = LEVEL("Alone", VALUES("A", 1, "0,1,2,0")),
         ".##.\n",
         "warning: values are named by their numbers"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        wend_level *level =
            parse(cases[i].text, (wend_level_options){.layer = cases[i].layer,
                                                      .costs = &cases[i].cost,
                                                      .cost_count = cases[i].cost.terrain != NULL});
        assert_string_equal(error.message, "");
        assert_mentions(notes_of(level), cases[i].note);
        assert_string_equal(draw_level(level), cases[i].drawing);
        wend_level_destroy(level);
    }
}

#define TAGGED(name, first, second)                                                                \
    LAYER_AT(name, "Tiles", 9, 16, 0,                                                              \
             "'__tilesetDefUid':6,'gridTiles':[{'px':[0,0],'t':" #first                            \
             "},{'px':[16,0],'t':" #second "}]")
#define THING(name, rest)                                                                          \
    ENTITIES(16, 0,                                                                                \
             "{'__identifier':'" name                                                              \
             "','px':[32,16],'__pivot':[0.5,1],'width':32,'height':16" rest "}")
#define FIELD(name, value) ",'fieldInstances':[{'__identifier':'" name "','__value':" value "}]"

TEST(all_signs_of_walls_count_together_with_the_callers) {
    static const struct {
        const char *text, *drawing, *walls, *floors, *layer;
    } cases[] = {
        {.text = PROJECT(VALUES("Collisions", 5, "1,2,0,0")), "#...\n"},
        {.text = PROJECT(TILES("Walls") "," VALUES("Obstacles", 3, "1,0,0,0")), "##.#\n"},
        {.text = PROJECT(VALUES("Walls", 1, "0,0,0,0") "," TILES("Obstacles")), ".#.#\n"},
        {.text = PROJECT(VALUES("Walkable", 3, "1,1,0,1") "," TILES("Art")), "..#.\n"},
        {.text = PROJECT(VALUES("Walkable", 3, "1,1,1,0") "," TILES("Walls")), ".#.#\n"},
        {.text = PROJECT(TILES("Floor") "," TAGGED("Art", 0, 0)), "..#.\n"},
        {.text = PROJECT(VALUES("A", 2, "1,0,0,0") "," VALUES("Walls", 2, "0,1,0,0")), ".#..\n"},
        {.text = PROJECT(TILES("Wall_trim") "," TILES("Walls")), ".#.#\n"},
        {.text = PROJECT(TAGGED("Art", 0, 1)), ".#..\n"},
        {.text = PROJECT(TAGGED("Art", 7, 6)), ".#..\n"},
        {.text = PROJECT(THING("Crate", FIELD("type", "'wall'"))), ".##.\n"},
        {.text = PROJECT(TAGGED("Walls", 0, 2)), "#...\n"},
        {.text = PROJECT(THING("SecretWall", "")), ".##.\n"},
        {.text = PROJECT(THING("Crate", ",'__tags':['solid']")), ".##.\n"},
        {.text = PROJECT(THING("Crate", FIELD("walkable", "false"))), ".##.\n"},
        {.text = PROJECT(THING("Crate", FIELD("solid", "false"))), "....\n"},
        {.text = PROJECT(THING("Crate", "") "," TILES("Walls")), ".###\n", "crate"},
        {.text = PROJECT(TILES("Trees") "," VALUES("A", 3, "1,0,0,0")), "##.#\n", "Trees"},
        {.text = PROJECT(THING("Door", FIELD("locked", "true"))), ".##.\n", "locked=true"},
        {.text = PROJECT(TAGGED("Art", 4, 1)), "#...\n", "Lava", "Solid"},
        {.text = PROJECT(TILES("Trees") "," VALUES("Walls", 3, "1,0,0,0")),
         ".#.#\n",
         "Trees",
         "Walls"},
        {.text = PROJECT(VALUES("A", 1, "0,1,2,3")), ".##.\n", "A=1", "bg_wall"},
        {.text = PROJECT(THING("Wall", "") "," TILES("Walls")), ".#.#\n", .layer = "Walls"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        wend_level *level = parse(cases[i].text, (wend_level_options){.walls = cases[i].walls,
                                                                      .floors = cases[i].floors,
                                                                      .layer = cases[i].layer});
        assert_string_equal(error.message, "");
        assert_string_equal(draw_level(level), cases[i].drawing);
        wend_level_destroy(level);
    }
}

TEST(walls_in_doubt_are_refused_until_the_caller_settles_them) {
    static const struct {
        const char *text, *cause, *name;
    } cases[] = {
        {PROJECT(VALUES("A", 1, "0,1,2,0")), "give --wall goo or --floor goo", "goo"},
        {PROJECT(TILES("Wall_trim")), "may or may not mean walls", "Wall_trim"},
        {PROJECT(TILES("Ground")), "may or may not mean walls", "Ground"},
        {PROJECT(TILES("Art")), "nothing blocks", "Art"},
        {PROJECT(TAGGED("Art", 0, 3) "," VALUES("Walls", 3, "0,0,0,1")), "both wall and floor",
         "Solid"},
        {PROJECT(TAGGED("Art", 1, 5)), "give --wall collision or", "collision"},
        {PROJECT(LAYER_AT(
             "Art", "Tiles", 9, 16, 0,
             "'__tilesetDefUid':7,'gridTiles':[{'px':[0,0],'t':0}]") "," VALUES("Walls", 3,
                                                                                "0,0,0,1")),
         "may or may not mean walls", "Half"},
        {PROJECT(THING("Wall", FIELD("solid", "false"))), "both wall and floor", "Wall"},
        {PROJECT(VALUES("A", 3, "1,0,0,0") "," VALUES("B", 3, "0,1,0,0")), "one of several", "A"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        assert_null(parse(cases[i].text, (wend_level_options){0}));
        check_message(&error, "game.ldtk: ", cases[i].cause);
        const wend_level_options remedies[] = {
            {.survey = true}, {.walls = cases[i].name}, {.floors = cases[i].name}};
        for (int j = 0; j < COUNT_OF(remedies); j++) {
            wend_level *level = parse(cases[i].text, remedies[j]);
            assert_string_equal(error.message, "");
            wend_level_destroy(level);
        }
    }
}

TEST(a_level_goes_by_its_name_or_its_worlds_too) {
    static const char text[] = HEAD "'levels':[],'worlds':[{'identifier':'Up','levels':[" LEVEL(
        "A",
        VALUES("L", 1, "2,0,0,0")) "," LEVEL("B",
                                             VALUES("L", 1,
                                                    "0,2,0,0")) "]},{'identifier':'Down','levels':"
                                                                "[" LEVEL("A",
                                                                          VALUES("L", 1,
                                                                                 "0,0,2,0")) "]}]}";
    static const char *const cases[][2] = {{NULL, "#...\n"}, {"b", ".#..\n"}, {"Down/A", "..#.\n"}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        wend_level *level = parse(text, (wend_level_options){.level = cases[i][0]});
        assert_string_equal(draw_level(level), cases[i][1]);
        assert_int_equal(
            strstr(notes_of(level), "warning: the level is 'A', the first of 3") != NULL, i == 0);
        wend_level_destroy(level);
    }
    assert_null(parse(text, (wend_level_options){.level = "A"}));
    check_message(&error, "game.ldtk: several levels are named 'A'", "'Up/A', 'Up/B', 'Down/A'");
    assert_null(parse(text, (wend_level_options){.level = "C"}));
    check_message(&error, "game.ldtk: no level is named 'C'", "'Up/B'");
    assert_null(parse(text, (wend_level_options){.layer = "M"}));
    check_message(&error, "game.ldtk: no layer of cells is named 'M'", "takes 'L'");
}

#define SHIFTED LAYER_AT("A", "IntGrid", 1, 16, 4, "'intGridCsv':[0,0,2,0]")

TEST(world_positions_are_the_editors_pixels) {
    static const struct {
        const char *text;
        wend_frame frame;
        wend_vec middle;
    } cases[] = {
        {.text = PROJECT(SHIFTED), .middle = {60, -56, 0}},
        {PROJECT(SHIFTED), {.cell_size.x = 1, .axes = WEND_Y_UP}, {3.75, 0, -3.5}},
        {PROJECT(SHIFTED), {.flip_rows = true}, {60, 56, 0}},
        {PROJECT(SHIFTED), {.origin.x = 100}, {124, 8, 0}},
        {.text = HEAD "'worldLayout':'LinearVertical','levels':[" LEVEL("A", SHIFTED) "]}",
         .middle = {28, 8, 0}},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        wend_level *level = parse(cases[i].text, (wend_level_options){.frame = cases[i].frame});
        assert_non_null(level);
        const wend_vec at = wend_map_to_world(wend_level_map(level), wend_xy(1, 0));
        assert_true(at.x == cases[i].middle.x && at.y == cases[i].middle.y &&
                    at.z == cases[i].middle.z);
        wend_level_destroy(level);
    }
}

TEST(entities_are_places_in_the_cells_where_they_stand) {
    wend_level *level = parse(
        PROJECT(ENTITIES(
            16, 0,
            "{'__identifier':'Player','__grid':[1,0],'px':[24,16]},"
            "{'__identifier':'Key','px':[48,0],'fieldInstances':[{'__identifier':'Name','__"
            "value':'gold'}]},"
            "{'__identifier':'Bird','__grid':[0,0],'px':[-3,0]}") "," ENTITIES(8, 16,
                                                                               "{'__identifier'"
                                                                               ":'Key','__grid'"
                                                                               ":[2,1],'px':["
                                                                               "16,8]}") "," VALUES("A",
                                                                                                    1,
                                                                                                    "2,0,0,0")),
        (wend_level_options){0});
    static const struct {
        const char *name;
        int32_t x;
    } places[] = {{"Player", 1}, {"Key#1", 3}, {"gold", 3}, {"Key#2", 2}, {"start", 1}};
    assert_mentions(notes_of(level), "warning: entities that lie off the map are left out: 'Bird'");
    for (int i = 0; i < COUNT_OF(places); i++) {
        wend_place place;
        assert_string_equal(wend_level_place_name(level, i), places[i].name);
        assert_status(wend_level_place(level, places[i].name, &place, NULL), WEND_OK);
        assert_place(place, places[i].x, 0);
    }
    assert_null(wend_level_place_name(level, COUNT_OF(places)));
    assert_status(wend_level_place(level, "Key", &(wend_place){0}, &error), WEND_ERROR_ARGUMENT);
    assert_mentions(error.message, "2 places named 'Key'; choose from 'Key#1' to 'Key#2'");
    wend_level_destroy(level);
}

TEST(a_bad_project_is_refused_with_line_and_cause) {
    static const refusal cases[] = {
        {HEAD "'levels':[]}", "game.ldtk:1: ", "no \"levels\""},
        {HEAD "'levels':[{'layerInstances':null}]}", "game.ldtk:2: ", "\"layerInstances\""},
        {PROJECT(""), "game.ldtk:2: ", "1 to 256 layers"},
        {PROJECT(VALUES("A", 1, "0,0,0")), "game.ldtk:3: ", "3 values for 4 x 1 cells"},
        {PROJECT(VALUES("A", 1, "0,0,\n-1,0")), "game.ldtk:4: ", "item 3 of layer 'A'"},
        {PROJECT(VALUES("A", 1, "0,'1',0,0")), "game.ldtk:3: ", "item 2 of layer 'A'"},
        {PROJECT(VALUES("A", 8, "0,0,0,0")), "game.ldtk:2: ", "\"layerDefUid\""},
        {PROJECT(LAYER_AT("A", "IntGrid", 1, 0, 0, "'a':0")),
         "game.ldtk:2: ", "\"__gridSize\" must be"},
        {PROJECT(LAYER_AT("A", "Sound", 1, 8, 0, "'a':0")), "game.ldtk:2: ", "not 'Sound'"},
        {PROJECT(LAYER_AT("A", "IntGrid", 1, 8, 0, "'intGrid':[{'coordId':4,'v':0}]")),
         "game.ldtk:3: ", "outside"},
        {PROJECT(ENTITIES(16, 0, "{'__identifier':'A'}")), "game.ldtk:3: ", "\"px\""},
        {PROJECT("{'__type':'Tiles','__cWid':4097,'__cHei':4096,'__gridSize':1,'__pxTotalOffsetX'"
                 ":0,'__pxTotalOffsetY':0}"),
         "game.ldtk:2: ", "too large"},
        {"{'uniqueIdentifer':'a','layers':['a.png']}", "game.ldtk:1: ", "simplified export"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        assert_null(parse(cases[i].text, (wend_level_options){0}));
        check_message(&error, cases[i].where, cases[i].cause);
    }
}

TEST(the_command_walks_between_entities_before_and_after_a_bake) {
    static const command_case cases[] = {
        {"wend path levels/mill.ldtk --level Cellar --moves 4", 0, "1,1 to 4,1 costs 5 in", ""},
        {"cat levels/mill.ldtk | wend path - --to Chest#2 --moves 4", 0, "costs 5 in",
         "the first of 2"},
        {"wend path levels/mill.ldtk --level Cellar --world --from 310,20 --to 330,40", 0,
         "1,1 to 2,2", ""},
        {"wend info levels/mill.ldtk --grey", 2, "", "--grey has no meaning in the format 'ldtk'"},
        {"wend info levels/yard.json --level a", 2, "",
         "--level has no meaning in the format 'scene'"},
        {"wend bake levels/mill.ldtk -o m.wend >b 2>&1; wend info levels/mill.ldtk --bake --json "
         ">a 2>b;"
         "wend info m.wend --json | tee b; cmp a b",
         0, "\"layers\":[{\"name\":\"Ground\",\"filled\":81}],\"notes\":[\"the level is 'Mill'",
         "warning: the level is"},
    };
    check_commands(cases, COUNT_OF(cases));
}

enum { FILE_NAME, WORLD, LEVEL_NAME, WIDTH, HEIGHT, LAYER_NAME, FILLED, COUNTS, COLUMNS };

/// Each value is priced by its number, which gives it a terrain of that name.
static void check_published(char *const row[COLUMNS]) {
    static const wend_named_cost costs[] = {{"1", 2}, {"2", 3}, {"3", 4}};
    char path[300];
    char name[300];
    snprintf(path, sizeof path, "ldtk/%s", row[FILE_NAME]);
    snprintf(name, sizeof name, "%s/%s", strcmp(row[WORLD], "-") ? row[WORLD] : "",
             row[LEVEL_NAME]);
    wend_level *level =
        wend_level_load(in_data(path), &(wend_level_options){.costs = costs,
                                                             .cost_count = COUNT_OF(costs),
                                                             .level = name + (*name == '/'),
                                                             .layer = row[LAYER_NAME]});
    assert_non_null(level);
    assert_place(wend_map_bounds(wend_level_map(level)).max,
                 (int32_t)strtol(row[WIDTH], NULL, 10) - 1,
                 (int32_t)strtol(row[HEIGHT], NULL, 10) - 1);
    int64_t filled = -1;
    const char *layer;
    for (int32_t i = 0; (layer = wend_level_layer(level, i, &filled)) != NULL &&
                        strcmp(layer, row[LAYER_NAME]) != 0;)
        i++;
    assert_non_null(layer);
    assert_int_equal(filled, strtol(row[FILLED], NULL, 10));
    char counts[200] = "";
    for (int terrain = WEND_WALL; terrain < 256; terrain++)
        if (wend_level_terrain_count(level, (wend_terrain)terrain) > 0)
            snprintf(counts + strlen(counts), sizeof counts - strlen(counts), ",%s:%lld",
                     wend_level_terrain_name(level, (wend_terrain)terrain),
                     (long long)wend_level_terrain_count(level, (wend_terrain)terrain));
    assert_string_equal(*counts ? counts + 1 : "-", row[COUNTS]);
    wend_level_destroy(level);
}

TEST(published_projects_have_their_sizes_and_values) {
    assert_true(check_table("ldtk/expected.tsv", COLUMNS, check_published) > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_tell_what_blocks_and_the_notes_tell_why),
        cmocka_unit_test(all_signs_of_walls_count_together_with_the_callers),
        cmocka_unit_test(walls_in_doubt_are_refused_until_the_caller_settles_them),
        cmocka_unit_test(a_level_goes_by_its_name_or_its_worlds_too),
        cmocka_unit_test(world_positions_are_the_editors_pixels),
        cmocka_unit_test(entities_are_places_in_the_cells_where_they_stand),
        cmocka_unit_test(a_bad_project_is_refused_with_line_and_cause),
        cmocka_unit_test(the_command_walks_between_entities_before_and_after_a_bake),
        cmocka_unit_test(published_projects_have_their_sizes_and_values),
    };
    return RUN_IN_SCRATCH(tests);
}
