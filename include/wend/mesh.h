// Triangles from the game's own arrays, as the cells of a volume. For walkers, a navigation mesh
// is smaller and faster: see <wend/floors.h>.
//
// A triangle fills each cell that it passes through, however small or thin it is, so no mover with
// WEND_CORNERS_AVOID can cross it. One that lies between two layers fills the lower, and a walker's
// feet are then exactly on it. The inside of a closed mesh is not filled.
//
// A gap needs up to a cell more than the mover's width to stay open. A ramp becomes stairs, and the
// straight line between the ends of a step up or a drop may clip the ledge.
#ifndef WEND_MESH_H
#define WEND_MESH_H

#include "wend/volume.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The triangles of one call may pass through about this many cells in total. A cell counts once
/// for each triangle that passes through it.
#define WEND_MESH_MAX_WORK 268435456

/// The arrays are only read, and are not kept.
/// @length vertices=vertex_count * (stride ? stride : doubles ? 24 : 12), terrains=triangle_count
/// @length indices=triangle_count * (short_indices ? 6 : 12) @optional indices, terrains
typedef struct wend_mesh {
    /// World positions, as x, y and z in the game's own axes: floats, or doubles if `doubles`.
    const void *vertices;
    /// Three for each triangle, in either winding: uint32_t, or uint16_t if `short_indices`. NULL
    /// means 0, 1, 2 and so on.
    const void *indices;
    int32_t vertex_count, triangle_count;
    /// The bytes from one vertex to the next. The default is tightly packed.
    int32_t stride;
    bool doubles, short_indices;
    /// For a navigation mesh: a triangle a, b, c is ground only if the cross product of b - a and
    /// c - a points up. Without it, the tops of ceilings become floors that nothing leads to.
    bool one_sided;
    uint8_t reserved0[1];
    /// For a navigation mesh: one for each triangle, or NULL for WEND_FLOOR.
    const wend_terrain *terrains;
    uint8_t reserved1[16 - sizeof(void *)];
    uint64_t reserved[6];
} wend_mesh;

/// Gives `terrain` to the cells that the triangles pass through, as one edit; what lies off the map
/// is ignored. Sets `changed`, unless it is NULL, to the number of cells whose terrain changed.
/// While it runs it uses one bit of memory for each cell of the triangles' bounding box.
///
/// Returns WEND_OK; WEND_ERROR_ARGUMENT for an index out of range or a vertex that is not finite;
/// WEND_ERROR_LIMIT past WEND_MESH_MAX_WORK, or for a vertex more than 10^12 cells away;
/// WEND_ERROR_MEMORY; or WEND_ERROR_UNSUPPORTED if the map is not a volume.
/// @optional changed
WEND_API wend_status wend_volume_add_mesh(wend_map *map, const wend_mesh *mesh,
                                          wend_terrain terrain, int64_t *changed);

/// Creates a volume in which the triangles are WEND_WALL, to be freed with wend_map_destroy(). The
/// frame sets the size of its cells and cannot be centred, and `first` is ignored: the volume
/// reaches one cell past the triangles on each side, and over them by the default mover's height.
/// The layer under them is WEND_LAVA, so that a walker has no ground but the triangles.
///
/// Returns NULL if there is no triangle, and where wend_volume_create() or wend_volume_add_mesh()
/// would fail.
WEND_API wend_map *wend_volume_from_mesh(const wend_mesh *mesh, const wend_volume_options *options);

#ifdef __cplusplus
}
#endif

#endif
