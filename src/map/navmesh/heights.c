// Tells the floors of a navigation mesh apart, for its surface: which one a position is on, and
// whether two units are on the same one.
#include "map/navmesh/surface.h"

/// A place this many radii from the ground is beside a wall, and not in the air.
#define BESIDE_RADII 1.5

typedef struct floor_search {
    const wend_layer_mesh *layer;
    wend_vec2 point;
    double low, high; ///< The heights that will do.
    double square;
    wend_spot best;
} floor_search;

static void try_nearer_face(void *context, uint32_t face) {
    floor_search *search = context;
    const wend_side_note *note = &search->layer->notes[face];
    if (note->stride == LEVEL_FACE && (note->height < search->low || note->height > search->high))
        return;
    const wend_coord2 at = wend_face_point_near(search->layer, face, search->point);
    const wend_vec2 gap = vec2_minus(plane_vec(at), search->point);
    const double height = layer_height(search->layer, face, plane_vec(at));
    if (vec2_dot(gap, gap) >= search->square || height < search->low || height > search->high)
        return;
    search->best = (wend_spot){face, at};
    search->square = vec2_dot(gap, gap);
}

static wend_spot nearest_spot_between(const wend_layer_mesh *layer, wend_coord2 point, double reach,
                                      double low, double high) {
    floor_search search = {layer, plane_vec(point), low, high, reach * reach, {NO_SIDE, point}};
    wend_layer_each_face_near(layer, search.point, &search.square, try_nearer_face, &search);
    return search.best;
}

wend_spot wend_floor_spot_near(const wend_layer_mesh *layer, wend_coord place, double reach) {
    const wend_spot spot = wend_layer_find(layer, place, USUAL_LEAN);
    const double rise = (layer->above + layer->below) / 2.0;
    return spot.face != NO_SIDE ? spot
                                : nearest_spot_between(layer, coord2_of(place), reach,
                                                       place.z - rise, place.z + rise);
}

wend_spot wend_floor_spot_from(const wend_mover *mover, wend_coord near, wend_coord2 point,
                               double play, int32_t *z) {
    const wend_layer_mesh *layer = &mover->navmesh.bare;
    wend_spot start = wend_floor_spot_near(layer, near, play);
    *z = near.z;
    if (start.face != NO_SIDE) {
        const wend_layer_ray ray = wend_layer_cast(layer, mover->cell_cost, start, point);
        if (ray.wall == NO_SIDE)
            return (wend_spot){ray.face, point};
        const uint32_t face =
            wend_layer_graze(layer, mover->cell_cost, start.at, point, ray.wall, play);
        if (face != NO_SIDE)
            return (wend_spot){face, wend_face_point_near(layer, face, plane_vec(point))};
        *z = (int32_t)layer_height(
            layer, ray.face,
            vec2_plus(plane_vec(start.at), plane_vec(plane_minus(point, start.at)), ray.share));
    }
    return wend_floor_spot_near(layer, (wend_coord){point.x, point.y, *z}, play);
}

bool wend_floor_has_plan_at(const wend_mover *mover, wend_coord *place, int32_t rise) {
    const wend_navmesh *navmesh = &mover->map->navmesh;
    const wend_floor_plan *plan = mover->link_owner
                                      ? build_plan(&navmesh->floors.builds[mover->link_owner - 1],
                                                   tree_tile_at(&navmesh->tree, coord2_of(*place)))
                                      : NULL;
    return plan && wend_floor_plan_snap(plan, place, 2 * SPOT_TOLERANCE, rise);
}

static void try_higher_face(void *context, uint32_t face) {
    floor_search *search = context;
    const wend_coord2 at = wend_face_point_near(search->layer, face, search->point);
    const double height = layer_height(search->layer, face, plane_vec(at));
    if (vec2_distance(plane_vec(at), search->point) > sqrt(search->square) ||
        height <= search->low || height > search->high)
        return;
    search->best = (wend_spot){face, at};
    search->low = height;
}

wend_coord wend_floor_stand(const wend_mover *mover, wend_coord coord, bool falls) {
    const wend_layer_mesh *layer = &mover->navmesh.bare;
    wend_spot spot = wend_layer_find(layer, coord, USUAL_LEAN);
    if (spot.face == NO_SIDE && falls) {
        // It does not fall past a floor whose wall it is beside, or on which an obstacle stands.
        const double reach = BESIDE_RADII * mover_floor_body(mover)->radius;
        floor_search search = {layer,         plane_vec(coord2_of(coord)),
                               -HUGE_VAL,     (double)coord.z + layer->above,
                               reach * reach, spot};
        wend_layer_each_face_near(layer, search.point, &search.square, try_higher_face, &search);
        wend_coord covered = {coord.x, coord.y, coord.z - (layer->below - layer->above) / 2};
        if (wend_floor_has_plan_at(mover, &covered, (layer->below + layer->above) / 2))
            return (wend_coord){coord.x, coord.y, covered.z};
        coord.z = search.best.face == NO_SIDE ? coord.z : spot_place(layer, search.best).z;
        spot = wend_layer_find(layer, coord, USUAL_LEAN);
    }
    coord.z = spot.face == NO_SIDE ? coord.z : spot_place(layer, spot).z;
    return coord;
}

/// How far above another place a unit would be, if it walked straight there. It is NaN if it
/// cannot.
static double height_over(const wend_mover *mover, wend_coord from, wend_coord to) {
    const wend_layer_mesh *layer = &mover->navmesh.bare;
    const wend_spot start = wend_layer_find(layer, from, USUAL_LEAN);
    if (start.face == NO_SIDE)
        return NAN;
    const wend_layer_ray ray = wend_layer_cast(layer, mover->cell_cost, start, coord2_of(to));
    return ray.wall == NO_SIDE ? layer_height(layer, ray.face, plane_vec(coord2_of(to))) - to.z
                               : (double)NAN;
}

bool wend_floor_is_shared(const wend_mover *mover, wend_coord coord, const wend_mover *other_mover,
                          wend_coord other) {
    const wend_floor_body *bodies[2] = {mover_floor_body(mover), mover_floor_body(other_mover)};
    const int32_t rise = abs(coord.z - other.z);
    const int32_t level = min_int(bodies[0]->height, bodies[1]->height) / 2;
    const int32_t lower_height = bodies[coord.z > other.z]->height;
    if (rise <= level ||
        rise >= max_int(lower_height, 3 * (bodies[0]->radius + bodies[1]->radius) / 2))
        return rise <= level;
    // One may be further up the same slope, or on a ramp that passes over the other's head.
    const double overs[2] = {fabs(height_over(mover, coord, other)),
                             fabs(height_over(other_mover, other, coord))};
    return overs[0] <= level || overs[1] <= level ||
           (isnan(overs[0]) && isnan(overs[1]) && rise < lower_height);
}
