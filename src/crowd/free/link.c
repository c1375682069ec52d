// A disc takes a link by waiting at its near end for the link's time, and then appears at the far
// end, or as near to that as there is room.
#include "crowd/crowd.h"

enum { MAX_LANDING_NODES = 32, MAX_LANDING_NEIGHBOURS = 64 };

/// If there is no room for this many cells' walk, it lands all the same, and the discs spread out.
#define LANDING_PATIENCE 8.0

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
           (unit->disc.link_left > 0 ||
            (slot != NO_SLOT &&
             mover_can_use(unit->core.mover, link_table_link(&crowd->map->link_table, slot))));
}

/// Discs have moved since the proximity grid was built, by up to a step or by a link.
static bool has_room_at(const wend_crowd *crowd, const wend_unit *unit, wend_vec2 at) {
    const wend_free *f = &crowd->free;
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
    const wend_local_spec spec = {.mover = mover,
                                  .way = wend_mover_is_two_way(mover) ? WAY_OUT : WAY_IN,
                                  .skips_links = true};
    uint32_t index;
    wend_local_search_begin(search, &crowd->memory, &spec, *landing);
    while ((index = wend_local_search_close(search, UINT64_MAX)) != NO_NODE &&
           search->expanded < MAX_LANDING_NODES) {
        if (has_room_at(crowd, unit,
                        crowd->free.surface->position(mover, search->nodes[index].coord))) {
            *landing = search->nodes[index].coord;
            return true;
        }
        wend_local_search_expand(search, &crowd->memory, index);
    }
    crowd->short_of_memory |= search->failed;
    return false;
}

void wend_disc_take_link(wend_crowd *crowd, wend_unit *unit) {
    wend_disc *disc = &unit->disc;
    wend_step step;
    wend_coord landing;
    unit->least_time = crowd->now;
    if (!find_link_ahead(crowd, unit, &step, &landing)) {
        disc->link_left = 0;
        return;
    }
    if (disc->link_left == 0) {
        unit_report_link(crowd, unit, &step);
        const double cells = step.cost / mover_cell_heading(unit->core.mover);
        disc->link_left = fmin((cells + LANDING_PATIENCE) * unit_cell_time(unit), FAR);
        disc->link_from = crowd->free.update_end;
        return;
    }
    disc->link_left -= crowd->now >= disc->link_from ? crowd->free.seconds : 0;
    if (crowd->now < disc->link_from ||
        disc->link_left > LANDING_PATIENCE * unit_cell_time(unit) * (1 + 1e-9) ||
        (!find_landing(crowd, unit, &landing) && disc->link_left > 0))
        return;
    disc->link_left = 0;
    crowd->free.wakes_all = true;
    disc->at = crowd->free.surface->position(unit->core.mover, landing);
    unit->kinematics.coord = landing;
    wend_disc_show(crowd, unit);
    if (!unit->route.has_path) {
        disc->home = disc->at;
        return;
    }
    wend_corridor_advance(crowd, unit);
    if (unit->walk.point + 2 < unit->walk.kept.path.count &&
        !unit->walk.kept.steps[unit->walk.point + 1].is_link)
        wend_corridor_advance(crowd, unit);
}
