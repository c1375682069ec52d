// The questions beyond A to B, by example.
#include "support/ascii_map.h"

TEST(a_partial_path_ends_at_the_cheaper_of_two_equally_near_cells) {
    ascii_map s = ascii_map_grid("....... "
                                 "..###.. "
                                 "..#.#.. "
                                 "..###.. "
                                 "....... ",
                                 NULL);
    s.query.nearest = true;
    assert_finds(&s, 6, 4, 3, 2, "partial");
    assert_cost(s.path.cost, 1 + sqrt(2));
    assert_place(s.path.points[s.path.count - 1], 5, 2, 0);
    assert_finds(&s, 6, 2, 4, 2, "partial");
    assert_cost(s.path.cost, 1);
    assert_string_equal(ascii_map_points(&s), "6,2 5,2");
    ascii_map_destroy(&s);
}

TEST(smoothing_keeps_clear_of_a_corner) {
    ascii_map s = ascii_map_grid(".#... "
                                 "..... ",
                                 NULL);
    assert_finds(&s, 0, 0, 4, 1, "found 5");
    s.query.smooth = true;
    assert_finds(&s, 0, 0, 4, 1, "found 5");
    assert_string_equal(ascii_map_points(&s), "0,0 0,1 4,1");
    ascii_map_destroy(&s);
}

TEST(a_range_does_not_leak_past_a_wall) {
    ascii_map s = ascii_map_grid("..#.. "
                                 "..#.. "
                                 ".3#.. "
                                 "..... ",
                                 &(wend_grid_options){.rules.moves = 4});
    wend_field *field = wend_field_create(s.map, NULL);
    assert_status(wend_field_range(field, wend_xy(1, 0), 4, NULL), WEND_OK);
    assert_int_equal(wend_field_places(field, NULL, NULL, 0), 7);
    assert_cost(wend_field_cost(field, wend_xy(1, 2)), 4);
    assert_cost(wend_field_cost(field, wend_xy(0, 3)), 4);
    assert_cost(wend_field_cost(field, wend_xy(3, 0)), WEND_IMPASSABLE);
    wend_field_destroy(field);
    ascii_map_destroy(&s);
}

TEST(adding_to_an_overlay_keeps_what_it_said_and_setting_does_not) {
    ascii_map s = ascii_map_grid("... ", NULL);
    wend_overlay *overlay = wend_overlay_create(s.map, NULL);
    s.query.overlay = overlay;
    wend_overlay_add(overlay, wend_xy(1, 0), WEND_MARK_NO_STOP, 2);
    wend_overlay_add(overlay, wend_xy(1, 0), 0, 0.5);
    assert_finds(&s, 0, 0, 2, 0, "found 4.5");
    assert_finds(&s, 0, 0, 1, 0, "blocked_goal");
    for (int i = 0; i < 9; i++)
        wend_overlay_add(overlay, wend_xy(1, 0), 0, WEND_MAX_COST);
    assert_finds(&s, 0, 0, 2, 0, "found 10001");
    wend_overlay_set(overlay, wend_xy(1, 0), 0, 1);
    assert_finds(&s, 0, 0, 1, 0, "found 2");
    wend_overlay_destroy(overlay);
    ascii_map_destroy(&s);
}

static void check_no_flood(ascii_map *s, int radius) {
    for (s->query.method = WEND_METHOD_AUTO; s->query.method <= WEND_METHOD_JUMP;
         s->query.method++) {
        assert_finds(s, 100, 128, 128, 128, "partial");
        assert_cost(s->path.cost, 27 - radius);
        // A* expands many nodes for each place of the pocket, so that other queries pay little.
        assert_in_range(s->path.expanded, 1, 400 + 96 * (2 * radius - 1) * (2 * radius - 1));
    }
}

TEST(a_partial_path_to_a_goal_inside_walls_or_a_ring_of_units_does_not_flood) {
    for (int radius = 1; radius <= 5; radius += 2) {
        ascii_map s = ascii_map_of(wend_grid_create(256, 256, NULL));
        wend_overlay *units = wend_overlay_create(s.map, NULL);
        for (int y = -radius; y <= radius; y++)
            for (int x = -radius; x <= radius; x += y == radius || y == -radius ? 1 : 2 * radius)
                wend_overlay_set(units, wend_xy(128 + x, 128 + y), WEND_MARK_BLOCKED, 0);
        s.query = (wend_query){.nearest = true, .overlay = units};
        check_no_flood(&s, radius);
        wend_map_fill_terrain(
            s.map, (wend_box){{128 - radius, 128 - radius, 0}, {128 + radius, 128 + radius, 0}},
            WEND_WALL);
        wend_map_set_terrain(s.map, wend_xy(128, 128), WEND_FLOOR);
        s.query.overlay = NULL;
        check_no_flood(&s, radius);
        wend_overlay_destroy(units);
        ascii_map_destroy(&s);
    }
}

/// A winding way from the top left to the bottom right, past a sealed room and a dead end.
static ascii_map draw_maze(void) {
    return ascii_map_grid("..........#............. "
                          ".#######..#.##########.. "
                          ".#...#.#..#.#........#.. "
                          ".#...#.#..#.#.######.#.. "
                          ".#####.#....#.#......#.. "
                          ".......######.#.######.. "
                          "..#..#.#......#......... "
                          ".......#.############### "
                          "..#..#.#................ ",
                          NULL);
}

/// Flips a cell before each step of one node, and returns how many steps it takes.
static int steps_among_flips(ascii_map *s, wend_place flipped, bool flips) {
    int steps = 0;
    wend_search_begin(s->search, wend_xy(0, 0), (wend_place[]){wend_xy(23, 8)}, 1, &s->query);
    do {
        if (flips)
            wend_map_set_terrain(s->map, flipped, steps % 2 ? WEND_FLOOR : WEND_WALL);
    } while (++steps < 5000 && wend_search_step(s->search, 1, &s->path) == WEND_RUNNING);
    wend_map_set_terrain(s->map, flipped, WEND_FLOOR);
    return steps;
}

TEST(steady_edits_in_a_sealed_room_or_an_explored_dead_end_do_not_starve_slices) {
    static const wend_place spots[] = {{3, 2, 0}, {2, 3, 0}, {6, 2, 0}, {3, 7, 0}, {0, 8, 0}};
    static const wend_query queries[] = {{.method = WEND_METHOD_ASTAR},
                                         {.method = WEND_METHOD_JUMP},
                                         {.weight = 1.5},
                                         {.nearest = true},
                                         {.within = 1}};
    for (int i = 0; i < COUNT_OF(spots) * COUNT_OF(queries); i++) {
        ascii_map s = draw_maze();
        s.query = queries[i % COUNT_OF(queries)];
        steps_among_flips(&s, spots[0], false);
        const double cost = s.path.cost;
        const int steps = steps_among_flips(&s, spots[i / COUNT_OF(queries)], true);
        assert_status(s.path.status, WEND_FOUND);
        assert_cost(s.path.cost, fmin(s.path.cost, cost));
        assert_in_range(steps, 1, 600);
        ascii_map_destroy(&s);
    }
}

/// An endless road eastward, with a lay-by to the south of 2,0 that the game opens and closes.
static int32_t road_steps(void *open, wend_place from, wend_neighbor *steps) {
    steps[0] = (wend_neighbor){.place = wend_xy(from.x + 1, 0), .cost = 1};
    steps[1] = (wend_neighbor){.place = wend_xy(2, 1), .cost = 1};
    return from.y != 0 ? 0 : 1 + (from.x == 2 && *(const bool *)open);
}

TEST(nor_do_they_on_a_callback_map) {
    bool open = false;
    ascii_map s = ascii_map_of(wend_callback_map_create(
        &(wend_callback_options){.neighbors = road_steps, .context = &open}));
    wend_search_begin(s.search, wend_xy(0, 0), (wend_place[]){wend_xy(50, 0)}, 1, NULL);
    for (int steps = 0; wend_search_step(s.search, 1, &s.path) == WEND_RUNNING; steps++) {
        assert_in_range(steps, 0, 60);
        open = !open;
        wend_map_report_change(s.map, (wend_box){{2, 1, 0}, {2, 1, 0}});
    }
    assert_cost(s.path.cost, 50);
    ascii_map_destroy(&s);
}

TEST(a_cancelled_search_has_no_more_steps) {
    ascii_map s = draw_maze();
    wend_search_begin(s.search, wend_xy(0, 0), (wend_place[]){wend_xy(23, 8)}, 1, NULL);
    wend_map_begin_edit(s.map);
    assert_status(wend_search_step(s.search, 1, &s.path), WEND_ERROR_STATE);
    wend_map_end_edit(s.map);
    assert_status(wend_search_step(s.search, 1, &s.path), WEND_RUNNING);
    wend_search_cancel(s.search);
    assert_status(wend_search_step(s.search, 1, &s.path), WEND_ERROR_STATE);
    ascii_map_destroy(&s);
}

TEST(an_escape_counts_against_the_limit_of_cost) {
    ascii_map s = ascii_map_grid("##... ", NULL);
    s.query = (wend_query){.escape = true, .has_cost_limit = true, .cost_limit = 4};
    assert_finds(&s, 0, 0, 4, 0, "found 4");
    s.query.cost_limit = 3;
    assert_finds(&s, 0, 0, 4, 0, "gave_up");
    s.query.cost_limit = 1;
    assert_finds(&s, 0, 0, 2, 0, "gave_up");
    ascii_map_destroy(&s);
}

TEST(a_flow_stops_at_a_goal_in_a_zone_of_control) {
    ascii_map s = ascii_map_grid(".... ", NULL);
    wend_overlay *zones = wend_overlay_create(s.map, NULL);
    wend_field *field = wend_field_create(s.map, NULL);
    const wend_place goals[] = {wend_xy(1, 0), wend_xy(3, 0)};
    wend_overlay_set(zones, goals[0], WEND_MARK_ENDS_MOVE, 0);
    wend_field_flow(field, goals, (double[]){10, 0}, 2, &(wend_field_query){.overlay = zones});
    assert_cost(wend_field_cost(field, wend_xy(0, 0)), 11);
    wend_field_destroy(field);
    wend_overlay_destroy(zones);
    ascii_map_destroy(&s);
}

TEST(a_flow_mends_only_what_an_edit_has_changed) {
    ascii_map s = ascii_map_of(wend_grid_create(200, 200, NULL));
    wend_field *field = wend_field_create(s.map, NULL);
    wend_field_flow(field, (wend_place[]){wend_xy(0, 0)}, NULL, 1, NULL);
    wend_map_set_terrain(s.map, wend_xy(150, 60), WEND_WALL);
    assert_status(wend_field_update(field), WEND_OK);
    assert_in_range(wend_field_expanded(field), 1, 400);
    wend_field_destroy(field);
    ascii_map_destroy(&s);
}

TEST(one_overlay_of_occupied_places_serves_each_unit_on_it) {
    ascii_map s = ascii_map_grid("..... ..... ", &(wend_grid_options){.rules.moves = 4});
    wend_overlay *units = wend_overlay_create(s.map, NULL);
    wend_overlay_set(units, wend_xy(0, 0), WEND_MARK_OCCUPIED, 0);
    wend_overlay_set(units, wend_xy(2, 0), WEND_MARK_OCCUPIED, 0);
    s.query.overlay = units;
    assert_finds(&s, 2, 0, 0, 0, "blocked_goal");
    assert_true(s.path.cost == WEND_IMPASSABLE);
    assert_finds(&s, 2, 0, 4, 0, "found 2");
    assert_finds(&s, 0, 0, 4, 0, "found 6");
    assert_status(wend_path_check(s.map, &s.path, 0, &s.query, NULL), WEND_OK);
    wend_field *flow = wend_field_create(s.map, NULL);
    wend_field_flow(flow, &s.path.goal, NULL, 1, &(wend_field_query){.overlay = units});
    assert_cost(wend_field_cost(flow, wend_xy(0, 0)), 6);
    assert_cost(wend_field_cost(flow, wend_xy(2, 0)), 2);
    wend_field_destroy(flow);
    wend_overlay_destroy(units);
    ascii_map_destroy(&s);
}

TEST(a_field_forgets_its_last_threat_on_any_map) {
    ascii_map s = ascii_map_grid("..... ", NULL);
    wend_field *field = wend_field_create(s.map, NULL);
    assert_status(wend_field_flee(field, &(wend_place){0}, 1, NULL), WEND_OK);
    assert_status(wend_field_flee(field, NULL, 0, NULL), WEND_BLOCKED_GOAL);
    assert_int_equal(wend_field_places(field, NULL, NULL, 0), 0);
    wend_map_set_terrain(s.map, wend_xy(1, 0), WEND_WALL);
    assert_status(wend_field_update(field), WEND_BLOCKED_GOAL);
    wend_field_destroy(field);
    ascii_map_destroy(&s);

    s = ascii_map_of(wend_graph_create(NULL));
    field = wend_field_create(s.map, NULL);
    assert_status(wend_field_flow(field, NULL, NULL, 0, NULL), WEND_BLOCKED_GOAL);
    wend_field_destroy(field);
    ascii_map_destroy(&s);
}

TEST(an_id_of_one_kind_is_not_taken_for_another) {
    ascii_map s = ascii_map_grid("..... ", NULL);
    wend_crowd *crowd = wend_crowd_create(s.map, NULL);
    wend_queue *queue = wend_queue_create(s.map, NULL);
    wend_id ids[4];
    wend_link_add(s.map, wend_xy(0, 0), wend_xy(4, 0), 1, NULL, &ids[0]);
    wend_object_add(s.map, &(wend_object){.shape = WEND_CIRCLE, .radius = 1, .cost = 1}, &ids[1]);
    wend_unit_add(crowd, wend_xy(3, 0), NULL, &ids[2]);
    wend_queue_add(queue, &(wend_request){0}, &ids[3]);
    for (int i = 0; i < 4; i++) {
        assert_status(wend_link_remove(s.map, ids[i]), i == 0 ? WEND_OK : WEND_ERROR_NOT_FOUND);
        assert_status(wend_object_remove(s.map, ids[i]), i == 1 ? WEND_OK : WEND_ERROR_NOT_FOUND);
        assert_status(wend_unit_remove(crowd, ids[i]), i == 2 ? WEND_OK : WEND_ERROR_NOT_FOUND);
        assert_status(wend_queue_cancel(queue, ids[i]), i == 3 ? WEND_OK : WEND_ERROR_NOT_FOUND);
        assert_true(ids[i] != ids[(i + 1) % 4] && ids[i] != ids[(i + 2) % 4]);
    }
    wend_queue_destroy(queue);
    wend_crowd_destroy(crowd);
    ascii_map_destroy(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_partial_path_ends_at_the_cheaper_of_two_equally_near_cells),
        cmocka_unit_test(smoothing_keeps_clear_of_a_corner),
        cmocka_unit_test(adding_to_an_overlay_keeps_what_it_said_and_setting_does_not),
        cmocka_unit_test(a_range_does_not_leak_past_a_wall),
        cmocka_unit_test(a_partial_path_to_a_goal_inside_walls_or_a_ring_of_units_does_not_flood),
        cmocka_unit_test(
            steady_edits_in_a_sealed_room_or_an_explored_dead_end_do_not_starve_slices),
        cmocka_unit_test(nor_do_they_on_a_callback_map),
        cmocka_unit_test(a_cancelled_search_has_no_more_steps),
        cmocka_unit_test(an_escape_counts_against_the_limit_of_cost),
        cmocka_unit_test(a_flow_stops_at_a_goal_in_a_zone_of_control),
        cmocka_unit_test(a_flow_mends_only_what_an_edit_has_changed),
        cmocka_unit_test(one_overlay_of_occupied_places_serves_each_unit_on_it),
        cmocka_unit_test(a_field_forgets_its_last_threat_on_any_map),
        cmocka_unit_test(an_id_of_one_kind_is_not_taken_for_another),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
