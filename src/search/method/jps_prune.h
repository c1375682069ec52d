// Which steps from an irregular cell are worth taking, by their real costs.
//
// A step is pruned if the cell before reaches its end more cheaply by going around this cell. A tie
// prunes only a step in a sweep's direction, in favour of a way that ends in a ray's. The rules for
// regular cells have the same form, so of the cheapest last steps to any cell, one is always kept.
#ifndef WEND_SEARCH_METHOD_JPS_PRUNE_H
#define WEND_SEARCH_METHOD_JPS_PRUNE_H

#include "map/mover.h"

/// A cell and its eight neighbours, as a run sees them.
typedef struct jump_ring {
    uint32_t own;
    uint32_t cell_cost[8]; ///< By direction. It has no meaning for a cell that is closed.
    uint32_t legal;        ///< The steps from the middle that cross no seam.
    /// The neighbours that the overlay neither closes nor makes the end of a move.
    uint32_t passable;
} jump_ring;

/// Twice a cost, plus 1 if its last step is in a sweep's direction. So a lower key wins.
WEND_INLINE uint64_t ring_key(wend_fixed_cost cost, uint32_t rays, uint32_t d) {
    return 2 * cost + !(rays >> d & 1U);
}

/// The steps on one side (-1 or 1) that are pruned for an arrival in direction `d`. It follows the
/// ring from the cell before to the one ahead.
WEND_INLINE uint32_t ring_prune_side(const wend_grid_mover *grid, const jump_ring *ring,
                                     uint32_t cell, uint32_t d, int32_t side) {
    const uint64_t never = UINT64_MAX / 4;
    const wend_moves *moves = &grid->moves;
    const uint32_t rays = grid->jump_rows.rays;
    const wend_fixed_cost entered = (wend_fixed_cost)ring->own * grid->length[d % 2];
    uint32_t pruned = 0;
    // The cost of the last two cells of the ring, and the steps that may be taken from them.
    wend_fixed_cost last = 0;
    wend_fixed_cost before = never;
    uint32_t last_steps = moves->legal[layout_walk(&moves->layout, cell, d, -1)] & moves->allowed;
    uint32_t steps_before = 0;
    for (int32_t turn = 3; turn >= 0; turn--) {
        const uint32_t to = compass_turn(d, side * turn);
        const wend_fixed_cost cell_cost = ring->cell_cost[to];
        const uint32_t along = compass_turn(to, -side * (int32_t)(2 - to % 2));
        const uint32_t across = compass_turn(to, -side);
        const bool cuts = to % 2 == 0 && steps_before >> across & 1U &&
                          ring->passable >> compass_turn(to, side) & 1U;
        const uint64_t round = min_u64(
            last_steps >> along & 1U ? ring_key(last + cell_cost * LENGTH_ONE, rays, along) : never,
            cuts ? ring_key(before + cell_cost * grid->length[1], rays, across) : never);
        pruned |= (uint32_t)(round < ring_key(entered + cell_cost * grid->length[to % 2], rays, to))
                  << to;
        before = last;
        steps_before = last_steps;
        last = round / 2;
        last_steps = ring->passable >> to & 1U
                         ? moves->legal[layout_walk(&moves->layout, cell, to, 1)] & moves->allowed
                         : 0;
    }
    return pruned;
}

/// The same for a straight arrival where all steps among the nine cells are legal, as most are, in
/// a tenth of the instructions. It also prunes a diagonal that costs more than going ahead and
/// aside.
WEND_INLINE uint32_t ring_prune_open_side(const jump_ring *ring, wend_fixed_cost diagonal,
                                          uint32_t d, int32_t side) {
    const wend_fixed_cost own = (wend_fixed_cost)ring->own * LENGTH_ONE;
    const wend_fixed_cost behind = ring->cell_cost[compass_turn(d, 3 * side)];
    const wend_fixed_cost beside = ring->cell_cost[compass_turn(d, 2 * side)];
    const wend_fixed_cost slant = ring->cell_cost[compass_turn(d, side)];
    const wend_fixed_cost ahead = ring->cell_cost[d];
    const wend_fixed_cost round = min_u64((behind + beside) * LENGTH_ONE, beside * diagonal);
    const wend_fixed_cost slant_extra = slant * (diagonal - LENGTH_ONE);
    return 1U << compass_turn(d, 3 * side) |
           (uint32_t)(round < own + beside * LENGTH_ONE) << compass_turn(d, 2 * side) |
           (uint32_t)((round <= own + slant_extra) | (ahead * LENGTH_ONE < slant_extra))
               << compass_turn(d, side) |
           (uint32_t)(round + min_u64(slant * LENGTH_ONE, ahead * (diagonal - LENGTH_ONE)) < own)
               << d;
}

/// The steps that are worth taking from a cell that was entered in direction `d`.
WEND_INLINE uint32_t ring_steps_onward(const wend_grid_mover *grid, const jump_ring *ring,
                                       uint32_t cell, uint32_t d) {
    const uint32_t steps = ring->legal & ~(1U << compass_turn(d, 4));
    if ((ring->legal & ring->passable) == ALL_MOVES && d % 2 == 0 &&
        grid->moves.grid->side_count == 0)
        return steps & ~(ring_prune_open_side(ring, grid->length[1], d, -1) |
                         ring_prune_open_side(ring, grid->length[1], d, 1));
    return steps &
           ~(ring_prune_side(grid, ring, cell, d, -1) | ring_prune_side(grid, ring, cell, d, 1));
}

#endif
