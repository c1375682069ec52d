// Comparing a mover's steps with its baseline.
#ifndef WEND_INDEX_STALENESS_H
#define WEND_INDEX_STALENESS_H

#include "index/snapshot.h"
#include "map/arcs.h"

/// Compares again the places that a change in `block` may bear on.
void wend_wear_measure(wend_baseline *baseline, const wend_mover *mover, wend_block block);

/// Whether the mover may have arcs of the sort that a baseline keeps in rows.
bool wend_wear_lists_arcs(const wend_baseline *baseline, const wend_mover *mover);

/// Begins a list of those arcs out of a place, which is empty if the mover cannot be there.
void wend_wear_begin_arcs(wend_arcs *arcs, const wend_baseline *baseline, const wend_mover *mover,
                          uint32_t id);

/// Returns NULL after the last.
static inline const wend_arc *wear_next_arc(wend_arcs *arcs, const wend_baseline *baseline) {
    const wend_arc *arc = arcs_next(arcs);
    while (arc && baseline->moves.legal && !arc->link && !arc->wraps)
        arc = arcs_next(arcs);
    return arc;
}

#endif
