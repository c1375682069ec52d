// Arriving beside the discs that are at the goal already. A disc arrives beside an *anchor* only if
// its own way to the goal is no longer than the way through that anchor, so touching a member of
// its group behind a wall, or one that was pushed far away, counts for nothing.
#include "crowd/crowd.h"

/// A pack's radius, over that of one disc with the area of all its members. A perfect packing would
/// need 1.05, but a group comes from one side, and would lose much time by going all the way
/// around.
#define PACK_SPREAD 1.6
/// A disc goes around a pack for at most this many of the pack's radii.
#define ORBIT_RADII 4.0
/// It stays further out than that once it has got nowhere for this many cells' walk.
#define TOO_FAR_PATIENCE 10.0

enum { MAX_NEAR_MEMBERS = 96, ORBIT_TURNS = 8 };

static double radius_of_area(const wend_crowd *crowd, const wend_unit *unit, uint64_t area) {
    return PACK_SPREAD * sqrt((double)area / GROUP_AREA_ONE) *
               group_of(&crowd->groups, unit)->cell +
           2 * unit->radius;
}

/// Whether a disc rests on another's destination, and is to be left there.
static bool covers_destination(const wend_unit *unit, const wend_body *body, const wend_unit *other,
                               const wend_body *other_body) {
    const double distance = vec2_distance(other_body->at, unit->disc.corridor.corner);
    const double touch = body->radius + other_body->radius;
    if (distance < touch &&
        !is_level_with(unit->core.mover, other_body->coord.z, unit->disc.corridor.corner_z))
        return false;
    if (unit_is_pinned(other) || (!unit_is_travelling(other) && unit_resists(other, unit)))
        return distance < touch - 0.4 * body->radius;
    return (unit->announced || !unit_is_travelling(unit) ||
            unit->walk.kept.path.status == WEND_PARTIAL) &&
           !unit_is_travelling(other) && distance < 0.7 * touch;
}

/// Whether a disc is on a group's goal, on its way elsewhere. Where workers come and go, they could
/// not all touch that very spot in turn.
static bool is_leaving_goal(const wend_crowd *crowd, const wend_unit *unit, const wend_unit *other,
                            const wend_body *other_body) {
    return unit->order.type == ORDER_GO && other->group != unit->group &&
           unit_is_travelling(other) && group_of(&crowd->groups, unit)->members > 2 &&
           is_level_with(unit->core.mover, other_body->coord.z, unit->disc.corridor.corner_z) &&
           vec2_distance(other_body->at, unit->disc.corridor.corner) < unit->radius + other->radius;
}

bool wend_pack_is_anchor(const wend_crowd *crowd, uint32_t slot, uint32_t other_slot,
                         wend_pack_place *place) {
    const wend_unit *unit = crowd_unit(crowd, slot);
    const wend_unit *other = crowd_unit(crowd, other_slot);
    const wend_body *body = &crowd->free.bodies[slot];
    const wend_body *other_body = &crowd->free.bodies[other_slot];
    const double touch = body->radius + other_body->radius;
    wend_pack_place found = {.base = body->left,
                             .partial =
                                 !is_same_cell(unit->core.mover, body->coord, unit->order.goal)};
    if ((vec2_is_zero(body->way) && !body->has_shadow) || body->is_yielding ||
        body->quarry == other_slot + 1 || body->has_spot)
        return false;
    if (body->group == other_body->group && body->is_on_order &&
        is_packed_member(&crowd->groups, unit, other)) {
        if (unit_is_outside_pack(other) && place)
            *place = OUTSIDE_PACK;
        if (unit_is_outside_pack(other))
            return unit->returns > 1;
        // A flow counts what is left in costs, and from the middles of cells.
        const double rate =
            unit->order.type == ORDER_FLOW
                ? max_double((double)view_cell_cost(&unit->core.mover->view, body->coord) /
                                 CELL_COST_ONE,
                             1)
                : 1;
        const double apart = vec2_distance(body->at, other_body->at);
        const double depth = body->left - other->pack.base;
        if (depth > other->pack.depth + rate * (1.5 * apart + 2 * unit_cell(unit)))
            return false;
        found = other->pack;
        found.hops++;
        found.depth =
            clamp_double(depth - (apart - touch), 1e-9 * touch, other->pack.depth + rate * touch);
    } else if (body->is_on_order && body->has_destination &&
               is_leaving_goal(crowd, unit, other, other_body)) {
        found.partial = unit->walk.kept.path.status == WEND_PARTIAL;
    } else if (!body->has_destination || !covers_destination(unit, body, other, other_body)) {
        return false;
    } else if (body->group == other_body->group && other->activity == WEND_ACTIVITY_ARRIVED) {
        found.partial = other->pack.partial;
    }
    if (place)
        *place = found;
    return true;
}

bool wend_pack_is_too_far(const wend_crowd *crowd, const wend_unit *unit, double depth) {
    if (depth == 0 || unit->returns > 1)
        return false;
    const double radius = radius_of_area(crowd, unit, group_of(&crowd->groups, unit)->arrived_area);
    return depth > radius && unit->disc.pack_time * unit->core.speed < ORBIT_RADII * radius;
}

bool wend_pack_should_settle(const wend_encounter *e) {
    const wend_unit *unit = e->unit;
    const double beat = e->body->beat;
    if (!e->has_anchor || (e->borrowed > e->body->rank && e->place.hops > 0))
        return false;
    // If it stopped too far out whenever the stream slows, the pack would grow a spike.
    if (wend_pack_is_too_far(e->crowd, unit, e->place.depth))
        return unit->disc.blocked > 3 * beat &&
               unit_stalled_cells(e->crowd, unit) > TOO_FAR_PATIENCE;
    return unit->disc.blocked > (vec2_is_zero(unit->disc.orbit) ? 0.5 : 1) * beat;
}

typedef struct near_members {
    const wend_body *bodies[MAX_NEAR_MEMBERS];
    double depths[MAX_NEAR_MEMBERS];
    uint32_t count;
} near_members;

/// The first of the members that a disc would touch in a direction, or NO_NODE.
static uint32_t first_touched(const near_members *near, const wend_body *body, wend_vec2 way,
                              double look) {
    uint32_t first = NO_NODE;
    for (uint32_t i = 0; i < near->count; i++) {
        const wend_vec2 off = vec2_minus(near->bodies[i]->at, body->at);
        const double touch = body->radius + near->bodies[i]->radius;
        const double ahead = vec2_dot(off, way);
        const double side = vec2_cross(way, off);
        const double distance = ahead - sqrt(max_double(touch * touch - side * side, 0));
        if (ahead > 0 && fabs(side) < touch && distance < look) {
            look = distance;
            first = i;
        }
    }
    return first;
}

/// Turns from `way` to one hand until the way is clear. Returns how many turns that took, or 0 if
/// none is, or if a wall comes first.
static uint32_t turn_until_clear(const wend_crowd *crowd, const wend_unit *unit,
                                 const near_members *near, double hand, double look,
                                 wend_vec2 *way) {
    // The cosine and sine of 20 degrees.
    const wend_vec2 turn = {0.9396926207859084, 0.3420201433256687 * hand};
    const wend_body *body = &crowd->free.bodies[unit->slot];
    for (uint32_t turns = 1; turns <= ORBIT_TURNS; turns++) {
        *way = vec2_plus(vec2_scaled(*way, turn.x), vec2_right(*way), turn.y);
        if (first_touched(near, body, *way, look) == NO_NODE)
            return wend_disc_cast(crowd, unit, vec2_plus(body->at, *way, look + disc_inset(unit)))
                               .share == 1
                       ? turns
                       : 0;
    }
    return 0;
}

void wend_pack_choose_orbit(const wend_crowd *crowd, wend_unit *unit, const wend_body *body) {
    wend_disc *disc = &unit->disc;
    const double look = 2 * body->radius + 1.5 * unit_cell(unit);
    const wend_vec2 way = vec2_direction(vec2_minus(disc->corridor.aim, body->at));
    uint32_t slots[MAX_NEAR_MEMBERS];
    near_members near;
    near.count = 0;
    disc->orbit = (wend_vec2){0};
    if (!body->is_on_order || group_of(&crowd->groups, unit)->arrived == 0)
        return;
    const uint32_t count = wend_discs_near(crowd, unit, body->coord, body->at, body->radius + look,
                                           slots, MAX_NEAR_MEMBERS);
    for (uint32_t i = 0; i < min_uint(count, MAX_NEAR_MEMBERS - 1); i++) {
        wend_pack_place place;
        if (!vec2_is_zero(crowd->free.bodies[slots[i]].way) ||
            !wend_pack_is_anchor(crowd, unit->slot, slots[i], &place))
            continue;
        near.bodies[near.count] = &crowd->free.bodies[slots[i]];
        near.depths[near.count++] = place.depth;
    }
    const uint32_t first = first_touched(&near, body, way, look);
    if (first == NO_NODE || !wend_pack_is_too_far(crowd, unit, near.depths[first]))
        return;
    wend_vec2 ways[2] = {way, way};
    const uint32_t turns[2] = {turn_until_clear(crowd, unit, &near, 1, look, &ways[0]),
                               turn_until_clear(crowd, unit, &near, -1, look, &ways[1])};
    // It keeps to the hand that it has chosen, unless a wall closes that.
    const bool goes_left =
        turns[1] && (!turns[0] || (disc->orbit_hand ? disc->orbit_hand < 0 : turns[1] < turns[0]));
    if (!turns[goes_left])
        return;
    disc->orbit_hand = goes_left ? -1 : 1;
    disc->orbit = ways[goes_left];
    disc->pack_time = max_double(disc->pack_time, crowd->free.seconds);
}
