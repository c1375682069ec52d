// What the public API cannot reach in a test's time: counters that wrap, and each kind of table.
#include "search/query/search.h"
#include "support/model.h"

#include <stdlib.h>

static void check_some_paths(model *world, wend_search *search) {
    const mover_model *mover = &world->movers[0];
    wend_place start = model_roll_place(world, mover);
    double *costs = oracle_costs(&mover->oracle, start);
    for (int i = 0; i < 12; i++) {
        wend_path path;
        wend_place goal = model_roll_place(world, mover);
        wend_find(search, start, goal, &(wend_query){.every_cell = true, .method = i % 3}, &path);
        oracle_check_path(&mover->oracle, costs, start, goal, &path, 1);
    }
    free(costs);
}

static void set_bases(wend_search *search, uint64_t base) {
    for (int i = 0; i <= INDEX_HASHED; i++)
        search->kernel.tables[i].cursor.base = base;
}

TEST(the_base_of_the_cost_tables_wraps) {
    int wrapped = 0;
    for (int seed = 0; seed < 90; seed++) {
        model *grid = model_create(seed, WEND_MAP_GRID, 0, NULL);
        wend_search *search = wend_search_create(grid->map, NULL);
        if (seed % 2)
            search->kernel.always_paged = true;
        for (int round = 0; round < 3; round++) {
            check_some_paths(grid, search);
            uint64_t late = NOT_REACHED - (2ULL << roll(&grid->dice, 38));
            set_bases(search, late);
            check_some_paths(grid, search);
            for (int i = 0; i <= INDEX_HASHED; i++)
                wrapped += search->kernel.tables[i].cursor.base < late;
            set_bases(search, NOT_REACHED);
        }
        wend_search_destroy(search);
        model_destroy(grid);
    }
    assert_true(wrapped > 100);
}

TEST(every_world_can_be_searched_with_the_table_of_a_huge_one) {
    for (int seed = 0; try_seed(seed, 140); seed++) {
        model *world = model_create_any(seed, NULL);
        wend_search *search = wend_search_create(world->map, NULL);
        search->kernel.always_paged = true;
        check_some_paths(world, search);
        uint64_t late = NOT_REACHED - (2ULL << roll(&world->dice, 38));
        set_bases(search, late);
        check_some_paths(world, search);
        wend_search_destroy(search);
        model_destroy(world);
    }
}

TEST(a_slot_whose_generations_have_run_out_is_retired) {
    wend_map *map = wend_graph_create(NULL);
    wend_place nodes[4];
    wend_graph_add_node(map, NULL, NULL, &nodes[0]);
    wend_graph_remove_node(map, nodes[0]);
    map->link_table.endpoints.states[0].generation = INT32_MAX - 1;
    for (int i = 1; i < 4; i++) {
        wend_graph_remove_node(map, nodes[i - 1]);
        assert_status(wend_graph_add_node(map, NULL, NULL, &nodes[i]), WEND_OK);
    }
    assert_place(nodes[2], 0, .y = INT32_MAX);
    assert_place(nodes[3], 1, .y = 0);
    for (int i = 0; i < 4; i++)
        assert_true(wend_map_contains(map, nodes[i]) == (i == 3));
    assert_int_equal(wend_graph_nodes(map, NULL, 0), 1);
    assert_int_equal(wend_mover_region_count(wend_map_default_mover(map)), 1);
    wend_map_destroy(map);
}

TEST(no_id_comes_back_when_its_generations_have_run_out) {
    wend_map *map = wend_grid_create(2, 1, NULL);
    wend_id ids[5];
    for (int i = 0; i < COUNT_OF(ids); i++) {
        assert_status(wend_link_add(map, wend_xy(0, 0), wend_xy(1, 0), 1, NULL, &ids[i]), WEND_OK);
        for (int old = 0; old < i; old++)
            assert_status(wend_link_remove(map, ids[old]), WEND_ERROR_NOT_FOUND);
        assert_status(wend_link_remove(map, ids[i]), WEND_OK);
        if (i == 0)
            map->link_table.links.states[0].generation = INT32_MAX - 1;
    }
    assert_int_equal(map->link_table.links.used, 2);
    wend_map_destroy(map);
}

TEST(the_revision_wraps) {
    model *grid = model_create(1, WEND_MAP_GRID, 0, NULL);
    wend_search *search = wend_search_create(grid->map, NULL);
    grid->map->log.revision = UINT64_MAX - 2;
    for (int i = 0; i < 6; i++) {
        uint64_t before = wend_map_revision(grid->map);
        model_flip(grid);
        assert_int_not_equal(wend_map_revision(grid->map), before);
        check_some_paths(grid, search);
    }
    assert_int_equal(wend_map_revision(grid->map), 3);
    wend_search_destroy(search);
    model_destroy(grid);
}

static void assert_same_jump_rows(const wend_grid_mover *kept, const wend_grid_mover *fresh) {
    const uint32_t size = kept->moves.layout.size;
    assert_memory_equal(kept->moves.legal, fresh->moves.legal, size);
    assert_memory_equal(kept->moves.irregular, fresh->moves.irregular, size / 8);
    assert_int_equal(kept->moves.irregular_count, fresh->moves.irregular_count);
    assert_memory_equal(kept->jump_rows.flags, fresh->jump_rows.flags, size);
    assert_memory_equal(kept->jump_rows.stops, fresh->jump_rows.stops, kept->jump_rows.stops_bytes);
    assert_int_equal(kept->jump_rows.clutter, fresh->jump_rows.clutter);
}

static void assert_same_axis_costs(const wend_axis_costs *kept, const wend_axis_costs *fresh) {
    assert_true(kept->usual == fresh->usual && kept->least == fresh->least);
    for (int a = 0; a < 3 && kept->axes[a].count > 0; a++)
        assert_memory_equal(kept->axes[a].positions, fresh->axes[a].positions,
                            (size_t)(kept->axes[a].count + 1) * sizeof(uint64_t));
}

TEST(what_edits_have_kept_up_equals_what_a_rebuild_gives) {
    for (int seed = 0; try_seed(seed, 400); seed++) {
        model *world = seed % 4 ? model_create(seed, WEND_MAP_GRID, (unsigned)seed / 4 % 128, NULL)
                                : model_create_any(seed, NULL);
        for (int i = 0; i < 100; i++)
            (i % 2 ? model_flip : model_edit)(world);
        model *copy = model_copy(world);
        const wend_mover *kept = world->movers[0].mover;
        const wend_mover *fresh = copy->movers[0].mover;
        if (world->type == WEND_MAP_GRID)
            assert_same_jump_rows(&kept->grid, &fresh->grid);
        assert_same_axis_costs(&kept->axis_costs, &fresh->axis_costs);
        model_destroy(copy);
        model_destroy(world);
    }
}

TEST(a_cell_number_gives_back_its_coordinates_at_the_largest_sizes) {
    static const int sizes[][2] = {{32768, 8192}, {8192, 32768}, {16384, 16384}, {1, 32768}};
    for (int i = 0; i < COUNT_OF(sizes); i++) {
        wend_layout layout = layout_make(sizes[i][0], sizes[i][1]);
        for (int y = 0; y < 2 * layout.height; y++) {
            wend_coord2 spot = {y % 2 * (layout.width - 1), y / 2};
            wend_coord2 back = layout_coord2(&layout, layout_cell(&layout, spot));
            assert_true(back.x == spot.x && back.y == spot.y);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_base_of_the_cost_tables_wraps),
        cmocka_unit_test(every_world_can_be_searched_with_the_table_of_a_huge_one),
        cmocka_unit_test(a_slot_whose_generations_have_run_out_is_retired),
        cmocka_unit_test(no_id_comes_back_when_its_generations_have_run_out),
        cmocka_unit_test(the_revision_wraps),
        cmocka_unit_test(what_edits_have_kept_up_equals_what_a_rebuild_gives),
        cmocka_unit_test(a_cell_number_gives_back_its_coordinates_at_the_largest_sizes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
