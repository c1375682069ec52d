// Goes through the pairs of seams that meet, of two tiles that face each other. With floors, the
// two may be the same tile.
#ifndef WEND_MAP_NAVMESH_SEAMS_H
#define WEND_MAP_NAVMESH_SEAMS_H

#include "map/navmesh/layer.h"

typedef struct wend_seam_run {
    const wend_tile_mesh *mesh;
    const wend_seam *first, *end;
} wend_seam_run;

typedef struct wend_seam_pairs {
    wend_seam_run own, other;
    const wend_seam *one, *facing; ///< The pair in hand.
    int32_t from, to;              ///< Their overlap.
    uint32_t border;
    int32_t play; ///< How far apart the heights of two seams of one floor may be.
} wend_seam_pairs;

/// `neighbor` is the other tile times 4, plus the border of the first that faces it.
wend_seam_pairs wend_pair_seams(const wend_layer_mesh *layer, uint32_t tile, uint32_t neighbor);

/// Returns false after the last.
bool wend_next_seam_pair(wend_seam_pairs *pairs);

#endif
