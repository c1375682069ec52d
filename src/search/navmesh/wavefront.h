// The state of a search on a navigation mesh. It spreads from *roots*, the points where a path may
// bend: each casts cones across the faces, and the corners that they meet become roots in turn.
//
// Where the ground has several costs, a first pass finds the shortest path. Unless that lies on the
// cheapest ground, a second pass stops its cones at the borders between costs, and makes roots of
// *samples* along them.
//
// Lengths are in quanta, and a cost is a length times a cell cost.
#ifndef WEND_SEARCH_NAVMESH_WAVEFRONT_H
#define WEND_SEARCH_NAVMESH_WAVEFRONT_H

#include "base/table.h"
#include "map/map_ops.h"
#include "search/navmesh/cones.h"
#include "wend/path.h"

#define NO_ROOT UINT32_MAX

typedef enum wend_root_kind {
    ROOT_CORNER,     ///< It looks into the corner's shadow.
    ROOT_SPOT,       ///< It looks all round.
    ROOT_SAMPLE_IN,  ///< It looks into the more expensive side of its border.
    ROOT_SAMPLE_OUT, ///< It looks into the cheaper side, where it lies.
    ROOT_DOCK,       ///< It takes the links at its place.
    ROOT_END,        ///< A path ends here.
    ROOT_BEATEN,     ///< There is a cheaper way to it, or an edit has done away with it.
} wend_root_kind;

typedef struct wend_root {
    double g;
    wend_coord2 at;
    wend_coord place; ///< What a path lists for it. It is `at`, or beside it and off the mesh.
    uint32_t parent;
    /// A corner; the face of a spot; or for a sample, the side of its border in the cheaper face.
    uint32_t side;
    uint32_t link; ///< One more than the slot of the link that leads to it, or 0.
    wend_root_kind kind;
} wend_root;

typedef struct wend_open_cone {
    wend_cone cone;
    wend_coord2 from, to; ///< The ends of its entry, by which to find that again after an edit.
    uint32_t entry;       ///< The side by which it enters a face. In a free one, the next free one.
    uint32_t root;
} wend_open_cone;

/// The cheapest way to a vertex so far, if the stamp is the run's.
typedef struct wend_vertex_mark {
    double g;
    uint32_t stamp, root;
} wend_vertex_mark;

/// A place where a path may end, in one face.
typedef struct wend_finish {
    wend_spot spot;
    wend_coord place;
} wend_finish;

/// The heuristic is the least, over these, of the cost of going straight to one plus its `rest`.
typedef struct wend_beacon {
    wend_vec2 at;
    double rest;
} wend_beacon;

enum { MAX_BEACONS = 8 };

/// A side's face has to be read in full; a blind side or a minor corner is on the way to a finish,
/// or from the start.
enum { FLAG_IN_FULL = 1, FLAG_ON_THE_WAY = 2, FLAG_STAMP = 4 };

typedef struct wend_wavefront {
    const wend_layer_mesh *layer;
    uint64_t clock;  ///< The layer's, when the run last looked.
    double cheapest; ///< The heuristic's cell cost.
    double discount; ///< The most that cheaper ground than that can save a path.
    double bound;    ///< Only cheaper paths are of interest.
    double range;    ///< A run that tracks has no bound at first, but goes no further than this.
    double reach;    ///< How near to a goal a path may end, or 0.
    double spacing;  ///< Between samples, times the higher cell cost; or 0 in a first pass.
    double closest; ///< The square of the least distance to a goal that the visitor has been shown.
    bool tracks;    ///< The run's visitor wants the places that come nearest to a goal.
    bool is_plain; ///< It needs to look only at faces with docks or finishes, and may skip pockets.
    bool has_caught_up; ///< Its roots may lie in pockets that edits have made.
    bool failed;        ///< For a lack of memory.
    wend_spot start;
    uint32_t arrival;    ///< The root at the end of the cheapest path so far.
    uint32_t first_root; ///< Of this pass.
    uint32_t lost_cones; ///< To edits.
    uint32_t shortest;   ///< In a second pass, the arrival of the first.
    double shortest_cost;

    wend_beacon beacons[MAX_BEACONS];
    uint32_t beacon_count;
    double ceiling; ///< Shortcuts that have no beacon keep the heuristic below this.

    /// The sides of the tiles that hold the start and the finishes lie in these ranges.
    uint32_t near_first[2], near_count[2];
    /// By side: `flag_stamp`, plus the flags that the side has for this run.
    uint32_t *flags;
    uint32_t flag_stamp, flag_capacity;

    wend_root *roots;
    wend_open_cone *cones;
    wend_vertex_mark *marks; ///< By side.
    wend_finish *finishes;
    uint32_t root_count, cone_count, finish_count, free_cone, stamp;
    uint32_t root_capacity, cone_capacity, mark_capacity, finish_capacity;
    wend_table finishes_by_face; ///< One more than each index.
    wend_table roots_by_point;   ///< The same, for the roots that are not at vertices.
    /// A binary heap. A key has the high bits of a cost, then a bit that is set for a root, and
    /// then the index of a root or a cone.
    wend_ranked heap;
} wend_wavefront;

struct wend_kernel;

void wend_wavefront_release(wend_wavefront *front, wend_memory *memory);

/// Empties the heap and forgets all marks, but keeps the roots. Then it opens the run's start.
void wend_wavefront_restart(struct wend_kernel *kernel);

/// Expands until the run's limit. Returns WEND_RUNNING, WEND_ERROR_MEMORY, or WEND_OK if nothing is
/// left that could lead to a cheaper path.
wend_status wend_wavefront_spread(struct wend_kernel *kernel);

/// Opens a root that is known by its point, unless there is a cheaper one of its kind there.
void wend_wavefront_open_point(struct wend_kernel *kernel, wend_root root);

/// Opens a root at the vertex that a side leaves, which looks all round.
void wend_wavefront_open_vertex(struct wend_kernel *kernel, uint32_t side, uint32_t parent,
                                double g);

/// Lets a run go on over tiles that have been laid since it last looked.
void wend_wavefront_catch_up(struct wend_kernel *kernel);

/// What a root sees of one face.
typedef struct wend_sighting {
    uint32_t root, face;
    const wend_cone *cone; ///< NULL if it sees all of it.
    double rate;
} wend_sighting;

// Goals and links. See ends.c.

/// Lists the finishes and the beacons, and opens the pockets that hold them or the start.
void wend_wavefront_aim(struct wend_kernel *kernel);

/// Deals with the finishes and docks in sight.
void wend_wavefront_see_ends(struct wend_kernel *kernel, const wend_sighting *sighting);

void wend_wavefront_take_links(struct wend_kernel *kernel, uint32_t root);

/// Opens the samples and the ends of a border between costs, as far as they are in sight. `face` is
/// its side. See borders.c.
void wend_wavefront_see_border(struct wend_kernel *kernel, const wend_sighting *sighting);

/// Makes the kernel's route the path to a root. Returns WEND_OK, WEND_ERROR_MEMORY, or WEND_STALE
/// if a line of it is not open. See legs.c.
wend_status wend_wavefront_retrace(struct wend_kernel *kernel, uint32_t root);

/// Replaces the points and steps of a route that has been published by ones that follow the ground
/// of a mesh with floors. Returns false for a lack of memory. See drape.c.
struct wend_route;
bool wend_route_drape(struct wend_route *route, wend_memory *memory, const wend_view *view,
                      wend_path *path);

/// Picks a place as wend_find_random() does, from the query that a search has accepted.
struct wend_search;
wend_status wend_navmesh_draw_place(struct wend_search *search, uint64_t seed, wend_place *place);

static inline bool wavefront_flags(const wend_wavefront *front, uint32_t side, uint32_t flag) {
    return ((side - front->near_first[0] < front->near_count[0]) |
            (side - front->near_first[1] < front->near_count[1])) &&
           (front->flags[side] & ~((FLAG_STAMP - 1) ^ flag)) == (front->flag_stamp | flag);
}

/// No path from a point costs less.
static inline double wavefront_estimate(const wend_wavefront *front, wend_coord2 point) {
    double least = front->ceiling;
    for (uint32_t i = 0; i < front->beacon_count; i++)
        least = min_double(least,
                           front->cheapest * vec2_distance(plane_vec(point), front->beacons[i].at) +
                               front->beacons[i].rest);
    return max_double(least - front->discount, 0);
}

#endif
