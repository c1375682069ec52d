// An index's copy of a mover's navigation mesh, as it was at the time of the bake. Its faces lie in
// an order that follows from the shapes alone, and a side's `corner` is a number in `corners`.
#ifndef WEND_INDEX_NAVMESH_BAKED_MESH_H
#define WEND_INDEX_NAVMESH_BAKED_MESH_H

#include "index/labels/labels.h"
#include "map/mover.h"

/// A line that touches a corner without entering its walls runs in one of two *wedges*: number 0 is
/// from `ahead` counter-clockwise to the reverse of `back`, and number 1 lies opposite. A shortest
/// path leaves a corner in the wedge that it was heading in.
typedef struct wend_baked_corner {
    wend_coord2 at;
    wend_coord2 ahead, back; ///< Along the walls that leave it and come to it.
    uint32_t wall;           ///< The one that leaves it.
} wend_baked_corner;

/// What tells a side from those of other floors.
typedef struct wend_baked_level {
    int32_t height;
    uint32_t plan; ///< The checksum of its tile's.
} wend_baked_level;

enum { WEDGE_COUNT = 2, BOXES_A_NODE = 8, MAX_SPOT_FACES = 16 };

typedef struct wend_baked_mesh {
    wend_face_side *sides;
    uint32_t *faces; ///< Each one's first side, and then the count of sides.
    wend_baked_corner *corners;
    wend_baked_level *levels; ///< By side, or NULL on a flat mesh.
    uint32_t side_count, face_count, corner_count;
    /// A bounding volume hierarchy. The faces' boxes come first, box `leaf_count + i` holds those
    /// from `BOXES_A_NODE * i` on, and the last is the root.
    wend_plane_box *boxes;
    uint32_t leaf_count, box_count;
    double scale; ///< From quanta to the lengths in labels.

    // How the mover's mesh differs from it now.
    uint8_t *wear;   ///< By face.
    uint64_t clock;  ///< The layer's, when they were last compared.
    bool has_extras; ///< The mover has another number of faces, or links that it can use.
} wend_baked_mesh;

/// A point, and all the faces that hold it.
typedef struct wend_baked_spot {
    wend_coord2 at;
    uint32_t count;
    uint32_t faces[MAX_SPOT_FACES];
} wend_baked_spot;

/// Copies a layer into a mesh of zeros, which has to be released even if this fails.
bool wend_baked_mesh_take(wend_baked_mesh *mesh, const wend_layer_mesh *layer, wend_memory *memory);

/// Works out the rest from `faces` and each side's `from` and `twin`. Returns WEND_ERROR_FORMAT
/// unless those are convex faces that fit together.
wend_status wend_baked_mesh_complete(wend_baked_mesh *mesh, wend_memory *memory);

void wend_baked_mesh_release(wend_baked_mesh *mesh, wend_memory *memory);

/// Returns false for a point that is off the mesh, or where two walls touch. With floors it needs
/// the spot's face in the mover's layer, and also returns false if that has changed.
bool wend_baked_mesh_find(const wend_baked_mesh *mesh, const wend_layer_mesh *layer, wend_spot own,
                          wend_baked_spot *spot);

/// Counts in the snapshot the faces that the mover no longer has, and those whose walls have
/// opened. Unless `is_new`, it looks only at the tiles that have changed. See wear.c.
void wend_baked_mesh_compare(wend_baked_mesh *mesh, wend_snapshot *snapshot,
                             const wend_mover *mover, bool is_new);

static inline int32_t baked_height(const wend_baked_mesh *mesh, uint32_t side) {
    return mesh->levels ? mesh->levels[side].height : 0;
}

static inline bool corner_is_touched(const wend_baked_corner *corner, wend_coord2 way) {
    const int64_t ahead = plane_cross(way, corner->ahead);
    const int64_t back = plane_cross(way, corner->back);
    return ((ahead <= 0) & (back <= 0)) | ((ahead >= 0) & (back >= 0));
}

/// Whether it is the end of a wall with no thickness. A direction does not tell the side of such a
/// wall, so there all directions count as one wedge.
static inline bool corner_ends_slit(const wend_baked_corner *corner) {
    return plane_cross(corner->ahead, corner->back) == 0;
}

/// For a direction that touches the corner.
static inline uint32_t corner_wedge(const wend_baked_corner *corner, wend_coord2 way) {
    const int64_t turn = plane_cross(way, corner->ahead) + plane_cross(way, corner->back);
    return !corner_ends_slit(corner) && turn > 0;
}

static inline uint64_t baked_length(const wend_baked_mesh *mesh, wend_coord2 a, wend_coord2 b) {
    return (uint64_t)(int64_t)(plane_distance(a, b) * mesh->scale + 0.5);
}

/// Goes through the faces whose boxes meet a box.
typedef struct wend_face_walk {
    wend_plane_box box;
    uint32_t count;
    uint32_t stack[12 * BOXES_A_NODE];
} wend_face_walk;

static inline void face_walk_begin(wend_face_walk *walk, const wend_baked_mesh *mesh,
                                   wend_plane_box box) {
    walk->box = box;
    walk->count = 1;
    walk->stack[0] = mesh->box_count - 1;
}

/// Gives an index into `faces`. Returns false after the last.
WEND_INLINE bool face_walk_next(wend_face_walk *walk, const wend_baked_mesh *mesh, uint32_t *face) {
    for (uint32_t count = walk->count; count > 0;) {
        const uint32_t node = walk->stack[--count];
        if (node < mesh->leaf_count) {
            walk->count = count;
            *face = node;
            return true;
        }
        const uint32_t first = (node - mesh->leaf_count) * BOXES_A_NODE;
        for (uint32_t child = first; child < first + BOXES_A_NODE; child++) {
            walk->stack[count] = child;
            count += plane_boxes_meet(mesh->boxes[child], walk->box);
        }
    }
    return false;
}

#endif
