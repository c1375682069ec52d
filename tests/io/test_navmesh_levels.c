// Levels as navigation meshes: .mesh files, and grids, scenes and Tiled maps that are made into
// one.
#include "files.h"
#include "tiled_maps.h"

#define SQUARE "4 1\n0 0 0\n2 0 0\n2 2 0\n0 2 0\n"
/// Two squares side by side with a strip along the top. `middle` lies between the squares.
#define ROOMS(middle)                                                                              \
    "mesh 3 8 3\n0 0 2 0 4 0 0 2 2 2 4 2 0 3 4 3\n1 4 1 2 5 4 0 0 " middle " 3\n"                  \
    "1 4 2 5 6 3 0 1 3 0\n1 5 4 5 6 8 7 0 1 2 0 0\n"

static wend_level *parse_mesh(const char *text, wend_level_options options) {
    wend_error error = {0};
    options.navmesh = true;
    options.error = &error;
    wend_level *level = wend_level_parse(text, strlen(text), &options);
    assert_string_equal(error.message, "");
    assert_int_equal(wend_map_type_of(wend_level_map(level)), WEND_MAP_NAVMESH);
    return level;
}

static double length_on(const wend_level *level, wend_vec from, wend_vec to) {
    const wend_map *map = wend_level_map(level);
    wend_search *search = wend_search_create(map, NULL);
    wend_path path;
    wend_find(search, wend_ground_place(map, from), wend_ground_place(map, to), NULL, &path);
    wend_search_destroy(search);
    return path.status == WEND_FOUND ? path.cost : -1;
}

typedef struct length_case {
    const char *text;
    double x0, y0, x1, y1, length;
    wend_level_options options;
} length_case;

static void check_lengths(const length_case *cases, int count) {
    for (const length_case *c = cases; c < cases + count; c++) {
        wend_level *level = parse_mesh(c->text, c->options);
        const double length =
            length_on(level, (wend_vec){c->x0, c->y0, 0}, (wend_vec){c->x1, c->y1, 0});
        if (fabs(length - c->length) > 0.002)
            fail_msg("the length is %f, not %f, in:\n%s", length, c->length, c->text);
        wend_level_destroy(level);
    }
}

#define PLAIN .options.navmesh = true
#define Y_UP .options.frame.axes = WEND_Y_UP

TEST(both_versions_are_read_with_any_white_space) {
    static const length_case cases[] = {
        {"mesh\n2\n" SQUARE "4 0 1 2 3 -1 -1 -1 -1\n", 0, 0, 1.5, 2, 2.5, PLAIN},
        {"\xEF\xBB\xBFmesh\r\n\r\n2\t4 1 0 0 0 2 0 0\r\n2\r\n2 0 0 2 0 4 3 2 1 0 -1 -1 -1 -1", 0, 0,
         1.5, 2, 2.5, Y_UP},
        {ROOMS("2"), 1, 1, 3, 1, 2, PLAIN},
        {"mesh 3 4 2 0 0 2 0 2 2 0 2 1 3 1 2 3 -2 0 0 0 3 1 3 4 0 -1 0", 1.5, 0.5, 0.5, 1.5, -1,
         PLAIN},
        {"mesh 3 3 1 5e8 0 500000004 0 5e8 4 1 3 1 2 3 0 0 0", 5e8, 0, 5e8, 3.25, 3.25, PLAIN},
    };
    check_lengths(cases, COUNT_OF(cases));
}

TEST(a_wall_between_two_open_faces_stays_a_wall) {
    static const length_case cases[] = {
        {ROOMS("-2"), 1, 1, 3, 1, 2.828427, PLAIN},
        {ROOMS("0"), 3, 1, 1, 1, 2.828427, Y_UP},
        // The faces share no vertex, and only a part of a side.
        {"mesh 2 6 2 0 0 0 2 0 0 2 9 0 2 8 0 4 8 0 2 20 0 3 0 1 2 -1 -1 -1 3 3 4 5 -1 -1 -1", 1.9,
         8.2, 2.1, 8.2, -1, PLAIN},
    };
    check_lengths(cases, COUNT_OF(cases));
}

TEST(a_bad_mesh_file_is_refused_where_it_goes_wrong) {
    static const refusal cases[] = {
        {"mesh\n", "level:1: ", "cut off in the header"},
        {"mesh\n1\n" SQUARE, "level:2: ", "the header needs a version from 2 to 3, not '1'"},
        {"mesh 2\n-4 1\n", "level:2: ", "a count of vertices from 3 up"},
        {"mesh 2\n2000000000 2000000000\n0 0 0\n", "level:3: ", "cut off in vertex 1"},
        {"mesh 2\n4 1\n0 nan 0\n", "level:3: ", "vertex 0 needs a coordinate, not 'nan 0'"},
        {"mesh 2\n" SQUARE "4 0 1 2 4", "level:7: ", "polygon 0 needs a vertex from 0 to 3"},
        {"mesh 2\n" SQUARE "2 0 1 -1 -1", "level:7: ", "a count of vertices from 3 up"},
        {"mesh 2\n" SQUARE "3 0 1 2 -1 -1 1", "level:7: ", "a neighbour from -1 to 0"},
        {"mesh 2\n" SQUARE "3 0 1 2 -1 -1", "level:7: ", "cut off in polygon 0"},
        {"mesh 2\n" SQUARE "3 0 1 2 -1 -1 -1\n3", "level:8: ", "follows the last"},
        {"mesh 3 3 1 0 0 1 0 1 1\n2 3 1 2 3 0 0 0", "level:2: ", "polygon 1 needs a flag"},
        {"mesh 3 3 1 0 0 1e12 0 1 1 1 3 1 2 3 0 0 0", "level: ", "from the origin"},
    };
    check_refusals(cases, COUNT_OF(cases));
    const char *whole = ROOMS("-2");
    for (size_t size = 4; size + 1 < strlen(whole); size++)
        assert_null(wend_level_parse(whole, size, NULL));
}

#define SCENE(more) "{\"bounds\":[0,0,8.5,4]," more "}"
#define SIDE(toward) "\"sides\":[{\"position\":[4.2,0.2],\"toward\":\"" toward "\""

TEST(grids_and_scenes_keep_their_outlines_costs_and_links) {
    static const length_case cases[] = {
        {"...\n.#.\n", 0, 2, 3, 2, 3.828427, PLAIN},
        {"...\n.#.\n", 10, 4, 16, 4, 7.656854,
         .options.frame = {.origin = {10, 0, 0}, .cell_size.x = 2}},
        {".3.\n", 0, 0.5, 3, 0.5, 5, PLAIN},
        {"...\n", 0.1, 0.5, 2.5, 0.5, -1, .options.rules.radius = 0.2},
        {SCENE("\"objects\":[{\"shape\":\"polygon\",\"points\":[[4,0],[4.5,0],[4.25,3]]}]"), 0.25,
         0, 8.25, 0, 10, Y_UP},
        {SCENE("\"objects\":[]"), 1, 1, 8.75, 1, -1, PLAIN},
        {SCENE("\"cell_size\":2,\"links\":[{\"from\":[1,1],\"to\":[8,1.25],\"cost\":0.5}]"), 1, 2,
         8, 1.25, 2, PLAIN},
        {SCENE(SIDE("east") ",\"blocks\":\"entry\"}]"), 4, 0, 6, 0, 2.828427, PLAIN},
        {SCENE(SIDE("north") "}]"), 4.5, 0.5, 4.5, 1.5, 1.414214, .options.frame.flip_rows = true},
    };
    check_lengths(cases, COUNT_OF(cases));
    wend_level *level = parse_mesh(cases[7].text, cases[7].options);
    assert_mentions(notes_of(level), "warning: a navigation mesh has no one-way sides");
    wend_level_destroy(level);
}

#define POST "<object x='14' y='-5' width='2' height='9'/>"
#define FENCE "<objectgroup><object class='wall' x='14' width='2' height='20'/></objectgroup>"
#define TILESET                                                                                    \
    "<tileset firstgid='1' tilewidth='10' tileheight='10'><tile id='0'><objectgroup>"              \
    "<object x='4' y='0.25' width='2' height='3.75'/></objectgroup></tile></tileset>"

TEST(a_tiled_map_keeps_the_outlines_of_its_collision_shapes) {
    static const length_case cases[] = {
        {MAP(WALLS(POST)), 11, 0, 19, 0, 12, PLAIN},
        {MAP(WALLS(POST)), 1.1, 0, 1.9, 0, 1.2, .options.frame.cell_size.x = 1},
        {MAP(WALLS(POST)), 11, 0, 19, 0, 12, Y_UP},
        {MAP(TILESET LAYER("", "0,1,0,0,0,0")), 11, 0, 19, 0, 12, PLAIN},
        // The tile is flipped upside down.
        {MAP(TILESET LAYER("", "0,0,0,0,1073741825,0")), 11, 20, 19, 20, 12, PLAIN},
        {MAP(WALLS("<object x='15' y='0'><polyline points='0,0 0,4'/></object>")), 12, 0, 18, 0, 10,
         PLAIN},
        {DATA("encoding='csv'", "0,1,0,0,0,0"), 10, 0, 20, 0, 30, PLAIN},
        {MAP(LAYER("", "1,1,1,1,1,1") FENCE LAYER("name='Bridge'", "0,0,0,0,1,0")), 10, 0, 20, 0,
         30, .options.floors = "Bridge"},
    };
    check_lengths(cases, COUNT_OF(cases));
    wend_level *level = parse_mesh(
        MAP(WALLS(POST) "<objectgroup><object name='Player' x='11' y='0'><point/></object>"
                        "<object name='Exit' x='19' y='0'><point/></object></objectgroup>"),
        (wend_level_options){0});
    assert_cost(cost_between(level, "start", "goal"), 12);
    assert_null(strstr(notes_of(level), "nothing blocks"));
    wend_level_destroy(level);
}

TEST(what_a_game_saved_is_a_level_and_a_saved_grid_can_become_a_mesh) {
    static uint8_t bytes[4096];
    size_t size;
    wend_map *grid = wend_grid_create(9, 1, &(wend_grid_options){.frame.cell_size.x = 2});
    wend_map_set_terrain(grid, wend_xy(4, 0), 7);
    wend_mover_set_terrain_cost(wend_map_default_mover(grid), 7, WEND_IMPASSABLE);
    wend_link_add(grid, wend_xy(0, 0), wend_xy(8, 0), 3, &(wend_link_options){.one_way = true},
                  NULL);
    assert_status(wend_map_save(grid, NULL, bytes, sizeof bytes, &size), WEND_OK);
    wend_map_destroy(grid);
    for (int i = 0; i < 2; i++) {
        wend_level *level = wend_level_parse(bytes, size, &(wend_level_options){.navmesh = i == 0});
        assert_cost(length_on(level, (wend_vec){2, 1, 0}, (wend_vec){17, 1, 0}), 7);
        assert_true(length_on(level, (wend_vec){17, 1, 0}, (wend_vec){2, 1, 0}) == -1);
        assert_status(wend_map_save(wend_level_map(level), NULL, bytes, sizeof bytes, &size),
                      WEND_OK);
        wend_level_destroy(level);
    }
}

TEST(a_kept_file_of_version_1_opens) {
    wend_level *level = wend_level_load(KEPT "v1-navmesh.wend", NULL);
    assert_non_null(level);
    wend_level *source = wend_level_load("levels/yard.json",
                                         &(wend_level_options){.navmesh = true, .rules.radius = 3});
    assert_cost(cost_between(level, "start", "goal"), cost_between(source, "start", "goal"));
    wend_level_destroy(source);
    wend_level_destroy(level);
}

/// The levels of one name in the table of published lengths: its .mesh files, and its .map.
static struct {
    char name[64];
    wend_level *levels[3];
} published;

static void open_published(const char *name) {
    static const char *const endings[3] = {".mesh", "-merged.mesh", ".map"};
    snprintf(published.name, sizeof published.name, "%s", name);
    for (int i = 0; i < 3; i++) {
        char file[128];
        snprintf(file, sizeof file, "navmesh/2d/%s%s", strstr(name, "aurora") ? "aurora" : name,
                 endings[i]);
        wend_level_destroy(published.levels[i]);
        published.levels[i] =
            wend_level_load(in_data(file), &(wend_level_options){.navmesh = true});
    }
}

static void check_published(char *const *row) {
    if (strcmp(row[0], published.name) != 0)
        open_published(row[0]);
    assert_true(published.levels[0] || published.levels[1]);
    const wend_vec from = {strtod(row[1], NULL), strtod(row[2], NULL), 0};
    const wend_vec to = {strtod(row[3], NULL), strtod(row[4], NULL), 0};
    for (int i = 0; i < 3; i++)
        if (published.levels[i] &&
            fabs(length_on(published.levels[i], from, to) - strtod(row[5], NULL)) > 0.005)
            fail_msg("%s: %s,%s to %s,%s is not %s", row[0], row[1], row[2], row[3], row[4],
                     row[5]);
}

TEST(the_published_any_angle_lengths_are_found) {
    assert_true(check_table("navmesh/2d/expected.tsv", 8, check_published) > 9000);
    open_published("");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(both_versions_are_read_with_any_white_space),
        cmocka_unit_test(a_wall_between_two_open_faces_stays_a_wall),
        cmocka_unit_test(a_bad_mesh_file_is_refused_where_it_goes_wrong),
        cmocka_unit_test(grids_and_scenes_keep_their_outlines_costs_and_links),
        cmocka_unit_test(a_tiled_map_keeps_the_outlines_of_its_collision_shapes),
        cmocka_unit_test(what_a_game_saved_is_a_level_and_a_saved_grid_can_become_a_mesh),
        cmocka_unit_test(a_kept_file_of_version_1_opens),
        cmocka_unit_test(the_published_any_angle_lengths_are_found),
    };
    return RUN_IN_SCRATCH(tests);
}
