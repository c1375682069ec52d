// Cuts a polygon into triangles by clipping ears (Meisters 1975). A fan would cover the notch of a
// concave one, and so wall up a doorway.
#include "io/solid/solid.h"

/// The polygon as it looks along its normal.
typedef struct outline {
    const wend_vec *vertices;
    wend_vec normal;
} outline;

/// Positive if three vertices turn the way that the polygon does.
static double turn(const outline *shape, uint32_t a, uint32_t b, uint32_t c) {
    const wend_vec cross = corner_cross(shape->vertices[a], shape->vertices[b], shape->vertices[c]);
    return cross.x * shape->normal.x + cross.y * shape->normal.y + cross.z * shape->normal.z;
}

static bool is_convex(const outline *shape, const uint32_t *corners, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (turn(shape, corners[i], corners[(i + 1) % count], corners[(i + 2) % count]) < 0)
            return false;
    return true;
}

/// Whether a triangle of neighbouring corners lies within the polygon. One with no area does.
static bool is_ear(const outline *shape, const uint32_t *corners, size_t count,
                   const uint32_t ear[3]) {
    const double area = turn(shape, ear[0], ear[1], ear[2]);
    for (size_t i = 0; i < count && area > 0; i++) {
        const double a = turn(shape, ear[0], ear[1], corners[i]);
        const double b = turn(shape, ear[1], ear[2], corners[i]);
        const double c = turn(shape, ear[2], ear[0], corners[i]);
        // A point on two of its sides is one of its own corners.
        if (a >= 0 && b >= 0 && c >= 0 && (a == 0) + (b == 0) + (c == 0) < 2)
            return false;
    }
    return area >= 0;
}

bool wend_triangulate(const wend_vec *vertices, uint32_t *corners, size_t count,
                      uint32_t *triangles) {
    // These limits keep the time linear in the number of corners.
    enum { MOST_CORNERS = 1024, TRIES_A_CORNER = 16 };
    outline shape = {.vertices = vertices};
    for (size_t i = 2; i < count; i++) {
        const wend_vec part =
            corner_cross(vertices[corners[0]], vertices[corners[i - 1]], vertices[corners[i]]);
        shape.normal =
            (wend_vec){shape.normal.x + part.x, shape.normal.y + part.y, shape.normal.z + part.z};
    }
    const bool convex = count == 3 || is_convex(&shape, corners, count);
    size_t tries = convex || count > MOST_CORNERS ? 0 : count * TRIES_A_CORNER;
    for (size_t at = 0; count > 3 && tries > 0; tries--, at = (at + 1) % count) {
        const uint32_t ear[3] = {corners[(at + count - 1) % count], corners[at],
                                 corners[(at + 1) % count]};
        if (!is_ear(&shape, corners, count, ear))
            continue;
        memcpy(triangles, ear, sizeof ear);
        triangles += 3;
        count--;
        memmove(corners + at, corners + at + 1, (count - at) * sizeof *corners);
    }
    for (size_t i = 2; i < count; i++, triangles += 3)
        memcpy(triangles, (uint32_t[3]){corners[0], corners[i - 1], corners[i]},
               3 * sizeof *corners);
    return convex || count == 3;
}
