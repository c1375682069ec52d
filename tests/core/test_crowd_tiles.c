// Tile crowds. Their poses are replayed, to prove that no two units ever meet.
#include "crowd/crowd.h"
#include "support/crowd_fuzz.h"

static const wend_crowd_options tiles = {.mode = WEND_CROWD_TILES};
static const wend_unit_options plain = {0};

typedef struct frame {
    wend_id ids[CROWD_FIXTURE_UNITS];
    wend_pose poses[CROWD_FIXTURE_UNITS];
    int count;
} frame;

static frame frame_of(const wend_crowd *crowd) {
    frame f;
    f.count = wend_crowd_units(crowd, f.ids, f.poses, CROWD_FIXTURE_UNITS);
    return f;
}

static void check_places_differ(const frame *f) {
    for (int i = 0; i < f->count; i++)
        for (int j = 0; j < i; j++)
            assert_false(same_place(f->poses[i].place, f->poses[j].place));
}

/// For frames of the same units, at most one step apart.
static void check_no_swap(const frame *before, const frame *after) {
    for (int i = 0; i < after->count; i++)
        for (int j = 0; j < i; j++)
            assert_false(same_place(before->poses[i].place, after->poses[j].place) &&
                         same_place(before->poses[j].place, after->poses[i].place));
}

/// On squares, two that swapped or crossed diagonals would come much nearer than this.
static void run_apart(crowd_fixture *t, int updates, double seconds) {
    for (int update = 0; update < updates; update++) {
        const frame before = frame_of(t->crowd);
        crowd_fixture_run(t, 1, seconds);
        const frame after = frame_of(t->crowd);
        check_places_differ(&after);
        check_no_swap(&before, &after);
        for (int i = 0; i < after.count; i++) {
            assert_true(gap_between(before.poses[i].position, after.poses[i].position) <=
                        1.001 * crowd_unit(t->crowd, (uint32_t)i)->core.speed * seconds);
            for (int j = 0; j < i; j++)
                assert_true(gap_between(after.poses[i].position, after.poses[j].position) > 0.3);
        }
    }
}

/// No two on one layer count as being at the same place, or hold the same cell.
static void check_bodies_apart(const wend_crowd *crowd) {
    FOR_EACH_UNIT (unit, crowd) {
        FOR_EACH_UNIT (other, crowd) {
            if (other->slot >= unit->slot || other->core.layer != unit->core.layer)
                continue;
            assert_false(coord_equals(unit->kinematics.coord, other->kinematics.coord));
            const wend_coord_box body = {unit->tile.at,
                                         coord_plus(unit->tile.at, unit->tile.extent)};
            const wend_coord_box theirs = {other->tile.at,
                                           coord_plus(other->tile.at, other->tile.extent)};
            assert_false(coord_boxes_meet(body, theirs));
        }
    }
}

TEST(no_two_share_a_place_in_any_world) {
    for (int seed = 0; try_seed(seed, 42); seed++) {
        crowd_fuzz *d = crowd_fuzz_create(seed, WEND_CROWD_TILES);
        for (int i = 0; i < CROWD_FUZZ_UNITS; i++)
            crowd_fuzz_add(d);
        for (int update = 0; update < 100; update++) {
            crowd_fuzz_update(d, roll_real(&d->dice, 0, seed % 2 ? 0.2 : 1.5));
            if (chance(&d->dice, 50))
                (update % 2 ? crowd_fuzz_command : crowd_fuzz_call)(d);
            if (chance(&d->dice, seed % 3 * 5))
                crowd_fuzz_edit(d);
            check_bodies_apart(d->crowd);
        }
        crowd_fuzz_destroy(d);
    }
}

TEST(no_two_swap_places_in_any_world) {
    for (int seed = 0; try_seed(seed, 42); seed++) {
        crowd_fuzz *d = crowd_fuzz_create(seed, WEND_CROWD_TILES);
        wend_crowd_destroy(d->crowd);
        d->options.whole_steps = true;
        d->crowd = wend_crowd_create(d->world->map, &d->options);
        for (int i = 0; i < CROWD_FUZZ_UNITS; i++)
            crowd_fuzz_add(d);
        for (int update = 0; update < 100; update++) {
            crowd_fuzz_call(d);
            const frame before = frame_of(d->crowd);
            crowd_fuzz_update(d, 0.3);
            const frame after = frame_of(d->crowd);
            check_no_swap(&before, &after);
        }
        crowd_fuzz_destroy(d);
    }
}

TEST(units_of_mixed_speeds_glide_and_never_pass_through_each_other) {
    for (int seed = 0; try_seed(seed, 30); seed++) {
        rng dice = {.state = (uint64_t)seed};
        crowd_fixture t = crowd_fixture_create("....... ....... ..#.2.. ...#3.. ....... ", tiles);
        for (int i = 0; i < 14; i++)
            crowd_fixture_add(&t, i % 7, i / 7,
                              (wend_unit_options){.speed = roll_real(&dice, 0.4, 3)});
        for (int i = 0; i < 100; i++) {
            const int unit = roll(&dice, 14);
            const int x = roll(&dice, 7);
            crowd_fixture_send(&t, unit, x, roll(&dice, 5));
            run_apart(&t, 8, roll_real(&dice, 0.01, 0.08));
        }
        crowd_fixture_destroy(&t);
    }
}

static crowd_fixture meet_head_on(const char *rows, double speed, double seconds) {
    crowd_fixture t = crowd_fixture_create(rows, tiles);
    crowd_fixture_send(&t, crowd_fixture_add(&t, 0, 0, plain), 6, 0);
    crowd_fixture_send(&t, crowd_fixture_add(&t, 6, 0, (wend_unit_options){.speed = speed}), 0, 0);
    run_apart(&t, (int)(150 / seconds), seconds);
    return t;
}

TEST(two_that_meet_head_on_pass_at_a_side_cell) {
    static const double speeds[] = {1, 0.6, 2.5};
    for (int i = 0; i < 6; i++) {
        crowd_fixture t = meet_head_on("....... ##.#### ", speeds[i / 2], i % 2 ? 0.25 : 1.0 / 60);
        assert_at(t.ground.map, crowd_fixture_pose(&t, 0), 6, 0);
        assert_at(t.ground.map, crowd_fixture_pose(&t, 1), 0, 0);
        for (int unit = 0; unit < 2; unit++)
            assert_int_equal(crowd_fixture_tally(&t, unit, WEND_EVENT_ARRIVED), 1);
        crowd_fixture_destroy(&t);
    }
}

TEST(without_a_side_cell_they_report_that_they_are_stuck) {
    crowd_fixture t = meet_head_on("....... ####### ", 1, 0.25);
    for (int unit = 0; unit < 2; unit++) {
        assert_true(crowd_fixture_tally(&t, unit, WEND_EVENT_STUCK) >= 1);
        assert_int_equal(crowd_fixture_pose(&t, unit).activity, WEND_ACTIVITY_STUCK);
    }
    assert_ok(wend_map_set_terrain(t.ground.map, wend_xy(2, 1), WEND_FLOOR));
    run_apart(&t, 400, 0.25);
    assert_at(t.ground.map, crowd_fixture_pose(&t, 0), 6, 0);
    assert_at(t.ground.map, crowd_fixture_pose(&t, 1), 0, 0);
    crowd_fixture_destroy(&t);
}

TEST(an_idle_unit_steps_aside_and_comes_back) {
    crowd_fixture t = crowd_fixture_create("....... ###.### ", tiles);
    crowd_fixture_send(&t, crowd_fixture_add(&t, 0, 0, plain), 6, 0);
    crowd_fixture_add(&t, 3, 0, plain);
    run_apart(&t, 200, 0.2);
    assert_at(t.ground.map, crowd_fixture_pose(&t, 0), 6, 0);
    assert_at(t.ground.map, crowd_fixture_pose(&t, 1), 3, 0);
    assert_int_equal(crowd_fixture_tally(&t, 1, WEND_EVENT_ARRIVED), 0);
    crowd_fixture_check_rest(&t);
    crowd_fixture_destroy(&t);
}

TEST(paths_go_round_an_immovable_unit) {
    crowd_fixture t = crowd_fixture_create("....... .#####. ....... ", tiles);
    crowd_fixture_send(&t, crowd_fixture_add(&t, 0, 0, plain), 6, 0);
    crowd_fixture_add(&t, 3, 0, (wend_unit_options){.immovable = true});
    for (int i = 0; i < 60; i++) {
        run_apart(&t, 1, 0.2);
        assert_at(t.ground.map, crowd_fixture_pose(&t, 1), 3, 0);
    }
    assert_at(t.ground.map, crowd_fixture_pose(&t, 0), 6, 0);
    crowd_fixture_send(&t, 1, 1, 0);
    run_apart(&t, 20, 0.2);
    assert_at(t.ground.map, crowd_fixture_pose(&t, 1), 1, 0);
    crowd_fixture_destroy(&t);
}

TEST(an_immovable_unit_that_falls_short_arrives_once) {
    crowd_fixture t = crowd_fixture_create("....#. ....#. ", tiles);
    crowd_fixture_send(
        &t, crowd_fixture_add(&t, 0, 0, (wend_unit_options){.immovable = true, .nearest = true}), 5,
        0);
    crowd_fixture_run(&t, 50, 0.5);
    assert_int_equal(crowd_fixture_tally(&t, 0, WEND_EVENT_ARRIVED), 1);
    assert_int_equal(crowd_fixture_tally(&t, 0, WEND_EVENT_NO_PATH), 0);
    crowd_fixture_destroy(&t);
}

TEST(a_group_settles_round_its_goal_and_rests) {
    crowd_fixture t =
        crowd_fixture_create("............ ............ ............ ............ ............ "
                             "............ ............ ",
                             tiles);
    for (int i = 0; i < 14; i++)
        crowd_fixture_send(&t, crowd_fixture_add(&t, i / 7, i % 7, plain), 8, 3);
    run_apart(&t, 400, 0.2);
    for (int i = 0; i < t.count; i++) {
        const wend_place place = crowd_fixture_pose(&t, i).place;
        assert_int_equal(crowd_fixture_tally(&t, i, WEND_EVENT_ARRIVED), 1);
        assert_true(hypot(place.x - 8, place.y - 3) < 3);
    }
    crowd_fixture_check_rest(&t);
    crowd_fixture_destroy(&t);
}

TEST(a_taken_place_and_a_huge_mover_are_refused) {
    crowd_fixture t = crowd_fixture_create(".... .... ", tiles);
    const wend_unit_options large = {.mover =
                                         wend_mover_create(t.ground.map, &(wend_rules){.size = 9})};
    crowd_fixture_add(&t, 0, 0, plain);
    assert_status(wend_unit_add(t.crowd, wend_xy(0, 0), NULL, NULL), WEND_ERROR_BLOCKED);
    assert_status(wend_unit_add(t.crowd, wend_xy(2, 0), &large, NULL), WEND_ERROR_UNSUPPORTED);
    assert_mentions(wend_crowd_error(t.crowd), "64 cells");
    assert_int_equal(wend_crowd_units(t.crowd, NULL, NULL, 0), 1);
    crowd_fixture_destroy(&t);
}

TEST(a_flyer_with_every_step_open_still_takes_a_link) {
    crowd_fixture t = {.ground = ascii_map_of(wend_volume_create(7, 3, 3, NULL))};
    wend_map_fill_terrain(t.ground.map, (wend_box){{3, 0, 0}, {3, 2, 2}}, WEND_WALL);
    assert_ok(wend_link_add(t.ground.map, wend_xyz(1, 1, 1), wend_xyz(5, 1, 1), 1, NULL, NULL));
    t.crowd = wend_crowd_create(t.ground.map, &tiles);
    crowd_fixture_send(&t, crowd_fixture_add(&t, 0, 0, plain), 6, 0);
    crowd_fixture_run(&t, 20, 0.5);
    assert_int_equal(crowd_fixture_tally(&t, 0, WEND_EVENT_ARRIVED), 1);
    crowd_fixture_destroy(&t);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_two_share_a_place_in_any_world),
        cmocka_unit_test(no_two_swap_places_in_any_world),
        cmocka_unit_test(units_of_mixed_speeds_glide_and_never_pass_through_each_other),
        cmocka_unit_test(two_that_meet_head_on_pass_at_a_side_cell),
        cmocka_unit_test(without_a_side_cell_they_report_that_they_are_stuck),
        cmocka_unit_test(an_idle_unit_steps_aside_and_comes_back),
        cmocka_unit_test(paths_go_round_an_immovable_unit),
        cmocka_unit_test(an_immovable_unit_that_falls_short_arrives_once),
        cmocka_unit_test(a_group_settles_round_its_goal_and_rests),
        cmocka_unit_test(a_taken_place_and_a_huge_mover_are_refused),
        cmocka_unit_test(a_flyer_with_every_step_open_still_takes_a_link),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
