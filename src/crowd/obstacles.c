// What a unit's route has to go around: the units that will not make way for it, and what its
// order's overlay marks. A change to the obstacles touches no route: a unit looks for a detour only
// when it is held up.
#include "crowd/crowd.h"

/// Going through an obstacle costs a local search as much as this many steps.
enum { OBSTACLE_STEPS = 32 };

enum { MAX_NEAR_OBSTACLES = 32 };

/// A disc that overlaps an obstacle by less than this share of its radius slides past it.
#define BRUSH_RADII 0.002

/// Whether the obstacles are the same for every unit.
static bool are_for_all(const wend_crowd *crowd) {
    return crowd->partisans == 0 && crowd->layered == 0;
}

static bool obstructs(const wend_unit *obstacle, const wend_unit *unit) {
    return obstacle->core.layer == unit->core.layer && obstacle != unit &&
           (unit_is_pinned(obstacle) || unit_resists(obstacle, unit));
}

/// Blocks the cells that a unit covers. `owners` gets them too, unless it is NULL.
static bool mark_obstacle(wend_crowd *crowd, wend_overlay *overlay, wend_table *owners,
                          const wend_unit *unit) {
    const wend_map *map = crowd->map;
    const wend_coord_box box = crowd->ops->footprint(crowd, unit);
    bool room =
        !owners || wend_table_reserve(owners, &crowd->memory, (uint32_t)coord_box_cells(box));
    FOR_EACH_COORD (cell, box) {
        const wend_coord coord = map_has_cells(map) ? lattice_wrap(&map->lattice, cell) : cell;
        if (!room || !map_holds(map, coord) ||
            (crowd->ops->covers && !crowd->ops->covers(crowd, unit, cell)))
            continue;
        room = wend_overlay_put(overlay, coord, (wend_overlay_entry){WEND_MARK_BLOCKED, 0});
        if (owners)
            wend_table_add(owners, map->ops->node(map, coord), unit->slot + 1);
    }
    return room;
}

static bool sort_obstacle_discs(wend_crowd *crowd) {
    wend_obstacles *obstacles = &crowd->obstacles;
    const uint32_t used = crowd->units.used;
    if (!wend_proximity_reserve(&obstacles->discs, &crowd->memory, used)) {
        obstacles->slots.count = 0;
        return false;
    }
    for (uint32_t slot = 0; slot < used; slot++) {
        const wend_unit *unit = crowd_unit(crowd, slot);
        obstacles->discs.discs[slot] =
            (wend_proximity_entry){.at = unit->disc.at,
                                   .radius = unit->is_obstacle ? unit->radius : 0,
                                   .row = unit->core.layer};
    }
    wend_proximity_build(&obstacles->discs, used, HUGE_VAL);
    return true;
}

void wend_obstacles_update(wend_crowd *crowd) {
    wend_obstacles *obstacles = &crowd->obstacles;
    if (!crowd->ops->has_bodies || (obstacles->is_listed && !obstacles->changed))
        return;
    bool room = true;
    wend_overlay_clear(&obstacles->cells);
    wend_table_clear(&obstacles->owners);
    obstacles->slots.count = 0;
    FOR_EACH_UNIT (unit, crowd)
        if (unit->is_obstacle)
            room &= list_push(&obstacles->slots, &crowd->memory, unit->slot) &&
                    (crowd->map->ops->is_continuous ||
                     mark_obstacle(crowd, &obstacles->cells, &obstacles->owners, unit));
    if (crowd->map->ops->is_continuous && crowd_has_obstacles(crowd))
        room &= sort_obstacle_discs(crowd);
    if (obstacles->changed) {
        obstacles->changes++;
        obstacles->serial = crowd->planner.last_serial;
    }
    obstacles->changed = false;
    obstacles->is_listed = room;
    obstacles->had_any = crowd_has_obstacles(crowd);
    crowd->short_of_memory |= !room;
}

/// Whether a unit's own overlay blocks a place.
static bool is_forbidden(const wend_unit *unit, wend_coord coord) {
    const wend_mover *mover = unit->core.mover;
    const wend_view view = {.map = mover->map, .mover = mover, .overlay = unit_overlay(unit)};
    return view_marks(&view, coord) & WEND_MARK_BLOCKED;
}

/// For a unit that is inside what its overlay blocks, that is only expensive, so that it can leave.
static void open_way_out(wend_overlay *overlay) {
    for (uint32_t i = 0; i < coord_set_count(&overlay->coords); i++)
        if (overlay->entries[i].marks & WEND_MARK_BLOCKED)
            overlay->entries[i] = (wend_overlay_entry){.raw_cost = raw_cost_of(OBSTACLE_STEPS)};
}

const wend_overlay *wend_route_overlay(wend_crowd *crowd, const wend_unit *unit, wend_coord start,
                                       wend_coord goal) {
    const wend_obstacles *obstacles = &crowd->obstacles;
    const wend_mover *mover = unit->core.mover;
    const wend_overlay *own = unit_overlay(unit);
    if (crowd->map->ops->is_continuous)
        return NULL;
    crowd_spend(crowd,
                (obstacles->slots.count + (own ? coord_set_count(&own->coords) / 8 : 0)) / 16);
    const bool is_inside = is_forbidden(unit, start);
    if (!crowd_has_obstacles(crowd) && !is_inside)
        return own;
    const wend_view view = wend_view_make(mover, &obstacles->cells);
    if (!own && are_for_all(crowd) && !view_marks(&view, start) && !view_marks(&view, goal))
        return &obstacles->cells;
    wend_overlay *overlay = &crowd->planner.overlay;
    bool room = wend_overlay_copy(overlay, own);
    if (room && is_inside)
        open_way_out(overlay);
    for (uint32_t i = 0; room && i < obstacles->slots.count; i++) {
        const wend_unit *obstacle = crowd_unit(crowd, obstacles->slots.items[i]);
        const wend_coord_box box = crowd->ops->footprint(crowd, obstacle);
        if (obstructs(obstacle, unit) && !coord_boxes_meet(box, mover_body(mover, start)) &&
            !coord_boxes_meet(box, mover_body(mover, goal)))
            room = mark_obstacle(crowd, overlay, NULL, obstacle);
    }
    crowd_spend(crowd, coord_set_count(&overlay->coords) / 4 -
                           (own ? coord_set_count(&own->coords) / 4 : 0));
    crowd->short_of_memory |= !room;
    return room ? overlay : own;
}

/// On a continuous map: whether a disc would run into an obstacle on a short line. With
/// `spares_ends`, those on the planner's `rejoin` do not count, nor does leaving one. `near` is
/// an earlier place on the line.
static bool meets_obstacle(const wend_crowd *crowd, const wend_unit *unit, wend_coord near,
                           wend_vec2 from, wend_vec2 to, bool spares_ends) {
    const wend_mover *mover = unit->core.mover;
    const double radius = (1 - BRUSH_RADII) * unit->radius;
    const wend_vec2 goal =
        spares_ends ? crowd->free.surface->position(unit->core.mover, crowd->planner.rejoin) : to;
    uint32_t slots[MAX_NEAR_OBSTACLES];
    const uint32_t count = wend_proximity_find(
        &crowd->obstacles.discs, unit->core.layer, vec2_scaled(vec2_plus(from, to, 1), 0.5),
        radius + vec2_distance(from, to) / 2, slots, MAX_NEAR_OBSTACLES);
    for (uint32_t i = 0; i < min_uint(count, MAX_NEAR_OBSTACLES - 1); i++) {
        const wend_unit *other = crowd_unit(crowd, slots[i]);
        const wend_vec2 at = crowd->obstacles.discs.discs[slots[i]].at;
        const wend_vec2 foot = vec2_nearest_on(from, to, at);
        if (vec2_distance(foot, at) < radius + other->radius && obstructs(other, unit) &&
            !(spares_ends && ((vec2_distance(goal, at) < radius + other->radius &&
                               is_on_floor_with(mover, crowd->planner.rejoin, other)) ||
                              vec2_dot(vec2_minus(at, from), vec2_minus(to, from)) < 0)) &&
            is_on_floor_with(mover, follow_floor(mover, near, foot), other))
            return true;
    }
    return false;
}

bool wend_obstacle_bars_line(const wend_crowd *crowd, const wend_unit *unit, wend_coord start,
                             wend_vec2 to) {
    const wend_vec2 from = map_surface(crowd->map)->position(unit->core.mover, start);
    const wend_vec2 way = vec2_minus(to, from);
    const int32_t pieces = (int32_t)(vec2_length(way) / unit_cell(unit) / 2) + 1;
    for (int32_t i = 0; crowd_has_obstacles(crowd) && i < pieces; i++)
        if (meets_obstacle(crowd, unit, start, vec2_plus(from, way, (double)i / pieces),
                           vec2_plus(from, way, (i + 1.0) / pieces), true))
            return true;
    return false;
}

static bool is_obstructed(const wend_crowd *crowd, const wend_unit *unit, wend_coord coord) {
    const wend_map *map = crowd->map;
    const wend_table *owners = &crowd->obstacles.owners;
    const wend_view view = {
        .map = map, .mover = unit->core.mover, .overlay = &crowd->obstacles.cells};
    if (crowd_has_obstacles(crowd) && map->ops->is_continuous) {
        const wend_vec2 at = crowd->free.surface->position(unit->core.mover, coord);
        return meets_obstacle(crowd, unit, coord, at, at, false);
    }
    if (!crowd_has_obstacles(crowd) || !wend_view_marks(&view, coord))
        return false;
    const wend_coord_box body = mover_body(unit->core.mover, coord);
    FOR_EACH_COORD (cell, body) {
        const wend_coord under = map_has_cells(map) ? lattice_wrap(&map->lattice, cell) : cell;
        for (const wend_pair *pair =
                 map_holds(map, under) ? table_first(owners, map->ops->node(map, under)) : NULL;
             pair; pair = table_next(owners, pair))
            if (obstructs(crowd_unit(crowd, pair->value - 1), unit))
                return true;
    }
    return false;
}

wend_fixed_cost wend_unit_toll(const wend_crowd *crowd, const wend_unit *unit, wend_coord coord) {
    const wend_mover *mover = unit->core.mover;
    const wend_fixed_cost blocked =
        is_obstructed(crowd, unit, coord)
            ? (wend_fixed_cost)OBSTACLE_STEPS * view_cell_cost(&mover->view, coord) * LENGTH_ONE
            : 0;
    if (!unit_overlay(unit))
        return blocked;
    const wend_view view = {.map = crowd->map, .mover = mover, .overlay = unit->terms.overlay};
    if (wend_view_marks(&view, coord) & (WEND_MARK_BLOCKED | WEND_MARK_ENDS_MOVE))
        return is_forbidden(unit, crowd->ops->start(unit)) ? OBSTACLE_TOLL(mover) : TOLL_BARRED;
    const uint32_t extra = overlay_at(view.overlay, coord).raw_cost;
    return blocked + (extra ? (wend_fixed_cost)cell_cost_from_raw(extra) * LENGTH_ONE : 0);
}

bool wend_line_has_toll(const wend_crowd *crowd, const wend_unit *unit, wend_vec2 from,
                        wend_vec2 to) {
    if (!crowd_has_obstacles(crowd) && !unit_overlay(unit))
        return false;
    const wend_surface_ops *surface = map_surface(crowd->map);
    const wend_vec2 way = vec2_minus(to, from);
    const int32_t samples = (int32_t)(2 * vec2_length(way) / unit_cell(unit)) + 1;
    wend_coord coord = unit->kinematics.coord;
    for (int32_t i = 1; i <= samples; i++) {
        coord =
            surface->place_at(unit->core.mover, coord, vec2_plus(from, way, (double)i / samples));
        if (wend_unit_toll(crowd, unit, coord))
            return true;
    }
    return false;
}
