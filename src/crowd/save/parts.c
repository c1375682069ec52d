// The parts that every version of a saved crowd is made of.
#include "crowd/save/save.h"

#include "field/field.h"

enum { POINT_BYTES = 35 };

void wend_code_coord(wend_codec *codec, wend_coord *coord) {
    wend_code_i32(codec, &coord->x);
    wend_code_i32(codec, &coord->y);
    wend_code_i32(codec, &coord->z);
}

void wend_code_height(wend_codec *codec, int32_t *z) {
    wend_code_i32(codec, z);
    codec_check(codec, *z > -PLANE_LIMIT && *z < PLANE_LIMIT);
}

void wend_code_box(wend_codec *codec, wend_coord_box *box) {
    wend_code_coord(codec, &box->min);
    wend_code_coord(codec, &box->max);
}

void wend_code_bools(wend_codec *codec, bool *const *values) {
    for (; *values; values++)
        wend_code_bool(codec, *values);
}

void wend_code_doubles(wend_codec *codec, double min, double max, double *const *values) {
    for (; *values; values++)
        wend_code_double(codec, *values, min, max);
}

void wend_code_costs(wend_codec *codec, wend_fixed_cost *const *values) {
    for (; *values; values++) {
        wend_code_u64(codec, *values);
        codec_check(codec, **values <= 2 * TOO_EXPENSIVE);
        if (codec->in)
            **values = min_u64(**values, TOO_EXPENSIVE);
    }
}

void wend_code_vec(wend_codec *codec, wend_vec *v) {
    CODE_DOUBLES(codec, -FAR, FAR, &v->x, &v->y, &v->z);
}

void wend_code_own_coord(wend_codec *codec, const wend_map *map, wend_coord *coord) {
    wend_code_coord(codec, coord);
    // A node that a unit knows of may since have been removed, but it had a slot.
    codec_check(codec, map_has_lattice(map) ? map_holds(map, *coord)
                                            : (uint32_t)coord->x < map->node_count);
}

void wend_code_kinematics(wend_codec *codec, const wend_map *map, wend_kinematics *kinematics) {
    wend_code_vec(codec, &kinematics->position);
    wend_code_vec(codec, &kinematics->velocity);
    wend_code_vec(codec, &kinematics->heading);
    wend_code_own_coord(codec, map, &kinematics->coord);
    wend_code_bytes(codec, &kinematics->facing8, 1);
    wend_code_bytes(codec, &kinematics->facing4, 1);
    codec_check(codec, kinematics->facing8 < 8 && kinematics->facing4 < 8);
}

static void code_own_place(wend_codec *codec, const wend_map *map, wend_place *place) {
    wend_coord coord;
    map_locate(map, *place, &coord);
    wend_code_own_coord(codec, map, &coord);
    if (codec->in && codec->status == WEND_OK)
        *place = map_place(map, coord);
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

void wend_code_walk(wend_codec *codec, wend_crowd *crowd, wend_walk *walk) {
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
        kept->path =
            (wend_path){.count = (int32_t)count, .points = kept->points, .steps = kept->steps};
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

void wend_code_crowd_options(wend_codec *codec, const wend_map *map, wend_crowd_options *options) {
    wend_coord size = map->lattice.size;
    wend_map_type type = map->ops->type;
    wend_code_i32(codec, &type);
    wend_code_coord(codec, &size);
    codec_check(codec, type == map->ops->type && coord_equals(size, map->lattice.size));
    wend_code_i32(codec, &options->mode);
    wend_code_u32(codec, &options->muted);
    wend_code_u64(codec, (uint64_t *)&options->search_budget);
    wend_code_double(codec, &options->patience, 0, HUGE_VAL);
    wend_code_bool(codec, &options->whole_steps);
}

/// 0 stands for the default mover or for no field, and any other index is one more than the list's.
static void code_core(wend_codec *codec, wend_crowd *crowd, wend_unit_core *core,
                      const wend_crowd_parts *parts) {
    int32_t mover = parts->mover_count;
    int32_t field = core->field && !core->field->is_destroyed ? parts->field_count : 0;
    while (mover > 0 && parts->movers[mover - 1] != core->mover)
        mover--;
    while (field > 0 && parts->fields[field - 1] != core->field)
        field--;
    if (!codec->in)
        codec_need(codec,
                   (mover > 0 || core->mover == crowd->map->movers) &&
                       (field > 0 || !core->field || core->field->is_destroyed),
                   WEND_ERROR_ARGUMENT);
    wend_code_i32(codec, &mover);
    wend_code_i32(codec, &field);
    wend_code_u64(codec, &core->tag);
    wend_code_double(codec, &core->speed, 1 / MOST_GIVEN, crowd->top_speed);
    if (!codec->in || !codec_check(codec, mover >= 0 && mover <= parts->mover_count && field >= 0 &&
                                              field <= parts->field_count))
        return;
    const wend_mover *given = mover ? parts->movers[mover - 1] : crowd->map->movers;
    const wend_field *flow = field ? parts->fields[field - 1] : NULL;
    if (!codec_check(codec, given && given->map == crowd->map &&
                                (!flow || flow->kernel.map == crowd->map)))
        return;
    core->mover = given;
    core->mover_stamp = given->stamp;
    core->field = wend_field_retain(flow);
    crowd->least_speed = fmin(crowd->least_speed, core->speed);
}

void wend_code_units(wend_codec *codec, wend_crowd *crowd, const wend_crowd_parts *parts,
                     wend_unit_coder *code_unit) {
    wend_code_pool(codec, &crowd->units, &crowd->memory);
    if (codec->in && !crowd->ops)
        codec_need(
            codec,
            RESERVE(&crowd->memory, crowd->swarm.units, crowd->swarm.capacity, crowd->units.used),
            WEND_ERROR_MEMORY);
    for (uint32_t slot = 0; slot < crowd->units.used && codec->status == WEND_OK; slot++) {
        if (!pool_holds(&crowd->units, slot))
            continue;
        if (codec->in && crowd->ops)
            crowd_unit(crowd, slot)->slot = slot;
        code_core(codec, crowd, crowd_core(crowd, slot), parts);
        if (codec->status == WEND_OK)
            code_unit(codec, crowd, slot, parts);
    }
}

void wend_admit_restored(wend_codec *codec, wend_crowd *crowd, wend_unit *unit) {
    const bool has_order = unit->order.type != ORDER_NONE;
    if (!codec_check(
            codec,
            unit->order.type <= ORDER_MARCH &&
                (unit->order.type != ORDER_MARCH ||
                 (unit_is_in_squad(unit) && unit->activity != WEND_ACTIVITY_ARRIVED)) &&
                (unit->order.type == ORDER_FLOW || !unit->core.field) &&
                (unit->order.type == ORDER_CHASE) == (unit->order.quarry != 0) &&
                unit->order.quarry != crowd_id(crowd, unit) &&
                (unit->order.type != ORDER_FLOW || crowd->options.mode != WEND_CROWD_TILES) &&
                unit->activity >= WEND_ACTIVITY_IDLE && unit->activity <= WEND_ACTIVITY_NO_PATH &&
                has_order == (unit->activity != WEND_ACTIVITY_IDLE)) ||
        !codec_need(codec, wend_unit_prepare(crowd, unit), WEND_ERROR_MEMORY))
        return;
    unit->ordered = unit_is_travelling(unit);
    unit->announced = unit->activity == WEND_ACTIVITY_ARRIVED;
    unit->is_reported = unit->announced && !unit_is_passing_through(unit);
    unit->route.should_retry =
        unit->activity == WEND_ACTIVITY_NO_PATH && unit->order.type != ORDER_FLOW;
    unit->route.end = unit->home;
    if (!codec_accept(codec, crowd->ops->admit(crowd, unit, NULL)))
        return;
    wend_group_join(&crowd->groups, unit);
}
