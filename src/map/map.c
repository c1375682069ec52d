// Creates and destroys any kind of map, and answers the queries that are the same for all kinds.
#include "map/map.h"

#include "map/mover.h"

#include <stdio.h>

wend_status wend_map_check_extent(const wend_lattice *lattice, int32_t max_side,
                                  wend_error *error) {
    const int32_t sides[3] = {lattice->size.x, lattice->size.y, lattice->size.z};
    const int32_t firsts[3] = {lattice->first.x, lattice->first.y, lattice->first.z};
    for (int i = 0; i < 3; i++) {
        if (sides[i] < 1)
            return wend_fail(error, WEND_ERROR_ARGUMENT, "a map that is %d along %c has no cells",
                             sides[i], 'x' + i);
        if (sides[i] > max_side)
            return wend_fail(error, WEND_ERROR_LIMIT,
                             "a map that is %d along %c is too large: the limit is %d a side",
                             sides[i], 'x' + i, max_side);
        if (firsts[i] > INT32_MAX - (sides[i] - 1))
            return wend_fail(error, WEND_ERROR_LIMIT,
                             "%d cells from %c = %d run past 32-bit coordinates", sides[i], 'x' + i,
                             firsts[i]);
    }
    return WEND_OK;
}

static bool fit_log(wend_map *map) {
    const bool room = wend_change_log_fit(&map->log, &map->memory, map->node_count);
    if (!room)
        wend_map_fail_memory(map, "a map");
    return room;
}

wend_map *wend_map_create(const wend_blueprint *blueprint) {
    wend_memory memory;
    if (wend_memory_init(&memory, blueprint->allocator, blueprint->error) != WEND_OK)
        return NULL;
    wend_map *map = wend_memory_take(&memory, 1, sizeof *map);
    if (!map) {
        wend_fail(blueprint->error, WEND_ERROR_MEMORY, "no memory for a map");
        return NULL;
    }
    map->memory = memory;
    map->ops = blueprint->ops;
    map->lattice = blueprint->lattice;
    map->lattice.shape = (wend_vec){1, 1, 1};
    wend_link_table_init(&map->link_table, blueprint->ops, map->lattice.size);
    if (wend_placement_init(&map->placement, blueprint->frame, &map->lattice, map->ops->is_flat,
                            &map->error) == WEND_OK &&
        blueprint->init(map, blueprint->options) == WEND_OK && fit_log(map) &&
        (blueprint->bare || wend_mover_create(map, blueprint->rules)))
        return map;
    if (blueprint->error)
        *blueprint->error = map->error;
    wend_map_destroy(map);
    return NULL;
}

void wend_map_destroy(wend_map *map) {
    if (!map)
        return;
    while (map->movers)
        wend_mover_release(map->movers);
    map->ops->release(map);
    RELEASE(&map->memory, map->log.changes, map->log.capacity);
    wend_link_table_release(&map->link_table, &map->memory);
    wend_memory_give(&map->memory, map, 1, sizeof *map);
}

wend_map_type wend_map_type_of(const wend_map *map) {
    return map->lattice.tiling == WEND_SQUARES ? map->ops->type : WEND_MAP_HEX;
}

const char *wend_map_error(const wend_map *map) {
    return map->error.message;
}

size_t wend_map_bytes(const wend_map *map) {
    size_t bytes = map->memory.bytes;
    for (const wend_mover *mover = map->movers; mover; mover = mover->next)
        bytes += mover->index ? mover->index_ops->bytes(mover->index) : 0;
    return bytes;
}

uint64_t wend_map_revision(const wend_map *map) {
    return map->log.revision;
}

wend_box wend_map_bounds(const wend_map *map) {
    if (map->ops->bounds)
        return map->ops->bounds(map);
    if (map->ops->is_unbounded)
        return (wend_box){{INT32_MIN, INT32_MIN, INT32_MIN}, {INT32_MAX, INT32_MAX, INT32_MAX}};
    if (!map_has_lattice(map))
        return wend_rect(0, 0, (int32_t)map->node_count - 1, 0);
    return (wend_box){map->lattice.first, map_place(map, lattice_box(&map->lattice).max)};
}

bool wend_map_contains(const wend_map *map, wend_place place) {
    wend_coord coord;
    return map_locate(map, place, &coord);
}

wend_label wend_map_label(const wend_map *map, wend_place place) {
    wend_label label;
    const char *name = map->ops->place_name ? map->ops->place_name(map, place) : NULL;
    const wend_vec at = map->ops->is_continuous
                            ? placement_swap(&map->placement, wend_map_to_world(map, place))
                            : (wend_vec){0};
    if (name)
        snprintf(label.text, sizeof label.text, "'%.60s'", name);
    else if (map_has_floors(map))
        snprintf(label.text, sizeof label.text, "%.8g,%.8g,%.8g", at.x,
                 map->placement.y_up ? at.z : at.y, map->placement.y_up ? at.y : at.z);
    else if (map->ops->is_continuous)
        snprintf(label.text, sizeof label.text, "%.8g,%.8g", at.x, at.y);
    else if (place.z != 0 || map->ops->has_heights)
        snprintf(label.text, sizeof label.text, "%d,%d,%d", place.x, place.y, place.z);
    else
        snprintf(label.text, sizeof label.text, "%d,%d", place.x, place.y);
    return label;
}

wend_status wend_map_fail_off(const wend_map *map, wend_error *error, const char *role,
                              wend_place place) {
    wend_label label = wend_map_label(map, place);
    if (map->ops->has_edges)
        return wend_fail(error, WEND_ERROR_OFF_MAP,
                         "%s %s is not a node of the graph, or has been removed", role, label.text);
    if (place.z != 0 && map->ops->is_flat)
        return wend_fail(error, WEND_ERROR_OFF_MAP, "%s %s is off the map, which is flat", role,
                         label.text);
    if (map->ops->is_continuous)
        return wend_fail(error, WEND_ERROR_OFF_MAP,
                         "%s is not a number, or is out of the mesh's range", role);
    wend_box bounds = wend_map_bounds(map);
    wend_label min = wend_map_label(map, bounds.min);
    wend_label max = wend_map_label(map, bounds.max);
    return wend_fail(error, WEND_ERROR_OFF_MAP, "%s %s is off the map, which runs from %s to %s",
                     role, label.text, min.text, max.text);
}

wend_status wend_map_fail_unsupported(wend_map *map, const char *feature) {
    const char *name = map->lattice.tiling == WEND_SQUARES ? map->ops->name : "a hex grid";
    return wend_fail(&map->error, WEND_ERROR_UNSUPPORTED, "%s cannot have %s", name, feature);
}

wend_status wend_map_fail_memory(wend_map *map, const char *what) {
    return wend_fail(&map->error, WEND_ERROR_MEMORY, "no memory for %s", what);
}

static uint32_t read_layer(const wend_map *map, wend_layer layer, wend_place place,
                           uint32_t outside) {
    wend_coord coord;
    return map_locate(map, place, &coord) ? map->ops->read(map, layer, coord) : outside;
}

wend_terrain wend_map_terrain(const wend_map *map, wend_place place) {
    return (wend_terrain)read_layer(map, LAYER_TERRAIN, place, WEND_WALL);
}

double wend_map_extra_cost(const wend_map *map, wend_place place) {
    return (double)read_layer(map, LAYER_EXTRA, place, 0) / RAW_COST_ONE;
}

uint32_t wend_map_data(const wend_map *map, wend_place place) {
    return read_layer(map, LAYER_DATA, place, 0);
}

void *wend_map_make_owner(const wend_map *map, const wend_create_options *options, size_t size,
                          size_t memory_offset, const char *what) {
    static const wend_create_options defaults = {0};
    options = options ? options : &defaults;
    if (!IS_ZEROED(options->reserved0) || !IS_ZEROED(options->reserved)) {
        wend_fail_reserved(options->error, "wend_create_options");
        return NULL;
    }
    bool own = options->allocator.allocate || options->allocator.release;
    wend_memory memory;
    if (wend_memory_init(&memory, own ? &options->allocator : &map->memory.allocator,
                         options->error) != WEND_OK)
        return NULL;
    uint8_t *owner = wend_memory_take(&memory, 1, size);
    if (owner)
        memcpy(owner + memory_offset, &memory, sizeof memory);
    else
        wend_fail(options->error, WEND_ERROR_MEMORY, "no memory for %s", what);
    return owner;
}
