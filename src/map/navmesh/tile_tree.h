// Halves the plane again and again into *tiles* that each hold a few dozen vertices, and files the
// shapes' edges by tile. Once settled, the tree depends on those edges alone.
#ifndef WEND_MAP_NAVMESH_TILE_TREE_H
#define WEND_MAP_NAVMESH_TILE_TREE_H

#include "base/pool.h"
#include "base/table.h"
#include "map/navmesh/sketch.h"

/// A part of a shape that has been placed.
typedef struct wend_part {
    wend_paint paint;
    uint32_t shape;  ///< Its slot.
    uint32_t next;   ///< The shape's next part, or NO_SLOT.
    int32_t scratch; ///< 0 between calls.
    bool is_leaving;
} wend_part;

/// An edge that touches a tile. With a `winding` it is no edge, but the part's winding number at
/// the tile's lowest corner.
typedef struct wend_entry {
    wend_coord2 a, b;
    uint32_t part;
    int32_t winding;
} wend_entry;

typedef struct wend_entries {
    wend_entry *items;
    uint32_t count, capacity;
} wend_entries;

/// What a descent reads of a node, apart from the rest so that it stays in the cache.
typedef struct wend_fork {
    uint32_t halves; ///< The first of two nodes, or 0 in a tile.
    int32_t middle;  ///< Where the second begins: along x at an even depth, and else along y.
} wend_fork;

typedef struct wend_tile_node {
    wend_plane_box box;
    wend_entries entries;
    uint32_t vertices; ///< In the box, without its highest sides.
    bool is_dirty;     ///< Its entries, or some below it, have changed since the tree was settled.
    bool is_listed;    ///< In `changed`.
    bool is_free;
} wend_tile_node;

enum { MAX_TREE_DEPTH = 64 };

typedef struct wend_tile_tree {
    wend_memory *memory;
    wend_pool parts;
    wend_fork *forks;
    wend_tile_node *nodes; ///< The root is the first.
    uint32_t count, fork_capacity, node_capacity;
    uint32_t first_free;   ///< A pair of nodes, whose first `middle` is the next pair; or 0.
    wend_entries incoming; ///< The edges to insert, and then a stack of their subsets.
    /// The nodes that the last settling made into tiles, changed, or stopped being tiles.
    wend_list changed;
    /// Unless this is 0, tiles are split only by wend_tile_tree_touch(), down to this side, and
    /// never merged.
    int32_t fixed_side;
    wend_table by_corner; ///< One more than the node of each tile of that side.
} wend_tile_tree;

bool wend_tile_tree_init(wend_tile_tree *tree, wend_memory *memory);
void wend_tile_tree_release(wend_tile_tree *tree);

/// Files the edges in `incoming`. If memory runs out, some of them may have been filed.
bool wend_tile_tree_insert(wend_tile_tree *tree);

/// Removes the entries in a box whose parts are leaving.
void wend_tile_tree_strip(wend_tile_tree *tree, wend_plane_box box);

/// Marks the tile of the fixed side that holds a point as changed, and returns it. It returns
/// NO_SLOT only if that has to be made, and there is no memory.
uint32_t wend_tile_tree_touch(wend_tile_tree *tree, wend_coord2 point);

/// Splits and merges tiles after those three, and fills `changed`. Returns false for a lack of
/// memory; it can then be called again.
bool wend_tile_tree_settle(wend_tile_tree *tree);

static inline wend_part *tree_part(const wend_tile_tree *tree, uint32_t slot) {
    return (wend_part *)tree->parts.items + slot;
}

static inline bool tree_has_tile(const wend_tile_tree *tree, uint32_t node) {
    return !tree->forks[node].halves && !tree->nodes[node].is_free;
}

static inline wend_coord2 fixed_tile_corner(const wend_tile_tree *tree, wend_coord2 point) {
    const uint32_t within = (uint32_t)tree->fixed_side - 1;
    return (wend_coord2){point.x - (int32_t)((uint32_t)point.x & within),
                         point.y - (int32_t)((uint32_t)point.y & within)};
}

static inline uint32_t hash_corner(wend_coord2 corner) {
    return hash_in(hash_in(0, (uint32_t)corner.x >> 8), (uint32_t)corner.y >> 8);
}

/// The tile that holds a point. On a seam it is the one with the higher coordinates.
static inline uint32_t tree_tile_at(const wend_tile_tree *tree, wend_coord2 point) {
    if (tree->fixed_side) {
        const wend_coord2 corner = fixed_tile_corner(tree, point);
        for (const wend_pair *pair = table_first(&tree->by_corner, hash_corner(corner)); pair;
             pair = table_next(&tree->by_corner, pair))
            if (plane_equals(tree->nodes[pair->value - 1].box.min, corner))
                return pair->value - 1;
    }
    uint32_t node = 0;
    for (wend_fork fork = tree->forks[0]; fork.halves; fork = tree->forks[node]) {
        node = fork.halves + (point.x >= fork.middle);
        point = (wend_coord2){point.y, point.x};
    }
    return node;
}

/// What an entry of a tile whose lowest corner is `corner` adds to a winding number in that tile.
static inline int32_t entry_winding_at(const wend_entry *entry, wend_coord2 corner,
                                       wend_coord2 point) {
    const wend_coord2 bend = {point.x, corner.y};
    int32_t winding = entry->winding;
    if (point.x != corner.x)
        winding += winding_from_left(entry->a, entry->b, bend) -
                   winding_from_left(entry->a, entry->b, corner);
    if (point.y != corner.y)
        winding += winding_from_below(entry->a, entry->b, point) -
                   winding_from_below(entry->a, entry->b, bend);
    return winding;
}

/// Goes through the tiles that touch a box, in an order that depends on their boxes alone.
typedef struct wend_tile_walk {
    const wend_tile_tree *tree;
    wend_plane_box box;
    uint32_t count;
    uint32_t stack[MAX_TREE_DEPTH]; ///< Twice a node, plus 1 if it is halved along y.
} wend_tile_walk;

static inline void tile_walk_begin(wend_tile_walk *walk, const wend_tile_tree *tree,
                                   wend_plane_box box) {
    walk->tree = tree;
    walk->box = box;
    walk->count = 1;
    walk->stack[0] = 0;
}

/// Returns false after the last.
static inline bool tile_walk_next(wend_tile_walk *walk, uint32_t *tile) {
    if (walk->count == 0)
        return false;
    uint32_t node = walk->stack[--walk->count] / 2;
    uint32_t along_y = walk->stack[walk->count] % 2;
    for (wend_fork fork = walk->tree->forks[node]; fork.halves; fork = walk->tree->forks[node]) {
        const bool has_low = (along_y ? walk->box.min.y : walk->box.min.x) <= fork.middle;
        const bool has_high = (along_y ? walk->box.max.y : walk->box.max.x) >= fork.middle;
        along_y ^= 1;
        walk->stack[walk->count] = 2 * (fork.halves + 1) + along_y;
        walk->count += has_low && has_high;
        node = fork.halves + !has_low;
    }
    *tile = node;
    return true;
}

#endif
