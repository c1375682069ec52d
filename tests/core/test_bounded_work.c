// Work follows what a query meets and what an edit changes. It is counted in nodes, never in time.
#include "support/ascii_map.h"
#include "support/random.h"

#include <stdlib.h>

enum { SIDE = 192, MUD = 3, ROAD = 4 };

/// Rooms of 24 cells a side, with a doorway in each wall.
static ascii_map draw_rooms(int32_t width) {
    ascii_map s = ascii_map_of(wend_grid_create(width, SIDE, NULL));
    rng dice = {.state = 1};
    for (int32_t x = 24; x < width; x += 24) {
        wend_map_fill_terrain(s.map, wend_rect(x, 0, x, SIDE - 1), WEND_WALL);
        for (int32_t y = 0; y < SIDE; y += 24)
            wend_map_set_terrain(s.map, wend_xy(x, y + 2 + roll(&dice, 20)), WEND_FLOOR);
    }
    for (int32_t y = 24; y < SIDE; y += 24) {
        wend_map_fill_terrain(s.map, wend_rect(0, y, width - 1, y), WEND_WALL);
        for (int32_t x = 0; x < width; x += 24)
            wend_map_set_terrain(s.map, wend_xy(x + 2 + roll(&dice, 20), y), WEND_FLOOR);
    }
    wend_mover_set_terrain_cost(s.mover, MUD, 3);
    wend_mover_set_terrain_cost(s.mover, ROAD, 0.5);
    return s;
}

/// The nodes of twenty trips between the middles of rooms.
static int64_t trip_nodes(ascii_map *s) {
    rng dice = {.state = 2};
    int64_t nodes = 0;
    for (int i = 0; i < 20; i++) {
        wend_place ends[2];
        for (int end = 0; end < 2; end++) {
            ends[end] = wend_xy(12 + 24 * roll(&dice, 8), 0);
            ends[end].y = 11 + end + 24 * roll(&dice, 8);
        }
        assert_status(wend_find(s->search, ends[0], ends[1], &s->query, &s->path), WEND_FOUND);
        nodes += s->path.expanded;
    }
    return nodes;
}

TEST(one_of_each_feature_adds_few_nodes) {
    ascii_map s = draw_rooms(SIDE);
    const int64_t plain = trip_nodes(&s);
    wend_overlay *units = wend_overlay_create(s.map, NULL);
    wend_map_set_terrain(s.map, wend_xy(90, 90), MUD);
    wend_map_set_terrain(s.map, wend_xy(50, 130), ROAD);
    wend_link_add(s.map, wend_xy(100, 30), wend_xy(105, 30), WEND_BY_LENGTH, NULL, NULL);
    wend_grid_set_side(s.map, wend_xy(30, 30), WEND_EAST, WEND_SIDE_WALL);
    wend_overlay_set(units, wend_xy(130, 100), WEND_MARK_OCCUPIED, 0);
    s.query.overlay = units;
    assert_in_range(trip_nodes(&s), 1, 2 * plain);
    s.query.next_to = true;
    assert_in_range(trip_nodes(&s), 1, 3 * plain);
    s.query = (wend_query){.within = 3};
    assert_in_range(trip_nodes(&s), 1, 3 * plain);
    wend_overlay_destroy(units);
    ascii_map_destroy(&s);
}

TEST(a_cheap_cell_does_not_weaken_the_heuristic_everywhere) {
    ascii_map s = draw_rooms(SIDE);
    s.query.method = WEND_METHOD_ASTAR;
    const int64_t plain = trip_nodes(&s);
    wend_map_set_terrain(s.map, wend_xy(50, 130), ROAD);
    assert_in_range(trip_nodes(&s), 1, plain + plain / 8);
    ascii_map_destroy(&s);
}

TEST(stairs_to_a_floor_that_lies_alongside_do_not_mislead_trips_on_this_one) {
    ascii_map s = draw_rooms(2 * SIDE + 1);
    wend_map_fill_terrain(s.map, wend_rect(SIDE, 0, SIDE, SIDE - 1), WEND_WALL);
    s.query.method = WEND_METHOD_ASTAR;
    const int64_t before = trip_nodes(&s);
    for (int32_t i = 0; i < 16; i++) {
        const wend_place foot = wend_xy(5 + i % 4 * 48, 5 + i / 4 * 48);
        wend_link_add(s.map, foot, wend_xy(foot.x + SIDE, foot.y), 200, NULL, NULL);
    }
    assert_in_range(trip_nodes(&s), 1, before + before / 8);
    ascii_map_destroy(&s);
}

TEST(a_sealed_goal_costs_nodes_by_its_pocket_and_not_by_the_map) {
    ascii_map s = draw_rooms(SIDE);
    wend_overlay *ring = wend_overlay_create(s.map, NULL);
    s.query = (wend_query){.method = WEND_METHOD_ASTAR, .overlay = ring};
    for (int32_t i = 0; i < 25; i++)
        if (i % 5 % 4 == 0 || i / 5 % 4 == 0)
            wend_overlay_set(ring, wend_xy(178 + i % 5, 178 + i / 5), WEND_MARK_BLOCKED, 0);
    assert_finds(&s, 12, 12, 180, 180, "unreachable");
    assert_in_range(s.path.expanded, 1, SIDE * SIDE / 20);
    s.query.overlay = NULL;
    for (int d = WEND_NORTH; d <= WEND_WEST; d += 2)
        wend_grid_set_side(s.map, wend_xy(180, 180), (wend_direction)d, WEND_SIDE_NO_ENTRY);
    assert_finds(&s, 12, 12, 180, 180, "unreachable");
    assert_in_range(s.path.expanded, 1, SIDE * SIDE / 20);
    wend_overlay_destroy(ring);
    ascii_map_destroy(&s);
}

TEST(landmarks_stay_in_use_when_a_wall_opens_and_find_the_way_through_it) {
    ascii_map s = draw_rooms(SIDE);
    wend_map_set_terrain(s.map, wend_xy(90, 90), MUD);
    assert_status(wend_mover_bake(s.mover, NULL), WEND_OK);
    wend_map_set_terrain(s.map, wend_xy(96, 97), WEND_FLOOR);
    wend_map_set_terrain(s.map, wend_xy(96, 119), WEND_FLOOR);
    assert_finds(&s, 76, 97, 116, 97, "found 40");
    assert_status(wend_find(s.search, wend_xy(12, 12), wend_xy(180, 180), NULL, &s.path),
                  WEND_FOUND);
    assert_int_equal(s.path.method, WEND_METHOD_LANDMARKS);
    ascii_map_destroy(&s);
}

/// Runs a request across the map and a short one behind it, and returns the frames that they take.
static int frames_among_objects(bool moving, const wend_query *query) {
    enum { OBJECTS = 100 };
    ascii_map s = ascii_map_of(wend_grid_create(SIDE, SIDE, NULL));
    wend_map_fill_terrain(s.map, wend_rect(SIDE / 2, 0, SIDE / 2, SIDE - 12), WEND_WALL);
    rng dice = {.state = 3};
    wend_id ids[OBJECTS];
    wend_vec homes[OBJECTS];
    for (int i = 0; i < OBJECTS; i++) {
        homes[i] = (wend_vec){roll_real(&dice, 20, SIDE - 20), 0, 0};
        homes[i].y = roll_real(&dice, 20, SIDE - 20);
        wend_object_add(
            s.map,
            &(wend_object){.shape = WEND_CIRCLE, .solid = true, .radius = 1, .position = homes[i]},
            &ids[i]);
    }
    wend_queue *queue = wend_queue_create(s.map, NULL);
    wend_queue_add(
        queue, &(wend_request){.start = {5, 5, 0}, .goal = {SIDE - 5, 5, 0}, .query = query}, NULL);
    wend_queue_add(queue, &(wend_request){.start = {5, 5, 0}, .goal = {8, 5, 0}}, NULL);
    int frames = 0;
    for (; frames < 10000 && wend_queue_pending(queue) > 0; frames++) {
        for (int i = 0; moving && i < OBJECTS; i++)
            wend_object_move(s.map, ids[i],
                             (wend_vec){homes[i].x + abs((frames + i) % 12 - 6), homes[i].y, 0}, 0);
        wend_queue_update(queue, 100);
    }
    for (int i = 0; i < 2; i++) {
        assert_true(wend_queue_take(queue, &s.path, NULL, NULL));
        assert_status(s.path.status, WEND_FOUND);
    }
    wend_queue_destroy(queue);
    ascii_map_destroy(&s);
    return frames;
}

TEST(a_queue_gets_on_while_a_hundred_objects_move_in_every_frame) {
    static const wend_query queries[] = {{0}, {.method = WEND_METHOD_ASTAR}, {.smooth = true}};
    for (int i = 0; i < COUNT_OF(queries); i++)
        assert_in_range(frames_among_objects(true, &queries[i]), 1,
                        12 + 3 * frames_among_objects(false, &queries[i]));
}

/// Slices a trip across a wall of marks or terrain, while a cell flips before each step. A gap in
/// the terrain opens at step 40.
static wend_status slice_by_a_swinging_door(ascii_map *s, wend_place door) {
    wend_search_begin(s->search, wend_xy(5, 5), (wend_place[]){{SIDE - 5, 5, 0}}, 1, &s->query);
    for (int steps = 0; wend_search_step(s->search, 20, &s->path) == WEND_RUNNING; steps++) {
        assert_in_range(steps, 0, 10000);
        for (int i = 0; i < 5; i++)
            wend_map_set_terrain(s->map, wend_xy(door.x, door.y + 2 * i),
                                 steps % 2 ? WEND_FLOOR : ROAD);
        if (steps == 40)
            wend_map_set_terrain(s->map, wend_xy(SIDE / 2, 5), WEND_FLOOR);
    }
    assert_int_equal(wend_map_terrain(s->map, wend_xy(SIDE / 2, 5)), WEND_FLOOR);
    return s->path.status;
}

TEST(edits_that_never_stop_do_not_hide_that_a_goal_is_cut_off) {
    ascii_map s = draw_rooms(SIDE);
    wend_overlay *cordon = wend_overlay_create(s.map, NULL);
    for (int32_t y = 0; y < SIDE; y++)
        wend_overlay_set(cordon, wend_xy(100, y), WEND_MARK_BLOCKED, 0);
    s.query.overlay = cordon;
    assert_status(slice_by_a_swinging_door(&s, wend_xy(150, 5)), WEND_UNREACHABLE);
    wend_overlay_destroy(cordon);
    ascii_map_destroy(&s);
}

TEST(nor_that_a_gate_has_opened) {
    static const wend_query queries[] = {
        {.method = WEND_METHOD_ASTAR, .nearest = true},
        {.method = WEND_METHOD_ASTAR, .has_cost_limit = true, .cost_limit = 300}};
    for (int i = 0; i < COUNT_OF(queries); i++) {
        ascii_map s = draw_rooms(SIDE);
        wend_map_fill_terrain(s.map, wend_rect(SIDE / 2, 0, SIDE / 2, SIDE - (i ? 12 : 1)),
                              WEND_WALL);
        wend_map_fill_terrain(s.map, wend_rect(SIDE / 2, SIDE - 11, SIDE / 2, SIDE - 1),
                              i ? WEND_FLOOR : WEND_WALL);
        s.query = queries[i];
        assert_status(slice_by_a_swinging_door(&s, wend_xy(8, 8)), WEND_FOUND);
        ascii_map_destroy(&s);
    }
}

TEST(smoothing_takes_its_share_of_each_slice) {
    ascii_map s = draw_rooms(SIDE);
    int steps[2] = {0};
    for (int smooth = 0; smooth < 2; smooth++) {
        s.query.smooth = smooth;
        wend_search_begin(s.search, wend_xy(1, 1), (wend_place[]){{SIDE - 2, SIDE - 2, 0}}, 1,
                          &s.query);
        while (wend_search_step(s.search, 10, &s.path) == WEND_RUNNING)
            steps[smooth]++;
        assert_status(s.path.status, WEND_FOUND);
    }
    assert_in_range(steps[true], steps[false] + 3, 10000);
    ascii_map_destroy(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_of_each_feature_adds_few_nodes),
        cmocka_unit_test(a_cheap_cell_does_not_weaken_the_heuristic_everywhere),
        cmocka_unit_test(stairs_to_a_floor_that_lies_alongside_do_not_mislead_trips_on_this_one),
        cmocka_unit_test(a_sealed_goal_costs_nodes_by_its_pocket_and_not_by_the_map),
        cmocka_unit_test(landmarks_stay_in_use_when_a_wall_opens_and_find_the_way_through_it),
        cmocka_unit_test(a_queue_gets_on_while_a_hundred_objects_move_in_every_frame),
        cmocka_unit_test(edits_that_never_stop_do_not_hide_that_a_goal_is_cut_off),
        cmocka_unit_test(nor_that_a_gate_has_opened),
        cmocka_unit_test(smoothing_takes_its_share_of_each_slice),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
