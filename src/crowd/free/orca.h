// Chooses a velocity within half-planes, as in optimal reciprocal collision avoidance (ORCA; van
// den Berg, Guy, Lin and Manocha 2011).
//
// *Hard* planes keep discs out of walls and out of each other. They are ORCA's for a horizon of one
// step, limited so that standing still always obeys them. *Soft* planes give way to others, and are
// weakened where they cannot be met.
#ifndef WEND_CROWD_FREE_ORCA_H
#define WEND_CROWD_FREE_ORCA_H

#include "base/vec2.h"

enum { MAX_HARD_PLANES = 160, MAX_SOFT_PLANES = 8 };

/// The velocities whose dot product with `normal`, which has length 1, is at least `least`.
typedef struct wend_half_plane {
    wend_vec2 normal;
    double least;
} wend_half_plane;

typedef struct wend_planes {
    wend_half_plane hard[MAX_HARD_PLANES];
    uint32_t hard_count; ///< If it is above the capacity, some are missing.
    wend_half_plane soft[MAX_SOFT_PLANES];
    double ranks[MAX_SOFT_PLANES]; ///< Highest first.
    uint32_t soft_count;
} wend_planes;

/// Lets a disc come `distance` nearer to something in a step, and no more.
static inline void planes_add_hard(wend_planes *planes, wend_vec2 away, double distance,
                                   double seconds) {
    if (planes->hard_count < MAX_HARD_PLANES)
        planes->hard[planes->hard_count] =
            (wend_half_plane){away, -max_double(distance, 0) / seconds};
    planes->hard_count++;
}

/// How much of the gap between two discs one of them may close in a step. The two shares add up to
/// the gap. `drift` is how far the two together would move toward the other's side.
static inline double orca_share(double gap, double drift) {
    return clamp_double((gap + drift) / 2, 0, max_double(gap, 0));
}

/// If there are too many, those of the lowest rank are left out.
void wend_planes_add_soft(wend_planes *planes, wend_half_plane plane, double rank);

/// The velocity up to `speed` that is nearest to `wish` and obeys the first `count` hard planes.
wend_vec2 wend_orca_solve(const wend_planes *planes, uint32_t count, wend_vec2 wish, double speed);

/// The same, and it obeys the soft ones as far as it can.
wend_vec2 wend_orca_give_way(const wend_planes *planes, uint32_t count, wend_vec2 wish,
                             double speed);

#endif
