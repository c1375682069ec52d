// Drops and jumps, which discs take in turn. A disc at the edge *claims* the room that its body
// will pass through: to the link's start, up, across, and down to the landing. Others cannot enter
// that room, and those in it are pushed out. Once it is empty the disc goes, and nothing stops it
// on the way. Claims never meet, and only the stage that runs alone changes them.
#include "crowd/crowd.h"

enum { MAX_NEAR_LEAP = 128, LEAP_PARTS = 5 };

// Lengths are in cells, and times in what it takes to walk one.

/// A claim lasts for this long while others are in the way, and is then given up for this long.
#define CLAIM_CELLS 3.0
#define CLAIM_PAUSE_CELLS 2.0
/// If a unit that will not move is in the way, it takes another leap that starts this near.
#define OTHER_LEAP_CELLS 12.0
/// It waits for this long for a jam at the landing to clear by itself.
#define PATIENT_LEAP_CELLS 16.0
/// It takes turns with the first in the opposite queue, if that is this near to the landing.
#define OTHER_QUEUE_CELLS 8.0
/// Ground is a *perch* if a disc cannot walk this far on it. Two cannot pass each other there.
#define PERCH_CELLS 2.0
/// Bodies that are less than this share of their heights above each other are in each other's way.
#define BODY_SHARE 0.9

/// A body moves along a line, with its feet between two heights.
typedef struct leap_part {
    wend_vec2 a, b;
    double low, high;
} leap_part;

/// The room that a unit takes up, or will. The first part is where it is now.
typedef struct leap_room {
    leap_part parts[LEAP_PARTS];
    uint32_t count;
    double radius, height;
} leap_room;

static leap_room room_at(const wend_unit *unit, wend_vec2 at, double height) {
    return (leap_room){{{at, at, height, height}},
                       1,
                       unit->radius,
                       BODY_SHARE * unit->core.mover->rules.body_height};
}

/// The room for what is left of a leap, for a unit whose feet are at a position and a height.
static leap_room room_for_leap(const wend_crowd *crowd, const wend_unit *unit,
                               const wend_disc_leap *leap, wend_vec2 at, double height) {
    const wend_vec2 start = crowd->free.surface->position(unit->core.mover, leap->start);
    const wend_vec2 end = crowd->free.surface->position(unit->core.mover, leap->end);
    const double first = coord_height(crowd->map, leap->start);
    const double last = coord_height(crowd->map, leap->end);
    const bool has_begun = leap->share > 0;
    const double top = has_begun && vec2_distance(at, end) < 1e-6 * unit->radius && height >= last
                           ? height
                           : max_double(first, last) + leap->hurdle;
    const wend_vec2 edge = has_begun ? at : start;
    leap_room room = room_at(unit, at, height);
    room.parts[1] = (leap_part){at, edge, height, height};
    room.parts[2] = (leap_part){edge, edge, has_begun ? height : first, top};
    room.parts[3] = (leap_part){edge, end, top, top};
    room.parts[4] = (leap_part){end, end, last, top};
    room.count = LEAP_PARTS;
    return room;
}

static leap_room room_of(const wend_crowd *crowd, const wend_unit *unit) {
    const wend_disc *disc = &unit->disc;
    return disc->leap.stage != LEAP_NONE
               ? room_for_leap(crowd, unit, &disc->leap, disc->at, disc->height)
               : room_at(unit, disc->at, disc->height);
}

static bool parts_are_level(const leap_room *room, const leap_part *part, const leap_room *other,
                            const leap_part *theirs) {
    return theirs->low < part->high + room->height && part->low < theirs->high + other->height;
}

static double distance_between_parts(const leap_part *p, const leap_part *q) {
    const wend_vec2 ways[2] = {vec2_minus(p->b, p->a), vec2_minus(q->b, q->a)};
    if (vec2_cross(ways[0], vec2_minus(q->a, p->a)) * vec2_cross(ways[0], vec2_minus(q->b, p->a)) <
            0 &&
        vec2_cross(ways[1], vec2_minus(p->a, q->a)) * vec2_cross(ways[1], vec2_minus(p->b, q->a)) <
            0)
        return 0;
    const wend_vec2 ends[4] = {p->a, p->b, q->a, q->b};
    double least = HUGE_VAL;
    for (int i = 0; i < 4; i++) {
        const leap_part *line = i < 2 ? q : p;
        least =
            min_double(least, vec2_distance(vec2_nearest_on(line->a, line->b, ends[i]), ends[i]));
    }
    return least;
}

static bool rooms_meet(const leap_room *room, const leap_room *other) {
    for (const leap_part *part = room->parts; part < room->parts + room->count; part++)
        for (const leap_part *theirs = other->parts; theirs < other->parts + other->count; theirs++)
            if (parts_are_level(room, part, other, theirs) &&
                distance_between_parts(part, theirs) < (1 - 1e-3) * (room->radius + other->radius))
                return true;
    return false;
}

double wend_leap_extent(const wend_crowd *crowd, const wend_unit *unit,
                        const wend_disc_leap *leap) {
    const wend_surface_ops *surface = crowd->free.surface;
    return max_double(
        leap->share > 0
            ? 0
            : vec2_distance(surface->position(unit->core.mover, leap->start), unit->disc.at),
        vec2_distance(surface->position(unit->core.mover, leap->end), unit->disc.at));
}

void wend_leap_keep_out(wend_encounter *e, uint32_t slot) {
    const wend_unit *other = crowd_unit(e->crowd, slot);
    const wend_body *body = e->body;
    const leap_room room = room_of(e->crowd, other);
    const leap_room own = room_at(e->unit, body->at, e->unit->disc.height);
    const double seconds = e->crowd->free.seconds;
    wend_vec2 out = {0};
    for (const leap_part *part = room.parts; part < room.parts + room.count; part++) {
        if (!parts_are_level(&room, part, &own, own.parts))
            continue;
        const wend_vec2 off = vec2_minus(body->at, vec2_nearest_on(part->a, part->b, body->at));
        const double gap = vec2_length(off) - room.radius - own.radius;
        const wend_vec2 away =
            vec2_is_zero(off) ? wend_way_apart(e->unit->slot, slot) : vec2_direction(off);
        const bool is_inside = gap < -1e-3 * own.radius;
        if (e->clearance_count++ < MAX_CLEARANCES)
            e->clearances[e->clearance_count - 1] = (wend_half_plane){away, max_double(gap, 0)};
        // One that is inside may need to cross the room to get out, but not the body.
        if (gap < body->speed * seconds &&
            (!is_inside || other->disc.leap.stage != LEAP_CLAIMED || part == room.parts))
            planes_add_hard(&e->planes, away, gap, seconds);
        out = vec2_plus(out, away, is_inside ? -gap : 0);
    }
    if (vec2_is_zero(out) || body->is_immovable)
        return;
    out = vec2_direction(out);
    wend_planes_add_soft(&e->planes, (wend_half_plane){out, 0.8 * body->speed}, 2 * RANK_IMMOVABLE);
    e->aside = vec2_plus(e->aside, out, body->speed);
    e->borrowed = RANK_IMMOVABLE + RANK_FRESH;
    e->pusher = e->source = slot + 1;
}

static wend_hindrance hindrance_from(const wend_unit *unit, const wend_unit *other) {
    if (disc_has_link(&other->disc))
        return unit_is_held(other) ? HINDRANCE_FIRM : HINDRANCE_BUSY;
    return unit_is_pinned(other) || (!unit_is_travelling(other) && unit_resists(other, unit))
               ? HINDRANCE_FIRM
               : HINDRANCE_LOOSE;
}

/// The worst that is in a room, which lies within `extent` of a position. Discs have moved since
/// the proximity grid was built, by up to a step or by a link. With `wakes`, all that are near
/// enough to coast into the room decide again.
static wend_hindrance survey_room(wend_crowd *crowd, const wend_unit *unit, const leap_room *room,
                                  double extent, bool wakes) {
    const wend_free *f = &crowd->free;
    uint32_t slots[MAX_NEAR_LEAP];
    const uint32_t found =
        wend_proximity_find(&f->proximity, unit->core.layer, room->parts->a,
                            extent + unit->radius + 2 * f->longest_coast, slots, MAX_NEAR_LEAP);
    const bool asks_all = found >= MAX_NEAR_LEAP;
    const uint32_t count = asks_all ? crowd->units.used : found + f->linked.count;
    wend_hindrance worst = HINDRANCE_NONE;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t slot = asks_all ? i : i < found ? slots[i] : f->linked.items[i - found];
        const wend_unit *other = crowd_unit(crowd, slot);
        if (other == unit || !pool_holds(&crowd->units, slot) ||
            other->core.layer != unit->core.layer)
            continue;
        const leap_room theirs = room_of(crowd, other);
        if (wakes)
            unit_wake(crowd, other);
        if (rooms_meet(room, &theirs))
            worst = max_uint(worst, hindrance_from(unit, other));
    }
    return worst;
}

wend_hindrance wend_hindrance_at(wend_crowd *crowd, const wend_unit *unit, wend_coord coord,
                                 bool wakes) {
    const leap_room room = room_at(unit, crowd->free.surface->position(unit->core.mover, coord),
                                   coord_height(crowd->map, coord));
    return survey_room(crowd, unit, &room, 0, wakes);
}

/// Whether a disc should let those at the landing go first. If it pushed them away, a steady stream
/// would pack the landing, and nobody could ever come the other way.
static bool is_landing_in_use(const wend_crowd *crowd, const wend_unit *unit,
                              const wend_disc_leap *leap) {
    const wend_vec2 end = crowd->free.surface->position(unit->core.mover, leap->end);
    const bool is_patient = unit_stalled_cells(crowd, unit) < PATIENT_LEAP_CELLS;
    uint32_t slots[MAX_NEAR_LEAP];
    const uint32_t count =
        is_patient ? wend_proximity_find(&crowd->free.proximity, unit->core.layer, end,
                                         OTHER_QUEUE_CELLS * unit_cell(unit), slots, MAX_NEAR_LEAP)
                   : 0;
    for (uint32_t i = 0; i < min_uint(count, MAX_NEAR_LEAP - 1); i++) {
        const wend_unit *other = crowd_unit(crowd, slots[i]);
        const wend_body *body = &crowd->free.bodies[slots[i]];
        const wend_link_queue *queue = &other->disc.queue;
        const int32_t z = other->kinematics.coord.z;
        if (other == unit || !unit_is_on_trip(other) || unit_is_held(other) ||
            (body->is_queueing &&
             vec2_distance(body->queue_at, unit->disc.corridor.corner) < unit->radius / 2))
            continue;
        if (body->is_queueing && vec2_distance(body->queue_at, end) < unit_cell(unit)
                ? queue->place == 0 && queue->since < unit->disc.queue.since
                : other->disc.blocked > 0 && is_level_with(unit->core.mover, z, leap->end.z) &&
                      vec2_distance(other->disc.at, end) < unit->radius + other->radius)
            return true;
    }
    return false;
}

static bool is_perch(const wend_crowd *crowd, const wend_unit *unit, wend_coord coord) {
    const wend_surface_ops *surface = crowd->free.surface;
    const wend_vec2 at = surface->position(unit->core.mover, coord);
    const wend_turn turn = wend_turn_by(22.5);
    wend_vec2 way = {PERCH_CELLS * unit_cell(unit), 0};
    for (uint32_t i = 0; i < 16; i++) {
        if (surface->raycast(unit->core.mover, coord, at, vec2_plus(at, way, 1)).share == 1)
            return false;
        way = vec2_plus(vec2_scaled(way, turn.cosine), vec2_right(way), turn.sine);
    }
    return true;
}

/// Whether a leap ends on a perch that another is on its way over.
static bool is_perch_taken(const wend_crowd *crowd, const wend_unit *unit, wend_coord end) {
    const wend_free *f = &crowd->free;
    const wend_mover *mover = unit->core.mover;
    const wend_vec2 at = f->surface->position(mover, end);
    uint32_t slots[MAX_NEAR_LEAP];
    const uint32_t found = min_uint(
        wend_proximity_find(&f->proximity, unit->core.layer, at,
                            OTHER_QUEUE_CELLS * unit_cell(unit) + (double)mover->rules.jump_length,
                            slots, MAX_NEAR_LEAP),
        MAX_NEAR_LEAP - 1);
    for (uint32_t i = 0; i < found; i++) {
        const wend_unit *other = crowd_unit(crowd, slots[i]);
        const wend_coord there =
            other->disc.leap.stage != LEAP_NONE ? other->disc.leap.end : other->kinematics.coord;
        if (other != unit && unit_is_on_trip(other) && !unit_is_held(other) &&
            is_level_with(mover, there.z, end.z) &&
            vec2_distance(f->surface->position(mover, there), at) < PERCH_CELLS * unit_cell(unit) &&
            crowd->map->ops->sees(&mover->view, end, there))
            return is_perch(crowd, unit, end);
    }
    return false;
}

/// Rather than stay on a perch for ever, a disc brushes past those who have no room to make way. It
/// waits longer before it lands on one of them.
static bool must_leave_perch(wend_crowd *crowd, const wend_unit *unit, wend_coord end) {
    const double stalled = unit_stalled_cells(crowd, unit);
    const wend_coord here = unit->kinematics.coord;
    return (wend_hindrance_at(crowd, unit, here, false) != HINDRANCE_NONE ||
            stalled > 3 * TRAPPED_CELLS ||
            (stalled > TRAPPED_CELLS &&
             wend_hindrance_at(crowd, unit, end, false) == HINDRANCE_NONE)) &&
           is_perch(crowd, unit, here);
}

static wend_hindrance hindrance_to(wend_crowd *crowd, const wend_unit *unit,
                                   const wend_disc_leap *leap, bool wakes) {
    const leap_room room = room_for_leap(crowd, unit, leap, unit->disc.at, unit->disc.height);
    return survey_room(crowd, unit, &room, wend_leap_extent(crowd, unit, leap), wakes);
}

/// Whether a disc can walk straight to another leap, which lands in sight of its own.
static bool will_do_instead(wend_crowd *crowd, const wend_unit *unit, const wend_disc_leap *own,
                            const wend_disc_leap *other) {
    const wend_view *view = &unit->core.mover->view;
    const wend_vec2 start = crowd->free.surface->position(unit->core.mover, other->start);
    const leap_room room =
        room_for_leap(crowd, unit, other, start, coord_height(crowd->map, other->start));
    const double extent = vec2_distance(room.parts[LEAP_PARTS - 1].a, start);
    crowd_spend(crowd, 4);
    return wend_disc_cast_to(crowd, unit, other->start, start).share == 1 &&
           crowd->map->ops->sees(view, other->end, own->end) &&
           survey_room(crowd, unit, &room, extent, false) != HINDRANCE_FIRM;
}

/// Gives a disc a path that ends beyond the nearest other leap, where it will look for a new route.
/// Returns whether there is one.
static bool take_other_leap(wend_crowd *crowd, wend_unit *unit, const wend_disc_leap *own) {
    const wend_map *map = crowd->map;
    const wend_link_table *table = &map->link_table;
    wend_place points[3] = {map_place(map, unit->kinematics.coord)};
    wend_step steps[3] = {compass_steps[WEND_NO_DIRECTION], compass_steps[WEND_NO_DIRECTION],
                          compass_steps[WEND_NO_DIRECTION]};
    wend_coord best = {0};
    double least = OTHER_LEAP_CELLS * unit_cell(unit);
    for (uint32_t slot = 0; slot < table->links.used; slot++) {
        const wend_link *link = link_table_link(table, slot);
        if (!pool_holds(&table->links, slot) || !is_leap(map, link->kind) ||
            !mover_can_use(unit->core.mover, link))
            continue;
        const wend_disc_leap other = {.start = link_table_endpoint(table, link->ends[0])->coord,
                                      .end = link_table_endpoint(table, link->ends[1])->coord,
                                      .hurdle = link->hurdle * map->lattice.shape.x};
        // The order of the slots must not show.
        const double distance = vec_length(wend_map_heading(map, own->start, other.start, false)) +
                                vec_length(wend_map_heading(map, own->end, other.end, false)) / 64;
        if (distance > least || (distance == least && !coord_precedes(other.start, best)) ||
            distance < unit->radius || !will_do_instead(crowd, unit, own, &other))
            continue;
        least = distance;
        best = other.start;
        points[1] = map_place(map, other.start);
        points[2] = map_place(map, other.end);
        steps[1].is_link = steps[0].is_line = true;
        steps[1].id = pool_id(&table->links, slot);
        steps[1].kind = link->kind;
        steps[1].cost = link->cost * mover_link_factor(unit->core.mover, link);
        steps[0].cost = vec_length(level_heading(map, unit->kinematics.coord, other.start)) *
                        view_cell_cost(&unit->core.mover->view, other.start) / CELL_COST_ONE;
    }
    return steps[1].is_link &&
           wend_route_assign(
               crowd, unit,
               &(wend_path){.status = WEND_FOUND, .count = 3, .points = points, .steps = steps},
               ROUTE_FOR_ORDER, 0);
}

/// One that could not get out of the way may be caught in a corner. If it stands in a queue, at
/// either end, it goes to the front of that. Returns whether there is one.
static bool hand_over_turn(const wend_crowd *crowd, wend_unit *unit, const wend_disc_leap *leap) {
    const leap_room room = room_for_leap(crowd, unit, leap, unit->disc.at, unit->disc.height);
    uint32_t slots[MAX_NEAR_LEAP];
    const uint32_t count = wend_proximity_find(
        &crowd->free.proximity, unit->core.layer, unit->disc.at,
        wend_leap_extent(crowd, unit, leap) + unit->radius, slots, MAX_NEAR_LEAP);
    for (uint32_t i = 0; i < min_uint(count, MAX_NEAR_LEAP - 1); i++) {
        wend_unit *other = crowd_unit(crowd, slots[i]);
        const leap_room theirs = room_of(crowd, other);
        if (!crowd->free.bodies[slots[i]].stands_in_queue || !rooms_meet(&room, &theirs))
            continue;
        other->disc.queue = (wend_link_queue){.has_joined = true};
        unit->disc.queue.since = max_double(unit->disc.queue.since, crowd->free.seconds);
        return true;
    }
    return false;
}

void wend_leap_claim(wend_crowd *crowd, wend_unit *unit, const wend_step *step, wend_coord start,
                     wend_coord end) {
    const wend_mover *mover = unit->core.mover;
    wend_disc_leap *leap = &unit->disc.leap;
    const wend_disc_leap wanted = {.start = stand_on_floor(mover, start),
                                   .end = stand_on_floor(mover, end),
                                   .stage = LEAP_CLAIMED,
                                   .hurdle = link_hurdle(crowd->map, step->id),
                                   .seconds = min_double(step->cost / unit->core.speed, FAR),
                                   .time = crowd->now + CLAIM_CELLS * unit_cell_time(unit)};
    const bool is_new = leap->stage == LEAP_NONE;
    if (is_new && (crowd->now < leap->time ||
                   !crowd->map->ops->sees(&mover->view, unit->kinematics.coord, wanted.start)))
        return;
    wend_hindrance hindrance = hindrance_to(crowd, unit, &wanted, false);
    const bool is_trapped =
        hindrance == HINDRANCE_LOOSE && must_leave_perch(crowd, unit, wanted.end);
    hindrance = is_trapped ? HINDRANCE_NONE : hindrance;
    if (hindrance == HINDRANCE_FIRM ||
        (!is_new && hindrance != HINDRANCE_NONE && crowd->now >= leap->time)) {
        *leap = (wend_disc_leap){.time = crowd->now + CLAIM_PAUSE_CELLS * unit_cell_time(unit)};
        if (hand_over_turn(crowd, unit, &wanted) || take_other_leap(crowd, unit, &wanted) ||
            hindrance != HINDRANCE_LOOSE)
            return;
        // It may have caught one in a corner. Walking at that makes the two change places.
        leap->pushes_on = unit_stalled_cells(crowd, unit) > PATIENT_LEAP_CELLS;
        leap->time += leap->pushes_on ? PATIENT_LEAP_CELLS * unit_cell_time(unit) : 0;
        return;
    }
    if (is_new && !is_trapped &&
        (hindrance == HINDRANCE_BUSY || is_landing_in_use(crowd, unit, &wanted) ||
         (is_perch_taken(crowd, unit, wanted.end) && !must_leave_perch(crowd, unit, wanted.end))))
        return;
    if (is_new) {
        hindrance_to(crowd, unit, &wanted, true);
        *leap = wanted;
        unit->disc.velocity = (wend_vec2){0};
        wend_disc_show(crowd, unit);
        crowd->free.linked.items[crowd->free.linked.count++] = unit->slot;
    }
    if (hindrance != HINDRANCE_NONE)
        return;
    unit_report_link(crowd, unit, step);
    leap->stage = LEAP_ANNOUNCED;
    leap->time = crowd->free.update_end;
}

/// Moves a disc toward the start of its leap. Returns the seconds that it has left after that.
static double walk_to_edge(const wend_crowd *crowd, wend_unit *unit, double seconds) {
    wend_disc *disc = &unit->disc;
    const wend_vec2 edge = crowd->free.surface->position(unit->core.mover, disc->leap.start);
    const double needed = vec2_distance(edge, disc->at) / unit->core.speed;
    const double share = needed > seconds ? seconds / needed : 1;
    disc->height += share * (coord_height(crowd->map, disc->leap.start) - disc->height);
    disc->at = share < 1 ? vec2_plus(disc->at, vec2_minus(edge, disc->at), share) : edge;
    unit->kinematics.coord =
        share < 1 ? follow_floor(unit->core.mover, disc->leap.start, disc->at) : disc->leap.start;
    return max_double(seconds - needed, 0);
}

bool wend_leap_go_on(wend_crowd *crowd, wend_unit *unit) {
    wend_disc *disc = &unit->disc;
    wend_disc_leap *leap = &disc->leap;
    const wend_vec before = unit->kinematics.position;
    const wend_vec way = wend_map_heading(crowd->map, leap->start, leap->end, false);
    const wend_vec2 last = disc->at;
    if (crowd->now < leap->time)
        return false;
    leap->stage = LEAP_UNDER_WAY;
    const double seconds =
        leap->share > 0 ? crowd->free.seconds : walk_to_edge(crowd, unit, crowd->free.seconds);
    if (seconds > 0) {
        leap->share =
            seconds < (1 - leap->share) * leap->seconds ? leap->share + seconds / leap->seconds : 1;
        const wend_vec offset = wend_leap_at(way, leap->hurdle, leap->share).offset;
        disc->at = vec2_plus(crowd->free.surface->position(unit->core.mover, leap->start),
                             (wend_vec2){offset.x, offset.y}, 1);
        disc->height = coord_height(crowd->map, leap->start) + offset.z;
        unit->kinematics.coord = leap->share < 0.5 ? leap->start : leap->end;
    }
    wend_disc_show(crowd, unit);
    unit->kinematics.velocity =
        vec_scaled(vec_minus(unit->kinematics.position, before), 1 / crowd->free.seconds);
    const wend_vec2 ahead =
        leap->share > 0 ? (wend_vec2){way.x, way.y} : vec2_minus(disc->at, last);
    unit_turn(crowd, unit,
              wend_kinematics_steer(&unit->kinematics, crowd->map,
                                    surface_to_world(&crowd->map->placement, ahead),
                                    unit_turn_in(unit, crowd->free.seconds)));
    return leap->share >= 1;
}
