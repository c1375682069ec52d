// A *sketch* is a shape as the mesh keeps it: directed edges, in no order, that form closed loops.
// Each edge belongs to a *part*, which covers the points that its edges wind round.
#ifndef WEND_MAP_NAVMESH_SKETCH_H
#define WEND_MAP_NAVMESH_SKETCH_H

#include "base/memory.h"
#include "base/turn.h"
#include "map/navmesh/plane.h"
#include "wend/navmesh.h"

/// A wall with no thickness gets this many quanta on each side, so that rounding cannot open it.
enum { THIN_WALL = 4 };

typedef enum wend_paint_role { PAINT_GROUND, PAINT_AREA, PAINT_COST, PAINT_SOLID } wend_paint_role;

/// What a part does to the points that it covers.
typedef struct wend_paint {
    wend_paint_role role;
    wend_terrain terrain; ///< For ground and areas.
    int32_t priority;     ///< For areas.
    uint32_t extra;       ///< A cell cost. It is added once for each shape that covers a point.
} wend_paint;

/// In world units along the two horizontal axes, before the shape is turned and shifted.
typedef struct wend_sketch_edge {
    wend_vec2 a, b;
    uint32_t part;
} wend_sketch_edge;

/// Set `memory`, and initialise the other members to zero.
typedef struct wend_sketch {
    wend_memory *memory;
    wend_sketch_edge *edges;
    wend_paint *paints; ///< By part.
    uint32_t edge_count, edge_capacity, part_count, part_capacity;
    double low, high; ///< How far above the shape's position it begins and ends, in world units.
    bool failed;      ///< Memory ran out, and it is incomplete.
} wend_sketch;

/// Returns the new part's number.
uint32_t wend_sketch_add_part(wend_sketch *sketch, wend_paint paint);
void wend_sketch_add_edge(wend_sketch *sketch, uint32_t part, wend_vec2 a, wend_vec2 b);

/// Adds a counter-clockwise loop round the points within `radius` of a line. Below THIN_WALL quanta
/// it is a thin wall.
void wend_sketch_add_stroke(wend_sketch *sketch, uint32_t part, wend_vec2 a, wend_vec2 b,
                            double radius, double quantum);

/// Adds an object that has been checked, without its position and angle.
void wend_sketch_add_object(wend_sketch *sketch, const wend_object *object, wend_paint paint,
                            double quantum);

/// Removes the pairs of edges that undo each other.
void wend_sketch_cancel(wend_sketch *sketch);

void wend_sketch_release(wend_sketch *sketch);

enum { MAX_ARC_POINTS = 10 };

/// Lists the corners of a polygon that encloses an arc of radius 1, which runs counter-clockwise
/// between two directions at most half a turn apart. Its sides turn by at most `step`, which is at
/// least 22.5 degrees, and the first and last touch the arc at its ends. Returns their count.
uint32_t wend_enclose_arc(wend_vec2 from, wend_vec2 to, wend_turn step,
                          wend_vec2 points[MAX_ARC_POINTS]);

#endif
