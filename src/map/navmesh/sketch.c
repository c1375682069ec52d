// Draws shapes as loops of edges.
#include "map/navmesh/sketch.h"

#include "base/table.h"

#include <string.h>

uint32_t wend_sketch_add_part(wend_sketch *sketch, wend_paint paint) {
    sketch->failed |=
        !RESERVE(sketch->memory, sketch->paints, sketch->part_capacity, sketch->part_count + 1ULL);
    if (sketch->failed)
        return 0;
    sketch->paints[sketch->part_count] = paint;
    return sketch->part_count++;
}

static bool is_same_point(wend_vec2 a, wend_vec2 b) {
    return a.x == b.x && a.y == b.y;
}

void wend_sketch_add_edge(wend_sketch *sketch, uint32_t part, wend_vec2 a, wend_vec2 b) {
    sketch->failed = sketch->failed || !RESERVE(sketch->memory, sketch->edges,
                                                sketch->edge_capacity, sketch->edge_count + 1ULL);
    if (!sketch->failed && !is_same_point(a, b))
        sketch->edges[sketch->edge_count++] = (wend_sketch_edge){a, b, part};
}

static void add_loop(wend_sketch *sketch, uint32_t part, const wend_vec2 *points, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        wend_sketch_add_edge(sketch, part, points[i], points[(i + 1) % count]);
}

uint32_t wend_enclose_arc(wend_vec2 from, wend_vec2 to, wend_turn step,
                          wend_vec2 points[MAX_ARC_POINTS]) {
    uint32_t count = 0;
    for (bool is_last = false; !is_last;) {
        is_last = vec2_dot(from, to) >= step.cosine - 1e-3 || count + 1 == MAX_ARC_POINTS;
        const wend_vec2 next =
            is_last ? to : vec2_plus(vec2_scaled(from, step.cosine), vec2_right(from), step.sine);
        points[count++] = vec2_scaled(vec2_plus(from, next, 1), 1 / (1 + vec2_dot(from, next)));
        from = next;
    }
    return count;
}

/// Adds a loop round the points within `radius` of a rectangle, whose corners go counter-clockwise
/// and whose first side runs `along` a direction. It may have no width or no length.
static void add_rounded(wend_sketch *sketch, uint32_t part, const wend_vec2 corners[4],
                        wend_vec2 along, double radius, double quantum) {
    const bool is_thin = radius <= THIN_WALL * quantum;
    const wend_turn step = wend_turn_by(is_thin ? 90 : 22.5);
    wend_vec2 loop[4 * MAX_ARC_POINTS];
    uint32_t count = 0;
    wend_vec2 outward = vec2_scaled(along, -1);
    for (uint32_t i = 0; i < 4; i++, outward = vec2_right(outward)) {
        wend_vec2 arc[MAX_ARC_POINTS];
        const uint32_t points = wend_enclose_arc(outward, vec2_right(outward), step, arc);
        for (uint32_t j = 0; j < points; j++)
            loop[count++] = vec2_plus(corners[i], arc[j], is_thin ? THIN_WALL * quantum : radius);
    }
    add_loop(sketch, part, loop, count);
}

void wend_sketch_add_stroke(wend_sketch *sketch, uint32_t part, wend_vec2 a, wend_vec2 b,
                            double radius, double quantum) {
    const wend_vec2 along = vec2_direction(vec2_minus(b, a));
    add_rounded(sketch, part, (const wend_vec2[4]){a, b, b, a},
                vec2_is_zero(along) ? (wend_vec2){1, 0} : along, radius, quantum);
}

static wend_vec2 object_point(const wend_object *object, int32_t index) {
    const wend_vec point = object->points[index % object->point_count];
    return (wend_vec2){point.x, point.y};
}

/// Whether rounding could close a polygon up. The lobes of one that crosses itself all count.
static bool is_sliver(const wend_object *object, double quantum) {
    const wend_vec2 first = object_point(object, 0);
    double area = 0;
    double perimeter = 0;
    for (int32_t i = 0; i < object->point_count; i++) {
        const wend_vec2 a = vec2_minus(object_point(object, i), first);
        const wend_vec2 b = vec2_minus(object_point(object, i + 1), first);
        area += vec2_cross(a, b) / 2;
        perimeter += vec2_distance(a, b);
    }
    return fabs(area) <= perimeter * THIN_WALL * quantum;
}

void wend_sketch_add_object(wend_sketch *sketch, const wend_object *object, wend_paint paint,
                            double quantum) {
    uint32_t part = wend_sketch_add_part(sketch, paint);
    if (object->shape == WEND_RECTANGLE || object->shape == WEND_CIRCLE) {
        const bool is_round = object->shape == WEND_CIRCLE;
        const double x = is_round ? 0 : object->size.x / 2;
        const double y = is_round ? 0 : object->size.y / 2;
        const double radius = object->margin + (is_round ? object->radius : 0);
        const wend_vec2 corners[4] = {{-x, -y}, {x, -y}, {x, y}, {-x, y}};
        if (radius == 0 && min_double(x, y) >= THIN_WALL * quantum)
            add_loop(sketch, part, corners, 4);
        else
            add_rounded(sketch, part, corners, (wend_vec2){1, 0}, radius, quantum);
        return;
    }
    const bool is_closed = object->shape == WEND_POLYGON;
    if (is_closed) {
        for (int32_t i = 0; i < object->point_count; i++)
            wend_sketch_add_edge(sketch, part, object_point(object, i),
                                 object_point(object, i + 1));
        if (object->margin == 0 && !(paint.role == PAINT_SOLID && is_sliver(object, quantum)))
            return;
        // The polygon may wind either way, so it must not share a part with its border.
        part = wend_sketch_add_part(sketch, paint);
    }
    for (int32_t i = 0; i + !is_closed < object->point_count; i++)
        wend_sketch_add_stroke(sketch, part, object_point(object, i), object_point(object, i + 1),
                               object->margin + (is_closed ? 0 : object->radius), quantum);
}

static uint32_t hash_point(uint32_t hash, wend_vec2 point) {
    const double sum = point.x + point.y * 0.7390851332151607 + 0.0;
    uint64_t bits;
    memcpy(&bits, &sum, sizeof bits);
    return hash_in(hash + (uint32_t)bits, (uint32_t)(bits >> 32));
}

void wend_sketch_cancel(wend_sketch *sketch) {
    wend_sketch_edge *edges = sketch->edges;
    wend_table waiting = {0};
    sketch->failed |= !wend_table_reserve(&waiting, sketch->memory, sketch->edge_count);
    for (uint32_t i = 0; i < sketch->edge_count && !sketch->failed; i++) {
        wend_sketch_edge *edge = &edges[i];
        const uint32_t reverse = hash_point(hash_point(edge->part, edge->b), edge->a);
        const uint32_t forward = hash_point(hash_point(edge->part, edge->a), edge->b);
        const wend_pair *pair = table_first(&waiting, reverse);
        wend_sketch_edge *other = pair ? &edges[pair->value - 1] : NULL;
        if (other && other->part == edge->part && is_same_point(other->a, edge->b) &&
            is_same_point(other->b, edge->a)) {
            other->part = edge->part = UINT32_MAX;
            wend_table_remove(&waiting, reverse, pair->value);
        } else if (!table_first(&waiting, forward)) {
            wend_table_add(&waiting, forward, i + 1);
        }
    }
    wend_table_release(&waiting, sketch->memory);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < sketch->edge_count; i++)
        if (edges[i].part != UINT32_MAX)
            edges[kept++] = edges[i];
    wend_sketch_edge *fitted = wend_memory_take(sketch->memory, kept + 1ULL, sizeof *edges);
    sketch->failed |= !fitted;
    if (!fitted)
        return;
    if (kept > 0)
        memcpy(fitted, edges, kept * sizeof *edges);
    RELEASE(sketch->memory, sketch->edges, sketch->edge_capacity);
    sketch->edges = fitted;
    sketch->edge_count = kept;
    sketch->edge_capacity = kept + 1;
}

void wend_sketch_release(wend_sketch *sketch) {
    RELEASE(sketch->memory, sketch->edges, sketch->edge_capacity);
    RELEASE(sketch->memory, sketch->paints, sketch->part_capacity);
}
