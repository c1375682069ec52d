// Navigation meshes: ground of any shape, on which a path goes from any position to any position by
// the shortest way. The map holds outlines, obstacles and areas, and each mover derives a mesh of
// convex polygons from them, for its own radius and terrains.
//
// A place is a position, rounded to the mesh's precision: wend_navmesh_place() gives one, and
// wend_map_to_world() turns it back. Costs and distances are in world units. A path lists its
// corners, and needs no smoothing.
//
// Shapes may overlap, touch, cross themselves and have either winding: a point is inside a shape
// that winds round it. The mesh depends on the shapes that the map holds, and not on the order of
// edits. No path passes through a point where two walls touch. Such a point belongs to the ground
// on its side of higher x and y, and is blocked if there is none.
//
// <wend/object.h> adds rectangles, circles, polygons and polylines, as obstacles or with a cost,
// and moves or removes any shape by its id. Moving an outline, an obstacle, polygons or a grid
// turns them about the world's zero, and then shifts them by the position.
//
// Edits return WEND_OK, WEND_ERROR_ARGUMENT, WEND_ERROR_UNSUPPORTED on other kinds of map,
// WEND_ERROR_MEMORY, or WEND_ERROR_LIMIT for a shape out of range or for shapes that cross each
// other tens of thousands of times in one spot. wend_map_error() explains them. A shape that cannot
// be added leaves no trace. If a mover's mesh cannot be made after another edit, the edit stands,
// and queries return that error until a later edit can make it.
//
// What needs cells returns WEND_ERROR_UNSUPPORTED: fields, fields of view, tile crowds, swarms,
// overlays, matches, rooms, and a query's `next_to` and `sight`. Its `weight` and `smooth` have no
// effect.
#ifndef WEND_NAVMESH_H
#define WEND_NAVMESH_H

#include "wend/mover.h"
#include "wend/object.h"
#include "wend/requests.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Shapes lie within this many times the precision of the origin, along each axis.
#define WEND_NAVMESH_RANGE 268435456

/// @keeps progress, context
typedef struct wend_navmesh_options {
    /// Positions are rounded to multiples of this, from 1e-9 to 1000. The default is 1/1024, which
    /// gives a range of 262,144 units each way. Cracks and slivers of about this width close up.
    double precision;
    /// The middle of the range, and the height of the ground.
    wend_vec origin;
    wend_axes axes;
    /// North is world +y (or +z with WEND_Y_UP), for compass directions.
    bool flip_rows;
    /// Its ground comes from triangles, and may lie above other ground: see <wend/floors.h>.
    bool floors;
    uint8_t reserved0[2];
    /// For the default mover. Without floors, only `radius` has a meaning.
    wend_rules rules;
    /// These two are as in wend_grid_options.
    wend_allocator allocator;
    wend_error *error;

    // The rest are for a mesh with floors.

    /// The side of a tile in world units, which is rounded to the precision times a power of two.
    /// The default is about 32 times the default mover's radius.
    double tile_size;
    /// How many times the triangles are sampled in the length of a mover's radius, from 2 (the
    /// default) to 8. More opens tighter gaps, and the time to build grows with its square.
    double detail;
    /// They build tiles, now and after each edit, and call the allocator. The mesh is the same for
    /// any number of threads.
    wend_threads threads;
    /// Called on the editing thread while tiles are built, with the fraction done, from 0 to 1.
    /// Return false to cancel. It must not use the map.
    bool (*progress)(void *context, double done);
    void *context;
    uint64_t reserved[8];
} wend_navmesh_options;

/// Creates a navigation mesh with no ground, to be freed with wend_map_destroy(). `options` may be
/// NULL. Returns NULL for a bad option or a lack of memory.
WEND_API wend_map *wend_navmesh_create(const wend_navmesh_options *options);

/// The place at a world position, whose height counts only on a mesh with floors. For a position
/// that is out of range or NaN it is a place that is off the map.
WEND_API wend_place wend_navmesh_place(const wend_map *map, wend_vec position);

// Shapes ------------------------------------------------------------------------------------------
//
// Each call copies what it is given, and sets `id` unless that is NULL. To add many shapes, put
// them between wend_map_begin_edit() and wend_map_end_edit(), which then makes the mesh once.

/// Adds ground within 3 or more world positions.
WEND_API wend_status wend_navmesh_add_outline(wend_map *map, const wend_vec *points, int32_t count,
                                              wend_id *id);

/// Adds an obstacle within 3 or more world positions, or a thin wall between 2. It blocks every
/// mover. One with no area is a thin wall too.
WEND_API wend_status wend_navmesh_add_obstacle(wend_map *map, const wend_vec *points, int32_t count,
                                               wend_id *id);

/// Gives a terrain to the ground under a shape, which must not be solid. Where areas overlap, the
/// highest priority wins, and then the highest terrain.
WEND_API wend_status wend_navmesh_add_area(wend_map *map, const wend_object *shape,
                                           wend_terrain terrain, int32_t priority, wend_id *id);

/// The game's own polygons or triangles. They need not share their vertices.
/// @length indices=sizes ? sum(sizes) : 3 * polygon_count, sizes=polygon_count
/// @length terrains=polygon_count @optional indices, sizes, terrains
typedef struct wend_polygons {
    const wend_vec *vertices; ///< World positions.
    /// The vertices of each polygon in turn, counted from 0. NULL takes the vertices in order.
    const int32_t *indices;
    const int32_t *sizes;         ///< How many vertices each polygon has. NULL for triangles.
    const wend_terrain *terrains; ///< One for each polygon. NULL for WEND_FLOOR.
    int32_t vertex_count, polygon_count;
    uint64_t reserved[6];
} wend_polygons;

/// Adds polygons as ground. Where they overlap, the highest terrain wins.
WEND_API wend_status wend_navmesh_add_polygons(wend_map *map, const wend_polygons *polygons,
                                               wend_id *id);

/// Adds the cells of a square grid as ground, where they lie in the world, with their terrains and
/// extra costs. WEND_WALL is left out, unless the grid's default mover can enter it. A side that
/// this mover cannot cross, even if only one way, becomes a thin wall. Each terrain that still
/// costs the mesh's default mover 1 gets its cost from the grid's. Links are not copied.
///
/// The grid's objects keep their true outlines. Those with a cost become shapes of their own, which
/// `id` does not move or remove.
///
/// It is WEND_ERROR_UNSUPPORTED for a grid that has hexes, wraps, has other axes than the mesh, or
/// has both a projection and objects; and WEND_ERROR_STATE for one that is inside an edit.
WEND_API wend_status wend_navmesh_add_grid(wend_map *map, const wend_map *grid, wend_id *id);

// Asking a mover's mesh ---------------------------------------------------------------------------
//
// These are about the middle of a unit, so its walls are those of the map, moved in by its radius.
// They return WEND_OK, WEND_BLOCKED_START if the first position is not on the mover's mesh,
// WEND_ERROR_OFF_MAP for one that is out of range, WEND_ERROR_STATE inside an edit, or
// WEND_ERROR_UNSUPPORTED on other kinds of map. For the nearest point on the mesh see
// wend_mover_snap(), and for a random one wend_find_random().

typedef struct wend_navmesh_hit {
    bool is_wall; ///< If not, there was none in reach.
    uint8_t reserved0[7];
    wend_vec position; ///< On the wall, or else where the call ended.
    wend_vec normal;   ///< Of length 1, away from the wall; or zero.
    double distance;   ///< From the first position.
    uint64_t reserved[4];
} wend_navmesh_hit;

/// Follows a straight line up to the first wall. It may run along a wall, and touch a corner.
WEND_API wend_status wend_navmesh_raycast(const wend_mover *mover, wend_vec from, wend_vec to,
                                          wend_navmesh_hit *hit);

/// Moves toward `to`, and slides along the walls that it meets. `end` is on the mesh.
WEND_API wend_status wend_navmesh_slide(const wend_mover *mover, wend_vec from, wend_vec to,
                                        wend_vec *end);

/// Finds the nearest wall within `reach`. If there is none, the hit's distance is `reach`.
WEND_API wend_status wend_navmesh_nearest_wall(const wend_mover *mover, wend_vec position,
                                               double reach, wend_navmesh_hit *hit);

/// One convex polygon of a mover's mesh. Its arrays last until the visitor returns.
/// @length points=count, neighbors=count
typedef struct wend_navmesh_polygon {
    const wend_vec *points; ///< World positions.
    /// `neighbors[i]` is the number of the polygon beyond the side from point i to the next, or -1
    /// at a wall.
    const int32_t *neighbors;
    int32_t count;
    int32_t number; ///< From 0 on, in the order of the visits.
    double cost;    ///< For each unit of length.
    wend_terrain terrain;
    uint8_t reserved0[7];
    uint64_t reserved[4];
} wend_navmesh_polygon;

typedef void wend_polygon_visitor(void *context, const wend_navmesh_polygon *polygon);

/// Shows each polygon of the mover's mesh to `visit`, which may be NULL. Returns how many there
/// are, or an error; it takes memory from the map's allocator for the length of the call.
/// @optional visit @fails negative
WEND_API int32_t wend_navmesh_each_polygon(const wend_mover *mover, wend_polygon_visitor *visit,
                                           void *context);

#ifdef __cplusplus
}
#endif

#endif
