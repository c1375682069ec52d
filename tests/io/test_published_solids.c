// The voxel models, meshes and Quake 2 levels under WEND_DATA have their published counts, and
// routes through them meet nothing solid in the files as this test reads them itself.
#include "binary.h"
#include "support/solids.h"

#include <wend/floors.h>

static wend_level *load(const char *folder, const char *name, wend_level_options options) {
    char path[300];
    wend_error error;
    options.error = &error;
    snprintf(path, sizeof path, "%s/%s", folder, name);
    wend_level *level = wend_level_load(in_data(path), &options);
    if (!level)
        fail_msg("%s", error.message);
    return level;
}

static FILE *open_data(const char *name) {
    FILE *file = fopen(in_data(name), "rb");
    assert_non_null(file);
    return file;
}

TEST(every_voxel_model_has_its_size_and_count) {
    FILE *table = open_data("voxel/expected.tsv");
    char row[6][100];
    int rows = 0;
    while (fscanf(table, "%99s%99s%99s%99s%99s%99s", row[0], row[1], row[2], row[3], row[4],
                  row[5]) == 6) {
        if (rows++ == 0)
            continue;
        wend_level *level = load("voxel", row[0], (wend_level_options){0});
        char note[600];
        snprintf(note, sizeof note, "model %s: %s x %s x %s, %s voxels", row[1], row[2], row[3],
                 row[4], row[5]);
        if (strstr(row[0], ".vox"))
            check_note(level, note);
        // A scene's own size and count come after its transforms.
        if (!strstr(row[0], "multiple")) {
            const wend_place last = wend_map_bounds(wend_level_map(level)).max;
            char own[100];
            snprintf(own, sizeof own, "model 0: %d x %d x %d, %lld voxels", last.x + 1, last.y + 1,
                     last.z + 1, (long long)wend_level_terrain_count(level, WEND_WALL));
            assert_string_equal(own, note);
        }
        wend_level_destroy(level);
    }
    assert_true(feof(table) && rows > 1);
    fclose(table);
}

TEST(every_mesh_has_its_counts_and_bounds) {
    FILE *table = open_data("mesh/expected.tsv");
    char row[5][100];
    int rows = 0;
    assert_non_null(fgets(row[0], sizeof row[0], table));
    for (;
         fscanf(table, "%99s%99s%99s%99s %99[^\r\n]", row[0], row[1], row[2], row[3], row[4]) == 5;
         rows++) {
        const char *max = row[4];
        for (int i = 0; i < 3; i++)
            max += strcspn(max, " ") + 1;
        char note[600];
        snprintf(note, sizeof note, "%s vertices, %s faces, %s triangles, from %.*sto %s", row[1],
                 row[2], row[3], (int)(max - row[4]), row[4], max);
        const double cell = strstr(row[0], ".bsp") ? 64 : 1;
        wend_level *level =
            load("mesh", row[0], (wend_level_options){.frame.cell_size = {cell, 0, 0}});
        check_note(level, note);
        wend_level_destroy(level);
    }
    assert_true(feof(table) && rows > 0);
    fclose(table);
}

static triangle_list read_triangles(const char *name) {
    static wend_vec vertices[1000];
    static wend_vec corners[6000];
    FILE *file = open_data(name);
    int count = 0;
    int used = 0;
    for (char line[1000]; fgets(line, sizeof line, file);) {
        char *at = line + 1;
        if (strncmp(line, "v ", 2) == 0 && count < COUNT_OF(vertices)) {
            vertices[count].x = strtod(at, &at);
            vertices[count].y = strtod(at, &at);
            vertices[count++].z = strtod(at, &at);
        }
        long first = 0;
        long last = 0;
        for (long next; *line == 'f' && (next = strtol(at, &at, 10)) > 0; at += strcspn(at, " ")) {
            assert_true(next <= count && used + 3 <= COUNT_OF(corners));
            for (int i = 0; i < 3 && last != first; i++)
                corners[used++] = vertices[(i == 0 ? first : i == 1 ? last : next) - 1];
            first = first ? first : next;
            last = next;
        }
    }
    fclose(file);
    return (triangle_list){corners, used / 3};
}

static void check_floors(int32_t step, wend_vec lower, wend_vec upper) {
    const triangle_list list = read_triangles("mesh/recast/nav_test.obj");
    assert_int_equal(list.count, 1612);
    wend_level *level = load("mesh", "recast/nav_test.obj",
                             (wend_level_options){.rules = {.walks = true, .step = step}});
    const wend_map *map = wend_level_map(level);
    wend_place foot;
    wend_place top;
    assert_status(wend_mover_snap(wend_map_default_mover(map), lower, 0.5, &foot), WEND_OK);
    assert_status(wend_mover_snap(wend_map_default_mover(map), upper, 0.5, &top), WEND_OK);
    assert_true(meets_triangle(&list, wend_map_to_world(map, foot), wend_map_to_world(map, top)));
    assert_true(check_route(map, foot, top, meets_triangle, &list) < WEND_IMPASSABLE);
    assert_true(check_route(map, top, foot, meets_triangle, &list) < WEND_IMPASSABLE);
    wend_level_destroy(level);
}

TEST(a_walker_goes_between_the_floors_of_a_mesh) {
    check_floors(0, (wend_vec){49, -2.25, 20.25}, (wend_vec){43.25, 8, 16.25});
    // The steps of this staircase are up to 1.6 high.
    check_floors(7, (wend_vec){0, -2.25, -20}, (wend_vec){-0.75, 15.25, 9.25});
}

/// A level's bytes, and which of its brushes block.
typedef struct brush_list {
    uint8_t bytes[1 << 21];
    bool blocks[8192];
    int32_t count;
} brush_list;

/// A field of `width` bytes at `offset` into a lump, or with -1 into the file.
static int32_t field(const brush_list *list, int lump, int64_t offset, int width) {
    const uint8_t *at = list->bytes + offset;
    for (int i = 0; lump >= 0 && i < 4; i++)
        at += (size_t)list->bytes[8 + 8 * lump + i] << 8 * i;
    uint32_t value = 0;
    for (int i = 0; i < width; i++)
        value |= (uint32_t)at[i] << 8 * i;
    return (int32_t)value;
}

// NOLINTNEXTLINE(misc-no-recursion)
static void mark_brushes(brush_list *list, int64_t node) {
    for (int side = 0; node >= 0 && side < 2; side++)
        mark_brushes(list, field(list, 4, 28 * node + 4 + 4L * side, 4));
    for (int i = 0; node < 0 && i < field(list, 8, 28 * ~node + 26, 2); i++) {
        const int32_t brush = field(list, 10, 2L * (field(list, 8, 28 * ~node + 24, 2) + i), 2);
        list->blocks[brush] = field(list, 14, 12L * brush + 8, 4) & 0x10003;
    }
}

static void read_brushes(const char *name, brush_list *list) {
    FILE *file = open_data(name);
    memset(list, 0, sizeof *list);
    assert_true(fread(list->bytes, 1, sizeof list->bytes - 1, file) > 0 && feof(file));
    fclose(file);
    list->count = field(list, -1, 12 + 8 * 14, 4) / 12;
    mark_brushes(list, field(list, 13, 36, 4));
    char *rest = NULL;
    for (char *entity = strtok_r((char *)list->bytes + field(list, -1, 8, 4), "}", &rest); entity;
         entity = strtok_r(NULL, "}", &rest)) {
        const char *model = strstr(entity, "\"model\" \"*");
        if (model && (strstr(entity, "func_detail\"") || strstr(entity, "_wall\"")) &&
            !strstr(entity, "\"1792\"") && !strstr(entity, "targetname"))
            mark_brushes(list, field(list, 13, 48 * strtol(model + 10, NULL, 10) + 36, 4));
    }
}

/// Narrows the line to the points that are behind all of a brush's planes.
static bool meets_brush(const void *solids, wend_vec from, wend_vec to) {
    const brush_list *list = solids;
    for (int64_t brush = 0; brush < list->count; brush++) {
        const int64_t first = field(list, 14, 12 * brush, 4);
        const int64_t end = first + field(list, 14, 12 * brush + 4, 4);
        double enters = 0;
        double leaves = list->blocks[brush];
        for (int64_t side = first; side < end && enters < leaves; side++) {
            double plane[4];
            for (int i = 0; i < 4; i++) {
                const int32_t bits = field(list, 1, 20L * field(list, 15, 4 * side, 2) + 4L * i, 4);
                float value;
                memcpy(&value, &bits, sizeof value);
                plane[i] = (double)value;
            }
            const double a = plane[0] * from.x + plane[1] * from.y + plane[2] * from.z - plane[3];
            const double b = plane[0] * to.x + plane[1] * to.y + plane[2] * to.z - plane[3];
            if (a >= 0)
                enters = b >= 0 ? 1 : fmax(enters, a / (a - b));
            else if (b >= 0)
                leaves = fmin(leaves, a / (a - b));
        }
        if (enters < leaves)
            return true;
    }
    return false;
}

static void check_items(const char *name, int least) {
    static brush_list list;
    read_brushes(name, &list);
    wend_level *level = load(".", name, (wend_level_options){0});
    const wend_map *map = wend_level_map(level);
    wend_place start;
    assert_status(wend_level_place(level, "start", &start, NULL), WEND_OK);
    int items = 0;
    int reached = 0;
    int hidden = 0;
    const char *item;
    for (int32_t i = 0; (item = wend_level_place_name(level, i)) != NULL; i++) {
        wend_place goal;
        if (strstr(item, "info_") || strcmp(item, "start") == 0)
            continue;
        assert_status(wend_level_place(level, item, &goal, NULL), WEND_OK);
        assert_true(wend_mover_cell_cost(wend_map_default_mover(map), goal) < WEND_IMPASSABLE);
        items++;
        reached += check_route(map, start, goal, meets_brush, &list) < WEND_IMPASSABLE;
        hidden += meets_brush(&list, wend_map_to_world(map, start), wend_map_to_world(map, goal));
    }
    print_message("%s: %d of %d items are reached\n", name, reached, items);
    assert_true(reached >= least && hidden > items / 2);
    wend_level_destroy(level);
}

/// Whether an upright cylinder meets no brush as it moves. It is the player, less its step and a
/// little for rounding.
static bool is_sweep_clear(const brush_list *list, wend_vec from, wend_vec to) {
    for (int i = 0; i < 12; i++) {
        const double x = 15.5 * cos(i * acos(-1) / 6);
        const double y = 15.5 * sin(i * acos(-1) / 6);
        bool meets = meets_brush(list, (wend_vec){to.x + x, to.y + y, to.z + 19},
                                 (wend_vec){to.x + x, to.y + y, to.z + 55});
        for (int z = 19; z <= 55; z += 18)
            meets |= meets_brush(list, (wend_vec){from.x + x, from.y + y, from.z + z},
                                 (wend_vec){to.x + x, to.y + y, to.z + z});
        if (meets)
            return false;
    }
    return true;
}

/// Whether any of the player's box is within a step above a brush.
static bool is_supported(const brush_list *list, wend_vec at) {
    for (int i = 0; i < 9; i++) {
        const int row = i / 3;
        const wend_vec foot = {at.x + 15 * ((i + 1) % 3 - 1), at.y + 15 * ((row + 1) % 3 - 1),
                               at.z};
        if (meets_brush(list, foot, (wend_vec){foot.x, foot.y, foot.z - 18.5}))
            return true;
    }
    return false;
}

/// The player leaves the ground at 270 and runs at 300, under a gravity of 800. It lands on what is
/// up to a step above its feet, and its box reaches 16 past the ground at each end.
static void check_jump(const brush_list *list, wend_vec from, wend_vec to) {
    const double square = 270 * 270 - 2 * 800 * (to.z - from.z - 18);
    const int samples = (int)hypot(to.x - from.x, to.y - from.y) / 2 + 1;
    int airborne = 0;
    for (int i = 0; i < samples; i++) {
        const double x = from.x + (to.x - from.x) * i / samples;
        const double y = from.y + (to.y - from.y) * i / samples;
        airborne += !is_supported(list, (wend_vec){x, y, from.z}) &&
                    !is_supported(list, (wend_vec){x, y, to.z});
    }
    if (square < 0 || 2 * airborne > 300 * (270 + sqrt(square)) / 800 || from.z - to.z > 257)
        fail_msg("no player gets from %g,%g,%g to %g,%g,%g", from.x, from.y, from.z, to.x, to.y,
                 to.z);
}

static bool is_leap_clear(const brush_list *list, wend_vec from, wend_vec to, double top) {
    const wend_vec way[4] = {from, {from.x, from.y, top}, {to.x, to.y, top}, to};
    return is_sweep_clear(list, way[0], way[1]) && is_sweep_clear(list, way[1], way[2]) &&
           is_sweep_clear(list, way[2], way[3]);
}

static void check_leaps(const brush_list *list, const wend_map *map) {
    static wend_link_info links[8192];
    const int64_t count = wend_map_links(map, NULL, links, COUNT_OF(links));
    assert_in_range(count, 1, COUNT_OF(links));
    for (const wend_link_info *link = links; link < links + count; link++) {
        if (link->kind < WEND_KIND_DROP)
            continue;
        const wend_vec from = wend_map_to_world(map, link->from);
        const wend_vec to = wend_map_to_world(map, link->to);
        bool is_clear = is_leap_clear(list, from, to, fmax(from.z, to.z));
        for (int rise = 8; link->kind == WEND_KIND_JUMP && rise <= 56 && !is_clear; rise += 4)
            is_clear = from.z + rise >= to.z && is_leap_clear(list, from, to, from.z + rise);
        if (!is_clear)
            fail_msg("the leap from %g,%g,%g to %g,%g,%g meets a brush", from.x, from.y, from.z,
                     to.x, to.y, to.z);
        check_jump(list, from, to);
    }
}

/// Returns how many of the walk's points have no brush under them.
static int check_walk(const brush_list *list, const wend_map *map, const wend_path *path) {
    int hovering = 0;
    for (int32_t i = 0; i + 1 < path->count; i++) {
        const wend_vec from = wend_map_to_world(map, path->points[i]);
        const wend_vec to = wend_map_to_world(map, path->points[i + 1]);
        if (!path->steps[i].is_link && !is_sweep_clear(list, from, to))
            fail_msg("the walk from %g,%g,%g to %g,%g,%g meets a brush", from.x, from.y, from.z,
                     to.x, to.y, to.z);
        const wend_vec middle = {(from.x + to.x) / 2, (from.y + to.y) / 2, (from.z + to.z) / 2};
        hovering += !path->steps[i].is_link && !is_supported(list, middle);
    }
    return hovering;
}

static void check_items_on_floors(const char *name, int least) {
    static brush_list list;
    read_brushes(name, &list);
    wend_level *level = load(".", name, (wend_level_options){.navmesh = true});
    wend_map *map = wend_level_map(level);
    wend_search *search = wend_search_create(map, NULL);
    wend_place start;
    assert_status(wend_level_place(level, "start", &start, NULL), WEND_OK);
    int reached = 0;
    int hovering = 0;
    const char *item;
    for (int32_t i = 0; (item = wend_level_place_name(level, i)) != NULL; i++) {
        wend_place goal;
        wend_path path;
        assert_status(wend_level_place(level, item, &goal, NULL), WEND_OK);
        if (strstr(item, "info_") || strcmp(item, "start") == 0 ||
            wend_find(search, start, goal, NULL, &path) != WEND_FOUND)
            continue;
        reached++;
        hovering += check_walk(&list, map, &path);
    }
    print_message("%s: %d items are reached; %d lines hover\n", name, reached, hovering);
    assert_true(reached >= least && hovering == 0);
    check_leaps(&list, map);
    wend_search_destroy(search);
    wend_level_destroy(level);
}

TEST(a_player_goes_to_items_over_the_floors) {
    check_items_on_floors("mesh/librequake-q2/lq_e0m1-quake2.bsp", 31);
    check_items_on_floors("mesh/librequake-q2/lq_e0m3-quake2.bsp", 40);
}

TEST(a_player_goes_from_the_spawn_point_to_items) {
    check_items("mesh/librequake-q2/lq_e0m1-quake2.bsp", 26);
    check_items("mesh/librequake-q2/lq_e0m3-quake2.bsp", 35);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_voxel_model_has_its_size_and_count),
        cmocka_unit_test(every_mesh_has_its_counts_and_bounds),
        cmocka_unit_test(a_walker_goes_between_the_floors_of_a_mesh),
        cmocka_unit_test(a_player_goes_to_items_over_the_floors),
        cmocka_unit_test(a_player_goes_from_the_spawn_point_to_items),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
