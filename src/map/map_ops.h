// The table of operations that each kind of map supplies. Code outside a kind's folder asks this
// table what a map can do, and never which kind it is. scripts/check-map-kinds enforces that.
#ifndef WEND_MAP_MAP_OPS_H
#define WEND_MAP_MAP_OPS_H

#include "map/lattice.h"
#include "wend/object.h"

#define NO_NODE UINT32_MAX

/// The map as one query sees it.
typedef struct wend_view {
    const wend_map *map;
    const wend_mover *mover;
    const struct wend_overlay *overlay;       ///< NULL if it would change nothing.
    const struct wend_placed_object *ignored; ///< The overlay's, if any.
    uint32_t cheapest;                        ///< No open cell's cell cost is below this.
    struct wend_spot_memo *memo; ///< Where a continuous map may remember its last places, or NULL.
    bool uncovers_cheap_cells;   ///< The ignored object hides some that cost less than the usual.
} wend_view;

/// One step to or from a place.
typedef struct wend_arc {
    wend_coord coord; ///< The other end.
    uint32_t node;    ///< The node at the other end. It is not valid on a callback map.
    wend_fixed_cost fixed_cost;
    double cost;   ///< What `fixed_cost` was rounded from.
    uint32_t link; ///< One more than the slot of its link or edge, or 0.
    wend_kind kind;
    /// The x and y of a pattern's move, which cannot be derived from its ends if it crosses a seam.
    int8_t leap[2];
    bool wraps;
    /// It goes to an adjacent cell, and a path may merge it with others that go the same way.
    bool runs;
} wend_arc;

enum { MAX_STEPS = 256 };

typedef enum wend_way { WAY_OUT, WAY_IN } wend_way;

typedef enum wend_layer { LAYER_TERRAIN, LAYER_EXTRA, LAYER_DATA, LAYER_COUNT } wend_layer;

/// The caller's values for a box of cells, which have been checked.
typedef struct wend_values {
    wend_layer layer;
    const void *items;
    size_t advance; ///< 1 if there is one for each cell in turn, and 0 if one serves for all.
} wend_values;

/// Returns one value, in the form that the layer stores.
static inline uint32_t values_at(const wend_values *values, size_t index) {
    index *= values->advance;
    if (values->layer == LAYER_TERRAIN)
        return ((const wend_terrain *)values->items)[index];
    return values->layer == LAYER_EXTRA ? raw_cost_of(((const double *)values->items)[index])
                                        : ((const uint32_t *)values->items)[index];
}

struct wend_nearest;
struct wend_piece_ops;
struct wend_surface_ops;

/// An operation that may be NULL says so. A missing one means that the feature is unsupported, or
/// that there is nothing to do.
typedef struct wend_map_ops {
    wend_map_type type; ///< Only for the public API and for saving.
    const char *name;   ///< For messages, as in "a volume".

    // Traits ----------------------------------------------------------------------------------

    /// It has no bounds and no fixed nodes: a search numbers the places as it meets them. So it has
    /// no steps backward or flows; and unless it is continuous, no regions, index or saved form.
    bool is_unbounded;
    /// It is unbounded, its lattice is so fine that a place stands for a position, and paths go by
    /// straight lines rather than steps. The lattice's `shape` is the distance between places.
    bool is_continuous;
    bool is_flat; ///< All places have a z of 0.
    /// Cells lie above each other, so a mover may have a height, and may walk or fly.
    bool has_heights;
    /// Most of it is empty and takes no memory, so no table should have an entry for every node.
    bool is_sparse;
    /// Each mover has a wend_grid_mover, whose table of legal moves the fastest loops read.
    bool has_move_tables;
    /// Its steps are edges in the link table, and each node is the endpoint with the same slot.
    bool has_edges;
    uint32_t chunk_shift; ///< Links are filed by chunks of 2 to this power cells a side.

    // Places ----------------------------------------------------------------------------------

    /// Nodes number a map's places, with gaps, from 0 to below its `node_count`.
    uint32_t (*node)(const wend_map *map, wend_coord coord);
    wend_coord (*coord)(const wend_map *map, uint32_t node); ///< NULL if it is unbounded.
    /// NULL for a map with cells, which contains just those.
    bool (*contains)(const wend_map *map, wend_coord coord);
    /// As wend_map_bounds(), for an unbounded map that can tell. May be NULL.
    wend_box (*bounds)(const wend_map *map);
    /// The world position of each node, which may be NaN. NULL if places are the points of a
    /// lattice, which the map's frame puts into the world. With it, a place's x is its node, and
    /// its y distinguishes it from earlier places that had that node.
    const wend_vec *(*positions)(const wend_map *map);
    /// The place at a world position, as wend_map_from_world(). May be NULL.
    wend_status (*locate)(const wend_map *map, wend_vec position, wend_place *place);
    /// Visits places from a point outward. See map/nearest.h.
    void (*nearest)(const wend_map *map, struct wend_nearest *nearest);
    /// A place's name, or NULL. May be NULL.
    const char *(*place_name)(const wend_map *map, wend_place place);

    // Contents --------------------------------------------------------------------------------

    uint32_t (*read)(const wend_map *map, wend_layer layer, wend_coord coord);
    /// These three announce what they change. The first two may be NULL.
    wend_status (*write)(wend_map *map, wend_coord_box box, const wend_values *values);
    wend_status (*open_only)(wend_map *map, const wend_place *places, int32_t count);
    /// The calls of <wend/object.h>, with values that have been checked. All or none are NULL.
    wend_status (*add_object)(wend_map *map, const wend_object *object, wend_id *id);
    wend_status (*move_object)(wend_map *map, uint32_t slot, wend_vec position, double angle);
    wend_status (*remove_object)(wend_map *map, uint32_t slot);
    uint32_t (*find_object)(const wend_map *map, wend_id id); ///< Its slot, or NO_SLOT.
    void (*clear)(wend_map *map);
    void (*release)(wend_map *map);
    /// Updates the map for a link that has been added, removed or changed. May be NULL.
    void (*follow_link)(wend_map *map, const wend_coord ends[2]);
    /// Ends a run of edits. Returns true if each mover has to take its census again. May be NULL.
    bool (*settle)(wend_map *map);
    /// Whether some step, links aside, cannot be reversed. May be NULL.
    bool (*has_one_way_steps)(const wend_mover *mover);

    // Movers ----------------------------------------------------------------------------------

    /// Checks what depends on the kind of map, and fills in the defaults.
    wend_status (*complete_rules)(const wend_map *map, wend_rules *rules, wend_error *error);
    // The rest of these may be NULL.
    /// A terrain's default cost, or 0 if it is impassable. Without this operation, every terrain
    /// except a wall costs 1.
    uint32_t (*default_cost)(uint32_t terrain);
    bool (*mover_init)(wend_mover *mover); ///< If it fails, `mover_release` still runs.
    void (*mover_release)(wend_mover *mover);
    /// Ends wend_mover_take_census(), which follows every change of the mover's rules or costs.
    void (*take_census)(wend_mover *mover);
    /// Takes the memory that new rules need. Returns false if there is none.
    bool (*reserve_rules)(wend_mover *mover, const wend_rules *rules);
    /// Recomputes the data that is derived from the mover's rules and the map's contents.
    void (*rebuild)(wend_mover *mover);
    /// The error, if any, that has kept that data from being made. The next edit tries again.
    wend_status (*fault)(const wend_mover *mover);
    /// Updates the mover for cells whose cost, links or openness may have changed.
    void (*follow)(wend_mover *mover, wend_coord_box box);
    /// Updates the mover for a new cost of a terrain that stays passable.
    void (*follow_terrain_cost)(wend_mover *mover, wend_terrain terrain, uint32_t old_cell_cost);
    /// As wend_mover_region(), if the view makes that quicker.
    uint64_t (*region)(const wend_view *view, wend_coord coord);
    /// How the mover's chunks are cut into pieces. This or its result is NULL for no regions.
    const struct wend_piece_ops *(*pieces)(const wend_mover *mover);

    // Steps -----------------------------------------------------------------------------------

    /// What it costs to enter a place that is on the map, or 0 if the mover cannot be there.
    uint32_t (*place_cost)(const wend_view *view, wend_coord coord);
    /// The same for one cell, whatever the mover's size and footing. NULL without cells.
    uint32_t (*single_cell_cost)(const wend_view *view, wend_coord coord);
    /// Lists the steps, but not the links, from or to a place where the mover can be. Returns their
    /// count, or an error from a callback. There are at most the mover's `max_steps` steps out, and
    /// `max_falls` more steps in.
    int32_t (*steps)(const wend_view *view, wend_coord coord, wend_way way, wend_arc *arcs);
    /// Only MAX_STEPS are listed at a time. If the count was higher, this lists the steps after the
    /// first `skipped`. May be NULL.
    int32_t (*more_steps)(const wend_view *view, wend_coord coord, wend_way way, int32_t skipped,
                          wend_arc *arcs);
    /// On a map with cells: the cell cost of the cheapest terrain in a box that the mover can
    /// enter and no solid object covers, or UINT32_MAX.
    uint32_t (*least_terrain_cost)(const wend_mover *mover, wend_coord_box box);
    /// False if the mover can be nowhere in the box, and that is quick to tell. May be NULL.
    bool (*may_stand)(const wend_mover *mover, wend_coord_box box);
    int64_t (*open_count)(const wend_mover *mover); ///< May be NULL.

    // Searching -------------------------------------------------------------------------------
    // All of these may be NULL. A map with cells needs no heuristic: its movers have a norm.

    /// The least that a path costs for each unit of the straight distance between `positions`, or
    /// 0 if nothing is known. It is stored in the mover's `slope`.
    double (*least_slope)(const wend_mover *mover);
    /// The game's own heuristic between two places, and whether it has given one.
    double (*estimate)(const wend_map *map, wend_coord from, wend_coord to);
    bool (*has_estimate)(const wend_map *map); ///< Required with `estimate`.
    /// Whether the game says that one of its functions has failed.
    bool (*has_failed)(const wend_map *map);
    /// How wide the open list's buckets may be. Without it, a map with no cells gets a binary heap.
    wend_fixed_cost (*bucket_width)(const wend_map *map, bool has_heuristic);
    /// How many nodes a query may expand unless it says otherwise.
    int64_t (*default_max_nodes)(const wend_map *map);
    /// Raycasts: whether one place sees another, and what going straight costs, or HUGE_VAL. With
    /// `shortest` the line may cross a seam. Smoothing needs the second.
    bool (*sees)(const wend_view *view, wend_coord from, wend_coord to);
    double (*line_cost)(const wend_view *view, wend_coord from, wend_coord to, bool shortest);
    /// Nearby walls and raycasts between any positions, for discs. Its result may be NULL too.
    const struct wend_surface_ops *(*surface)(const wend_map *map);
} wend_map_ops;

#endif
