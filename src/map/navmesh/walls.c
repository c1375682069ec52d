// The walls near a disc on a navigation mesh, and the width of the ground between them. On a flat
// mesh they are the true walls. With floors they lie a radius inside those, and only the walls of
// the disc's own floor count.
#include "map/navmesh/surface.h"

/// Walls that turn by less than the angle with this sine count as one straight wall.
#define STRAIGHT_SINE 0.02
/// A chord is no nearer to a disc's way, and no further from a wall's normal, than the angle with
/// this cosine.
#define ACROSS_COSINE 0.8
/// A chord passes within this many radii of the position.
#define CHORD_RADII 1.5

enum { MAX_FLOODED_FACES = 128 };

/// The point of a wall that is nearest to a position.
typedef struct wall_foot {
    wend_vec2 at;
    wend_vec2 along; ///< From the wall's start to its end.
    int32_t end;     ///< -1 if it is the wall's start, 1 if its end, and otherwise 0.
    bool is_facing;  ///< The position is on the wall's open side.
} wall_foot;

WEND_INLINE wall_foot foot_on_wall(const wend_face_side *sides, uint32_t wall, wend_vec2 point) {
    const wend_vec2 a = plane_vec(sides[wall].from);
    const wend_vec2 way = vec2_minus(plane_vec(side_to(sides, wall)), a);
    const double share = vec2_dot(vec2_minus(point, a), way) / vec2_dot(way, way);
    return (wall_foot){vec2_plus(a, way, clamp_double(share, 0, 1)), way, (share > 1) - (share < 0),
                       vec2_cross(way, vec2_minus(point, a)) >= 0};
}

/// With floors a position may lie on a wall, or be rounded to just beyond it.
WEND_INLINE bool is_on_wall(const wend_layer_mesh *layer, wall_foot foot, wend_vec2 point) {
    const wend_vec2 gap = vec2_minus(foot.at, point);
    return layer->below && vec2_dot(gap, gap) <= SPOT_TOLERANCE * SPOT_TOLERANCE;
}

/// Whether a side leads to a face within reach, and away from a point. Only such steps are taken,
/// so that a flood does not come back over the point on another floor.
static bool leads_outward(const wend_face_side *sides, uint32_t side, wend_vec2 point,
                          double square) {
    const wend_vec2 off = vec2_minus(point, plane_vec(sides[side].from));
    const wend_vec2 way = plane_vec(plane_minus(side_to(sides, side), sides[side].from));
    const double before = vec2_cross(way, off);
    const double ahead = vec2_dot(way, off);
    const double whole = vec2_dot(way, way);
    const double beyond = ahead - clamp_double(ahead, 0, whole);
    const double tolerance = SPOT_TOLERANCE * SPOT_TOLERANCE;
    return before * before + beyond * beyond <=
           whole * (before >= 0 ? max_double(square, tolerance) : tolerance);
}

/// As wend_layer_each_face_near(), but only on the floor of a face at or beside the point.
static void each_face_on_floor(const wend_layer_mesh *layer, uint32_t first, wend_vec2 point,
                               const double *square, wend_face_visit *visit, void *context) {
    if (!layer->below) {
        wend_layer_each_face_near(layer, point, square, visit, context);
        return;
    }
    const wend_face_side *sides = layer->sides;
    uint32_t faces[MAX_FLOODED_FACES];
    faces[0] = first;
    for (uint32_t next = 0, count = faces[0] != NO_SIDE; next < count; next++) {
        const uint32_t face = faces[next];
        visit(context, face);
        for (uint32_t side = face; side < face + sides[face].count; side++) {
            if (sides[side].twin == NO_SIDE || !leads_outward(sides, side, point, *square))
                continue;
            const uint32_t beyond = side_face(sides, sides[side].twin);
            uint32_t known = 0;
            while (known < count && faces[known] != beyond)
                known++;
            if (known == count && count < MAX_FLOODED_FACES)
                faces[count++] = beyond;
        }
    }
}

/// The wall that goes on from one end of another.
static uint32_t adjoining_wall(const wend_face_side *sides, uint32_t wall, int32_t end) {
    if (end > 0)
        return fan_first(sides, side_next(sides, wall));
    uint32_t side = side_previous(sides, wall);
    while (sides[side].twin != NO_SIDE)
        side = side_previous(sides, sides[side].twin);
    return side;
}

/// Whether a foot is only a joint, beside a wall that is nearer and that stands for this one too.
/// A disc that slides along would catch on such a joint.
static bool is_mere_joint(const wend_face_side *sides, uint32_t wall, wall_foot foot,
                          wend_vec2 point) {
    if (foot.end == 0)
        return false;
    const wall_foot next = foot_on_wall(sides, adjoining_wall(sides, wall, foot.end), point);
    return next.is_facing && next.end != -foot.end &&
           foot.end * vec2_cross(vec2_direction(foot.along), vec2_direction(next.along)) <
               STRAIGHT_SINE;
}

typedef struct wall_listing {
    const wend_mover *mover;
    wend_vec2 point;
    double square, margin;
    wend_wall *walls;
    uint32_t count, capacity;
} wall_listing;

static double distance_to_wall(const wend_wall *wall, wend_vec2 at) {
    return vec2_distance(vec2_nearest_on(wall->a, wall->b, at), at);
}

/// A ragged outline may have any number of walls within reach, so a full list keeps the nearest.
static void add_wall(wall_listing *list, wend_wall wall) {
    if (list->count < list->capacity) {
        list->walls[list->count++] = wall;
        return;
    }
    const wend_vec2 at = quanta_to_ground(list->mover, list->point);
    double furthest = distance_to_wall(&wall, at);
    wend_wall *dropped = &wall;
    for (wend_wall *other = list->walls; other < list->walls + list->count; other++) {
        const double distance = distance_to_wall(other, at);
        dropped = distance > furthest ? other : dropped;
        furthest = max_double(furthest, distance);
    }
    *dropped = wall;
    furthest /= list->mover->map->lattice.shape.x;
    list->square = furthest * furthest;
}

static void list_face_walls(void *context, uint32_t face) {
    wall_listing *list = context;
    const wend_layer_mesh *layer = &list->mover->navmesh.bare;
    const wend_face_side *sides = layer->sides;
    for (uint32_t side = face; side < face + sides[face].count; side++) {
        if (sides[side].twin != NO_SIDE)
            continue;
        const wall_foot foot = foot_on_wall(sides, side, list->point);
        const wend_vec2 gap = vec2_minus(foot.at, list->point);
        if (!(foot.is_facing || (foot.end == 0 && is_on_wall(layer, foot, list->point))) ||
            vec2_dot(gap, gap) > list->square || is_mere_joint(sides, side, foot, list->point))
            continue;
        const wend_vec2 normal = vec2_right(vec2_direction(foot.along));
        // A wall that the point is not clearly before is drawn just behind it.
        const double back = layer->below ? min_double(-vec2_dot(gap, normal) - 0.01, 0) : 0;
        const wend_vec2 a = vec2_plus(plane_vec(sides[side].from), normal, back);
        const wend_vec2 b = vec2_plus(plane_vec(side_to(sides, side)), normal, back);
        add_wall(list, (wend_wall){.a = quanta_to_ground(list->mover, a),
                                   .b = quanta_to_ground(list->mover, b),
                                   .normal = normal,
                                   .margin = list->margin});
    }
}

uint32_t wend_navmesh_walls(const wend_mover *mover, wend_coord coord, wend_vec2 at, double reach,
                            wend_wall *walls, uint32_t capacity) {
    const double quantum = mover->map->lattice.shape.x;
    const double margin = map_has_floors(mover->map) ? mover->rules.radius - quantum : 0;
    const double quanta = max_double(reach - margin, 0) / quantum;
    wall_listing list = {mover,   ground_to_quanta(mover, at), quanta * quanta, margin, walls, 0,
                         capacity};
    const wend_layer_mesh *layer = &mover->navmesh.bare;
    each_face_on_floor(layer,
                       layer->below ? wend_layer_find(layer, coord, USUAL_LEAN).face : NO_SIDE,
                       list.point, &list.square, list_face_walls, &list);
    return list.count;
}

/// A search for the nearest wall on each side of a way.
typedef struct chord_search {
    const wend_layer_mesh *layer;
    wend_vec2 point, way;
    double margin;     ///< How far the true walls lie beyond the layer's.
    double square;     ///< The greater of `squares`.
    double squares[2]; ///< Of the distances to the left and to the right.
    wall_foot feet[2];
} chord_search;

/// From a point to the true wall behind its foot on one of the layer's.
static wend_vec2 way_to_true_wall(const chord_search *search, wall_foot foot) {
    const wend_vec2 gap = vec2_minus(foot.at, search->point);
    if (search->margin == 0)
        return gap;
    return is_on_wall(search->layer, foot, search->point)
               ? vec2_plus(gap, vec2_right(vec2_direction(foot.along)), -search->margin)
               : vec2_plus(gap, vec2_direction(gap), search->margin);
}

static void try_chord_ends(void *context, uint32_t face) {
    chord_search *search = context;
    const wend_face_side *sides = search->layer->sides;
    for (uint32_t side = face; side < face + sides[face].count; side++) {
        if (sides[side].twin != NO_SIDE)
            continue;
        const wall_foot foot = foot_on_wall(sides, side, search->point);
        if (!foot.is_facing && !is_on_wall(search->layer, foot, search->point))
            continue;
        const wend_vec2 off = vec2_minus(foot.at, search->point);
        if (vec2_dot(off, off) >= search->square)
            continue;
        const wend_vec2 gap = way_to_true_wall(search, foot);
        const double square = vec2_dot(gap, gap);
        const double ahead = vec2_dot(gap, search->way);
        const bool is_right = vec2_cross(search->way, gap) > 0;
        if (square >= search->squares[is_right] ||
            ahead * ahead > ACROSS_COSINE * ACROSS_COSINE * square ||
            is_mere_joint(sides, side, foot, search->point))
            continue;
        search->squares[is_right] = square;
        search->feet[is_right] = foot;
        if (search->margin > 0)
            search->feet[is_right].at = vec2_plus(search->point, gap, 1);
        search->square = max_double(search->squares[0], search->squares[1]);
    }
}

/// The two walls of a room's corner do not make a passage.
static bool faces_across(wall_foot foot, wend_vec2 across) {
    return foot.end != 0 || vec2_cross(vec2_direction(foot.along), across) > ACROSS_COSINE;
}

bool wend_navmesh_chord(const wend_mover *mover, wend_coord coord, wend_vec2 at, wend_vec2 way,
                        double most, wend_chord *chord) {
    const double quantum = mover->map->lattice.shape.x;
    const double radius = mover->rules.radius / quantum;
    const double reach = most / quantum + 2 * radius;
    const wend_layer_mesh *layer = &mover->navmesh.bare;
    const wend_coord2 point = plane_round(ground_to_quanta(mover, at));
    const wend_coord place = {point.x, point.y, coord.z};
    // A line that cuts a corner leaves a layer which has been moved in from the walls.
    const wend_spot spot =
        layer->below ? wend_floor_spot_near(layer, place, radius) : (wend_spot){NO_SIDE, point};

    chord_search search = {.layer = layer,
                           .point = layer->below ? plane_vec(spot.at) : ground_to_quanta(mover, at),
                           .way = way,
                           .margin = layer->below ? radius : 0,
                           .square = reach * reach,
                           .squares = {reach * reach, reach * reach}};
    each_face_on_floor(layer, spot.face, search.point, &search.square, try_chord_ends, &search);
    const wend_vec2 a = search.feet[0].at;
    const wend_vec2 b = search.feet[1].at;
    const wend_vec2 across = vec2_direction(vec2_minus(b, a));
    // It always has some length, so that it has a direction.
    const double length = max_double(vec2_distance(a, b) - 2 * radius, 1);
    if (search.square >= reach * reach || length * quantum >= most ||
        !faces_across(search.feet[0], across) ||
        !faces_across(search.feet[1], vec2_scaled(across, -1)) ||
        vec2_distance(vec2_nearest_on(a, b, search.point), search.point) > CHORD_RADII * radius ||
        (!layer->below && wend_layer_find(layer, place, USUAL_LEAN).face == NO_SIDE))
        return false;
    *chord = (wend_chord){quanta_to_ground(mover, vec2_plus(a, across, radius)),
                          quanta_to_ground(mover, vec2_plus(a, across, radius + length)),
                          length * quantum};
    return true;
}
