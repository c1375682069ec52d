// Creating a volume, and reading and writing its cells.
#include "map/mover.h"
#include "map/raycast.h"

static uint32_t volume_node(const wend_map *map, wend_coord coord) {
    return bricks_node(&map->volume[LAYER_TERRAIN], coord);
}

static wend_coord volume_coord(const wend_map *map, uint32_t node) {
    return bricks_coord(&map->volume[LAYER_TERRAIN], node);
}

static uint32_t volume_read(const wend_map *map, wend_layer layer, wend_coord coord) {
    return bricks_read(&map->volume[layer], layer, coord);
}

/// The only edit that is known to make nothing cheaper is a fill with a terrain that no mover can
/// enter.
static uint32_t effects_of(const wend_map *map, const wend_values *values) {
    if (values->layer != LAYER_TERRAIN)
        return EDIT_CHEAPENS;
    bool cheapens = values->advance != 0;
    for (const wend_mover *mover = map->movers; mover; mover = mover->next)
        cheapens |= mover->passable[values_at(values, 0)];
    return EDIT_RESHAPES | (cheapens ? EDIT_CHEAPENS : 0);
}

static wend_status volume_write(wend_map *map, wend_coord_box box, const wend_values *values) {
    int64_t changed =
        wend_bricks_write(&map->volume[values->layer], &map->memory, box, values, &map->census);
    if (changed > 0 && values->layer != LAYER_DATA)
        wend_map_announce(map, box, effects_of(map, values));
    return changed < 0 ? wend_map_fail_memory(map, "the volume's cells") : WEND_OK;
}

int64_t wend_volume_stamp(wend_map *map, const wend_stencil *stencil, wend_terrain terrain) {
    const wend_values value = {LAYER_TERRAIN, &terrain, 0};
    const int64_t changed =
        wend_bricks_stamp(&map->volume[LAYER_TERRAIN], &map->memory, stencil, &value, &map->census);
    if (changed > 0)
        wend_map_announce(map, stencil->box, effects_of(map, &value));
    return changed;
}

static void count_all_as(const wend_map *map, wend_census *census, wend_terrain terrain) {
    memset(census->cells, 0, sizeof census->cells);
    census->cells[terrain] = (uint32_t)coord_box_cells(lattice_box(&map->lattice));
    census->changed = true;
}

/// Builds the new terrain separately, so that a failure changes nothing.
static wend_status volume_open_only(wend_map *map, const wend_place *places, int32_t count) {
    const wend_values floor = {LAYER_TERRAIN, &(wend_terrain){WEND_FLOOR}, 0};
    wend_census census = map->census;
    wend_bricks fresh;
    wend_bricks_init(&fresh, LAYER_TERRAIN, map->lattice.size);
    count_all_as(map, &census, WEND_WALL);
    bool room = wend_bricks_reset(&fresh, &map->memory, WEND_WALL);
    wend_coord coord;
    for (int32_t i = 0; room && i < count && map_locate(map, places[i], &coord); i++)
        room = wend_bricks_write(&fresh, &map->memory, coord_box_of(coord), &floor, &census) >= 0;
    wend_bricks_release(room ? &map->volume[LAYER_TERRAIN] : &fresh, &map->memory);
    if (!room)
        return wend_map_fail_memory(map, "the volume's cells");
    map->volume[LAYER_TERRAIN] = fresh;
    map->census = census;
    wend_map_announce(map, lattice_box(&map->lattice), EDIT_RESHAPES | EDIT_CHEAPENS);
    return WEND_OK;
}

static void volume_clear(wend_map *map) {
    wend_bricks_reset(&map->volume[LAYER_TERRAIN], &map->memory, WEND_FLOOR);
    wend_bricks_release(&map->volume[LAYER_EXTRA], &map->memory);
    wend_bricks_release(&map->volume[LAYER_DATA], &map->memory);
    map->census = (wend_census){0};
    count_all_as(map, &map->census, WEND_FLOOR);
    wend_map_announce(map, lattice_box(&map->lattice), EDIT_RESHAPES | EDIT_CHEAPENS);
}

static void volume_release(wend_map *map) {
    for (wend_layer layer = 0; layer < LAYER_COUNT; layer++)
        wend_bricks_release(&map->volume[layer], &map->memory);
}

static const wend_map_ops volume_map_ops = {
    .type = WEND_MAP_VOLUME,
    .name = "a volume",
    .has_heights = true,
    .is_sparse = true,
    .chunk_shift = VOLUME_CHUNK_SHIFT,
    .node = volume_node,
    .coord = volume_coord,
    .locate = wend_lattice_locate,
    .nearest = wend_lattice_nearest,
    .read = volume_read,
    .write = volume_write,
    .open_only = volume_open_only,
    .clear = volume_clear,
    .release = volume_release,
    .complete_rules = wend_volume_complete_rules,
    .default_cost = volume_first_cost,
    .mover_init = wend_volume_mover_init,
    .mover_release = wend_volume_release_pieces,
    .rebuild = wend_volume_mover_rebuild,
    .pieces = wend_volume_pieces,
    .place_cost = wend_volume_place_cost,
    .single_cell_cost = volume_single_cell_cost,
    .steps = wend_volume_steps,
    .more_steps = wend_walker_steps,
    .least_terrain_cost = wend_volume_least_terrain_cost,
    .may_stand = wend_volume_may_stand,
    .open_count = wend_volume_open_count,
    .sees = wend_line_sees,
    .line_cost = wend_line_price,
};

static wend_status init_volume_map(wend_map *map, const void *context) {
    enum { MAX_STRETCH = 64 };
    const wend_volume_options *options = context;
    const wend_coord size = map->lattice.size;
    const wend_vec cell = {map->placement.cell.x, fabs(map->placement.cell.y),
                           map->placement.cell.z};
    if (!IS_ZEROED(options->reserved0) || !IS_ZEROED(options->reserved))
        return wend_fail_reserved(&map->error, "wend_volume_options");
    if ((int64_t)max_int(size.x, 8) * max_int(size.y, 8) * max_int(size.z, 8) >
        WEND_VOLUME_MAX_CELLS)
        return wend_fail(&map->error, WEND_ERROR_LIMIT,
                         "a volume of %d x %d x %d is too large: the limit is %d cells", size.x,
                         size.y, size.z, WEND_VOLUME_MAX_CELLS);
    if (fmax(cell.x, fmax(cell.y, cell.z)) > MAX_STRETCH * fmin(cell.x, fmin(cell.y, cell.z)))
        return wend_fail(&map->error, WEND_ERROR_ARGUMENT,
                         "a cell of %g x %g x %g has one side more than %d times another", cell.x,
                         cell.y, cell.z, MAX_STRETCH);
    map->lattice.shape = (wend_vec){1, cell.y / cell.x, cell.z / cell.x};
    for (wend_layer layer = 0; layer < LAYER_COUNT; layer++)
        wend_bricks_init(&map->volume[layer], layer, size);
    map->node_count = map->volume[LAYER_TERRAIN].count * BRICK_NODES;
    count_all_as(map, &map->census, options->terrain);
    return wend_bricks_reset(&map->volume[LAYER_TERRAIN], &map->memory, options->terrain)
               ? WEND_OK
               : wend_map_fail_memory(map, "a volume");
}

wend_map *wend_volume_make(wend_coord size, const wend_volume_options *options, bool bare) {
    const wend_blueprint blueprint = {.ops = &volume_map_ops,
                                      .lattice = {.first = options->first, .size = size},
                                      .frame = &options->frame,
                                      .rules = &options->rules,
                                      .allocator = &options->allocator,
                                      .error = options->error,
                                      .init = init_volume_map,
                                      .options = options,
                                      .bare = bare};
    if (wend_map_check_extent(&blueprint.lattice, WEND_VOLUME_MAX_SIDE, options->error) != WEND_OK)
        return NULL;
    return wend_map_create(&blueprint);
}

wend_map *wend_volume_create(int32_t size_x, int32_t size_y, int32_t size_z,
                             const wend_volume_options *options) {
    static const wend_volume_options defaults = {0};
    return wend_volume_make((wend_coord){size_x, size_y, size_z}, options ? options : &defaults,
                            false);
}
