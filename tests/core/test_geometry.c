// World positions, distances and nearest places, against a scan of every place of random worlds.
#include "support/model.h"

#include <stdlib.h>

/// In world units, and round a map that wraps. On a flat grid, height is ignored.
static double gap_to(const model *world, wend_vec position, wend_place place) {
    const wend_place sides = box_sides(world->bounds);
    double least = NAN;
    for (int x = -2 * world->wrap_x; x <= 2 * world->wrap_x; x++) {
        for (int y = -2 * world->wrap_y; y <= 2 * world->wrap_y; y++) {
            wend_vec at = model_to_world(world, place_plus(place, x * sides.x, y * sides.y, 0));
            at = (wend_vec){at.x - position.x, at.y - position.y, at.z - position.z};
            if (world->type <= WEND_MAP_HEX)
                *(world->frame.axes == WEND_Y_UP ? &at.y : &at.z) = 0;
            least = fmin(least, sqrt(at.x * at.x + at.y * at.y + at.z * at.z));
        }
    }
    return least;
}

static double cell_width(const model *world) {
    return world->frame.cell_size.x > 0 ? world->frame.cell_size.x : 1;
}

static wend_vec roll_near(model *world, wend_vec at, double reach) {
    at.x += roll_real(&world->dice, -reach, reach);
    at.y += roll_real(&world->dice, -reach, reach);
    at.z += roll_real(&world->dice, -reach, reach);
    return at;
}

static model *edited_world(int seed) {
    model *world = model_create_any(seed, NULL);
    for (int i = 0; i < 10; i++)
        model_edit(world);
    return world;
}

TEST(a_cell_lies_where_its_frame_says_and_holds_its_middle) {
    for (int seed = 0; try_seed(seed, 700); seed++) {
        model *world = seed % 2 ? model_create_any(seed, NULL)
                                : model_create(seed, WEND_MAP_HEX, WITH_WRAP, NULL);
        for (int i = 0; i < 20 && world->type != WEND_MAP_GRAPH; i++) {
            const wend_place place = roll_place(&world->dice, world->bounds);
            const wend_vec said = wend_map_to_world(world->map, place);
            const wend_vec middle = model_to_world(world, place);
            wend_place back;
            assert_true(
                fabs(said.x - middle.x) + fabs(said.y - middle.y) + fabs(said.z - middle.z) < 1e-6);
            assert_status(wend_map_from_world(
                              world->map, roll_near(world, middle, cell_width(world) / 200), &back),
                          WEND_OK);
            assert_true(same_place(back, place));
        }
        model_destroy(world);
    }
}

TEST(a_map_of_one_layer_or_one_line_is_centred_too) {
    const wend_frame frame = {.centered = true};
    for (int i = 0; i <= WEND_HEX_EVEN_Q; i++) {
        wend_map *map =
            i == 0 ? wend_volume_create(1, 1, 1, &(wend_volume_options){.frame = frame})
                   : wend_grid_create(
                         1, 1, &(wend_grid_options){.tiling = (wend_tiling)i, .frame = frame});
        const wend_vec middle = wend_map_to_world(map, wend_xy(0, 0));
        assert_true(middle.x == 0 && middle.y == 0 && middle.z == 0);
        wend_map_destroy(map);
    }
}

TEST(a_position_lies_in_the_regular_cell_whose_middle_is_nearest) {
    for (int seed = 0; try_seed(seed, 150); seed++) {
        model *world = model_create(seed, seed % 3 ? WEND_MAP_HEX : WEND_MAP_GRID,
                                    seed % 2 ? WITH_WRAP : 0, NULL);
        for (int i = 0; i < 40 && world->frame.cell_size.y == 0; i++) {
            const wend_place near = roll_place(&world->dice, world->bounds);
            const wend_vec at = roll_near(world, model_to_world(world, near), cell_width(world));
            wend_place place;
            const wend_status status = wend_map_from_world(world->map, at, &place);
            assert_true(wend_map_contains(world->map, place));
            // A cell off the map is nearer if, and only if, the position is off the map.
            double least = HUGE_VAL;
            for (int j = 0; j < 25; j++)
                least = fmin(least, gap_to(world, at, place_plus(near, j % 5 - 2, j / 5 - 2, 0)));
            assert_status(status,
                          gap_to(world, at, place) < least + 1e-7 ? WEND_OK : WEND_ERROR_OFF_MAP);
        }
        model_destroy(world);
    }
}

/// The middle of a unit whose first cell has its own at `at`.
static wend_vec middle_from(const mover_model *mover, wend_vec at) {
    const wend_box body = model_body(mover, mover->world->bounds.min);
    if (body.min.x == body.max.x)
        return at;
    const wend_vec a = model_to_world(mover->world, body.min);
    const wend_vec b = model_to_world(mover->world, wend_xyz(body.max.x, body.max.y, body.min.z));
    return (wend_vec){at.x + (b.x - a.x) / 2, at.y + (b.y - a.y) / 2, at.z + (b.z - a.z) / 2};
}

static void check_snap(model *world, const mover_model *mover) {
    static const double reaches[] = {0.5, 1.5, 4, WEND_IMPASSABLE, HUGE_VAL};
    const double width = world->type == WEND_MAP_GRAPH ? 1 : cell_width(world);
    const double reach = PICK(&world->dice, reaches) * width;
    wend_vec at = model_to_world(world, roll_place(&world->dice, world->bounds));
    at = roll_near(world, isnan(at.x) ? (wend_vec){0} : at, 2 * width);
    double least = HUGE_VAL;
    for (int i = 0; i < box_size(world->bounds); i++)
        if (model_cell_cost(mover, oracle_place(&mover->oracle, i)) != WEND_IMPASSABLE)
            least = fmin(least, gap_to(world, at, oracle_place(&mover->oracle, i)));
    wend_place place;
    const wend_status status = wend_mover_snap(mover->mover, middle_from(mover, at), reach, &place);
    if (world->type == WEND_MAP_CALLBACK && status == WEND_ERROR_UNSUPPORTED && reach > width)
        return;
    assert_status(status, least <= reach && least < HUGE_VAL ? WEND_OK : WEND_UNREACHABLE);
    if (status == WEND_OK) {
        assert_true(model_cell_cost(mover, place) != WEND_IMPASSABLE);
        assert_true(gap_to(world, at, place) < least + 1e-6);
    }
}

TEST(snapping_finds_what_a_scan_finds) {
    for (int seed = 0; try_seed(seed, 280); seed++) {
        model *world = edited_world(seed);
        for (int i = 0; i < 6 && (world->type != WEND_MAP_CALLBACK || world->has_terrain); i++)
            check_snap(world, &world->movers[i % MODEL_MOVERS]);
        model_destroy(world);
    }
}

static void check_within(model *world) {
    static const double radii[] = {0, 1, 1.5, 2, 3.7, 12, HUGE_VAL};
    static wend_place places[MODEL_CELLS];
    const oracle *plain = &world->movers[0].oracle;
    const wend_metric metric = world->type == WEND_MAP_GRAPH ? 0 : roll(&world->dice, 4);
    const double radius = PICK(&world->dice, radii);
    wend_place center = model_roll_place(world, &world->movers[0]);
    if (isnan(wend_map_distance(world->map, center, center, metric)))
        return;
    if (world->type != WEND_MAP_GRAPH && chance(&world->dice, 30))
        center = place_plus(center, roll(&world->dice, 21) - 10, roll(&world->dice, 21) - 10, 0);
    const int32_t said = wend_map_within(world->map, center, radius, metric, places, MODEL_CELLS);
    int count = 0;
    for (int i = 0; i < box_size(world->bounds); i++) {
        const wend_place place = oracle_place(plain, i);
        const double distance = wend_map_distance(world->map, center, place, metric);
        if (metric == WEND_METRIC_EUCLIDEAN && wend_map_contains(world->map, center) &&
            !isnan(distance))
            assert_cost(distance, model_distance(world, center, place));
        if (distance <= radius)
            assert_true(count < said && same_place(places[count++], place));
    }
    assert_int_equal(said, count);
}

TEST(the_places_within_a_radius_are_those_at_most_that_far_away) {
    for (int seed = 0; try_seed(seed, 280); seed++) {
        model *world = edited_world(seed);
        for (int i = 0; i < 6 && world->type != WEND_MAP_CALLBACK; i++)
            check_within(world);
        model_destroy(world);
    }
}

TEST(a_distance_in_moves_is_what_a_path_across_open_ground_costs) {
    for (int seed = 0; try_seed(seed, 90); seed++) {
        model *world = model_create(seed, seed % 3, seed % 2 ? WITH_WRAP : 0, NULL);
        const bool volume = world->type == WEND_MAP_VOLUME;
        wend_mover *mover = wend_map_default_mover(world->map);
        wend_search *search = wend_search_create(world->map, NULL);
        wend_map_clear(world->map);
        wend_mover_set_terrain_cost(mover, WEND_FLOOR, 1);
        for (wend_metric metric = volume ? WEND_METRIC_OCTILE : 1; metric <= WEND_METRIC_OCTILE;
             metric++) {
            const wend_rules rules[] = {{.moves = 4}, {.diagonal = 1}, {0}};
            wend_mover_set_rules(mover, world->type == WEND_MAP_GRID ? &rules[metric - 1] : NULL);
            for (int i = 0; i < 8; i++) {
                const wend_place start = roll_place(&world->dice, world->bounds);
                const wend_place goal = roll_place(&world->dice, world->bounds);
                wend_path path;
                assert_status(wend_find(search, start, goal, NULL, &path), WEND_FOUND);
                assert_cost(wend_map_distance(world->map, start, goal, metric), path.cost);
            }
        }
        wend_search_destroy(search);
        model_destroy(world);
    }
}

TEST(a_layout_makes_a_map_that_lies_in_the_same_place) {
    wend_map *map = wend_grid_create(
        6, 4,
        &(wend_grid_options){.tiling = WEND_HEX_ODD_R,
                             .wrap_x = true,
                             .frame = {.origin = {3, 4, 5}, .cell_size.x = 2, .centered = true}});
    wend_grid_options layout;
    wend_map_layout(map, &layout);
    assert_true(layout.tiling == WEND_HEX_ODD_R && layout.wrap_x && !layout.frame.centered);
    wend_map *twin = wend_grid_create(6, 4, &layout);
    const wend_vec at = wend_map_to_world(map, wend_xy(5, 3));
    const wend_vec twins = wend_map_to_world(twin, wend_xy(5, 3));
    assert_true(fabs(at.x - twins.x) + fabs(at.y - twins.y) + fabs(at.z - twins.z) < 1e-12);
    wend_map_destroy(twin);
    wend_map_destroy(map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cell_lies_where_its_frame_says_and_holds_its_middle),
        cmocka_unit_test(a_map_of_one_layer_or_one_line_is_centred_too),
        cmocka_unit_test(a_position_lies_in_the_regular_cell_whose_middle_is_nearest),
        cmocka_unit_test(snapping_finds_what_a_scan_finds),
        cmocka_unit_test(the_places_within_a_radius_are_those_at_most_that_far_away),
        cmocka_unit_test(a_distance_in_moves_is_what_a_path_across_open_ground_costs),
        cmocka_unit_test(a_layout_makes_a_map_that_lies_in_the_same_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
