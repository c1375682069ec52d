// Traces the outlines of a set of columns by marching squares. A column's `traced` has a bit for
// each of its four sides that has been passed.
#include "map/navmesh/floors/builder.h"

typedef struct tracing {
    wend_builder *builder;
    wend_plane_box limits;
    bool is_ground;
} tracing;

static bool is_inside(const tracing *t, wend_coord2 at) {
    return plane_box_holds(t->limits, at) &&
           builder_column(t->builder, at.x, at.y)->traced & INSIDE_OUTLINE;
}

static wend_coord2 column_beside(wend_coord2 at, uint32_t way) {
    return (wend_coord2){at.x + span_ways[way % 4].x, at.y + span_ways[way % 4].y};
}

/// Where the outline passes between a sample that is inside and the next in a direction.
static wend_coord2 find_crossing(const tracing *t, wend_coord2 at, uint32_t way) {
    const wend_builder *builder = t->builder;
    double share = plane_box_holds(t->limits, column_beside(at, way)) ? 0.5 : 0;
    if (share > 0 && t->is_ground) {
        const wend_span *span = &builder->spans[builder_column(builder, at.x, at.y)->owner];
        const double beyond = (double)builder->spans[span->next[way]].clearance;
        share = ((double)span->clearance - builder->sampling.reach) /
                ((double)span->clearance - beyond);
        // A multiple of a power of two adds up the same in any window.
        share = floor(clamp_double(share, 0.02, 0.96) * 4096) / 4096;
    }
    return builder_point(builder, vec2_plus(plane_vec(at), plane_vec(span_ways[way]), share));
}

/// It takes the place of the last knot, if that only lies on the way.
static void add_knot(wend_builder *builder, uint32_t first, wend_coord2 at) {
    const uint32_t count = builder->knot_count - first;
    if (count > 0 && plane_equals(builder->knots[builder->knot_count - 1].at, at))
        return;
    if (count > 1) {
        const wend_knot *last = &builder->knots[builder->knot_count - 1];
        const wend_coord2 in = plane_minus(last->at, last[-1].at);
        const wend_coord2 out = plane_minus(at, last->at);
        builder->knot_count -= plane_cross(in, out) == 0 && plane_dot(in, out) > 0;
    }
    if (BUILDER_RESERVE(builder, builder->knots, builder->knot_capacity, builder->knot_count + 1))
        builder->knots[builder->knot_count++] = (wend_knot){.at = at, .traced = at};
}

/// An area's knots run the other way, so that simplifying makes it grow and leaves no gaps.
static void tie_loop(const tracing *t, uint32_t first) {
    wend_builder *builder = t->builder;
    wend_knot *knots = builder->knots;
    const wend_plane_box border = {builder_point(builder, plane_vec(t->limits.min)),
                                   builder_point(builder, plane_vec(t->limits.max))};
    builder->knot_count -= plane_equals(knots[first].at, knots[builder->knot_count - 1].at);
    if (builder->knot_count < first + 3)
        builder->knot_count = first;
    for (uint32_t i = first, last = builder->knot_count - 1; i < builder->knot_count; last = i++) {
        const uint32_t from = t->is_ground ? last : i;
        const uint32_t to = t->is_ground ? i : last;
        knots[from].after = knots[from].following = to;
        knots[to].before = from;
        knots[i].is_fixed = !plane_box_holds(plane_box_grown(border, -1), knots[i].at);
    }
}

static void trace_loop(const tracing *t, wend_coord2 at, uint32_t way) {
    wend_builder *builder = t->builder;
    const uint32_t first = builder->knot_count;
    while (!(builder_column(builder, at.x, at.y)->traced & 1U << way)) {
        builder_column(builder, at.x, at.y)->traced |= (uint8_t)(1U << way);
        add_knot(builder, first, find_crossing(t, at, way));
        const wend_coord2 ahead = column_beside(at, way + 1);
        if (!is_inside(t, ahead)) {
            way = (way + 1) % 4;
        } else if (!is_inside(t, column_beside(ahead, way))) {
            at = ahead;
        } else {
            at = column_beside(ahead, way);
            way = (way + 3) % 4;
        }
    }
    if (builder->status == WEND_OK)
        tie_loop(t, first);
}

static void write_loops(wend_builder *builder, int32_t terrain) {
    wend_floor_plan *plan = &builder->plan;
    wend_knot *knots = builder->knots;
    for (uint32_t first = 0; first < builder->knot_count; first++) {
        if (knots[first].is_gone ||
            !BUILDER_RESERVE(builder, plan->loops, plan->loop_capacity, plan->loop_count + 1) ||
            !BUILDER_RESERVE(builder, plan->points, plan->point_capacity,
                             plan->point_count + builder->knot_count))
            continue;
        wend_loop *loop = &plan->loops[plan->loop_count++];
        *loop = (wend_loop){plan->point_count, 0, terrain};
        for (uint32_t i = first; !knots[i].is_gone; i = knots[i].after, loop->count++) {
            plan->points[plan->point_count++] = knots[i].at;
            knots[i].is_gone = true;
        }
    }
}

void wend_builder_trace(wend_builder *builder, wend_plane_box box, wend_plane_box limits,
                        int32_t terrain) {
    const tracing t = {builder, limits, terrain == GROUND_LOOP};
    builder->knot_count = 0;
    for (int32_t y = box.min.y; y <= box.max.y; y++)
        for (int32_t x = box.min.x; x <= box.max.x; x++) {
            // Every loop has a side that faces +x.
            const uint8_t traced = builder_column(builder, x, y)->traced;
            if (traced & INSIDE_OUTLINE && !(traced & 1U) &&
                !is_inside(&t, (wend_coord2){x + 1, y}))
                trace_loop(&t, (wend_coord2){x, y}, 0);
        }
    if (builder->status == WEND_OK)
        wend_builder_simplify(builder);
    for (int32_t y = box.min.y; y <= box.max.y; y++)
        for (int32_t x = box.min.x; x <= box.max.x; x++)
            builder_column(builder, x, y)->traced = 0;
    write_loops(builder, terrain);
}
