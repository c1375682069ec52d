// Finding the units near a point, or in a box.
#include "crowd/crowd.h"

void wend_unit_census_release(wend_unit_census *census, wend_memory *memory) {
    wend_proximity_release(&census->grid, memory);
    RELEASE(memory, census->positions, census->position_capacity);
    RELEASE(memory, census->slots, census->slot_capacity);
    RELEASE(memory, census->distances, census->distance_capacity);
}

static wend_shape_at shape_in_slot(const wend_crowd *crowd, uint32_t slot) {
    return crowd->ops ? wend_unit_shape(crowd, crowd_unit(crowd, slot))
                      : (wend_shape_at){.position = crowd->census.positions[slot]};
}

static bool take_census(wend_crowd *crowd) {
    wend_unit_census *census = &crowd->census;
    const wend_placement *placement = &crowd->map->placement;
    const uint32_t used = crowd->units.used;
    const double cell = fmax(placement->cell.x, fabs(placement->cell.y));
    if (!RESERVE(&crowd->memory, census->positions, census->position_capacity, used) ||
        !RESERVE(&crowd->memory, census->slots, census->slot_capacity, used + 1) ||
        !RESERVE(&crowd->memory, census->distances, census->distance_capacity, used) ||
        !wend_proximity_reserve(&census->grid, &crowd->memory, used))
        return false;
    wend_vec2 low = {FAR, FAR};
    wend_vec2 high = {-FAR, -FAR};
    for (uint32_t slot = 0; slot < used; slot++) {
        wend_pose pose;
        census->grid.discs[slot].radius = 0;
        if (!pool_holds(&crowd->units, slot))
            continue;
        if (!crowd->ops)
            wend_swarm_pose(crowd, slot, &pose);
        census->positions[slot] =
            crowd->ops ? crowd_unit(crowd, slot)->kinematics.position : pose.position;
        const wend_shape_at shape = shape_in_slot(crowd, slot);
        const wend_vec2 at = surface_from_world(placement, shape.position);
        census->grid.discs[slot] = (wend_proximity_entry){
            .at = at, .radius = max_double(shape.radius + 1.5 * shape.half_cells * cell, cell / 2)};
        low = (wend_vec2){min_double(low.x, at.x), min_double(low.y, at.y)};
        high = (wend_vec2){max_double(high.x, at.x), max_double(high.y, at.y)};
    }
    for (uint32_t slot = 0; slot < used; slot++)
        census->grid.discs[slot].at = vec2_minus(census->grid.discs[slot].at, low);
    census->corner = low;
    wend_proximity_build(&census->grid, used, high.x - low.x);
    census->is_fresh = true;
    return true;
}

static bool lies_between(double value, double a, double b) {
    return value >= min_double(a, b) && value <= max_double(a, b);
}

static bool is_in_box(const wend_map *map, const wend_vec corners[2], wend_vec position) {
    const wend_vec a = placement_swap(&map->placement, corners[0]);
    const wend_vec b = placement_swap(&map->placement, corners[1]);
    const wend_vec at = placement_swap(&map->placement, position);
    return lies_between(at.x, a.x, b.x) && lies_between(at.y, a.y, b.y) &&
           ((map->ops->is_flat && map_has_lattice(map)) || lies_between(at.z, a.z, b.z));
}

static bool passes_filter(const wend_crowd *crowd, const wend_unit_filter *filter, uint32_t slot) {
    const wend_unit_core *core = crowd_core(crowd, slot);
    return (!filter->teams || filter->teams >> core->team & 1U) &&
           (!filter->layers || filter->layers >> core->layer & 1U) &&
           pool_id(&crowd->units, slot) != filter->except &&
           (!filter->has_box ||
            is_in_box(crowd->map, filter->corners, crowd->census.positions[slot])) &&
           (filter->radius == 0 ||
            wend_shape_gap(crowd->map, (wend_shape_at){.position = filter->center},
                           shape_in_slot(crowd, slot)) <= filter->radius);
}

/// Lists the units that pass, of those that may be within `reach`. Returns their count; `sure` gets
/// how many of them are nearer than any that it has left out.
static uint32_t list_passing(wend_crowd *crowd, const wend_unit_filter *filter, double reach,
                             uint32_t *sure) {
    wend_unit_census *census = &crowd->census;
    const wend_map *map = crowd->map;
    uint32_t count = 0;
    if (reach < HUGE_VAL)
        count = wend_proximity_find(
            &census->grid, 0,
            vec2_minus(surface_from_world(&map->placement, filter->center), census->corner), reach,
            census->slots, crowd->units.used + 1);
    for (uint32_t slot = 0; reach == HUGE_VAL && slot < crowd->units.used; slot++)
        if (pool_holds(&crowd->units, slot))
            census->slots[count++] = slot;
    uint32_t kept = 0;
    *sure = 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t slot = census->slots[i];
        if (!passes_filter(crowd, filter, slot))
            continue;
        const double distance =
            wend_shape_gap(map, (wend_shape_at){.position = filter->center},
                           (wend_shape_at){.position = census->positions[slot]});
        census->distances[slot] = distance;
        census->slots[kept++] = slot;
        *sure += distance <= reach;
    }
    return kept;
}

static bool is_nearer(const wend_unit_census *census, uint32_t a, uint32_t b) {
    return census->distances[a] < census->distances[b] ||
           (census->distances[a] == census->distances[b] && a < b);
}

/// Restores a heap with the nearest unit on top.
static void sink_in_heap(wend_unit_census *census, uint32_t at, uint32_t count) {
    uint32_t *heap = census->slots;
    const uint32_t slot = heap[at];
    for (uint32_t child = 2 * at + 1; child < count; child = 2 * at + 1) {
        child += child + 1 < count && is_nearer(census, heap[child + 1], heap[child]);
        if (!is_nearer(census, heap[child], slot))
            break;
        heap[at] = heap[child];
        at = child;
    }
    heap[at] = slot;
}

int32_t wend_crowd_find_units(wend_crowd *crowd, const wend_unit_filter *filter, wend_id *ids,
                              int32_t capacity) {
    static const wend_unit_filter all = {0};
    wend_unit_census *census = &crowd->census;
    const wend_lattice *lattice = &crowd->map->lattice;
    filter = filter ? filter : &all;
    if (!IS_ZEROED(filter->reserved0) || !IS_ZEROED(filter->reserved))
        return wend_fail_reserved(&crowd->error, "wend_unit_filter");
    if (!(vec_length(filter->center) <= FAR && filter->radius >= 0) || capacity < 0 ||
        (capacity > 0 && !ids) ||
        isnan(vec_length(filter->corners[0]) + vec_length(filter->corners[1])))
        return wend_fail(&crowd->error, WEND_ERROR_ARGUMENT,
                         "a filter needs a finite center, a radius that is not negative, corners "
                         "that are numbers, and room for its ids");
    if (crowd->units.count == 0 || capacity == 0)
        return 0;
    wend_crowd_replace_lost_movers(crowd);
    if (!census->is_fresh && !take_census(crowd))
        return wend_fail(&crowd->error, WEND_ERROR_MEMORY, "no memory to sort the units");
    // Past this it is quicker to look at every unit.
    const double widest = lattice->wrap_x || lattice->wrap_y
                              ? 0
                              : 2 * census->grid.mean_radius * sqrt(crowd->units.count);
    const double most = filter->radius > 0 ? filter->radius : HUGE_VAL;
    double reach = min_double(4 * census->grid.mean_radius * sqrt(capacity), most);
    uint32_t sure = 0;
    uint32_t count = list_passing(crowd, filter, reach = reach > widest ? HUGE_VAL : reach, &sure);
    while (sure < (uint32_t)capacity && reach < most) {
        reach = min_double(3 * reach, most) > widest ? HUGE_VAL : min_double(3 * reach, most);
        count = list_passing(crowd, filter, reach, &sure);
    }
    for (uint32_t at = count / 2; at-- > 0;)
        sink_in_heap(census, at, count);
    int32_t written = 0;
    while (written < capacity && count > 0) {
        ids[written++] = pool_id(&crowd->units, census->slots[0]);
        census->slots[0] = census->slots[--count];
        sink_in_heap(census, 0, count);
    }
    return written;
}
