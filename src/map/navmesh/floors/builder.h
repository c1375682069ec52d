// Makes a tile's plan from triangles. They are cut into *pieces* by a grid of columns, with a
// *sample* in the middle of each, and the tops that a body can stand on become *spans*. Each span's
// distance to the true triangles tells whether the body fits there, and where between two samples
// the ground ends. So walls are placed far more finely than the grid.
//
// The grid is a *window* that reaches past the tile. Nothing depends on where the window lies, so
// two tiles agree on their border. Lengths are in cells, and heights in quanta.
#ifndef WEND_MAP_NAVMESH_FLOORS_BUILDER_H
#define WEND_MAP_NAVMESH_FLOORS_BUILDER_H

#include "base/sort.h"
#include "map/census.h"
#include "map/navmesh/floors/plan.h"

/// How the triangles are sampled for a body.
typedef struct wend_sampling {
    wend_floor_body body;
    int32_t cells; ///< Along a tile's side.
    int32_t sight; ///< A span's clearance depends on the columns this near.
    int32_t pad;   ///< The window has so many more columns on each side.
    double cell;   ///< In quanta.
    double reach;  ///< The body's radius, with room for the error of interpolating.
    double rise;   ///< The most that walkable ground rises in one cell.
} wend_sampling;

/// A triangle, measured from the corner of its first column.
typedef struct wend_facet {
    wend_coord2 base;
    wend_vec2 corners[3];
    wend_vec2 min, max;
    wend_vec2 gradient; ///< It is zero for one that is upright.
    double z;           ///< Of its first corner.
    double run; ///< In cells, for each quantum that it rises; or 0. It is found with the lines.
    /// It lies behind each of three lines, as seen from above. They are found when first needed.
    wend_vec2 normals[3];
    double offsets[3];
    bool has_lines, is_walkable;
    wend_terrain terrain;
} wend_facet;

/// What a triangle has in one column. The `high` of one that is not steep is taken at the sample.
typedef struct wend_piece {
    int32_t low, high;
    uint32_t facet;
    uint32_t next; ///< In its column, or 0.
} wend_piece;

enum { NO_LEDGE = INT8_MAX, LEDGE_UNIT = 64 };

/// Directions go counter-clockwise from +x.
static const wend_coord2 span_ways[4] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};

/// Span 0 stands for none.
typedef struct wend_span {
    int32_t z, ceiling;
    int32_t lift;     ///< A body stands this much higher, on the steps that its rim is over.
    uint32_t next[4]; ///< The span that a body walks to in each direction.
    uint32_t mark;
    float clearance;
    uint16_t x, y;
    int32_t rises[2]; ///< Of its ground in one cell, along x and y.
    /// Where `next` is 0: how far its ground goes on, in 64ths; or NO_LEDGE if a wall ends it.
    int8_t ledges[4];
    uint8_t nearness; ///< Above 0 if something may come within reach.
    wend_terrain terrain;
} wend_span;

typedef struct wend_column {
    uint32_t pieces; ///< The first, or 0.
    uint32_t spans;  ///< Its own run from here up to the next column's, highest first.
    uint32_t owner;  ///< The span of the sheet in hand, or 0.
    uint8_t traced;  ///< See contour.c.
    wend_terrain terrain;
} wend_column;

/// A column near a span, which is reached from an earlier one.
typedef struct wend_probe {
    wend_coord2 way;
    uint16_t parent, direction;
    double least; ///< Nothing in it, or after it, is nearer.
    double climb; ///< Ground there that is higher than the span by more is in the way.
} wend_probe;

/// A point of an outline that is being simplified.
typedef struct wend_knot {
    wend_coord2 at, traced;
    uint32_t before, after; ///< Among those that are left.
    uint32_t following;     ///< As it was traced.
    bool is_fixed, is_gone;
} wend_knot;

/// Set `memory`, and initialise the other members to zero.
typedef struct wend_builder {
    wend_memory memory;
    wend_status status; ///< Once this is an error, every step does nothing.
    wend_sampling sampling;
    int32_t width; ///< Of the window, in columns.
    uint32_t stamp;
    wend_column *columns;
    wend_facet *facets;
    wend_piece *pieces;
    wend_span *spans;
    wend_probe *probes;
    wend_knot *knots;
    uint32_t facet_count, piece_count, span_count, probe_count, knot_count;
    uint32_t column_capacity, facet_capacity, piece_capacity, span_capacity, probe_capacity;
    uint32_t knot_capacity;
    wend_ranked keys;
    wend_list stack;
    wend_floor_plan plan;
} wend_builder;

/// Returns false if a tile of that side would need too many cells.
bool wend_sampling_init(wend_sampling *sampling, const wend_floor_body *body, int32_t side,
                        double detail);

// The steps, in order.
void wend_builder_begin(wend_builder *builder, const wend_sampling *sampling, wend_plane_box tile);
/// `is_ground` is false for a triangle that only blocks.
void wend_builder_add(wend_builder *builder, const wend_coord corners[3], wend_terrain terrain,
                      bool is_ground);
void wend_builder_find_spans(wend_builder *builder);
void wend_builder_measure_clearance(wend_builder *builder);
void wend_builder_cut_sheets(wend_builder *builder);

void wend_builder_release(wend_builder *builder);

/// Adds to the plan the loops round the columns within `box` that have INSIDE_OUTLINE, and clears
/// that. They end at the border of `limits`.
void wend_builder_trace(wend_builder *builder, wend_plane_box box, wend_plane_box limits,
                        int32_t terrain);

enum { INSIDE_OUTLINE = 16 };

/// Drops and moves knots. The ground on their left only shrinks, and no passage closes.
void wend_builder_simplify(wend_builder *builder);

/// Adds the leaps from the edges of the sheet in hand.
void wend_builder_find_leaps(wend_builder *builder, const wend_sheet *sheet);

void wend_facet_find_lines(wend_facet *facet);

/// The least distance from a point to a column's pieces that lie between two heights, if that is
/// below `least`; or else `least`.
double wend_column_distance(wend_builder *builder, wend_coord2 column, wend_vec2 point,
                            int32_t bottom, int32_t top, double least);

static inline wend_column *builder_column(const wend_builder *builder, int32_t x, int32_t y) {
    return &builder->columns[y * builder->width + x];
}

static inline bool span_is_open(const wend_builder *builder, const wend_span *span) {
    return (double)span->clearance >= builder->sampling.reach;
}

static inline bool body_leaps(const wend_floor_body *body) {
    return body->drop > body->step || body->jump_length > 0 || body->jump_height > body->step;
}

/// From the window's samples to the lattice.
static inline wend_coord2 builder_point(const wend_builder *builder, wend_vec2 sample) {
    const double pad = builder->sampling.pad;
    return plan_point(&builder->plan, (wend_vec2){sample.x - pad, sample.y - pad});
}

/// Notes a lack of memory unless `room` is true, and returns whether the builder can go on.
static inline bool builder_has(wend_builder *builder, bool room) {
    if (!room && builder->status == WEND_OK)
        builder->status = WEND_ERROR_MEMORY;
    return builder->status == WEND_OK;
}

#define BUILDER_RESERVE(builder, array, capacity, needed)                                          \
    builder_has(builder, RESERVE(&(builder)->memory, array, capacity, needed))

#endif
