// Scales each heuristic to a mover.
#include "search/estimate.h"

/// Buckets four times as wide as the least rise cost under a tenth more expansions, and keep more
/// of the keys within the ring.
static wend_ticks finer(wend_ticks grain, wend_ticks rise) {
    return rise > 0 && 4 * rise < grain ? 4 * rise : grain;
}

static wend_ticks grain_of(const wend_mover *mover, const wend_estimate *estimate,
                           wend_ticks straight) {
    // The small rises: a step aside instead of a diagonal, a zigzag, and a step on dearer ground.
    wend_ticks grain = finer(straight * 3 / 5, straight - estimate->shorter);
    grain = finer(grain, 2 * estimate->shorter);
    return finer(grain, (wend_ticks)mover->margin * LENGTH_ONE);
}

wend_estimate wend_estimate_make(const wend_mover *mover, wend_heuristic heuristic, double weight,
                                 wend_spot goal) {
    bool four = mover->moves.allowed == STRAIGHT_MOVES;
    wend_ticks straight = (wend_ticks)mover->cheapest * mover->length[0];
    wend_ticks diagonal = (wend_ticks)mover->cheapest * mover->length[1];
    wend_estimate estimate = {.goal = goal, .longer = straight, .weight = weight};
    if (heuristic == WEND_HEURISTIC_AUTO)
        heuristic = four ? WEND_HEURISTIC_MANHATTAN : WEND_HEURISTIC_OCTILE;

    if (heuristic == WEND_HEURISTIC_OCTILE) {
        estimate.shorter = diagonal - straight;
    } else if (heuristic == WEND_HEURISTIC_MANHATTAN) {
        estimate.shorter = straight;
    } else if (heuristic == WEND_HEURISTIC_MEAN) {
        estimate.shorter = diagonal / 2;
    } else {
        estimate.longer = 0;
    }
    if (heuristic == WEND_HEURISTIC_EUCLIDEAN) {
        // A short diagonal covers ground faster than a straight step. The margin outweighs
        // rounding.
        double fastest = (double)diagonal / SQRT2;
        fastest = four || fastest > (double)straight ? (double)straight : fastest;
        estimate.euclidean = fastest * (1 - 2e-6);
    }
    estimate.consistent = weight == 1 && (four || estimate.shorter <= diagonal - straight);
    estimate.grain = grain_of(mover, &estimate, straight);
    return estimate;
}
