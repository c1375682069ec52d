// What a disc remembers from step to step: how long it has been held up, the ranks that it has from
// others, and when it next looks around.
#include "crowd/crowd.h"

// Times are in the disc's beats: see wend_body.

#define THINK_BEATS 1.0
/// How long a rank from its stream lasts. In a mass it lasts ten times as long.
#define CONVOY_BEATS 8.0
/// Beside its pack, being held up with no way around counts this many times as much as walking.
#define HEMMED_IN_WEIGHT 5

/// `number` is one more than a slot, or 0.
static bool is_on_trip(const wend_crowd *crowd, uint32_t number) {
    return pool_holds(&crowd->units, number - 1) && unit_is_on_trip(crowd_unit(crowd, number - 1));
}

static void remember_ranks(const wend_encounter *e, double decay) {
    wend_disc *disc = &e->unit->disc;
    const wend_body *body = e->body;
    const double kept = disc->convoy - (double)(int64_t)disc->convoy > decay
                            ? disc->convoy - (body->is_in_mass ? 0.1 : 1) * decay
                            : 0;
    if (e->convoy > kept)
        disc->mass.convoy_course = e->convoy_course;
    disc->convoy = max_double(kept, e->convoy);
    disc->borrowed = e->borrowed;
    disc->source = e->borrowed > body->rank || !body->is_yielding
                       ? e->source
                       : pool_find(&e->crowd->units, disc->yield.winner) + 1;
    disc->makes_way = !unit_is_on_trip(e->unit) &&
                      (is_on_trip(e->crowd, disc->source) || is_on_trip(e->crowd, e->blocker));
}

static void remember_passage(const wend_encounter *e, double decay) {
    wend_passage *passage = &e->unit->disc.passage;
    passage->check_in -= vec2_is_zero(e->body->way) || e->body->is_yielding ? 0 : e->elapsed;
    passage->lane_time = passage->keeps_right ? 2 * unit_cell_time(e->unit)
                                              : max_double(passage->lane_time - e->elapsed, 0);
    passage->leaving = max_double(passage->leaving - e->elapsed, 0);
    passage->awareness = max_double(max_double(passage->awareness, e->awareness) - decay, 0);
}

void wend_disc_remember(const wend_encounter *e) {
    wend_disc *disc = &e->unit->disc;
    const wend_body *body = e->body;
    const double seconds = e->crowd->free.seconds;
    const double decay = e->beats * (1 / CONVOY_BEATS);
    const bool is_blocked =
        !vec2_is_zero(body->way) && vec2_dot(disc->velocity, e->wish) < 0.25 * e->pace * e->pace;
    disc->blocked = is_blocked
                        ? disc->blocked + seconds
                        : max_double(min_double(disc->blocked, 8 * body->beat) - 2 * seconds, 0);
    disc->pushed = e->pusher ? max_double(disc->pushed, 0) + seconds
                             : max_double(min_double(disc->pushed, 0) - e->elapsed, -FAR);
    if (e->has_anchor && disc->blocked > 0 && vec2_is_zero(disc->orbit))
        disc->pack_time += HEMMED_IN_WEIGHT * seconds;
    else if (e->has_anchor || disc->pack_time > 0)
        disc->pack_time += e->elapsed;
    disc->corridor.check_in -=
        e->is_near_wall && disc->corridor.check_in > 1.5 * unit_cell_time(e->unit)
            ? disc->corridor.check_in
            : e->elapsed;
    remember_ranks(e, decay);
    remember_passage(e, decay);
    wend_mass_remember(e, decay);
    if (body->is_queueing && disc->think_in <= 0)
        wend_link_queue_count(e);
    // The thoughts of different discs fall in different steps.
    if (disc->think_in <= 0)
        disc->think_in = THINK_BEATS * body->beat * (0.75 + e->unit->slot % 8 * (1 / 14.0));
    else
        disc->think_in -= e->elapsed;
}
