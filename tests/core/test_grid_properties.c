// Every method and heuristic against the oracle, on random maps, rules and edits.
#include "support/grid_model.h"

#include <stdlib.h>

/// How many times the least cost the query's path may cost, as <wend/search.h> promises.
static double slack_of(const wend_query *query, const wend_rules *rules) {
    double manhattan = rules->moves == 4 ? 1 : 2 / rules->diagonal;
    double slack = query->heuristic == WEND_HEURISTIC_MANHATTAN ? manhattan : 1;
    slack = query->heuristic == WEND_HEURISTIC_MEAN ? (1 + manhattan) / 2 : slack;
    return slack * fmax(query->weight, 1);
}

/// The turning points must be the cells at which the whole path turns.
static void check_turns(wend_search *search, wend_query query, const wend_path *whole) {
    wend_path *cells = wend_path_copy(whole, NULL);
    wend_path turns;
    query.every_cell = false;
    wend_find(search, cells->points[0], cells->points[cells->count - 1], &query, &turns);
    int count = 0;
    for (int i = 0; i < cells->count; i++) {
        if (i > 0 && cells->steps[i].direction8 == cells->steps[i - 1].direction8)
            continue;
        assert_true(count < turns.count && same_place(turns.points[count], cells->points[i]));
        assert_int_equal(turns.steps[count++].direction8, cells->steps[i].direction8);
    }
    assert_int_equal(turns.count, count);
    assert_true(turns.cost == cells->cost);
    wend_path_destroy(cells);
}

static void check_queries(grid_model *grid, wend_search *search, const mover_model *mover) {
    static const double weights[] = {0, 0, 1, 1.0001, 1.5, 1000};
    wend_place start = roll_place(&grid->dice, grid->bounds);
    double *costs = oracle_costs(&mover->oracle, start);
    for (int i = 0; i < 12; i++) {
        wend_query query = {.mover = mover->mover, .every_cell = true, .method = i % 3};
        if (i >= 9) {
            query.heuristic = roll(&grid->dice, WEND_HEURISTIC_NONE + 1);
            query.weight = PICK(&grid->dice, weights);
        }
        wend_path path;
        wend_place goal = roll_place(&grid->dice, grid->bounds);
        wend_status status = wend_find(search, start, goal, &query, &path);
        oracle_check_path(&mover->oracle, costs, start, goal, &path,
                          slack_of(&query, &mover->rules));
        if (status == WEND_FOUND)
            check_turns(search, query, &path);
        else
            assert_int_equal(path.expanded, 0);
    }
    free(costs);
}

TEST(every_method_matches_dijkstra_through_edits) {
    for (int seed = 0; seed < 400; seed++) {
        grid_model *grid = grid_model_create(seed);
        wend_search *search = wend_search_create(grid->map, NULL);
        for (int round = 0; round < 12; round++) {
            check_queries(grid, search, &grid->movers[round % MODEL_MOVERS]);
            for (int i = roll(&grid->dice, 6); i > 0; i--)
                grid_model_edit(grid);
        }
        wend_search_destroy(search);
        grid_model_destroy(grid);
    }
}

TEST(regions_and_neighbours_follow_edits) {
    for (int seed = 1000; seed < 1100; seed++) {
        grid_model *grid = grid_model_create(seed);
        for (int round = 0; round < 16; round++) {
            for (int i = roll(&grid->dice, 300); i > 0; i--)
                grid_model_flip(grid);
            const mover_model *mover = &grid->movers[round % MODEL_MOVERS];
            oracle_check_mover(&mover->oracle, mover->mover);
            grid_model_edit(grid);
        }
        grid_model_destroy(grid);
    }
}

/// The same contents and rules, given all at once and at another place.
static wend_map *copy_at_origin(const mover_model *mover) {
    const grid_model *grid = mover->grid;
    wend_box box = grid->bounds;
    wend_map *map =
        wend_grid_create(box.max.x - box.min.x + 1, box.max.y - box.min.y + 1,
                         &(wend_grid_options){.rules = mover->rules, .terrains = grid->terrains});
    wend_map_paste_extra_cost(map, wend_map_bounds(map), grid->extras);
    for (int terrain = 0; terrain < MODEL_TERRAINS; terrain++)
        wend_mover_set_terrain_cost(wend_map_default_mover(map), (wend_terrain)terrain,
                                    mover->costs[terrain]);
    return map;
}

TEST(a_result_depends_on_no_past_edit_or_query_nor_on_the_origin) {
    for (int seed = 2000; seed < 2200; seed++) {
        grid_model *grid = grid_model_create(seed);
        for (int i = 0; i < 40; i++)
            grid_model_edit(grid);
        wend_map *copy = copy_at_origin(&grid->movers[0]);
        wend_search *used = wend_search_create(grid->map, NULL);
        wend_box here = grid->bounds;
        wend_box there = wend_map_bounds(copy);
        for (int i = 0; i < 12; i++) {
            wend_search *fresh = wend_search_create(copy, NULL);
            wend_query query = {.method = i % 3};
            int start = roll(&grid->dice, box_size(here));
            int goal = roll(&grid->dice, box_size(here));
            wend_path a;
            wend_path b;
            wend_find(used, box_place(here, start), box_place(here, goal), &query, &a);
            wend_find(fresh, box_place(there, start), box_place(there, goal), &query, &b);
            assert_true(a.status == b.status && a.method == b.method && a.cost == b.cost);
            assert_int_equal(a.expanded, b.expanded);
            assert_int_equal(a.count, b.count);
            for (int j = 0; j < a.count; j++)
                assert_int_equal(box_index(here, a.points[j]), box_index(there, b.points[j]));
            wend_search_destroy(fresh);
        }
        wend_search_destroy(used);
        wend_map_destroy(copy);
        grid_model_destroy(grid);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_method_matches_dijkstra_through_edits),
        cmocka_unit_test(regions_and_neighbours_follow_edits),
        cmocka_unit_test(a_result_depends_on_no_past_edit_or_query_nor_on_the_origin),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
