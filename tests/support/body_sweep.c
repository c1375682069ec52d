#include "body_sweep.h"

#include <math.h>
#include <stdlib.h>

static wend_vec between(wend_vec a, wend_vec b, double share) {
    return (wend_vec){a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share,
                      a.z + (b.z - a.z) * share};
}

static double turn_from_above(wend_vec a, wend_vec b, wend_vec c) {
    return (b.x - a.x) * (c.z - a.z) - (b.z - a.z) * (c.x - a.x);
}

/// Keeps what lies above a height, or with a `sign` of -1 below it.
static int clip_at_height(const wend_vec *in, int count, double height, double sign,
                          wend_vec *out) {
    int kept = 0;
    for (int i = 0; i < count; i++) {
        const wend_vec a = in[i];
        const wend_vec b = in[(i + 1) % count];
        if ((a.y - height) * sign > 0)
            out[kept++] = a;
        if (((a.y - height) * sign > 0) != ((b.y - height) * sign > 0))
            out[kept++] = between(a, b, (height - a.y) / (b.y - a.y));
    }
    return kept;
}

/// As seen from above. `foot` is the nearest point of the polygon's border.
static double distance_from_above(const wend_vec *polygon, int count, wend_vec at, wend_vec *foot) {
    double least = HUGE_VAL;
    int turns = 0;
    for (int i = 0; i < count; i++) {
        const wend_vec a = polygon[i];
        const wend_vec b = polygon[(i + 1) % count];
        const double square = (b.x - a.x) * (b.x - a.x) + (b.z - a.z) * (b.z - a.z);
        const double ahead = (at.x - a.x) * (b.x - a.x) + (at.z - a.z) * (b.z - a.z);
        const wend_vec near = between(a, b, square > 0 ? fmin(fmax(ahead / square, 0), 1) : 0);
        const double distance = hypot(near.x - at.x, near.z - at.z);
        *foot = distance < least ? near : *foot;
        least = fmin(least, distance);
        turns += (turn_from_above(a, b, at) > 1e-12) - (turn_from_above(a, b, at) < -1e-12);
    }
    return count >= 3 && abs(turns) == count ? 0 : least;
}

/// How far a triangle lies above the feet, or HUGE_VAL unless it comes within `play` of under them.
static double rise_to_triangle(const wend_vec t[3], wend_vec feet, double play) {
    wend_vec foot = feet;
    const double distance = distance_from_above(t, 3, feet, &foot);
    const double area = turn_from_above(t[0], t[1], t[2]);
    if (distance > 0 || area == 0)
        return distance <= play ? foot.y - feet.y : HUGE_VAL;
    return (turn_from_above(t[1], t[2], feet) * t[0].y +
            turn_from_above(t[2], t[0], feet) * t[1].y +
            turn_from_above(t[0], t[1], feet) * t[2].y) /
               area -
           feet.y;
}

static void stand_body(level_triangles level, const wend_rules *rules, wend_vec feet,
                       body_contact *worst) {
    const double step = fmax(rules->max_climb, 0);
    double hover = HUGE_VAL;
    // It stands on the highest ground under it that is within a step, and spans a crack.
    double ground = -HUGE_VAL;
    for (const wend_vec *t = level.corners; t < level.corners + 3 * (size_t)level.count; t += 3) {
        const double rise = rise_to_triangle(t, feet, rules->radius / 2);
        const double straight = rise_to_triangle(t, feet, 0);
        hover = fmin(hover, fabs(rise));
        ground = fabs(straight) <= step ? fmax(ground, feet.y + straight) : ground;
    }
    ground = ground > -HUGE_VAL ? ground : feet.y;
    worst->hover = fmax(worst->hover, hover);
    for (const wend_vec *t = level.corners; t < level.corners + 3 * (size_t)level.count; t += 3) {
        wend_vec above[4];
        wend_vec within[5];
        int count = clip_at_height(t, 3, fmax(ground, feet.y) + step + 0.01, 1, above);
        count = clip_at_height(above, count, fmin(ground, feet.y) + rules->body_height - 0.01, -1,
                               within);
        worst->depth =
            fmax(worst->depth, rules->radius - distance_from_above(within, count, feet, &above[0]));
    }
}

static bool is_near_line(const wend_vec t[3], wend_vec from, wend_vec to, double reach) {
    return fmin(t[0].x, fmin(t[1].x, t[2].x)) <= fmax(from.x, to.x) + reach &&
           fmax(t[0].x, fmax(t[1].x, t[2].x)) >= fmin(from.x, to.x) - reach &&
           fmin(t[0].z, fmin(t[1].z, t[2].z)) <= fmax(from.z, to.z) + reach &&
           fmax(t[0].z, fmax(t[1].z, t[2].z)) >= fmin(from.z, to.z) - reach;
}

body_contact sweep_body(level_triangles level, const wend_rules *rules, wend_vec from,
                        wend_vec to) {
    enum { STANDS_A_RADIUS = 4, STANDS_A_STRETCH = 16 };
    const int stands =
        1 + (int)(hypot(to.x - from.x, to.z - from.z) / rules->radius * STANDS_A_RADIUS);
    level_triangles near = {malloc((3 * (size_t)level.count + 1) * sizeof(wend_vec)), 0};
    body_contact worst = {near.corners ? 0 : HUGE_VAL, 0};
    for (int i = 0; i <= stands && near.corners; i++) {
        const wend_vec feet = between(from, to, (double)i / stands);
        if (i % STANDS_A_STRETCH == 0) {
            const wend_vec end = between(from, to, (double)(i + STANDS_A_STRETCH) / stands);
            near.count = 0;
            for (size_t j = 0; j < 3 * (size_t)level.count; j += 3) {
                for (size_t k = 0; k < 3; k++)
                    near.corners[3 * (size_t)near.count + k] = level.corners[j + k];
                near.count += is_near_line(level.corners + j, feet, end, rules->radius);
            }
        }
        stand_body(near, rules, feet, &worst);
    }
    free(near.corners);
    return worst;
}

body_contact sweep_path(level_triangles level, const wend_map *map, const wend_rules *rules,
                        const wend_path *path) {
    body_contact worst = {0};
    for (int i = 0; i + 1 < path->count; i++) {
        if (path->steps[i].is_link)
            continue;
        const body_contact contact =
            sweep_body(level, rules, wend_map_to_world(map, path->points[i]),
                       wend_map_to_world(map, path->points[i + 1]));
        worst = (body_contact){fmax(worst.depth, contact.depth), fmax(worst.hover, contact.hover)};
    }
    return worst;
}
