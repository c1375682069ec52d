// wend-io, the libraries under it and libc itself, with each call of malloc failing in turn.
// It replaces malloc in the way that glibc allows, and is skipped elsewhere.
#include "files.h"
#include "samples.h"
#include "support/failing_allocator.h"
#include "wend/picture.h"

#include <errno.h>
#include <glob.h>
#include <jansson.h>
#include <unistd.h>

static failing_allocator book = {.spared = 1};
static long blocks;

#ifdef __GLIBC__
// Under the address sanitizer the first of each pair exists, and it looks for leaks itself.
void *__interceptor_realloc(void *block, size_t size) __attribute__((weak));
void *__libc_realloc(void *block, size_t size);
void *__interceptor_calloc(size_t count, size_t size) __attribute__((weak));
void *__libc_calloc(size_t count, size_t size);
void __interceptor_free(void *block) __attribute__((weak));
void __libc_free(void *block);

// These run before a sanitizer is ready.
#define REPLACES __attribute__((visibility("default"), no_sanitize("address", "undefined")))

__attribute__((no_sanitize("address", "undefined"))) static bool refuses(void) {
    if (book.spared > 0 || !failing_allocator_refuses(&book))
        return false;
    errno = ENOMEM;
    return true;
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
REPLACES void *realloc(void *block, size_t size) {
    void *made =
        refuses() ? NULL
                  : (__interceptor_realloc ? __interceptor_realloc : __libc_realloc)(block, size);
    blocks += made && !block;
    return made;
}

REPLACES void *calloc(size_t count, size_t size) {
    void *made = refuses()
                     ? NULL
                     : (__interceptor_calloc ? __interceptor_calloc : __libc_calloc)(count, size);
    blocks += made != NULL;
    return made;
}

REPLACES void *malloc(size_t size) {
    void *volatile none = NULL; // Or the compiler makes this a call of malloc.
    return realloc(none, size);
}

REPLACES void free(void *block) {
    blocks -= block != NULL;
    (__interceptor_free ? __interceptor_free : __libc_free)(block);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

static bool counts_blocks(void) {
    return !__interceptor_free;
}
#else
static bool counts_blocks(void) {
    skip();
    return false;
}
#endif

/// The statement that follows may be refused memory.
#define STARVING for (book.spared = 0; book.spared == 0; book.spared = 1)

/// All that a job came to, as bytes.
typedef struct outcome {
    size_t size;
    char bytes[1 << 20];
} outcome;

static void note(outcome *to, const void *bytes, size_t size) {
    assert_true(size <= sizeof to->bytes - to->size);
    memcpy(to->bytes + to->size, bytes, size);
    to->size += size;
}

static void note_file(outcome *to, const char *path) {
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    to->size += fread(to->bytes + to->size, 1, sizeof to->bytes - to->size, file);
    assert_true(feof(file));
    fclose(file);
}

static bool note_text(outcome *to, const char *text) {
    note(to, text ? text : "", text ? strlen(text) + 1 : 1);
    return text != NULL;
}

static void note_level(outcome *to, const wend_level *level) {
    size_t size;
    assert_status(wend_map_save(wend_level_map(level), NULL, to->bytes + to->size,
                                sizeof to->bytes - to->size, &size),
                  WEND_OK);
    to->size += size;
    note_text(to, wend_level_format(level));
    note_text(to, notes_of(level));
    for (int i = 0; i < 256; i++) {
        const int64_t counts[] = {wend_level_terrain_count(level, (wend_terrain)i),
                                  wend_level_kind_count(level, (wend_kind)i)};
        note(to, counts, sizeof counts);
        note_text(to, wend_level_terrain_name(level, (wend_terrain)i));
        note_text(to, wend_level_kind_name(level, (wend_kind)i));
    }
    int64_t filled;
    for (int32_t i = 0; note_text(to, wend_level_layer(level, i, &filled)); i++)
        note(to, &filled, sizeof filled);
    for (int32_t i = 0; note_text(to, wend_level_place_name(level, i)); i++) {
        wend_place place = {0};
        wend_level_place(level, wend_level_place_name(level, i), &place, NULL);
        note(to, &place, sizeof place);
    }
}

/// Returns whether it worked.
typedef bool job(const char *path, outcome *result, wend_error *error);

/// Each allocation fails alone, and then with all that follow it. The job must come to what it does
/// with all its memory, or else say that it lacked some.
static void fail_each(job *run, const char *path) {
    static outcome right;
    static outcome result;
    const bool counted = counts_blocks();
    wend_error error = {0};
    right.size = 0;
    book = (failing_allocator){.spared = 1};
    if (!run(path, &right, &error))
        fail_msg("%s", error.message);
    const int calls = book.calls;
    assert_true(calls > 0);
    for (int turn = 0; failing_allocator_try(&book, turn, calls); turn++) {
        const long before = blocks;
        error = (wend_error){0};
        result.size = 0;
        const char *fault = NULL;
        if (!run(path, &result, &error))
            fault = error.status == WEND_ERROR_MEMORY && strstr(error.message, "memory")
                        ? NULL
                        : error.message;
        else if (result.size != right.size || memcmp(result.bytes, right.bytes, right.size) != 0)
            fault = "the result is wrong";
        fault = !fault && counted && blocks != before ? "it leaks" : fault;
        if (fault)
            fail_msg("%s, with allocation %d failing%s: %s", path, book.fail_at,
                     book.drought ? " and all after it" : "", fault);
    }
}

static bool load(const char *path, outcome *result, wend_error *error) {
    wend_level *level = NULL;
    STARVING
        level = wend_level_load(
            path, &(wend_level_options){.error = error, .gray_costs = strstr(path, ".pgm")});
    if (level)
        note_level(result, level);
    wend_level_destroy(level);
    return level != NULL;
}

/// The files that are samples for the command and the fuzzers, of every format.
TEST(a_level_is_read_rightly_or_not_at_all) {
    glob_t found;
    glob("levels/*", 0, NULL, &found);
    glob("levels/../fuzz/seeds/*", GLOB_APPEND, NULL, &found);
    glob("levels/../tests/io/saved/*.wend", GLOB_APPEND, NULL, &found);
    int levels = 0;
    for (size_t i = 0; i < found.gl_pathc; i++) {
        wend_level *level = wend_level_load(found.gl_pathv[i], NULL);
        levels += level != NULL;
        if (level)
            fail_each(load, found.gl_pathv[i]);
        wend_level_destroy(level);
    }
    assert_true(levels > 30);
    globfree(&found);
}

TEST(so_is_one_that_refers_to_other_files) {
    static const char *const files[][2] = {
        {"a.gr", SAMPLE_DIMACS},
        {"a.co", "v 1 0 0\nv 2 90 0\nv 3 -70 80\nv 4 0 9\n"},
        {"a.ldtk", "{\"jsonVersion\":\"1\",\"levels\":[{\"layerInstances\":null,"
                   "\"externalRelPath\":\"a.ldtkl\"}]}"},
        {"a.ldtkl",
         "{\"layerInstances\":[{\"__type\":\"IntGrid\",\"__cWid\":2,\"__cHei\":1,\"__"
         "gridSize\":8,\"__pxTotalOffsetX\":0,\"__pxTotalOffsetY\":0,\"intGridCsv\":[0,1]}]}"},
        {"a.tmx", "<map width='2' height='1' tilewidth='8' tileheight='8'><objectgroup><object "
                  "template='a.tx' x='8' y='8'/></objectgroup></map>"},
        {"a.tx", "<template><tileset firstgid='1' source='a.tsj'/><object name='rock' "
                 "gid='2'/></template>"},
        {"a.tsj", "{\"tilewidth\":8,\"tileheight\":8,\"tiles\":[{\"id\":1,\"type\":\"wall\"}]}"}};
    for (int i = 0; i < COUNT_OF(files); i++)
        write_file(files[i][0], files[i][1]);
    fail_each(load, "a.gr");
    fail_each(load, "a.ldtk");
    fail_each(load, "a.tmx");
}

TEST(so_is_one_with_rarer_parts) {
    // More costs than there are terrains, in quotes, and in UTF-16.
    char table[4096];
    char wide[2 * sizeof table] = {0};
    size_t size = 0;
    for (int i = 0; i < 300; i++)
        size += (size_t)snprintf(table + size, sizeof table - size, "\"%d.5\"%c", i + 1,
                                 i % 100 == 99 ? '\n' : ',');
    for (size_t i = 0; i < size; i++)
        wide[2 * i] = table[i];
    write_bytes("wide.csv", wide, 2 * size);
    fail_each(load, "wide.csv");
    write_file("old.tmx", "<map width='2' height='1' tilewidth='8' tileheight='8'><layer "
                          "name='walls'><data><tile gid='1'/><tile/></data></layer></map>");
    fail_each(load, "old.tmx");
}

static bool play(const char *path, outcome *result, wend_error *error) {
    wend_scenario *scenario = NULL;
    wend_level *level = NULL;
    STARVING {
        scenario = wend_scenario_load(path, error);
        level =
            scenario ? wend_scenario_level(scenario, &(wend_level_options){.error = error}) : NULL;
    }
    for (int32_t i = 0; level && i < wend_scenario_count(scenario); i++) {
        wend_trial trial = {0};
        wend_status status = WEND_OK;
        STARVING
            status = wend_scenario_play(scenario, i, level, &trial, error);
        if (status == WEND_ERROR_MEMORY)
            status = wend_scenario_play(scenario, i, level, &trial, error);
        assert_status(status, WEND_OK);
        note(result, &trial, sizeof trial);
    }
    if (level)
        note_level(result, level);
    wend_level_destroy(level);
    wend_scenario_destroy(scenario);
    return level != NULL;
}

TEST(so_is_a_scenario) {
    write_file("a.patch", SAMPLE_PATCHES);
    write_file("a.scen", SAMPLE_CHANGES);
    fail_each(play, "a.scen");
    fail_each(play, "levels/cave.map.scen");
    fail_each(play, "levels/stairs.3dmap.3dscen");
}

static bool edit(const char *path, outcome *result, wend_error *error) {
    wend_level *level = wend_level_load(path, NULL);
    wend_status status = WEND_OK;
    STARVING
        status = wend_level_set(level, wend_xy(1, 1), "#", error);
    if (status == WEND_ERROR_MEMORY)
        status = wend_level_set(level, wend_xy(1, 1), "#", error);
    assert_status(status, WEND_OK);
    note_level(result, level);
    wend_level_destroy(level);
    return true;
}

TEST(an_edit_that_failed_can_be_made_again) {
    write_file("air.3dmap", "voxel 20 20 20\n");
    fail_each(edit, "air.3dmap");
}

/// Checks that a failure has kept the older file, and that nothing else is left behind.
static bool note_written(const char *path, wend_status status, outcome *result) {
    glob_t strays;
    assert_int_equal(glob(".wend-*", 0, NULL, &strays), GLOB_NOMATCH);
    note_file(result, path);
    assert_true(status == WEND_OK || (result->size == 3 && memcmp(result->bytes, "old", 3) == 0));
    return status == WEND_OK;
}

static wend_level *shown;
static wend_picture picture;

/// It writes through a link, which must stay one.
static bool save(const char *path, outcome *result, wend_error *error) {
    wend_status status = WEND_OK;
    write_file("target", "old");
    STARVING
        status = wend_level_save(shown, path, NULL, error);
    return note_written("target", status, result);
}

TEST(a_save_is_whole_or_leaves_the_older_file) {
    assert_int_equal(symlink("target", "link.wend"), 0);
    shown = wend_level_load("levels/village.tmx", NULL);
    fail_each(save, "link.wend");
    wend_level_destroy(shown);
}

static bool draw(const char *path, outcome *result, wend_error *error) {
    wend_status status = WEND_OK;
    write_file(path, "old");
    STARVING {
        status = wend_picture_check(path, error);
        status = status == WEND_OK ? wend_picture_save(wend_level_map(shown), &picture, path, error)
                                   : status;
    }
    return note_written(path, status, result);
}

static bool export_obj(const char *path, outcome *result, wend_error *error) {
    wend_status status = WEND_OK;
    write_file(path, "old");
    STARVING
        status = wend_picture_export(wend_level_map(shown), &picture, path, error);
    return note_written(path, status, result);
}

TEST(so_are_a_picture_of_floors_and_an_export) {
    shown = wend_level_load("levels/loft.obj", &(wend_level_options){.navmesh = true});
    picture = (wend_picture){.title = "A title"};
    fail_each(draw, "a.svg");
    fail_each(export_obj, "a.obj");
    wend_level_destroy(shown);
}

TEST(so_is_a_picture) {
    static const char *const cases[][2] = {{SAMPLE_TEXT, "a.svg"},
                                           {SAMPLE_TEXT, "a.png"},
                                           {SAMPLE_VOXELS, "a.svg"},
                                           {SAMPLE_EDGES, "a.svg"}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        shown = parse_level(cases[i][0], NULL);
        const wend_map *map = wend_level_map(shown);
        const wend_picture_pin pin = {.place = wend_xy(2, 0), .name = "goal"};
        wend_search *search = wend_search_create(map, NULL);
        wend_field *field = wend_field_create(map, NULL);
        wend_path path;
        assert_status(wend_find(search, wend_xy(0, 0), pin.place, NULL, &path), WEND_FOUND);
        assert_status(wend_field_flow(field, &pin.place, NULL, 1, NULL), WEND_OK);
        picture = (wend_picture){.title = "A title",
                                 .field = field,
                                 .search = search,
                                 .path = &path,
                                 .pins = &pin,
                                 .pin_count = 1};
        // The search keeps what its first drawing takes.
        assert_status(wend_picture_save(map, &picture, "a.svg", NULL), WEND_OK);
        fail_each(draw, cases[i][1]);
        wend_field_destroy(field);
        wend_search_destroy(search);
        wend_level_destroy(shown);
    }
}

/// Jansson 2.14 does not check that its token buffer has grown, so that allocation must not fail.
/// The buffer doubles from 16 bytes.
static void *allocate_for_jansson(size_t size) {
    const bool may_be_token_buffer = size > 16 && (size & (size - 1)) == 0;
    book.spared += may_be_token_buffer;
    void *(*volatile allocate)(size_t) = malloc; // Or the compiler drops the lines around it.
    void *block = allocate(size);
    book.spared -= may_be_token_buffer;
    return block;
}

int main(void) {
    json_set_alloc_funcs(allocate_for_jansson, free);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_level_is_read_rightly_or_not_at_all),
        cmocka_unit_test(so_is_one_that_refers_to_other_files),
        cmocka_unit_test(so_is_one_with_rarer_parts),
        cmocka_unit_test(so_is_a_scenario),
        cmocka_unit_test(an_edit_that_failed_can_be_made_again),
        cmocka_unit_test(a_save_is_whole_or_leaves_the_older_file),
        cmocka_unit_test(so_is_a_picture),
        cmocka_unit_test(so_are_a_picture_of_floors_and_an_export),
    };
    return RUN_IN_SCRATCH(tests);
}
