// What a map holds, for the rest of the core.
#ifndef WEND_MAP_MAP_H
#define WEND_MAP_MAP_H

#include "base/error.h"
#include "map/census.h"
#include "map/change_log.h"
#include "map/geometry.h"
#include "map/graph/graph.h"
#include "map/grid/grid.h"
#include "map/link_table.h"
#include "map/navmesh/navmesh.h"
#include "map/volume/bricks.h"
#include "wend/callback.h"
#include "wend/graph.h"
#include "wend/volume.h"

struct wend_map {
    const wend_map_ops *ops;
    wend_lattice lattice;
    uint32_t node_count;
    union {
        wend_grid grid;
        wend_bricks volume[LAYER_COUNT];
        wend_graph graph;
        wend_navmesh navmesh;
        wend_callback_options callback;
    };
    wend_link_table link_table;
    wend_census census;

    wend_mover *movers; ///< A list, which starts with the default mover.
    uint32_t last_stamp;
    uint32_t movers_destroyed;
    wend_change_log log;
    uint64_t edit_depth;
    wend_placement placement;
    wend_memory memory;
    wend_error error;
};

/// What creating any kind of map takes.
typedef struct wend_blueprint {
    const wend_map_ops *ops;
    wend_lattice lattice;
    const wend_frame *frame;
    const wend_rules *rules;
    const wend_allocator *allocator;
    wend_error *error;
    /// Sets up the map's own part, before it has a mover. It reports to the map's error.
    wend_status (*init)(wend_map *map, const void *options);
    const void *options;
    /// The map gets no default mover, so filling it updates no derived data. The first mover that
    /// is created becomes the default.
    bool bare;
} wend_blueprint;

wend_map *wend_map_create(const wend_blueprint *blueprint);

// As the public calls that create them, but with `bare` as in a blueprint, and `options` not NULL.
wend_map *wend_grid_make(wend_coord size, const wend_grid_options *options, bool bare);
wend_map *wend_volume_make(wend_coord size, const wend_volume_options *options, bool bare);
wend_map *wend_graph_make(const wend_graph_options *options, bool bare);

/// Gives a terrain to a stencil's cells, and announces it. Returns as wend_bricks_stamp() does.
int64_t wend_volume_stamp(wend_map *map, const wend_stencil *stencil, wend_terrain terrain);

/// Checks that cells of these counts, each from 1 to `max_side`, fit into 32-bit coordinates.
wend_status wend_map_check_extent(const wend_lattice *lattice, int32_t max_side, wend_error *error);

/// What an edit may have done, beyond changing costs.
typedef enum wend_effects {
    EDIT_RESHAPES = 1, ///< Places have opened or closed.
    EDIT_CHEAPENS =
        2, ///< A step has become cheaper, or possible, for a mover that needs no ground.
} wend_effects;

/// Logs a change within `box`, and tells the movers.
void wend_map_announce(wend_map *map, wend_coord_box box, uint32_t effects);

/// Tells the movers about a change, without logging it.
void wend_map_tell_movers(wend_map *map, wend_coord_box box, uint32_t effects);

/// Whether some mover finds `terrain` cheaper than `old`.
bool wend_map_terrain_is_cheaper(const wend_map *map, wend_terrain old, wend_terrain terrain);

/// Brings the movers up to date with what was announced, unless the map is inside an edit.
void wend_map_settle(wend_map *map);

/// Returns WEND_OK, or explains why a mover's data could not be made. See the `fault` operation.
wend_status wend_map_check_movers(wend_map *map);
wend_status wend_mover_check(const wend_mover *mover, wend_error *error);

/// Checks the values of an object.
wend_status wend_object_check(const wend_object *object, wend_error *error);

/// Checks that a caller's box is on the map and not inside out. `error` may be NULL.
wend_status wend_map_locate_box(const wend_map *map, wend_box box, wend_coord_box *area,
                                wend_error *error);

/// A place, formatted for an error message.
typedef struct wend_label {
    char text[64];
} wend_label;

wend_label wend_map_label(const wend_map *map, wend_place place);

/// Checks the options, and returns an object of `size` bytes that holds its wend_memory at that
/// offset. `what` names it, as in "a search".
void *wend_map_make_owner(const wend_map *map, const wend_create_options *options, size_t size,
                          size_t memory_offset, const char *what);

/// Explains that `place`, which `role` names, is not on the map.
wend_status wend_map_fail_off(const wend_map *map, wend_error *error, const char *role,
                              wend_place place);

/// Explains that the map cannot have what `feature` names, as in "objects".
wend_status wend_map_fail_unsupported(wend_map *map, const char *feature);

wend_status wend_map_fail_memory(wend_map *map, const char *what);

/// For a kind's own public calls, which refuse any other map.
static inline bool map_is(const wend_map *map, wend_map_type type) {
    return map->ops->type == type;
}

/// Whether its places are the points of a lattice, bounded or not. If not, it has `positions`.
static inline bool map_has_lattice(const wend_map *map) {
    return !map->ops->positions;
}

/// Whether it has cells of its own, as a grid or a volume does.
static inline bool map_has_cells(const wend_map *map) {
    return map->lattice.size.x > 0;
}

/// Whether the game has made up some of its answers during the current call.
static inline bool map_has_failed(const wend_map *map) {
    return map->ops->has_failed && map->ops->has_failed(map);
}

/// The status of a call that has asked the game, unless the game has made up its answers.
static inline wend_status unless_failed(const wend_map *map, wend_status status) {
    return map_has_failed(map) ? WEND_ERROR_ARGUMENT : status;
}

/// Whether its places are cells that go on for ever, so that only a search can tell what is there.
static inline bool map_is_endless(const wend_map *map) {
    return map->ops->is_unbounded && !map->ops->is_continuous;
}

/// Whether it is continuous, and a place's z tells which of several floors is meant.
static inline bool map_has_floors(const wend_map *map) {
    return map->ops->is_continuous && !map->ops->is_flat;
}

/// On a continuous map: what a line costs, at a mean cell cost of `rate`.
static inline double straight_cost(const wend_map *map, wend_coord2 from, wend_coord2 to,
                                   double rate) {
    return plane_distance(from, to) * map->lattice.shape.x * (rate / CELL_COST_ONE);
}

/// Whether it has links, which a graph's edges are not.
static inline bool map_has_links(const wend_map *map) {
    return (map_has_cells(map) ? map->link_table.links.count : map->link_table.long_links.count) >
           0;
}

/// NULL if discs cannot walk on it.
static inline const struct wend_surface_ops *map_surface(const wend_map *map) {
    return map->ops->surface ? map->ops->surface(map) : NULL;
}

static inline bool map_holds(const wend_map *map, wend_coord coord) {
    if (map_has_cells(map))
        return lattice_holds(&map->lattice, coord);
    return map->ops->contains(map, coord);
}

// The change log lists boxes. Without a lattice, those are ranges of nodes along x.

static inline wend_coord map_coord_to_log(const wend_map *map, wend_coord coord) {
    return map_has_lattice(map) ? coord : (wend_coord){coord.x, 0, 0};
}

static inline wend_coord map_coord_from_log(const wend_map *map, wend_coord logged) {
    return map_has_lattice(map) ? logged : map->ops->coord(map, (uint32_t)logged.x);
}

/// Returns false if `place` is off the map.
static inline bool map_locate(const wend_map *map, wend_place place, wend_coord *coord) {
    wend_place first = map->lattice.first;
    *coord = (wend_coord){(int32_t)((uint32_t)place.x - (uint32_t)first.x),
                          (int32_t)((uint32_t)place.y - (uint32_t)first.y),
                          (int32_t)((uint32_t)place.z - (uint32_t)first.z)};
    return map_holds(map, *coord);
}

static inline wend_place map_place(const wend_map *map, wend_coord coord) {
    wend_place first = map->lattice.first;
    return (wend_place){first.x + coord.x, first.y + coord.y, first.z + coord.z};
}

#endif
