// Baking, by example: which index is chosen, how edits wear it, and bakes that are cut short.
#include "support/ascii_map.h"
#include "support/random.h"

#include <stdlib.h>

static wend_index_info index_of(const ascii_map *s) {
    wend_index_info info;
    wend_mover_index(s->mover, &info);
    return info;
}

static ascii_map bake_rooms(void) {
    ascii_map s = ascii_map_grid("....#....... "
                                 "....#....... "
                                 "....#..###.. "
                                 ".......#.... "
                                 "....#..#.... "
                                 "............ ",
                                 NULL);
    assert_status(wend_mover_bake(s.mover, NULL), WEND_OK);
    return s;
}

static void assert_answers(ascii_map *s, const char *outcome, wend_method method,
                           wend_index_state state) {
    assert_finds(s, 0, 0, 11, 0, outcome);
    assert_int_equal(s->path.method, method);
    assert_int_equal(index_of(s).state, state);
}

TEST(a_path_that_misses_new_walls_is_still_looked_up) {
    ascii_map s = bake_rooms();
    assert_answers(&s, "found 14.071068", WEND_METHOD_LABELS, WEND_INDEX_FRESH);
    assert_int_equal(s.path.expanded, 0);
    wend_map_set_terrain(s.map, wend_xy(11, 5), WEND_WALL);
    assert_answers(&s, "found 14.071068", WEND_METHOD_LABELS, WEND_INDEX_WORN);
    assert_int_equal(index_of(&s).worn_places, 4);
    wend_map_set_terrain(s.map, wend_xy(4, 3), WEND_WALL);
    assert_answers(&s, "found 17.485281", WEND_METHOD_JUMP, WEND_INDEX_WORN);
    ascii_map_destroy(&s);
}

TEST(an_opening_makes_it_stale_until_it_is_closed_or_baked_again) {
    ascii_map s = bake_rooms();
    wend_map_set_terrain(s.map, wend_xy(4, 0), WEND_FLOOR);
    assert_answers(&s, "found 11", WEND_METHOD_JUMP, WEND_INDEX_STALE);
    assert_int_equal(index_of(&s).eased_places, 3);
    wend_map_set_terrain(s.map, wend_xy(4, 0), WEND_WALL);
    assert_answers(&s, "found 14.071068", WEND_METHOD_LABELS, WEND_INDEX_FRESH);

    wend_id link;
    wend_link_add(s.map, wend_xy(0, 0), wend_xy(10, 0), 1, NULL, &link);
    assert_answers(&s, "found 2", WEND_METHOD_JUMP, WEND_INDEX_STALE);
    wend_mover_bake(s.mover, NULL);
    assert_answers(&s, "found 2", WEND_METHOD_LANDMARKS, WEND_INDEX_FRESH);
    wend_link_remove(s.map, link);
    assert_answers(&s, "found 14.071068", WEND_METHOD_LANDMARKS, WEND_INDEX_WORN);
    wend_mover_unbake(s.mover);
    assert_answers(&s, "found 14.071068", WEND_METHOD_JUMP, WEND_INDEX_FRESH);
    assert_int_equal(index_of(&s).type, WEND_INDEX_NONE);
    ascii_map_destroy(&s);
}

TEST(labels_outlast_a_change_of_the_one_cost_but_not_of_the_moves) {
    ascii_map s = bake_rooms();
    wend_mover_set_terrain_cost(s.mover, WEND_FLOOR, 0.5);
    assert_answers(&s, "found 7.035534", WEND_METHOD_LABELS, WEND_INDEX_FRESH);
    wend_mover_set_rules(s.mover, &(wend_rules){.moves = 4});
    assert_answers(&s, "found 8.5", WEND_METHOD_JUMP, WEND_INDEX_STALE);
    ascii_map_destroy(&s);
}

static ascii_map scatter_walls(int side, int percent) {
    ascii_map s = ascii_map_of(wend_grid_create(side, side, NULL));
    rng dice = {.state = 5};
    for (int i = side * side * percent / 100; i > 0; i--)
        wend_map_set_terrain(s.map, roll_place(&dice, wend_rect(1, 1, side - 2, side - 2)),
                             WEND_WALL);
    return s;
}

TEST(clutter_gets_landmarks_and_a_flyer_gets_nothing) {
    ascii_map s = scatter_walls(200, 25);
    wend_mover_bake(s.mover, NULL);
    assert_int_equal(index_of(&s).type, WEND_INDEX_LANDMARKS);
    ascii_map_destroy(&s);

    s = ascii_map_volume("..#.. ..... ", &(wend_rules){0});
    assert_status(wend_mover_bake(s.mover, NULL), WEND_OK);
    assert_int_equal(index_of(&s).type, WEND_INDEX_NONE);
    ascii_map_destroy(&s);
}

TEST(an_index_keeps_within_its_cap_by_growing_lighter) {
    ascii_map s = scatter_walls(90, 4);
    const size_t bare = wend_map_bytes(s.map);
    char expected[sizeof s.text];
    memcpy(expected, ascii_map_find(&s, wend_xy(0, 0), wend_xy(89, 89)), sizeof expected);
    unsigned types = 0;
    for (uint64_t cap = 1; cap < 9000000; cap += cap / 2 + 9000) {
        assert_status(wend_mover_bake(s.mover, &(wend_bake_options){.max_bytes = cap}), WEND_OK);
        assert_in_range(index_of(&s).bytes, 0, cap);
        assert_int_equal(wend_map_bytes(s.map), bare + index_of(&s).bytes);
        assert_finds(&s, 0, 0, 89, 89, expected);
        types |= 1U << index_of(&s).type;
    }
    assert_int_equal(types, 7);
    ascii_map_destroy(&s);
}

TEST(a_cap_may_be_as_large_as_its_type) {
    ascii_map s = bake_rooms();
    for (int bit = 60; bit < 64; bit++) {
        wend_mover_bake(s.mover, &(wend_bake_options){.max_bytes = 1ULL << bit});
        assert_int_equal(index_of(&s).type, WEND_INDEX_LABELS);
    }
    ascii_map_destroy(&s);
}

TEST(a_second_edge_does_not_hide_the_loss_of_another_of_its_cost) {
    ascii_map s = ascii_map_of(wend_graph_create(NULL));
    wend_place nodes[4];
    for (int i = 0; i < COUNT_OF(nodes); i++)
        wend_graph_add_node(s.map, NULL, NULL, &nodes[i]);
    const wend_link_options one_way = {.one_way = true};
    wend_id lost;
    wend_graph_add_edge(s.map, nodes[0], nodes[1], 5, &one_way, NULL);
    wend_graph_add_edge(s.map, nodes[0], nodes[2], 5, &one_way, &lost);
    wend_graph_add_edge(s.map, nodes[1], nodes[2], 3, &one_way, NULL);
    wend_graph_add_edge(s.map, nodes[2], nodes[3], 1, &one_way, NULL);
    wend_mover_bake(s.mover, NULL);
    wend_link_remove(s.map, lost);
    wend_graph_add_edge(s.map, nodes[0], nodes[1], 5, &one_way, NULL);
    s.query.cost_only = true;
    assert_status(wend_find_any(s.search, nodes[0], nodes + 2, 2, &s.query, &s.path), WEND_FOUND);
    assert_cost(s.path.cost, 8);
    assert_int_equal(s.path.method, WEND_METHOD_LANDMARKS);
    assert_int_equal(index_of(&s).worn_places, 1);
    ascii_map_destroy(&s);
}

TEST(a_goal_out_of_reach_is_no_error_however_dear_the_way_to_the_end) {
    ascii_map s = ascii_map_of(wend_graph_create(NULL));
    wend_place nodes[7];
    for (int i = 0; i < COUNT_OF(nodes); i++) {
        wend_graph_add_node(s.map, NULL, NULL, &nodes[i]);
        if (i > 0)
            wend_graph_add_edge(s.map, nodes[i - 1], nodes[i], 9.5e8,
                                &(wend_link_options){.one_way = true}, NULL);
    }
    wend_graph_add_edge(s.map, nodes[1], nodes[0], 9.5e8, NULL, NULL);
    wend_mover_bake(s.mover, NULL);
    assert_string_equal(ascii_map_find(&s, nodes[2], nodes[0]), "unreachable");
    assert_string_equal(ascii_map_find(&s, nodes[0], nodes[6]), "error_limit");
    ascii_map_destroy(&s);
}

/// Hands out the same addresses again once it is emptied, as a game's memory for one level does.
typedef struct arena {
    uint8_t *bytes;
    size_t used;
    bool open; ///< If not, blocks come from the heap.
} arena;

enum { ARENA_BYTES = 1 << 20 };

static void *arena_allocate(void *context, size_t size) {
    arena *level = context;
    if (!level->open)
        return malloc(size);
    level->used += (size + 15) / 16 * 16;
    assert_in_range(level->used, 0, ARENA_BYTES);
    return level->bytes + level->used - (size + 15) / 16 * 16;
}

static void arena_release(void *context, void *block, size_t size) {
    const arena *level = context;
    (void)size;
    if ((uintptr_t)block - (uintptr_t)level->bytes >= ARENA_BYTES)
        free(block);
}

TEST(a_bake_is_not_installed_on_another_map_at_the_same_address) {
    arena level = {malloc(ARENA_BYTES), 0, true};
    const wend_grid_options options = {
        .allocator = {.allocate = arena_allocate, .release = arena_release, .context = &level}};
    wend_map *old = wend_grid_create(90, 60, &options);
    const uintptr_t address = (uintptr_t)old;
    level.open = false;
    wend_baker *baker = wend_baker_create(wend_map_default_mover(old), NULL);
    wend_map_destroy(old);
    assert_status(wend_baker_step(baker, INT64_MAX), WEND_OK);

    level = (arena){level.bytes, 0, true};
    wend_map *map = wend_grid_create(60, 90, &options);
    assert_int_equal((uintptr_t)map, address);
    assert_refused(map, wend_baker_install(baker, wend_map_default_mover(map)), WEND_ERROR_ARGUMENT,
                   "another map");
    wend_baker_destroy(baker);
    wend_map_destroy(map);
    free(level.bytes);
}

typedef struct watcher {
    double done;
    int calls_left;
} watcher;

static bool watch(void *context, double done) {
    watcher *w = context;
    assert_true(done >= w->done && done <= 1);
    w->done = done;
    return --w->calls_left > 0;
}

TEST(progress_rises_to_one_and_can_cancel) {
    ascii_map s = scatter_walls(150, 25);
    watcher w = {0, 2};
    const wend_bake_options options = {.progress = watch, .context = &w};
    assert_status(wend_mover_bake(s.mover, &options), WEND_GAVE_UP);
    assert_true(w.done > 0 && w.done < 1);
    assert_int_equal(index_of(&s).type, WEND_INDEX_NONE);
    w = (watcher){0, 1000};
    assert_status(wend_mover_bake(s.mover, &options), WEND_OK);
    assert_true(w.done == 1);
    ascii_map_destroy(&s);
}

TEST(edits_during_a_sliced_bake_wear_it_as_later_ones_would) {
    ascii_map s = bake_rooms();
    wend_mover_unbake(s.mover);
    wend_baker *baker = wend_baker_create(s.mover, NULL);
    assert_status(wend_baker_step(baker, 0), WEND_ERROR_ARGUMENT);
    assert_status(wend_baker_step(baker, 5), WEND_RUNNING);
    assert_refused(s.map, wend_baker_install(baker, s.mover), WEND_ERROR_STATE, "when it is ready");
    wend_map_set_terrain(s.map, wend_xy(4, 3), WEND_WALL);
    while (wend_baker_step(baker, 5) == WEND_RUNNING)
        assert_true(wend_baker_progress(baker) < 1);

    ascii_map other = bake_rooms();
    assert_refused(other.map, wend_baker_install(baker, other.mover), WEND_ERROR_ARGUMENT,
                   "another map");
    ascii_map_destroy(&other);
    assert_status(wend_baker_install(baker, s.mover), WEND_OK);
    assert_refused(s.map, wend_baker_install(baker, s.mover), WEND_ERROR_STATE, "once");
    assert_answers(&s, "found 17.485281", WEND_METHOD_JUMP, WEND_INDEX_WORN);
    ascii_map_destroy(&s);
    wend_baker_destroy(baker);
}

TEST(bad_options_and_open_edits_are_refused) {
    ascii_map s = bake_rooms();
    assert_refused(s.map, wend_mover_bake(s.mover, &(wend_bake_options){.threads.count = 2}),
                   WEND_ERROR_ARGUMENT, "parallel_for");
    assert_refused(s.map, wend_mover_bake(s.mover, &(wend_bake_options){.reserved = {1}}),
                   WEND_ERROR_ARGUMENT, "wend_bake_options");
    wend_map_begin_edit(s.map);
    assert_refused(s.map, wend_mover_bake(s.mover, NULL), WEND_ERROR_STATE, "wend_map_end_edit");
    wend_map_end_edit(s.map);
    assert_answers(&s, "found 14.071068", WEND_METHOD_LABELS, WEND_INDEX_FRESH);
    ascii_map_destroy(&s);
}

TEST(a_table_has_a_row_for_each_start) {
    ascii_map s = bake_rooms();
    const wend_place starts[] = {{0, 0, 0}, {4, 0, 0}, {0, 5, 0}};
    const wend_place goals[] = {{0, 5, 0}, {11, 5, 0}};
    const double expected[] = {5, WEND_IMPASSABLE, WEND_IMPASSABLE, WEND_IMPASSABLE, 0, 11};
    double costs[6];
    s.query.has_cost_limit = true;
    s.query.cost_limit = 11;
    assert_status(wend_find_costs(s.search, starts, 3, goals, 2, &s.query, costs), WEND_OK);
    for (int i = 0; i < COUNT_OF(costs); i++)
        assert_cost(costs[i], expected[i]);
    assert_status(wend_find_costs(s.search, starts, -1, goals, 2, NULL, costs),
                  WEND_ERROR_ARGUMENT);
    assert_status(wend_find_costs(s.search, starts, 1, &(wend_place){12, 0, 0}, 1, NULL, costs),
                  WEND_ERROR_OFF_MAP);
    ascii_map_destroy(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_path_that_misses_new_walls_is_still_looked_up),
        cmocka_unit_test(an_opening_makes_it_stale_until_it_is_closed_or_baked_again),
        cmocka_unit_test(labels_outlast_a_change_of_the_one_cost_but_not_of_the_moves),
        cmocka_unit_test(clutter_gets_landmarks_and_a_flyer_gets_nothing),
        cmocka_unit_test(an_index_keeps_within_its_cap_by_growing_lighter),
        cmocka_unit_test(a_cap_may_be_as_large_as_its_type),
        cmocka_unit_test(a_second_edge_does_not_hide_the_loss_of_another_of_its_cost),
        cmocka_unit_test(a_goal_out_of_reach_is_no_error_however_dear_the_way_to_the_end),
        cmocka_unit_test(a_bake_is_not_installed_on_another_map_at_the_same_address),
        cmocka_unit_test(progress_rises_to_one_and_can_cancel),
        cmocka_unit_test(edits_during_a_sliced_bake_wear_it_as_later_ones_would),
        cmocka_unit_test(bad_options_and_open_edits_are_refused),
        cmocka_unit_test(a_table_has_a_row_for_each_start),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
