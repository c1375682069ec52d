// The operations of a map that discs can walk on. Its *ground* is a plane in world units, before
// any projection, whose y points south. Where there are floors above floors, a position on the
// ground goes with a place that says which floor is meant.
#ifndef WEND_MAP_SURFACE_H
#define WEND_MAP_SURFACE_H

#include "base/vec2.h"
#include "map/geometry.h"

/// A straight piece of the border of the ground that a mover can use.
typedef struct wend_wall {
    wend_vec2 a, b;
    wend_vec2 normal; ///< Of length 1, toward the open side.
    double margin; ///< It has been drawn this far into the open, so a disc may overlap it by that.
    bool is_ledge; ///< The mover can cross it from the open side, but cannot come back.
} wend_wall;

typedef struct wend_ray_hit {
    double share; ///< How much of the ray is clear: 1 if all of it is.
    double rate;  ///< The mean cost of going along that part, where plain ground is 1.
    int32_t z;    ///< That of the place where it ends.
} wend_ray_hit;

/// A line across the open ground, as far as the middle of a unit can go to either side.
typedef struct wend_chord {
    wend_vec2 a, b;
    double length;
} wend_chord;

typedef struct wend_surface_ops {
    /// The world position of the ground's origin.
    wend_vec (*origin)(const wend_map *map);
    /// Where the middle of a unit is, when it stands on a place.
    wend_vec2 (*position)(const wend_mover *mover, wend_coord coord);
    /// The place of a unit whose middle is at a position. It is on the map, but may be blocked.
    /// Among floors, it is on the one that a straight line from the place `near` follows.
    wend_coord (*place_at)(const wend_mover *mover, wend_coord near, wend_vec2 at);
    /// Lists the walls within `reach` that face a position. Returns their count, which may be above
    /// `capacity`. It may list some that are further away, and a continuous map lists only the
    /// nearest that fit. `coord` is a place at or beside `at`.
    uint32_t (*walls)(const wend_mover *mover, wend_coord coord, wend_vec2 at, double reach,
                      wend_wall *walls, uint32_t capacity);
    /// Follows the middle of a unit in a straight line. `coord` is an open place at or beside
    /// `from`. A clear line may touch corners, which a disc then slides around.
    wend_ray_hit (*raycast)(const wend_mover *mover, wend_coord coord, wend_vec2 from,
                            wend_vec2 to);
    /// Finds the shortest chord at a position that lies across the direction `way`. Returns false
    /// if there is none shorter than `most`, or if the mover cannot be there. Only the
    /// height of `coord` matters.
    bool (*chord)(const wend_mover *mover, wend_coord coord, wend_vec2 at, wend_vec2 way,
                  double most, wend_chord *chord);

    // Only a continuous map has the rest, since it has no steps or cells to tell by.

    /// Where the middle of a unit gets to, if it heads for `to` and slides along walls.
    /// `coord` is its place, before and after.
    wend_vec2 (*slide)(const wend_mover *mover, wend_coord *coord, wend_vec2 from, wend_vec2 to);
    /// Whether no wall lies between two places, however near to walls the line comes.
    bool (*sees)(const wend_mover *mover, wend_coord from, wend_coord to);
    /// Whether a line passes through no wall but those that lie wholly within `cover`. As a
    /// last resort, a unit whose floor has gone may pass through any.
    bool (*is_way_out)(const wend_mover *mover, wend_coord from, wend_coord to,
                       wend_coord_box cover, bool is_last_resort);

    // Only a map with floors has these.

    /// Gives a place the height of the floor that it stands for. With `falls`, one in the air gets
    /// that of the floor under it. Any other stays as it is.
    wend_coord (*stand)(const wend_mover *mover, wend_coord coord, bool falls);
    /// Whether two bodies could touch if they came near enough as seen from above. It is the same
    /// either way round.
    bool (*shares_floor)(const wend_mover *mover, wend_coord coord, const wend_mover *other_mover,
                         wend_coord other);
} wend_surface_ops;

/// The world vector of one on the ground.
static inline wend_vec surface_to_world(const wend_placement *placement, wend_vec2 way) {
    return placement_world(placement, (wend_vec){way.x, placement->cell.y < 0 ? -way.y : way.y, 0});
}

static inline wend_vec2 surface_from_world(const wend_placement *placement, wend_vec way) {
    way = placement_ground(placement, way);
    return (wend_vec2){way.x, placement->cell.y < 0 ? -way.y : way.y};
}

#endif
