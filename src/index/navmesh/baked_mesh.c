// Copies a mover's navigation mesh, checks a copy that was loaded, and finds points in it.
#include "index/navmesh/baked_mesh.h"

/// Sets where each tile's sides begin in the copy, and the counts.
static void place_tiles(wend_baked_mesh *mesh, const wend_layer_mesh *layer, uint32_t *firsts) {
    wend_tile_walk walk;
    tile_walk_begin(&walk, layer->tree, WHOLE_PLANE);
    for (uint32_t tile; tile_walk_next(&walk, &tile);) {
        firsts[tile] = mesh->side_count;
        mesh->side_count += layer->tiles[tile].count;
        mesh->face_count += layer->tiles[tile].mesh.face_count;
    }
}

static void copy_tiles(wend_baked_mesh *mesh, const wend_layer_mesh *layer,
                       const uint32_t *firsts) {
    uint32_t faces = 0;
    wend_tile_walk walk;
    tile_walk_begin(&walk, layer->tree, WHOLE_PLANE);
    for (uint32_t tile; tile_walk_next(&walk, &tile);)
        for (uint32_t i = 0; i < layer->tiles[tile].count; i++) {
            const wend_face_side *side = &layer->sides[layer->tiles[tile].first + i];
            wend_face_side *copy = &mesh->sides[firsts[tile] + i];
            *copy = (wend_face_side){.from = side->from, .twin = NO_SIDE};
            if (side->twin != NO_SIDE) {
                const uint32_t other = layer->notes[side->twin].tile;
                copy->twin = firsts[other] + side->twin - layer->tiles[other].first;
            }
            if (mesh->levels)
                mesh->levels[firsts[tile] + i] =
                    (wend_baked_level){layer->notes[layer->tiles[tile].first + i].height,
                                       layer->tiles[tile].mesh.plan->checksum};
            if (side->rank == 0)
                mesh->faces[faces++] = firsts[tile] + i;
        }
    mesh->faces[faces] = mesh->side_count;
}

bool wend_baked_mesh_take(wend_baked_mesh *mesh, const wend_layer_mesh *layer,
                          wend_memory *memory) {
    uint32_t *firsts = wend_memory_take(memory, layer->tree->count, sizeof *firsts);
    if (!firsts)
        return false;
    place_tiles(mesh, layer, firsts);
    mesh->sides = wend_memory_take(memory, mesh->side_count + 1, sizeof *mesh->sides);
    mesh->faces = wend_memory_take(memory, mesh->face_count + 1, sizeof *mesh->faces);
    if (layer->below)
        mesh->levels = wend_memory_take(memory, mesh->side_count + 1, sizeof *mesh->levels);
    const bool room = mesh->sides && mesh->faces && (mesh->levels || !layer->below);
    if (room)
        copy_tiles(mesh, layer, firsts);
    RELEASE(memory, firsts, layer->tree->count);
    return room;
}

/// Returns false unless the faces share out the sides, and those lie in range.
static bool rank_sides(wend_baked_mesh *mesh) {
    bool sound = mesh->faces[0] == 0 && mesh->faces[mesh->face_count] == mesh->side_count;
    for (uint32_t face = 0; sound && face < mesh->face_count; face++) {
        const uint32_t first = mesh->faces[face];
        const uint32_t count = mesh->faces[face + 1] - first;
        sound = count >= 3 && count <= UINT16_MAX && count <= mesh->side_count - first;
        uint32_t neighbors = 0;
        for (uint32_t i = 0; sound && i < count; i++)
            neighbors += mesh->sides[first + i].twin != NO_SIDE;
        for (uint32_t i = 0; sound && i < count; i++) {
            wend_face_side *side = &mesh->sides[first + i];
            side->corner = NO_SIDE;
            side->rank = (uint16_t)i;
            side->count = (uint16_t)count;
            side->is_dead_end = neighbors <= 1;
            sound = plane_box_holds(WHOLE_PLANE, side->from) &&
                    (side->twin == NO_SIDE || side->twin < mesh->side_count);
        }
    }
    return sound;
}

/// Whether a face is convex, goes round once, and shares its sides with their twins.
static bool face_is_sound(const wend_face_side *sides, uint32_t face) {
    uint32_t peaks = 0;
    bool sound = true;
    for (uint32_t side = face; side < face + sides[face].count; side++) {
        const uint32_t twin = sides[side].twin;
        const wend_coord2 a = sides[side_previous(sides, side)].from;
        const wend_coord2 b = sides[side].from;
        const wend_coord2 c = side_to(sides, side);
        const int64_t turn = plane_turn(a, b, c);
        peaks += plane_precedes(a, b) && plane_precedes(c, b);
        sound &= turn > 0 || (turn == 0 && plane_dot(plane_minus(b, a), plane_minus(c, b)) > 0);
        sound &= twin == NO_SIDE || (sides[twin].twin == side && plane_equals(sides[twin].from, c));
    }
    return sound && peaks == 1;
}

/// Counts the corners, and lists them if there is an array.
static uint32_t number_corners(wend_baked_mesh *mesh) {
    wend_face_side *sides = mesh->sides;
    uint32_t count = 0;
    for (uint32_t wall = 0; wall < mesh->side_count; wall++) {
        if (sides[wall].twin != NO_SIDE)
            continue;
        uint32_t last = wall;
        for (uint32_t side = wall; side != NO_SIDE; side = fan_next(sides, wall, side))
            last = side;
        const wend_coord2 at = sides[wall].from;
        const wend_baked_corner corner = {at, plane_minus(side_to(sides, wall), at),
                                          plane_minus(sides[side_previous(sides, last)].from, at),
                                          wall};
        if (plane_cross(corner.ahead, corner.back) > 0 ||
            (corner_ends_slit(&corner) && plane_dot(corner.ahead, corner.back) < 0))
            continue;
        for (uint32_t side = wall; side != NO_SIDE; side = fan_next(sides, wall, side))
            sides[side].corner = count;
        if (mesh->corners)
            mesh->corners[count] = corner;
        count++;
    }
    return count;
}

static void fill_face_boxes(wend_baked_mesh *mesh) {
    for (uint32_t node = 0; node < mesh->box_count; node++) {
        wend_plane_box box = EMPTY_PLANE_BOX;
        if (node < mesh->face_count)
            for (uint32_t side = mesh->faces[node]; side < mesh->faces[node + 1]; side++)
                box = plane_box_union(box, plane_box_around(mesh->sides[side].from, 0));
        for (uint32_t i = 0; node >= mesh->leaf_count && i < BOXES_A_NODE; i++)
            box = plane_box_union(box, mesh->boxes[(node - mesh->leaf_count) * BOXES_A_NODE + i]);
        mesh->boxes[node] = box;
    }
}

/// No shortest path is longer than a straight line with a detour along every wall.
static double finest_scale(const wend_baked_mesh *mesh) {
    const wend_plane_box all = mesh->boxes[mesh->box_count - 1];
    double longest = mesh->face_count ? plane_distance(all.min, all.max) : 1;
    for (uint32_t side = 0; side < mesh->side_count; side++)
        if (mesh->sides[side].twin == NO_SIDE)
            longest += plane_distance(mesh->sides[side].from, side_to(mesh->sides, side));
    return (double)MAX_LABEL_LENGTH / longest;
}

wend_status wend_baked_mesh_complete(wend_baked_mesh *mesh, wend_memory *memory) {
    bool sound = rank_sides(mesh);
    for (uint32_t face = 0; sound && face < mesh->face_count; face++)
        sound = face_is_sound(mesh->sides, mesh->faces[face]);
    if (!sound)
        return WEND_ERROR_FORMAT;
    const uint32_t nodes = mesh->face_count / (BOXES_A_NODE - 1) + 1;
    mesh->leaf_count = nodes * (BOXES_A_NODE - 1) + 1;
    mesh->box_count = mesh->leaf_count + nodes;
    mesh->corner_count = number_corners(mesh);
    mesh->corners = wend_memory_take(memory, mesh->corner_count + 1, sizeof *mesh->corners);
    mesh->boxes = wend_memory_take(memory, mesh->box_count, sizeof *mesh->boxes);
    mesh->wear = wend_memory_take(memory, mesh->face_count + 1, sizeof *mesh->wear);
    if (!mesh->corners || !mesh->boxes || !mesh->wear)
        return WEND_ERROR_MEMORY;
    number_corners(mesh);
    fill_face_boxes(mesh);
    mesh->scale = finest_scale(mesh);
    return WEND_OK;
}

void wend_baked_mesh_release(wend_baked_mesh *mesh, wend_memory *memory) {
    RELEASE(memory, mesh->sides, mesh->side_count + 1);
    RELEASE(memory, mesh->faces, mesh->face_count + 1);
    RELEASE(memory, mesh->levels, mesh->side_count + 1);
    RELEASE(memory, mesh->corners, mesh->corner_count + 1);
    RELEASE(memory, mesh->boxes, mesh->box_count);
    RELEASE(memory, mesh->wear, mesh->face_count + 1);
}

/// How many walls of a face begin at a point of its border, or pass through it.
static uint32_t count_walls_at(const wend_face_side *sides, uint32_t face, wend_coord2 point) {
    uint32_t count = 0;
    for (uint32_t side = face; side < face + sides[face].count; side++) {
        const wend_coord2 a = plane_minus(sides[side].from, point);
        const wend_coord2 b = plane_minus(side_to(sides, side), point);
        count += sides[side].twin == NO_SIDE && plane_cross(a, b) == 0 && plane_dot(a, b) <= 0 &&
                 (b.x | b.y) != 0;
    }
    return count;
}

/// The faces of a layer that hold a spot.
typedef struct own_faces {
    uint32_t count;
    uint32_t faces[MAX_SPOT_FACES];
} own_faces;

static void list_own_face(void *context, uint32_t face) {
    own_faces *own = context;
    own->faces[own->count++ % MAX_SPOT_FACES] = face;
}

static bool is_among(const wend_baked_mesh *mesh, uint32_t face, const wend_layer_mesh *layer,
                     const own_faces *own) {
    bool is_met = false;
    for (uint32_t i = 0; i < min_uint(own->count, MAX_SPOT_FACES); i++)
        is_met |= plane_equals(layer->sides[own->faces[i]].from, mesh->sides[face].from) &&
                  layer->notes[own->faces[i]].height == mesh->levels[face].height;
    return is_met;
}

bool wend_baked_mesh_find(const wend_baked_mesh *mesh, const wend_layer_mesh *layer, wend_spot own,
                          wend_baked_spot *spot) {
    const wend_coord2 point = own.at;
    own_faces floor = {0};
    if (mesh->levels)
        wend_spot_each_face(layer, own, list_own_face, &floor);
    const wend_face_side *sides = mesh->sides;
    uint32_t walls = 0;
    spot->at = point;
    spot->count = 0;
    wend_face_walk walk;
    face_walk_begin(&walk, mesh, (wend_plane_box){point, point});
    for (uint32_t face; face_walk_next(&walk, mesh, &face);) {
        int64_t least = INT64_MAX;
        wend_coord2 from = plane_minus(sides[mesh->faces[face + 1] - 1].from, point);
        for (uint32_t side = mesh->faces[face]; side < mesh->faces[face + 1]; side++) {
            const wend_coord2 to = plane_minus(sides[side].from, point);
            least = plane_cross(from, to) < least ? plane_cross(from, to) : least;
            from = to;
        }
        if (least < 0 || (mesh->levels && !is_among(mesh, mesh->faces[face], layer, &floor)))
            continue;
        if (spot->count == MAX_SPOT_FACES)
            return false;
        spot->faces[spot->count++] = mesh->faces[face];
        if (least > 0)
            break;
        walls += count_walls_at(sides, mesh->faces[face], point);
    }
    return spot->count > 0 && walls <= 1 && (!mesh->levels || spot->count == floor.count);
}
