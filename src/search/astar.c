// A* on a grid: supplies a cell's neighbours to the best-first loop.
//
// An entry's hint is its cell's coordinates, 16 bits each: x and y, or for a hex, half cells along
// its line and the line.
#include "search/best_first.h"

/// The copies of the loop. The first four work out a simple estimate from the hint, and the last
/// two work back from the goal.
typedef enum astar_style {
    ON_SQUARES,
    ON_HEXES,
    STEERED_ON_SQUARES,
    STEERED_ON_HEXES,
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
    const uint8_t *legal;
    uint32_t allowed;
    ptrdiff_t stride;
    wend_octile octile;
    int32_t step[8];
    uint32_t hint_step[2][8]; ///< For a hex, by whether its line is shifted.
    uint8_t onward[2][8];     ///< The same: the step that goes straight on after each.
    wend_ticks alike[2]; ///< A straight step and a diagonal one, where all cells cost the same.
} astar_context;

static uint32_t hint_of(const wend_lattice *lattice, wend_site site) {
    int32_t along = tiling_has_columns(lattice->tiling) ? site.y : site.x;
    int32_t line = tiling_has_columns(lattice->tiling) ? site.x : site.y;
    along = lattice->tiling == WEND_SQUARES ? along : 2 * along + lattice_shift(lattice, site);
    return (uint32_t)line * 0x10000 + (uint32_t)along;
}

static wend_spot unpack_hint(uint32_t hint) {
    return (wend_spot){(int32_t)(hint & 0xFFFF), (int32_t)(hint >> 16)};
}

WEND_INLINE wend_ticks estimate_for(const wend_frontier *frontier, const astar_context *grid,
                                    astar_style style, uint32_t cell, uint32_t hint) {
    const wend_estimate *estimate = &frontier->search->estimate;
    if (style == INWARD && estimate->gauge == GAUGE_NONE)
        return 0;
    if (style == ON_ANY_GRID || style == INWARD)
        return wend_estimate_at(estimate,
                                site_of(layout_spot(&grid->mover->grid.moves.layout, cell)));
    wend_spot spot = unpack_hint(hint);
    if (!is_on_hexes(style))
        return octile_at(&grid->octile, spot);
    int32_t lines = abs(spot.y - grid->octile.goal.y);
    return (uint32_t)max_int(lines, (abs(spot.x - grid->octile.goal.x) + lines) >> 1) *
           grid->octile.longer;
}

WEND_INLINE wend_ticks steer(const wend_frontier *frontier, const astar_context *grid,
                             astar_style style, uint32_t cell, uint32_t hint) {
    const wend_bearings *bearings = &frontier->search->estimate.bearings;
    const wend_spot spot =
        is_on_hexes(style) ? layout_spot(&grid->mover->grid.moves.layout, cell) : unpack_hint(hint);
    return bearings_at_slot(bearings, landmarks_cell_slot(&bearings->index->landmarks, spot));
}

/// The cost of reaching `cell`, which is one step from `entry` in direction `d`. Where all
/// cost alike, `steps` has a straight one's cost and a diagonal one's.
WEND_INLINE wend_ticks cost_through(const astar_context *grid, wend_pricing pricing,
                                    const wend_ticks steps[2], const wend_open_entry *entry,
                                    size_t cell, uint32_t d) {
    if (pricing == PRICED_ALIKE)
        return entry->g + steps[d % 2];
    return entry->g +
           (wend_ticks)mover_milli(grid->mover, pricing, cell) * grid->mover->grid.length[d % 2];
}

/// The least cost so far of the cell in the constant direction `d`.
WEND_INLINE wend_ticks cost_toward(const wend_frontier *frontier, const astar_context *grid,
                                   const wend_open_entry *entry, uint32_t d, size_t *cell) {
    *cell = (size_t)((ptrdiff_t)entry->node + compass_y[d] * grid->stride + compass_x[d]);
    return node_costs_get(&frontier->costs, frontier->indexing, *cell);
}

/// Shifts into `set` whether the step in the constant direction `d` would lower its cell's cost.
WEND_INLINE uint32_t test_step(uint32_t set, const wend_frontier *frontier,
                               const astar_context *grid, wend_pricing pricing,
                               const wend_ticks steps[2], const wend_open_entry *entry,
                               uint32_t d) {
    size_t cell;
    wend_ticks old = cost_toward(frontier, grid, entry, d, &cell);
    return 2 * set + (cost_through(grid, pricing, steps, entry, cell, d) < old);
}

/// The diagonal steps that are not worth taking where all cells cost the same, because the cell on
/// one side has been reached cheaply enough to do as well with a straight step.
WEND_INLINE uint32_t outflanked(const wend_frontier *frontier, const astar_context *grid,
                                const wend_open_entry *entry) {
    wend_ticks enough = entry->g + grid->alike[1] - grid->alike[0];
    size_t cell;
    uint32_t sides = cost_toward(frontier, grid, entry, WEND_WEST, &cell) <= enough;
    sides = 4 * sides + (cost_toward(frontier, grid, entry, WEND_SOUTH, &cell) <= enough);
    sides = 4 * sides + (cost_toward(frontier, grid, entry, WEND_EAST, &cell) <= enough);
    sides = 4 * sides + (cost_toward(frontier, grid, entry, WEND_NORTH, &cell) <= enough);
    return sides << 1 | sides >> 1 | sides << 7;
}

WEND_INLINE void expand_cell(wend_frontier *frontier, const wend_open_entry *entry,
                             const astar_context *grid, wend_pricing pricing, astar_style style) {
    // Steps into a cell all pay for that cell, and are the steps out of it reversed.
    const wend_ticks own =
        style >= INWARD_ON_SQUARES ? mover_milli(grid->mover, pricing, entry->node) : 0;
    const wend_ticks inward[2] = {own * LENGTH_ONE, own * grid->mover->grid.length[1]};
    const wend_ticks *steps = style >= INWARD_ON_SQUARES ? inward : grid->alike;
    pricing = style >= INWARD_ON_SQUARES ? PRICED_ALIKE : pricing;
    // Which neighbours improve is too random to predict, so all eight are tested with no branch.
    uint32_t better = test_step(0, frontier, grid, pricing, steps, entry, WEND_NORTHWEST);
    better = test_step(better, frontier, grid, pricing, steps, entry, WEND_WEST);
    better = test_step(better, frontier, grid, pricing, steps, entry, WEND_SOUTHWEST);
    better = test_step(better, frontier, grid, pricing, steps, entry, WEND_SOUTH);
    better = test_step(better, frontier, grid, pricing, steps, entry, WEND_SOUTHEAST);
    better = test_step(better, frontier, grid, pricing, steps, entry, WEND_EAST);
    better = test_step(better, frontier, grid, pricing, steps, entry, WEND_NORTHEAST);
    better = test_step(better, frontier, grid, pricing, steps, entry, WEND_NORTH);
    if (style == ON_SQUARES && pricing == PRICED_ALIKE)
        better &= ~outflanked(frontier, grid, entry);
    better &= grid->legal[entry->node] & grid->allowed;
    // Landmarks leave many steps tied. The one that goes straight on is opened last, and so taken
    // first; for that, an entry's `from` is that step's direction.
    const uint32_t first = is_steered(style) ? entry->from + 1 : 0;
    for (better = compass_turn_all(better, -(int32_t)first); better; better &= better - 1) {
        uint32_t d = (lowest_bit(better) + first) % 8;
        uint32_t cell = entry->node + (uint32_t)grid->step[d];
        uint32_t hint = entry->hint + grid->hint_step[is_on_hexes(style) ? entry->hint % 2 : 0][d];
        wend_ticks g = cost_through(grid, pricing, steps, entry, cell, d);
        wend_ticks h = estimate_for(frontier, grid, style, cell, hint);
        if ((style == ON_ANY_GRID || style == INWARD) && frontier->search->estimate.admissible)
            h = at_least_parent(entry, g, h);
        if (is_steered(style)) {
            h = at_least_parent(entry, g, max_ticks(h, steer(frontier, grid, style, cell, hint)));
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

DEFINE_EXPAND(expand_alike, PRICED_ALIKE, ON_SQUARES)
DEFINE_EXPAND(expand_by_terrain, PRICED_BY_TERRAIN, ON_SQUARES)
DEFINE_EXPAND(expand_by_cell, PRICED_BY_CELL, ON_SQUARES)
DEFINE_EXPAND(expand_by_body, PRICED_BY_BODY, ON_SQUARES)
DEFINE_EXPAND(expand_hex_alike, PRICED_ALIKE, ON_HEXES)
DEFINE_EXPAND(expand_hex_priced, ((const astar_context *)context)->mover->pricing, ON_HEXES)
DEFINE_EXPAND(expand_steered, ((const astar_context *)context)->mover->pricing, STEERED_ON_SQUARES)
DEFINE_EXPAND(expand_hex_steered, ((const astar_context *)context)->mover->pricing,
              STEERED_ON_HEXES)
DEFINE_EXPAND(expand_inward, ((const astar_context *)context)->mover->pricing, INWARD)
DEFINE_EXPAND(expand_back, ((const astar_context *)context)->mover->pricing, INWARD_ON_SQUARES)
DEFINE_EXPAND(expand_paged, ((const astar_context *)context)->mover->pricing, ON_SQUARES)

WEND_INLINE void expand_any(wend_frontier *frontier, const wend_open_entry *entry,
                            const void *context) {
    const astar_context *grid = context;
    const wend_map *map = grid->mover->map;
    wend_site site = site_of(layout_spot(&map->grid.layout, entry->node));
    const wend_run *run = &frontier->search->run;
    if (lattice_on_seam(&map->lattice, site) || wend_network_find(&map->network, site) ||
        view_disturbs(&run->view, site) || (run->way == WAY_IN && map->grid.side_count > 0))
        frontier_relax_arcs(frontier, entry, 0);
    else if (run->way == WAY_IN)
        expand_cell(frontier, entry, grid, grid->mover->pricing, INWARD);
    else if (grid->mover->pricing == PRICED_ALIKE)
        expand_cell(frontier, entry, grid, PRICED_ALIKE, ON_ANY_GRID);
    else
        expand_cell(frontier, entry, grid, grid->mover->pricing, ON_ANY_GRID);
}

static astar_context make_context(const wend_search *search) {
    const wend_run *run = &search->run;
    const wend_mover *mover = run->view.mover;
    const wend_moves *moves = &mover->grid.moves;
    astar_context grid = {.mover = mover,
                          .legal = moves->legal,
                          .allowed = moves->allowed,
                          .stride = moves->layout.stride,
                          .octile = octile_of(&search->estimate, 0)};
    for (uint32_t d = 0; d < 8; d++) {
        grid.step[d] = moves->layout.step[d];
        grid.alike[d % 2] = (wend_ticks)mover->cheapest * mover->grid.length[d % 2];
        for (int32_t line = 1; line <= 2; line++) {
            wend_site from = {line, line, 0};
            grid.hint_step[lattice_shift(moves->lattice, from)][d] =
                hint_of(moves->lattice, site_of(spot_walk(spot_of(from), d, 1))) -
                hint_of(moves->lattice, from);
        }
    }
    if (moves->lattice->tiling != WEND_SQUARES) {
        grid.octile.goal = unpack_hint(hint_of(moves->lattice, search->estimate.beacons[0].site));
        grid.octile.longer = search->estimate.gauge == GAUGE_NONE ? 0 : grid.alike[0];
        for (uint32_t i = 0; run->method == WEND_METHOD_LANDMARKS && i < 2 * 8 * 8; i++) {
            const uint32_t step = grid.hint_step[i / 64][i / 8 % 8];
            if (grid.hint_step[(i / 64 + step) % 2][i % 8] == step)
                grid.onward[i / 64][i / 8 % 8] = i % 8;
        }
    }
    return grid;
}

/// Runs the copy of the loop that fits: one for each pricing of the usual queries, and one for the
/// rest.
static wend_status advance_on_cells(wend_search *search) {
    const wend_run *run = &search->run;
    const wend_map *map = search->map;
    const astar_context grid = make_context(search);
    const wend_pricing pricing = grid.mover->pricing;
    wend_method_traits traits = {.max_successors = 8, .indexing = INDEX_DENSE};
    const bool plain = grid.mover->grid.moves.plain;
    const bool usual = search->estimate.simple && search->estimate.admissible &&
                       search->estimate.gauge != GAUGE_STRAIGHT && !run->watchful &&
                       !run->view.overlay && !run->edited && map->network.links.count == 0;
    if (run->method == WEND_METHOD_LANDMARKS) {
        if (usual && plain && run->costs->indexing == INDEX_DENSE)
            return best_first(search, traits, expand_steered, &grid);
        if (usual && map->lattice.tiling != WEND_SQUARES && run->costs->indexing == INDEX_DENSE)
            return best_first(search, traits, expand_hex_steered, &grid);
    } else if (run->lists) {
        traits.trail = true;
        if (usual && plain && run->costs->indexing == INDEX_DENSE)
            return best_first(search, traits, expand_back, &grid);
    } else if (usual && run->costs->indexing == INDEX_PAGED) {
        traits.indexing = INDEX_PAGED;
        if (run->way == WAY_IN && map->grid.side_count == 0)
            return best_first(search, traits, expand_inward, &grid);
        if (plain)
            return best_first(search, traits, expand_paged, &grid);
    } else if (usual && plain && run->way == WAY_OUT) {
        if (pricing == PRICED_ALIKE)
            return best_first(search, traits, expand_alike, &grid);
        if (pricing == PRICED_BY_TERRAIN)
            return best_first(search, traits, expand_by_terrain, &grid);
        return pricing == PRICED_BY_CELL ? best_first(search, traits, expand_by_cell, &grid)
                                         : best_first(search, traits, expand_by_body, &grid);
    } else if (usual && map->lattice.tiling != WEND_SQUARES) {
        return pricing == PRICED_ALIKE ? best_first(search, traits, expand_hex_alike, &grid)
                                       : best_first(search, traits, expand_hex_priced, &grid);
    }
    traits.watchful = run->watchful;
    traits.max_successors = most_arcs(grid.mover);
    traits.indexing = run->costs->indexing == INDEX_DENSE ? INDEX_DENSE : INDEX_PAGED;
    traits.greedy = !search->estimate.admissible;
    traits.trail |= traits.greedy;
    return best_first(search, traits, expand_any, &grid);
}

bool wend_astar_begin(wend_search *search) {
    wend_run *run = &search->run;
    run->advance = advance_on_cells;
    run->retrace = search->estimate.admissible ? wend_retrace_cells : wend_retrace_trail;
    return wend_best_first_begin(search, run->floods ? &search->far_costs : &search->near_costs,
                                 search->estimate.grain,
                                 hint_of(&search->map->lattice, run->start_site));
}
