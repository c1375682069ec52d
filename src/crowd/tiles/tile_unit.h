// What a unit of a tile crowd holds.
#ifndef WEND_CROWD_TILES_TILE_UNIT_H
#define WEND_CROWD_TILES_TILE_UNIT_H

#include "crowd/tiles/local_field.h"

/// A step, or a stay.
typedef struct wend_choice {
    wend_coord coord;
    uint32_t node;
    wend_fixed_cost fixed_cost;
    uint32_t link; ///< As in an arc.
    bool wraps, runs;
} wend_choice;

enum { MAX_COVER = 64 };

typedef struct wend_tile_unit {
    // What other units read comes first.
    wend_coord at;     ///< The place that it holds.
    wend_coord target; ///< The end of its path, or its home if it has none.
    uint32_t node, from_node;
    wend_coord extent;     ///< From `at` to the last cell that it holds.
    wend_fixed_cost ahead; ///< No less than the cost from `at` to the field's lead.
    wend_local_field field;
    wend_coord from; ///< The place that its last step left.
    bool wraps;      ///< Of that step, as are the two times.
    double start, finish;
    double since;       ///< When it was last at its target.
    double paused;      ///< Until then it makes no step of its own.
    double appointment; ///< Until then it waits for the units around it to be ready.
    double jammed;      ///< When a deeper search last began with it.
    bool warned;        ///< The game has been told of the link that it would take.
    bool has_slot;      ///< Its target is a place beside the units that are packed around its goal.

    // For one round.
    bool ready, decided, scripted;
    bool is_pushing; ///< It has chosen a place, but the unit there has yet to find another.
    wend_choice next;
} wend_tile_unit;

/// A unit of size 1 holds one place, however tall it is. So does each column of a walker.
static inline wend_coord tile_extent(const wend_mover *mover) {
    return (wend_coord){mover->body.x, mover->body.y,
                        mover->body.x > 0 && !mover->rules.walks ? mover->body.z : 0};
}

static inline bool tile_is_at_target(const wend_tile_unit *tile) {
    return coord_equals(tile->at, tile->target);
}

#endif
