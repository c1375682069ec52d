// Saving and loading navigation meshes.
#include "support/failing_allocator.h"

typedef struct saved {
    uint8_t bytes[1 << 14];
    size_t size;
} saved;

typedef struct yard {
    wend_map *map;
    wend_id crate, gone, link;
} yard;

static wend_place at(const wend_map *map, double x, double z) {
    return wend_navmesh_place(map, (wend_vec){x, 0, z});
}

static yard make_yard(void) {
    static const wend_vec outline[] = {{0, 0, 0}, {20, 0, 0}, {20, 0, 12}, {0, 0, 10}};
    const wend_object crate = {WEND_RECTANGLE, true, .position = {9, 0, 4}, .size = {2, 6, 0}};
    const wend_object pond = {WEND_RECTANGLE, .cost = 1, .position = {14, 0, 5}, .size = {3, 9, 0}};
    yard y = {.map = wend_navmesh_create(&(wend_navmesh_options){.precision = 0.001,
                                                                 .origin = {3, 2, 1},
                                                                 .axes = WEND_Y_UP,
                                                                 .flip_rows = true,
                                                                 .rules.radius = 0.25})};
    assert_status(wend_navmesh_add_outline(y.map, outline, 4, NULL), WEND_OK);
    assert_status(wend_object_add(y.map, &crate, &y.gone), WEND_OK);
    assert_status(wend_object_add(y.map, &crate, &y.crate), WEND_OK);
    assert_status(wend_navmesh_add_area(y.map, &pond, 4, -3, NULL), WEND_OK);
    assert_status(wend_object_remove(y.map, y.gone), WEND_OK);
    assert_status(wend_object_move(y.map, y.crate, (wend_vec){8, 0, 5}, 17), WEND_OK);
    assert_status(wend_link_add(y.map, at(y.map, 2, 8), at(y.map, 18, 9), 16, NULL, &y.link),
                  WEND_OK);
    wend_mover_set_terrain_cost(wend_map_default_mover(y.map), 4, 2.5);
    wend_mover *wide = wend_mover_create(y.map, &(wend_rules){.radius = 0.5});
    wend_mover_set_terrain_cost(wide, 4, WEND_IMPASSABLE);
    return y;
}

static saved save(const wend_map *map) {
    saved file;
    assert_status(wend_map_save(map, NULL, file.bytes, sizeof file.bytes, &file.size), WEND_OK);
    return file;
}

static void check_same(const wend_map *a, const wend_map *b) {
    const saved files[2] = {save(a), save(b)};
    assert_int_equal(files[0].size, files[1].size);
    assert_memory_equal(files[0].bytes, files[1].bytes, files[0].size);
    wend_search *searches[2] = {wend_search_create(a, NULL), wend_search_create(b, NULL)};
    for (int32_t i = 0; i < 16; i++) {
        wend_path paths[2];
        for (int32_t side = 0; side < 2; side++) {
            const wend_map *map = side ? b : a;
            assert_status(
                wend_find(searches[side], at(map, 1, 1 + i / 2.0), at(map, 19, 9 - i / 2.0),
                          &(wend_query){.mover = wend_map_mover(map, i % 2)}, &paths[side]),
                WEND_FOUND);
        }
        assert_true(paths[0].cost == paths[1].cost && paths[0].expanded == paths[1].expanded);
        assert_int_equal(paths[0].count, paths[1].count);
        assert_memory_equal(paths[0].points, paths[1].points,
                            (size_t)paths[0].count * sizeof(wend_place));
    }
    wend_search_destroy(searches[0]);
    wend_search_destroy(searches[1]);
}

TEST(a_loaded_mesh_gives_the_same_bits_and_takes_the_old_ids) {
    const yard y = make_yard();
    const saved file = save(y.map);
    wend_map *loaded = wend_map_load(file.bytes, file.size, NULL);
    assert_non_null(loaded);
    check_same(y.map, loaded);
    wend_id ids[2];
    for (int32_t i = 0; i < 2; i++) {
        wend_map *map = i ? loaded : y.map;
        const wend_object post = {WEND_CIRCLE, true, .position = {4, 0, 4}, .radius = 1};
        assert_status(wend_object_remove(map, y.gone), WEND_ERROR_NOT_FOUND);
        assert_status(wend_object_move(map, y.crate, (wend_vec){7, 0, 5}, -40), WEND_OK);
        assert_status(wend_link_set_cost(map, y.link, 3), WEND_OK);
        assert_status(wend_object_add(map, &post, &ids[i]), WEND_OK);
    }
    assert_true(ids[0] == ids[1]);
    check_same(y.map, loaded);
    wend_map_destroy(loaded);
    wend_map_destroy(y.map);
}

TEST(a_mesh_with_no_shapes_is_saved_too) {
    wend_map *map = wend_navmesh_create(NULL);
    const saved file = save(map);
    wend_map *loaded = wend_map_load(file.bytes, file.size, NULL);
    assert_int_equal(wend_map_type_of(loaded), WEND_MAP_NAVMESH);
    wend_map_destroy(loaded);
    wend_map_destroy(map);
}

TEST(damaged_bytes_are_refused_and_forged_ones_are_refused_or_safe) {
    const yard y = make_yard();
    const saved file = save(y.map);
    int refused = 0;
    for (size_t i = 0; i < 2 * file.size; i++) {
        saved damaged = file;
        wend_error error = {0};
        const wend_load_options options = {.error = &error};
        damaged.bytes[i / 2] ^= i % 2 ? 0x40 : 0x01;
        assert_null(wend_map_load(damaged.bytes, file.size, &options));
        assert_null(wend_map_load(file.bytes, i / 2, &options));
        mend_checksum(damaged.bytes, file.size);
        wend_map *map = wend_map_load(damaged.bytes, file.size, &options);
        assert_status(error.status, WEND_ERROR_FORMAT);
        refused += !map && strstr(error.message, "its shapes");
        if (!map)
            continue;
        wend_search *search = wend_search_create(map, NULL);
        wend_find(search, at(map, 1, 1), at(map, 19, 9), NULL, &(wend_path){0});
        wend_search_destroy(search);
        wend_map_clear(map);
        wend_map_destroy(map);
    }
    // No end of the twelve edges can move alone.
    assert_true(refused >= 2 * 12 * 32);
    wend_map_destroy(y.map);
}

TEST(loading_survives_each_failed_allocation) {
    const yard y = make_yard();
    const saved file = save(y.map);
    for (int call = 1, refusals = 1; refusals > 0; call++) {
        failing_allocator book = {.fail_at = call};
        wend_error error = {0};
        wend_map *map = wend_map_load(
            file.bytes, file.size,
            &(wend_load_options){.allocator = failing_allocator_allocator(&book), .error = &error});
        refusals = book.refusals;
        book.fail_at = 0;
        if (map)
            check_same(y.map, map);
        else
            check_starved(&error);
        wend_map_destroy(map);
        assert_int_equal(book.bytes, 0);
    }
    wend_map_destroy(y.map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_loaded_mesh_gives_the_same_bits_and_takes_the_old_ids),
        cmocka_unit_test(a_mesh_with_no_shapes_is_saved_too),
        cmocka_unit_test(damaged_bytes_are_refused_and_forged_ones_are_refused_or_safe),
        cmocka_unit_test(loading_survives_each_failed_allocation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
