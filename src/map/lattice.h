// The coordinates of a map's cells: their range, its seams, and the shifted lines of hexes.
#ifndef WEND_MAP_LATTICE_H
#define WEND_MAP_LATTICE_H

#include "base/compass.h"
#include "base/numbers.h"
#include "wend/grid.h"

#include <stdlib.h>

/// A place as the core names it. On a grid or in a volume it counts from the map's first cell, so
/// that a step cannot overflow. On other maps it is the place itself.
typedef struct wend_site {
    int32_t x, y, z;
} wend_site;

/// The sites from `min` to `max`, both included. It is empty if they cross.
typedef struct wend_block {
    wend_site min, max;
} wend_block;

#define EVERYWHERE                                                                                 \
    ((wend_block){{INT32_MIN, INT32_MIN, INT32_MIN}, {INT32_MAX, INT32_MAX, INT32_MAX}})

#define NOWHERE ((wend_block){EVERYWHERE.max, EVERYWHERE.min})

typedef struct wend_lattice {
    wend_place first;
    wend_site size; ///< Zeros on a map that has no fixed cells.
    wend_vec shape; ///< A cell's sides, over its width. Only a volume's are not 1.
    wend_tiling tiling;
    bool wrap_x, wrap_y;
} wend_lattice;

static inline bool site_equals(wend_site a, wend_site b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static inline wend_site site_plus(wend_site a, wend_site b) {
    return (wend_site){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline wend_site site_minus(wend_site a, wend_site b) {
    return (wend_site){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline wend_site site_above(wend_site site, int32_t rise) {
    return (wend_site){site.x, site.y, site.z + rise};
}

static inline wend_vec site_vec(wend_site site) {
    return (wend_vec){site.x, site.y, site.z};
}

/// Orders sites layer by layer and row by row.
static inline bool site_precedes(wend_site a, wend_site b) {
    if (a.z != b.z)
        return a.z < b.z;
    return a.y != b.y ? a.y < b.y : a.x < b.x;
}

static inline wend_block block_of(wend_site site) {
    return (wend_block){site, site};
}

static inline bool block_is_empty(wend_block block) {
    return block.min.x > block.max.x || block.min.y > block.max.y || block.min.z > block.max.z;
}

static inline wend_site block_sides(wend_block block) {
    return site_plus(site_minus(block.max, block.min), (wend_site){1, 1, 1});
}

static inline uint64_t block_cells(wend_block block) {
    if (block_is_empty(block))
        return 0;
    const wend_site sides = block_sides(block);
    return (uint64_t)sides.x * (uint64_t)sides.y * (uint64_t)sides.z;
}

static inline bool block_holds(wend_block block, wend_site site) {
    return site.x >= block.min.x && site.x <= block.max.x && site.y >= block.min.y &&
           site.y <= block.max.y && site.z >= block.min.z && site.z <= block.max.z;
}

static inline wend_site site_least(wend_site a, wend_site b) {
    return (wend_site){min_int(a.x, b.x), min_int(a.y, b.y), min_int(a.z, b.z)};
}

static inline wend_site site_most(wend_site a, wend_site b) {
    return (wend_site){max_int(a.x, b.x), max_int(a.y, b.y), max_int(a.z, b.z)};
}

static inline wend_block block_overlap(wend_block a, wend_block b) {
    return (wend_block){site_most(a.min, b.min), site_least(a.max, b.max)};
}

static inline bool blocks_meet(wend_block a, wend_block b) {
    return !block_is_empty(block_overlap(a, b));
}

static inline wend_block block_union(wend_block a, wend_block b) {
    return (wend_block){site_least(a.min, b.min), site_most(a.max, b.max)};
}

static inline wend_block block_grown(wend_block block, wend_site by) {
    return (wend_block){site_minus(block.min, by), site_plus(block.max, by)};
}

/// The site of `block` that is nearest to `site`.
static inline wend_site block_clamp(wend_block block, wend_site site) {
    return site_most(block.min, site_least(block.max, site));
}

/// Moves to a block's next site, row by row and layer by layer. Returns false after the last.
static inline bool block_next(wend_block block, wend_site *site) {
    if (site->x < block.max.x)
        site->x++;
    else if (site->y < block.max.y)
        *site = (wend_site){block.min.x, site->y + 1, site->z};
    else if (site->z < block.max.z)
        *site = (wend_site){block.min.x, block.min.y, site->z + 1};
    else
        return false;
    return true;
}

/// Runs the statement that follows for each site of a block. `break` works in it.
// NOLINTBEGIN(bugprone-macro-parentheses): `site` is a name that it declares.
#define FOR_EACH_SITE(site, block)                                                                 \
    for (wend_site site = (block).min, *site##_more = block_is_empty(block) ? NULL : &site;        \
         site##_more; site##_more = block_next(block, &site) ? &site : NULL)

// NOLINTEND(bugprone-macro-parentheses)

static inline wend_block lattice_block(const wend_lattice *lattice) {
    return (wend_block){{0, 0, 0}, site_minus(lattice->size, (wend_site){1, 1, 1})};
}

static inline bool lattice_holds(const wend_lattice *lattice, wend_site site) {
    return (uint32_t)site.x < (uint32_t)lattice->size.x &&
           (uint32_t)site.y < (uint32_t)lattice->size.y &&
           (uint32_t)site.z < (uint32_t)lattice->size.z;
}

static inline int32_t wrap_coordinate(int32_t value, int32_t size) {
    // NOLINTNEXTLINE(clang-analyzer-core.DivideZero): a side is at least 1.
    return (uint32_t)value < (uint32_t)size ? value : (value % size + size) % size;
}

/// Brings a site that is past a seam back onto the map.
static inline wend_site lattice_wrap(const wend_lattice *lattice, wend_site site) {
    if (lattice->wrap_x)
        site.x = wrap_coordinate(site.x, lattice->size.x);
    if (lattice->wrap_y)
        site.y = wrap_coordinate(site.y, lattice->size.y);
    return site;
}

/// Whether a step from this cell may cross a seam.
static inline bool lattice_on_seam(const wend_lattice *lattice, wend_site site) {
    return (lattice->wrap_x && (site.x == 0 || site.x == lattice->size.x - 1)) ||
           (lattice->wrap_y && (site.y == 0 || site.y == lattice->size.y - 1));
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

static inline int32_t lattice_shift(const wend_lattice *lattice, wend_site site) {
    return tiling_shift(lattice->tiling, (uint32_t)site.x + (uint32_t)lattice->first.x,
                        (uint32_t)site.y + (uint32_t)lattice->first.y);
}

/// The offset from one cell to another; with `shortest`, across any seam that makes it shorter.
/// Along a line of hexes it counts half cells.
wend_site wend_lattice_offset(const wend_lattice *lattice, wend_site from, wend_site to,
                              bool shortest);

/// The cell next door in a compass direction, which may be off the map. A hex has only six.
wend_site wend_lattice_walk(const wend_lattice *lattice, wend_site site, wend_direction direction);

/// The set of offsets, as directions on squares, at which a hex's neighbours lie.
uint32_t wend_lattice_neighbors(const wend_lattice *lattice, wend_site site);

/// Cuts a block that may run past the edges into the parts that are on the map, of which there are
/// more than one only across a seam. Returns their count.
uint32_t wend_lattice_clip(const wend_lattice *lattice, wend_block block, wend_block parts[4]);

#endif
