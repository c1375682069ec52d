// The benchmark scenarios under the folder that WEND_DATA names have their published lengths.
// WEND_HALF=0 or 1 keeps to every other query, so that ctest can run the halves side by side.
#include "files.h"

#include <glob.h>

#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#define SANITIZED
#endif
#endif

// Builds that run several times slower take a sample.
#if defined(SANITIZED) || defined(__SANITIZE_ADDRESS__) || !defined(__OPTIMIZE__)
enum { STRIDE = 40 };
#else
enum { STRIDE = 1 };
#endif

static void check_scenarios(const char *pattern, int32_t stride) {
    glob_t files;
    if (glob(in_data(pattern), 0, NULL, &files) != 0)
        fail_msg("nothing matches %s", in_data(pattern));
    const char *half = getenv("WEND_HALF");
    int32_t first = half && *half == '1' ? stride : 0;
    int32_t queries = 0;
    for (size_t i = 0; i < files.gl_pathc; i++)
        queries += check_scenario(files.gl_pathv[i], first, half ? 2 * stride : stride, AS_READ);
    print_message("%d queries in %zu scenarios\n", queries, files.gl_pathc);
    assert_true(queries > 0);
    globfree(&files);
}

TEST(every_query_has_its_published_length) {
    check_scenarios("grids/*/*.scen", STRIDE);
}

/// Here one half is the baked maps, and the other the reloaded ones.
TEST(so_it_has_when_baked_and_when_reloaded) {
    glob_t files;
    assert_int_equal(glob(in_data("grids/*/*.scen"), 0, NULL, &files), 0);
    const char *half = getenv("WEND_HALF");
    for (size_t i = 0; i < files.gl_pathc; i++)
        for (preparation how = BAKED; how <= RELOADED; how++)
            if (!half || (*half == '1') == (how == RELOADED))
                assert_true(check_scenario(files.gl_pathv[i], 0, STRIDE, how) > 0);
    globfree(&files);
}

/// That is 500 of each file's 10,000.
TEST(every_twentieth_query_in_a_volume_has_its_published_length) {
    check_scenarios("voxel/*/*.3dscen", 20 * STRIDE);
}

TEST(road_graphs_have_their_expected_costs) {
    FILE *table = fopen(in_data("graph/expected.tsv"), "r");
    assert_non_null(table);
    wend_level *level = NULL;
    char loaded[256] = "";
    char file[256];
    char words[3][32];
    int rows = 0;
    while (fscanf(table, "%200s %31s %31s %31s", file, words[0], words[1], words[2]) == 4) {
        if (rows++ == 0)
            continue;
        if (strcmp(file, loaded) != 0) {
            char name[300];
            snprintf(name, sizeof name, "graph/%s", file);
            snprintf(loaded, sizeof loaded, "%s", file);
            wend_level_destroy(level);
            level = wend_level_load(in_data(name), NULL);
        }
        assert_cost(cost_between(level, words[0], words[1]), strcmp(words[2], "unreachable") == 0
                                                                 ? WEND_IMPASSABLE
                                                                 : strtod(words[2], NULL));
    }
    assert_true(rows > 1);
    wend_level_destroy(level);
    fclose(table);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_query_has_its_published_length),
        cmocka_unit_test(so_it_has_when_baked_and_when_reloaded),
        cmocka_unit_test(every_twentieth_query_in_a_volume_has_its_published_length),
        cmocka_unit_test(road_graphs_have_their_expected_costs),
    };
    return RUN_IN_SCRATCH(tests);
}
