// Fills a local field: by a formula on open ground, and else by a search back from its lead.
#include "crowd/crowd.h"
#include "crowd/save/save.h"

enum {
    /// The lead is two stretches of this many steps ahead when the field is filled.
    STRETCH_STEPS = 11,
    DETOUR_STEPS = 6,
    OPEN_MARGIN = 3,
    MAX_FIELD_NODES = 600,
    /// With more cells than this for each node, a box would take more memory than a table.
    MAX_SPARSENESS = 12,
    /// The cheapest step has to be worth this much in a box's numbers.
    MIN_RESOLUTION = 256,
};

void wend_local_field_release(wend_local_field *field, wend_memory *memory) {
    RELEASE(memory, field->cells, field->capacity);
    wend_table_release(&field->table, memory);
}

static void move_lead(wend_unit *unit) {
    wend_local_field *field = &unit->tile.field;
    const wend_path *path = &unit->walk.kept.path;
    field->tail = field->middle;
    field->middle = field->lead;
    for (int i = 0; i < STRETCH_STEPS; i++)
        wend_path_cursor_next(&field->lead, unit->core.mover, path);
    const int32_t cells = wend_leg_cells(unit->core.mover, path, field->lead.leg);
    double beyond = cells > 0 ? -path->steps[field->lead.leg].cost * field->lead.taken / cells : 0;
    for (int32_t leg = field->lead.leg; leg < path->count; leg++)
        beyond += path->steps[leg].cost;
    field->beyond = beyond > 0 ? fixed_cost_of(beyond) : 0;
    unit->walk.point = field->tail.leg;
}

void wend_local_field_reset(wend_unit *unit) {
    wend_local_field *field = &unit->tile.field;
    local_field_clear(field);
    field->lead = field->middle =
        (wend_path_cursor){.coord = walk_coord(&unit->walk, unit->core.mover->map, 0)};
    field->middle_cost = 0;
    move_lead(unit);
    move_lead(unit);
}

/// Makes the field an empty box of a grid. It takes no more memory than the largest box so far.
static bool begin_box(wend_crowd *crowd, wend_local_field *field, wend_coord_box box) {
    const wend_layout *layout = &crowd->map->grid.layout;
    const uint32_t cells = (uint32_t)coord_box_cells(box);
    if (cells > field->capacity) {
        const uint32_t capacity = (cells + 63) / 64 * 64;
        uint16_t *grown = wend_memory_take(&crowd->memory, capacity, sizeof *grown);
        if (!grown)
            return false;
        RELEASE(&crowd->memory, field->cells, field->capacity);
        field->cells = grown;
        field->capacity = capacity;
    }
    memset(field->cells, 0, cells * sizeof *field->cells);
    field->first = layout_cell(layout, coord2_of(box.min));
    field->span = layout_cell(layout, coord2_of(box.max)) - field->first + 1;
    field->width = (uint32_t)(box.max.x - box.min.x + 1);
    field->stride = layout->stride;
    field->inverse = layout->inverse;
    return true;
}

/// Lists the places of the path from the tail to the lead. Returns their count.
static uint32_t list_stretch(const wend_unit *unit, wend_coord coords[2 * STRETCH_STEPS + 1],
                             bool *has_hops) {
    const wend_local_field *field = &unit->tile.field;
    const wend_path *path = &unit->walk.kept.path;
    wend_path_cursor cursor = field->tail;
    uint32_t count = 0;
    for (; count < 2 * STRETCH_STEPS &&
           (cursor.leg != field->lead.leg || cursor.taken != field->lead.taken);
         wend_path_cursor_next(&cursor, unit->core.mover, path)) {
        coords[count++] = cursor.coord;
        *has_hops |= path->steps[cursor.leg].is_link || path->steps[cursor.leg].wraps;
    }
    coords[count] = field->lead.coord;
    return count + 1;
}

/// Whether every step within a box is legal, and costs the same.
static bool is_open_ground(const wend_crowd *crowd, const wend_mover *mover, wend_coord_box box) {
    const wend_moves *moves = &mover->grid.moves;
    const uint32_t width = (uint32_t)(box.max.x - box.min.x + 1);
    const uint32_t corner = layout_cell(&moves->layout, coord2_of(box.min));
    if (moves->step_rules.apply && wend_ground_is_uneven(moves, box))
        return false;
    if (crowd_has_obstacles(crowd) &&
        wend_line_set_meets(&crowd->obstacles.cells.nearby,
                            (wend_coord_box){box.min, coord_plus(box.max, mover->body)}))
        return false;
    for (int32_t y = box.min.y; y <= box.max.y; y++) {
        const uint32_t row = layout_cell(&moves->layout, (wend_coord2){box.min.x, y});
        // Steps that leave the box do not matter.
        const uint32_t outward = (y == box.min.y ? 0x83U : 0) | (y == box.max.y ? 0x38U : 0);
        uint32_t legal = (moves->legal[row] | 0xE0U | (width == 1 ? 0x0EU : 0)) &
                         (moves->legal[row + width - 1] | 0x0EU | (width == 1 ? 0xE0U : 0));
        for (uint32_t cell = row + 1; cell + 1 < row + width; cell++)
            legal &= moves->legal[cell];
        if (((legal | outward) & ALL_MOVES) != ALL_MOVES)
            return false;
        for (uint32_t cell = row; mover->pricing != PRICED_UNIFORMLY && cell < row + width; cell++)
            if (mover_cell_cost(mover, mover->pricing, cell) !=
                mover_cell_cost(mover, mover->pricing, corner))
                return false;
    }
    return true;
}

static bool fill_open_ground(wend_crowd *crowd, wend_unit *unit, wend_coord_box box) {
    wend_local_field *field = &unit->tile.field;
    const wend_mover *mover = unit->core.mover;
    const wend_coord lead = field->lead.coord;
    const wend_fixed_cost cell_cost = view_cell_cost(&mover->view, lead);
    const wend_fixed_cost straight = cell_cost * LENGTH_ONE;
    const wend_fixed_cost extra =
        cell_cost *
        (min_u64(norm_length(&mover->norm, (wend_coord){1, 1, 0}), 2ULL * LENGTH_ONE) - LENGTH_ONE);
    if (!begin_box(crowd, field, box))
        return false;
    field->area = box;
    field->bound = straight * (uint32_t)(box.max.x - box.min.x + box.max.y - box.min.y + 1);
    field->shift = highest_bit(field->bound >> 14 | 1);
    uint16_t *cell = field->cells;
    for (int32_t y = box.min.y; y <= box.max.y; y++) {
        const uint32_t down = (uint32_t)abs(y - lead.y);
        for (int32_t x = box.min.x; x <= box.max.x; x++) {
            const uint32_t across = (uint32_t)abs(x - lead.x);
            const wend_fixed_cost cost =
                straight * max_uint(across, down) + extra * min_uint(across, down);
            *cell++ = (uint16_t)((cost >> field->shift) + 1);
        }
    }
    crowd_spend(crowd, 4 + (int64_t)coord_box_cells(box) / 32);
    return true;
}

static bool is_kept(const wend_local_node *node, wend_fixed_cost bound) {
    return node->closed || node->g + node->h <= bound;
}

static bool store_search(wend_crowd *crowd, wend_unit *unit) {
    const wend_local_search *search = &crowd->nearby;
    wend_local_field *field = &unit->tile.field;
    wend_fixed_cost most = 0;
    uint32_t count = 0;
    for (const wend_local_node *node = search->nodes; node < search->nodes + search->count;
         node++) {
        if (!is_kept(node, field->bound))
            continue;
        field->area =
            coord_box_union(field->area, coord_box_of(map_coord_to_log(crowd->map, node->coord)));
        most = max_u64(most, node->g);
        count++;
    }
    field->shift = highest_bit(most >> 14 | 1);
    const bool is_box =
        mover_has_move_table(unit->core.mover) &&
        coord_box_cells(field->area) / MAX_SPARSENESS <= count &&
        ((wend_fixed_cost)search->spec.rate * LENGTH_ONE) >> field->shift >= MIN_RESOLUTION;
    field->shift = is_box ? field->shift : highest_bit(most >> 30 | 1);
    if (is_box ? !begin_box(crowd, field, field->area)
               : !wend_table_reserve(&field->table, &crowd->memory, count))
        return false;
    for (const wend_local_node *node = search->nodes; node < search->nodes + search->count;
         node++) {
        const uint32_t number = (uint32_t)(node->g >> field->shift) + 1;
        if (is_kept(node, field->bound) && is_box)
            *local_field_cell(field, node->node) = (uint16_t)number;
        else if (is_kept(node, field->bound))
            wend_table_add(&field->table, node->node, number);
    }
    return true;
}

static wend_fixed_cost field_toll(const void *context, const wend_mover *mover, wend_coord coord,
                                  uint32_t node) {
    const wend_tile_asker *tolls = context;
    const wend_unit *holder =
        tolls->unit->tile.has_slot ? tiles_holder(tolls->crowd, tolls->unit, node) : NULL;
    (void)mover;
    if (holder == tolls->unit || coord_equals(coord, tolls->unit->tile.at))
        return 0;
    return holder && wend_slot_is_anchor(tolls->crowd, tolls->unit, holder)
               ? TOLL_BARRED
               : wend_unit_toll(tolls->crowd, tolls->unit, coord);
}

/// The path's own places are expanded first, so however the search goes on, the field covers them.
static bool fill_by_search(wend_crowd *crowd, wend_unit *unit, const wend_coord *stretch,
                           uint32_t count) {
    wend_local_search *search = &crowd->nearby;
    const wend_mover *mover = unit->core.mover;
    const wend_tile_asker tolls = {crowd, unit};
    uint32_t rate = CELL_COST_MAX;
    for (uint32_t i = 0; i < count; i++)
        rate = min_uint(rate, max_uint(view_cell_cost(&mover->view, stretch[i]), mover->cheapest));
    const wend_local_spec spec = {
        .mover = mover,
        .way = WAY_IN,
        .toward = unit->tile.at,
        .rate = rate,
        .least_link = tile_least_link(mover),
        .toll = unit->tile.has_slot || crowd_has_obstacles(crowd) || unit_overlay(unit) ? field_toll
                                                                                        : NULL,
        .context = &tolls};
    wend_local_search_begin(search, &crowd->memory, &spec, stretch[count - 1]);
    uint32_t seeds[2 * STRETCH_STEPS + 1];
    uint32_t seed_count = 0;
    for (uint32_t index;
         count-- > 0 && (index = wend_local_search_find(search, stretch[count])) != NO_NODE;) {
        seeds[seed_count++] = index;
        wend_local_search_expand(search, &crowd->memory, index);
    }
    const wend_fixed_cost step = map_has_cells(crowd->map) || seed_count < 2
                                     ? (wend_fixed_cost)rate * LENGTH_ONE
                                     : search->nodes[seeds[seed_count - 1]].g / (seed_count - 1);
    const wend_fixed_cost detour = (DETOUR_STEPS * 8 + 1) * min_u64(step / 8, FIXED_COST_MAX / 64);
    wend_fixed_cost bound = FIXED_COST_MAX;
    for (uint32_t here = NO_NODE, index = 0;
         index != NO_NODE && search->expanded < MAX_FIELD_NODES;) {
        here = here == NO_NODE ? wend_local_search_find(search, unit->tile.at) : here;
        bound = here == NO_NODE ? bound
                                : search->nodes[here].g + search->nodes[here].g / 1000000 + detour;
        index = wend_local_search_close(search, bound);
        if (index != NO_NODE)
            wend_local_search_expand(search, &crowd->memory, index);
    }
    while (seed_count-- > 0)
        search->nodes[seeds[seed_count]].closed = true;
    unit->tile.field.bound = min_u64(bound, FIXED_COST_MAX);
    crowd_spend(crowd, 8 + search->expanded);
    return !search->failed && store_search(crowd, unit);
}

static bool fill_local_field(wend_crowd *crowd, wend_unit *unit) {
    const wend_mover *mover = unit->core.mover;
    wend_coord stretch[2 * STRETCH_STEPS + 1];
    bool has_hops = false;
    const uint32_t count = list_stretch(unit, stretch, &has_hops);
    local_field_clear(&unit->tile.field);
    if (!view_cell_cost(&mover->view, stretch[count - 1]))
        return true;
    if (mover_moves_on_squares(mover) && !has_hops && !unit->tile.has_slot) {
        const wend_coord_box box =
            coord_box_overlap(coord_box_grown(coord_box_union(coord_box_of(unit->tile.at),
                                                              coord_box_of(stretch[count - 1])),
                                              (wend_coord){OPEN_MARGIN, OPEN_MARGIN, 0}),
                              lattice_box(&crowd->map->lattice));
        if (coord_box_cells(box) <= 4ULL * MAX_FIELD_NODES &&
            !(unit_overlay(unit) && wend_overlay_meets(unit->terms.overlay, box)) &&
            is_open_ground(crowd, mover, box))
            return fill_open_ground(crowd, unit, box);
    }
    return fill_by_search(crowd, unit, stretch, count);
}

void wend_local_field_renew(wend_crowd *crowd, wend_unit *unit) {
    wend_tile_unit *tile = &unit->tile;
    wend_local_field *field = &tile->field;
    const wend_fixed_cost left = tile->ahead + field->beyond;
    const bool was_filled = field->filled;
    if (local_field_cost(field, tile->node) <= field->middle_cost)
        move_lead(unit);
    if (!fill_local_field(crowd, unit)) {
        local_field_clear(field);
        crowd->short_of_memory = true;
        return;
    }
    const wend_fixed_cost ahead = local_field_cost(field, tile->node);
    const wend_fixed_cost middle =
        local_field_cost(field, crowd->map->ops->node(crowd->map, field->middle.coord));
    field->filled = true;
    field->stale = false;
    field->middle_cost = middle == NOT_IN_FIELD ? 0 : middle;
    if (ahead == NOT_IN_FIELD)
        return;
    tile->ahead = ahead + (1ULL << field->shift) - 1;
    // The estimate of what it has left has changed, which is no progress or setback.
    if (was_filled && unit->least_left < FAR)
        unit->least_left =
            fmax(unit->least_left + ((double)(tile->ahead + field->beyond) - (double)left) /
                                        FIXED_COST_ONE * cell_width(crowd->map),
                 0);
}

static void code_cursor(wend_codec *codec, const wend_unit *unit, wend_path_cursor *cursor) {
    wend_code_i32(codec, &cursor->leg);
    wend_code_i32(codec, &cursor->taken);
    wend_code_own_coord(codec, unit->core.mover->map, &cursor->coord);
    codec_check(codec, cursor->leg >= 0 && cursor->leg < unit->walk.kept.path.count &&
                           cursor->taken >= 0 && cursor->taken < INT32_MAX / 2);
}

/// The pairs go in the order of their keys, since a table's own order depends on its past.
static void code_field_table(wend_codec *codec, wend_crowd *crowd, wend_table *table) {
    uint32_t count = table->count;
    wend_code_count(codec, &count, sizeof(wend_pair));
    if (codec->in &&
        !codec_need(codec, wend_table_reserve(table, &crowd->memory, count), WEND_ERROR_MEMORY))
        return;
    for (int64_t last = -1; count-- > 0 && codec->status == WEND_OK;) {
        wend_pair next = {UINT32_MAX, 0};
        for (uint32_t i = 0; !codec->in && i < table->capacity; i++)
            if (table->pairs[i].value && table->pairs[i].key > last &&
                table->pairs[i].key <= next.key)
                next = table->pairs[i];
        wend_code_u32(codec, &next.key);
        wend_code_u32(codec, &next.value);
        if (codec->in &&
            codec_check(codec, next.key > last && next.value > 0 && next.value <= 1U << 31))
            wend_table_add(table, next.key, next.value);
        last = next.key;
    }
}

void wend_local_field_code(wend_codec *codec, wend_crowd *crowd, wend_unit *unit) {
    wend_local_field *field = &unit->tile.field;
    bool is_box = field->span > 0;
    CODE_BOOLS(codec, &is_box, &field->filled, &field->stale);
    code_cursor(codec, unit, &field->tail);
    code_cursor(codec, unit, &field->middle);
    code_cursor(codec, unit, &field->lead);
    CODE_COSTS(codec, &field->middle_cost, &field->beyond, &field->bound);
    wend_code_u32(codec, &field->shift);
    wend_code_box(codec, &field->area);
    codec_check(codec, field->shift < 64 &&
                           TOO_EXPENSIVE >> field->shift >= (is_box ? 1U << 14 : 1U << 29));
    if (!is_box) {
        code_field_table(codec, crowd, &field->table);
        return;
    }
    if (codec->in && !(codec_check(codec, crowd->map->ops->has_move_tables &&
                                              map_holds(crowd->map, field->area.min) &&
                                              map_holds(crowd->map, field->area.max) &&
                                              !coord_box_is_empty(field->area) &&
                                              coord_box_cells(field->area) <= codec_left(codec)) &&
                       codec_need(codec, begin_box(crowd, field, field->area), WEND_ERROR_MEMORY)))
        return;
    CODE_ARRAY(codec, field->cells, (size_t)coord_box_cells(field->area));
}
