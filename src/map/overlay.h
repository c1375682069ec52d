// What an overlay holds, and the view of a map through one.
#ifndef WEND_MAP_OVERLAY_H
#define WEND_MAP_OVERLAY_H

#include "map/coord_set.h"
#include "map/line_set.h"
#include "wend/overlay.h"

typedef struct wend_overlay_entry {
    wend_marks marks;
    uint32_t raw_cost;
} wend_overlay_entry;

struct wend_overlay {
    const wend_map *map;
    wend_memory memory;
    wend_coord_set coords;
    wend_overlay_entry *entries; ///< By the places' numbers.
    uint32_t capacity;
    wend_line_set nearby; ///< On a map with cells: the places, and the cells next to them.
    /// On a grid, a *cost layer*: a raw cost for each node, which adds to that of its entry. It is
    /// NULL until it is needed, and 0 outside its box.
    uint32_t *layer;
    uint32_t layer_size;
    bool has_layer;
    wend_coord_box layer_box;
    wend_id ignored;
    uint32_t revision; ///< Counts its changes.
    /// The game, and each order that plans with it. When the game destroys it, it stays as an empty
    /// one until those have let go.
    long owners;
    bool is_destroyed;
};

/// For an overlay that is part of something else.
void wend_overlay_init(wend_overlay *overlay, const wend_map *map, const wend_allocator *allocator);
void wend_overlay_release(wend_overlay *overlay);

/// These two take and give up a share in an overlay that the game has created. NULL is ignored.
const wend_overlay *wend_overlay_retain(const wend_overlay *overlay);
void wend_overlay_let_go(const wend_overlay *overlay);

/// Replaces what it says of a place. Returns false for a lack of memory.
bool wend_overlay_put(wend_overlay *overlay, wend_coord coord, wend_overlay_entry entry);

/// `from` may be NULL, which is an empty one.
bool wend_overlay_copy(wend_overlay *overlay, const wend_overlay *from);

/// `overlay` may be NULL. The view is valid until the next edit of either.
wend_view wend_view_make(const wend_mover *mover, const wend_overlay *overlay);

/// Whether it may affect a place of a box.
bool wend_overlay_meets(const wend_overlay *overlay, wend_coord_box box);

/// What the cost layer adds to a cell.
uint32_t wend_overlay_layer_at(const wend_overlay *overlay, wend_coord coord);

/// What the overlay says of one cell or node.
static inline wend_overlay_entry overlay_at(const wend_overlay *overlay, wend_coord coord) {
    const uint32_t number = line_set_may_hold(&overlay->nearby, coord)
                                ? wend_coord_set_find(&overlay->coords, coord)
                                : NO_NODE;
    wend_overlay_entry entry =
        number == NO_NODE ? (wend_overlay_entry){0} : overlay->entries[number];
    entry.raw_cost += overlay->has_layer ? wend_overlay_layer_at(overlay, coord) : 0;
    return entry;
}

/// Whether any place may cost more in this view, whatever view_disturbs() says of it.
static inline bool view_has_cost_layer(const wend_view *view) {
    return view->overlay && view->overlay->has_layer;
}

/// Whether its overlay has anything other than a cost layer.
static inline bool view_has_marks(const wend_view *view) {
    return view->overlay && (view->ignored || coord_set_count(&view->overlay->coords) > 0);
}

/// All the marks on the cells that a unit at `coord` fills.
wend_marks wend_view_marks(const wend_view *view, wend_coord coord);

/// False if the overlay affects no cell that a unit at `coord` fills or touches, other than by its
/// cost layer.
bool wend_view_disturbs(const wend_view *view, wend_coord coord);

/// Returns a cell's cost with the overlay applied, given its raw cost on the map. A cost of 0 means
/// impassable.
static inline uint32_t view_apply(const wend_view *view, wend_coord coord, uint32_t raw_cost) {
    if (!view->overlay || raw_cost == 0)
        return cell_cost_from_raw(raw_cost);
    wend_overlay_entry entry = overlay_at(view->overlay, coord);
    return entry.marks & WEND_MARK_BLOCKED ? 0 : cell_cost_from_raw(raw_cost + entry.raw_cost);
}

static inline bool view_disturbs(const wend_view *view, wend_coord coord) {
    return view->overlay && wend_view_disturbs(view, coord);
}

static inline wend_marks view_marks(const wend_view *view, wend_coord coord) {
    return view->overlay ? wend_view_marks(view, coord) : 0;
}

#endif
