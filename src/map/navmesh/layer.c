// Lays tiles into a layer, joins them across their seams, and finds their corners.
#include "map/navmesh/layer.h"

#include "base/bits.h"
#include "map/navmesh/seams.h"

void wend_layer_clear(wend_layer_mesh *layer) {
    wend_memory *memory = layer->tree->memory;
    for (wend_tile *tile = layer->tiles; layer->tiles && tile < layer->tiles + layer->tile_capacity;
         tile++) {
        wend_tile_mesh_release(&tile->mesh, memory);
        RELEASE(memory, tile->docks, tile->dock_capacity);
    }
    RELEASE(memory, layer->tiles, layer->tile_capacity);
    RELEASE(memory, layer->sides, layer->side_capacity);
    RELEASE(memory, layer->notes, layer->note_capacity);
    RELEASE(memory, layer->gates, layer->gate_capacity);
    list_release(&layer->listed, memory);
    list_release(&layer->neighbors, memory);
    *layer = (wend_layer_mesh){.tree = layer->tree, .clock = layer->clock + 1};
}

void wend_layer_unlist(wend_layer_mesh *layer) {
    for (; layer->listed.count > 0; layer->listed.count--)
        layer->tiles[layer->listed.items[layer->listed.count - 1]].is_listed = false;
}

bool wend_layer_begin(wend_layer_mesh *layer) {
    const wend_tile_tree *tree = layer->tree;
    wend_layer_unlist(layer);
    return RESERVE(tree->memory, layer->tiles, layer->tile_capacity, tree->count) &&
           RESERVE(tree->memory, layer->listed.items, layer->listed.capacity, tree->count);
}

void wend_layer_list(wend_layer_mesh *layer, uint32_t tile) {
    if (!layer->tiles[tile].is_listed)
        layer->listed.items[layer->listed.count++] = tile;
    layer->tiles[tile].is_listed = true;
}

/// Blocks come in four sizes to each doubling. Rounds `count` up to one, and returns its class.
static uint32_t block_class(uint32_t *count) {
    const uint32_t shift = highest_bit(max_uint(*count, 8) - 1) - 2;
    const uint32_t steps = ((max_uint(*count, 8) - 1) >> shift) + 1;
    *count = steps << shift;
    return 4 * shift + steps - 5;
}

/// A free block's first twin is the next of its class.
static void free_block(wend_layer_mesh *layer, wend_tile *tile) {
    if (tile->count == 0)
        return;
    uint32_t *head = &layer->free_blocks[block_class(&tile->count)];
    layer->sides[tile->first].twin = *head;
    *head = tile->first + 1;
    tile->count = tile->dock_count = 0;
}

static bool take_block(wend_layer_mesh *layer, wend_tile *tile, uint32_t count) {
    uint32_t size = count;
    uint32_t *head = &layer->free_blocks[block_class(&size)];
    wend_memory *memory = layer->tree->memory;
    const uint64_t end = (uint64_t)layer->side_count + size;
    if (*head) {
        tile->first = *head - 1;
        *head = layer->sides[tile->first].twin;
    } else if (RESERVE(memory, layer->sides, layer->side_capacity, end) &&
               RESERVE(memory, layer->notes, layer->note_capacity, end) &&
               RESERVE(memory, layer->gates, layer->gate_capacity, end)) {
        tile->first = layer->side_count;
        layer->side_count += size;
    } else {
        return false;
    }
    tile->count = count;
    return true;
}

void wend_layer_replace(wend_layer_mesh *layer, uint32_t tile, wend_tile_mesh mesh) {
    free_block(layer, &layer->tiles[tile]);
    wend_tile_mesh_release(&layer->tiles[tile].mesh, layer->tree->memory);
    layer->tiles[tile].mesh = mesh;
    wend_layer_list(layer, tile);
}

/// Which of a box's borders another shares a length of, or 4 for none.
static uint32_t shared_border(wend_plane_box box, wend_plane_box other) {
    if (other.min.x < box.max.x && box.min.x < other.max.x)
        return other.max.y == box.min.y ? 0 : other.min.y == box.max.y ? 2 : 4;
    if (other.min.y < box.max.y && box.min.y < other.max.y)
        return other.min.x == box.max.x ? 1 : 3;
    return 4;
}

/// Appends to `neighbors` each tile with seams that borders on one, times 4, plus that border; and
/// then NO_SIDE.
static bool append_neighbors(wend_layer_mesh *layer, uint32_t tile) {
    const wend_tile_tree *tree = layer->tree;
    const wend_plane_box box = tree->nodes[tile].box;
    bool room = true;
    wend_tile_walk walk;
    tile_walk_begin(&walk, tree, box);
    for (uint32_t other; tree_has_tile(tree, tile) && tile_walk_next(&walk, &other);) {
        const uint32_t border = shared_border(box, tree->nodes[other].box);
        if (border < 4 && layer->tiles[other].mesh.seam_count > 0)
            room &= list_push(&layer->neighbors, tree->memory, 4 * other + border);
    }
    // Its own sheets meet too.
    for (uint32_t border = 0; border < 4 && layer->tiles[tile].mesh.plan; border++)
        room &= list_push(&layer->neighbors, tree->memory, 4 * tile + border);
    return room && list_push(&layer->neighbors, tree->memory, NO_SIDE);
}

/// Makes the workshop's keys the places where a tile's sides have to be cut: the side, and then how
/// far along it.
static void list_cuts(const wend_layer_mesh *layer, wend_workshop *shop, uint32_t tile,
                      const uint32_t *neighbors) {
    wend_ranked *cuts = &shop->keys;
    cuts->count = 0;
    for (; *neighbors != NO_SIDE; neighbors++)
        for (wend_seam_pairs pairs = wend_pair_seams(layer, tile, *neighbors);
             wend_next_seam_pair(&pairs);) {
            const uint64_t side = (uint64_t)pairs.one->side << 32;
            if (pairs.from > pairs.one->from)
                workshop_push_key(shop, side | (uint32_t)(pairs.from - pairs.one->from));
            if (pairs.to < pairs.one->to)
                workshop_push_key(shop, side | (uint32_t)(pairs.to - pairs.one->from));
        }
    wend_sort(cuts->keys, cuts->count);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < cuts->count; i++)
        if (i == 0 || cuts->keys[i] != cuts->keys[i - 1])
            cuts->keys[kept++] = cuts->keys[i];
    cuts->count = kept;
    workshop_push_key(shop, UINT64_MAX);
}

/// Writes a face's sides, with its share of the cuts, and returns the cuts that are left.
static const uint64_t *lay_face(wend_layer_mesh *layer, uint32_t tile, const wend_tile_face *face,
                                const uint64_t *cuts) {
    const wend_tile_side *own = layer->tiles[tile].mesh.sides;
    const wend_floor_plan *plan = layer->tiles[tile].mesh.plan;
    const uint32_t count = face[1].laid - face->laid;
    uint32_t laid = face->laid;
    for (uint32_t i = face->first; i < face[1].first; i++) {
        wend_coord2 from = own[i].from;
        for (;; cuts++) {
            layer->sides[laid] =
                (wend_face_side){.from = from,
                                 .twin = own[i].twin == NO_SIDE ? NO_SIDE : own[own[i].twin].laid,
                                 .corner = NO_SIDE,
                                 .rank = (uint16_t)(laid - face->laid),
                                 .count = (uint16_t)count};
            layer->notes[laid++] = (wend_side_note){
                .tile = tile,
                .label = face->label,
                .piece = face->piece,
                .height = plan ? (int32_t)floor(sheet_height(plan, &plan->sheets[face->sheet],
                                                             plane_vec(from)) +
                                                0.5)
                               : 0,
                .sheet = face->sheet & 0xFFFFFF,
                .stride = face->stride};
            if (*cuts >> 32 != i)
                break;
            const wend_coord2 way =
                plane_minus(own[i + 1 < face[1].first ? i + 1 : face->first].from, own[i].from);
            from = (wend_coord2){own[i].from.x + sign_of(way.x) * (int32_t)(uint32_t)*cuts,
                                 own[i].from.y + sign_of(way.y) * (int32_t)(uint32_t)*cuts};
        }
    }
    return cuts;
}

static void lay_tile(wend_layer_mesh *layer, wend_workshop *shop, uint32_t index,
                     const uint32_t *neighbors) {
    wend_tile *tile = &layer->tiles[index];
    wend_tile_mesh *mesh = &tile->mesh;
    tile->laid_at = layer->clock;
    if (mesh->face_count == 0)
        return;
    list_cuts(layer, shop, index, neighbors);
    free_block(layer, tile);
    if (shop->status != WEND_OK ||
        !workshop_has(shop, take_block(layer, tile, mesh->side_count + shop->keys.count - 1)))
        return;
    const uint64_t *cuts = shop->keys.keys;
    for (uint32_t i = 0, laid = tile->first; i <= mesh->side_count; i++) {
        mesh->sides[i].laid = laid++;
        for (; *cuts >> 32 == i; cuts++)
            laid++;
    }
    for (uint32_t i = 0; i <= mesh->face_count; i++)
        mesh->faces[i].laid = mesh->sides[mesh->faces[i].first].laid;
    cuts = shop->keys.keys;
    for (const wend_tile_face *face = mesh->faces; face < mesh->faces + mesh->face_count; face++) {
        if (face[1].laid - face->laid > UINT16_MAX)
            shop->status = WEND_ERROR_LIMIT;
        cuts = lay_face(layer, index, face, cuts);
    }
}

/// The laid piece of a seam that begins at a coordinate along its border.
static uint32_t piece_of_seam(const wend_layer_mesh *layer, uint32_t tile, const wend_seam *seam,
                              uint32_t border, int32_t from) {
    uint32_t side = layer->tiles[tile].mesh.sides[seam->side].laid;
    while (along_border(border, layer->sides[side].from) != from)
        side++;
    return side;
}

static void join_tile(wend_layer_mesh *layer, uint32_t tile, const uint32_t *neighbors) {
    for (; *neighbors != NO_SIDE && layer->tiles[tile].mesh.seam_count > 0; neighbors++) {
        const uint32_t other = *neighbors / 4;
        const uint32_t border = *neighbors % 4;
        if (layer->tiles[other].is_listed && border > 1)
            continue;
        for (wend_seam_pairs pairs = wend_pair_seams(layer, tile, *neighbors);
             wend_next_seam_pair(&pairs);) {
            const uint32_t side = piece_of_seam(layer, tile, pairs.one, border, pairs.from);
            const uint32_t twin = piece_of_seam(layer, other, pairs.facing, border ^ 2, -pairs.to);
            layer->sides[side].twin = twin;
            layer->sides[twin].twin = layer->gates[twin].twin = side;
        }
    }
}

/// Tells the fan of a wall whether it is a corner.
static void mark_corner(wend_layer_mesh *layer, uint32_t wall) {
    wend_face_side *sides = layer->sides;
    uint32_t last = wall;
    for (uint32_t side = wall; side != NO_SIDE; side = fan_next(sides, wall, side))
        last = side;
    wend_side_note *note = &layer->notes[wall];
    note->ahead = plane_minus(side_to(sides, wall), sides[wall].from);
    note->back = plane_minus(sides[side_previous(sides, last)].from, sides[wall].from);
    const int64_t turn = plane_cross(note->ahead, note->back);
    const uint32_t corner =
        turn < 0 || (turn == 0 && plane_dot(note->ahead, note->back) > 0) ? wall : NO_SIDE;
    for (uint32_t side = wall; side != NO_SIDE; side = fan_next(sides, wall, side)) {
        // The gates of a tile that is not being laid must follow too.
        sides[side].corner = layer->gates[side].corners[0] = corner;
        layer->gates[side_previous(sides, side)].corners[1] = corner;
    }
}

static void find_corners(wend_layer_mesh *layer, uint32_t index) {
    const wend_tile *tile = &layer->tiles[index];
    const wend_face_side *sides = layer->sides;
    for (uint32_t side = tile->first; side < tile->first + tile->count; side++) {
        const uint32_t twin = sides[side].twin;
        // The wall of a fan that crosses a seam may lie in a tile that has not been laid.
        const bool leaves = twin != NO_SIDE && twin - tile->first >= tile->count &&
                            !layer->tiles[layer->notes[twin].tile].is_listed;
        const uint32_t first = leaves ? fan_first(sides, side) : side;
        if (sides[first].twin == NO_SIDE)
            mark_corner(layer, first);
    }
}

static const uint32_t *next_neighbors(const uint32_t *neighbors) {
    while (*neighbors != NO_SIDE)
        neighbors++;
    return neighbors + 1;
}

wend_status wend_layer_lay(wend_layer_mesh *layer, wend_workshop *shop) {
    const wend_list *listed = &layer->listed;
    layer->clock++;
    layer->neighbors.count = 0;
    shop->status = WEND_OK;
    for (uint32_t i = 0, replaced = listed->count; i < listed->count; i++) {
        const uint32_t first = layer->neighbors.count;
        if (!append_neighbors(layer, listed->items[i]))
            return WEND_ERROR_MEMORY;
        for (uint32_t j = first; i < replaced && j + 1 < layer->neighbors.count; j++)
            wend_layer_list(layer, layer->neighbors.items[j] / 4);
    }
    const uint32_t *neighbors = layer->neighbors.items;
    for (uint32_t i = 0; i < listed->count && shop->status == WEND_OK;
         i++, neighbors = next_neighbors(neighbors))
        lay_tile(layer, shop, listed->items[i], neighbors);
    if (shop->status != WEND_OK)
        return shop->status;
    neighbors = layer->neighbors.items;
    for (uint32_t i = 0; i < listed->count; i++, neighbors = next_neighbors(neighbors))
        join_tile(layer, listed->items[i], neighbors);
    for (uint32_t i = 0; i < listed->count; i++)
        find_corners(layer, listed->items[i]);
    return WEND_OK;
}
