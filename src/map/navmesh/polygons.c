// Makes shapes of the game's own outlines and polygons.
#include "map/mover.h"

static wend_vec2 ground_point(const wend_map *map, wend_vec position) {
    const wend_vec point = placement_swap(&map->placement, position);
    return (wend_vec2){point.x, point.y};
}

static wend_status check_positions(wend_map *map, const wend_vec *points, int32_t count,
                                   int32_t least, const char *what) {
    // Only an obstacle may have two points.
    if (!map_is(map, WEND_MAP_NAVMESH) || (map_has_floors(map) && least != 2))
        return wend_map_fail_unsupported(map, "outlines or polygons");
    if (count < least || (count > 0 && !points))
        return wend_fail(&map->error, WEND_ERROR_ARGUMENT, "%s needs at least %d points, not %d",
                         what, least, points ? count : 0);
    for (int32_t i = 0; i < count; i++) {
        const wend_vec2 point = ground_point(map, points[i]);
        if (!isfinite(point.x) || !isfinite(point.y) ||
            (map_has_floors(map) && !is_finite_vec(points[i])))
            return wend_fail(&map->error, WEND_ERROR_ARGUMENT, "point %d of %s is not finite", i,
                             what);
    }
    return WEND_OK;
}

static wend_status add_ring(wend_map *map, const wend_vec *points, int32_t count,
                            wend_paint_role role, wend_id *id) {
    const bool is_solid = role == PAINT_SOLID;
    const wend_status status = check_positions(map, points, count, is_solid ? 2 : 3,
                                               is_solid ? "an obstacle" : "an outline");
    if (status != WEND_OK)
        return status;
    wend_vec *flat = wend_memory_take(&map->memory, (size_t)count, sizeof *flat);
    wend_sketch sketch = {.memory = &map->memory, .failed = !flat};
    for (int32_t i = 0; flat && i < count; i++)
        flat[i] = placement_swap(&map->placement, points[i]);
    for (int32_t i = 0; flat && map_has_floors(map) && i < count; i++) {
        sketch.low = i ? min_double(sketch.low, flat[i].z) : flat[i].z;
        sketch.high = i ? max_double(sketch.high, flat[i].z) : flat[i].z;
    }
    const wend_object object = {
        .shape = count > 2 ? WEND_POLYGON : WEND_POLYLINE, .points = flat, .point_count = count};
    if (flat)
        wend_sketch_add_object(&sketch, &object, (wend_paint){.role = role}, map->lattice.shape.x);
    RELEASE(&map->memory, flat, (size_t)count);
    return wend_navmesh_add_sketch(map, &sketch, (wend_vec){0}, 0, id);
}

wend_status wend_navmesh_add_outline(wend_map *map, const wend_vec *points, int32_t count,
                                     wend_id *id) {
    return add_ring(map, points, count, PAINT_GROUND, id);
}

wend_status wend_navmesh_add_obstacle(wend_map *map, const wend_vec *points, int32_t count,
                                      wend_id *id) {
    return add_ring(map, points, count, PAINT_SOLID, id);
}

/// One of the game's polygons.
typedef struct polygon_view {
    const wend_map *map;
    const wend_polygons *all;
    int64_t first;
    int32_t size;
} polygon_view;

static int64_t vertex_index(const polygon_view *polygon, int64_t corner) {
    const int64_t at = polygon->first + corner % polygon->size;
    return polygon->all->indices ? polygon->all->indices[at] : at;
}

static wend_vec2 polygon_point(const polygon_view *polygon, int64_t corner) {
    return ground_point(polygon->map, polygon->all->vertices[vertex_index(polygon, corner)]);
}

static wend_status check_polygon(wend_map *map, const polygon_view *polygon, int32_t number) {
    if (polygon->size < 3)
        return wend_fail(&map->error, WEND_ERROR_ARGUMENT,
                         "polygon %d needs at least 3 vertices, not %d", number, polygon->size);
    for (int32_t i = 0; i < polygon->size; i++)
        if (vertex_index(polygon, i) < 0 || vertex_index(polygon, i) >= polygon->all->vertex_count)
            return wend_fail(&map->error, WEND_ERROR_ARGUMENT,
                             "polygon %d has the vertex %lld, but there are %d", number,
                             (long long)vertex_index(polygon, i), polygon->all->vertex_count);
    return WEND_OK;
}

/// 1 or -1 if the triangles that fan out from its first vertex all wind one way, and else 0.
static int32_t polygon_winding(const polygon_view *polygon) {
    const wend_vec2 first = polygon_point(polygon, 0);
    double left = 0;
    double right = 0;
    for (int32_t i = 1; i + 1 < polygon->size; i++) {
        const double area = vec2_cross(vec2_minus(polygon_point(polygon, i), first),
                                       vec2_minus(polygon_point(polygon, i + 1), first));
        *(area > 0 ? &left : &right) += fabs(area);
    }
    const double quantum = polygon->map->lattice.shape.x;
    return right <= quantum * quantum && right <= left ? 1 : left <= quantum * quantum ? -1 : 0;
}

wend_status wend_navmesh_add_polygons(wend_map *map, const wend_polygons *polygons, wend_id *id) {
    wend_status status =
        check_positions(map, polygons->vertices, polygons->vertex_count, 0, "a mesh");
    if (status == WEND_OK && !IS_ZEROED(polygons->reserved))
        return wend_fail_reserved(&map->error, "wend_polygons");
    if (status == WEND_OK && polygons->polygon_count < 0)
        return wend_fail(&map->error, WEND_ERROR_ARGUMENT, "the count %d is negative",
                         polygons->polygon_count);
    wend_sketch sketch = {.memory = &map->memory};
    // Polygons that wind one way can share a part, in which their common sides then cancel.
    uint32_t shared[TERRAIN_COUNT] = {0};
    polygon_view polygon = {map, polygons, 0, 0};
    for (int32_t i = 0; i < polygons->polygon_count && status == WEND_OK; i++) {
        polygon.first += polygon.size;
        polygon.size = polygons->sizes ? polygons->sizes[i] : 3;
        status = check_polygon(map, &polygon, i);
        if (status != WEND_OK)
            break;
        const wend_paint paint = {PAINT_GROUND, polygons->terrains ? polygons->terrains[i] : 0, 0,
                                  0};
        const int32_t winding = polygon_winding(&polygon);
        if (winding && !shared[paint.terrain])
            shared[paint.terrain] = wend_sketch_add_part(&sketch, paint) + 1;
        const uint32_t part =
            winding ? shared[paint.terrain] - 1 : wend_sketch_add_part(&sketch, paint);
        for (int32_t j = 0; j < polygon.size; j++)
            wend_sketch_add_edge(&sketch, part, polygon_point(&polygon, j + (winding < 0)),
                                 polygon_point(&polygon, j + (winding >= 0)));
    }
    if (status != WEND_OK) {
        wend_sketch_release(&sketch);
        return status;
    }
    wend_sketch_cancel(&sketch);
    return wend_navmesh_add_sketch(map, &sketch, (wend_vec){0}, 0, id);
}
