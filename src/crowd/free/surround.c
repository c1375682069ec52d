// Discs that have to come within a range of a goal spread out around it. Each takes the free spot
// on the ring at that range which is nearest to its own side, and goes around the others to get
// there. One that finds none and is held up moves along the flank, so an army wraps around its
// enemy.
#include "crowd/crowd.h"

enum { MAX_BEARINGS = 12, MAX_AT_SPOT = 32, MAX_ON_FLANKS = 256 };

/// It looks for a spot when it has this many cells left, beyond its own width.
#define NEAR_CELLS 5.0
/// It moves along the flank within this many cells of its range, toward the side with fewer discs
/// within FLANK_RADII.
#define FLANKING_CELLS 16.0
#define FLANK_RADII 14.0
/// When it has been held up for this long, it backs away as it does so.
#define WEDGED_BEATS 4.0
/// A spot is at this share of the range, so that it is well within that.
#define RANGE_SHARE 0.6
/// It goes around the ring this far outside it.
#define AROUND_RADII 2.4
/// With no disc in its way, it goes back to its route when it has got nowhere for this many cells.
#define ASTRAY_CELLS 4.0

/// The goal on the ground: a box with rounded corners, grown by the disc's radius and its range.
typedef struct goal_ring {
    wend_vec2 middle;
    double half, radius;
} goal_ring;

static goal_ring find_ring(const wend_crowd *crowd, const wend_unit *unit, const wend_body *body) {
    const double range = wend_range_of(crowd, unit);
    const double radius = unit->radius + max_double(RANGE_SHARE * range, range - unit->radius);
    if (body->quarry)
        return (goal_ring){body->target, 0, radius + crowd_unit(crowd, body->quarry - 1)->radius};
    return (goal_ring){
        body->target,
        unit->terms.is_position || crowd->map->ops->is_continuous ? 0 : unit_cell(unit) / 2,
        radius};
}

static wend_vec2 spot_on_ring(goal_ring ring, wend_vec2 bearing, double beyond) {
    const wend_vec2 far = vec2_scaled(bearing, ring.half + ring.radius);
    const wend_vec2 edge = {clamp_double(far.x, -ring.half, ring.half),
                            clamp_double(far.y, -ring.half, ring.half)};
    return vec2_plus(vec2_plus(ring.middle, edge, 1), vec2_direction(vec2_minus(far, edge)),
                     ring.radius + beyond);
}

/// What a disc heads for: its spot, or while that is far around, a point outside those who stand on
/// the ring.
static wend_vec2 find_next_aim(goal_ring ring, const wend_body *body, wend_vec2 bearing) {
    const wend_vec2 own = vec2_direction(vec2_minus(body->at, ring.middle));
    const double step = min_double(3 * body->radius / (ring.radius + ring.half), 0.7);
    const wend_vec2 next = vec2_turned(own, bearing, step);
    return vec2_is_zero(vec2_minus(next, bearing))
               ? spot_on_ring(ring, bearing, 0)
               : spot_on_ring(ring, next, AROUND_RADII * body->radius);
}

/// The place of a position near the goal, on the goal's floor.
static wend_coord place_by_goal(const wend_crowd *crowd, const wend_unit *unit, wend_vec2 at) {
    return crowd->free.surface->place_at(unit->core.mover, unit->order.goal, at);
}

static bool clears_walls(const wend_crowd *crowd, const wend_unit *unit, wend_vec2 spot) {
    const wend_free *f = &crowd->free;
    const wend_mover *mover = unit->core.mover;
    if (crowd->map->ops->is_continuous) {
        const wend_coord coord = place_by_goal(crowd, unit, spot);
        return view_cell_cost(&mover->view, coord) &&
               vec2_distance(f->surface->position(mover, coord), spot) < 0.05 * unit->radius;
    }
    const double reach = max_double(0.97 * unit->radius - 0.5 * mover->body.x * unit_cell(unit), 0);
    static const wend_vec2 ways[] = {{0, 0}, {1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    for (const wend_vec2 *way = ways; way < ways + 5; way++) {
        const wend_vec2 at = vec2_plus(spot, *way, reach);
        const wend_coord coord = place_by_goal(crowd, unit, at);
        if (!view_cell_cost(&mover->view, coord) ||
            vec2_distance(f->surface->position(mover, coord), at) > unit_cell(unit))
            return false;
    }
    return true;
}

static bool is_line_open(const wend_crowd *crowd, const wend_unit *unit, wend_vec2 from,
                         wend_vec2 to) {
    const wend_surface_ops *surface = crowd->free.surface;
    const wend_mover *mover = unit->core.mover;
    const wend_coord coord = place_by_goal(crowd, unit, from);
    return view_cell_cost(&mover->view, coord) &&
           surface->raycast(mover, coord, from, to).share == 1;
}

static bool is_spot_free(const wend_crowd *crowd, const wend_unit *unit, const wend_body *body,
                         wend_vec2 spot) {
    const wend_free *f = &crowd->free;
    uint32_t slots[MAX_AT_SPOT];
    if (!clears_walls(crowd, unit, spot))
        return false;
    const wend_coord place = place_by_goal(crowd, unit, spot);
    const uint32_t count =
        wend_discs_near(crowd, unit, place, spot, 0.97 * body->radius, slots, MAX_AT_SPOT);
    for (uint32_t i = 0; i < min_uint(count, MAX_AT_SPOT - 1); i++) {
        const wend_body *other = &f->bodies[slots[i]];
        if (other != body && slots[i] + 1 != body->quarry &&
            (other->is_pinned || unit_resists(crowd_unit(crowd, slots[i]), unit)) &&
            (vec2_is_zero(other->way) || other->is_blocked))
            return false;
    }
    return wend_range_has_sight(crowd, unit, place, unit->order.goal);
}

/// Returns 1 for the right, -1 for the left, or 0 if the way ahead is clear or there are walls to
/// both sides.
static int32_t choose_flank(const wend_crowd *crowd, const wend_unit *unit, const wend_body *body) {
    const wend_free *f = &crowd->free;
    const wend_vec2 toward = vec2_direction(vec2_minus(body->target, body->at));
    const int32_t before = unit->disc.surround.flank;
    uint32_t slots[MAX_ON_FLANKS];
    if (body->range_left > FLANKING_CELLS * unit_cell(unit) ||
        (before == 0 && unit->disc.blocked < body->beat / 2))
        return 0;
    if (unit->disc.blocked < WEDGED_BEATS * body->beat &&
        (wend_discs_near(crowd, unit, body->coord, vec2_plus(body->at, toward, 2.5 * body->radius),
                         1.2 * body->radius, slots, 2) == 0 ||
         wend_disc_cast(crowd, unit, vec2_plus(body->at, toward, 4 * body->radius)).share < 1))
        return 0;
    const uint32_t count = wend_discs_near(crowd, unit, body->coord, body->at,
                                           FLANK_RADII * body->radius, slots, MAX_ON_FLANKS);
    // It keeps to its side, and goes with its neighbours.
    double right = 6 * before + 0.1;
    for (uint32_t i = 0; i < min_uint(count, MAX_ON_FLANKS - 1); i++) {
        const wend_body *other = &f->bodies[slots[i]];
        right +=
            0.5 * vec2_cross(toward, other->way) -
            clamp_double(vec2_cross(toward, vec2_minus(other->at, body->at)) / body->radius, -1, 1);
    }
    for (int32_t side = right > 0 ? 1 : -1, tries = 0; tries < 2; side = -side, tries++)
        if (wend_disc_cast(crowd, unit,
                           vec2_plus(body->at, vec2_right(toward),
                                     side * (2 * body->radius + unit_cell(unit))))
                .share == 1)
            return side;
    return 0;
}

static bool choose_ring_spot(const wend_crowd *crowd, wend_unit *unit, const wend_body *body) {
    wend_surround *surround = &unit->disc.surround;
    const goal_ring ring = find_ring(crowd, unit, body);
    const wend_vec2 own = vec2_direction(vec2_minus(body->at, ring.middle));
    const double step =
        clamp_double(0.8 * body->radius / (ring.radius + ring.half), 0.02, 3.14 / MAX_BEARINGS);
    // It keeps to the side that it has chosen.
    const double hand = surround->has_spot && vec2_cross(own, surround->bearing) < 0 ? -1 : 1;
    wend_vec2 bearings[2] = {own, own};
    // How far around it can go on each side, before a wall stops it.
    wend_vec2 reached[2] = {body->at, body->at};
    bool is_open[2] = {true, true};
    surround->has_spot = false;
    if (vec2_is_zero(own) ||
        vec2_distance(body->at, ring.middle) >
            ring.radius + ring.half + NEAR_CELLS * unit_cell(unit) + 2 * body->radius)
        return false;
    for (int i = 1; i < 2 * MAX_BEARINGS + 2 && !surround->has_spot; i++) {
        wend_vec2 *bearing = &bearings[i % 2];
        *bearing = i > 1
                       ? vec2_turned(*bearing,
                                     vec2_scaled(vec2_right(*bearing), i % 2 ? -hand : hand), step)
                       : own;
        const wend_vec2 spot = spot_on_ring(ring, *bearing, 0);
        const wend_vec2 outside = spot_on_ring(ring, *bearing, AROUND_RADII * body->radius);
        is_open[i % 2] =
            is_open[i % 2] && (i == 1 || (clears_walls(crowd, unit, outside) &&
                                          is_line_open(crowd, unit, reached[i % 2], outside)));
        reached[i % 2] = i > 1 ? outside : body->at;
        if (!is_spot_free(crowd, unit, body, spot))
            continue;
        surround->bearing = *bearing;
        surround->is_around = i > 1;
        surround->is_direct =
            i == 1 || !is_open[i % 2] || !is_line_open(crowd, unit, outside, spot);
        surround->has_spot =
            wend_disc_cast_to(crowd, unit, unit->order.goal,
                              surround->is_direct ? spot : find_next_aim(ring, body, *bearing))
                .share == 1;
    }
    return surround->has_spot;
}

bool wend_surround_choose(const wend_crowd *crowd, wend_unit *unit, const wend_body *body) {
    wend_surround *surround = &unit->disc.surround;
    uint32_t slots[3];
    const bool is_alone =
        wend_discs_near(crowd, unit, body->coord, body->at, 3 * body->radius, slots, 3) < 2;
    const bool is_on_other_floor =
        map_has_floors(crowd->map) &&
        !is_level_with(unit->core.mover, place_by_goal(crowd, unit, body->at).z, body->coord.z);
    if (is_on_other_floor ||
        (is_alone && unit_is_travelling(unit) && unit_stalled_cells(crowd, unit) > ASTRAY_CELLS)) {
        *surround = (wend_surround){0};
        return false;
    }
    const bool has_spot = choose_ring_spot(crowd, unit, body);
    const bool gets_on = has_spot && unit->disc.blocked < 3 * body->beat;
    surround->flank =
        gets_on || is_alone || !unit_is_on_trip(unit) ? 0 : choose_flank(crowd, unit, body);
    return has_spot;
}

wend_vec2 wend_surround_aim(const wend_crowd *crowd, const wend_unit *unit, const wend_body *body) {
    const wend_surround *surround = &unit->disc.surround;
    const goal_ring ring = find_ring(crowd, unit, body);
    const wend_vec2 toward = vec2_direction(vec2_minus(ring.middle, body->at));
    // It backs out of the notch between two that stand.
    const double wedged = clamp_double(unit->disc.blocked / body->beat - WEDGED_BEATS, 0, 4);
    if (surround->flank != 0)
        return vec2_plus(
            vec2_plus(body->at, toward, (0.4 - 1.2 * body->jam - wedged) * body->radius),
            vec2_right(toward), 3 * surround->flank * body->radius);
    if (!surround->is_around)
        return spot_on_ring(ring, vec2_scaled(toward, -1), 0);
    return surround->is_direct ? spot_on_ring(ring, surround->bearing, 0)
                               : find_next_aim(ring, body, surround->bearing);
}
