// The caller's allocator: what is taken from it, when, and what happens when it has nothing.
#include "support/sketch.h"
#include "support/tour.h"

#include <limits.h>

/// Runs `use` with all the memory that it wants. Then for each of its allocations it runs it with
/// that one failing, and again with all from that one on.
static void fail_each(void (*use)(ledger *book, const void *context), const void *context) {
    ledger whole = {0};
    use(&whole, context);
    for (int i = 0; i < 2 * whole.calls; i++) {
        ledger book = {.fail_at = i / 2 + 1, .drought = i % 2 ? INT_MAX : 0};
        use(&book, context);
        assert_true(book.refusals > 0 && book.spared == 0);
        assert_int_equal(book.bytes, 0);
    }
}

typedef struct route {
    int seed;
    /// With none, it is the making of the world that is short of memory.
    act *acts[12];
} route;

static void take_route(ledger *book, const void *context) {
    const route *way = context;
    book->spared += way->acts[0] != NULL;
    tour t = {.world = model_create_small(
                  way->seed, way->seed % 7 / 2 == 1 || way->seed % 7 == 4 ? 400 : 130, book)};
    book->spared -= way->acts[0] != NULL;
    for (int i = 0; i < COUNT_OF(way->acts) && way->acts[i]; i++)
        way->acts[i](&t);
    if (!way->acts[0])
        model_check(t.world);
    tour_pack(&t);
    model_destroy(t.world);
}

static void fail_each_on(route way, int count) {
    for (way.seed = 0; try_seed(way.seed, count); way.seed++)
        fail_each(take_route, &way);
}

TEST(any_allocation_of_a_new_world_may_fail) {
    fail_each_on((route){0}, 14);
}

TEST(any_allocation_of_an_edit_may_fail) {
    fail_each_on((route){.acts = {tour_edit, tour_edit, tour_annotate, tour_edit, tour_edit,
                                  tour_edit, tour_edit, tour_find, tour_inspect}},
                 14);
}

TEST(any_allocation_of_a_query_may_fail) {
    fail_each_on((route){.acts = {tour_find, tour_find, tour_table, tour_repair, tour_follow}}, 14);
}

TEST(any_allocation_of_a_slice_a_queue_or_a_batch_may_fail) {
    fail_each_on((route){.acts = {tour_slice, tour_flip, tour_slice, tour_requests}}, 7);
}

TEST(any_allocation_of_a_field_may_fail) {
    fail_each_on((route){.acts = {tour_fill, tour_flip, tour_flip, tour_update}}, 14);
}

TEST(any_allocation_of_a_bake_may_fail_and_the_old_index_stays) {
    fail_each_on((route){.acts = {tour_bake_slice, tour_bake, tour_find, tour_table}}, 7);
}

TEST(any_allocation_of_a_load_may_fail) {
    fail_each_on((route){.acts = {tour_annotate, tour_bake, tour_reload, tour_find}}, 7);
}

TEST(any_allocation_of_a_crowd_may_fail) {
    fail_each_on((route){.acts = {tour_crowd}}, 14);
}

TEST(warm_queries_slices_fields_queues_and_batches_allocate_nothing) {
    static act *const acts[] = {tour_find, tour_table, tour_lines, tour_requests, tour_fill};
    for (int seed = 0; try_seed(seed, 56); seed++) {
        ledger book = {0};
        tour t = {.world = model_create_small(seed, 700, &book)};
        const rng dice = t.world->dice;
        int warm = 0;
        for (int pass = 0; pass < 2; pass++) {
            t.world->dice = dice;
            warm = book.calls;
            for (int i = 0; i < 2 * COUNT_OF(acts); i++)
                acts[i % COUNT_OF(acts)](&t);
            for (tour_slice(&t); t.running;)
                tour_slice(&t);
        }
        assert_int_equal(book.calls, warm);
        tour_pack(&t);
        model_destroy(t.world);
    }
}

static wend_map *cluttered_grid(int side, ledger *book) {
    wend_map *map =
        wend_grid_create(side, side, &(wend_grid_options){.allocator = ledger_allocator(book)});
    rng dice = {.state = 7};
    for (int i = 0; map && i < 900; i++)
        wend_map_set_terrain(map, roll_place(&dice, wend_rect(1, 1, 62, 62)), WEND_WALL);
    return map;
}

static const wend_query queries[] = {{.method = WEND_METHOD_JUMP},
                                     {.method = WEND_METHOD_ASTAR, .every_cell = true},
                                     {.heuristic = WEND_HEURISTIC_NONE},
                                     {.weight = 2}};

TEST(warm_queries_and_edits_of_terrain_allocate_nothing) {
    ledger book = {0};
    sketch s = sketch_of(cluttered_grid(64, &book));
    int warm = 0;
    for (int pass = 0; pass < 2; pass++) {
        rng dice = {.state = 3};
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
        cmocka_unit_test(any_allocation_of_a_new_world_may_fail),
        cmocka_unit_test(any_allocation_of_an_edit_may_fail),
        cmocka_unit_test(any_allocation_of_a_query_may_fail),
        cmocka_unit_test(any_allocation_of_a_slice_a_queue_or_a_batch_may_fail),
        cmocka_unit_test(any_allocation_of_a_field_may_fail),
        cmocka_unit_test(any_allocation_of_a_bake_may_fail_and_the_old_index_stays),
        cmocka_unit_test(any_allocation_of_a_load_may_fail),
        cmocka_unit_test(any_allocation_of_a_crowd_may_fail),
        cmocka_unit_test(warm_queries_slices_fields_queues_and_batches_allocate_nothing),
        cmocka_unit_test(warm_queries_and_edits_of_terrain_allocate_nothing),
        cmocka_unit_test(on_a_large_map_a_search_holds_only_what_it_touched),
        cmocka_unit_test(half_an_allocator_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
