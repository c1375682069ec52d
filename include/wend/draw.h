// Debug drawing. Fill in a canvas with the engine's own calls, and Wend draws a map, a search, a
// path, a field or a crowd on it, in world positions and from back to front. Nothing is recorded
// for this, so it costs nothing in a frame that does not call it.
//
// The calls change nothing and have the same threading rules as the objects that they draw. They
// return WEND_OK, WEND_ERROR_ARGUMENT for a bad canvas, or WEND_ERROR_STATE inside an edit.
#ifndef WEND_DRAW_H
#define WEND_DRAW_H

#include "wend/crowd.h"

#ifdef __cplusplus
extern "C" {
#endif

/// What a shape stands for. Later releases may add more.
typedef int32_t wend_role;
enum {
    WEND_ROLE_GROUND = 0, ///< An open cell or polygon; the value is its cost.
    WEND_ROLE_WALL = 1,   ///< A blocked cell, a face of one, or the edge of a navigation mesh.
    WEND_ROLE_SIDE = 2,   ///< A thin wall or a ledge.
    WEND_ROLE_REGION = 3,
    WEND_ROLE_NODE = 4,
    /// For edges and links the value is the cost, or WEND_IMPASSABLE if disabled.
    WEND_ROLE_EDGE = 5,
    WEND_ROLE_LINK = 6,
    WEND_ROLE_OPEN = 7, ///< For open and closed nodes the value is g, the cost from the start.
    WEND_ROLE_CLOSED = 8,
    WEND_ROLE_PATH = 9,
    WEND_ROLE_WAYPOINT = 10,
    WEND_ROLE_START = 11,
    WEND_ROLE_GOAL = 12,
    WEND_ROLE_FIELD = 13, ///< A place of a field; the value is its cost.
    WEND_ROLE_FLOW = 14,  ///< The arrow of its next step.
    WEND_ROLE_UNIT = 15,  ///< The value is its wend_activity.
    WEND_ROLE_HIGHLIGHT = 16,
    WEND_ROLE_SLOT = 17, ///< Where a unit belongs in its formation.
    WEND_ROLE_RANGE =
        18, ///< The ground within an order's range of its goal; the value is that range.
    WEND_ROLE_TEAM = 19,  ///< The rim of a unit whose team is not 0; the value is its team.
    WEND_ROLE_LAYER = 20, ///< The shadow of a unit whose layer is not 0; the value is its layer.
    /// On a navigation mesh: the ground that a mover may touch, drawn under where its middle may
    /// be.
    WEND_ROLE_MARGIN = 21,
    WEND_ROLE_MESH = 22, ///< A side of one of the mover's polygons.
};

/// How to draw one shape.
typedef struct wend_ink {
    /// 0xRRGGBBAA, for a light background. A game may choose its own by the role.
    uint32_t color;
    wend_role role;
    /// In world units: a line's width, a circle's radius, or a text's height.
    double size;
    double value;
    wend_place place; ///< The place that the shape belongs to, or starts from.
    uint32_t reserved;
} wend_ink;

/// What to draw beyond the plain picture. Other bits are ignored.
typedef uint32_t wend_details;
enum {
    WEND_SHOW_REGIONS = 1, ///< Each region in a colour of its own, in place of costs.
    WEND_SHOW_NUMBERS = 2, ///< Costs other than 1, a search's g, h and f, and a field's costs.
    WEND_SHOW_NAMES = 4,   ///< The names of a graph's nodes.
    /// In a volume, every visible face of a solid cell, and not only floors.
    WEND_SHOW_SOLIDS = 8,
    WEND_SHOW_ROUTES = 16, ///< The rest of each unit's path.
    WEND_SHOW_PLAIN =
        32, ///< No checkerboard or sides of polygons, which flicker when they are small.
    WEND_SHOW_ORDERS = 64, ///< Each unit's goal or slot, its range, the orders that wait, and the
                           ///< way that it is driven.
};

/// Any of the four functions may be NULL. Their arguments are valid only during the call, and they
/// must not edit or search with what is being drawn.
/// @length node_positions=cells(map) @optional node_positions
typedef struct wend_canvas {
    /// Fills a flat, convex shape of 3 to 6 points.
    void (*polygon)(void *context, const wend_vec *points, int32_t count, const wend_ink *ink);
    void (*line)(void *context, const wend_vec *from, const wend_vec *to, const wend_ink *ink);
    /// Fills a horizontal disc.
    void (*circle)(void *context, const wend_vec *center, const wend_ink *ink);
    /// One line of UTF-8, centred on `at`.
    void (*text)(void *context, const wend_vec *at, const char *text, const wend_ink *ink);
    void *context;
    /// The view, as a box in world space. Shapes outside it are culled, but shapes that cross its
    /// border are not clipped. There is no limit along an axis where min equals max. Drawing cells
    /// takes time only for those in view. To see one floor of a 3D map, limit the height.
    wend_vec view_min, view_max;
    /// On a graph or a navigation mesh, the size to use in place of a cell size. The default is
    /// computed from the edges, or from the bounds.
    double node_size;
    wend_details details;
    /// On a map of cells, a flow field gets one arrow for every N cells along each axis, drawn N
    /// times as large. 0 means 1.
    uint32_t arrow_stride;
    /// On a graph, where to draw the node of each slot in place of its own position. It may be
    /// NULL.
    const wend_vec *node_positions;
    uint64_t reserved[7];
} wend_canvas;

/// The map as a mover sees it: a checkerboard of its costs, with walls, blocked sides, nodes, edges
/// and links. In a volume it is the floors, and cells of other terrains. Nodes with no position are
/// left out. A callback map needs a view of at most 2^24 cells, or it is WEND_ERROR_LIMIT. On a
/// navigation mesh it is the mover's polygons, the walls, and the margin that its radius keeps.
WEND_API wend_status wend_draw_map(const wend_mover *mover, const wend_canvas *canvas);

/// The open and closed sets of the search's last query, or of the one in progress, whose mover must
/// still exist. They are jump points for jump search, and empty for labels. On a navigation mesh
/// the corners that it has reached are all open, and have lines to where they were seen from. It
/// uses the search's memory, and may return WEND_ERROR_MEMORY. After a query with a weight, closed
/// nodes show no g.
WEND_API wend_status wend_draw_search(wend_search *search, const wend_canvas *canvas);

/// A path with an arrow for each of its steps, its waypoints, and its ends.
WEND_API wend_status wend_draw_path(const wend_mover *mover, const wend_path *path,
                                    const wend_canvas *canvas);

/// A field's costs as shades, and a flow's arrows.
WEND_API wend_status wend_draw_field(const wend_field *field, const wend_canvas *canvas);

/// Each unit as a disc, with its facing direction.
WEND_API wend_status wend_draw_crowd(const wend_crowd *crowd, const wend_canvas *canvas);

/// Highlights places in a colour of the game's. Those off the map are left out.
WEND_API wend_status wend_draw_places(const wend_map *map, const wend_place *places, int32_t count,
                                      uint32_t color, const wend_canvas *canvas);

// Tracing -----------------------------------------------------------------------------------------

/// A node that a search is about to expand.
typedef struct wend_trace_step {
    wend_place place;
    wend_method method;
    double g, h;    ///< The cost from the start, and the estimate of the rest.
    int64_t number; ///< How many nodes the query expanded before this one.
    uint64_t reserved[4];
} wend_trace_step;

/// It may draw the search, but not otherwise use it or edit its map.
typedef void wend_trace(void *context, const wend_trace_step *step);

/// Sets a function that the search's queries call for each step. NULL removes it. The results are
/// the same, though with a trace they are several times slower.
/// @optional trace @keeps trace, context
WEND_API void wend_search_trace(wend_search *search, wend_trace *trace, void *context);

#ifdef __cplusplus
}
#endif

#endif
