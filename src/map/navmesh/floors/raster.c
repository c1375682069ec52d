// Lays out a tile's window, and cuts triangles into the pieces of its columns.
#include "map/navmesh/floors/builder.h"

#include "base/turn.h"

#include <string.h>

enum { MAX_TILE_PIECES = 1 << 24, MAX_WINDOW = 2 * MAX_TILE_CELLS, MAX_DETAIL = 8 };

/// Between two samples, the outline can come about this many cells nearer to a corner than they do.
#define CHORD_ERROR 0.14

bool wend_sampling_init(wend_sampling *sampling, const wend_floor_body *body, int32_t side,
                        double detail) {
    const double wanted = max_double(min_double(body->radius / detail, body->height / 4.0),
                                     (double)body->radius / MAX_DETAIL);
    const double cells = ceil(side / wanted);
    const wend_turn slope = wend_turn_by(body->slope / 1000.0);
    *sampling = (wend_sampling){.body = *body, .cell = side / cells};
    sampling->reach = body->radius / sampling->cell + CHORD_ERROR;
    // A ramp of just the steepest slope must not fail for the rounding of its corners.
    sampling->rise = sampling->cell * slope.sine / slope.cosine * 1.005;
    const double sight = ceil(sampling->reach + 0.5);
    // A drop may lead down a bank that reaches as far out as the body is high.
    const double bank = min_double(min_int(body->drop, body->height), side / 4.0);
    const double leap = body_leaps(body)
                            ? ceil(max_double(body->jump_length, bank) / sampling->cell) + 3 * sight
                            : 0;
    if (cells > MAX_TILE_CELLS || cells < 4 || leap > cells ||
        cells + 2 * (sight + leap + 2) > MAX_WINDOW)
        return false;
    sampling->cells = (int32_t)cells;
    sampling->sight = (int32_t)sight;
    sampling->pad = (int32_t)(sight + 1 + leap);
    return true;
}

void wend_builder_begin(wend_builder *builder, const wend_sampling *sampling, wend_plane_box tile) {
    const int32_t width = sampling->cells + 1 + 2 * sampling->pad;
    const uint32_t count = (uint32_t)(width * width) + 1;
    if (memcmp(&builder->sampling.body, &sampling->body, sizeof sampling->body) != 0)
        builder->probe_count = 0;
    builder->status = WEND_OK;
    builder->sampling = *sampling;
    builder->width = width;
    builder->facet_count = builder->stamp = 0;
    builder->piece_count = builder->span_count = 1;
    wend_floor_plan_begin(&builder->plan, tile, sampling->cells);
    if (BUILDER_RESERVE(builder, builder->columns, builder->column_capacity, count))
        memset(builder->columns, 0, count * sizeof *builder->columns);
}

void wend_builder_release(wend_builder *builder) {
    wend_memory *memory = &builder->memory;
    RELEASE(memory, builder->columns, builder->column_capacity);
    RELEASE(memory, builder->facets, builder->facet_capacity);
    RELEASE(memory, builder->pieces, builder->piece_capacity);
    RELEASE(memory, builder->spans, builder->span_capacity);
    RELEASE(memory, builder->probes, builder->probe_capacity);
    RELEASE(memory, builder->knots, builder->knot_capacity);
    RELEASE(memory, builder->keys.keys, builder->keys.capacity);
    list_release(&builder->stack, memory);
    wend_floor_plan_release(&builder->plan, memory);
}

/// A triangle on its way through the rows.
typedef struct slicing {
    wend_builder *builder;
    const wend_facet *facet;
    wend_vec corners[3]; ///< In order of y. Heights count from `low`.
    wend_vec slopes[3];  ///< For each unit of y: from the first to the last, and the other two.
    int32_t low, high;
    bool is_steep;
} slicing;

/// What a triangle has in one row.
typedef struct row_slice {
    wend_vec points[5];
    uint32_t count;
    int32_t row, first, last; ///< The columns that it has in the window, from the facet's base.
} row_slice;

static wend_vec slope_between(wend_vec from, wend_vec to) {
    const double share = to.y > from.y ? 1 / (to.y - from.y) : 0;
    return (wend_vec){(to.x - from.x) * share, 1, (to.z - from.z) * share};
}

static wend_vec along_edge(wend_vec from, wend_vec slope, double y) {
    return (wend_vec){from.x + slope.x * (y - from.y), y, from.z + slope.z * (y - from.y)};
}

static wend_vec on_short_side(const slicing *s, double y) {
    return y < s->corners[1].y ? along_edge(s->corners[0], s->slopes[1], y)
                               : along_edge(s->corners[1], s->slopes[2], y);
}

static void slice_row(const slicing *s, row_slice *slice) {
    const wend_vec *corners = s->corners;
    const double low = max_double(slice->row, corners[0].y);
    const double high = min_double(slice->row + 1, corners[2].y);
    if (low == corners[0].y && high == corners[2].y) {
        memcpy(slice->points, corners, sizeof s->corners);
        slice->count = 3;
    } else {
        slice->points[0] = on_short_side(s, low);
        slice->points[1] = along_edge(corners[0], s->slopes[0], low);
        slice->points[2] = along_edge(corners[0], s->slopes[0], high);
        slice->points[3] = on_short_side(s, high);
        slice->points[4] = corners[1];
        slice->count = corners[1].y > low && corners[1].y < high ? 5 : 4;
    }
    double left = slice->points[0].x;
    double right = left;
    for (uint32_t i = 1; i < slice->count; i++) {
        left = min_double(left, slice->points[i].x);
        right = max_double(right, slice->points[i].x);
    }
    slice->first = max_int((int32_t)left, -s->facet->base.x);
    slice->last = min_int((int32_t)right, s->builder->width - 1 - s->facet->base.x);
}

static void fill_gentle_row(const slicing *s, const row_slice *slice, wend_piece *pieces) {
    const wend_vec2 gradient = s->facet->gradient;
    const double spread = (fabs(gradient.x) + fabs(gradient.y)) / 2;
    const double most = s->high - s->low;
    const double start = s->corners[0].z + gradient.y * (slice->row + 0.5 - s->corners[0].y) +
                         gradient.x * (0.5 - s->corners[0].x);
    for (int32_t x = slice->first; x <= slice->last; x++, pieces++) {
        const double z = start + gradient.x * x;
        pieces->low = s->low + (int32_t)clamp_double(z - spread, 0, most);
        pieces->high = s->low + (int32_t)(clamp_double(z, 0, most) + 0.5);
    }
}

/// The highest and lowest points in each column lie on the slice's edges.
static void fill_steep_row(const slicing *s, const row_slice *slice, wend_piece *pieces) {
    for (int32_t i = 0; i <= slice->last - slice->first; i++)
        pieces[i] = (wend_piece){.low = s->high, .high = s->low};
    for (uint32_t i = 0, before = slice->count - 1; i < slice->count; before = i++) {
        const bool runs_right = slice->points[before].x <= slice->points[i].x;
        const wend_vec from = slice->points[runs_right ? before : i];
        const wend_vec to = slice->points[runs_right ? i : before];
        const int32_t start = (int32_t)from.x;
        const int32_t end = (int32_t)to.x;
        const double slope = start < end ? (to.z - from.z) / (to.x - from.x) : 0;
        for (int32_t x = max_int(start, slice->first); x <= min_int(end, slice->last); x++) {
            const double enters = x == start ? from.z : from.z + slope * (x - from.x);
            const double leaves = x == end ? to.z : from.z + slope * (x + 1 - from.x);
            wend_piece *piece = &pieces[x - slice->first];
            piece->low = min_int(piece->low, s->low + (int32_t)(min_double(enters, leaves) + 0.5));
            piece->high =
                max_int(piece->high, s->low + (int32_t)(max_double(enters, leaves) + 0.5));
        }
    }
}

static void add_row(const slicing *s, int32_t row) {
    wend_builder *builder = s->builder;
    row_slice slice;
    slice.row = row;
    slice_row(s, &slice);
    if (slice.first > slice.last)
        return;
    const uint32_t end = builder->piece_count + (uint32_t)(slice.last - slice.first + 1);
    if (end > MAX_TILE_PIECES)
        builder->status = WEND_ERROR_LIMIT;
    if (!BUILDER_RESERVE(builder, builder->pieces, builder->piece_capacity, end))
        return;
    wend_piece *pieces = builder->pieces;
    if (s->is_steep)
        fill_steep_row(s, &slice, pieces + builder->piece_count);
    else
        fill_gentle_row(s, &slice, pieces + builder->piece_count);
    wend_column *column =
        builder_column(builder, s->facet->base.x + slice.first, s->facet->base.y + row);
    for (uint32_t i = builder->piece_count; i < end; i++, column++) {
        pieces[i].facet = builder->facet_count - 1;
        pieces[i].next = column->pieces;
        column->pieces = i;
    }
    builder->piece_count = end;
}

static void order_corners(wend_vec *one, wend_vec *other) {
    const wend_vec first = *one;
    if (first.y > other->y) {
        *one = *other;
        *other = first;
    }
}

/// Sets the facet's place in the window, and the corners. This is exact, as a tile's side is a
/// power of two.
static void place_facet(slicing *s, wend_facet *facet, const wend_coord corners[3]) {
    const wend_builder *builder = s->builder;
    const double shift = builder->sampling.pad + 0.5;
    wend_vec2 min = {HUGE_VAL, HUGE_VAL};
    wend_vec2 max = {-HUGE_VAL, -HUGE_VAL};
    for (uint32_t i = 0; i < 3; i++) {
        const wend_vec2 at = plan_sample(&builder->plan, plane_vec(coord2_of(corners[i])));
        facet->corners[i] = (wend_vec2){at.x + shift, at.y + shift};
        min = (wend_vec2){min_double(min.x, at.x + shift), min_double(min.y, at.y + shift)};
        max = (wend_vec2){max_double(max.x, at.x + shift), max_double(max.y, at.y + shift)};
    }
    facet->base = (wend_coord2){(int32_t)min.x, (int32_t)min.y};
    facet->base.x -= facet->base.x > min.x;
    facet->base.y -= facet->base.y > min.y;
    facet->min = vec2_minus(min, plane_vec(facet->base));
    facet->max = vec2_minus(max, plane_vec(facet->base));
    for (uint32_t i = 0; i < 3; i++) {
        facet->corners[i] = vec2_minus(facet->corners[i], plane_vec(facet->base));
        s->corners[i] = (wend_vec){facet->corners[i].x, facet->corners[i].y, corners[i].z - s->low};
    }
}

void wend_builder_add(wend_builder *builder, const wend_coord corners[3], wend_terrain terrain,
                      bool is_ground) {
    if (!BUILDER_RESERVE(builder, builder->facets, builder->facet_capacity,
                         builder->facet_count + 1))
        return;
    wend_facet *facet = &builder->facets[builder->facet_count++];
    slicing s = {.builder = builder,
                 .facet = facet,
                 .low = min_int(corners[0].z, min_int(corners[1].z, corners[2].z)),
                 .high = max_int(corners[0].z, max_int(corners[1].z, corners[2].z))};
    place_facet(&s, facet, corners);
    const wend_vec u = vec_minus(s.corners[1], s.corners[0]);
    const wend_vec v = vec_minus(s.corners[2], s.corners[0]);
    const wend_vec2 lean = {u.z * v.y - u.y * v.z, u.x * v.z - u.z * v.x};
    const double area = u.x * v.y - u.y * v.x;
    const double rise = builder->sampling.rise;
    s.is_steep = area == 0 || vec2_dot(lean, lean) > rise * rise * area * area;
    facet->gradient =
        fabs(area) < 1e-6 && s.is_steep ? (wend_vec2){0} : vec2_scaled(lean, 1 / area);
    facet->z = corners[0].z;
    facet->is_walkable = is_ground && !s.is_steep;
    facet->has_lines = false;
    facet->terrain = terrain;
    order_corners(&s.corners[0], &s.corners[1]);
    order_corners(&s.corners[1], &s.corners[2]);
    order_corners(&s.corners[0], &s.corners[1]);
    if (facet->max.y >= 1) {
        s.slopes[0] = slope_between(s.corners[0], s.corners[2]);
        s.slopes[1] = slope_between(s.corners[0], s.corners[1]);
        s.slopes[2] = slope_between(s.corners[1], s.corners[2]);
    }
    const int32_t last = min_int((int32_t)facet->max.y, builder->width - 1 - facet->base.y);
    for (int32_t row = max_int(0, -facet->base.y); row <= last && builder->status == WEND_OK; row++)
        add_row(&s, row);
}

void wend_facet_find_lines(wend_facet *facet) {
    const wend_vec2 *corners = facet->corners;
    const bool is_clockwise =
        vec2_cross(vec2_minus(corners[1], corners[0]), vec2_minus(corners[2], corners[0])) < 0;
    for (uint32_t i = 0; i < 3; i++) {
        const wend_vec2 left =
            vec2_right(vec2_direction(vec2_minus(corners[(i + 1) % 3], corners[i])));
        facet->normals[i] = vec2_scaled(left, is_clockwise ? 1 : -1);
        facet->offsets[i] = max_double(vec2_dot(facet->normals[i], corners[i]),
                                       vec2_dot(facet->normals[i], corners[(i + 2) % 3]));
    }
    facet->run = vec2_is_zero(facet->gradient) ? 0 : 1 / vec2_length(facet->gradient);
    facet->has_lines = true;
}
