// Makes the tiles of a mover with a radius, by covering each wall of the bare ground with a band of
// that width. Round a corner the band is a polygon that encloses the arc.
#include "map/navmesh/layer.h"

#include <string.h>

typedef struct insetting {
    const wend_layer_mesh *base;
    wend_workshop *shop;
    double radius;
    wend_turn step;
    uint32_t bands; ///< Their part.
    bool is_buried; ///< All of the tile is too near to one wall.
} insetting;

static wend_vec2 left_of(wend_coord2 way) {
    return vec2_right(vec2_direction(plane_vec(way)));
}

/// Lists the outer points of a band at one end of a wall, from the next wall's side to this one's.
/// Where there is no corner, it is the one in the direction `plain`.
static uint32_t list_band_end(const insetting *in, uint32_t vertex, wend_vec2 plain,
                              wend_coord2 points[MAX_ARC_POINTS]) {
    const wend_face_side *side = &in->base->sides[vertex];
    wend_vec2 arc[MAX_ARC_POINTS] = {plain};
    uint32_t count = 1;
    if (side->corner != NO_SIDE) {
        const wend_side_note *note = &in->base->notes[side->corner];
        count = wend_enclose_arc(left_of(note->ahead), vec2_scaled(left_of(note->back), -1),
                                 in->step, arc);
    }
    for (uint32_t i = 0; i < count; i++)
        points[i] = plane_round(vec2_plus(plane_vec(side->from), arc[i], in->radius));
    return count;
}

/// The square of the distance from a point to a wall.
static double square_to_wall(wend_coord2 a, wend_coord2 b, wend_coord2 point) {
    const wend_vec2 gap =
        vec2_minus(vec2_nearest_on(plane_vec(a), plane_vec(b), plane_vec(point)), plane_vec(point));
    return vec2_dot(gap, gap);
}

static void add_wall_band(insetting *in, uint32_t wall) {
    const wend_face_side *sides = in->base->sides;
    const wend_plane_box box = in->shop->box;
    const wend_coord2 a = sides[wall].from;
    const wend_coord2 b = side_to(sides, wall);
    bool buries = box.max.y - box.min.y < 2 * in->radius;
    for (uint32_t i = 0; i < 4 && buries; i++)
        buries =
            square_to_wall(
                a, b, (wend_coord2){i % 2 ? box.min.x : box.max.x, i / 2 ? box.min.y : box.max.y}) <
            in->radius * in->radius;
    in->is_buried |= buries;
    const wend_vec2 normal = left_of(plane_minus(b, a));
    wend_coord2 loop[2 + 2 * MAX_ARC_POINTS] = {a, b};
    // It overlaps the next band by enough that rounding leaves no crack between them.
    const wend_vec2 overlap = vec2_scaled(vec2_right(normal), -2 / in->radius);
    uint32_t count =
        2 + list_band_end(in, side_next(sides, wall), vec2_plus(normal, overlap, 1), loop + 2);
    list_band_end(in, wall, vec2_plus(normal, overlap, -1), loop + count++);
    for (uint32_t i = 0; i < count && in->shop->status == WEND_OK; i++) {
        const wend_coord2 to = loop[i + 1 < count ? i + 1 : 0];
        in->shop->parts[in->bands].winding += winding_from_below(loop[i], to, box.min);
        wend_workshop_add_edge(in->shop, in->bands, loop[i], to);
    }
}

static void add_bands(insetting *in) {
    const wend_layer_mesh *base = in->base;
    const wend_plane_box reach = plane_box_grown(in->shop->box, inset_reach((int32_t)in->radius));
    wend_tile_walk walk;
    tile_walk_begin(&walk, base->tree, reach);
    for (uint32_t tile; !in->is_buried && tile_walk_next(&walk, &tile);) {
        const wend_tile_mesh *mesh = &base->tiles[tile].mesh;
        for (uint32_t i = 0; i < mesh->face_count; i++)
            for (uint32_t side = mesh->faces[i].laid;
                 side < mesh->faces[i + 1].laid && plane_boxes_meet(reach, mesh->faces[i].box);
                 side++)
                if (base->sides[side].twin == NO_SIDE &&
                    plane_box_meets_edge(reach, base->sides[side].from, side_to(base->sides, side)))
                    add_wall_band(in, side);
    }
}

static void add_bare_ground(const wend_layer_mesh *base, wend_workshop *shop, uint32_t tile) {
    const wend_tile_mesh *mesh = &base->tiles[tile].mesh;
    for (const wend_tile_face *face = mesh->faces; face < mesh->faces + mesh->face_count; face++)
        for (uint32_t i = face->first; i < face[1].first; i++) {
            const uint32_t twin = mesh->sides[i].twin;
            if (twin == NO_SIDE || base->notes[mesh->sides[twin].laid].label != face->label)
                wend_workshop_add_edge(
                    shop, wend_workshop_label_part(shop, face->label), mesh->sides[i].from,
                    mesh->sides[i + 1 < face[1].first ? i + 1 : face->first].from);
        }
}

static uint64_t stir_pair(uint64_t hash, uint32_t high, uint32_t low) {
    hash = (hash ^ ((uint64_t)high << 32 | low)) * 0xD6E8FEB86659FD93ULL;
    return hash ^ hash >> 32;
}

/// It does not depend on the order of the fragments, and those that undo each other do not count.
static uint64_t hash_inputs(const wend_workshop *shop) {
    uint64_t sum = stir_pair(1, (uint32_t)shop->parts[0].winding, 0);
    for (uint32_t i = 0; i < shop->fragments.count; i++) {
        const wend_fragment *fragment = &shop->fragments.items[i];
        uint64_t hash = stir_pair(2, shop->parts[fragment->part].shape, 0);
        hash = stir_pair(hash, (uint32_t)fragment->a.x, (uint32_t)fragment->a.y);
        hash = stir_pair(hash, (uint32_t)fragment->b.x, (uint32_t)fragment->b.y);
        sum += stir_pair(hash, 0, 0) * (uint64_t)fragment->weight;
    }
    return sum | 1;
}

wend_status wend_inset_tile(const wend_layer_mesh *base, wend_workshop *shop, uint32_t tile,
                            int32_t radius, uint64_t *inputs, wend_tile_mesh *mesh) {
    const uint64_t before = *inputs;
    *mesh = (wend_tile_mesh){0};
    *inputs = 0;
    if (base->tiles[tile].mesh.face_count == 0)
        return before ? WEND_OK : WEND_STALE;
    wend_workshop_begin(shop, base->tree->nodes[tile].box);
    insetting in = {base, shop, radius, wend_turn_by(30), 0, false};
    in.bands = wend_workshop_add_part(shop, (wend_paint){.role = PAINT_SOLID}, BANDS_SHAPE);
    add_bands(&in);
    if (in.is_buried)
        return before ? WEND_OK : WEND_STALE;
    add_bare_ground(base, shop, tile);
    if (shop->status != WEND_OK)
        return shop->status;
    *inputs = hash_inputs(shop);
    return *inputs == before ? WEND_STALE : wend_workshop_finish(shop, NULL, mesh);
}

static uint64_t stir_point(uint64_t hash, wend_coord2 point) {
    return stir_pair(hash, (uint32_t)point.x, (uint32_t)point.y);
}

/// Covers all that a wall's band depends on.
static uint64_t hash_wall(const wend_layer_mesh *base, uint32_t wall) {
    const wend_face_side *ends[2] = {&base->sides[wall],
                                     &base->sides[side_next(base->sides, wall)]};
    uint64_t hash = stir_point(stir_point(3, ends[0]->from), ends[1]->from);
    hash = stir_point(hash, ends[0]->corner == NO_SIDE ? (wend_coord2){0}
                                                       : base->notes[ends[0]->corner].back);
    hash = stir_point(hash, ends[1]->corner == NO_SIDE ? (wend_coord2){0}
                                                       : base->notes[ends[1]->corner].ahead);
    return stir_pair(hash, 0, 0);
}

/// The ground within `reach` of one of a box's borders.
static wend_plane_box strip_along(wend_plane_box box, uint32_t border, int32_t reach) {
    box.max.y = border == 0 ? box.min.y : box.max.y;
    box.min.x = border == 1 ? box.max.x : box.min.x;
    box.min.y = border == 2 ? box.max.y : box.min.y;
    box.max.x = border == 3 ? box.min.x : box.max.x;
    return plane_box_grown(box, reach);
}

static void list_affected_by(wend_layer_mesh *inset, wend_layer_mesh *base, uint32_t index,
                             int32_t reach) {
    wend_tile *tile = &base->tiles[index];
    const wend_plane_box box = base->tree->nodes[index].box;
    const bool is_tile = tree_has_tile(base->tree, index);
    const uint64_t seed = is_tile ? stir_point(stir_point(4, box.min), box.max) : 0;
    uint64_t hashes[5] = {seed, seed, seed, seed, seed};
    for (uint32_t side = tile->first; side < tile->first + tile->count; side++) {
        if (base->sides[side].twin != NO_SIDE)
            continue;
        const uint64_t hash = hash_wall(base, side);
        const wend_plane_box wall =
            plane_box_of(base->sides[side].from, side_to(base->sides, side));
        for (uint32_t i = 0; i < 5; i++)
            hashes[i] += i == 4 || plane_boxes_meet(wall, strip_along(box, i, reach)) ? hash : 0;
    }
    if (hashes[4] != tile->walls[4] || base->tree->nodes[index].is_listed)
        wend_layer_list(inset, index);
    for (uint32_t i = 0; i < 4 && is_tile; i++) {
        wend_tile_walk walk;
        tile_walk_begin(&walk, base->tree, strip_along(box, i, reach));
        for (uint32_t other; hashes[i] != tile->walls[i] && tile_walk_next(&walk, &other);)
            wend_layer_list(inset, other);
    }
    memcpy(tile->walls, hashes, sizeof hashes);
}

void wend_inset_list_affected(wend_layer_mesh *inset, wend_layer_mesh *base, int32_t radius) {
    for (uint32_t i = 0; i < base->listed.count; i++)
        list_affected_by(inset, base, base->listed.items[i], inset_reach(radius));
}
