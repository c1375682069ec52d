// The queue for a link, among floors. Discs that all pressed toward its start would leave no room
// for the one whose turn it is, nor for those who come out. So they go in the order in which they
// came, and the rest stand back, loosely, and make way for anyone.
#include "crowd/crowd.h"

enum { MAX_IN_QUEUE = 256 };

// Lengths are in cells.

/// A disc joins the queue when it has this far to go, and leaves it if it is pushed twice as far.
#define QUEUE_CELLS 12.0
/// The second in the queue stands this far from the link, and the others each have about
/// STANDING_CELLS squared behind it.
#define FRONT_CELLS 1.3
#define STANDING_CELLS 1.1
/// It also stops this many of its radii behind one that stands.
#define GAP_RADII 1.5
#define PUSHED_IN_QUEUE_BEATS 2.0

/// The length of a disc's way to its next link, and where that starts. It is HUGE_VAL beyond
/// `most`.
static double way_to_link(const wend_crowd *crowd, const wend_unit *unit, double most,
                          wend_vec2 *start) {
    const wend_walk *walk = &unit->walk;
    double length = vec2_distance(unit->disc.corridor.corner, unit->disc.at);
    for (int32_t point = walk->point + 1; length < most && point + 1 < walk->kept.path.count;
         point++) {
        *start = wend_corridor_point(crowd, unit, point);
        if (walk->kept.steps[point].is_link)
            return length;
        length += vec2_distance(*start, wend_corridor_point(crowd, unit, point + 1));
    }
    return HUGE_VAL;
}

bool wend_link_queue_holds(const wend_crowd *crowd, wend_unit *unit, wend_body *body) {
    wend_link_queue *queue = &unit->disc.queue;
    const double cell = unit_cell(unit);
    const double left =
        way_to_link(crowd, unit, (queue->has_joined ? 2 : 1) * QUEUE_CELLS * cell, &body->queue_at);
    if (left == HUGE_VAL) {
        *queue = (wend_link_queue){0};
        return false;
    }
    if (!queue->has_joined)
        *queue = (wend_link_queue){.has_joined = true, .since = crowd->now};
    body->is_queueing = true;
    body->queued_since = queue->since;
    body->stands_in_queue =
        queue->place > 0 &&
        (queue->is_close || left < (FRONT_CELLS + STANDING_CELLS * sqrt(queue->place - 1)) * cell);
    return body->stands_in_queue;
}

/// A disc that another in a queue keeps pushing toward its link is in the way there, and goes
/// first.
static void overtake_pusher(const wend_encounter *e) {
    const wend_body *body = e->body;
    const wend_body *pusher = e->pusher ? &e->crowd->free.bodies[e->pusher - 1] : NULL;
    wend_link_queue *queue = &e->unit->disc.queue;
    if (pusher && pusher->is_queueing && pusher->jam > 0 &&
        e->unit->disc.pushed > PUSHED_IN_QUEUE_BEATS * body->beat &&
        vec2_distance(pusher->at, body->queue_at) > vec2_distance(body->at, body->queue_at))
        queue->since = min_double(queue->since, pusher->queued_since);
}

void wend_link_queue_count(const wend_encounter *e) {
    const wend_free *f = &e->crowd->free;
    const wend_body *body = e->body;
    wend_link_queue *queue = &e->unit->disc.queue;
    const double distance = vec2_distance(body->queue_at, body->at);
    uint32_t slots[MAX_IN_QUEUE];
    const uint32_t count =
        wend_proximity_find(&f->proximity, body->layer, body->queue_at,
                            QUEUE_CELLS * unit_cell(e->unit), slots, MAX_IN_QUEUE);
    uint32_t place = 0;
    bool is_close = false;
    for (uint32_t i = 0; i < min_uint(count, MAX_IN_QUEUE - 1); i++) {
        const wend_body *other = &f->bodies[slots[i]];
        if (other == body || !other->is_queueing ||
            !vec2_is_zero(vec2_minus(other->queue_at, body->queue_at)))
            continue;
        const double theirs = vec2_distance(body->queue_at, other->at);
        // Those that came at once go by their distance.
        if (other->queued_since == body->queued_since ? theirs >= distance
                                                      : other->queued_since > body->queued_since)
            continue;
        place++;
        is_close |=
            other->stands_in_queue && theirs < distance &&
            vec2_distance(other->at, body->at) < other->radius + (1 + GAP_RADII) * body->radius;
    }
    // A turn that has been handed over is no progress, since it may be handed back.
    if (place < queue->place && queue->since > 0)
        e->unit->least_time = e->crowd->now;
    queue->place = place;
    queue->is_close = is_close && place > 1;
    overtake_pusher(e);
}
