// A* on a grid: supplies a cell's neighbours to the best-first loop.
//
// An entry's hint is its cell's coordinates, 16 bits each: x and y, or for a hex, half cells along
// its line and the line.
#include "search/kernel/best_first.h"

/// The copies of the loop. The first five work out a simple heuristic from the hint, and the last
/// two work back from the goal.
typedef enum astar_style {
    ON_SQUARES,
    ON_HEXES,
    STEERED_ON_SQUARES,
    STEERED_ON_HEXES,
    AMONG_FEATURES, ///< On squares with links, blocked sides, an overlay or edits.
    ON_ANY_GRID,
    INWARD_ON_SQUARES,
    INWARD
} astar_style;

static inline bool is_on_hexes(astar_style style) {
    return style == ON_HEXES || style == STEERED_ON_HEXES;
}

static inline bool is_steered(astar_style style) {
    return style == STEERED_ON_SQUARES || style == STEERED_ON_HEXES;
}

typedef struct astar_context {
    const wend_mover *mover;
    wend_pricing pricing;
    const uint32_t *added; ///< The overlay's cost layer, for PRICED_BY_OVERLAY.
    bool has_surcharges, may_be_one_way;
    const uint8_t *legal;
    uint32_t allowed;
    ptrdiff_t stride;
    wend_octile octile;
    int32_t step[8];
    uint32_t hint_step[2][8]; ///< For a hex, by whether its line is shifted.
    uint8_t onward[2][8];     ///< The same: the step that goes straight on after each.
    uint32_t may_outflank;    ///< The steps that outflanked() may rule out.
    wend_fixed_cost
        uniform_steps[2]; ///< A straight step and a diagonal one, where all cells cost the same.
} astar_context;

static uint32_t hint_of(const wend_lattice *lattice, wend_coord coord) {
    int32_t along = tiling_has_columns(lattice->tiling) ? coord.y : coord.x;
    int32_t line = tiling_has_columns(lattice->tiling) ? coord.x : coord.y;
    along = lattice->tiling == WEND_SQUARES ? along : 2 * along + lattice_shift(lattice, coord);
    return (uint32_t)line * 0x10000 + (uint32_t)along;
}

static wend_coord2 unpack_hint(uint32_t hint) {
    return (wend_coord2){(int32_t)(hint & 0xFFFF), (int32_t)(hint >> 16)};
}

WEND_INLINE wend_fixed_cost heuristic_for(const wend_frontier *frontier, const astar_context *grid,
                                          astar_style style, uint32_t cell, uint32_t hint) {
    const wend_heuristic_state *heuristic = &frontier->kernel->heuristic;
    if (style == INWARD && heuristic->metric == METRIC_NONE)
        return 0;
    if (style == ON_ANY_GRID || style == INWARD)
        return wend_heuristic_at(heuristic,
                                 coord_of(layout_coord2(&grid->mover->grid.moves.layout, cell)));
    wend_coord2 xy = unpack_hint(hint);
    if (!is_on_hexes(style))
        return octile_at(&grid->octile, xy);
    int32_t lines = abs(xy.y - grid->octile.goal.y);
    return (uint32_t)max_int(lines, (abs(xy.x - grid->octile.goal.x) + lines) >> 1) *
           grid->octile.longer;
}

WEND_INLINE wend_fixed_cost steer(const wend_frontier *frontier, const astar_context *grid,
                                  astar_style style, uint32_t cell, uint32_t hint) {
    const wend_alt *alt = &frontier->kernel->heuristic.alt;
    const wend_coord2 xy = is_on_hexes(style) ? layout_coord2(&grid->mover->grid.moves.layout, cell)
                                              : unpack_hint(hint);
    return alt_at_cell(alt, xy);
}

WEND_INLINE uint32_t priced_cell_cost(const astar_context *grid, wend_pricing pricing,
                                      size_t cell) {
    if (pricing != PRICED_BY_OVERLAY)
        return mover_cell_cost(grid->mover, pricing, cell);
    const wend_grid *cells = &grid->mover->map->grid;
    return cell_cost_from_raw(grid->mover->raw_cost[cells->terrain[cell]] + grid->added[cell] +
                              (cells->extra ? cells->extra[cell] : 0));
}

/// The directions of the cells that have a step into this one.
WEND_INLINE uint32_t legal_sources(const astar_context *grid, uint32_t cell) {
    uint32_t sources = 0;
    for (uint32_t d = 0; d < 8; d++)
        sources |= (grid->legal[cell + (uint32_t)grid->step[d]] >> compass_turn(d, 4) & 1U) << d;
    return sources;
}

/// The cost of reaching `cell`, which is one step from `entry` in direction `d`. Where all
/// cost alike, `steps` has a straight one's cost and a diagonal one's.
WEND_INLINE wend_fixed_cost cost_through(const astar_context *grid, wend_pricing pricing,
                                         const wend_fixed_cost steps[2],
                                         const wend_open_entry *entry, size_t cell, uint32_t d) {
    if (pricing == PRICED_UNIFORMLY)
        return entry->g + steps[d % 2];
    return entry->g +
           (wend_fixed_cost)priced_cell_cost(grid, pricing, cell) * grid->mover->grid.length[d % 2];
}

/// The least cost so far of the cell in the constant direction `d`.
WEND_INLINE wend_fixed_cost cost_toward(const wend_frontier *frontier, const astar_context *grid,
                                        const wend_open_entry *entry, uint32_t d, size_t *cell) {
    *cell = (size_t)((ptrdiff_t)entry->node + compass_y[d] * grid->stride + compass_x[d]);
    return node_costs_get(&frontier->costs, frontier->indexing, *cell);
}

/// Shifts into `set` whether the step in the constant direction `d` would lower its cell's cost.
WEND_INLINE uint32_t test_step(uint32_t set, const wend_frontier *frontier,
                               const astar_context *grid, wend_pricing pricing,
                               const wend_fixed_cost steps[2], const wend_open_entry *entry,
                               uint32_t d) {
    size_t cell;
    wend_fixed_cost old = cost_toward(frontier, grid, entry, d, &cell);
    return 2 * set + (cost_through(grid, pricing, steps, entry, cell, d) < old);
}

/// The diagonal steps that are not worth taking where all cells cost the same, because the cell on
/// one side has been reached cheaply enough to do as well with a straight step.
WEND_INLINE uint32_t outflanked(const wend_frontier *frontier, const astar_context *grid,
                                const wend_open_entry *entry) {
    wend_fixed_cost enough = entry->g + grid->uniform_steps[1] - grid->uniform_steps[0];
    size_t cell;
    uint32_t sides = cost_toward(frontier, grid, entry, WEND_WEST, &cell) <= enough;
    sides = 4 * sides + (cost_toward(frontier, grid, entry, WEND_SOUTH, &cell) <= enough);
    sides = 4 * sides + (cost_toward(frontier, grid, entry, WEND_EAST, &cell) <= enough);
    sides = 4 * sides + (cost_toward(frontier, grid, entry, WEND_NORTH, &cell) <= enough);
    return sides << 1 | sides >> 1 | sides << 7;
}

/// Sets `costs` to what it costs to reach the cells in some directions, with their surcharges.
/// Returns the directions in which that is still an improvement.
WEND_INLINE uint32_t add_surcharges(const wend_frontier *frontier, const astar_context *grid,
                                    wend_pricing pricing, const wend_fixed_cost steps[2],
                                    const wend_open_entry *entry, uint32_t directions,
                                    bool is_inward, wend_fixed_cost costs[8]) {
    const wend_moves *moves = &grid->mover->grid.moves;
    uint32_t better = 0;
    for (; directions; directions &= directions - 1) {
        const uint32_t d = lowest_bit(directions);
        const uint32_t cell = entry->node + (uint32_t)grid->step[d];
        costs[d] = cost_through(grid, pricing, steps, entry, cell, d) +
                   (is_inward ? moves_surcharge(moves, cell, compass_turn(d, 4))
                              : moves_surcharge(moves, entry->node, d));
        better |= (uint32_t)(costs[d] < node_costs_get(&frontier->costs, frontier->indexing, cell))
                  << d;
    }
    return better;
}

WEND_INLINE void expand_cell(wend_frontier *frontier, const wend_open_entry *entry,
                             const astar_context *grid, wend_pricing pricing, astar_style style) {
    // Steps into a cell all pay for that cell, and are the steps out of it reversed.
    const wend_fixed_cost own =
        style >= INWARD_ON_SQUARES ? priced_cell_cost(grid, pricing, entry->node) : 0;
    const bool has_surcharges = pricing != PRICED_UNIFORMLY && grid->has_surcharges;
    const wend_fixed_cost inward[2] = {own * LENGTH_ONE, own * grid->mover->grid.length[1]};
    const wend_fixed_cost *steps = style >= INWARD_ON_SQUARES ? inward : grid->uniform_steps;
    pricing = style >= INWARD_ON_SQUARES ? PRICED_UNIFORMLY : pricing;
    // Which neighbours improve is too random to predict, so all eight are tested with no branch.
    uint32_t better = test_step(0, frontier, grid, pricing, steps, entry, WEND_NORTHWEST);
    better = test_step(better, frontier, grid, pricing, steps, entry, WEND_WEST);
    better = test_step(better, frontier, grid, pricing, steps, entry, WEND_SOUTHWEST);
    better = test_step(better, frontier, grid, pricing, steps, entry, WEND_SOUTH);
    better = test_step(better, frontier, grid, pricing, steps, entry, WEND_SOUTHEAST);
    better = test_step(better, frontier, grid, pricing, steps, entry, WEND_EAST);
    better = test_step(better, frontier, grid, pricing, steps, entry, WEND_NORTHEAST);
    better = test_step(better, frontier, grid, pricing, steps, entry, WEND_NORTH);
    if (style == ON_SQUARES && pricing == PRICED_UNIFORMLY)
        better &= ~outflanked(frontier, grid, entry);
    if (style == AMONG_FEATURES && pricing == PRICED_UNIFORMLY)
        better &= ~(outflanked(frontier, grid, entry) & grid->may_outflank);
    better &= grid->allowed &
              (style >= INWARD_ON_SQUARES && grid->may_be_one_way ? legal_sources(grid, entry->node)
                                                                  : grid->legal[entry->node]);
    wend_fixed_cost costs[8];
    if (has_surcharges)
        better = add_surcharges(frontier, grid, pricing, steps, entry, better,
                                style >= INWARD_ON_SQUARES, costs);
    // Landmarks leave many steps tied. The one that goes straight on is opened last, and so taken
    // first; for that, an entry's `from` is that step's direction.
    const uint32_t first = is_steered(style) ? entry->from + 1 : 0;
    for (better = compass_turn_all(better, -(int32_t)first); better; better &= better - 1) {
        uint32_t d = (lowest_bit(better) + first) % 8;
        uint32_t cell = entry->node + (uint32_t)grid->step[d];
        uint32_t hint = entry->hint + grid->hint_step[is_on_hexes(style) ? entry->hint % 2 : 0][d];
        wend_fixed_cost g =
            has_surcharges ? costs[d] : cost_through(grid, pricing, steps, entry, cell, d);
        wend_fixed_cost h = heuristic_for(frontier, grid, style, cell, hint);
        if ((style == ON_ANY_GRID || style == INWARD) && frontier->kernel->heuristic.admissible)
            h = frontier_admit(frontier, entry, g, h);
        if (style == AMONG_FEATURES)
            h = at_least_parent(entry, g, h);
        if (is_steered(style)) {
            h = frontier_admit(frontier, entry, g,
                               max_u64(h, steer(frontier, grid, style, cell, hint)));
            frontier->from = is_on_hexes(style) ? grid->onward[entry->hint % 2][d] : d;
        }
        node_costs_set(&frontier->costs, frontier->indexing, cell, g);
        frontier_open(frontier, cell, g, h, hint);
    }
}

#define DEFINE_EXPAND(name, pricing, style)                                                        \
    WEND_INLINE void name(wend_frontier *frontier, const wend_open_entry *entry,                   \
                          const void *context) {                                                   \
        expand_cell(frontier, entry, context, pricing, style);                                     \
    }

DEFINE_EXPAND(expand_alike, PRICED_UNIFORMLY, ON_SQUARES)
DEFINE_EXPAND(expand_by_terrain, PRICED_BY_TERRAIN, ON_SQUARES)
DEFINE_EXPAND(expand_by_cell, PRICED_BY_CELL, ON_SQUARES)
DEFINE_EXPAND(expand_by_overlay, PRICED_BY_OVERLAY, ON_SQUARES)
DEFINE_EXPAND(expand_by_body, PRICED_BY_BODY, ON_SQUARES)
DEFINE_EXPAND(expand_hex_alike, PRICED_UNIFORMLY, ON_HEXES)
DEFINE_EXPAND(expand_hex_priced, ((const astar_context *)context)->pricing, ON_HEXES)
DEFINE_EXPAND(expand_steered, ((const astar_context *)context)->pricing, STEERED_ON_SQUARES)
DEFINE_EXPAND(expand_hex_steered, ((const astar_context *)context)->pricing, STEERED_ON_HEXES)
DEFINE_EXPAND(expand_inward, ((const astar_context *)context)->pricing, INWARD)
DEFINE_EXPAND(expand_back, ((const astar_context *)context)->pricing, INWARD_ON_SQUARES)
DEFINE_EXPAND(expand_paged, ((const astar_context *)context)->pricing, ON_SQUARES)

WEND_INLINE void expand_any(wend_frontier *frontier, const wend_open_entry *entry,
                            const void *context) {
    const astar_context *grid = context;
    const wend_map *map = grid->mover->map;
    wend_coord coord = coord_of(layout_coord2(&map->grid.layout, entry->node));
    const wend_kernel *kernel = frontier->kernel;
    if (lattice_on_seam(&map->lattice, coord) || grid_has_link_end(&map->grid, entry->node) ||
        view_disturbs(&kernel->spec.view, coord))
        frontier_relax_arcs(frontier, entry, 0);
    else if (kernel->spec.way == WAY_IN)
        expand_cell(frontier, entry, grid, grid->pricing, INWARD);
    else if (grid->pricing == PRICED_UNIFORMLY)
        expand_cell(frontier, entry, grid, PRICED_UNIFORMLY, ON_ANY_GRID);
    else
        expand_cell(frontier, entry, grid, grid->pricing, ON_ANY_GRID);
}

/// An entry's `from`, if it was one step from a place where the heuristic is simple. It is then
/// simple there too, which saves looking up its zone.
enum { FROM_SIMPLE = 16 };

/// Runs a fast copy wherever the features are not, and the heuristic is simple.
WEND_INLINE void expand_among_features(wend_frontier *frontier, const wend_open_entry *entry,
                                       const void *context) {
    const astar_context *grid = context;
    const wend_kernel *kernel = frontier->kernel;
    const wend_grid *cells = &kernel->map->grid;
    const wend_coord coord = coord_of(layout_coord2(&cells->layout, entry->node));
    const wend_pricing pricing = grid->pricing;
    wend_open_entry here = *entry;
    here.hint = (uint32_t)coord.y << 16 | (uint32_t)coord.x;
    frontier->from = 0;
    if (WEND_RARELY(grid_has_link_end(cells, entry->node) ||
                    view_disturbs(&kernel->spec.view, coord))) {
        frontier_relax_arcs(frontier, entry, 0);
        return;
    }
    if (entry->from != FROM_SIMPLE && !heuristic_is_simple_at(&kernel->heuristic, coord)) {
        expand_cell(frontier, entry, grid, pricing, ON_ANY_GRID);
        return;
    }
    frontier->from = FROM_SIMPLE;
    if (kernel->heuristic.alt.index)
        expand_cell(frontier, &here, grid, pricing, STEERED_ON_SQUARES);
    else if (pricing == PRICED_UNIFORMLY)
        expand_cell(frontier, &here, grid, PRICED_UNIFORMLY, AMONG_FEATURES);
    else if (pricing == PRICED_BY_TERRAIN)
        expand_cell(frontier, &here, grid, PRICED_BY_TERRAIN, AMONG_FEATURES);
    else if (pricing == PRICED_BY_OVERLAY)
        expand_cell(frontier, &here, grid, PRICED_BY_OVERLAY, AMONG_FEATURES);
    else
        expand_cell(frontier, &here, grid, pricing, AMONG_FEATURES);
}

static astar_context make_context(const wend_kernel *kernel) {
    const wend_run *run = &kernel->run;
    const wend_mover *mover = kernel->spec.view.mover;
    const wend_moves *moves = &mover->grid.moves;
    const bool has_layer = view_has_cost_layer(&kernel->spec.view);
    astar_context grid = {.mover = mover,
                          .pricing = has_layer ? PRICED_BY_OVERLAY : mover->pricing,
                          .added = has_layer ? kernel->spec.view.overlay->layer : NULL,
                          .has_surcharges = moves->step_rules.apply,
                          .may_be_one_way = moves_may_be_one_way(moves),
                          .legal = moves->legal,
                          .allowed = moves->allowed,
                          .stride = moves->layout.stride,
                          .may_outflank = run->edited || moves->grid->side_count ? 0 : ALL_MOVES,
                          .octile = octile_of(&kernel->heuristic, 0)};
    for (uint32_t d = 0; d < 8; d++) {
        grid.step[d] = moves->layout.step[d];
        grid.uniform_steps[d % 2] = (wend_fixed_cost)mover->cheapest * mover->grid.length[d % 2];
        for (int32_t line = 1; line <= 2; line++) {
            wend_coord from = {line, line, 0};
            grid.hint_step[lattice_shift(moves->lattice, from)][d] =
                hint_of(moves->lattice, coord_of(coord2_walk(coord2_of(from), d, 1))) -
                hint_of(moves->lattice, from);
        }
    }
    if (moves->lattice->tiling != WEND_SQUARES) {
        grid.octile.goal = unpack_hint(hint_of(moves->lattice, kernel->heuristic.targets[0].coord));
        grid.octile.longer =
            kernel->heuristic.metric == METRIC_NONE ? 0 : kernel->heuristic.cell_cost * LENGTH_ONE;
        for (uint32_t i = 0; kernel->heuristic.alt.index && i < 2 * 8 * 8; i++) {
            const uint32_t step = grid.hint_step[i / 64][i / 8 % 8];
            if (grid.hint_step[(i / 64 + step) % 2][i % 8] == step)
                grid.onward[i / 64][i / 8 % 8] = i % 8;
        }
    }
    return grid;
}

/// Whether a copy of the loop that knows nothing but cells and their costs can serve the run.
static bool has_no_features(const wend_kernel *kernel) {
    const wend_heuristic_state *heuristic = &kernel->heuristic;
    const wend_map *map = kernel->map;
    const bool on_squares = map->lattice.tiling == WEND_SQUARES;
    return heuristic->simple && heuristic->admissible && heuristic->metric != METRIC_STRAIGHT &&
           !kernel->spec.visit && !view_has_marks(&kernel->spec.view) && !kernel->run.edited &&
           map->link_table.links.count == 0 && !map->lattice.wrap_x && !map->lattice.wrap_y &&
           (on_squares || !heuristic->axes) &&
           (map->grid.side_count == 0 || (!on_squares && kernel->spec.way == WAY_OUT));
}

static wend_status step_out_on_squares(wend_kernel *kernel, const astar_context *grid) {
    const wend_loop_traits traits = {.max_successors = 8, .indexing = INDEX_DENSE};
    const wend_pricing pricing = grid->pricing;
    if (kernel->heuristic.alt.index)
        return best_first(kernel, traits, expand_steered, grid);
    if (pricing == PRICED_UNIFORMLY)
        return best_first(kernel, traits, expand_alike, grid);
    if (pricing == PRICED_BY_TERRAIN)
        return best_first(kernel, traits, expand_by_terrain, grid);
    if (pricing == PRICED_BY_OVERLAY)
        return best_first(kernel, traits, expand_by_overlay, grid);
    return pricing == PRICED_BY_CELL ? best_first(kernel, traits, expand_by_cell, grid)
                                     : best_first(kernel, traits, expand_by_body, grid);
}

static wend_status step_out_on_hexes(wend_kernel *kernel, const astar_context *grid) {
    const wend_loop_traits traits = {.max_successors = 8, .indexing = INDEX_DENSE};
    if (kernel->heuristic.alt.index)
        return best_first(kernel, traits, expand_hex_steered, grid);
    return grid->pricing == PRICED_UNIFORMLY ? best_first(kernel, traits, expand_hex_alike, grid)
                                             : best_first(kernel, traits, expand_hex_priced, grid);
}

static wend_status step_among_features(wend_kernel *kernel, const astar_context *grid) {
    const wend_loop_traits traits = {.max_successors = most_arcs(grid->mover),
                                     .indexing = INDEX_DENSE,
                                     .visits = kernel->spec.visit != NULL};
    return best_first(kernel, traits, expand_among_features, grid);
}

static wend_status step_on_any_grid(wend_kernel *kernel, const astar_context *grid) {
    const wend_loop_traits traits = {
        .max_successors = most_arcs(grid->mover),
        .indexing = kernel->run.costs->indexing == INDEX_DENSE ? INDEX_DENSE : INDEX_PAGED,
        .trail = kernel->run.uses_trail,
        .greedy = !kernel->heuristic.admissible,
        .visits = kernel->spec.visit != NULL};
    return best_first(kernel, traits, expand_any, grid);
}

/// Runs the copy of the loop that fits.
static wend_status step_on_cells(wend_kernel *kernel) {
    const wend_heuristic_state *heuristic = &kernel->heuristic;
    const astar_context grid = make_context(kernel);
    const bool on_squares = kernel->map->lattice.tiling == WEND_SQUARES;
    const bool dense = kernel->run.costs->indexing == INDEX_DENSE;
    const bool outward = kernel->spec.way == WAY_OUT;
    const bool trail = kernel->run.uses_trail;
    const bool plain = has_no_features(kernel);
    const wend_loop_traits paged = {.max_successors = 8, .indexing = INDEX_PAGED};
    const wend_loop_traits listed = {.max_successors = 8, .indexing = INDEX_DENSE, .trail = true};
    if (plain && dense && outward && !trail)
        return (on_squares ? step_out_on_squares : step_out_on_hexes)(kernel, &grid);
    if (plain && dense && !outward && trail && on_squares)
        return best_first(kernel, listed, expand_back, &grid);
    if (plain && !dense && !outward && !trail)
        return best_first(kernel, paged, expand_inward, &grid);
    if (plain && !dense && outward && !trail && on_squares && !heuristic->alt.index)
        return best_first(kernel, paged, expand_paged, &grid);
    if (dense && outward && !trail && heuristic->is_flat_squares &&
        heuristic->metric != METRIC_STRAIGHT)
        return step_among_features(kernel, &grid);
    return step_on_any_grid(kernel, &grid);
}

static bool moves_by_cells(const wend_kernel *kernel) {
    const wend_view *view = &kernel->spec.view;
    // The loop prices a cost layer for one cell at a time.
    return mover_has_move_table(view->mover) &&
           (view->mover->rules.size == 1 || !view_has_cost_layer(view));
}

static wend_status begin_on_cells(wend_kernel *kernel) {
    kernel->run.uses_trail = kernel->spec.keeps_trail || !kernel->heuristic.admissible;
    return wend_best_first_begin(kernel, wend_best_first_indexing(kernel),
                                 kernel->heuristic.bucket_width,
                                 hint_of(&kernel->map->lattice, kernel->spec.start));
}

const wend_method_ops *wend_astar_grid_method(void) {
    static const wend_method_ops ops = {.id = WEND_METHOD_ASTAR,
                                        .nodes_a_listing = 4,
                                        .applies = moves_by_cells,
                                        .begin = begin_on_cells,
                                        .step = step_on_cells,
                                        .follow_edit = wend_reopen_edited,
                                        .survives = moves_by_cells,
                                        .retrace = wend_retrace_grid};
    return &ops;
}
