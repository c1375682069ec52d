// The scans of jump point search (JPS; Harabor and Grastien 2011), over the rows of
// map/grid/jump_rows.h. A sweep's cells are not nodes themselves: the jump points that they see are
// successors of the node where the sweep began (Harabor and Grastien 2014).
//
// A scan stops at every irregular cell, so all the cells that it enters cost the same. It also
// stops at *marked* cells, which are irregular for one run only: those near an overlay's marks, and
// those where a path may end.
#ifndef WEND_SEARCH_METHOD_JPS_SCAN_H
#define WEND_SEARCH_METHOD_JPS_SCAN_H

#include "search/kernel/best_first.h"

enum {
    /// A sweep that has cast this many rays becomes a node, and goes on when that is expanded.
    SWEEP_MAX_CASTS = 32,
    MAX_JUMPS = 4 * (SWEEP_MAX_CASTS + 3) + 5 * MAX_HEURISTIC_TARGETS + 8,
    CELLS_A_NODE = 128,
    /// An entry's hint has the directions that are worth taking from it, and above this shift one
    /// more than the direction that it arrived in, or 0.
    ARRIVAL_SHIFT = 8,
};

/// The copies of the loop. Each does all that the one before it does.
typedef enum jump_style {
    JUMP_PLAIN,  ///< No cell is irregular, and there is one goal.
    JUMP_MIXED,  ///< Cells may be irregular. The heuristic is the octile distance to the one goal.
    JUMP_GUIDED, ///< Any heuristic and any goals.
    JUMP_MARKED, ///< Cells may be marked.
} jump_style;

/// A target that is not marked. Rays know nothing of it, so sweeps look out for its row and column.
typedef struct jump_goal {
    wend_octile cost;                 ///< Of the canonical path to it.
    wend_coord2 cross_min, cross_max; ///< As far as it can be seen along them.
} jump_goal;

typedef struct jump_context {
    const wend_mover *mover;
    const wend_jump_rows *rows;
    const uint8_t *legal, *flags, *irregular;
    const wend_line_set *marks;
    wend_layout layout;
    uint32_t rays;
    wend_fixed_cost sweep_length;
    bool forced_sweeps;   ///< The corner rule can force a sweep to turn.
    bool crosses_borders; ///< There are diagonal moves, one goal and no seam.
    const jump_goal *goals;
    uint32_t goal_count;       ///< A constant in the plain copy of the loop.
    const wend_octile *points; ///< The heuristic's.
} jump_context;

/// One expansion.
typedef struct jump_scan {
    wend_frontier *frontier;
    const jump_context *jump;
    const wend_open_entry *entry;
    jump_style style;
    bool inline_heuristic;
    wend_fixed_cost ray_step,
        sweep_step; ///< What a step costs on the ground that is being scanned.
} jump_scan;

/// Where a jump has got to.
typedef struct jump_point {
    wend_coord2 xy;
    uint32_t cell;
    wend_fixed_cost g;
} jump_point;

WEND_INLINE void jump_set_ground(jump_scan *scan, uint32_t cell_cost) {
    scan->ray_step = (wend_fixed_cost)cell_cost * LENGTH_ONE;
    scan->sweep_step = cell_cost * scan->jump->sweep_length;
}

WEND_INLINE jump_point jump_advance(jump_point from, const wend_jump_way *way, int32_t count,
                                    wend_fixed_cost step) {
    return (jump_point){{from.xy.x + way->dx * count, from.xy.y + way->dy * count},
                        from.cell + (uint32_t)(way->step * count),
                        from.g + (uint32_t)count * step};
}

WEND_INLINE bool jump_is_marked(const jump_scan *scan, wend_coord2 xy) {
    return scan->style == JUMP_MARKED && line_set_holds(scan->jump->marks, coord_of(xy));
}

WEND_INLINE bool jump_is_irregular(const jump_scan *scan, uint32_t cell) {
    return scan->style != JUMP_PLAIN && test_bit(scan->jump->irregular, cell);
}

WEND_INLINE bool jump_sees_goal(const jump_goal *goal, wend_coord2 xy) {
    return WEND_RARELY((xy.x == goal->cost.goal.x) | (xy.y == goal->cost.goal.y)) &&
           xy.x >= goal->cross_min.x && xy.x <= goal->cross_max.x && xy.y >= goal->cross_min.y &&
           xy.y <= goal->cross_max.y;
}

/// Counts a long scan against the slice that the search is running in.
WEND_INLINE void jump_charge(const jump_scan *scan, int32_t cells) {
    if (WEND_RARELY(cells >= CELLS_A_NODE))
        scan->frontier->kernel->run.limit -= cells / CELLS_A_NODE;
}

WEND_INLINE wend_fixed_cost jump_heuristic(const jump_scan *scan, jump_point point) {
    if (scan->style == JUMP_PLAIN)
        return octile_uniform_at(&scan->jump->goals[0].cost, point.xy);
    if (scan->style == JUMP_MIXED)
        return at_least_parent(scan->entry, point.g, octile_at(scan->jump->points, point.xy));
    const wend_heuristic_state *heuristic = &scan->frontier->kernel->heuristic;
    wend_fixed_cost h = FIXED_COST_MAX;
    if (WEND_RARELY(!scan->inline_heuristic))
        return frontier_admit(scan->frontier, scan->entry, point.g,
                              wend_heuristic_at(heuristic, coord_of(point.xy)));
    for (uint32_t i = 0; i < heuristic->target_count; i++) {
        const wend_fixed_cost fixed_cost = octile_at(&scan->jump->points[i], point.xy);
        h = min_u64(h, fixed_cost - min_u64(fixed_cost, heuristic->targets[i].slack));
    }
    if (!heuristic->alt.index)
        return at_least_parent(scan->entry, point.g, h);
    return frontier_admit(scan->frontier, scan->entry, point.g,
                          max_u64(h, alt_at_cell(&heuristic->alt, point.xy)));
}

/// Opens `point`, entered in direction `d`, if this is the cheapest way to it. Returns the cost
/// that it had.
WEND_INLINE wend_fixed_cost jump_offer(const jump_scan *scan, jump_point point, uint32_t d,
                                       uint32_t already_taken) {
    const jump_context *jump = scan->jump;
    const wend_fixed_cost old =
        node_costs_lower(&scan->frontier->costs, INDEX_HASHED, point.cell, point.g);
    if (point.g >= old)
        return old;
    uint32_t hint = jump->rows->onward[d][jump->legal[point.cell]] & ~already_taken;
    if (scan->style == JUMP_PLAIN)
        hint &= jump->flags[point.cell] | ~jump->rays;
    else
        hint |= (d + 1) << ARRIVAL_SHIFT;
    frontier_open(scan->frontier, point.cell, point.g, jump_heuristic(scan, point), hint);
    return old;
}

/// Opens a goal by the canonical path from an entry. Returns whether that costs just what the
/// heuristic said, in which case no other way from there is better.
WEND_INLINE bool jump_arrive(const jump_scan *scan, const jump_goal *goal, jump_point from) {
    const wend_fixed_cost g = from.g + octile_uniform_at(&goal->cost, from.xy);
    const uint32_t cell = layout_cell(&scan->jump->layout, goal->cost.goal);
    if (g < node_costs_lower(&scan->frontier->costs, INDEX_HASHED, cell, g))
        frontier_open(
            scan->frontier, cell, g,
            scan->style == JUMP_PLAIN ? 0 : frontier_admit(scan->frontier, scan->entry, g, 0), 0);
    return g == scan->entry->f;
}

/// Of some legal rays, those that end on a jump point or may meet a marked cell.
WEND_INLINE uint32_t jump_rays_worth_casting(const jump_scan *scan, jump_point from,
                                             uint32_t rays) {
    uint32_t worth = scan->jump->flags[from.cell];
    for (uint32_t d = 0; scan->style == JUMP_MARKED && d < 8; d += 2)
        worth |= (uint32_t)line_set_may_lie_ahead(scan->jump->marks, from.xy, d) << d;
    return rays & worth;
}

/// Casts `rays`. Returns false if walking back from one's end proves a cheaper way to `from`, since
/// nothing beyond `from` is then worth reaching this way (after Zhao, Harabor and Stuckey 2023).
/// That holds only if `from` is a regular cell.
WEND_INLINE bool jump_cast(const jump_scan *scan, jump_point from, uint32_t rays) {
    const jump_context *jump = scan->jump;
    for (; rays; rays &= rays - 1) {
        const uint32_t d = lowest_bit(rays);
        int32_t count = jump_rows_scan(jump->rows, d, from.xy);
        jump_charge(scan, count / 8);
        if (scan->style == JUMP_MARKED) {
            const int32_t to_mark = line_set_distance(jump->marks, from.xy, d, count);
            if (!to_mark && !(jump->flags[from.cell] >> d & 1U))
                continue;
            count = to_mark ? to_mark : count;
        }
        const jump_point end = jump_advance(from, &jump->rows->ways[d], count, scan->ray_step);
        const wend_fixed_cost old = jump_offer(scan, end, d, 0);
        if (old < from.g && from.g - old > end.g - from.g)
            return false;
    }
    return true;
}

/// Moves a sweep on to the next cell that needs a look. Returns its flags for the sweep and its
/// rays, with the rays added that may meet a marked cell.
WEND_INLINE uint32_t jump_skip(const jump_scan *scan, jump_point from, const wend_jump_way *way,
                               int32_t *count) {
    const jump_context *jump = scan->jump;
    const uint32_t bit = way->bit;
    const uint32_t watched = way->sides | bit;
    const ptrdiff_t step = way->step;
    const uint8_t *flags = jump->flags + from.cell + step * *count;
    const uint32_t first = lowest_bit(way->sides);
    const uint32_t second = highest_bit(way->sides);
    uint32_t flag;
    do {
        flags += step;
        ++*count;
        flag = *flags & watched;
        if (scan->style == JUMP_MARKED) {
            const wend_coord2 xy = jump_advance(from, way, *count, 0).xy;
            flag |= (uint32_t)line_set_may_lie_ahead(jump->marks, xy, first) << first |
                    (uint32_t)line_set_may_lie_ahead(jump->marks, xy, second) << second;
        }
    } while (flag == bit);
    return flag;
}

/// Sweeps from `from` in direction `d`. Returns how many steps it took.
WEND_INLINE int32_t jump_sweep(const jump_scan *scan, jump_point from, uint32_t d) {
    const jump_context *jump = scan->jump;
    const wend_jump_way *way = &jump->rows->ways[d];
    const uint32_t bit = way->bit;
    int32_t count = 0;
    for (int32_t casts = 0;; casts += 2) {
        uint32_t flag = jump_skip(scan, from, way, &count);
        if (scan->style == JUMP_PLAIN && flag == 0 && !jump->forced_sweeps)
            break;
        const jump_point at = jump_advance(from, way, count, scan->sweep_step);
        if ((!(flag & bit) && jump_is_irregular(scan, at.cell)) || jump_is_marked(scan, at.xy)) {
            jump_offer(scan, at, d, 0);
            break;
        }
        if (scan->style == JUMP_MARKED)
            flag &= jump->legal[at.cell];
        if (!jump_cast(scan, at, flag & ~bit))
            break;
        if (flag & bit && casts < SWEEP_MAX_CASTS - 2)
            continue;
        if (flag & bit || (jump->forced_sweeps && jump->rows->forced[jump->legal[at.cell]] & bit))
            jump_offer(scan, at, d, way->sides);
        break;
    }
    jump_charge(scan, count);
    return count;
}

/// Whether a sweep of `count` steps passed a cell that sees the goal.
WEND_INLINE bool jump_sweep_sees(const jump_goal *goal, jump_point from, const wend_jump_way *way,
                                 int32_t count) {
    int32_t columns = (goal->cost.goal.x - from.xy.x) * way->dx;
    int32_t rows = (goal->cost.goal.y - from.xy.y) * way->dy;
    int32_t turn = way->dy ? min_int(columns, rows) : columns;
    return WEND_RARELY((uint32_t)(turn - 1) < (uint32_t)count) &&
           jump_sees_goal(goal, jump_advance(from, way, turn, 0).xy);
}

/// Sweeps, and opens the goals that it sees. Returns true if the expansion need go no further.
WEND_INLINE bool jump_sweep_for_goals(const jump_scan *scan, jump_point from, uint32_t d) {
    const jump_context *jump = scan->jump;
    const int32_t count = jump_sweep(scan, from, d);
    for (const jump_goal *goal = jump->goals; goal < jump->goals + jump->goal_count; goal++)
        if (jump_sweep_sees(goal, from, &jump->rows->ways[d], count) &&
            jump_arrive(scan, goal, from))
            return true;
    return false;
}

#endif
