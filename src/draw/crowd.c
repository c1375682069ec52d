// Draws a crowd's units.
#include "crowd/crowd.h"

#include "draw/pen.h"

#define ROUTE_COLOR 0x2F6FD0A0U
#define FACE_COLOR 0xFFFFFFFFU

/// A tile unit keeps near its path rather than on it, so it is shown from the tail of its local
/// field.
static int32_t next_point(const wend_crowd *crowd, const wend_unit *unit) {
    if (crowd->options.mode != WEND_CROWD_TILES)
        return unit->walk.point + 1;
    return min_int(unit->tile.field.tail.leg + 1, unit->walk.kept.path.count - 1);
}

static void draw_route(wend_pen *pen, const wend_crowd *crowd, const wend_unit *unit) {
    const wend_path *path = &unit->walk.kept.path;
    const int32_t next = next_point(crowd, unit);
    if (!unit->route.has_path || wend_crowd_mover(crowd, &unit->core) != unit->core.mover ||
        next >= path->count)
        return;
    pen_set_ink(pen, WEND_ROLE_PATH, ROUTE_COLOR, path->points[next], 0);
    if (next == 0 || !path->steps[next - 1].wraps)
        wend_pen_line(pen, unit->kinematics.position,
                      wend_pen_stand(pen, unit->core.mover, path->points[next]), 0.07);
    wend_draw_steps(pen, unit->core.mover, path, next, 0.07);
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
    pen_set_ink(pen, WEND_ROLE_UNIT, colors[(uint32_t)pose.activity % (WEND_ACTIVITY_NO_PATH + 1)],
                pose.place, pose.activity);
    wend_pen_disc(pen, pose.position, radius);
    pen->ink.color = FACE_COLOR;
    wend_pen_head(pen, pose.position,
                  vec_plus(pose.position, vec_scaled(pose.heading, radius * pen->cell)), 0.25,
                  radius);
}

wend_status wend_draw_crowd(const wend_crowd *crowd, const wend_canvas *canvas) {
    wend_pen pen;
    const wend_status status = wend_pen_take(&pen, crowd->map, canvas);
    if (status != WEND_OK)
        return status;
    if (crowd->ops && pen_shows(&pen, WEND_SHOW_ROUTES))
        FOR_EACH_UNIT (unit, crowd)
            draw_route(&pen, crowd, unit);
    for (uint32_t slot = 0; slot < crowd->units.used; slot++)
        if (pool_holds(&crowd->units, slot))
            draw_unit(&pen, crowd, slot);
    return WEND_OK;
}
