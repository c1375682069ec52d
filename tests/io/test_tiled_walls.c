// What blocks in a Tiled map: the vocabulary, signs that meet, the game's own convention, and
// geometry.
#include "command.h"
#include "tiled_maps.h"

#define FIRST "1,0,0,0,0,0"
#define NAMED(name) MAP(LAYER("name='" name "'", FIRST))
#define SET(more, tiles) "<tileset firstgid='1' " more ">" tiles "</tileset>"
#define SMALL(tiles) SET("tilewidth='10' tileheight='10'", tiles)
#define TILE(id, inside) "<tile id='" #id "'>" inside "</tile>"
#define SHAPE(more) "<objectgroup><object " more "/></objectgroup>"
#define TWO(a, x, b, y)                                                                            \
    "<properties><property name='" a "' value='" x "'/><property name='" b "' value='" y           \
    "'/></properties>"

/// Gid 1 is a lake, 2 a jetty, and 3 a rock.
#define HARBOUR                                                                                    \
    SMALL(TILE(0, PROPERTY("walkable", "false")) TILE(1, TWO("walkable", "true", "made", "wood"))  \
              TILE(2, PROPERTY("solid", "true")))
#define JETTY_OVER_ROCK MAP(HARBOUR LAYER("", "3,3,0,0,0,0") LAYER("name='Top'", "2,0,0,0,0,0"))

static void check_all(const char *const *texts, int count, const char *drawing) {
    for (int i = 0; i < count; i++)
        check_levels(&(level_case){texts[i], drawing, {{0}}}, 1);
}

TEST(names_are_matched_by_whole_words) {
    static const char *const walls[] = {
        NAMED("Piano Collision"),
        NAMED("lavaBlocking"),
        NAMED("obstacles3"),
        NAMED("Stone Walls"),
        NAMED("not walkable"),
        NAMED("NonWalkable"),
        NAMED("Solid rocks"),
        NAMED("mapcollisions"),
        NAMED("Collision (do not edit)"),
        NAMED("CollisionsAndTriggers"),
        NAMED("NoWalk"),
        MARKED("canWalk", "false"),
        MARKED("tile_type", "solid"),
        MAP("<objectgroup><object name='Wall 7' width='9' height='9'/></objectgroup>"),
        MARKED("can_collide", "yes"),
        MARKED("blocksMovement", "1"),
        MARKED("noCollide", "false"),
        MARKED("collision", "solid"),
        MARKED("kind", "wall")};
    static const char *const floors[] = {
        NAMED("Swallows"),           NAMED("noncolliding"),       NAMED("Walls no collision"),
        NAMED("collision_disabled"), NAMED("Wall shadows"),       MARKED("blocks_light", "true"),
        MARKED("wallHeight", "3"),   MARKED("collision", "none"), MARKED("collisionGroup", "1")};
    check_all(walls, COUNT_OF(walls), "#..\n...\n");
    check_all(floors, COUNT_OF(floors), "...\n...\n");
}

TEST(no_sign_hides_another_but_a_thing_s_own_replace_those_it_inherits) {
    static const char *const texts[] = {
        MAP(SMALL(TILE(0, TWO("solid", "true", "obstacle", "false"))) LAYER("", FIRST)),
        MAP(SMALL(TILE(0, PROPERTY("wall", "false") SHAPE("width='3' height='3'")))
                LAYER("", FIRST)),
        MAP(SMALL(TILE(0, "<properties><property name='body' type='class'>" PROPERTY(
                              "blocked", "true") "</property></properties>")) LAYER("", FIRST)),
        JSON_MAP("\"layers\":[{\"data\":[1,0,0,0,0,0],\"properties\":[{\"name\":\"body\",\"value\":"
                 "{\"inner\":{\"solid\":true}}}]}]"),
        MAP(SMALL("<tile id='0' type='wall'/>") "<objectgroup><object gid='1' y='10'/><object "
                                                "gid='1' type='rug' x='10' y='10'/></objectgroup>"),
        MAP(HARBOUR LAYER("", "1,1,0,0,0,0") LAYER("", "0,2,0,0,0,0")),
        MAP(SMALL(TILE(0, PROPERTY("cost", "0")) TILE(1, PROPERTY("cost", "2"))) LAYER("", FIRST)
                LAYER("", "2,0,0,0,0,0")),
        MAP(SMALL(TILE(0, SHAPE("width='3' height='3'")) TILE(
            1, SHAPE("type='navigation' width='9' height='9'"))) LAYER("", "1,2,0,0,0,0")),
        MAP(HARBOUR LAYER("", "2,2,2,2,2,2") LAYER("", FIRST))};
    check_all(texts, COUNT_OF(texts), "#..\n...\n");
}

TEST(a_property_for_one_side_blocks_it_and_turns_with_its_tile) {
    static const struct {
        const char *gid;
        wend_direction side;
    } cases[] = {{"1", WEND_WEST}, {"2147483649", WEND_EAST}, {"536870913", WEND_NORTH}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        char text[512];
        snprintf(text, sizeof text,
                 MAP(SMALL(TILE(0, PROPERTY("solidLeft", "true"))) LAYER("", "0,0,0,0,%s,0")),
                 cases[i].gid);
        wend_level *level = parse_level(text, NULL);
        for (int side = WEND_NORTH; side <= WEND_WEST; side += 2)
            assert_int_equal(wend_grid_side(wend_level_map(level), wend_xy(1, 1),
                                            (wend_direction)side) == WEND_SIDE_WALL,
                             side == cases[i].side);
        wend_level_destroy(level);
    }
}

TEST(signs_that_conflict_or_are_unclear_are_refused_unless_a_wall_is_there_anyway) {
    static const refusal cases[] = {
        {NAMED("Walls behind"), "level: ", "--wall 'Walls behind' or --floor 'Walls behind'"},
        {MARKED("collides", "sometimes"), "level: ", "the property 'collides'"},
        {MARKED("blocked", ""), "level: ", "the property 'blocked'"},
        {MARKED("blocks_movement_and_sight", "true"), "level: ", "may or may not"},
        {MARKED("cost", "5 gold"), "level: ", "the property 'cost'"},
        {MAP(SMALL(TILE(0, TWO("solid", "true", "walkable", "true"))) LAYER("", FIRST)),
         "level: ", "one that makes it block"},
        {MAP(HARBOUR LAYER("name='Obstacles'", "0,2,0,0,0,0")),
         "level: ", "at 1,0, a walkable tile is on layer 'Obstacles'"},
        {JETTY_OVER_ROCK, "level: ", "lies over a wall"}};
    check_refusals(cases, COUNT_OF(cases));
    check_levels(
        &(level_case){MAP(LAYER("name='Walls behind'", FIRST) LAYER("name='Solid'", FIRST)),
                      "#..\n...\n",
                      {{0}}},
        1);
}

TEST(a_game_can_state_its_own_convention) {
    static const struct {
        const char *text, *walls, *floors, *drawing;
    } cases[] = {{MAP(LAYER("name='Trees'", FIRST) LAYER("name='Pond'", "0,1,0,0,0,0")
                          LAYER("name='Solid'", "0,0,1,0,0,0")),
                  "trees, Pond", NULL, "###\n...\n"},
                 {NAMED("Walls"), NULL, "Walls", "...\n...\n"},
                 {MARKED("collides", "sometimes"), "collides=sometimes", NULL, "#..\n...\n"},
                 {MARKED("deep", "true"), "deep", NULL, "#..\n...\n"},
                 {MAP(SMALL("<tile id='0' type='hedge'/>") LAYER("", "1,2,0,0,0,0")), "hedge", NULL,
                  "#..\n...\n"},
                 {JETTY_OVER_ROCK, NULL, "made=wood", ".#.\n...\n"},
                 {MAP(SMALL("<tile id='0' type='WallClock'/>") LAYER("name='Solid'", "2,0,0,0,0,0")
                          LAYER("", "1,1,0,0,0,0")),
                  NULL, "WallClock", "#..\n...\n"},
                 {MAP(HARBOUR LAYER("", "3,3,0,0,0,0") LAYER("name='Planks, old'", "4,0,0,0,0,0")),
                  NULL, "Planks, old", ".#.\n...\n"},
                 {JETTY_OVER_ROCK, "solid", NULL, "##.\n...\n"}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        wend_level *level = wend_level_parse(
            cases[i].text, strlen(cases[i].text),
            &(wend_level_options){.walls = cases[i].walls, .floors = cases[i].floors});
        assert_non_null(level);
        assert_string_equal(draw_level(level), cases[i].drawing);
        wend_level_destroy(level);
    }
}

TEST(tiles_block_where_the_editor_shows_them) {
    static const level_case cases[] = {
        {MAP(SMALL(TILE(0, SHAPE("x='2' y='2' width='15' height='5'"))) LAYER("", FIRST)),
         "##.\n...\n",
         {{0}}},
        {MAP(SMALL("<tileoffset x='10' y='10'/>" TILE(0, PROPERTY("solid", "true")))
                 LAYER("", FIRST)),
         "...\n.#.\n",
         {{0}}},
        {MAP(SET("tilewidth='20' tileheight='20'", "") LAYER("name='Walls'", "0,0,0,0,1,0")),
         ".##\n.##\n",
         {{0}}},
        {MAP(SET("tilewidth='12' tileheight='12'", "") LAYER("name='Walls'", "0,0,0,0,1,0")),
         "...\n.#.\n",
         {{0}}},
        {MAP(WALLS("<object x='9.7' y='-0.2' width='10.6' height='10.4'/>")), ".#.\n...\n", {{0}}},
        {MAP(WALLS("<object x='9.7' width='0.2' height='10'/>")), "#..\n...\n", {{0}}},
        {"<map orientation='isometric' width='3' height='2' tilewidth='20' tileheight='10'>" SET(
             "tilewidth='40' tileheight='50'",
             "") "<objectgroup name='Walls'><object gid='1' x='30' y='20'/></objectgroup></map>",
         ".##\n.##\n",
         {{0}}}};
    check_levels(cases, COUNT_OF(cases));
}

TEST(the_command_blocks_empty_cells_and_shows_what_is_in_doubt) {
    write_file("islands", MAP(LAYER("name='Ground 1'", "1,0,1,1,0,1")));
    write_file("mask",
               MAP(LAYER("name='Art'", "1,1,1,1,1,1") LAYER("name='Walkable'", "1,0,1,1,0,1")));
    write_file("padded", "<map infinite='1' width='3' height='1' tilewidth='8' "
                         "tileheight='8'><layer name='Grass'><data encoding='csv'><chunk x='0' "
                         "y='0' width='3' height='2'>1,0,1,0,0,0</chunk></data></layer>"
                         "<layer name='Solid'><data encoding='csv'><chunk x='0' y='0' width='3' "
                         "height='2'>0,1,0,0,0,0</chunk></data></layer></map>");
    write_file("named", MAP(SET("name='Obstacles'", "") LAYER("", FIRST)));
    write_file("unclear", MAP(SMALL("<tile id='0' type='fern'>" PROPERTY("rare", "true") "</tile>")
                                  LAYER("name='Plants'", FIRST) LAYER("name='Wall tops'", FIRST)));
    static const command_case cases[] = {
        {"wend path islands --from 0,0 --to 2,0 --json", 1, "unreachable", ""},
        {"wend path islands --from 0,0 --to 2,0 --cost '(empty)=1'", 0, "costs 2 ",
         "nothing blocks"},
        {"wend path mask --from 0,0 --to 2,0 --json", 1, "unreachable", ""},
        {"wend path padded --from 0,0 --to 2,0 --json", 1, "unreachable", ""},
        {"wend path unclear --from 1,0 --to 2,0", 2, "", "--wall 'Wall tops'"},
        {"wend path unclear --from 1,0 --to 2,0 --wall 'Wall tops'", 0, "costs 1 ", ""},
        {"wend path unclear --from 1,0 --to 2,0 --wall 'Wall tops,Hedges'", 2, "",
         "--wall names 'Hedges'"},
        {"wend info unclear", 0, "layers that were not used: 'Plants'",
         "may or may not mean walls"},
        {"wend path named --from 1,0 --to 0,0", 2, "", "--wall 'Obstacles'"},
        {"wend path named --from 1,0 --to 0,0 --json --wall Obstacles", 1, "blocked_goal", ""},
        {"wend path named --from 1,0 --to 0,0 --floor Obstacles", 0, "costs 1 ", "nothing blocks"},
        {"wend info unclear", 0, "classes that were not used: 'fern'", "warning"},
        {"wend info unclear", 0, "properties that were not used: 'rare'", "warning"}};
    check_commands(cases, COUNT_OF(cases));
}

#define TERRAINS(second)                                                                           \
    SMALL("<wangsets><wangset name='Land'><wangcolor name='Meadow'/>" second                       \
          "<wangtile tileid='0' wangid='0,1,0,2,0,1,0,1'/>"                                        \
          "<wangtile tileid='1' wangid='0,1,0,1,0,1,0,1'/></wangset></wangsets>")                  \
    LAYER("", "1,2,2,2,2,2")

TEST(a_tile_blocks_if_any_of_its_terrains_does) {
    static const char *const texts[] = {
        MAP(TERRAINS("<wangcolor name='Cliff'>" PROPERTY("collides", "true") "</wangcolor>")),
        MAP(TERRAINS("<wangcolor name='Brick wall'/>")),
        JSON_MAP("\"tilesets\":[{\"firstgid\":1,\"tiles\":[{\"id\":0}],\"wangsets\":[{\"colors\":[{"
                 "\"class\":\"solid\"}],\"wangtiles\":[{\"tileid\":0,\"wangid\":[1,0,0,0,0,0,0,0]}]"
                 "}]}],\"layers\":[{\"data\":[1,2,0,0,0,0]}]")};
    check_all(texts, COUNT_OF(texts), "#..\n...\n");
}

TEST(pictures_keep_their_aspect_and_turn_on_hexes) {
    static const level_case cases[] = {
        {MAP(SET("tilewidth='10' tileheight='20' fillmode='preserve-aspect-fit'", "")
                 WALLS("<object gid='1' y='20' width='30' height='20'/>")),
         ".#.\n.#.\n",
         {{0}}},
        // The tile is flipped diagonally, and its offset is not.
        {MAP(SET("tilewidth='10' tileheight='20'", "<tileoffset x='10'/>")
                 LAYER("name='Walls'", "0,0,0,536870913,0,0")),
         "...\n.##\n",
         {{0}}}};
    check_levels(cases, COUNT_OF(cases));
    // Both flags make half a turn, which takes a shape from the tile's right to its left.
    write_file(
        "turned",
        "<map orientation='hexagonal' staggeraxis='y' staggerindex='odd' "
        "hexsidelength='5' width='3' height='1' tilewidth='10' tileheight='10'>" SET(
            "tilewidth='30' tileheight='10'", TILE(0, SHAPE("x='24' y='4' width='2' height='2'")))
            LAYER("", "805306369,0,0") "</map>");
    static const command_case commands[] = {
        {"wend path turned --from 1,0 --to 2,0", 0, "costs 1 ", ""},
        {"wend path turned --from 1,0 --to 0,0 --json", 1, "blocked_goal", ""}};
    check_commands(commands, COUNT_OF(commands));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_are_matched_by_whole_words),
        cmocka_unit_test(no_sign_hides_another_but_a_thing_s_own_replace_those_it_inherits),
        cmocka_unit_test(a_property_for_one_side_blocks_it_and_turns_with_its_tile),
        cmocka_unit_test(
            signs_that_conflict_or_are_unclear_are_refused_unless_a_wall_is_there_anyway),
        cmocka_unit_test(a_game_can_state_its_own_convention),
        cmocka_unit_test(tiles_block_where_the_editor_shows_them),
        cmocka_unit_test(the_command_blocks_empty_cells_and_shows_what_is_in_doubt),
        cmocka_unit_test(a_tile_blocks_if_any_of_its_terrains_does),
        cmocka_unit_test(pictures_keep_their_aspect_and_turn_on_hexes),
    };
    return RUN_IN_SCRATCH(tests);
}
