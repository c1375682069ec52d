// A crowd's working state: all that makes a restored crowd go on exactly as the saved one did. Any
// change to it takes a new version of its section. A reader that skips the section gets the same
// units with the same orders, which then find their routes again.
#include "crowd/save/save.h"

enum { LOCAL_NODE_BYTES = 33 };

static void code_small(wend_codec *codec, uint8_t *value, uint32_t most) {
    wend_code_bytes(codec, value, 1);
    codec_check(codec, *value <= most);
}

/// A box that is read is empty, or as near to the map as an edit's can be.
static void code_near_box(wend_codec *codec, const wend_map *map, wend_coord_box *box) {
    wend_code_box(codec, box);
    if (codec->in && map_has_cells(map))
        codec_check(codec, memcmp(box, &NOWHERE, sizeof *box) == 0 ||
                               (!coord_box_is_empty(*box) && map_holds(map, box->min) &&
                                map_holds(map, box->max)));
}

static void code_route(wend_codec *codec, const wend_map *map, wend_unit *unit) {
    wend_route_state *route = &unit->route;
    code_small(codec, &route->need, NEED_DETOUR);
    code_small(codec, &route->wanted_purpose, ROUTE_FOR_HOME);
    code_small(codec, &route->purpose, ROUTE_FOR_HOME);
    CODE_BOOLS(codec, &route->has_path, &route->should_retry, &route->is_cut, &route->is_barred,
               &route->is_fresh_order, &route->has_started, &route->is_review,
               &route->seeks_shortcut);
    wend_code_u64(codec, &route->serial);
    wend_code_double(codec, &route->retry_time, 0, FAR);
    wend_code_u64(codec, &route->obstacles_seen);
    wend_code_own_coord(codec, map, &route->goal);
    wend_code_own_coord(codec, map, &route->end);
    wend_code_i32(codec, &route->valid_from);
    code_near_box(codec, map, &route->bounds);
    code_near_box(codec, map, &route->doubt);
    code_near_box(codec, map, &route->opened);
    // A loaded overlay has a count of its own.
    const wend_overlay *overlay = unit->terms.overlay;
    bool has_changed =
        overlay && !overlay->is_destroyed && overlay->revision != route->overlay_revision;
    wend_code_bool(codec, &has_changed);
    if (codec->in && overlay)
        route->overlay_revision = overlay->revision - has_changed;
    codec_check(codec, route->valid_from >= 0 &&
                           (!route->seeks_shortcut || (route->has_path && unit_has_goal(unit))) &&
                           (route->need == NEED_NOTHING ||
                            route->wanted_purpose == ROUTE_FOR_HOME || unit_has_goal(unit)));
}

static void code_unit_work(wend_codec *codec, wend_crowd *crowd, wend_unit *unit) {
    CODE_BOOLS(codec, &unit->suspended, &unit->ordered, &unit->announced, &unit->is_obstacle,
               &unit->is_reported, &unit->has_terms);
    CODE_DOUBLES(codec, -FAR, FAR, &unit->least_left, &unit->least_time, &unit->still_since);
    wend_code_vec(codec, &unit->still_at);
    wend_code_double(codec, &unit->pace, 0, 2 * MOST_GIVEN);
    codec_check(codec, unit->has_terms || unit->order.type != ORDER_MARCH);
    if (unit->terms.formation.squad)
        CODE_DOUBLES(codec, -FAR, FAR, &unit->marcher.slot.x, &unit->marcher.slot.y,
                     &unit->marcher.along, &unit->marcher.place.x, &unit->marcher.place.y);
    if (unit->terms.formation.squad && map_has_floors(crowd->map))
        wend_code_height(codec, &unit->marcher.place_z);
    wend_code_u32(codec, &unit->seniority);
    wend_code_u32(codec, &unit->returns);
    code_near_box(codec, crowd->map, &unit->cover);
    code_route(codec, crowd->map, unit);
    wend_code_walk(codec, crowd, &unit->walk);
    wend_code_double(codec, &unit->walk.entry, 0, 1);
    wend_code_vec(codec, &unit->walk.end_offset);
    codec_check(codec,
                unit->walk.entry == 0 || unit->walk.point >= 0 || unit->walk.kept.path.count > 1);
    if (crowd->ops->code_work && codec->status == WEND_OK)
        crowd->ops->code_work(codec, crowd, unit);
}

/// Edits since the last update are in the map's log, which a loaded map does not have.
static void code_edits(wend_codec *codec, wend_crowd *crowd) {
    wend_crowd_edits pending = crowd->edits;
    wend_crowd_edits *edits = codec->in ? &crowd->edits : &pending;
    if (!codec->in)
        wend_edits_collect(edits, crowd->map);
    if (!codec->in && crowd->ops) {
        FOR_EACH_UNIT (unit, crowd)
            if (unit->is_unchecked)
                wend_edits_add(edits, coord_box_of(unit->kinematics.coord));
    }
    CODE_BOOLS(codec, &edits->cheapened, &edits->has_doubts);
    wend_code_u32(codec, &edits->cursor);
    wend_code_u32(codec, &edits->count);
    if (!codec_check(codec, edits->count <= MAX_CROWD_EDITS))
        return;
    for (uint32_t i = 0; i < edits->count; i++)
        wend_code_box(codec, &edits->boxes[i]);
}

static void code_query_overlay(wend_codec *codec, wend_crowd *crowd) {
    const wend_overlay *saved = &crowd->planner.search->overlay;
    uint32_t count = coord_set_count(&saved->coords);
    wend_id ignored = saved->ignored;
    wend_code_u64(codec, &ignored);
    if (codec->in)
        crowd->planner.overlay.ignored = ignored;
    wend_code_count(codec, &count, sizeof(wend_coord));
    for (uint32_t i = 0; i < count; i++) {
        wend_coord coord = codec->in ? (wend_coord){0} : saved->coords.coords[i];
        wend_overlay_entry entry = codec->in ? (wend_overlay_entry){0} : saved->entries[i];
        wend_code_own_coord(codec, crowd->map, &coord);
        wend_code_u32(codec, &entry.marks);
        wend_code_u32(codec, &entry.raw_cost);
        if (codec->in &&
            codec_check(codec, entry.marks <= (WEND_MARK_BLOCKED | WEND_MARK_OCCUPIED) &&
                                   entry.raw_cost <= raw_cost_of(WEND_MAX_COST)))
            codec_need(codec, wend_overlay_put(&crowd->planner.overlay, coord, entry),
                       WEND_ERROR_MEMORY);
    }
}

static void code_long_search(wend_codec *codec, wend_crowd *crowd) {
    wend_local_search *search = &crowd->planner.long_search;
    uint32_t rate = search->spec.rate;
    uint32_t count = search->count;
    wend_code_u32(codec, &rate);
    wend_code_count(codec, &count, LOCAL_NODE_BYTES);
    wend_code_u32(codec, &crowd->planner.closest);
    if (crowd->map->ops->is_continuous)
        wend_code_own_coord(codec, crowd->map, &crowd->planner.rejoin);
    if (!codec_check(codec, crowd->planner.closest < count && rate <= CELL_COST_MAX))
        return;
    if (codec->in)
        search->spec = wend_planner_long_spec(crowd, rate);
    for (uint32_t i = 0; i < count && codec->status == WEND_OK; i++) {
        wend_local_node node = codec->in ? (wend_local_node){0} : search->nodes[i];
        CODE_COSTS(codec, &node.g, &node.h);
        wend_code_own_coord(codec, crowd->map, &node.coord);
        wend_code_u32(codec, &node.parent);
        wend_code_bool(codec, &node.closed);
        if (codec->in && codec_check(codec, node.parent < count)) {
            wend_local_search_restore(search, &crowd->memory, node);
            codec_need(codec, !search->failed, WEND_ERROR_MEMORY);
        }
    }
}

static void code_planner(wend_codec *codec, wend_crowd *crowd) {
    wend_planner *planner = &crowd->planner;
    wend_code_u32(codec, &planner->cursor);
    wend_code_u64(codec, &planner->last_serial);
    CODE_BOOLS(codec, &planner->had_backlog, &planner->has_openings, &planner->has_terms);
    wend_code_u32(codec, &planner->shortcut_cursor);
    wend_code_u32(codec, &planner->stage);
    if (planner->stage == PLANNER_IDLE ||
        !codec_check(codec, planner->stage <= PLANNER_LONG_SEARCH &&
                                pool_holds(&crowd->units, planner->cursor)))
        return;
    // A query that is going to restart need not be replayed, and could not be.
    const bool restarts = !codec->in && wend_planner_has_lost_index(crowd);
    const bool is_edited =
        crowd->edits.count > 0 || crowd->edits.revision != crowd->map->log.revision;
    uint64_t spent =
        planner->stage == PLANNER_QUERY && (restarts || is_edited) ? 0 : planner->spent;
    wend_code_u32(codec, &planner->purpose);
    wend_code_own_coord(codec, crowd->map, &planner->start);
    wend_code_own_coord(codec, crowd->map, &planner->goal);
    CODE_BOOLS(codec, &planner->nearest, &planner->ignores_obstacles, &planner->next_to);
    wend_code_double(codec, &planner->within, 0, MOST_GIVEN);
    wend_code_u64(codec, &planner->serial);
    wend_code_u64(codec, &spent);
    wend_code_u32(codec, &planner->restarts);
    if (codec->in)
        planner->spent = codec_check(codec, spent < INT64_MAX) ? spent : 0;
    if (planner->stage == PLANNER_LONG_SEARCH)
        code_long_search(codec, crowd);
    else if (spent > 0)
        code_query_overlay(codec, crowd);
}

static void code_own_work(wend_codec *codec, wend_crowd *crowd) {
    code_edits(codec, crowd);
    if (!crowd->ops)
        return;
    wend_code_double(codec, &crowd->least_speed, 0, MOST_GIVEN);
    wend_code_u32(codec, &crowd->last_seniority);
    wend_code_bool(codec, &crowd->obstacles.changed);
    if (crowd->map->ops->is_continuous)
        wend_code_bool(codec, &crowd->obstacles.had_any);
    wend_code_u64(codec, &crowd->obstacles.changes);
    wend_code_u64(codec, &crowd->obstacles.serial);
    for (wend_unit *unit = crowd_from(crowd, 0); unit && codec->status == WEND_OK;
         unit = crowd_from(crowd, unit->slot + 1))
        code_unit_work(codec, crowd, unit);
    if (crowd->ops->code_work && codec->status == WEND_OK)
        crowd->ops->code_work(codec, crowd, NULL);
    code_planner(codec, crowd);
    wend_squads_code(codec, crowd);
}

/// A free crowd's shadows are a crowd of their own, all of which is working state.
static void code_shadows(wend_codec *codec, wend_crowd *crowd, const wend_crowd_parts *parts) {
    bool has_shadows = crowd->free.shadows != NULL;
    wend_code_bool(codec, &has_shadows);
    wend_crowd *shadows = has_shadows ? wend_gridlock_need_shadows(crowd) : NULL;
    codec_need(codec, shadows || !has_shadows, WEND_ERROR_MEMORY);
    if (!shadows)
        return;
    wend_crowd_replace_lost_movers(shadows);
    wend_code_crowd_units(codec, shadows, parts);
    if (codec->status == WEND_OK)
        code_own_work(codec, shadows);
    if (codec->in && codec->status == WEND_OK)
        wend_planner_resume(shadows);
    codec_need(codec, !codec->in || !shadows->short_of_memory, WEND_ERROR_MEMORY);
}

void wend_code_crowd_work(wend_codec *codec, wend_crowd *crowd, const wend_crowd_parts *parts) {
    code_own_work(codec, crowd);
    if (crowd->options.mode == WEND_CROWD_FREE && codec->status == WEND_OK)
        code_shadows(codec, crowd, parts);
}
