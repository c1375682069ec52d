// Formations. The units that have one order with a formation are a *squad*. It goes through three
// stages, in all of which each member has an ordinary goal and route, so any mode can move it:
//
//   squad.c   they all head for the goal, until one has a route, which becomes the squad's line
//   march.c   each heads for a point beside that line a little way ahead, which keeps moving on
//   deploy.c  near the end, each gets its own slot as its goal, and leaves the squad
//
// shape.c lays out the slots, and matches them with the members.
#ifndef WEND_CROWD_FORMATION_FORMATION_H
#define WEND_CROWD_FORMATION_FORMATION_H

#include "base/codec.h"
#include "crowd/unit.h"

typedef struct wend_line_point {
    wend_vec2 at;
    double along; ///< The length of the line up to here.
    int32_t z;    ///< That of its place.
} wend_line_point;

/// Where a formation's way ends.
typedef struct wend_formation_end {
    wend_coord coord; ///< Its leader's place, which is open to the smaller members too.
    bool falls_short; ///< The goal cannot be reached.
} wend_formation_end;

/// A squad that is on the march.
typedef struct wend_squad {
    uint32_t number;
    wend_line_point *line;
    uint32_t count, capacity;
    wend_formation_end end;
    uint32_t members;   ///< How many it had when its slots were laid out.
    uint32_t checks;    ///< How often it has given its members their goals.
    double check_time;  ///< When it next does so.
    double review_time; ///< It looks for a shorter line no sooner than this.
    bool has_opening;   ///< An edit may have opened one.
    bool is_listed;     ///< It has members in this update.
} wend_squad;

/// A member, in a frame whose x points to the formation's right and whose y points behind it.
typedef struct wend_member {
    wend_unit *unit;
    wend_vec2 at, slot;
    int32_t slot_z; ///< That of the place of its slot at the goal.
    double radius;
    double lead; ///< How far along the line the formation would be, if this one were in its slot.
    wend_coord goal; ///< Where it is sent when the formation deploys.
    bool is_placed;  ///< It has a slot at the goal.
} wend_member;

/// How far the ground reaches to the left and to the right of a point of a squad's line.
typedef struct wend_station {
    double low, high;
} wend_station;

/// All zeros is an empty one.
typedef struct wend_squads {
    wend_squad *items; ///< In the order of their numbers.
    uint32_t count, capacity;
    uint32_t last_number;
    // Scratch, for one squad at a time.
    wend_member *members;
    uint32_t member_count, member_capacity;
    uint64_t *keys;
    wend_station *stations;
    uint32_t key_capacity, station_capacity;
    wend_table taken;
} wend_squads;

// squad.c

/// Notes that a unit is in a squad, for the update that follows.
void wend_squads_list(wend_crowd *crowd, const wend_unit *unit);
void wend_squads_update(wend_crowd *crowd);
void wend_squads_code(wend_codec *codec, wend_crowd *crowd);
void wend_squads_release(wend_squads *squads, wend_memory *memory);

// shape.c

/// The distance between the middles of the smallest members.
double wend_formation_spacing(const wend_squads *squads);

/// Gives each member a slot, for a formation that faces `forward` on the ground.
void wend_formation_lay_out(wend_crowd *crowd, wend_vec2 forward);

/// Has members of one size change slots where their ways to them would cross. It tries each with
/// `tries` others, and `turn` says with which. Returns whether any have changed.
bool wend_formation_untangle(wend_crowd *crowd, uint32_t tries, uint32_t turn, double margin);

// march.c

/// The direction of a squad's line around a distance along it, smoothed over `window` to each side.
wend_vec2 wend_squad_direction(const wend_squad *squad, double along, double window);

/// Finds the members on a squad's new line, and gives them their slots if they have none yet.
void wend_march_begin(wend_crowd *crowd, wend_squad *squad);

/// Gives the members their next goals and paces. Returns false if the march is over.
bool wend_march_step(wend_crowd *crowd, wend_squad *squad);

/// For a unit that is on the march: where it belongs now, and how far it has still to go.
wend_vec wend_marcher_position(const wend_crowd *crowd, const wend_unit *unit);
double wend_marcher_left(const wend_crowd *crowd, const wend_unit *unit);

// deploy.c

/// Sends each member to its slot around a place. `forward` is the way that they come there.
void wend_formation_deploy(wend_crowd *crowd, wend_formation_end end, wend_vec2 forward,
                           bool has_marched);

/// The first of the smallest members of the squad in hand.
static inline const wend_unit *squad_scout(const wend_squads *squads) {
    const wend_unit *scout = squads->members->unit;
    for (uint32_t i = 0; i < squads->member_count; i++)
        scout = mover_girth(squads->members[i].unit->core.mover) < mover_girth(scout->core.mover)
                    ? squads->members[i].unit
                    : scout;
    return scout;
}

/// The cell of the squad in hand.
static inline double squad_cell(const wend_squads *squads) {
    return unit_cell(squads->members->unit);
}

static inline wend_vec2 frame_from_ground(wend_vec2 way, wend_vec2 forward) {
    return (wend_vec2){vec2_cross(forward, way), -vec2_dot(forward, way)};
}

static inline wend_vec2 frame_to_ground(wend_vec2 slot, wend_vec2 forward) {
    return vec2_plus(vec2_scaled(vec2_right(forward), slot.x), forward, -slot.y);
}

/// A key that sorts by a number of cells, and then by an index.
static inline uint64_t sort_key_of(double cells, uint32_t index) {
    return (uint64_t)clamp_double(cells * 256 + INT32_MAX, 0, UINT32_MAX) << 32 | index;
}

#endif
