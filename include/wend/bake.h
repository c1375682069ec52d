// Baking builds an index for one mover, after which the same queries are many times faster and find
// paths of the same cost. No edit can make an answer wrong: where the index no longer helps, the
// normal search runs instead.
//
// A query uses the index unless it names a method or a heuristic, has a weight, stops `within` a
// distance, or has an overlay that ignores an object. Landmarks are also not used for
// `best_so_far`, nor for `nearest` where the regions cannot tell what is in reach. They may see at
// once that no path is within the cost limit, and end in WEND_GAVE_UP where a longer search would
// end in WEND_UNREACHABLE.
#ifndef WEND_BAKE_H
#define WEND_BAKE_H

#include "wend/requests.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct wend_bake_options {
    /// The maximum size of the index. The default is 120 bytes a cell on a grid (200 if some step
    /// costs more than its reverse), 8,000 a polygon on a navigation mesh, and 400 a place
    /// elsewhere; at least 4 MiB and at most 1 GiB. It does not cap the bake's own memory, which is
    /// usually two or three times the index's, and more with many threads. Below what labels need,
    /// a cluttered grid gets landmarks and any other map none. Landmarks shrink to fit, down to 16
    /// bytes a place.
    uint64_t max_bytes;
    /// These threads call the map's allocator. The index is the same for any number of threads.
    wend_threads threads;
    /// For wend_mover_bake(): called on its thread every few milliseconds, with the fraction done,
    /// from 0 to 1. Return false to cancel. It must not change the map.
    bool (*progress)(void *context, double done);
    void *context;
    uint64_t reserved[8];
} wend_bake_options;

/// Builds the index that suits the mover and the map, which may be none (see wend_mover_index()),
/// and replaces the old one. Returns WEND_OK. Otherwise it keeps the old index, and returns
/// WEND_GAVE_UP if cancelled, WEND_ERROR_ARGUMENT, WEND_ERROR_MEMORY, WEND_ERROR_STATE inside an
/// edit, WEND_ERROR_UNSUPPORTED on a callback map, or the error that kept the mover's navigation
/// mesh from being made.
WEND_API wend_status wend_mover_bake(wend_mover *mover, const wend_bake_options *options);

/// Frees the mover's index, if it has one.
WEND_API void wend_mover_unbake(wend_mover *mover);

typedef int32_t wend_index_type;
enum {
    /// Not baked, or no index would help: the mover is a flyer in a volume, or `max_bytes` is too
    /// small.
    WEND_INDEX_NONE = 0,
    /// Precomputed shortest paths between wall corners, which answer a query with no search. They
    /// need a navigation mesh, or plain square cells that all cost the same, without many small
    /// scattered walls.
    WEND_INDEX_LABELS = 1,
    /// Costs to and from a few distant places, which give the search a better heuristic (ALT).
    WEND_INDEX_LANDMARKS = 2,
};

/// The state depends only on the map's current contents, so undoing an edit restores it.
typedef int32_t wend_index_state;
enum {
    WEND_INDEX_FRESH = 0, ///< Nothing that it depends on has changed.
    WEND_INDEX_WORN = 1,  ///< Steps have changed, but it is still used.
    /// The index is not used, because steps are new or cheaper. One such step makes labels stale;
    /// landmarks become stale only after many.
    WEND_INDEX_STALE = 2,
};

typedef struct wend_index_info {
    wend_index_type type;
    wend_index_state state;
    uint64_t bytes;
    /// How many places have lost a step or have a more expensive one, and how many have a new or
    /// cheaper one. With labels, changes of cost are not counted. Inside an edit, both counts keep
    /// their values from before it. On a navigation mesh they count the baked polygons that have
    /// changed, and those with a wall that has opened.
    int64_t worn_places, eased_places;
    uint64_t reserved[6];
} wend_index_info;

/// Describes the mover's index, in constant time. With none, `info` is all zeros.
WEND_API void wend_mover_index(const wend_mover *mover, wend_index_info *info);

// Baking over several frames ----------------------------------------------------------------------

/// A bake in progress. It works on its own copy of the mover's steps, so the map may be edited and
/// searched meanwhile, even while another thread runs wend_baker_step().
typedef struct wend_baker wend_baker;

/// Creates a baker and copies the mover's steps. Free it with wend_baker_destroy(). On failure it
/// returns NULL, and wend_map_error() gives the cause, which is one of wend_mover_bake()'s. The
/// copy is quick on a grid or a navigation mesh, and takes about one whole-map search elsewhere.
WEND_API wend_baker *wend_baker_create(wend_mover *mover, const wend_bake_options *options);

/// Does about as much work as expanding `max_nodes` nodes, on all threads together. Returns
/// WEND_RUNNING, WEND_OK once the index is ready, WEND_ERROR_ARGUMENT for less than one node, or
/// WEND_ERROR_MEMORY, which ends the bake. The step that puts the finished index in place takes
/// about as long as loading it.
WEND_API wend_status wend_baker_step(wend_baker *baker, int64_t max_nodes);

/// The fraction that is done, from 0 to 1. It never decreases.
WEND_API double wend_baker_progress(const wend_baker *baker);

/// Gives the index to the mover in place of its old one. Edits made since the bake began affect its
/// state just as later edits would. Returns WEND_OK, WEND_ERROR_ARGUMENT for a mover of another
/// map, or WEND_ERROR_STATE if the index is not ready or is already installed, or inside an edit.
WEND_API wend_status wend_baker_install(wend_baker *baker, wend_mover *mover);

/// Frees the baker at any point of the bake, before or after its map is destroyed. NULL is ignored.
WEND_API void wend_baker_destroy(wend_baker *baker);

// After edits -------------------------------------------------------------------------------------
//
// An index keeps a copy of the mover's steps, and each edit compares the places near it with that
// copy. Changing the mover's rules or costs compares the whole map. An overlay makes the index worn
// for its query.
// - A path from worn labels is checked, and if it meets an edit the normal search runs. Labels hold
//   lengths and no costs, so where cells differ in cost they give only paths that keep to the
//   cheapest ground: bake again after laying roads.
// - Landmarks allow for what each new shortcut could save, which slows the queries near it. They
//   are stale after 64 groups of shortcuts, or 1,024 places. They know which steps heights forbid,
//   but not what climbing costs.
// - To a walker in a volume, a new wall is a new shortcut if it can be stepped on.
//
// On a navigation mesh the copy is of the mover's polygons. With more obstacles or a larger radius,
// a path that is looked up is used if it is still open and taut; with several costs, if it keeps to
// the cheapest ground; and with links, if it beats straight lines to and from every link. A wall
// that has opened by more than twice the mesh's precision, changed triangles or a smaller radius
// make the index stale. Of two routes that differ by about the precision, a worn index may give the
// longer.

#ifdef __cplusplus
}
#endif

#endif
