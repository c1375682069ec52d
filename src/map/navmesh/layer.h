// A *layer* is a mesh of convex faces over all the tiles. The faces of a tile are *laid* into one
// array of sides, cut wherever a neighbour's faces end, so that each side has one twin or is a
// wall.
//
// The numbers of sides and tiles depend on the order of past edits, and must not show in any
// result.
#ifndef WEND_MAP_NAVMESH_LAYER_H
#define WEND_MAP_NAVMESH_LAYER_H

#include "map/navmesh/floors/plan.h"
#include "map/navmesh/tile_tree.h"
#include "map/navmesh/workshop.h"

/// A face lies on the left of its sides, and is known by the first of them.
typedef struct wend_face_side {
    wend_coord2 from;
    uint32_t twin; ///< NO_SIDE at a wall.
    /// If the walls at `from` form a *corner*, which a path can bend round: the wall that leaves
    /// it. Otherwise NO_SIDE.
    uint32_t corner;
    uint16_t rank, count; ///< Among its face's sides.
    bool is_blind;        ///< It leads into a pocket: see pockets.c.
    bool is_minor;        ///< Its corner is one only for a path into or out of a pocket.
    bool has_docks;       ///< Its face has.
    bool is_dead_end;     ///< In an index's copy alone: its face has no more than one neighbour.
} wend_face_side;

enum { LEVEL_FACE = 0 };

/// What is read of a side less often.
typedef struct wend_side_note {
    wend_coord2 ahead, back; ///< For a corner: along the walls that leave it and come to it.
    uint32_t tile, label, piece;
    uint32_t exit;  ///< For a face in a pocket: its side that leads out. Otherwise NO_SIDE.
    int32_t height; ///< Of the ground where it begins.
    uint32_t sheet : 24;
    uint32_t stride : 8; ///< These two are its face's.
} wend_side_note;

/// A side that a path can pass through on its way elsewhere: it is neither a wall nor blind. With
/// these alone, a search crosses a face without reading its other sides.
typedef struct wend_gate {
    wend_coord2 from, to;
    uint32_t corners[2]; ///< At those two, unless they are minor.
    uint32_t twin;
    uint32_t next; ///< The face's next gate, in a ring. NO_SIDE if the face has docks.
} wend_gate;

/// A point of a face, which may be on its border.
typedef struct wend_spot {
    uint32_t face; ///< NO_SIDE for none.
    wend_coord2 at;
} wend_spot;

/// Where the end of some links lies in a face.
typedef struct wend_dock {
    wend_spot spot;
    wend_coord place;
} wend_dock;

typedef struct wend_tile {
    wend_tile_mesh mesh;
    uint32_t first, count; ///< Its sides in the layer.
    uint64_t laid_at;      ///< By the layer's clock.
    uint64_t inputs;       ///< In an inset layer, a hash of what it was made from.
    /// In a bare layer under an inset one, hashes of its walls: those in reach of each border, and
    /// all.
    uint64_t walls[5];
    wend_dock *docks; ///< In the order of their places.
    uint32_t dock_count, dock_capacity;
    bool is_listed;
} wend_tile;

enum { BLOCK_CLASSES = 4 * 32 };

/// Set `tree`, and initialise the other members to zero.
typedef struct wend_layer_mesh {
    const wend_tile_tree *tree;
    wend_tile *tiles; ///< By node of the tree.
    wend_face_side *sides;
    wend_side_note *notes;
    wend_gate *gates; ///< By side. A side that is no gate has only `next`.
    uint32_t tile_capacity, side_capacity, note_capacity, gate_capacity;
    uint32_t side_count;                 ///< With those in free blocks.
    uint32_t free_blocks[BLOCK_CLASSES]; ///< One more than the first side of one, by size.
    uint64_t clock;                      ///< Goes up whenever tiles are laid.
    wend_list listed;                    ///< The tiles to lay, or that were laid last.
    wend_list neighbors;                 ///< Scratch.
    /// With floors, a place stands for ground that is at most so far above it, and less than so far
    /// below. They are 0 on a flat mesh.
    int32_t above, below;
} wend_layer_mesh;

/// A point that rounding has left at most this many quanta off a mesh counts as on it.
enum { SPOT_TOLERANCE = 8 };

/// Frees all that it holds, and leaves it empty.
void wend_layer_clear(wend_layer_mesh *layer);

/// Begins an update, and makes room for the tree's nodes.
bool wend_layer_begin(wend_layer_mesh *layer);

/// Adds a tile to `listed`, unless it is there.
void wend_layer_list(wend_layer_mesh *layer, uint32_t tile);

/// Gives a node a new mesh, which may be empty, and lists it.
void wend_layer_replace(wend_layer_mesh *layer, uint32_t tile, wend_tile_mesh mesh);

/// Lists the neighbours of the listed tiles too, after them, lays them all and joins them up.
wend_status wend_layer_lay(wend_layer_mesh *layer, wend_workshop *shop);

/// Finds the pockets and the gates of a tile that has been laid, and has its docks.
void wend_layer_find_pockets(wend_layer_mesh *layer, uint32_t index);

/// Empties `listed`.
void wend_layer_unlist(wend_layer_mesh *layer);

/// Makes a tile of the ground that lies at least `radius` quanta from the walls of `base`. Returns
/// WEND_STALE, and makes nothing, if it would be made of the same as it was.
wend_status wend_inset_tile(const wend_layer_mesh *base, wend_workshop *shop, uint32_t tile,
                            int32_t radius, uint64_t *inputs, wend_tile_mesh *mesh);

/// Lists the tiles of `inset` that may be affected by what has just been laid in `base`.
void wend_inset_list_affected(wend_layer_mesh *inset, wend_layer_mesh *base, int32_t radius);

/// No band round a wall reaches further from it along an axis.
static inline int32_t inset_reach(int32_t radius) {
    return radius + radius / 16 + 4;
}

// Finding points. See locate.c.

/// The spot at a place, or beside it within the tolerance. Where faces touch, it takes one that
/// lies in the direction `lean`.
wend_spot wend_layer_find(const wend_layer_mesh *layer, wend_coord place, wend_coord2 lean);

#define USUAL_LEAN ((wend_coord2){1, 1})

/// A point of a face that is as near to `point` as the lattice allows, give or take two quanta. It
/// avoids the face's border, unless `point` lies on that.
wend_coord2 wend_face_point_near(const wend_layer_mesh *layer, uint32_t face, wend_vec2 point);

bool wend_face_holds(const wend_face_side *sides, uint32_t face, wend_coord2 point);

/// Whether it holds the point, and no wall through that puts it on the other side.
bool wend_face_owns(const wend_layer_mesh *layer, uint32_t face, wend_coord2 point);

typedef void wend_face_visit(void *context, uint32_t face);

/// Visits each face that holds a spot, and can be reached from its own without leaving the spot.
void wend_spot_each_face(const wend_layer_mesh *layer, wend_spot spot, wend_face_visit *visit,
                         void *context);

/// Visits the faces of any floor whose boxes come within a distance of a point, near ones usually
/// first. The visitor may lower `square`, which is the square of that distance.
void wend_layer_each_face_near(const wend_layer_mesh *layer, wend_vec2 point, const double *square,
                               wend_face_visit *visit, void *context);

/// How far a straight line gets.
typedef struct wend_layer_ray {
    double share;  ///< Of the line, from 0 to 1.
    double rate;   ///< The mean cell cost of that part.
    uint32_t face; ///< Where it ends.
    uint32_t wall; ///< The side that stopped it, or NO_SIDE.
} wend_layer_ray;

/// Follows the line from a spot to a point. Along a border it pays for the cheaper side.
wend_layer_ray wend_layer_cast(const wend_layer_mesh *layer, const uint32_t *cell_costs,
                               wend_spot from, wend_coord2 to);

/// The line has crossed a face, or as much of it as it will, and has come to `share`.
typedef void wend_ray_visit(void *context, uint32_t face, double share, uint32_t cell_cost);

/// As wend_layer_cast(), with a visitor that may be NULL.
wend_layer_ray wend_layer_trace(const wend_layer_mesh *layer, const uint32_t *cell_costs,
                                wend_spot from, wend_coord2 to, wend_ray_visit *visit,
                                void *context);

/// Follows a line that has met a wall along the walls that stay within `play` of it. Returns the
/// face where that brings it to its end, or NO_SIDE.
uint32_t wend_layer_graze(const wend_layer_mesh *layer, const uint32_t *cell_costs,
                          wend_coord2 from, wend_coord2 to, uint32_t wall, double play);

/// Casts a line from a spot to another, and lets it graze the walls that rounding has put in its
/// way. Its share is 1 only if it ends on that one's floor.
wend_layer_ray wend_layer_connect(const wend_layer_mesh *layer, const uint32_t *cell_costs,
                                  wend_spot from, wend_spot to);

/// The height of the ground at a point in or beside a side's face. It is 0 on a flat mesh.
static inline double layer_height(const wend_layer_mesh *layer, uint32_t side, wend_vec2 point) {
    if (!layer->below)
        return 0;
    const wend_side_note *note = &layer->notes[side];
    const wend_floor_plan *plan = layer->tiles[note->tile].mesh.plan;
    return note->stride == LEVEL_FACE ? note->height
                                      : sheet_height(plan, &plan->sheets[note->sheet], point);
}

static inline wend_coord spot_place(const wend_layer_mesh *layer, wend_spot spot) {
    return (wend_coord){
        spot.at.x, spot.at.y,
        layer->below ? (int32_t)floor(layer_height(layer, spot.face, plane_vec(spot.at)) + 0.5)
                     : 0};
}

/// Whether a place with that z stands for the floor of a spot.
static inline bool spot_is_at_height(const wend_layer_mesh *layer, wend_spot spot, double z) {
    const double rise = layer_height(layer, spot.face, plane_vec(spot.at)) - z;
    return !layer->below || (rise <= layer->above && rise > -layer->below);
}

static inline uint32_t side_face(const wend_face_side *sides, uint32_t side) {
    return side - sides[side].rank;
}

static inline uint32_t side_next(const wend_face_side *sides, uint32_t side) {
    return sides[side].rank + 1 == sides[side].count ? side - sides[side].rank : side + 1;
}

static inline uint32_t side_previous(const wend_face_side *sides, uint32_t side) {
    return sides[side].rank == 0 ? side + sides[side].count - 1 : side - 1;
}

static inline wend_coord2 side_to(const wend_face_side *sides, uint32_t side) {
    return sides[side_next(sides, side)].from;
}

// The *fan* of a vertex is the sides that leave it, from one wall counter-clockwise to the next, or
// all the way round.

/// The first side of the fan that a side is in: a wall, or else the side itself.
static inline uint32_t fan_first(const wend_face_side *sides, uint32_t side) {
    uint32_t first = side;
    while (sides[first].twin != NO_SIDE) {
        first = side_next(sides, sides[first].twin);
        if (first == side)
            break;
    }
    return first;
}

/// NO_SIDE after the last.
static inline uint32_t fan_next(const wend_face_side *sides, uint32_t first, uint32_t side) {
    const uint32_t next = sides[side_previous(sides, side)].twin;
    return next == first ? NO_SIDE : next;
}

static inline uint32_t label_cell_cost(const uint32_t *cell_costs, uint32_t label) {
    return min_uint(cell_costs[(wend_terrain)label] + (label >> 8), CELL_COST_MAX);
}

#endif
