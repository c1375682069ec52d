// Where a unit is and which way it faces, and the world's geometry as units meet it.
#ifndef WEND_CROWD_FOLLOW_KINEMATICS_H
#define WEND_CROWD_FOLLOW_KINEMATICS_H

#include "map/mover.h"
#include "wend/follow.h"

/// No length that is given may be larger, and no time that a crowd comes to is.
#define FAR 1e100

/// No speed or time that a crowd is given may be larger, and no speed below its inverse.
#define MOST_GIVEN 1e30

typedef struct wend_kinematics {
    wend_vec position, velocity, heading;
    wend_coord coord;
    wend_direction facing8, facing4;
} wend_kinematics;

wend_kinematics wend_kinematics_at(const wend_mover *mover, wend_coord coord);

/// Turns toward a world vector, unless that is zero. Returns whether a facing changed.
bool wend_kinematics_turn(wend_kinematics *kinematics, const wend_map *map, wend_vec way);

/// The world vector that its heading comes to, if it turns toward `way` by at most an angle.
wend_vec wend_kinematics_steer(const wend_kinematics *kinematics, const wend_map *map, wend_vec way,
                               double angle);

/// Fills in all but the activity and the tag.
void wend_kinematics_pose(const wend_kinematics *kinematics, const wend_map *map, wend_pose *pose);

/// The place of a unit whose middle is at `position`. Returns false if that is off the map, or on a
/// graph.
bool wend_coord_under(const wend_mover *mover, wend_vec position, wend_coord *coord);

/// The same, but it takes the nearest node of a graph, and the nearest cell for a body that would
/// stick out of the map. Among floors it takes the one under the position. Returns false if there
/// is no such node.
bool wend_place_under(const wend_mover *mover, wend_vec position, wend_coord *coord);

/// How far a position is from that of a unit on a place, along the ground and within the place's
/// cell. It is zero on a map without square cells.
wend_vec wend_offset_from(const wend_mover *mover, wend_coord coord, wend_vec position);

/// From one world position to another, across any seam that makes it shorter.
wend_vec wend_way_round(const wend_map *map, wend_vec from, wend_vec to);

/// Brings a world position that is past a seam back onto the map.
wend_vec wend_wrap_position(const wend_map *map, wend_vec position);

/// What the terrain at a place multiplies speed by.
double wend_speed_at(const wend_mover *mover, wend_coord coord);

static inline wend_vec coord_position(const wend_mover *mover, wend_coord coord) {
    return wend_mover_to_world(mover, map_place(mover->map, coord));
}

/// The length of a world vector before any projection.
static inline double ground_length(const wend_map *map, wend_vec way) {
    return vec_length(map->placement.projected ? placement_ground(&map->placement, way) : way);
}

/// The world length of a cost of 1.
static inline double cell_width(const wend_map *map) {
    return map->ops->is_continuous ? 1 : map->placement.cell.x;
}

/// A continuous map has no cells. There, a *cell* is this many of a mover's radii.
#define CELL_RADII 2.5

/// Where a length has to suit every mover of a continuous map, it is this many places.
enum { PLACES_A_SPAN = 1024 };

/// The length by which a mover's units measure how far to look ahead, and how long to wait.
static inline double mover_cell(const wend_mover *mover) {
    return mover->rules.radius > 0 ? CELL_RADII * mover->rules.radius : cell_width(mover->map);
}

/// The length of that in what wend_map_heading() gives, on a map with a lattice.
static inline double mover_cell_heading(const wend_mover *mover) {
    return mover->map->ops->is_continuous ? mover_cell(mover) : 1;
}

/// Orders the movers of one map by their width.
static inline double mover_girth(const wend_mover *mover) {
    return mover->body.x + mover->rules.radius;
}

/// Whether two places are the same, or on a continuous map less than half a cell apart.
static inline bool is_same_cell(const wend_mover *mover, wend_coord a, wend_coord b) {
    return mover->map->ops->is_continuous
               ? vec_length(wend_map_heading(mover->map, a, b, false)) < mover_cell(mover) / 2
               : coord_equals(a, b);
}

#endif
