// A unit's route: the state of the path in its walk, and what it has asked the planner for.
#ifndef WEND_CROWD_ROUTE_ROUTE_H
#define WEND_CROWD_ROUTE_ROUTE_H

#include "crowd/follow/walk.h"
#include "wend/crowd.h"

struct wend_unit;

typedef enum wend_route_purpose {
    ROUTE_FOR_ORDER,
    ROUTE_FOR_HOME, ///< Back to where it rested, or around an obstacle and back to its flow.
} wend_route_purpose;

/// Each of these includes the ones before it.
typedef enum wend_route_need {
    NEED_NOTHING,
    NEED_REJOIN, ///< It has been pushed away from its path, which is still good.
    NEED_ROUTE,  ///< Any route that is newer than its own.
    NEED_DETOUR, ///< A route that is newer than the obstacles.
} wend_route_need;

typedef struct wend_route_state {
    uint8_t need, wanted_purpose;
    uint8_t purpose; ///< Of the path that it has.
    bool has_path;
    bool should_retry;   ///< It fell short of its goal, and an edit may have opened a way.
    bool is_cut;         ///< An edit broke its path, which now ends before that.
    bool is_barred;      ///< Its path leads through obstacles, since they close every way.
    bool is_fresh_order; ///< It has had no route since its order, so its next one is no event.
    /// It has asked for a route only to see whether there is a better one: with an overlay that has
    /// changed, or by a shortcut.
    bool is_review, seeks_shortcut;
    bool has_started; ///< It has had its first steps, or must do without, until it gets a route.
    /// Numbers the search that found the path, from 1. Those who share a route share this. It is 0
    /// for a path that no search found.
    uint64_t serial;
    double retry_time;       ///< It does not search again of its own accord before this.
    uint64_t obstacles_seen; ///< The count of the obstacles' changes, when it arrived.
    wend_coord goal, end;    ///< What the path was found for, and where it leads.
    int32_t valid_from;      ///< Edits may have broken the legs before this one.
    /// The box of the path, and of the edits in it that have not been checked, as the log has them.
    wend_coord_box bounds, doubt;
    wend_coord_box opened;     ///< Around the edits that may have opened a shortcut since.
    uint32_t overlay_revision; ///< That of its overlay, when it last planned.
} wend_route_state;

/// A place along a path, which moves on by one step at a time.
typedef struct wend_path_cursor {
    int32_t leg;
    int32_t taken; ///< How many of the leg's steps are behind it.
    wend_coord coord;
} wend_path_cursor;

/// Returns false at the end of a path. A straight line at any angle counts as one step.
bool wend_path_cursor_next(wend_path_cursor *cursor, const wend_mover *mover,
                           const wend_path *path);

void wend_route_request(struct wend_unit *unit, uint32_t purpose, wend_route_need need);

/// Withdraws a unit's request, and any search for it.
void wend_route_cancel(wend_crowd *crowd, struct wend_unit *unit);

/// Forgets a unit's path. With wend_route_halt() it also makes its home where it comes to rest.
void wend_route_drop(struct wend_unit *unit);
void wend_route_halt(wend_crowd *crowd, struct wend_unit *unit);

/// Copies a path for a unit, and has it set out. Returns false for a lack of memory.
bool wend_route_assign(wend_crowd *crowd, struct wend_unit *unit, const wend_path *path,
                       uint32_t purpose, uint64_t serial);

/// How far from the position of its path's last point a unit has to stop.
wend_vec wend_route_end_offset(const wend_crowd *crowd, const struct wend_unit *unit);

/// Whether a mover that has stepped from one place to another can step straight back.
bool wend_has_step_back(const wend_mover *mover, wend_coord from, wend_coord to);

/// How far a unit's goal is from an earlier one, as a share of the unit's distance from it.
double wend_route_drift(const struct wend_unit *unit, wend_coord earlier);

#endif
