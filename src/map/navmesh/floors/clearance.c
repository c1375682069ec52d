// Measures how far each span is from what a body that stands on it would touch: walls, low
// ceilings and ledges. The ground that it can walk on is not in its way.
#include "map/navmesh/floors/builder.h"

enum { MAX_PROBES = 1024 };

/// A body that overhangs keeps this many cells from a ledge.
#define OVERHANG_MARGIN 0.75

static double gap_to_range(double at, double low, double high) {
    return max_double(max_double(low - at, at - high), 0);
}

double wend_column_distance(wend_builder *builder, wend_coord2 column, wend_vec2 point,
                            int32_t bottom, int32_t top, double least) {
    const wend_piece *pieces = builder->pieces;
    for (uint32_t i = builder_column(builder, column.x, column.y)->pieces; i; i = pieces[i].next) {
        if (pieces[i].high <= bottom || pieces[i].low >= top)
            continue;
        wend_facet *facet = &builder->facets[pieces[i].facet];
        const wend_vec2 low = plane_vec(plane_minus(column, facet->base));
        const wend_vec2 at = {point.x - facet->base.x + 0.5, point.y - facet->base.y + 0.5};
        const wend_vec2 gap = {gap_to_range(at.x, max_double(low.x, facet->min.x),
                                            min_double(low.x + 1, facet->max.x)),
                               gap_to_range(at.y, max_double(low.y, facet->min.y),
                                            min_double(low.y + 1, facet->max.y))};
        if (vec2_dot(gap, gap) >= least * least)
            continue;
        if (!facet->has_lines)
            wend_facet_find_lines(facet);
        const double z = facet->z + vec2_dot(facet->gradient, vec2_minus(at, facet->corners[0]));
        double distance =
            max_double(vec2_length(gap), max_double(z - top, bottom - z) * facet->run);
        for (uint32_t j = 0; j < 3; j++)
            distance = max_double(distance, vec2_dot(facet->normals[j], at) - facet->offsets[j]);
        least = min_double(least, distance);
    }
    return least;
}

static double column_gap(wend_coord2 way) {
    return vec2_length(
        (wend_vec2){max_double(abs(way.x) - 0.5, 0), max_double(abs(way.y) - 0.5, 0)});
}

/// How much higher the ground may be at a distance, and still be under the body. Within the radius,
/// stairs of the steepest slope rise by up to 1.7 times as much as a ramp does. A box climbs any.
static double most_climb(const wend_sampling *sampling, double distance) {
    const wend_floor_body *body = &sampling->body;
    const double cone = max_double(body->step, 0.75 * sampling->rise) + sampling->rise * distance;
    const double stairs = max_double(
        1.2 * body->step,
        sampling->rise * max_double(1.7 * body->radius / sampling->cell, distance + 0.75));
    return (body->overhangs ? cone : min_double(cone, stairs)) + 2;
}

/// Lists the columns that can matter to a span, nearest first.
static void list_probes(wend_builder *builder) {
    const wend_sampling *sampling = &builder->sampling;
    const int32_t side = 2 * sampling->sight + 1;
    wend_ranked *keys = &builder->keys;
    if (!BUILDER_RESERVE(builder, keys->keys, keys->capacity, MAX_PROBES) ||
        !BUILDER_RESERVE(builder, builder->probes, builder->probe_capacity, MAX_PROBES))
        return;
    keys->count = 0;
    for (int32_t i = 0; i < side * side; i++) {
        const wend_coord2 way = {i % side - sampling->sight, i / side - sampling->sight};
        if (column_gap(way) < sampling->reach + 1)
            keys->keys[keys->count++] = (uint64_t)(column_gap(way) * 1024) << 32 | (uint32_t)i;
    }
    wend_sort(keys->keys, keys->count);
    for (uint32_t i = 0; i < keys->count; i++) {
        const int32_t number = (int32_t)(uint32_t)keys->keys[i];
        const wend_coord2 way = {number % side - sampling->sight, number / side - sampling->sight};
        const uint16_t direction = abs(way.x) >= abs(way.y) ? 2 * (way.x < 0) : 1 + 2 * (way.y < 0);
        uint16_t parent = 0;
        while (i > 0 &&
               !plane_equals(builder->probes[parent].way, plane_minus(way, span_ways[direction])))
            parent++;
        builder->probes[i] = (wend_probe){way, parent, direction, column_gap(way),
                                          most_climb(sampling, plane_length(way))};
    }
    builder->probe_count = keys->count;
}

static double distance_to_ledges(const wend_span *span, wend_coord2 way) {
    double square = HUGE_VAL;
    for (uint32_t i = 0; i < 4; i++) {
        if (span->ledges[i] == NO_LEDGE)
            continue;
        const wend_vec2 ledge = vec2_plus(plane_vec(way), plane_vec(span_ways[i]),
                                          (double)span->ledges[i] / LEDGE_UNIT);
        square = min_double(square, vec2_dot(ledge, ledge));
    }
    return sqrt(square);
}

static bool is_surrounded(const wend_span *span) {
    return (span->next[0] != 0) & (span->next[1] != 0) & (span->next[2] != 0) &
           (span->next[3] != 0);
}

static bool lies_on_slope(const wend_span *own, const wend_span *there, wend_coord2 way) {
    return there->z - own->z <= (max_int(own->rises[0], there->rises[0]) + 2) * abs(way.x) +
                                    (max_int(own->rises[1], there->rises[1]) + 2) * abs(way.y);
}

/// Sets `lift` to what the stepped ground within reach needs, if that is more.
static double measure_span(wend_builder *builder, uint32_t index, int32_t *lift) {
    const wend_sampling *sampling = &builder->sampling;
    const wend_span *spans = builder->spans;
    const wend_span *own = &spans[index];
    const double ledge_bonus = sampling->body.overhangs ? sampling->reach - OVERHANG_MARGIN : 0;
    const int32_t top =
        own->z + *lift + sampling->body.height + (own->rises[0] + own->rises[1]) / 2;
    // A path may lie a quarter of a step below the ground.
    const int32_t knee = own->z + sampling->body.step * 7 / 10 + 2;
    // An outline has to pass between it and each neighbour that it lacks.
    double least = is_surrounded(own) ? sampling->reach + 1 : sampling->reach - 0.1;
    uint32_t reached[MAX_PROBES];
    for (uint32_t i = 0; i < builder->probe_count && builder->probes[i].least < least; i++) {
        const wend_probe *probe = &builder->probes[i];
        reached[i] = i ? spans[reached[probe->parent]].next[probe->direction] : index;
        const wend_span *there = &spans[reached[i]];
        const bool is_ground = reached[i] && there->z - own->z <= probe->climb;
        if (reached[i] && !is_surrounded(there))
            least = min_double(least, distance_to_ledges(there, probe->way) + ledge_bonus);
        if (is_ground && there->z + there->rises[0] + there->rises[1] > knee &&
            probe->least < sampling->reach + 0.5 && !lies_on_slope(own, there, probe->way))
            *lift =
                max_int(*lift, min_int(there->z + (there->rises[0] + there->rises[1]) / 2 - knee,
                                       sampling->body.step / 2));
        if (!is_ground || there->ceiling < top)
            least = wend_column_distance(
                builder, (wend_coord2){own->x + probe->way.x, own->y + probe->way.y},
                (wend_vec2){own->x, own->y},
                is_ground ? there->z + sampling->body.height / 2 : knee, top, least);
    }
    return least;
}

/// Marks the spans beside which something is in the way.
static void mark_trouble(wend_builder *builder) {
    const wend_sampling *sampling = &builder->sampling;
    const uint8_t full = (uint8_t)sampling->sight;
    const double tight = sampling->body.height + sampling->rise * (sampling->sight + 1);
    wend_span *spans = builder->spans;
    for (wend_span *span = spans + 1; span < spans + builder->span_count; span++) {
        span->nearness = is_surrounded(span) ? span->nearness : full;
        bool matters = span->ceiling - span->z < tight + sampling->body.step;
        for (uint32_t way = 0; way < 4; way++)
            matters |= span->next[way] ? span->z - spans[span->next[way]].z > sampling->rise + 2
                                       : span->ledges[way] < LEDGE_UNIT / 4;
        for (uint32_t way = 0; matters && way < 4; way++)
            span->nearness = spans[span->next[way]].nearness = full;
    }
    spans[0].nearness = 0;
}

/// Spreads the marks both ways along an axis.
static void spread_trouble(wend_builder *builder, uint32_t axis) {
    wend_span *spans = builder->spans;
    for (wend_span *span = spans + 1; span < spans + builder->span_count; span++)
        span->nearness = (uint8_t)(span->nearness ? builder->sampling.sight : 0);
    for (wend_span *span = spans + 1; span < spans + builder->span_count; span++)
        span->nearness = (uint8_t)max_int(span->nearness, spans[span->next[axis + 2]].nearness - 1);
    for (wend_span *span = spans + builder->span_count - 1; span > spans; span--)
        span->nearness = (uint8_t)max_int(span->nearness, spans[span->next[axis]].nearness - 1);
}

void wend_builder_measure_clearance(wend_builder *builder) {
    if (builder->probe_count == 0)
        list_probes(builder);
    if (builder->status != WEND_OK)
        return;
    mark_trouble(builder);
    spread_trouble(builder, 0);
    spread_trouble(builder, 1);
    const int32_t margin = builder->sampling.sight + 1;
    const wend_plane_box inner = {{margin, margin},
                                  {builder->width - 1 - margin, builder->width - 1 - margin}};
    for (uint32_t i = 1; i < builder->span_count; i++) {
        wend_span *span = &builder->spans[i];
        if (!plane_box_holds(inner, (wend_coord2){span->x, span->y}))
            continue;
        double clearance =
            span->nearness ? measure_span(builder, i, &span->lift) : builder->sampling.reach + 1;
        // Under a low ceiling it stays down.
        if (span->lift > 0 && measure_span(builder, i, &(int32_t){span->lift}) <
                                  min_double(clearance, builder->sampling.reach + 0.5))
            span->lift = 0;
        span->clearance = (float)clearance;
    }
}
