#include "support/crowd_fuzz.h"

#include <stdlib.h>

crowd_fixture crowd_fixture_create(const char *rows, wend_crowd_options options) {
    crowd_fixture t = {.ground = ascii_map_grid(rows, NULL)};
    t.crowd = wend_crowd_create(t.ground.map, &options);
    assert_non_null(t.crowd);
    return t;
}

crowd_fixture crowd_fixture_in_mode(const char *rows, wend_crowd_mode mode) {
    return crowd_fixture_create(rows, (wend_crowd_options){.mode = mode});
}

void crowd_fixture_destroy(crowd_fixture *t) {
    wend_crowd_destroy(t->crowd);
    ascii_map_destroy(&t->ground);
}

int crowd_fixture_add(crowd_fixture *t, int x, int y, wend_unit_options options) {
    options.tag = (uint64_t)t->count;
    assert_ok(wend_unit_add(t->crowd, wend_xy(x, y), &options, &t->ids[t->count]));
    return t->count++;
}

void crowd_fixture_send(crowd_fixture *t, int unit, int x, int y) {
    assert_ok(wend_unit_go(t->crowd, t->ids[unit], wend_xy(x, y)));
}

void crowd_fixture_run(crowd_fixture *t, int updates, double seconds) {
    for (int update = 0; update < updates; update++) {
        assert_ok(wend_crowd_update(t->crowd, seconds));
        int32_t count;
        const wend_event *events = wend_crowd_events(t->crowd, &count);
        for (int i = 0; i < count; i++) {
            assert_int_equal(events[i].unit, t->ids[events[i].tag]);
            t->tallies[events[i].tag][__builtin_ctz(events[i].type)]++;
        }
    }
}

wend_pose crowd_fixture_pose(const crowd_fixture *t, int unit) {
    wend_pose pose;
    assert_ok(wend_unit_pose(t->crowd, t->ids[unit], &pose));
    return pose;
}

int crowd_fixture_tally(const crowd_fixture *t, int unit, wend_events type) {
    return t->tallies[unit][__builtin_ctz(type)];
}

void crowd_fixture_check_rest(crowd_fixture *t) {
    wend_pose before[CROWD_FIXTURE_UNITS];
    for (int i = 0; i < t->count; i++)
        before[i] = crowd_fixture_pose(t, i);
    crowd_fixture_run(t, 50, 0.1);
    for (int i = 0; i < t->count; i++) {
        assert_false(crowd_fixture_pose(t, i).moving);
        assert_true(gap_between(crowd_fixture_pose(t, i).position, before[i].position) == 0);
    }
}

double gap_between(wend_vec a, wend_vec b) {
    return hypot(hypot(a.x - b.x, a.y - b.y), a.z - b.z);
}

bool is_at(const wend_map *map, wend_vec position, double x, double y) {
    const wend_vec origin = wend_map_to_world(map, wend_xy(0, 0));
    const bool there =
        gap_between(position, (wend_vec){origin.x + x, origin.y + y, origin.z}) < 1e-6;
    if (!there)
        print_error("it is at %g, %g\n", position.x - origin.x, position.y - origin.y);
    return there;
}

static model *world_for(int seed, wend_crowd_mode mode, rng *dice) {
    const unsigned features = (unsigned)roll(dice, WITH_ALL + 1) & ~(unsigned)WITH_PATTERNS;
    if (mode >= WEND_CROWD_FREE)
        return model_create(seed, WEND_MAP_GRID,
                            mode == WEND_CROWD_FREE ? features & ~(unsigned)WITH_WRAP : features,
                            NULL);
    model *world = model_create_any(seed, NULL);
    if (mode == WEND_CROWD_PATHS || world->type != WEND_MAP_CALLBACK)
        return world;
    model_destroy(world);
    return model_create(seed, WEND_MAP_GRID, 0, NULL);
}

static void set_rules(model *world, mover_model *mover, const wend_rules *rules) {
    MUST(world, wend_mover_set_rules(mover->mover, rules));
    mover->rules = *rules;
}

crowd_fuzz *crowd_fuzz_join(model *world, wend_crowd_mode mode, rng dice) {
    static const int64_t budgets[] = {0, 0, 3, 40, 300};
    crowd_fuzz *d = test_calloc(1, sizeof *d);
    d->dice = dice;
    d->world = world;
    d->width = d->world->frame.cell_size.x > 0 ? d->world->frame.cell_size.x : 1;
    d->options.mode = mode;
    d->options.search_budget = PICK(&d->dice, budgets);
    d->options.patience = chance(&d->dice, 50) ? 3 : 0;
    d->options.whole_steps = chance(&d->dice, 30);
    d->options.muted = chance(&d->dice, 30) ? WEND_EVENT_FACING : 0;
    d->options.error = &world->error;
    INSIST(world->book, !(d->crowd = wend_crowd_create(world->map, &d->options)),
           check_starved(&world->error));
    d->rally = model_roll_place(d->world, &d->world->movers[0]);
    for (int i = 0; i < MODEL_MOVERS; i++) {
        d->movers[i] = d->world->movers[i].mover;
        if (mode == WEND_CROWD_FREE) {
            wend_rules rules = world->movers[i].rules;
            rules.corners = WEND_CORNERS_AVOID;
            set_rules(world, &world->movers[i], &rules);
        }
        // By their costs, terrains would make units a thousand times too fast or too slow.
        for (int terrain = 0; terrain < MODEL_TERRAINS; terrain++)
            wend_mover_set_terrain_speed(d->world->movers[i].mover, (wend_terrain)terrain,
                                         1 + terrain % 3 * (terrain % 2 ? -0.25 : 1));
        SPARING (world->book)
            d->fields[i] = wend_field_create(d->world->map, NULL);
        wend_field_flow(d->fields[i], &d->rally, NULL, 1,
                        &(wend_field_query){.mover = d->movers[i]});
    }
    SPARING (world->book)
        d->overlay = wend_overlay_create(d->world->map, NULL);
    d->parts = (wend_crowd_parts){.movers = d->movers,
                                  .overlays = (const wend_overlay *const *)&d->overlay,
                                  .overlay_count = 1,
                                  .fields = (const wend_field *const *)d->fields,
                                  .mover_count = MODEL_MOVERS,
                                  .field_count = MODEL_MOVERS};
    return d;
}

crowd_fuzz *crowd_fuzz_create(int seed, wend_crowd_mode mode) {
    rng dice = {.state = (uint64_t)seed * 4 + (uint64_t)mode};
    model *world = world_for(seed, mode, &dice);
    return crowd_fuzz_join(world, mode, dice);
}

void crowd_fuzz_leave(crowd_fuzz *d) {
    wend_crowd_destroy(d->crowd);
    wend_crowd_destroy(d->twin);
    wend_overlay_destroy(d->overlay);
    for (int i = 0; i < MODEL_MOVERS; i++)
        wend_field_destroy(d->fields[i]);
    test_free(d);
}

void crowd_fuzz_destroy(crowd_fuzz *d) {
    model *world = d->world;
    crowd_fuzz_leave(d);
    model_destroy(world);
}

static void check_saves_as(const crowd_fuzz *d, const wend_crowd *crowd, const wend_crowd *other) {
    size_t sizes[2];
    uint8_t *bytes[2] = {crowd_fuzz_save(d, crowd, &sizes[0]),
                         crowd_fuzz_save(d, other, &sizes[1])};
    assert_int_equal(sizes[0], sizes[1]);
    assert_memory_equal(bytes[0], bytes[1], sizes[0]);
    free(bytes[0]);
    free(bytes[1]);
}

void crowd_fuzz_check_unharmed(const crowd_fuzz *d) {
    assert_mentions(wend_crowd_error(d->crowd), "no memory");
    check_saves_as(d, d->crowd, d->twin);
}

/// Returns whether the twin had no memory for it, and then must be as it was.
static bool fails_to_restore(crowd_fuzz *d, const uint8_t *bytes, size_t size) {
    size_t sizes[2];
    uint8_t *before = crowd_fuzz_save(d, d->twin, &sizes[0]);
    const wend_status status = wend_crowd_restore(d->twin, &d->parts, bytes, size);
    uint8_t *after = crowd_fuzz_save(d, d->twin, &sizes[1]);
    if (status != WEND_ERROR_MEMORY)
        assert_ok(status);
    assert_int_equal(sizes[1], status == WEND_OK ? size : sizes[0]);
    assert_memory_equal(after, status == WEND_OK ? bytes : before, sizes[1]);
    free(before);
    free(after);
    return status != WEND_OK;
}

void crowd_fuzz_copy(crowd_fuzz *d) {
    size_t size;
    uint8_t *bytes = crowd_fuzz_save(d, d->crowd, &size);
    SPARING (d->world->book)
        d->twin = d->twin ? d->twin : wend_crowd_create(d->world->map, NULL);
    INSIST(d->world->book, fails_to_restore(d, bytes, size),
           assert_mentions(wend_crowd_error(d->twin), "no memory"));
    free(bytes);
}

static wend_place roll_goal(crowd_fuzz *d, int mover) {
    return chance(&d->dice, 30) ? d->rally : model_roll_place(d->world, &d->world->movers[mover]);
}

void crowd_fuzz_add(crowd_fuzz *d) {
    const int mover = chance(&d->dice, 25);
    const wend_place place = model_roll_place(d->world, &d->world->movers[mover]);
    const wend_place goal = roll_goal(d, mover);
    wend_unit_options options = {.mover = d->movers[mover],
                                 .tag = d->added++ * 2 + (uint64_t)mover};
    options.speed = d->width * (chance(&d->dice, 50) ? 1 : roll_real(&d->dice, 0.3, 3));
    options.arrival_radius = chance(&d->dice, 20) ? d->width : 0;
    options.smooth = chance(&d->dice, 30) && d->world->type == WEND_MAP_GRID;
    options.nearest = chance(&d->dice, 30);
    options.immovable = chance(&d->dice, 10);
    wend_id id = 0;
    if (wend_crowd_units(d->crowd, NULL, NULL, 0) >= CROWD_FUZZ_UNITS)
        return;
    BOTH(d, wend_unit_add, place, &options, &id);
    if (chance(&d->dice, 80))
        BOTH(d, wend_unit_go, id, goal);
}

void crowd_fuzz_call(crowd_fuzz *d) {
    wend_id ids[CROWD_FUZZ_UNITS];
    wend_pose poses[CROWD_FUZZ_UNITS];
    const int count = wend_crowd_units(d->crowd, ids, poses, CROWD_FUZZ_UNITS);
    const int kind = roll(&d->dice, 12);
    if (count == 0 || count > CROWD_FUZZ_UNITS || kind < 2) {
        crowd_fuzz_add(d);
        return;
    }
    const int unit = roll(&d->dice, count);
    const wend_id id = ids[unit];
    const wend_id other = ids[roll(&d->dice, count)];
    const int mover = (int)(poses[unit].tag % 2);
    const wend_place goal = roll_goal(d, mover);
    const bool flag = chance(&d->dice, 30);
    const double speed = d->width * roll_real(&d->dice, 0.3, 3);
    if (kind == 2)
        BOTH(d, wend_unit_remove, id);
    if (kind == 3)
        BOTH(d, wend_unit_chase, id, other);
    if (kind == 4)
        BOTH(d, wend_unit_flow, id, d->fields[mover]);
    if (kind == 5)
        BOTH(d, wend_unit_stop, id);
    if (kind == 6)
        BOTH(d, wend_unit_hold, id, flag);
    if (kind == 7)
        BOTH(d, wend_unit_set_speed, id, speed);
    if (kind == 8)
        BOTH(d, wend_unit_set_immovable, id, flag);
    if (kind > 8)
        BOTH(d, wend_unit_go, id, goal);
}

void crowd_fuzz_edit(crowd_fuzz *d) {
    wend_rules rules[MODEL_MOVERS];
    for (int i = 0; i < MODEL_MOVERS; i++)
        rules[i] = d->world->movers[i].rules;
    if (chance(&d->dice, 50))
        model_edit(d->world);
    else
        model_flip(d->world);
    for (int i = 0; i < MODEL_MOVERS; i++) {
        mover_model *mover = &d->world->movers[i];
        // A mover has to go on suiting the mode.
        if ((d->options.mode == WEND_CROWD_FREE || d->options.mode == WEND_CROWD_TILES) &&
            (mover->rules.size != rules[i].size ||
             (d->options.mode == WEND_CROWD_FREE && mover->rules.corners != WEND_CORNERS_AVOID)))
            set_rules(d->world, mover, &rules[i]);
        if (chance(&d->dice, 80))
            wend_field_update(d->fields[i]);
    }
}

static void check_twin(const crowd_fuzz *d) {
    wend_id ids[2][CROWD_FUZZ_UNITS];
    wend_pose poses[2][CROWD_FUZZ_UNITS];
    const int count = wend_crowd_units(d->crowd, ids[0], poses[0], CROWD_FUZZ_UNITS);
    assert_int_equal(wend_crowd_units(d->twin, ids[1], poses[1], CROWD_FUZZ_UNITS), count);
    assert_memory_equal(ids[0], ids[1], (size_t)count * sizeof(wend_id));
    for (int i = 0; i < count; i++) {
        wend_plan plans[2];
        assert_memory_equal(&poses[0][i], &poses[1][i], sizeof(wend_pose));
        assert_ok(wend_unit_plan(d->crowd, ids[0][i], &plans[0]));
        assert_ok(wend_unit_plan(d->twin, ids[0][i], &plans[1]));
        assert_true(plans[0].kind == plans[1].kind && plans[0].queued == plans[1].queued &&
                    plans[0].distance == plans[1].distance);
    }
    int32_t counts[2];
    const wend_event *events = wend_crowd_events(d->crowd, &counts[0]);
    const wend_event *others = wend_crowd_events(d->twin, &counts[1]);
    assert_int_equal(counts[0], counts[1]);
    for (int i = 0; i < counts[0]; i++)
        assert_true(events[i].unit == others[i].unit && events[i].type == others[i].type &&
                    same_place(events[i].place, others[i].place));
}

void crowd_fuzz_update(crowd_fuzz *d, double seconds) {
    failing_allocator *book = d->world->book;
    const int refusals = failing_allocator_refusals(book);
    const wend_status status = wend_crowd_update(d->crowd, seconds);
    // Some units may have waited, and the twin has to go on from there.
    if (status == WEND_ERROR_MEMORY && failing_allocator_refusals(book) > refusals) {
        assert_mentions(wend_crowd_error(d->crowd), "no memory");
        SPARING (book)
            crowd_fuzz_copy(d);
        return;
    }
    assert_ok(status);
    if (d->twin) {
        SPARING (book)
            assert_ok(wend_crowd_update(d->twin, seconds));
        check_twin(d);
    }
}

void crowd_fuzz_play(crowd_fuzz *d, int updates, int edit_percent) {
    static const double times[] = {0, 0.05, 0.3, 0.3, 1, 2.5};
    for (int i = 0; i < updates; i++) {
        crowd_fuzz_update(d, PICK(&d->dice, times));
        while (chance(&d->dice, 40))
            (chance(&d->dice, 50) ? crowd_fuzz_call : crowd_fuzz_command)(d);
        if (chance(&d->dice, edit_percent))
            crowd_fuzz_edit(d);
    }
}

uint8_t *crowd_fuzz_save(const crowd_fuzz *d, const wend_crowd *crowd, size_t *size) {
    assert_status(wend_crowd_save(crowd, &d->parts, NULL, 0, size), WEND_OK);
    uint8_t *bytes = malloc(*size);
    assert_ok(wend_crowd_save(crowd, &d->parts, bytes, *size, size));
    return bytes;
}
