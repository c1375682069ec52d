// What each kind of map supplies. Everything else in the core works through this table, but for the
// inner loops of the searches.
#ifndef WEND_MAP_WORLD_H
#define WEND_MAP_WORLD_H

#include "map/lattice.h"

#define NO_NODE UINT32_MAX

/// The map as one query sees it.
typedef struct wend_view {
    const wend_map *map;
    const wend_mover *mover;
    const struct wend_overlay *overlay;       ///< NULL if it would change nothing.
    const struct wend_placed_object *ignored; ///< The overlay's, if any.
    uint32_t cheapest;                        ///< No open cell's milli cost is below this.
    bool uncovers_cheap_cells; ///< The ignored object hides some that cost less than the usual.
} wend_view;

/// One step to or from a place.
typedef struct wend_arc {
    wend_site site; ///< The other end.
    uint32_t node;  ///< The same, except on a callback map.
    wend_ticks ticks;
    double cost;   ///< What `ticks` was rounded from.
    uint32_t link; ///< One more than the slot of its link or edge, or 0.
    wend_kind kind;
    int8_t leap[2]; ///< The x and y of a pattern's move, which its ends do not tell across a seam.
    bool wraps;
    bool runs; ///< It goes next door, and a path may merge it with others that go the same way.
} wend_arc;

enum { MAX_STEPS = 256 };

typedef enum wend_way { WAY_OUT, WAY_IN } wend_way;

typedef enum wend_layer { LAYER_TERRAIN, LAYER_EXTRA, LAYER_DATA, LAYER_COUNT } wend_layer;

/// The caller's values for a block of cells, which have been checked.
typedef struct wend_values {
    wend_layer layer;
    const void *items;
    size_t advance; ///< 1 if there is one for each cell in turn, and 0 if one serves for all.
} wend_values;

/// As the layer stores it.
static inline uint32_t values_at(const wend_values *values, size_t index) {
    index *= values->advance;
    if (values->layer == LAYER_TERRAIN)
        return ((const wend_terrain *)values->items)[index];
    return values->layer == LAYER_EXTRA ? fine_from_cost(((const double *)values->items)[index])
                                        : ((const uint32_t *)values->items)[index];
}

struct wend_piece_ops;

typedef struct wend_world {
    wend_map_type type;
    const char *name; ///< For messages, as in "a volume".

    /// Nodes number a map's places, with gaps, from 0 to below its `node_count`.
    uint32_t (*node)(const wend_map *map, wend_site site);
    wend_site (*site)(const wend_map *map, uint32_t node);

    uint32_t (*read)(const wend_map *map, wend_layer layer, wend_site site);
    /// These three announce what they change. Where the first two are NULL, they have no meaning.
    wend_status (*write)(wend_map *map, wend_block block, const wend_values *values);
    wend_status (*open_only)(wend_map *map, const wend_place *places, int32_t count);
    void (*clear)(wend_map *map);
    void (*release)(wend_map *map);

    /// Checks what depends on the kind of map, and fills in the defaults.
    wend_status (*complete_rules)(const wend_map *map, wend_rules *rules, wend_error *error);
    /// The next four may be NULL. After a failed `mover_init`, `mover_release` still runs.
    bool (*mover_init)(wend_mover *mover);
    void (*mover_release)(wend_mover *mover);
    /// Works out what follows from the mover's rules, and from them and the map's contents.
    void (*rebuild)(wend_mover *mover);
    /// Follows cells whose cost, links or openness may have changed.
    void (*follow)(wend_mover *mover, wend_block block);
    /// How the mover's chunks are cut into pieces. This or its result is NULL for no regions.
    const struct wend_piece_ops *(*pieces)(const wend_mover *mover);

    /// What it costs to enter a site that is on the map, or 0 if the mover cannot be there.
    uint32_t (*milli)(const wend_view *view, wend_site site);
    /// Lists the steps but links from or to a site where the mover can be. Returns their count, or
    /// an error from a callback. The count of steps out is at most the mover's `max_steps`.
    int32_t (*steps)(const wend_view *view, wend_site site, wend_way way, wend_arc *arcs);
    /// Only MAX_STEPS are listed at a time. If the count was higher, this goes on after the first
    /// few.
    int32_t (*more_steps)(const wend_view *view, wend_site site, wend_way way, int32_t skipped,
                          wend_arc *arcs);
    /// On a map with cells: the milli cost of the cheapest terrain in a block that the mover can
    /// enter and no solid object covers, or UINT32_MAX.
    uint32_t (*least_terrain_cost)(const wend_mover *mover, wend_block block);
    /// May be NULL. False if the mover can be nowhere in the block, and that is quick to tell.
    bool (*may_stand)(const wend_mover *mover, wend_block block);
    int64_t (*open_count)(const wend_mover *mover);
} wend_world;

#endif
