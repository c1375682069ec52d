// Walking along a path, leg by leg. Time is spent on distance, so no frame is too long or too
// short.
#ifndef WEND_CROWD_FOLLOW_WALK_H
#define WEND_CROWD_FOLLOW_WALK_H

#include "crowd/follow/floors.h"
#include "search/path/kept_path.h"

/// All zeros is one with no path.
typedef struct wend_walk {
    wend_kept_path kept;
    int32_t point; ///< The last one reached, or -1 on the way from `from` to the first.
    wend_vec from;
    /// The share of the first leg at which the way from `from` joins it.
    double entry;
    double along;        ///< The share of the leg that is behind it.
    wend_vec end_offset; ///< From the position of its last point to where it stops.
    bool warned;         ///< It has stood at this leg's link for an update.
    bool done;
} wend_walk;

/// Copies a path that has points, and starts toward it. For a lack of memory it keeps the old one.
bool wend_walk_begin(wend_walk *walk, wend_memory *memory, const wend_path *path,
                     wend_vec position);

/// The same for a path of one place, or with `step` for one step from `coord` to `next`.
bool wend_walk_begin_at(wend_walk *walk, wend_memory *memory, const wend_mover *mover,
                        wend_vec position, wend_coord coord, const wend_step *step,
                        wend_coord next);

/// Has a walk that has just begun skip its first point, if it stands on the first leg already, or
/// beside a leg that is a straight line. A link has to be `link`, which it has been warned of.
void wend_walk_join(wend_walk *walk, const wend_mover *mover, wend_id link);

/// Walks until `seconds` are spent or something happens, which is returned. It does not turn the
/// kinematics, but sets `way` to the last leg that is worth facing along.
wend_events wend_walk_on(wend_walk *walk, wend_kinematics *kinematics, const wend_mover *mover,
                         double speed, double arrival_radius, double *seconds, wend_vec *way);

wend_vec wend_walk_position(const wend_walk *walk, const wend_mover *mover, int32_t point);

/// A line that starts or ends beside the middle of a cell may meet walls that the path's own line
/// misses. Returns false for such a leg if it does.
bool wend_walk_clears_walls(const wend_walk *walk, const wend_mover *mover, int32_t leg);

/// The next place on its way at which it could take up another path.
wend_coord wend_walk_ahead(const wend_walk *walk, const wend_kinematics *kinematics,
                           const wend_mover *mover);

/// How many steps between adjacent cells a leg of a path spans. It is 0 for a leg that hops, such
/// as a link, an edge or a pattern's move, and after the last point. On a continuous map a
/// step is the mover's cell, or PLACES_A_SPAN places if that is longer.
int32_t wend_leg_cells(const wend_mover *mover, const wend_path *path, int32_t leg);

static inline const wend_step *walk_step(const wend_walk *walk) {
    return walk->point >= 0 && walk->point < walk->kept.path.count ? &walk->kept.steps[walk->point]
                                                                   : NULL;
}

static inline bool walk_is_on_link(const wend_walk *walk) {
    return walk_step(walk) && walk_step(walk)->is_link && walk->along > 0;
}

static inline bool walk_is_on_line(const wend_walk *walk) {
    return walk->kept.path.count > 1 &&
           (walk->point >= 0 ? walk->kept.steps[walk->point].is_line : walk->entry > 0);
}

static inline wend_coord walk_coord(const wend_walk *walk, const wend_map *map, int32_t point) {
    wend_coord coord;
    map_locate(map, walk->kept.points[point], &coord);
    return coord;
}

#endif
