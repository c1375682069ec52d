// What a mover holds, for the rest of the core: its rules, and all that it derives from the map.
#ifndef WEND_MAP_MOVER_H
#define WEND_MAP_MOVER_H

#include "map/axis_costs.h"
#include "map/connectivity.h"
#include "map/grid/grid_mover.h"
#include "map/grid/object.h"
#include "map/map.h"
#include "map/norm.h"
#include "map/overlay.h"
#include "map/pattern.h"
#include "map/volume/volume_mover.h"

/// What the cost of an open cell depends on, given what the map holds now.
typedef enum wend_pricing {
    PRICED_UNIFORMLY,
    PRICED_BY_TERRAIN,
    PRICED_BY_CELL,
    PRICED_BY_BODY,
    PRICED_BY_OVERLAY, ///< Only for one search: see view_has_cost_layer().
} wend_pricing;

/// Where costs differ by amounts that are not known, a margin is this share of the cheapest cost.
enum { FINE_MARGINS = 64 };

struct wend_index;

/// All that a map needs of a mover's index, which src/index supplies.
typedef struct wend_index_ops {
    void (*follow)(wend_mover *mover); ///< Applies the edits made since the index was last updated.
    size_t (*bytes)(const struct wend_index *index);
    void (*destroy)(struct wend_index *index);
} wend_index_ops;

struct wend_mover {
    wend_map *map;
    wend_mover *next;
    uint32_t stamp;   ///< Identifies the mover in the paths found for it. It is never 0.
    wend_view view;   ///< The map as it is.
    wend_rules rules; ///< With the defaults filled in.
    wend_pattern pattern;

    // These follow from the rules or the pattern.
    wend_coord body; ///< The offset of the furthest cell that it fills.
    wend_norm norm;
    wend_coord reach; ///< How far from a changed cell the end of a changed step may be.
    uint32_t max_steps;
    uint32_t max_falls; ///< So many more steps may lead into a place than out of one.

    uint32_t raw_cost[TERRAIN_COUNT];  ///< 0 if impassable.
    uint32_t cell_cost[TERRAIN_COUNT]; ///< The same, rounded.
    uint8_t passable[TERRAIN_COUNT];
    double speeds[TERRAIN_COUNT]; ///< 0 where the speed follows from the cost.
    double kind_factors[KIND_COUNT];
    double least_factor;
    bool prices_kinds;  ///< Some factor is not 1.
    uint8_t link_owner; ///< The map has made the links with this owner for it; or 0.

    // These follow from the census.
    wend_pricing pricing;
    wend_terrain present[TERRAIN_COUNT]; ///< The passable ones on the map, cheapest first.
    uint32_t present_count;
    uint32_t cheapest; ///< No open cell's cell cost is below this.
    /// Roughly the smallest amount by which a cell cost exceeds `cheapest`. It is at most
    /// `cheapest`.
    uint32_t margin;
    double slope; ///< On a graph, no edge costs less than this times its length.

    union {
        wend_grid_mover grid;
        wend_volume_mover volume;
        wend_navmesh_mover navmesh;
    };
    wend_connectivity connectivity;
    wend_axis_costs axis_costs;
    /// The work spent on incremental updates since the edit began. Once it exceeds the cost of a
    /// rebuild, a rebuild is pending.
    uint64_t work;

    struct wend_index *index;        ///< NULL unless it is baked.
    const wend_index_ops *index_ops; ///< Set with the index.
    uint32_t bakes;                  ///< Changes whenever `index` does.
};

/// Unlinks and frees any mover, the default one too.
void wend_mover_release(wend_mover *mover);
/// Gives it the next stamp of its map.
void wend_mover_stamp(wend_mover *mover);
uint32_t wend_mover_count(const wend_map *map);

void wend_mover_take_census(wend_mover *mover);

/// Updates the mover after a change to the cells or nodes in `box`. They may have opened or closed
/// only if `reshapes` is true.
void wend_mover_follow(wend_mover *mover, wend_coord_box box, bool reshapes);

/// Performs any pending rebuild or repair, unless the map is still inside an edit.
void wend_mover_settle(wend_mover *mover);

/// Updates the mover after a change to its own rules or costs that may affect any place.
void wend_mover_overhaul(wend_mover *mover, bool reshapes);

/// For a kind of map on which no rule has a meaning.
wend_status wend_refuse_rules(const wend_map *map, wend_rules *rules, wend_error *error);

/// How many cells have a terrain that the mover can enter.
int64_t wend_mover_passable_count(const wend_mover *mover);

/// Returns a region number. Two open places in the same region have the same number. Places in
/// different regions have different numbers, unless the mover keeps no regions. The number depends
/// on the order of past edits, so it must not show in any result.
uint64_t wend_mover_region(const wend_mover *mover, wend_coord coord);

/// The same for a piece of a chunk.
uint64_t wend_piece_region(const wend_mover *mover, uint32_t chunk, uint32_t number);

/// Whether two open places have the same region.
bool wend_mover_in_one_region(const wend_mover *mover, wend_coord a, wend_coord b);

/// As wend_mover_region(), for zones, which steps, edges and short links connect. It is 0 without
/// regions.
uint64_t wend_mover_zone(const wend_mover *mover, wend_coord coord);

/// False if a box of the map is most of one chunk, and the region has no place in that chunk.
bool wend_mover_region_may_meet(const wend_mover *mover, uint64_t region, wend_coord_box box);

/// WEND_OK if the regions allow a path, else what a query between these places would return.
wend_status wend_mover_check_route(const wend_mover *mover, wend_place start, wend_place goal);

/// Whether every step can be reversed, so that each place in a region can reach the whole region.
bool wend_mover_is_two_way(const wend_mover *mover);

/// Lists the boxes of the places whose steps a change in `box` may affect, and returns their
/// count.
uint32_t wend_mover_affected(const wend_mover *mover, wend_coord_box box, wend_coord_box parts[4]);

/// Whether a mover that had this stamp still exists. It reads no mover that has been destroyed.
static inline bool map_has_mover(const wend_map *map, const wend_mover *mover, uint32_t stamp) {
    const wend_mover *other = map->movers_destroyed ? map->movers : NULL;
    while (other && other->stamp != stamp)
        other = other->next;
    return !map->movers_destroyed || (other && other == mover);
}

static inline bool rules_speak_of_heights(const wend_rules *rules) {
    return rules->climb_cost != 0 || rules->descent_cost != 0 || rules->max_climb != 0 ||
           rules->max_descent != 0;
}

/// Whether a step may cost more than its cell does, or be forbidden: see grid/step_rules.h.
static inline bool mover_has_step_rules(const wend_mover *mover) {
    return mover->map->ops->has_move_tables && mover->grid.moves.step_rules.apply;
}

/// The cells that a unit at `coord` fills. They may run past an edge or a seam.
static inline wend_coord_box mover_body(const wend_mover *mover, wend_coord coord) {
    return (wend_coord_box){coord, coord_plus(coord, mover->body)};
}

/// From a unit's place to the middle of its square, in cell space.
static inline wend_vec mover_middle(const wend_mover *mover) {
    return (wend_vec){0.5 * mover->body.x, 0.5 * mover->body.y, 0};
}

/// The distance between the middles of its first cell and its furthest.
static inline double mover_body_length(const wend_mover *mover) {
    return vec_length(vec_times(coord_vec(mover->body), mover->map->lattice.shape));
}

/// Whether a new wall can give the mover a new step, by providing ground to stand on.
static inline bool mover_needs_ground(const wend_mover *mover) {
    return mover->rules.walks || mover->pattern.count;
}

/// Whether an edit since a revision may have given it a new or a cheaper step.
static inline bool mover_may_have_gained(const wend_mover *mover, uint64_t since) {
    const wend_change_log *log = &mover->map->log;
    return revision_is_after(mover_needs_ground(mover) ? log->revision : log->cheapened, since);
}

/// Whether its steps are those in its table of legal moves, and not a pattern's.
static inline bool mover_has_move_table(const wend_mover *mover) {
    return mover->map->ops->has_move_tables && !mover->pattern.count;
}

/// Whether they are the 4 or 8 moves of a square grid.
static inline bool mover_moves_on_squares(const wend_mover *mover) {
    return mover_has_move_table(mover) && mover->map->lattice.tiling == WEND_SQUARES;
}

static inline bool mover_flies(const wend_mover *mover) {
    return mover->map->ops->has_heights && !mover->rules.walks;
}

/// Whether jump point search is exact for it. The pruning assumes that a diagonal step is cheaper
/// than two straight steps.
static inline bool mover_can_jump(const wend_mover *mover) {
    return mover_moves_on_squares(mover) &&
           (mover->rules.moves == 4 || mover->grid.length[1] < 2 * LENGTH_ONE);
}

/// Whether its grid is of squares that all cost the same, with no link, seam or blocked side.
static inline bool mover_is_on_plain_ground(const wend_mover *mover) {
    return mover->grid.moves.plain && mover->pricing == PRICED_UNIFORMLY;
}

/// Whether no cell is marked as irregular, and none needs to be.
static inline bool mover_stays_regular(const wend_mover *mover) {
    return mover->grid.moves.irregular_count == 0 && mover_is_on_plain_ground(mover);
}

/// Whether the mover's axis costs are lower bounds in this view.
static inline bool view_has_axis_costs(const wend_view *view) {
    return view->mover->axis_costs.fits && !view->uncovers_cheap_cells;
}

/// Whether it stores a cost for each place, and so has to follow changes of cost.
static inline bool mover_keeps_costs(const wend_mover *mover) {
    return mover->rules.size > 1 && mover->map->ops->has_move_tables;
}

/// What multiplies a link's cost, or WEND_IMPASSABLE.
static inline double mover_link_factor(const wend_mover *mover, const wend_link *link) {
    return mover->rules.size > link->width ||
                   (link->owner && (link->owner != mover->link_owner || link->is_barred))
               ? WEND_IMPASSABLE
               : mover->kind_factors[link->kind];
}

static inline bool mover_can_use(const wend_mover *mover, const wend_link *link) {
    return link->enabled && mover_link_factor(mover, link) != WEND_IMPASSABLE;
}

/// The cost of a rebuild, in units where updating one cell costs about 1. A rebuild skips most of a
/// volume.
static inline uint64_t mover_rebuild_work(const wend_mover *mover) {
    const wend_map *map = mover->map;
    return map->ops->is_sparse ? map->node_count / 32 + 4096 : map->node_count + 16;
}

static inline void mover_owe_rebuild(wend_mover *mover) {
    mover->work = UINT64_MAX / 2;
}

static inline bool mover_owes_rebuild(const wend_mover *mover) {
    return mover->work > mover_rebuild_work(mover);
}

/// Whether it has regions, and repairs them after this edit rather than rebuilding them.
static inline bool mover_follows_regions(const wend_mover *mover) {
    return mover->connectivity.ops && !mover->connectivity.zones.failed &&
           !mover_owes_rebuild(mover);
}

/// What it costs to enter a place, which may be off the map, or 0 if the mover cannot be there.
static inline uint32_t view_cell_cost(const wend_view *view, wend_coord coord) {
    return map_holds(view->map, coord) ? view->map->ops->place_cost(view, coord) : 0;
}

/// The region of an open place.
static inline uint64_t view_region(const wend_view *view, wend_coord coord) {
    return view->map->ops->region ? view->map->ops->region(view, coord)
                                  : wend_mover_region(view->mover, coord);
}

/// What one cell of a volume costs, or 0 if it is impassable or off the map.
static inline uint32_t volume_single_cell_cost(const wend_view *view, wend_coord coord) {
    const wend_mover *mover = view->mover;
    const wend_bricks *layers = view->map->volume;
    if (!lattice_holds(&view->map->lattice, coord))
        return 0;
    uint32_t terrain = bricks_read(&layers[LAYER_TERRAIN], LAYER_TERRAIN, coord);
    if ((mover->pricing != PRICED_BY_CELL && !view->overlay) || !mover->passable[terrain])
        return mover->cell_cost[terrain];
    return view_apply(view, coord,
                      mover->raw_cost[terrain] +
                          bricks_read(&layers[LAYER_EXTRA], LAYER_EXTRA, coord));
}

/// An open cell's cost on a grid.
WEND_INLINE uint32_t mover_cell_cost(const wend_mover *mover, wend_pricing pricing, size_t cell) {
    if (pricing == PRICED_UNIFORMLY)
        return mover->cheapest;
    if (pricing == PRICED_BY_BODY)
        return mover->grid.moves.bodies[cell];
    wend_terrain terrain = mover->map->grid.terrain[cell];
    if (pricing == PRICED_BY_TERRAIN)
        return mover->cell_cost[terrain];
    return cell_cost_from_raw(mover->raw_cost[terrain] + mover->map->grid.extra[cell]);
}

#endif
