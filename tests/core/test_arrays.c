// Grids from arrays of costs, and fields into arrays, against the calls for one cell.
#include "support/model_parts.h"
#include "support/question.h"

static void check_grid_from_costs(int different) {
    enum { WIDTH = 300, HEIGHT = 7 };
    static double costs[WIDTH * HEIGHT];
    rng dice = {.state = (uint64_t)different};
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        costs[i] = chance(&dice, 10) ? HUGE_VAL : 0.125 * (1 + roll(&dice, different));
    wend_map *map =
        wend_grid_from_costs(WIDTH, HEIGHT, costs, &(wend_grid_options){.first = {-2, 5, 0}});
    const wend_mover *mover = wend_mover_create(map, &(wend_rules){.moves = 4});
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        assert_cost(wend_mover_cell_cost(mover, wend_xy(i % WIDTH - 2, i / WIDTH + 5)),
                    fmin(costs[i], WEND_IMPASSABLE));
    wend_map_destroy(map);
}

static void check_field_arrays(bool has_cells, const wend_field *field, wend_box box,
                               bool is_flow) {
    static double costs[MODEL_CELLS];
    static wend_direction directions[MODEL_CELLS];
    assert_status(wend_field_copy_costs(field, box, costs),
                  has_cells ? WEND_OK : WEND_ERROR_UNSUPPORTED);
    assert_status(wend_field_copy_directions(field, box, directions),
                  has_cells && is_flow ? WEND_OK : WEND_ERROR_UNSUPPORTED);
    for (int i = 0; has_cells && i < box_size(box); i++) {
        wend_place next;
        wend_step step;
        assert_true(costs[i] == wend_field_cost(field, box_place(box, i)));
        const bool moves = wend_field_next(field, box_place(box, i), &next, &step) == WEND_OK;
        if (is_flow)
            assert_int_equal(directions[i],
                             moves && !step.is_link ? step.direction8 : WEND_NO_DIRECTION);
    }
}

TEST(a_grid_costs_what_its_array_says) {
    static const int counts[] = {1, 9, 255, 256, 5000};
    for (int i = 0; i < COUNT_OF(counts); i++)
        check_grid_from_costs(counts[i]);
}

TEST(a_cost_out_of_range_is_refused_with_its_cell) {
    static const double wrong[] = {0, -1, NAN, 10001};
    wend_error error;
    for (int i = 0; i < COUNT_OF(wrong); i++) {
        assert_null(wend_grid_from_costs(2, 2, (double[]){1, 1, wrong[i], 1},
                                         &(wend_grid_options){.error = &error}));
        assert_mentions(error.message, "cell 0,1 cannot cost");
    }
    wend_map *map = wend_grid_create(2, 1, NULL);
    wend_overlay *overlay = wend_overlay_create(map, NULL);
    assert_status(wend_overlay_paste_costs(overlay, wend_map_bounds(map), (double[]){1, -1}),
                  WEND_ERROR_ARGUMENT);
    assert_status(wend_overlay_paste_costs(overlay, wend_rect(1, 0, 2, 0), (double[]){1, 1}),
                  WEND_ERROR_OFF_MAP);
    wend_overlay_destroy(overlay);
    wend_map_destroy(map);
}

TEST(a_field_s_arrays_hold_what_its_cells_do) {
    for (int seed = 0; try_seed(seed, 100); seed++) {
        model *world = model_create_any(seed, NULL);
        question *q = question_create(world);
        wend_field *field = wend_field_create(world->map, NULL);
        for (int round = 0; round < 3; round++) {
            question_roll(q, 0, ASK_OVERLAY | ASK_SEVERAL);
            const wend_field_query query = {.mover = q->query.mover, .overlay = q->query.overlay};
            if (round == 0)
                wend_field_range(field, q->start, 9, &query);
            else if (round == 1)
                wend_field_flow(field, q->goals, NULL, q->count, &query);
            else
                wend_field_flee(field, q->goals, q->count, &query);
            const bool has_cells = world->type <= WEND_MAP_VOLUME;
            check_field_arrays(has_cells, field, world->bounds, round > 0);
            check_field_arrays(
                has_cells, field,
                (wend_box){roll_place(&world->dice, world->bounds), world->bounds.max}, round > 0);
        }
        wend_field_destroy(field);
        question_destroy(q);
        model_destroy(world);
    }
}

TEST(so_do_those_of_a_grid_with_nothing_but_walls_and_costs) {
    enum { WIDTH = 600, HEIGHT = 9 };
    static double costs[WIDTH * HEIGHT];
    for (int seed = 0; try_seed(seed, 96); seed++) {
        rng dice = {.state = (uint64_t)seed};
        // At the highest cost, totals pass the integers that a double holds exactly.
        const double usual = chance(&dice, 50) ? WEND_MAX_COST : 1;
        const int odd = chance(&dice, 70) ? 0 : 30;
        for (int i = 0; i < WIDTH * HEIGHT; i++)
            costs[i] = chance(&dice, 4) ? HUGE_VAL : chance(&dice, odd) ? 2.5 : usual;
        const wend_rules rules = {.moves = chance(&dice, 25) ? 4 : 8,
                                  .corners = roll(&dice, 3),
                                  .diagonal = (const double[]){0, 1, 2}[roll(&dice, 3)],
                                  .size = 1 + chance(&dice, 25)};
        wend_map *map =
            wend_grid_from_costs(WIDTH, HEIGHT, costs, &(wend_grid_options){.rules = rules});
        const wend_box all = wend_map_bounds(map);
        const wend_place goals[] = {
            roll_place(&dice, wend_rect(0, 0, 9, 6)), {10, 4, 0}, {11, 4, 0}};
        wend_field *field = wend_field_create(map, NULL);
        const wend_field_query near = {.has_cost_limit = true, .cost_limit = 90 * usual};
        wend_field_flow(field, goals, (double[]){0, usual, 9 * usual}, 3,
                        chance(&dice, 25) ? &near : NULL);
        check_field_arrays(true, field, all, true);
        check_field_arrays(true, field, wend_rect(11, 1, 300, 5), true);
        wend_field_flee(field, goals, 1, NULL);
        check_field_arrays(true, field, all, true);
        wend_field_destroy(field);
        wend_map_destroy(map);
    }
}

TEST(jumps_through_a_patch_of_noise_cost_what_a_star_finds) {
    enum { SIDE = 72 };
    static double costs[SIDE * SIDE];
    for (int seed = 0; try_seed(seed, 20); seed++) {
        rng dice = {.state = (uint64_t)seed};
        const int walls = roll(&dice, 6);
        for (int i = 0; i < SIDE * SIDE; i++) {
            const bool is_noise = i % SIDE >= seed % 9 && i % SIDE < 40 && i / SIDE < 30;
            costs[i] = chance(&dice, walls) ? HUGE_VAL : 1 + is_noise * 0.001 * roll(&dice, 900);
        }
        wend_map *map = wend_grid_from_costs(SIDE, SIDE, costs,
                                             &(wend_grid_options){.rules.moves = seed % 2 ? 4 : 8});
        wend_search *search = wend_search_create(map, NULL);
        for (int i = 0; i < 40; i++) {
            const wend_place start = roll_place(&dice, wend_map_bounds(map));
            const wend_place goal = roll_place(&dice, wend_rect(0, 0, 45, 35));
            wend_path jumped, stepped;
            wend_find(search, start, goal, &(wend_query){.method = WEND_METHOD_JUMP}, &jumped);
            wend_find(search, start, goal, &(wend_query){.method = WEND_METHOD_ASTAR}, &stepped);
            assert_cost(jumped.cost, stepped.cost);
        }
        wend_search_destroy(search);
        wend_map_destroy(map);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_grid_costs_what_its_array_says),
        cmocka_unit_test(a_cost_out_of_range_is_refused_with_its_cell),
        cmocka_unit_test(a_field_s_arrays_hold_what_its_cells_do),
        cmocka_unit_test(so_do_those_of_a_grid_with_nothing_but_walls_and_costs),
        cmocka_unit_test(jumps_through_a_patch_of_noise_cost_what_a_star_finds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
