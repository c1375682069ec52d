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

TEST(every_query_has_its_published_length) {
    const char *folder = getenv("WEND_DATA");
    if (!folder || !*folder) {
        skip();
        return;
    }
    char pattern[4096];
    glob_t files;
    snprintf(pattern, sizeof pattern, "%s/grids/*/*.scen", folder);
    if (glob(pattern, 0, NULL, &files) != 0)
        fail_msg("nothing matches %s", pattern);
    const char *half = getenv("WEND_HALF");
    int32_t first = half && *half == '1' ? STRIDE : 0;
    int32_t queries = 0;
    for (size_t i = 0; i < files.gl_pathc; i++)
        queries += check_scenario(files.gl_pathv[i], first, half ? 2 * STRIDE : STRIDE);
    print_message("%d queries in %zu scenarios\n", queries, files.gl_pathc);
    assert_true(queries > 0);
    globfree(&files);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_query_has_its_published_length),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
