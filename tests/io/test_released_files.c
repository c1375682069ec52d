// What users have stored must open in every later release.
#include "command.h"

// To pin another file, bake it into that folder, and add a line that asks something of it.
TEST(files_of_version_1_still_open) {
    static const command_case cases[] = {
        {"wend path " KEPT "v1-grid.wend", 0, "1,1 to 30,4 costs 40.48528 ", ""},
        {"wend info " KEPT "v1-grid.wend --json", 0,
         "\"kinds\":[{\"name\":\"door\",\"factor\":3,\"uses\":1}]", ""},
        {"wend path " KEPT "v1-labels.wend --from 58,15 --to 25,8", 0,
         "35.89949 in 33 steps (method: labels", ""},
        {"wend path " KEPT "v1-landmarks.wend", 0, "56.79899 in 51 steps (method: landmarks", ""},
        {"wend info " KEPT "v1-walls.wend --json", 0, "\"name\":\"#\",\"cost\":null", ""},
        {"wend path " KEPT "v1-hex.wend", 0, "0,0 to 9,4 costs 4 ", ""},
        {"wend path " KEPT "v1-volume.wend --from 0,1,0 --to 7,1,0", 0, "costs 10.40492 ", ""},
        {"wend path " KEPT "v1-graph.wend --from gate --to docks", 0,
         "market, tower (stairs), link to docks (rope)", ""},
    };
    check_commands(cases, COUNT_OF(cases));
}

/// It holds what no level file can: user data, a removed link, and a second mover, a slow knight.
TEST(a_game_s_own_file_of_version_1_still_opens) {
    wend_level *level = wend_level_load(KEPT "v1-game.wend", NULL);
    assert_string_equal(draw_level(level), "..3.\n..#.\n4...\n");
    wend_map *map = wend_level_map(level);
    const wend_query query = {.mover = wend_map_mover(map, 1)};
    wend_search *search = wend_search_create(map, NULL);
    wend_path path;
    assert_status(wend_find(search, wend_xy(0, 0), wend_xy(1, 2), &query, &path), WEND_FOUND);
    assert_cost(path.cost, 5);
    assert_cost(wend_mover_terrain_speed(query.mover, WEND_FLOOR), 0.5);
    assert_int_equal(wend_map_data(map, wend_xy(3, 2)), 77);
    assert_status(wend_link_remove(map, 1), WEND_ERROR_NOT_FOUND);
    assert_status(wend_link_remove(map, 2), WEND_OK);
    wend_search_destroy(search);
    wend_level_destroy(level);
}

/// Each file is a map whose attachment is a crowd of four, on their way round a wall. The first
/// follows a flow, except among tiles; the last is held; and a fifth has been removed.
static void check_crowd(const char *path, wend_vec second) {
    uint8_t bytes[4096];
    wend_attachment saved;
    wend_map *map = wend_map_load(bytes, read_bytes(path, bytes, sizeof bytes),
                                  &(wend_load_options){.attachment = &saved});
    wend_field *flow = wend_field_create(map, NULL);
    assert_status(wend_field_flow(flow, &(wend_place){11, 0, 0}, NULL, 1, NULL), WEND_OK);
    const wend_field *fields[] = {flow};
    const wend_crowd_parts parts = {.fields = fields, .field_count = 1};
    wend_crowd *crowd = wend_crowd_create(map, NULL);
    assert_status(wend_crowd_restore(crowd, &parts, saved.bytes, saved.size), WEND_OK);

    wend_pose poses[4];
    assert_int_equal(wend_crowd_units(crowd, NULL, poses, 4), 4);
    assert_cost(poses[1].position.x, second.x);
    assert_cost(poses[1].position.y, second.y);
    assert_status(wend_unit_stop(crowd, 0x80000005), WEND_ERROR_NOT_FOUND);
    for (int tick = 0; tick < 2000; tick++) {
        if (tick == 100) {
            wend_crowd_units(crowd, NULL, poses, 4);
            assert_true(poses[3].place.x < 6);
            assert_status(wend_unit_hold(crowd, 0x80000004, false), WEND_OK);
        }
        assert_status(wend_crowd_update(crowd, 0.1), WEND_OK);
    }
    wend_crowd_units(crowd, NULL, poses, 4);
    for (int i = 0; i < 4; i++) {
        assert_int_equal(poses[i].tag, 70 + i);
        assert_int_equal(poses[i].activity, WEND_ACTIVITY_ARRIVED);
        assert_int_equal(poses[i].place.x, 11);
        assert_int_equal(poses[i].place.y, 2 * i);
    }
    wend_crowd_destroy(crowd);
    wend_field_destroy(flow);
    wend_map_destroy(map);
}

TEST(crowds_of_version_1_still_walk_to_their_goals) {
    check_crowd(KEPT "v1-crowd-paths.wend", (wend_vec){2.1, 1.5, 0});
    check_crowd(KEPT "v1-crowd-tiles.wend", (wend_vec){2.1, 1.5, 0});
    check_crowd(KEPT "v1-crowd-free.wend", (wend_vec){2.1, 1.5, 0});
    check_crowd(KEPT "v1-crowd-swarm.wend", (wend_vec){1.685786, 2.5, 0});
}

/// Two units march in a line, a third has a waypoint queued, and a fourth, of another team, stays
/// within 2 of that one.
static void check_army(const char *path) {
    static uint8_t bytes[1 << 14];
    wend_attachment saved;
    wend_map *map = wend_map_load(bytes, read_bytes(path, bytes, sizeof bytes),
                                  &(wend_load_options){.attachment = &saved});
    wend_crowd *crowd = wend_crowd_create(map, NULL);
    assert_status(wend_crowd_restore(crowd, NULL, saved.bytes, saved.size), WEND_OK);
    for (int tick = 0; tick < 400; tick++)
        assert_status(wend_crowd_update(crowd, 0.1), WEND_OK);
    wend_id ids[4];
    wend_pose poses[4];
    wend_unit_options options;
    assert_int_equal(wend_crowd_units(crowd, ids, poses, 4), 4);
    for (int i = 0; i < 4; i++) {
        wend_unit_get_options(crowd, ids[i], &options);
        assert_true(options.tag == 70U + (unsigned)i && options.team == (i == 3) &&
                    options.acceleration == (i == 2 ? 3 : 0));
        assert_true(poses[i].activity == WEND_ACTIVITY_ARRIVED && !poses[i].partial);
    }
    assert_true(poses[0].place.x == 12 && poses[1].place.x == 12 &&
                poses[0].place.y * poses[1].place.y == 3);
    assert_true(poses[2].place.x == 15 && poses[2].place.y == 8 && poses[3].place.x >= 12);
    wend_crowd_destroy(crowd);
    wend_map_destroy(map);
}

TEST(crowds_of_version_2_still_carry_out_their_orders) {
    check_army(KEPT "v2-crowd-paths.wend");
    check_army(KEPT "v2-crowd-tiles.wend");
    check_army(KEPT "v2-crowd-free.wend");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(files_of_version_1_still_open),
        cmocka_unit_test(a_game_s_own_file_of_version_1_still_opens),
        cmocka_unit_test(crowds_of_version_1_still_walk_to_their_goals),
        cmocka_unit_test(crowds_of_version_2_still_carry_out_their_orders),
    };
    return RUN_IN_SCRATCH(tests);
}
