// Baking a navigation mesh: a baked mover against one that is not, with edits, links and limits.
#include "support/failing_allocator.h"
#include "support/model.h"

#include <stdlib.h>

enum { SIDE = 60, MUD = 7, SEEDS = 24 };

/// Two movers with the same rules, of which the first gets baked.
typedef struct mesh_pair {
    wend_map *map;
    wend_mover *baked, *plain;
    wend_search *search;
    rng dice;
    bool is_square; ///< All lies on whole units, so that walls touch and corners line up.
    int found, looked_up;
} mesh_pair;

static wend_vec any_position(mesh_pair *p) {
    if (p->is_square)
        return (wend_vec){2 * roll(&p->dice, SIDE / 2 + 1), 2 * roll(&p->dice, SIDE / 2 + 1), 0};
    const double x = roll_real(&p->dice, 0, SIDE);
    return (wend_vec){x, roll_real(&p->dice, 0, SIDE), 0};
}

static wend_object any_crate(mesh_pair *p) {
    wend_object crate = {.solid = true, .position = any_position(p)};
    crate.size.x = p->is_square ? 4 : roll_real(&p->dice, 0.1, 12);
    crate.size.y = p->is_square ? 4 * (1 + roll(&p->dice, 2)) : roll_real(&p->dice, 0.5, 4);
    crate.angle = p->is_square ? 90 * roll(&p->dice, 2) : roll_real(&p->dice, 0, 360);
    return crate;
}

static wend_id add_object(const mesh_pair *p, wend_object object) {
    wend_id id;
    assert_status(wend_object_add(p->map, &object, &id), WEND_OK);
    return id;
}

static mesh_pair make_pair(int seed, int crates, wend_navmesh_options options) {
    static const wend_vec outline[] = {{0, 0, 0}, {SIDE, 0, 0}, {SIDE, SIDE, 0}, {0, SIDE, 0}};
    mesh_pair p = {.map = wend_navmesh_create(&options),
                   .dice = {(uint64_t)seed, NULL},
                   .is_square = seed % 4 == 3};
    p.baked = wend_map_default_mover(p.map);
    wend_map_begin_edit(p.map);
    assert_status(wend_navmesh_add_outline(p.map, outline, 4, NULL), WEND_OK);
    for (int i = 0; i < crates; i++)
        add_object(&p, any_crate(&p));
    wend_map_end_edit(p.map);
    p.plain = wend_mover_create(p.map, &options.rules);
    p.search = wend_search_create(p.map, NULL);
    return p;
}

static void destroy_pair(mesh_pair *p) {
    wend_search_destroy(p->search);
    wend_map_destroy(p->map);
}

static wend_index_info index_of(const wend_mover *mover) {
    wend_index_info info;
    wend_mover_index(mover, &info);
    return info;
}

/// Some places lie on a wall, or just inside one.
static wend_place any_place(mesh_pair *p) {
    const wend_vec position = any_position(p);
    wend_place place = wend_navmesh_place(p->map, position);
    if (chance(&p->dice, 90))
        wend_mover_snap(p->plain, position, SIDE, &place);
    place.x += chance(&p->dice, 20) ? roll(&p->dice, 7) - 3 : 0;
    return place;
}

static bool passes_check(const mesh_pair *p, wend_path path, const wend_query *query) {
    path.stamp = 0;
    return !query->cost_only && wend_path_check(p->map, &path, 0, query, NULL) == WEND_OK;
}

static void compare_query(mesh_pair *p) {
    wend_place goals[12];
    const wend_place start = any_place(p);
    const int count = chance(&p->dice, 80) ? 1 : 1 + roll(&p->dice, COUNT_OF(goals));
    for (int i = 0; i < count; i++)
        goals[i] = any_place(p);
    wend_query query = {.mover = p->plain, .cost_only = chance(&p->dice, 20)};
    query.has_cost_limit = chance(&p->dice, 20);
    query.cost_limit = query.has_cost_limit ? roll_real(&p->dice, 0, SIDE) : 0;
    query.nearest = !query.has_cost_limit && chance(&p->dice, 20);
    wend_path expected;
    wend_path path;
    wend_find_any(p->search, start, goals, count, &query, &expected);
    const bool is_checked = passes_check(p, expected, &query);
    query.mover = p->baked;
    wend_find_any(p->search, start, goals, count, &query, &path);
    assert_status(path.status, expected.status);
    if (path.status != WEND_FOUND && path.status != WEND_PARTIAL)
        return;
    p->found++;
    p->looked_up += path.method == WEND_METHOD_LABELS;
    assert_true(path.method != WEND_METHOD_LABELS || path.expanded == 0);
    // Of paths that are equally short, one may keep to the cheapest ground and another not.
    if (!(path.cost <= expected.cost * (1 + 1e-7) &&
          (expected.approximate || path.cost >= expected.cost * (1 - 1e-7))))
        fail_msg("the cost is %.9f, and not %.9f", path.cost, expected.cost);
    // A line along a wall with no thickness does not tell its side, so the check may refuse it.
    assert_true(!is_checked || passes_check(p, path, &query));
}

/// Returns the percentage of the paths that the index gave.
static int compare_queries(mesh_pair *p, int count) {
    p->found = p->looked_up = 0;
    for (int i = 0; i < count; i++)
        compare_query(p);
    return p->found ? 100 * p->looked_up / p->found : 100;
}

static mesh_pair bake_pair(int seed, int crates, double radius) {
    mesh_pair p = make_pair(seed, crates, (wend_navmesh_options){.rules.radius = radius});
    assert_status(wend_mover_bake(p.baked, NULL), WEND_OK);
    assert_int_equal(index_of(p.baked).type, WEND_INDEX_LABELS);
    assert_int_equal(index_of(p.baked).state, WEND_INDEX_FRESH);
    return p;
}

TEST(baked_paths_cost_what_searched_ones_do) {
    for (int seed = 0; try_seed(seed, SEEDS); seed++) {
        mesh_pair p = bake_pair(seed, seed % SEEDS * 4, seed % 3 * 0.5);
        assert_in_range(compare_queries(&p, 200), 70, 100);
        destroy_pair(&p);
    }
}

TEST(paths_go_round_slivers_that_rounding_presses_flat) {
    for (int seed = 0; try_seed(seed, SEEDS); seed++) {
        mesh_pair p = make_pair(seed, 3, (wend_navmesh_options){.precision = 0.5});
        for (int i = 0; i < 20; i++) {
            wend_vec points[3] = {any_position(&p)};
            points[1] = points[0];
            points[1].x += roll(&p.dice, 3) * roll(&p.dice, 9);
            points[1].y += roll(&p.dice, 25) - 12;
            points[2] = (wend_vec){points[1].x + 0.5, points[1].y + 0.5 * roll(&p.dice, 3), 0};
            assert_status(wend_navmesh_add_obstacle(p.map, points, 3, NULL), WEND_OK);
        }
        assert_status(wend_mover_bake(p.baked, NULL), WEND_OK);
        assert_in_range(compare_queries(&p, 100), 50, 100);
        destroy_pair(&p);
    }
}

TEST(new_obstacles_wear_the_index_until_they_are_removed) {
    int found = 0;
    int looked_up = 0;
    for (int seed = 0; try_seed(seed, SEEDS); seed++) {
        mesh_pair p = bake_pair(seed, 10 + seed % SEEDS * 2, seed % 3 * 0.4);
        wend_id ids[4];
        for (int i = 0; i < COUNT_OF(ids); i++) {
            ids[i] = add_object(&p, any_crate(&p));
            compare_queries(&p, 40);
            found += p.found;
            looked_up += p.looked_up;
        }
        for (int i = 0; i < COUNT_OF(ids); i++)
            assert_status(wend_object_remove(p.map, ids[i]), WEND_OK);
        assert_int_equal(index_of(p.baked).state, WEND_INDEX_FRESH);
        destroy_pair(&p);
    }
    assert_true(2 * looked_up > found);
}

static void edit_at_random(mesh_pair *p, wend_id *id) {
    wend_object object = any_crate(p);
    const int choice = roll(&p->dice, 4);
    assert_status(wend_object_remove(p->map, *id), WEND_OK);
    object.solid = choice > 1;
    object.cost = choice == 1 ? 2 : 0;
    if (choice == 0)
        assert_status(wend_navmesh_add_area(p->map, &object, MUD, 0, id), WEND_OK);
    else
        *id = add_object(p, object);
}

TEST(no_edit_makes_an_answer_wrong_and_the_state_follows_from_the_map) {
    for (int seed = 0; try_seed(seed, SEEDS); seed++) {
        mesh_pair p = make_pair(seed, 25, (wend_navmesh_options){.rules.radius = seed % 3 * 0.4});
        const double mud = seed % 5 ? 0.5 * (seed % 5) : WEND_IMPASSABLE;
        wend_mover_set_terrain_cost(p.baked, MUD, mud);
        wend_mover_set_terrain_cost(p.plain, MUD, mud);
        wend_id ids[3];
        for (int i = 0; i < COUNT_OF(ids); i++)
            ids[i] = add_object(&p, (wend_object){.solid = i == 0 && seed % 2,
                                                  .position = any_position(&p),
                                                  .size = {4, 4, 0}});
        wend_baker *baker = wend_baker_create(p.plain, NULL);
        assert_status(wend_mover_bake(p.baked, NULL), WEND_OK);
        for (int i = 0; i < 6; i++) {
            edit_at_random(&p, &PICK(&p.dice, ids));
            compare_queries(&p, 20);
        }
        assert_status(wend_baker_step(baker, INT64_MAX / 2), WEND_OK);
        assert_status(wend_baker_install(baker, p.plain), WEND_OK);
        const wend_index_info infos[2] = {index_of(p.baked), index_of(p.plain)};
        assert_memory_equal(&infos[0], &infos[1], sizeof *infos);
        wend_baker_destroy(baker);
        destroy_pair(&p);
    }
}

static void assert_answer(const mesh_pair *p, wend_method method, double cost,
                          wend_index_state index_state) {
    wend_path path;
    assert_status(wend_find(p->search, wend_navmesh_place(p->map, (wend_vec){26, 4, 0}),
                            wend_navmesh_place(p->map, (wend_vec){36, 4, 0}), NULL, &path),
                  WEND_FOUND);
    assert_cost(path.cost, cost);
    assert_int_equal(path.method, method);
    assert_int_equal(index_of(p->baked).state, index_state);
}

static wend_id add_block(const mesh_pair *p, double x, double y, double width, double height) {
    const wend_vec points[] = {
        {x, y, 0}, {x + width, y, 0}, {x + width, y + height, 0}, {x, y + height, 0}};
    wend_id id;
    assert_status(wend_navmesh_add_obstacle(p->map, points, 4, &id), WEND_OK);
    return id;
}

TEST(a_door_that_shuts_wears_the_index_and_one_that_opens_makes_it_stale) {
    mesh_pair p = make_pair(0, 0, (wend_navmesh_options){0});
    const wend_id wall = add_block(&p, 30, 0, 2, 7);
    assert_status(wend_mover_bake(p.baked, NULL), WEND_OK);
    assert_answer(&p, WEND_METHOD_LABELS, 12, WEND_INDEX_FRESH);
    add_block(&p, 50, 50, 2, 2);
    assert_answer(&p, WEND_METHOD_LABELS, 12, WEND_INDEX_WORN);
    const wend_id door = add_block(&p, 30, 7, 2, 4.5);
    assert_answer(&p, WEND_METHOD_POLYANYA, 19, WEND_INDEX_WORN);
    wend_object_remove(p.map, door);
    wend_object_remove(p.map, wall);
    assert_answer(&p, WEND_METHOD_POLYANYA, 10, WEND_INDEX_STALE);
    assert_true(index_of(p.baked).eased_places > 0);
    add_block(&p, 30, 0, 2, 7);
    assert_answer(&p, WEND_METHOD_LABELS, 12, WEND_INDEX_WORN);
    destroy_pair(&p);
}

TEST(obstacles_that_share_corners_with_walls_do_not_make_the_index_stale) {
    for (int seed = 0; try_seed(seed, SEEDS); seed++) {
        mesh_pair p = bake_pair(4 * seed + 3, 30, 0);
        for (int i = 0; i < 20; i++) {
            add_object(&p, any_crate(&p));
            assert_int_not_equal(index_of(p.baked).state, WEND_INDEX_STALE);
        }
        destroy_pair(&p);
    }
}

TEST(a_crack_that_opens_between_walls_makes_the_index_stale) {
    mesh_pair p = make_pair(0, 0, (wend_navmesh_options){0});
    const wend_vec spike[] = {{30, 0, 0}, {34, 7, 0}, {27, 7, 0}};
    wend_id id;
    assert_status(wend_navmesh_add_obstacle(p.map, spike, 3, &id), WEND_OK);
    assert_status(wend_mover_bake(p.baked, NULL), WEND_OK);
    assert_status(wend_object_move(p.map, id, (wend_vec){0, 2.0 / 1024, 0}, 0), WEND_OK);
    assert_int_equal(index_of(p.baked).state, WEND_INDEX_STALE);
    destroy_pair(&p);
}

TEST(a_smaller_radius_makes_the_index_stale) {
    mesh_pair p = bake_pair(1, 20, 0.5);
    wend_mover_set_rules(p.baked, &(wend_rules){.radius = 0});
    assert_int_equal(index_of(p.baked).state, WEND_INDEX_STALE);
    wend_mover_set_rules(p.baked, &(wend_rules){.radius = 0.5});
    assert_int_equal(index_of(p.baked).state, WEND_INDEX_FRESH);
    destroy_pair(&p);
}

TEST(the_index_answers_where_no_link_can_do_better) {
    for (int seed = 0; try_seed(seed, SEEDS); seed++) {
        mesh_pair p = bake_pair(seed, 30, 0);
        wend_id ids[2];
        for (int i = 0; i < COUNT_OF(ids); i++) {
            const wend_place from = any_place(&p);
            const wend_place to = any_place(&p);
            const wend_link_options options = {.one_way = i > 0};
            assert_status(wend_link_add(p.map, from, to, 1 + seed % SEEDS, &options, &ids[i]),
                          WEND_OK);
        }
        assert_int_equal(index_of(p.baked).state, WEND_INDEX_WORN);
        assert_in_range(compare_queries(&p, 60), 1, 100);
        for (int i = 0; i < COUNT_OF(ids); i++)
            wend_link_set_enabled(p.map, ids[i], false);
        assert_int_equal(index_of(p.baked).state, WEND_INDEX_FRESH);
        destroy_pair(&p);
    }
}

TEST(a_mesh_with_no_ground_can_be_baked) {
    wend_map *map = wend_navmesh_create(NULL);
    assert_status(wend_mover_bake(wend_map_default_mover(map), NULL), WEND_OK);
    assert_int_equal(index_of(wend_map_default_mover(map)).state, WEND_INDEX_FRESH);
    wend_map_destroy(map);
}

TEST(an_index_keeps_within_max_bytes) {
    mesh_pair p = bake_pair(2, 60, 0);
    const uint64_t bytes = index_of(p.baked).bytes;
    for (uint64_t most = 1; most < 2 * bytes; most += bytes / 8) {
        assert_status(wend_mover_bake(p.baked, &(wend_bake_options){.max_bytes = most}), WEND_OK);
        assert_in_range(index_of(p.baked).bytes, most > bytes + bytes / 10 ? bytes : 0, most);
        compare_queries(&p, 5);
    }
    destroy_pair(&p);
}

typedef struct saved_map {
    uint8_t *bytes;
    size_t size;
} saved_map;

static saved_map save_map(const wend_map *map) {
    saved_map saved;
    assert_status(wend_map_save(map, NULL, NULL, 0, &saved.size), WEND_OK);
    saved.bytes = malloc(saved.size);
    assert_status(wend_map_save(map, NULL, saved.bytes, saved.size, &saved.size), WEND_OK);
    return saved;
}

static void assert_saves_as(const wend_map *map, saved_map expected) {
    const saved_map saved = save_map(map);
    assert_int_equal(saved.size, expected.size);
    assert_memory_equal(saved.bytes, expected.bytes, saved.size);
    free(saved.bytes);
}

static void run_backward(void *context, int32_t count, wend_task *task, void *job) {
    (void)context;
    while (count-- > 0)
        task(job, count, count);
}

TEST(the_index_is_the_same_for_any_threads_and_steps) {
    mesh_pair p = bake_pair(5, 60, 0.3);
    const saved_map saved = save_map(p.map);
    for (int threads = 1; threads < 8; threads += 2) {
        wend_baker *baker = wend_baker_create(
            p.baked,
            &(wend_bake_options){.threads = {.parallel_for = run_backward, .count = threads}});
        int steps = 0;
        for (double done = 0; wend_baker_step(baker, 50LL * threads) == WEND_RUNNING; steps++) {
            assert_true(wend_baker_progress(baker) >= done);
            done = wend_baker_progress(baker);
        }
        assert_true(steps > 20);
        assert_status(wend_baker_install(baker, p.baked), WEND_OK);
        wend_baker_destroy(baker);
        assert_saves_as(p.map, saved);
    }
    free(saved.bytes);
    destroy_pair(&p);
}

/// Its map is NULL if the bytes are refused.
static mesh_pair load_pair(saved_map saved, const wend_load_options *options) {
    mesh_pair p = {.map = wend_map_load(saved.bytes, saved.size, options)};
    if (p.map) {
        p.baked = wend_map_mover(p.map, 0);
        p.plain = wend_map_mover(p.map, 1);
    }
    return p;
}

TEST(a_worn_index_is_saved_and_loaded) {
    mesh_pair p = bake_pair(4, 30, 0.4);
    const wend_id crate = add_object(&p, any_crate(&p));
    const saved_map saved = save_map(p.map);
    mesh_pair copy = load_pair(saved, NULL);
    assert_non_null(copy.map);
    assert_saves_as(copy.map, saved);
    const wend_index_info infos[2] = {index_of(p.baked), index_of(copy.baked)};
    assert_memory_equal(&infos[0], &infos[1], sizeof *infos);
    assert_int_equal(infos[1].state, WEND_INDEX_WORN);
    assert_status(wend_object_remove(copy.map, crate), WEND_OK);
    assert_int_equal(index_of(copy.baked).state, WEND_INDEX_FRESH);
    copy.search = wend_search_create(copy.map, NULL);
    assert_in_range(compare_queries(&copy, 100), 90, 100);
    free(saved.bytes);
    destroy_pair(&copy);
    destroy_pair(&p);
}

TEST(a_damaged_index_is_refused_or_is_safe_to_use) {
    mesh_pair p = bake_pair(3, 8, 0);
    const saved_map saved = save_map(p.map);
    size_t first = 0;
    while (memcmp(saved.bytes + first, "indx", 4) != 0)
        first++;
    for (size_t at = first; at < saved.size - 8; at++) {
        const uint8_t bits = (uint8_t)(1 << roll(&p.dice, 8));
        saved.bytes[at] ^= bits;
        mend_checksum(saved.bytes, saved.size);
        mesh_pair copy = load_pair(saved, NULL);
        copy.search = copy.map ? wend_search_create(copy.map, NULL) : NULL;
        for (int i = 0; copy.map && i < 10; i++) {
            const wend_place start = any_place(&p);
            wend_path path;
            assert_true(wend_find(copy.search, start, any_place(&p), NULL, &path) >= 0);
        }
        destroy_pair(&copy);
        saved.bytes[at] ^= bits;
    }
    free(saved.bytes);
    destroy_pair(&p);
}

TEST(loading_an_index_may_run_out_of_memory_anywhere) {
    mesh_pair p = bake_pair(1, 3, 0);
    const saved_map saved = save_map(p.map);
    failing_allocator book = {0};
    for (int i = 1; book.refusals == i - 1; i++) {
        book.fail_at = book.calls + i;
        const wend_load_options options = {.allocator = failing_allocator_allocator(&book)};
        wend_map_destroy(wend_map_load(saved.bytes, saved.size, &options));
        assert_int_equal(book.bytes, 0);
    }
    free(saved.bytes);
    destroy_pair(&p);
}

TEST(an_index_is_stale_while_the_mesh_cannot_be_made) {
    failing_allocator book = {0};
    mesh_pair p =
        make_pair(1, 8, (wend_navmesh_options){.allocator = failing_allocator_allocator(&book)});
    assert_status(wend_mover_bake(p.baked, NULL), WEND_OK);
    const wend_id crate = add_object(&p, any_crate(&p));
    book.fail_at = book.calls + 1;
    book.drought = 1000;
    assert_status(wend_object_remove(p.map, crate), WEND_ERROR_MEMORY);
    book.fail_at = book.drought = 0;
    assert_int_equal(index_of(p.baked).state, WEND_INDEX_STALE);
    assert_status(wend_mover_bake(p.baked, NULL), WEND_ERROR_MEMORY);
    assert_status(wend_object_remove(p.map, add_object(&p, any_crate(&p))), WEND_OK);
    assert_int_equal(index_of(p.baked).state, WEND_INDEX_FRESH);
    destroy_pair(&p);
}

TEST(a_bake_or_a_lookup_may_run_out_of_memory_anywhere) {
    failing_allocator book = {0};
    mesh_pair p =
        make_pair(1, 8, (wend_navmesh_options){.allocator = failing_allocator_allocator(&book)});
    wend_status status = WEND_ERROR_MEMORY;
    for (int i = 1; status == WEND_ERROR_MEMORY; i++) {
        assert_int_equal(index_of(p.baked).type, WEND_INDEX_NONE);
        book.fail_at = book.calls + i;
        status = wend_mover_bake(p.baked, NULL);
    }
    assert_status(status, WEND_OK);
    for (int i = 0; i < 400; i++) {
        book.fail_at = 0;
        wend_search *search = wend_search_create(p.map, NULL);
        const wend_place start = any_place(&p);
        const wend_place goal = any_place(&p);
        const int refusals = book.refusals;
        book.fail_at = book.calls + 1 + i % 20;
        wend_path path;
        status = wend_find(search, start, goal, NULL, &path);
        assert_int_equal(status == WEND_ERROR_MEMORY, book.refusals > refusals);
        wend_search_destroy(search);
    }
    destroy_pair(&p);
    assert_int_equal(book.bytes, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(baked_paths_cost_what_searched_ones_do),
        cmocka_unit_test(paths_go_round_slivers_that_rounding_presses_flat),
        cmocka_unit_test(new_obstacles_wear_the_index_until_they_are_removed),
        cmocka_unit_test(no_edit_makes_an_answer_wrong_and_the_state_follows_from_the_map),
        cmocka_unit_test(a_door_that_shuts_wears_the_index_and_one_that_opens_makes_it_stale),
        cmocka_unit_test(obstacles_that_share_corners_with_walls_do_not_make_the_index_stale),
        cmocka_unit_test(a_crack_that_opens_between_walls_makes_the_index_stale),
        cmocka_unit_test(a_smaller_radius_makes_the_index_stale),
        cmocka_unit_test(the_index_answers_where_no_link_can_do_better),
        cmocka_unit_test(a_mesh_with_no_ground_can_be_baked),
        cmocka_unit_test(an_index_keeps_within_max_bytes),
        cmocka_unit_test(the_index_is_the_same_for_any_threads_and_steps),
        cmocka_unit_test(a_worn_index_is_saved_and_loaded),
        cmocka_unit_test(a_damaged_index_is_refused_or_is_safe_to_use),
        cmocka_unit_test(loading_an_index_may_run_out_of_memory_anywhere),
        cmocka_unit_test(an_index_is_stale_while_the_mesh_cannot_be_made),
        cmocka_unit_test(a_bake_or_a_lookup_may_run_out_of_memory_anywhere),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
