// Visits the nearest point of each face, from a position outward.
#include "map/nearest.h"

#include "map/mover.h"

typedef struct nearest_faces {
    wend_nearest *nearest;
    const wend_layer_mesh *layer;
    wend_vec2 point;
    double z;
    double scale;  ///< From a square in quanta to one of the visitor's.
    double square; ///< In quanta.
    double reach;  ///< The visitor's first bound.
    bool ranks;    ///< It prefers the floor under the position.
} nearest_faces;

/// What the height of some ground adds to its rank. A fall counts for little, however long it is.
static double weigh_rise(const wend_layer_mesh *layer, double rise) {
    const double height = (double)layer->above + layer->below;
    const double fall = fabs(rise);
    const double near = min_double(fall, height);
    return rise > layer->above
               ? rise * rise + height * height
               : 0.15 * near * near + 0.2 * height * height * fall / (fall + 10 * height);
}

static void offer_spot(nearest_faces *faces, wend_spot spot) {
    wend_nearest *nearest = faces->nearest;
    const wend_layer_mesh *layer = faces->layer;
    const wend_coord place = spot_place(layer, spot);
    const wend_vec2 gap = vec2_minus(plane_vec(spot.at), faces->point);
    // A position on the mesh is at no distance from it, however it is rounded.
    const bool is_under = plane_equals(spot.at, plane_round(faces->point));
    const double across = is_under ? 0 : vec2_dot(gap, gap);
    const double rise = layer->below && fabs(place.z - faces->z) > 1 ? place.z - faces->z : 0;
    const double square = (across + rise * rise) * faces->scale;
    const bool stands = is_under && rise <= layer->above && rise > -layer->below;
    const double rank = !faces->ranks ? square
                        : stands      ? 0
                                      : (across + weigh_rise(layer, rise)) * faces->scale;
    if (square <= faces->reach && rank <= nearest->bound)
        nearest->visit(nearest, place, rank);
    faces->square =
        nearest->bound < 0 ? -1 : min_double(nearest->bound, faces->reach) / faces->scale + 1;
}

static void offer_face(void *context, uint32_t face) {
    nearest_faces *faces = context;
    offer_spot(faces, (wend_spot){face, wend_face_point_near(faces->layer, face, faces->point)});
}

void wend_navmesh_nearest(const wend_map *map, wend_nearest *nearest) {
    const double scale = nearest->scale.x * nearest->scale.x;
    nearest_faces faces = {.nearest = nearest,
                           .layer = walked_layer(&nearest->mover->navmesh),
                           .point = {nearest->point.x - 0.5, nearest->point.y - 0.5},
                           .z = nearest->point.z - 0.5,
                           .scale = scale,
                           .square = nearest->bound / scale + 1,
                           .reach = nearest->bound,
                           .ranks = map_has_floors(map) && !nearest->is_straight};
    if (faces.ranks) {
        nearest->bound = HUGE_VAL;
        // This is the usual case, and it leaves the visitor with little more to want.
        const wend_coord2 at = plane_round(faces.point);
        const wend_coord place = {at.x, at.y, plane_round((wend_vec2){faces.z, 0}).x};
        const wend_spot spot = wend_layer_find(faces.layer, place, USUAL_LEAN);
        if (spot.face != NO_SIDE)
            offer_spot(&faces, spot);
        if (spot.face != NO_SIDE && nearest->bound <= 0)
            return;
    }
    wend_layer_each_face_near(faces.layer, faces.point, &faces.square, offer_face, &faces);
}
