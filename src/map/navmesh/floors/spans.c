// Finds the tops in each column that a body can stand on, and joins those that it can walk between.
#include "map/navmesh/floors/builder.h"

#include <string.h>

/// Rounding leaves surfaces that meet this many quanta apart.
enum { HEIGHT_PLAY = 2, FEW_PIECES = 24 };

static double facet_spread(const wend_facet *facet) {
    return (fabs(facet->gradient.x) + fabs(facet->gradient.y)) / 2 + HEIGHT_PLAY;
}

/// Makes the keys a column's pieces, in order of their tops.
static void sort_pieces(wend_builder *builder, uint32_t first) {
    wend_ranked *keys = &builder->keys;
    uint32_t count = 0;
    for (uint32_t i = first; i; i = builder->pieces[i].next) {
        if (!BUILDER_RESERVE(builder, keys->keys, keys->capacity, count + 1))
            break;
        const uint64_t key = (uint64_t)(builder->pieces[i].high + PLANE_LIMIT) << 32 | i;
        uint32_t at = count++;
        for (; at > 0 && count <= FEW_PIECES && keys->keys[at - 1] > key; at--)
            keys->keys[at] = keys->keys[at - 1];
        keys->keys[at] = key;
    }
    if (count > FEW_PIECES)
        wend_sort(keys->keys, count);
    keys->count = count;
}

/// The walkable pieces whose tops are highest, under the top of a solid.
typedef struct solid_top {
    int32_t ground; ///< Or INT32_MIN.
    wend_vec2 rises;
    uint32_t terrain;
} solid_top;

/// The solid is the first `count` sorted pieces. The order of those with one top does not matter.
static solid_top read_top(const wend_builder *builder, uint32_t count, int32_t lowest) {
    solid_top top = {.ground = INT32_MIN};
    for (uint32_t i = count; i-- > 0;) {
        const wend_piece *piece = &builder->pieces[(uint32_t)builder->keys.keys[i]];
        const wend_facet *facet = &builder->facets[piece->facet];
        if (piece->high < lowest)
            break;
        if (!facet->is_walkable)
            continue;
        lowest = top.ground = piece->high;
        top.terrain = max_uint(top.terrain, facet->terrain);
        top.rises.x = max_double(top.rises.x, fabs(facet->gradient.x));
        top.rises.y = max_double(top.rises.y, fabs(facet->gradient.y));
    }
    return top;
}

/// A top is ground if a walkable piece lies within a step of it.
static void find_column_spans(wend_builder *builder, int32_t x, int32_t y) {
    const wend_floor_body *body = &builder->sampling.body;
    const int32_t depth = body->step + (int32_t)builder->sampling.rise + HEIGHT_PLAY;
    sort_pieces(builder, builder_column(builder, x, y)->pieces);
    if (!BUILDER_RESERVE(builder, builder->spans, builder->span_capacity,
                         builder->span_count + builder->keys.count))
        return;
    int32_t ceiling = PLANE_LIMIT;
    for (uint32_t count = builder->keys.count; count > 0; count--) {
        const wend_piece *piece = &builder->pieces[(uint32_t)builder->keys.keys[count - 1]];
        const int32_t above = ceiling;
        ceiling = min_int(ceiling, piece->low);
        if (above - piece->high < body->height)
            continue;
        const solid_top top = read_top(builder, count, piece->high - depth);
        const int32_t spread = (int32_t)((top.rises.x + top.rises.y) / 2) + HEIGHT_PLAY;
        if (top.ground == INT32_MIN || piece->high - top.ground > body->step + spread)
            continue;
        wend_span *span = &builder->spans[builder->span_count++];
        memset(span, 0, sizeof *span);
        span->z = piece->high - top.ground <= spread ? top.ground : piece->high;
        span->ceiling = above;
        span->x = (uint16_t)x;
        span->y = (uint16_t)y;
        span->rises[0] = (int32_t)top.rises.x;
        span->rises[1] = (int32_t)top.rises.y;
        span->terrain = (wend_terrain)top.terrain;
    }
}

static bool can_walk_between(const wend_builder *builder, const wend_span *a, const wend_span *b,
                             uint32_t axis) {
    const wend_floor_body *body = &builder->sampling.body;
    // Where a slope ends in a column, the sample has the height of that end.
    const int32_t rise =
        (3 * max_int(a->rises[axis], b->rises[axis]) + max_int(a->rises[!axis], b->rises[!axis])) /
            2 +
        HEIGHT_PLAY;
    return abs(a->z - b->z) <= max_int(body->step, rise) + HEIGHT_PLAY &&
           min_int(a->ceiling, b->ceiling) - max_int(a->z, b->z) >= body->height;
}

static void join_span(wend_builder *builder, uint32_t index) {
    wend_span *span = &builder->spans[index];
    for (uint32_t axis = 0; axis < 2; axis++) {
        if ((axis ? span->y : span->x) + 1 == builder->width)
            continue;
        const wend_column *column =
            builder_column(builder, span->x + !axis, span->y + (int32_t)axis);
        for (uint32_t other = column->spans; other < column[1].spans; other++)
            if (can_walk_between(builder, span, &builder->spans[other], axis)) {
                span->next[axis] = other;
                builder->spans[other].next[axis + 2] = index;
                break;
            }
    }
}

/// How far a facet goes on from a point in a direction. Returns -1 if it does not lie that way.
static double facet_extent(wend_facet *facet, wend_vec2 point, wend_vec2 way) {
    double enters = -1;
    double leaves = 0.5;
    if (!facet->has_lines)
        wend_facet_find_lines(facet);
    for (uint32_t i = 0; i < 3; i++) {
        const double inside = facet->offsets[i] - vec2_dot(facet->normals[i], point) + 1e-6;
        const double speed = vec2_dot(facet->normals[i], way);
        if (speed > 0)
            leaves = min_double(leaves, inside / speed);
        else if (speed < 0)
            enters = max_double(enters, inside / speed);
        else if (inside < 0)
            return -1;
    }
    return enters <= leaves ? leaves : -1;
}

static int8_t find_ledge(wend_builder *builder, const wend_span *span, wend_coord2 way) {
    const wend_floor_body *body = &builder->sampling.body;
    const wend_piece *pieces = builder->pieces;
    for (uint32_t i = builder_column(builder, span->x + way.x, span->y + way.y)->pieces; i;
         i = pieces[i].next)
        if (pieces[i].high > span->z + body->step && pieces[i].low < span->z + body->height)
            return NO_LEDGE;
    double extent = -1;
    for (uint32_t i = builder_column(builder, span->x, span->y)->pieces; i; i = pieces[i].next) {
        wend_facet *facet = &builder->facets[pieces[i].facet];
        const wend_vec2 point = {span->x - facet->base.x + 0.5, span->y - facet->base.y + 0.5};
        if (facet->is_walkable && abs(pieces[i].high - span->z) <= body->step + facet_spread(facet))
            extent = max_double(extent, facet_extent(facet, point, plane_vec(way)));
    }
    return (int8_t)floor(extent * LEDGE_UNIT + 0.5);
}

void wend_builder_find_spans(wend_builder *builder) {
    const int32_t width = builder->width;
    if (!BUILDER_RESERVE(builder, builder->spans, builder->span_capacity, 1))
        return;
    builder->spans[0] = (wend_span){0};
    for (int32_t y = 0; y < width; y++)
        for (int32_t x = 0; x < width; x++) {
            wend_column *column = builder_column(builder, x, y);
            column->spans = builder->span_count;
            if (column->pieces)
                find_column_spans(builder, x, y);
        }
    builder_column(builder, 0, width)->spans = builder->span_count;
    for (uint32_t i = 1; i < builder->span_count; i++) {
        wend_span *span = &builder->spans[i];
        join_span(builder, i);
        const bool is_inner =
            span->x > 0 && span->y > 0 && span->x < width - 1 && span->y < width - 1;
        for (uint32_t way = 0; way < 4; way++)
            span->ledges[way] =
                (int8_t)(span->next[way] || !is_inner ? NO_LEDGE
                                                      : find_ledge(builder, span, span_ways[way]));
    }
}
