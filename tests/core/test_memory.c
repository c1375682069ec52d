// The caller's allocator: what is taken from it, when, and what happens when it has nothing.
#include "support/ledger.h"
#include "support/random.h"
#include "support/sketch.h"

static wend_map *cluttered_grid(int side, ledger *book) {
    wend_map *map =
        wend_grid_create(side, side, &(wend_grid_options){.allocator = ledger_allocator(book)});
    rng dice = {7};
    for (int i = 0; map && i < 900; i++)
        wend_map_set_terrain(map, roll_place(&dice, wend_rect(1, 1, 62, 62)), WEND_WALL);
    return map;
}

static const wend_query queries[] = {{.method = WEND_METHOD_JUMP},
                                     {.method = WEND_METHOD_ASTAR, .every_cell = true},
                                     {.heuristic = WEND_HEURISTIC_NONE},
                                     {.weight = 2}};

/// Only one allocation fails, so a call that failed must work the second time.
#define TWICE_IF_NEED_BE(call, success)                                                            \
    do {                                                                                           \
        wend_status first = (call);                                                                \
        assert_status(first == WEND_ERROR_MEMORY ? (call) : first, success);                       \
    } while (0)

/// Uses every call that allocates, and returns the sum of the costs found.
static double use_everything(ledger *book) {
    wend_map *map = cluttered_grid(64, book);
    map = map ? map : cluttered_grid(64, book);
    wend_search *search = wend_search_create(map, NULL);
    search = search ? search : wend_search_create(map, NULL);
    if (!wend_mover_create(map, NULL))
        assert_mentions(wend_map_error(map), "no memory");
    TWICE_IF_NEED_BE(wend_map_set_data(map, wend_xy(0, 0), 5), WEND_OK);
    double total = wend_map_data(map, wend_xy(0, 0));
    wend_path path;
    for (int i = 0; i < COUNT_OF(queries); i++) {
        TWICE_IF_NEED_BE(wend_find(search, wend_xy(0, 0), wend_xy(63, 63), &queries[i], &path),
                         WEND_FOUND);
        total += path.cost;
        TWICE_IF_NEED_BE(wend_map_set_extra_cost(map, wend_xy(63, 63), 3), WEND_OK);
    }
    assert_int_equal(book->bytes, wend_map_bytes(map) + wend_search_bytes(search));
    wend_allocator allocator = ledger_allocator(book);
    wend_path_destroy(wend_path_copy(&path, &allocator));
    wend_map_destroy(map);
    wend_search_destroy(search);
    assert_int_equal(book->bytes, 0);
    return total;
}

TEST(any_allocation_may_fail_with_no_leak_and_no_harm) {
    ledger whole = {0};
    double total = use_everything(&whole);
    assert_true(whole.calls > 20);
    for (int call = 1; call <= whole.calls; call++)
        assert_true(use_everything(&(ledger){.fail_at = call}) == total);
}

TEST(warm_queries_and_edits_of_terrain_allocate_nothing) {
    ledger book = {0};
    sketch s = sketch_of(cluttered_grid(64, &book));
    int warm = 0;
    for (int pass = 0; pass < 2; pass++) {
        rng dice = {3};
        warm = book.calls;
        for (int i = 0; i < 200; i++) {
            wend_place goal = roll_place(&dice, wend_map_bounds(s.map));
            wend_terrain terrain = wend_map_terrain(s.map, goal);
            wend_map_set_terrain(s.map, goal, WEND_FLOOR);
            s.query = PICK(&dice, queries);
            sketch_find(&s, wend_xy(0, 0), goal);
            wend_map_set_terrain(s.map, goal, terrain);
        }
    }
    assert_int_equal(book.calls, warm);
    sketch_destroy(&s);
}

TEST(on_a_large_map_a_search_holds_only_what_it_touched) {
    ledger book = {0};
    sketch small = sketch_of(cluttered_grid(64, &book));
    sketch large = sketch_of(cluttered_grid(2100, &book));
    for (int i = 0; i < COUNT_OF(queries) - 1; i++) {
        small.query = large.query = queries[i];
        assert_string_equal(sketch_find(&large, wend_xy(0, 0), wend_xy(63, 63)),
                            sketch_find(&small, wend_xy(0, 0), wend_xy(63, 63)));
    }
    assert_in_range(wend_search_bytes(large.search), 1, 1 << 20);
    assert_in_range(wend_map_bytes(large.map), 1, 8 * 2100 * 2100);
    sketch_destroy(&small);
    sketch_destroy(&large);
}

TEST(half_an_allocator_is_refused) {
    ledger book = {0};
    wend_error error = {0};
    wend_grid_options options = {.allocator = ledger_allocator(&book), .error = &error};
    options.allocator.release = NULL;
    assert_null(wend_grid_create(1, 1, &options));
    assert_mentions(error.message, "both allocate and release");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_allocation_may_fail_with_no_leak_and_no_harm),
        cmocka_unit_test(warm_queries_and_edits_of_terrain_allocate_nothing),
        cmocka_unit_test(on_a_large_map_a_search_holds_only_what_it_touched),
        cmocka_unit_test(half_an_allocator_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
