// Baking builds an index for one mover, after which the same queries are many times faster and find
// paths of the same cost. No edit can make an answer wrong: where the index no longer helps, the
// live search takes over.
#ifndef WEND_BAKE_H
#define WEND_BAKE_H

#include "wend/requests.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct wend_bake_options {
    /// The most that the index may hold. The default is 120 bytes a cell on a grid (200 if some
    /// step costs more than its reverse), and 400 a place elsewhere; at least 4 MiB and at most 1
    /// GiB. It does not cap the bake's own memory, which is usually two or three times the
    /// index's, and more with many threads.
    uint64_t max_bytes;
    /// They call the map's allocator. The index is the same for any count.
    wend_threads threads;
    /// For wend_mover_bake(): called on its thread every few milliseconds, with a share from 0
    /// to 1. Return false to cancel. It must not change the map.
    bool (*progress)(void *context, double done);
    void *context;
    uint64_t reserved[8];
} wend_bake_options;

/// Builds the index that suits the mover and the map, which may be none (see wend_mover_index()),
/// and replaces the old one. Returns WEND_OK; or with the old one kept WEND_GAVE_UP if cancelled,
/// WEND_ERROR_ARGUMENT, WEND_ERROR_MEMORY, WEND_ERROR_STATE inside an edit, or
/// WEND_ERROR_UNSUPPORTED on a callback map.
WEND_API wend_status wend_mover_bake(wend_mover *mover, const wend_bake_options *options);

/// Frees the mover's index, if it has one.
WEND_API void wend_mover_unbake(wend_mover *mover);

typedef int32_t wend_index_type;
enum {
    /// Not baked, or none would pay: for a flyer in a volume, or within too few bytes.
    WEND_INDEX_NONE = 0,
    /// The cheapest ways between the corners of walls, which answer with no search. They need plain
    /// squares that all cost the same, and walls that are not dense clutter.
    WEND_INDEX_LABELS = 1,
    /// Costs to and from a few far places, which steer the search.
    WEND_INDEX_LANDMARKS = 2,
};

/// It follows from what the map holds now, so undoing an edit makes the index good again.
typedef int32_t wend_index_state;
enum {
    WEND_INDEX_FRESH = 0, ///< Nothing that it depends on has changed.
    WEND_INDEX_WORN = 1,  ///< Steps have changed, but it is still used.
    /// Steps are new or cheaper: any for labels, and many for landmarks. It is not used.
    WEND_INDEX_STALE = 2,
};

typedef struct wend_index_info {
    wend_index_type type;
    wend_index_state state;
    uint64_t bytes;
    /// How many places have lost a step or have a more expensive one, and how many have a new or
    /// cheaper one. Labels count no change of cost. Inside an edit they are as they were before it.
    int64_t worn_places, eased_places;
    uint64_t reserved[6];
} wend_index_info;

/// Describes the mover's index, in constant time. With none, `info` is all zeros.
WEND_API void wend_mover_index(const wend_mover *mover, wend_index_info *info);

// Baking over several frames ----------------------------------------------------------------------

/// A bake under way. It works on its own copy of the mover's steps, so the map may be edited and
/// searched meanwhile, even while another thread runs wend_baker_step().
typedef struct wend_baker wend_baker;

/// Takes that copy. It is to be freed with wend_baker_destroy(). On failure it returns NULL, and
/// wend_map_error() gives the cause, which is one of wend_mover_bake()'s.
WEND_API wend_baker *wend_baker_create(wend_mover *mover, const wend_bake_options *options);

/// Does about as much work as expanding `max_nodes` nodes, on all threads together. Returns
/// WEND_RUNNING, WEND_OK once the index is ready, WEND_ERROR_ARGUMENT for less than one node, or
/// WEND_ERROR_MEMORY, which ends the bake.
WEND_API wend_status wend_baker_step(wend_baker *baker, int64_t max_nodes);

/// The share that is done, from 0 to 1. It never falls.
WEND_API double wend_baker_progress(const wend_baker *baker);

/// Gives the index to the mover in place of its old one. Edits made since the bake began wear it as
/// later ones would. Returns WEND_OK, WEND_ERROR_ARGUMENT for a mover of another map, or
/// WEND_ERROR_STATE if the index is not ready or has been given, or inside an edit.
WEND_API wend_status wend_baker_install(wend_baker *baker, wend_mover *mover);

/// Ends a bake at any point, before or after its map's end. NULL is ignored.
WEND_API void wend_baker_destroy(wend_baker *baker);

#ifdef __cplusplus
}
#endif

#endif
