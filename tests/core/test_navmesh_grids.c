// Navigation meshes that are made of grids.
#include "support/ascii_map.h"
#include "support/failing_allocator.h"
#include "support/random.h"

#define assert_near(actual, expected) assert_true(fabs((actual) - (expected)) < 0.03)

static wend_map *mesh_of(const wend_map *grid, wend_id *id) {
    wend_map *mesh = wend_navmesh_create(NULL);
    assert_status(wend_navmesh_add_grid(mesh, grid, id), WEND_OK);
    return mesh;
}

static wend_place at(const wend_map *mesh, double x, double y) {
    return wend_navmesh_place(mesh, (wend_vec){x, y, 0});
}

static double cost_at(const wend_map *mesh, double x, double y) {
    return wend_mover_cell_cost(wend_map_default_mover(mesh), at(mesh, x, y));
}

static double cost_between(const wend_map *mesh, double x0, double y0, double x1, double y1) {
    wend_search *search = wend_search_create(mesh, NULL);
    wend_path path;
    const wend_status status = wend_find(search, at(mesh, x0, y0), at(mesh, x1, y1), NULL, &path);
    wend_search_destroy(search);
    return status == WEND_FOUND ? path.cost : WEND_IMPASSABLE;
}

TEST(paths_go_round_the_corners_of_cells_and_not_between_two_that_touch) {
    ascii_map grid = ascii_map_grid("...#. .#..# ...#. ", NULL);
    wend_id id;
    wend_map *mesh = mesh_of(grid.map, &id);
    assert_cost(cost_between(mesh, 0, 1.5, 3, 1.5), 1 + 2 * sqrt(1.25));
    assert_true(cost_between(mesh, 3.5, 1.5, 4.5, 0.5) == WEND_IMPASSABLE);
    assert_status(wend_object_move(mesh, id, (wend_vec){10, 0, 0}, 0), WEND_OK);
    assert_cost(cost_between(mesh, 10, 0, 13, 0), 3);
    wend_map_destroy(mesh);
    ascii_map_destroy(&grid);
}

/// Walls, costs, ledges and cliffs, in a frame that may be shifted, flipped and slanted.
static wend_map *random_grid(rng *dice) {
    wend_grid_options options = {.first = {roll(dice, 9) - 4, roll(dice, 9) - 4, 0},
                                 .frame = {.origin = {0.3, -7, 0},
                                           .cell_size = {1 + roll(dice, 3), 1.7, 0},
                                           .flip_rows = chance(dice, 50)},
                                 .rules = {.moves = 4, .max_climb = 1}};
    if (chance(dice, 30))
        memcpy(options.frame.projection, (double[4]){1, -1, 0.5, 0.5}, 4 * sizeof(double));
    const int32_t width = 1 + roll(dice, 12);
    wend_map *grid = wend_grid_create(width, 1 + roll(dice, 12), &options);
    wend_mover_set_terrain_cost(wend_map_default_mover(grid), 2, 3);
    wend_mover_set_terrain_cost(wend_map_default_mover(grid), 3, WEND_IMPASSABLE);
    for (int i = 0; i < 6 * width; i++) {
        const wend_place cell = roll_place(dice, wend_map_bounds(grid));
        const int what = roll(dice, 8);
        if (what < 4)
            wend_map_set_terrain(grid, cell, (wend_terrain)what);
        else if (what == 4)
            wend_map_set_extra_cost(grid, cell, 0.5 * roll(dice, 4));
        else if (what == 5)
            wend_grid_set_height(grid, cell, roll(dice, 3));
        else
            wend_grid_set_side(grid, cell, what == 6 ? WEND_EAST : WEND_SOUTH, 1 + roll(dice, 3));
    }
    return grid;
}

static bool steps_to(const wend_map *grid, wend_place from, wend_place to) {
    wend_place next[4];
    const int32_t count = wend_mover_neighbors(wend_map_default_mover(grid), from, next, NULL, 4);
    for (int32_t i = 0; i < count; i++)
        if (same_place(next[i], to))
            return true;
    return false;
}

static void compare_cell(const wend_map *grid, const wend_map *mesh, wend_place cell) {
    const wend_mover *mover = wend_map_default_mover(mesh);
    const wend_vec middle = wend_map_to_world(grid, cell);
    assert_cost(cost_at(mesh, middle.x, middle.y),
                wend_mover_cell_cost(wend_map_default_mover(grid), cell));
    for (int32_t down = 0; down < 2; down++) {
        const wend_place next = wend_xy(cell.x + !down, cell.y + down);
        wend_navmesh_hit hit;
        const bool is_open =
            wend_navmesh_raycast(mover, middle, wend_map_to_world(grid, next), &hit) == WEND_OK &&
            !hit.is_wall;
        assert_int_equal(is_open, steps_to(grid, cell, next) && steps_to(grid, next, cell));
    }
}

TEST(cells_keep_their_costs_and_a_side_is_open_only_if_it_is_both_ways) {
    for (uint64_t seed = 0; seed < 150; seed++) {
        rng dice = {.state = seed};
        wend_map *grid = random_grid(&dice);
        wend_map *mesh = mesh_of(grid, NULL);
        const wend_box box = wend_map_bounds(grid);
        for (int32_t y = box.min.y; y <= box.max.y; y++)
            for (int32_t x = box.min.x; x <= box.max.x; x++)
                compare_cell(grid, mesh, wend_xy(x, y));
        wend_map_destroy(mesh);
        wend_map_destroy(grid);
    }
}

static wend_map *furnished_grid(void) {
    const wend_object objects[] = {
        {WEND_RECTANGLE, true, .position = {5, 2, 0}, .angle = 90, .size = {4, 0.5, 0}},
        {WEND_CIRCLE, .cost = 2, .position = {2, 7, 0}, .radius = 1},
        {WEND_CIRCLE, .cost = 3, .position = {3, 7, 0}, .radius = 1}};
    wend_map *grid = wend_grid_create(10, 10, NULL);
    for (int i = 0; i < COUNT_OF(objects); i++)
        assert_status(wend_object_add(grid, &objects[i], NULL), WEND_OK);
    wend_map_set_extra_cost(grid, wend_xy(2, 7), 10);
    wend_map_set_terrain(grid, wend_xy(9, 9), 2);
    wend_mover_set_terrain_cost(wend_map_default_mover(grid), 2, 4);
    wend_grid_set_side(grid, wend_xy(8, 8), WEND_EAST, WEND_SIDE_WALL);
    return grid;
}

TEST(objects_keep_their_outlines_and_their_costs_add_up) {
    wend_map *grid = furnished_grid();
    wend_map *mesh = mesh_of(grid, NULL);
    assert_near(cost_between(mesh, 4.75, 0, 5.25, 0), 8.5);
    assert_cost(cost_at(mesh, 2.5, 7.2), 16);
    assert_cost(cost_at(mesh, 1.5, 6.8), 3);
    assert_cost(cost_at(mesh, 1.05, 6.05), 1);
    wend_map_destroy(mesh);
    wend_map_destroy(grid);
}

TEST(walls_that_can_be_entered_are_ground_and_the_mesh_keeps_its_own_costs) {
    ascii_map grid = ascii_map_grid(".#5 ", &(wend_grid_options){.frame.axes = WEND_Y_UP});
    wend_map *mesh = wend_navmesh_create(&(wend_navmesh_options){.axes = WEND_Y_UP});
    wend_mover *mover = wend_map_default_mover(mesh);
    wend_mover_set_terrain_cost(grid.mover, WEND_WALL, 7);
    wend_mover_set_terrain_cost(mover, WEND_WALL, 6);
    wend_mover_set_terrain_cost(mover, 5, 2);
    assert_status(wend_navmesh_add_grid(mesh, grid.map, NULL), WEND_OK);
    assert_cost(wend_mover_cell_cost(mover, wend_navmesh_place(mesh, (wend_vec){1.5, 9, 0.5})), 6);
    assert_cost(wend_mover_cell_cost(mover, wend_navmesh_place(mesh, (wend_vec){2.5, 9, 0.5})), 2);
    wend_map_destroy(mesh);
    ascii_map_destroy(&grid);
}

TEST(what_a_mesh_cannot_stand_for_is_refused) {
    static const struct {
        wend_grid_options options;
        const char *cause;
    } cases[] = {{{.tiling = WEND_HEX_ODD_R}, "a hex grid"},
                 {{.wrap_y = true}, "wraps"},
                 {{.frame.axes = WEND_Y_UP}, "another axis up"},
                 {{.frame.projection = {1, -1, 0.5, 0.5}}, "a projection and objects"}};
    wend_map *mesh = wend_navmesh_create(NULL);
    for (int i = 0; i < COUNT_OF(cases); i++) {
        wend_map *grid = wend_grid_create(4, 4, &cases[i].options);
        wend_object_add(grid, &(wend_object){WEND_CIRCLE, true, .radius = 1}, NULL);
        assert_refused(mesh, wend_navmesh_add_grid(mesh, grid, NULL), WEND_ERROR_UNSUPPORTED,
                       cases[i].cause);
        wend_map_destroy(grid);
    }
    wend_map *grid = wend_grid_create(4, 4, &(wend_grid_options){.frame.cell_size.x = 1e6});
    assert_refused(mesh, wend_navmesh_add_grid(mesh, mesh, NULL), WEND_ERROR_UNSUPPORTED,
                   "made of a navigation mesh");
    assert_refused(grid, wend_navmesh_add_grid(grid, grid, NULL), WEND_ERROR_UNSUPPORTED, "cannot");
    assert_status(wend_navmesh_add_grid(mesh, grid, NULL), WEND_ERROR_LIMIT);
    wend_map_begin_edit(grid);
    assert_refused(mesh, wend_navmesh_add_grid(mesh, grid, NULL), WEND_ERROR_STATE, "being edited");
    wend_map_destroy(grid);
    wend_map_destroy(mesh);
}

TEST(a_lack_of_memory_leaves_no_ground_and_no_cost) {
    wend_map *grid = furnished_grid();
    wend_status status = WEND_ERROR_MEMORY;
    for (int call = 1; status != WEND_OK; call++) {
        failing_allocator book = {0};
        wend_map *mesh = wend_navmesh_create(
            &(wend_navmesh_options){.allocator = failing_allocator_allocator(&book)});
        book.fail_at = book.calls + call;
        status = wend_navmesh_add_grid(mesh, grid, NULL);
        if (status != WEND_OK) {
            assert_status(status, WEND_ERROR_MEMORY);
            assert_int_equal(wend_map_terrain(mesh, at(mesh, 9.5, 9.5)), WEND_WALL);
            assert_cost(wend_mover_terrain_cost(wend_map_default_mover(mesh), 2), 1);
            assert_status(wend_navmesh_add_grid(mesh, grid, NULL), WEND_OK);
        }
        assert_cost(cost_at(mesh, 2.5, 7.2), 16);
        status = book.refusals > 0 ? WEND_ERROR_MEMORY : status;
        wend_map_destroy(mesh);
        assert_int_equal(book.bytes, 0);
    }
    wend_map_destroy(grid);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(paths_go_round_the_corners_of_cells_and_not_between_two_that_touch),
        cmocka_unit_test(cells_keep_their_costs_and_a_side_is_open_only_if_it_is_both_ways),
        cmocka_unit_test(objects_keep_their_outlines_and_their_costs_add_up),
        cmocka_unit_test(walls_that_can_be_entered_are_ground_and_the_mesh_keeps_its_own_costs),
        cmocka_unit_test(what_a_mesh_cannot_stand_for_is_refused),
        cmocka_unit_test(a_lack_of_memory_leaves_no_ground_and_no_cost),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
