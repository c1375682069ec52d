// Whether a path is still good after edits, and mending one that is not.
#include "map/arcs.h"
#include "search/line.h"
#include "search/search.h"

/// Finds the cheapest arc from `site` that a step of a path could have taken toward `to`.
static bool find_arc(const wend_view *view, wend_site site, wend_site to, const wend_step *step,
                     wend_arc *best) {
    const wend_map *map = view->map;
    const wend_site next =
        map_has_cells(map)
            ? site_above(wend_lattice_walk(&map->lattice, site, step->direction8), step->rise)
            : to;
    wend_arcs arcs;
    best->ticks = UINT64_MAX;
    wend_arcs_begin(&arcs, view, site, WAY_OUT);
    for (const wend_arc *arc = arcs_next(&arcs); arc; arc = arcs_next(&arcs))
        if (site_equals(arc->site, arc->runs ? next : to) && arc->kind == step->kind &&
            arc->wraps == step->wraps &&
            (arc->link ? pool_id(&map->network.links, arc->link - 1) : 0) == step->id &&
            arc->ticks < best->ticks)
            *best = *arc;
    return best->ticks != UINT64_MAX;
}

/// What a step of a path costs now, or HUGE_VAL.
static double price_step(const wend_view *view, wend_site from, wend_site to,
                         const wend_step *step) {
    if (!view_milli(view, to) || (!step->escapes && !view_milli(view, from)))
        return HUGE_VAL;
    if (step->escapes)
        return step->cost;
    if (step->is_line)
        return map_has_cells(view->map) && !view->mover->pattern.count
                   ? wend_line_price(view, from, to, false)
                   : HUGE_VAL;
    double cost = 0;
    wend_arc arc;
    for (wend_site site = from; !site_equals(site, to); site = arc.site) {
        bool held = !site_equals(site, from) && view_marks(view, site) & WEND_MARK_ENDS_MOVE;
        if (held || !find_arc(view, site, to, step, &arc))
            return HUGE_VAL;
        cost += arc.cost;
    }
    return cost;
}

/// The places near the edits since a path was found.
typedef struct edited_zone {
    wend_block blocks[4 * LOG_CAPACITY];
    uint32_t count;
} edited_zone;

static bool is_touched(const edited_zone *zone, const wend_map *map, wend_site from, wend_site to,
                       const wend_step *step) {
    if (map_is(map, WEND_MAP_GRAPH))
        from.y = to.y = 0;
    const bool hops = step->id || step->wraps || !map_has_cells(map);
    // A line among hexes may swerve a cell outside the box of its ends.
    const wend_block box =
        hops ? NOWHERE
             : block_grown(block_union(block_of(from), block_of(to)), (wend_site){1, 1, 0});
    for (const wend_block *block = zone->blocks; block < zone->blocks + zone->count; block++)
        if (blocks_meet(*block, box) || block_holds(*block, from) || block_holds(*block, to))
            return true;
    return false;
}

int32_t wend_path_first_spoilt(const wend_view *view, const wend_path *path, int32_t first,
                               bool anywhere) {
    const wend_map *map = view->map;
    edited_zone zone;
    zone.count = 0;
    anywhere |= view->overlay != NULL;
    for (uint32_t i = change_log_since(&map->log, path->revision); i < map->log.count; i++)
        zone.count +=
            wend_mover_affected(view->mover, map->log.changes[i].block, zone.blocks + zone.count);
    for (int32_t i = first; i < path->count && (zone.count > 0 || anywhere); i++) {
        const bool last = i + 1 == path->count;
        const wend_step *step = &path->steps[i];
        wend_site from;
        wend_site to;
        if (!map_locate(map, path->points[i], &from) ||
            !map_locate(map, path->points[i + !last], &to))
            return i;
        if (!anywhere && !is_touched(&zone, map, from, to, step))
            continue;
        const bool sets_out = i == first || step[-1].escapes;
        wend_marks stops = last ? WEND_MARK_NO_STOP : sets_out ? 0 : WEND_MARK_ENDS_MOVE;
        if (view_marks(view, from) & stops ||
            price_step(view, from, to, step) > step->cost * (1 + 1e-9))
            return i;
    }
    return -1;
}

/// Whether the path was found for this mover, with no overlay. If so, the log tells all that has
/// changed.
static bool is_known(const wend_path *path, const wend_mover *mover) {
    return path->stamp == mover->stamp &&
           !revision_is_after(path->revision, mover->map->log.revision);
}

wend_status wend_path_check(const wend_map *map, const wend_path *path, int32_t first,
                            const wend_query *query, int32_t *spoilt) {
    const wend_mover *mover = query && query->mover ? query->mover : map->movers;
    const wend_overlay *overlay = query ? query->overlay : NULL;
    first = first == -1 ? 0 : first;
    if (first < 0 || first >= path->count || !path->steps || mover->map != map ||
        (overlay && overlay->map != map))
        return WEND_ERROR_ARGUMENT;
    if (map->edit_depth > 0)
        return WEND_ERROR_STATE;
    const wend_view view = wend_view_make(mover, overlay);
    const int32_t index = wend_path_first_spoilt(&view, path, first, !is_known(path, mover));
    if (index >= 0 && spoilt)
        *spoilt = index;
    return index < 0 ? WEND_OK : WEND_STALE;
}

/// The index of the point at `here`, or of the run that passes through it; else -1.
static int32_t find_on_path(const wend_map *map, const wend_path *path, wend_site here) {
    for (int32_t i = 0; i < path->count; i++) {
        const wend_step *step = &path->steps[i];
        wend_site site;
        wend_site to;
        if (!map_locate(map, path->points[i], &site) ||
            !map_locate(map, path->points[i + (i + 1 < path->count)], &to))
            return -1;
        if (site_equals(site, here))
            return i;
        const wend_block box = block_union(block_of(site), block_of(to));
        if (!map_has_cells(map) || step->id || step->wraps || step->is_line || step->escapes ||
            site_equals(to, here) || !block_holds(box, here))
            continue;
        while (block_holds(box, site) && !site_equals(site, here) &&
               (step->direction8 != WEND_NO_DIRECTION || step->rise))
            site = site_above(wend_lattice_walk(&map->lattice, site, step->direction8), step->rise);
        if (site_equals(site, here))
            return i;
    }
    return -1;
}

/// Makes the route the rest of the path, if that is sure to be the cheapest way on from the order's
/// start.
static bool keep_rest(wend_search *search, const wend_view *view, const wend_path *old) {
    const wend_map *map = search->map;
    const wend_site here = search->order.start;
    // Where ground is needed, a new wall may open a way.
    const bool needs_ground = view->mover->rules.walks || view->mover->pattern.count;
    if (old->status != WEND_FOUND || !is_known(old, view->mover) || search->order.query.overlay ||
        search->order.query.sight || search->order.query.next_to ||
        revision_is_after(needs_ground ? map->log.revision : map->log.eased, old->revision) ||
        !view_milli(view, here))
        return false;
    const int32_t first = find_on_path(map, old, here);
    wend_route *route = &search->route;
    if (first < 0 || wend_path_first_spoilt(view, old, first, false) >= 0 ||
        !RESERVE(&search->memory, route->legs, route->leg_capacity, (uint32_t)old->count))
        return false;
    wend_site site;
    map_locate(map, old->points[old->count - 1], &site);
    wend_route_begin(route, site);
    for (int32_t i = old->count - 2; i >= first; i--) {
        wend_leg leg = {.step = old->steps[i]};
        map_locate(map, old->points[i], &leg.from);
        if (i == first && !site_equals(leg.from, here)) {
            // The middle of a leap or a drop is not on the way.
            if (needs_ground)
                return false;
            leg.from = here;
            leg.step.cost = price_step(view, here, route->start, &leg.step);
        }
        route_add_leg(route, leg);
    }
    return !search->order.query.has_cost_limit || route->cost <= search->order.query.cost_limit;
}

wend_status wend_path_repair(wend_search *search, const wend_path *old, wend_place here,
                             const wend_query *query, wend_path *path) {
    const wend_path before = *old;
    // All zeros is no result, and names no goal.
    const int32_t goal_count = before.status != WEND_OK;
    const bool accepted =
        wend_search_accept(search, here, &before.goal, goal_count, query) == WEND_OK;
    const wend_view *view = accepted ? &search->order.query.mover->view : NULL;
    *path = no_path(WEND_FOUND, search->map->log.revision, before.goal);
    if (!accepted || search->order.query.cost_only || !keep_rest(search, view, &before) ||
        !wend_route_publish(&search->route, &search->memory, view, false, path))
        wend_find_any(search, here, &before.goal, goal_count, query, path);
    path->goal_index = before.goal_index;
    return path->status;
}

wend_status wend_would_block(wend_search *search, const wend_place *walls, int32_t count,
                             wend_place start, wend_place goal, const wend_query *query,
                             bool *blocks) {
    wend_query walled = {0};
    if (query)
        walled = (wend_query){
            .mover = query->mover, .overlay = query->overlay, .max_nodes = query->max_nodes};
    wend_status status = wend_search_accept(search, start, &goal, 1, &walled);
    if (status != WEND_OK)
        return status;
    if (count < 0)
        return wend_fail(&search->error, WEND_ERROR_ARGUMENT, "the count %d is negative", count);
    status = wend_overlay_copy(&search->overlay, walled.overlay) ? WEND_OK : WEND_ERROR_MEMORY;
    for (int32_t i = 0; i < count && status == WEND_OK; i++) {
        status = wend_overlay_set(&search->overlay, walls[i], WEND_MARK_BLOCKED, 0);
        if (status == WEND_ERROR_OFF_MAP)
            return wend_map_fail_off(search->map, &search->error, "the wall", walls[i]);
    }
    if (status != WEND_OK)
        return wend_fail(&search->error, status, "no memory for %d walls", count);
    wend_path path;
    walled.overlay = &search->overlay;
    status = wend_find(search, start, goal, &walled, &path);
    if (status < 0 || status == WEND_GAVE_UP)
        return status;
    *blocks = status != WEND_FOUND;
    return WEND_OK;
}
