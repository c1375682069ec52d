// A search method is one table of operations. The kernel runs the first method that applies.
#ifndef WEND_SEARCH_KERNEL_METHOD_H
#define WEND_SEARCH_KERNEL_METHOD_H

#include "search/kernel/kernel.h"

typedef struct wend_method_ops {
    wend_method id;
    /// About how many nodes the method expands in the time that listing one place's arcs takes.
    uint32_t nodes_a_listing;
    /// It has a heuristic, tables and an open list of its own, and does its own tracing.
    bool is_self_guided;
    /// Whether it serves the kernel's spec exactly, and is worth running. The answer follows from
    /// the spec and the map's contents alone.
    bool (*applies)(const wend_kernel *kernel);
    /// Returns WEND_RUNNING with the start in the open list, an outcome, or WEND_STALE to leave the
    /// run to the next method.
    wend_status (*begin)(wend_kernel *kernel);
    /// Expands nodes until the run ends, or until `expanded` reaches the run's `limit`:
    /// WEND_RUNNING. It is NULL for a method that answers at once, and needs no heuristic.
    wend_status (*step)(wend_kernel *kernel);
    /// Takes in a change that may affect the steps of the places in `box`. Returns
    /// WEND_RUNNING, WEND_STALE or WEND_ERROR_MEMORY.
    wend_status (*follow_edit)(wend_kernel *kernel, wend_coord_box box);
    /// Whether the method can still be used with the mover, after edits.
    bool (*survives)(const wend_kernel *kernel);
    /// Puts the way to `end` before the kernel's route, which begins there.
    wend_status (*retrace)(wend_kernel *kernel, wend_trail_mark end);
} wend_method_ops;

const wend_method_ops *wend_navmesh_labels_method(void);
const wend_method_ops *wend_polyanya_method(void);
const wend_method_ops *wend_hub_labels_method(void);
const wend_method_ops *wend_flood_method(void);
const wend_method_ops *wend_jps_method(void);
const wend_method_ops *wend_astar_grid_method(void);
const wend_method_ops *wend_astar_volume_method(void);
const wend_method_ops *wend_astar_graph_method(void);
const wend_method_ops *wend_astar_any_method(void);

// Operations that several methods share.

/// A `follow_edit` for A*: expands again the nodes that it has reached in the box.
wend_status wend_reopen_edited(wend_kernel *kernel, wend_coord_box box);

/// A `follow_edit` for methods that cannot tell what they have scanned: lowers the run's `taint`.
wend_status wend_taint_edited(wend_kernel *kernel, wend_coord_box box);

/// A `retrace` by arcs, along the trail if the run uses it, and else by the costs.
wend_status wend_retrace_arcs(wend_kernel *kernel, wend_trail_mark end);

/// The same for a grid's own moves, and several times faster.
wend_status wend_retrace_grid(wend_kernel *kernel, wend_trail_mark end);

/// Does as the method's `step`, and tells the kernel's trace of each node.
wend_status wend_trace_step_by_step(wend_kernel *kernel);

#endif
