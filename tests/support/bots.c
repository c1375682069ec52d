#include "support/bots.h"

#include "base/bits.h"

#include <stdlib.h>

bots *bots_new(void) {
    bots *b = calloc(1, sizeof *b);
    assert_non_null(b);
    return b;
}

void bots_open(bots *b, wend_rules rules, wend_crowd_options options) {
    b->map = storeys_build(&b->level, (wend_navmesh_options){.rules = rules});
    b->crowd = wend_crowd_create(b->map, &options);
    b->mode = options.mode;
    assert_non_null(b->crowd);
}

void bots_close(bots *b) {
    wend_crowd_destroy(b->crowd);
    wend_map_destroy(b->map);
    free(b);
}

wend_place bots_place(const bots *b, wend_vec at) {
    return wend_navmesh_place(b->map, at);
}

void bots_look(bots *b) {
    for (int i = 0; i < b->count; i++)
        assert_ok(wend_unit_pose(b->crowd, b->ids[i], &b->poses[i]));
}

int bots_add(bots *b, wend_vec at, wend_unit_options options) {
    assert_true(b->count < MAX_BOTS);
    options.speed = options.speed > 0 ? options.speed : BOT_SPEED;
    assert_ok(wend_unit_add(b->crowd, bots_place(b, at), &options, &b->ids[b->count]));
    assert_ok(wend_unit_get_options(b->crowd, b->ids[b->count], &b->options[b->count]));
    b->count++;
    bots_look(b);
    return b->count - 1;
}

int bots_add_block(bots *b, wend_vec corner, int along_x, int along_z) {
    const int first = b->count;
    for (int x = 0; x < along_x; x++)
        for (int z = 0; z < along_z; z++)
            bots_add(b, (wend_vec){corner.x + 0.8 * x, corner.y, corner.z + 0.8 * z},
                     (wend_unit_options){0});
    return first;
}

void bots_order(bots *b, int first, int count, wend_order order) {
    assert_ok(wend_crowd_order(b->crowd, b->ids + first, count, &order));
}

void bots_send(bots *b, int first, int count, wend_vec goal) {
    bots_order(b, first, count, (wend_order){.kind = WEND_ORDER_POSITION, .position = goal});
}

static double level_distance(wend_vec a, wend_vec b) {
    return sqrt((a.x - b.x) * (a.x - b.x) + (a.z - b.z) * (a.z - b.z));
}

static void fail_bot(const bots *b, int bot, const char *what) {
    const wend_vec at = b->poses[bot].position;
    fail_msg("after %.2f s, bot %d at %.3f,%.3f,%.3f with activity %d %s", b->seconds, bot, at.x,
             at.y, at.z, b->poses[bot].activity, what);
}

static void check_bot(const bots *b, int bot, const wend_pose *before) {
    const wend_pose *pose = &b->poses[bot];
    const wend_unit_options *options = &b->options[bot];
    const double stride = options->speed * BOT_FRAME + 0.01;
    const bool has_link = pose->on_link || before->on_link;
    const bool leaps = b->kinds[bot] == WEND_KIND_DROP || b->kinds[bot] == WEND_KIND_JUMP;
    wend_rules rules;
    wend_navmesh_hit hit;
    wend_mover_rules(options->mover, &rules);
    if ((!has_link || leaps) && level_distance(pose->position, before->position) > stride)
        fail_bot(b, bot, "has gone too far");
    if ((!has_link || leaps) && fabs(pose->position.y - before->position.y) > 1.2 * stride &&
        fabs(pose->position.y - before->position.y) > (pose->moving ? 0 : rules.max_climb))
        fail_bot(b, bot, "has risen or sunk too fast");
    if (!pose->on_link &&
        (wend_navmesh_raycast(options->mover, pose->position, pose->position, &hit) != WEND_OK ||
         fabs(hit.position.y - pose->position.y) > 1.01 * rules.max_climb))
        fail_bot(b, bot, "is off its floor");
    for (int other = 0; other < bot && b->mode == WEND_CROWD_FREE; other++)
        if (level_distance(pose->position, b->poses[other].position) <
                0.99 * (options->radius + b->options[other].radius) &&
            fabs(pose->position.y - b->poses[other].position.y) < 0.7)
            fail_bot(b, bot, "overlaps another");
}

void bots_step(bots *b) {
    wend_pose before[MAX_BOTS];
    int32_t count;
    memcpy(before, b->poses, (size_t)b->count * sizeof *before);
    assert_ok(wend_crowd_update(b->crowd, BOT_FRAME));
    b->seconds += BOT_FRAME;
    bots_look(b);
    const wend_event *events = wend_crowd_events(b->crowd, &count);
    for (int i = 0; i < count; i++) {
        b->events[highest_bit(events[i].type)]++;
        for (int bot = 0; bot < b->count && events[i].type == WEND_EVENT_LINK; bot++)
            b->kinds[bot] = b->ids[bot] == events[i].unit ? events[i].kind : b->kinds[bot];
    }
    for (int bot = 0; bot < b->count && b->seconds > b->lenient_until; bot++)
        check_bot(b, bot, &before[bot]);
}

void bots_run(bots *b, double seconds) {
    for (const double end = b->seconds + seconds; b->seconds < end;)
        bots_step(b);
}

void bots_settle(bots *b, double seconds) {
    const double end = b->seconds + seconds;
    for (int busy = 0; busy < b->count;) {
        if (b->seconds > end)
            fail_bot(b, busy, "is still under way");
        bots_step(b);
        for (busy = 0; busy < b->count && !b->poses[busy].moving &&
                       (b->poses[busy].activity == WEND_ACTIVITY_IDLE ||
                        b->poses[busy].activity == WEND_ACTIVITY_ARRIVED ||
                        b->poses[busy].activity == WEND_ACTIVITY_NO_PATH);)
            busy++;
    }
}

void bots_expect_near(const bots *b, int first, int count, wend_vec at, double distance) {
    for (int bot = first; bot < first + count; bot++)
        if (b->poses[bot].activity != WEND_ACTIVITY_ARRIVED ||
            level_distance(b->poses[bot].position, at) > distance ||
            fabs(b->poses[bot].position.y - at.y) > 0.02 + distance / 4)
            fail_bot(b, bot, "has not arrived where it should");
}

int bots_events(const bots *b, wend_events type) {
    return b->events[highest_bit(type)];
}
