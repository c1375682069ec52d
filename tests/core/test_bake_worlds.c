// Baked movers against the oracle, on random worlds that are then edited.
#include "support/question.h"

#include <stdlib.h>

/// How many answers came by each method, from an index in each state.
static int answers[WEND_METHOD_LANDMARKS + 1][WEND_INDEX_STALE + 1];

static wend_index_info index_of(const wend_mover *mover) {
    wend_index_info info;
    wend_mover_index(mover, &info);
    return info;
}

static void bake(model *world) {
    for (int i = 0; i < MODEL_MOVERS; i++) {
        assert_status(wend_mover_bake(world->movers[i].mover, NULL),
                      world->type == WEND_MAP_CALLBACK ? WEND_ERROR_UNSUPPORTED : WEND_OK);
        assert_int_equal(index_of(world->movers[i].mover).state, WEND_INDEX_FRESH);
    }
}

static void ask(question *q, wend_search *search, unsigned options) {
    wend_path path;
    question_roll(q, 0, options);
    q->query.method = WEND_METHOD_AUTO;
    question_ask(q, search, &path);
    question_check(q, &path);
    answers[path.method][index_of(q->mover->mover).state]++;

    wend_path bare;
    q->query.cost_only = true;
    assert_status(question_ask(q, search, &bare), path.status);
    assert_cost(bare.cost + 1, path.cost + 1);
    assert_int_equal(bare.count, 0);
}

static void check_through_edits(model *world) {
    wend_search *search = wend_search_create(world->map, NULL);
    question *q = question_create(world);
    for (int round = 0; round < 8; round++) {
        if (round % 4 == 0)
            bake(world);
        else
            (chance(&world->dice, 50) ? model_flip : model_edit)(world);
        for (int i = 0; i < 4; i++)
            ask(q, search, i % 2 ? ASK_ALL : 0);
    }
    question_destroy(q);
    wend_search_destroy(search);
    model_destroy(world);
}

TEST(any_baked_world_matches_dijkstra_through_edits) {
    for (int seed = 0; try_seed(seed, 160); seed++)
        check_through_edits(model_create_small(seed, seed % 16 > 1 ? 700 : MODEL_CELLS, NULL));
    for (wend_method method = WEND_METHOD_LABELS; method <= WEND_METHOD_LANDMARKS; method++) {
        assert_true(answers[method][WEND_INDEX_FRESH] > 20 * seed_share() &&
                    answers[method][WEND_INDEX_WORN] > 10 * seed_share());
        assert_int_equal(answers[method][WEND_INDEX_STALE], 0);
    }
}

/// Blocks, diagonal walls and specks, so that there are corners of every shape.
static wend_map *draw_walls(rng *dice, const wend_rules *rules) {
    const int width = 2 + roll(dice, 70);
    const int height = 2 + roll(dice, 50);
    wend_map *map = wend_grid_create(width, height, &(wend_grid_options){.rules = *rules});
    for (int i = roll(dice, width * height / 25 + 2); i > 0; i--) {
        wend_place at = roll_place(dice, wend_map_bounds(map));
        const wend_place step = wend_xy(roll(dice, 3) - 1, roll(dice, 2));
        const int side = chance(dice, 70) ? 0 : roll(dice, 4);
        for (int left = 1 + roll(dice, 12); left > 0;
             left--, at = place_plus(at, step.x, step.y, 0))
            wend_map_fill_terrain(map, wend_rect(at.x, at.y, at.x + side, at.y + side), WEND_WALL);
    }
    return map;
}

TEST(labels_give_every_cost_of_a_field_under_every_rule) {
    static const double diagonals[] = {0, 0, 1, 1.5, 1.999};
    int looked_up = 0;
    for (int seed = 0; try_seed(seed, 90); seed++) {
        rng dice = {.state = (uint64_t)seed};
        const wend_rules rules = {.moves = seed % 4 ? 8 : 4,
                                  .corners = seed % 3,
                                  .diagonal = PICK(&dice, diagonals),
                                  .size = seed % 7 ? 1 : 2};
        wend_map *map = draw_walls(&dice, &rules);
        wend_search *search = wend_search_create(map, NULL);
        wend_field *field = wend_field_create(map, NULL);
        const wend_box bounds = wend_map_bounds(map);
        assert_status(wend_mover_bake(wend_map_default_mover(map), NULL), WEND_OK);
        for (int i = 0; i < 3; i++) {
            const wend_place start = roll_place(&dice, bounds);
            wend_field_range(field, start, 1e6, NULL);
            FOR_EACH_PLACE (goal, bounds) {
                wend_path path;
                const bool found = wend_find(search, start, goal, NULL, &path) == WEND_FOUND;
                assert_cost(found ? path.cost : WEND_IMPASSABLE, wend_field_cost(field, goal));
                looked_up += path.method == WEND_METHOD_LABELS;
                // A revision from before the map was drawn makes the check look at every step.
                path.revision = 0;
                if (found && goal.x % 4 == i)
                    assert_status(wend_path_check(map, &path, 0, NULL, NULL), WEND_OK);
            }
        }
        wend_field_destroy(field);
        wend_search_destroy(search);
        wend_map_destroy(map);
    }
    assert_true(looked_up > 30000 * seed_share());
}

TEST(a_sliced_query_outlasts_edits_and_bakes) {
    for (int seed = 0; try_seed(seed, 150); seed++) {
        model *world = model_create_small(seed, 700, NULL);
        wend_search *search = wend_search_create(world->map, NULL);
        question *q = question_create(world);
        bake(world);
        for (int round = 0; round < 4; round++) {
            question_roll(q, 0, ASK_SEVERAL | ASK_OVERLAY);
            q->query.method = WEND_METHOD_AUTO;
            wend_path path = {.status = question_begin(q, search)};
            for (int edits = roll(&world->dice, 4); path.status == WEND_RUNNING;) {
                if (chance(&world->dice, 30) && edits-- > 0)
                    (chance(&world->dice, 30) ? bake : model_flip)(world);
                wend_search_step(search, 2, &path);
            }
            if (path.status != WEND_ERROR_OFF_MAP && q->count == 1 &&
                wend_map_contains(world->map, q->goals[0]))
                question_check(q, &path);
        }
        question_destroy(q);
        wend_search_destroy(search);
        model_destroy(world);
    }
}

static void check_table(question *q, wend_search *search, int count) {
    enum { STARTS = 2, MOST = 60 };
    wend_place starts[STARTS] = {q->start, q->goals[0]};
    wend_place goals[MOST];
    double costs[STARTS * MOST];
    for (int i = 0; i < count; i++)
        goals[i] = model_roll_place(q->world, q->mover);
    const wend_status status =
        wend_find_costs(search, starts, STARTS, goals, count, &q->query, costs);
    if (status == WEND_ERROR_OFF_MAP || status == WEND_ERROR_LIMIT)
        return;
    assert_status(status, WEND_OK);
    const wend_query query = {.mover = q->query.mover,
                              .overlay = q->query.overlay,
                              .has_cost_limit = q->query.has_cost_limit,
                              .cost_limit = q->query.cost_limit,
                              .method = WEND_METHOD_ASTAR};
    for (int i = 0; i < STARTS * count; i++) {
        wend_path path;
        wend_find(search, starts[i / count], goals[i % count], &query, &path);
        assert_cost(costs[i] + 1, path.status == WEND_FOUND ? path.cost + 1 : WEND_IMPASSABLE);
    }
}

TEST(a_table_has_the_costs_of_single_queries) {
    for (int seed = 0; try_seed(seed, 110); seed++) {
        model *world = model_create_small(seed, 700, NULL);
        wend_search *search = wend_search_create(world->map, NULL);
        question *q = question_create(world);
        for (int round = 0; round < 6; round++) {
            if (round == 2)
                bake(world);
            if (round == 4)
                model_flip(world);
            question_roll(q, 0, ASK_OVERLAY | ASK_LIMITS);
            check_table(q, search, round % 2 ? 60 : 3);
        }
        question_destroy(q);
        wend_search_destroy(search);
        model_destroy(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_baked_world_matches_dijkstra_through_edits),
        cmocka_unit_test(labels_give_every_cost_of_a_field_under_every_rule),
        cmocka_unit_test(a_sliced_query_outlasts_edits_and_bakes),
        cmocka_unit_test(a_table_has_the_costs_of_single_queries),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
