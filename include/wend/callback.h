// Maps that the game keeps in its own memory, or generates on demand with no bounds. Any place is
// on such a map, and Wend asks the game about each one that a search reaches. It has no regions, so
// a query to an unreachable goal runs until it has visited every reachable place or reached its
// node limit.
//
// The functions may be called from every thread that searches the map. They must not call into the
// same search, and must give the same answers until wend_map_report_change().
//
// Steps are one-way, and a path lists each of them. The map takes links, but no edits of cells.
#ifndef WEND_CALLBACK_H
#define WEND_CALLBACK_H

#include "wend/map.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The maximum number of steps from one place.
#define WEND_CALLBACK_MAX_STEPS 256

/// The node limit for a query on a callback map, unless the map or the query sets another.
#define WEND_CALLBACK_MAX_NODES 100000

/// One step that the game offers. It starts as zeros.
typedef struct wend_neighbor {
    wend_place place;
    /// A category that the game defines. Paths report it, and wend_mover_set_kind_cost() sets its
    /// cost factor.
    wend_kind kind;
    uint8_t reserved[3];
    /// From 0 to WEND_MAX_LINK_COST, or WEND_IMPASSABLE. The mover's cost for the terrain of
    /// `place` multiplies it.
    double cost;
} wend_neighbor;

/// @keeps neighbors, terrain, heuristic, has_failed, context
typedef struct wend_callback_options {
    /// Required. Writes the steps from `place`, at most WEND_CALLBACK_MAX_STEPS, and returns their
    /// count. A bad count or cost, or a reserved byte that is not 0, ends the query in
    /// WEND_ERROR_ARGUMENT.
    /// @length neighbors=WEND_CALLBACK_MAX_STEPS
    int32_t (*neighbors)(void *context, wend_place place, wend_neighbor *neighbors);
    /// The terrain of a place. The default is WEND_FLOOR everywhere.
    wend_terrain (*terrain)(void *context, wend_place place);
    /// A lower bound on the cost of any path from `from` to `to`, before the terrain and kind
    /// factors are applied. If it overestimates, paths may not be the cheapest. It is below
    /// WEND_MAX_PATH_COST. With several goals, `within`, `next_to` or `nearest`, it must obey the
    /// triangle inequality. The default is 0.
    double (*heuristic)(void *context, wend_place from, wend_place to);
    void *context;
    /// The node limit for a query that does not set one. The default is WEND_CALLBACK_MAX_NODES.
    int64_t max_nodes;
    /// Places are cells of this frame, as in a volume. It cannot be centred.
    wend_frame frame;
    /// These two are as in wend_grid_options.
    wend_allocator allocator;
    wend_error *error;
    uint8_t reserved[64 - sizeof(void *)];
    /// Whether a function above has had to make up an answer during the current call, as after an
    /// exception. The game should drop that call's result, and Wend keeps none of it. The call
    /// returns WEND_ERROR_ARGUMENT, except that a queue's update gives that status to one request,
    /// and that an order to stop is still carried out. A crowd's update ends early, and the next
    /// one goes on from there. The default is false.
    bool (*has_failed)(void *context);
} wend_callback_options;

/// Creates a map to be freed with wend_map_destroy(). Returns NULL for a bad option or a lack of
/// memory.
WEND_API wend_map *wend_callback_map_create(const wend_callback_options *options);

/// Says that the game has changed what its functions answer within `box`, so that paths become
/// stale. If steps go further than an adjacent place, also report the places where they start.
/// Returns WEND_OK, or WEND_ERROR_UNSUPPORTED on other kinds of map.
WEND_API wend_status wend_map_report_change(wend_map *map, wend_box box);

#ifdef __cplusplus
}
#endif

#endif
