// A disc takes a link by waiting at its near end for the link's time, and then appears at the far
// end, or as near to that as there is room. Drops and jumps among floors are in leap.c.
#include "crowd/crowd.h"

enum { MAX_LANDING_NODES = 32, MAX_FLOOR_LANDING_NODES = 256, MAX_LANDING_NEIGHBOURS = 64 };

/// If there is no room for this many cells' walk, it lands all the same, and the discs spread out.
/// Among floors it waits until there is.
#define LANDING_PATIENCE 8.0
/// For this many cells' walk after landing, it goes before those who queue for the link.
#define LANDED_CELLS 12.0

/// Finds the link that a disc is at, and its far end.
static bool find_link_ahead(const wend_crowd *crowd, const wend_unit *unit, wend_step *step,
                            wend_coord *far_end) {
    const int32_t next = unit->walk.point + 1;
    wend_place place;
    if (unit->route.has_path && next + 1 < unit->walk.kept.path.count) {
        *step = unit->walk.kept.steps[next];
        place = unit->walk.kept.points[next + 1];
    } else if (!unit->core.field ||
               wend_field_next(unit->core.field, map_place(crowd->map, unit->kinematics.coord),
                               &place, step) != WEND_OK) {
        return false;
    }
    const uint32_t slot = pool_find(&crowd->map->link_table.links, step->id);
    // One that has set out on a link gets across, even if that is shut behind it.
    return step->is_link && map_locate(crowd->map, place, far_end) &&
           view_cell_cost(&unit->core.mover->view, *far_end) &&
           (unit->disc.link_left > 0 || unit->disc.leap.stage == LEAP_ANNOUNCED ||
            (slot != NO_SLOT &&
             mover_can_use(unit->core.mover, link_table_link(&crowd->map->link_table, slot))));
}

/// Discs have moved since the proximity grid was built, by up to a step or by a link.
static bool has_room_at(wend_crowd *crowd, const wend_unit *unit, wend_coord coord) {
    const wend_free *f = &crowd->free;
    const wend_vec2 at = f->surface->position(unit->core.mover, coord);
    if (map_has_floors(crowd->map))
        return wend_hindrance_at(crowd, unit, coord, false) == HINDRANCE_NONE;
    uint32_t slots[MAX_LANDING_NEIGHBOURS];
    const uint32_t count = wend_proximity_find(&f->proximity, unit->core.layer, at,
                                               unit->radius + f->top_speed * f->seconds, slots,
                                               MAX_LANDING_NEIGHBOURS);
    const uint32_t landed = unit->slot;
    for (uint32_t i = 0; count < MAX_LANDING_NEIGHBOURS && i < count + landed; i++) {
        if (i >= count && !(f->asks[i - count] & ASK_LINK))
            continue;
        const wend_unit *other = crowd_unit(crowd, i < count ? slots[i] : i - count);
        if (other != unit && vec2_distance(other->disc.at, at) < unit->radius + other->radius)
            return false;
    }
    return count < MAX_LANDING_NEIGHBOURS;
}

static bool find_landing(wend_crowd *crowd, const wend_unit *unit, wend_coord *landing) {
    wend_local_search *search = &crowd->nearby;
    const wend_mover *mover = unit->core.mover;
    // It has to be able to get back from there to the link's end.
    const wend_local_spec spec = {
        .mover = mover, .way = steps_are_two_way(mover) ? WAY_OUT : WAY_IN, .skips_links = true};
    uint32_t index;
    wend_local_search_begin(search, &crowd->memory, &spec, *landing);
    while ((index = wend_local_search_close(search, UINT64_MAX)) != NO_NODE &&
           search->expanded <
               (map_has_floors(crowd->map) ? MAX_FLOOR_LANDING_NODES : MAX_LANDING_NODES)) {
        if (has_room_at(crowd, unit, search->nodes[index].coord)) {
            *landing = search->nodes[index].coord;
            return true;
        }
        wend_local_search_expand(search, &crowd->memory, index);
    }
    crowd->short_of_memory |= search->failed;
    return false;
}

static void land(wend_crowd *crowd, wend_unit *unit, wend_coord landing) {
    wend_disc *disc = &unit->disc;
    disc->link_left = 0;
    disc->leap = (wend_disc_leap){0};
    disc->queue = (wend_link_queue){0};
    disc->at = crowd->free.surface->position(unit->core.mover, landing);
    if (map_has_floors(crowd->map)) {
        disc->height = coord_height(crowd->map, landing);
        disc->landed_until = crowd->now + LANDED_CELLS * unit_cell_time(unit);
    }
    unit->kinematics.coord = landing;
    wend_disc_show(crowd, unit);
    if (!unit->route.has_path) {
        disc->home = disc->at;
        unit->home = map_has_floors(crowd->map) ? landing : unit->home;
        return;
    }
    for (int i = 0; i < 2 && unit->walk.point + 2 < unit->walk.kept.path.count &&
                    (i == 0 || !unit->walk.kept.steps[unit->walk.point + 1].is_link);
         i++)
        wend_corridor_advance(crowd, unit);
}

static void go_on_leaping(wend_crowd *crowd, wend_unit *unit) {
    const wend_coord end = unit->disc.leap.end;
    unit->least_time = crowd->now;
    if (!wend_leap_go_on(crowd, unit))
        return;
    land(crowd, unit, stand_on_floor(unit->core.mover, end));
    if (wend_has_lost_landing(unit->core.mover, end, &unit->cover))
        wend_disc_step_out(crowd, unit, false);
}

/// Among floors a disc looks for room once in a beat, and counts as held up while it finds none.
static void appear_on_floor(wend_crowd *crowd, wend_unit *unit, wend_coord landing) {
    landing = stand_on_floor(unit->core.mover, landing);
    if (!find_landing(crowd, unit, &landing)) {
        unit->disc.link_left =
            LANDING_PATIENCE * unit_cell_time(unit) + unit->radius / unit->core.speed;
        return;
    }
    wend_hindrance_at(crowd, unit, landing, true);
    crowd->free.linked.items[crowd->free.linked.count++] = unit->slot;
    unit->least_time = crowd->now;
    land(crowd, unit, landing);
}

void wend_disc_take_link(wend_crowd *crowd, wend_unit *unit) {
    const bool has_floors = map_has_floors(crowd->map);
    const double patience = LANDING_PATIENCE * unit_cell_time(unit);
    wend_disc *disc = &unit->disc;
    wend_step step;
    wend_coord landing;
    if (disc->leap.stage != LEAP_UNDER_WAY && !find_link_ahead(crowd, unit, &step, &landing)) {
        unit->least_time = has_floors ? unit->least_time : crowd->now;
        disc->link_left = 0;
        disc->leap.stage = LEAP_NONE;
        return;
    }
    if (disc->leap.stage >= LEAP_ANNOUNCED) {
        go_on_leaping(crowd, unit);
        return;
    }
    if (is_leap(crowd->map, step.kind)) {
        wend_leap_claim(crowd, unit, &step, disc_corner_place(unit), landing);
        return;
    }
    if (!has_floors || disc->link_left == 0 || disc->link_left > patience + unit_cell_time(unit))
        unit->least_time = crowd->now;
    if (disc->link_left == 0) {
        unit_report_link(crowd, unit, &step);
        const double cells = step.cost / mover_cell_heading(unit->core.mover);
        disc->link_left = fmin((cells + LANDING_PATIENCE) * unit_cell_time(unit), FAR);
        disc->link_from = crowd->free.update_end;
        return;
    }
    disc->link_left -= crowd->now >= disc->link_from ? crowd->free.seconds : 0;
    if (crowd->now < disc->link_from || disc->link_left > patience * (1 + 1e-9))
        return;
    if (has_floors) {
        appear_on_floor(crowd, unit, landing);
    } else if (find_landing(crowd, unit, &landing) || disc->link_left <= 0) {
        crowd->free.wakes_all = true;
        land(crowd, unit, landing);
    }
}
