// What a unit holds, in any mode of crowd.
#ifndef WEND_CROWD_UNIT_H
#define WEND_CROWD_UNIT_H

#include "crowd/free/disc.h"
#include "crowd/order.h"
#include "crowd/route/route.h"
#include "crowd/tiles/tile_unit.h"

enum { MAX_TEAMS = 64, MAX_LAYERS = 8, MAX_PRIORITY = 100 };

/// The part of a unit that a swarm has too.
typedef struct wend_unit_core {
    const wend_mover *mover;
    const wend_field *field; ///< The unit has a share in it: see wend_field_retain().
    uint64_t tag;
    double speed;
    uint32_t mover_stamp; ///< Tells whether the mover still exists.
    uint8_t team, layer;
    int8_t priority;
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

/// A disc that others keep from its slot in a formation may stop within this many cells of it.
enum { NEAR_SLOT_CELLS = 12 };

/// The game moves the unit, and its order waits.
typedef struct wend_drive {
    wend_vec velocity;
    double left; ///< The distance that it has still to go.
} wend_drive;

/// A unit's part in a formation that is on the march: see formation/march.c.
typedef struct wend_marcher {
    wend_vec2 slot;  ///< To the right of the formation's middle, and behind it.
    double along;    ///< How far along the formation's line it has come.
    wend_vec2 place; ///< Where on the ground it belongs now.
    int32_t place_z;
} wend_marcher;

/// A unit of any mode but a swarm. What every update reads comes first.
typedef struct wend_unit {
    wend_unit_core core;
    wend_unit_order order;
    wend_activity activity;
    uint32_t slot, group;
    bool smooth, nearest, immovable, held;
    bool suspended;   ///< Its mover's rules no longer suit the mode, so it stands still.
    bool ordered;     ///< It has an order that no update has taken in yet.
    bool announced;   ///< It has arrived once, and if it walks it is only coming back.
    bool is_obstacle; ///< Routes go around it.
    bool has_terms;   ///< Its order may have options, or others may wait. If not, neither need be
                      ///< read.
    bool has_limits;  ///< On its acceleration or its turning.
    bool is_driven, is_knocked_back; ///< The second is one kind of the first.
    bool stands_ground;              ///< It has arrived, and nothing may push it.
    bool is_unchecked;               ///< An edit has come near, and it may be in a wall.
    bool is_reported; ///< The game has had the event of an arrival, for the order in hand.
    uint8_t parking;
    /// Counts up in the order in which units set out, from 1. It is 0 for one that rests.
    uint32_t seniority;
    /// The least that was left of its way, and the crowd's time when that was so.
    double least_left, least_time;
    wend_route_state route;

    double radius, arrival_radius;
    double pace;      ///< A speed that it keeps below, for the sake of its group; or 0.
    wend_coord home;  ///< Where it rests, and comes back to if it is pushed.
    uint32_t returns; ///< How often it has gone back since a unit on a trip last pushed it.
    wend_pack_place pack;
    /// When it arrived: where its quarry was, or in `x` what its flow cost at `home`.
    wend_vec arrival_mark;
    wend_coord_box cover; ///< The edits that have put a wall over it, if any.

    double acceleration, turn_rate; ///< 0 for no limit.
    wend_vec still_at; ///< Where it has stood, and since when, if it may be an obstacle.
    double still_since;
    wend_drive drive;
    wend_order_terms terms;
    wend_order_queue queue;
    wend_marcher marcher;

    wend_walk walk;
    wend_kinematics kinematics;
    /// A crowd's units have room for only the member that its mode uses, so they are never assigned
    /// as a whole.
    union {
        wend_tile_unit tile;
        wend_disc disc;
        double momentum; ///< The speed of a unit that only follows its path, if it has limits.
    };
} wend_unit;

static inline size_t unit_size_in(wend_crowd_mode mode) {
    return mode == WEND_CROWD_SWARM
               ? sizeof(wend_unit_core)
               : offsetof(wend_unit, disc) + (mode == WEND_CROWD_FREE    ? sizeof(wend_disc)
                                              : mode == WEND_CROWD_TILES ? sizeof(wend_tile_unit)
                                                                         : sizeof(double));
}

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
    return unit->order.type != ORDER_NONE && unit->order.type != ORDER_FLOW;
}

static inline bool unit_is_ranged(const wend_unit *unit) {
    return unit->has_terms && unit->terms.is_ranged;
}

static inline const wend_overlay *unit_overlay(const wend_unit *unit) {
    return unit->has_terms ? unit->terms.overlay : NULL;
}

/// Whether it has arrived, and its order says which way it faces there.
static inline bool unit_is_facing(const wend_unit *unit) {
    return unit->has_terms && unit->activity == WEND_ACTIVITY_ARRIVED &&
           (unit->terms.is_ranged || unit->terms.formation.is_deployed ||
            !vec_equals(unit->terms.facing, (wend_vec){0}));
}

/// Whether it has left its formation's ranks, and walks to its own slot.
static inline bool unit_is_deployed(const wend_unit *unit) {
    return unit->has_terms && unit->terms.formation.is_deployed;
}

static inline bool unit_is_in_squad(const wend_unit *unit) {
    return unit->has_terms && unit->terms.formation.squad && !unit->terms.formation.is_deployed;
}

/// Whether it goes on to another order when it comes to its goal.
static inline bool unit_is_passing_through(const wend_unit *unit) {
    return unit->has_terms && unit->queue.count > 0 && unit->order.type != ORDER_CHASE;
}

static inline bool unit_is_held(const wend_unit *unit) {
    return (unit->held && !unit->is_knocked_back) || unit->suspended;
}

/// Whether a wall covers it, or did and it has not yet got out.
static inline bool unit_is_escaping(const wend_unit *unit) {
    return !coord_box_is_empty(unit->cover);
}

/// Whether it stands where it is, and nothing can move it.
static inline bool unit_is_pinned(const wend_unit *unit) {
    return unit_is_held(unit) ||
           ((unit->immovable || unit->stands_ground) && !unit_is_travelling(unit) &&
            !unit->route.has_path && !unit->is_driven);
}

/// Whether a unit belongs to a team or has a priority, other than the default ones.
static inline bool unit_is_partisan(const wend_unit_core *core) {
    return core->team != 0 || core->priority != 0;
}

/// Whether a unit that could be pushed stays where it is for another. One that is walking to a
/// place steers around anyone. Any other makes way only for its own team, and not for a lower
/// priority; nor does it give up its place within a range to one with the same goal, or in a fight
/// to another attacker.
static inline bool unit_resists(const wend_unit *unit, const wend_unit *other) {
    if (unit_is_on_trip(unit) && unit->order.type != ORDER_CHASE && !unit->is_driven)
        return false;
    return unit->core.team != other->core.team || unit->core.priority > other->core.priority ||
           (unit->activity == WEND_ACTIVITY_ARRIVED && unit_is_ranged(unit) &&
            !unit->pack.partial && unit_is_ranged(other) && unit->order.type == other->order.type &&
            (unit->order.type == ORDER_CHASE || coord_equals(unit->order.goal, other->order.goal)));
}

/// The speed that it goes at on plain ground.
static inline double unit_pace(const wend_unit *unit) {
    return unit->pace > 0 ? min_double(unit->pace, unit->core.speed) : unit->core.speed;
}

/// The angle that it can turn by in some time.
static inline double unit_turn_in(const wend_unit *unit, double seconds) {
    return unit->has_limits && unit->turn_rate > 0 ? unit->turn_rate * seconds : HUGE_VAL;
}

/// Whether it arrives when it comes to the end of its path.
static inline bool unit_path_ends_order(const wend_unit *unit) {
    const wend_route_state *route = &unit->route;
    return route->has_path && route->purpose == ROUTE_FOR_ORDER && route->serial > 0 &&
           !route->is_cut && !unit->ordered && unit_is_travelling(unit) &&
           coord_equals(route->goal, unit->order.goal) && !unit_is_in_squad(unit);
}

static inline double unit_cell(const wend_unit *unit) {
    return mover_cell(unit->core.mover);
}

/// Whether a mover at a place is on the same floor as a unit that is near it.
static inline bool is_on_floor_with(const wend_mover *mover, wend_coord coord,
                                    const wend_unit *other) {
    return !map_has_floors(mover->map) ||
           map_surface(mover->map)
               ->shares_floor(mover, coord, other->core.mover, other->kinematics.coord);
}

/// The time that it takes to cross a cell of plain ground.
static inline double unit_cell_time(const wend_unit *unit) {
    return unit_cell(unit) / unit->core.speed;
}

/// Notes how much of its way a unit has left at some time, in world units.
static inline void unit_note_progress(wend_unit *unit, double left, double time) {
    if (left < unit->least_left - unit_cell(unit) / 8) {
        unit->least_left = left;
        unit->least_time = time;
    }
}

#endif
