// Checking and repairing a path that has been kept.
#include "support/ascii_map.h"

TEST(a_repair_takes_no_search_while_the_rest_is_good) {
    ascii_map s = ascii_map_grid(".... ###. .... ", NULL);
    ascii_map_find(&s, wend_xy(0, 0), wend_xy(0, 2));
    const double cost = s.path.cost - s.path.steps[0].cost;
    wend_map_set_terrain(s.map, wend_xy(1, 0), WEND_WALL);
    assert_status(wend_path_check(s.map, &s.path, 0, NULL, NULL), WEND_STALE);
    assert_status(wend_path_repair(s.search, &s.path, s.path.points[1], NULL, &s.path), WEND_FOUND);
    assert_cost(s.path.cost, cost);
    assert_int_equal(s.path.expanded, 0);
    ascii_map_destroy(&s);
}

TEST(a_repair_sees_that_a_thin_wall_now_hides_the_goal) {
    ascii_map s = ascii_map_grid("... "
                                 "... ",
                                 &(wend_grid_options){.rules.moves = 4});
    s.query.next_to = true;
    assert_finds(&s, 0, 0, 2, 0, "found 1");
    wend_grid_set_side(s.map, wend_xy(1, 0), WEND_EAST, WEND_SIDE_WALL);
    wend_path_repair(s.search, &s.path, wend_xy(0, 0), &s.query, &s.path);
    assert_cost(s.path.cost, 3);
    ascii_map_destroy(&s);
}

TEST(a_path_from_before_a_save_is_not_trusted_on_the_loaded_map) {
    ascii_map s = ascii_map_grid("..... ", NULL);
    assert_finds(&s, 0, 0, 4, 0, "found 4");
    wend_map_set_terrain(s.map, wend_xy(2, 0), WEND_WALL);
    uint8_t bytes[1024];
    size_t size;
    assert_status(wend_map_save(s.map, NULL, bytes, sizeof bytes, &size), WEND_OK);
    ascii_map loaded = ascii_map_of(wend_map_load(bytes, size, NULL));
    // Its revision passes the old path's, and stays clear of it.
    for (uint64_t revision = 0; revision < 8; revision++) {
        s.path.revision = revision;
        assert_status(wend_path_check(loaded.map, &s.path, 0, NULL, NULL), WEND_STALE);
        assert_status(wend_path_repair(loaded.search, &s.path, wend_xy(0, 0), NULL, &loaded.path),
                      WEND_UNREACHABLE);
    }
    ascii_map_destroy(&loaded);
    ascii_map_destroy(&s);
}

TEST(nor_is_one_of_another_mover_or_of_an_overlay) {
    ascii_map s = ascii_map_grid("..2.. ..... ", NULL);
    wend_mover *dry = wend_mover_create(s.map, NULL);
    wend_mover_set_terrain_cost(dry, 2, WEND_IMPASSABLE);
    assert_finds(&s, 0, 0, 2, 0, "found 3");
    assert_status(wend_path_check(s.map, &s.path, -1, NULL, NULL), WEND_OK);
    assert_status(wend_path_check(s.map, &s.path, 0, &(wend_query){.mover = dry}, NULL),
                  WEND_STALE);

    wend_overlay *units = wend_overlay_create(s.map, NULL);
    wend_overlay_set(units, wend_xy(1, 1), WEND_MARK_BLOCKED, 0);
    s.query.overlay = units;
    assert_finds(&s, 0, 1, 2, 1, "found 5");
    assert_status(wend_path_repair(s.search, &s.path, wend_xy(0, 1), NULL, &s.path), WEND_FOUND);
    assert_cost(s.path.cost, 2);
    wend_overlay_destroy(units);
    ascii_map_destroy(&s);
}

TEST(a_repair_keeps_its_goal_through_an_error) {
    ascii_map s = ascii_map_grid("..... ", NULL);
    const wend_place here = wend_xy(2, 0);
    assert_status(wend_path_repair(s.search, &(wend_path){0}, here, NULL, &s.path),
                  WEND_ERROR_ARGUMENT);
    const wend_place goals[] = {{0, 0, 0}, {3, 0, 0}};
    assert_status(wend_find_any(s.search, here, goals, 2, NULL, &s.path), WEND_FOUND);
    wend_map_begin_edit(s.map);
    assert_status(wend_path_repair(s.search, &s.path, here, NULL, &s.path), WEND_ERROR_STATE);
    assert_true(s.path.cost == WEND_IMPASSABLE);
    wend_map_end_edit(s.map);
    assert_status(wend_path_repair(s.search, &s.path, here, NULL, &s.path), WEND_FOUND);
    assert_string_equal(ascii_map_points(&s), "2,0 3,0");
    assert_int_equal(s.path.goal_index, 1);
    ascii_map_destroy(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_repair_takes_no_search_while_the_rest_is_good),
        cmocka_unit_test(a_repair_sees_that_a_thin_wall_now_hides_the_goal),
        cmocka_unit_test(a_path_from_before_a_save_is_not_trusted_on_the_loaded_map),
        cmocka_unit_test(nor_is_one_of_another_mover_or_of_an_overlay),
        cmocka_unit_test(a_repair_keeps_its_goal_through_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
