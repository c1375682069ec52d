// An incremental linear program in two dimensions: if the best velocity so far breaks a plane, the
// new best lies on that plane's edge.
#include "crowd/free/orca.h"

#include <string.h>

void wend_planes_add_soft(wend_planes *planes, wend_half_plane plane, double rank) {
    uint32_t at = planes->soft_count;
    planes->soft_count += at < MAX_SOFT_PLANES;
    for (; at > 0 && planes->ranks[at - 1] < rank; at--) {
        if (at < MAX_SOFT_PLANES) {
            planes->soft[at] = planes->soft[at - 1];
            planes->ranks[at] = planes->ranks[at - 1];
        }
    }
    if (at < MAX_SOFT_PLANES) {
        planes->soft[at] = plane;
        planes->ranks[at] = rank;
    }
}

/// Finds the velocity on the edge of `plane` that is nearest to `wish` and obeys the others.
static bool best_on_edge(const wend_half_plane *others, uint32_t count, wend_half_plane plane,
                         wend_vec2 wish, double speed, wend_vec2 *best) {
    const wend_vec2 along = vec2_right(plane.normal);
    const wend_vec2 foot = vec2_scaled(plane.normal, plane.least);
    if (plane.least > speed)
        return false;
    double high = sqrt(max_double(speed * speed - plane.least * plane.least, 0));
    double low = -high;
    for (const wend_half_plane *other = others; other < others + count; other++) {
        const double slope = vec2_dot(other->normal, along);
        const double lack = other->least - vec2_dot(other->normal, foot);
        if (slope > 1e-9)
            low = lack > low * slope ? lack / slope : low;
        else if (slope < -1e-9)
            high = lack > high * slope ? lack / slope : high;
        else if (lack > 1e-9 * speed)
            return false;
    }
    if (low <= high)
        *best = vec2_plus(foot, along, clamp_double(vec2_dot(wish, along), low, high));
    return low <= high;
}

wend_vec2 wend_orca_solve(const wend_planes *planes, uint32_t count, wend_vec2 wish, double speed) {
    wend_vec2 velocity = vec2_limited(wish, speed);
    if (count > MAX_HARD_PLANES)
        return (wend_vec2){0};
    for (uint32_t i = 0; i < count; i++)
        if (vec2_dot(velocity, planes->hard[i].normal) < planes->hard[i].least &&
            !best_on_edge(planes->hard, i, planes->hard[i], wish, speed, &velocity))
            return (wend_vec2){0};
    return velocity;
}

wend_vec2 wend_orca_give_way(const wend_planes *planes, uint32_t count, wend_vec2 wish,
                             double speed) {
    static const double weakenings[] = {1, 0.5, 0.2, 0};
    wend_vec2 velocity = wend_orca_solve(planes, count, wish, speed);
    wend_half_plane obeyed[MAX_HARD_PLANES + MAX_SOFT_PLANES];
    if (count > MAX_HARD_PLANES)
        return velocity;
    memcpy(obeyed, planes->hard, count * sizeof *obeyed);
    for (const wend_half_plane *soft = planes->soft; soft < planes->soft + planes->soft_count;
         soft++) {
        for (uint32_t i = 0; i < (soft->least > 0 ? 4U : 1U); i++) {
            const wend_half_plane plane = {soft->normal, soft->least * weakenings[i]};
            if (vec2_dot(velocity, plane.normal) >= plane.least ||
                best_on_edge(obeyed, count, plane, wish, speed, &velocity)) {
                obeyed[count++] = plane;
                break;
            }
        }
    }
    return velocity;
}
