// Triangles become the cells that they pass through, and no others.
#include "base/numbers.h"
#include "support/failing_allocator.h"
#include "support/random.h"
#include "support/solids.h"

static wend_mesh mesh_of(const wend_vec *corners, int triangles) {
    return (wend_mesh){corners, .vertex_count = 3 * triangles, .triangle_count = triangles,
                       .doubles = true};
}

static wend_vec cross(wend_vec u, wend_vec v) {
    return (wend_vec){u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z, u.x * v.y - u.y * v.x};
}

/// Whether a triangle meets a cube, by the thirteen axes that could separate them.
static bool meets_cube(const wend_vec *corners, wend_vec middle, double half) {
    wend_vec axes[13] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    axes[3] = cross(vec_minus(corners[1], corners[0]), vec_minus(corners[2], corners[0]));
    for (int i = 0; i < 9; i++)
        axes[4 + i] = cross(axes[i % 3], vec_minus(corners[(i / 3 + 1) % 3], corners[i / 3]));
    for (int i = 0; i < 13; i++) {
        const double reach = half * (fabs(axes[i].x) + fabs(axes[i].y) + fabs(axes[i].z));
        int above = 0;
        int below = 0;
        for (int k = 0; k < 3; k++) {
            above += vec_dot(axes[i], vec_minus(corners[k], middle)) > reach;
            below += vec_dot(axes[i], vec_minus(corners[k], middle)) < -reach;
        }
        if (above == 3 || below == 3)
            return false;
    }
    return true;
}

/// Many corners lie on the sides of cells, and some triangles are flat, lines or points.
static void roll_triangle(rng *dice, wend_vec corners[3], double reach) {
    const bool whole = chance(dice, 50);
    for (int i = 0; i < 3; i++) {
        double parts[3];
        for (int k = 0; k < 3; k++)
            parts[k] =
                whole ? floor(roll_real(dice, -reach, reach)) : roll_real(dice, -reach, reach);
        corners[i] =
            i > 0 && chance(dice, 10) ? corners[0] : (wend_vec){parts[0], parts[1], parts[2]};
    }
    if (chance(dice, 20))
        corners[1].z = corners[2].z = corners[0].z;
    if (chance(dice, 20))
        corners[1].x = corners[2].x = corners[0].x;
}

static wend_map *new_cube(wend_rules rules) {
    return wend_volume_create(12, 12, 12, &(wend_volume_options){{-6, -6, -6}, .rules = rules});
}

TEST(a_triangle_fills_what_it_passes_through_and_nothing_that_it_misses) {
    rng dice = {.state = 1};
    for (int round = 0; round < 300; round++) {
        wend_vec corners[3];
        roll_triangle(&dice, corners, round % 10 ? 8 : 100);
        wend_map *map = new_cube((wend_rules){0});
        const wend_mesh mesh = mesh_of(corners, 1);
        int64_t changed = -1;
        assert_status(wend_volume_add_mesh(map, &mesh, WEND_WALL, &changed), WEND_OK);
        for (int i = 0; i < 12 * 12 * 12; i++) {
            const wend_place cell = wend_xyz(i % 12 - 6, i / 12 % 12 - 6, i / 144 - 6);
            const bool filled = wend_map_terrain(map, cell) == WEND_WALL;
            changed -= filled;
            assert_int_equal(
                filled, meets_cube(corners, wend_map_to_world(map, cell), filled ? 0.502 : 0.498));
        }
        assert_int_equal(changed, 0);
        wend_map_destroy(map);
    }
}

TEST(no_route_crosses_a_triangle) {
    rng dice = {.state = 2};
    int detours = 0;
    for (int round = 0; round < 60; round++) {
        wend_vec corners[3 * 5];
        for (int i = 0; i < COUNT_OF(corners); i += 3)
            roll_triangle(&dice, corners + i, 8);
        const triangle_list list = {corners, 5};
        const wend_mesh mesh = mesh_of(corners, 5);
        wend_map *map = new_cube((wend_rules){.walks = round % 2, .size = 1 + round / 2 % 2});
        assert_status(wend_volume_add_mesh(map, &mesh, WEND_WALL, NULL), WEND_OK);
        for (int i = 0; i < 10; i++) {
            wend_place ends[2] = {{0}};
            for (int k = 0; k < 2; k++)
                wend_mover_snap(wend_map_default_mover(map),
                                wend_map_to_world(map, roll_place(&dice, wend_map_bounds(map))),
                                HUGE_VAL, &ends[k]);
            detours +=
                check_route(map, ends[0], ends[1], meets_triangle, &list) < WEND_IMPASSABLE &&
                meets_triangle(&list, wend_map_to_world(map, ends[0]),
                               wend_map_to_world(map, ends[1]));
        }
        wend_map_destroy(map);
    }
    assert_true(detours > 30);
}

/// A floor at a height of 0.3, and a ramp up from it. Each vertex has a fourth number; y is up.
static const float ramp[6][4] = {{0, 0.3F, 0, NAN}, {0, 0.3F, 1, NAN}, {1, 0.3F, 0, NAN},
                                 {1, 0.3F, 1, NAN}, {2, 1.3F, 0, NAN}, {2, 1.3F, 1, NAN}};
static const uint16_t ramp_indices[] = {0, 1, 2, 2, 1, 3, 2, 3, 4, 4, 3, 5};
static const wend_mesh ramp_mesh = {ramp, ramp_indices, 6, 4, sizeof *ramp, .short_indices = true};
static const wend_volume_options ramp_options = {
    .frame = {.cell_size = {0.1, 0, 0}, .axes = WEND_Y_UP}, .rules = {.walks = true, .height = 5}};

TEST(a_walker_stands_on_the_triangles_and_nowhere_else) {
    wend_map *map = wend_volume_from_mesh(&ramp_mesh, &ramp_options);
    const wend_mover *walker = wend_map_default_mover(map);
    assert_place(wend_map_bounds(map).min, -1, -1, 1);
    assert_int_equal(wend_mover_open_count(walker), 20 * 10);
    wend_search *search = wend_search_create(map, NULL);
    wend_path path;
    assert_status(wend_find(search, wend_xyz(0, 5, 3), wend_xyz(19, 5, 13), NULL, &path),
                  WEND_FOUND);
    assert_cost(path.cost, 9 + 10 * sqrt(2));
    wend_search_destroy(search);
    wend_map_destroy(map);
}

TEST(a_huge_floor_takes_only_the_cells_on_the_map) {
    const wend_vec corners[3] = {{-1e11, -1e11, 0}, {1e11, -1e11, 0}, {0, 1e11, 0}};
    const wend_mesh mesh = mesh_of(corners, 1);
    wend_map *map = new_cube((wend_rules){0});
    int64_t changed = 0;
    assert_status(wend_volume_add_mesh(map, &mesh, WEND_WALL, &changed), WEND_OK);
    assert_int_equal(changed, 12 * 12);
    assert_int_equal(wend_map_terrain(map, wend_xyz(5, -6, -1)), WEND_WALL);
    assert_int_equal(wend_mover_region_count(wend_map_default_mover(map)), 2);
    wend_map_destroy(map);
}

static void check_refused(wend_map *map, wend_mesh mesh, wend_status status, const char *cause) {
    const uint64_t revision = wend_map_revision(map);
    assert_status(wend_volume_add_mesh(map, &mesh, WEND_WALL, NULL), status);
    assert_mentions(wend_map_error(map), cause);
    assert_int_equal(wend_map_revision(map), revision);
    assert_int_equal(wend_map_terrain(map, wend_xyz(0, 0, 0)), WEND_FLOOR);
}

TEST(a_bad_mesh_changes_nothing) {
    wend_vec corners[6] = {{0, 0, 0.5}, {999, 0, 0.5}, {0, 999, 0.5}, {0, NAN, 0}};
    wend_map *map = wend_volume_create(1000, 1000, 8, NULL);
    check_refused(map, mesh_of(corners, 2), WEND_ERROR_ARGUMENT, "vertex 3, of triangle 1");
    corners[3].y = 1e300;
    check_refused(map, mesh_of(corners, 2), WEND_ERROR_LIMIT, "cells away");
    check_refused(map, mesh_of(corners, -1), WEND_ERROR_ARGUMENT, "negative");
    check_refused(map, mesh_of(NULL, 1), WEND_ERROR_ARGUMENT, "NULL");
    check_refused(map, (wend_mesh){corners, NULL, 5, 2, .stride = 8}, WEND_ERROR_ARGUMENT,
                  "stride");
    check_refused(map, (wend_mesh){.reserved = {1}}, WEND_ERROR_ARGUMENT, "reserved");
    uint32_t indices[3000];
    for (int i = 0; i < COUNT_OF(indices); i++)
        indices[i] = (uint32_t)i % 3;
    wend_mesh many = {corners, indices, 3, 1000, .doubles = true};
    check_refused(map, many, WEND_ERROR_LIMIT, "larger cells");
    indices[4] = 3;
    check_refused(map, many, WEND_ERROR_ARGUMENT, "triangle 1 uses vertex 3");
    wend_map_destroy(map);

    map = wend_grid_create(4, 4, NULL);
    check_refused(map, mesh_of(corners, 1), WEND_ERROR_UNSUPPORTED, "meshes");
    wend_map_destroy(map);
    wend_error error;
    assert_null(wend_volume_from_mesh(&(wend_mesh){0}, &(wend_volume_options){.error = &error}));
    assert_mentions(error.message, "no triangles");
}

TEST(a_lack_of_memory_changes_nothing) {
    wend_status status = WEND_ERROR_MEMORY;
    int failures = 0;
    for (; status != WEND_OK; failures++) {
        failing_allocator book = {0};
        wend_volume_options options = ramp_options;
        options.allocator = failing_allocator_allocator(&book);
        wend_map *map = wend_volume_create(24, 24, 24, &options);
        const size_t bytes = book.bytes;
        book.fail_at = book.calls + failures / 2 + 1;
        book.drought = failures % 2 * 1000;
        status = wend_volume_add_mesh(map, &ramp_mesh, WEND_WALL, NULL);
        assert_int_equal(wend_map_terrain(map, wend_xyz(0, 0, 2)), status == WEND_OK);
        assert_true(status == WEND_OK || (status == WEND_ERROR_MEMORY && book.bytes == bytes));
        wend_map_destroy(map);
        book =
            (failing_allocator){book.bytes, .fail_at = failures / 2 + 1, .drought = book.drought};
        wend_map_destroy(wend_volume_from_mesh(&ramp_mesh, &options));
        assert_int_equal(book.bytes, 0);
    }
    assert_true(failures > 10);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_triangle_fills_what_it_passes_through_and_nothing_that_it_misses),
        cmocka_unit_test(no_route_crosses_a_triangle),
        cmocka_unit_test(a_walker_stands_on_the_triangles_and_nowhere_else),
        cmocka_unit_test(a_huge_floor_takes_only_the_cells_on_the_map),
        cmocka_unit_test(a_bad_mesh_changes_nothing),
        cmocka_unit_test(a_lack_of_memory_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
