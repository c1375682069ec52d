// What a baked mover holds. build/ makes it, and the search's methods and heuristic read it.
#ifndef WEND_INDEX_INDEX_H
#define WEND_INDEX_INDEX_H

#include "index/labels/labels.h"
#include "index/landmarks/shortcuts.h"
#include "index/navmesh/mesh_labels.h"
#include "map/mover.h"
#include "wend/bake.h"

typedef struct wend_index {
    wend_memory memory;
    wend_index_type type;
    uint64_t max_bytes; ///< The limit that the bake was given. It is saved with the index.
    uint64_t revision;  ///< The map's revision when the snapshot was last compared with it.
    wend_snapshot snapshot;
    wend_baked_mesh mesh; ///< On a navigation mesh, whose snapshot has only the counts.
    wend_labels labels;
    wend_landmarks landmarks;
    wend_shortcuts shortcuts; ///< For landmarks.
} wend_index;

/// Returns an empty index, or NULL if memory runs out.
wend_index *wend_index_create(const wend_allocator *allocator);

/// NULL is ignored.
void wend_index_destroy(wend_index *index);

/// Frees the mover's old index and gives it this one, which may be NULL.
void wend_index_install(wend_mover *mover, wend_index *index);

#define NO_HEIGHTS SIZE_MAX

/// The slot of a place in an index of landmarks, or NO_HEIGHTS.
size_t wend_index_slot(const wend_index *index, const wend_map *map, wend_coord coord);

static inline bool index_is_stale(const wend_index *index) {
    return index->snapshot.moves_differ ||
           (index->snapshot.cheapened > 0 && !index->shortcuts.complete);
}

/// The index of this type that queries with this view may use, or NULL.
static inline const wend_index *view_index(const wend_view *view, wend_index_type type) {
    const wend_index *index = view->mover->index;
    return index && index->type == type && !index_is_stale(index) && !view->ignored ? index : NULL;
}

#endif
