// Files that a level refers to, on the disk and through the caller's function. An LDtk project
// stands for any format that has them.
#include "files.h"

#include <sys/stat.h>

#define PROJECT                                                                                    \
    "{\"jsonVersion\":\"1\",\"levels\":[{\"layerInstances\":null,\n\"externalRelPath\":\"%s\"}]}"
#define LEVEL                                                                                      \
    "{\"layerInstances\":[{\"__type\":\"IntGrid\",\"__cWid\":2,\"__cHei\":1,\"__gridSize\":8,\"__" \
    "pxTotalOffsetX\":0,\"__pxTotalOffsetY\":0,\"intGridCsv\":[0,1]}]}"

/// Serves the project first, and then `level` under any name.
typedef struct archive {
    char project[5000], asked[256];
    const char *level;
    int reads, held;
} archive;

static wend_error error;

static bool read_entry(void *context, const char *path, const void **bytes, size_t *size) {
    archive *files = context;
    const char *text = files->reads++ ? files->level : files->project;
    snprintf(files->asked, sizeof files->asked, "%s", path);
    if (!text)
        return false;
    *size = strlen(text);
    *bytes = memcpy(test_malloc(*size + 1), text, *size);
    files->held++;
    return true;
}

static void release_entry(void *context, const void *bytes, size_t size) {
    (void)size;
    test_free((void *)bytes);
    ((archive *)context)->held--;
}

static wend_level *load(archive *files, const char *path, const char *reference) {
    snprintf(files->project, sizeof files->project, PROJECT, reference);
    wend_level *level = wend_level_load(
        path, &(wend_level_options){.files = {read_entry, release_entry, files}, .error = &error});
    assert_int_equal(files->held, 0);
    return level;
}

TEST(a_reference_is_joined_to_the_folder_of_its_file) {
    static const char *const cases[][3] = {
        {"p", "a", "a"},
        {"./p", "./a/./b", "a/b"},
        {"x/y/p", "../a", "x/a"},
        {"x/p", "../../../a", "../../a"},
        {"../p", "../a//b", "../../a/b"},
        {"x/p", "y/../z/../a", "x/a"},
        {"x\\y\\p", "..\\\\a\\\\b", "x/a/b"},
        {"/x/p", "../a", "/a"},
        {"x/p", "/y/a", "/y/a"},
        {"x/p", "C:\\\\y\\\\a", "C:/y/a"},
        {"x/p", "..a/b..", "x/..a/b.."},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        archive files = {.level = LEVEL};
        wend_level *level = load(&files, cases[i][0], cases[i][1]);
        assert_string_equal(draw_level(level), ".#\n");
        assert_string_equal(files.asked, cases[i][2]);
        wend_level_destroy(level);
    }
}

TEST(a_bad_reference_names_both_files) {
    static const refusal cases[] = {{NULL, "x/p:2: x/a: ", "no such file"},
                                    {"", "x/p:2: x/a:", "cut off"},
                                    {"{\n,", "x/p:2: x/a:2: ", "not valid JSON"},
                                    {"{\"layerInstances\":null,\"externalRelPath\":\"a\"}",
                                     "x/p:2: x/a:1: ", "\"layerInstances\""}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        assert_null(load(&(archive){.level = cases[i].text}, "x/p", "a"));
        check_message(&error, cases[i].where, cases[i].cause);
    }
    char *long_path = repeat("", "a", 4100, "");
    assert_null(load(&(archive){.level = LEVEL}, "p", long_path));
    check_message(&error, "p:2: ", "1 to 4096 bytes");
    free(long_path);
}

TEST(a_level_in_memory_refers_to_files_only_through_the_callback) {
    archive files = {.level = LEVEL, .reads = 1};
    wend_level_options options = {.name = "x/p", .error = &error};
    snprintf(files.project, sizeof files.project, PROJECT, "a");
    assert_null(wend_level_parse(files.project, strlen(files.project), &options));
    check_message(&error, "x/p:2: ", "no `files` option");
    options.files = (wend_files){read_entry, release_entry, &files};
    wend_level *level = wend_level_parse(files.project, strlen(files.project), &options);
    assert_string_equal(draw_level(level), ".#\n");
    assert_string_equal(files.asked, "x/a");
    wend_level_destroy(level);
}

static wend_level *load_from_disk(const char *path, const char *reference) {
    char project[200];
    snprintf(project, sizeof project, PROJECT, reference);
    write_file(path, project);
    return wend_level_load(path, &(wend_level_options){.error = &error});
}

TEST(on_the_disk_a_reference_must_be_an_ordinary_file) {
    static const refusal cases[] = {{"none", "p:2: none: ", "No such file"},
                                    {"x", "p:2: x: ", "not an ordinary file"},
                                    {"pipe", "p:2: pipe: ", "not an ordinary file"},
                                    {"-", "p:2: -: ", "not an ordinary file"},
                                    {"p", "p:2: p:1: ", "\"layerInstances\""}};
    assert_int_equal(mkdir("x", 0700) | mkfifo("pipe", 0600), 0);
    write_file("a", LEVEL);
    wend_level *level = load_from_disk("x/p", "../a");
    assert_string_equal(draw_level(level), ".#\n");
    wend_level_destroy(level);
    for (int i = 0; i < COUNT_OF(cases); i++) {
        assert_null(load_from_disk("p", cases[i].text));
        check_message(&error, cases[i].where, cases[i].cause);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_reference_is_joined_to_the_folder_of_its_file),
        cmocka_unit_test(a_bad_reference_names_both_files),
        cmocka_unit_test(a_level_in_memory_refers_to_files_only_through_the_callback),
        cmocka_unit_test(on_the_disk_a_reference_must_be_an_ordinary_file),
    };
    return RUN_IN_SCRATCH(tests);
}
