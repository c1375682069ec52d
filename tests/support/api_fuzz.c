// The acts of a tour that change its world, and its end.
#include "support/api_fuzz.h"

#include "support/crowd_fuzz.h"

#include <stdlib.h>

void api_fuzz_edit(api_fuzz *t) {
    model_edit(t->world);
}

void api_fuzz_flip(api_fuzz *t) {
    model_flip(t->world);
}

void api_fuzz_inspect(api_fuzz *t) {
    model_check(t->world);
}

void api_fuzz_annotate(api_fuzz *t) {
    model *world = t->world;
    const mover_model *like = &PICK(&world->dice, world->movers);
    const wend_place place = model_roll_place(world, like);
    const uint32_t data = (uint32_t)roll(&world->dice, 1000);
    wend_mover *passing = NULL;
    MUST(world,
         (passing = wend_mover_create(world->map, &like->rules)) ? WEND_OK : WEND_ERROR_MEMORY);
    if (world->type != WEND_MAP_CALLBACK && wend_map_contains(world->map, place)) {
        MUST(world, data % 2 ? wend_map_set_data(world->map, place, data)
                             : wend_map_paste_data(world->map, (wend_box){place, place}, &data));
        assert_int_equal(wend_map_data(world->map, place), data);
    }
    wend_mover_destroy(passing);
}

// Baking ------------------------------------------------------------------------------------------

static wend_bake_options roll_bake(model *world) {
    const uint64_t size = (uint64_t)box_size(world->bounds) + (uint64_t)world->link_count;
    const uint64_t caps[] = {0, 9000 + 70 * size, 9000 + 70 * size, 1 + 10 * size};
    return (wend_bake_options){.max_bytes = PICK(&world->dice, caps)};
}

static void check_index_kept(const model *world, const wend_mover *mover,
                             const wend_index_info *before, size_t bytes) {
    wend_index_info now;
    wend_mover_index(mover, &now);
    assert_memory_equal(&now, before, sizeof now);
    assert_int_equal(world->book->bytes, bytes);
    assert_mentions(wend_map_error(world->map), "no memory");
}

void api_fuzz_bake(api_fuzz *t) {
    model *world = t->world;
    wend_mover *mover = PICK(&world->dice, world->movers).mover;
    const wend_bake_options options = roll_bake(world);
    if (chance(&world->dice, 10))
        wend_mover_unbake(mover);
    const size_t bytes = world->book->bytes;
    wend_index_info info;
    wend_status status;
    wend_mover_index(mover, &info);
    INSIST(world->book, (status = wend_mover_bake(mover, &options)) == WEND_ERROR_MEMORY,
           check_index_kept(world, mover, &info, bytes));
    assert_status(status, world->type == WEND_MAP_CALLBACK ? WEND_ERROR_UNSUPPORTED : WEND_OK);
    wend_mover_index(mover, &info);
    assert_int_equal(info.state, WEND_INDEX_FRESH);
    assert_true(options.max_bytes == 0 || info.bytes <= options.max_bytes);
}

void api_fuzz_bake_slice(api_fuzz *t) {
    model *world = t->world;
    if (world->type == WEND_MAP_CALLBACK)
        return;
    t->baking = t->baker ? t->baking : roll(&world->dice, MODEL_MOVERS);
    wend_mover *mover = world->movers[t->baking].mover;
    const wend_bake_options options = roll_bake(world);
    if (!t->baker)
        INSIST(world->book, !(t->baker = wend_baker_create(mover, &options)),
               assert_mentions(wend_map_error(world->map), "no memory"));
    const int refusals = world->book->refusals;
    const wend_status status = wend_baker_step(t->baker, 1 << roll(&world->dice, 24));
    assert_status(wend_baker_install(t->baker, mover),
                  status == WEND_OK ? WEND_OK : WEND_ERROR_STATE);
    if (status == WEND_RUNNING)
        return;
    if (status != WEND_OK) {
        assert_true(world->book->refusals > refusals);
        assert_status(status, WEND_ERROR_MEMORY);
        assert_status(wend_baker_step(t->baker, 1), WEND_ERROR_MEMORY);
    }
    wend_baker_destroy(t->baker);
    t->baker = NULL;
}

// Saving and crowds -------------------------------------------------------------------------------

static uint8_t *save(const model *world, size_t *size) {
    const int calls = world->book->calls;
    assert_ok(wend_map_save(world->map, NULL, NULL, 0, size));
    uint8_t *bytes = malloc(*size);
    assert_ok(wend_map_save(world->map, NULL, bytes, *size, size));
    assert_int_equal(world->book->calls, calls);
    return bytes;
}

void api_fuzz_reload(api_fuzz *t) {
    model *world = t->world;
    if (world->type == WEND_MAP_CALLBACK)
        return;
    api_fuzz_pack(t);
    const wend_load_options options = {.allocator = failing_allocator_allocator(world->book),
                                       .error = &world->error};
    size_t sizes[2];
    uint8_t *bytes = save(world, &sizes[0]);
    wend_map *loaded;
    INSIST(world->book, !(loaded = wend_map_load(bytes, sizes[0], &options)),
           check_starved(&world->error));
    wend_map_destroy(model_exchange(world, loaded));
    uint8_t *again = save(world, &sizes[1]);
    assert_int_equal(sizes[0], sizes[1]);
    assert_memory_equal(bytes, again, sizes[0]);
    free(bytes);
    free(again);
}

static bool suits(const model *world, wend_crowd_mode mode) {
    if (mode < WEND_CROWD_FREE)
        return mode == WEND_CROWD_PATHS || world->type != WEND_MAP_CALLBACK;
    return world->type == WEND_MAP_GRID && !(world->features & WITH_PATTERNS) &&
           (mode == WEND_CROWD_SWARM || !(world->wrap_x || world->wrap_y));
}

static void check_units(const crowd_fuzz *d) {
    wend_id ids[CROWD_FUZZ_UNITS];
    wend_pose poses[CROWD_FUZZ_UNITS];
    wend_unit_options options[CROWD_FUZZ_UNITS];
    const int count = wend_crowd_units(d->crowd, ids, poses, CROWD_FUZZ_UNITS);
    for (int i = 0; i < count; i++) {
        const wend_vec at = poses[i].position;
        assert_true(isfinite(at.x + at.y + at.z));
        assert_ok(wend_unit_get_options(d->crowd, ids[i], &options[i]));
        for (int j = 0; d->options.mode == WEND_CROWD_TILES && j < i; j++)
            assert_false(options[i].layer == options[j].layer &&
                         same_place(poses[i].place, poses[j].place));
    }
}

void api_fuzz_crowd(api_fuzz *t) {
    model *world = t->world;
    wend_crowd_mode mode = t->mode % (WEND_CROWD_SWARM + 1);
    while (!suits(world, mode))
        mode = (mode + 1) % (WEND_CROWD_SWARM + 1);
    t->mode = mode + 1;
    const rng dice = {(uint64_t)roll(&world->dice, 256), world->dice.script};
    crowd_fuzz *d = crowd_fuzz_join(world, mode, dice);
    crowd_fuzz_copy(d);
    for (int i = 2 + roll(&d->dice, 8); i > 0; i--)
        crowd_fuzz_add(d);
    for (int round = 0; round < 2; round++) {
        for (int i = 0; i < 8; i++) {
            crowd_fuzz_play(d, 1, 10);
            check_units(d);
        }
        crowd_fuzz_copy(d);
    }
    crowd_fuzz_leave(d);
}

void api_fuzz_pack(api_fuzz *t) {
    model *world = t->world;
    question_destroy(t->q);
    question_destroy(t->sliced);
    question_destroy(t->field ? t->field->q : NULL);
    wend_queue_destroy(t->queue);
    wend_batch_destroy(t->batch);
    wend_baker_destroy(t->baker);
    wend_search_destroy(t->slicer);
    wend_field *field = t->field ? t->field->field : NULL;
    assert_int_equal(world->book->bytes, wend_map_bytes(world->map) +
                                             (t->search ? wend_search_bytes(t->search) : 0) +
                                             (field ? wend_field_bytes(field) : 0));
    wend_search_destroy(t->search);
    wend_field_destroy(field);
    free(t->field);
    assert_int_equal(world->book->bytes, wend_map_bytes(world->map));
    *t = (api_fuzz){.world = world, .mode = t->mode};
}
