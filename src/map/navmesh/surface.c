// A navigation mesh as a surface for discs. They touch the walls of a mover's bare layer, but their
// places and raycasts are on its inset layer, so they never head for a gap that they do not fit.
// With floors there is only the layer for their middles, whose walls lie a radius inside the true
// ones.
#include "map/navmesh/surface.h"

/// The inset layer's corners enclose their arcs, so a disc can be a little way off it: by up to
/// this share of its radius, between two corners. A clear ray may cut a corner by as much.
#define PLAY_RADII 0.3

static double play_in_quanta(const wend_mover *mover) {
    return max_double(PLAY_RADII * max_int(mover->navmesh.radius, mover_floor_body(mover)->radius),
                      SPOT_TOLERANCE);
}

static wend_vec navmesh_origin(const wend_map *map) {
    return map->navmesh.origin;
}

static wend_vec2 navmesh_ground_position(const wend_mover *mover, wend_coord coord) {
    return quanta_to_ground(mover, plane_vec(coord2_of(coord)));
}

typedef struct place_search {
    const wend_layer_mesh *layer;
    wend_vec2 point;
    double square;
    wend_coord2 best;
} place_search;

static void try_place_in_face(void *context, uint32_t face) {
    place_search *search = context;
    const wend_coord2 near = wend_face_point_near(search->layer, face, search->point);
    const wend_vec2 gap = vec2_minus(plane_vec(near), search->point);
    if (vec2_dot(gap, gap) >= search->square)
        return;
    search->best = near;
    search->square = vec2_dot(gap, gap);
}

static wend_coord navmesh_place_at(const wend_mover *mover, wend_coord near, wend_vec2 at) {
    const wend_layer_mesh *layer = walked_layer(&mover->navmesh);
    const wend_coord2 point = plane_round(ground_to_quanta(mover, at));
    if (map_has_floors(mover->map)) {
        const wend_spot found =
            wend_floor_spot_from(mover, near, point, play_in_quanta(mover), &near.z);
        return found.face == NO_SIDE ? (wend_coord){point.x, point.y, near.z}
                                     : spot_place(layer, found);
    }
    const wend_spot spot = wend_layer_find(layer, coord_of(point), USUAL_LEAN);
    if (spot.face != NO_SIDE)
        return coord_of(spot.at);
    const double play = play_in_quanta(mover);
    place_search search = {layer, plane_vec(point), play * play, point};
    wend_layer_each_face_near(layer, search.point, &search.square, try_place_in_face, &search);
    return coord_of(search.best);
}

static wend_ray_hit navmesh_ground_raycast(const wend_mover *mover, wend_coord coord,
                                           wend_vec2 from, wend_vec2 to) {
    const wend_layer_mesh *layer = walked_layer(&mover->navmesh);
    const wend_coord2 end = plane_round(ground_to_quanta(mover, to));
    const wend_spot start = wend_layer_find(layer, coord, plane_minus(end, coord2_of(coord)));
    (void)from;
    if (start.face == NO_SIDE)
        return (wend_ray_hit){0, 1, coord.z};
    const wend_layer_ray ray = wend_layer_cast(layer, mover->cell_cost, start, end);
    const uint32_t face = ray.wall == NO_SIDE
                              ? ray.face
                              : wend_layer_graze(layer, mover->cell_cost, start.at, end, ray.wall,
                                                 play_in_quanta(mover));
    const double share = face != NO_SIDE ? 1 : ray.share;
    const wend_vec2 stop =
        vec2_plus(plane_vec(start.at), plane_vec(plane_minus(end, start.at)), share);
    return (wend_ray_hit){share, ray.rate / CELL_COST_ONE,
                          (int32_t)layer_height(layer, face != NO_SIDE ? face : ray.face, stop)};
}

static wend_vec2 slide_on_flat_mesh(const wend_mover *mover, wend_vec2 from, wend_vec2 to) {
    const wend_map *map = mover->map;
    const wend_vec2 aim = plane_vec(plane_round(ground_to_quanta(mover, to)));
    wend_vec end;
    if (wend_navmesh_slide(mover, wend_navmesh_position(map, ground_to_quanta(mover, from)),
                           wend_navmesh_position(map, aim), &end) != WEND_OK)
        return from;
    // Rounding every step would lose slow motion.
    const wend_vec2 point = wend_navmesh_point(map, end);
    return vec2_distance(point, aim) < 0.5 && vec2_distance(ground_to_quanta(mover, to), aim) < 1
               ? to
               : quanta_to_ground(mover, point);
}

static wend_vec2 slide_on_floor(const wend_mover *mover, wend_coord *coord, wend_vec2 from,
                                wend_vec2 to) {
    const wend_map *map = mover->map;
    const wend_layer_mesh *layer = &mover->navmesh.bare;
    const wend_vec2 aim = ground_to_quanta(mover, to);
    const wend_spot start = wend_layer_find(layer, *coord, USUAL_LEAN);
    if (start.face == NO_SIDE)
        return from;
    const wend_layer_ray ray = wend_layer_cast(layer, mover->cell_cost, start, plane_round(aim));
    wend_vec end;
    wend_place place;
    if (ray.wall == NO_SIDE) {
        *coord = spot_place(layer, (wend_spot){ray.face, plane_round(aim)});
        return to;
    }
    if (wend_navmesh_slide(mover, wend_navmesh_ground(map, layer, start.face, plane_vec(start.at)),
                           wend_navmesh_position(map, plane_vec(plane_round(aim))),
                           &end) != WEND_OK ||
        wend_map_from_world(map, end, &place) != WEND_OK)
        return from;
    map_locate(map, place, coord);
    return vec2_distance(plane_vec(coord2_of(*coord)), aim) < SPOT_TOLERANCE / 2.0
               ? to
               : navmesh_ground_position(mover, *coord);
}

static wend_vec2 navmesh_ground_slide(const wend_mover *mover, wend_coord *coord, wend_vec2 from,
                                      wend_vec2 to) {
    if (map_has_floors(mover->map))
        return slide_on_floor(mover, coord, from, to);
    const wend_vec2 end = slide_on_flat_mesh(mover, from, to);
    *coord = navmesh_place_at(mover, *coord, end);
    return end;
}

/// The true walls are not known, so a line may end within a radius beyond the layer's.
static bool sees_on_floor(const wend_mover *mover, wend_coord from, wend_coord to) {
    const wend_layer_mesh *layer = &mover->navmesh.bare;
    const wend_floor_body *body = mover_floor_body(mover);
    const wend_spot start = wend_floor_spot_near(layer, from, body_reach(body));
    if (start.face == NO_SIDE)
        return false;
    const wend_ray_hit hit = navmesh_ground_raycast(mover, spot_place(layer, start), (wend_vec2){0},
                                                    navmesh_ground_position(mover, to));
    return (1 - hit.share) * plane_distance(start.at, coord2_of(to)) <= 1.5 * body->radius &&
           hit.z - to.z <= body->height / 2 && to.z - hit.z < layer->below;
}

static bool navmesh_ground_sees(const wend_mover *mover, wend_coord from, wend_coord to) {
    const wend_layer_mesh *layer = &mover->navmesh.bare;
    if (map_has_floors(mover->map))
        return sees_on_floor(mover, from, to);
    const wend_spot end = wend_layer_find(layer, to, USUAL_LEAN);
    const wend_spot start = wend_layer_find(layer, from, plane_minus(end.at, coord2_of(from)));
    return start.face != NO_SIDE && end.face != NO_SIDE &&
           wend_layer_cast(layer, mover->cell_cost, start, end.at).wall == NO_SIDE;
}

const wend_surface_ops *wend_navmesh_surface(const wend_map *map) {
    static const wend_surface_ops ops = {.origin = navmesh_origin,
                                         .position = navmesh_ground_position,
                                         .place_at = navmesh_place_at,
                                         .walls = wend_navmesh_walls,
                                         .raycast = navmesh_ground_raycast,
                                         .chord = wend_navmesh_chord,
                                         .slide = navmesh_ground_slide,
                                         .sees = navmesh_ground_sees,
                                         .is_way_out = wend_navmesh_is_way_out,
                                         .stand = wend_floor_stand,
                                         .shares_floor = wend_floor_is_shared};
    (void)map;
    return &ops;
}
