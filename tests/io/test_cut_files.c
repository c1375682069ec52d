// Files cut off at every length are refused at their last line, unless what is left is whole.
#include "files.h"
#include "samples.h"

static bool ends_a_line(const char *text, size_t size) {
    return size > 0 && (text[size - 1] == '\n' || text[size] == '\n');
}

static void check_blames_last_line(const wend_error *error, const char *name, const char *text,
                                   size_t size) {
    int line = 1;
    for (size_t i = 0; i + 1 < size; i++)
        line += text[i] == '\n';
    char where[64];
    snprintf(where, sizeof where, size ? "%s:%d: " : "%s: ", name, line);
    check_message(error, where, "");
    assert_true(strlen(error->message) > strlen(where));
}

/// Reads from a block of exactly `size` bytes, so that a sanitizer sees any read past it.
static wend_level *parse_cut(const char *text, size_t size, wend_error *error) {
    char *copy = malloc(size ? size : 1);
    if (!copy)
        abort();
    memcpy(copy, text, size);
    wend_level *level =
        wend_level_parse(copy, size, &(wend_level_options){.name = "cut", .error = error});
    free(copy);
    return level;
}

TEST(a_cut_file_that_states_its_length_is_refused) {
    static const char *const samples[] = {SAMPLE_MAP, SAMPLE_JSON, SAMPLE_NEIGHBORS, SAMPLE_SCENE,
                                          SAMPLE_DIMACS};
    for (int i = 0; i < COUNT_OF(samples); i++) {
        // The shortest cuts are too short to show their format, but are no text grid either.
        for (size_t size = 0; size < strlen(samples[i]) - 1; size++) {
            wend_error error = {0};
            assert_null(parse_cut(samples[i], size, &error));
            check_blames_last_line(&error, "cut", samples[i], size);
        }
    }
}

TEST(a_cut_list_of_edges_or_voxels_is_read_or_blamed) {
    static const char *const samples[] = {SAMPLE_EDGES, SAMPLE_VOXELS};
    for (int i = 0; i < COUNT_OF(samples); i++) {
        for (size_t size = 0; size < strlen(samples[i]); size++) {
            wend_error error = {0};
            wend_level *level = parse_cut(samples[i], size, &error);
            if (!level)
                check_blames_last_line(&error, "cut", samples[i], size);
            wend_level_destroy(level);
        }
    }
}

TEST(a_cut_text_grid_is_refused_unless_it_is_a_rectangle) {
    for (size_t size = 0; size <= strlen(SAMPLE_TEXT); size++) {
        wend_error error = {0};
        wend_level *level = parse_cut(SAMPLE_TEXT, size, &error);
        if (ends_a_line(SAMPLE_TEXT, size) || (size > 0 && size < strcspn(SAMPLE_TEXT, "\n")))
            assert_memory_equal(draw_level(level), SAMPLE_DRAWING, size);
        else
            check_blames_last_line(&error, "cut", SAMPLE_TEXT, size);
        wend_level_destroy(level);
    }
}

TEST(a_cut_scenario_is_refused_unless_it_ends_with_a_whole_command) {
    static const char *const samples[][2] = {{SAMPLE_SCENARIO, "6\n"}, {SAMPLE_CHANGES, "2\nP"}};
    write_file("a.patch", SAMPLE_PATCHES);
    for (int i = 0; i < COUNT_OF(samples); i++) {
        const char *text = samples[i][0];
        size_t first_query_end = (size_t)(strstr(text, samples[i][1]) - text) + 1;
        for (size_t size = 0; size < strlen(text); size++) {
            wend_error error = {0};
            write_bytes("cut", text, size);
            wend_scenario *scenario = wend_scenario_load("cut", &error);
            assert_int_equal(scenario != NULL, size >= first_query_end && ends_a_line(text, size));
            if (!scenario)
                check_blames_last_line(&error, "cut", text, size);
            wend_scenario_destroy(scenario);
        }
    }
}

TEST(a_cut_patch_file_is_refused) {
    write_file("a.scen", SAMPLE_CHANGES);
    for (size_t size = 0; size < strlen(SAMPLE_PATCHES) - 1; size++) {
        wend_error error = {0};
        write_bytes("a.patch", SAMPLE_PATCHES, size);
        assert_null(wend_scenario_load("a.scen", &error));
        check_blames_last_line(&error, "a.scen:5: a.patch", SAMPLE_PATCHES, size);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cut_file_that_states_its_length_is_refused),
        cmocka_unit_test(a_cut_list_of_edges_or_voxels_is_read_or_blamed),
        cmocka_unit_test(a_cut_text_grid_is_refused_unless_it_is_a_rectangle),
        cmocka_unit_test(a_cut_scenario_is_refused_unless_it_ends_with_a_whole_command),
        cmocka_unit_test(a_cut_patch_file_is_refused),
    };
    return RUN_IN_SCRATCH(tests);
}
