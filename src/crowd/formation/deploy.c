// A formation's slots at its goal. One that lies in a wall, behind a wall or on another is given
// up, and its member gets the free ground that is nearest to the goal instead.
#include "crowd/crowd.h"

enum { MAX_FLOOD_NODES = 3000 };

/// A slot that is not in sight of the goal will do if the way to it costs at most this many times
/// the straight line.
#define DETOUR_TOLERANCE 1.5

typedef struct deployment {
    wend_crowd *crowd;
    const wend_mover *scout; ///< That of a smallest member.
    wend_coord origin;       ///< The scout's place at the middle.
    wend_vec middle;
    wend_vec2 forward;
    double gap,
        bucket; ///< Between bodies; and the side of the squares by which slots are looked up.
    bool has_flooded;
} deployment;

static wend_vec slot_position(const deployment *d, const wend_member *member) {
    const wend_map *map = d->crowd->map;
    const wend_vec position = wend_wrap_position(
        map, vec_plus(d->middle, surface_to_world(&map->placement,
                                                  frame_to_ground(member->slot, d->forward))));
    return map_has_floors(map)
               ? vec_plus(position, world_rise(map, ((double)member->slot_z - d->origin.z) *
                                                        map->lattice.shape.x))
               : position;
}

static wend_vec2 slot_at(const deployment *d, wend_vec position) {
    const wend_map *map = d->crowd->map;
    return frame_from_ground(
        surface_from_world(&map->placement, wend_way_round(map, d->middle, position)), d->forward);
}

/// On uneven ground a walker's place may be higher or lower than the position.
static bool find_standing_place(const deployment *d, const wend_mover *mover, wend_vec position,
                                wend_coord *coord) {
    const wend_map *map = d->crowd->map;
    wend_place place;
    if (map_has_lattice(map) && wend_coord_under(mover, position, coord) &&
        view_cell_cost(&mover->view, *coord)) {
        *coord = stand_on_floor(mover, *coord);
        return true;
    }
    return !(map_has_lattice(map) && map->ops->is_flat) && !map_has_floors(map) &&
           wend_mover_snap(mover, position, d->bucket, &place) == WEND_OK &&
           map_locate(map, place, coord);
}

static uint32_t bucket_key_at(const deployment *d, wend_vec2 slot, int32_t dx, int32_t dy) {
    return hash_coord((wend_coord){(int32_t)clamp_double(floor(slot.x / d->bucket), -1e9, 1e9) + dx,
                                   (int32_t)clamp_double(floor(slot.y / d->bucket), -1e9, 1e9) + dy,
                                   0},
                      0);
}

static bool bodies_overlap(const deployment *d, wend_vec2 apart, double touch) {
    const wend_crowd *crowd = d->crowd;
    const wend_vec2 way = frame_to_ground(apart, d->forward);
    if (crowd->options.mode != WEND_CROWD_TILES)
        return vec2_length(apart) < touch;
    // Tile units have squares for bodies, but on other maps they only need different places.
    return map_has_cells(crowd->map) && crowd->map->lattice.tiling == WEND_SQUARES
               ? fabs(way.x) < touch && fabs(way.y) * squad_cell(&crowd->squads) <
                                            touch * fabs(crowd->map->placement.cell.y)
               : vec2_length(apart) < 0.1 * touch;
}

/// Gives a member a slot, unless that is within `gap` of one that has been given.
static bool try_to_take(deployment *d, wend_member *member, wend_vec2 slot, double gap) {
    wend_squads *squads = &d->crowd->squads;
    for (int32_t i = 0; i < 9; i++) {
        for (const wend_pair *pair =
                 table_first(&squads->taken, bucket_key_at(d, slot, i % 3 - 1, i / 3 - 1));
             pair; pair = table_next(&squads->taken, pair)) {
            const wend_member *other = &squads->members[pair->value - 1];
            if (other->unit->core.layer == member->unit->core.layer &&
                bodies_overlap(d, vec2_minus(other->slot, slot),
                               0.99 * (member->radius + other->radius + gap)))
                return false;
        }
    }
    member->slot = slot;
    member->is_placed = true;
    wend_table_add(&squads->taken, bucket_key_at(d, slot, 0, 0),
                   (uint32_t)(member - squads->members) + 1);
    return true;
}

static void flood_from_middle(deployment *d) {
    wend_crowd *crowd = d->crowd;
    wend_local_search *search = &crowd->nearby;
    double most = 64;
    if (d->has_flooded)
        return;
    d->has_flooded = true;
    for (uint32_t i = 0; i < crowd->squads.member_count; i++) {
        const double cells =
            (2 * crowd->squads.members[i].radius + d->gap) / squad_cell(&crowd->squads) + 1;
        most += 4 * cells * cells;
    }
    wend_local_search_begin(search, &crowd->memory,
                            &(wend_local_spec){.mover = d->scout,
                                               .way = WAY_IN,
                                               .skips_links = map_has_lattice(crowd->map)},
                            d->origin);
    for (uint32_t index; (double)search->expanded < min_double(most, MAX_FLOOD_NODES) &&
                         (index = wend_local_search_close(search, UINT64_MAX)) != NO_NODE;)
        wend_local_search_expand(search, &crowd->memory, index);
    crowd_spend(crowd, search->expanded);
    crowd->short_of_memory |= search->failed;
}

static bool is_near_middle(deployment *d, wend_vec position) {
    const wend_map *map = d->crowd->map;
    const wend_surface_ops *surface = map_surface(map);
    wend_coord coord;
    if (!find_standing_place(d, d->scout, position, &coord))
        return false;
    const double cells =
        vec_length(wend_map_heading(map, coord, d->origin, true)) / mover_cell_heading(d->scout);
    crowd_spend(d->crowd, 1 + (int64_t)fmin(cells / 8, 64));
    const wend_ray_hit hit =
        surface ? surface->raycast(d->scout, coord, surface->position(d->scout, coord),
                                   surface->position(d->scout, d->origin))
                : (wend_ray_hit){0};
    if (hit.share == 1 && is_level_with(d->scout, hit.z, d->origin.z))
        return true;
    flood_from_middle(d);
    const uint32_t index = wend_local_search_find(&d->crowd->nearby, coord);
    const double rate = (double)view_cell_cost(&d->scout->view, d->origin) / CELL_COST_ONE;
    return index != NO_NODE &&
           (!map_has_lattice(map) || (double)d->crowd->nearby.nodes[index].g / FIXED_COST_ONE <=
                                         (DETOUR_TOLERANCE * cells + 3) * max_double(rate, 1));
}

static bool suits_member(const deployment *d, const wend_member *member, wend_vec position,
                         wend_coord *coord) {
    return find_standing_place(d, member->unit->core.mover, position, coord) &&
           wend_unit_toll(d->crowd, member->unit, *coord) < OBSTACLE_TOLL(member->unit->core.mover);
}

static void take_own_slot(deployment *d, wend_member *member) {
    const wend_map *map = d->crowd->map;
    if (map_has_floors(map))
        member->slot_z = follow_floor(d->scout, d->origin,
                                      vec2_plus(map_surface(map)->position(d->scout, d->origin),
                                                frame_to_ground(member->slot, d->forward), 1))
                             .z;
    const wend_vec position = slot_position(d, member);
    const wend_mover *mover = member->unit->core.mover;
    wend_coord coord;
    if (suits_member(d, member, position, &coord) && is_near_middle(d, position))
        try_to_take(d, member,
                    d->crowd->options.mode == WEND_CROWD_TILES
                        ? slot_at(d, coord_position(mover, coord))
                        : member->slot,
                    0);
}

/// Each place of the flood, from the nearest on, goes to the first member without a slot that fits
/// there.
static void take_free_ground(deployment *d) {
    wend_squads *squads = &d->crowd->squads;
    const wend_local_search *search = &d->crowd->nearby;
    uint32_t count = 0;
    for (uint32_t i = 0; i < squads->member_count; i++)
        if (!squads->members[i].is_placed)
            squads->keys[count++] =
                sort_key_of(-squads->members[i].radius / squad_cell(&d->crowd->squads), i);
    if (count > 0)
        flood_from_middle(d);
    wend_sort(squads->keys, count);
    for (uint32_t first = 0, end = 0; first < count; first = end) {
        while (end < count && squads->keys[end] >> 32 == squads->keys[first] >> 32)
            end++;
        for (uint32_t node = 0; node < search->count && first < end; node++) {
            wend_member *member = &squads->members[(uint32_t)squads->keys[first]];
            wend_coord coord;
            member->slot_z = search->nodes[node].coord.z;
            first +=
                suits_member(d, member, coord_position(d->scout, search->nodes[node].coord),
                             &coord) &&
                try_to_take(d, member, slot_at(d, coord_position(member->unit->core.mover, coord)),
                            d->crowd->options.mode == WEND_CROWD_TILES ? 0 : d->gap / 2);
        }
        crowd_spend(d->crowd, search->count / 8);
    }
}

static void find_goal(const deployment *d, wend_member *member, wend_formation_end end) {
    member->goal = end.falls_short ? end.coord : member->unit->terms.formation.goal;
    member->is_placed =
        member->is_placed &&
        find_standing_place(d, member->unit->core.mover, slot_position(d, member), &member->goal);
}

static void send_to_slot(const deployment *d, const wend_member *member, wend_formation_end end,
                         bool has_marched) {
    wend_unit *unit = member->unit;
    wend_order_terms terms = unit->terms;
    terms.offset = member->is_placed
                       ? wend_offset_from(unit->core.mover, member->goal, slot_position(d, member))
                       : (wend_vec){0};
    terms.is_position = true;
    terms.formation.forward = d->forward;
    unit->pace = has_marched ? 0 : terms.pace;
    terms.formation.is_deployed = true;
    terms.formation.falls_short = end.falls_short;
    unit->least_left = FAR;
    wend_unit_move_goal(d->crowd, unit, ORDER_GO, member->goal, &terms);
}

void wend_formation_deploy(wend_crowd *crowd, wend_formation_end end, wend_vec2 forward,
                           bool has_marched) {
    wend_squads *squads = &crowd->squads;
    wend_member *const last = squads->members + squads->member_count;
    const wend_member *smallest = squads->members;
    double largest = 0;
    for (const wend_member *member = squads->members; member < last; member++) {
        smallest = member->radius < smallest->radius ? member : smallest;
        largest = max_double(largest, member->radius);
    }
    const wend_order_terms *terms = &smallest->unit->terms;
    const wend_vec2 facing =
        vec2_direction(surface_from_world(&crowd->map->placement, terms->facing));
    deployment d = {.crowd = crowd,
                    .scout = smallest->unit->core.mover,
                    .origin = end.falls_short ? end.coord : terms->formation.goal,
                    .forward = vec2_is_zero(facing) ? forward : facing,
                    .gap = wend_formation_spacing(squads) - 2 * smallest->radius};
    d.bucket = 1.5 * (2 * largest + d.gap);
    d.middle = vec_plus(coord_position(d.scout, d.origin),
                        end.falls_short ? (wend_vec){0} : terms->formation.goal_offset);
    wend_table_clear(&squads->taken);
    if (!wend_table_reserve(&squads->taken, &crowd->memory, squads->member_count)) {
        crowd->short_of_memory = true;
        return;
    }
    for (wend_member *member = squads->members; member < last; member++)
        member->at = slot_at(&d, member->unit->kinematics.position);
    wend_formation_lay_out(crowd, d.forward);
    const bool has_middle = is_finite_vec(d.middle) && view_cell_cost(&d.scout->view, d.origin);
    for (wend_member *member = squads->members; has_middle && member < last; member++)
        take_own_slot(&d, member);
    if (has_middle)
        take_free_ground(&d);
    if (d.has_flooded)
        wend_formation_untangle(crowd, 64, 0, 0);
    for (wend_member *member = squads->members; member < last; member++)
        find_goal(&d, member, end);
    if (map_has_failed(crowd->map))
        return;
    for (const wend_member *member = squads->members; member < last; member++)
        send_to_slot(&d, member, end, has_marched);
}
