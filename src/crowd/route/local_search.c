// A* over a hash table and a binary heap. A node that is closed never opens again.
#include "crowd/route/local_search.h"

#include "crowd/follow/floors.h"
#include "map/arcs.h"

/// The side of a square on a continuous map. Discs on the middles of two squares do not touch.
#define SQUARE_CELLS 0.85
/// There, paths are pulled straight afterwards, so a greedy search loses little.
#define SQUARE_GREED 1.2

static bool entry_precedes(wend_local_entry a, wend_local_entry b) {
    return a.f < b.f || (a.f == b.f && a.index > b.index);
}

/// Room must have been reserved.
WEND_INLINE void push_local_entry(wend_local_search *search, uint32_t index) {
    const wend_local_entry entry = {search->nodes[index].g + search->nodes[index].h, index};
    uint32_t at = search->heap_count++;
    for (; at > 0 && entry_precedes(entry, search->heap[(at - 1) / 2]); at = (at - 1) / 2)
        search->heap[at] = search->heap[(at - 1) / 2];
    search->heap[at] = entry;
}

static void pop_entry(wend_local_search *search) {
    wend_local_entry *heap = search->heap;
    const uint32_t count = --search->heap_count;
    uint32_t at = 0;
    for (uint32_t child = 1; child < count; child = 2 * at + 1) {
        child += child + 1 < count && entry_precedes(heap[child + 1], heap[child]);
        if (!entry_precedes(heap[child], heap[count]))
            break;
        heap[at] = heap[child];
        at = child;
    }
    heap[at] = heap[count];
}

WEND_INLINE wend_fixed_cost local_estimate(const wend_local_spec *spec, wend_coord coord) {
    const wend_map *map = spec->mover->map;
    const wend_lattice *lattice = &map->lattice;
    if (spec->rate == 0)
        return 0;
    if (map_has_cells(map)) {
        const wend_coord offset =
            lattice->tiling == WEND_SQUARES && !lattice->wrap_x && !lattice->wrap_y
                ? coord_minus(spec->toward, coord)
                : wend_lattice_offset(lattice, coord, spec->toward, true);
        return min_u64(norm_length(&spec->mover->norm, offset) * spec->rate, FIXED_COST_MAX);
    }
    double cost = 0;
    if (map->ops->is_continuous)
        cost = SQUARE_GREED * spec->rate / CELL_COST_ONE *
               vec_length(wend_map_heading(map, coord, spec->toward, false)) /
               mover_cell(spec->mover);
    else if (!map_has_lattice(map))
        cost = spec->mover->slope * vec_length(wend_map_heading(map, coord, spec->toward, false));
    else if (map->ops->estimate && map->ops->has_estimate(map))
        cost = map->ops->estimate(map, coord, spec->toward);
    return cost > 0 ? fixed_cost_of(cost) : 0;
}

/// In places.
static int32_t square_side(const wend_mover *mover) {
    return (int32_t)(SQUARE_CELLS * mover_cell(mover) / mover->map->lattice.shape.x) + 1;
}

static wend_coord2 square_of(const wend_mover *mover, wend_coord coord) {
    const double side = square_side(mover);
    return (wend_coord2){(int32_t)floor(coord.x / side), (int32_t)floor(coord.y / side)};
}

/// No search goes far enough for two of its squares to have one number.
static uint32_t square_number(wend_coord2 square) {
    return ((uint32_t)square.x & 0xFFFFU) | (uint32_t)square.y << 16;
}

static uint32_t local_node_of(const wend_mover *mover, wend_coord coord) {
    const wend_map *map = mover->map;
    if (map->ops->is_continuous)
        return square_number(square_of(mover, coord));
    return map->ops->is_unbounded ? hash_coord(coord, 0) : map->ops->node(map, coord);
}

WEND_INLINE uint32_t find_local(const wend_local_search *search, wend_coord coord, uint32_t node) {
    for (const wend_pair *pair = table_first(&search->by_node, node); pair;
         pair = table_next(&search->by_node, pair))
        if (coord_equals(search->nodes[pair->value - 1].coord, coord) ||
            (search->spec.mover->map->ops->is_continuous &&
             is_level_with(search->spec.mover, search->nodes[pair->value - 1].coord.z, coord.z)))
            return pair->value - 1;
    return NO_NODE;
}

uint32_t wend_local_search_find(const wend_local_search *search, wend_coord coord) {
    return find_local(search, coord, local_node_of(search->spec.mover, coord));
}

static bool reserve_local(wend_local_search *search, wend_memory *memory, uint32_t more) {
    search->failed |=
        !RESERVE(memory, search->nodes, search->capacity, search->count + more) ||
        !RESERVE(memory, search->heap, search->heap_capacity, search->heap_count + more) ||
        !wend_table_reserve(&search->by_node, memory, more);
    return !search->failed;
}

WEND_INLINE void add_local(wend_local_search *search, wend_local_node node) {
    search->nodes[search->count++] = node;
    wend_table_add(&search->by_node, node.node, search->count);
    if (!node.closed)
        push_local_entry(search, search->count - 1);
}

void wend_local_search_restore(wend_local_search *search, wend_memory *memory,
                               wend_local_node node) {
    node.node = local_node_of(search->spec.mover, node.coord);
    if (reserve_local(search, memory, 1))
        add_local(search, node);
}

void wend_local_search_begin(wend_local_search *search, wend_memory *memory,
                             const wend_local_spec *spec, wend_coord start) {
    search->spec = *spec;
    search->count = search->heap_count = 0;
    search->expanded = 0;
    search->failed = false;
    wend_table_clear(&search->by_node);
    wend_local_search_restore(search, memory,
                              (wend_local_node){.h = local_estimate(spec, start), .coord = start});
}

uint32_t wend_local_search_close(wend_local_search *search, wend_fixed_cost bound) {
    while (!search->failed && search->heap_count > 0 && search->heap[0].f <= bound) {
        const uint32_t index = search->heap[0].index;
        pop_entry(search);
        if (!search->nodes[index].closed) {
            search->nodes[index].closed = true;
            return index;
        }
    }
    return NO_NODE;
}

WEND_INLINE void relax_local(wend_local_search *search, uint32_t parent, wend_coord coord,
                             uint32_t node, wend_fixed_cost cost) {
    const wend_local_spec *spec = &search->spec;
    const uint32_t index = find_local(search, coord, node);
    wend_fixed_cost g = add_fixed_costs(search->nodes[parent].g, min_u64(cost, TOO_EXPENSIVE));
    if (index != NO_NODE && (search->nodes[index].closed || search->nodes[index].g <= g))
        return;
    g = spec->toll ? add_fixed_costs(g, spec->toll(spec->context, spec->mover, coord, node)) : g;
    if (index == NO_NODE && g < TOO_EXPENSIVE) {
        add_local(search,
                  (wend_local_node){g, local_estimate(spec, coord), coord, node, parent, false});
    } else if (index != NO_NODE && g < search->nodes[index].g) {
        search->nodes[index].g = g;
        search->nodes[index].coord = coord;
        search->nodes[index].parent = parent;
        push_local_entry(search, index);
    }
}

/// Whether the table of legal moves holds all the arcs out of a cell, and into it.
static bool has_only_table_moves(const wend_mover *mover, const wend_local_node *node) {
    const wend_map *map = mover->map;
    return mover_moves_on_squares(mover) && !lattice_on_seam(&map->lattice, node->coord) &&
           map->grid.one_way_count == 0 && !grid_has_link_end(&map->grid, node->node) &&
           !moves_are_uneven_at(&mover->grid.moves, node->coord);
}

static void expand_square(wend_local_search *search, uint32_t index) {
    const wend_mover *mover = search->spec.mover;
    const wend_surface_ops *surface = map_surface(mover->map);
    const wend_coord start = search->nodes[index].coord;
    const wend_vec2 from = surface->position(mover, start);
    const double side = square_side(mover) * mover->map->lattice.shape.x;
    for (uint32_t d = 0; d < 8; d++) {
        const wend_coord2 square = coord2_walk(square_of(mover, start), d, 1);
        const uint32_t known = find_local(search, start, square_number(square));
        if (known != NO_NODE && search->nodes[known].closed)
            continue;
        const wend_vec2 middle = {(square.x + 0.5) * side, (square.y + 0.5) * side};
        wend_coord end = start;
        surface->slide(mover, &end, from, middle);
        const wend_vec2 to = surface->position(mover, end);
        const wend_ray_hit hit = surface->raycast(mover, start, from, to);
        if (hit.share == 1 &&
            !(search->spec.bars && search->spec.bars(search->spec.context, start, to)))
            relax_local(search, index, end, local_node_of(mover, end),
                        fixed_cost_of(hit.rate * vec2_distance(from, to) / mover_cell(mover)));
    }
}

void wend_local_search_expand(wend_local_search *search, wend_memory *memory, uint32_t index) {
    const wend_local_spec *spec = &search->spec;
    const wend_mover *mover = spec->mover;
    const wend_local_node from = search->nodes[index];
    search->expanded++;
    if (has_only_table_moves(mover, &from)) {
        const wend_moves *moves = &mover->grid.moves;
        uint32_t legal = moves->legal[from.node] & moves->allowed;
        for (legal = reserve_local(search, memory, 8) ? legal : 0; legal; legal &= legal - 1) {
            const uint32_t d = lowest_bit(legal);
            const uint32_t next = layout_walk(&moves->layout, from.node, d, 1);
            const wend_fixed_cost entered =
                mover_cell_cost(mover, mover->pricing, spec->way == WAY_OUT ? next : from.node);
            relax_local(search, index, coord_of(coord2_walk(coord2_of(from.coord), d, 1)), next,
                        entered * mover->grid.length[d % 2]);
        }
    } else if (mover->map->ops->is_continuous) {
        if (reserve_local(search, memory, 8))
            expand_square(search, index);
    } else if (view_cell_cost(&mover->view, from.coord)) {
        wend_arcs arcs;
        wend_arcs_begin(&arcs, &mover->view, from.coord, spec->way);
        for (const wend_arc *arc = arcs_next(&arcs); arc && reserve_local(search, memory, 1);
             arc = arcs_next(&arcs))
            if (!spec->skips_links || !arc->link || mover->map->ops->has_edges)
                relax_local(search, index, arc->coord, local_node_of(mover, arc->coord),
                            max_u64(arc->fixed_cost, arc->link ? spec->least_link : 0));
    }
}

/// The cheapest arc between two places, as the map is now.
static bool arc_between(const wend_local_spec *spec, wend_coord from, wend_coord to,
                        wend_arc *best) {
    const wend_view *view = &spec->mover->view;
    wend_arcs arcs;
    *best = (wend_arc){.fixed_cost = UINT64_MAX};
    if (!view_cell_cost(view, from))
        return false;
    wend_arcs_begin(&arcs, view, from, WAY_OUT);
    for (const wend_arc *arc = arcs_next(&arcs); arc; arc = arcs_next(&arcs))
        if (coord_equals(arc->coord, to) && arc->fixed_cost < best->fixed_cost &&
            (!spec->skips_links || !arc->link || view->map->ops->has_edges))
            *best = *arc;
    return best->fixed_cost != UINT64_MAX;
}

bool wend_local_search_path(wend_local_search *search, wend_memory *memory, uint32_t index,
                            wend_path *path) {
    const wend_mover *mover = search->spec.mover;
    wend_route *route = &search->route;
    *path = (wend_path){.status = WEND_FOUND};
    wend_route_begin(route, search->nodes[index].coord);
    // Counting guards against a circle in a saved search that has been tampered with.
    for (uint32_t left = search->count; index != 0 && left > 0; left--) {
        index = search->nodes[index].parent;
        const wend_coord from = search->nodes[index].coord;
        wend_arc arc;
        if (!arc_between(&search->spec, from, route->start, &arc)) {
            wend_route_begin(route, from);
            path->status = WEND_STALE;
        } else if (!wend_route_prepend(route, memory, mover->map, from, &arc)) {
            return false;
        }
    }
    return wend_route_publish(route, memory, &mover->view, false, path);
}

void wend_local_search_release(wend_local_search *search, wend_memory *memory) {
    RELEASE(memory, search->nodes, search->capacity);
    RELEASE(memory, search->heap, search->heap_capacity);
    wend_table_release(&search->by_node, memory);
    wend_route_release(&search->route, memory);
}
