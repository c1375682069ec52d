// The coordinates of a map's cells: their range, its seams (the edges where it wraps around), and
// the shifted lines of hexes.
#ifndef WEND_MAP_LATTICE_H
#define WEND_MAP_LATTICE_H

#include "base/compass.h"
#include "base/numbers.h"
#include "wend/grid.h"

#include <stdlib.h>

/// The core's internal coordinates for a place. On a grid or in a volume it counts from the map's
/// first cell, so that a step cannot overflow. On other maps it is the place itself.
typedef struct wend_coord {
    int32_t x, y, z;
} wend_coord;

/// The places from `min` to `max`, both included. It is empty if `min` is above `max` on any axis.
typedef struct wend_coord_box {
    wend_coord min, max;
} wend_coord_box;

#define EVERYWHERE                                                                                 \
    ((wend_coord_box){{INT32_MIN, INT32_MIN, INT32_MIN}, {INT32_MAX, INT32_MAX, INT32_MAX}})

#define NOWHERE ((wend_coord_box){EVERYWHERE.max, EVERYWHERE.min})

typedef struct wend_lattice {
    wend_place first;
    wend_coord size; ///< Zeros on a map that has no fixed cells.
    /// A cell's side lengths divided by its width. They differ from 1 only in a volume.
    wend_vec shape;
    wend_tiling tiling;
    bool wrap_x, wrap_y;
} wend_lattice;

static inline bool coord_equals(wend_coord a, wend_coord b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static inline wend_coord coord_plus(wend_coord a, wend_coord b) {
    return (wend_coord){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline wend_coord coord_minus(wend_coord a, wend_coord b) {
    return (wend_coord){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline wend_coord coord_above(wend_coord coord, int32_t rise) {
    return (wend_coord){coord.x, coord.y, coord.z + rise};
}

static inline wend_vec coord_vec(wend_coord coord) {
    return (wend_vec){coord.x, coord.y, coord.z};
}

/// Orders places layer by layer and row by row.
static inline bool coord_precedes(wend_coord a, wend_coord b) {
    if (a.z != b.z)
        return a.z < b.z;
    return a.y != b.y ? a.y < b.y : a.x < b.x;
}

static inline wend_coord_box coord_box_of(wend_coord coord) {
    return (wend_coord_box){coord, coord};
}

static inline bool coord_box_is_empty(wend_coord_box box) {
    return box.min.x > box.max.x || box.min.y > box.max.y || box.min.z > box.max.z;
}

static inline wend_coord coord_box_sides(wend_coord_box box) {
    return coord_plus(coord_minus(box.max, box.min), (wend_coord){1, 1, 1});
}

static inline uint64_t coord_box_cells(wend_coord_box box) {
    if (coord_box_is_empty(box))
        return 0;
    const wend_coord sides = coord_box_sides(box);
    return (uint64_t)sides.x * (uint64_t)sides.y * (uint64_t)sides.z;
}

static inline bool coord_box_holds(wend_coord_box box, wend_coord coord) {
    return coord.x >= box.min.x && coord.x <= box.max.x && coord.y >= box.min.y &&
           coord.y <= box.max.y && coord.z >= box.min.z && coord.z <= box.max.z;
}

static inline wend_coord coord_least(wend_coord a, wend_coord b) {
    return (wend_coord){min_int(a.x, b.x), min_int(a.y, b.y), min_int(a.z, b.z)};
}

static inline wend_coord coord_most(wend_coord a, wend_coord b) {
    return (wend_coord){max_int(a.x, b.x), max_int(a.y, b.y), max_int(a.z, b.z)};
}

static inline wend_coord_box coord_box_overlap(wend_coord_box a, wend_coord_box b) {
    return (wend_coord_box){coord_most(a.min, b.min), coord_least(a.max, b.max)};
}

static inline bool coord_boxes_meet(wend_coord_box a, wend_coord_box b) {
    return !coord_box_is_empty(coord_box_overlap(a, b));
}

static inline wend_coord_box coord_box_union(wend_coord_box a, wend_coord_box b) {
    return (wend_coord_box){coord_least(a.min, b.min), coord_most(a.max, b.max)};
}

static inline wend_coord_box coord_box_grown(wend_coord_box box, wend_coord by) {
    return (wend_coord_box){coord_minus(box.min, by), coord_plus(box.max, by)};
}

/// The place of `box` that is nearest to `coord`.
static inline wend_coord coord_box_clamp(wend_coord_box box, wend_coord coord) {
    return coord_most(box.min, coord_least(box.max, coord));
}

/// Moves to a box's next place, row by row and layer by layer. Returns false after the last.
static inline bool coord_box_next(wend_coord_box box, wend_coord *coord) {
    if (coord->x < box.max.x)
        coord->x++;
    else if (coord->y < box.max.y)
        *coord = (wend_coord){box.min.x, coord->y + 1, coord->z};
    else if (coord->z < box.max.z)
        *coord = (wend_coord){box.min.x, box.min.y, coord->z + 1};
    else
        return false;
    return true;
}

/// Runs the statement that follows for each place of a box. `break` works in it.
// NOLINTBEGIN(bugprone-macro-parentheses): `coord` is a name that it declares.
#define FOR_EACH_COORD(coord, box)                                                                 \
    for (wend_coord coord = (box).min, *coord##_more = coord_box_is_empty(box) ? NULL : &coord;    \
         coord##_more; coord##_more = coord_box_next(box, &coord) ? &coord : NULL)

// NOLINTEND(bugprone-macro-parentheses)

static inline wend_coord_box lattice_box(const wend_lattice *lattice) {
    return (wend_coord_box){{0, 0, 0}, coord_minus(lattice->size, (wend_coord){1, 1, 1})};
}

static inline bool lattice_holds(const wend_lattice *lattice, wend_coord coord) {
    return (uint32_t)coord.x < (uint32_t)lattice->size.x &&
           (uint32_t)coord.y < (uint32_t)lattice->size.y &&
           (uint32_t)coord.z < (uint32_t)lattice->size.z;
}

static inline int32_t wrap_coordinate(int32_t value, int32_t size) {
    // NOLINTNEXTLINE(clang-analyzer-core.DivideZero): a side is at least 1.
    return (uint32_t)value < (uint32_t)size ? value : (value % size + size) % size;
}

/// Brings a place that is past a seam back onto the map.
static inline wend_coord lattice_wrap(const wend_lattice *lattice, wend_coord coord) {
    if (lattice->wrap_x)
        coord.x = wrap_coordinate(coord.x, lattice->size.x);
    if (lattice->wrap_y)
        coord.y = wrap_coordinate(coord.y, lattice->size.y);
    return coord;
}

/// Whether a step from this cell may cross a seam.
static inline bool lattice_on_seam(const wend_lattice *lattice, wend_coord coord) {
    return (lattice->wrap_x && (coord.x == 0 || coord.x == lattice->size.x - 1)) ||
           (lattice->wrap_y && (coord.y == 0 || coord.y == lattice->size.y - 1));
}

static inline bool tiling_has_rows(wend_tiling tiling) {
    return tiling == WEND_HEX_ODD_R || tiling == WEND_HEX_EVEN_R;
}

static inline bool tiling_has_columns(wend_tiling tiling) {
    return tiling == WEND_HEX_ODD_Q || tiling == WEND_HEX_EVEN_Q;
}

/// Whether cells have a side that faces a direction.
static inline bool lattice_has_side(const wend_lattice *lattice, uint32_t direction) {
    if (lattice->tiling == WEND_SQUARES)
        return direction % 2 == 0;
    return direction % 4 != (tiling_has_rows(lattice->tiling) ? WEND_NORTH : WEND_EAST);
}

/// 1 if a place's row or column is one of the shifted ones, else 0.
static inline int32_t tiling_shift(wend_tiling tiling, uint32_t x, uint32_t y) {
    uint32_t line = tiling_has_rows(tiling) ? y : x;
    bool even = tiling == WEND_HEX_EVEN_R || tiling == WEND_HEX_EVEN_Q;
    return tiling == WEND_SQUARES ? 0 : (int32_t)((line + even) % 2);
}

static inline int32_t lattice_shift(const wend_lattice *lattice, wend_coord coord) {
    return tiling_shift(lattice->tiling, (uint32_t)coord.x + (uint32_t)lattice->first.x,
                        (uint32_t)coord.y + (uint32_t)lattice->first.y);
}

/// The offset from one cell to another; with `shortest`, across any seam that makes it shorter.
/// Along a line of hexes it counts half cells.
wend_coord wend_lattice_offset(const wend_lattice *lattice, wend_coord from, wend_coord to,
                               bool shortest);

/// The adjacent cell in a compass direction, which may be off the map. A hex has only six.
wend_coord wend_lattice_walk(const wend_lattice *lattice, wend_coord coord,
                             wend_direction direction);

/// The set of offsets, as directions on squares, at which a hex's neighbours lie.
uint32_t wend_lattice_neighbors(const wend_lattice *lattice, wend_coord coord);

/// Cuts a box that may run past the edges into the parts that are on the map, of which there are
/// more than one only across a seam. Returns their count.
uint32_t wend_lattice_clip(const wend_lattice *lattice, wend_coord_box box,
                           wend_coord_box parts[4]);

#endif
