// Keeps a mover's view of a grid up to date, and lists its steps.
#include "map/arcs.h"
#include "map/grid/irregular.h"

/// What following one cell's flip costs at least, where a rebuild costs 1 a cell.
enum { WORK_A_FLIP = 64 };

/// The same for rewriting the jump rows of one cell.
enum { WORK_A_ROW_CELL = 4 };

wend_status wend_grid_complete_rules(const wend_map *map, wend_rules *rules, wend_error *error) {
    if (wend_check_climbing(rules, error) != WEND_OK)
        return WEND_ERROR_ARGUMENT;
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
    return map->lattice.tiling == WEND_SQUARES;
}

void wend_grid_mover_update_plain(wend_mover *mover) {
    const wend_map *map = mover->map;
    mover->grid.moves.plain = map->lattice.tiling == WEND_SQUARES && !map->lattice.wrap_x &&
                              !map->lattice.wrap_y && map->grid.side_count == 0 &&
                              map->link_table.links.count == 0 && mover->pattern.count == 0 &&
                              !mover->grid.moves.step_rules.apply;
}

void wend_grid_mover_take_census(wend_mover *mover) {
    wend_step_rules_update(mover);
    if (mover_has_step_rules(mover)) {
        mover->pricing = mover->pricing == PRICED_UNIFORMLY ? PRICED_BY_TERRAIN : mover->pricing;
        mover->margin = min_uint(mover->margin, mover->cheapest / FINE_MARGINS + 1);
    }
    if (mover_keeps_costs(mover) && mover->pricing != PRICED_UNIFORMLY)
        mover->pricing = PRICED_BY_BODY;
}

bool wend_grid_mover_init(wend_mover *mover) {
    wend_map *map = mover->map;
    wend_grid_mover *grid = &mover->grid;
    return wend_moves_init(&grid->moves, &map->grid, &map->lattice, &map->memory) &&
           wend_moves_reserve_bodies(&grid->moves, mover->rules.size, &map->memory) &&
           (map->lattice.tiling != WEND_SQUARES ||
            wend_jump_rows_init(&grid->jump_rows, &map->grid.layout, &map->memory)) &&
           wend_grid_chunks_init(mover) && wend_step_rules_inherit(mover);
}

void wend_grid_mover_release(wend_mover *mover) {
    wend_map *map = mover->map;
    wend_moves_release(&mover->grid.moves, &map->memory);
    wend_jump_rows_release(&mover->grid.jump_rows, &map->grid.layout, &map->memory);
    wend_grid_chunks_release(mover);
    wend_step_rules_release(mover);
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
    mover->reach = (wend_coord){1, 1, 0};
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
        wend_grid_price_bodies(mover, lattice_box(&mover->map->lattice));
    wend_moves_rebuild(&grid->moves, mover->passable);
    if (keeps_jump_rows(mover->map)) {
        wend_grid_mark_irregular(mover, lattice_box(&mover->map->lattice));
        wend_jump_rows_rebuild(&grid->jump_rows, &grid->moves);
    }
    grid->open_count = (uint32_t)wend_grid_open_count(mover);
}

WEND_INLINE void repair_rows(wend_grid_mover *grid, wend_coord_box box) {
    const wend_coord sides = coord_box_sides(box);
    wend_jump_rows_repair(&grid->jump_rows, &grid->moves, coord2_of(box.min), sides.x, sides.y);
}

void wend_grid_mover_follow_sides(wend_mover *mover, wend_coord_box cells) {
    wend_grid_mover *grid = &mover->grid;
    const int32_t reach = mover->rules.size + 1;
    const wend_coord_box near = coord_box_grown(cells, (wend_coord){reach, reach, 0});
    wend_grid_mover_update_plain(mover);
    mover->work += WORK_A_FLIP + coord_box_cells(cells);
    if (mover_owes_rebuild(mover))
        return;
    wend_coord_box parts[4];
    const uint32_t count =
        keeps_jump_rows(mover->map) ? wend_lattice_clip(&mover->map->lattice, near, parts) : 0;
    for (uint32_t i = 0; i < count; i++)
        grid->jump_rows.clutter -= jump_rows_clutter_in(&grid->jump_rows, &grid->moves, parts[i]);
    wend_moves_refresh(&grid->moves, cells);
    wend_grid_chunks_follow_sides(mover, cells);
    for (uint32_t i = 0; i < count; i++) {
        wend_grid_mark_irregular(mover, parts[i]);
        grid->jump_rows.clutter += jump_rows_clutter_in(&grid->jump_rows, &grid->moves, parts[i]);
        repair_rows(grid, parts[i]);
    }
}

static bool can_enter(const wend_mover *mover, uint32_t cell) {
    const wend_grid *grid = &mover->map->grid;
    if (mover->rules.size > 1)
        return mover->grid.moves.bodies[cell] != 0;
    return mover->passable[grid->terrain[cell]] && !grid_is_covered(grid, cell);
}

static void flip_cell(wend_mover *mover, wend_coord2 xy, uint32_t cell) {
    wend_grid_mover *grid = &mover->grid;
    mover->work += WORK_A_FLIP;
    wend_moves_flip(&grid->moves, cell);
    wend_grid_chunks_flip(mover, xy);
    grid->open_count += moves_is_open(&grid->moves, cell) ? 1 : 0U - 1;
}

/// The smallest box that holds all the places of `box` that have opened or closed. It stops
/// looking, and schedules a rebuild, if there are so many that a rebuild is cheaper.
WEND_INLINE wend_coord_box find_flips(wend_mover *mover, wend_coord_box box) {
    const wend_moves *moves = &mover->grid.moves;
    wend_coord_box bounds = NOWHERE;
    uint64_t work = mover->work;
    for (int32_t y = box.min.y; y <= box.max.y && work <= mover_rebuild_work(mover); y++) {
        for (int32_t x = box.min.x; x <= box.max.x; x++) {
            const uint32_t cell = layout_cell(&moves->layout, (wend_coord2){x, y});
            if (can_enter(mover, cell) == moves_is_open(moves, cell))
                continue;
            bounds = coord_box_union(bounds, coord_box_of((wend_coord){x, y, 0}));
            work += WORK_A_FLIP;
        }
    }
    if (work > mover_rebuild_work(mover))
        mover_owe_rebuild(mover);
    return bounds;
}

WEND_INLINE void flip_box(wend_mover *mover, wend_coord_box box) {
    const wend_moves *moves = &mover->grid.moves;
    for (int32_t y = box.min.y; y <= box.max.y && !mover_owes_rebuild(mover); y++) {
        for (int32_t x = box.min.x; x <= box.max.x && !mover_owes_rebuild(mover); x++) {
            const uint32_t cell = layout_cell(&moves->layout, (wend_coord2){x, y});
            if (can_enter(mover, cell) != moves_is_open(moves, cell))
                flip_cell(mover, (wend_coord2){x, y}, cell);
        }
    }
}

/// A box with the cells next to it.
static wend_coord_box with_neighbors(const wend_map *map, wend_coord_box box) {
    return coord_box_is_empty(box) ? box
                                   : coord_box_overlap(coord_box_grown(box, (wend_coord){1, 1, 0}),
                                                       lattice_box(&map->lattice));
}

/// Updates the mover for places whose cost, links or openness may have changed.
WEND_INLINE void follow_places(wend_mover *mover, wend_coord_box places) {
    wend_grid_mover *grid = &mover->grid;
    const wend_coord_box flips = find_flips(mover, places);
    if (mover_owes_rebuild(mover) || !keeps_jump_rows(mover->map)) {
        flip_box(mover, flips);
        return;
    }
    const wend_coord_box moved = with_neighbors(mover->map, flips);
    grid->jump_rows.clutter -= jump_rows_clutter_in(&grid->jump_rows, &grid->moves, moved);
    flip_box(mover, flips);
    grid->jump_rows.clutter += jump_rows_clutter_in(&grid->jump_rows, &grid->moves, moved);
    const wend_coord_box changed =
        mover_stays_regular(mover)
            ? moved
            : coord_box_union(moved,
                              wend_grid_mark_irregular(mover, with_neighbors(mover->map, places)));
    mover->work += WORK_A_ROW_CELL * coord_box_cells(changed);
    if (!mover_owes_rebuild(mover) && !coord_box_is_empty(changed))
        repair_rows(grid, changed);
}

void wend_grid_mover_follow(wend_mover *mover, wend_coord_box box) {
    if (mover->grid.moves.step_rules.forbid)
        wend_grid_mover_follow_sides(mover, box);
    if (!mover_keeps_costs(mover)) {
        follow_places(mover, box);
        return;
    }
    wend_coord_box parts[4];
    const uint32_t count = wend_lattice_clip(
        &mover->map->lattice, (wend_coord_box){coord_minus(box.min, mover->body), box.max}, parts);
    for (const wend_coord_box *part = parts; part < parts + count; part++) {
        mover->work += coord_box_cells(*part);
        wend_grid_price_bodies(mover, *part);
        follow_places(mover, *part);
    }
}

/// Whether a terrain's new cost may change which cells cost the same as their neighbours, which
/// jump point search keeps track of.
static bool moves_cost_borders(const wend_mover *mover, wend_terrain terrain,
                               uint32_t old_cell_cost) {
    bool moves = mover->pricing == PRICED_BY_CELL;
    for (uint32_t i = 0; i < mover->present_count; i++) {
        const uint32_t other = mover->cell_cost[mover->present[i]];
        moves |= mover->present[i] != terrain &&
                 (other == old_cell_cost) != (other == mover->cell_cost[terrain]);
    }
    return moves && keeps_jump_rows(mover->map);
}

void wend_grid_mover_follow_terrain(wend_mover *mover, wend_terrain terrain,
                                    uint32_t old_cell_cost) {
    if (!moves_cost_borders(mover, terrain, old_cell_cost))
        return;
    const wend_layout *layout = &mover->map->grid.layout;
    // A big unit's costs have all been worked out again.
    for (int32_t y = 0;
         y < layout->height && !mover_keeps_costs(mover) && !mover_owes_rebuild(mover); y++) {
        const wend_terrain *row =
            mover->map->grid.terrain + layout_cell(layout, (wend_coord2){0, y});
        const wend_terrain *first = memchr(row, terrain, (size_t)layout->width);
        if (!first)
            continue;
        int32_t last = layout->width - 1;
        while (row[last] != terrain)
            last--;
        const wend_coord_box span = {{(int32_t)(first - row), y, 0}, {last, y, 0}};
        mover->work += WORK_A_ROW_CELL * coord_box_cells(span);
        follow_places(mover, span);
    }
}

bool wend_jumping_pays(const wend_mover *mover) {
    const wend_grid_mover *grid = &mover->grid;
    // Among scattered single walls or changes of cost, jumps are so short that A*'s cheaper nodes
    // win. The ratios are those at which the two methods were equally fast on random maps.
    const bool four = grid->moves.allowed == STRAIGHT_MOVES;
    const uint64_t irregular = grid->moves.irregular_count + 2ULL * mover->map->grid.side_count;
    return (uint64_t)grid->jump_rows.clutter * (four ? 5 : 3) + irregular * (four ? 6 : 5) <=
           grid->open_count;
}

uint32_t wend_grid_least_terrain_cost(const wend_mover *mover, wend_coord_box box) {
    const wend_grid *grid = &mover->map->grid;
    uint32_t least = UINT32_MAX;
    for (int32_t y = box.min.y; y <= box.max.y; y++) {
        const uint32_t first = layout_cell(&grid->layout, (wend_coord2){0, y});
        for (uint32_t cell = first + (uint32_t)box.min.x; cell <= first + (uint32_t)box.max.x;
             cell++)
            if (mover->cell_cost[grid->terrain[cell]] - 1 < least - 1 &&
                !grid_is_covered(grid, cell))
                least = mover->cell_cost[grid->terrain[cell]];
    }
    return least;
}

/// False if it is quick to tell that the view's overlay does not affect a place.
static bool may_see_overlay(const wend_view *view, wend_coord coord) {
    if (view_has_cost_layer(view))
        return true;
    return view->mover->rules.size > 1
               ? wend_view_disturbs(view, coord)
               : view->ignored || line_set_may_hold(&view->overlay->nearby, coord);
}

uint32_t wend_grid_place_cost(const wend_view *view, wend_coord coord) {
    const wend_mover *mover = view->mover;
    if ((view->overlay && may_see_overlay(view, coord)) ||
        (mover->rules.size > 1 && mover_owes_rebuild(mover)))
        return wend_grid_body_cost(view, coord);
    uint32_t cell = layout_cell(&view->map->grid.layout, coord2_of(coord));
    return can_enter(mover, cell) ? mover_cell_cost(mover, mover->pricing, cell) : 0;
}

bool wend_grid_may_stand(const wend_mover *mover, wend_coord_box box) {
    const wend_moves *moves = &mover->grid.moves;
    const wend_coord sides = coord_box_sides(box);
    if (sides.x > CHUNK_SIDE || sides.y > CHUNK_SIDE)
        return true;
    uint64_t open = 0;
    for (int32_t y = box.min.y; y <= box.max.y; y++)
        open |= read_bits(moves->open, layout_cell(&moves->layout, (wend_coord2){box.min.x, y}));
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

static wend_coord offset_by(wend_coord coord, uint32_t d) {
    return coord_of(coord2_walk(coord2_of(coord), d, 1));
}

uint32_t wend_grid_legal(const wend_view *view, wend_coord coord) {
    const wend_moves *moves = &view->mover->grid.moves;
    if (!lattice_on_seam(moves->lattice, coord) && !view_disturbs(view, coord))
        return moves->legal[layout_cell(&moves->layout, coord2_of(coord))];
    uint32_t around = 0;
    for (uint32_t d = 0; d < 8; d++)
        if (view_cell_cost(view, lattice_wrap(moves->lattice, offset_by(coord, d))))
            around |= 1U << d;
    return wend_moves_from(moves, coord, around, moves->size);
}

static uint32_t legal_from(const wend_view *view, wend_coord coord) {
    return wend_grid_legal(view, coord) & view->mover->grid.moves.allowed;
}

/// The directions of the cells that have a step to this one.
static uint32_t legal_into(const wend_view *view, wend_coord coord) {
    if (!moves_may_be_one_way(&view->mover->grid.moves))
        return legal_from(view, coord);
    uint32_t sources = 0;
    for (uint32_t d = 0; d < 8; d++) {
        wend_coord from = lattice_wrap(&view->map->lattice, offset_by(coord, d));
        if (view_cell_cost(view, from))
            sources |= (legal_from(view, from) >> compass_turn(d, 4) & 1U) << d;
    }
    return sources;
}

int32_t wend_grid_steps(const wend_view *view, wend_coord coord, wend_way way, wend_arc *arcs) {
    const wend_grid_mover *grid = &view->mover->grid;
    const uint32_t own = way == WAY_IN ? wend_grid_place_cost(view, coord) : 0;
    uint32_t legal = way == WAY_OUT ? legal_from(view, coord) : legal_into(view, coord);
    int32_t count = 0;
    for (; legal; legal &= legal - 1, count++) {
        uint32_t d = lowest_bit(legal);
        wend_coord other = lattice_wrap(grid->moves.lattice, offset_by(coord, d));
        arcs[count] = arc_make(other, layout_cell(&grid->moves.layout, coord2_of(other)),
                               way == WAY_OUT ? wend_grid_place_cost(view, other) : own,
                               grid->length[d % 2], d % 2 ? grid->diagonal : 1);
        arcs[count].wraps = !coord_equals(other, offset_by(coord, d));
        arcs[count].runs = !arcs[count].wraps;
        if (grid->moves.step_rules.apply) {
            const wend_coord offset =
                offset_by((wend_coord){0}, way == WAY_OUT ? d : compass_turn(d, 4));
            arc_surcharge(&arcs[count], wend_step_surcharge(
                                            &grid->moves, way == WAY_OUT ? coord : other, offset));
        }
    }
    return count;
}
