// What baking labels does on a navigation mesh. Its graph is the reduced visibility graph: the
// lines between corners that touch both. Of the corners in one line, only neighbours are joined,
// since rounding would otherwise make their paths differ in length.
#include "index/build/baker.h"

/// Grows with the angle from the positive x axis, and fits above a corner's number in a key.
static uint64_t bearing_of(wend_coord2 way) {
    const double rise = way.y / (fabs((double)way.x) + fabs((double)way.y));
    return (uint64_t)(int64_t)((way.x > 0 ? 1 + rise : 3 - rise) * (double)(1ULL << 38));
}

/// Whether another of the corners with the same bearing lies between the eye and the one at `at`.
static bool is_behind_corner(const wend_baked_mesh *mesh, const wend_ranked *seen, uint32_t at,
                             wend_coord2 eye) {
    const wend_coord2 point = mesh->corners[seen->keys[at] & HUB_MASK].at;
    const uint64_t bearing = seen->keys[at] >> HUB_BITS;
    while (at > 0 && seen->keys[at - 1] >> HUB_BITS == bearing)
        at--;
    for (uint32_t i = at; i < seen->count && seen->keys[i] >> HUB_BITS == bearing; i++) {
        const wend_coord2 other = mesh->corners[seen->keys[i] & HUB_MASK].at;
        if (plane_turn(eye, other, point) == 0 &&
            plane_dot(plane_minus(other, eye), plane_minus(point, other)) > 0)
            return true;
    }
    return false;
}

/// Adds to the lane's bearings the corners that one sees in a wedge, or all round for NULL.
static bool scan_wedge(const wend_baked_mesh *mesh, wend_lane *lane, const wend_cone *wedge) {
    const wend_baked_corner *corner = &mesh->corners[lane->item];
    wend_worker_scratch *scratch = &lane->worker_scratch;
    wend_memory *memory = lane->kernel->memory;
    wend_ranked *seen = &scratch->bearings;
    const wend_subgoal_scan *scan = &scratch->subgoal_scan;
    for (uint32_t side = corner->wall; side != NO_SIDE;
         side = fan_next(mesh->sides, corner->wall, side)) {
        const wend_baked_spot spot = {corner->at, 1, {side_face(mesh->sides, side)}};
        const int64_t work = wend_mesh_sight_scan(&scratch->sight, memory, mesh, &spot, wedge,
                                                  &scratch->subgoal_scan);
        if (work < 0 ||
            !RESERVE(memory, seen->keys, seen->capacity, (uint64_t)seen->count + scan->count))
            return false;
        for (uint32_t i = 0; i < scan->count; i++) {
            const uint32_t other = scan->reachable_subgoals[i].corner;
            seen->keys[seen->count++] =
                label_key(bearing_of(plane_minus(mesh->corners[other].at, corner->at)), other);
        }
        lane->budget -= work + 4;
    }
    return true;
}

static wend_status scan_mesh_corner(wend_baker *baker, wend_lane *lane) {
    const wend_baked_mesh *mesh = &baker->index->mesh;
    const wend_baked_corner *corner = &mesh->corners[lane->item];
    const wend_coord2 zero = {0, 0};
    wend_ranked *seen = &lane->worker_scratch.bearings;
    wend_list *list = &lane->worker_scratch.reachable_subgoals;
    const wend_cone wedges[WEDGE_COUNT] = {{corner->ahead, plane_minus(zero, corner->back)},
                                           {plane_minus(zero, corner->ahead), corner->back}};
    seen->count = 0;
    const bool room = corner_ends_slit(corner) ? scan_wedge(mesh, lane, NULL)
                                               : scan_wedge(mesh, lane, &wedges[0]) &&
                                                     scan_wedge(mesh, lane, &wedges[1]);
    if (!room || !RESERVE(lane->kernel->memory, list->items, list->capacity,
                          (uint64_t)list->count + seen->count + 1))
        return WEND_ERROR_MEMORY;
    wend_sort(seen->keys, seen->count);
    const uint32_t first = list->count++;
    for (uint32_t i = 0; i < seen->count; i++)
        if ((i == 0 || seen->keys[i] != seen->keys[i - 1]) &&
            !is_behind_corner(mesh, seen, i, corner->at))
            list->items[list->count++] = seen->keys[i] & HUB_MASK;
    list->items[first] = list->count - first - 1;
    return WEND_OK;
}

static wend_edge mesh_edge(const wend_baked_mesh *mesh, uint32_t from, uint32_t to) {
    const wend_baked_corner *a = &mesh->corners[from];
    const wend_baked_corner *b = &mesh->corners[to];
    return (wend_edge){max_u64(baked_length(mesh, a->at, b->at), 1),
                       2 * to + corner_wedge(b, plane_minus(a->at, b->at)),
                       corner_wedge(a, plane_minus(b->at, a->at))};
}

static wend_status finish_mesh_scans(wend_baker *baker) {
    wend_hubs *hubs = &baker->hubs;
    const wend_status status = wend_hubs_reserve_edges(baker, 1);
    if (status != WEND_OK)
        return status;
    hubs->max_degree = 1;
    hubs->shortest_edge = MAX_LABEL_LENGTH;
    uint32_t count = 0;
    for (uint32_t from = 0; from < hubs->count; from++) {
        const uint32_t *seen = baker_take_scan(baker, from);
        for (uint32_t i = 1; i <= seen[0]; i++, count++) {
            hubs->edges[count] = mesh_edge(hubs->mesh, from, seen[i]);
            hubs->shortest_edge = min_u64(hubs->shortest_edge, hubs->edges[count].length);
        }
        hubs->first[from + 1] = count;
        hubs->max_degree = max_uint(hubs->max_degree, seen[0]);
    }
    return wend_hubs_begin_round(baker);
}

wend_status wend_hubs_begin_navmesh(wend_baker *baker) {
    wend_index *index = baker->index;
    wend_hubs *hubs = &baker->hubs;
    wend_status status = wend_baked_mesh_complete(&index->mesh, &index->memory);
    if (status != WEND_OK)
        return status == WEND_ERROR_FORMAT ? WEND_ERROR_LIMIT : status;
    baker->spent += index->mesh.side_count;
    hubs->mesh = &index->mesh;
    hubs->bytes_a_label = BYTES_A_MESH_LABEL;
    hubs->bytes_a_corner = WEDGE_COUNT * sizeof(wend_key_range);
    status = wend_hubs_reserve(baker, index->mesh.corner_count);
    if (status != WEND_OK)
        return status;
    return wend_baker_begin_stage(
        baker, (wend_stage){hubs->count, scan_mesh_corner, finish_mesh_scans, 0.1});
}
