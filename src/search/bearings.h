// The few columns of a mover's landmarks that one query steers by.
#ifndef WEND_SEARCH_BEARINGS_H
#define WEND_SEARCH_BEARINGS_H

#include "map/index/index.h"

enum { BEARING_COUNT = 8 };

typedef struct wend_bearing {
    const uint32_t *column;
    uint32_t flip; ///< All ones to take the column's complement.
    int64_t top;   ///< The least height of any target, less 1 for rounding.
} wend_bearing;

typedef struct wend_bearings {
    const wend_index *index; ///< NULL if the query does without.
    uint32_t shift;
    wend_bearing items[BEARING_COUNT];
} wend_bearings;

/// Takes the columns that promise most from `start`. Returns false if the index has no heights for
/// these places.
bool wend_bearings_take(wend_bearings *bearings, const wend_index *index, const wend_map *map,
                        wend_site start, const wend_site *targets, uint32_t count);

/// A bound on the cost to the nearest target, from any site.
wend_ticks wend_bearings_at(const wend_bearings *bearings, const wend_map *map, wend_site site);

WEND_INLINE wend_ticks bearings_at_slot(const wend_bearings *bearings, size_t slot) {
    int64_t climb = 0;
    for (uint32_t i = 0; i < BEARING_COUNT; i++) {
        const wend_bearing *bearing = &bearings->items[i];
        const int64_t rise = bearing->top - (bearing->column[slot] ^ bearing->flip);
        climb = rise > climb ? rise : climb;
    }
    return (wend_ticks)climb << bearings->shift;
}

#endif
