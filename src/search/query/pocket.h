// Finds out that targets are sealed off where the regions cannot tell: by an overlay, or by one-way
// moves. A flood goes backward from the targets, a few places for each batch of nodes that the
// search expands. Whichever runs out first ends the query, so the work follows the smaller side.
#ifndef WEND_SEARCH_QUERY_POCKET_H
#define WEND_SEARCH_QUERY_POCKET_H

#include "search/kernel/kernel.h"

/// All zeros is an empty one.
typedef struct wend_pocket {
    /// First the places that are known to be sealed off, then those of the flood under way.
    wend_coord_set coords;
    uint32_t sealed_count;
    uint32_t next;         ///< The first place whose ways in have not been followed.
    wend_coord_box bounds; ///< Of the places that have.
    bool has_links;        ///< Some of them have, so an edit anywhere may open a way in.
} wend_pocket;

/// Forgets everything.
static inline void pocket_clear(wend_pocket *pocket) {
    wend_coord_set_cut(&pocket->coords, 0);
    pocket->sealed_count = pocket->next = 0;
    pocket->bounds = NOWHERE;
    pocket->has_links = false;
}

/// Forgets the flood under way. The caller may then add the first places of another to `coords`.
static inline void pocket_end_flood(wend_pocket *pocket) {
    wend_coord_set_cut(&pocket->coords, pocket->sealed_count);
    pocket->next = pocket->sealed_count;
}

static inline bool pocket_is_flooding(const wend_pocket *pocket) {
    return coord_set_count(&pocket->coords) > pocket->sealed_count;
}

static inline bool pocket_seals(const wend_pocket *pocket, wend_coord coord) {
    return pocket->sealed_count > 0 &&
           wend_coord_set_find(&pocket->coords, coord) < pocket->sealed_count;
}

/// Follows the ways into `count` more places. Returns WEND_RUNNING; WEND_FOUND if the flood has met
/// the kernel's run; WEND_UNREACHABLE if it has run out, which seals all its places; or
/// WEND_ERROR_MEMORY.
wend_status wend_pocket_flood(wend_pocket *pocket, const wend_kernel *kernel, uint32_t count);

/// Whether the edits since a revision may have opened a way into any of its places.
bool wend_pocket_is_touched(const wend_pocket *pocket, const wend_mover *mover, uint64_t since);

#endif
