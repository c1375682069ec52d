// Merges a tile's open triangles into convex faces (Hertel and Mehlhorn 1983), longest edge first,
// and writes them out.
#include "map/navmesh/workshop.h"

static bool is_open_half(const wend_half *half) {
    return half->label != CLOSED_LABEL;
}

/// Whether the face stays convex at a half's origin without it. A half's scratch is the one before.
static bool can_do_without(const wend_workshop *shop, uint32_t half) {
    const wend_coord2 at = half_from(shop, half);
    const wend_coord2 in = plane_minus(at, half_from(shop, shop->halves[half].scratch));
    const wend_coord2 out = plane_minus(half_from(shop, shop->halves[half ^ 1].next ^ 1), at);
    const int64_t turn = plane_cross(in, out);
    return turn > 0 || (turn == 0 && plane_dot(in, out) > 0);
}

static void remove_diagonals(wend_workshop *shop) {
    wend_half *halves = shop->halves;
    shop->keys.count = 0;
    for (uint32_t half = 0; half < shop->half_count; half++) {
        if (!is_open_half(&halves[half]))
            continue;
        halves[halves[half].next].scratch = half;
        if (half % 2 == 0 && halves[half].label == halves[half + 1].label && !halves[half].is_slit)
            workshop_push_key(
                shop, (uint64_t)plane_distance(half_from(shop, half), half_from(shop, half + 1))
                              << 32 |
                          half);
    }
    wend_sort(shop->keys.keys, shop->keys.count);
    for (uint32_t i = shop->keys.count; i-- > 0;) {
        const uint32_t edge = (uint32_t)shop->keys.keys[i];
        if (!can_do_without(shop, edge) || !can_do_without(shop, edge + 1))
            continue;
        for (uint32_t half = edge; half < edge + 2; half++) {
            halves[halves[half].scratch].next = halves[half ^ 1].next;
            halves[halves[half ^ 1].next].scratch = halves[half].scratch;
            halves[half].label = CLOSED_LABEL;
        }
    }
}

/// Gives each open half its number as a side, in its scratch, and lists the halves in that order
/// in the queue. The faces of one piece come together, which keeps a search's reads close.
static void number_sides(wend_workshop *shop, wend_tile_mesh *mesh) {
    wend_half *halves = shop->halves;
    uint32_t *order = shop->queue.items;
    for (uint32_t half = 0; half < shop->half_count; half++)
        halves[half].scratch = NO_SIDE;
    for (uint32_t seed = 0, taken = 0; seed < shop->half_count;) {
        const bool is_seed = taken == mesh->side_count;
        uint32_t half = is_seed ? seed++ : order[taken++] ^ 1;
        if (!is_open_half(&halves[half]) || halves[half].scratch != NO_SIDE ||
            (!is_seed && halves[half].is_slit))
            continue;
        mesh->piece_count += is_seed;
        shop->stack.items[mesh->face_count++] = mesh->piece_count - 1;
        for (; halves[half].scratch == NO_SIDE; half = halves[half].next) {
            mesh->seam_count += halves[half ^ 1].next == NO_SIDE && !halves[half].is_slit;
            halves[half].scratch = mesh->side_count;
            order[mesh->side_count++] = half;
        }
    }
}

static size_t tile_mesh_bytes(const wend_tile_mesh *mesh) {
    return (mesh->face_count + 1) * sizeof *mesh->faces +
           (mesh->side_count + 1) * sizeof *mesh->sides + mesh->seam_count * sizeof *mesh->seams;
}

/// Takes the arrays for its counts, or empties it.
static bool allocate_tile_mesh(wend_tile_mesh *mesh, wend_memory *memory) {
    mesh->faces = wend_memory_take(memory, 1, tile_mesh_bytes(mesh));
    if (!mesh->faces) {
        *mesh = (wend_tile_mesh){0};
        return false;
    }
    mesh->sides = (wend_tile_side *)(mesh->faces + mesh->face_count + 1);
    mesh->seams = (wend_seam *)(mesh->sides + mesh->side_count + 1);
    return true;
}

static void write_seams(const wend_workshop *shop, wend_tile_mesh *mesh) {
    const wend_plane_box box = shop->box;
    uint32_t point = 0;
    uint32_t count = 0;
    for (uint32_t border = 0; border < 4; border++) {
        const int32_t end = along_border(border, border < 2 ? box.max : box.min);
        while (along_border(border, shop->points[point].at) < end) {
            const uint32_t half = shop->points[point].out;
            point = shop->halves[half ^ 1].origin;
            if (is_open_half(&shop->halves[half]) && !shop->halves[half].is_slit)
                mesh->seams[count++] = (wend_seam){along_border(border, half_from(shop, half)),
                                                   along_border(border, shop->points[point].at),
                                                   shop->halves[half].scratch, 0};
        }
        mesh->border_starts[border + 1] = count;
    }
}

static void write_faces(const wend_workshop *shop, wend_tile_mesh *mesh) {
    const wend_half *halves = shop->halves;
    uint32_t side = 0;
    for (uint32_t i = 0; i < mesh->face_count; i++) {
        const uint32_t first = shop->queue.items[side];
        wend_tile_face *face = &mesh->faces[i];
        *face = (wend_tile_face){EMPTY_PLANE_BOX,      side, 0, halves[first].label,
                                 shop->stack.items[i], 0,    0};
        uint32_t half = first;
        do {
            const wend_coord2 from = half_from(shop, half);
            face->box = plane_box_union(face->box, (wend_plane_box){from, from});
            mesh->sides[side++] = (wend_tile_side){
                from, halves[half].is_slit ? NO_SIDE : halves[half ^ 1].scratch, 0};
            half = halves[half].next;
        } while (half != first);
    }
    mesh->faces[mesh->face_count].first = side;
}

void wend_workshop_merge(wend_workshop *shop, wend_tile_mesh *mesh) {
    remove_diagonals(shop);
    if (!workshop_has(
            shop,
            RESERVE(shop->memory, shop->queue.items, shop->queue.capacity, shop->half_count) &&
                RESERVE(shop->memory, shop->stack.items, shop->stack.capacity, shop->half_count)))
        return;
    number_sides(shop, mesh);
    if (mesh->face_count == 0 || !workshop_has(shop, allocate_tile_mesh(mesh, shop->memory)))
        return;
    write_faces(shop, mesh);
    write_seams(shop, mesh);
}

static void stack_seams(wend_tile_mesh *mesh, const wend_tile_mesh *sheets, uint32_t count) {
    wend_seam *seam = mesh->seams;
    for (uint32_t border = 0; border < 4; border++) {
        for (uint32_t i = 0, sides = 0; i < count; sides += sheets[i++].side_count)
            for (uint32_t j = sheets[i].border_starts[border];
                 j < sheets[i].border_starts[border + 1]; j++) {
                const wend_seam own = sheets[i].seams[j];
                *seam++ = (wend_seam){own.from, own.to, sides + own.side, i};
            }
        mesh->border_starts[border + 1] = (uint32_t)(seam - mesh->seams);
    }
}

bool wend_tile_mesh_stack(wend_tile_mesh *mesh, const wend_tile_mesh *sheets, uint32_t count,
                          wend_memory *memory) {
    for (uint32_t i = 0; i < count; i++) {
        mesh->face_count += sheets[i].face_count;
        mesh->side_count += sheets[i].side_count;
        mesh->seam_count += sheets[i].seam_count;
    }
    if (mesh->face_count == 0)
        return true;
    if (!allocate_tile_mesh(mesh, memory))
        return false;
    wend_tile_face *face = mesh->faces;
    for (uint32_t i = 0, sides = 0; i < count; sides += sheets[i++].side_count) {
        for (uint32_t j = 0; j < sheets[i].face_count; j++, face++) {
            *face = sheets[i].faces[j];
            face->first += sides;
            face->piece += mesh->piece_count;
            face->sheet = i;
        }
        for (uint32_t j = 0; j < sheets[i].side_count; j++) {
            const wend_tile_side own = sheets[i].sides[j];
            mesh->sides[sides + j] =
                (wend_tile_side){own.from, own.twin == NO_SIDE ? NO_SIDE : sides + own.twin, 0};
        }
        mesh->piece_count += sheets[i].piece_count;
    }
    face->first = mesh->side_count;
    stack_seams(mesh, sheets, count);
    return true;
}

void wend_tile_mesh_release(wend_tile_mesh *mesh, wend_memory *memory) {
    wend_memory_give(memory, mesh->faces, 1, tile_mesh_bytes(mesh));
    *mesh = (wend_tile_mesh){0};
}
