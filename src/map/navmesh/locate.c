// Finds the faces at and near a point.
#include "map/navmesh/layer.h"

typedef enum face_place { OUTSIDE_FACE, ON_FACE, LEANS_INTO_FACE, INSIDE_FACE } face_place;

static face_place place_in_face(const wend_tile_mesh *mesh, const wend_tile_face *face,
                                wend_coord2 point, wend_coord2 lean) {
    face_place place = INSIDE_FACE;
    wend_coord2 from = mesh->sides[face[1].first - 1].from;
    for (uint32_t i = face->first; i < face[1].first; from = mesh->sides[i++].from) {
        const wend_coord2 way = plane_minus(mesh->sides[i].from, from);
        const int64_t turn = plane_cross(way, plane_minus(point, from));
        if (turn < 0)
            return OUTSIDE_FACE;
        if (turn == 0)
            place = place == ON_FACE || plane_cross(way, lean) < 0 ? ON_FACE : LEANS_INTO_FACE;
    }
    return place;
}

/// The faces that hold a point.
typedef struct holders {
    wend_spot spot;
    int32_t z;
    uint32_t count;
    bool has_corner; ///< At the point.
} holders;

/// Returns true once the spot has a face that cannot be bettered.
static bool find_in_tile(const wend_layer_mesh *layer, uint32_t tile, wend_coord2 lean,
                         holders *found) {
    const wend_tile_mesh *mesh = &layer->tiles[tile].mesh;
    const wend_coord2 point = found->spot.at;
    for (uint32_t i = 0; i < mesh->face_count; i++) {
        const wend_tile_face *face = &mesh->faces[i];
        const wend_sheet *sheet = mesh->plan ? &mesh->plan->sheets[face->sheet] : NULL;
        if (!plane_box_holds(face->box, point) ||
            (sheet &&
             (sheet->low > found->z + layer->above || sheet->high <= found->z - layer->below)))
            continue;
        const face_place place = place_in_face(mesh, face, point, lean);
        if (place == OUTSIDE_FACE ||
            !spot_is_at_height(layer, (wend_spot){face->laid, point}, found->z))
            continue;
        if (place > ON_FACE || found->count++ == 0)
            found->spot.face = face->laid;
        if (place > ON_FACE)
            return true;
        for (uint32_t side = face->laid; side < face[1].laid; side++)
            found->has_corner |= layer->sides[side].corner != NO_SIDE &&
                                 plane_equals(layer->sides[side].from, point);
    }
    return false;
}

static void count_face(void *context, uint32_t face) {
    (void)face;
    ++*(uint32_t *)context;
}

static holders find_exactly(const wend_layer_mesh *layer, wend_coord place, wend_coord2 lean) {
    const wend_coord2 point = coord2_of(place);
    holders found = {.spot = {NO_SIDE, point}, .z = place.z};
    if (!layer->tiles)
        return found;
    const uint32_t home = tree_tile_at(layer->tree, point);
    if (find_in_tile(layer, home, lean, &found))
        return found;
    const wend_coord2 corner = layer->tree->nodes[home].box.min;
    if (point.x == corner.x || point.y == corner.y) {
        wend_tile_walk walk;
        tile_walk_begin(&walk, layer->tree, (wend_plane_box){point, point});
        for (uint32_t tile; tile_walk_next(&walk, &tile);)
            if (tile != home && find_in_tile(layer, tile, lean, &found))
                return found;
    }
    if (found.count > 0) {
        // Where two walls touch, nothing tells which side of them is meant.
        uint32_t joined = 0;
        wend_spot_each_face(layer, found.spot, count_face, &joined);
        found.spot.face = joined == found.count || found.has_corner ? found.spot.face : NO_SIDE;
    }
    return found;
}

/// Above 0 inside a face, 0 on its border, and below 0 outside.
static int64_t depth_in_face(const wend_face_side *sides, uint32_t face, wend_coord2 point) {
    int64_t least = INT64_MAX;
    wend_coord2 from = sides[face + sides[face].count - 1].from;
    for (uint32_t i = face; i < face + sides[face].count && least >= 0; from = sides[i++].from) {
        const int64_t turn = plane_turn(from, sides[i].from, point);
        least = turn < least ? turn : least;
    }
    return least;
}

bool wend_face_holds(const wend_face_side *sides, uint32_t face, wend_coord2 point) {
    return depth_in_face(sides, face, point) >= 0;
}

typedef struct face_check {
    uint32_t face;
    bool is_met;
} face_check;

static void check_face(void *context, uint32_t face) {
    face_check *check = context;
    check->is_met |= face == check->face;
}

bool wend_face_owns(const wend_layer_mesh *layer, uint32_t face, wend_coord2 point) {
    const int64_t depth = depth_in_face(layer->sides, face, point);
    face_check check = {face, depth > 0};
    const wend_spot spot =
        depth == 0
            ? find_exactly(layer, spot_place(layer, (wend_spot){face, point}), USUAL_LEAN).spot
            : (wend_spot){NO_SIDE, point};
    if (spot.face != NO_SIDE)
        wend_spot_each_face(layer, spot, check_face, &check);
    return check.is_met;
}

/// The nearest point of a face's border.
static wend_vec2 foot_on_face(const wend_face_side *sides, uint32_t face, wend_vec2 point) {
    wend_vec2 best = point;
    double least = HUGE_VAL;
    for (uint32_t i = face; i < face + sides[face].count; i++) {
        const wend_vec2 foot =
            vec2_nearest_on(plane_vec(sides[i].from), plane_vec(side_to(sides, i)), point);
        const wend_vec2 gap = vec2_minus(foot, point);
        best = vec2_dot(gap, gap) < least ? foot : best;
        least = min_double(least, vec2_dot(gap, gap));
    }
    return best;
}

wend_coord2 wend_face_point_near(const wend_layer_mesh *layer, uint32_t face, wend_vec2 point) {
    enum { REACH = 2, BORDER_PENALTY = 64 };
    const wend_face_side *sides = layer->sides;
    if (wend_face_owns(layer, face, plane_round(point)))
        return plane_round(point);
    const wend_vec2 foot = foot_on_face(sides, face, point);
    const wend_coord2 middle = plane_round(foot);
    wend_coord2 best = middle;
    double least = HUGE_VAL;
    for (int32_t i = 0; i < (2 * REACH + 1) * (2 * REACH + 1); i++) {
        const wend_coord2 other = {middle.x + i % (2 * REACH + 1) - REACH,
                                   middle.y + i / (2 * REACH + 1) - REACH};
        const wend_vec2 gap = vec2_minus(plane_vec(other), foot);
        const int64_t depth = vec2_dot(gap, gap) < least ? depth_in_face(sides, face, other) : -1;
        const double score = vec2_dot(gap, gap) + (depth == 0 ? BORDER_PENALTY : 0);
        if (depth >= 0 && score < least && (depth > 0 || wend_face_owns(layer, face, other))) {
            best = other;
            least = score;
        }
    }
    // A sliver may hold no point of the lattice but its vertices.
    const bool is_sliver = least == HUGE_VAL;
    for (uint32_t i = face; is_sliver && i < face + sides[face].count; i++) {
        const double distance = vec2_distance(plane_vec(sides[i].from), point);
        best = distance < least ? sides[i].from : best;
        least = min_double(least, distance);
    }
    return best;
}

void wend_layer_each_face_near(const wend_layer_mesh *layer, wend_vec2 point, const double *square,
                               wend_face_visit *visit, void *context) {
    const wend_tile_tree *tree = layer->tree;
    struct {
        uint32_t node, along_y;
        double gap; ///< The node's box is at least this far.
    } stack[MAX_TREE_DEPTH];
    uint32_t count = layer->tiles != NULL;
    stack[0].node = stack[0].along_y = 0;
    stack[0].gap = 0;
    while (count > 0) {
        uint32_t node = stack[--count].node;
        uint32_t along_y = stack[count].along_y;
        if (stack[count].gap * stack[count].gap > *square ||
            plane_box_square(tree->nodes[node].box, point) > *square)
            continue;
        for (wend_fork fork = tree->forks[node]; fork.halves; fork = tree->forks[node]) {
            const double gap = (along_y ? point.y : point.x) - fork.middle;
            along_y ^= 1;
            node = fork.halves + (gap >= 0);
            stack[count].node = fork.halves + (gap < 0);
            stack[count].along_y = along_y;
            stack[count].gap = gap;
            count += gap * gap <= *square;
        }
        const wend_tile_mesh *mesh = &layer->tiles[node].mesh;
        for (uint32_t i = 0; i < mesh->face_count; i++)
            if (plane_box_square(mesh->faces[i].box, point) <= *square)
                visit(context, mesh->faces[i].laid);
    }
}

typedef struct near_miss {
    const wend_layer_mesh *layer;
    wend_vec2 point;
    int32_t z;
    double square;
    wend_spot best;
} near_miss;

static void try_near_miss(void *context, uint32_t face) {
    near_miss *miss = context;
    const wend_vec2 gap =
        vec2_minus(foot_on_face(miss->layer->sides, face, miss->point), miss->point);
    if (vec2_dot(gap, gap) >= miss->square ||
        !spot_is_at_height(miss->layer, (wend_spot){face, plane_round(miss->point)}, miss->z))
        return;
    const wend_coord2 at = wend_face_point_near(miss->layer, face, miss->point);
    if (vec2_distance(plane_vec(at), miss->point) <= 2 * SPOT_TOLERANCE) {
        miss->square = vec2_dot(gap, gap);
        miss->best = (wend_spot){face, at};
    }
}

wend_spot wend_layer_find(const wend_layer_mesh *layer, wend_coord place, wend_coord2 lean) {
    const holders found = find_exactly(layer, place, lean);
    if (found.spot.face != NO_SIDE || found.count > 0)
        return found.spot;
    near_miss miss = {layer, plane_vec(coord2_of(place)), place.z, SPOT_TOLERANCE * SPOT_TOLERANCE,
                      found.spot};
    wend_layer_each_face_near(layer, miss.point, &miss.square, try_near_miss, &miss);
    return miss.best;
}

void wend_spot_each_face(const wend_layer_mesh *layer, wend_spot spot, wend_face_visit *visit,
                         void *context) {
    const wend_face_side *sides = layer->sides;
    uint32_t twin = NO_SIDE;
    for (uint32_t i = spot.face; i < spot.face + sides[spot.face].count; i++) {
        const wend_coord2 a = plane_minus(sides[i].from, spot.at);
        const wend_coord2 b = plane_minus(side_to(sides, i), spot.at);
        if (a.x == 0 && a.y == 0) {
            const uint32_t first = fan_first(sides, i);
            for (uint32_t side = first; side != NO_SIDE; side = fan_next(sides, first, side))
                visit(context, side_face(sides, side));
            return;
        }
        twin = plane_cross(a, b) == 0 && plane_dot(a, b) < 0 ? sides[i].twin : twin;
    }
    visit(context, spot.face);
    if (twin != NO_SIDE)
        visit(context, side_face(sides, twin));
}
