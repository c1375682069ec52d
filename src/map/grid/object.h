// An object as it lies on a grid.
#ifndef WEND_MAP_GRID_OBJECT_H
#define WEND_MAP_GRID_OBJECT_H

#include "map/grid/raster.h"

typedef struct wend_placed_object {
    wend_object shape;
    wend_vec *points; ///< The shape's, or NULL.
    wend_spans spans;
    wend_coord_box bounds; ///< Of the spans.
} wend_placed_object;

static inline bool object_has_points(const wend_object *object) {
    return object->shape == WEND_POLYGON || object->shape == WEND_POLYLINE;
}

// A grid's operations on objects.
wend_status wend_grid_add_object(wend_map *map, const wend_object *object, wend_id *id);
wend_status wend_grid_move_object(wend_map *map, uint32_t slot, wend_vec position, double angle);
wend_status wend_grid_remove_object(wend_map *map, uint32_t slot);
uint32_t wend_grid_find_object(const wend_map *map, wend_id id);

/// NULL if the map has no such object.
const wend_placed_object *wend_objects_find(const wend_map *map, wend_id id);

bool wend_object_covers(const wend_placed_object *object, const wend_lattice *lattice,
                        wend_coord coord);

/// Removes every object. With `only_free`, the cells are left as they are.
void wend_objects_clear(wend_map *map, bool only_free);

#endif
