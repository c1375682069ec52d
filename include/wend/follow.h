// One unit that walks along one path: where it is, which way it faces, and what has just happened.
// For units that find their own paths and keep out of each other's way, see <wend/crowd.h>.
//
// Speeds are in world units a second, or in whatever unit of time the game's `seconds` are.
#ifndef WEND_FOLLOW_H
#define WEND_FOLLOW_H

#include "wend/mover.h"
#include "wend/path.h"

#ifdef __cplusplus
extern "C" {
#endif

/// What multiplies a unit's speed on a terrain. Until it is set, it is the inverse of the terrain's
/// cost.
WEND_API double wend_mover_terrain_speed(const wend_mover *mover, wend_terrain terrain);

/// Sets that factor, from 0.0001 to 1000, or with 0 makes it follow the cost again. It does not
/// affect paths. Returns WEND_OK or WEND_ERROR_ARGUMENT.
WEND_API wend_status wend_mover_set_terrain_speed(wend_mover *mover, wend_terrain terrain,
                                                  double factor);

typedef int32_t wend_activity;
enum {
    WEND_ACTIVITY_IDLE = 0,
    WEND_ACTIVITY_WAITING = 1, ///< For its first path since the order.
    WEND_ACTIVITY_WALKING = 2,
    WEND_ACTIVITY_ARRIVED = 3,
    WEND_ACTIVITY_STUCK = 4,   ///< It has come no nearer for a long time, and goes on trying.
    WEND_ACTIVITY_NO_PATH = 5, ///< It tries again when an edit opens something.
};

typedef struct wend_pose {
    wend_vec position; ///< Among floors, that of its feet.
    wend_vec velocity;
    /// The way that it looks, of length 1. It stays when the unit stops, and is south at first.
    wend_vec heading;
    /// The cell or node that it counts as being at.
    wend_place place;
    wend_activity activity;
    /// For picking a sprite, with wend_direction_name(). They change only once the heading is well
    /// into another direction's share, so they do not flicker.
    wend_direction facing8, facing4;
    bool moving;
    /// It has arrived, but only as near to its goal as it could get.
    bool partial;
    /// It is crossing the link of its last WEND_EVENT_LINK. This is never set in a tile crowd.
    bool on_link;
    uint8_t reserved0[3];
    uint64_t tag; ///< The game's own, from the unit's options.
    uint64_t reserved[4];
} wend_pose;

/// Things that happen to a unit. Each is a bit, so that they make sets.
typedef uint32_t wend_events;
enum {
    /// It has reached a point of its path, except for the first and the last; or the goal of an
    /// order that others wait behind.
    WEND_EVENT_WAYPOINT = 1,
    WEND_EVENT_FACING = 2,
    /// It stands at the near end of a link, and takes it in the next update unless it is held. A
    /// link takes as long as walking its cost in cells would.
    WEND_EVENT_LINK = 4,
    WEND_EVENT_ARRIVED = 8, ///< Once for each path or order.
    WEND_EVENT_REPLANNED = 16,
    WEND_EVENT_STUCK = 32,
    WEND_EVENT_NO_PATH = 64,
    WEND_EVENT_ESCAPED = 128,    ///< A new wall has covered it, and it is stepping out.
    WEND_EVENT_ALL = 0x7FFFFFFF, ///< Those of later releases too.
};

typedef struct wend_follower wend_follower;

/// Creates a follower that stands at `place`, to be freed with wend_follower_destroy(). It only
/// reads its map, and is for one thread at a time. Returns NULL for
/// a bad option, a place that is off the map or has no position, or a lack of memory.
/// @keeps mover
WEND_API wend_follower *wend_follower_create(const wend_mover *mover, wend_place place,
                                             const wend_create_options *options);

/// NULL is ignored.
WEND_API void wend_follower_destroy(wend_follower *follower);

/// Copies a path, with its steps. The follower walks straight to the first point, unless it is on
/// the way from there to the second already, so a new path in every frame does not hold it up. It
/// arrives when `arrival_radius` of the path is left, in world units. Returns WEND_OK,
/// WEND_ERROR_ARGUMENT for a result with no points or a bad radius, WEND_ERROR_OFF_MAP,
/// WEND_ERROR_STATE if its mover has been destroyed, or WEND_ERROR_MEMORY.
WEND_API wend_status wend_follower_set_path(wend_follower *follower, const wend_path *path,
                                            double arrival_radius);

/// Walks for `seconds` at `speed`, and sets `events` unless that is NULL. To hold it at a link, do
/// not call this. Returns WEND_OK, WEND_ERROR_ARGUMENT for a negative or infinite number, or
/// WEND_ERROR_STATE if its mover has been destroyed.
/// @optional events
WEND_API wend_status wend_follower_update(wend_follower *follower, double speed, double seconds,
                                          wend_events *events);

/// Its `tag` is 0, and its activity idle, walking or arrived.
WEND_API void wend_follower_pose(const wend_follower *follower, wend_pose *pose);

/// The index of the last point of the path that it has reached, or -1: the `first` for
/// wend_path_check().
WEND_API int32_t wend_follower_point(const wend_follower *follower);

#ifdef __cplusplus
}
#endif

#endif
