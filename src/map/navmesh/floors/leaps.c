// Finds drops and jumps: it looks out from points along a sheet's edges, and from its corners, for
// ground to land on, and sweeps the body there. A jump up is a way down in reverse.
#include "map/navmesh/floors/builder.h"

/// Leaps are about this many radii apart along an edge.
#define LEAP_SPACING 6.0
/// Ground that ends this many cells before the next begins has no gap to speak of.
#define NO_GAP 1.5
/// An outline that turns by more than about 35 degrees has a corner.
#define CORNER_COSINE 0.82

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

static void add_leap(wend_builder *builder, leap_end from, leap_end to, wend_kind kind,
                     int32_t top) {
    wend_floor_plan *plan = &builder->plan;
    const wend_coord2 a = builder_point(builder, from.at);
    const wend_coord2 b = builder_point(builder, to.at);
    if (BUILDER_RESERVE(builder, plan->leaps, plan->leap_capacity, plan->leap_count + 1))
        plan->leaps[plan->leap_count++] = (wend_floor_leap){
            {a.x, a.y, from.z}, {b.x, b.y, to.z}, kind, top - max_int(from.z, to.z)};
}

/// A look out from an edge.
typedef struct leap_search {
    leap_end from;
    wend_vec2 way;
    int32_t hurdle; ///< The top of the railing that it has passed, or else the start's height.
    bool is_corner; ///< The edges beside it have the drops.
    int32_t
        valley; ///< The lowest top of the columns that it has passed, or INT32_MIN after a void.
    bool is_narrow; ///< A look from the other side may well miss it.
} leap_search;

/// A jump is a parabola, so one that goes as high as it can covers only half the length.
static double longest_jump(const wend_floor_body *body, int32_t rise) {
    if (rise <= body->step)
        return body->jump_length;
    return rise > body->jump_height
               ? -1
               : body->jump_length * (1 + sqrt(1 - (double)rise / body->jump_height)) / 2;
}

/// Whether the body can go up from one end to `top`, across with more room above it, and down.
static bool is_leap_clear(wend_builder *builder, leap_end from, leap_end to, int32_t top,
                          int32_t headroom) {
    const wend_floor_body *body = &builder->sampling.body;
    const int32_t head = top + body->height;
    return is_sweep_clear(builder, from.at, to.at, top + body->step * 7 / 10, head + headroom) &&
           is_sweep_clear(builder, to.at, to.at, to.z + body->step, head) &&
           (top <= from.z + body->step ||
            is_sweep_clear(builder, from.at, from.at, from.z + body->step, head));
}

/// `to` is at most a step above the start. Returns whether the body can go either way.
static bool try_leap(wend_builder *builder, const leap_search *search, leap_end to) {
    const wend_floor_body *body = &builder->sampling.body;
    const leap_end from = search->from;
    const int32_t fall = from.z - to.z;
    const int32_t top = max_int(search->hurdle, to.z);
    const double cells = vec2_distance(from.at, to.at) - ground_run(builder, from, to.at) -
                         ground_run(builder, to, from.at);
    const bool is_level = fall <= body->step;
    const bool is_bank =
        search->valley >= to.z - body->step && (cells - NO_GAP) * builder->sampling.rise <= fall;
    const bool is_drop = !is_level && (cells <= NO_GAP || is_bank) && search->hurdle == from.z;
    const double gap = is_drop ? 0 : cells * builder->sampling.cell;
    if (is_drop ? search->is_corner : gap <= 0)
        return is_drop;
    const bool goes_down =
        (is_level || fall <= body->drop) && gap <= longest_jump(body, top - from.z);
    const bool goes_up = (!is_level || search->is_narrow) &&
                         (cells <= NO_GAP && is_drop ? 0 : cells * builder->sampling.cell) <=
                             longest_jump(body, top - to.z);
    // The height of the arc grows with the square of its length. Falling does as well.
    const double share = gap > 0 && body->jump_length > 0 ? gap / body->jump_length : 0;
    const double arc = max_double(body->jump_height * share * share - (top - to.z) / 4.0, 0);
    if (!(goes_down || goes_up) || !is_leap_clear(builder, from, to, top, (int32_t)arc))
        return false;
    if (goes_down)
        add_leap(builder, from, to, is_drop ? WEND_KIND_DROP : WEND_KIND_JUMP, top);
    if (goes_up)
        add_leap(builder, to, from, WEND_KIND_JUMP, top);
    return true;
}

/// Raises the hurdle to the top of what is in the way in a column. Returns false if that is too
/// high to jump over, or has ground on it, which a jump up and a drop lead over.
static bool pass_column(const wend_builder *builder, leap_search *search,
                        const wend_column *column) {
    const wend_floor_body *body = &builder->sampling.body;
    const wend_piece *pieces = builder->pieces;
    const int32_t knee = search->from.z + body->step;
    int32_t hurdle = search->hurdle;
    int32_t ground = INT32_MIN;
    for (uint32_t i = column->pieces; i; i = pieces[i].next) {
        if (pieces[i].high > knee && pieces[i].low < search->hurdle + body->height)
            hurdle = max_int(hurdle, pieces[i].high);
        ground = pieces[i].high <= knee ? max_int(ground, pieces[i].high) : ground;
    }
    search->valley = min_int(search->valley, ground);
    for (uint32_t span = column->spans; span < column[1].spans; span++)
        if (builder->spans[span].z > knee && builder->spans[span].z <= hurdle &&
            span_is_open(builder, &builder->spans[span]))
            return false;
    search->hurdle = hurdle;
    return hurdle <= max_int(knee, search->from.z + body->jump_height);
}

/// Takes the first ground that it can land on, and then any that is higher and further out. Returns
/// whether there was any.
static bool look_out(wend_builder *builder, leap_search search) {
    const wend_sampling *sampling = &builder->sampling;
    const wend_floor_body *body = &sampling->body;
    const leap_end from = search.from;
    int32_t lowest = from.z - max_int(max_int(body->drop, body->jump_height), body->step);
    uint32_t walked = from.span;
    bool has_landed = false;
    for (int32_t out = 1; out < sampling->pad - sampling->sight - 1; out++) {
        const wend_coord2 at = column_at(vec2_plus(from.at, search.way, out));
        const wend_column *column = builder_column(builder, at.x, at.y);
        walked = walked ? walk_to_column(builder, walked, at) : 0;
        if (!pass_column(builder, &search, column))
            break;
        uint32_t span = column->spans;
        while (span < column[1].spans && builder->spans[span].z > from.z + body->step)
            span++;
        if (span == column[1].spans || span == walked)
            continue;
        const leap_end to = {plane_vec(at), span, builder->spans[span].z};
        // Between walls, only a line that keeps exactly to the way may be clear.
        const leap_end ahead = {vec2_plus(from.at, search.way, out), span, to.z};
        if (to.z >= lowest && span_is_open(builder, &builder->spans[span]) &&
            (try_leap(builder, &search, to) ||
             (search.is_narrow && try_leap(builder, &search, ahead)))) {
            lowest = to.z + body->step + 1;
            has_landed = true;
        }
    }
    return has_landed;
}

static bool look_from_point(wend_builder *builder, wend_vec2 point, leap_search search) {
    const wend_vec2 sample = plan_sample(&builder->plan, point);
    leap_end *from = &search.from;
    from->at = (wend_vec2){sample.x + builder->sampling.pad, sample.y + builder->sampling.pad};
    from->span = builder_column(builder, column_at(from->at).x, column_at(from->at).y)->owner;
    from->z = search.hurdle = search.valley = builder->spans[from->span].z;
    return from->span && look_out(builder, search);
}

static bool is_sheet_border(const wend_sheet *sheet, wend_coord2 a, wend_coord2 b) {
    return (a.x == b.x && (a.x == sheet->box.min.x || a.x == sheet->box.max.x)) ||
           (a.y == b.y && (a.y == sheet->box.min.y || a.y == sheet->box.max.y));
}

static wend_vec2 outward_of(wend_coord2 a, wend_coord2 b) {
    return vec2_scaled(vec2_right(vec2_direction(plane_vec(plane_minus(b, a)))), -1);
}

static wend_vec2 direction_of(wend_coord2 a, wend_coord2 b) {
    return vec2_direction(plane_vec(plane_minus(b, a)));
}

/// Looks out from the edge between the middle two of four points.
static void leap_from_edge(wend_builder *builder, const wend_sheet *sheet,
                           const wend_coord2 points[4]) {
    const wend_coord2 a = points[1];
    const wend_coord2 b = points[2];
    const double length = plane_distance(a, b);
    const double spacing = LEAP_SPACING * builder->sampling.body.radius;
    const wend_vec2 sides[2] = {direction_of(points[0], a), direction_of(points[3], b)};
    const bool ends_strip = length < spacing / 2 && vec2_dot(sides[0], sides[1]) > CORNER_COSINE &&
                            plane_turn(points[0], a, b) > 0;
    if (is_sheet_border(sheet, a, b) || (length < builder->sampling.cell && !ends_strip))
        return;
    const int32_t count = (int32_t)ceil(length / spacing);
    for (int32_t i = 0; i < count; i++) {
        const wend_vec2 point =
            vec2_plus(plane_vec(a), plane_vec(plane_minus(b, a)), (i + 0.5) / count);
        leap_search search = {.way = outward_of(a, b), .is_narrow = length < spacing / 2};
        // The end of a corridor may have been cut askew, and its walls show the way out.
        for (uint32_t side = 0; !look_from_point(builder, point, search) && ends_strip && side < 2;
             side++)
            search.way = sides[side];
    }
}

/// Looks out between the two edges at the middle one of five points, if the ground juts out there.
static void leap_from_corner(wend_builder *builder, const wend_sheet *sheet,
                             const wend_coord2 points[5]) {
    const wend_coord2 at = points[2];
    const wend_vec2 before = outward_of(points[1], at);
    const wend_vec2 after = outward_of(at, points[3]);
    const wend_vec2 sides[4] = {direction_of(points[0], points[1]),
                                direction_of(points[4], points[3]), direction_of(points[1], at),
                                direction_of(points[3], at)};
    // The end of a corridor may have been cut to a point, with no edge that looks along it.
    const bool is_sharp = vec2_dot(sides[2], sides[3]) > CORNER_COSINE;
    const bool is_tip =
        is_sharp || (vec2_dot(sides[0], sides[1]) > CORNER_COSINE &&
                     plane_distance(points[1], points[3]) < 2 * builder->sampling.body.radius);
    if ((builder->sampling.body.jump_length == 0 && !is_tip) || is_sheet_border(sheet, at, at) ||
        plane_turn(points[1], at, points[3]) <= 0 ||
        (!is_tip && vec2_dot(before, after) >= CORNER_COSINE))
        return;
    leap_search search = {.way = vec2_direction(vec2_plus(before, after, 1)),
                          .is_corner = !is_tip,
                          .is_narrow = true};
    for (uint32_t i = 0; !look_from_point(builder, plane_vec(at), search) && is_tip && i < 2; i++)
        search.way = sides[is_sharp ? i + 2 : i];
}

void wend_builder_find_leaps(wend_builder *builder, const wend_sheet *sheet) {
    const wend_floor_plan *plan = &builder->plan;
    const wend_loop *loops = plan->loops + sheet->first_loop;
    for (const wend_loop *loop = loops; loop < loops + sheet->loop_count; loop++)
        for (uint32_t i = 0; i < loop->count; i++) {
            wend_coord2 points[5];
            for (uint32_t j = 0; j < 5; j++)
                points[j] = plan->points[loop->first + (i + j) % loop->count];
            leap_from_edge(builder, sheet, points);
            leap_from_corner(builder, sheet, points);
        }
}
