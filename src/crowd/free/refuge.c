// Local avoidance cannot get two discs past each other in a passage that is too narrow for both. So
// the one that gives way searches the map for a *refuge*, which is the nearest place that is off
// the other's way, and waits there until that has passed.
//
// In a dead end there is none. Then the two change places: both go out to the nearest fork, each
// takes one branch, and the winner goes back in first. This follows "push and swap" (Luna and
// Bekris 2011).
#include "crowd/crowd.h"

enum {
    MAX_REFUGE_NODES = 1024,
    MAX_TAKEN = 96,
    NODES_NEAR_ENTRANCE = 40,
    FORK_WINDOW = 12,
    FORK_DEPTH = 8
};

/// A refuge is this share of the two radii from the winner's way. Pushing does the rest.
#define CLEARANCE 0.8
/// A disc waits for at most this many cells' walk, beyond what the way there and back takes.
#define WAIT_CELLS 32.0
/// Outside narrow passages, a disc demands a way only after getting nowhere for this long.
#define STALLED_CELLS 24.0

typedef struct refuge_search {
    wend_crowd *crowd;
    wend_unit *unit, *winner;
    const wend_unit *pusher;
    wend_polyline lane;
    double clearance;
    wend_vec2 entrance; ///< Of the passage that it waits for, if it does.
    int32_t entrance_z;
    wend_vec2 taken[MAX_TAKEN]; ///< Where others rest for now, or are going to.
    uint32_t taken_count;
    bool marks[MAX_REFUGE_NODES]; ///< By node: the way there passes a certain point.
} refuge_search;

static wend_vec2 node_position(const refuge_search *r, uint32_t index) {
    return r->crowd->free.surface->position(r->unit->core.mover,
                                            r->crowd->nearby.nodes[index].coord);
}

/// The point of the winner's way that is nearest to a place.
static wend_vec2 nearest_on_lane(const refuge_search *r, wend_coord coord) {
    return wend_polyline_nearest(
        &r->lane, r->crowd->free.surface->position(r->unit->core.mover, coord), coord.z, NULL);
}

static void list_taken(refuge_search *r) {
    const wend_crowd *crowd = r->crowd;
    uint32_t slots[4 * MAX_TAKEN];
    const uint32_t count =
        wend_discs_near(crowd, r->unit, r->unit->kinematics.coord, r->unit->disc.at,
                        16 * r->unit->radius + 4 * unit_cell(r->unit), slots, 4 * MAX_TAKEN);
    r->taken_count = 0;
    for (uint32_t i = 0; i < min_uint(count, 4 * MAX_TAKEN - 1) && r->taken_count < MAX_TAKEN;
         i++) {
        const wend_unit *other = crowd_unit(crowd, slots[i]);
        if (other != r->unit && other != r->winner && other->disc.yield.winner)
            r->taken[r->taken_count++] =
                other->disc.yield.count ? other->disc.yield.points[0] : other->disc.at;
        else if (other != r->unit && unit_is_pinned(other))
            r->taken[r->taken_count++] = other->disc.at;
    }
}

static bool is_taken(const refuge_search *r, wend_vec2 at) {
    for (uint32_t i = 0; i < r->taken_count; i++)
        if (vec2_distance(r->taken[i], at) < 1.8 * r->unit->radius)
            return true;
    return false;
}

static wend_fixed_cost avoid_obstacles(const void *context, const wend_mover *mover,
                                       wend_coord coord, uint32_t node) {
    const refuge_search *r = context;
    (void)node;
    return wend_unit_toll(r->crowd, mover == r->unit->core.mover ? r->unit : r->winner, coord) >=
                   OBSTACLE_TOLL(mover)
               ? TOLL_BARRED
               : 0;
}

/// The way to a refuge does not lead past the disc that pushes.
static wend_fixed_cost avoid_pusher(const void *context, const wend_mover *mover, wend_coord coord,
                                    uint32_t node) {
    const refuge_search *r = context;
    const wend_vec2 pusher = r->pusher->disc.at;
    const wend_vec2 off = vec2_minus(r->crowd->free.surface->position(mover, coord), pusher);
    const double touch = r->unit->radius + r->pusher->radius;
    const double distance = vec2_length(off);
    if ((distance < 0.75 * touch || (distance < touch + mover_cell(mover) &&
                                     vec2_dot(off, vec2_minus(r->unit->disc.at, pusher)) < 0)) &&
        is_on_floor_with(mover, coord, r->pusher))
        return TOLL_BARRED;
    return avoid_obstacles(context, mover, coord, node);
}

/// Closes and expands the next node, and marks it if the way to it passes near a point.
static uint32_t next_node(refuge_search *r, wend_vec2 point, double near) {
    wend_local_search *search = &r->crowd->nearby;
    const uint32_t index = search->count + 8 > MAX_REFUGE_NODES
                               ? NO_NODE
                               : wend_local_search_close(search, UINT64_MAX);
    if (index == NO_NODE || index >= MAX_REFUGE_NODES)
        return NO_NODE;
    r->marks[index] = (index > 0 && r->marks[search->nodes[index].parent]) ||
                      vec2_distance(node_position(r, index), point) < near;
    wend_local_search_expand(search, &r->crowd->memory, index);
    crowd_spend(r->crowd, 2);
    return index;
}

static void begin_refuge_search(refuge_search *r, const wend_unit *unit, wend_toll *toll) {
    const wend_local_spec spec = {
        .mover = unit->core.mover, .way = WAY_OUT, .skips_links = true, .toll = toll, .context = r};
    wend_local_search_begin(&r->crowd->nearby, &r->crowd->memory, &spec, unit->kinematics.coord);
}

/// Whether a disc can come back from a node to the one before it. It does not leave by a ledge.
static bool is_reversible(const refuge_search *r, uint32_t index) {
    const wend_local_node *nodes = r->crowd->nearby.nodes;
    const wend_mover *mover = r->unit->core.mover;
    for (; index > 0 && !steps_are_two_way(mover); index = nodes[index].parent)
        if (r->crowd->free.surface
                ->raycast(mover, nodes[index].coord, node_position(r, index),
                          node_position(r, nodes[index].parent))
                .share < 1)
            return false;
    return true;
}

static bool is_refuge(const refuge_search *r, uint32_t index) {
    const wend_vec2 at = node_position(r, index);
    return vec2_distance(nearest_on_lane(r, r->crowd->nearby.nodes[index].coord), at) >=
               r->clearance &&
           !is_taken(r, at) && is_reversible(r, index);
}

static bool is_clear_of_way_to(const refuge_search *r, uint32_t index, uint32_t other) {
    const wend_vec2 at = node_position(r, index);
    for (uint32_t depth = 0; depth < FORK_DEPTH; depth++) {
        const uint32_t parent = r->crowd->nearby.nodes[other].parent;
        if (vec2_distance(vec2_nearest_on(node_position(r, other), node_position(r, parent), at),
                          at) < r->clearance)
            return false;
        other = parent;
    }
    return true;
}

/// Finds two places behind the winner, each of which is off the way to the other.
static bool find_fork(refuge_search *r, wend_coord *for_winner, uint32_t *for_unit) {
    const wend_mover *mover = r->winner->core.mover;
    uint32_t recent[FORK_WINDOW];
    uint32_t count = 0;
    begin_refuge_search(r, r->unit, avoid_obstacles);
    for (uint32_t index; (index = next_node(r, r->winner->disc.at, r->clearance)) != NO_NODE;) {
        if (!r->marks[index] || is_taken(r, node_position(r, index)))
            continue;
        for (uint32_t i = 0; i < min_uint(count, FORK_WINDOW); i++) {
            *for_winner = r->crowd->free.surface->place_at(
                mover, r->crowd->nearby.nodes[recent[i]].coord, node_position(r, recent[i]));
            *for_unit = index;
            if (view_cell_cost(&mover->view, *for_winner) &&
                is_clear_of_way_to(r, index, recent[i]) &&
                is_clear_of_way_to(r, recent[i], index) && is_reversible(r, index) &&
                is_reversible(r, recent[i]))
                return true;
        }
        recent[count++ % FORK_WINDOW] = index;
        crowd_spend(r->crowd, FORK_WINDOW / 2);
    }
    return false;
}

/// On a continuous map, steps along a wall differ a little.
static bool goes_same_way(wend_coord a, wend_coord b) {
    return vec_dot(coord_vec(a), coord_vec(b)) >
           0.995 * vec_length(coord_vec(a)) * vec_length(coord_vec(b));
}

/// Sends a disc along the way that the last search found to a node. If that has too many corners,
/// the disc goes part of the way, and looks again when it is next pushed.
static void send_to_refuge(wend_crowd *crowd, wend_unit *unit, uint32_t index, wend_yield yield) {
    const wend_local_node *nodes = crowd->nearby.nodes;
    const double cells = (double)nodes[index].g / FIXED_COST_ONE;
    wend_coord onward = {0};
    for (; index > 0; index = nodes[index].parent) {
        const wend_coord step = coord_minus(nodes[index].coord, nodes[nodes[index].parent].coord);
        if (goes_same_way(step, onward))
            continue;
        if (yield.count == MAX_REFUGE_POINTS)
            memmove(yield.points, yield.points + 1, --yield.count * sizeof *yield.points);
        yield.points[yield.count++] =
            crowd->free.surface->position(unit->core.mover, nodes[index].coord);
        onward = step;
    }
    if (yield.count == 0 && yield.is_urgent)
        yield.points[yield.count++] =
            crowd->free.surface->position(unit->core.mover, nodes[0].coord);
    yield.deadline += crowd->now + (WAIT_CELLS + 4 * cells) * unit_cell_time(unit);
    yield.retry_time = crowd->now + 2 * unit->radius / unit->core.speed;
    unit->disc.yield = yield;
    unit->disc.blocked = 0;
    unit_wake(crowd, unit);
}

/// Where a disc would head for, if nobody were in its way.
static wend_vec2 own_destination(const wend_unit *unit) {
    return unit_is_travelling(unit) ? unit->disc.corridor.aim : unit->disc.home;
}

static bool can_make_way(const wend_crowd *crowd, const wend_unit *unit) {
    return crowd->budget > 0 && !unit->disc.shadow.id && !unit->is_driven &&
           !unit_is_pinned(unit) && !unit_is_escaping(unit) && !disc_has_link(&unit->disc);
}

static bool change_places(refuge_search *r, double rank) {
    wend_crowd *crowd = r->crowd;
    wend_unit *winner = r->winner;
    const wend_vec2 end = r->lane.points[r->lane.count - 1];
    wend_coord branch;
    uint32_t index;
    if (!can_make_way(crowd, winner) || winner->disc.yield.winner || !find_fork(r, &branch, &index))
        return false;
    // One that will want to go back in waits until the winner is all the way in.
    const bool goes_back_in =
        (!unit_is_travelling(r->unit) || r->unit->announced) && r->lane.is_whole;
    send_to_refuge(crowd, r->unit, index,
                   (wend_yield){.winner = crowd_id(crowd, winner),
                                .point = goes_back_in ? end : winner->disc.at,
                                .point_z = goes_back_in ? r->lane.heights[r->lane.count - 1]
                                                        : winner->kinematics.coord.z,
                                .rank = rank,
                                .deadline = WAIT_CELLS * unit_cell_time(winner),
                                .is_urgent = true});
    begin_refuge_search(r, winner, avoid_obstacles);
    while ((index = next_node(r, end, 0)) != NO_NODE &&
           !is_same_cell(winner->core.mover, crowd->nearby.nodes[index].coord, branch))
        continue;
    if (index != NO_NODE)
        send_to_refuge(crowd, winner, index,
                       (wend_yield){.winner = crowd_id(crowd, r->unit),
                                    .rank = rank,
                                    .is_urgent = true,
                                    .leads = true});
    return true;
}

static void prepare_search(refuge_search *r, wend_crowd *crowd, wend_unit *unit, wend_unit *winner,
                           const wend_unit *pusher) {
    r->crowd = crowd;
    r->unit = unit;
    r->pusher = pusher;
    r->winner = winner;
    r->clearance = max_double(CLEARANCE * (unit->radius + winner->radius), 0.6 * unit_cell(unit));
    wend_polyline_trace(crowd, winner, HUGE_VAL, &r->lane);
    list_taken(r);
}

static bool is_on_way_to_refuge(const wend_unit *other, wend_vec2 at, double clearance) {
    const wend_yield *yield = &other->disc.yield;
    wend_vec2 from = other->disc.at;
    for (uint32_t i = yield->winner ? yield->count : 0; i-- > 0; from = yield->points[i])
        if (vec2_distance(vec2_nearest_on(from, yield->points[i], at), at) < clearance)
            return true;
    return false;
}

/// Returns the node of the nearest refuge, or NO_NODE. `is_beyond` gets whether the way there
/// passes the place where the winner will stop.
static uint32_t find_refuge(refuge_search *r, bool *is_beyond) {
    const wend_vec2 end = r->lane.points[r->lane.count - 1];
    begin_refuge_search(r, r->unit, avoid_pusher);
    for (uint32_t index;
         (index = next_node(r, end, r->lane.is_whole ? r->clearance : 0)) != NO_NODE;) {
        *is_beyond = r->marks[index];
        if (is_refuge(r, index) &&
            !is_on_way_to_refuge(r->pusher, node_position(r, index), r->clearance))
            return index;
    }
    return NO_NODE;
}

/// Returns whether the disc is now leaving the winner's way.
static bool make_way(wend_crowd *crowd, wend_unit *unit, wend_unit *pusher) {
    const wend_body *body = &crowd->free.bodies[pusher->slot];
    const bool is_passed_on = body->borrowed > body->rank || body->is_yielding;
    wend_unit *source = is_passed_on && pool_holds(&crowd->units, body->source - 1)
                            ? crowd_unit(crowd, body->source - 1)
                            : pusher;
    // The winner only steps back a little, for those that are leaving its way.
    if (source == unit && !pusher->disc.yield.leads)
        return true;
    refuge_search r;
    prepare_search(&r, crowd, unit, source == unit || pusher->disc.yield.leads ? pusher : source,
                   pusher);
    const double rank = pusher->disc.yield.winner && body->borrowed <= body->rank
                            ? pusher->disc.yield.rank
                            : floor(body_rank(body));
    const wend_vec2 end = r.lane.points[r.lane.count - 1];
    const bool must_come_back =
        vec2_dot(vec2_minus(own_destination(unit), end), vec2_minus(r.winner->disc.at, end)) > 0 &&
        vec2_distance(own_destination(unit), end) >= r.clearance;
    bool is_beyond = false;
    uint32_t index = find_refuge(&r, &is_beyond);
    if (index == NO_NODE || (is_beyond && must_come_back)) {
        if (r.winner == pusher && change_places(&r, rank))
            return true;
        index = index == NO_NODE ? index : find_refuge(&r, &is_beyond);
    }
    crowd->short_of_memory |= crowd->nearby.failed;
    if (index == NO_NODE)
        return false;
    send_to_refuge(crowd, unit, index,
                   (wend_yield){.winner = crowd_id(crowd, r.winner),
                                .point = nearest_on_lane(&r, crowd->nearby.nodes[index].coord),
                                .point_z = crowd->nearby.nodes[index].coord.z,
                                .rank = rank,
                                .is_urgent = true});
    return true;
}

/// Whether a disc has too little room to either side to let another by.
static bool is_too_narrow(const wend_crowd *crowd, const wend_unit *unit, const wend_unit *pusher) {
    const wend_body *body = &crowd->free.bodies[pusher->slot];
    wend_chord chord;
    return crowd->free.surface->chord(unit->core.mover, unit->kinematics.coord, unit->disc.at,
                                      vec2_direction(body->intent),
                                      2 * disc_wall_radius(pusher) + 2 * disc_inset(unit), &chord);
}

/// The queue decides between two discs that wait for the same link, or for one beside it.
static bool are_both_queueing(const wend_crowd *crowd, const wend_unit *unit,
                              const wend_unit *other) {
    const wend_body *a = &crowd->free.bodies[unit->slot];
    const wend_body *b = &crowd->free.bodies[other->slot];
    return a->is_queueing && b->is_queueing &&
           vec2_distance(a->queue_at, b->queue_at) < 2 * unit_cell(unit);
}

void wend_refuge_consider(wend_crowd *crowd, wend_unit *unit, wend_unit *pusher) {
    wend_yield *yield = &unit->disc.yield;
    const double beat = unit->radius / unit->core.speed;
    // One that is on its way to a refuge keeps to that, for as long as it gets on.
    const bool is_leaving =
        yield->winner && yield->count > 0 && yield->is_urgent && unit->disc.blocked < 4 * beat;
    yield->retry_time = crowd->now + beat / 2;
    if ((crowd->free.bodies[unit->slot].is_in_mass &&
         crowd->free.bodies[pusher->slot].is_in_mass) ||
        unit->disc.mass.throng_time > 0 || crowd->free.bodies[pusher->slot].is_leaping ||
        are_both_queueing(crowd, unit, pusher))
        return;
    if (!is_leaving && can_make_way(crowd, unit) &&
        body_rank(&crowd->free.bodies[pusher->slot]) >= RANK_RETURNING &&
        is_too_narrow(crowd, unit, pusher) && !make_way(crowd, unit, pusher))
        yield->retry_time = crowd->now + 8 * beat;
}

void wend_refuge_demand(wend_crowd *crowd, wend_unit *unit, wend_unit *blocker) {
    const wend_body *body = &crowd->free.bodies[unit->slot];
    const wend_body *other = &crowd->free.bodies[blocker->slot];
    const double stalled =
        unit_is_travelling(unit) && !body->is_yielding ? crowd->now - unit->least_time : 0;
    wend_chord chord;
    unit->disc.yield.retry_time = crowd->now + max_double(4 * body->beat, stalled / 8);
    if ((other->throng_time > 0 && !vec2_is_zero(other->way)) ||
        are_both_queueing(crowd, unit, blocker))
        return;
    // In a crowd, pushing gets there in the end, and a disc that looks for a refuge stirs it up.
    if ((stalled < STALLED_CELLS * unit_cell_time(unit) || body->is_in_mass || other->is_in_mass) &&
        !vec2_is_zero(other->way) &&
        !crowd->free.surface->chord(blocker->core.mover, blocker->kinematics.coord,
                                    blocker->disc.at, body->way,
                                    3 * disc_wall_radius(unit) + 2 * disc_inset(blocker), &chord))
        return;
    if (body_rank(body) <= body_rank(other) || !can_make_way(crowd, blocker) ||
        make_way(crowd, blocker, unit))
        return;
    // The other cannot get out of the way, so it gets the right of way instead.
    unit->seniority = 0;
    unit->disc.convoy = 0;
}

/// It keeps out of the passage, and crosses the winner's way only if that saves much.
static wend_fixed_cost avoid_entrance(const void *context, const wend_mover *mover,
                                      wend_coord coord, uint32_t node) {
    const refuge_search *r = context;
    const wend_vec2 at = r->crowd->free.surface->position(mover, coord);
    if (is_same_cell(
            mover, coord,
            r->crowd->free.surface->place_at(
                mover, coord_at_height(mover->map, r->entrance, r->entrance_z), r->entrance)))
        return TOLL_BARRED;
    const bool is_in_way =
        vec2_distance(wend_polyline_nearest(&r->lane, at, coord.z, NULL), at) < r->clearance;
    return avoid_pusher(context, mover, coord, node) +
           (is_in_way ? (wend_fixed_cost)mover->cheapest * LENGTH_ONE : 0);
}

void wend_refuge_wait(wend_crowd *crowd, wend_unit *unit, wend_unit *winner,
                      const wend_disc_report *report) {
    const wend_vec2 entrance = report->entrance;
    if (!can_make_way(crowd, unit) || winner->disc.yield.winner == crowd_id(crowd, unit))
        return;
    refuge_search r;
    prepare_search(&r, crowd, unit, winner, winner);
    r.entrance = entrance;
    r.entrance_z = report->entrance_z;
    r.clearance /= CLEARANCE / 0.95;
    begin_refuge_search(&r, unit, avoid_entrance);
    // The best refuge is near the entrance, but one that is held up stays where it can.
    const double walk_weight =
        (unit->disc.blocked > 0 || unit->disc.yield.deadline > crowd->now - 1e-9 ? 2 : 0.4) *
        unit_cell(unit);
    uint32_t best = NO_NODE;
    double least = HUGE_VAL;
    for (uint32_t index, left = NODES_NEAR_ENTRANCE;
         left > 0 && (index = next_node(&r, entrance, 0)) != NO_NODE; left -= best != NO_NODE) {
        const double score = walk_weight * (double)crowd->nearby.nodes[index].g /
                                 ((double)unit->core.mover->cheapest * LENGTH_ONE) +
                             vec2_distance(node_position(&r, index), entrance);
        if (score < least && is_refuge(&r, index)) {
            least = score;
            best = index;
        }
    }
    crowd->short_of_memory |= crowd->nearby.failed;
    if (best == NO_NODE)
        return;
    const wend_vec2 at = node_position(&r, best);
    const bool stays =
        best == 0 &&
        vec2_distance(wend_polyline_nearest(&r.lane, unit->disc.at, unit->kinematics.coord.z, NULL),
                      unit->disc.at) >= r.clearance;
    send_to_refuge(crowd, unit, best,
                   (wend_yield){.winner = crowd_id(crowd, winner),
                                .point = nearest_on_lane(&r, crowd->nearby.nodes[best].coord),
                                .point_z = crowd->nearby.nodes[best].coord.z,
                                .rank = RANK_PASSING,
                                .gives_turn = winner->disc.yield.winner != 0,
                                .count = best == 0 && !stays,
                                .points = {at}});
}

static bool has_passed(const wend_crowd *crowd, const wend_unit *unit, const wend_unit *winner) {
    const wend_yield *yield = &unit->disc.yield;
    const wend_yield *theirs = &winner->disc.yield;
    if (yield->leads)
        return !theirs->winner || (theirs->count == 0 && yield->count == 0);
    if (theirs->winner && theirs->is_urgent && !theirs->leads)
        return true;
    // It waits for one that waits too, but never in a longer chain, which could be a circle.
    const wend_unit *third = crowd_find(crowd, theirs->winner);
    if (third)
        return !theirs->leads && (third->disc.yield.winner || !yield->gives_turn);
    if (winner->route.need > NEED_REJOIN && !winner->route.has_path)
        return false;
    wend_polyline lane;
    wend_polyline_trace(crowd, winner, HUGE_VAL, &lane);
    const double near = max_double(unit_cell(unit), unit->radius + winner->radius);
    const wend_vec2 nearest = wend_polyline_nearest(&lane, yield->point, yield->point_z, NULL);
    const double distance = vec2_distance(nearest, yield->point);
    return lane.count < 2 || unit_is_pinned(winner) || distance > 1.5 * near ||
           (distance > 0.1 * near && vec2_is_zero(vec2_minus(nearest, lane.points[0])));
}

void wend_refuge_review(wend_crowd *crowd, wend_unit *unit) {
    wend_disc *disc = &unit->disc;
    const wend_unit *winner = crowd_find(crowd, disc->yield.winner);
    if (winner && crowd->now < disc->yield.deadline && !unit_is_pinned(unit) &&
        (disc->mass.throng_time == 0 || !unit_is_on_trip(unit)) &&
        !has_passed(crowd, unit, winner) && disc->blocked < 24 * unit->radius / unit->core.speed)
        return;
    disc->yield = (wend_yield){.deadline = crowd->now + 2 * crowd->free.seconds};
    disc->blocked = disc->pushed = 0;
    disc->corridor.check_in = disc->passage.check_in = 0;
}
