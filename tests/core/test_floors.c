// Navigation meshes with floors: what a body can walk on, which floor is meant, and what carves it.
#include "support/storeys.h"

#include <stdlib.h>

enum { MUD = 7, LAVA = 9 };

typedef struct site {
    storeys level;
    wend_map *map;
    wend_mover *mover;
    wend_search *search;
    wend_query query;
    wend_path path;
} site;

static site *new_site(void) {
    site *s = calloc(1, sizeof *s);
    assert_non_null(s);
    return s;
}

static void unbuild(site *s) {
    wend_search_destroy(s->search);
    wend_map_destroy(s->map);
}

static void build(site *s, wend_rules rules) {
    unbuild(s);
    s->map = storeys_build(&s->level, (wend_navmesh_options){.rules = rules});
    s->mover = wend_map_default_mover(s->map);
    s->search = wend_search_create(s->map, NULL);
}

static site *new_yard(wend_rules rules) {
    site *s = new_site();
    storeys_yard(&s->level);
    build(s, rules);
    return s;
}

static void free_site(site *s) {
    unbuild(s);
    free(s);
}

static wend_status find(site *s, wend_vec from, wend_vec to) {
    return wend_find(s->search, wend_navmesh_place(s->map, from), wend_navmesh_place(s->map, to),
                     &s->query, &s->path);
}

static bool is_open(const site *s, wend_vec at) {
    return wend_mover_cell_cost(s->mover, wend_navmesh_place(s->map, at)) < WEND_IMPASSABLE;
}

static wend_vec snapped(const site *s, wend_vec at) {
    wend_place place;
    assert_status(wend_mover_snap(s->mover, at, 100, &place), WEND_OK);
    return wend_map_to_world(s->map, place);
}

static int count_kind(const wend_path *path, wend_kind kind) {
    int count = 0;
    for (int i = 0; i < path->count; i++)
        count += path->steps[i].is_link && path->steps[i].kind == kind;
    return count;
}

TEST(a_path_to_the_floor_above_goes_round_by_the_ramp) {
    site *s = new_yard((wend_rules){0});
    assert_status(find(s, (wend_vec){20, 0, 2}, (wend_vec){20, 0, 8}), WEND_FOUND);
    assert_cost(s->path.cost, 6);
    assert_status(find(s, (wend_vec){20, 0, 2}, (wend_vec){20, 3, 2}), WEND_FOUND);
    assert_in_range(s->path.cost, 34, 38);
    assert_int_equal(wend_mover_region_count(s->mover), 1);
    free_site(s);
}

TEST(a_position_belongs_to_the_floor_under_it) {
    site *s = new_yard((wend_rules){0});
    for (int tenths = 0; tenths < 60; tenths++)
        assert_near(snapped(s, (wend_vec){20, tenths / 10.0, 5}).y, tenths < 26 ? 0 : 3, 1e-3);
    // Beside the deck's edge it is nearer to the deck than to the ground far under it.
    assert_near(snapped(s, (wend_vec){20, 3, 9.9}).y, 3, 1e-3);
    assert_false(is_open(s, (wend_vec){20, 3, 9.9}));
    assert_true(is_open(s, (wend_vec){20, 1, 5}));
    assert_near(snapped(s, (wend_vec){20, -5, 5}).y, 0, 1e-3);
    // It does not matter that the deck is nearer.
    assert_near(snapped(s, (wend_vec){29.9, 2, 5}).y, 0, 1e-3);
    assert_near(snapped(s, (wend_vec){20, 3, 12}).y, 0, 1e-3);
    assert_near(snapped(s, (wend_vec){20, 40, 18}).z, 18, 1e-3);
    free_site(s);
}

TEST(heights_on_a_ramp_are_those_of_the_ramp) {
    site *s = new_yard((wend_rules){0});
    for (int i = 0; i < 70; i++) {
        const wend_vec at = {2.5 + i / 10.0, (0.5 + i / 10.0) * 3 / 8, 5.2};
        assert_near(snapped(s, at).y, at.y, 0.003);
    }
    assert_status(find(s, (wend_vec){0.5, 0, 5}, (wend_vec){28, 3, 5}), WEND_FOUND);
    assert_in_range(s->path.count, 4, 5);
    assert_cost(s->path.cost, 27.5);
    wend_rules rules;
    wend_mover_rules(s->mover, &rules);
    assert_true(sweep_path(storeys_triangles(&s->level), s->map, &rules, &s->path).hover < 0.15);
    s->query.corners_only = true;
    assert_status(find(s, (wend_vec){0.5, 0, 5}, (wend_vec){28, 3, 5}), WEND_FOUND);
    assert_int_equal(s->path.count, 2);
    free_site(s);
}

/// Whether a body gets from one end of a strip of ground to the other, at a height.
static bool crosses(site *s, wend_rules rules, double height) {
    storeys_floor(&s->level, (wend_vec){0, 0, 0}, (wend_vec){10, 0, 6});
    build(s, rules);
    s->level.count = 0;
    return find(s, (wend_vec){1, 0, 3}, (wend_vec){9, height, 3}) == WEND_FOUND;
}

TEST(each_rule_of_the_body_holds_to_a_few_per_cent) {
    site *s = new_site();
    for (int i = 0; i < 16; i++) {
        const bool fits = i % 2;
        const double x = 4 + i / 100.0;
        const double step = fits ? 0.4 : 0.42;
        storeys_box(&s->level, (wend_vec){x, 0, 0}, (wend_vec){10, step, 6});
        assert_int_equal(crosses(s, (wend_rules){0}, step), fits);

        storeys_box(&s->level, (wend_vec){x, fits ? 1.8 : 1.78, 0}, (wend_vec){x + 0.01, 9, 6});
        assert_int_equal(crosses(s, (wend_rules){0}, 0), fits);

        const double rise = fits ? 3 : 3.1;
        storeys_ramp(&s->level, (wend_vec){x, 0, 3}, (wend_vec){x + 3, rise, 3}, 6, 0);
        storeys_floor(&s->level, (wend_vec){x + 3, rise, 0}, (wend_vec){10, rise, 6});
        assert_int_equal(crosses(s, (wend_rules){.max_climb = i % 4 < 2 ? 0 : 0.05}, rise), fits);

        storeys_box(&s->level, (wend_vec){5, 0, 0}, (wend_vec){5.1, 3, x - 2});
        storeys_box(&s->level, (wend_vec){5, 0, x - 2 + (fits ? 0.8 : 0.59)},
                    (wend_vec){5.1, 3, 6});
        assert_int_equal(crosses(s, (wend_rules){0}, 0), fits);
    }
    free_site(s);
}

TEST(more_detail_opens_a_tighter_door) {
    site *s = new_site();
    for (int i = 0; i < 8; i++) {
        s->level.count = 0;
        storeys_floor(&s->level, (wend_vec){0, 0, 0}, (wend_vec){6, 0, 6});
        storeys_box(&s->level, (wend_vec){3, 0, 0}, (wend_vec){3.1, 3, 2 + i / 50.0});
        storeys_box(&s->level, (wend_vec){3, 0, 2.66 + i / 50.0}, (wend_vec){3.1, 3, 6});
        wend_map *map = storeys_build(&s->level, (wend_navmesh_options){.detail = 8});
        assert_true(wend_mover_may_reach(wend_map_default_mover(map),
                                         wend_navmesh_place(map, (wend_vec){1, 0, 1}),
                                         wend_navmesh_place(map, (wend_vec){5, 0, 1})));
        wend_map_destroy(map);
    }
    free_site(s);
}

TEST(a_spiral_stair_joins_its_storeys) {
    site *s = new_site();
    enum { STEPS = 64 };
    wend_vec ends[2] = {{0}};
    for (int i = 0; i < STEPS; i++) {
        const double a = i * 0.4;
        const double b = a + 0.4;
        const double y = i * 0.18;
        storeys_quad(&s->level, (wend_vec){3, y, 3}, (wend_vec){3 + 2 * cos(a), y, 3 + 2 * sin(a)},
                     (wend_vec){3 + 2 * cos(b), y, 3 + 2 * sin(b)}, (wend_vec){3, y, 3});
        ends[i > 1] = (wend_vec){3 + 1.2 * cos(a), y, 3 + 1.2 * sin(a)};
    }
    build(s, (wend_rules){0});
    assert_status(find(s, snapped(s, ends[0]), snapped(s, ends[1])), WEND_FOUND);
    for (int i = 1; i < s->path.count; i++)
        assert_true(s->path.points[i].z > s->path.points[i - 1].z - 100);
    assert_in_range(s->path.cost, 8, 20);
    free_site(s);
}

TEST(movers_of_different_bodies_share_the_triangles) {
    site *s = new_yard((wend_rules){0});
    const wend_rules bodies[] = {
        {.radius = 1.1}, {.body_height = 3}, {.slope = 15}, {.radius = 0.3}};
    const wend_status to_deck[] = {WEND_UNREACHABLE, WEND_FOUND, WEND_UNREACHABLE, WEND_FOUND};
    const wend_status under[] = {WEND_BLOCKED_GOAL, WEND_BLOCKED_GOAL, WEND_FOUND, WEND_FOUND};
    const size_t bytes = wend_map_bytes(s->map);
    for (int i = 0; i < COUNT_OF(bodies); i++) {
        wend_mover *mover = wend_mover_create(s->map, &bodies[i]);
        s->query.mover = mover;
        assert_status(find(s, (wend_vec){5, 0, 15}, (wend_vec){20, 3, 5}), to_deck[i]);
        assert_status(find(s, (wend_vec){5, 0, 15}, (wend_vec){20, 0, 5}), under[i]);
        wend_mover_destroy(mover);
    }
    assert_true(wend_map_bytes(s->map) < bytes + bytes / 4);
    free_site(s);
}

TEST(an_obstacle_carves_only_the_floor_that_it_stands_on) {
    site *s = new_yard((wend_rules){0});
    const uint64_t before = hash_polygons(s->mover);
    wend_id crate;
    assert_status(
        wend_object_add(s->map,
                        &(wend_object){.solid = true, .position = {16, 0, 8}, .size = {2, 2, 0}},
                        &crate),
        WEND_OK);
    for (int floor = 0; floor < 2; floor++) {
        assert_int_equal(is_open(s, (wend_vec){16, 0, 8}), floor == 1);
        assert_int_equal(is_open(s, (wend_vec){16, 3, 8}), floor == 0);
        assert_false(is_open(s, (wend_vec){17.28, 3 * floor, 8}));
        assert_true(is_open(s, (wend_vec){17.33, 3 * floor, 8}));
        assert_status(wend_object_move(s->map, crate, (wend_vec){16, 3, 8}, 90), WEND_OK);
    }
    assert_status(wend_object_remove(s->map, crate), WEND_OK);
    assert_int_equal(hash_polygons(s->mover), before);

    // This one is as high as the deck's top, and covers the whole ramp from above.
    const wend_vec wall[] = {{1, 0, 5}, {29, 3, 5}};
    assert_status(wend_navmesh_add_obstacle(s->map, wall, 2, NULL), WEND_OK);
    assert_false(is_open(s, (wend_vec){20, 0, 5}));
    assert_false(is_open(s, (wend_vec){6, 1.5, 5}));
    assert_true(is_open(s, (wend_vec){20, 3, 5}));
    free_site(s);
}

TEST(a_door_shuts_a_way_and_makes_its_paths_stale) {
    site *s = new_yard((wend_rules){0});
    assert_status(find(s, (wend_vec){1, 0, 1}, (wend_vec){20, 3, 8}), WEND_FOUND);
    wend_path *kept = wend_path_copy(&s->path, NULL);
    wend_object door = {.solid = true, .position = {10, 0, 5}, .size = {0.1, 3, 2}};
    assert_status(wend_object_add(s->map, &door, NULL), WEND_OK);
    assert_status(wend_path_check(s->map, kept, 0, NULL, NULL), WEND_OK);
    door.position.y = 3;
    assert_status(wend_object_add(s->map, &door, NULL), WEND_OK);
    assert_status(wend_path_check(s->map, kept, 0, NULL, NULL), WEND_STALE);
    assert_status(find(s, (wend_vec){1, 0, 1}, (wend_vec){20, 3, 8}), WEND_UNREACHABLE);
    assert_int_equal(s->path.expanded, 0);
    wend_path_destroy(kept);
    free_site(s);
}

TEST(triangles_carry_terrains_that_a_mover_prices_or_keeps_away_from) {
    site *s = new_site();
    storeys_floor(&s->level, (wend_vec){0, 0, 0}, (wend_vec){20, 0, 12});
    storeys_floor(&s->level, (wend_vec){0, 3, 0}, (wend_vec){20, 3, 12});
    s->level.terrain = MUD;
    storeys_floor(&s->level, (wend_vec){8.1, 0, 0}, (wend_vec){12.1, 0, 8});
    s->level.terrain = WEND_WALL;
    storeys_floor(&s->level, (wend_vec){0, 6, 0}, (wend_vec){20, 6, 12});
    build(s, (wend_rules){0});
    assert_false(is_open(s, (wend_vec){5, 6, 5}));
    assert_int_equal(wend_map_terrain(s->map, wend_navmesh_place(s->map, (wend_vec){10, 0, 4})),
                     MUD);
    assert_status(wend_mover_set_terrain_cost(s->mover, MUD, 1.2), WEND_OK);
    assert_status(find(s, (wend_vec){2, 0, 2}, (wend_vec){18, 0, 2}), WEND_FOUND);
    assert_near(s->path.cost, 16.8, 0.08);
    assert_status(find(s, (wend_vec){2, 3, 2}, (wend_vec){18, 3, 2}), WEND_FOUND);
    assert_cost(s->path.cost, 16);
    assert_status(wend_mover_set_terrain_cost(s->mover, MUD, WEND_IMPASSABLE), WEND_OK);
    assert_false(is_open(s, (wend_vec){7.82, 0, 4}));
    assert_true(is_open(s, (wend_vec){7.5, 0, 4}));
    assert_true(is_open(s, (wend_vec){10, 3, 4}));

    const wend_object pool = {.position = {4, 3, 4}, .size = {2, 2, 0}};
    assert_status(wend_navmesh_add_area(s->map, &pool, LAVA, 0, NULL), WEND_OK);
    assert_status(wend_mover_set_terrain_cost(s->mover, LAVA, WEND_IMPASSABLE), WEND_OK);
    assert_false(is_open(s, (wend_vec){5.25, 3, 4}));
    assert_true(is_open(s, (wend_vec){4, 0, 4}));
    free_site(s);
}

TEST(one_sided_triangles_are_ground_only_from_above) {
    site *s = new_site();
    storeys_floor(&s->level, (wend_vec){0, 0, 0}, (wend_vec){6, 0, 6});
    storeys_floor(&s->level, (wend_vec){6, 3, 0}, (wend_vec){0, 3, 6});
    for (int i = 0; i < 4; i++) {
        wend_mesh mesh = storeys_mesh(&s->level);
        mesh.one_sided = i % 2;
        wend_map *map = wend_navmesh_from_mesh(
            &mesh, &(wend_navmesh_options){.axes = i < 2 ? WEND_Y_UP : WEND_Z_UP});
        assert_int_equal(wend_mover_region_count(wend_map_default_mover(map)), 2 - i % 2);
        assert_int_equal(wend_map_bounds(map).min.z, 0);
        wend_map_destroy(map);
        for (wend_vec *at = s->level.corners; i == 1 && at < s->level.corners + 12; at++)
            *at = (wend_vec){at->x, -at->z, at->y};
    }
    free_site(s);
}

TEST(drops_and_jumps_keep_within_the_limits_of_their_mover) {
    site *s = new_site();
    storeys_floor(&s->level, (wend_vec){0, 0, 0}, (wend_vec){20, 0, 8});
    storeys_box(&s->level, (wend_vec){2, 0, 0}, (wend_vec){7, 2, 8});
    storeys_box(&s->level, (wend_vec){8.5, 0, 0}, (wend_vec){14, 2, 8});
    const wend_vec near = {4, 2, 4};
    const wend_vec far = {12, 2, 4};
    const wend_vec ground = {18, 0, 4};
    build(s, (wend_rules){.max_descent = 1.9, .jump_length = 1.3F, .jump_height = 1.9F});
    assert_int_equal(wend_map_links(s->map, NULL, NULL, 0), 0);
    s->query.mover =
        wend_mover_create(s->map, &(wend_rules){.max_descent = 2, .jump_length = 1.7F});
    assert_status(find(s, near, ground), WEND_FOUND);
    assert_int_equal(count_kind(&s->path, WEND_KIND_JUMP), 1);
    assert_int_equal(count_kind(&s->path, WEND_KIND_DROP), 1);
    assert_status(find(s, ground, far), WEND_UNREACHABLE);
    wend_mover_destroy((wend_mover *)s->query.mover);
    assert_int_equal(wend_map_links(s->map, NULL, NULL, 0), 0);

    s->query.mover = wend_mover_create(s->map, &(wend_rules){.jump_height = 2});
    assert_status(find(s, ground, far), WEND_FOUND);
    assert_status(find(s, far, ground), WEND_UNREACHABLE);
    s->query.mover = NULL;
    assert_status(find(s, ground, far), WEND_UNREACHABLE);

    // A beam at the height of the head is in the way.
    storeys_box(&s->level, (wend_vec){7.7, 3.5, 0}, (wend_vec){7.8, 3.6, 8});
    build(s, (wend_rules){.jump_length = 1.7F});
    assert_status(find(s, near, far), WEND_UNREACHABLE);
    free_site(s);
}

TEST(a_range_and_the_nearest_point_count_the_height) {
    site *s = new_yard((wend_rules){0});
    s->query.within = 2;
    assert_status(find(s, (wend_vec){20, 0, 15}, (wend_vec){20, 3, 5}), WEND_FOUND);
    assert_near(wend_map_to_world(s->map, s->path.points[s->path.count - 1]).y, 3, 1e-3);
    s->query.within = 5;
    assert_status(find(s, (wend_vec){20, 0, 15}, (wend_vec){20, 3, 5}), WEND_FOUND);
    assert_near(s->path.cost, 6, 0.01);
    assert_status(find(s, (wend_vec){0.5, 0, 5}, (wend_vec){10, 3, 5}), WEND_FOUND);
    assert_near(s->path.cost, 9.5 - 5 * 8 / sqrt(73), 0.02);
    s->query = (wend_query){.nearest = true};
    assert_status(find(s, (wend_vec){20, 0, 15}, (wend_vec){20, 3.2, 10.2}), WEND_PARTIAL);
    assert_near(wend_map_to_world(s->map, s->path.points[s->path.count - 1]).y, 3, 1e-3);
    s->query = (wend_query){.escape = true};
    assert_status(find(s, (wend_vec){20, 3, 9.9}, (wend_vec){20, 3, 5}), WEND_FOUND);
    assert_near(s->path.cost, 4.9, 0.01);
    free_site(s);
}

TEST(rays_slides_and_walls_stay_on_their_floor) {
    site *s = new_yard((wend_rules){0});
    wend_navmesh_hit hit;
    assert_status(wend_navmesh_raycast(s->mover, (wend_vec){20, 0, 5}, (wend_vec){20, 0, 15}, &hit),
                  WEND_OK);
    assert_false(hit.is_wall);
    assert_status(wend_navmesh_raycast(s->mover, (wend_vec){20, 3, 5}, (wend_vec){20, 3, 15}, &hit),
                  WEND_OK);
    assert_true(hit.is_wall && fabs(hit.position.z - 9.68) < 0.03 && hit.position.y == 3);
    wend_vec end;
    assert_status(wend_navmesh_slide(s->mover, (wend_vec){1, 0, 5}, (wend_vec){6, 0, 5}, &end),
                  WEND_OK);
    assert_near(end.y, 1.5, 0.003);
    assert_status(wend_navmesh_nearest_wall(s->mover, (wend_vec){20, 0, 9}, 20, &hit), WEND_OK);
    assert_near(hit.distance, 8.68, 0.05);
    assert_status(wend_navmesh_nearest_wall(s->mover, (wend_vec){20, 3, 9}, 20, &hit), WEND_OK);
    assert_near(hit.distance, 0.68, 0.03);
    int on_deck = 0;
    for (uint64_t seed = 0; seed < 200; seed++) {
        wend_place place;
        assert_status(
            wend_find_random(s->search, wend_navmesh_place(s->map, end), seed, NULL, &place),
            WEND_FOUND);
        assert_true(is_open(s, wend_map_to_world(s->map, place)));
        on_deck += wend_map_to_world(s->map, place).y == 3;
    }
    assert_in_range(on_deck, 30, 70);
    free_site(s);
}

static void check_refused(const wend_mesh *mesh, wend_navmesh_options options, wend_status status,
                          const char *part) {
    wend_error error;
    options.error = &error;
    assert_null(wend_navmesh_from_mesh(mesh, &options));
    assert_status(error.status, status);
    assert_mentions(error.message, part);
}

TEST(bad_bodies_options_and_triangles_are_explained) {
    wend_vec corners[3] = {{0, 0, 0}, {5, 0, 0}, {0, 5, 0}};
    const wend_mesh mesh = {
        .vertices = corners, .vertex_count = 3, .triangle_count = 1, .doubles = true};
    check_refused(&mesh, (wend_navmesh_options){.rules.height = 2}, WEND_ERROR_ARGUMENT,
                  "body_height");
    check_refused(&mesh, (wend_navmesh_options){.rules.max_climb = 1}, WEND_ERROR_ARGUMENT, "half");
    check_refused(&mesh, (wend_navmesh_options){.rules.radius = -1}, WEND_ERROR_ARGUMENT, "radius");
    check_refused(&mesh, (wend_navmesh_options){.rules.slope = 90}, WEND_ERROR_ARGUMENT, "slope");
    check_refused(&mesh, (wend_navmesh_options){.precision = 0.1}, WEND_ERROR_ARGUMENT,
                  "precision");
    check_refused(&mesh, (wend_navmesh_options){.detail = 1}, WEND_ERROR_ARGUMENT, "detail");
    check_refused(&mesh, (wend_navmesh_options){.tile_size = 1000}, WEND_ERROR_LIMIT, "tile_size");
    corners[1].x = corners[2].y = 20000;
    check_refused(&mesh, (wend_navmesh_options){0}, WEND_ERROR_LIMIT, "scale");
    corners[1].z = 1e9;
    check_refused(&mesh, (wend_navmesh_options){0}, WEND_ERROR_LIMIT, "origin");
    corners[1].z = (double)NAN;
    check_refused(&mesh, (wend_navmesh_options){0}, WEND_ERROR_ARGUMENT, "not finite");

    wend_map *flat = wend_navmesh_create(NULL);
    wend_map *floors = wend_navmesh_create(&(wend_navmesh_options){.floors = true});
    assert_status(wend_navmesh_add_mesh(flat, &mesh, NULL), WEND_ERROR_UNSUPPORTED);
    assert_status(wend_navmesh_add_outline(floors, corners, 3, NULL), WEND_ERROR_UNSUPPORTED);
    assert_null(wend_mover_create(flat, &(wend_rules){.body_height = 2}));
    assert_mentions(wend_map_error(flat), "with floors");
    wend_map_destroy(flat);
    wend_map_destroy(floors);
}

TEST(a_body_drops_from_a_narrow_opening_and_down_a_steep_bank) {
    site *s = new_site();
    for (int i = 0; i < 12; i++) {
        const double z = 1 + i / 80.0;
        s->level.count = 0;
        storeys_floor(&s->level, (wend_vec){0, 0, 0}, (wend_vec){9, 0, 4});
        storeys_box(&s->level, (wend_vec){0, 0, 0}, (wend_vec){4, 2, 4});
        storeys_box(&s->level, (wend_vec){0, 2, 0}, (wend_vec){4, 9, z});
        storeys_box(&s->level, (wend_vec){0, 2, z + 0.9}, (wend_vec){4, 9, 4});
        storeys_ramp(&s->level, (wend_vec){4.01 + i % 3 * 0.7, 0, 2}, (wend_vec){4, 2, 2}, 4, 0);
        build(s, (wend_rules){.max_descent = 3});
        assert_status(find(s, snapped(s, (wend_vec){1, 2, z + 0.45}), (wend_vec){8, 0, 2}),
                      WEND_FOUND);
        assert_int_equal(count_kind(&s->path, WEND_KIND_DROP), 1);
    }
    free_site(s);
}

TEST(a_gate_bars_the_jumps_that_pass_through_it) {
    site *s = new_site();
    storeys_floor(&s->level, (wend_vec){0, 0, 0}, (wend_vec){5, 0, 4});
    storeys_floor(&s->level, (wend_vec){6.5, 0, 0}, (wend_vec){12, 0, 4});
    build(s, (wend_rules){.jump_length = 2});
    const wend_vec ends[2] = {{1, 0, 2}, {11, 0, 2}};
    assert_status(find(s, ends[0], ends[1]), WEND_FOUND);
    wend_path *kept = wend_path_copy(&s->path, NULL);
    wend_id gate;
    assert_status(wend_object_add(
                      s->map,
                      &(wend_object){.solid = true, .position = {5.75, 0, 2}, .size = {0.1, 4, 2}},
                      &gate),
                  WEND_OK);
    assert_status(wend_path_check(s->map, kept, 0, NULL, NULL), WEND_STALE);
    assert_status(find(s, ends[0], ends[1]), WEND_UNREACHABLE);
    assert_int_equal(wend_mover_region_count(s->mover), 2);
    assert_status(wend_object_move(s->map, gate, (wend_vec){5.75, 2, 2}, 0), WEND_OK);
    assert_status(find(s, ends[0], ends[1]), WEND_FOUND);
    assert_int_equal(wend_mover_region_count(s->mover), 1);
    wend_path_destroy(kept);
    free_site(s);
}

TEST(stairs_open_under_a_ceiling_that_a_body_fits_under) {
    site *s = new_site();
    for (int i = 0; i < 12; i++) {
        const double x = 3 + i / 80.0;
        const double over = i % 2 ? 2.1 : 1.9;
        storeys_ramp(&s->level, (wend_vec){x, 0, 3}, (wend_vec){x + 2.8, 1.8, 3}, 6, 10);
        storeys_ramp(&s->level, (wend_vec){x, 0.18 + over, 3}, (wend_vec){x + 2.8, 1.98 + over, 3},
                     6, 0);
        storeys_floor(&s->level, (wend_vec){x + 2.8, 1.8, 0}, (wend_vec){10, 1.8, 6});
        assert_int_equal(crosses(s, (wend_rules){0}, 1.8), i % 2);
    }
    free_site(s);
}

TEST(a_jump_joins_two_beams_wherever_the_tiles_cut_them) {
    site *s = new_site();
    for (int i = 0; i < 14; i++) {
        const double z = (i % 7 - 3) * 0.1;
        const double half = i % 2 ? 0.6 : 0.45;
        s->level.count = 0;
        storeys_floor(&s->level, (wend_vec){-5, 0, z - half}, (wend_vec){-0.6, 0, z + half});
        storeys_floor(&s->level, (wend_vec){0.6, 0, z - half}, (wend_vec){5, 0, z + half});
        build(s, (wend_rules){.jump_length = 2});
        assert_status(find(s, (wend_vec){-3, 0, z}, (wend_vec){3, 0, z}), WEND_FOUND);
        assert_status(find(s, (wend_vec){3, 0, z}, (wend_vec){-3, 0, z}), WEND_FOUND);
    }
    free_site(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_path_to_the_floor_above_goes_round_by_the_ramp),
        cmocka_unit_test(a_position_belongs_to_the_floor_under_it),
        cmocka_unit_test(heights_on_a_ramp_are_those_of_the_ramp),
        cmocka_unit_test(each_rule_of_the_body_holds_to_a_few_per_cent),
        cmocka_unit_test(more_detail_opens_a_tighter_door),
        cmocka_unit_test(a_spiral_stair_joins_its_storeys),
        cmocka_unit_test(movers_of_different_bodies_share_the_triangles),
        cmocka_unit_test(an_obstacle_carves_only_the_floor_that_it_stands_on),
        cmocka_unit_test(a_door_shuts_a_way_and_makes_its_paths_stale),
        cmocka_unit_test(triangles_carry_terrains_that_a_mover_prices_or_keeps_away_from),
        cmocka_unit_test(one_sided_triangles_are_ground_only_from_above),
        cmocka_unit_test(drops_and_jumps_keep_within_the_limits_of_their_mover),
        cmocka_unit_test(a_range_and_the_nearest_point_count_the_height),
        cmocka_unit_test(rays_slides_and_walls_stay_on_their_floor),
        cmocka_unit_test(bad_bodies_options_and_triangles_are_explained),
        cmocka_unit_test(a_body_drops_from_a_narrow_opening_and_down_a_steep_bank),
        cmocka_unit_test(a_gate_bars_the_jumps_that_pass_through_it),
        cmocka_unit_test(stairs_open_under_a_ceiling_that_a_body_fits_under),
        cmocka_unit_test(a_jump_joins_two_beams_wherever_the_tiles_cut_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
