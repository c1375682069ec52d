// Creating a grid, and reading and writing its cells.
#include "map/mover.h"
#include "map/raycast.h"

#include <string.h>

static uint32_t grid_node(const wend_map *map, wend_coord coord) {
    return layout_cell(&map->grid.layout, coord2_of(coord));
}

static wend_coord grid_coord(const wend_map *map, uint32_t node) {
    return coord_of(layout_coord2(&map->grid.layout, node));
}

static uint32_t grid_read(const wend_map *map, wend_layer layer, wend_coord coord) {
    const wend_grid *grid = &map->grid;
    uint32_t cell = grid_node(map, coord);
    if (layer == LAYER_TERRAIN)
        return grid->terrain[cell];
    if (layer == LAYER_EXTRA && grid->covers)
        return grid->covers[cell].own;
    const uint32_t *values = layer == LAYER_EXTRA ? grid->extra : grid->data;
    return values ? values[cell] : 0;
}

/// Returns whether anything changed.
static bool write_terrain(wend_map *map, uint32_t cell, wend_terrain terrain) {
    wend_grid *grid = &map->grid;
    wend_census *census = &map->census;
    wend_terrain old = grid->terrain[cell];
    if (old == terrain)
        return false;
    grid->terrain[cell] = terrain;
    if (!grid_is_covered(grid, cell)) {
        census_drop(census, &census->cells[old], 1);
        census_add(census, &census->cells[terrain], 1);
    }
    if (grid->extra && grid->extra[cell]) {
        census_drop(census, &census->extras[old], 1);
        census_add(census, &census->extras[terrain], 1);
    }
    return true;
}

/// Sets a cell's own extra cost, and adds its objects' to that.
static bool write_extra(wend_map *map, uint32_t cell, uint32_t raw_cost) {
    wend_grid *grid = &map->grid;
    wend_census *census = &map->census;
    if (grid->covers) {
        grid->covers[cell].own = raw_cost;
        raw_cost =
            (uint32_t)min_u64(grid->covers[cell].raw_cost + raw_cost, raw_cost_of(WEND_MAX_COST));
    }
    uint32_t old = grid->extra[cell];
    grid->extra[cell] = raw_cost;
    census_resize_extra(census, old, raw_cost, 1);
    if (raw_cost && !old)
        census_add(census, &census->extras[grid->terrain[cell]], 1);
    if (old && !raw_cost)
        census_drop(census, &census->extras[grid->terrain[cell]], 1);
    return old != raw_cost;
}

void wend_grid_cover(wend_map *map, uint32_t cell, uint32_t raw_cost, bool solid, int32_t sign) {
    wend_cover *cover = &map->grid.covers[cell];
    uint32_t *count = &map->census.cells[map->grid.terrain[cell]];
    if (solid && sign > 0 && cover->solids++ == 0)
        census_drop(&map->census, count, 1);
    if (solid && sign < 0 && --cover->solids == 0)
        census_add(&map->census, count, 1);
    cover->raw_cost += (uint64_t)((int64_t)sign * raw_cost);
    write_extra(map, cell, cover->own);
}

static bool need_layer(wend_map *map, uint32_t **layer) {
    if (!*layer)
        *layer = wend_memory_take(&map->memory, map->node_count, sizeof **layer);
    return *layer != NULL;
}

wend_status wend_grid_need_covers(wend_map *map) {
    wend_grid *grid = &map->grid;
    if (grid->covers)
        return WEND_OK;
    if (need_layer(map, &grid->extra))
        grid->covers = wend_memory_take(&map->memory, map->node_count, sizeof *grid->covers);
    for (uint32_t cell = 0; grid->covers && cell < map->node_count; cell++)
        grid->covers[cell].own = grid->extra[cell];
    return grid->covers ? WEND_OK : wend_map_fail_memory(map, "objects");
}

static bool any_nonzero(const wend_values *values, wend_coord_box box) {
    size_t count = values->advance ? (size_t)coord_box_cells(box) : 1;
    size_t i = 0;
    while (i < count && values_at(values, i) == 0)
        i++;
    return i < count;
}

static wend_status grid_write(wend_map *map, wend_coord_box box, const wend_values *values) {
    wend_grid *grid = &map->grid;
    const wend_layer layer = values->layer;
    uint32_t **optional = layer == LAYER_EXTRA ? &grid->extra : &grid->data;
    if (layer != LAYER_TERRAIN && !*optional && !any_nonzero(values, box))
        return WEND_OK;
    if (layer != LAYER_TERRAIN && !need_layer(map, optional))
        return wend_map_fail_memory(map, layer == LAYER_EXTRA ? "extra costs" : "user data");
    bool changed = false;
    bool cheapens = false;
    size_t index = 0;
    for (int32_t y = box.min.y; y <= box.max.y; y++) {
        uint32_t cell = layout_cell(&grid->layout, (wend_coord2){box.min.x, y});
        for (int32_t x = box.min.x; x <= box.max.x; x++, cell++) {
            uint32_t value = values_at(values, index++);
            cheapens = cheapens || (layer == LAYER_TERRAIN
                                        ? wend_map_terrain_is_cheaper(map, grid->terrain[cell],
                                                                      (wend_terrain)value)
                                        : value < grid_read(map, layer, (wend_coord){x, y, 0}));
            if (layer == LAYER_TERRAIN)
                changed |= write_terrain(map, cell, (wend_terrain)value);
            else if (layer == LAYER_EXTRA)
                changed |= write_extra(map, cell, value);
            else
                grid->data[cell] = value;
        }
    }
    if (changed)
        wend_map_announce(map, box,
                          (layer == LAYER_TERRAIN ? EDIT_RESHAPES : 0) |
                              (cheapens ? EDIT_CHEAPENS : 0));
    return WEND_OK;
}

static wend_status grid_open_only(wend_map *map, const wend_place *places, int32_t count) {
    const wend_coord_box all = lattice_box(&map->lattice);
    FOR_EACH_COORD (coord, all)
        write_terrain(map, grid_node(map, coord), WEND_WALL);
    wend_coord coord;
    for (int32_t i = 0; i < count && map_locate(map, places[i], &coord); i++)
        write_terrain(map, grid_node(map, coord), WEND_FLOOR);
    wend_map_announce(map, all, EDIT_RESHAPES | EDIT_CHEAPENS);
    return WEND_OK;
}

static void grid_clear(wend_map *map) {
    static const double zeros = 0;
    const wend_coord_box all = lattice_box(&map->lattice);
    wend_objects_clear(map, false);
    grid_write(map, all, &(wend_values){LAYER_TERRAIN, &(wend_terrain){WEND_FLOOR}, 0});
    grid_write(map, all, &(wend_values){LAYER_EXTRA, &zeros, 0});
    grid_write(map, all, &(wend_values){LAYER_DATA, &(uint32_t){0}, 0});
    wend_grid_fill_height(map, wend_map_bounds(map), 0);
    if (map->grid.side_count > 0) {
        memset(map->grid.sides, 0, map->node_count);
        map->grid.side_count = map->grid.one_way_count = 0;
        wend_map_announce(map, all, EDIT_RESHAPES | EDIT_CHEAPENS);
    }
}

static void grid_release(wend_map *map) {
    wend_grid *grid = &map->grid;
    wend_objects_clear(map, true);
    wend_pool_release(&grid->objects, &map->memory);
    RELEASE(&map->memory, grid->terrain, map->node_count);
    RELEASE(&map->memory, grid->link_ends, bit_row_bytes(map->node_count));
    RELEASE(&map->memory, grid->extra, map->node_count);
    RELEASE(&map->memory, grid->data, map->node_count);
    RELEASE(&map->memory, grid->heights, map->node_count);
    RELEASE(&map->memory, grid->covers, map->node_count);
    RELEASE(&map->memory, grid->sides, map->node_count);
}

static void grid_follow_link(wend_map *map, const wend_coord ends[2]) {
    for (uint32_t i = 0; i < 2; i++)
        assign_bit(map->grid.link_ends, grid_node(map, ends[i]),
                   wend_link_table_find(&map->link_table, ends[i]) != NULL);
    for (wend_mover *mover = map->movers; mover; mover = mover->next)
        wend_grid_mover_update_plain(mover);
}

static bool grid_has_one_way_steps(const wend_mover *mover) {
    return moves_may_be_one_way(&mover->grid.moves);
}

static bool grid_reserve_rules(wend_mover *mover, const wend_rules *rules) {
    return wend_moves_reserve_bodies(&mover->grid.moves, rules->size, &mover->map->memory);
}

static const wend_map_ops grid_map_ops = {
    .type = WEND_MAP_GRID,
    .name = "a grid",
    .is_flat = true,
    .has_move_tables = true,
    .chunk_shift = GRID_CHUNK_SHIFT,
    .node = grid_node,
    .coord = grid_coord,
    .locate = wend_lattice_locate,
    .nearest = wend_lattice_nearest,
    .read = grid_read,
    .write = grid_write,
    .open_only = grid_open_only,
    .add_object = wend_grid_add_object,
    .move_object = wend_grid_move_object,
    .remove_object = wend_grid_remove_object,
    .find_object = wend_grid_find_object,
    .clear = grid_clear,
    .release = grid_release,
    .follow_link = grid_follow_link,
    .has_one_way_steps = grid_has_one_way_steps,
    .complete_rules = wend_grid_complete_rules,
    .mover_init = wend_grid_mover_init,
    .mover_release = wend_grid_mover_release,
    .take_census = wend_grid_mover_take_census,
    .reserve_rules = grid_reserve_rules,
    .rebuild = wend_grid_mover_rebuild,
    .follow = wend_grid_mover_follow,
    .follow_terrain_cost = wend_grid_mover_follow_terrain,
    .pieces = wend_grid_pieces,
    .place_cost = wend_grid_place_cost,
    .single_cell_cost = wend_grid_single_cell_cost,
    .steps = wend_grid_steps,
    .least_terrain_cost = wend_grid_least_terrain_cost,
    .may_stand = wend_grid_may_stand,
    .open_count = wend_grid_open_count,
    .sees = wend_line_sees,
    .line_cost = wend_line_price,
    .surface = wend_grid_surface,
};

static wend_status check_seam(int32_t count, bool shifted, const char *lines, wend_error *error) {
    if (count >= 3 && !(shifted && count % 2))
        return WEND_OK;
    return wend_fail(error, WEND_ERROR_ARGUMENT, "%d %s cannot wrap: it takes at least 3%s", count,
                     lines, shifted ? ", and an even number of these hexes" : "");
}

static wend_status check_grid(const wend_lattice *lattice, const wend_grid_options *options) {
    wend_error *error = options->error;
    wend_coord size = lattice->size;
    if (options->reserved0 || !IS_ZEROED(options->reserved))
        return wend_fail_reserved(error, "wend_grid_options");
    if (options->tiling > WEND_HEX_EVEN_Q)
        return wend_fail(error, WEND_ERROR_ARGUMENT, "%d is not a tiling", options->tiling);
    if (options->first.z != 0)
        return wend_fail(error, WEND_ERROR_ARGUMENT, "a grid's first cell has z 0, not %d",
                         options->first.z);
    if (size.x > 0 && (int64_t)size.x * size.y > WEND_GRID_MAX_CELLS)
        return wend_fail(error, WEND_ERROR_LIMIT,
                         "a grid of %d x %d is too large: the limit is %d a side and %d cells",
                         size.x, size.y, WEND_GRID_MAX_SIDE, WEND_GRID_MAX_CELLS);
    wend_status status = wend_map_check_extent(lattice, WEND_GRID_MAX_SIDE, error);
    if (status == WEND_OK && lattice->wrap_x)
        status = check_seam(size.x, tiling_has_columns(lattice->tiling), "columns", error);
    if (status == WEND_OK && lattice->wrap_y)
        status = check_seam(size.y, tiling_has_rows(lattice->tiling), "rows", error);
    return status;
}

static wend_status init_grid_map(wend_map *map, const void *options) {
    const wend_terrain *terrains = ((const wend_grid_options *)options)->terrains;
    const wend_coord size = map->lattice.size;
    const size_t width = (size_t)size.x;
    wend_grid *grid = &map->grid;
    grid->layout = layout_make(size.x, size.y);
    map->node_count = grid->layout.size;
    grid->terrain = wend_memory_take(&map->memory, map->node_count, sizeof *grid->terrain);
    grid->link_ends = wend_memory_take(&map->memory, bit_row_bytes(map->node_count), 1);
    if (!grid->terrain || !grid->link_ends)
        return wend_fail(&map->error, WEND_ERROR_MEMORY, "no memory for a grid of %d x %d", size.x,
                         size.y);
    if (!terrains)
        map->census.cells[WEND_FLOOR] = (uint32_t)(size.x * size.y);
    for (int32_t y = 0; terrains && y < size.y; y++, terrains += width) {
        memcpy(grid->terrain + layout_cell(&grid->layout, (wend_coord2){0, y}), terrains, width);
        // By runs, since adding to one counter again and again is slow.
        for (size_t x = 0, end = 0; x < width; x = end) {
            while (end < width && terrains[end] == terrains[x])
                end++;
            map->census.cells[terrains[x]] += (uint32_t)(end - x);
        }
    }
    return WEND_OK;
}

wend_map *wend_grid_make(wend_coord size, const wend_grid_options *options, bool bare) {
    const wend_blueprint blueprint = {.ops = &grid_map_ops,
                                      .lattice = {.first = options->first,
                                                  .size = {size.x, size.y, 1},
                                                  .tiling = options->tiling,
                                                  .wrap_x = options->wrap_x,
                                                  .wrap_y = options->wrap_y},
                                      .frame = &options->frame,
                                      .rules = &options->rules,
                                      .allocator = &options->allocator,
                                      .error = options->error,
                                      .init = init_grid_map,
                                      .options = options,
                                      .bare = bare};
    return check_grid(&blueprint.lattice, options) == WEND_OK ? wend_map_create(&blueprint) : NULL;
}

wend_map *wend_grid_create(int32_t width, int32_t height, const wend_grid_options *options) {
    static const wend_grid_options defaults = {0};
    return wend_grid_make((wend_coord){width, height, 1}, options ? options : &defaults, false);
}
