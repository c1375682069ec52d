// Every method and heuristic against the oracle, on random worlds of each kind, rules and edits.
#include "support/model.h"

#include <stdlib.h>

/// How many times the least cost the query's path may cost, as <wend/search.h> promises.
static double slack_of(const wend_query *query, const wend_rules *rules) {
    double manhattan =
        rules->moves == 4 ? 1 : 2 / (rules->diagonal > 0 ? rules->diagonal : sqrt(2));
    double slack = query->heuristic == WEND_HEURISTIC_MANHATTAN ? manhattan : 1;
    slack = query->heuristic == WEND_HEURISTIC_MEAN ? (1 + manhattan) / 2 : slack;
    return slack * fmax(query->weight, 1);
}

static wend_query roll_query(model *world, const mover_model *mover) {
    static const double weights[] = {0, 0, 1, 1.0001, 1.5, 1000};
    rng *dice = &world->dice;
    wend_query query = {.mover = mover->mover, .every_cell = true, .method = roll(dice, 3)};
    if (chance(dice, 30)) {
        query.heuristic = roll(dice, WEND_HEURISTIC_NONE + 1);
        if (world->type != WEND_MAP_GRID || mover->move_count > 0)
            query.heuristic = chance(dice, 30) ? WEND_HEURISTIC_NONE : WEND_HEURISTIC_AUTO;
        query.weight = PICK(dice, weights);
    }
    return query;
}

static void check_turns(const oracle *world, wend_search *search, wend_query query,
                        const wend_path *whole) {
    wend_path *cells = wend_path_copy(whole, NULL);
    wend_path turns;
    query.every_cell = false;
    wend_find(search, cells->points[0], cells->points[cells->count - 1], &query, &turns);
    oracle_check_turns(world, cells, &turns);
    wend_path_destroy(cells);
}

static void check_queries(model *world, wend_search *search, const mover_model *mover, int count) {
    wend_place start = model_roll_place(world, mover);
    double *costs = oracle_costs(&mover->oracle, start);
    for (int i = 0; i < count; i++) {
        wend_query query = roll_query(world, mover);
        wend_path path;
        wend_place goal = model_roll_place(world, mover);
        // Where moves are one-way, most places are out of reach.
        for (int tries = i % 2 * 20;
             tries > 0 && costs[oracle_index(&mover->oracle, goal)] == WEND_IMPASSABLE; tries--)
            goal = model_roll_place(world, mover);
        wend_status status = wend_find(search, start, goal, &query, &path);
        oracle_check_path(&mover->oracle, costs, start, goal, &path,
                          slack_of(&query, &mover->rules));
        if (status == WEND_FOUND)
            check_turns(&mover->oracle, search, query, &path);
        if (!wend_mover_may_reach(mover->mover, start, goal))
            assert_int_equal(path.expanded, 0);
    }
    free(costs);
}

static void check_through_edits(model *world) {
    wend_search *search = wend_search_create(world->map, NULL);
    for (int round = 0; round < 10; round++) {
        check_queries(world, search, &world->movers[round % MODEL_MOVERS], 10);
        for (int i = roll(&world->dice, 8); i > 0; i--)
            model_edit(world);
        if (round % 5 == 4)
            model_check(world);
    }
    wend_search_destroy(search);
    model_destroy(world);
}

static void check_worlds(wend_map_type type, unsigned features, int count) {
    for (int seed = 0; try_seed(seed, count); seed++)
        check_through_edits(model_create(seed, type, features, NULL));
}

TEST(squares_match_dijkstra) {
    check_worlds(WEND_MAP_GRID, 0, 140);
}

TEST(hexes_match_dijkstra) {
    check_worlds(WEND_MAP_HEX, 0, 30);
}

TEST(grids_that_wrap_match_dijkstra) {
    check_worlds(WEND_MAP_GRID, WITH_WRAP, 35);
    check_worlds(WEND_MAP_HEX, WITH_WRAP, 30);
}

TEST(blocked_sides_match_dijkstra) {
    check_worlds(WEND_MAP_GRID, WITH_SIDES, 35);
    check_worlds(WEND_MAP_HEX, WITH_SIDES, 20);
}

TEST(links_on_grids_match_dijkstra) {
    check_worlds(WEND_MAP_GRID, WITH_LINKS, 40);
    check_worlds(WEND_MAP_HEX, WITH_LINKS, 20);
}

TEST(objects_match_plain_geometry) {
    check_worlds(WEND_MAP_GRID, WITH_OBJECTS, 30);
    check_worlds(WEND_MAP_HEX, WITH_OBJECTS, 30);
    check_worlds(WEND_MAP_HEX, WITH_OBJECTS | WITH_WRAP, 15);
}

TEST(patterns_match_dijkstra) {
    check_worlds(WEND_MAP_GRID, WITH_PATTERNS, 30);
    check_worlds(WEND_MAP_VOLUME, WITH_PATTERNS, 15);
}

TEST(flyers_match_dijkstra) {
    check_worlds(WEND_MAP_VOLUME, 0, 35);
    check_worlds(WEND_MAP_VOLUME, WITH_LINKS, 20);
}

TEST(walkers_match_dijkstra) {
    check_worlds(WEND_MAP_VOLUME, WITH_WALKERS, 40);
    check_worlds(WEND_MAP_VOLUME, WITH_WALKERS | WITH_LINKS, 20);
}

TEST(graphs_match_dijkstra) {
    check_worlds(WEND_MAP_GRAPH, 0, 105);
    check_worlds(WEND_MAP_GRAPH, WITH_LINKS, 70);
}

TEST(callback_maps_match_dijkstra) {
    check_worlds(WEND_MAP_CALLBACK, 0, 30);
    check_worlds(WEND_MAP_CALLBACK, WITH_LINKS, 40);
}

TEST(big_units_match_dijkstra) {
    check_worlds(WEND_MAP_GRID, WITH_SIZES, 25);
    check_worlds(WEND_MAP_GRID, WITH_SIZES | WITH_WRAP | WITH_SIDES | WITH_OBJECTS, 25);
    check_worlds(WEND_MAP_VOLUME, WITH_SIZES, 8);
    check_worlds(WEND_MAP_VOLUME, WITH_SIZES | WITH_WALKERS | WITH_LINKS, 12);
    check_worlds(WEND_MAP_GRAPH, WITH_SIZES | WITH_LINKS, 30);
}

TEST(any_mix_of_features_matches_dijkstra) {
    for (int seed = 0; try_seed(seed, 210); seed++)
        check_through_edits(model_create_any(seed, NULL));
}

TEST(regions_follow_many_small_edits) {
    for (int seed = 0; try_seed(seed, 100); seed++) {
        model *world =
            seed % 3 ? model_create_any(seed, NULL) : model_create(seed, WEND_MAP_GRID, 0, NULL);
        for (int round = 0; round < 8; round++) {
            for (int i = roll(&world->dice, seed % 3 ? 40 : 600); i > 0; i--)
                model_flip(world);
            const mover_model *mover = &world->movers[round % MODEL_MOVERS];
            oracle_check_mover(&mover->oracle, mover->mover);
            model_edit(world);
        }
        model_destroy(world);
    }
}

static void check_same_result(model *world, wend_search *used, const model *copy, int which) {
    const oracle *here = &world->movers[which].oracle;
    const oracle *there = &copy->movers[which].oracle;
    wend_search *fresh = wend_search_create(copy->map, NULL);
    wend_query query = roll_query(world, &world->movers[which]);
    wend_place start = model_roll_place(world, &world->movers[which]);
    wend_place goal = model_roll_place(world, &world->movers[which]);
    wend_path a;
    wend_path b;
    wend_find(used, start, goal, &query, &a);
    query.mover = copy->movers[which].mover;
    wend_find(fresh, oracle_place(there, oracle_index(here, start)),
              oracle_place(there, oracle_index(here, goal)), &query, &b);
    assert_status(a.status, b.status);
    assert_int_equal(a.expanded, b.expanded);
    assert_int_equal(a.count, b.count);
    assert_true(a.method == b.method && a.cost == b.cost);
    for (int i = 0; i < a.count; i++) {
        assert_int_equal(oracle_index(here, a.points[i]), oracle_index(there, b.points[i]));
        assert_memory_equal(&a.steps[i], &b.steps[i], offsetof(wend_step, id));
    }
    wend_search_destroy(fresh);
}

TEST(a_result_depends_on_no_past_edit_or_query_nor_on_the_origin) {
    for (int seed = 0; try_seed(seed, 250); seed++) {
        model *world =
            seed % 3 ? model_create_any(seed, NULL) : model_create(seed, WEND_MAP_GRID, 0, NULL);
        wend_search *used = wend_search_create(world->map, NULL);
        for (int i = 0; i < 30; i++)
            model_edit(world);
        model *copy = model_copy(world);
        for (int i = 0; i < 12; i++)
            check_same_result(world, used, copy, i % MODEL_MOVERS);
        wend_search_destroy(used);
        model_destroy(copy);
        model_destroy(world);
    }
}

TEST(heights_transitions_and_slopes_match_dijkstra) {
    check_worlds(WEND_MAP_GRID, WITH_STEP_RULES, 30);
    check_worlds(WEND_MAP_GRID, WITH_STEP_RULES | AS_IN_A_GAME, 12);
    check_worlds(WEND_MAP_GRID, WITH_STEP_RULES | WITH_SIZES | WITH_WRAP, 15);
    check_worlds(WEND_MAP_GRID, WITH_STEP_RULES | WITH_PATTERNS, 8);
    check_worlds(WEND_MAP_HEX, WITH_STEP_RULES | WITH_WRAP, 15);
    check_worlds(WEND_MAP_VOLUME, WITH_STEP_RULES | WITH_WALKERS, 12);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(squares_match_dijkstra),
        cmocka_unit_test(hexes_match_dijkstra),
        cmocka_unit_test(grids_that_wrap_match_dijkstra),
        cmocka_unit_test(blocked_sides_match_dijkstra),
        cmocka_unit_test(links_on_grids_match_dijkstra),
        cmocka_unit_test(objects_match_plain_geometry),
        cmocka_unit_test(patterns_match_dijkstra),
        cmocka_unit_test(flyers_match_dijkstra),
        cmocka_unit_test(walkers_match_dijkstra),
        cmocka_unit_test(graphs_match_dijkstra),
        cmocka_unit_test(callback_maps_match_dijkstra),
        cmocka_unit_test(big_units_match_dijkstra),
        cmocka_unit_test(any_mix_of_features_matches_dijkstra),
        cmocka_unit_test(regions_follow_many_small_edits),
        cmocka_unit_test(a_result_depends_on_no_past_edit_or_query_nor_on_the_origin),
        cmocka_unit_test(heights_transitions_and_slopes_match_dijkstra),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
