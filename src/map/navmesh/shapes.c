// Adds, moves and removes the shapes of a navigation mesh.
#include "map/mover.h"

static void count_paint(wend_map *map, wend_paint paint, bool comes) {
    wend_census *census = &map->census;
    void (*count)(wend_census *, uint32_t *, uint32_t) = comes ? census_add : census_drop;
    if (paint.role <= PAINT_AREA)
        count(census, &census->cells[paint.terrain], 1);
    if (paint.extra > 0)
        count(census, &map->navmesh.priced_parts, 1);
}

/// Takes the parts from `first` on out of the tree.
static void lift_parts(wend_map *map, uint32_t first, wend_plane_box bounds) {
    wend_tile_tree *tree = &map->navmesh.tree;
    for (uint32_t part = first; part != NO_SLOT; part = tree_part(tree, part)->next)
        tree_part(tree, part)->is_leaving = true;
    wend_tile_tree_strip(tree, bounds);
    for (uint32_t part = first; part != NO_SLOT; part = tree_part(tree, part)->next) {
        count_paint(map, tree_part(tree, part)->paint, false);
        wend_pool_free(&tree->parts, part);
    }
}

wend_vec2 wend_shape_point(const wend_map *map, wend_turn turn, wend_vec2 shift, wend_vec2 own) {
    const wend_vec cell = map->placement.cell;
    return (wend_vec2){shift.x + (own.x * turn.cosine - own.y * turn.sine) / cell.x,
                       shift.y + (own.x * turn.sine + own.y * turn.cosine) / cell.y};
}

wend_status wend_navmesh_fail_range(wend_map *map) {
    return wend_fail(&map->error, WEND_ERROR_LIMIT,
                     "the shape reaches more than %g from the origin: move the mesh's "
                     "origin, or make its precision coarser than %g",
                     WEND_NAVMESH_RANGE * map->lattice.shape.x, map->lattice.shape.x);
}

static int32_t shape_height(const wend_map *map, const wend_placed_shape *shape, double lift) {
    const double height = wend_navmesh_height(map, shape->position) + lift / map->lattice.shape.x;
    return height > -PLANE_LIMIT ? (int32_t)floor(min_double(height, PLANE_LIMIT) + 0.5)
                                 : -PLANE_LIMIT;
}

/// Makes a shape's edges the tree's incoming ones, with the parts of its sketch, and sets its
/// bounds.
static wend_status round_edges(wend_map *map, wend_placed_shape *shape) {
    wend_entries *incoming = &map->navmesh.tree.incoming;
    const wend_turn turn = wend_turn_by(shape->angle);
    const wend_vec2 shift = wend_navmesh_point(map, shape->position);
    incoming->count = 0;
    shape->bottom = shape_height(map, shape, shape->sketch.low);
    shape->top = shape_height(map, shape, shape->sketch.high);
    shape->bounds = EMPTY_PLANE_BOX;
    if (!RESERVE(&map->memory, incoming->items, incoming->capacity, shape->sketch.edge_count))
        return wend_map_fail_memory(map, "a shape");
    for (uint32_t i = 0; i < shape->sketch.edge_count; i++) {
        const wend_sketch_edge *edge = &shape->sketch.edges[i];
        wend_coord2 ends[2];
        for (uint32_t end = 0; end < 2; end++) {
            const wend_vec2 point = wend_shape_point(map, turn, shift, end ? edge->b : edge->a);
            if (!(fabs(point.x) <= WEND_NAVMESH_RANGE && fabs(point.y) <= WEND_NAVMESH_RANGE))
                return wend_navmesh_fail_range(map);
            ends[end] = plane_round(point);
        }
        shape->bounds = plane_box_union(shape->bounds, plane_box_of(ends[0], ends[1]));
        if (!plane_equals(ends[0], ends[1]))
            incoming->items[incoming->count++] = (wend_entry){ends[0], ends[1], edge->part, 0};
    }
    return WEND_OK;
}

/// Puts a shape into the tree as new parts. On failure the tree has the same entries as before.
static wend_status place_shape(wend_map *map, wend_placed_shape *shape, uint32_t slot) {
    wend_tile_tree *tree = &map->navmesh.tree;
    const wend_sketch *sketch = &shape->sketch;
    wend_list *slots = &map->navmesh.shop.stack;
    if (shape->triangles)
        return wend_triangles_place(map, shape, slot);
    const wend_status status = round_edges(map, shape);
    if (status != WEND_OK)
        return status;
    if (!wend_pool_reserve(&tree->parts, &map->memory, sketch->part_count) ||
        !RESERVE(&map->memory, slots->items, slots->capacity, sketch->part_count))
        return wend_map_fail_memory(map, "a shape");
    shape->first_part = NO_SLOT;
    for (uint32_t i = 0; i < sketch->part_count; i++) {
        slots->items[i] = wend_pool_take(&tree->parts);
        *tree_part(tree, slots->items[i]) =
            (wend_part){.paint = sketch->paints[i], .shape = slot, .next = shape->first_part};
        shape->first_part = slots->items[i];
        count_paint(map, sketch->paints[i], true);
    }
    for (uint32_t i = 0; i < tree->incoming.count; i++)
        tree->incoming.items[i].part = slots->items[tree->incoming.items[i].part];
    if (wend_tile_tree_insert(tree))
        return WEND_OK;
    lift_parts(map, shape->first_part, shape->bounds);
    return wend_map_fail_memory(map, "a shape");
}

/// New plans are announced when they are made.
static void announce_shape(wend_map *map, const wend_placed_shape *shape, bool comes) {
    if (shape->triangles)
        return;
    bool cheapens = !comes;
    for (uint32_t i = 0; i < shape->sketch.part_count; i++)
        cheapens |= shape->sketch.paints[i].role <= PAINT_AREA;
    const bool is_empty = shape->bounds.min.x > shape->bounds.max.x;
    const wend_plane_box box = is_empty ? (wend_plane_box){0} : shape->bounds;
    if (map_has_floors(map))
        wend_floors_touch(map, box, false);
    wend_map_announce(map,
                      map_has_floors(map) ? box_at_any_height(box)
                                          : (wend_coord_box){coord_of(box.min), coord_of(box.max)},
                      cheapens ? EDIT_CHEAPENS : 0);
}

/// Settles the map, and explains the first mover's fault.
static wend_status settle_shapes(wend_map *map) {
    wend_map_settle(map);
    return wend_map_check_movers(map);
}

void wend_shape_release(wend_placed_shape *shape) {
    wend_triangles_release(shape->triangles, shape->sketch.memory);
    wend_sketch_release(&shape->sketch);
}

static void drop_shape(wend_map *map, uint32_t slot) {
    wend_placed_shape *shape = navmesh_shape(&map->navmesh, slot);
    if (shape->triangles)
        wend_triangles_lift(map, shape, slot);
    else
        lift_parts(map, shape->first_part, shape->bounds);
    announce_shape(map, shape, false);
    wend_shape_release(shape);
}

wend_status wend_navmesh_add_shape(wend_map *map, wend_placed_shape *shape, wend_id *id) {
    wend_pool *shapes = &map->navmesh.shapes;
    if (shape->sketch.failed || !wend_pool_reserve(shapes, &map->memory, 1)) {
        wend_shape_release(shape);
        return wend_map_fail_memory(map, "a shape");
    }
    const uint32_t slot = wend_pool_take(shapes);
    *navmesh_shape(&map->navmesh, slot) = *shape;
    shape = navmesh_shape(&map->navmesh, slot);
    wend_status status = place_shape(map, shape, slot);
    if (status != WEND_OK) {
        wend_shape_release(shape);
    } else {
        announce_shape(map, shape, true);
        status = settle_shapes(map);
        if (status != WEND_OK)
            drop_shape(map, slot);
    }
    if (status != WEND_OK) {
        wend_pool_put_back(shapes, slot);
        wend_map_settle(map);
    } else if (id) {
        *id = pool_id(shapes, slot);
    }
    return status;
}

wend_status wend_navmesh_add_sketch(wend_map *map, wend_sketch *sketch, wend_vec position,
                                    double angle, wend_id *id) {
    return wend_navmesh_add_shape(
        map, &(wend_placed_shape){.sketch = *sketch, .position = position, .angle = angle}, id);
}

static wend_status move_triangles(wend_map *map, uint32_t slot, wend_vec position, double angle) {
    wend_placed_shape *shape = navmesh_shape(&map->navmesh, slot);
    const wend_placed_shape before = *shape;
    wend_triangles_lift(map, shape, slot);
    shape->position = position;
    shape->angle = angle;
    const wend_status status = wend_triangles_place(map, shape, slot);
    if (status == WEND_OK)
        return settle_shapes(map);
    // Its old tiles still have the room.
    *shape = before;
    wend_triangles_place(map, shape, slot);
    wend_map_settle(map);
    return status;
}

wend_status wend_navmesh_move_shape(wend_map *map, uint32_t slot, wend_vec position, double angle) {
    wend_placed_shape *shape = navmesh_shape(&map->navmesh, slot);
    if (shape->triangles)
        return move_triangles(map, slot, position, angle);
    wend_placed_shape moved = {.sketch = shape->sketch, .position = position, .angle = angle};
    const wend_status status = place_shape(map, &moved, slot);
    if (status != WEND_OK) {
        wend_map_settle(map);
        return status;
    }
    lift_parts(map, shape->first_part, shape->bounds);
    announce_shape(map, shape, false);
    *shape = moved;
    announce_shape(map, shape, true);
    return settle_shapes(map);
}

wend_status wend_navmesh_remove_shape(wend_map *map, uint32_t slot) {
    drop_shape(map, slot);
    wend_pool_free(&map->navmesh.shapes, slot);
    return settle_shapes(map);
}

static wend_status add_painted(wend_map *map, const wend_object *object, wend_paint paint,
                               wend_id *id) {
    if (map_has_floors(map) && !(object->size.z >= 0 && isfinite(object->size.z)))
        return wend_fail(&map->error, WEND_ERROR_ARGUMENT,
                         "an object's height cannot be %g: it must be finite and not negative",
                         object->size.z);
    wend_sketch sketch = {.memory = &map->memory, .high = map_has_floors(map) ? object->size.z : 0};
    paint.extra = object->solid ? 0 : cell_cost_from_raw(raw_cost_of(object->cost));
    wend_sketch_add_object(&sketch, object, paint, map->lattice.shape.x);
    return wend_navmesh_add_sketch(map, &sketch, object->position, object->angle, id);
}

wend_status wend_navmesh_add_object(wend_map *map, const wend_object *object, wend_id *id) {
    return add_painted(map, object, (wend_paint){.role = object->solid ? PAINT_SOLID : PAINT_COST},
                       id);
}

wend_status wend_navmesh_add_area(wend_map *map, const wend_object *shape, wend_terrain terrain,
                                  int32_t priority, wend_id *id) {
    if (!map_is(map, WEND_MAP_NAVMESH))
        return wend_map_fail_unsupported(map, "areas");
    if (shape->solid)
        return wend_fail(&map->error, WEND_ERROR_ARGUMENT,
                         "an area cannot be solid: add it as an object, or give it WEND_WALL");
    const wend_status status = wend_object_check(shape, &map->error);
    return status == WEND_OK
               ? add_painted(map, shape, (wend_paint){PAINT_AREA, terrain, priority, 0}, id)
               : status;
}
