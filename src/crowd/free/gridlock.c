// A jam that persists goes to the discrete solver. Discs that lock each other in a tight place each
// take a cell, and get a *shadow* there: a unit in a tile crowd that the free crowd keeps for this.
// They follow their shadows from cell to cell, and the discs that they come to join in. Each goes
// its own way again once nothing near it is in conflict with it.
#include "crowd/crowd.h"

enum { MAX_NEAR_DISCS = 48, MAX_CHAIN = 48, QUIET_CHECKS = 3 };

// Lengths are in cells, and times in what it takes to walk one.

/// A shadow goes on once its disc is this near to it.
#define NEAR_SHADOW 1e-6
#define JOIN_REACH 1.7
#define LEAVE_REACH 2.4
/// How far along its way a shadow is sent.
#define AHEAD_CELLS 20.0
/// A disc that cannot get to its shadow for this long leaves it, and takes a new cell if it has to.
#define WEDGED_CELLS 10.0
/// It also leaves one that has got it no further for this long.
#define GIVE_UP_CELLS 48.0
/// Ground that is wider than this in every direction has no shadows.
#define ROOM_CELLS 9.0
#define SMALL_DISC_ROOM_CELLS 1.9
/// Without a unit on a trip within TRIP_REACH, a shadow lasts for no longer than IDLE_CELLS.
#define TRIP_REACH 4.0
#define IDLE_CELLS 12.0

bool wend_gridlock_is_possible(const wend_unit *unit) {
    const wend_mover *mover = unit->core.mover;
    // Smaller discs pass each other within a cell.
    return mover_has_move_table(mover) && mover->body.x == 0 &&
           unit->radius > 0.24 * cell_width(mover->map) && !unit->suspended &&
           !unit->route.is_barred && !unit->is_driven && !unit_is_escaping(unit) &&
           unit->disc.link_left == 0;
}

wend_crowd *wend_gridlock_need_shadows(wend_crowd *crowd) {
    if (!crowd->free.shadows)
        crowd->free.shadows = wend_crowd_create(
            crowd->map, &(wend_crowd_options){.mode = WEND_CROWD_TILES,
                                              .muted = WEND_EVENT_ALL,
                                              .allocator = crowd->memory.allocator});
    wend_crowd *shadows = crowd->free.shadows;
    crowd->short_of_memory |= !shadows;
    // It has no updates while it is empty.
    if (shadows && shadows->units.count == 0)
        shadows->edits = (wend_crowd_edits){.revision = crowd->map->log.revision};
    if (shadows)
        shadows->tiles.is_for_discs = true;
    return shadows;
}

static bool is_in_chain(const wend_choice *chain, uint32_t count, uint32_t node) {
    for (uint32_t i = 0; i < count; i++)
        if (chain[i].node == node)
            return true;
    return false;
}

/// Where the shadow on the last cell of a chain moves to, to make room: to the cell that its disc
/// is still in, or else to a vacant one, or else away from the disc that needs the room.
static bool extend_chain(const wend_crowd *crowd, wend_choice *chain, uint32_t count,
                         const wend_unit *newcomer) {
    const wend_crowd *shadows = crowd->free.shadows;
    const wend_vec2 from = newcomer->disc.at;
    const wend_unit *shadow = tiles_holder(shadows, newcomer, chain[count - 1].node);
    const wend_unit *unit = crowd_find(crowd, shadow->core.tag);
    wend_choice steps[MAX_CHOICES];
    double least = HUGE_VAL;
    for (uint32_t i =
             !unit || unit_is_pinned(unit)
                 ? 0
                 : wend_tiles_steps(shadows, shadow, shadow->tile.at, shadow->tile.node, steps);
         i-- > 0;) {
        const wend_vec2 at = crowd->free.surface->position(unit->core.mover, steps[i].coord);
        const double score =
            vec2_distance(at, unit->disc.at) - 0.1 * vec2_distance(at, from) +
            (tiles_holder(shadows, unit, steps[i].node) ? 0.3 * cell_width(crowd->map) : 0);
        if (score < least && !is_in_chain(chain, count, steps[i].node) &&
            wend_tiles_can_return(shadows, shadow, &steps[i])) {
            least = score;
            chain[count] = steps[i];
        }
    }
    return least < HUGE_VAL;
}

/// Frees the cell that a disc is in, by moving a chain of shadows on by one cell each.
static bool vacate_cell(wend_crowd *crowd, const wend_unit *unit) {
    wend_crowd *shadows = crowd->free.shadows;
    const wend_coord coord = unit->kinematics.coord;
    wend_choice chain[MAX_CHAIN] = {
        {.coord = coord, .node = crowd->map->ops->node(crowd->map, coord)}};
    uint32_t count = 1;
    for (; shadows->units.count > 0 && tiles_holder(shadows, unit, chain[count - 1].node); count++)
        if (count == MAX_CHAIN || !extend_chain(crowd, chain, count, unit))
            return false;
    crowd_spend(crowd, 2 * (int64_t)count);
    while (--count > 0) {
        wend_unit *shadow = tiles_holder(shadows, unit, chain[count - 1].node);
        wend_unit *other = crowd_find(crowd, shadow->core.tag);
        wend_tiles_relocate(shadows, shadow, &chain[count]);
        shadow->tile.start = shadow->tile.finish = fmin(shadow->tile.finish, shadows->now);
        shadow->tile.field.stale = true;
        other->disc.shadow.at =
            crowd->free.surface->position(other->core.mover, chain[count].coord);
        other->disc.shadow.is_on_rails = false;
    }
    return true;
}

static void cast_shadow(wend_crowd *crowd, wend_unit *unit) {
    wend_crowd *shadows = wend_gridlock_need_shadows(crowd);
    const wend_unit_options options = {.mover = unit->core.mover,
                                       .speed = unit->core.speed,
                                       .tag = crowd_id(crowd, unit),
                                       .team = unit->core.team,
                                       .layer = unit->core.layer,
                                       .priority = unit->core.priority};
    if (!shadows || !vacate_cell(crowd, unit))
        return;
    crowd->short_of_memory |= wend_unit_add(shadows, map_place(crowd->map, unit->kinematics.coord),
                                            &options, &unit->disc.shadow.id) == WEND_ERROR_MEMORY;
    if (!unit->disc.shadow.id)
        return;
    unit->disc.shadow.at = crowd->free.surface->position(unit->core.mover, unit->kinematics.coord);
    unit->disc.shadow.check_in = 0;
    unit->disc.shadow.since = crowd->now;
    unit->disc.yield = (wend_yield){0};
    unit->disc.blocked = 0;
    unit_wake(crowd, unit);
}

/// Tiles do better than discs only among walls, and where every disc can have a shadow.
static bool suits_tiles(const wend_crowd *crowd, const wend_unit *unit) {
    const double cell = cell_width(crowd->map);
    uint32_t slots[MAX_NEAR_DISCS];
    const uint32_t count =
        wend_proximity_find(&crowd->free.proximity, unit->core.layer, unit->disc.at,
                            JOIN_REACH * cell, slots, MAX_NEAR_DISCS);
    for (uint32_t i = 0; i < min_uint(count, MAX_NEAR_DISCS - 1); i++)
        if (crowd_unit(crowd, slots[i])->core.mover->body.x > 0 &&
            !unit_is_pinned(crowd_unit(crowd, slots[i])))
            return false;
    // Small discs that each took a whole cell would need more room than they have.
    const double room = unit->radius < 0.38 * cell ? SMALL_DISC_ROOM_CELLS : ROOM_CELLS;
    wend_chord chord;
    for (int i = 0; i < 4; i++)
        if (crowd->free.surface->chord(unit->core.mover, unit->kinematics.coord, unit->disc.at,
                                       (wend_vec2[]){{1, 0}, {0, 1}, {0.6, 0.8}, {-0.8, 0.6}}[i],
                                       room * cell, &chord))
            return true;
    return false;
}

void wend_gridlock_join(wend_crowd *crowd, wend_unit *unit) {
    if (unit->disc.shadow.id || !wend_gridlock_is_possible(unit) ||
        crowd->now < unit->disc.shadow.retry_time)
        return;
    if (suits_tiles(crowd, unit))
        cast_shadow(crowd, unit);
    else
        unit->disc.shadow.retry_time = crowd->now + unit_cell_time(unit);
}

void wend_gridlock_leave(wend_crowd *crowd, wend_unit *unit) {
    if (unit->disc.shadow.id && crowd->free.shadows)
        wend_unit_remove(crowd->free.shadows, unit->disc.shadow.id);
    unit->disc.shadow = (wend_shadow){.retry_time = crowd->now + 0.5 * unit_cell_time(unit)};
    unit->disc.blocked = 0;
    unit->disc.corridor.check_in = unit->disc.passage.check_in = 0;
}

static wend_vec2 own_way(const wend_unit *unit) {
    return unit->route.has_path || (unit->core.field && unit_is_travelling(unit))
               ? vec2_direction(vec2_minus(unit->disc.corridor.aim, unit->disc.at))
               : (wend_vec2){0};
}

static bool makes_no_headway(const wend_crowd *crowd, const wend_unit *unit) {
    return unit_is_travelling(unit) && unit_stalled_cells(crowd, unit) > 2;
}

/// Has the discs near one join it, if they are in conflict with it. Returns whether any is.
static bool spread_gridlock(wend_crowd *crowd, wend_unit *unit, bool is_moving_on) {
    const double cell = cell_width(crowd->map);
    const wend_vec2 way = own_way(unit);
    uint32_t slots[MAX_NEAR_DISCS];
    const uint32_t count =
        wend_proximity_find(&crowd->free.proximity, unit->core.layer, unit->disc.at,
                            LEAVE_REACH * cell - unit->radius, slots, MAX_NEAR_DISCS);
    bool has_conflict = false;
    for (uint32_t i = 0; i < min_uint(count, MAX_NEAR_DISCS - 1); i++) {
        wend_unit *other = crowd_unit(crowd, slots[i]);
        const wend_vec2 theirs = own_way(other);
        const wend_vec2 off = vec2_minus(other->disc.at, unit->disc.at);
        const bool is_opposed =
            vec2_dot(way, theirs) < 0.3 && (vec2_dot(off, way) > 0 || vec2_dot(off, theirs) < 0);
        if (!other->disc.shadow.id &&
            vec2_distance(other->disc.at, unit->disc.shadow.at) < unit->radius + other->radius &&
            unit->disc.blocked > 0)
            wend_gridlock_join(crowd, other);
        if (other == unit ||
            (other->group == unit->group && unit->group != NO_GROUP && is_moving_on) ||
            (!is_opposed && is_moving_on &&
             !(vec2_dot(off, way) > 0 && other->disc.shadow.id &&
               makes_no_headway(crowd, other))) ||
            wend_disc_cast(crowd, unit, vec2_plus(unit->disc.at, off, 0.7)).share < 1)
            continue;
        has_conflict |= other->disc.shadow.id && (!vec2_is_zero(theirs) || !vec2_is_zero(way));
        if (!other->disc.shadow.id && vec2_length(off) < JOIN_REACH * cell &&
            (!vec2_is_zero(way) || !is_moving_on) &&
            (wend_is_tight(crowd, other, way) ||
             vec2_distance(other->disc.at, unit->disc.shadow.at) < cell)) {
            wend_gridlock_join(crowd, other);
            has_conflict = true;
        }
    }
    return has_conflict;
}

/// A shadow is sent some way along its disc's way, or to its home. It has its disc's seniority.
static void send_shadow(wend_crowd *crowd, const wend_unit *unit, wend_unit *shadow) {
    wend_crowd *shadows = crowd->free.shadows;
    const double cell = cell_width(crowd->map);
    wend_vec2 goal = unit->disc.home;
    wend_vec2 way;
    if (!vec2_is_zero(own_way(unit))) {
        wend_polyline lane;
        wend_polyline_trace(crowd, unit, AHEAD_CELLS * cell, &lane);
        goal = lane.points[lane.count - 1];
        wend_polyline_point(&lane, AHEAD_CELLS * cell, &goal, &way);
        // It keeps its goal until that is near, or is no longer on the way.
        const wend_vec2 old = crowd->free.surface->position(unit->core.mover, shadow->order.goal);
        if (unit_is_travelling(shadow) && vec2_distance(old, unit->disc.at) > 3 * cell &&
            vec2_distance(wend_polyline_nearest(&lane, old, 0, NULL), old) < 2 * cell)
            goal = old;
    }
    const wend_coord coord =
        crowd->free.surface->place_at(unit->core.mover, unit->kinematics.coord, goal);
    if (view_cell_cost(&unit->core.mover->view, coord))
        wend_unit_go(shadows, unit->disc.shadow.id, map_place(crowd->map, coord));
    wend_unit_set_speed(shadows, unit->disc.shadow.id, unit->core.speed);
}

/// Shadows know nothing of the discs' packs, so a disc that has come to its own arrives there.
static bool joins_pack(wend_crowd *crowd, wend_unit *unit) {
    uint32_t slots[MAX_NEAR_DISCS];
    if (!unit_is_travelling(unit) || unit->ordered || !makes_no_headway(crowd, unit))
        return false;
    const uint32_t count =
        wend_proximity_find(&crowd->free.proximity, unit->core.layer, unit->disc.at,
                            cell_width(crowd->map), slots, MAX_NEAR_DISCS);
    for (uint32_t i = 0; i < min_uint(count, MAX_NEAR_DISCS - 1); i++) {
        const wend_unit *other = crowd_unit(crowd, slots[i]);
        wend_pack_place place;
        if (other != unit &&
            vec2_distance(other->disc.at, other->disc.home) < cell_width(crowd->map) / 2 &&
            wend_pack_is_anchor(crowd, unit->slot, slots[i], &place)) {
            wend_unit_arrive(crowd, unit, place);
            return true;
        }
    }
    return false;
}

/// Discs and shadows can go round in circles together. Each then stays out for a time of its own,
/// and one that only wanted to go home makes do without.
static void give_up_shadow(wend_crowd *crowd, wend_unit *unit) {
    wend_gridlock_leave(crowd, unit);
    unit->disc.shadow.retry_time +=
        hash_in(unit->slot, crowd->free.shadows->tiles.rounds) % 8 * unit_cell_time(unit);
    unit->returns += 2;
    if (unit_is_travelling(unit) || unit->returns < MAX_RETURNS ||
        vec2_distance(unit->disc.at, unit->disc.home) <= wend_disc_tolerance(unit))
        return;
    wend_route_cancel(crowd, unit);
    wend_route_halt(crowd, unit);
    if (unit->activity == WEND_ACTIVITY_ARRIVED)
        wend_unit_return(crowd, unit);
}

static bool has_outstayed(const wend_crowd *crowd, const wend_unit *unit) {
    const double since = unit_is_on_trip(unit) ? fmax(unit->disc.shadow.since, unit->least_time)
                                               : unit->disc.shadow.since;
    const double cells = (crowd->now - since) / unit_cell_time(unit);
    if (cells > GIVE_UP_CELLS || cells < (unit->returns < MAX_RETURNS ? IDLE_CELLS : 2))
        return cells > GIVE_UP_CELLS;
    uint32_t slots[2 * MAX_NEAR_DISCS];
    const uint32_t count =
        wend_proximity_find(&crowd->free.proximity, unit->core.layer, unit->disc.at,
                            TRIP_REACH * cell_width(crowd->map), slots, 2 * MAX_NEAR_DISCS);
    for (uint32_t i = 0; i < min_uint(count, 2 * MAX_NEAR_DISCS - 1); i++)
        if (unit_is_on_trip(crowd_unit(crowd, slots[i])))
            return false;
    return true;
}

static void follow_shadow(wend_crowd *crowd, wend_unit *unit) {
    wend_crowd *shadows = crowd->free.shadows;
    wend_shadow *own = &unit->disc.shadow;
    wend_unit *shadow = shadows ? crowd_find(shadows, own->id) : NULL;
    const double cell_time = unit_cell_time(unit);
    if (!shadow || shadow->core.mover != unit->core.mover || !wend_gridlock_is_possible(unit) ||
        unit->disc.blocked > WEDGED_CELLS * cell_time) {
        wend_gridlock_leave(crowd, unit);
        return;
    }
    if (own->check_in <= crowd->free.seconds && has_outstayed(crowd, unit)) {
        give_up_shadow(crowd, unit);
        return;
    }
    own->check_in -= crowd->free.seconds;
    if (own->check_in <= 0) {
        const bool is_moving_on = shadow->activity == WEND_ACTIVITY_ARRIVED ||
                                  shadow->activity == WEND_ACTIVITY_NO_PATH ||
                                  (unit_is_travelling(unit) ? !makes_no_headway(crowd, unit)
                                                            : tile_is_at_target(&shadow->tile));
        own->quiet_checks =
            !spread_gridlock(crowd, unit, is_moving_on) && is_moving_on ? own->quiet_checks + 1 : 0;
        if (own->quiet_checks >= QUIET_CHECKS || !suits_tiles(crowd, unit) ||
            joins_pack(crowd, unit)) {
            wend_gridlock_leave(crowd, unit);
            return;
        }
        shadow = crowd_find(shadows, own->id);
        send_shadow(crowd, unit, shadow);
        own->check_in = cell_time / 2;
    }
}

/// A shadow is ready for its next step when its disc has caught up with it, and not before.
static void pace_shadow(wend_crowd *crowd, wend_unit *unit, wend_unit *shadow) {
    wend_crowd *shadows = crowd->free.shadows;
    wend_shadow *own = &unit->disc.shadow;
    shadow->immovable = unit->immovable;
    wend_unit_hold(shadows, own->id, unit_is_pinned(unit));
    if (unit_is_on_trip(unit))
        shadow->tile.since =
            shadows->now -
            (fmin((double)(crowd->last_seniority - unit->seniority), 1e5) / 16 + 64) *
                cell_width(crowd->map) / shadows->top_speed;
    const bool has_caught_up =
        vec2_distance(unit->disc.at, own->at) <= NEAR_SHADOW * cell_width(crowd->map);
    own->is_on_rails |= has_caught_up;
    shadow->tile.start = fmin(shadow->tile.start, shadows->now);
    shadow->tile.finish = has_caught_up ? fmin(shadow->tile.finish, shadows->now)
                                        : shadows->now + 2 * crowd->free.seconds;
}

void wend_gridlock_step(wend_crowd *crowd) {
    wend_crowd *shadows = crowd->free.shadows;
    if (!shadows || shadows->units.count == 0)
        return;
    FOR_EACH_UNIT (unit, crowd)
        if (unit->disc.shadow.id)
            follow_shadow(crowd, unit);
    FOR_EACH_UNIT (unit, crowd)
        if (unit->disc.shadow.id)
            pace_shadow(crowd, unit, crowd_find(shadows, unit->disc.shadow.id));
    shadows->options.search_budget = crowd->budget > 0 ? crowd->budget : 1;
    crowd->short_of_memory |= wend_crowd_update(shadows, crowd->free.seconds) == WEND_ERROR_MEMORY;
    shadows->options.search_budget = 0;
    crowd_spend(crowd, shadows->stats.spent);
    FOR_EACH_UNIT (unit, crowd) {
        const wend_unit *shadow =
            unit->disc.shadow.id ? crowd_find(shadows, unit->disc.shadow.id) : NULL;
        if (!shadow)
            continue;
        const wend_vec2 at = crowd->free.surface->position(unit->core.mover, shadow->tile.at);
        unit->disc.shadow.check_in =
            vec2_is_zero(vec2_minus(at, unit->disc.shadow.at)) ? unit->disc.shadow.check_in : 0;
        unit->disc.shadow.at = at;
    }
}
