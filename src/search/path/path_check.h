// Checking a path against the map as it is now.
#ifndef WEND_SEARCH_PATH_PATH_CHECK_H
#define WEND_SEARCH_PATH_PATH_CHECK_H

#include "map/mover.h"
#include "wend/path.h"

/// What a step of a path costs now, or HUGE_VAL.
double wend_step_price(const wend_view *view, wend_coord from, wend_coord to,
                       const wend_step *step);

/// The index of the first step of a path from `first` on that is invalid, or -1. Unless edits may
/// have been `anywhere`, it looks only near those in the log.
int32_t wend_path_first_invalid(const wend_view *view, const wend_path *path, int32_t first,
                                bool anywhere);

/// Whether the path was found for this mover, with no overlay. If so, the log tells all that has
/// changed.
static inline bool path_is_known(const wend_path *path, const wend_mover *mover) {
    return path->stamp == mover->stamp &&
           !revision_is_after(path->revision, mover->map->log.revision);
}

#endif
