// The oracle for a mesh with floors: it stands a body on a level's own triangles, with y up.
#ifndef WEND_TESTS_BODY_SWEEP_H
#define WEND_TESTS_BODY_SWEEP_H

#include <wend/wend.h>

/// Three corners for each triangle.
typedef struct level_triangles {
    wend_vec *corners;
    int count;
} level_triangles;

typedef struct body_contact {
    /// How far the deepest triangle reaches into the body's side. The body is a cylinder from a
    /// step above the ground to the top of its head.
    double depth;
    double hover; ///< From its feet to the nearest triangle straight above or below them.
} body_contact;

/// The worst of each along a straight line. `rules` have their defaults filled in.
body_contact sweep_body(level_triangles level, const wend_rules *rules, wend_vec from, wend_vec to);

/// The same along a path, but for its links.
body_contact sweep_path(level_triangles level, const wend_map *map, const wend_rules *rules,
                        const wend_path *path);

#endif
