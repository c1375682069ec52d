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

static void check_field_arrays(const model *world, const wend_field *field, wend_box box,
                               bool is_flow) {
    static double costs[MODEL_CELLS];
    static wend_direction directions[MODEL_CELLS];
    const bool has_cells = world->type <= WEND_MAP_VOLUME;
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
            check_field_arrays(world, field, world->bounds, round > 0);
            check_field_arrays(
                world, field,
                (wend_box){roll_place(&world->dice, world->bounds), world->bounds.max}, round > 0);
        }
        wend_field_destroy(field);
        question_destroy(q);
        model_destroy(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_grid_costs_what_its_array_says),
        cmocka_unit_test(a_cost_out_of_range_is_refused_with_its_cell),
        cmocka_unit_test(a_field_s_arrays_hold_what_its_cells_do),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
