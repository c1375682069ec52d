// A sparse set of cells, stored as words of bits along its rows. On a flat map it also has words
// along its columns, and a mask for each line of the stretches that hold any cell, so that a scan
// can find the next cell ahead without looking at those between.
#ifndef WEND_MAP_LINE_SET_H
#define WEND_MAP_LINE_SET_H

#include "base/bits.h"
#include "base/table.h"
#include "map/grid/layout.h"

enum { LINE_WORD_BITS = 5, LINE_WORD_CELLS = 1 << LINE_WORD_BITS };

/// All zeros is an empty one. Axis 0 has the rows, and axis 1 the columns.
typedef struct wend_line_set {
    /// In a volume the keys are hashes, so a few cells may seem to be in the set that are not.
    wend_table words;
    uint64_t *masks[2]; ///< NULL in a volume, and until the first cell is added.
    uint32_t line_counts[2];
    uint32_t shifts[2]; ///< A cell's bit in its line's mask is its position, shifted down by this.
} wend_line_set;

/// Adds a box, which may run past the map's edges and seams. After a lack of memory, the set is
/// as it was.
bool wend_line_set_add(wend_line_set *set, wend_memory *memory, const wend_lattice *lattice,
                       wend_coord_box box);

/// For sets of the same map. After a lack of memory, the set is empty.
bool wend_line_set_copy(wend_line_set *set, wend_memory *memory, const wend_line_set *from);

/// Empties the set, but keeps the allocated memory.
void wend_line_set_clear(wend_line_set *set);

void wend_line_set_release(wend_line_set *set, wend_memory *memory);

/// Whether it has any cell of a box that is on the map.
bool wend_line_set_meets(const wend_line_set *set, wend_coord_box box);

/// The slow half of line_set_distance().
int32_t wend_line_set_scan(const wend_line_set *set, wend_coord2 from, uint32_t direction,
                           int32_t most);

/// The bits of a line's mask for the positions from `first` to `last`.
WEND_INLINE uint64_t line_mask_span(uint32_t shift, int32_t first, int32_t last) {
    return UINT64_MAX << ((uint32_t)first >> shift) &
           UINT64_MAX >> (63 - ((uint32_t)last >> shift));
}

/// Returns the number of steps from `from`, in a straight direction, to the first cell of the set,
/// or 0 if that is more than `most`. The map must be flat and the set must not be empty. `most`
/// must not be 0, and that many steps must stay on the map.
WEND_INLINE int32_t line_set_distance(const wend_line_set *set, wend_coord2 from,
                                      uint32_t direction, int32_t most) {
    const bool along_row = direction & 2U;
    const int32_t at = along_row ? from.x : from.y;
    const int32_t first = direction == WEND_EAST || direction == WEND_SOUTH ? at + 1 : at - most;
    return set->masks[!along_row][along_row ? from.y : from.x] &
                   line_mask_span(set->shifts[!along_row], first, first + most - 1)
               ? wend_line_set_scan(set, from, direction, most)
               : 0;
}

/// A quick filter. On a flat map it is false for most cells that are not in the set. For a set
/// without masks it is always true.
static inline bool line_set_may_hold(const wend_line_set *set, wend_coord coord) {
    return !set->masks[0] ||
           ((uint32_t)coord.y < set->line_counts[0] &&
            set->masks[0][coord.y] >> ((uint32_t)coord.x >> set->shifts[0]) % 64 & 1U);
}

static inline bool line_set_holds(const wend_line_set *set, wend_coord coord) {
    return line_set_may_hold(set, coord) && wend_line_set_meets(set, coord_box_of(coord));
}

/// False if a flat set that is not empty has no cell on `from`, nor ahead of it in a straight
/// direction.
WEND_INLINE bool line_set_may_lie_ahead(const wend_line_set *set, wend_coord2 from,
                                        uint32_t direction) {
    const bool along_row = direction & 2U;
    const uint64_t mask = along_row ? set->masks[0][from.y] : set->masks[1][from.x];
    const uint32_t bit =
        along_row ? (uint32_t)from.x >> set->shifts[0] : (uint32_t)from.y >> set->shifts[1];
    const bool forward = direction == WEND_EAST || direction == WEND_SOUTH;
    return (forward ? mask >> bit : mask << (63 - bit)) != 0;
}

#endif
