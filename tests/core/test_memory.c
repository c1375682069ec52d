// The caller's allocator: what is taken from it, when, and what happens when it has nothing.
#include "crowd/crowd.h"
#include "support/api_fuzz.h"
#include "support/crowd_fuzz.h"

/// Runs `use` with all the memory that it wants. Then for each of its allocations it runs it with
/// that one failing, and again with all from that one on.
static void fail_each(void (*use)(failing_allocator *book, const void *context),
                      const void *context) {
    failing_allocator whole = {0};
    use(&whole, context);
    failing_allocator book = {0};
    for (int turn = 0; failing_allocator_try(&book, turn, whole.calls); turn++) {
        use(&book, context);
        assert_true(book.refusals > 0 && book.spared == 0);
        assert_int_equal(book.bytes, 0);
    }
}

// In random worlds --------------------------------------------------------------------------------

/// Every way in which a map, an index or a crowd is stored occurs in one of these.
static const struct kind {
    wend_map_type type;
    unsigned features;
    int most;
} kinds[] = {{WEND_MAP_GRID, 0, 40},
             {WEND_MAP_GRID, WITH_ALL, 40},
             {WEND_MAP_VOLUME, WITH_WALKERS | WITH_LINKS, 70},
             {WEND_MAP_GRAPH, WITH_LINKS, 8},
             {WEND_MAP_CALLBACK, WITH_LINKS, 12},
             {WEND_MAP_HEX, WITH_ALL, 40},
             {WEND_MAP_GRID, WITH_SIDES | WITH_OBJECTS | WITH_LINKS, 40},
             {WEND_MAP_VOLUME, WITH_PATTERNS | WITH_SIZES, 70},
             {WEND_MAP_VOLUME, WITH_LINKS, 70},
             {WEND_MAP_GRAPH, WITH_SIZES, 2},
             {WEND_MAP_HEX, 0, 40},
             {WEND_MAP_GRID, WITH_STEP_RULES, 20}};

typedef struct route {
    int seed;
    const struct kind *kind;
    wend_crowd_mode mode;
    /// With none, it is the making of the world that is short of memory.
    act *acts[12];
} route;

static model *create_world(const route *way, failing_allocator *book) {
    return model_create_within(way->seed, way->kind->type, way->kind->features, book,
                               way->kind->most);
}

static void take_route(failing_allocator *book, const void *context) {
    const route *way = context;
    api_fuzz t = {.mode = way->mode};
    book->spared += way->acts[0] != NULL;
    t.world = create_world(way, book);
    book->spared -= way->acts[0] != NULL;
    for (int i = 0; i < COUNT_OF(way->acts) && way->acts[i]; i++)
        way->acts[i](&t);
    if (!way->acts[0])
        model_check(t.world);
    api_fuzz_pack(&t);
    model_destroy(t.world);
}

/// Passes over the worlds that are too large.
static void fail_each_from(route way, int seed) {
    model *world = NULL;
    for (way.seed = 100 * seed; !(world = create_world(&way, NULL));)
        way.seed++;
    model_destroy(world);
    fail_each(take_route, &way);
}

/// However few seeds are asked for, every kind gets one.
static bool try_kind(int seed) {
    return try_seed(seed, (int)fmax(COUNT_OF(kinds), COUNT_OF(kinds) / seed_share()));
}

static void fail_each_on(route way) {
    for (int seed = 0; try_kind(seed); seed++) {
        way.kind = &kinds[seed % COUNT_OF(kinds)];
        fail_each_from(way, seed);
    }
}

TEST(any_allocation_of_a_new_world_may_fail) {
    fail_each_on((route){0});
}

TEST(any_allocation_of_an_edit_may_fail) {
    fail_each_on((route){.acts = {api_fuzz_edit, api_fuzz_edit, api_fuzz_annotate, api_fuzz_edit,
                                  api_fuzz_edit, api_fuzz_edit, api_fuzz_edit, api_fuzz_find,
                                  api_fuzz_inspect}});
}

TEST(any_allocation_of_a_query_may_fail) {
    fail_each_on((route){
        .acts = {api_fuzz_find, api_fuzz_find, api_fuzz_table, api_fuzz_repair, api_fuzz_follow}});
}

TEST(any_allocation_of_a_slice_a_queue_or_a_batch_may_fail) {
    fail_each_on(
        (route){.acts = {api_fuzz_slice, api_fuzz_flip, api_fuzz_slice, api_fuzz_requests}});
}

TEST(any_allocation_of_a_field_may_fail) {
    fail_each_on((route){.acts = {api_fuzz_fill, api_fuzz_flip, api_fuzz_flip, api_fuzz_update,
                                  api_fuzz_fill, api_fuzz_fill}});
}

TEST(any_allocation_of_a_bake_may_fail_and_the_old_index_stays) {
    fail_each_on((route){.acts = {api_fuzz_bake_slice, api_fuzz_bake, api_fuzz_find}});
}

static void furnish(api_fuzz *t) {
    SPARING (t->world->book) {
        for (int i = 0; i < 12; i++)
            api_fuzz_edit(t);
        api_fuzz_annotate(t);
        api_fuzz_bake(t);
    }
}

TEST(any_allocation_of_a_load_may_fail) {
    fail_each_on((route){.acts = {furnish, api_fuzz_reload, api_fuzz_find}});
}

TEST(any_allocation_of_a_crowd_may_fail) {
    for (int seed = 0; try_kind(seed); seed++) {
        // The first kind suits every mode, and the others those below WEND_CROWD_FREE.
        const int turn = seed % COUNT_OF(kinds);
        fail_each_from((route){.kind = &kinds[turn < 4 ? 0 : turn - 3],
                               .mode = turn < 4 ? 3 - turn : seed % 2,
                               .acts = {api_fuzz_crowd}},
                       seed);
    }
}

// Where random worlds are too small ---------------------------------------------------------------

static wend_map *reload(wend_map *map, failing_allocator *book) {
    static uint8_t bytes[1 << 16];
    wend_error error = {0};
    const wend_load_options options = {.allocator = failing_allocator_allocator(book),
                                       .error = &error};
    size_t size;
    assert_ok(wend_map_save(map, NULL, bytes, sizeof bytes, &size));
    wend_map_destroy(map);
    INSIST(book, !(map = wend_map_load(bytes, size, &options)), check_starved(&error));
    return map;
}

/// In a volume each edit takes several new bricks, and all of them or none must change.
static void edit_layers(failing_allocator *book, const void *in_volume) {
    const int depth = in_volume ? 16 : 1;
    const wend_box box = {{5, 5, depth / 3}, {10, 10, depth * 2 / 3}};
    static model world;
    // There is no model of its cells to check.
    world = (model){.book = book, .edit_depth = 1};
    const wend_allocator allocator = failing_allocator_allocator(book);
    INSIST(book,
           !(world.map = in_volume
                             ? wend_volume_create(16, 16, depth,
                                                  &(wend_volume_options){.allocator = allocator,
                                                                         .error = &world.error})
                             : wend_grid_create(16, 16,
                                                &(wend_grid_options){.allocator = allocator,
                                                                     .error = &world.error})),
           check_starved(&world.error));
    MUST(&world, wend_map_set_open_cells(world.map, (wend_place[]){box.min, box.max}, 2));
    MUST(&world, wend_map_fill_terrain(world.map, wend_map_bounds(world.map), WEND_FLOOR));
    MUST(&world, wend_map_fill_extra_cost(world.map, box, 2));
    MUST(&world, wend_map_fill_data(world.map, box, 7));
    MUST(&world, wend_map_fill_terrain(world.map, box, WEND_WALL));
    if (!in_volume) {
        const wend_object crate = {.solid = true, .position = {1, 1, 0}, .size = {2, 2, 0}};
        wend_id id = 0;
        MUST(&world, wend_object_add(world.map, &crate, &id));
        MUST(&world, wend_object_move(world.map, id, (wend_vec){14, 3, 0}, 90));
    }
    wend_map *map = reload(world.map, book);
    assert_int_equal(wend_mover_open_count(wend_map_default_mover(map)),
                     16 * 16 * depth - box_size(box) - (in_volume ? 0 : 4));
    assert_cost(wend_map_extra_cost(map, box.max), 2);
    assert_int_equal(wend_map_data(map, box.min), 7);
    wend_map_destroy(map);
}

TEST(any_allocation_for_a_layer_of_cells_may_fail) {
    fail_each(edit_layers, NULL);
    fail_each(edit_layers, "in a volume");
}

enum { LANES = 24 };

/// Lanes that lead to and fro, each of which costs 4 and 2 more to leave.
static wend_map *serpentine(int side, failing_allocator *book) {
    wend_map *map = wend_grid_create(
        side, side, &(wend_grid_options){.allocator = failing_allocator_allocator(book)});
    wend_map_fill_terrain(map, wend_rect(5, 0, 5, side - 1), WEND_WALL);
    for (int i = 0; i < LANES; i++)
        wend_map_fill_terrain(map, wend_rect(i % 2, 2 * i + 1, 3 + i % 2, 2 * i + 1), WEND_WALL);
    return map;
}

/// Each query has a new search, which has yet to take anything. With `old` it is a repair.
static wend_path *ask_afresh(failing_allocator *book, const wend_map *map, wend_place goal,
                             wend_query query, const wend_path *old) {
    const wend_place start = {0};
    wend_search *search = NULL;
    wend_path path;
    SPARING (book)
        search = wend_search_create(
            map, &(wend_create_options){.allocator = failing_allocator_allocator(book)});
    INSIST(book,
           (old ? wend_path_repair(search, old, start, &query, &path)
                : wend_find(search, start, goal, &query, &path)) == WEND_ERROR_MEMORY,
           assert_mentions(wend_search_error(search), "no memory"));
    assert_cost(path.cost, goal.x + 3 * goal.y);
    wend_path *copy = wend_path_copy(&path, NULL);
    wend_search_destroy(search);
    return copy;
}

static void ask_long_ways(failing_allocator *book, const void *map) {
    static const wend_query ways[] = {
        {.method = WEND_METHOD_AUTO}, {.method = WEND_METHOD_ASTAR}, {.smooth = true}};
    for (int i = 0; i < COUNT_OF(ways); i++) {
        wend_path *path = ask_afresh(book, map, wend_xy(0, 2 * LANES), ways[i], NULL);
        wend_path_destroy(ask_afresh(book, map, path->goal, ways[i], path));
        wend_path_destroy(path);
    }
    wend_path_destroy(ask_afresh(book, map, wend_xy(4, 0), ways[0], NULL));
}

TEST(any_allocation_for_a_long_path_may_fail) {
    wend_map *map = serpentine(2100, NULL);
    fail_each(ask_long_ways, map);
    wend_map_destroy(map);
    map = serpentine(2 * LANES + 1, NULL);
    assert_ok(wend_mover_bake(wend_map_default_mover(map), NULL));
    fail_each(ask_long_ways, map);
    wend_map_destroy(map);
}

/// The repair of a flow, and a flee field, need more than its first fill.
static void flood_lanes(failing_allocator *book, const void *context) {
    const wend_place goal = wend_xy(0, 2 * LANES);
    wend_map *map = serpentine(2 * LANES + 1, NULL);
    wend_field *field = NULL;
    (void)context;
    SPARING (book) {
        field = wend_field_create(
            map, &(wend_create_options){.allocator = failing_allocator_allocator(book)});
        assert_ok(wend_field_flow(field, &goal, NULL, 1, NULL));
    }
    wend_map_set_extra_cost(map, wend_xy(2, LANES), 5);
    INSIST(book, wend_field_update(field) == WEND_ERROR_MEMORY,
           assert_int_equal(wend_field_places(field, NULL, NULL, 0), 0));
    assert_cost(wend_field_cost(field, wend_xy(0, 0)), 6 * LANES + 5);
    INSIST(book, wend_field_flee(field, &goal, 1, NULL) == WEND_ERROR_MEMORY,
           assert_int_equal(wend_field_places(field, NULL, NULL, 0), 0));
    assert_cost(wend_field_cost(field, wend_xy(0, 0)), 0);
    wend_field_destroy(field);
    wend_map_destroy(map);
}

TEST(any_allocation_for_a_large_field_may_fail) {
    fail_each(flood_lanes, NULL);
}

static void bake_lanes(failing_allocator *book, const void *muddy) {
    wend_map *map = NULL;
    wend_index_info info;
    SPARING (book) {
        map = serpentine(2 * LANES + 1, book);
        wend_map_fill_terrain(map, wend_rect(7, 0, 2 * LANES, 2 * LANES), WEND_WALL);
        wend_map_set_extra_cost(map, wend_xy(6, 0), muddy ? 3 : 0);
    }
    wend_mover *mover = wend_map_default_mover(map);
    INSIST(book, wend_mover_bake(mover, NULL) == WEND_ERROR_MEMORY,
           assert_int_equal(book->bytes, wend_map_bytes(map)));
    wend_mover_index(mover, &info);
    assert_int_equal(info.type, muddy ? WEND_INDEX_LANDMARKS : WEND_INDEX_LABELS);
    SPARING (book)
        ask_long_ways(book, map);
    wend_map_destroy(map);
}

TEST(any_allocation_for_either_index_may_fail) {
    fail_each(bake_lanes, NULL);
    fail_each(bake_lanes, "with mud");
}

/// Three units must turn their order round, with one niche to do it in.
static void untangle(failing_allocator *book, const void *context) {
    static model world;
    world = (model){.book = book};
    SPARING (book)
        world.map = wend_grid_create(
            6, 2,
            &(wend_grid_options){.terrains = (wend_terrain[]){0, 0, 0, 0, 0, 0, 1, 1, 1, 0, 1, 1},
                                 .allocator = failing_allocator_allocator(book)});
    (void)context;
    crowd_fuzz d = {.world = &world};
    wend_id ids[3];
    SPARING (book) {
        d.crowd = wend_crowd_create(world.map, &(wend_crowd_options){.mode = WEND_CROWD_TILES});
        for (int i = 0; i < COUNT_OF(ids); i++) {
            assert_ok(wend_unit_add(d.crowd, wend_xy(i, 0), NULL, &ids[i]));
            assert_ok(wend_unit_go(d.crowd, ids[i], wend_xy(2 - i, 0)));
        }
        crowd_fuzz_copy(&d);
    }
    bool scripted = false;
    int arrived = 0;
    for (int i = 0; arrived < COUNT_OF(ids); i++) {
        assert_in_range(i, 0, 500);
        const bool was_scripted = scripted;
        scripted |= d.crowd && d.crowd->tiles.script_count > 0;
        if (scripted != was_scripted)
            crowd_fuzz_copy(&d);
        // A crowd that never has memory gets nowhere.
        book->drought = book->refusals > 30 ? 0 : book->drought;
        crowd_fuzz_update(&d, 1);
        wend_pose poses[COUNT_OF(ids)];
        arrived = 0;
        for (int unit = wend_crowd_units(d.crowd, NULL, poses, COUNT_OF(ids)); unit-- > 0;)
            arrived += poses[unit].place.x == 2 - unit && poses[unit].place.y == 0;
    }
    wend_crowd_destroy(d.crowd);
    wend_crowd_destroy(d.twin);
    wend_map_destroy(world.map);
}

TEST(a_jam_is_solved_in_the_end_whichever_allocation_fails) {
    fail_each(untangle, NULL);
}

static void run_colony(failing_allocator *book, const void *context) {
    enum { SIDE = 20 };
    static double costs[SIDE * SIDE];
    (void)context;
    for (int i = 0; i < SIDE * SIDE; i++)
        costs[i] = i % 37 == 5 ? WEND_IMPASSABLE : 1 + i / 100.0;
    wend_error error;
    const wend_grid_options options = {.allocator = failing_allocator_allocator(book),
                                       .error = &error};
    const wend_create_options create = {.error = &error};
    wend_map *map;
    wend_search *search;
    wend_goal_set *set;
    wend_fov *fov;
    wend_overlay *danger;
    wend_path path;
    wend_place place;
    INSIST(book, !(map = wend_grid_from_costs(SIDE, SIDE, costs, &options)), check_starved(&error));
    INSIST(book, !(search = wend_search_create(map, &create)), check_starved(&error));
    INSIST(book, !(set = wend_goal_set_create(map, &create)), check_starved(&error));
    INSIST(book, !(fov = wend_fov_create(map, &create)), check_starved(&error));
    INSIST(book, !(danger = wend_overlay_create(map, &create)), check_starved(&error));
    INSIST(book, wend_goal_set_add(set, wend_xy(19, 19)) == WEND_ERROR_MEMORY,
           assert_int_equal(wend_goal_set_size(set), 0));
    for (int i = 0; i < SIDE * SIDE; i++)
        costs[i] = 1;
    INSIST(book, wend_overlay_paste_costs(danger, wend_map_bounds(map), costs) == WEND_ERROR_MEMORY,
           (void)0);
    const wend_query query = {.overlay = danger, .next_to = true};
    INSIST(book,
           wend_find_match(search, wend_xy(0, 0), &(wend_match){.set = set}, &query, &path) ==
               WEND_ERROR_MEMORY,
           assert_mentions(wend_search_error(search), "memory"));
    assert_place(path.goal, 19, 19);
    INSIST(book,
           wend_find_random(search, wend_xy(0, 0), 1, &(wend_query){.has_cost_limit = true},
                            &place) == WEND_ERROR_MEMORY,
           (void)0);
    assert_place(place, 0, 0);
    INSIST(book, wend_fov_look(fov, &(wend_viewer){.radius = 30}) == WEND_ERROR_MEMORY,
           assert_int_equal(wend_fov_places(fov, NULL, 0), 0));
    assert_true(wend_fov_sees(fov, wend_xy(1, 1)));
    wend_overlay_destroy(danger);
    wend_fov_destroy(fov);
    wend_goal_set_destroy(set);
    wend_search_destroy(search);
    wend_map_destroy(map);
}

TEST(matches_views_and_arrays_survive_whichever_allocation_fails) {
    fail_each(run_colony, NULL);
}

// With all the memory that it wants ---------------------------------------------------------------

TEST(warm_queries_slices_fields_queues_and_batches_allocate_nothing) {
    static act *const acts[] = {api_fuzz_find, api_fuzz_table, api_fuzz_lines, api_fuzz_requests,
                                api_fuzz_fill};
    for (int seed = 0; try_seed(seed, 35); seed++) {
        failing_allocator book = {0};
        api_fuzz t = {.world = model_create_small(seed, 700, &book)};
        const rng dice = t.world->dice;
        int warm = 0;
        for (int pass = 0; pass < 2; pass++) {
            t.world->dice = dice;
            warm = book.calls;
            for (int i = 0; i < 2 * COUNT_OF(acts); i++)
                acts[i % COUNT_OF(acts)](&t);
            for (api_fuzz_slice(&t); t.running;)
                api_fuzz_slice(&t);
        }
        assert_int_equal(book.calls, warm);
        api_fuzz_pack(&t);
        model_destroy(t.world);
    }
}

static wend_map *cluttered_grid(int side, failing_allocator *book) {
    wend_map *map = wend_grid_create(
        side, side, &(wend_grid_options){.allocator = failing_allocator_allocator(book)});
    rng dice = {.state = 7};
    for (int i = 0; map && i < 900; i++)
        wend_map_set_terrain(map, roll_place(&dice, wend_rect(1, 1, 62, 62)), WEND_WALL);
    return map;
}

static const wend_query queries[] = {{.method = WEND_METHOD_JUMP},
                                     {.method = WEND_METHOD_ASTAR, .every_cell = true},
                                     {.heuristic = WEND_HEURISTIC_NONE},
                                     {.weight = 2}};

TEST(warm_queries_and_edits_of_terrain_allocate_nothing) {
    failing_allocator book = {0};
    ascii_map s = ascii_map_of(cluttered_grid(64, &book));
    int warm = 0;
    for (int pass = 0; pass < 2; pass++) {
        rng dice = {.state = 3};
        warm = book.calls;
        for (int i = 0; i < 200; i++) {
            wend_place goal = roll_place(&dice, wend_map_bounds(s.map));
            wend_terrain terrain = wend_map_terrain(s.map, goal);
            wend_map_set_terrain(s.map, goal, WEND_FLOOR);
            s.query = PICK(&dice, queries);
            ascii_map_find(&s, wend_xy(0, 0), goal);
            wend_map_set_terrain(s.map, goal, terrain);
        }
    }
    assert_int_equal(book.calls, warm);
    ascii_map_destroy(&s);
}

TEST(on_a_large_map_a_search_holds_only_what_it_touched) {
    failing_allocator book = {0};
    ascii_map small = ascii_map_of(cluttered_grid(64, &book));
    ascii_map large = ascii_map_of(cluttered_grid(2100, &book));
    for (int i = 0; i < COUNT_OF(queries) - 1; i++) {
        small.query = large.query = queries[i];
        assert_string_equal(ascii_map_find(&large, wend_xy(0, 0), wend_xy(63, 63)),
                            ascii_map_find(&small, wend_xy(0, 0), wend_xy(63, 63)));
    }
    assert_in_range(wend_search_bytes(large.search), 1, 1 << 20);
    assert_in_range(wend_map_bytes(large.map), 1, 8 * 2100 * 2100);
    ascii_map_destroy(&small);
    ascii_map_destroy(&large);
}

TEST(half_an_allocator_is_refused) {
    failing_allocator book = {0};
    wend_error error = {0};
    wend_grid_options options = {.allocator = failing_allocator_allocator(&book), .error = &error};
    options.allocator.release = NULL;
    assert_null(wend_grid_create(1, 1, &options));
    assert_mentions(error.message, "both allocate and release");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_allocation_of_a_new_world_may_fail),
        cmocka_unit_test(any_allocation_of_an_edit_may_fail),
        cmocka_unit_test(any_allocation_of_a_query_may_fail),
        cmocka_unit_test(any_allocation_of_a_slice_a_queue_or_a_batch_may_fail),
        cmocka_unit_test(any_allocation_of_a_field_may_fail),
        cmocka_unit_test(any_allocation_of_a_bake_may_fail_and_the_old_index_stays),
        cmocka_unit_test(any_allocation_of_a_load_may_fail),
        cmocka_unit_test(any_allocation_of_a_crowd_may_fail),
        cmocka_unit_test(any_allocation_for_a_layer_of_cells_may_fail),
        cmocka_unit_test(any_allocation_for_a_long_path_may_fail),
        cmocka_unit_test(any_allocation_for_a_large_field_may_fail),
        cmocka_unit_test(any_allocation_for_either_index_may_fail),
        cmocka_unit_test(matches_views_and_arrays_survive_whichever_allocation_fails),
        cmocka_unit_test(a_jam_is_solved_in_the_end_whichever_allocation_fails),
        cmocka_unit_test(warm_queries_slices_fields_queues_and_batches_allocate_nothing),
        cmocka_unit_test(warm_queries_and_edits_of_terrain_allocate_nothing),
        cmocka_unit_test(on_a_large_map_a_search_holds_only_what_it_touched),
        cmocka_unit_test(half_an_allocator_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
