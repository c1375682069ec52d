// A log of where a map has changed, for everything that keeps data derived from the map.
//
// The log is bounded but forgets nothing: when it is full, its older entries are merged in pairs,
// so the further back a reader has to look, the coarser the answer. Its size grows with the map's,
// so by the time that a reader meets a merged entry, the cost of a full rebuild is in proportion to
// the number of edits.
#ifndef WEND_MAP_CHANGE_LOG_H
#define WEND_MAP_CHANGE_LOG_H

#include "base/memory.h"
#include "map/lattice.h"

typedef struct wend_change {
    wend_coord_box box;
    uint64_t revision; ///< The map's revision after the last edit that this entry covers.
} wend_change;

typedef struct wend_change_log {
    uint64_t revision;
    uint64_t cheapened; ///< The revision after the last edit that may have made some step cheaper.
    wend_change *changes;
    uint32_t count, capacity;
} wend_change_log;

/// Makes a log large enough for a map of this many places. On failure it stays as it was.
bool wend_change_log_fit(wend_change_log *log, wend_memory *memory, uint32_t places);

void wend_change_log_add(wend_change_log *log, wend_coord_box box, bool cheapens);

/// Whether a change is of a mover's own rules or costs, which are logged as being everywhere.
static inline bool change_is_total(wend_coord_box box) {
    return box.min.x == INT32_MIN && box.max.x == INT32_MAX;
}

/// Whether `revision` came after `since`. Revisions wrap round.
static inline bool revision_is_after(uint64_t revision, uint64_t since) {
    return revision - since - 1 < UINT64_MAX / 2;
}

/// The first of the entries that cover all edits after the revision `since`. They run to the log's
/// end.
static inline uint32_t change_log_since(const wend_change_log *log, uint64_t since) {
    uint32_t first = log->count;
    while (first > 0 && revision_is_after(log->changes[first - 1].revision, since))
        first--;
    return first;
}

#endif
