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
    MAX_JUMPS = 4 * (SWEEP_MAX_CASTS + 3) + 5 * MAX_GOAL_BEACONS,
    CELLS_A_NODE = 128,
};

typedef struct jump_goal {
    wend_octile estimate;
    /// Its row and column, as far as it can be seen along them. Rays know nothing of goals.
    wend_spot cross_min, cross_max;
} jump_goal;

typedef struct jump_context {
    const wend_jump_rows *rows;
    const uint8_t *legal, *flags;
    wend_layout layout;
    wend_ticks ray_step, sweep_step;
    uint32_t rays;
    bool forced_sweeps; ///< The corner rule can force a sweep to turn.
    const jump_goal *goals;
    uint32_t goal_count; ///< A constant in the usual copy of the loop.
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

WEND_INLINE bool sees_goal(const jump_goal *goal, wend_spot spot) {
    return WEND_RARELY((spot.x == goal->estimate.goal.x) | (spot.y == goal->estimate.goal.y)) &&
           spot.x >= goal->cross_min.x && spot.x <= goal->cross_max.x &&
           spot.y >= goal->cross_min.y && spot.y <= goal->cross_max.y;
}

/// Counts a long scan against the slice that the search is running in.
WEND_INLINE void charge_scan(wend_frontier *frontier, int32_t cells) {
    if (WEND_RARELY(cells >= CELLS_A_NODE))
        frontier->search->run.limit -= cells / CELLS_A_NODE;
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
    if (point.g >= old)
        return old;
    wend_ticks h = octile_at(&jump->goals[0].estimate, point.spot);
    for (uint32_t i = 1; i < jump->goal_count; i++)
        h = min_ticks(h, octile_at(&jump->goals[i].estimate, point.spot));
    frontier_open(frontier, point.cell, point.g, h,
                  worth_taking(jump, point.cell, d) & ~already_taken);
    return old;
}

/// Opens a goal by the plain way from an entry. Returns whether that costs just what the estimate
/// said, in which case no other way from there is better.
WEND_INLINE bool arrive(wend_frontier *frontier, const jump_context *jump, const jump_goal *goal,
                        jump_point from, wend_ticks f) {
    const wend_spot spot = goal->estimate.goal;
    const wend_ticks g = from.g + octile_at(&goal->estimate, from.spot);
    const uint32_t cell = layout_cell(&jump->layout, spot);
    if (g < node_costs_lower(&frontier->costs, INDEX_HASHED, cell, g))
        frontier_open(frontier, cell, g, 0, 0);
    return g == f;
}

/// Casts `rays`. Returns false if walking back from one's end proves a cheaper way to `from`, since
/// nothing beyond `from` is then worth reaching this way (after Zhao, Harabor and Stuckey 2023).
WEND_INLINE bool cast(wend_frontier *frontier, const jump_context *jump, jump_point from,
                      uint32_t rays) {
    for (; rays; rays &= rays - 1) {
        uint32_t d = lowest_bit(rays);
        int32_t count = jump_rows_scan(jump->rows, d, from.spot);
        charge_scan(frontier, count / 8);
        jump_point end = advance(from, &jump->rows->ways[d], count, jump->ray_step);
        wend_ticks old = offer(frontier, jump, end, d, 0);
        if (old < from.g && from.g - old > end.g - from.g)
            return false;
    }
    return true;
}

/// Sweeps from `from` in direction `d`. Returns how many steps it took.
WEND_INLINE int32_t sweep(wend_frontier *frontier, const jump_context *jump, jump_point from,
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
    charge_scan(frontier, count);
    return count;
}

/// Whether a sweep of `count` steps passed a cell that sees the goal.
WEND_INLINE bool sweep_sees(const jump_goal *goal, jump_point from, const wend_jump_way *way,
                            int32_t count) {
    int32_t columns = (goal->estimate.goal.x - from.spot.x) * way->dx;
    int32_t rows = (goal->estimate.goal.y - from.spot.y) * way->dy;
    int32_t turn = way->dy ? min_int(columns, rows) : columns;
    return WEND_RARELY((uint32_t)(turn - 1) < (uint32_t)count) &&
           sees_goal(goal, advance(from, way, turn, 0).spot);
}

WEND_INLINE void expand_jump(wend_frontier *frontier, const wend_open_entry *entry,
                             const void *context) {
    const jump_context *jump = context;
    const jump_point from = {layout_spot(&jump->layout, entry->node), entry->node, entry->g};
    for (const jump_goal *goal = jump->goals; goal < jump->goals + jump->goal_count; goal++)
        if (sees_goal(goal, from.spot) && arrive(frontier, jump, goal, from, entry->f))
            return;
    if (!cast(frontier, jump, from, entry->hint & jump->rays))
        return;
    for (uint32_t sweeps = entry->hint & ~jump->rays; sweeps; sweeps &= sweeps - 1) {
        const uint32_t d = lowest_bit(sweeps);
        const int32_t count = sweep(frontier, jump, from, d);
        for (const jump_goal *goal = jump->goals; goal < jump->goals + jump->goal_count; goal++)
            if (sweep_sees(goal, from, &jump->rows->ways[d], count) &&
                arrive(frontier, jump, goal, from, entry->f))
                return;
    }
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

WEND_INLINE wend_status advance_toward(wend_search *search, uint32_t goal_count, bool watchful) {
    const wend_mover *mover = search->run.view.mover;
    const wend_grid_mover *grid = &mover->grid;
    jump_goal goals[MAX_GOAL_BEACONS];
    for (uint32_t i = 0; i < goal_count; i++) {
        const wend_spot spot = spot_of(search->estimate.beacons[i].site);
        goals[i] = (jump_goal){
            octile_of(&search->estimate, i),
            {look_along(mover, spot, WEND_WEST).x, look_along(mover, spot, WEND_NORTH).y},
            {look_along(mover, spot, WEND_EAST).x, look_along(mover, spot, WEND_SOUTH).y}};
    }
    const jump_context jump = {
        .rows = &grid->jump_rows,
        .legal = grid->moves.legal,
        .flags = grid->jump_rows.flags,
        .layout = grid->moves.layout,
        .ray_step = (wend_ticks)mover->cheapest * grid->length[0],
        .sweep_step = (wend_ticks)mover->cheapest * grid->length[grid->moves.allowed == ALL_MOVES],
        .rays = grid->jump_rows.rays,
        .forced_sweeps = grid->moves.corners != WEND_CORNERS_AVOID,
        .goals = goals,
        .goal_count = goal_count,
    };
    const wend_method_traits traits = {
        .max_successors = MAX_JUMPS, .indexing = INDEX_HASHED, .trail = true, .watchful = watchful};
    return best_first(search, traits, expand_jump, &jump);
}

static wend_status advance_to_one(wend_search *search) {
    return advance_toward(search, 1, false);
}

static wend_status advance_to_several(wend_search *search) {
    return advance_toward(search, max_uint(search->estimate.beacon_count, 1), true);
}

static wend_status retrace_jumps(wend_search *search) {
    const wend_mover *mover = search->run.view.mover;
    for (uint32_t at = search->run.arrival.from; at != TRAIL_START; at = search->trail[at].from) {
        wend_spot spot = layout_spot(&mover->grid.moves.layout, search->trail[at].node);
        if (!route_come_from(&search->route, &search->memory, (wend_via){spot, false}))
            return WEND_ERROR_MEMORY;
    }
    if (!wend_route_join(&search->route, &search->memory, mover))
        return WEND_ERROR_MEMORY;
    wend_route_price(&search->route, mover);
    return WEND_OK;
}

bool wend_jump_begin(wend_search *search) {
    wend_run *run = &search->run;
    const wend_grid_mover *grid = &run->view.mover->grid;
    const jump_context jump = {.rows = &grid->jump_rows,
                               .legal = grid->moves.legal,
                               .flags = grid->jump_rows.flags,
                               .rays = grid->jump_rows.rays};
    run->advance = run->watchful ? advance_to_several : advance_to_one;
    run->retrace = retrace_jumps;
    return wend_best_first_begin(search, &search->far_costs, 2 * search->estimate.grain,
                                 worth_taking(&jump, run->start, WEND_NO_DIRECTION));
}
