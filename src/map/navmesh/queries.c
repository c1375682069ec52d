// Raycasts, sliding, the nearest wall, and the polygons of a mover's mesh.
#include "map/mover.h"

static wend_status check_mover_mesh(const wend_mover *mover) {
    if (!map_is(mover->map, WEND_MAP_NAVMESH))
        return WEND_ERROR_UNSUPPORTED;
    return mover->map->edit_depth > 0 ? WEND_ERROR_STATE : mover->navmesh.fault;
}

/// Finds the spot that a line starts on, and its other end.
static wend_status begin_mesh_line(const wend_mover *mover, wend_vec from, wend_vec to,
                                   wend_spot *start, wend_coord2 *end) {
    wend_place places[2];
    wend_status status = check_mover_mesh(mover);
    for (uint32_t i = 0; i < 2 && status == WEND_OK; i++)
        status = wend_map_from_world(mover->map, i ? to : from, &places[i]);
    if (status != WEND_OK)
        return status;
    const wend_coord point = {places[0].x, places[0].y, places[0].z};
    *end = (wend_coord2){places[1].x, places[1].y};
    *start = wend_layer_find(walked_layer(&mover->navmesh), point, USUAL_LEAN);
    return start->face == NO_SIDE ? WEND_BLOCKED_START : WEND_OK;
}

static wend_vec2 wall_direction(const wend_face_side *sides, uint32_t wall) {
    return vec2_direction(plane_vec(plane_minus(side_to(sides, wall), sides[wall].from)));
}

static wend_navmesh_hit wall_hit(const wend_mover *mover, wend_vec2 from, uint32_t side,
                                 wend_vec2 point, wend_vec2 normal) {
    const wend_map *map = mover->map;
    const double quantum = map->lattice.shape.x;
    return (wend_navmesh_hit){
        .is_wall = !vec2_is_zero(normal),
        .position = wend_navmesh_ground(map, walked_layer(&mover->navmesh), side, point),
        .normal =
            placement_way(&map->placement, (wend_vec){normal.x / quantum, normal.y / quantum, 0}),
        .distance = vec2_distance(from, point) * quantum};
}

static wend_vec2 ray_end(wend_spot start, wend_coord2 end, const wend_layer_ray *ray) {
    return vec2_plus(plane_vec(start.at), plane_vec(plane_minus(end, start.at)), ray->share);
}

wend_status wend_navmesh_raycast(const wend_mover *mover, wend_vec from, wend_vec to,
                                 wend_navmesh_hit *hit) {
    wend_spot start;
    wend_coord2 end;
    const wend_status status = begin_mesh_line(mover, from, to, &start, &end);
    if (status != WEND_OK)
        return status;
    const wend_layer_mesh *layer = walked_layer(&mover->navmesh);
    wend_layer_ray ray = wend_layer_cast(layer, mover->cell_cost, start, end);
    // An end on a wall may have been rounded to just beyond it.
    if (ray.wall != NO_SIDE &&
        (layer->below ? (1 - ray.share) * plane_distance(start.at, end) <= SPOT_TOLERANCE
                      : mover->map->ops->sees(&mover->view, coord_of(start.at), coord_of(end))))
        ray = (wend_layer_ray){.share = 1, .face = ray.face, .wall = NO_SIDE};
    *hit = wall_hit(mover, plane_vec(start.at), ray.face, ray_end(start, end, &ray),
                    ray.wall == NO_SIDE ? (wend_vec2){0}
                                        : vec2_right(wall_direction(layer->sides, ray.wall)));
    return WEND_OK;
}

/// A spot where a ray from `start` has stopped, or beside that; failing those, `start`.
static wend_spot spot_at_stop(const wend_mover *mover, wend_spot start, const wend_layer_ray *ray,
                              wend_vec2 stop) {
    const wend_layer_mesh *layer = walked_layer(&mover->navmesh);
    const wend_coord2 point = wend_face_point_near(layer, ray->face, stop);
    if (vec2_distance(plane_vec(point), stop) <= THIN_WALL)
        return (wend_spot){ray->face, point};
    // The face is a sliver along the wall.
    const wend_vec2 off =
        ray->wall == NO_SIDE ? (wend_vec2){0} : vec2_right(wall_direction(layer->sides, ray->wall));
    const wend_coord2 beside = plane_round(vec2_plus(stop, off, 2));
    const wend_layer_ray there = wend_layer_cast(layer, mover->cell_cost, start, beside);
    return there.wall == NO_SIDE ? (wend_spot){there.face, beside} : start;
}

wend_status wend_navmesh_slide(const wend_mover *mover, wend_vec from, wend_vec to, wend_vec *end) {
    enum { MAX_WALLS = 32 };
    wend_spot spot;
    wend_coord2 aim;
    const wend_status status = begin_mesh_line(mover, from, to, &spot, &aim);
    if (status != WEND_OK)
        return status;
    const wend_layer_mesh *layer = walked_layer(&mover->navmesh);
    const wend_vec2 wanted = plane_vec(aim);
    for (uint32_t i = 0; i < MAX_WALLS; i++) {
        const wend_layer_ray ray = wend_layer_cast(layer, mover->cell_cost, spot, aim);
        const wend_vec2 stop = ray_end(spot, aim, &ray);
        const wend_spot next = spot_at_stop(mover, spot, &ray, stop);
        const bool is_stuck = !wend_face_owns(layer, next.face, next.at) ||
                              (i > 0 && vec2_distance(plane_vec(next.at), wanted) >=
                                            vec2_distance(plane_vec(spot.at), wanted));
        spot = is_stuck ? spot : next;
        if (is_stuck || ray.wall == NO_SIDE)
            break;
        // It keeps a quantum off the wall, so that rounding does not run it in again.
        const wend_vec2 along = wall_direction(layer->sides, ray.wall);
        const wend_vec2 off = vec2_plus(plane_vec(spot.at), vec2_right(along), 1);
        aim = plane_round(vec2_plus(off, along, vec2_dot(vec2_minus(wanted, stop), along)));
    }
    *end = wend_navmesh_ground(mover->map, layer, spot.face, plane_vec(spot.at));
    return WEND_OK;
}

typedef struct wall_search {
    const wend_mover *mover;
    wend_spot spot;
    wend_vec2 foot;
    double square;
    uint32_t wall;
} wall_search;

/// The nearest wall is always in sight, and one of another floor never is.
static bool is_on_same_floor(const wall_search *search, uint32_t face, wend_vec2 foot) {
    const wend_layer_mesh *layer = walked_layer(&search->mover->navmesh);
    return !layer->below || face == search->spot.face ||
           wend_layer_connect(layer, search->mover->cell_cost, search->spot,
                              (wend_spot){face, plane_round(foot)})
                   .share == 1;
}

static void try_walls(void *context, uint32_t face) {
    wall_search *search = context;
    const wend_face_side *sides = walked_layer(&search->mover->navmesh)->sides;
    const wend_vec2 point = plane_vec(search->spot.at);
    for (uint32_t side = face; side < face + sides[face].count; side++) {
        if (sides[side].twin != NO_SIDE)
            continue;
        const wend_vec2 foot =
            vec2_nearest_on(plane_vec(sides[side].from), plane_vec(side_to(sides, side)), point);
        const wend_vec2 gap = vec2_minus(point, foot);
        if (vec2_dot(gap, gap) <= search->square && is_on_same_floor(search, face, foot))
            *search = (wall_search){search->mover, search->spot, foot, vec2_dot(gap, gap), side};
    }
}

wend_status wend_navmesh_nearest_wall(const wend_mover *mover, wend_vec position, double reach,
                                      wend_navmesh_hit *hit) {
    wend_spot spot;
    wend_coord2 point;
    const wend_status status = reach >= 0
                                   ? begin_mesh_line(mover, position, position, &spot, &point)
                                   : WEND_ERROR_ARGUMENT;
    if (status != WEND_OK)
        return status;
    const wend_layer_mesh *layer = walked_layer(&mover->navmesh);
    const double quanta = reach / mover->map->lattice.shape.x;
    const wend_vec2 from = plane_vec(spot.at);
    wall_search search = {mover, spot, from, quanta * quanta, NO_SIDE};
    wend_layer_each_face_near(layer, from, &search.square, try_walls, &search);
    wend_vec2 normal = vec2_direction(vec2_minus(from, search.foot));
    if (search.wall != NO_SIDE && search.square < 1)
        normal = vec2_right(wall_direction(layer->sides, search.wall));
    *hit = wall_hit(mover, from, search.wall == NO_SIDE ? spot.face : search.wall, search.foot,
                    normal);
    hit->distance = hit->is_wall ? hit->distance : reach;
    return WEND_OK;
}

typedef struct polygon_tour {
    const wend_mover *mover;
    wend_polygon_visitor *visit;
    void *context;
    int32_t *numbers; ///< By face.
    int32_t *neighbors;
    wend_vec *points;
    int32_t count;
    uint32_t most_sides;
} polygon_tour;

static void number_face(void *context, uint32_t face) {
    polygon_tour *tour = context;
    tour->numbers[face] = tour->count++;
    tour->most_sides =
        max_uint(tour->most_sides, walked_layer(&tour->mover->navmesh)->sides[face].count);
}

static void show_face(void *context, uint32_t face) {
    const polygon_tour *tour = context;
    const wend_mover *mover = tour->mover;
    const wend_layer_mesh *layer = walked_layer(&mover->navmesh);
    const wend_face_side *sides = layer->sides;
    for (uint32_t i = 0; i < sides[face].count; i++) {
        const uint32_t twin = sides[face + i].twin;
        tour->points[i] =
            wend_navmesh_ground(mover->map, layer, face, plane_vec(sides[face + i].from));
        tour->neighbors[i] = twin == NO_SIDE ? -1 : tour->numbers[side_face(sides, twin)];
    }
    const uint32_t label = layer->notes[face].label;
    tour->visit(tour->context,
                &(wend_navmesh_polygon){.points = tour->points,
                                        .neighbors = tour->neighbors,
                                        .count = sides[face].count,
                                        .number = tour->numbers[face],
                                        .cost = (double)label_cell_cost(mover->cell_cost, label) /
                                                CELL_COST_ONE,
                                        .terrain = (wend_terrain)label});
}

int32_t wend_navmesh_each_polygon(const wend_mover *mover, wend_polygon_visitor *visit,
                                  void *context) {
    const wend_status status = check_mover_mesh(mover);
    if (status != WEND_OK)
        return status;
    const wend_layer_mesh *layer = walked_layer(&mover->navmesh);
    // Other threads may be reading the map, so this memory does not count as its own.
    wend_memory memory = {.allocator = mover->map->memory.allocator};
    polygon_tour tour = {.mover = mover, .visit = visit, .context = context, .most_sides = 1};
    const double anywhere = HUGE_VAL;
    tour.numbers = wend_memory_take(&memory, layer->side_count + 1ULL, sizeof *tour.numbers);
    if (!tour.numbers)
        return WEND_ERROR_MEMORY;
    wend_layer_each_face_near(layer, (wend_vec2){0}, &anywhere, number_face, &tour);
    tour.points = wend_memory_take(&memory, tour.most_sides, sizeof *tour.points);
    tour.neighbors = wend_memory_take(&memory, tour.most_sides, sizeof *tour.neighbors);
    const bool room = tour.points && tour.neighbors;
    if (room && visit)
        wend_layer_each_face_near(layer, (wend_vec2){0}, &anywhere, show_face, &tour);
    RELEASE(&memory, tour.numbers, layer->side_count + 1ULL);
    RELEASE(&memory, tour.points, tour.most_sides);
    RELEASE(&memory, tour.neighbors, tour.most_sides);
    return room ? tour.count : WEND_ERROR_MEMORY;
}
