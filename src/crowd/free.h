// Free crowds: discs that steer round each other.
//
//   free.c     the mode: units, steps and settling
//   wish.c     following paths and flows, and arriving
//   orca.c    right of way, and the choice of a velocity that hits nothing
#ifndef WEND_CROWD_FREE_H
#define WEND_CROWD_FREE_H

#include "map/mover.h"
#include "wend/crowd.h"

/// A position or a velocity on the ground, in world units along the grid's columns and rows.
/// Positions count from the corner of its first cell.
typedef struct wend_flat {
    double x, y;
} wend_flat;

typedef struct wend_free_unit {
    wend_flat at, velocity;
    wend_flat target; ///< The point of its path that it makes for.
    double beyond;    ///< The length of the path from there on.
    wend_flat home;   ///< Where it rests.
    wend_flat glance; ///< Its recent motion, which it faces along.
    double rank;      ///< Its own right of way.
    /// What it wanted in the last step after giving way, and the rank that it has passed on with
    /// that.
    wend_flat press;
    double borrowed;
    double alarm;     ///< From 1 when it has just met a stream with the right of way, down to 0.
    double look_time; ///< When it next checks what it can see of its path.
    double link_left; ///< The seconds that it has left of a link.
    uint32_t group;   ///< How many have its goal.
    bool escaping;
    bool detours; ///< It cannot see its target, and makes for `via`.
    wend_flat via;
} wend_free_unit;

/// All that a step needs to know of a unit, in an array that keeps neighbours together.
typedef struct wend_disc {
    wend_flat at, velocity, press, wish;
    double radius, speed;
    double rank, borrowed;
    uint32_t slot;
    uint32_t goal; ///< A number that only units with the same goal share, or 0.
    bool pinned;   ///< It does not move, and none can move it.
    bool rests;
    bool ghostly;  ///< It passes through walls, to get out of one.
    bool hindered; ///< It has come no nearer for a while.
    double alarm;
} wend_disc;

typedef struct wend_free {
    wend_disc *discs, *sorted;
    uint32_t *keys;   ///< Each disc's bucket.
    uint32_t *starts; ///< Of each bucket, in `sorted`.
    uint32_t disc_capacity, sorted_capacity, key_capacity, start_capacity;
    uint32_t count;
    double update_end;
    wend_table groups;
} wend_free;

/// What a step comes to for one disc.
typedef struct wend_dodge {
    wend_flat velocity, press;
    double borrowed;
    bool meets_settled; ///< It touches a unit that rests, and has the same goal.
    double alarm;
} wend_dodge;

/// Chooses each disc's velocity for a step of `seconds`, and hands it to `apply`. Returns false for
/// a lack of memory.
bool wend_avoid(wend_crowd *crowd, double seconds,
                void (*apply)(wend_crowd *crowd, const wend_disc *disc, const wend_dodge *dodge,
                              double seconds));

static inline wend_flat flat_minus(wend_flat a, wend_flat b) {
    return (wend_flat){a.x - b.x, a.y - b.y};
}

/// `a` plus `b` times `factor`.
static inline wend_flat flat_plus(wend_flat a, wend_flat b, double factor) {
    return (wend_flat){a.x + b.x * factor, a.y + b.y * factor};
}

static inline wend_flat flat_scaled(wend_flat a, double factor) {
    return (wend_flat){a.x * factor, a.y * factor};
}

static inline double flat_dot(wend_flat a, wend_flat b) {
    return a.x * b.x + a.y * b.y;
}

/// Above 0 if `b` lies clockwise of `a`, with north up.
static inline double flat_cross(wend_flat a, wend_flat b) {
    return a.x * b.y - a.y * b.x;
}

static inline double flat_length(wend_flat a) {
    return sqrt(flat_dot(a, a));
}

/// Shortens a vector to `most`, if it is longer.
static inline wend_flat flat_limited(wend_flat a, double most) {
    const double square = flat_dot(a, a);
    return square > most * most ? flat_scaled(a, most / sqrt(square)) : a;
}

static inline wend_flat flat_cell(const wend_map *map) {
    return (wend_flat){map->placement.cell.x, fabs(map->placement.cell.y)};
}

#endif
