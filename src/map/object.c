// Checks the calls of <wend/object.h>, and hands them to the kind of map.
#include "map/mover.h"

static wend_status check_points(const wend_object *object, wend_error *error) {
    int32_t least = object->shape == WEND_POLYGON ? 3 : 2;
    if (!object->points || object->point_count < least ||
        object->point_count > WEND_OBJECT_MAX_POINTS)
        return wend_fail(error, WEND_ERROR_ARGUMENT, "a %s has from %d to %d points, not %d",
                         least == 3 ? "polygon" : "polyline", least, WEND_OBJECT_MAX_POINTS,
                         object->points ? object->point_count : 0);
    for (int32_t i = 0; i < object->point_count; i++)
        if (!isfinite(object->points[i].x) || !isfinite(object->points[i].y))
            return wend_fail(error, WEND_ERROR_ARGUMENT, "point %d of the object is not finite", i);
    return WEND_OK;
}

wend_status wend_object_check(const wend_object *object, wend_error *error) {
    const double lengths[4] = {object->size.x, object->size.y, object->radius, object->margin};
    if (!IS_ZEROED(object->reserved0) || object->reserved1 || !IS_ZEROED(object->reserved))
        return wend_fail_reserved(error, "wend_object");
    if (object->shape < WEND_RECTANGLE || object->shape > WEND_POLYLINE)
        return wend_fail(error, WEND_ERROR_ARGUMENT, "%d is not a shape", object->shape);
    if (!(object->cost >= 0 && object->cost <= WEND_MAX_COST))
        return wend_fail(error, WEND_ERROR_ARGUMENT,
                         "an object cannot cost %g: a cost is from 0 to %g, or the object is solid",
                         object->cost, WEND_MAX_COST);
    if (!is_finite_vec(object->position) || !isfinite(object->angle))
        return wend_fail(error, WEND_ERROR_ARGUMENT,
                         "an object's position and angle must be finite");
    for (int i = 0; i < 4; i++)
        if (!(lengths[i] >= 0 && isfinite(lengths[i])))
            return wend_fail(error, WEND_ERROR_ARGUMENT,
                             "an object's %s cannot be %g: it must be finite and not negative",
                             i < 2    ? "size"
                             : i == 2 ? "radius"
                                      : "margin",
                             lengths[i]);
    return object_has_points(object) ? check_points(object, error) : WEND_OK;
}

wend_status wend_object_add(wend_map *map, const wend_object *object, wend_id *id) {
    if (!map->ops->add_object)
        return wend_map_fail_unsupported(map, "objects");
    const wend_status status = wend_object_check(object, &map->error);
    return status == WEND_OK ? map->ops->add_object(map, object, id) : status;
}

static wend_status find_object(wend_map *map, wend_id id, uint32_t *slot) {
    if (!map->ops->find_object)
        return wend_map_fail_unsupported(map, "objects");
    *slot = map->ops->find_object(map, id);
    if (*slot != NO_SLOT)
        return WEND_OK;
    return wend_fail(&map->error, WEND_ERROR_NOT_FOUND,
                     "%llu is not an object of this map, or has been removed",
                     (unsigned long long)id);
}

wend_status wend_object_move(wend_map *map, wend_id object, wend_vec position, double angle) {
    uint32_t slot = NO_SLOT;
    wend_status status = find_object(map, object, &slot);
    if (status == WEND_OK)
        status =
            wend_object_check(&(wend_object){.position = position, .angle = angle}, &map->error);
    return status == WEND_OK ? map->ops->move_object(map, slot, position, angle) : status;
}

wend_status wend_object_remove(wend_map *map, wend_id object) {
    uint32_t slot = NO_SLOT;
    const wend_status status = find_object(map, object, &slot);
    return status == WEND_OK ? map->ops->remove_object(map, slot) : status;
}
