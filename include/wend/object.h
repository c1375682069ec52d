// Objects on a square or hex grid: shapes in world units that block, or add to the cost of, every
// cell that they overlap. A shape that only touches a cell's border does not overlap that cell. A
// shape with no thickness still covers an unbroken line of cells (for an extremely thin spike of a
// thick polygon, add a polyline). Parts that lie off the map are ignored, unless the map wraps. The
// cells' own terrain and extra cost stay as they are underneath.
//
// On a navigation mesh they keep their true outlines instead: see <wend/navmesh.h>.
//
// These are edits, and wend_map_error() explains their failures. They return WEND_OK,
// WEND_ERROR_ARGUMENT for a bad value, WEND_ERROR_NOT_FOUND for an id that is not one of this map's
// objects, WEND_ERROR_LIMIT for a shape that reaches 1e12 cells away (200,000 across a seam) or
// whose sides together span more rows than 2^20 plus the map's cells, WEND_ERROR_MEMORY, or
// WEND_ERROR_UNSUPPORTED on other kinds of map. The first object allocates 20 bytes a cell.
#ifndef WEND_OBJECT_H
#define WEND_OBJECT_H

#include "wend/map.h"

#ifdef __cplusplus
extern "C" {
#endif

#define WEND_OBJECT_MAX_POINTS 65536

typedef int32_t wend_shape;
enum {
    WEND_RECTANGLE = 0, ///< `size.x` by `size.y`, centred on the object's position.
    WEND_CIRCLE = 1,    ///< Of `radius`, centred on the object's position.
    WEND_POLYGON = 2,   ///< Within 3 or more `points`, which may be concave.
    WEND_POLYLINE = 3,  ///< Within `radius` of a line through 2 or more `points`.
};

/// `position` is a world position, whose height is ignored but on a mesh with floors. In `size` and
/// `points`, x and y are the two horizontal axes: world x and y, or with WEND_Y_UP world x and z.
typedef struct wend_object {
    wend_shape shape;
    /// Blocks every mover.
    bool solid;
    uint8_t reserved0[3];
    /// From 0 to WEND_MAX_COST. It adds to each cell's cost, and to that of other objects there.
    double cost;
    wend_vec position;
    /// The rotation in degrees around `position`, from the first horizontal axis toward the second.
    double angle;
    wend_vec size;
    double radius;
    /// Offsets from `position`, before rotation. They are copied.
    const wend_vec *points;
    int32_t point_count;
    uint32_t reserved1;
    /// Grows the shape by this distance on all sides, such as by a unit's radius.
    double margin;
    uint64_t reserved[6];
} wend_object;

/// Adds an object, and sets `id` unless that is NULL.
WEND_API wend_status wend_object_add(wend_map *map, const wend_object *object, wend_id *id);

/// Gives an object a new position and angle. For any other change, remove it and add another.
WEND_API wend_status wend_object_move(wend_map *map, wend_id object, wend_vec position,
                                      double angle);

WEND_API wend_status wend_object_remove(wend_map *map, wend_id object);

#ifdef __cplusplus
}
#endif

#endif
