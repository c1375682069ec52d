// A crowd's state as bytes. The order of the calls here is the format: see docs/crowds.md.
#include "crowd/crowd.h"
#include "field/field.h"

#define CROWD_MAGIC "WENDCRWD"
enum { CROWD_VERSION = 1, POINT_BYTES = 35 };

void wend_code_coord(wend_codec *codec, wend_coord *coord) {
    wend_code_i32(codec, &coord->x);
    wend_code_i32(codec, &coord->y);
    wend_code_i32(codec, &coord->z);
}

void wend_code_vec(wend_codec *codec, wend_vec *v) {
    wend_code_double(codec, &v->x, -FAR, FAR);
    wend_code_double(codec, &v->y, -FAR, FAR);
    wend_code_double(codec, &v->z, -FAR, FAR);
}

/// A node that a unit knows of may since have been removed, but it had a slot.
static bool is_sound(const wend_map *map, wend_coord coord) {
    return map_is(map, WEND_MAP_GRAPH) ? (uint32_t)coord.x < map->node_count
                                       : map_holds(map, coord);
}

void wend_code_own_coord(wend_codec *codec, const wend_map *map, wend_coord *coord) {
    wend_code_coord(codec, coord);
    codec_check(codec, is_sound(map, *coord));
}

static void code_own_place(wend_codec *codec, const wend_map *map, wend_place *place) {
    wend_coord coord;
    map_locate(map, *place, &coord);
    wend_code_own_coord(codec, map, &coord);
    if (codec->in && codec->status == WEND_OK)
        *place = map_place(map, coord);
}

/// 0 stands for the default mover or for no field, and any other index is one more than the list's.
static void code_core(wend_codec *codec, wend_crowd *crowd, wend_unit_core *core,
                      const wend_crowd_parts *parts) {
    int32_t mover = parts->mover_count;
    int32_t field = parts->field_count;
    while (mover > 0 && parts->movers[mover - 1] != core->mover)
        mover--;
    while (field > 0 && parts->fields[field - 1] != core->field)
        field--;
    if (!codec->in)
        codec_need(codec,
                   (mover > 0 || core->mover == crowd->map->movers) && (field > 0 || !core->field),
                   WEND_ERROR_ARGUMENT);
    wend_code_i32(codec, &mover);
    wend_code_i32(codec, &field);
    wend_code_u64(codec, &core->tag);
    wend_code_double(codec, &core->speed, 1 / MOST_GIVEN, crowd->top_speed);
    if (!codec->in || !codec_check(codec, mover >= 0 && mover <= parts->mover_count && field >= 0 &&
                                              field <= parts->field_count))
        return;
    core->mover = mover ? parts->movers[mover - 1] : crowd->map->movers;
    core->field = field ? parts->fields[field - 1] : NULL;
    codec_check(codec, wend_crowd_check_mover(crowd, core->mover) == WEND_OK &&
                           (!core->field || core->field->kernel.map == crowd->map));
}

static void code_step(wend_codec *codec, wend_step *step) {
    wend_code_bytes(codec, &step->direction8, 1);
    wend_code_bytes(codec, &step->direction4, 1);
    wend_code_bytes(codec, &step->rise, 1);
    wend_code_bytes(codec, &step->kind, 1);
    wend_code_bool(codec, &step->is_link);
    wend_code_bool(codec, &step->wraps);
    wend_code_bool(codec, &step->is_line);
    wend_code_bool(codec, &step->escapes);
    wend_code_u64(codec, &step->id);
    wend_code_double(codec, &step->cost, 0, FAR);
    codec_check(codec, step->direction8 <= WEND_NO_DIRECTION && abs(step->rise) <= 1);
}

static void code_walk(wend_codec *codec, wend_crowd *crowd, wend_walk *walk) {
    wend_kept_path *kept = &walk->kept;
    uint32_t count = (uint32_t)kept->path.count;
    wend_code_count(codec, &count, POINT_BYTES);
    if (!codec_check(codec, count > 0))
        return;
    if (codec->in) {
        if (!codec_need(codec,
                        RESERVE(&crowd->memory, kept->points, kept->point_capacity, count) &&
                            RESERVE(&crowd->memory, kept->steps, kept->step_capacity, count),
                        WEND_ERROR_MEMORY))
            return;
        kept->path = (wend_path){.count = (int32_t)count,
                                 .points = kept->points,
                                 .steps = kept->steps,
                                 .revision = crowd->revision};
    }
    for (uint32_t i = 0; i < count; i++) {
        code_own_place(codec, crowd->map, &kept->points[i]);
        code_step(codec, &kept->steps[i]);
    }
    wend_code_i32(codec, &kept->path.status);
    wend_code_i32(codec, &walk->point);
    wend_code_vec(codec, &walk->from);
    wend_code_double(codec, &walk->along, 0, 1);
    wend_code_bool(codec, &walk->warned);
    wend_code_bool(codec, &walk->done);
    codec_check(codec, walk->point >= -1 && walk->point < (int32_t)count);
}

static void code_unit(wend_codec *codec, wend_crowd *crowd, wend_unit *unit) {
    wend_stance *stance = &unit->stance;
    bool *flags[] = {&unit->smooth, &unit->nearest, &unit->immovable,
                     &unit->held,   &unit->ordered, &unit->wants_path};
    for (size_t i = 0; i < sizeof flags / sizeof *flags; i++)
        wend_code_bool(codec, flags[i]);
    wend_code_double(codec, &unit->radius, 0, FAR);
    wend_code_double(codec, &unit->arrival_radius, 0, FAR);
    wend_code_u32(codec, &unit->errand);
    wend_code_own_coord(codec, crowd->map, &unit->goal);
    wend_code_u64(codec, &unit->quarry);
    wend_code_i32(codec, &unit->activity);
    wend_code_own_coord(codec, crowd->map, &unit->start);
    wend_code_double(codec, &unit->least_left, 0, HUGE_VAL);
    wend_code_double(codec, &unit->least_time, 0, FAR);
    wend_code_vec(codec, &stance->position);
    wend_code_vec(codec, &stance->velocity);
    wend_code_vec(codec, &stance->heading);
    wend_code_own_coord(codec, crowd->map, &stance->coord);
    wend_code_bytes(codec, &stance->facing8, 1);
    wend_code_bytes(codec, &stance->facing4, 1);
    code_walk(codec, crowd, &unit->walk);
    codec_check(codec, unit->errand <= ERRAND_FLOW &&
                           (unit->errand == ERRAND_FLOW) == (unit->core.field != NULL) &&
                           unit->activity >= WEND_ACTIVITY_IDLE &&
                           unit->activity <= WEND_ACTIVITY_NO_PATH && stance->facing8 < 8 &&
                           stance->facing4 < 8);
    if (crowd->gait->code && codec->status == WEND_OK)
        crowd->gait->code(codec, crowd, unit);
    if (codec->in && crowd->gait->admit && codec->status == WEND_OK) {
        const wend_status status = crowd->gait->admit(crowd, unit, NULL);
        codec_need(codec, status == WEND_OK,
                   status == WEND_ERROR_MEMORY ? status : WEND_ERROR_FORMAT);
    }
}

static void code_options(wend_codec *codec, const wend_map *map, wend_crowd_options *options) {
    wend_coord size = map->lattice.size;
    wend_map_type type = wend_map_type_of(map);
    wend_code_i32(codec, &type);
    wend_code_coord(codec, &size);
    codec_check(codec, type == wend_map_type_of(map) && coord_equals(size, map->lattice.size));
    wend_code_i32(codec, &options->mode);
    wend_code_u32(codec, &options->muted);
    wend_code_u64(codec, (uint64_t *)&options->search_budget);
    wend_code_double(codec, &options->patience, 0, HUGE_VAL);
    wend_code_bool(codec, &options->whole_steps);
}

static void code_state(wend_codec *codec, wend_crowd *crowd, const wend_crowd_parts *parts) {
    static const wend_crowd_parts none = {0};
    const wend_change_log *log = &crowd->map->log;
    wend_planner *planner = &crowd->planner;
    bool edited = crowd_is_upset(crowd);
    bool cheapened = crowd->cheapened || revision_is_after(log->cheapened, crowd->revision);
    parts = parts ? parts : &none;
    codec_need(codec, IS_ZEROED(parts->reserved), WEND_ERROR_ARGUMENT);
    wend_code_double(codec, &crowd->now, 0, FAR);
    wend_code_double(codec, &crowd->top_speed, 0, MOST_GIVEN);
    wend_code_bool(codec, codec->in ? &crowd->edited : &edited);
    wend_code_bool(codec, codec->in ? &crowd->cheapened : &cheapened);
    wend_code_bool(codec, &crowd->fixtures_moved);
    wend_code_u32(codec, &planner->cursor);
    wend_code_bool(codec, &planner->active);
    wend_code_coord(codec, &planner->goal);
    wend_code_u64(codec, &planner->spent);
    wend_code_u32(codec, &planner->restarts);
    wend_code_pool(codec, &crowd->units, &crowd->memory);
    if (codec->in && !crowd->gait)
        codec_need(
            codec,
            RESERVE(&crowd->memory, crowd->swarm.bugs, crowd->swarm.capacity, crowd->units.used),
            WEND_ERROR_MEMORY);
    for (uint32_t slot = 0; slot < crowd->units.used && codec->status == WEND_OK; slot++) {
        if (!pool_holds(&crowd->units, slot))
            continue;
        code_core(codec, crowd, crowd_core(crowd, slot), parts);
        if (codec->status == WEND_OK && crowd->gait)
            code_unit(codec, crowd, crowd_unit(crowd, slot));
        else if (codec->status == WEND_OK)
            wend_swarm_code(codec, crowd, slot);
    }
    if (crowd->gait && crowd->gait->code && codec->status == WEND_OK)
        crowd->gait->code(codec, crowd, NULL);
    codec_check(codec,
                !planner->active || (crowd->gait && pool_holds(&crowd->units, planner->cursor) &&
                                     is_sound(crowd->map, planner->goal)));
}

wend_status wend_crowd_save(const wend_crowd *crowd, const wend_crowd_parts *parts, void *bytes,
                            size_t capacity, size_t *size) {
    wend_codec codec = wend_codec_write(bytes, capacity, CROWD_MAGIC, CROWD_VERSION);
    // A codec that writes only reads what it is shown.
    wend_crowd *shown = (wend_crowd *)crowd;
    code_options(&codec, crowd->map, &shown->options);
    code_state(&codec, shown, parts);
    *size = wend_codec_seal(&codec);
    if (codec.status != WEND_OK)
        return codec.status;
    return *size <= capacity || (!bytes && capacity == 0) ? WEND_OK : WEND_ERROR_LIMIT;
}

wend_status wend_crowd_restore(wend_crowd *crowd, const wend_crowd_parts *parts, const void *bytes,
                               size_t size) {
    if (crowd->map->edit_depth > 0)
        return wend_fail(&crowd->error, WEND_ERROR_STATE,
                         "the map is being edited: call wend_map_end_edit before a restore");
    wend_codec codec;
    wend_status status = wend_codec_read(&codec, bytes, size, CROWD_MAGIC, CROWD_VERSION,
                                         "a saved crowd", &crowd->error);
    if (status != WEND_OK)
        return status;
    wend_crowd_options options = {0};
    code_options(&codec, crowd->map, &options);
    wend_crowd fresh = {.memory = {.allocator = crowd->memory.allocator, .bytes = sizeof fresh}};
    if (codec_accept(&codec, wend_crowd_init(&fresh, crowd->map, &options)))
        code_state(&codec, &fresh, parts);
    if (codec_check(&codec, codec.at == codec.size) && fresh.gait)
        wend_crowd_resume(&fresh);
    if (!codec_need(&codec, !fresh.short_of_memory, WEND_ERROR_MEMORY)) {
        wend_crowd_release(&fresh);
        return wend_fail(&crowd->error, codec.status,
                         codec.status == WEND_ERROR_MEMORY
                             ? "no memory to restore the crowd"
                             : "the saved crowd does not fit this map, or these movers and fields");
    }
    wend_crowd_release(crowd);
    *crowd = fresh;
    crowd->unsure = true;
    return WEND_OK;
}
