// Jump point search (JPS) on any square grid: supplies a node's jump points to the best-first loop.
// A regular cell follows the usual rules. From an irregular one, the steps that jps_prune.h keeps
// each begin a scan.
#include "map/arcs.h"
#include "search/method/jps_marks.h"
#include "search/method/jps_prune.h"
#include "search/method/jps_retrace.h"
#include "search/method/jps_scan.h"

/// Opens the far ends of a cell's links, and of its steps across a seam; or with `takes_all`, of
/// all its arcs.
static void jump_by_arcs(wend_frontier *frontier, const wend_open_entry *entry, wend_coord coord,
                         bool takes_all) {
    wend_kernel *kernel = frontier->kernel;
    const wend_grid_mover *grid = &kernel->spec.view.mover->grid;
    wend_arcs arcs;
    (takes_all || lattice_on_seam(&kernel->map->lattice, coord)
         ? wend_arcs_begin
         : wend_arcs_begin_links)(&arcs, &kernel->spec.view, coord, WAY_OUT);
    frontier->from |= FROM_BY_ARC;
    for (const wend_arc *arc = arcs_next(&arcs); arc; arc = arcs_next(&arcs)) {
        const wend_fixed_cost g = add_fixed_costs(entry->g, arc->fixed_cost);
        if ((takes_all || arc_leaves_grid(arc)) &&
            g < node_costs_lower(&frontier->costs, INDEX_HASHED, arc->node, g)) {
            const wend_fixed_cost h = wend_heuristic_at(&kernel->heuristic, arc->coord);
            frontier_open(frontier, arc->node, g, frontier_admit(frontier, entry, g, h),
                          grid->jump_rows.onward[WEND_NO_DIRECTION][grid->moves.legal[arc->node]]);
        }
    }
}

WEND_INLINE void read_ring(const wend_mover *mover, wend_pricing pricing, uint32_t cell,
                           jump_ring *ring) {
    const wend_moves *moves = &mover->grid.moves;
    ring->own = mover_cell_cost(mover, pricing, cell);
    for (uint32_t d = 0; d < 8; d++)
        ring->cell_cost[d] =
            mover_cell_cost(mover, pricing, layout_walk(&moves->layout, cell, d, 1));
    ring->legal = moves->legal[cell] & moves->allowed;
    ring->passable = ALL_MOVES;
}

static void read_ring_in_view(const wend_view *view, wend_coord2 xy, jump_ring *ring) {
    const wend_moves *moves = &view->mover->grid.moves;
    uint32_t open = 0;
    uint32_t dead_ends = 0;
    ring->own = wend_grid_place_cost(view, coord_of(xy));
    ring->passable = 0;
    for (uint32_t d = 0; d < 8; d++) {
        const wend_coord next = coord_of(coord2_walk(xy, d, 1));
        ring->cell_cost[d] =
            layout_holds(&moves->layout, coord2_of(next)) ? wend_grid_place_cost(view, next) : 0;
        if (!ring->cell_cost[d])
            continue;
        const wend_marks marks = view_marks(view, next);
        open |= 1U << d;
        ring->passable |= (uint32_t) !(marks & WEND_MARK_ENDS_MOVE) << d;
        dead_ends |= (uint32_t)((marks & WEND_MARK_OCCUPIED) == WEND_MARK_OCCUPIED) << d;
    }
    ring->legal =
        wend_moves_from(moves, coord_of(xy), open, moves->size) & moves->allowed & ~dead_ends;
}

/// Whether a straight step leads square across a border, to an irregular cell that has open ground
/// of its own cost beside and ahead. The only way on from there is then straight on.
WEND_INLINE bool crosses_border(const jump_scan *scan, jump_point from, jump_point next,
                                uint32_t d) {
    const jump_context *jump = scan->jump;
    const wend_kernel *kernel = scan->frontier->kernel;
    const uint32_t forward = (0xC7C7U << d) >> 8 & ALL_MOVES;
    const uint32_t beyond = next.cell + (uint32_t)jump->rows->ways[d].step;
    return scan->style != JUMP_MARKED && jump->crosses_borders &&
           ((jump->legal[from.cell] & forward) == forward) & (jump->legal[beyond] == ALL_MOVES) &
               !jump_is_irregular(scan, beyond) &&
           next.cell != kernel->run.goal && !grid_has_link_end(&kernel->map->grid, next.cell) &&
           !(jump->goal_count > 0 && jump_sees_goal(jump->goals, next.xy));
}

/// Takes a step from an irregular cell, and scans on from there if it can.
WEND_INLINE bool leave_irregular(const jump_scan *scan, jump_point from, uint32_t d) {
    const jump_context *jump = scan->jump;
    const bool is_ray = jump->rays >> d & 1U;
    const jump_point next =
        jump_advance(from, &jump->rows->ways[d], 1, is_ray ? scan->ray_step : scan->sweep_step);
    if (jump_is_irregular(scan, next.cell) || jump_is_marked(scan, next.xy)) {
        if (!is_ray || !crosses_border(scan, from, next, d)) {
            jump_offer(scan, next, d, 0);
            return false;
        }
        if (next.g >= node_costs_lower(&scan->frontier->costs, INDEX_HASHED, next.cell, next.g))
            return false;
        from = next;
    } else if (!is_ray) {
        return jump_sweep_for_goals(scan, from, d);
    }
    jump_cast(scan, from, jump_rays_worth_casting(scan, from, jump->legal[from.cell] & 1U << d));
    return false;
}

WEND_INLINE void expand_irregular(jump_scan *scan, jump_point from, bool marked) {
    wend_frontier *frontier = scan->frontier;
    const wend_view *view = &frontier->kernel->spec.view;
    const wend_mover *mover = scan->jump->mover;
    const wend_coord coord = coord_of(from.xy);
    jump_ring ring;
    if (marked && view->overlay) {
        if (!kernel_passes(frontier->kernel, view, coord))
            return;
        read_ring_in_view(view, from.xy, &ring);
    } else if (mover->pricing == PRICED_BY_TERRAIN) {
        read_ring(mover, PRICED_BY_TERRAIN, from.cell, &ring);
    } else {
        read_ring(mover, mover->pricing, from.cell, &ring);
    }
    const bool is_uneven = moves_are_uneven_at(&mover->grid.moves, coord);
    if (WEND_RARELY(is_uneven || grid_has_link_end(&view->map->grid, from.cell) ||
                    lattice_on_seam(&view->map->lattice, coord))) {
        // This works on copies, so that the loop's variables can stay in registers.
        wend_frontier copy = *frontier;
        const wend_open_entry entry = *scan->entry;
        jump_by_arcs(&copy, &entry, coord, is_uneven);
        frontier->open = copy.open;
        frontier->costs = copy.costs;
        if (is_uneven)
            return;
    }
    const uint32_t arrival = scan->entry->hint >> ARRIVAL_SHIFT;
    uint32_t steps =
        arrival ? ring_steps_onward(&mover->grid, &ring, from.cell, arrival - 1) : ring.legal;
    for (; steps; steps &= steps - 1) {
        jump_set_ground(scan, ring.cell_cost[lowest_bit(steps)]);
        if (leave_irregular(scan, from, lowest_bit(steps)))
            return;
    }
}

WEND_INLINE void expand_jump_point(wend_frontier *frontier, const wend_open_entry *entry,
                                   const jump_context *jump, jump_style style) {
    const jump_point from = {layout_coord2(&jump->layout, entry->node), entry->node, entry->g};
    const wend_heuristic_state *heuristic = &frontier->kernel->heuristic;
    jump_scan scan = {.frontier = frontier, .jump = jump, .entry = entry, .style = style};
    scan.inline_heuristic =
        style <= JUMP_MIXED ||
        (heuristic->is_flat_squares &&
         (!heuristic->links.matter || !wend_long_links_matter_at(heuristic, coord_of(from.xy))));
    for (const jump_goal *goal = jump->goals; goal < jump->goals + jump->goal_count; goal++)
        if (jump_sees_goal(goal, from.xy) && jump_arrive(&scan, goal, from))
            return;
    const bool marked = jump_is_marked(&scan, from.xy);
    if (marked || jump_is_irregular(&scan, from.cell)) {
        expand_irregular(&scan, from, marked);
        return;
    }
    uint32_t directions = entry->hint;
    uint32_t rays = directions & jump->rays;
    jump_set_ground(&scan,
                    mover_cell_cost(jump->mover,
                                    style == JUMP_PLAIN ? PRICED_UNIFORMLY : jump->mover->pricing,
                                    from.cell));
    if (style != JUMP_PLAIN) {
        directions &= jump->legal[from.cell];
        rays = jump_rays_worth_casting(&scan, from, directions & jump->rays);
    }
    if (!jump_cast(&scan, from, rays))
        return;
    for (uint32_t sweeps = directions & ~jump->rays; sweeps; sweeps &= sweeps - 1)
        if (jump_sweep_for_goals(&scan, from, lowest_bit(sweeps)))
            return;
}

WEND_INLINE void expand_plain(wend_frontier *frontier, const wend_open_entry *entry,
                              const void *context) {
    expand_jump_point(frontier, entry, context, JUMP_PLAIN);
}

WEND_INLINE void expand_mixed(wend_frontier *frontier, const wend_open_entry *entry,
                              const void *context) {
    expand_jump_point(frontier, entry, context, JUMP_MIXED);
}

WEND_INLINE void expand_jump_guided(wend_frontier *frontier, const wend_open_entry *entry,
                                    const void *context) {
    expand_jump_point(frontier, entry, context, JUMP_GUIDED);
}

WEND_INLINE void expand_marked(wend_frontier *frontier, const wend_open_entry *entry,
                               const void *context) {
    expand_jump_point(frontier, entry, context, JUMP_MARKED);
}

/// From a regular cell in a straight direction: the last open cell, or the first that is irregular
/// or marked.
WEND_INLINE wend_coord2 look_along(const wend_mover *mover, const wend_line_set *marks,
                                   wend_coord2 xy, uint32_t d) {
    const wend_moves *moves = &mover->grid.moves;
    for (uint32_t cell = layout_cell(&moves->layout, xy);
         moves->legal[cell] >> d & 1U && !moves_is_irregular(moves, cell);
         cell = layout_cell(&moves->layout, xy)) {
        const int32_t count = jump_rows_scan(&mover->grid.jump_rows, d, xy);
        const int32_t to_mark = marks ? line_set_distance(marks, xy, d, count) : 0;
        xy = coord2_walk(xy, d, to_mark ? to_mark : count);
        if (to_mark)
            break;
    }
    return xy;
}

/// The cost of a canonical path whose cells all cost the same as its goal.
WEND_INLINE wend_octile canonical_path_cost(const wend_mover *mover, wend_coord2 goal) {
    const uint64_t *terms = mover->norm.terms;
    const uint32_t cell_cost =
        mover_cell_cost(mover, mover->pricing, layout_cell(&mover->grid.moves.layout, goal));
    return (wend_octile){
        .goal = goal, .longer = terms[1] * cell_cost, .shorter = (terms[1] + terms[3]) * cell_cost};
}

/// Returns false for a target at which scans stop anyway.
static bool describe_goal(const wend_mover *mover, const wend_line_set *marks, wend_coord coord,
                          jump_goal *goal) {
    const wend_coord2 xy = coord2_of(coord);
    const uint32_t cell = layout_cell(&mover->grid.moves.layout, xy);
    if (moves_is_irregular(&mover->grid.moves, cell) || (marks && line_set_holds(marks, coord)))
        return false;
    *goal = (jump_goal){
        canonical_path_cost(mover, xy),
        {look_along(mover, marks, xy, WEND_WEST).x, look_along(mover, marks, xy, WEND_NORTH).y},
        {look_along(mover, marks, xy, WEND_EAST).x, look_along(mover, marks, xy, WEND_SOUTH).y}};
    return true;
}

WEND_INLINE jump_context jump_context_of(const wend_kernel *kernel) {
    const wend_mover *mover = kernel->spec.view.mover;
    const wend_lattice *lattice = &kernel->map->lattice;
    const wend_grid_mover *grid = &mover->grid;
    return (jump_context){.mover = mover,
                          .rows = &grid->jump_rows,
                          .legal = grid->moves.legal,
                          .flags = grid->jump_rows.flags,
                          .irregular = grid->moves.irregular,
                          .layout = grid->moves.layout,
                          .rays = grid->jump_rows.rays,
                          .sweep_length = grid->length[grid->moves.allowed == ALL_MOVES],
                          .crosses_borders = grid->moves.allowed == ALL_MOVES &&
                                             !kernel->spec.visit && !lattice->wrap_x &&
                                             !lattice->wrap_y,
                          .forced_sweeps = grid->moves.corners != WEND_CORNERS_AVOID};
}

static wend_status jump_on_plain_ground(wend_kernel *kernel) {
    jump_goal goal = {0};
    jump_context jump = jump_context_of(kernel);
    describe_goal(jump.mover, NULL, kernel->heuristic.targets[0].coord, &goal);
    jump.goals = &goal;
    jump.goal_count = 1;
    const wend_loop_traits traits = {
        .max_successors = MAX_JUMPS, .indexing = INDEX_HASHED, .trail = true};
    return best_first(kernel, traits, expand_plain, &jump);
}

WEND_INLINE wend_status jump_among_features(wend_kernel *kernel, const wend_line_set *marks,
                                            wend_expand *expand) {
    const wend_heuristic_state *heuristic = &kernel->heuristic;
    jump_goal goals[MAX_HEURISTIC_TARGETS];
    wend_octile points[MAX_HEURISTIC_TARGETS];
    jump_context jump = jump_context_of(kernel);
    jump.marks = marks;
    jump.goals = goals;
    jump.points = points;
    for (uint32_t i = 0; i < heuristic->target_count; i++) {
        points[i] = octile_of(heuristic, i);
        if (!jps_marks_targets(&kernel->spec))
            jump.goal_count += describe_goal(jump.mover, marks, heuristic->targets[i].coord,
                                             &goals[jump.goal_count]);
    }
    const wend_loop_traits traits = {.max_successors =
                                         MAX_JUMPS + kernel->map->link_table.max_degree,
                                     .indexing = INDEX_HASHED,
                                     .trail = true,
                                     .visits = kernel->spec.visit != NULL};
    return best_first(kernel, traits, expand, &jump);
}

static wend_status jump_with_any_heuristic(wend_kernel *kernel) {
    return jump_among_features(kernel, NULL, expand_jump_guided);
}

static wend_status jump_on_mixed_ground(wend_kernel *kernel) {
    const wend_octile point = octile_of(&kernel->heuristic, 0);
    jump_goal goal = {.cost.goal = {-1, -1}, .cross_max = {-1, -1}};
    jump_context jump = jump_context_of(kernel);
    describe_goal(jump.mover, NULL, kernel->heuristic.targets[0].coord, &goal);
    jump.goals = &goal;
    jump.goal_count = 1;
    jump.points = &point;
    const wend_loop_traits traits = {.max_successors =
                                         MAX_JUMPS + kernel->map->link_table.max_degree,
                                     .indexing = INDEX_HASHED,
                                     .trail = true};
    return best_first(kernel, traits, expand_mixed, &jump);
}

static wend_status jump_among_marks(wend_kernel *kernel) {
    return jump_among_features(kernel, jps_marks(kernel), expand_marked);
}

/// Whether the canonical path from a cell to a goal is open, and enters only regular cells.
static bool has_canonical_path(const wend_moves *moves, wend_coord2 from, wend_coord2 goal) {
    wend_stretch parts[2];
    canonical_path_split(moves, goal.x - from.x, goal.y - from.y, parts);
    uint32_t cell = layout_cell(&moves->layout, from);
    for (const wend_stretch *part = parts; part < parts + 2; part++) {
        for (int32_t left = part->count; left > 0; left--) {
            const uint32_t is_legal = moves->legal[cell] >> part->direction & 1U;
            cell = layout_walk(&moves->layout, cell, part->direction % 8, 1);
            if (!is_legal || moves_is_irregular(moves, cell))
                return false;
        }
    }
    return true;
}

static void expand_to_goal(wend_frontier *frontier, const wend_open_entry *entry,
                           const void *context) {
    (void)context;
    const uint32_t goal = frontier->kernel->run.goal;
    node_costs_set(&frontier->costs, INDEX_HASHED, goal, entry->f);
    frontier_open(frontier, goal, entry->f, 0, 0);
}

/// Most short trips can take the canonical path, at the heuristic's cost. A scan would look far
/// beyond them.
static bool takes_canonical_path(const wend_kernel *kernel) {
    const wend_run_spec *spec = &kernel->spec;
    const wend_mover *mover = spec->view.mover;
    const wend_coord2 goal = coord2_of(spec->aim.coords[0]);
    if (kernel->trail_count > 0 || spec->visit || spec->view.overlay ||
        !has_canonical_path(&mover->grid.moves, coord2_of(spec->start), goal))
        return false;
    const wend_octile cost = canonical_path_cost(mover, goal);
    return octile_uniform_at(&cost, coord2_of(spec->start)) ==
           wend_heuristic_at(&kernel->heuristic, spec->start);
}

static wend_status step_jumping(wend_kernel *kernel) {
    const wend_loop_traits traits = {.max_successors = 1, .indexing = INDEX_HASHED, .trail = true};
    if (takes_canonical_path(kernel))
        return best_first(kernel, traits, expand_to_goal, NULL);
    if (!kernel->run.met_features)
        return jump_on_plain_ground(kernel);
    if (jps_marks(kernel))
        return jump_among_marks(kernel);
    const wend_heuristic_state *heuristic = &kernel->heuristic;
    return kernel->spec.visit || !heuristic->is_flat_squares || heuristic->links.matter ||
                   heuristic->alt.index
               ? jump_with_any_heuristic(kernel)
               : jump_on_mixed_ground(kernel);
}

static bool jumping_is_possible(const wend_kernel *kernel) {
    return mover_can_jump(kernel->spec.view.mover);
}

/// Marking cells is worthwhile if A* would expand many more nodes than marking writes words.
static bool marking_pays(const wend_kernel *kernel) {
    const double work = wend_jps_marking_work(&kernel->spec);
    if (work == 0)
        return true;
    const double cells = (double)wend_heuristic_to_targets(&kernel->heuristic, kernel->spec.start) /
                         ((double)kernel->spec.view.mover->axis_costs.usual * LENGTH_ONE);
    return work <= 32 + cells * cells / 2;
}

static bool jumping_applies(const wend_kernel *kernel) {
    const wend_run_spec *spec = &kernel->spec;
    if (spec->purpose != RUN_TO_TARGET || spec->way != WAY_OUT ||
        spec->method == WEND_METHOD_ASTAR || spec->aim.kind != WEND_HEURISTIC_AUTO ||
        !kernel->heuristic.admissible || view_has_cost_layer(&spec->view) ||
        !jumping_is_possible(kernel))
        return false;
    return spec->method == WEND_METHOD_JUMP ||
           (wend_jumping_pays(spec->view.mover) && marking_pays(kernel));
}

static wend_status begin_jumping(wend_kernel *kernel) {
    wend_run *run = &kernel->run;
    const wend_mover *mover = kernel->spec.view.mover;
    const wend_jump_rows *rows = &mover->grid.jump_rows;
    if (!wend_jps_mark(kernel))
        return WEND_ERROR_MEMORY;
    run->uses_trail = true;
    run->met_features = !mover_is_on_plain_ground(mover) || kernel->spec.view.overlay ||
                        kernel->spec.visit || kernel->heuristic.alt.index;
    uint32_t hint = rows->onward[WEND_NO_DIRECTION][mover->grid.moves.legal[run->start]];
    if (!run->met_features)
        hint &= rows->flags[run->start] | ~rows->rays;
    return wend_best_first_begin(kernel, INDEX_HASHED, 2 * kernel->heuristic.bucket_width, hint);
}

const wend_method_ops *wend_jps_method(void) {
    static const wend_method_ops ops = {.id = WEND_METHOD_JUMP,
                                        .nodes_a_listing = 1,
                                        .applies = jumping_applies,
                                        .begin = begin_jumping,
                                        .step = step_jumping,
                                        .follow_edit = wend_taint_edited,
                                        .survives = jumping_is_possible,
                                        .retrace = wend_jps_retrace};
    return &ops;
}
