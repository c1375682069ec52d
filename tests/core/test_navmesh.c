// Making navigation meshes, and asking them about walls.
#include "support/floor_plan.h"
#include "support/model.h"
#include "support/wild_shapes.h"

#define assert_within(actual, expected, margin) assert_true(fabs((actual) - (expected)) <= (margin))
#define assert_near(actual, expected) assert_within(actual, expected, 0.01)

/// A room of 20 by 10.
typedef struct room {
    wend_map *map;
    wend_mover *mover;
    wend_search *search;
    wend_path path;
} room;

static room open_room(const wend_navmesh_options *options) {
    const double y = options && options->axes == WEND_Y_UP ? 0 : 10;
    const wend_vec outline[] = {{0, 0, 0}, {20, 0, 0}, {20, y, 10 - y}, {0, y, 10 - y}};
    room r = {.map = wend_navmesh_create(options)};
    assert_status(wend_navmesh_add_outline(r.map, outline, 4, NULL), WEND_OK);
    r.mover = wend_map_default_mover(r.map);
    r.search = wend_search_create(r.map, NULL);
    return r;
}

static void close_room(room *r) {
    wend_search_destroy(r->search);
    wend_map_destroy(r->map);
}

static wend_place at(const room *r, double x, double y) {
    return wend_navmesh_place(r->map, (wend_vec){x, y, 0});
}

static wend_status cross_room(room *r, const wend_query *query) {
    return wend_find(r->search, at(r, 2, 5), at(r, 18, 5), query, &r->path);
}

static wend_id add_box(room *r, double x, double y, double width, double height) {
    wend_id id = 0;
    assert_status(
        wend_object_add(
            r->map,
            &(wend_object){.solid = true, .position = {x, y, 0}, .size = {width, height, 0}}, &id),
        WEND_OK);
    return id;
}

TEST(a_path_lists_its_corners_in_world_units) {
    room r = open_room(NULL);
    add_box(&r, 10, 4, 4, 8);
    assert_status(cross_room(&r, &(wend_query){.smooth = true}), WEND_FOUND);
    assert_int_equal(r.path.count, 4);
    assert_cost(r.path.cost, 4 + 2 * sqrt(45));
    assert_int_equal(r.path.method, WEND_METHOD_POLYANYA);
    const wend_vec corner = wend_map_to_world(r.map, r.path.points[1]);
    assert_true(corner.x == 8 && corner.y == 8 && corner.z == 0);
    assert_place(wend_map_bounds(r.map).max, 20 * 1024, 10 * 1024);
    assert_status(cross_room(&r, &(wend_query){.max_nodes = 1, .best_so_far = true}), WEND_GAVE_UP);
    assert_true(r.path.count > 0);
    assert_status(
        wend_find(r.search, at(&r, 9, 5), at(&r, 2, 5), &(wend_query){.escape = true}, &r.path),
        WEND_FOUND);
    assert_near(r.path.cost, 7);
    wend_map_clear(r.map);
    assert_status(cross_room(&r, NULL), WEND_BLOCKED_START);
    close_room(&r);
}

TEST(each_mover_has_its_own_radius_and_terrains) {
    room r = open_room(NULL);
    add_box(&r, 10, 4, 4, 8);
    wend_mover *wide = wend_mover_create(r.map, &(wend_rules){.radius = 1.1});
    wend_mover *slim = wend_mover_create(r.map, &(wend_rules){.radius = 0.9});
    assert_status(cross_room(&r, &(wend_query){.mover = wide}), WEND_UNREACHABLE);
    assert_int_equal(r.path.expanded, 0);
    assert_status(cross_room(&r, &(wend_query){.mover = slim}), WEND_FOUND);
    wend_id door;
    const wend_object shape = {.position = {10, 9, 0}, .size = {1, 4, 0}};
    assert_status(wend_navmesh_add_area(r.map, &shape, 7, 0, &door), WEND_OK);
    assert_status(wend_path_check(r.map, &r.path, 0, &(wend_query){.mover = slim}, NULL), WEND_OK);
    assert_status(wend_mover_set_terrain_cost(slim, 7, WEND_IMPASSABLE), WEND_OK);
    assert_status(wend_path_check(r.map, &r.path, 0, &(wend_query){.mover = slim}, NULL),
                  WEND_STALE);
    assert_status(cross_room(&r, &(wend_query){.mover = slim}), WEND_UNREACHABLE);
    assert_status(cross_room(&r, NULL), WEND_FOUND);
    assert_int_equal(wend_map_terrain(r.map, at(&r, 10, 9)), 7);
    assert_int_equal(wend_map_terrain(r.map, at(&r, 10, 5)), WEND_WALL);
    assert_status(wend_mover_set_rules(wide, &(wend_rules){.radius = 0.5}), WEND_OK);
    assert_status(cross_room(&r, &(wend_query){.mover = wide}), WEND_FOUND);
    close_room(&r);
}

TEST(a_path_bends_at_a_border_as_light_does) {
    room r = open_room(NULL);
    const wend_object mud = {.cost = 1, .position = {15, 5, 0}, .size = {9, 20, 0}, .margin = 0.5};
    assert_status(wend_object_add(r.map, &mud, NULL), WEND_OK);
    assert_cost(wend_map_extra_cost(r.map, at(&r, 10.2, 5)), 1);
    double least = HUGE_VAL;
    for (int i = 0; i < 1000; i++)
        least = fmin(least, hypot(8, i * 0.008) + 2 * hypot(8, 8 - i * 0.008));
    assert_status(wend_find(r.search, at(&r, 2, 1), at(&r, 18, 9), NULL, &r.path), WEND_FOUND);
    assert_near(r.path.cost, least);
    assert_true(r.path.approximate && r.path.count == 3);
    assert_status(wend_find(r.search, at(&r, 2, 1), at(&r, 8, 9), NULL, &r.path), WEND_FOUND);
    assert_false(r.path.approximate);
    close_room(&r);
}

TEST(walls_with_no_thickness_and_walls_that_touch_let_nothing_through) {
    const wend_vec line[] = {{9, -1, 0}, {11, 11, 0}, {10, 5, 0}};
    for (int kind = 0; kind < 4; kind++) {
        room r = open_room(NULL);
        if (kind < 2)
            assert_status(wend_navmesh_add_obstacle(r.map, line, 2 + kind, NULL), WEND_OK);
        else
            add_box(&r, 9, kind == 2 ? 5 : 2, kind == 2 ? 0 : 2, kind == 2 ? 10 : 4);
        if (kind == 3) {
            add_box(&r, 11, 7, 2, 6);
            assert_status(wend_find(r.search, at(&r, 10, 4), at(&r, 2, 5), NULL, &r.path),
                          WEND_BLOCKED_START);
        }
        assert_status(cross_room(&r, NULL), WEND_UNREACHABLE);
        close_room(&r);
    }
}

TEST(polygons_join_whatever_their_winding_and_vertices) {
    const wend_vec vertices[] = {{0, 0, 0},      {9, 0, 0},  {9, 10, 0}, {0, 10, 0}, {9, 3, 0},
                                 {9.0004, 7, 0}, {20, 7, 0}, {20, 0, 0}, {19, 4, 0}};
    const int32_t indices[] = {0, 1, 2, 0, 3, 2, 4, 5, 6, 7, 8};
    room r = open_room(NULL);
    wend_map_clear(r.map);
    wend_polygons polygons = {
        vertices, indices, (const int32_t[]){3, 3, 5}, (const wend_terrain[]){0, 0, 9}, 9, 3, {0}};
    wend_id id;
    assert_status(wend_navmesh_add_polygons(r.map, &polygons, &id), WEND_OK);
    assert_status(cross_room(&r, NULL), WEND_FOUND);
    assert_cost(r.path.cost, 16);
    assert_int_equal(wend_map_terrain(r.map, at(&r, 15, 5)), 9);
    assert_status(wend_object_move(r.map, id, (wend_vec){20, 10, 0}, 180), WEND_OK);
    assert_int_equal(wend_map_terrain(r.map, at(&r, 5, 5)), 9);
    polygons.vertex_count = 8;
    assert_status(wend_navmesh_add_polygons(r.map, &polygons, NULL), WEND_ERROR_ARGUMENT);
    assert_mentions(wend_map_error(r.map), "polygon 2 has the vertex 8");
    close_room(&r);
}

TEST(rays_stop_at_walls_and_slides_go_along_them) {
    room r = open_room(&(wend_navmesh_options){
        .axes = WEND_Y_UP, .flip_rows = true, .origin = {3, 2, 1}, .rules.radius = 1});
    wend_navmesh_hit hit;
    wend_vec end;
    assert_status(wend_navmesh_raycast(r.mover, (wend_vec){5, 0, 5}, (wend_vec){11, 0, 13}, &hit),
                  WEND_OK);
    assert_true(hit.is_wall && hit.position.y == 2 && hit.normal.z == -1);
    assert_near(hit.position.x, 8);
    assert_near(hit.distance, 5);
    assert_status(wend_navmesh_raycast(r.mover, (wend_vec){5, 0, 5}, (wend_vec){8, 0, 9}, &hit),
                  WEND_OK);
    assert_false(hit.is_wall);
    assert_status(wend_navmesh_slide(r.mover, (wend_vec){5, 0, 5}, (wend_vec){11, 0, 13}, &end),
                  WEND_OK);
    assert_near(end.x, 11);
    assert_near(end.z, 9);
    assert_status(wend_navmesh_slide(r.mover, (wend_vec){5, 0, 5}, (wend_vec){31, 0, 23}, &end),
                  WEND_OK);
    assert_near(end.x + end.z, 19 + 8.995);
    assert_status(wend_navmesh_nearest_wall(r.mover, (wend_vec){3, 0, 5}, 9, &hit), WEND_OK);
    assert_near(hit.distance + hit.normal.x, 3);
    assert_status(wend_navmesh_nearest_wall(r.mover, (wend_vec){3, 0, 5}, 1.5, &hit), WEND_OK);
    assert_true(!hit.is_wall && hit.distance == 1.5);
    assert_status(wend_navmesh_raycast(r.mover, (wend_vec){0.5, 0, 5}, end, &hit),
                  WEND_BLOCKED_START);
    close_room(&r);
}

TEST(rays_and_nearest_walls_are_those_of_the_plan) {
    for (int seed = 0; try_seed(seed, 60); seed++) {
        floor_plan *plan = plan_create(seed, 5 + seed % 25, 0, true, NULL);
        plan_survey(plan);
        wend_vec from;
        wend_vec to;
        for (int i = 0; i < 10 && plan_roll_open(plan, &from) && plan_roll_open(plan, &to); i++) {
            wend_navmesh_hit hit;
            wend_navmesh_nearest_wall(plan->mover, plan_to_world(plan, from), 99, &hit);
            assert_within(hit.distance, plan_clearance(plan, from, from), 0.04);
            wend_navmesh_raycast(plan->mover, plan_to_world(plan, from), plan_to_world(plan, to),
                                 &hit);
            const wend_vec stop =
                plan_from_place(plan, wend_navmesh_place(plan->map, hit.position));
            assert_true((plan_clearance(plan, stop, stop) < 0.02) == hit.is_wall);
            double cost = 0;
            wend_line_cost(plan->mover, plan_place(plan, from), plan_place(plan, to), NULL, &cost);
            assert_true((cost == WEND_IMPASSABLE) == hit.is_wall);
            if (plan_clearance(plan, from, to) > 0.01)
                assert_within(cost, plan_line_cost(plan, from, to), 0.03 * cost + 0.05);
            const double own = wend_mover_terrain_cost(
                plan->mover, wend_map_terrain(plan->map, plan_place(plan, from)));
            assert_true(own == plan_cost_at(plan, from) ||
                        own == wend_mover_cell_cost(plan->mover, plan_place(plan, from)));
        }
        plan_destroy(plan);
    }
}

TEST(random_places_cover_the_reachable_ground_evenly) {
    room r = open_room(NULL);
    add_box(&r, 13, 5, 2, 20);
    add_box(&r, 3, 3, 1, 1);
    int beyond = 0;
    for (uint64_t seed = 0; seed < 1200; seed++) {
        wend_place place;
        assert_status(wend_find_random(r.search, at(&r, 1, 1), seed, NULL, &place), WEND_FOUND);
        assert_true(wend_mover_may_reach(r.mover, at(&r, 1, 1), place));
        beyond += wend_map_to_world(r.map, place).x > 9;
        const wend_query near = {.has_cost_limit = true, .cost_limit = seed % 2 ? 2 : 9};
        assert_status(wend_find_random(r.search, at(&r, 1, 1), seed, &near, &place), WEND_FOUND);
        assert_status(wend_find(r.search, at(&r, 1, 1), place, &near, &r.path), WEND_FOUND);
        assert_true(r.path.cost > 0);
    }
    assert_in_range(beyond, 250, 350);
    close_room(&r);
}

TEST(bad_input_is_explained_and_changes_nothing) {
    wend_error error;
    assert_null(wend_navmesh_create(&(wend_navmesh_options){.precision = -1, .error = &error}));
    assert_mentions(error.message, "precision");
    assert_null(wend_navmesh_create(&(wend_navmesh_options){.rules.radius = NAN, .error = &error}));
    assert_null(wend_grid_create(2, 2, &(wend_grid_options){.rules.radius = 1, .error = &error}));
    assert_mentions(error.message, "navigation mesh");
    room r = open_room(NULL);
    const wend_id box = add_box(&r, 10, 4, 4, 8);
    const uint64_t before = check_polygons(r.mover);
    wend_vec points[] = {{0, 0, 0}, {1e6, 0, 0}, {0, 1, 0}};
    assert_status(wend_navmesh_add_outline(r.map, points, 3, NULL), WEND_ERROR_LIMIT);
    assert_mentions(wend_map_error(r.map), "precision coarser");
    assert_status(wend_navmesh_add_outline(r.map, points, 2, NULL), WEND_ERROR_ARGUMENT);
    points[1].x = NAN;
    assert_status(wend_navmesh_add_obstacle(r.map, points, 3, NULL), WEND_ERROR_ARGUMENT);
    assert_status(wend_object_move(r.map, box, (wend_vec){1e9, 0, 0}, 0), WEND_ERROR_LIMIT);
    assert_status(wend_navmesh_add_area(r.map, &(wend_object){.solid = true}, 2, 0, NULL),
                  WEND_ERROR_ARGUMENT);
    assert_int_equal(check_polygons(r.mover), before);
    assert_status(wend_find(r.search, at(&r, NAN, 0), at(&r, 1, 1), NULL, &r.path),
                  WEND_ERROR_OFF_MAP);
    assert_status(cross_room(&r, &(wend_query){.next_to = true}), WEND_ERROR_UNSUPPORTED);
    assert_int_equal(wend_mover_region_id(r.mover, at(&r, 1, 1)), WEND_ERROR_UNSUPPORTED);
    close_room(&r);
}

TEST(a_scribble_of_countless_crossings_is_refused) {
    enum { POINTS = 1500 };
    static wend_vec points[POINTS];
    rng dice = {0};
    for (int i = 0; i < POINTS; i++) {
        points[i].x = 10 + (i % 2 ? 1 : -1) * 2e5;
        points[i].y = roll_real(&dice, -2e5, 2e5);
    }
    room r = open_room(NULL);
    assert_status(wend_navmesh_add_obstacle(r.map, points, POINTS, NULL), WEND_ERROR_LIMIT);
    assert_mentions(wend_map_error(r.map), "cross");
    assert_status(cross_room(&r, NULL), WEND_FOUND);
    close_room(&r);
}

TEST(hostile_geometry_gives_a_sound_mesh) {
    for (int seed = 0; try_seed(seed, 80); seed++)
        try_wild_shapes(&(rng){.state = (uint64_t)seed}, 14);
}

TEST(a_pinhole_between_polygons_is_no_pillar) {
    const wend_vec vertices[] = {{0, 0, 0},      {20, 0, 0},     {10, 4.999, 0}, {20, 0, 0},
                                 {20, 10, 0},    {10.001, 5, 0}, {20, 10, 0},    {0, 10, 0},
                                 {10, 5.001, 0}, {0, 10, 0},     {0, 0, 0},      {9.999, 5, 0}};
    room r = open_room(&(wend_navmesh_options){.rules.radius = 1});
    wend_map_clear(r.map);
    assert_status(
        wend_navmesh_add_polygons(
            r.map, &(wend_polygons){vertices, .vertex_count = 12, .polygon_count = 4}, NULL),
        WEND_OK);
    assert_status(cross_room(&r, NULL), WEND_FOUND);
    assert_cost(r.path.cost, 16);
    close_room(&r);
}

TEST(a_bent_fence_leaves_no_ground_within_the_radius_and_no_jump_in_a_slide) {
    for (int seed = 0; try_seed(seed, 300); seed++) {
        rng dice = {.state = (uint64_t)seed};
        room r = open_room(&(wend_navmesh_options){.rules.radius = seed % 4 ? 0.4 : 0});
        wend_vec points[3];
        for (int i = 0; i < 3; i++) {
            points[i] = (wend_vec){roll_real(&dice, 3 + 5 * i, 7 + 5 * i), 0, 0};
            points[i].y = roll_real(&dice, 3, 7);
        }
        assert_status(wend_navmesh_add_obstacle(r.map, points, 2, NULL), WEND_OK);
        assert_status(wend_navmesh_add_obstacle(r.map, points + 1, 2, NULL), WEND_OK);
        assert_int_equal(wend_mover_region_count(r.mover), 1);
        wend_vec here = {points[0].x + 0.5, 2, 0};
        for (int i = 0; i < 300; i++) {
            const wend_vec was = here;
            assert_status(
                wend_navmesh_slide(r.mover, was, (wend_vec){was.x + 0.05, was.y + 0.06, 0}, &here),
                WEND_OK);
            assert_true(hypot(here.x - was.x, here.y - was.y) < 0.09);
        }
        close_room(&r);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_path_lists_its_corners_in_world_units),
        cmocka_unit_test(each_mover_has_its_own_radius_and_terrains),
        cmocka_unit_test(a_path_bends_at_a_border_as_light_does),
        cmocka_unit_test(walls_with_no_thickness_and_walls_that_touch_let_nothing_through),
        cmocka_unit_test(polygons_join_whatever_their_winding_and_vertices),
        cmocka_unit_test(rays_stop_at_walls_and_slides_go_along_them),
        cmocka_unit_test(rays_and_nearest_walls_are_those_of_the_plan),
        cmocka_unit_test(random_places_cover_the_reachable_ground_evenly),
        cmocka_unit_test(bad_input_is_explained_and_changes_nothing),
        cmocka_unit_test(a_scribble_of_countless_crossings_is_refused),
        cmocka_unit_test(hostile_geometry_gives_a_sound_mesh),
        cmocka_unit_test(a_pinhole_between_polygons_is_no_pillar),
        cmocka_unit_test(a_bent_fence_leaves_no_ground_within_the_radius_and_no_jump_in_a_slide),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
