// Files just past each limit that the documentation states are refused, under parse_capped()'s caps
// on memory and time. The limits of MagicaVoxel, Quake 2 and PNG files are tested the same way
// beside the code that builds such files. With WEND_HUGE set, this also tries files of up to 600
// MB.
#include "files.h"

#include "base/bits.h"

/// The text is `head`, then `part` many times, and `tail`, with ' for ". In each part, @ stands for
/// its number. With `most` parts it is at the limit; with no `part` it is just past it.
typedef struct limit {
    const char *cause, *head, *part;
    size_t most;
    const char *tail;
    const char *closer; ///< Comes before the tail, once for each part.
} limit;

static void put(FILE *to, const char *text, size_t times) {
    for (size_t i = 1; text && i <= times; i++) {
        for (const char *at = text; *at; at++) {
            if (*at == '@')
                fprintf(to, "%zu", i);
            else
                putc_unlocked(*at == '\'' ? '"' : *at, to);
        }
    }
}

static bool serve_tileset(void *context, const char *path, const void **bytes, size_t *size) {
    (void)context, (void)path;
    *bytes = "<tileset/>";
    *size = strlen(*bytes);
    return true;
}

static wend_error read_with(const limit *row, size_t parts, size_t megabytes) {
    char *text;
    size_t size;
    FILE *to = open_memstream(&text, &size);
    put(to, row->head, 1);
    put(to, row->part, parts);
    put(to, row->closer, parts);
    put(to, row->tail, 1);
    assert_int_equal(fclose(to), 0);
    wend_error error = {0};
    const wend_level_options options = {.error = &error, .files.read = serve_tileset};
    wend_level_destroy(parse_capped(text, size, options, megabytes));
    free(text);
    return error;
}

static void check_past(const limit *row, size_t megabytes) {
    const wend_error error = read_with(row, row->most + 1, megabytes);
    if (!strstr(error.message, row->cause))
        fail_msg("past the limit, %s%s gives \"%s\"", row->head, row->part ? row->part : "",
                 error.message);
    check_message(&error, "level:", row->cause);
}

static void check_limits(const limit *rows, int count) {
    for (const limit *row = rows; row < rows + count; row++) {
        check_past(row, 0);
        if (row->part)
            assert_string_equal(read_with(row, row->most, 0).message, "");
    }
}

TEST(the_cap_on_memory_holds) {
    if (!CAPS_MEMORY)
        skip();
    const limit largest = {.head = "{'bounds':[0,0,16384,16384]}"};
    assert_status(read_with(&largest, 0, 0).status, WEND_ERROR_MEMORY);
}

TEST(a_thick_slanting_line_within_the_limits_is_quick) {
    const limit line = {.head = "{'bounds':[0,0,4,4],'wrap':'xy','objects':[{'shape':'polyline',"
                                "'points':[[0,0],[99999,9999]],'radius':50000}]}"};
    assert_string_equal(read_with(&line, 0, 0).message, "");
}

TEST(a_side_has_32768_cells) {
    static const char cause[] = "too large";
    static const limit rows[] = {
        {cause, "", ".", .most = 32768},
        {cause, "", ".\n", .most = 32768},
        {cause, "1", ",1", .most = 32767},
        {cause, "", "1,1\n", .most = 32768},
        {cause, "[[1", ",1", 32767, .tail = "]]"},
        {cause, "[[1]", ",[1]", 32767, .tail = "]"},
        {cause, .head = "type octile\nwidth 32769\n"},
        {"to 32768", .head = "P2 32769 1 1\n"},
        {"to 32768", .head = "P5 1 32769 1\n"},
        {cause, .head = "{'bounds':[0,0,32768.5,1]}"},
        {cause, .head = "<map width='32769' height='1' tilewidth='1' tileheight='1'/>"},
        {cause, .head = "voxel 1 1 32769\n"},
    };
    check_limits(rows, COUNT_OF(rows));
}

TEST(a_whole_map_has_a_limit_that_is_checked_before_its_cells) {
    static const char cause[] = "too large";
    static const limit rows[] = {
        {cause, .head = "type octile\nheight 16385\nwidth 16384\n"},
        {cause, .head = "P2 16384 16385 1\n"},
        {cause, .head = "P5 16384 16385 1\n"},
        {cause, .head = "{'bounds':[0,0,16384,16385]}"},
        {cause, .head = "voxel 1024 1024 1025\n"},
        {cause, .head = "p sp 268435457 268435457\n"},
        {cause, .head = "p sp 1000003 1\n"},
    };
    check_limits(rows, COUNT_OF(rows));
}

#define SCENE(object) "{'bounds':[0,0,3,3],'wrap':'x','objects':[{" object

TEST(plain_formats_have_their_limits) {
    static const limit rows[] = {
        {"10000", .head = "[[10000.001]]"},
        {"0.001", .head = "[[0.0009]]"},
        {"cannot cost", .head = "from,to,cost\nA,B,1000000001\n"},
        {"at most 31 bytes", "from,to,kind\nA,B,", "k", .most = 31},
        {"at most 255 kinds", "from,to,kind\n", "A,B,k@\n", .most = 255},
        {"65536 fields", "1,1\n1,1", ",", .most = 65534},
        {"65536", SCENE("'shape':'polyline','points':["), "[0,0],", 65535, .tail = "[1,1]]}]}"},
        {"200000", .head = SCENE("'shape':'circle','position':[0,0],'radius':200001}]}")},
        {"to 1e30", .head = "{'bounds':[0,0,1,1],'cell_size':1.001e30}"},
        {"from 1e-30", .head = "{'bounds':[0,0,1e-30,1e-30],'cell_size':0.999e-30}"},
        {"1e12 cells", .head = SCENE("'shape':'circle','position':[0,1.001e12],'radius':1}]}")},
    };
    check_limits(rows, COUNT_OF(rows));
    // A triangle here counts for about 526,000 cells, so a file at the limit takes long to read.
    check_past(
        &(limit){"limit is 268435456", "v 0 0 0\nv 256 0 0\nv 0 0 256\n", "f 1 2 3\n", .most = 510},
        0);
    check_past(&(limit){"outline is too long",
                        "{'bounds':[0,0,1,1024],'objects':[{'shape':'polygon','points':[",
                        "[0,0],[1,1024],", 512, .tail = "[0,0]]}]}"},
               0);
    check_past(&(limit){"depth", "", "[", .most = 2048}, 0);
}

#define MAP(size) "<map tilewidth='1' tileheight='1' " size ">"
#define SMALL_MAP MAP("width='3' height='2'")
#define LARGEST_MAP MAP("width='8192' height='8192'")
#define OBJECT "<objectgroup name='Collision'><object>"
#define OBJECT_END "</object></objectgroup></map>"

TEST(a_tiled_map_has_its_limits) {
    static const limit rows[] = {
        {"too large", .head = MAP("width='8192' height='8193'") "</map>"},
        {"268435456 cells together",
         .head = LARGEST_MAP "<layer/><layer/><layer/><layer/><layer width='1' height='1'/></map>"},
        {"at most 64 deep", SMALL_MAP, "<group>", 64, "</map>", "</group>"},
        {"at most 256 deep", SMALL_MAP, "<a>", 255, "</map>", "</a>"},
        {"10000 files", SMALL_MAP, "<tileset firstgid='@' source='@'/>", 10000, .tail = "</map>"},
        {"4096 bytes", SMALL_MAP "<tileset firstgid='1' source='", "a", 4096, .tail = "'/></map>"},
        {"65536 points", SMALL_MAP OBJECT "<polyline points='", "0,0 ", 65536,
         .tail = "'/>" OBJECT_END},
        {"too many or too large",
         .head = SMALL_MAP OBJECT "<polyline points='0,0 67109249,0'/>" OBJECT_END},
    };
    check_limits(rows, COUNT_OF(rows));
}

#define LAYER(type, width, height)                                                                 \
    "{'__identifier':'A','layerDefUid':1,'__gridSize':1,'__pxTotalOffsetX':0,'__pxTotalOffsetY':0" \
    ",'__type':'" type "','__cWid':" #width ",'__cHei':" #height                                   \
    ",'intGridCsv':[0],'gridTiles':[]}"

TEST(an_ldtk_level_has_its_limits) {
    static const limit rows[] = {
        {"too large", .head = "{'layerInstances':[" LAYER("Tiles", 4097, 4096) "]}"},
        {"too large", .head = "{'layerInstances':[" LAYER("Tiles", 32769, 1) "]}"},
        {"256 layers", "{'layerInstances':[" LAYER("IntGrid", 1, 1), "," LAYER("Tiles", 1, 1), 255,
         .tail = "]}"},
        {"240 values", "{'jsonVersion':'1','defs':{'layers':[{'uid':1,'intGridValues':[",
         "{'value':@},", 239,
         .tail = "{'value':999}]}]},'levels':[{'layerInstances':[" LAYER("IntGrid", 1, 1) "]}]}"},
    };
    check_limits(rows, COUNT_OF(rows));
}

static void check_saved(uint8_t *bytes, size_t size, const char *cause) {
    enum { SIZE_OFFSET = 12 };
    wend_error error = {0};
    store_bytes(bytes + SIZE_OFFSET, size);
    mend_checksum(bytes, size);
    assert_null(parse_capped(bytes, size, (wend_level_options){.error = &error}, 0));
    check_message(&error, "level: ", cause);
}

TEST(a_saved_map_has_its_limits) {
    enum { CHECKSUM_BYTES = 8, WIDTH_OFFSET = 36 };
    static uint8_t bytes[1 << 17];
    wend_map *map = wend_volume_create(1, 1, 1, NULL);
    size_t size = 0;
    size_t before = 0;
    for (int i = 1; i <= WEND_SAVE_MAX_MOVERS; i++) {
        before = size;
        assert_status(wend_map_save(map, NULL, bytes, sizeof bytes / 2, &size), WEND_OK);
        assert_non_null(wend_mover_create(map, NULL));
    }
    wend_map_destroy(map);
    memcpy(bytes + size - CHECKSUM_BYTES, bytes + before - CHECKSUM_BYTES, size - before);
    check_saved(bytes, 2 * size - before, "at most 256 movers");
    store_bytes(bytes + WIDTH_OFFSET, (WEND_VOLUME_MAX_SIDE + 1) | 1ULL << 32);
    check_saved(bytes, size, "its volume");
}

/// Nothing tells that these are too long before they have been read that far.
TEST(huge_files_are_refused_in_memory_that_their_limits_bound) {
    static const struct {
        size_t megabytes;
        limit row;
    } cases[] = {
        {0, {"line is longer", "", ".", .most = 1 << 28}},
        {500, {"file has at most", "[", "\n1,1,1,1,1,1,1,1", (1 << 24) - 1, .tail = "]"}},
        {500, {"file has at most", "<", "\naaaaaaaaaaaaaaa", (1 << 24) - 1, .tail = ">"}},
        {2400, {"67108864 vertices", "", "v 0 0 0\n", .most = 1 << 26}},
        {1000, {"134217728 corners", "v 0 0 0\n", "f 1 1 1 1 1 1 1 1\n", .most = 1 << 24}},
    };
    if (!getenv("WEND_HUGE"))
        skip();
    for (int i = 0; i < COUNT_OF(cases); i++)
        check_past(&cases[i].row, cases[i].megabytes);
    char *row = repeat("", ".", 16384, "\n");
    check_past(&(limit){"too large", "", row, .most = 16384}, 500);
    free(row);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_cap_on_memory_holds),
        cmocka_unit_test(a_thick_slanting_line_within_the_limits_is_quick),
        cmocka_unit_test(a_side_has_32768_cells),
        cmocka_unit_test(a_whole_map_has_a_limit_that_is_checked_before_its_cells),
        cmocka_unit_test(plain_formats_have_their_limits),
        cmocka_unit_test(a_tiled_map_has_its_limits),
        cmocka_unit_test(an_ldtk_level_has_its_limits),
        cmocka_unit_test(a_saved_map_has_its_limits),
        cmocka_unit_test(huge_files_are_refused_in_memory_that_their_limits_bound),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
