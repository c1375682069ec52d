// Keeps a mover's view of a grid up to date, and lists its steps.
#include "map/arcs.h"

/// What following one cell's flip costs at least, where a rebuild costs 1 a cell.
enum { WORK_A_FLIP = 64 };

wend_status wend_grid_complete_rules(const wend_map *map, wend_rules *rules, wend_error *error) {
    if (map->lattice.tiling != WEND_SQUARES) {
        if ((rules->moves != 0 && rules->moves != 6) || rules->diagonal != 0)
            return wend_fail(error, WEND_ERROR_ARGUMENT, "a hex grid has 6 moves and no diagonals");
        rules->moves = 6;
        return WEND_OK;
    }
    if (rules->moves != 0 && rules->moves != 4 && rules->moves != 8)
        return wend_fail(error, WEND_ERROR_ARGUMENT, "a square grid has 4 or 8 moves, not %d",
                         rules->moves);
    if (rules->diagonal != 0 && !(rules->diagonal >= 1 && rules->diagonal <= 2))
        return wend_fail(error, WEND_ERROR_ARGUMENT, "a diagonal's length is from 1 to 2, not %g",
                         rules->diagonal);
    rules->moves = rules->moves ? rules->moves : 8;
    rules->diagonal = rules->diagonal != 0 ? rules->diagonal : SQRT2;
    return WEND_OK;
}

static bool keeps_jump_rows(const wend_map *map) {
    return map->lattice.tiling == WEND_SQUARES && map->grid.side_count == 0;
}

void wend_grid_mover_update_plain(wend_mover *mover) {
    const wend_map *map = mover->map;
    mover->grid.moves.plain = map->lattice.tiling == WEND_SQUARES && !map->lattice.wrap_x &&
                              !map->lattice.wrap_y && map->grid.side_count == 0 &&
                              map->network.links.count == 0 && mover->pattern.count == 0;
}

bool wend_grid_mover_init(wend_mover *mover) {
    wend_map *map = mover->map;
    wend_grid_mover *grid = &mover->grid;
    return wend_moves_init(&grid->moves, &map->grid, &map->lattice, &map->memory) &&
           wend_moves_reserve_bodies(&grid->moves, mover->rules.size, &map->memory) &&
           (map->lattice.tiling != WEND_SQUARES ||
            wend_jump_rows_init(&grid->jump_rows, &map->grid.layout, &map->memory)) &&
           wend_grid_chunks_init(mover);
}

void wend_grid_mover_release(wend_mover *mover) {
    wend_map *map = mover->map;
    wend_moves_release(&mover->grid.moves, &map->memory);
    wend_jump_rows_release(&mover->grid.jump_rows, &map->grid.layout, &map->memory);
    wend_grid_chunks_release(mover);
}

static void adopt_rules(wend_mover *mover) {
    const wend_rules *rules = &mover->rules;
    const wend_tiling tiling = mover->map->lattice.tiling;
    wend_grid_mover *grid = &mover->grid;
    grid->moves.size = rules->size;
    grid->moves.allowed = rules->moves == 4 ? STRAIGHT_MOVES : ALL_MOVES;
    grid->moves.corners = rules->moves == 4 ? WEND_CORNERS_AVOID : rules->corners;
    grid->diagonal = tiling == WEND_SQUARES ? rules->diagonal : 1;
    grid->length[0] = LENGTH_ONE;
    grid->length[1] = (uint32_t)length_from_cells(grid->diagonal);
    mover->norm = wend_norm_flat(LENGTH_ONE, rules->moves == 4 ? 2 * LENGTH_ONE : grid->length[1]);
    mover->reach = (wend_site){1, 1, 0};
    mover->max_steps = 8;
    if (tiling != WEND_SQUARES) {
        grid->moves.corners = WEND_CORNERS_SQUEEZE;
        const uint64_t x = tiling_has_rows(tiling) ? LENGTH_ONE / 2 : LENGTH_ONE;
        const uint64_t y = tiling_has_rows(tiling) ? LENGTH_ONE : LENGTH_ONE / 2;
        mover->norm = wend_norm_make((uint64_t[8]){0, x, y, LENGTH_ONE, 0, x, y, LENGTH_ONE});
    }
}

void wend_grid_mover_rebuild(wend_mover *mover) {
    wend_grid_mover *grid = &mover->grid;
    adopt_rules(mover);
    wend_grid_mover_update_plain(mover);
    if (mover_keeps_costs(mover))
        wend_grid_price_bodies(mover, lattice_block(&mover->map->lattice));
    wend_moves_rebuild(&grid->moves, mover->passable);
    if (keeps_jump_rows(mover->map))
        wend_jump_rows_rebuild(&grid->jump_rows, &grid->moves);
    grid->open_count = (uint32_t)wend_grid_open_count(mover);
}

void wend_grid_mover_follow_side(wend_mover *mover, const wend_site cells[2]) {
    wend_grid_mover *grid = &mover->grid;
    wend_grid_mover_update_plain(mover);
    if (mover_owes_rebuild(mover))
        return;
    for (uint32_t i = 0; i < 2; i++) {
        wend_moves_refresh(&grid->moves, block_of(cells[i]));
        wend_grid_chunks_follow_side(mover, cells[i]);
    }
    mover->work += WORK_A_FLIP;
    // The last blocked side has gone, and the jump rows were not kept while there were any.
    if (keeps_jump_rows(mover->map)) {
        wend_jump_rows_rebuild(&grid->jump_rows, &grid->moves);
        mover->work += mover_rebuild_work(mover) / 4;
    }
}

static bool can_enter(const wend_mover *mover, uint32_t cell) {
    const wend_grid *grid = &mover->map->grid;
    if (mover->rules.size > 1)
        return mover->grid.moves.bodies[cell] != 0;
    return mover->passable[grid->terrain[cell]] && !grid_is_covered(grid, cell);
}

static void flip_cell(wend_mover *mover, wend_spot spot, uint32_t cell) {
    wend_grid_mover *grid = &mover->grid;
    mover->work += WORK_A_FLIP;
    if (keeps_jump_rows(mover->map))
        wend_jump_rows_flip(&grid->jump_rows, &grid->moves, spot);
    else
        wend_moves_flip(&grid->moves, cell);
    wend_grid_chunks_flip(mover, spot);
    grid->open_count += moves_is_open(&grid->moves, cell) ? 1 : 0U - 1;
}

/// Flips the cells of `block` that are out of date, until a rebuild would be cheaper. With `dry`,
/// only finds out whether it is.
WEND_INLINE void flip_block(wend_mover *mover, wend_block block, bool dry) {
    const wend_moves *moves = &mover->grid.moves;
    uint64_t flips = 0;
    for (int32_t y = block.min.y; y <= block.max.y; y++) {
        for (int32_t x = block.min.x; x <= block.max.x; x++) {
            uint32_t cell = layout_cell(&moves->layout, (wend_spot){x, y});
            if (can_enter(mover, cell) == moves_is_open(moves, cell))
                continue;
            if (dry && ++flips * WORK_A_FLIP > mover_rebuild_work(mover))
                mover_owe_rebuild(mover);
            if (mover_owes_rebuild(mover))
                return;
            if (!dry)
                flip_cell(mover, (wend_spot){x, y}, cell);
        }
    }
}

void wend_grid_mover_follow(wend_mover *mover, wend_block block) {
    wend_block parts[4] = {block};
    uint32_t count = 1;
    if (mover_keeps_costs(mover))
        count =
            wend_lattice_clip(&mover->map->lattice,
                              (wend_block){site_minus(block.min, mover->body), block.max}, parts);
    for (const wend_block *part = parts; part < parts + count; part++) {
        if (mover_keeps_costs(mover)) {
            mover->work += block_cells(*part);
            wend_grid_price_bodies(mover, *part);
        }
        if (!site_equals(part->min, part->max))
            flip_block(mover, *part, true);
        flip_block(mover, *part, false);
    }
}

uint32_t wend_grid_milli(const wend_view *view, wend_site site) {
    const wend_mover *mover = view->mover;
    if (view->overlay || (mover->rules.size > 1 && mover_owes_rebuild(mover)))
        return wend_grid_body_milli(view, site);
    uint32_t cell = layout_cell(&view->map->grid.layout, spot_of(site));
    return can_enter(mover, cell) ? mover_milli(mover, mover->pricing, cell) : 0;
}

bool wend_grid_may_stand(const wend_mover *mover, wend_block block) {
    const wend_moves *moves = &mover->grid.moves;
    const wend_site sides = block_sides(block);
    if (sides.x > CHUNK_SIDE || sides.y > CHUNK_SIDE)
        return true;
    uint64_t open = 0;
    for (int32_t y = block.min.y; y <= block.max.y; y++)
        open |= read_bits(moves->open, layout_cell(&moves->layout, (wend_spot){block.min.x, y}));
    return (open & ((1ULL << sides.x) - 1)) != 0;
}

int64_t wend_grid_open_count(const wend_mover *mover) {
    if (mover->rules.size == 1)
        return wend_mover_passable_count(mover);
    int64_t count = 0;
    for (uint32_t cell = 0; cell < mover->map->node_count; cell += 64)
        count += count_bits(load_bytes(mover->grid.moves.open + cell / 8));
    return count;
}

static wend_site offset_by(wend_site site, uint32_t d) {
    return site_of(spot_walk(spot_of(site), d, 1));
}

uint32_t wend_grid_legal(const wend_view *view, wend_site site) {
    const wend_moves *moves = &view->mover->grid.moves;
    if (!lattice_on_seam(moves->lattice, site) && !view_disturbs(view, site))
        return moves->legal[layout_cell(&moves->layout, spot_of(site))];
    uint32_t around = 0;
    for (uint32_t d = 0; d < 8; d++)
        if (view_milli(view, lattice_wrap(moves->lattice, offset_by(site, d))))
            around |= 1U << d;
    return wend_moves_from(moves, site, around, moves->size);
}

static uint32_t legal_from(const wend_view *view, wend_site site) {
    return wend_grid_legal(view, site) & view->mover->grid.moves.allowed;
}

/// The directions of the cells that have a step to this one.
static uint32_t legal_into(const wend_view *view, wend_site site) {
    if (view->map->grid.side_count == 0)
        return legal_from(view, site);
    uint32_t sources = 0;
    for (uint32_t d = 0; d < 8; d++) {
        wend_site from = lattice_wrap(&view->map->lattice, offset_by(site, d));
        if (view_milli(view, from))
            sources |= (legal_from(view, from) >> compass_turn(d, 4) & 1U) << d;
    }
    return sources;
}

int32_t wend_grid_steps(const wend_view *view, wend_site site, wend_way way, wend_arc *arcs) {
    const wend_grid_mover *grid = &view->mover->grid;
    const uint32_t own = way == WAY_IN ? wend_grid_milli(view, site) : 0;
    uint32_t legal = way == WAY_OUT ? legal_from(view, site) : legal_into(view, site);
    int32_t count = 0;
    for (; legal; legal &= legal - 1, count++) {
        uint32_t d = lowest_bit(legal);
        wend_site other = lattice_wrap(grid->moves.lattice, offset_by(site, d));
        arcs[count] = arc_make(other, layout_cell(&grid->moves.layout, spot_of(other)),
                               way == WAY_OUT ? wend_grid_milli(view, other) : own,
                               grid->length[d % 2], d % 2 ? grid->diagonal : 1);
        arcs[count].wraps = !site_equals(other, offset_by(site, d));
        arcs[count].runs = !arcs[count].wraps;
    }
    return count;
}
