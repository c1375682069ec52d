// Discs in great numbers. A *mass* is a large group, or a *throng* of discs that are held up in one
// place. The rules for a few discs would only stir it up, so it takes no refuges and no turns: it
// keeps one rank, and the mass that is outranked stands back.
//
// Two crowds may also meet head-on in the open. Swerving around one disc at a time would lock them
// together, so a disc in a stream looks much further ahead. If a mass of others is coming, it
// drifts to the side, and takes its neighbours with it. Both go to the right, unless they are
// already well to the left of each other.
#include "crowd/crowd.h"

/// A disc is in a throng if so many that are under way are within THRONG_RADII of its radii.
#define THRONG_COUNT 22
#define THRONG_RADII 7.0
#define THRONG_BEATS 32.0

enum { FAR_SAMPLES = 12, MASS = 5, MAX_IN_MASS = 512 };

// Lengths are in cells.

#define FAR_SPACING 4.0
#define LANE_REACH 2.3
#define MASS_REACH 11.0
/// How far to the left of each other the middles of two crowds must be, for them to pass that way.
#define LEFT_MARGIN 4.0
#define MAX_DRIFT 1.2
/// A column keeps right for this far after it has last seen an oncoming mass.
#define ONCOMING_CELLS 12.0

/// Where the discs near a point lie across a way, of those that go along it, or against it.
typedef struct mass_extent {
    uint32_t count;
    double mean, low, high;
} mass_extent;

static mass_extent measure_mass(const wend_crowd *crowd, const wend_unit *unit, wend_coord coord,
                                wend_vec2 at, wend_vec2 way, double reach, bool is_oncoming) {
    const wend_body *body = &crowd->free.bodies[unit->slot];
    uint32_t slots[MAX_IN_MASS];
    const uint32_t count = wend_discs_near(crowd, unit, coord, at, reach, slots, MAX_IN_MASS);
    mass_extent mass = {0};
    for (uint32_t i = 0; i < min_uint(count, MAX_IN_MASS - 1); i++) {
        const wend_body *other = &crowd->free.bodies[slots[i]];
        const double cosine = vec2_dot(other->way, way);
        if (is_oncoming ? cosine > -0.4 || !other->is_in_stream || other->group == body->group
                        : cosine < 0.4)
            continue;
        const double side = vec2_cross(way, vec2_minus(other->at, at));
        mass.mean += side;
        mass.low = min_double(mass.low, side - other->radius);
        mass.high = max_double(mass.high, side + other->radius);
        mass.count++;
    }
    mass.mean /= max_uint(mass.count, 1);
    return mass;
}

static bool is_in_throng(const wend_crowd *crowd, const wend_unit *unit, const wend_body *body) {
    uint32_t slots[MAX_IN_MASS];
    const uint32_t count = wend_discs_near(crowd, unit, body->coord, body->at,
                                           THRONG_RADII * body->radius, slots, MAX_IN_MASS);
    uint32_t travelling = 0;
    for (uint32_t i = 0; count >= THRONG_COUNT && i < min_uint(count, MAX_IN_MASS - 1); i++)
        travelling += crowd->free.bodies[slots[i]].rank >= RANK_ARRIVING;
    return travelling >= THRONG_COUNT;
}

/// How far a disc should go to the right for each step forward, to pass an oncoming mass.
static double choose_drift(const wend_crowd *crowd, wend_unit *unit, const wend_body *body) {
    const double cell = unit_cell(unit);
    wend_polyline lane;
    wend_polyline_trace(crowd, unit, FAR_SAMPLES * FAR_SPACING * cell, &lane);
    wend_coord place = {0};
    wend_vec2 at = {0};
    wend_vec2 way = {0};
    uint32_t met = 0;
    uint32_t first = 0;
    uint32_t sample = 1;
    for (; sample <= FAR_SAMPLES && met < MASS &&
           wend_polyline_point(&lane, (sample - 0.5) * FAR_SPACING * cell, &at, &way);
         sample++) {
        place = wend_polyline_place(&lane, (sample - 0.5) * FAR_SPACING * cell);
        met += measure_mass(crowd, unit, place, at, way, LANE_REACH * cell, true).count;
        first = first || !met ? first : sample;
    }
    if (met < MASS)
        return 0;
    const wend_vec2 own_way = vec2_direction(vec2_minus(lane.points[1], lane.points[0]));
    const mass_extent theirs = measure_mass(crowd, unit, place, at, way, MASS_REACH * cell, true);
    const mass_extent ours =
        measure_mass(crowd, unit, body->coord, body->at, own_way, MASS_REACH * cell, false);
    if (theirs.count < 3 * MASS || ours.count < MASS)
        return 0;
    unit->disc.mass.oncoming_time = ONCOMING_CELLS * unit_cell_time(unit);
    // The others go half of the way, and half of the distance.
    const double shift =
        (theirs.mean - ours.mean > LEFT_MARGIN * cell ? theirs.low - body->radius
                                                      : theirs.high + body->radius);
    const double ahead = max_double((first - 0.5) * FAR_SPACING * cell / 2, 2 * cell);
    const wend_vec2 beside = vec2_plus(vec2_plus(body->at, own_way, min_double(ahead, body->left)),
                                       vec2_right(own_way), shift / 2);
    const bool has_room =
        crowd->free.surface->raycast(unit->core.mover, body->coord, body->at, beside).share == 1;
    return has_room ? clamp_double(0.7 * shift / ahead, -MAX_DRIFT, MAX_DRIFT) : 0;
}

void wend_mass_remember(const wend_encounter *e, double decay) {
    wend_disc *disc = &e->unit->disc;
    wend_mass *mass = &disc->mass;
    const wend_body *body = e->body;
    mass->look_in -= e->elapsed;
    mass->oncoming_time = max_double(mass->oncoming_time - e->elapsed, 0);
    mass->throng_time = max_double(max_double(mass->throng_time, e->throng_time) - e->elapsed, 0);
    if (fabs(e->drift) > fabs(mass->drift))
        mass->drift = e->drift;
    else
        mass->drift = fabs(mass->drift) > 0.01 ? mass->drift * max_double(1 - decay, 0) : 0;
    if (disc->think_in <= 0 && (disc->blocked > 0 || body->is_yielding) &&
        mass->throng_time < THRONG_BEATS / 2 * body->beat && is_in_throng(e->crowd, e->unit, body))
        mass->throng_time = THRONG_BEATS * body->beat;
    // It must not bring the rank of the other side into a mass, which would keep it.
    if (body->is_in_mass ? vec2_dot(mass->convoy_course, body->course) < -0.3
                         : mass->throng_time > 0)
        disc->convoy = min_double(disc->convoy, RANK_FRESH);
    if (!body->is_in_stream || vec2_is_zero(body->way) || body->is_yielding || body->has_shadow)
        return;
    if (body->is_in_mass && disc->corridor.check_in <= 0)
        mass->abreast = wend_column_measure(
            e->crowd, e->unit,
            e->unit->route.has_path && e->unit->walk.point >= 0
                ? vec2_direction(
                      vec2_minus(disc->corridor.corner,
                                 wend_corridor_point(e->crowd, e->unit, e->unit->walk.point)))
                : body->way);
    if (mass->look_in <= 0) {
        const double drift = choose_drift(e->crowd, e->unit, body);
        mass->drift = drift != 0 ? drift : mass->drift / 2;
        mass->look_in = (drift != 0 ? 1.5 : 4) * unit_cell_time(e->unit);
    }
}
