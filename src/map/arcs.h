// Iterates over the arcs out of a place, or into it, on any kind of map: its steps, and then its
// links.
#ifndef WEND_MAP_ARCS_H
#define WEND_MAP_ARCS_H

#include "map/mover.h"

typedef struct wend_arcs {
    const wend_view *view;
    const wend_endpoint *endpoint;
    wend_way way;
    wend_status status; ///< An error if a callback misbehaved.
    uint32_t taken, count;
    uint32_t next_half_edge;
    wend_coord coord;
    int32_t steps_listed, step_count;
    wend_arc list[MAX_STEPS];
} wend_arcs;

/// The mover must be able to be at `coord`. On a callback map, only links are listed as incoming
/// arcs.
void wend_arcs_begin(wend_arcs *arcs, const wend_view *view, wend_coord coord, wend_way way);

/// The same, with the links alone.
void wend_arcs_begin_links(wend_arcs *arcs, const wend_view *view, wend_coord coord, wend_way way);

/// Refills the list. Returns false if there are no more.
bool wend_arcs_refill(wend_arcs *arcs);

/// Returns NULL after the last.
static inline const wend_arc *arcs_next(wend_arcs *arcs) {
    if (arcs->taken == arcs->count &&
        !((arcs->endpoint || arcs->step_count > MAX_STEPS) && wend_arcs_refill(arcs)))
        return NULL;
    return &arcs->list[arcs->taken++];
}

/// A step between cells, which enters one of cost `cell_cost`. `cells` is `length` before rounding.
static inline wend_arc arc_make(wend_coord coord, uint32_t node, uint32_t cell_cost,
                                uint64_t length, double cells) {
    return (wend_arc){.coord = coord,
                      .node = node,
                      .fixed_cost = cell_cost * length,
                      .cost = cell_cost * cells / CELL_COST_ONE,
                      .runs = true};
}

static inline void arc_surcharge(wend_arc *arc, wend_fixed_cost surcharge) {
    arc->fixed_cost += surcharge;
    arc->cost += cost_of_fixed(surcharge);
}

#endif
