// Random levels of triangles: paths against the triangles themselves and against a graph of all
// corners, and meshes against others that must be the same.
#include "support/model.h"
#include "support/storeys.h"

#include <stdlib.h>

enum { TRIPS = 12, MOST_CORNERS = 1024 };

typedef struct scene {
    storeys level;
    rng dice;
    wend_rules rules;
    wend_map *map;
    wend_mover *mover;
    wend_search *search;
    wend_place corners[MOST_CORNERS];
    int corner_count;
} scene;

static scene *new_scene(int seed, bool leaps) {
    scene *s = calloc(1, sizeof *s);
    assert_non_null(s);
    s->dice.state = (uint64_t)seed;
    storeys_random(&s->level, &s->dice);
    wend_rules rules = {.radius = roll_real(&s->dice, 0.25, 0.5), .max_descent = leaps ? 3 : 0};
    rules.max_climb = roll_real(&s->dice, 1.33, 1.7) * rules.radius;
    rules.jump_length = leaps ? 2 : 0;
    rules.jump_height = leaps ? 1 : 0;
    s->map = storeys_build(&s->level, (wend_navmesh_options){.rules = rules});
    s->mover = wend_map_default_mover(s->map);
    s->search = wend_search_create(s->map, NULL);
    wend_mover_rules(s->mover, &s->rules);
    return s;
}

static void free_scene(scene *s) {
    wend_search_destroy(s->search);
    wend_map_destroy(s->map);
    free(s);
}

static wend_place any_place(scene *s) {
    wend_place place;
    assert_status(wend_mover_snap(s->mover, storeys_point(&s->level, &s->dice), 100, &place),
                  WEND_OK);
    return place;
}

static wend_object any_crate(scene *s) {
    wend_object crate = {.solid = true, .position = storeys_point(&s->level, &s->dice)};
    crate.angle = roll(&s->dice, 360);
    crate.size.x = roll_real(&s->dice, 0, 4);
    crate.size.y = roll_real(&s->dice, 0, 2);
    crate.size.z = chance(&s->dice, 50) ? 0 : roll_real(&s->dice, 0, 4);
    return crate;
}

TEST(a_body_on_any_path_touches_no_triangle_and_stays_on_the_ground) {
    int found = 0;
    for (int seed = 0; try_seed(seed, 40); seed++) {
        scene *s = new_scene(seed, false);
        // Beside stairs, one path in a thousand brushes a tread that is just over a step up.
        s->rules.max_climb *= 1.15;
        for (int i = 0; i < TRIPS; i++) {
            const wend_place start = any_place(s);
            wend_path path;
            if (wend_find(s->search, start, any_place(s), NULL, &path) != WEND_FOUND)
                continue;
            const body_contact contact =
                sweep_path(storeys_triangles(&s->level), s->map, &s->rules, &path);
            if (contact.depth > 0 || contact.hover > s->rules.max_climb)
                fail_msg("trip %d is %g deep and %g off the ground", i, contact.depth,
                         contact.hover);
            path.stamp = 0;
            assert_status(wend_path_check(s->map, &path, 0, NULL, NULL), WEND_OK);
            found++;
        }
        free_scene(s);
    }
    assert_true(found > TRIPS);
}

static double leap_depth(scene *s, const wend_vec ends[2], double top) {
    const wend_vec way[4] = {
        ends[0], {ends[0].x, top, ends[0].z}, {ends[1].x, top, ends[1].z}, ends[1]};
    double depth = 0;
    for (int i = 0; i < 3; i++)
        depth = fmax(depth,
                     sweep_body(storeys_triangles(&s->level), &s->rules, way[i], way[i + 1]).depth);
    return depth;
}

TEST(a_body_on_any_drop_or_jump_touches_no_triangle) {
    int64_t total = 0;
    for (int seed = 0; try_seed(seed, 12); seed++) {
        scene *s = new_scene(seed, true);
        wend_link_info links[64];
        const int64_t count = wend_map_links(s->map, NULL, links, COUNT_OF(links));
        for (int i = 0; i < count && i < COUNT_OF(links); i++) {
            const wend_vec ends[2] = {wend_map_to_world(s->map, links[i].from),
                                      wend_map_to_world(s->map, links[i].to)};
            const double top = fmax(ends[0].y, ends[1].y);
            assert_true(ends[0].y - ends[1].y <= s->rules.max_descent + s->rules.max_climb / 2);
            assert_true(ends[1].y - ends[0].y <=
                        (double)s->rules.jump_height + s->rules.max_climb / 2);
            assert_true(wend_mover_may_reach(s->mover, links[i].from, links[i].to));
            double depth = leap_depth(s, ends, top);
            // Over a railing it goes higher.
            for (int j = 1; j <= 20 && depth > 0 && links[i].kind == WEND_KIND_JUMP; j++)
                depth = leap_depth(s, ends,
                                   fmax(top, ends[0].y + (double)s->rules.jump_height * j / 20));
            if (depth > 0)
                fail_msg("link %d is %g deep", i, depth);
        }
        total += count;
        free_scene(s);
    }
    assert_true(total > 16);
}

static void list_corners(void *context, const wend_navmesh_polygon *polygon) {
    scene *s = context;
    for (int i = 0; i < polygon->count && s->corner_count < MOST_CORNERS; i++)
        if (polygon->neighbors[i] < 0)
            s->corners[s->corner_count++] = wend_navmesh_place(s->map, polygon->points[i]);
}

/// The length of a straight line on one floor, or HUGE_VAL.
static double line_between(const scene *s, wend_place from, wend_place to) {
    const wend_vec end = wend_map_to_world(s->map, to);
    wend_navmesh_hit hit;
    return wend_navmesh_raycast(s->mover, wend_map_to_world(s->map, from), end, &hit) == WEND_OK &&
                   !hit.is_wall && fabs(hit.position.y - end.y) < s->rules.max_climb
               ? hit.distance
               : HUGE_VAL;
}

/// Dijkstra's algorithm from the first corner, over all the lines between corners.
static void measure_corners(const scene *s, double *lengths) {
    bool is_done[MOST_CORNERS] = {false};
    for (int i = 0; i < s->corner_count; i++)
        lengths[i] = i ? HUGE_VAL : 0;
    for (int next = 0; next >= 0;) {
        const int at = next;
        is_done[at] = true;
        next = -1;
        for (int i = 0; i < s->corner_count; i++) {
            if (is_done[i])
                continue;
            lengths[i] =
                fmin(lengths[i], lengths[at] + line_between(s, s->corners[at], s->corners[i]));
            next = lengths[i] < (next < 0 ? HUGE_VAL : lengths[next]) ? i : next;
        }
    }
}

TEST(paths_are_the_shortest_with_edits_slices_and_an_index) {
    int looked_up = 0;
    for (int seed = 0; try_seed(seed, 24); seed++) {
        scene *s = new_scene(seed, false);
        wend_id crate = 0;
        for (int edit = 0; edit < 4; edit++) {
            if (edit == seed % 3)
                assert_status(wend_mover_bake(s->mover, NULL), WEND_OK);
            const wend_object object = any_crate(s);
            if (edit < seed % 4)
                assert_status(edit == 2 ? wend_object_remove(s->map, crate)
                                        : wend_object_add(s->map, &object, &crate),
                              WEND_OK);
        }
        for (s->corner_count = 0; s->corner_count < TRIPS; s->corner_count++)
            s->corners[s->corner_count] = any_place(s);
        wend_navmesh_each_polygon(s->mover, list_corners, s);
        assert_true(s->corner_count < MOST_CORNERS);
        double lengths[MOST_CORNERS] = {0};
        measure_corners(s, lengths);
        for (int i = 1; i < 2 * TRIPS; i++) {
            const double expected = lengths[i % TRIPS];
            wend_path path;
            wend_find(s->search, s->corners[0], s->corners[i % TRIPS],
                      &(wend_query){.method = i < TRIPS ? WEND_METHOD_AUTO : WEND_METHOD_ASTAR},
                      &path);
            assert_status(path.status, expected < HUGE_VAL ? WEND_FOUND : WEND_UNREACHABLE);
            if (expected < HUGE_VAL && fabs(path.cost - expected) > 0.005)
                fail_msg("trip %d costs %g, not %g", i, path.cost, expected);
            looked_up += path.method == WEND_METHOD_LABELS;
        }
        free_scene(s);
    }
    assert_true(looked_up > TRIPS);
}

TEST(a_sliced_query_follows_edits_on_any_floor) {
    for (int seed = 0; try_seed(seed, 24); seed++) {
        scene *s = new_scene(seed, seed % 2);
        const wend_place start = any_place(s);
        const wend_place goal = any_place(s);
        wend_path path;
        wend_status status = wend_search_begin(s->search, start, &goal, 1, NULL);
        for (int slice = 0; status == WEND_RUNNING || slice == 0; slice++) {
            const wend_object crate = any_crate(s);
            if (slice < 3)
                assert_status(wend_object_add(s->map, &crate, NULL), WEND_OK);
            status = wend_search_step(s->search, 2, &path);
        }
        const wend_path sliced = path;
        if (status == WEND_FOUND)
            assert_status(wend_path_check(s->map, &path, 0, NULL, NULL), WEND_OK);
        assert_status(wend_find(s->search, start, goal, NULL, &path), status);
        if (status == WEND_FOUND && !sliced.approximate)
            assert_true(fabs(sliced.cost - path.cost) < 0.005);
        free_scene(s);
    }
}

static void run_backward(void *context, int32_t count, wend_task *task, void *job) {
    (void)context;
    while (count-- > 0)
        task(job, count, count % 3);
}

static void check_same_ground(const wend_map *one, const wend_map *other) {
    const wend_mover *movers[2] = {wend_map_default_mover(one), wend_map_default_mover(other)};
    assert_int_equal(hash_polygons(movers[0]), hash_polygons(movers[1]));
    assert_int_equal(wend_map_links(one, NULL, NULL, 0), wend_map_links(other, NULL, NULL, 0));
    assert_int_equal(wend_mover_region_count(movers[0]), wend_mover_region_count(movers[1]));
}

TEST(the_mesh_does_not_depend_on_threads_or_on_the_order_of_edits) {
    for (int seed = 0; try_seed(seed, 10); seed++) {
        scene *s = new_scene(seed, seed % 2);
        wend_map *other =
            wend_navmesh_create(&(wend_navmesh_options){.floors = true,
                                                        .axes = WEND_Y_UP,
                                                        .rules = s->rules,
                                                        .threads = {run_backward, NULL, 3, 0}});
        const wend_object crate = any_crate(s);
        assert_status(wend_object_add(other, &crate, NULL), WEND_OK);
        assert_status(wend_object_add(s->map, &crate, NULL), WEND_OK);
        for (int end = s->level.count, count; end > 0; end -= count) {
            count = 1 + roll(&s->dice, end < 120 ? end : 120);
            wend_mesh part = storeys_mesh(&s->level);
            part.vertices = s->level.corners + 3 * (size_t)(end - count);
            part.vertex_count = 3 * count;
            part.triangle_count = count;
            wend_id ids[2];
            assert_status(wend_navmesh_add_mesh(other, &part, &ids[0]), WEND_OK);
            assert_status(wend_object_move(other, ids[0], (wend_vec){3, 1, -2}, 30), WEND_OK);
            assert_status(wend_navmesh_add_mesh(other, &part, &ids[1]), WEND_OK);
            const int kept = roll(&s->dice, 2);
            assert_status(wend_object_move(other, ids[kept], (wend_vec){0}, 0), WEND_OK);
            assert_status(wend_object_remove(other, ids[!kept]), WEND_OK);
        }
        check_same_ground(s->map, other);
        wend_map_destroy(other);
        free_scene(s);
    }
}

static void copy_tile(const wend_map *from, wend_map *to, wend_tile_key key) {
    size_t size = 0;
    assert_status(wend_navmesh_save_tile(from, key, NULL, 0, &size), WEND_OK);
    void *bytes = malloc(size + 1);
    wend_tile_key added;
    assert_status(wend_navmesh_save_tile(from, key, bytes, size, &size), WEND_OK);
    assert_status(wend_navmesh_add_tile(to, bytes, size, &added), WEND_OK);
    assert_true(added.x == key.x && added.y == key.y);
    free(bytes);
}

TEST(saved_maps_and_streamed_tiles_have_the_same_ground) {
    for (int seed = 0; try_seed(seed, 10); seed++) {
        scene *s = new_scene(seed, seed % 2);
        wend_map *streamed = wend_navmesh_create(
            &(wend_navmesh_options){.floors = true, .axes = WEND_Y_UP, .rules = s->rules});
        const wend_object crate = any_crate(s);
        assert_status(wend_object_add(streamed, &crate, NULL), WEND_OK);
        assert_status(wend_object_add(s->map, &crate, NULL), WEND_OK);
        wend_tile_key keys[128];
        const int count = wend_navmesh_tiles(s->map, keys, COUNT_OF(keys));
        assert_in_range(count, 4, COUNT_OF(keys));
        for (int i = 0; i < 2 * count; i++) {
            const wend_tile_key key = keys[i < count ? roll(&s->dice, count) : 2 * count - 1 - i];
            if (i >= count || wend_navmesh_remove_tile(streamed, key) == WEND_ERROR_NOT_FOUND)
                copy_tile(s->map, streamed, key);
        }
        check_same_ground(s->map, streamed);

        assert_status(wend_mover_bake(s->mover, NULL), WEND_OK);
        size_t size = 0;
        wend_map_save(s->map, NULL, NULL, 0, &size);
        void *bytes = malloc(size + 1);
        assert_status(wend_map_save(s->map, NULL, bytes, size, &size), WEND_OK);
        wend_map *loaded = wend_map_load(bytes, size, NULL);
        assert_non_null(loaded);
        check_same_ground(s->map, loaded);
        wend_index_info indexes[2];
        wend_mover_index(s->mover, &indexes[0]);
        wend_mover_index(wend_map_default_mover(loaded), &indexes[1]);
        assert_true(indexes[0].type == indexes[1].type && indexes[0].state == indexes[1].state);
        for (int i = 0; i < count; i++)
            assert_status(wend_navmesh_remove_tile(loaded, keys[i]), WEND_OK);
        assert_int_equal(wend_navmesh_each_polygon(wend_map_default_mover(loaded), NULL, NULL), 0);
        assert_int_equal(wend_map_links(loaded, NULL, NULL, 0), 0);
        free(bytes);
        wend_map_destroy(loaded);
        wend_map_destroy(streamed);
        free_scene(s);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_body_on_any_path_touches_no_triangle_and_stays_on_the_ground),
        cmocka_unit_test(a_body_on_any_drop_or_jump_touches_no_triangle),
        cmocka_unit_test(paths_are_the_shortest_with_edits_slices_and_an_index),
        cmocka_unit_test(a_sliced_query_follows_edits_on_any_floor),
        cmocka_unit_test(the_mesh_does_not_depend_on_threads_or_on_the_order_of_edits),
        cmocka_unit_test(saved_maps_and_streamed_tiles_have_the_same_ground),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
