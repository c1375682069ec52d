// Crowds on meshes with floors: drops, jumps and other links, edits, saving, and random scenes.
#include "support/bots.h"
#include "support/failing_allocator.h"

#include <stdlib.h>

#define LEAPER ((wend_rules){.max_descent = 4, .jump_length = 2, .jump_height = 1.2F})

/// A ledge 3 high, which ends at x = 10. With a `gap` above 0 a wall closes all of its edge but
/// that.
static bots *open_ledge(double gap, wend_rules rules, wend_crowd_options options) {
    bots *b = bots_new();
    storeys_floor(&b->level, (wend_vec){10, 0, 0}, (wend_vec){22, 0, 9});
    storeys_box(&b->level, (wend_vec){0, 0, 0}, (wend_vec){10, 3, 9});
    if (gap > 0) {
        storeys_box(&b->level, (wend_vec){9.8, 3, 0}, (wend_vec){10, 9, 4.5 - gap / 2});
        storeys_box(&b->level, (wend_vec){9.8, 3, 4.5 + gap / 2}, (wend_vec){10, 9, 9});
    }
    bots_open(b, rules, options);
    return b;
}

TEST(a_bot_goes_over_the_edge_before_it_drops) {
    FOR_EACH_MODE (options) {
        bots *b = open_ledge(0, LEAPER, options);
        int frames_in_air = 0;
        bots_send(b, bots_add(b, (wend_vec){5, 3, 4}, PLAIN_BOT), 1, (wend_vec){15, 0, 4});
        while (b->seconds < 6) {
            bots_step(b);
            const wend_vec at = b->poses->position;
            const bool is_in_air = at.y > 0.001 && at.y < 2.999;
            assert_true(at.y > 2.999 || at.x >= 10.3);
            assert_true(!is_in_air || (b->poses->on_link && b->poses->velocity.y < 0));
            frames_in_air += is_in_air;
        }
        assert_in_range(frames_in_air, 28, 31);
        assert_int_equal(bots_events(b, WEND_EVENT_LINK), 1);
        assert_int_equal(b->kinds[0], WEND_KIND_DROP);
        bots_expect_near(b, 0, 1, (wend_vec){15, 0, 4}, 0.01);
        bots_close(b);
    }
}

TEST(a_bot_rises_before_it_jumps_onto_a_ledge) {
    FOR_EACH_MODE (options) {
        bots *b = open_ledge(0, (wend_rules){.jump_height = 3.5F}, options);
        bots_send(b, bots_add(b, (wend_vec){15, 0, 4}, PLAIN_BOT), 1, (wend_vec){5, 3, 4});
        for (; b->seconds < 7; bots_step(b))
            assert_true(b->poses->position.y > 2.999 || b->poses->position.x >= 10.3);
        assert_int_equal(b->kinds[0], WEND_KIND_JUMP);
        bots_expect_near(b, 0, 1, (wend_vec){5, 3, 4}, 0.01);
        bots_close(b);
    }
}

TEST(a_bot_jumps_over_a_railing_and_not_through_it) {
    FOR_EACH_MODE (options) {
        bots *b = bots_new();
        storeys_floor(&b->level, (wend_vec){0, 0, 0}, (wend_vec){9, 0, 9});
        storeys_box(&b->level, (wend_vec){4.95, 0, 0}, (wend_vec){5.05, 0.9, 9});
        bots_open(b, LEAPER, options);
        bots_send(b, bots_add(b, (wend_vec){2, 0, 4}, PLAIN_BOT), 1, (wend_vec){8, 0, 4});
        for (; b->seconds < 5; bots_step(b))
            assert_true(b->poses->position.y > 0.89 || fabs(b->poses->position.x - 5) > 0.34);
        bots_expect_near(b, 0, 1, (wend_vec){8, 0, 4}, 0.01);
        bots_close(b);
    }
}

TEST(many_take_turns_at_one_drop_and_clear_its_landing) {
    bots *b = open_ledge(1, LEAPER, DISCS);
    bots_add_block(b, (wend_vec){10.5, 0, 3.7}, 2, 3);
    bots_send(b, bots_add_block(b, (wend_vec){3, 3, 2}, 5, 6), 30, (wend_vec){11, 0, 4.5});
    bots_settle(b, 90);
    bots_expect_near(b, 6, 30, (wend_vec){11, 0, 4.5}, 5);
    assert_int_equal(bots_events(b, WEND_EVENT_LINK), 30);
    bots_close(b);
}

TEST(two_groups_jump_one_gap_in_opposite_directions) {
    bots *b = bots_new();
    for (int side = -1; side <= 1; side += 2) {
        storeys_box(&b->level, (wend_vec){2.0 * side - 1.4, -1, -0.8},
                    (wend_vec){2.0 * side + 1.4, 0, 0.8});
        storeys_box(&b->level, (wend_vec){7.0 * side - 3.6, -1, -4},
                    (wend_vec){7.0 * side + 3.6, 0, 4});
    }
    bots_open(b, LEAPER, DISCS);
    bots_send(b, bots_add_block(b, (wend_vec){-8, 0, -1}, 2, 3), 6, (wend_vec){8, 0, 0});
    bots_send(b, bots_add_block(b, (wend_vec){7, 0, -1}, 2, 3), 6, (wend_vec){-8, 0, 0});
    bots_settle(b, 90);
    bots_expect_near(b, 0, 6, (wend_vec){8, 0, 0}, 2);
    bots_expect_near(b, 6, 6, (wend_vec){-8, 0, 0}, 2);
    bots_close(b);
}

static wend_vec find_landing_of(bots *b, int bot) {
    wend_vec points[16];
    bots_step(b);
    const int count = wend_unit_route(b->crowd, b->ids[bot], points, COUNT_OF(points));
    int first = 0;
    while (first + 1 < count && points[first].y > 1)
        first++;
    return points[first];
}

TEST(a_held_unit_on_the_landing_means_another_drop_or_a_wait) {
    for (int gap = 0; gap < 2; gap++) {
        bots *b = open_ledge(gap, LEAPER, DISCS);
        bots_send(b, bots_add(b, (wend_vec){5, 3, 4}, PLAIN_BOT), 1, (wend_vec){15, 0, 4});
        assert_ok(
            wend_unit_hold(b->crowd, b->ids[bots_add(b, find_landing_of(b, 0), PLAIN_BOT)], true));
        bots_run(b, 15);
        assert_int_equal(b->poses->activity, gap ? WEND_ACTIVITY_STUCK : WEND_ACTIVITY_ARRIVED);
        assert_ok(wend_unit_hold(b->crowd, b->ids[1], false));
        bots_settle(b, 10);
        bots_expect_near(b, 0, 1, (wend_vec){15, 0, 4}, 0.01);
        bots_close(b);
    }
}

TEST(a_bot_in_the_air_lands_whatever_happens) {
    FOR_EACH_MODE (options) {
        for (int event = 0; event < 4; event++) {
            bots *b = open_ledge(0, LEAPER, options);
            bots_send(b, bots_add(b, (wend_vec){8, 3, 4}, PLAIN_BOT), 1, (wend_vec){15, 0, 4});
            while (b->poses->position.y > 2.5)
                bots_step(b);
            const wend_vec under = {b->poses->position.x, 0, b->poses->position.z};
            if (event == 0)
                assert_ok(wend_unit_stop(b->crowd, b->ids[0]));
            if (event == 1)
                bots_send(b, 0, 1, (wend_vec){12, 0, 8});
            if (event == 2)
                assert_ok(wend_unit_knock_back(b->crowd, b->ids[0], (wend_vec){1, 0, 0}, 0.5));
            if (event == 3)
                assert_ok(wend_object_add(
                    b->map, &(wend_object){.solid = true, .position = under, .size = {1, 1, 1}},
                    NULL));
            b->lenient_until = event == 3 ? b->seconds + 2 : 0;
            bots_run(b, 2);
            bots_settle(b, 5);
            assert_near(b->poses->position.y, 0, 1e-3);
            assert_int_equal(b->poses->activity,
                             event ? WEND_ACTIVITY_ARRIVED : WEND_ACTIVITY_IDLE);
            bots_close(b);
        }
    }
}

TEST(a_ladder_and_a_teleporter_bring_bots_only_to_where_there_is_room) {
    for (int is_ladder = 0; is_ladder < 2; is_ladder++) {
        bots *b = open_ledge(0, (wend_rules){0}, DISCS);
        const wend_vec top = {9.5, 3, 4.5};
        assert_ok(wend_link_add(b->map, bots_place(b, (wend_vec){is_ladder ? 10.5 : 18, 0.5, 4.5}),
                                bots_place(b, top), is_ladder ? 4 : 0,
                                &(wend_link_options){.kind = 7}, NULL));
        bots_add(b, (wend_vec){9.5, 3, 3.8}, (wend_unit_options){.immovable = true});
        bots_send(b, bots_add_block(b, (wend_vec){13, 0, 2}, 4, 5), 20, (wend_vec){7, 3, 4.5});
        bots_send(b, bots_add_block(b, (wend_vec){3, 3, 2}, 2, 5), 10, (wend_vec){14, 0, 7});
        bots_settle(b, 60);
        bots_expect_near(b, 1, 20, (wend_vec){7, 3, 4.5}, 3.5);
        bots_expect_near(b, 21, 10, (wend_vec){14, 0, 7}, 2.5);
        assert_int_equal(b->kinds[1], 7);
        bots_close(b);
    }
}

TEST(a_door_shuts_on_the_bots_of_one_floor) {
    FOR_EACH_MODE (options) {
        bots *b = bots_new();
        wend_id door;
        storeys_yard(&b->level);
        bots_open(b, (wend_rules){0}, options);
        bots_add(b, (wend_vec){20.1, 3, 5}, PLAIN_BOT);
        bots_add(b, (wend_vec){20.1, 0, 5}, PLAIN_BOT);
        bots_send(b, bots_add(b, (wend_vec){14, 3, 2}, PLAIN_BOT), 1, (wend_vec){28, 3, 2});
        bots_send(b, bots_add(b, (wend_vec){14, 0, 2}, PLAIN_BOT), 1, (wend_vec){28, 0, 2});
        bots_run(b, 1);
        const wend_vec bar[2] = {{20, 3, -1}, {20, 3, 11}};
        assert_ok(wend_navmesh_add_obstacle(b->map, bar, 2, &door));
        b->lenient_until = b->seconds + 0.2;
        bots_settle(b, 5);
        assert_int_equal(bots_events(b, WEND_EVENT_ESCAPED), 1);
        assert_true(b->poses[0].position.x > 20.29 && b->poses[0].position.y > 2.99);
        assert_near(b->poses[1].position.x, 20.1, 1e-3);
        assert_int_equal(b->poses[2].activity, WEND_ACTIVITY_NO_PATH);
        bots_expect_near(b, 3, 1, (wend_vec){28, 0, 2}, 0.01);
        assert_ok(wend_object_remove(b->map, door));
        bots_run(b, 6);
        bots_expect_near(b, 2, 1, (wend_vec){28, 3, 2}, 0.01);
        bots_close(b);
    }
}

static wend_id add_box(bots *b, wend_vec min, wend_vec max, wend_terrain terrain) {
    storeys *part = calloc(1, sizeof *part);
    wend_id id = 0;
    assert_non_null(part);
    part->terrain = terrain;
    storeys_box(part, min, max);
    const wend_mesh mesh = storeys_mesh(part);
    assert_ok(wend_navmesh_add_mesh(b->map, &mesh, &id));
    free(part);
    return id;
}

TEST(a_covered_bot_leaves_neither_through_an_old_wall_nor_through_its_floor) {
    FOR_EACH_MODE (options) {
        for (int is_mesh = 0; is_mesh < 2; is_mesh++) {
            bots *b = bots_new();
            storeys_yard(&b->level);
            storeys_box(&b->level, (wend_vec){20, 3, 0}, (wend_vec){20.1, 9, 10});
            bots_open(b, (wend_rules){0}, options);
            bots_add(b, (wend_vec){19.5, 3, 5}, PLAIN_BOT);
            if (is_mesh)
                add_box(b, (wend_vec){15, 4, 0}, (wend_vec){20, 9, 10}, WEND_WALL);
            else
                assert_ok(wend_object_add(
                    b->map,
                    &(wend_object){.solid = true, .position = {17.5, 3, 5}, .size = {5, 10, 2}},
                    NULL));
            b->lenient_until = 2;
            bots_run(b, 2.5);
            assert_near(b->poses->position.x, 14.6, 0.15);
            assert_near(b->poses->position.y, 3, 1e-3);
            bots_close(b);
        }
    }
}

TEST(bots_go_with_a_platform_that_moves_and_fall_when_it_has_gone) {
    FOR_EACH_MODE (options) {
        bots *b = bots_new();
        storeys_floor(&b->level, (wend_vec){0, 0, 0}, (wend_vec){20, 0, 20});
        bots_open(b, (wend_rules){0}, options);
        const wend_id platform =
            add_box(b, (wend_vec){5, 3.8, 5}, (wend_vec){15, 4, 15}, WEND_FLOOR);
        bots_add_block(b, (wend_vec){9, 4, 9}, 2, 2);
        static const double lifts[] = {0.2, -0.5, 0.8};
        for (int i = 0; i <= COUNT_OF(lifts); i++) {
            assert_ok(i < COUNT_OF(lifts)
                          ? wend_object_move(b->map, platform, (wend_vec){0, lifts[i], 0}, 0)
                          : wend_object_remove(b->map, platform));
            b->lenient_until = b->seconds + 2;
            bots_run(b, 2.5);
            for (int bot = 0; bot < 4; bot++)
                assert_near(b->poses[bot].position.y, i < COUNT_OF(lifts) ? 4 + lifts[i] : 0, 2e-3);
            assert_near(b->poses->position.x, 9, 0.01);
        }
        bots_close(b);
    }
}

TEST(a_bot_on_a_tile_that_is_taken_out_waits_for_it) {
    FOR_EACH_MODE (options) {
        bots *b = bots_new();
        storeys_yard(&b->level);
        bots_open(b, (wend_rules){0}, options);
        size_t size = 0;
        assert_ok(wend_map_save(b->map, NULL, NULL, 0, &size));
        void *bytes = malloc(size);
        assert_ok(wend_map_save(b->map, NULL, bytes, size, &size));
        wend_crowd_destroy(b->crowd);
        wend_map_destroy(b->map);
        b->map = wend_map_load(bytes, size, NULL);
        b->crowd = wend_crowd_create(b->map, &options);
        free(bytes);
        bots_add(b, (wend_vec){22, 3, 5}, PLAIN_BOT);
        bots_add(b, (wend_vec){22, 0, 5}, PLAIN_BOT);
        const wend_tile_key key = wend_navmesh_tile_at(b->map, b->poses->position);
        static uint8_t tile[1 << 14];
        assert_ok(wend_navmesh_save_tile(b->map, key, tile, sizeof tile, &size));
        assert_ok(wend_navmesh_remove_tile(b->map, key));
        b->lenient_until = 3;
        bots_run(b, 2);
        assert_near(b->poses[0].position.x, 22, 1e-3);
        assert_near(b->poses[0].position.y, 3, 1e-3);
        assert_ok(wend_navmesh_add_tile(b->map, tile, size, NULL));
        bots_send(b, 0, 2, (wend_vec){5, 0, 15});
        bots_settle(b, 30);
        bots_expect_near(b, 0, 2, (wend_vec){5, 0, 15}, 1.5);
        bots_close(b);
    }
}

// Random scenes -----------------------------------------------------------------------------------

static wend_vec random_ground(const bots *b, rng *dice, const wend_mover *mover) {
    wend_place place;
    assert_ok(wend_mover_snap(mover, storeys_point(&b->level, dice), 100, &place));
    return wend_map_to_world(b->map, place);
}

static bots *open_random_scene(int seed, rng *dice) {
    bots *b = bots_new();
    storeys_random(&b->level, dice);
    bots_open(b, seed % 3 ? LEAPER : (wend_rules){0},
              (wend_crowd_options){.mode = seed % 4 == 3 ? WEND_CROWD_PATHS : WEND_CROWD_FREE,
                                   .search_budget = seed % 5 == 4 ? 100 : 0});
    const wend_mover *movers[2] = {
        wend_map_default_mover(b->map),
        wend_mover_create(b->map, &(wend_rules){.radius = 0.45, .body_height = 2.1})};
    for (int tries = 0; tries < 30; tries++) {
        const wend_mover *mover = movers[chance(dice, 20)];
        const wend_vec at = random_ground(b, dice, mover);
        bool has_room = true;
        for (int i = 0; i < b->count; i++)
            has_room &=
                fabs(b->poses[i].position.x - at.x) + fabs(b->poses[i].position.z - at.z) > 1.4;
        if (has_room)
            bots_add(b, at, (wend_unit_options){.mover = mover, .speed = roll_real(dice, 2, 4)});
    }
    return b;
}

static void give_random_order(bots *b, rng *dice) {
    const int first = roll(dice, b->count);
    const int count = chance(dice, 60) ? 1 : 1 + roll(dice, b->count - first);
    wend_order order = {.kind = WEND_ORDER_POSITION};
    order.position = random_ground(b, dice, b->options[first].mover);
    order.nearest = chance(dice, 50);
    switch (roll(dice, 10)) {
    case 0:
        order.formation = WEND_FORMATION_KEEP + roll(dice, 5);
        break;
    case 1:
        order.within = roll_real(dice, 0.5, 4);
        break;
    case 2:
        order.kind = first > 0 ? WEND_ORDER_UNIT : WEND_ORDER_STOP;
        order.unit = b->ids[0];
        break;
    default:
        break;
    }
    bots_order(b, first, count, order);
}

static void run_backward(void *context, int32_t count, wend_task *task, void *job) {
    (void)context;
    while (count-- > 0)
        task(job, count, count % 2);
}

/// Makes a crowd that is in the state of a scene's.
static wend_crowd *copy_crowd(const bots *b) {
    const wend_mover *movers[MAX_BOTS];
    for (int i = 0; i < b->count; i++)
        movers[i] = b->options[i].mover;
    const wend_crowd_parts parts = {.movers = movers, .mover_count = b->count};
    size_t size = 0;
    assert_ok(wend_crowd_save(b->crowd, &parts, NULL, 0, &size));
    void *bytes = malloc(size);
    wend_crowd *copy = wend_crowd_create(b->map, NULL);
    assert_ok(wend_crowd_save(b->crowd, &parts, bytes, size, &size));
    assert_ok(wend_crowd_restore(copy, &parts, bytes, size));
    assert_ok(
        wend_crowd_set_threads(copy, &(wend_threads){.parallel_for = run_backward, .count = 2}));
    free(bytes);
    return copy;
}

TEST(random_orders_end_and_a_restored_crowd_goes_on_bit_for_bit) {
    for (int seed = 0; try_seed(seed, 12); seed++) {
        rng dice = {.state = (uint64_t)seed};
        bots *b = open_random_scene(seed, &dice);
        for (int round = 0; round < 20; round++) {
            for (int i = 0; i < 3; i++)
                give_random_order(b, &dice);
            bots_run(b, roll_real(&dice, 0, 0.5));
            wend_crowd *copy = copy_crowd(b);
            wend_pose poses[MAX_BOTS];
            for (int frame = 0; frame < 15; frame++) {
                bots_step(b);
                assert_ok(wend_crowd_update(copy, BOT_FRAME));
            }
            wend_crowd_units(copy, NULL, poses, MAX_BOTS);
            for (int i = 0; i < b->count; i++)
                assert_memory_equal(&poses[i].position, &b->poses[i].position, sizeof(wend_vec));
            wend_crowd_destroy(copy);
        }
        bots_settle(b, 180);
        bots_close(b);
    }
}

TEST(bots_end_on_a_floor_after_random_edits) {
    for (int seed = 0; try_seed(seed, 8); seed++) {
        rng dice = {.state = (uint64_t)seed + 1000};
        bots *b = open_random_scene(seed, &dice);
        wend_id shapes[4] = {0};
        b->lenient_until = HUGE_VAL;
        for (int round = 0; round < 16; round++) {
            const wend_vec at = b->poses[roll(&dice, b->count)].position;
            wend_id *shape = &shapes[roll(&dice, COUNT_OF(shapes))];
            if (*shape)
                assert_ok(wend_object_remove(b->map, *shape));
            if (chance(&dice, 50))
                *shape = add_box(b, (wend_vec){at.x - 1, at.y, at.z - 1},
                                 (wend_vec){at.x + 1, at.y + roll_real(&dice, 0.1, 2), at.z + 1},
                                 WEND_FLOOR);
            else
                assert_ok(wend_object_add(
                    b->map, &(wend_object){.solid = true, .position = at, .size = {2, 0.5, 2}},
                    shape));
            for (int i = 0; i < 3; i++)
                give_random_order(b, &dice);
            bots_run(b, roll_real(&dice, 0, 1));
        }
        for (int i = 0; i < COUNT_OF(shapes); i++)
            assert_true(!shapes[i] || wend_object_remove(b->map, shapes[i]) == WEND_OK);
        b->lenient_until = b->seconds + 6;
        bots_run(b, 6);
        bots_settle(b, 180);
        bots_close(b);
    }
}

/// Bots cross a level with a link, round a unit that stands, while a crate falls on them. Whatever
/// fails for a lack of memory is done again.
static void run_with_little_memory(wend_map *map, wend_crowd_mode mode, failing_allocator *book) {
    const wend_crowd_options options = {.mode = mode,
                                        .allocator = failing_allocator_allocator(book)};
    wend_crowd *crowd;
    wend_id ids[4];
    wend_id crate = 0;
    wend_pose poses[4];
    INSIST(book, !(crowd = wend_crowd_create(map, &options)), (void)0);
    for (int i = 0; i < 4; i++) {
        const wend_unit_options unit = {.speed = 6, .immovable = i == 3};
        const wend_place place = wend_navmesh_place(map, (wend_vec){i < 3 ? 5 : 7, 3, 3 + i % 3});
        INSIST(book, wend_unit_add(crowd, place, &unit, &ids[i]) == WEND_ERROR_MEMORY, (void)0);
    }
    const wend_order order = {
        .kind = WEND_ORDER_POSITION, .position = {14, 0, 4}, .formation = WEND_FORMATION_LINE};
    INSIST(book, wend_crowd_order(crowd, ids, 3, &order) == WEND_ERROR_MEMORY, (void)0);
    for (int frame = 0; frame < 40; frame++) {
        if (frame == 1)
            assert_ok(wend_object_add(
                map, &(wend_object){.solid = true, .position = {5.5, 3, 5}, .size = {1, 1, 1}},
                &crate));
        INSIST(book, wend_crowd_update(crowd, 0.2) == WEND_ERROR_MEMORY, (void)0);
    }
    wend_crowd_units(crowd, NULL, poses, 4);
    for (int i = 0; i < 3; i++)
        assert_true(poses[i].activity == WEND_ACTIVITY_ARRIVED && poses[i].position.x > 11);
    assert_ok(wend_object_remove(map, crate));
    wend_crowd_destroy(crowd);
    assert_int_equal(book->bytes, 0);
}

TEST(any_allocation_of_a_crowd_on_a_navigation_mesh_may_fail) {
    bots *b = open_ledge(0, LEAPER, DISCS);
    wend_map *flat =
        wend_navmesh_create(&(wend_navmesh_options){.axes = WEND_Y_UP, .rules.radius = 0.3});
    const wend_vec outline[] = {{0, 0, 0}, {22, 0, 0}, {22, 0, 9}, {0, 0, 9}};
    assert_ok(wend_navmesh_add_outline(flat, outline, 4, NULL));
    FOR_EACH_MODE (options) {
        for (int is_flat = 0; is_flat < 2; is_flat++) {
            failing_allocator book = {0};
            run_with_little_memory(is_flat ? flat : b->map, options.mode, &book);
            const int calls = book.calls;
            for (int turn = 0; failing_allocator_try(&book, turn, calls); turn++)
                run_with_little_memory(is_flat ? flat : b->map, options.mode, &book);
        }
    }
    wend_map_destroy(flat);
    bots_close(b);
}

TEST(bots_cross_a_stepping_stone_both_ways) {
    bots *b = bots_new();
    storeys_floor(&b->level, (wend_vec){-8, 0, -4}, (wend_vec){-1.5, 0, 4});
    storeys_floor(&b->level, (wend_vec){0, 0, 0}, (wend_vec){1.2, 0, 1.2});
    storeys_floor(&b->level, (wend_vec){2.7, 0, -4}, (wend_vec){9, 0, 4});
    bots_open(b, (wend_rules){.jump_length = 2}, DISCS);
    bots_add_block(b, (wend_vec){-5, 0, -1}, 1, 3);
    bots_add_block(b, (wend_vec){6, 0, -1}, 1, 3);
    bots_send(b, 0, 3, (wend_vec){8, 0, 3});
    bots_send(b, 3, 3, (wend_vec){-7, 0, 3});
    bots_settle(b, 60);
    bots_expect_near(b, 0, 3, (wend_vec){8, 0, 3}, 1.5);
    bots_expect_near(b, 3, 3, (wend_vec){-7, 0, 3}, 1.5);
    bots_close(b);
}

TEST(two_bots_leave_a_crate_that_has_room_for_one) {
    bots *b = bots_new();
    storeys_floor(&b->level, (wend_vec){-6, 0, -6}, (wend_vec){6, 0, 6});
    storeys_box(&b->level, (wend_vec){0, 0, 0}, (wend_vec){0.9, 0.8, 1.1});
    bots_open(b, (wend_rules){.max_descent = 3}, DISCS);
    b->lenient_until = 3;
    bots_add(b, (wend_vec){0.45, 0.8, 0.45}, PLAIN_BOT);
    bots_add(b, (wend_vec){0.45, 0.8, 0.65}, PLAIN_BOT);
    bots_send(b, 0, 2, (wend_vec){-4, 0, -4});
    bots_settle(b, 30);
    bots_expect_near(b, 0, 2, (wend_vec){-4, 0, -4}, 1);
    bots_close(b);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bot_goes_over_the_edge_before_it_drops),
        cmocka_unit_test(a_bot_rises_before_it_jumps_onto_a_ledge),
        cmocka_unit_test(a_bot_jumps_over_a_railing_and_not_through_it),
        cmocka_unit_test(many_take_turns_at_one_drop_and_clear_its_landing),
        cmocka_unit_test(two_groups_jump_one_gap_in_opposite_directions),
        cmocka_unit_test(a_held_unit_on_the_landing_means_another_drop_or_a_wait),
        cmocka_unit_test(a_bot_in_the_air_lands_whatever_happens),
        cmocka_unit_test(a_ladder_and_a_teleporter_bring_bots_only_to_where_there_is_room),
        cmocka_unit_test(a_door_shuts_on_the_bots_of_one_floor),
        cmocka_unit_test(a_covered_bot_leaves_neither_through_an_old_wall_nor_through_its_floor),
        cmocka_unit_test(bots_go_with_a_platform_that_moves_and_fall_when_it_has_gone),
        cmocka_unit_test(a_bot_on_a_tile_that_is_taken_out_waits_for_it),
        cmocka_unit_test(random_orders_end_and_a_restored_crowd_goes_on_bit_for_bit),
        cmocka_unit_test(bots_end_on_a_floor_after_random_edits),
        cmocka_unit_test(any_allocation_of_a_crowd_on_a_navigation_mesh_may_fail),
        cmocka_unit_test(bots_cross_a_stepping_stone_both_ways),
        cmocka_unit_test(two_bots_leave_a_crate_that_has_room_for_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
