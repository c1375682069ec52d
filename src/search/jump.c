// Jump point search (Harabor and Grastien 2011): supplies a node's jump points to the best-first
// loop, from the rows of map/grid/jump_rows.h. A sweep's cells are not nodes themselves: the jump
// points that they see are successors of the node where the sweep began (Harabor and Grastien
// 2014).
//
// An entry's hint is the set of directions that are worth taking from it.
#include "search/best_first.h"

enum {
    /// A sweep that has cast this many rays becomes a node, and goes on when that is expanded.
    SWEEP_MAX_CASTS = 32,
    MAX_SUCCESSORS = 4 * (SWEEP_MAX_CASTS + 3),
};

typedef struct jump_context {
    const wend_jump_rows *rows;
    const uint8_t *legal, *flags;
    wend_layout layout;
    wend_octile estimate;
    /// The goal's row and column, as far as it can be seen along them. Rays know nothing of the
    /// goal.
    wend_spot cross_min, cross_max;
    wend_ticks ray_step, sweep_step;
    uint32_t goal, rays;
    bool forced_sweeps; ///< The corner rule can force a sweep to turn.
} jump_context;

/// Where a jump has got to.
typedef struct jump_point {
    wend_spot spot;
    uint32_t cell;
    wend_ticks g;
} jump_point;

WEND_INLINE jump_point advance(jump_point from, const wend_jump_way *way, int32_t count,
                               wend_ticks step) {
    return (jump_point){{from.spot.x + way->dx * count, from.spot.y + way->dy * count},
                        from.cell + (uint32_t)(way->step * count),
                        from.g + (uint32_t)count * step};
}

WEND_INLINE bool sees_goal(const jump_context *jump, wend_spot spot) {
    return WEND_RARELY((spot.x == jump->estimate.goal.x) | (spot.y == jump->estimate.goal.y)) &&
           spot.x >= jump->cross_min.x && spot.x <= jump->cross_max.x &&
           spot.y >= jump->cross_min.y && spot.y <= jump->cross_max.y;
}

/// The directions to take from a cell that was entered in direction `d`, less the rays that would
/// only meet a wall.
WEND_INLINE uint32_t worth_taking(const jump_context *jump, uint32_t cell, uint32_t d) {
    return jump->rows->onward[d][jump->legal[cell]] & (jump->flags[cell] | ~jump->rays);
}

/// Opens `point` if this is the cheapest way to it. Returns the cost that it had.
WEND_INLINE wend_ticks offer(wend_frontier *frontier, const jump_context *jump, jump_point point,
                             uint32_t d, uint32_t already_taken) {
    wend_ticks old = node_costs_lower(&frontier->costs, INDEX_HASHED, point.cell, point.g);
    if (point.g < old)
        frontier_open(frontier, point.cell, point.g, octile_at(&jump->estimate, point.spot),
                      worth_taking(jump, point.cell, d) & ~already_taken);
    return old;
}

/// Casts `rays`. Returns false if walking back from one's end proves a cheaper way to `from`, since
/// nothing beyond `from` is then worth reaching this way (after Zhao, Harabor and Stuckey 2023).
WEND_INLINE bool cast(wend_frontier *frontier, const jump_context *jump, jump_point from,
                      uint32_t rays) {
    for (; rays; rays &= rays - 1) {
        uint32_t d = lowest_bit(rays);
        int32_t count = jump_rows_scan(jump->rows, d, from.spot);
        jump_point end = advance(from, &jump->rows->ways[d], count, jump->ray_step);
        wend_ticks old = offer(frontier, jump, end, d, 0);
        if (old < from.g && from.g - old > end.g - from.g)
            return false;
    }
    return true;
}

/// Sweeps from `from` in direction `d`. Returns whether it passed a cell that sees the goal.
WEND_INLINE bool sweep(wend_frontier *frontier, const jump_context *jump, jump_point from,
                       uint32_t d) {
    const wend_jump_way *way = &jump->rows->ways[d];
    const uint32_t bit = way->bit;
    const uint32_t watched = way->sides | bit;
    const ptrdiff_t step = way->step;
    const uint8_t *flags = jump->flags + from.cell;
    int32_t count = 0;
    for (int32_t casts = 0;; casts += 2) {
        uint32_t flag = 0;
        do {
            flags += step;
            count++;
            flag = *flags & watched;
        } while (flag == bit);
        if (flag == 0 && !jump->forced_sweeps)
            break;
        jump_point at = advance(from, way, count, jump->sweep_step);
        if (!cast(frontier, jump, at, flag & ~bit))
            break;
        if (flag & bit && casts < SWEEP_MAX_CASTS - 2)
            continue;
        if (flag & bit || (jump->forced_sweeps && jump->rows->forced[jump->legal[at.cell]] & bit))
            offer(frontier, jump, at, d, way->sides);
        break;
    }
    int32_t columns = (jump->estimate.goal.x - from.spot.x) * way->dx;
    int32_t rows = (jump->estimate.goal.y - from.spot.y) * way->dy;
    int32_t turn = way->dy ? min_int(columns, rows) : columns;
    return WEND_RARELY((uint32_t)(turn - 1) < (uint32_t)count) &&
           sees_goal(jump, advance(from, way, turn, 0).spot);
}

WEND_INLINE void expand_jump(wend_frontier *frontier, const wend_open_entry *entry,
                             const void *context) {
    const jump_context *jump = context;
    jump_point from = {layout_spot(&jump->layout, entry->node), entry->node, entry->g};
    bool arrived = sees_goal(jump, from.spot);
    if (!arrived && cast(frontier, jump, from, entry->hint & jump->rays))
        for (uint32_t sweeps = entry->hint & ~jump->rays; sweeps && !arrived; sweeps &= sweeps - 1)
            arrived = sweep(frontier, jump, from, lowest_bit(sweeps));
    // The plain way to the goal costs just what the estimate said, so no other from here is better.
    if (WEND_RARELY(arrived))
        offer(frontier, jump, (jump_point){jump->estimate.goal, jump->goal, entry->f}, 0,
              ALL_MOVES);
}

/// The last open cell from `spot` in a straight direction.
static wend_spot look_along(const wend_mover *mover, wend_spot spot, uint32_t d) {
    while (mover->grid.moves.legal[layout_cell(&mover->grid.moves.layout, spot)] >> d & 1U)
        spot = spot_walk(spot, d, jump_rows_scan(&mover->grid.jump_rows, d, spot));
    return spot;
}

bool wend_jump_pays(const wend_mover *mover) {
    // Among scattered single walls, jumps are so short that A*'s cheaper nodes win. The shares are
    // where the two methods broke even on random maps.
    uint32_t share = mover->grid.moves.allowed == STRAIGHT_MOVES ? 5 : 3;
    return mover->grid.jump_rows.clutter <= mover->grid.open_count / share;
}

static wend_status advance_by_jumps(wend_search *search) {
    const wend_run *run = &search->run;
    const wend_mover *mover = run->view.mover;
    const wend_grid_mover *grid = &mover->grid;
    wend_spot goal = spot_of(run->goal_site);
    const jump_context jump = {
        .rows = &grid->jump_rows,
        .legal = grid->moves.legal,
        .flags = grid->jump_rows.flags,
        .layout = grid->moves.layout,
        .estimate = octile_of(&run->estimate),
        .cross_min = {look_along(mover, goal, WEND_WEST).x, look_along(mover, goal, WEND_NORTH).y},
        .cross_max = {look_along(mover, goal, WEND_EAST).x, look_along(mover, goal, WEND_SOUTH).y},
        .ray_step = (wend_ticks)mover->cheapest * grid->length[0],
        .sweep_step = (wend_ticks)mover->cheapest * grid->length[grid->moves.allowed == ALL_MOVES],
        .goal = run->goal,
        .rays = grid->jump_rows.rays,
        .forced_sweeps = grid->moves.corners != WEND_CORNERS_AVOID,
    };
    const wend_method_traits traits = {
        .max_successors = MAX_SUCCESSORS, .indexing = INDEX_HASHED, .trail = true};
    return best_first(search, traits, expand_jump, &jump);
}

static wend_status retrace_jumps(wend_search *search) {
    const wend_mover *mover = search->run.view.mover;
    for (uint32_t at = search->run.arrival; at != TRAIL_START; at = search->trail[at].from) {
        wend_spot spot = layout_spot(&mover->grid.moves.layout, search->trail[at].node);
        if (!wend_route_come_from(&search->route, &search->memory, mover, site_of(spot)))
            return WEND_ERROR_MEMORY;
    }
    wend_route_price(&search->route, mover);
    return WEND_FOUND;
}

bool wend_jump_begin(wend_search *search) {
    wend_run *run = &search->run;
    const wend_grid_mover *grid = &run->view.mover->grid;
    const jump_context jump = {.rows = &grid->jump_rows,
                               .legal = grid->moves.legal,
                               .flags = grid->jump_rows.flags,
                               .rays = grid->jump_rows.rays};
    run->advance = advance_by_jumps;
    run->retrace = retrace_jumps;
    return wend_best_first_begin(search, &search->far_costs, 2 * run->estimate.grain,
                                 worth_taking(&jump, run->start, WEND_NO_DIRECTION));
}
