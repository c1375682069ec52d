// Where one tile is made. Edges are clipped to its box as *fragments*, and snap-rounded until they
// meet only at their ends. They are triangulated, each triangle gets a *label* from the parts that
// cover it, and the open triangles are merged into convex polygons, called *faces*.
#ifndef WEND_MAP_NAVMESH_WORKSHOP_H
#define WEND_MAP_NAVMESH_WORKSHOP_H

#include "base/sort.h"
#include "map/navmesh/sketch.h"

/// A label is an extra cell cost times 256, plus a terrain; or this, where the mover cannot be.
#define CLOSED_LABEL UINT32_MAX
#define NO_SIDE UINT32_MAX

/// In place of a shape: the parts for the bands round walls, and for slits.
#define BANDS_SHAPE UINT32_MAX
#define SLITS_SHAPE (UINT32_MAX - 1)

enum { MAX_TILE_POINTS = 30000, MAX_TILE_FRAGMENTS = 1 << 19 };

/// A part, as one tile sees it.
typedef struct wend_tile_part {
    wend_paint paint;
    uint32_t shape;
    int32_t winding; ///< At first, just outside the box and just above its lowest corner.
    uint32_t mask; ///< Unless it is 0, the part counts only where the part before this number does.
} wend_tile_part;

typedef struct wend_fragment {
    wend_coord2 a, b; ///< `a` precedes `b`.
    uint32_t part;
    /// How much higher the winding number is on its left. It is 0 where rounding has pressed the
    /// two sides of an obstacle or an area together.
    int32_t weight;
    uint16_t ends[2]; ///< Once it has been snapped: its points.
} wend_fragment;

typedef struct wend_fragments {
    wend_fragment *items;
    uint32_t count, capacity;
} wend_fragments;

/// Half of an edge of the triangulation, whose face is on its left. Halves 2i and 2i + 1 are twins.
typedef struct wend_half {
    uint32_t origin;
    uint32_t next;     ///< Round its face, or NO_SIDE outside the box.
    uint32_t fragment; ///< One more than the first that lies on it, or 0 if it may be flipped.
    uint32_t label;
    uint32_t scratch;
    bool is_slit; ///< It is a wall with no thickness, where something that blocks has been pressed
                  ///< flat.
} wend_half;

typedef struct wend_tile_point {
    wend_coord2 at;
    uint32_t out; ///< A half that leaves it. On the box's border, the one that follows the border.
    uint32_t scratch[3];
} wend_tile_point;

/// Set `memory`, and initialise the other members to zero.
typedef struct wend_workshop {
    wend_memory *memory;
    wend_status status; ///< Once this is an error, every step does nothing.
    wend_plane_box box;
    wend_tile_part *parts;
    wend_fragments fragments, spare;
    wend_tile_point *points; ///< In order.
    wend_half *halves;
    uint32_t part_count, point_count, half_count;
    uint32_t part_capacity, point_capacity, half_capacity;
    wend_ranked keys;
    wend_list stack, queue;
} wend_workshop;

/// A side of a tile's face, before it is cut where the neighbours' faces end.
typedef struct wend_tile_side {
    wend_coord2 from;
    uint32_t twin; ///< In the same tile, or NO_SIDE.
    uint32_t laid; ///< The first of its pieces in the layer.
} wend_tile_side;

typedef struct wend_tile_face {
    wend_plane_box box;
    uint32_t first; ///< Its sides in the tile run from here up to the next face's.
    uint32_t laid;  ///< Its first side in the layer, which stands for it there.
    uint32_t label;
    uint32_t piece;
    uint32_t sheet; ///< In the tile's plan.
    uint8_t stride; ///< With floors: see wend_face_stride().
} wend_tile_face;

/// A side that lies on the border of its tile, or of its sheet's box.
typedef struct wend_seam {
    int32_t from, to; ///< See along_border().
    uint32_t side, sheet;
} wend_seam;

/// The borders of a box are numbered counter-clockwise from the one with the lowest y. This gives a
/// coordinate that grows in that direction.
static inline int32_t along_border(uint32_t border, wend_coord2 point) {
    const int32_t along = border % 2 ? point.y : point.x;
    return border < 2 ? along : -along;
}

/// What a workshop makes. The arrays are one block, and `faces` and `sides` end with a spare item.
typedef struct wend_tile_mesh {
    wend_tile_face *faces;
    wend_tile_side *sides;
    wend_seam *seams; ///< Counter-clockwise round the tile, or by border and then by sheet.
    const struct wend_floor_plan *plan; ///< On a mesh with floors.
    uint32_t border_starts[5];
    uint32_t face_count, side_count, seam_count, piece_count;
} wend_tile_mesh;

void wend_workshop_begin(wend_workshop *shop, wend_plane_box box);
void wend_workshop_release(wend_workshop *shop);

/// Returns the new part's number.
uint32_t wend_workshop_add_part(wend_workshop *shop, wend_paint paint, uint32_t shape);

/// The part that stands for the ground with a label. It is added if there is none.
uint32_t wend_workshop_label_part(wend_workshop *shop, uint32_t label);

/// Adds what an edge has in the box. The caller adds to its part's winding number whatever it
/// gives at the box's lowest corner.
void wend_workshop_add_edge(wend_workshop *shop, uint32_t part, wend_coord2 a, wend_coord2 b);

/// Adds a wall with no thickness between two points of the box.
void wend_workshop_add_slit(wend_workshop *shop, uint32_t part, wend_coord2 a, wend_coord2 b);

/// Bends the fragments until they meet only at their ends, sorts them and lists their points. With
/// `welds` it also closes the cracks that rounding their ends may have opened.
void wend_workshop_snap(wend_workshop *shop, bool welds);

/// Makes the constrained Delaunay triangulation of fragments that have been snapped.
void wend_workshop_triangulate(wend_workshop *shop);

/// Makes the faces of the open ground, given which terrains are passable. That is NULL for ground
/// that has been made before, whose bands must not be welded: it could part two that overlap.
/// Returns the status.
wend_status wend_workshop_finish(wend_workshop *shop, const uint8_t *passable,
                                 wend_tile_mesh *mesh);

/// Merges labelled triangles into faces.
void wend_workshop_merge(wend_workshop *shop, wend_tile_mesh *mesh);

/// Makes one mesh of those of a plan's sheets. Returns false for a lack of memory.
bool wend_tile_mesh_stack(wend_tile_mesh *mesh, const wend_tile_mesh *sheets, uint32_t count,
                          wend_memory *memory);

void wend_tile_mesh_release(wend_tile_mesh *mesh, wend_memory *memory);

/// The paints that cover one point, taken in any order. All zeros is none.
typedef struct wend_blend {
    uint64_t rank; ///< Of the best terrain, which is its lowest byte.
    uint32_t extra;
    bool has_ground, is_solid;
} wend_blend;

static inline void blend_add(wend_blend *blend, wend_paint paint, bool adds_extra) {
    const uint64_t order = paint.role == PAINT_AREA ? (uint64_t)(paint.priority + (1LL << 32)) : 0;
    if (paint.role <= PAINT_AREA)
        blend->rank = max_u64(blend->rank, order << 8 | paint.terrain);
    blend->extra = min_uint(blend->extra + (adds_extra ? paint.extra : 0), CELL_COST_MAX);
    blend->has_ground |= paint.role == PAINT_GROUND;
    blend->is_solid |= paint.role == PAINT_SOLID;
}

static inline uint32_t blend_label(const wend_blend *blend) {
    return blend->has_ground && !blend->is_solid ? blend->extra << 8 | (uint8_t)blend->rank
                                                 : CLOSED_LABEL;
}

/// Notes a lack of memory unless `room` is true, and returns whether the workshop can go on.
static inline bool workshop_has(wend_workshop *shop, bool room) {
    if (!room && shop->status == WEND_OK)
        shop->status = WEND_ERROR_MEMORY;
    return shop->status == WEND_OK;
}

static inline void workshop_push_key(wend_workshop *shop, uint64_t key) {
    wend_ranked *keys = &shop->keys;
    if (workshop_has(shop, RESERVE(shop->memory, keys->keys, keys->capacity, keys->count + 1ULL)))
        keys->keys[keys->count++] = key;
}

static inline wend_coord2 half_from(const wend_workshop *shop, uint32_t half) {
    return shop->points[shop->halves[half].origin].at;
}

#endif
