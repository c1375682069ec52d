// A crowd moves units: add them, give orders, call one update a frame, and read poses and events.
// For groups, formations and orders with options, see <wend/order.h>.
// The same calls on the same map give the same positions, bit for bit.
//
// A crowd is for one thread at a time. It only reads its map, so several may update at once.
// wend_crowd_error() explains failures, which leave the crowd as it was.
//
// On a navigation mesh, where these comments measure in cells, a cell is 2.5 times the mover's
// radius, or one world unit if that is 0. A goal that is too near to a wall moves to where the
// unit's body is against it. A route goes around held and immovable units in its next 48 cells, and
// around later ones when they hold it up.
#ifndef WEND_CROWD_H
#define WEND_CROWD_H

#include "wend/field.h"
#include "wend/follow.h"
#include "wend/requests.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct wend_crowd wend_crowd;

typedef int32_t wend_crowd_mode;
enum {
    /// Units follow their paths, and pass through each other. On every kind of map.
    WEND_CROWD_PATHS = 0,
    /// No two units share a place or pass through each other. For movers of up to 64 cells, on any
    /// map but a callback one or a navigation mesh.
    WEND_CROWD_TILES = 1,
    /// Units are discs that steer around each other. On square grids that do not wrap, for movers
    /// that do not cut corners; and on navigation meshes, for movers with a radius. Where there are
    /// floors, they meet only those on their own.
    WEND_CROWD_FREE = 2,
    /// Units do not search: each steps to the unvisited cell that is nearest to its goal, and they
    /// pass through each other. On square grids; it takes no links and crosses no seams.
    WEND_CROWD_SWARM = 3,
};

typedef struct wend_crowd_options {
    wend_crowd_mode mode;
    /// The events that the game has no use for. Bits that name none are ignored.
    wend_events muted;
    /// The nodes that one update may spend on searches. The default is 20,000, and 8 for each unit.
    int64_t search_budget;
    /// After this many seconds of coming no nearer, a unit is stuck. The default is the time that
    /// it takes to walk 40 cells.
    double patience;
    /// For tiles and swarms: every step takes as long as a straight one on plain ground, as in a
    /// game of turns.
    bool whole_steps;
    uint8_t reserved0[7];
    /// These two are as in wend_create_options.
    wend_allocator allocator;
    wend_error *error;
    uint64_t reserved[8];
} wend_crowd_options;

/// Creates a crowd with no units, to be freed with wend_crowd_destroy(). Returns NULL for a bad
/// option, a mode that the map cannot have, or a lack of memory.
WEND_API wend_crowd *wend_crowd_create(const wend_map *map, const wend_crowd_options *options);

/// NULL is ignored.
WEND_API void wend_crowd_destroy(wend_crowd *crowd);

/// Why the last failed call failed. The text belongs to the crowd.
WEND_API const char *wend_crowd_error(const wend_crowd *crowd);

/// Lets a free crowd move its units on the game's threads, with the same result for any count.
/// `threads` is copied, and NULL is the calling thread alone. Returns WEND_OK or
/// WEND_ERROR_ARGUMENT.
WEND_API wend_status wend_crowd_set_threads(wend_crowd *crowd, const wend_threads *threads);

// Units -------------------------------------------------------------------------------------------
//
// These return WEND_OK, WEND_ERROR_ARGUMENT for a bad value, WEND_ERROR_NOT_FOUND for an id that is
// not one of this crowd's units, WEND_ERROR_OFF_MAP, WEND_ERROR_MEMORY, or WEND_ERROR_UNSUPPORTED
// where the mode says no. Speeds and radii are in world units.

/// @keeps mover
typedef struct wend_unit_options {
    /// NULL is the map's default mover. While its rules do not suit the crowd's mode, the unit
    /// stands still.
    const wend_mover *mover;
    /// From 1e-30 to 1e30. The default is one cell's width a second, or 1 on a navigation mesh.
    double speed;
    /// In a free crowd: at most half the mover's width, or on a navigation mesh its radius. That is
    /// the default. If the mover's rules are made narrower, give its units a radius again.
    double radius;
    /// It arrives when it is this near to its goal. It is not for tiles or swarms.
    double arrival_radius;
    /// In a free crowd: where it starts, from the middle of its place. It is not for navigation
    /// meshes.
    wend_vec offset;
    /// The game's own, which poses and events hand back.
    uint64_t tag;
    /// As in wend_query. A free crowd always smooths, and tiles never do.
    bool smooth, nearest;
    /// Other units never push it aside, and while it has no order their paths go around it.
    bool immovable;
    /// From 0 to 63. A unit that is not walking to a place makes way only for its own team.
    uint8_t team;
    /// From 0 to 7. Units on different layers pass through each other, as aircraft do over tanks.
    uint8_t layer;
    /// From -100 to 100. The higher one has the right of way, and at rest does not make way for a
    /// lower one.
    int8_t priority;
    uint8_t reserved0[2];
    /// Limits its change of speed, in world units a second for each second. It brakes harder
    /// only so as not to hit something. The default is no limit.
    double acceleration;
    /// Limits its turning, in radians a second. It then goes the way that it faces, unless it is
    /// pushed. The default is no limit. Among tiles, both limits only add the time that starting
    /// and turning would take. In WEND_CROWD_PATHS only this one makes a unit slow down for bends.
    double turn_rate;
    uint64_t reserved[4];
} wend_unit_options;

/// Adds an idle unit, and sets `id` unless that is NULL. It is WEND_ERROR_BLOCKED if the mover
/// cannot stand at `place`, or among tiles if another unit is there; and WEND_ERROR_STATE inside an
/// edit.
WEND_API wend_status wend_unit_add(wend_crowd *crowd, wend_place place,
                                   const wend_unit_options *options, wend_id *id);

/// Units that chase it stop. Events that name it stay in the list.
WEND_API wend_status wend_unit_remove(wend_crowd *crowd, wend_id unit);

/// Sends a unit to a place. It finds a new path by itself when an edit invalidates the one it has.
/// Among tiles and in a free crowd, units that are sent to one place settle around it. Giving a
/// unit the order that it has changes nothing and brings no new event, so a game may give it in
/// every frame.
WEND_API wend_status wend_unit_go(wend_crowd *crowd, wend_id unit, wend_place goal);

/// Sends it after another unit, for as long as that one lasts. It is not for swarms. It arrives at
/// contact with the quarry, within its `arrival_radius`, or in the pack around it.
WEND_API wend_status wend_unit_chase(wend_crowd *crowd, wend_id unit, wend_id quarry);

/// Has it follow a flow or a flee field, which the game keeps up to date. The unit reads the field
/// until its next order, even once it has arrived. It is not for tiles.
/// @keeps field
WEND_API wend_status wend_unit_flow(wend_crowd *crowd, wend_id unit, const wend_field *field);

/// Drops its order. It comes to rest at the next place on its way.
WEND_API wend_status wend_unit_stop(wend_crowd *crowd, wend_id unit);

/// A held unit keeps its order but stands still; among tiles and in swarms, once it has finished
/// its step.
WEND_API wend_status wend_unit_hold(wend_crowd *crowd, wend_id unit, bool held);

/// These two are as in wend_unit_options, except that the speed cannot be 0.
WEND_API wend_status wend_unit_set_speed(wend_crowd *crowd, wend_id unit, double speed);
WEND_API wend_status wend_unit_set_immovable(wend_crowd *crowd, wend_id unit, bool immovable);

/// Gives the options that a unit has now, with no `offset`. A failure leaves no message.
WEND_API wend_status wend_unit_get_options(const wend_crowd *crowd, wend_id unit,
                                           wend_unit_options *options);

/// Changes them all, except for `offset`. The unit keeps its id, its chasers and its orders, except
/// for a flow if its mover changes. A new mover, radius or layer can fail as wend_unit_add() does.
WEND_API wend_status wend_unit_set_options(wend_crowd *crowd, wend_id unit,
                                           const wend_unit_options *options);

// These three move a unit, which keeps its id, its chasers and its orders. Afterwards it takes up
// its order again, even if it had arrived.

/// Puts it at a world position, and can fail as wend_unit_add() does. A disc that lands on others
/// is pushed apart from them.
WEND_API wend_status wend_unit_teleport(wend_crowd *crowd, wend_id unit, wend_vec position);

/// Moves it at a velocity, as a player's character, until it is given a velocity of zero. It slides
/// along walls and other units, within its `acceleration` and `turn_rate`, and terrain affects its
/// speed. Among tiles it takes the steps that are nearest to that direction. It is not for swarms.
WEND_API wend_status wend_unit_drive(wend_crowd *crowd, wend_id unit, wend_vec velocity);

/// Shoves it by a world vector over some `seconds` above 0, whatever its limits, even if it is held
/// or immovable. Walls and ledges stop it. It cannot be driven meanwhile. It is not for swarms.
WEND_API wend_status wend_unit_knock_back(wend_crowd *crowd, wend_id unit, wend_vec way,
                                          double seconds);

/// Where it is after the last update. A failure leaves no message.
WEND_API wend_status wend_unit_pose(const wend_crowd *crowd, wend_id unit, wend_pose *pose);

/// Lists the units' ids and poses. Writes at most `capacity` to each array that is not NULL, and
/// returns how many units there are.
/// @optional ids, poses
WEND_API int32_t wend_crowd_units(const wend_crowd *crowd, wend_id *ids, wend_pose *poses,
                                  int32_t capacity);

// Time --------------------------------------------------------------------------------------------

/// Takes in the map's edits, finds paths within the budget, and moves every unit on by `seconds`.
/// Returns WEND_OK, WEND_ERROR_STATE inside an edit, WEND_ERROR_ARGUMENT for a time that is
/// not from 0 to 1e30, or WEND_ERROR_LIMIT if the fastest unit could cross 10,000 cells in it.
/// After WEND_ERROR_MEMORY, or a callback map's `has_failed`, the crowd is sound, but some units
/// may have waited and some events be lost.
WEND_API wend_status wend_crowd_update(wend_crowd *crowd, double seconds);

typedef struct wend_event {
    wend_id unit;
    uint64_t tag;
    wend_events type; ///< One bit.
    wend_place place;
    /// These two are for WEND_EVENT_LINK.
    wend_id link;
    wend_kind kind;
    /// For WEND_EVENT_ARRIVED: it got only as near to its goal as it could.
    bool partial;
    uint8_t reserved0[6];
    uint64_t reserved[2];
} wend_event;

/// The events of the last update. They belong to the crowd, and last until its next update or
/// restore, whatever units are added or removed meanwhile.
/// @length result=count
WEND_API const wend_event *wend_crowd_events(const wend_crowd *crowd, int32_t *count);

/// How the last update used its budget.
typedef struct wend_crowd_stats {
    int64_t budget, spent; ///< In nodes.
    /// How many units the budget has left without the route that they need. If this stays above 0,
    /// the budget is what holds units back.
    int32_t waiting;
    /// How many searches it began, and how many units got another's route instead.
    int32_t searches, shared;
    uint32_t reserved0;
    uint64_t reserved[4];
} wend_crowd_stats;

WEND_API void wend_crowd_get_stats(const wend_crowd *crowd, wend_crowd_stats *stats);

// Saving ------------------------------------------------------------------------------------------

/// What the units refer to, except for the default mover. A saved crowd holds their indices in
/// these lists.
/// @keeps movers, fields, overlays
typedef struct wend_crowd_parts {
    const wend_mover *const *movers;
    const wend_field *const *fields;
    int32_t mover_count, field_count;
    int32_t overlay_count;
    uint32_t reserved0;
    uint8_t reserved[24 - sizeof(const void *)];
    /// Those that orders plan with. An order's `sight` is one of the movers.
    const wend_overlay *const *overlays;
} wend_crowd_parts;

/// Sets `size` to the bytes that the crowd's state takes, and writes them; with NULL and a
/// `capacity` of 0 it only measures. `parts` may be NULL. Returns WEND_OK, WEND_ERROR_LIMIT if they
/// do not fit, or WEND_ERROR_ARGUMENT if a unit has a mover, a field or an overlay that `parts`
/// lacks.
/// @optional parts
WEND_API wend_status wend_crowd_save(const wend_crowd *crowd, const wend_crowd_parts *parts,
                                     void *bytes, size_t capacity, size_t *size);

/// Replaces the crowd's units and options by saved ones, with their ids. If the map and the parts
/// hold what they did then, it goes on exactly as the saved crowd did. Returns WEND_OK,
/// WEND_ERROR_FORMAT, WEND_ERROR_STATE inside an edit, or WEND_ERROR_MEMORY.
/// @optional parts
WEND_API wend_status wend_crowd_restore(wend_crowd *crowd, const wend_crowd_parts *parts,
                                        const void *bytes, size_t size);

#ifdef __cplusplus
}
#endif

#endif
