// The tiles of a mesh with floors: which are built and when, streaming, and hostile input.
#include "support/model.h"
#include "support/storeys.h"
#include "support/wild_triangles.h"

#include <stdlib.h>

enum { SAVED_ROOM = 1 << 16 };

typedef struct watcher {
    int tiles;
    double done, stops_at;
} watcher;

static void count_tiles(void *context, int32_t count, wend_task *task, void *job) {
    ((watcher *)context)->tiles += count;
    for (int32_t i = 0; i < count; i++)
        task(job, i, 0);
}

static bool watch_progress(void *context, double done) {
    watcher *w = context;
    assert_true(done == 0 || (done > w->done && done <= 1));
    w->done = done;
    return done < w->stops_at;
}

static storeys *new_field(double side) {
    storeys *level = calloc(1, sizeof *level);
    assert_non_null(level);
    storeys_floor(level, (wend_vec){0, 0, 0}, (wend_vec){side, 0, side});
    return level;
}

TEST(an_edit_builds_only_the_tiles_that_it_is_near) {
    storeys *level = new_field(80);
    watcher w = {0};
    wend_map *map =
        storeys_build(level, (wend_navmesh_options){.threads = {count_tiles, &w, 1, 0}});
    assert_cost(wend_navmesh_tile_size(map), 8);
    assert_int_equal(w.tiles, 100);
    assert_int_equal(wend_navmesh_tiles(map, NULL, 0), 100);
    level->count = 0;
    storeys_box(level, (wend_vec){15, 0, 11}, (wend_vec){15.9, 1, 12});
    const wend_mesh crate = storeys_mesh(level);
    assert_status(wend_navmesh_add_mesh(map, &crate, NULL), WEND_OK);
    assert_int_equal(w.tiles, 102);
    assert_non_null(wend_mover_create(map, NULL));
    assert_status(
        wend_object_add(
            map, &(wend_object){.solid = true, .position = {8, 0, 8}, .size = {2, 2, 0}}, NULL),
        WEND_OK);
    assert_int_equal(w.tiles, 102);
    wend_map_destroy(map);
    free(level);
}

TEST(a_build_reports_its_progress_and_can_be_cancelled) {
    storeys *level = new_field(80);
    watcher w = {.stops_at = 0.4};
    wend_map *map = wend_navmesh_create(&(wend_navmesh_options){
        .floors = true, .axes = WEND_Y_UP, .progress = watch_progress, .context = &w});
    const wend_mesh mesh = storeys_mesh(level);
    assert_status(wend_navmesh_add_mesh(map, &mesh, NULL), WEND_ERROR_STATE);
    assert_mentions(wend_map_error(map), "cancelled");
    assert_true(w.done >= 0.4 && w.done < 0.6);
    assert_int_equal(wend_navmesh_tiles(map, NULL, 0), 0);
    w.stops_at = 2;
    assert_status(wend_navmesh_add_mesh(map, &mesh, NULL), WEND_OK);
    assert_true(w.done == 1);
    assert_int_equal(wend_mover_region_count(wend_map_default_mover(map)), 1);
    wend_map_destroy(map);
    free(level);
}

TEST(a_link_that_a_rebuild_leaves_alone_keeps_its_id_and_state) {
    storeys *level = new_field(24);
    storeys_box(level, (wend_vec){1, 0, 1}, (wend_vec){4, 2, 4});
    wend_map *map = storeys_build(level, (wend_navmesh_options){.rules.max_descent = 3});
    wend_link_info links[2];
    const int64_t count = wend_map_links(map, NULL, links, 1);
    assert_true(count >= 4 && links[0].kind == WEND_KIND_DROP && links[0].one_way);
    assert_status(wend_link_set_enabled(map, links[0].id, false), WEND_OK);
    level->count = 0;
    storeys_box(level, (wend_vec){7, 0, 7}, (wend_vec){7.1, 9, 7.1});
    const wend_mesh pole = storeys_mesh(level);
    assert_status(wend_navmesh_add_mesh(map, &pole, NULL), WEND_OK);
    assert_int_equal(wend_map_links(map, NULL, links + 1, 1), count);
    assert_true(links[1].id == links[0].id && !links[1].enabled);
    wend_map_destroy(map);
    free(level);
}

TEST(tiles_that_do_not_fit_are_refused_with_the_cause) {
    storeys *level = new_field(16);
    const wend_mesh mesh = storeys_mesh(level);
    wend_map *source = storeys_build(level, (wend_navmesh_options){0});
    const wend_rules large = {.radius = 0.5};
    assert_non_null(wend_mover_create(source, &large));
    static uint8_t bytes[SAVED_ROOM];
    size_t size = 0;
    const wend_tile_key key = wend_navmesh_tile_at(source, (wend_vec){9, 5, 1});
    assert_true(key.x == 1 && key.y == 0);
    assert_status(wend_navmesh_save_tile(source, (wend_tile_key){2, 0}, bytes, sizeof bytes, &size),
                  WEND_ERROR_NOT_FOUND);
    assert_status(wend_navmesh_save_tile(source, key, bytes, 10, &size), WEND_ERROR_LIMIT);
    assert_status(wend_navmesh_save_tile(source, key, bytes, sizeof bytes, &size), WEND_OK);
    assert_status(wend_navmesh_add_tile(source, bytes, size, NULL), WEND_ERROR_STATE);
    assert_status(wend_navmesh_remove_tile(source, key), WEND_ERROR_NOT_FOUND);

    const wend_navmesh_options others[] = {{.floors = true, .axes = WEND_Y_UP, .tile_size = 16},
                                           {.floors = true, .axes = WEND_Y_UP, .rules.slope = 30},
                                           {.floors = true, .axes = WEND_Y_UP}};
    const char *const causes[] = {"tile size", "same rules", ""};
    for (int i = 0; i < COUNT_OF(others); i++) {
        wend_map *map = wend_navmesh_create(&others[i]);
        assert_status(wend_navmesh_add_tile(map, bytes, size, NULL),
                      *causes[i] ? WEND_ERROR_ARGUMENT : WEND_OK);
        assert_mentions(wend_map_error(map), causes[i]);
        assert_status(wend_navmesh_add_tile(map, bytes, size - 1, NULL), WEND_ERROR_FORMAT);
        assert_status(wend_navmesh_add_mesh(map, &mesh, NULL),
                      *causes[i] ? WEND_OK : WEND_ERROR_STATE);
        assert_non_null(wend_mover_create(map, &large));
        assert_int_equal(wend_mover_create(map, &(wend_rules){.radius = 0.4}) != NULL,
                         *causes[i] != 0);
        wend_map_clear(map);
        assert_int_equal(wend_navmesh_tiles(map, NULL, 0), 0);
        wend_map_destroy(map);
    }
    wend_map_destroy(source);
    free(level);
}

TEST(hostile_triangles_and_damaged_tiles_do_no_harm) {
    for (int seed = 0; try_seed(seed, 60); seed++)
        try_wild_triangles(&(rng){.state = (uint64_t)seed}, 8, NULL);
}

TEST(a_mesh_recovers_from_any_failed_allocation) {
    for (int seed = 0; try_seed(seed, 1); seed++) {
        failing_allocator book = {0};
        try_wild_triangles(&(rng){.state = (uint64_t)seed + 4}, 3, &book);
        const int calls = book.calls;
        assert_true(calls > 100);
        for (int turn = 0; failing_allocator_try(&book, turn, calls); turn++) {
            try_wild_triangles(&(rng){.state = (uint64_t)seed + 4}, 3, &book);
            assert_int_equal(book.bytes, 0);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_edit_builds_only_the_tiles_that_it_is_near),
        cmocka_unit_test(a_build_reports_its_progress_and_can_be_cancelled),
        cmocka_unit_test(a_link_that_a_rebuild_leaves_alone_keeps_its_id_and_state),
        cmocka_unit_test(tiles_that_do_not_fit_are_refused_with_the_cause),
        cmocka_unit_test(hostile_triangles_and_damaged_tiles_do_no_harm),
        cmocka_unit_test(a_mesh_recovers_from_any_failed_allocation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
