// Reads the map's log, and checks the paths that come near its edits.
#include "crowd/crowd.h"
#include "search/path/path_check.h"

static double box_girth(wend_coord_box box) {
    return ((double)box.max.x - box.min.x) + ((double)box.max.y - box.min.y) +
           ((double)box.max.z - box.min.z);
}

void wend_edits_add(wend_crowd_edits *edits, wend_coord_box box) {
    uint32_t best = 0;
    double least = HUGE_VAL;
    for (uint32_t i = 0; i < edits->count; i++) {
        const double growth =
            box_girth(coord_box_union(edits->boxes[i], box)) - box_girth(edits->boxes[i]);
        best = growth < least ? i : best;
        least = fmin(growth, least);
    }
    if (least > 0 && edits->count < MAX_CROWD_EDITS)
        edits->boxes[edits->count++] = box;
    else
        edits->boxes[best] = coord_box_union(edits->boxes[best], box);
}

void wend_edits_collect(wend_crowd_edits *edits, const wend_map *map) {
    const wend_change_log *log = &map->log;
    for (uint32_t i = change_log_since(log, edits->revision); i < log->count; i++)
        wend_edits_add(edits, log->changes[i].box);
    edits->cheapened |= revision_is_after(log->cheapened, edits->revision);
    edits->revision = log->revision;
}

static void make_zone(wend_edit_zone *zone, const wend_crowd_edits *edits,
                      const wend_mover *mover) {
    zone->mover = mover;
    zone->count = 0;
    zone->bounds = NOWHERE;
    zone->is_total = false;
    for (uint32_t i = 0; i < edits->count; i++) {
        zone->count += wend_mover_affected(mover, edits->boxes[i], zone->boxes + zone->count);
        zone->is_total |= change_is_total(edits->boxes[i]);
    }
    for (uint32_t i = 0; i < zone->count; i++)
        zone->bounds = coord_box_union(zone->bounds, zone->boxes[i]);
}

wend_coord_box wend_edit_zone_within(const wend_edit_zone *zone, wend_coord_box box) {
    wend_coord_box within = NOWHERE;
    for (uint32_t i = coord_boxes_meet(zone->bounds, box) ? zone->count : 0; i-- > 0;)
        if (coord_boxes_meet(zone->boxes[i], box))
            within = coord_box_union(within, coord_box_overlap(zone->boxes[i], box));
    return within;
}

static bool fell_short(const wend_unit *unit) {
    if (!unit_has_goal(unit))
        return false;
    return unit->activity == WEND_ACTIVITY_NO_PATH ||
           (unit->activity == WEND_ACTIVITY_ARRIVED
                ? unit->pack.partial && !coord_equals(unit->route.end, unit->order.goal)
                : unit->route.has_path && unit->walk.kept.path.status == WEND_PARTIAL);
}

void wend_edits_notice(wend_crowd *crowd) {
    wend_crowd_edits *edits = &crowd->edits;
    if (edits->count == 0)
        return;
    wend_edit_zone zone;
    make_zone(&zone, edits, crowd->map->movers);
    FOR_EACH_UNIT (unit, crowd) {
        wend_route_state *route = &unit->route;
        if (unit->core.mover != zone.mover)
            make_zone(&zone, edits, unit->core.mover);
        if (zone.is_total)
            unit->suspended = wend_crowd_objection(crowd, zone.mover) != NULL;
        const wend_coord_box doubt = wend_edit_zone_within(&zone, route->bounds);
        if (!coord_box_is_empty(doubt)) {
            route->doubt = coord_box_union(route->doubt, doubt);
            edits->has_doubts = true;
        }
        if ((edits->cheapened || mover_needs_ground(zone.mover)) && fell_short(unit))
            route->should_retry = true;
        if ((edits->cheapened || mover_needs_ground(zone.mover)) && route->has_path &&
            unit->order.type == ORDER_GO && zone.count > 0) {
            route->opened = coord_box_union(
                route->opened,
                map_has_cells(crowd->map)
                    ? coord_box_overlap(zone.bounds, lattice_box(&crowd->map->lattice))
                    : EVERYWHERE);
            crowd->planner.has_openings = true;
        }
        crowd->ops->notice(crowd, unit, &zone);
    }
}

/// Whether the straight line between two cells comes within about a cell of a box, seen from above.
static bool line_nears_box(wend_coord from, wend_coord to, wend_coord_box box) {
    const wend_coord_box bounds = coord_box_union(coord_box_of(from), coord_box_of(to));
    if (!coord_boxes_meet(coord_box_grown(bounds, (wend_coord){1, 1, 0}), box))
        return false;
    const wend_vec2 way = {to.x - from.x, to.y - from.y};
    const wend_vec2 half = {0.5 * (box.max.x - box.min.x) + 1, 0.5 * (box.max.y - box.min.y) + 1};
    const wend_vec2 middle = {box.min.x + half.x - 1 - from.x, box.min.y + half.y - 1 - from.y};
    return fabs(vec2_cross(way, middle)) <= fabs(way.x) * half.y + fabs(way.y) * half.x;
}

static bool leg_is_in_doubt(const wend_unit *unit, int32_t leg, wend_coord from, wend_coord to) {
    const wend_map *map = unit->core.mover->map;
    const wend_step *step = &unit->walk.kept.steps[leg];
    if (step->is_line && unit->core.mover->rules.walks)
        from.z = to.z = unit->route.doubt.min.z;
    if ((map_has_cells(map) || map->ops->is_continuous) && !step->id && !step->wraps)
        return line_nears_box(from, to, unit->route.doubt);
    return coord_box_holds(unit->route.doubt, map_coord_to_log(map, from)) ||
           coord_box_holds(unit->route.doubt, map_coord_to_log(map, to));
}

/// The first leg ahead of a unit that is now blocked or more expensive, or -1.
static int32_t first_invalid_leg(wend_crowd *crowd, wend_unit *unit) {
    const wend_mover *mover = unit->core.mover;
    const wend_path *path = &unit->walk.kept.path;
    const int32_t current = unit->walk.point + crowd->ops->is_on_link(unit);
    for (int32_t leg = min_int(unit->route.valid_from, max_int(current, 0)); leg < path->count;
         leg++) {
        const wend_coord from = walk_coord(&unit->walk, crowd->map, leg);
        const wend_coord to =
            walk_coord(&unit->walk, crowd->map, min_int(leg + 1, path->count - 1));
        if (!leg_is_in_doubt(unit, leg, from, to))
            continue;
        const int32_t cells = wend_leg_cells(mover, path, leg);
        const bool is_behind =
            leg < current || (leg == current && cells > 1 &&
                              !leg_is_in_doubt(unit, leg, unit->kinematics.coord, to));
        if (is_behind) {
            unit->route.valid_from = max_int(unit->route.valid_from, leg + 1);
            continue;
        }
        crowd_spend(crowd, 1 + cells / 4);
        if (!map_holds(crowd->map, from) ||
            wend_step_price(&mover->view, from, to, &path->steps[leg]) >
                path->steps[leg].cost * (1 + 1e-9) ||
            (!crowd->ops->has_bodies && !wend_walk_clears_walls(&unit->walk, mover, leg)))
            return leg;
    }
    return -1;
}

static void check_path(wend_crowd *crowd, wend_unit *unit) {
    const int32_t leg = first_invalid_leg(crowd, unit);
    crowd_spend(crowd, 1 + unit->walk.kept.path.count / 8);
    if (map_has_failed(crowd->map))
        return;
    unit->route.doubt = NOWHERE;
    if (leg < 0)
        return;
    crowd->planner.queued += unit->route.need == NEED_NOTHING;
    wend_route_request(unit, unit->route.purpose, NEED_ROUTE);
    if (crowd->ops->has_bodies)
        return;
    // Nothing else would keep it out of a new wall.
    unit->route.is_cut = true;
    const int32_t count = max_int(leg, unit->walk.point + 1) + 1;
    if (leg <= max_int(unit->walk.point, 0) && !crowd->ops->is_on_link(unit)) {
        wend_route_halt(crowd, unit);
    } else if (count < unit->walk.kept.path.count) {
        unit->walk.kept.path.count = count;
        unit->walk.end_offset = (wend_vec){0};
    }
}

void wend_edits_check_paths(wend_crowd *crowd) {
    wend_crowd_edits *edits = &crowd->edits;
    for (uint32_t i = 0; edits->has_doubts && i < crowd->units.used; i++) {
        const uint32_t slot = (edits->cursor + i) % crowd->units.used;
        wend_unit *unit = crowd_unit(crowd, slot);
        if (!unit->route.has_path || coord_box_is_empty(unit->route.doubt))
            continue;
        if (crowd->budget <= 0) {
            edits->cursor = slot;
            return;
        }
        check_path(crowd, unit);
        if (map_has_failed(crowd->map)) {
            edits->cursor = slot + 1;
            return;
        }
    }
    edits->has_doubts = false;
}
