// How jump point search records the way back, and follows it.
#ifndef WEND_SEARCH_METHOD_JPS_RETRACE_H
#define WEND_SEARCH_METHOD_JPS_RETRACE_H

#include "map/arcs.h"
#include "search/kernel/kernel.h"

/// Set in a mark's `from` if its node was reached by a link or across a seam, and not by a scan.
#define FROM_BY_ARC 0x80000000U

static inline bool arc_leaves_grid(const wend_arc *arc) {
    return arc->link || arc->wraps;
}

/// The method's `retrace`.
wend_status wend_jps_retrace(wend_kernel *kernel, wend_trail_mark end);

#endif
