// Followers and crowds on meshes with floors: heights, who meets whom, and orders.
#include "support/bots.h"

static bots *open_yard(wend_crowd_options options) {
    bots *b = bots_new();
    storeys_yard(&b->level);
    bots_open(b, (wend_rules){0}, options);
    return b;
}

/// Stairs that wind twice round 0,0 from the ground up to a platform at a height of 6.
static bots *open_spiral(double width, wend_crowd_options options) {
    enum { STEPS_A_TURN = 20 };
    // The cosine and sine of 18 degrees.
    const double turn[2] = {0.9510565162951535, 0.3090169943749474};
    const double out = 1 + width;
    bots *b = bots_new();
    storeys_floor(&b->level, (wend_vec){-12, 0, -12}, (wend_vec){12, 0, 12});
    storeys_box(&b->level, (wend_vec){-0.7, 0, -0.7}, (wend_vec){0.7, 9, 0.7});
    wend_vec way = {1, 0, 0};
    for (int i = 0; i < 2 * STEPS_A_TURN; i++) {
        const wend_vec next = {way.x * turn[0] - way.z * turn[1], 0,
                               way.x * turn[1] + way.z * turn[0]};
        const double y = 0.15 * (i + 1);
        storeys_quad(&b->level, (wend_vec){way.x, y, way.z}, (wend_vec){next.x, y, next.z},
                     (wend_vec){out * next.x, y, out * next.z},
                     (wend_vec){out * way.x, y, out * way.z});
        way = next;
    }
    storeys_floor(&b->level, (wend_vec){1, 6, 0}, (wend_vec){12, 6, 8});
    bots_open(b, (wend_rules){0}, options);
    return b;
}

static double yard_ramp_height(double x) {
    return fmin(fmax((x - 2) * 3 / 8, 0), 3);
}

TEST(feet_keep_to_a_ramp) {
    FOR_EACH_MODE (options) {
        bots *b = open_yard(options);
        bots_add(b, (wend_vec){0.5, 0.7, 5}, PLAIN_BOT);
        assert_near(b->poses->position.y, 0, 1e-9);
        bots_send(b, 0, 1, (wend_vec){15, 3, 5});
        for (int i = 0; i < 150; i++) {
            bots_step(b);
            const wend_pose *pose = b->poses;
            const bool is_on_ramp = pose->position.x > 2.5 && pose->position.x < 9.5;
            assert_near(pose->position.y, yard_ramp_height(pose->position.x),
                        is_on_ramp ? 0.004 : 0.03);
            assert_true(!is_on_ramp || fabs(pose->velocity.y - BOT_SPEED * 3 / 8) < 0.2);
            assert_true(pose->heading.y == 0);
        }
        bots_expect_near(b, 0, 1, (wend_vec){15, 3, 5}, 0.01);
        bots_close(b);
    }
}

TEST(feet_ease_up_steps_and_come_to_rest_on_one) {
    FOR_EACH_MODE (options) {
        bots *b = bots_new();
        storeys_floor(&b->level, (wend_vec){0, 0, 0}, (wend_vec){12, 0, 4});
        storeys_ramp(&b->level, (wend_vec){2, 0, 2}, (wend_vec){10, 1.52, 2}, 4, 4);
        bots_open(b, (wend_rules){0}, options);
        bots_add(b, (wend_vec){1, 0, 2}, PLAIN_BOT);
        bots_send(b, 0, 1, (wend_vec){9, 1.52, 2});
        while (b->poses->position.y < 0.85)
            bots_step(b);
        assert_ok(wend_unit_stop(b->crowd, b->ids[0]));
        bots_run(b, 0.5);
        wend_navmesh_hit hit;
        wend_navmesh_raycast(b->options->mover, b->poses->position, b->poses->position, &hit);
        assert_near(b->poses->position.y, hit.position.y, 0.01);
        assert_false(b->poses->moving);
        bots_close(b);
    }
}

TEST(a_follower_climbs_with_or_without_a_new_path_in_every_frame) {
    bots *b = open_spiral(2, DISCS);
    wend_search *search = wend_search_create(b->map, NULL);
    for (int turn = 0; turn < 4; turn++) {
        const wend_place goal = bots_place(b, (wend_vec){8, 6.5, 4});
        wend_follower *follower = wend_follower_create(wend_map_default_mover(b->map),
                                                       bots_place(b, (wend_vec){6, 1, -3}), NULL);
        wend_pose pose;
        wend_path path;
        double cost = 0;
        int frame = 0;
        for (wend_follower_pose(follower, &pose); pose.activity != WEND_ACTIVITY_ARRIVED; frame++) {
            const wend_vec before = pose.position;
            if (frame == 0 || turn % 2) {
                assert_status(wend_find(search, pose.place, goal,
                                        &(wend_query){.corners_only = turn >= 2}, &path),
                              WEND_FOUND);
                assert_ok(wend_follower_set_path(follower, &path, 0));
                cost = fmax(cost, path.cost);
            }
            assert_ok(wend_follower_update(follower, BOT_SPEED, BOT_FRAME, NULL));
            wend_follower_pose(follower, &pose);
            assert_near(pose.position.y, before.y, 1.2 * BOT_SPEED * BOT_FRAME);
            assert_true(frame < 1000);
        }
        assert_near(frame * BOT_FRAME * BOT_SPEED, cost, 0.3);
        assert_near(pose.position.y, 6, 1e-3);
        wend_follower_destroy(follower);
    }
    wend_search_destroy(search);
    bots_close(b);
}

TEST(a_position_goes_to_the_floor_under_it) {
    FOR_EACH_MODE (options) {
        bots *b = open_yard(options);
        bots_add(b, (wend_vec){20, 0, 15}, PLAIN_BOT);
        for (int tenths = 0; tenths < 90; tenths += 5) {
            assert_ok(wend_unit_teleport(b->crowd, b->ids[0], (wend_vec){20, tenths / 10.0, 5}));
            bots_look(b);
            assert_near(b->poses->position.y, tenths < 26 ? 0 : 3, 1e-9);
        }
        // This is too near to the deck's edge, rather than in the air above the yard.
        assert_status(wend_unit_teleport(b->crowd, b->ids[0], (wend_vec){20, 3.5, 9.9}),
                      WEND_ERROR_BLOCKED);
        bots_send(b, 0, 1, (wend_vec){25, 5, 9.9});
        bots_settle(b, 5);
        bots_expect_near(b, 0, 1, (wend_vec){25, 3, 9.9}, 0.4);
        bots_send(b, 0, 1, (wend_vec){25, 2.4, 9});
        bots_settle(b, 30);
        bots_expect_near(b, 0, 1, (wend_vec){25, 0, 9}, 0.01);
        bots_close(b);
    }
}

TEST(traffic_on_a_bridge_does_not_disturb_the_road_under_it) {
    bots *scenes[2];
    for (int i = 0; i < 2; i++) {
        bots *b = scenes[i] = bots_new();
        storeys_floor(&b->level, (wend_vec){-14, 0, -2}, (wend_vec){14, 0, 2});
        storeys_floor(&b->level, (wend_vec){-2, 2.1, -14}, (wend_vec){2, 2.1, 14});
        bots_open(b, (wend_rules){0}, DISCS);
        bots_send(b, bots_add_block(b, (wend_vec){-12, 0, -0.8}, 3, 3), 9, (wend_vec){11, 0, 0});
        bots_send(b, bots_add_block(b, (wend_vec){10, 0, -0.8}, 3, 3), 9, (wend_vec){-11, 0, 0});
    }
    bots *b = scenes[1];
    bots_add(b, (wend_vec){0, 2.1, 0}, (wend_unit_options){.immovable = true});
    bots_send(b, bots_add_block(b, (wend_vec){-0.8, 2.1, -12}, 3, 3), 9, (wend_vec){0, 2.1, 11});
    bots_send(b, bots_add_block(b, (wend_vec){-0.8, 2.1, 10}, 3, 3), 9, (wend_vec){0, 2.1, -11});
    for (int frame = 0; frame < 300; frame++) {
        bots_step(scenes[0]);
        bots_step(scenes[1]);
        for (int bot = 0; bot < 18; bot++)
            assert_memory_equal(&scenes[0]->poses[bot].position, &b->poses[bot].position,
                                sizeof(wend_vec));
    }
    bots_settle(b, 20);
    bots_expect_near(b, 0, 9, (wend_vec){11, 0, 0}, 2.5);
    bots_expect_near(b, 28, 9, (wend_vec){0, 2.1, -11}, 2.5);
    bots_close(scenes[0]);
    bots_close(scenes[1]);
}

TEST(a_bot_walks_over_the_head_of_one_that_stands_under_a_ramp) {
    bots *b = bots_new();
    storeys_floor(&b->level, (wend_vec){0, 0, 0}, (wend_vec){12, 0, 6});
    storeys_ramp(&b->level, (wend_vec){2, 0, 3}, (wend_vec){6, 3.8, 3}, 1, 0);
    bots_open(b, (wend_rules){0}, DISCS);
    wend_place low;
    assert_ok(wend_mover_snap(wend_map_default_mover(b->map), (wend_vec){4.1, 0, 3}, 0.5, &low));
    bots_add(b, wend_map_to_world(b->map, low), (wend_unit_options){.immovable = true});
    bots_send(b, bots_add(b, (wend_vec){1, 0, 3}, PLAIN_BOT), 1, (wend_vec){5.5, 3.4, 3});
    bots_settle(b, 1.8);
    bots_close(b);
}

TEST(two_groups_pass_each_other_on_a_spiral_stair) {
    for (int metres = 1; metres <= 2; metres++) {
        bots *b = open_spiral(metres, DISCS);
        bots_send(b, bots_add_block(b, (wend_vec){5, 0, -6}, 3, 2 * metres), 6 * metres,
                  (wend_vec){8, 6, 4});
        bots_send(b, bots_add_block(b, (wend_vec){6, 6, 2}, 3, 2 * metres), 6 * metres,
                  (wend_vec){8, 0, 4});
        bots_settle(b, 90);
        bots_expect_near(b, 0, 6 * metres, (wend_vec){8, 6, 4}, 2.5);
        bots_expect_near(b, 6 * metres, 6 * metres, (wend_vec){8, 0, 4}, 2.5);
        bots_close(b);
    }
}

TEST(a_large_group_gathers_above_where_it_starts) {
    bots *b = open_yard(DISCS);
    bots_send(b, bots_add_block(b, (wend_vec){17, 0, 2}, 8, 8), 64, (wend_vec){20, 3, 5});
    bots_settle(b, 60);
    bots_expect_near(b, 0, 64, (wend_vec){20, 3, 5}, 5);
    assert_int_equal(bots_events(b, WEND_EVENT_ARRIVED), 64);
    bots_close(b);
}

TEST(movers_of_two_sizes_are_one_group) {
    bots *b = open_yard(DISCS);
    const wend_mover *ogre =
        wend_mover_create(b->map, &(wend_rules){.radius = 0.6, .body_height = 2.6});
    bots_add_block(b, (wend_vec){15, 0, 14}, 3, 3);
    for (int i = 0; i < 3; i++)
        bots_add(b, (wend_vec){20 + 2 * i, 0, 15}, (wend_unit_options){.mover = ogre});
    bots_send(b, 0, 12, (wend_vec){20, 4, 5});
    bots_settle(b, 40);
    bots_expect_near(b, 0, 12, (wend_vec){20, 3, 5}, 3.5);
    assert_int_equal(bots_events(b, WEND_EVENT_STUCK), 0);
    bots_close(b);
}

TEST(a_chaser_goes_up_to_a_quarry_that_is_right_above_it) {
    static const wend_order orders[] = {{0}, {.next_to = true}, {.within = 4}};
    FOR_EACH_MODE (options) {
        for (int i = 0; i < COUNT_OF(orders); i++) {
            bots *b = open_yard(options);
            wend_order order = orders[i];
            order.kind = WEND_ORDER_UNIT;
            order.unit = b->ids[bots_add(b, (wend_vec){20, 3, 5}, PLAIN_BOT)];
            order.sight = order.within > 0 ? wend_map_default_mover(b->map) : NULL;
            for (int k = 0; k < 4; k++)
                bots_add(b, (wend_vec){20 + k, 0, 5},
                         (wend_unit_options){.arrival_radius = k == 0 && i == 0 ? 3.5 : 0});
            bots_order(b, 1, 4, order);
            bots_settle(b, 30);
            bots_expect_near(b, 1, 4, (wend_vec){20, 3, 5}, i == 1 ? 1 : 4.7);
            for (int k = 1; k <= 4; k++)
                assert_near(b->poses[k].position.y, 3, 1e-3);
            bots_close(b);
        }
    }
}

TEST(attackers_touch_a_quarry_on_a_slope) {
    bots *b = bots_new();
    storeys_ramp(&b->level, (wend_vec){0, 0, 0}, (wend_vec){12, 9, 0}, 10, 0);
    bots_open(b, (wend_rules){0}, DISCS);
    bots_add(b, (wend_vec){6, 4.5, 0}, (wend_unit_options){.immovable = true});
    for (int i = 0; i < 4; i++)
        bots_add(b, (wend_vec){i % 2 ? 2 : 10, i % 2 ? 1.5 : 7.5, i - 1.5}, PLAIN_BOT);
    bots_order(b, 1, 4, (wend_order){.kind = WEND_ORDER_UNIT, .unit = b->ids[0], .next_to = true});
    bots_settle(b, 10);
    for (int i = 1; i <= 4; i++)
        assert_true(b->poses[i].activity == WEND_ACTIVITY_ARRIVED && !b->poses[i].partial);
    bots_close(b);
}

TEST(a_formation_marches_up_and_takes_its_slots_on_the_goals_floor) {
    FOR_EACH_MODE (options) {
        for (int is_spiral = 0; is_spiral < 2; is_spiral++) {
            bots *b = is_spiral ? open_spiral(2, options) : open_yard(options);
            const wend_vec goal = is_spiral ? (wend_vec){8, 6, 7} : (wend_vec){24, 3, 9};
            bots_add_block(b, (wend_vec){goal.x - 2, 0, 5}, 4, 3);
            bots_order(b, 0, 12,
                       (wend_order){.place = bots_place(b, goal),
                                    .formation = WEND_FORMATION_BOX,
                                    .keep_pace = true});
            bots_settle(b, 50);
            bots_expect_near(b, 0, 12, goal, 3.5);
            for (int i = 0; i < 12; i++)
                assert_true(!b->poses[i].partial && fabs(b->poses[i].position.y - goal.y) < 0.01);
            bots_close(b);
        }
    }
}

TEST(a_patrol_goes_between_floors_and_its_route_has_heights) {
    FOR_EACH_MODE (options) {
        bots *b = open_yard(options);
        wend_vec points[32];
        bots_add(b, (wend_vec){12, 0, 5}, PLAIN_BOT);
        bots_order(b, 0, 1,
                   (wend_order){.place = bots_place(b, (wend_vec){12, 3, 5}), .patrol = true});
        bots_step(b);
        const int count = wend_unit_route(b->crowd, b->ids[0], points, COUNT_OF(points));
        assert_in_range(count, 3, COUNT_OF(points));
        assert_near(points[count - 1].y, 3, 1e-3);
        int climbs = 0;
        for (bool is_up = false; b->seconds < 30; bots_step(b)) {
            climbs += !is_up && b->poses->position.y > 2.99;
            is_up = b->poses->position.y > (is_up ? 0.01 : 2.99);
        }
        assert_in_range(climbs, 2, 3);
        bots_close(b);
    }
}

TEST(routes_go_round_held_units_on_their_own_floor_only) {
    for (int floor = 0; floor < 2; floor++) {
        bots *b = open_yard(DISCS);
        for (int i = 0; i < 12; i++)
            bots_add(b, (wend_vec){20, 3.0 * floor, 0.5 + 0.62 * i},
                     (wend_unit_options){.immovable = true});
        bots_run(b, 0.2);
        bots_send(b, bots_add(b, (wend_vec){15, 3, 2}, PLAIN_BOT), 1, (wend_vec){25, 3, 2});
        bots_step(b);
        wend_plan plan;
        assert_ok(wend_unit_plan(b->crowd, b->ids[12], &plan));
        assert_true(floor ? plan.distance > 14 : plan.distance < 10);
        bots_settle(b, 7);
        bots_close(b);
    }
}

TEST(a_driven_bot_climbs_and_is_not_knocked_off_its_floor) {
    FOR_EACH_MODE (options) {
        bots *b = open_yard(options);
        bots_add(b, (wend_vec){1, 0, 5}, PLAIN_BOT);
        assert_ok(wend_unit_drive(b->crowd, b->ids[0], (wend_vec){BOT_SPEED, 2, 0}));
        bots_run(b, 5);
        assert_near(b->poses->position.x, 16, 0.2);
        assert_ok(wend_unit_knock_back(b->crowd, b->ids[0], (wend_vec){0, 0, 9}, 3));
        bots_run(b, 4);
        assert_near(b->poses->position.y, 3, 1e-3);
        assert_near(b->poses->position.z, 9.65, 0.1);
        bots_close(b);
    }
}

TEST(vehicles_drive_up_a_ramp) {
    FOR_EACH_MODE (options) {
        bots *b = open_yard(options);
        for (int i = 0; i < 4; i++)
            bots_add(b, (wend_vec){15 + i, 0, 12},
                     (wend_unit_options){.acceleration = 4, .turn_rate = 3});
        bots_send(b, 0, 4, (wend_vec){20, 3, 5});
        bots_settle(b, 40);
        bots_expect_near(b, 0, 4, (wend_vec){20, 3, 5}, 2);
        bots_close(b);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(feet_keep_to_a_ramp),
        cmocka_unit_test(feet_ease_up_steps_and_come_to_rest_on_one),
        cmocka_unit_test(a_follower_climbs_with_or_without_a_new_path_in_every_frame),
        cmocka_unit_test(a_position_goes_to_the_floor_under_it),
        cmocka_unit_test(traffic_on_a_bridge_does_not_disturb_the_road_under_it),
        cmocka_unit_test(a_bot_walks_over_the_head_of_one_that_stands_under_a_ramp),
        cmocka_unit_test(two_groups_pass_each_other_on_a_spiral_stair),
        cmocka_unit_test(a_large_group_gathers_above_where_it_starts),
        cmocka_unit_test(movers_of_two_sizes_are_one_group),
        cmocka_unit_test(a_chaser_goes_up_to_a_quarry_that_is_right_above_it),
        cmocka_unit_test(attackers_touch_a_quarry_on_a_slope),
        cmocka_unit_test(a_formation_marches_up_and_takes_its_slots_on_the_goals_floor),
        cmocka_unit_test(a_patrol_goes_between_floors_and_its_route_has_heights),
        cmocka_unit_test(routes_go_round_held_units_on_their_own_floor_only),
        cmocka_unit_test(a_driven_bot_climbs_and_is_not_knocked_off_its_floor),
        cmocka_unit_test(vehicles_drive_up_a_ramp),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
