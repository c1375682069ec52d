// The cells at which jump point search has to stop for one run only.
#ifndef WEND_SEARCH_METHOD_JPS_MARKS_H
#define WEND_SEARCH_METHOD_JPS_MARKS_H

#include "search/kernel/kernel.h"

/// Whether the run's targets are marked. If not, they are few, and are the heuristic's points.
static inline bool jps_marks_targets(const wend_run_spec *spec) {
    return spec->aim.radius > 0 || spec->aim.count > MAX_HEURISTIC_TARGETS;
}

/// About how many words wend_jps_mark() would write.
double wend_jps_marking_work(const wend_run_spec *spec);

/// Fills the kernel's `stops`, unless the overlay's own set will do. Returns false for a lack of
/// memory.
bool wend_jps_mark(wend_kernel *kernel);

/// The marked cells, or NULL if there are none.
static inline const wend_line_set *jps_marks(const wend_kernel *kernel) {
    const wend_overlay *overlay = kernel->spec.view.overlay;
    const wend_line_set *marks =
        kernel->stops.words.count > 0 || !overlay ? &kernel->stops : &overlay->nearby;
    return marks->words.count > 0 ? marks : NULL;
}

#endif
