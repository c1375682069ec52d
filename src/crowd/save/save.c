// A crowd's state as tagged sections. The lasting facts are here, and the working state,
// which a later release may skip, is in work.c.
//
// It has the frame of a saved map (save/sections.h), with the signature WENDCRWD and version 2:
// - OPTS: the map's type and size, and the crowd's options.
// - UNIT: the clock, the pool of ids, and each unit's options, orders and pose.
// - work: routes, timers, and the search under way. Without it, as from version 1, units find their
//   routes again.
#include "crowd/save/save.h"

#define CROWD_MAGIC "WENDCRWD"
#define TAG_OPTIONS "OPTS"
#define TAG_UNITS "UNIT"
#define TAG_WORK "work"

enum { CROWD_VERSION = 2, LASTING_VERSION = 1, WORK_VERSION = 1 };

static void code_standing(wend_codec *codec, wend_crowd *crowd, wend_unit_core *core) {
    int32_t priority = (int32_t)core->priority;
    wend_code_bytes(codec, &core->team, 1);
    wend_code_bytes(codec, &core->layer, 1);
    wend_code_i32(codec, &priority);
    codec_check(codec, core->team < MAX_TEAMS && core->layer < MAX_LAYERS &&
                           priority >= -MAX_PRIORITY && priority <= MAX_PRIORITY);
    if (!codec->in)
        return;
    core->priority = (int8_t)priority;
    wend_crowd_count_unit(crowd, core, 1);
}

static void code_body(wend_codec *codec, const wend_crowd *crowd, wend_unit *unit) {
    CODE_DOUBLES(codec, 0, MOST_GIVEN, &unit->acceleration, &unit->turn_rate);
    CODE_BOOLS(codec, &unit->is_driven, &unit->is_knocked_back, &unit->stands_ground);
    if (codec->in)
        unit->has_limits = unit->acceleration + unit->turn_rate > 0;
    codec_check(codec, unit->is_driven || !unit->is_knocked_back);
    if (!unit->is_driven)
        return;
    wend_code_vec(codec, &unit->drive.velocity);
    wend_code_double(codec, &unit->drive.left, -FAR, FAR);
    const double speed = ground_length(crowd->map, unit->drive.velocity);
    codec_check(codec, speed >= 1 / MOST_GIVEN &&
                           speed <= (unit->drive.left > 0 ? crowd->top_speed : MOST_GIVEN) &&
                           (crowd->options.mode != WEND_CROWD_FREE ||
                            vec2_length(surface_from_world(&crowd->map->placement,
                                                           unit->drive.velocity)) > speed / 2));
}

static void code_lasting_unit(wend_codec *codec, wend_crowd *crowd, uint32_t slot,
                              const wend_crowd_parts *parts) {
    const wend_map *map = crowd->map;
    code_standing(codec, crowd, crowd_core(crowd, slot));
    if (!crowd->ops) {
        wend_swarm_code(codec, crowd, slot);
        return;
    }
    wend_unit *unit = crowd_unit(crowd, slot);
    code_body(codec, crowd, unit);
    wend_code_orders(codec, crowd, unit, parts);
    CODE_BOOLS(codec, &unit->smooth, &unit->nearest, &unit->immovable, &unit->held);
    CODE_DOUBLES(codec, 0, FAR, &unit->radius, &unit->arrival_radius);
    wend_code_i32(codec, &unit->activity);
    wend_code_own_coord(codec, map, &unit->home);
    wend_code_u32(codec, &unit->pack.hops);
    CODE_DOUBLES(codec, -FAR, FAR, &unit->pack.depth, &unit->pack.base);
    wend_code_bool(codec, &unit->pack.partial);
    wend_code_vec(codec, &unit->arrival_mark);
    wend_code_kinematics(codec, map, &unit->kinematics);
    if (crowd->ops->code_pose)
        crowd->ops->code_pose(codec, crowd, unit);
    if (codec->in)
        wend_admit_restored(codec, crowd, unit);
}

void wend_code_crowd_units(wend_codec *codec, wend_crowd *crowd, const wend_crowd_parts *parts) {
    wend_code_double(codec, &crowd->now, 0, FAR);
    wend_code_double(codec, &crowd->top_speed, 0, MOST_GIVEN);
    wend_code_u32(codec, &crowd->squads.last_number);
    wend_code_units(codec, crowd, parts, code_lasting_unit);
}

static const wend_crowd_parts *parts_or_none(wend_codec *codec, const wend_crowd_parts *parts) {
    static const wend_crowd_parts none = {0};
    codec_need(codec, !parts || (IS_ZEROED(parts->reserved0) && IS_ZEROED(parts->reserved)),
               WEND_ERROR_ARGUMENT);
    return parts ? parts : &none;
}

wend_status wend_crowd_save(const wend_crowd *crowd, const wend_crowd_parts *parts, void *bytes,
                            size_t capacity, size_t *size) {
    wend_codec codec = wend_codec_write(bytes, capacity, CROWD_MAGIC, CROWD_VERSION);
    // A codec that is writing never modifies the crowd, and its next update would begin with this.
    wend_crowd *shown = (wend_crowd *)crowd;
    wend_crowd_replace_lost_movers(shown);
    size_t start = wend_codec_begin_section(&codec, TAG_OPTIONS, LASTING_VERSION);
    wend_code_crowd_options(&codec, crowd->map, &shown->options);
    wend_codec_end_section(&codec, start);
    start = wend_codec_begin_section(&codec, TAG_UNITS, LASTING_VERSION);
    wend_code_crowd_units(&codec, shown, parts_or_none(&codec, parts));
    wend_codec_end_section(&codec, start);
    start = wend_codec_begin_section(&codec, TAG_WORK, WORK_VERSION);
    wend_code_crowd_work(&codec, shown, parts_or_none(&codec, parts));
    wend_codec_end_section(&codec, start);
    *size = wend_codec_seal(&codec);
    if (codec.status != WEND_OK)
        return codec.status;
    return *size <= capacity || (!bytes && capacity == 0) ? WEND_OK : WEND_ERROR_LIMIT;
}

/// Starts to read the next section, which must be the one with this tag.
static bool open_section(wend_codec *codec, const char *expected, wend_codec *section) {
    char tag[5];
    return codec_check(codec, wend_codec_next_section(codec, tag, section) &&
                                  strcmp(tag, expected) == 0 &&
                                  section->version == LASTING_VERSION);
}

static bool close_section(wend_codec *codec, wend_codec *section) {
    codec_check(section, codec_left(section) == 0);
    return codec_need(codec, section->status == WEND_OK, section->status);
}

static bool read_crowd_options(wend_codec *codec, const wend_map *map, wend_crowd *fresh) {
    wend_crowd_options options = {0};
    wend_code_crowd_options(codec, map, &options);
    return codec->status == WEND_OK && codec_accept(codec, wend_crowd_init(fresh, map, &options));
}

/// Returns whether it has read the working state.
static bool read_crowd_sections(wend_codec *codec, const wend_map *map, wend_crowd *fresh,
                                const wend_crowd_parts *parts) {
    wend_codec section;
    bool has_work = false;
    char tag[5];
    if (open_section(codec, TAG_OPTIONS, &section)) {
        read_crowd_options(&section, map, fresh);
        close_section(codec, &section);
    }
    if (open_section(codec, TAG_UNITS, &section)) {
        wend_code_crowd_units(&section, fresh, parts);
        close_section(codec, &section);
    }
    // A tag in lower case is that of a section which a reader may skip.
    while (wend_codec_next_section(codec, tag, &section) &&
           codec_check(codec, tag[0] >= 'a' && tag[0] <= 'z')) {
        if (strcmp(tag, TAG_WORK) != 0 || section.version != WORK_VERSION || has_work)
            continue;
        wend_code_crowd_work(&section, fresh, parts);
        has_work = close_section(codec, &section);
    }
    return has_work;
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
    wend_crowd fresh = {.memory = {.allocator = crowd->memory.allocator, .bytes = sizeof fresh}};
    bool has_work = false;
    parts = parts_or_none(&codec, parts);
    if (codec.version > 1)
        has_work = read_crowd_sections(&codec, crowd->map, &fresh, parts);
    else if (read_crowd_options(&codec, crowd->map, &fresh))
        wend_read_crowd_version1(&codec, &fresh, parts);
    if (codec_check(&codec, codec.at == codec.size) && has_work)
        wend_planner_resume(&fresh);
    if (!codec_need(&codec, !fresh.short_of_memory, WEND_ERROR_MEMORY)) {
        wend_crowd_release(&fresh);
        return wend_fail(
            &crowd->error, codec.status,
            codec.status == WEND_ERROR_MEMORY
                ? "no memory to restore the crowd"
                : "the saved crowd does not fit this map, or these movers, fields and overlays");
    }
    // Without its working state, it cannot know which edits it has yet to take in.
    if (!has_work)
        wend_edits_add(&fresh.edits, EVERYWHERE);
    fresh.threads = crowd->threads;
    wend_crowd_release(crowd);
    *crowd = fresh;
    crowd->planner.long_search.spec.context = crowd;
    return WEND_OK;
}
