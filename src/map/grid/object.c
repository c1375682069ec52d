// Objects: each remembers the cells that it was laid over, so taking it off is exact.
#include "map/mover.h"

#include <string.h>

static wend_placed_object *object_in(const wend_map *map, uint32_t slot) {
    return (wend_placed_object *)map->grid.objects.items + slot;
}

static void cover_spans(wend_map *map, const wend_object *shape, const wend_spans *spans,
                        int32_t sign) {
    const uint32_t raw_cost = raw_cost_of(shape->cost);
    for (uint32_t i = 0; i < spans->count; i++) {
        const wend_coord_box box = wend_span_box(&map->lattice, spans->items[i]);
        FOR_EACH_COORD (coord, box)
            wend_grid_cover(map, layout_cell(&map->grid.layout, coord2_of(coord)), raw_cost,
                            shape->solid, sign);
    }
}

/// The log gets one box for them all, which is returned.
static wend_coord_box announce(wend_map *map, const wend_object *shape, const wend_spans *spans,
                               bool cheapens) {
    wend_coord_box bounds = NOWHERE;
    for (uint32_t i = 0; i < spans->count; i++) {
        wend_coord_box box = wend_span_box(&map->lattice, spans->items[i]);
        wend_map_tell_movers(map, box, shape->solid ? EDIT_RESHAPES : 0);
        bounds = coord_box_union(bounds, box);
    }
    if (spans->count > 0)
        wend_change_log_add(&map->log, bounds, cheapens);
    return bounds;
}

/// Takes the object off its cells and lays it over `spans`, which it keeps.
static void shift_object(wend_map *map, wend_placed_object *object, wend_spans spans) {
    cover_spans(map, &object->shape, &spans, 1);
    cover_spans(map, &object->shape, &object->spans, -1);
    object->bounds = announce(map, &object->shape, &spans, false);
    announce(map, &object->shape, &object->spans, true);
    RELEASE(&map->memory, object->spans.items, object->spans.capacity);
    object->spans = spans;
    wend_map_settle(map);
}

const wend_placed_object *wend_objects_find(const wend_map *map, wend_id id) {
    uint32_t slot = map_is(map, WEND_MAP_GRID) ? pool_find(&map->grid.objects, id) : NO_SLOT;
    return slot == NO_SLOT ? NULL : object_in(map, slot);
}

bool wend_object_covers(const wend_placed_object *object, const wend_lattice *lattice,
                        wend_coord coord) {
    const bool columns = tiling_has_columns(lattice->tiling);
    uint32_t low = 0;
    uint32_t high = coord_box_holds(object->bounds, coord) ? object->spans.count : 0;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        wend_coord_box span = wend_span_box(lattice, object->spans.items[middle]);
        if (coord_box_holds(span, coord))
            return true;
        if (columns && span.min.x != coord.x ? span.min.x < coord.x
                                             : coord_precedes(span.min, coord))
            low = middle + 1;
        else
            high = middle;
    }
    return false;
}

static void free_object(wend_map *map, wend_placed_object *object) {
    RELEASE(&map->memory, object->spans.items, object->spans.capacity);
    RELEASE(&map->memory, object->points, (size_t)object->shape.point_count);
}

/// Takes all the memory that adding the object needs.
static wend_status prepare_object(wend_map *map, wend_placed_object *placed) {
    wend_status status = wend_rasterise(map, &placed->shape, &placed->spans);
    if (status != WEND_OK)
        return status;
    map->grid.objects.item_size = sizeof *placed;
    map->grid.objects.ids = IDS_OF_OBJECTS;
    if (!wend_pool_reserve(&map->grid.objects, &map->memory, 1))
        return wend_map_fail_memory(map, "an object");
    if (object_has_points(&placed->shape)) {
        size_t count = (size_t)placed->shape.point_count;
        placed->points = wend_memory_take(&map->memory, count, sizeof *placed->points);
        if (!placed->points)
            return wend_map_fail_memory(map, "an object's points");
        memcpy(placed->points, placed->shape.points, count * sizeof *placed->points);
    }
    placed->shape.points = placed->points;
    return wend_grid_need_covers(map);
}

wend_status wend_grid_add_object(wend_map *map, const wend_object *object, wend_id *id) {
    wend_placed_object placed = {.shape = *object};
    const wend_status status = prepare_object(map, &placed);
    if (status != WEND_OK) {
        free_object(map, &placed);
        return status;
    }
    uint32_t slot = wend_pool_take(&map->grid.objects);
    *object_in(map, slot) = (wend_placed_object){.shape = placed.shape, .points = placed.points};
    shift_object(map, object_in(map, slot), placed.spans);
    if (id)
        *id = pool_id(&map->grid.objects, slot);
    return WEND_OK;
}

uint32_t wend_grid_find_object(const wend_map *map, wend_id id) {
    return pool_find(&map->grid.objects, id);
}

wend_status wend_grid_move_object(wend_map *map, uint32_t slot, wend_vec position, double angle) {
    wend_placed_object moved = {.shape = object_in(map, slot)->shape};
    moved.shape.position = position;
    moved.shape.angle = angle;
    const wend_status status = wend_rasterise(map, &moved.shape, &moved.spans);
    if (status != WEND_OK) {
        free_object(map, &moved);
        return status;
    }
    object_in(map, slot)->shape = moved.shape;
    shift_object(map, object_in(map, slot), moved.spans);
    return WEND_OK;
}

static void remove_object(wend_map *map, uint32_t slot, bool only_free) {
    if (!only_free)
        shift_object(map, object_in(map, slot), (wend_spans){0});
    free_object(map, object_in(map, slot));
    wend_pool_free(&map->grid.objects, slot);
}

wend_status wend_grid_remove_object(wend_map *map, uint32_t slot) {
    remove_object(map, slot, false);
    return WEND_OK;
}

void wend_objects_clear(wend_map *map, bool only_free) {
    for (uint32_t slot = map->grid.objects.used; slot-- > 0;)
        if (pool_holds(&map->grid.objects, slot))
            remove_object(map, slot, only_free);
}
