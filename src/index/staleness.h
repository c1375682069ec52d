// Comparing a mover's steps with its snapshot.
#ifndef WEND_INDEX_STALENESS_H
#define WEND_INDEX_STALENESS_H

#include "index/snapshot.h"
#include "map/arcs.h"

/// Compares again the places that a change in `box` may affect.
void wend_staleness_measure(wend_snapshot *snapshot, const wend_mover *mover, wend_coord_box box);

/// Whether the mover may have arcs of the sort that a snapshot keeps in rows.
bool wend_staleness_lists_arcs(const wend_snapshot *snapshot, const wend_mover *mover);

/// Begins a list of those arcs out of a place, which is empty if the mover cannot be there.
void wend_staleness_begin_arcs(wend_arcs *arcs, const wend_snapshot *snapshot,
                               const wend_mover *mover, uint32_t id);

/// Returns NULL after the last.
static inline const wend_arc *staleness_next_arc(wend_arcs *arcs, const wend_snapshot *snapshot) {
    const wend_arc *arc = arcs_next(arcs);
    while (arc && snapshot->moves.legal && !arc->link && !arc->wraps)
        arc = arcs_next(arcs);
    return arc;
}

#endif
