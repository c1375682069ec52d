// The ALT heuristic (Goldberg and Harrelson 2005): the few columns of a mover's landmarks that one
// query steers by.
#ifndef WEND_SEARCH_HEURISTIC_ALT_H
#define WEND_SEARCH_HEURISTIC_ALT_H

#include "index/index.h"
#include "search/heuristic/spec.h"

enum { ALT_COLUMNS = 8 };

typedef struct wend_alt_column {
    const uint32_t *heights;
    uint32_t flip; ///< All ones to take the column's complement.
    /// The least height of any target, less 1 for rounding, and less what shortcuts may climb.
    int64_t top;
} wend_alt_column;

typedef struct wend_alt {
    const wend_index *index; ///< NULL if the query uses no landmarks.
    uint32_t shift;
    wend_fixed_cost rounding; ///< The most that rounding can lower a bound.
    /// Steps have opened or become cheaper since the bake. So some places have no heights, and the
    /// heuristic is not consistent.
    bool has_shortcuts;
    uint32_t shortcuts_stamp;
    wend_alt_column columns[ALT_COLUMNS];
} wend_alt;

/// Chooses the columns that give the highest bound at `start`, and may lower `horizon`. Returns
/// false if the index has no heights for these places, or shortcuts leave too little of its bound.
bool wend_alt_init(wend_alt *alt, const wend_index *index, const wend_map *map, wend_coord start,
                   const wend_heuristic_spec *aim, wend_fixed_cost *horizon);

/// A bound on the cost to the nearest target, from any place.
wend_fixed_cost wend_alt_at(const wend_alt *alt, const wend_map *map, wend_coord coord);

WEND_INLINE wend_fixed_cost alt_at_slot(const wend_alt *alt, size_t slot) {
    int64_t climb = 0;
    for (uint32_t i = 0; i < ALT_COLUMNS; i++) {
        const wend_alt_column *column = &alt->columns[i];
        const int64_t rise = column->top - (column->heights[slot] ^ column->flip);
        climb = rise > climb ? rise : climb;
    }
    return (wend_fixed_cost)climb << alt->shift;
}

WEND_INLINE wend_fixed_cost alt_at_cell(const wend_alt *alt, wend_coord2 xy) {
    const wend_landmarks *landmarks = &alt->index->landmarks;
    const size_t slot = landmarks_cell_slot(landmarks, xy);
    return WEND_RARELY(alt->has_shortcuts) &&
                   (!landmarks_reach(landmarks, slot) ||
                    test_bit(alt->index->snapshot.cheapened_bits,
                             layout_cell(&alt->index->snapshot.moves.layout, xy)))
               ? 0
               : alt_at_slot(alt, slot);
}

#endif
