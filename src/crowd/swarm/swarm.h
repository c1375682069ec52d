// Swarms: units that are kept small, and never search.
#ifndef WEND_CROWD_SWARM_SWARM_H
#define WEND_CROWD_SWARM_SWARM_H

#include "base/codec.h"
#include "map/mover.h"
#include "wend/order.h"

/// All that an update reads of a unit. All zeros is one that does nothing.
typedef struct wend_swarm_unit {
    /// The cells that it has visited within 7 of it: a bit for each, by its coordinates modulo 16.
    uint64_t visited[4];
    const wend_mover *mover;
    double pace;     ///< The seconds that a straight step takes on plain ground.
    double duration; ///< Those of the step in hand.
    double left;     ///< Those until it reaches (x, y).
    int16_t x, y, goal_x, goal_y;
    int16_t dx, dy; ///< The step in hand.
    uint8_t activity;
    wend_direction facing8, facing4;
    bool held, flows;
} wend_swarm_unit;

typedef struct wend_swarm {
    wend_swarm_unit *units; ///< By slot.
    uint32_t capacity;
} wend_swarm;

void wend_swarm_admit(wend_crowd *crowd, uint32_t slot, wend_coord coord);

/// Moves a unit, which keeps its order, and takes in a change of its mover.
void wend_swarm_put(wend_crowd *crowd, uint32_t slot, wend_coord coord);

/// With no `goal` it follows its field, or stops if it has none.
void wend_swarm_order(wend_crowd *crowd, uint32_t slot, const wend_coord *goal, bool same_field);

void wend_swarm_set_pace(wend_crowd *crowd, uint32_t slot);
void wend_swarm_move(wend_crowd *crowd, double seconds);
void wend_swarm_pose(const wend_crowd *crowd, uint32_t slot, wend_pose *pose);
void wend_swarm_plan(const wend_crowd *crowd, uint32_t slot, wend_plan *plan);
void wend_swarm_code(wend_codec *codec, wend_crowd *crowd, uint32_t slot);

#endif
