// Finds drops and jumps: it looks out from points along a sheet's edges for ground to land on, and
// sweeps the body there. A jump up is a way down in reverse.
#include "map/navmesh/floors/builder.h"

/// Leaps are about this many radii apart along an edge.
#define LEAP_SPACING 6.0
/// Ground that ends this many cells before the next begins has no gap to speak of.
#define NO_GAP 1.5

/// One end of a leap, in the window.
typedef struct leap_end {
    wend_vec2 at;
    uint32_t span;
    int32_t z;
} leap_end;

static wend_coord2 column_at(wend_vec2 at) {
    return (wend_coord2){(int32_t)(at.x + 0.5), (int32_t)(at.y + 0.5)};
}

/// The span that a walk comes to in a column next to its own, or 0.
static uint32_t walk_to_column(const wend_builder *builder, uint32_t span, wend_coord2 column) {
    const wend_span *spans = builder->spans;
    const wend_coord2 way = {column.x - spans[span].x, column.y - spans[span].y};
    span = way.x ? spans[span].next[way.x > 0 ? 0 : 2] : span;
    return way.y ? spans[span].next[way.y > 0 ? 1 : 3] : span;
}

/// How far the ground goes on from one end toward a point.
static double ground_run(const wend_builder *builder, leap_end end, wend_vec2 toward) {
    const double length = vec2_distance(end.at, toward);
    const wend_vec2 way = vec2_direction(vec2_minus(toward, end.at));
    uint32_t span = end.span;
    for (int32_t halves = 1; halves < 2 * length; halves++) {
        span = walk_to_column(builder, span, column_at(vec2_plus(end.at, way, halves / 2.0)));
        // The last column is half empty, on average.
        if (!span)
            return halves / 2.0 - 0.75;
    }
    return length;
}

/// Whether the body meets nothing between two heights as it moves along a line.
static bool is_sweep_clear(wend_builder *builder, wend_vec2 a, wend_vec2 b, int32_t bottom,
                           int32_t top) {
    const double radius = builder->sampling.body.radius / builder->sampling.cell;
    const wend_plane_box box =
        plane_box_grown(plane_box_of(column_at(a), column_at(b)), builder->sampling.sight);
    for (int32_t y = box.min.y; y <= box.max.y; y++)
        for (int32_t x = box.min.x; x <= box.max.x; x++) {
            const wend_vec2 near =
                vec2_distance(a, b) > 0 ? vec2_nearest_on(a, b, (wend_vec2){x, y}) : a;
            if (vec2_distance(near, (wend_vec2){x, y}) < radius + 1 &&
                wend_column_distance(builder, (wend_coord2){x, y}, near, bottom, top, radius) <
                    radius)
                return false;
        }
    return true;
}

static void add_leap(wend_builder *builder, leap_end from, leap_end to, wend_kind kind) {
    wend_floor_plan *plan = &builder->plan;
    const wend_coord2 a = builder_point(builder, from.at);
    const wend_coord2 b = builder_point(builder, to.at);
    if (BUILDER_RESERVE(builder, plan->leaps, plan->leap_capacity, plan->leap_count + 1))
        plan->leaps[plan->leap_count++] =
            (wend_floor_leap){{a.x, a.y, from.z}, {b.x, b.y, to.z}, kind};
}

/// `to` is at most a step above `from`. Returns whether the body can go either way.
static bool try_leap(wend_builder *builder, leap_end from, leap_end to) {
    const wend_floor_body *body = &builder->sampling.body;
    const int32_t fall = from.z - to.z;
    const double gap = vec2_distance(from.at, to.at) - ground_run(builder, from, to.at) -
                       ground_run(builder, to, from.at);
    const bool is_level = fall <= body->step;
    const bool is_drop = !is_level && gap <= NO_GAP;
    const bool goes_down = is_level || fall <= body->drop;
    const bool goes_up = !is_level && fall <= body->jump_height;
    const int32_t top = max_int(from.z, to.z);
    if ((!is_drop && !(gap > 0 && gap * builder->sampling.cell <= body->jump_length)) ||
        !(goes_down || goes_up) ||
        !is_sweep_clear(builder, from.at, to.at, top + body->step, top + body->height) ||
        !is_sweep_clear(builder, to.at, to.at, to.z + body->step, top + body->height))
        return false;
    if (goes_down)
        add_leap(builder, from, to, is_drop ? WEND_KIND_DROP : WEND_KIND_JUMP);
    if (goes_up)
        add_leap(builder, to, from, WEND_KIND_JUMP);
    return true;
}

/// Takes the first ground that it can land on, and then any that is higher and further out.
static void look_out(wend_builder *builder, leap_end from, wend_vec2 way) {
    const wend_sampling *sampling = &builder->sampling;
    const wend_floor_body *body = &sampling->body;
    int32_t lowest = from.z - max_int(max_int(body->drop, body->jump_height), body->step);
    uint32_t walked = from.span;
    for (int32_t out = 1; out < sampling->pad - sampling->sight - 1; out++) {
        const wend_coord2 at = column_at(vec2_plus(from.at, way, out));
        const wend_column *column = builder_column(builder, at.x, at.y);
        walked = walked ? walk_to_column(builder, walked, at) : 0;
        if (wend_column_distance(builder, at, plane_vec(at), from.z + body->step,
                                 from.z + body->height, 1) < 1)
            return;
        uint32_t span = column->spans;
        while (span < column[1].spans && builder->spans[span].z > from.z + body->step)
            span++;
        if (span == column[1].spans || span == walked)
            continue;
        const leap_end to = {plane_vec(at), span, builder->spans[span].z};
        if (to.z >= lowest && span_is_open(builder, &builder->spans[span]) &&
            try_leap(builder, from, to))
            lowest = to.z + body->step + 1;
    }
}

static void leap_from_edge(wend_builder *builder, const wend_sheet *sheet, wend_coord2 a,
                           wend_coord2 b) {
    const wend_sampling *sampling = &builder->sampling;
    const double length = plane_distance(a, b);
    const bool is_border = (a.x == b.x && (a.x == sheet->box.min.x || a.x == sheet->box.max.x)) ||
                           (a.y == b.y && (a.y == sheet->box.min.y || a.y == sheet->box.max.y));
    if (is_border || length < sampling->cell)
        return;
    const wend_vec2 along = plane_vec(plane_minus(b, a));
    const int32_t count = (int32_t)ceil(length / (LEAP_SPACING * sampling->body.radius));
    for (int32_t i = 0; i < count; i++) {
        const wend_vec2 point = vec2_plus(plane_vec(a), along, (i + 0.5) / count);
        const wend_vec2 sample = plan_sample(&builder->plan, point);
        leap_end from = {.at = {sample.x + sampling->pad, sample.y + sampling->pad}};
        from.span = builder_column(builder, column_at(from.at).x, column_at(from.at).y)->owner;
        from.z = builder->spans[from.span].z;
        if (from.span)
            look_out(builder, from, vec2_scaled(vec2_right(along), -1 / length));
    }
}

void wend_builder_find_leaps(wend_builder *builder, const wend_sheet *sheet) {
    const wend_floor_plan *plan = &builder->plan;
    const wend_loop *loops = plan->loops + sheet->first_loop;
    for (const wend_loop *loop = loops; loop < loops + sheet->loop_count; loop++)
        for (uint32_t i = 0; i < loop->count; i++)
            leap_from_edge(builder, sheet, plan->points[loop->first + i],
                           plan->points[loop->first + (i + 1) % loop->count]);
}
