// Calls past a stated limit, with a bad argument, out of order, or on the wrong kind of map.
#include "map/map.h"
#include "support/ascii_map.h"
#include "support/failing_allocator.h"

#include <limits.h>

#define assert_bad(call) assert_status(call, WEND_ERROR_ARGUMENT)
#define assert_early(call) assert_status((wend_status)(call), WEND_ERROR_STATE)
#define assert_unsupported(call) assert_status(call, WEND_ERROR_UNSUPPORTED)

static const wend_place origin = {0};
static const wend_place east = {1, 0, 0};
static const wend_place outside = {-1, 0, 0};

/// A refusal that came after any allocation would be a lack of memory.
static void run_dry(failing_allocator *book) {
    book->fail_at = book->calls + 1;
    book->drought = INT_MAX;
}

static wend_error error;

static void check_not_created(const void *object, wend_status status, const char *cause) {
    assert_null(object);
    assert_status(error.status, status);
    assert_mentions(error.message, cause);
    error = (wend_error){0};
}

TEST(a_map_that_is_too_large_takes_no_memory_for_its_cells) {
    static const wend_place grids[] = {{WEND_GRID_MAX_SIDE + 1, 1, 1},
                                       {1, WEND_GRID_MAX_SIDE + 1, 1},
                                       {16385, 16384, 1},
                                       {65536, 65536, 1},
                                       {INT32_MAX, INT32_MAX, 1}};
    static const wend_place volumes[] = {{1, 1, WEND_VOLUME_MAX_SIDE + 1},
                                         {1024, 1024, 1025},
                                         {32768, 8192, 1},
                                         {32768, 32768, 32768},
                                         {INT32_MAX, INT32_MAX, INT32_MAX}};
    for (int i = 0; i < COUNT_OF(grids); i++) {
        failing_allocator book = {.fail_at = 2, .drought = INT_MAX};
        const wend_allocator allocator = failing_allocator_allocator(&book);
        check_not_created(
            wend_grid_create(grids[i].x, grids[i].y,
                             &(wend_grid_options){.allocator = allocator, .error = &error}),
            WEND_ERROR_LIMIT, "too large");
        book.calls = 0;
        check_not_created(
            wend_volume_create(volumes[i].x, volumes[i].y, volumes[i].z,
                               &(wend_volume_options){.allocator = allocator, .error = &error}),
            WEND_ERROR_LIMIT, "too large");
    }
    const float far[] = {0, 0, 0, 1e5F, 0, 0, 0, 1e5F, 1e5F};
    const wend_mesh mesh = {.vertices = far, .vertex_count = 3, .triangle_count = 1};
    check_not_created(wend_volume_from_mesh(&mesh, &(wend_volume_options){.error = &error}),
                      WEND_ERROR_LIMIT, "too large");
}

TEST(a_full_graph_takes_no_more_nodes) {
    wend_map *map = wend_graph_create(NULL);
    // Filling it would take tens of gigabytes.
    map->link_table.endpoints.used = WEND_GRAPH_MAX_NODES;
    assert_refused(map, wend_graph_add_node(map, NULL, NULL, NULL), WEND_ERROR_LIMIT, "at most");
    map->link_table.endpoints.used = 0;
    wend_map_destroy(map);
}

TEST(edits_past_their_limits_are_refused_before_any_allocation) {
    static wend_move moves[WEND_PATTERN_MAX_MOVES + 1];
    static wend_place cells[WEND_PATTERN_MAX_MOVES + 1];
    static wend_vec points[WEND_OBJECT_MAX_POINTS + 1];
    failing_allocator book = {0};
    ascii_map s = ascii_map_grid(
        ".. ", &(wend_grid_options){.allocator = failing_allocator_allocator(&book)});
    run_dry(&book);
    assert_refused(s.map, wend_mover_set_pattern(s.mover, moves, COUNT_OF(moves)), WEND_ERROR_LIMIT,
                   "256");
    moves[0] = (wend_move){.offset = east, .solid = cells, .solid_count = COUNT_OF(cells)};
    assert_refused(s.map, wend_mover_set_pattern(s.mover, moves, 1), WEND_ERROR_LIMIT, "256");
    const wend_object polygon = {
        .shape = WEND_POLYGON, .points = points, .point_count = COUNT_OF(points)};
    assert_refused(s.map, wend_object_add(s.map, &polygon, NULL), WEND_ERROR_ARGUMENT, "65536");
    assert_refused(s.map, wend_mover_set_rules(s.mover, &(wend_rules){.size = WEND_MAX_SIZE + 1}),
                   WEND_ERROR_ARGUMENT, "from 1 to 32");
    assert_bad(wend_link_add(s.map, origin, east, WEND_MAX_LINK_COST + 1, NULL, NULL));
    assert_bad(wend_map_set_extra_cost(s.map, origin, WEND_MAX_COST + 1));
    static const double costs[] = {WEND_MIN_COST / 2, WEND_MAX_COST + 1};
    for (int i = 0; i < COUNT_OF(costs); i++) {
        assert_bad(wend_mover_set_terrain_cost(s.mover, 2, costs[i]));
        assert_bad(wend_mover_set_kind_cost(s.mover, 2, costs[i]));
    }
    assert_bad(wend_mover_set_terrain_speed(s.mover, 2, 1001));
    const wend_threads threads = {.count = WEND_MAX_THREADS + 1};
    check_not_created(wend_batch_create(s.map, &threads, &(wend_create_options){.error = &error}),
                      WEND_ERROR_ARGUMENT, "1024");
    assert_bad(wend_mover_bake(s.mover, &(wend_bake_options){.threads = threads}));
    assert_int_equal(book.refusals, 0);
    ascii_map_destroy(&s);

    s = ascii_map_volume(".. ", &(wend_rules){0});
    static const wend_rules rules[] = {
        {.height = 65}, {.walks = true, .step = 65}, {.walks = true, .drop = 1025}};
    for (int i = 0; i < COUNT_OF(rules); i++)
        assert_bad(wend_mover_set_rules(s.mover, &rules[i]));
    assert_refused(s.map, wend_mover_set_footing(s.mover, 2, 3), WEND_ERROR_ARGUMENT, "footing");
    ascii_map_destroy(&s);
}

TEST(a_table_or_a_field_past_the_dearest_path_is_an_error) {
    wend_map *map = wend_graph_create(NULL);
    wend_place nodes[6];
    for (int i = 0; i < COUNT_OF(nodes); i++) {
        wend_graph_add_node(map, NULL, NULL, &nodes[i]);
        if (i > 0)
            wend_graph_add_edge(map, nodes[i - 1], nodes[i], 9e8, NULL, NULL);
    }
    ascii_map s = ascii_map_of(map);
    wend_field *field = wend_field_create(map, NULL);
    double costs[COUNT_OF(nodes)];
    assert_status(wend_find_costs(s.search, nodes, 1, nodes, 5, NULL, costs), WEND_OK);
    assert_cost(costs[4], 3.6e9);
    assert_status(wend_find_costs(s.search, nodes, 1, nodes, 6, NULL, costs), WEND_ERROR_LIMIT);
    assert_status(wend_field_flow(field, nodes, NULL, 1, NULL), WEND_ERROR_LIMIT);
    assert_status(wend_field_flow(field, nodes + 1, NULL, 1, NULL), WEND_OK);
    assert_status(wend_field_flee(field, nodes + 1, 1, &(wend_field_query){.daring = 2}),
                  WEND_ERROR_LIMIT);
    assert_int_equal(wend_field_places(field, NULL, NULL, 0), 0);
    wend_field_destroy(field);
    ascii_map_destroy(&s);
}

TEST(reserved_members_must_be_zero) {
    ascii_map s = ascii_map_grid(".. ", NULL);
#define MISUSED(type) (&(type){.reserved = {1}, .error = &error})
    check_not_created(wend_volume_create(1, 1, 1, MISUSED(wend_volume_options)),
                      WEND_ERROR_ARGUMENT, "reserved");
    check_not_created(wend_graph_create(MISUSED(wend_graph_options)), WEND_ERROR_ARGUMENT,
                      "reserved");
    check_not_created(wend_callback_map_create(MISUSED(wend_callback_options)), WEND_ERROR_ARGUMENT,
                      "reserved");
    check_not_created(wend_search_create(s.map, MISUSED(wend_create_options)), WEND_ERROR_ARGUMENT,
                      "reserved");
    check_not_created(wend_crowd_create(s.map, MISUSED(wend_crowd_options)), WEND_ERROR_ARGUMENT,
                      "reserved");
    check_not_created(wend_map_load("", 0, MISUSED(wend_load_options)), WEND_ERROR_ARGUMENT,
                      "reserved");
    assert_bad(wend_map_save(s.map, MISUSED(wend_save_options), NULL, 0, &(size_t){0}));
    assert_bad(wend_mover_set_rules(s.mover, &(wend_rules){.reserved = {1}}));
    assert_bad(wend_mover_set_pattern(s.mover, &(wend_move){.offset = east, .reserved = {1}}, 1));
    assert_bad(wend_link_add(s.map, origin, east, 1, &(wend_link_options){.reserved = {1}}, NULL));
    assert_bad(wend_object_add(s.map, &(wend_object){.reserved = {1}}, NULL));

    const wend_request request = {.reserved = {1}};
    wend_queue *queue = wend_queue_create(s.map, NULL);
    wend_batch *batch = wend_batch_create(s.map, NULL, NULL);
    wend_crowd *crowd = wend_crowd_create(s.map, NULL);
    assert_bad(wend_queue_add(queue, &request, NULL));
    assert_bad(wend_batch_find(batch, &request, 1, &s.path));
    assert_bad(wend_unit_add(crowd, origin, &(wend_unit_options){.reserved = {1}}, NULL));
    wend_crowd_destroy(crowd);
    wend_batch_destroy(batch);
    wend_queue_destroy(queue);
    ascii_map_destroy(&s);
}

TEST(a_bad_query_is_refused_with_its_cause) {
    ascii_map s = ascii_map_grid(".. ", NULL);
    ascii_map other = ascii_map_grid(".. ", NULL);
    wend_overlay *foreign = wend_overlay_create(other.map, NULL);
    const struct {
        wend_query query;
        const char *cause;
    } cases[] = {{{.overlay = foreign}, "another map"},
                 {{.weight = 1001}, "1000"},
                 {{.has_cost_limit = true, .cost_limit = NAN}, "limit"},
                 {{.cost_limit = 5}, "set has_cost_limit"},
                 {{.within = -1}, "within"},
                 {{.within = WEND_IMPASSABLE}, "within"},
                 {{.within = 1, .next_to = true}, "next"}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        assert_bad(wend_find(s.search, origin, east, &cases[i].query, &s.path));
        assert_mentions(wend_search_error(s.search), cases[i].cause);
    }
    bool flag;
    double cost;
    assert_bad(wend_find_any(s.search, origin, &east, 0, NULL, &s.path));
    assert_bad(wend_would_block(s.search, &east, -1, origin, east, NULL, &flag));
    assert_status(wend_would_block(s.search, &outside, 1, origin, east, NULL, &flag),
                  WEND_ERROR_OFF_MAP);
    assert_bad(wend_line_of_sight(s.mover, origin, east, foreign, &flag));
    assert_status(wend_line_cost(s.mover, origin, outside, NULL, &cost), WEND_ERROR_OFF_MAP);
    assert_bad(wend_overlay_set(foreign, origin, 0, WEND_MAX_COST + 1));
    assert_int_equal(wend_mover_neighbors(s.mover, outside, NULL, NULL, 0), WEND_ERROR_OFF_MAP);
    wend_overlay_destroy(foreign);
    ascii_map_destroy(&other);
    ascii_map_destroy(&s);
}

TEST(a_bad_fill_leaves_the_field_as_it_was) {
    ascii_map s = ascii_map_grid("... ", NULL);
    ascii_map other = ascii_map_grid(".. ", NULL);
    wend_field *field = wend_field_create(s.map, NULL);
    assert_early(wend_field_update(field));
    assert_status(wend_field_flow(field, &origin, NULL, 1, NULL), WEND_OK);
    const wend_field_query queries[] = {
        {.reserved = {1}}, {.mover = other.mover}, {.has_cost_limit = true, .cost_limit = -1},
        {.cost_limit = 5}, {.reserved0 = {1}},     {.max_nodes = -1},
        {.daring = 11}};
    for (int i = 0; i < COUNT_OF(queries); i++)
        assert_bad(wend_field_flee(field, &east, 1, &queries[i]));
    assert_bad(wend_field_range(field, east, NAN, NULL));
    assert_bad(wend_field_flow(field, &east, NULL, -1, NULL));
    assert_bad(wend_field_flow(field, &east, &(double){WEND_MAX_PATH_COST + 1}, 1, NULL));
    assert_mentions(wend_field_error(field), "goal 0");
    assert_status(wend_field_range(field, outside, 1, NULL), WEND_ERROR_OFF_MAP);
    assert_cost(wend_field_cost(field, wend_xy(2, 0)), 2);
    assert_status(wend_field_range(field, origin, 9, &(wend_field_query){.max_nodes = 1}),
                  WEND_GAVE_UP);
    assert_int_equal(wend_field_places(field, NULL, NULL, 0), 0);
    wend_field_destroy(field);
    ascii_map_destroy(&other);
    ascii_map_destroy(&s);
}

TEST(nothing_is_answered_inside_an_edit) {
    ascii_map s = ascii_map_grid("... ", NULL);
    wend_field *field = wend_field_create(s.map, NULL);
    wend_crowd *crowd = wend_crowd_create(s.map, NULL);
    const wend_canvas canvas = {0};
    wend_place place;
    wend_path path;
    double cost;
    wend_field_flow(field, &origin, NULL, 1, NULL);
    wend_find(s.search, origin, east, NULL, &s.path);
    wend_map_begin_edit(s.map);
    assert_early(wend_path_check(s.map, &s.path, 0, NULL, NULL));
    assert_early(wend_path_repair(s.search, &s.path, origin, NULL, &path));
    assert_early(wend_find_costs(s.search, &origin, 1, &east, 1, NULL, &cost));
    assert_early(wend_line_cost(s.mover, origin, east, NULL, &cost));
    assert_early(wend_mover_neighbors(s.mover, origin, NULL, NULL, 0));
    assert_early(wend_mover_region_count(s.mover));
    assert_early(wend_mover_open_count(s.mover));
    assert_early(wend_mover_snap(s.mover, (wend_vec){0}, 1, &place));
    assert_early(wend_field_range(field, origin, 1, NULL));
    assert_early(wend_field_update(field));
    assert_early(wend_field_next(field, east, &place, NULL));
    assert_early(wend_field_path(field, s.search, east, NULL, &path));
    assert_early(wend_unit_add(crowd, origin, NULL, NULL));
    assert_early(wend_crowd_restore(crowd, NULL, "", 0));
    assert_early(wend_draw_field(field, &canvas));
    assert_early(wend_draw_crowd(crowd, &canvas));
    assert_status(wend_map_end_edit(s.map), WEND_OK);
    assert_status(wend_field_next(field, east, &place, NULL), WEND_OK);
    wend_crowd_destroy(crowd);
    wend_field_destroy(field);
    ascii_map_destroy(&s);
}

TEST(a_call_for_another_kind_of_map_is_unsupported) {
    ascii_map hexes = ascii_map_grid(".. ", &(wend_grid_options){.tiling = WEND_HEX_ODD_R});
    wend_map *map = hexes.map;
    wend_place node;
    assert_unsupported(wend_graph_add_edge(map, origin, east, 1, NULL, NULL));
    assert_unsupported(wend_graph_find_node(map, "a", &node));
    assert_unsupported(wend_graph_nodes(map, NULL, 0));
    assert_unsupported(wend_map_report_change(map, wend_map_bounds(map)));
    assert_unsupported(wend_mover_set_footing(hexes.mover, 2, WEND_FOOTING_LADDER));
    assert_unsupported(wend_mover_set_rules(hexes.mover, &(wend_rules){.size = 2}));
    assert_bad(wend_mover_set_rules(hexes.mover, &(wend_rules){.walks = true}));
    ascii_map_destroy(&hexes);

    map = wend_graph_create(NULL);
    wend_graph_add_node(map, NULL, NULL, NULL);
    wend_graph_add_node(map, NULL, NULL, NULL);
    assert_unsupported(wend_map_fill_data(map, wend_map_bounds(map), 1));
    assert_unsupported(wend_map_from_world(map, (wend_vec){0}, &node));
    assert_unsupported(wend_object_remove(map, 1));
    assert_unsupported(
        wend_line_cost(wend_map_default_mover(map), origin, east, NULL, &(double){0}));
    wend_map_destroy(map);
}

TEST(a_crowd_refuses_a_map_or_a_mover_that_does_not_suit_its_mode) {
    ascii_map round = ascii_map_grid("... ... ... ", &(wend_grid_options){.wrap_x = true});
    ascii_map hexes = ascii_map_grid(".. ", &(wend_grid_options){.tiling = WEND_HEX_ODD_R});
    wend_crowd_options options = {.mode = WEND_CROWD_FREE, .error = &error};
    check_not_created(wend_crowd_create(round.map, &options), WEND_ERROR_UNSUPPORTED, "wrap");
    check_not_created(wend_crowd_create(hexes.map, &options), WEND_ERROR_UNSUPPORTED, "square");
    options.mode = WEND_CROWD_TILES;
    wend_crowd *crowd = wend_crowd_create(round.map, &options);
    assert_bad(wend_unit_add(crowd, origin, &(wend_unit_options){.mover = hexes.mover}, NULL));
    assert_int_equal(wend_crowd_units(crowd, NULL, NULL, 0), 0);
    wend_crowd_destroy(crowd);
    ascii_map_destroy(&hexes);
    ascii_map_destroy(&round);
}

TEST(an_order_for_a_unit_that_is_gone_is_refused) {
    ascii_map s = ascii_map_grid(".. ", NULL);
    wend_crowd *crowd = wend_crowd_create(s.map, NULL);
    wend_field *field = wend_field_create(s.map, NULL);
    wend_id gone;
    wend_unit_add(crowd, origin, NULL, &gone);
    wend_unit_remove(crowd, gone);
    wend_unit_add(crowd, origin, NULL, NULL);
    wend_field_flow(field, &east, NULL, 1, NULL);
    assert_status(wend_unit_flow(crowd, gone, field), WEND_ERROR_NOT_FOUND);
    assert_status(wend_unit_stop(crowd, gone), WEND_ERROR_NOT_FOUND);
    assert_status(wend_unit_hold(crowd, gone, true), WEND_ERROR_NOT_FOUND);
    assert_status(wend_unit_set_immovable(crowd, gone, true), WEND_ERROR_NOT_FOUND);
    assert_mentions(wend_crowd_error(crowd), "removed");
    wend_field_destroy(field);
    wend_crowd_destroy(crowd);
    ascii_map_destroy(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_map_that_is_too_large_takes_no_memory_for_its_cells),
        cmocka_unit_test(a_full_graph_takes_no_more_nodes),
        cmocka_unit_test(edits_past_their_limits_are_refused_before_any_allocation),
        cmocka_unit_test(a_table_or_a_field_past_the_dearest_path_is_an_error),
        cmocka_unit_test(reserved_members_must_be_zero),
        cmocka_unit_test(a_bad_query_is_refused_with_its_cause),
        cmocka_unit_test(a_bad_fill_leaves_the_field_as_it_was),
        cmocka_unit_test(nothing_is_answered_inside_an_edit),
        cmocka_unit_test(a_call_for_another_kind_of_map_is_unsupported),
        cmocka_unit_test(a_crowd_refuses_a_map_or_a_mover_that_does_not_suit_its_mode),
        cmocka_unit_test(an_order_for_a_unit_that_is_gone_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
