// A* for a flyer in a volume: supplies the neighbours that map/volume/flyer.c does not bypass. In
// open space that is 1, 3 or 7 of the 26.
//
// An entry's hint is the move that it arrived by.
#include "map/arcs.h"
#include "search/kernel/best_first.h"

typedef struct flyer_context {
    const wend_mover *mover;
    const wend_flyer *flyer;
    const wend_heuristic_state *heuristic;
    wend_bricks bricks;
    bool linked;  ///< There are links, or an overlay.
    bool surveys; ///< A place's cost does not follow from the terrain of one cell.
    /// For each axis, coordinate within a brick, and step back, none or forth: what that adds to a
    /// node.
    uint32_t strides[3][BRICK_SIDE][4];
    uint8_t steps[CUBE_CELLS][4]; ///< Each move's offset, plus one.
    int32_t stored[CUBE_CELLS];   ///< What each move adds to a cell's index in its brick.
} flyer_context;

/// Whether the 27 cells around one all have the same terrain.
WEND_INLINE bool is_calm(const uint8_t *middle) {
    const uint64_t own = *middle * EVERY_BYTE;
    uint64_t differs = 0;
    for (ptrdiff_t layer = -STORED_LAYER; layer <= STORED_LAYER; layer += STORED_LAYER) {
        const uint8_t *row = middle + layer - STORED_ROW - 1;
        // The last row is read from its end, to keep within the brick.
        differs |= (load_bytes(row) ^ own) | (load_bytes(row + STORED_ROW) ^ own) |
                   (load_bytes(row + STORED_ROW + STORED_ROW - 5) ^ own) >> 40;
    }
    return (differs & 0xFFFFFF) == 0;
}

/// The moves that are worth making, given the cost of each place around the flyer.
static uint32_t moves_among(const wend_flyer *flyer, const uint32_t cell_cost[CUBE_CELLS],
                            uint32_t arrival) {
    uint32_t open = 0;
    uint32_t same_cost = 0;
    for (uint32_t cell = 0; cell < CUBE_CELLS; cell++) {
        open |= (uint32_t)(cell_cost[cell] != 0) << cell;
        same_cost |= (uint32_t)(cell_cost[cell] == cell_cost[CUBE_MIDDLE]) << cell;
    }
    uint32_t worth = flyer->onward[arrival];
    for (uint32_t move = 0; move < CUBE_CELLS; move++)
        worth |= (uint32_t)((flyer->bypass[arrival][move] & ~same_cost) != 0) << move;
    return cell_cost[CUBE_MIDDLE] ? worth & flyer->allowed & wend_flyer_legal(flyer, open) : 0;
}

/// Returns the cost of all 27 places around a place if they are alike, and else 0 with each in
/// `cell_cost`.
WEND_INLINE uint32_t look_about(const flyer_context *volume, uint32_t node, wend_coord coord,
                                uint32_t cell_cost[CUBE_CELLS]) {
    if (WEND_RARELY(volume->surveys)) {
        wend_flyer_look_around(&volume->mover->view, coord, cell_cost);
        return 0;
    }
    const wend_brick *brick = &volume->bricks.table[node / BRICK_NODES];
    const uint8_t *middle = brick->cells ? brick->cells + stored_index(node) : NULL;
    const uint32_t own = volume->mover->cell_cost[middle ? *middle : brick->value];
    const wend_coord size = volume->bricks.size;
    if (!((coord.x == 0) | (coord.y == 0) | (coord.z == 0) | (coord.x == size.x - 1) |
          (coord.y == size.y - 1) | (coord.z == size.z - 1)) &&
        own && (!middle || is_calm(middle)))
        return own;
    for (uint32_t cell = 0; cell < CUBE_CELLS; cell++)
        cell_cost[cell] = middle ? volume->mover->cell_cost[middle[volume->stored[cell]]] : own;
    for (uint32_t outside = WHOLE_CUBE & ~wend_flyer_inside(size, coord); outside;
         outside &= outside - 1)
        cell_cost[lowest_bit(outside)] = 0;
    return 0;
}

WEND_INLINE void expand_cube(wend_frontier *frontier, const wend_open_entry *entry,
                             const void *context) {
    const flyer_context *volume = context;
    const wend_coord coord = bricks_coord(&volume->bricks, entry->node);
    if (WEND_RARELY(volume->linked) &&
        (wend_link_table_find(&volume->mover->map->link_table, coord) ||
         view_disturbs(&frontier->kernel->spec.view, coord))) {
        frontier_relax_arcs(frontier, entry, HINT_ALL_MOVES);
        return;
    }
    uint32_t around[CUBE_CELLS];
    const uint32_t calm = look_about(volume, entry->node, coord, around);
    uint32_t moves =
        calm ? volume->flyer->onward[entry->hint] : moves_among(volume->flyer, around, entry->hint);
    const wend_coord goal = volume->heuristic->targets[0].coord;
    for (; moves; moves &= moves - 1) {
        const uint32_t move = lowest_bit(moves);
        const uint8_t *step = volume->steps[move];
        uint32_t node = entry->node + volume->strides[0][coord.x % 8][step[0]] +
                        volume->strides[1][coord.y % 8][step[1]] +
                        volume->strides[2][coord.z % 8][step[2]];
        wend_fixed_cost cell_cost = calm ? calm : around[move];
        wend_fixed_cost g = entry->g + cell_cost * volume->flyer->lengths[move];
        if (g >= node_costs_lower(&frontier->costs, INDEX_PAGED, node, g))
            continue;
        wend_coord next = {coord.x + step[0] - 1, coord.y + step[1] - 1, coord.z + step[2] - 1};
        wend_fixed_cost h = volume->heuristic->simple && !volume->heuristic->axes
                                ? heuristic_by_norm(volume->heuristic, coord_minus(next, goal))
                                : wend_heuristic_at(volume->heuristic, next);
        frontier_open(frontier, node, g, at_least_parent(entry, g, h), move);
    }
}

static wend_status step_in_volume(wend_kernel *kernel) {
    const wend_mover *mover = kernel->spec.view.mover;
    flyer_context volume = {.mover = mover,
                            .flyer = &mover->volume.flyer,
                            .heuristic = &kernel->heuristic,
                            .bricks = kernel->map->volume[LAYER_TERRAIN],
                            .linked = kernel->map->link_table.links.count > 0 ||
                                      kernel->spec.view.overlay,
                            .surveys = mover->pricing == PRICED_BY_CELL || !IS_ZEROED(mover->body)};
    const uint32_t across = volume.bricks.across * BRICK_NODES;
    const uint32_t next_brick[3] = {BRICK_NODES, across, across * volume.bricks.down};
    for (uint32_t axis = 0, stride = 1; axis < 3; axis++, stride *= BRICK_SIDE) {
        for (uint32_t at = 0; at < BRICK_SIDE; at++) {
            volume.strides[axis][at][0] = 0U - (at > 0 ? stride : next_brick[axis] - 7 * stride);
            volume.strides[axis][at][2] = at < 7 ? stride : next_brick[axis] - 7 * stride;
        }
    }
    for (uint32_t move = 0; move < CUBE_CELLS; move++) {
        wend_coord offset = cube_offset(move);
        memcpy(
            volume.steps[move],
            (uint8_t[3]){(uint8_t)(offset.x + 1), (uint8_t)(offset.y + 1), (uint8_t)(offset.z + 1)},
            3);
        volume.stored[move] = offset.x + offset.y * STORED_ROW + offset.z * STORED_LAYER;
    }
    const wend_loop_traits traits = {.max_successors = most_arcs(mover),
                                     .indexing = INDEX_PAGED,
                                     .visits = kernel->spec.visit != NULL};
    return best_first(kernel, traits, expand_cube, &volume);
}

static bool run_flies(const wend_kernel *kernel) {
    const wend_mover *mover = kernel->spec.view.mover;
    return map_is(kernel->map, WEND_MAP_VOLUME) && !mover->rules.walks && !mover->pattern.count;
}

static bool flying_applies(const wend_kernel *kernel) {
    return run_flies(kernel) && kernel->spec.way == WAY_OUT && kernel->heuristic.admissible &&
           !kernel->spec.keeps_trail;
}

static wend_status begin_in_volume(wend_kernel *kernel) {
    return wend_best_first_begin(kernel, INDEX_PAGED, kernel->heuristic.bucket_width,
                                 HINT_ALL_MOVES);
}

const wend_method_ops *wend_astar_volume_method(void) {
    static const wend_method_ops ops = {.id = WEND_METHOD_ASTAR,
                                        .nodes_a_listing = 4,
                                        .applies = flying_applies,
                                        .begin = begin_in_volume,
                                        .step = step_in_volume,
                                        .follow_edit = wend_reopen_edited,
                                        .survives = run_flies,
                                        .retrace = wend_retrace_arcs};
    return &ops;
}
