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
    double fall;   ///< To the floor straight under the position, or HUGE_VAL.
} nearest_faces;

static void measure_fall(void *context, uint32_t face) {
    nearest_faces *faces = context;
    const double fall = faces->z - layer_height(faces->layer, face, faces->point);
    if (fall >= -faces->layer->above &&
        wend_face_holds(faces->layer->sides, face, plane_round(faces->point)))
        faces->fall = min_double(faces->fall, fall);
}

static void offer_spot(nearest_faces *faces, wend_spot spot) {
    wend_nearest *nearest = faces->nearest;
    const wend_layer_mesh *layer = faces->layer;

    const wend_coord place = spot_place(layer, spot);
    const wend_vec2 gap = vec2_minus(plane_vec(spot.at), faces->point);
    const bool is_straight = plane_equals(spot.at, plane_round(faces->point));
    const double rise = layer->below ? place.z - faces->z : 0;
    // A position on the mesh is at no distance from it, however it is rounded.
    double square = ((is_straight ? 0 : vec2_dot(gap, gap)) + (fabs(rise) > 1 ? rise * rise : 0)) *
                    faces->scale;
    const bool is_in_reach = square <= faces->reach;
    // The floor that it stands for comes first, and any floor under it before one above.
    if (is_straight && spot_is_at_height(layer, spot, faces->z))
        square = 0;
    else if (rise > layer->above && faces->fall < HUGE_VAL)
        square += faces->fall * faces->fall * faces->scale;
    if (is_in_reach && square <= nearest->bound)
        nearest->visit(nearest, place, square);
    faces->square = nearest->bound < 0 ? -1 : nearest->bound / faces->scale + 1;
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
                           .fall = HUGE_VAL};
    if (map_has_floors(map)) {
        // This is the usual case, and it leaves the visitor with little more to want.
        const wend_coord2 at = plane_round(faces.point);
        const wend_coord place = {at.x, at.y, plane_round((wend_vec2){faces.z, 0}).x};
        const wend_spot spot = wend_layer_find(faces.layer, place, USUAL_LEAN);
        if (spot.face != NO_SIDE)
            offer_spot(&faces, spot);
        if (spot.face != NO_SIDE && nearest->bound <= 0)
            return;
        wend_layer_each_face_near(faces.layer, faces.point, &(const double){1}, measure_fall,
                                  &faces);
    }
    wend_layer_each_face_near(faces.layer, faces.point, &faces.square, offer_face, &faces);
}
