// The units that routes go around. A change to them touches no route: a unit looks for a detour
// only when it is held up.
#include "crowd/crowd.h"

/// Going through an obstacle costs a local search as much as this many steps.
enum { OBSTACLE_STEPS = 32 };

static bool mark_obstacle(const wend_crowd *crowd, wend_overlay *overlay, const wend_unit *unit) {
    const wend_coord_box box = crowd->ops->footprint(crowd, unit);
    bool room = true;
    FOR_EACH_COORD(coord, box) {
        if (map_holds(crowd->map, coord) &&
            (!crowd->ops->covers || crowd->ops->covers(crowd, unit, coord)))
            room &= wend_overlay_put(overlay, coord, (wend_overlay_entry){WEND_MARK_BLOCKED, 0});
    }
    return room;
}

void wend_obstacles_update(wend_crowd *crowd) {
    wend_obstacles *obstacles = &crowd->obstacles;
    if (!crowd->ops->has_bodies || (obstacles->is_listed && !obstacles->changed))
        return;
    bool room = true;
    wend_overlay_clear(&obstacles->cells);
    obstacles->slots.count = 0;
    FOR_EACH_UNIT (unit, crowd)
        if (unit->is_obstacle)
            room &= list_push(&obstacles->slots, &crowd->memory, crowd_slot(crowd, unit)) &&
                    mark_obstacle(crowd, &obstacles->cells, unit);
    if (obstacles->changed) {
        obstacles->changes++;
        obstacles->serial = crowd->planner.last_serial;
    }
    obstacles->changed = false;
    obstacles->is_listed = room;
    crowd->short_of_memory |= !room;
}

const wend_overlay *wend_obstacles_between(wend_crowd *crowd, const wend_mover *mover,
                                           wend_coord start, wend_coord goal) {
    const wend_obstacles *obstacles = &crowd->obstacles;
    if (!crowd_has_obstacles(crowd))
        return NULL;
    const wend_view view = wend_view_make(mover, &obstacles->cells);
    crowd_spend(crowd, obstacles->slots.count / 16);
    if (!view_marks(&view, start) && !view_marks(&view, goal))
        return &obstacles->cells;
    wend_overlay *overlay = &crowd->planner.overlay;
    bool room = wend_overlay_copy(overlay, &obstacles->cells);
    for (uint32_t i = 0; room && i < obstacles->slots.count; i++) {
        const wend_coord_box box =
            crowd->ops->footprint(crowd, crowd_unit(crowd, obstacles->slots.items[i]));
        if (!coord_boxes_meet(box, mover_body(mover, start)) &&
            !coord_boxes_meet(box, mover_body(mover, goal)))
            continue;
        FOR_EACH_COORD(coord, box) {
            if (map_holds(crowd->map, coord) && overlay_at(overlay, coord).marks)
                room &= wend_overlay_put(overlay, coord, (wend_overlay_entry){0});
        }
    }
    crowd->short_of_memory |= !room;
    return room ? overlay : NULL;
}

wend_fixed_cost wend_obstacle_toll(const void *context, const wend_mover *mover, wend_coord coord,
                                   uint32_t node) {
    const wend_crowd *crowd = context;
    const wend_view view = {.map = crowd->map, .mover = mover, .overlay = &crowd->obstacles.cells};
    (void)node;
    if (!crowd_has_obstacles(crowd) || !wend_view_marks(&view, coord))
        return 0;
    return (wend_fixed_cost)OBSTACLE_STEPS * view_cell_cost(&mover->view, coord) * LENGTH_ONE;
}
