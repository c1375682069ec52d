// What a unit holds, in any mode of crowd.
#ifndef WEND_CROWD_UNIT_H
#define WEND_CROWD_UNIT_H

#include "crowd/free/disc.h"
#include "crowd/route/route.h"
#include "crowd/tiles/tile_unit.h"

/// These numbers are saved.
typedef enum wend_order_type { ORDER_NONE, ORDER_GO, ORDER_CHASE, ORDER_FLOW } wend_order_type;

typedef struct wend_unit_order {
    uint32_t type;
    wend_coord goal; ///< For a chase, the place where it would stand in the middle of its quarry.
    wend_id quarry;
} wend_unit_order;

/// The part of a unit that a swarm has too.
typedef struct wend_unit_core {
    const wend_mover *mover;
    const wend_field *field; ///< The unit has a share in it: see wend_field_retain().
    uint64_t tag;
    double speed;
    uint32_t mover_stamp; ///< Tells whether the mover still exists.
} wend_unit_core;

/// Where a unit has arrived, among the units that are packed around its goal. It has arrived either
/// at the goal, or beside an *anchor*: a member of its group that arrived earlier.
typedef struct wend_pack_place {
    uint32_t hops; ///< How many anchors lie between it and the goal.
    double depth;  ///< How much further from the goal it is than the first of them.
    double base;   ///< How much of its way the first of them had left.
    bool partial;  ///< The first of them got only as near to the goal as it could.
} wend_pack_place;

/// The stages in which a large group fills the ground around its goal: see free/parking.c.
typedef enum wend_parking {
    PARKING_NONE,
    PARKING_COMING,
    PARKING_WAITING,
    PARKING_CLOSING
} wend_parking;

/// The place of a unit that has given up coming back to its pack. It anchors only those who are
/// coming back too.
#define OUTSIDE_PACK ((wend_pack_place){.hops = UINT32_MAX, .depth = FAR, .partial = true})

/// Units that rest may want the same ground, and push each other off it by turns. After coming back
/// this often, a unit makes do with what it can get.
enum { MAX_RETURNS = 4 };

/// A unit of any mode but a swarm. What every update reads comes first.
typedef struct wend_unit {
    wend_unit_core core;
    wend_unit_order order;
    wend_activity activity;
    uint32_t group;
    bool smooth, nearest, immovable, held;
    bool suspended;   ///< Its mover's rules no longer suit the mode, so it stands still.
    bool ordered;     ///< It has an order that no update has taken in yet.
    bool announced;   ///< The game has had the event of its arrival.
    bool is_obstacle; ///< Routes go around it.
    uint8_t parking;
    /// Counts up in the order in which units set out, from 1. It is 0 for one that rests.
    uint32_t seniority;
    /// The least that was left of its way, and the crowd's time when that was so.
    double least_left, least_time;
    wend_unit_route route;

    double radius, arrival_radius;
    double held_since;
    wend_coord home;  ///< Where it rests, and comes back to if it is pushed.
    uint32_t returns; ///< How often it has gone back since a unit on a trip last pushed it.
    wend_pack_place pack;
    /// When it arrived: where its quarry was, or in `x` what its flow cost at `home`.
    wend_vec arrival_mark;
    wend_coord_box cover; ///< The edits that have put a wall over it, if any.

    wend_walk walk;
    wend_kinematics kinematics;
    union {
        wend_tile_unit tile;
        wend_disc disc;
    };
} wend_unit;

/// Whether it has an order that it has not yet carried out, and a way to do so.
static inline bool unit_is_travelling(const wend_unit *unit) {
    return unit->activity == WEND_ACTIVITY_WAITING || unit->activity == WEND_ACTIVITY_WALKING ||
           unit->activity == WEND_ACTIVITY_STUCK;
}

/// The same, and it is not just coming back to where it had arrived.
static inline bool unit_is_on_trip(const wend_unit *unit) {
    return unit_is_travelling(unit) && !unit->announced;
}

static inline bool unit_is_outside_pack(const wend_unit *unit) {
    return unit->activity == WEND_ACTIVITY_ARRIVED && unit->pack.hops == UINT32_MAX;
}

/// Whether its order is one that needs a route.
static inline bool unit_has_goal(const wend_unit *unit) {
    return unit->order.type == ORDER_GO || unit->order.type == ORDER_CHASE;
}

static inline bool unit_is_held(const wend_unit *unit) {
    return unit->held || unit->suspended;
}

/// Whether a wall covers it, or did and it has not yet got out.
static inline bool unit_is_escaping(const wend_unit *unit) {
    return !coord_box_is_empty(unit->cover);
}

/// Whether it stands where it is, and nothing can move it.
static inline bool unit_is_pinned(const wend_unit *unit) {
    return unit_is_held(unit) ||
           (unit->immovable && !unit_is_travelling(unit) && !unit->route.has_path);
}

/// Whether it arrives when it comes to the end of its path.
static inline bool unit_path_ends_order(const wend_unit *unit) {
    const wend_unit_route *route = &unit->route;
    return route->has_path && route->purpose == ROUTE_FOR_ORDER && route->serial > 0 &&
           !route->is_cut && !unit->ordered && unit_is_travelling(unit) &&
           coord_equals(route->goal, unit->order.goal);
}

/// The time that it takes to cross a cell of plain ground.
static inline double unit_cell_time(const wend_unit *unit) {
    return cell_width(unit->core.mover->map) / unit->core.speed;
}

/// Notes how much of its way a unit has left at some time, in world units.
static inline void unit_note_progress(wend_unit *unit, double left, double time) {
    if (left < unit->least_left - cell_width(unit->core.mover->map) / 8) {
        unit->least_left = left;
        unit->least_time = time;
    }
}

#endif
