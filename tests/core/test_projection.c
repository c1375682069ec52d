// A projected grid against its plain twin, and hexes with a side of their own.
#include "support/check.h"

static const wend_frame slanted = {
    .origin = {40, -3, 0}, .cell_size = {2, 2, 0}, .projection = {1, -1, 0.5, 0.5}};
static const wend_frame upright = {.cell_size = {2, 2, 0}};

static wend_vec project(wend_vec v) {
    return (wend_vec){v.x - v.y, (v.x + v.y) / 2, 0};
}

static void check_near(wend_vec actual, wend_vec expected, wend_vec origin) {
    assert_true(fabs(actual.x - origin.x - expected.x) < 1e-4);
    assert_true(fabs(actual.y - origin.y - expected.y) < 1e-4);
}

static wend_map *walled_grid(wend_frame frame) {
    wend_map *map = wend_grid_create(9, 7, &(wend_grid_options){.frame = frame});
    assert_status(wend_map_fill_terrain(map, wend_rect(4, 0, 4, 4), WEND_WALL), WEND_OK);
    return map;
}

TEST(units_of_every_mode_walk_the_same_ground) {
    for (wend_crowd_mode mode = WEND_CROWD_PATHS; mode <= WEND_CROWD_SWARM; mode++) {
        wend_map *maps[2] = {walled_grid(upright), walled_grid(slanted)};
        wend_crowd *crowds[2];
        wend_field *fields[2];
        wend_id units[2];
        wend_pose poses[2];
        const wend_place goal = wend_xy(7, 1);
        for (int i = 0; i < 2; i++) {
            crowds[i] = wend_crowd_create(maps[i], &(wend_crowd_options){.mode = mode});
            fields[i] = wend_field_create(maps[i], NULL);
            assert_true(wend_field_flow(fields[i], &goal, NULL, 1, NULL) >= 0);
            assert_status(wend_unit_add(crowds[i], wend_xy(1, 1), NULL, &units[i]), WEND_OK);
            assert_status(mode >= WEND_CROWD_FREE ? wend_unit_flow(crowds[i], units[i], fields[i])
                                                  : wend_unit_go(crowds[i], units[i], goal),
                          WEND_OK);
        }
        for (int tick = 0; tick < 150; tick++) {
            for (int i = 0; i < 2; i++) {
                wend_crowd_update(crowds[i], 0.13);
                wend_unit_pose(crowds[i], units[i], &poses[i]);
            }
            check_near(poses[1].position, project(poses[0].position), slanted.origin);
            check_near(poses[1].velocity, project(poses[0].velocity), (wend_vec){0});
            assert_int_equal(poses[1].facing8, poses[0].facing8);
        }
        assert_int_equal(poses[1].activity, WEND_ACTIVITY_ARRIVED);
        for (int i = 0; i < 2; i++) {
            wend_crowd_destroy(crowds[i]);
            wend_field_destroy(fields[i]);
            wend_map_destroy(maps[i]);
        }
    }
}

TEST(a_saved_frame_keeps_its_projection_and_its_side) {
    wend_grid_options options = {.tiling = WEND_HEX_EVEN_Q, .frame = slanted};
    options.frame.hex_side = 0.3;
    options.frame.centered = options.frame.flip_rows = true;
    wend_map *map = wend_grid_create(4, 3, &options);
    char bytes[1024];
    size_t size = 0;
    assert_status(wend_map_save(map, NULL, bytes, sizeof bytes, &size), WEND_OK);
    wend_map *copy = wend_map_load(bytes, size, NULL);
    assert_non_null(copy);
    const wend_vec first = wend_map_to_world(map, wend_xy(0, 2));
    const wend_vec last = wend_map_to_world(map, wend_xy(3, 0));
    check_near((wend_vec){(first.x + last.x) / 2, (first.y + last.y) / 2, 0}, slanted.origin,
               (wend_vec){0});
    const wend_vec again = wend_map_to_world(copy, wend_xy(3, 0));
    assert_true(again.x == last.x && again.y == last.y);
    wend_map_destroy(copy);
    wend_map_destroy(map);
}

TEST(a_frame_that_makes_no_sense_is_refused) {
    wend_error error = {0};
    assert_null(wend_grid_create(
        2, 2, &(wend_grid_options){.frame.projection = {1, 2, 2, 4}, .error = &error}));
    assert_mentions(error.message, "flatten");
    assert_null(
        wend_grid_create(2, 2, &(wend_grid_options){.frame.hex_side = 0.5, .error = &error}));
    assert_mentions(error.message, "needs a hex grid");
    assert_null(wend_grid_create(
        2, 2, &(wend_grid_options){.tiling = WEND_HEX_ODD_R, .frame.hex_side = 2}));
    assert_null(
        wend_volume_create(2, 2, 2, &(wend_volume_options){.frame = slanted, .error = &error}));
    assert_mentions(error.message, "only a flat grid");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(units_of_every_mode_walk_the_same_ground),
        cmocka_unit_test(a_saved_frame_keeps_its_projection_and_its_side),
        cmocka_unit_test(a_frame_that_makes_no_sense_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
