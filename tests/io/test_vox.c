// MagicaVoxel files: models, the scenes that place them, and scenes that make no sense.
#include "binary.h"

static blob file;
static size_t chunk;

static void begin(const char *id) {
    put_bytes(&file, id, 4);
    put_int(&file, 0);
    put_int(&file, 0);
    chunk = file.size;
}

static void end(void) {
    patch_int(&file, chunk - 8, (int64_t)(file.size - chunk));
    patch_int(&file, 16, (int64_t)file.size - 20);
}

/// A model of 4 x 3 x 2, with colour 1 at 0,0,0 and colour 9 at 3,1,0.
static void put_model(void) {
    begin("SIZE");
    for (int side = 4; side >= 2; side--)
        put_int(&file, side);
    end();
    begin("XYZI");
    put_int(&file, 2);
    put_bytes(&file, "\0\0\0\1\3\1\0\x09", 8);
    end();
}

static void start_file(void) {
    file.size = 0;
    put_bytes(&file, "VOX \x96\0\0\0", 8);
    begin("MAIN");
    put_model();
}

/// `pairs` is keys and values, each with '|' after it.
static void put_dictionary(const char *pairs) {
    const size_t head = file.size;
    int strings = 0;
    put_int(&file, 0);
    for (size_t length; (length = strcspn(pairs, "|")) > 0; pairs += length + 1, strings++) {
        put_int(&file, (int64_t)length);
        put_bytes(&file, pairs, length);
    }
    patch_int(&file, head, strings / 2);
}

static void put_node(const char *type, int id, const char *pairs, const int *numbers, int count,
                     const char *last) {
    begin(type);
    put_int(&file, id);
    put_dictionary(pairs);
    for (int i = 0; i < count; i++)
        put_int(&file, numbers[i]);
    if (last)
        put_dictionary(last);
    end();
}

static void put_transform(int id, int child, const char *frame) {
    put_node("nTRN", id, "", (int[]){child, -1, 0, 1}, 4, frame);
}

static void put_shape(int id, int model) {
    put_node("nSHP", id, "", (int[]){1, model}, 2, "");
}

static wend_level *parse(wend_level_options options) {
    wend_level *level = parse_blob(&file, file.size, options);
    assert_non_null(level);
    return level;
}

TEST(a_lone_model_keeps_its_coordinates) {
    start_file();
    put_model();
    wend_level *level = parse((wend_level_options){&(wend_named_cost){"9", 3}, .cost_count = 1});
    const wend_map *map = wend_level_map(level);
    assert_place(wend_map_bounds(map).max, 3, 2, 1);
    assert_int_equal(terrain_at(level, 0.5, 0.5, 0.5), WEND_WALL);
    assert_cost(wend_mover_cell_cost(wend_map_default_mover(map), wend_xyz(3, 1, 0)), 3);
    assert_int_equal(wend_level_terrain_count(level, WEND_FLOOR), 22);
    check_note(level, "only the first frame");
    wend_level_destroy(level);
    write_bytes("a", file.bytes, file.size);
    static const command_case cases[] = {
        {"cat a | wend info -", 0, "model 1: 4 x 3 x 2, 2 voxels", "first frame"},
        {"wend bake a -o b && wend info b", 0, "format   vox", "first frame"},
    };
    check_commands(cases, COUNT_OF(cases));
}

TEST(a_colour_has_the_number_that_the_editor_shows) {
    start_file();
    begin("IMAP");
    // Every colour is shown four places before its own.
    for (int place = 0; place < 256; place++)
        put_bytes(&file, &(uint8_t){(uint8_t)(place + 5)}, 1);
    end();
    const wend_named_cost costs[] = {{"5", 3}, {"1", 2}};
    wend_level *level = parse((wend_level_options){costs, .cost_count = 2});
    const wend_mover *mover = wend_map_default_mover(wend_level_map(level));
    assert_cost(wend_mover_cell_cost(mover, wend_xyz(3, 1, 0)), 3);
    assert_int_equal(terrain_at(level, 0.5, 0.5, 0.5), WEND_WALL);
    wend_level_destroy(level);
    begin("IMAP");
    end();
    check_blob_refused(&file, "is cut off");
}

TEST(a_model_is_scaled_and_may_have_y_up) {
    start_file();
    wend_level *level = parse((wend_level_options){.scale = 2, .up = WEND_UP_Y});
    assert_place(wend_map_bounds(wend_level_map(level)).max, 3, 1, 2);
    assert_int_equal(terrain_at(level, 7, 3, 1), WEND_WALL);
    assert_int_equal(terrain_at(level, 7, 1, 3), WEND_FLOOR);
    wend_level_destroy(level);
    assert_null(parse_blob(&file, file.size, (wend_level_options){.scale = -2}));
}

/// From the model's pivot, the middles of its voxels are at -1.5,-0.5,-0.5 and 1.5,0.5,-0.5.
static void make_scene(void) {
    start_file();
    put_transform(0, 1, "_r|17|_t|100 0 0|"); // x,y,z becomes -y,x,z.
    put_node("nGRP", 1, "", (int[]){4, 2, 3, 4, 5}, 5, NULL);
    put_shape(9, 0);
    put_transform(2, 9, "_t|10 0 0|");
    put_transform(3, 9, "_r|105|"); // The specification's example: y,-z,-x.
    put_node("nTRN", 4, "_hidden|1|", (int[]){9, -1, 0, 1}, 4, "_t|0 0 50|");
    put_node("nTRN", 5, "", (int[]){9, -1, 7, 1}, 4, "_t|0 0 60|");
    put_node("LAYR", 7, "_name|roof|_hidden|1|", (int[]){-1}, 1, NULL);
    put_node("MATL", 1, "_type|_glass|", NULL, 0, NULL);
}

TEST(a_scene_moves_turns_repeats_and_hides_its_models) {
    make_scene();
    wend_level *level = parse((wend_level_options){0});
    assert_int_equal(wend_level_terrain_count(level, WEND_WALL), 4);
    assert_int_equal(terrain_at(level, 100.5, 8.5, -0.5), WEND_WALL);
    assert_int_equal(terrain_at(level, 99.5, 11.5, -0.5), WEND_WALL);
    assert_int_equal(terrain_at(level, 99.5, -0.5, 1.5), WEND_WALL);
    assert_int_equal(terrain_at(level, 99.5, 0.5, -1.5), WEND_WALL);
    assert_place(wend_map_bounds(wend_level_map(level)).max, 2, 12, 3);
    check_note(level, "hidden objects are left out: 2");
    wend_level_destroy(level);
}

TEST(a_scene_that_makes_no_sense_is_refused) {
    static const struct {
        int id, child, model;
        const char *frame, *cause;
    } cases[] = {
        {1, 0, 0, "", "circular: node 0"},         {1, 7, 0, "", "node 7, which is not"},
        {1, 2, 1, "", "model 1, whose"},           {2, 2, 0, "", "two nodes have the number 2"},
        {1, 2, 0, "_r|5|", "not a rotation"},      {1, 2, 0, "_t|1 2|", "three whole numbers"},
        {1, 2, 0, "_hidden|1|", "all are hidden"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        start_file();
        put_transform(0, 1, "");
        put_transform(cases[i].id, cases[i].child, cases[i].frame);
        put_shape(2, cases[i].model);
        check_blob_refused(&file, cases[i].cause);
    }
    start_file();
    file.bytes[file.size - 4] = 4;
    check_blob_refused(&file, "the XYZI chunk at byte 44 has a voxel outside");
}

/// Groups from 0 to `depth` - 1, each of which holds the next one `copies` times.
static void put_nest(int depth, int copies) {
    for (int id = 0; id < depth; id++)
        put_node("nGRP", id, "", (int[]){copies, id + 1, id + 1}, copies + 1, NULL);
}

TEST(a_scene_past_the_limits_is_refused) {
    for (int copies = 1; copies <= 2; copies++) {
        const int depth = copies == 1 ? 256 : 20;
        start_file();
        put_nest(depth, copies);
        put_node("nGRP", depth, "", (int[]){0}, 1, NULL);
        check_blob_refused(&file, copies == 1 ? "256 deep" : "with repeats");
    }
    start_file();
    put_node("nGRP", 0, "", (int[]){2, 1, 2}, 3, NULL);
    put_transform(1, 2, "_t|32765 0 0|");
    put_shape(2, 0);
    check_blob_refused(&file, "32769 voxels long");

    start_file();
    patch_int(&file, chunk, 4097);
    for (int i = 2; i < 4097; i++)
        put_bytes(&file, "\0\0\0\1", 4);
    end();
    put_nest(15, 2);
    put_shape(15, 0);
    check_blob_refused(&file, "more than 134217728 voxels");
}

TEST(a_damaged_file_is_explained) {
    make_scene();
    check_damage(&file, 1, (wend_level_options){0});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lone_model_keeps_its_coordinates),
        cmocka_unit_test(a_scene_moves_turns_repeats_and_hides_its_models),
        cmocka_unit_test(a_scene_that_makes_no_sense_is_refused),
        cmocka_unit_test(a_scene_past_the_limits_is_refused),
        cmocka_unit_test(a_damaged_file_is_explained),
        cmocka_unit_test(a_colour_has_the_number_that_the_editor_shows),
        cmocka_unit_test(a_model_is_scaled_and_may_have_y_up),
    };
    return RUN_IN_SCRATCH(tests);
}
