// Who gives way to whom, among discs that are close. It is priority inheritance, as among tiles.
//
// Within a *stream*, of discs that go the same way, the one in front goes first, so a queue stays
// calm and no arch forms in a doorway. A stream shares its highest rank, so it passes as a whole.
// Between streams the higher rank goes first. A disc that is pushed borrows the pusher's rank, and
// with that it pushes those who are in its own way.
#include "crowd/crowd.h"

/// How much freshness a rank loses each time that it is passed on.
#define HOP (1.0 / 32)
/// A follower counts on this much of its leader's speed, so a faster stream keeps larger gaps, and
/// waves in it die out.
#define TRUST 0.8
/// The gap that a disc in a jam leaves to one that it gives way to, as a share of the range; and
/// the same in a queue that moves, where a wide gap would hold everyone up.
#define SLACK 0.3
#define QUEUE_SLACK 0.1
/// A queue that stands still loosens at no more than this share of its speed, or it would shake.
#define BACKING_PACE 0.15
/// A throng takes in a disc that joins it for this many beats less than its neighbour has left.
#define THRONG_HOP_BEATS 4.0

static double passed_on(double rank) {
    return rank - (double)(int64_t)rank > HOP ? rank - HOP : 0;
}

static bool is_one_stream(const wend_body *a, const wend_body *b) {
    if (a->is_yielding != b->is_yielding)
        return false;
    return vec2_dot(a->way, b->way) > 0.5 ||
           (a->is_in_mass && b->is_in_mass && vec2_dot(a->course, b->course) > 0.7 &&
            !vec2_is_zero(a->way) && !vec2_is_zero(b->way)) ||
           (a->group == b->group && !vec2_is_zero(a->way) && !vec2_is_zero(b->way) &&
            a->group != NO_GROUP && !a->is_yielding);
}

/// A chaser does not push its quarry, except to get out of the way of some other unit.
static bool spares_quarry(const wend_crowd *crowd, const wend_body *chaser, uint32_t slot) {
    return chaser->quarry == slot + 1 &&
           !(chaser->is_yielding && chaser->source != slot + 1 &&
             pool_holds(&crowd->units, chaser->source - 1) &&
             crowd->free.bodies[chaser->source - 1].group != chaser->group);
}

bool wend_disc_resists(const wend_crowd *crowd, uint32_t slot, uint32_t other) {
    return (crowd->free.bodies[slot].may_resist || crowd->free.bodies[other].may_resist) &&
           unit_resists(crowd_unit(crowd, slot), crowd_unit(crowd, other));
}

typedef enum way_verdict { KEEPS_WAY, FOLLOWS, IS_OUTRANKED } way_verdict;

WEND_INLINE way_verdict judge_way(const wend_crowd *crowd, uint32_t slot, uint32_t other) {
    const wend_body *a = &crowd->free.bodies[slot];
    const wend_body *b = &crowd->free.bodies[other];
    if (a->may_resist || b->may_resist) {
        const int32_t above =
            crowd_unit(crowd, slot)->core.priority - crowd_unit(crowd, other)->core.priority;
        if (wend_disc_resists(crowd, slot, other) ||
            (wend_disc_resists(crowd, other, slot) && vec2_is_zero(b->way) &&
             b->borrowed <= b->rank))
            return KEEPS_WAY;
        if (above != 0 && !vec2_is_zero(above > 0 ? a->way : b->way) && !a->is_pinned &&
            !a->is_immovable && !a->has_shadow && !b->is_immovable && !b->has_shadow)
            return above > 0 ? KEEPS_WAY : IS_OUTRANKED;
    }
    if (a->has_shadow || (b->has_shadow && !b->is_pinned))
        return a->has_shadow || a->is_immovable || a->is_pinned ? KEEPS_WAY : IS_OUTRANKED;
    if (a->is_pinned || b->is_pinned || a->is_immovable != b->is_immovable)
        return a->is_pinned || b->is_pinned || a->is_immovable ? KEEPS_WAY : IS_OUTRANKED;
    if (spares_quarry(crowd, b, slot) || spares_quarry(crowd, a, other))
        return b->quarry == slot + 1 ? KEEPS_WAY : FOLLOWS;
    // At a narrow door, one at the side of a stream could otherwise wait for all of it.
    const bool cuts_in = (a->rank >= RANK_OVERDUE) != (b->rank >= RANK_OVERDUE) &&
                         (a->rank > b->rank ? a : b)->is_stalled && a->group != b->group &&
                         map_has_floors(crowd->map);
    if (is_one_stream(a, b) && !cuts_in &&
        max_double(a->borrowed, b->borrowed) <= max_double(a->rank, b->rank)) {
        // Those that are in the lane of the oncoming traffic are let in first.
        if (!a->is_in_mass && a->encroachment != b->encroachment &&
            max_double(a->rank, b->rank) < RANK_OVERDUE)
            return b->encroachment > a->encroachment ? FOLLOWS : KEEPS_WAY;
        // Either way of telling who is in front can go round in a circle, so a stalled queue tries
        // both.
        const bool goes_by_trip =
            a->is_stalled && b->is_stalled && a->group == b->group && crowd->free.epoch % 2;
        const wend_vec2 ways = vec2_plus(a->way, b->way, 1);
        const double lead =
            a->group == b->group && (goes_by_trip || vec2_dot(a->way, b->way) <= 0)
                ? a->left - b->left
                : vec2_dot(vec2_minus(b->at, a->at), vec2_dot(a->way, b->way) > 0
                                                         ? ways
                                                         : vec2_plus(a->course, b->course, 1));
        return lead > 0 || (lead == 0 && other < slot) ? FOLLOWS : KEEPS_WAY;
    }
    if (body_rank(a) > body_rank(b) || (body_rank(a) == body_rank(b) && slot < other) ||
        (vec2_is_zero(a->way) && b->borrowed <= b->rank &&
         wend_pack_is_anchor(crowd, other, slot, NULL)))
        return KEEPS_WAY;
    return IS_OUTRANKED;
}

bool wend_gives_way(const wend_crowd *crowd, uint32_t slot, uint32_t other) {
    return judge_way(crowd, slot, other) != KEEPS_WAY;
}

/// A disc that is in front of one that pushes it steps to the side that it is on already.
static void be_pushed(wend_encounter *e, uint32_t slot, wend_vec2 away, double nearness) {
    const wend_body *other = &e->crowd->free.bodies[slot];
    const wend_vec2 push = vec2_direction(other->intent);
    const double side = vec2_cross(push, away) > 0.05 ? 1 : -1;
    const double rank =
        passed_on(other->is_immovable ? RANK_IMMOVABLE + RANK_FRESH : body_rank(other));
    e->aside = vec2_plus(e->aside, vec2_right(push),
                         side * nearness * max_double(vec2_dot(push, away), 0) *
                             min_double(vec2_length(other->intent), e->body->speed));
    if (rank <= e->borrowed)
        return;
    e->borrowed = rank;
    e->pusher = slot + 1;
    e->source = other->borrowed > other->rank || other->is_yielding ? other->source : slot + 1;
}

/// From 0 if the two will just miss each other as they are going, to 1 if they meet squarely.
static double threat_from(const wend_encounter *e, const wend_body *other, wend_vec2 away,
                          double gap) {
    const double touch = e->body->radius + other->radius;
    const wend_vec2 closing = vec2_direction(vec2_minus(other->intent, e->wish));
    const double miss = fabs(vec2_cross(closing, away)) * (touch + gap) / touch;
    return vec2_dot(closing, away) > 0 && !vec2_is_zero(e->body->way)
               ? clamp_double((0.97 - miss) / 0.3, 0, 1)
               : 1;
}

/// Takes over what a neighbour in its stream knows, and its rank.
static void share_with_stream(wend_encounter *e, const wend_body *other, wend_vec2 away) {
    const wend_body *body = e->body;
    const bool is_in_stream = is_one_stream(body, other);
    if (body->is_in_mass && other->is_in_mass) {
        // A mass keeps its rank for long, so that must never pass to one that goes the other way.
        const double rank = floor(other->seniority) + RANK_FRESH;
        if (is_in_stream && rank > e->convoy &&
            vec2_dot(vec2_is_zero(body->course) ? body->way : body->course, other->convoy_course) >
                0.7) {
            e->convoy = rank;
            e->convoy_course = other->convoy_course;
        }
    } else if (other->rank >= RANK_ARRIVING && vec2_dot(body->way, other->way) > 0.7) {
        e->convoy =
            max_double(e->convoy, body->is_in_mass ? RANK_FRESH : passed_on(other->seniority));
    }
    if (!is_in_stream)
        return;
    e->throng_time = max_double(e->throng_time, other->throng_time - THRONG_HOP_BEATS * body->beat);
    e->awareness = max_double(e->awareness, other->awareness - HOP);
    // It drifts with one that drifts toward it.
    if (other->drift * vec2_cross(body->way, away) > 0 && 0.9 * fabs(other->drift) > fabs(e->drift))
        e->drift = 0.9 * other->drift;
}

/// Discs that touch on all sides lock each other, so in a jam each leaves some room.
static double slack_toward(const wend_body *body, const wend_body *other, way_verdict verdict) {
    const bool is_queueing = verdict == FOLLOWS && (body->awareness == 0 || body->is_in_mass) &&
                             !(body->is_stalled && other->is_stalled);
    if (vec2_is_zero(other->way) && other->borrowed <= other->rank)
        return 0;
    return (is_queueing ? QUEUE_SLACK : SLACK) * max_double(body->jam, other->jam);
}

static void give_way(wend_encounter *e, uint32_t other_slot, way_verdict verdict, wend_vec2 away,
                     double gap, double nearness) {
    const wend_body *body = e->body;
    const wend_body *other = &e->crowd->free.bodies[other_slot];
    const bool is_quarry = body->quarry == other_slot + 1;
    const double push = max_double(vec2_dot(away, other->intent), vec2_dot(away, other->velocity));
    const double threat =
        verdict == IS_OUTRANKED && push > 0 ? threat_from(e, other, away, gap) : 1;
    double least = (push > 0 ? threat * push : TRUST * push) -
                   (1 - threat * (nearness + slack_toward(body, other, verdict))) * body->speed;
    if (threat == 0)
        return;
    // In a queue that stands still it steps back, so that no arch holds.
    if (verdict == FOLLOWS && body->is_stalled && other->is_stalled && !is_quarry) {
        least = min_double(least, BACKING_PACE * body->speed);
        if (body->jam + other->jam > 0)
            wend_planes_add_soft(
                &e->planes,
                (wend_half_plane){vec2_scaled(body->way, -1),
                                  min_double(SLACK - 1 + nearness, BACKING_PACE) * body->speed},
                0);
    }
    wend_planes_add_soft(&e->planes, (wend_half_plane){away, least},
                         verdict == IS_OUTRANKED ? body_rank(other) : 0);
    if ((verdict == IS_OUTRANKED || is_quarry) && (push > 0.05 * other->speed || least > 0) &&
        vec2_dot(e->wish, away) < max_double(least, 0.5 * push * nearness))
        be_pushed(e, other_slot, away, nearness);
}

void wend_meet(wend_encounter *e, uint32_t other_slot, wend_vec2 away, double gap, double range) {
    const wend_crowd *crowd = e->crowd;
    const wend_body *body = e->body;
    const wend_body *other = &crowd->free.bodies[other_slot];
    const uint32_t slot = (uint32_t)(body - crowd->free.bodies);
    const double cosine = -vec2_dot(away, e->wish);
    const bool may_anchor = vec2_is_zero(other->way)
                                ? gap < range / 2
                                : body->has_destination && body->left < 6 * body->radius;
    wend_pack_place place;
    if (gap < range / 2 && cosine > e->blocker_cosine) {
        e->blocker_cosine = cosine;
        e->blocker = other_slot + 1;
    }
    if (may_anchor && wend_pack_is_anchor(crowd, slot, other_slot, &place) &&
        (!e->has_anchor || place.hops < e->place.hops)) {
        e->has_anchor = true;
        e->place = place;
    }
    share_with_stream(e, other, away);
    e->meets_waiting |= other->is_yielding;
    const way_verdict verdict = judge_way(crowd, slot, other_slot);
    if (verdict != KEEPS_WAY)
        give_way(e, other_slot, verdict, away, gap, 1 - max_double(gap, 0) / range);
}
