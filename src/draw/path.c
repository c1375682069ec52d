// Draws a path.
#include "draw/pen.h"

#define PATH_COLOR 0xE2552BFFU
#define JUMP_COLOR 0x9550C8FFU
#define START_COLOR 0x1E9E5AFFU
#define GOAL_COLOR 0xC2203CFFU
#define RIM_COLOR 0xFFFFFFFFU

/// A step across a seam is drawn as two halves, each running off its edge.
static void draw_across_seam(wend_pen *pen, const wend_mover *mover, const wend_place ends[2],
                             const wend_step *step, double width) {
    const wend_map *map = pen->map;
    for (int32_t i = 0; i < 2; i++) {
        wend_coord coord;
        if (!map_locate(map, ends[i], &coord))
            continue;
        const wend_coord beyond = wend_lattice_walk(
            &map->lattice, coord, (wend_direction)compass_turn(step->direction8, 4 * i));
        const wend_vec at = wend_pen_stand(pen, mover, ends[i]);
        const wend_vec edge =
            vec_scaled(vec_plus(at, wend_pen_stand(pen, mover, map_place(map, beyond))), 0.5);
        wend_pen_line(pen, at, edge, width);
        wend_pen_head(pen, i ? edge : at, i ? at : edge, i ? 0 : 1, 3 * width);
    }
}

/// A path round a corner of a navigation mesh has many short steps, whose marks would hide it.
static bool has_room_for_marks(const wend_pen *pen, const wend_path *path, int32_t step) {
    return !pen->map->ops->is_continuous || step + 1 >= path->count ||
           vec_length(vec_minus(wend_pen_position(pen, path->points[step + 1]),
                                wend_pen_position(pen, path->points[step]))) >= pen->cell;
}

void wend_draw_steps(wend_pen *pen, const wend_mover *mover, const wend_path *path, int32_t first,
                     double width) {
    const wend_ink ink = pen->ink;
    for (int32_t i = first; i + 1 < path->count; i++) {
        const wend_step *step = &path->steps[i];
        const wend_vec from = wend_pen_stand(pen, mover, path->points[i]);
        const wend_vec to = wend_pen_stand(pen, mover, path->points[i + 1]);
        pen_set_ink(pen, ink.role, ink.color, path->points[i], step->cost);
        if (step->wraps) {
            draw_across_seam(pen, mover, path->points + i, step, width);
            continue;
        }
        wend_pen_line(pen, from, to, width);
        // The line keeps the path's colour, so that it looks different from a link that the path
        // does not use.
        if (step->is_link)
            pen->ink.color = (JUMP_COLOR & ~0xFFU) | (ink.color & 0xFF);
        if (step->is_link || has_room_for_marks(pen, path, i))
            wend_pen_head(pen, from, to, 0.5, (step->is_link ? 4 : 3) * width);
    }
}

static void draw_mark(wend_pen *pen, const wend_mover *mover, wend_role role, uint32_t color,
                      wend_place place, double radius) {
    const wend_vec at = wend_pen_stand(pen, mover, place);
    pen_set_ink(pen, role, RIM_COLOR, place, 0);
    wend_pen_disc(pen, at, radius + 0.07);
    pen->ink.color = color;
    wend_pen_disc(pen, at, radius);
    // A goal is a ring, for those who cannot tell its red from the start's green.
    pen->ink.color = RIM_COLOR;
    if (role == WEND_ROLE_GOAL)
        wend_pen_disc(pen, at, 0.4 * radius);
}

static bool is_waypoint(const wend_step *before, const wend_step *after) {
    return before->direction8 != after->direction8 || before->rise != after->rise ||
           before->id != after->id || after->is_line;
}

wend_status wend_draw_path(const wend_mover *mover, const wend_path *path,
                           const wend_canvas *canvas) {
    wend_pen pen;
    const wend_status status = wend_pen_take(&pen, mover->map, canvas);
    if (status != WEND_OK || path->count < 1)
        return status;
    pen_set_ink(&pen, WEND_ROLE_PATH, PATH_COLOR, path->points[0], 0);
    wend_draw_steps(&pen, mover, path, 0, 0.14);
    for (int32_t i = 1; i < path->count; i++)
        if (is_waypoint(&path->steps[i - 1], &path->steps[i]) && has_room_for_marks(&pen, path, i))
            draw_mark(&pen, mover, WEND_ROLE_WAYPOINT, PATH_COLOR, path->points[i], 0.12);
    const double radius = 0.34 * (mover->body.x + 1);
    draw_mark(&pen, mover, WEND_ROLE_START, START_COLOR, path->points[0], radius);
    draw_mark(&pen, mover, WEND_ROLE_GOAL, GOAL_COLOR, path->goal, radius);
    return WEND_OK;
}
