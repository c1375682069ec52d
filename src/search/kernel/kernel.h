// The search kernel: one best-first run over a map, by the fastest exact method. Queries, fields,
// cost tables and crowds describe a run in a wend_run_spec, begin it, and step it.
#ifndef WEND_SEARCH_KERNEL_KERNEL_H
#define WEND_SEARCH_KERNEL_KERNEL_H

#include "base/node_costs.h"
#include "base/open_list.h"
#include "search/heuristic/heuristic.h"
#include "search/method/hub_lookup.h"
#include "search/navmesh/wavefront.h"
#include "wend/draw.h"

/// An expanded node, and the place on the trail of the one that it was reached from.
typedef struct wend_trail_mark {
    uint32_t node, from;
} wend_trail_mark;

#define TRAIL_START UINT32_MAX

/// Says whether a run may end on a node that it has reached at cost `g`. For RUN_TO_TARGET it may
/// say so only within the heuristic's radius of one of its targets.
typedef bool wend_visit(void *context, wend_coord coord, wend_trail_mark mark, wend_fixed_cost g);

/// What a run is for.
typedef enum wend_run_purpose {
    RUN_TO_TARGET,  ///< The cheapest path to a target. A method may skip every other place.
    RUN_EACH_PLACE, ///< Expand each place within the cost limit, one by one.
    RUN_WHOLE_MAP,  ///< Compute the cost of every reachable place, in any order.
} wend_run_purpose;

/// What the caller asks of a run. What it points to has to last as long as the run.
typedef struct wend_run_spec {
    wend_view view;
    wend_run_purpose purpose;
    wend_way way; ///< WAY_IN to follow steps backward.
    /// The start. It is ignored if there are `sources`, which the caller opens with
    /// wend_kernel_open().
    wend_coord start;
    const wend_coord_set *sources;
    wend_heuristic_spec aim;
    /// Decides where the run ends. Without it, RUN_TO_TARGET ends on the first target of `aim`.
    wend_visit *visit;
    void *visit_context;
    wend_fixed_cost cost_limit; ///< Nodes whose key is above this are not expanded.
    /// The run stops with SETBACK_HORIZON rather than pass this cost. 0 stands for no horizon.
    wend_fixed_cost horizon;
    wend_method method; ///< As in a query.
    bool may_use_index;
    bool strict;      ///< Expand in exact order, without the open list's buckets.
    bool keeps_trail; ///< Record every expanded node and its parent.
    bool cost_only;   ///< The route needs only its cost and its end.
} wend_run_spec;

/// Why a run returned WEND_STALE, and so how the next one has to differ.
typedef enum wend_setback {
    SETBACK_EDIT,      ///< The map has changed.
    SETBACK_REOPENING, ///< Nodes reopen again and again: the next run has to be strict.
    SETBACK_HORIZON,   ///< The next run has to take more of the map into account.
} wend_setback;

/// The state of one run. Only the kernel and its methods write to it.
typedef struct wend_run {
    const struct wend_method_ops *method; ///< NULL before the first run.
    wend_method method_id;                ///< As a result names it.
    wend_node_costs *costs;
    uint32_t start;    ///< NO_NODE if there are sources.
    uint32_t goal;     ///< The only target, or NO_NODE.
    uint64_t revision; ///< The map's, when the run last looked.
    uint32_t bakes;    ///< The mover's, when it began.

    wend_fixed_cost bound;   ///< The run looks only for paths that cost less than this.
    wend_fixed_cost horizon; ///< The spec's or the heuristic's, whichever is lower.
    /// How much rounding may lower the heuristic. After a path is found, only nodes that could beat
    /// it by more than this are expanded. Otherwise every tie would be.
    wend_fixed_cost slack;
    wend_trail_mark arrival; ///< The cheapest target so far, or NO_NODE.
    bool cut_short;          ///< A node was skipped for its cost.
    bool uses_trail;         ///< The way back is found by the trail, and not by the costs.
    bool met_features;       ///< For JPS: it has run on more than plain ground.

    bool edited;           ///< Costs may be lower than they now should be, and hints may be wrong.
    bool missed_edits;     ///< It has gone on without taking edits in, so it proves nothing.
    wend_fixed_cost taint; ///< A path that costs this or more may be affected by edits that the run
                           ///< could not follow.
    wend_setback setback;
    wend_status fault; ///< An error that an expansion met.
    int64_t limit;     ///< The loop pauses when `expanded` reaches this.
    int64_t patience;  ///< If `expanded` passes this, nodes are being reopened too often, and the
                       ///< run restarts.
} wend_run;

typedef struct wend_kernel {
    const wend_map *map;
    wend_memory *memory;
    wend_run_spec spec;
    wend_run run;
    int64_t expanded; ///< By all runs since the owner last set it to 0.
    wend_heuristic_state heuristic;
    wend_coord_set numbering;                 ///< The nodes of a callback map.
    wend_node_costs tables[INDEX_HASHED + 1]; ///< By indexing. Each takes memory on first use.
    bool always_paged; ///< A* takes memory only for the places that it reaches.
    /// Parents, for the methods that cannot find the way back from the costs alone.
    wend_trail_mark *trail;
    uint32_t trail_count, trail_capacity;
    wend_route route;
    wend_lookup lookup;
    wend_wavefront wavefront;
    wend_line_set stops; ///< Where JPS has to stop for this run alone.
    wend_trace *trace;
    void *trace_context;
    wend_open_list open;
} wend_kernel;

/// Initializes a kernel that is all zeros. It allocates nothing.
void wend_kernel_init(wend_kernel *kernel, const wend_map *map, wend_memory *memory);
void wend_kernel_release(wend_kernel *kernel);

/// Creates a kernel with its own memory count, or returns NULL. `options` may be NULL.
wend_kernel *wend_kernel_create(const wend_map *map, const wend_create_options *options);
void wend_kernel_destroy(wend_kernel *kernel); ///< NULL is ignored.

/// Takes A*'s table of costs now. Returns false for a lack of memory.
bool wend_kernel_preallocate(wend_kernel *kernel);

/// Begins a run. Returns WEND_RUNNING, or as wend_kernel_step() if an index knows the outcome.
wend_status wend_kernel_begin(wend_kernel *kernel, const wend_run_spec *spec);

/// Opens a place at cost `g`, after the trail's mark `from`, between steps. It is not for JPS.
bool wend_kernel_open(wend_kernel *kernel, wend_coord coord, wend_fixed_cost g, uint32_t from);

/// Empties the open list of a run with no heuristic, and keeps its costs, so that the caller can
/// open more places and go on with the map as `view` now shows it. Opening one that costs less
/// than `first_key` takes a little longer.
bool wend_kernel_resume(wend_kernel *kernel, const wend_view *view, wend_fixed_cost first_key);

/// Expands nodes, and takes their count from `budget`. Returns:
///
///   WEND_RUNNING      the budget is spent, or `expanded` has reached `max_nodes`
///   WEND_FOUND        see the run's `arrival`
///   WEND_UNREACHABLE  no node is left
///   WEND_ERROR_LIMIT  those that are left are past the cost limit
///   WEND_STALE        it has to begin again: see the run's `setback`
///
/// or another error.
wend_status wend_kernel_step(wend_kernel *kernel, int64_t max_nodes, int64_t *budget);

/// Takes in the edits since the run last looked, given what its spec would be now, which has the
/// same start and targets. Returns WEND_RUNNING, WEND_STALE or WEND_ERROR_MEMORY.
wend_status wend_kernel_follow_edits(wend_kernel *kernel, const wend_run_spec *fresh);

/// Goes on without taking them in. Its route may then be broken, or not the cheapest. Returns
/// false if even that is not possible.
bool wend_kernel_ignore_edits(wend_kernel *kernel, const wend_view *view);

/// Builds the kernel's route from the start to the node `end`. Returns WEND_STALE if an edit has
/// broken it, unless the run has missed edits: then the route has gaps (see route.h) where it is
/// broken.
wend_status wend_kernel_retrace(wend_kernel *kernel, wend_trail_mark end);

/// Extends `route` backward from its first place to the run's start, using the costs or the trail
/// of a run that has expanded each place. Returns WEND_STALE if an edit has broken it.
wend_status wend_kernel_retrace_into(const wend_kernel *kernel, const wend_view *view,
                                     wend_route *route, wend_memory *memory);

/// Sets `cost` to that of a node that an exact run has settled. Returns false if rounding to
/// fixed-point units may show in it, so that only its route can tell.
bool wend_kernel_exact_cost(const wend_kernel *kernel, uint32_t node, double *cost);

/// Finds an arc that accounts for the cost of a place that the run has reached: the one that turns
/// least from `heading`, which becomes its own, and then the longest. Returns false if there is
/// none.
bool wend_kernel_step_downhill(const wend_kernel *kernel, const wend_view *view, wend_coord coord,
                               wend_vec *heading, wend_arc *best);

/// Whether a path to one target is likely to take much less than plain A*.
bool wend_kernel_is_quick(const wend_view *view);

/// Discards the last run, so that debug drawing shows nothing of it.
static inline void kernel_forget_run(wend_kernel *kernel) {
    kernel->run.costs = NULL;
    kernel->trail_count = 0;
    kernel->run.missed_edits = false;
}

static inline wend_coord kernel_coord(const wend_kernel *kernel, uint32_t node) {
    const wend_map *map = kernel->map;
    return map->ops->coord ? map->ops->coord(map, node) : kernel->numbering.coords[node];
}

/// On a callback map this is NO_NODE for a place that the run has not met.
static inline uint32_t kernel_node(const wend_kernel *kernel, wend_coord coord) {
    const wend_map *map = kernel->map;
    return map->ops->coord ? map->ops->node(map, coord)
                           : wend_coord_set_find(&kernel->numbering, coord);
}

/// The same, but it numbers such a place, and gives NO_NODE for a lack of memory.
static inline uint32_t kernel_number(wend_kernel *kernel, wend_coord coord) {
    const wend_map *map = kernel->map;
    return map->ops->coord ? map->ops->node(map, coord)
                           : wend_coord_set_add(&kernel->numbering, kernel->memory, coord);
}

/// The cost at which the run has reached a node, or at least NOT_REACHED.
static inline wend_fixed_cost kernel_cost(const wend_kernel *kernel, uint32_t node) {
    const wend_node_costs *costs = kernel->run.costs;
    return node < costs->node_count ? node_costs_get(&costs->cursor, costs->indexing, node)
                                    : NOT_REACHED;
}

/// Whether a path may continue from a place. It may not from a zone of control, unless that is the
/// start or a source.
static inline bool kernel_passes(const wend_kernel *kernel, const wend_view *view,
                                 wend_coord coord) {
    if (!(view_marks(view, coord) & WEND_MARK_ENDS_MOVE))
        return true;
    return kernel->spec.sources ? coord_set_holds(kernel->spec.sources, coord)
                                : coord_equals(coord, kernel->spec.start);
}

/// Whether a place is a source in a zone of control. Ways arrive there, so none may lead on from
/// it.
static inline bool kernel_ends_flow(const wend_kernel *kernel, wend_coord coord) {
    return kernel->spec.sources && view_marks(&kernel->spec.view, coord) & WEND_MARK_ENDS_MOVE &&
           coord_set_holds(kernel->spec.sources, coord);
}

#endif
