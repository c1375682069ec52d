// Draws a crowd's units.
#include "crowd/crowd.h"

#include "draw/pen.h"

#define ROUTE_COLOR 0x2F6FD0A0U
#define ORDER_COLOR 0x8A4FC8A0U
#define RANGE_COLOR 0xE2552B30U
#define FACE_COLOR 0xFFFFFFFFU

static void draw_route(wend_pen *pen, const wend_crowd *crowd, const wend_unit *unit) {
    const wend_path *path = &unit->walk.kept.path;
    const int32_t next = wend_route_next_point(crowd, unit);
    if (next >= path->count)
        return;
    pen_set_ink(pen, WEND_ROLE_PATH, ROUTE_COLOR, path->points[next], 0);
    if (next == 0 || !path->steps[next - 1].wraps)
        wend_pen_line(pen, unit->kinematics.position,
                      wend_pen_stand(pen, unit->core.mover, path->points[next]), 0.07);
    wend_draw_steps(pen, unit->core.mover, path, next, 0.07);
}

/// A unit's slot or goal with its range, and the line through the goals of the orders that wait.
static void draw_orders(wend_pen *pen, const wend_crowd *crowd, const wend_unit *unit) {
    wend_plan plan;
    wend_unit_plan(crowd, crowd_id(crowd, unit), &plan);
    if (plan.kind == WEND_ORDER_FLOW || plan.kind == WEND_ORDER_STOP)
        return;
    if (unit_is_ranged(unit)) {
        pen_set_ink(pen, WEND_ROLE_RANGE, RANGE_COLOR, plan.place, unit->terms.range);
        const wend_shape_at goal = wend_goal_shape(crowd, unit);
        wend_pen_disc(pen, plan.position,
                      (unit->terms.range + goal.radius) / pen->cell + goal.half_cells);
    }
    pen_set_ink(pen, unit->terms.formation.squad ? WEND_ROLE_SLOT : WEND_ROLE_GOAL, ORDER_COLOR,
                plan.place, 0);
    wend_pen_disc(pen, plan.slot, 0.18);
    if (plan.unit)
        wend_pen_line(pen, unit->kinematics.position, plan.position, 0.04);
    const wend_vec first = plan.position;
    wend_vec at = first;
    for (uint32_t i = 0; i < unit->queue.count; i++) {
        const wend_queued_order *next = &unit->queue.items[i];
        const wend_unit *quarry = crowd_find(crowd, next->order.quarry);
        const wend_place place =
            map_place(crowd->map, quarry ? quarry->kinematics.coord : next->order.goal);
        const wend_vec to =
            quarry ? quarry->kinematics.position
                   : vec_plus(wend_pen_stand(pen, wend_crowd_mover(crowd, &unit->core), place),
                              next->terms.offset);
        pen_set_ink(pen, WEND_ROLE_WAYPOINT, ORDER_COLOR, place, i + 1);
        wend_pen_line(pen, at, to, 0.04);
        wend_pen_disc(pen, to, 0.14);
        at = to;
    }
    if (unit->terms.patrols && unit->queue.count > 1)
        wend_pen_line(pen, at, first, 0.04);
}

/// A rim in the colour of its team, for any team but the first; and a shadow under any layer but
/// the first.
static void draw_standing(wend_pen *pen, const wend_unit_core *core, const wend_pose *pose,
                          double radius) {
    static const uint32_t colors[] = {0xD8342BFF, 0x14A3A3FF, 0xF0C419FF, 0x9B3FD1FF,
                                      0xF07F19FF, 0xE85FB0FF, 0x222222FF};
    if (core->layer > 0) {
        pen_set_ink(pen, WEND_ROLE_LAYER, 0x00000040, pose->place, core->layer);
        wend_pen_disc(pen, vec_plus(pose->position, vec_scaled(pen->down, 0.3 * pen->cell)),
                      radius);
    }
    if (core->team > 0) {
        pen_set_ink(pen, WEND_ROLE_TEAM,
                    colors[(core->team - 1U) % (sizeof colors / sizeof *colors)], pose->place,
                    core->team);
        wend_pen_disc(pen, pose->position, 1.25 * radius);
    }
}

static void draw_unit(wend_pen *pen, const wend_crowd *crowd, uint32_t slot) {
    static const uint32_t colors[] = {
        [WEND_ACTIVITY_IDLE] = 0x7C8896FF,    [WEND_ACTIVITY_WAITING] = 0xE0A52AFF,
        [WEND_ACTIVITY_WALKING] = 0x2F6FD0FF, [WEND_ACTIVITY_ARRIVED] = 0x1E9E5AFF,
        [WEND_ACTIVITY_STUCK] = 0xE2552BFF,   [WEND_ACTIVITY_NO_PATH] = 0xC2203CFF};
    wend_pose pose;
    wend_unit_pose(crowd, pool_id(&crowd->units, slot), &pose);
    const double radius = crowd->options.mode == WEND_CROWD_FREE
                              ? crowd_unit(crowd, slot)->radius / pen->cell
                              : (crowd->ops ? 0.4 : 0.22) *
                                    (wend_crowd_mover(crowd, crowd_core(crowd, slot))->body.x + 1);
    draw_standing(pen, crowd_core(crowd, slot), &pose, radius);
    pen_set_ink(pen, WEND_ROLE_UNIT, colors[(uint32_t)pose.activity % (WEND_ACTIVITY_NO_PATH + 1)],
                pose.place, pose.activity);
    wend_pen_disc(pen, pose.position, radius);
    pen->ink.color = FACE_COLOR;
    wend_pen_head(pen, pose.position,
                  vec_plus(pose.position, vec_scaled(pose.heading, radius * pen->cell)), 0.25,
                  radius);
    const wend_unit *unit = crowd->ops ? crowd_unit(crowd, slot) : NULL;
    if (unit && unit->is_driven && pen_shows(pen, WEND_SHOW_ORDERS)) {
        pen_set_ink(pen, WEND_ROLE_FLOW, ORDER_COLOR, pose.place, vec_length(unit->drive.velocity));
        wend_pen_line(pen, pose.position,
                      vec_plus(pose.position, vec_scaled(unit->drive.velocity,
                                                         (radius + 1) * pen->cell /
                                                             vec_length(unit->drive.velocity))),
                      0.1);
    }
}

wend_status wend_draw_crowd(const wend_crowd *crowd, const wend_canvas *canvas) {
    wend_pen pen;
    const wend_status status = wend_pen_take(&pen, crowd->map, canvas);
    if (status != WEND_OK)
        return status;
    if (crowd->ops && pen_shows(&pen, WEND_SHOW_ROUTES))
        FOR_EACH_UNIT (unit, crowd)
            draw_route(&pen, crowd, unit);
    if (crowd->ops && pen_shows(&pen, WEND_SHOW_ORDERS))
        FOR_EACH_UNIT (unit, crowd)
            draw_orders(&pen, crowd, unit);
    // Higher layers are drawn over lower ones.
    for (uint32_t layer = 0; layer < (crowd->layered > 0 ? MAX_LAYERS : 1U); layer++)
        for (uint32_t slot = 0; slot < crowd->units.used; slot++)
            if (pool_holds(&crowd->units, slot) && crowd_core(crowd, slot)->layer == layer)
                draw_unit(&pen, crowd, slot);
    return WEND_OK;
}
