// Two-way traffic through a passage. A disc measures the width of the ground along its way. Where
// others come toward it, it keeps to the right half of the narrowest place ahead, so two lanes form
// before the two sides meet. Where there is no room for two, they take turns: the one that is
// nearer goes first, and the other waits beside the entrance.
#include "crowd/crowd.h"

// Lengths are in cells, which is also how far apart the samples are.

enum {
    LOOK_SAMPLES = 13,
    /// It follows a passage that is too narrow for two as far as this.
    MAX_SAMPLES = 64,
    /// It settles whose turn it is when it is this near to the entrance.
    DECIDE_SAMPLES = 3,
    SAMPLES_A_QUERY = 3,
    MAX_SEEN_AT_ONCE = 64,
    HEAVY_TRAFFIC = 6,
};

/// Ground that is wider than this is no passage.
#define MAX_WIDTH 12.0
/// The same, unless the traffic is heavy.
#define QUIET_WIDTH 5.5
/// A passage that is narrower than these has no room for a column, or for three discs abreast.
#define COLUMN_WIDTH 4.5
#define TIGHT_WIDTH 3.5
/// It sees the discs that are this near to a sample.
#define SEEN_CELLS 2.2
/// It has the rank of one in a passage for this long after it has left it.
#define LEAVING_CELLS 5.0
/// Once a disc has waited for this long, the other side lets it have a turn.
#define PATIENT_CELLS 20.0

typedef struct way_sample {
    wend_vec2 at, way;
    wend_coord place; ///< Among floors.
    wend_chord chord; ///< Its length is HUGE_VAL on open ground.
} way_sample;

typedef struct way_survey {
    const wend_crowd *crowd;
    const wend_unit *unit;
    const wend_body *body;
    way_sample samples[MAX_SAMPLES];
    uint32_t count;
    uint32_t narrowest; ///< Near ones count as narrower. It is NO_NODE if all are open.
    bool is_short;      ///< It has looked only a little way ahead.
} way_survey;

static bool is_single_file(const way_survey *survey, uint32_t sample, double other_radius) {
    return survey->samples[sample].chord.length < 2 * other_radius + 2 * disc_inset(survey->unit);
}

/// Among floors, chords take most of a step's time. So a disc looks less widely, less far and less
/// often while it has no great numbers to deal with.
static bool can_look_less(const wend_unit *unit, const wend_body *body) {
    return map_has_floors(unit->core.mover->map) && !body->is_in_mass &&
           unit->disc.passage.awareness <= 1;
}

/// Whether any disc that is not going its way is near the samples that a disc would take.
static bool has_traffic_ahead(const way_survey *survey, const wend_polyline *lane) {
    const wend_free *f = &survey->crowd->free;
    const double cell = unit_cell(survey->unit);
    wend_vec2 at;
    wend_vec2 way;
    for (uint32_t near = 1;
         near <= LOOK_SAMPLES && wend_polyline_point(lane, near * cell, &at, &way);
         near += SAMPLES_A_QUERY) {
        uint32_t slots[MAX_SEEN_AT_ONCE];
        const uint32_t count = wend_proximity_find(&f->proximity, survey->body->layer, at,
                                                   SEEN_CELLS * cell, slots, MAX_SEEN_AT_ONCE);
        for (uint32_t i = 0; i < min_uint(count, MAX_SEEN_AT_ONCE - 1); i++) {
            const wend_body *other = &f->bodies[slots[i]];
            if (other != survey->body && vec2_dot(other->way, way) < 0 &&
                is_level_with(survey->unit->core.mover, other->coord.z,
                              wend_polyline_place(lane, near * cell).z))
                return true;
        }
    }
    return false;
}

static void take_samples(way_survey *survey) {
    const bool looks_less = can_look_less(survey->unit, survey->body);
    const double most = looks_less ? QUIET_WIDTH : MAX_WIDTH;
    const wend_crowd *crowd = survey->crowd;
    const double cell = unit_cell(survey->unit);
    const double radius = disc_wall_radius(survey->unit);
    wend_polyline lane;
    wend_polyline_trace(crowd, survey->unit,
                        (survey->unit->route.has_path || survey->unit->disc.passage.is_narrow
                             ? MAX_SAMPLES
                             : LOOK_SAMPLES) *
                            cell,
                        &lane);
    double least = HUGE_VAL;
    double along = 0;
    uint32_t end = looks_less && survey->body->jam == 0 && !has_traffic_ahead(survey, &lane)
                       ? DECIDE_SAMPLES + 2
                       : LOOK_SAMPLES;
    survey->is_short = end < LOOK_SAMPLES;
    survey->count = 0;
    survey->narrowest = NO_NODE;
    for (uint32_t i = 1; i < lane.count && survey->count < end; i++) {
        const wend_vec2 leg = vec2_minus(lane.points[i], lane.points[i - 1]);
        const double length = vec2_length(leg);
        const wend_vec2 way = vec2_direction(leg);
        wend_coord place = coord_at_height(crowd->map, lane.points[i - 1], lane.heights[i - 1]);
        while (along < length && survey->count < end) {
            const uint32_t index = survey->count++;
            way_sample *sample = &survey->samples[index];
            sample->at = vec2_plus(lane.points[i - 1], way, along);
            sample->way = way;
            sample->place = place = follow_floor(survey->unit->core.mover, place, sample->at);
            along += cell;
            if (!crowd->free.surface->chord(survey->unit->core.mover, place, sample->at, way,
                                            most * cell, &sample->chord))
                sample->chord.length = HUGE_VAL;
            const double score = sample->chord.length + (index ? 0.4 * index : 0.9) * cell;
            survey->narrowest = score < least ? index : survey->narrowest;
            least = min_double(score, least);
            if (is_single_file(survey, index, radius))
                end = min_uint(max_uint(end, index + DECIDE_SAMPLES + 2), MAX_SAMPLES);
        }
        along -= length;
    }
}

/// Whether another disc will come through a sample the other way.
static bool comes_through(const way_survey *survey, const wend_unit *other, uint32_t sample) {
    const way_sample *s = &survey->samples[sample];
    wend_polyline lane;
    wend_vec2 way;
    wend_polyline_trace(survey->crowd, other,
                        (MAX_SAMPLES + LOOK_SAMPLES) * unit_cell(survey->unit), &lane);
    const wend_vec2 nearest = wend_polyline_nearest(&lane, s->at, s->place.z, &way);
    return vec2_dot(way, s->way) < -0.1 &&
           vec2_distance(nearest, vec2_nearest_on(s->chord.a, s->chord.b, nearest)) <
               0.75 * unit_cell(survey->unit);
}

/// The first sample after the disc's own at which a stretch begins that is too narrow for it and
/// another; and in `last`, where that ends.
static uint32_t find_entrance(const way_survey *survey, double other_radius, uint32_t *last) {
    uint32_t first = 1;
    while (first < survey->count && (!is_single_file(survey, first, other_radius) ||
                                     is_single_file(survey, first - 1, other_radius)))
        first++;
    for (*last = first;
         *last + 1 < survey->count && is_single_file(survey, *last + 1, other_radius);)
        ++*last;
    return first;
}

/// Whether another disc, which is near a sample, has the next turn at a passage that the disc is
/// about to enter. If so, `entrance` gets where that begins.
static bool has_next_turn(const way_survey *survey, uint32_t slot, uint32_t near, uint32_t within,
                          uint32_t *entrance) {
    const wend_crowd *crowd = survey->crowd;
    const wend_unit *other = crowd_unit(crowd, slot);
    const wend_body *body = &crowd->free.bodies[slot];
    const double cell = unit_cell(survey->unit);
    uint32_t last;
    const uint32_t first = *entrance = find_entrance(survey, disc_wall_radius(other), &last);
    if (first >= survey->count || first > within || near + SAMPLES_A_QUERY < first ||
        near > last + DECIDE_SAMPLES + SAMPLES_A_QUERY || body->is_pinned ||
        !(other->route.has_path || other->core.field) || !comes_through(survey, other, first))
        return false;
    const way_sample *exit = &survey->samples[last];
    const wend_vec2 off = vec2_minus(body->at, exit->at);
    const double theirs = vec2_dot(off, exit->way) > 0 ? vec2_length(off) : 0;
    const bool is_inside =
        theirs < 0.6 * cell && (near + SAMPLES_A_QUERY / 2 < last ||
                                vec2_length(off) < 1.6 * cell || vec2_dot(off, exit->way) < 0);
    if (body->is_yielding &&
        (other->disc.yield.is_urgent || other->disc.yield.gives_turn || is_inside ||
         vec2_distance(other->disc.yield.point, exit->at) > 2.5 * cell))
        return false;
    const double waited = unit_stalled_cells(crowd, survey->unit);
    const double they_waited = unit_is_travelling(other) ? unit_stalled_cells(crowd, other) : 0;
    if (is_inside || max_double(waited, they_waited) > PATIENT_CELLS)
        return is_inside || they_waited > waited;
    return !body->is_yielding &&
           theirs < vec2_distance(survey->body->at, survey->samples[first].at);
}

static wend_vec2 way_through(const way_sample *sample) {
    const wend_vec2 normal =
        vec2_right(vec2_direction(vec2_minus(sample->chord.b, sample->chord.a)));
    return vec2_scaled(normal, vec2_dot(normal, sample->way) > 0 ? 1 : -1);
}

static void choose_lane(const way_survey *survey, double most, wend_passage *passage) {
    const way_sample *sample = &survey->samples[survey->narrowest];
    const double radius = disc_wall_radius(survey->unit);
    passage->along = way_through(sample);
    passage->middle = vec2_scaled(vec2_plus(sample->chord.a, sample->chord.b, 1), 0.5);
    passage->high = sample->chord.length / 2 - disc_inset(survey->unit);
    passage->low = min_double(1.04 * radius, passage->high);
    // It does not matter whether it sees the whole lane, so long as no wall lies between.
    const wend_vec2 right = vec2_right(passage->along);
    const double side = clamp_double(vec2_dot(vec2_minus(survey->body->at, passage->middle), right),
                                     passage->low, passage->high);
    passage->keeps_right = passage->high >= radius && vec2_dot(passage->along, sample->way) > 0.6 &&
                           sample->chord.length <= most &&
                           wend_disc_cast_to(survey->crowd, survey->unit, sample->place,
                                             vec2_plus(passage->middle, right, side))
                                   .share == 1;
}

/// Where it would rather have a passage that it can see, it takes the narrowest of those.
static void choose_visible_lane(way_survey *survey, wend_passage *passage) {
    const double cell = unit_cell(survey->unit);
    const uint32_t narrowest = survey->narrowest;
    choose_lane(survey, passage->awareness > 1 ? HUGE_VAL : QUIET_WIDTH * cell, passage);
    for (uint32_t i = min_uint(narrowest - min_uint(narrowest, 1), 4);
         !passage->keeps_right && i-- > 0;) {
        survey->narrowest = i;
        if (survey->samples[i].chord.length < HUGE_VAL)
            choose_lane(survey, survey->samples[narrowest].chord.length + 2.5 * cell, passage);
    }
}

uint32_t wend_passage_look(const wend_encounter *e) {
    const wend_crowd *crowd = e->crowd;
    const double cell = unit_cell(e->unit);
    const uint32_t own = e->unit->slot;
    wend_passage *passage = &e->unit->disc.passage;
    wend_disc_report *report = &crowd->free.reports[own];
    way_survey survey;
    survey.crowd = crowd;
    survey.unit = e->unit;
    survey.body = e->body;
    take_samples(&survey);
    passage->keeps_right = false;
    const double pause = can_look_less(e->unit, e->body) && passage->awareness == 0 ? 1 : 0.5;
    passage->check_in = unit_cell_time(e->unit) *
                        (survey.narrowest != NO_NODE ? pause
                         : survey.is_short           ? 2
                                                     : 4) *
                        (0.75 + own % 16 / 32.0);
    e->unit->disc.mass.course = (wend_vec2){0};
    passage->is_narrow =
        survey.narrowest != NO_NODE &&
        survey.samples[survey.narrowest].chord.length + 2 * e->body->radius - cell <
            COLUMN_WIDTH * cell;
    if (survey.narrowest == NO_NODE)
        return 0;
    e->unit->disc.mass.course = way_through(&survey.samples[survey.narrowest]);
    // In a queue it decides from further away.
    const uint32_t within =
        e->meets_waiting || e->unit->disc.blocked > 0 ? LOOK_SAMPLES : DECIDE_SAMPLES;
    uint32_t asks = 0;
    uint32_t oncoming = 0;
    for (uint32_t near = 1; near < survey.count + SAMPLES_A_QUERY / 2; near += SAMPLES_A_QUERY) {
        const way_sample *sample = &survey.samples[min_uint(near, survey.count - 1)];
        uint32_t slots[MAX_SEEN_AT_ONCE];
        const uint32_t count = wend_discs_near(crowd, e->unit, sample->place, sample->at,
                                               SEEN_CELLS * cell, slots, MAX_SEEN_AT_ONCE);
        for (uint32_t i = 0, entrance; i < min_uint(count, MAX_SEEN_AT_ONCE - 1); i++) {
            const wend_body *other = &crowd->free.bodies[slots[i]];
            if (slots[i] == own || (other->group == e->body->group && other->group != NO_GROUP))
                continue;
            if (near <= LOOK_SAMPLES && vec2_dot(other->way, sample->way) < -0.3)
                passage->awareness =
                    max_double(passage->awareness, ++oncoming < HEAVY_TRAFFIC ? 1 : 2);
            if (!(e->body->throng_time > 0 || (other->is_in_mass && e->body->is_in_mass)) &&
                has_next_turn(&survey, slots[i], near, within, &entrance)) {
                report->pusher = slots[i];
                report->entrance = survey.samples[entrance].at;
                report->entrance_z = survey.samples[entrance].place.z;
                asks = ASK_WAIT;
            }
        }
    }
    const bool is_in_file = is_single_file(&survey, 0, disc_wall_radius(e->unit));
    if (passage->awareness > 0)
        choose_visible_lane(&survey, passage);
    if (survey.samples[survey.narrowest].chord.length < QUIET_WIDTH * cell)
        e->unit->disc.mass.drift = 0;
    if (is_in_file || (passage->keeps_right && survey.narrowest <= 1))
        passage->leaving = LEAVING_CELLS * unit_cell_time(e->unit);
    return asks;
}

bool wend_passage_steer(const wend_unit *unit, wend_body *body) {
    const wend_passage *passage = &unit->disc.passage;
    const double cell = unit_cell(unit);
    const wend_mass *mass = &unit->disc.mass;
    const wend_vec2 right = vec2_right(passage->along);
    const wend_vec2 off = vec2_minus(body->at, passage->middle);
    const double before = -vec2_dot(off, passage->along);
    const double side = vec2_dot(off, right);
    if (!passage->keeps_right && mass->drift != 0 &&
        (mass->throng_time == 0 || vec2_is_zero(mass->course)) && !unit->disc.corridor.detours &&
        body->reach > cell)
        body->way = vec2_direction(vec2_plus(body->way, vec2_right(body->way), mass->drift));
    if (!passage->keeps_right || vec2_is_zero(body->way) || before < -cell ||
        vec2_dot(body->way, passage->along) < 0.15 ||
        (body->has_destination && body->left < before + 2 * cell))
        return false;
    // Where its own way would cross the passage.
    const double forward = vec2_dot(body->way, passage->along);
    const double crossing =
        side +
        (forward > 0.1 ? max_double(before, 0.5 * cell) * vec2_dot(body->way, right) / forward : 0);
    const double lack = passage->low - side;
    if (lack <= 0 && crossing >= passage->low && forward > 0.1)
        return false;
    // From the left it gets into its lane first, and only then goes on.
    const double ahead =
        lack > 0 ? clamp_double(before - lack, 0.8 * cell, max_double(1.5 * lack, 0.8 * cell))
                 : max_double(before, 0.5 * cell);
    const double goal =
        lack > 0 ? passage->low + 0.1 * cell : clamp_double(crossing, passage->low, passage->high);
    body->way = vec2_direction(vec2_plus(vec2_scaled(passage->along, ahead), right, goal - side));
    body->reach = max_double(body->reach, 2 * cell);
    body->encroachment =
        side > -passage->high - 2 * body->radius ? max_double(lack - 0.2 * body->radius, 0) : 0;
    return side < 0;
}

bool wend_is_tight(const wend_crowd *crowd, const wend_unit *unit, wend_vec2 way) {
    const wend_body *body = &crowd->free.bodies[unit->slot];
    const double cell = unit_cell(unit);
    wend_chord chord;
    // At a bend or a fork, the walls are a little ahead or behind.
    for (int i = 0; i < 5; i++) {
        const wend_vec2 at = {body->at.x + 1.5 * cell * ((i == 1) - (i == 2)),
                              body->at.y + 1.5 * cell * ((i == 3) - (i == 4))};
        if (crowd->free.surface->chord(unit->core.mover, body->coord, at,
                                       i ? vec2_direction(vec2_minus(at, body->at)) : way,
                                       TIGHT_WIDTH * cell, &chord))
            return true;
    }
    return false;
}
