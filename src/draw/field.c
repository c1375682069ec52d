// Draws a field.
#include "field/field.h"

#include "draw/pen.h"

#define ARROW_COLOR 0x22303CC8U

/// The colour goes from yellow at zero cost, through green, to blue at the highest cost.
static uint32_t color_of_share(double share) {
    static const uint32_t stops[] = {0xFCE46AB8, 0x62C99AB8, 0x5A84D6B8};
    return share < 0.5 ? wend_color_mix(stops[0], stops[1], 2 * share)
                       : wend_color_mix(stops[1], stops[2], 2 * share - 1);
}

static void draw_arrow(wend_pen *pen, const wend_field *field, wend_place place) {
    const int64_t stride =
        !map_has_lattice(pen->map) || !pen->canvas->arrow_stride ? 1 : pen->canvas->arrow_stride;
    wend_place next;
    wend_step step;
    wend_coord coord;
    if (place.x % stride || place.y % stride)
        return;
    const wend_vec at = wend_pen_position(pen, place);
    if (!wend_pen_sees(pen, at, at) || wend_field_next(field, place, &next, &step) != WEND_OK)
        return;
    if (step.wraps && map_locate(pen->map, place, &coord))
        next = map_place(pen->map, wend_lattice_walk(&pen->map->lattice, coord, step.direction8));
    wend_vec way = vec_minus(wend_pen_position(pen, next), at);
    if (!(vec_length(way) > 0))
        return;
    way = vec_scaled(way, 0.3 * (double)stride * pen->cell / vec_length(way));
    // On a graph, the arrow is drawn along the edge to the next node.
    const wend_vec middle = !map_has_lattice(pen->map) ? vec_plus(at, vec_scaled(way, 3)) : at;
    pen_set_ink(pen, WEND_ROLE_FLOW, ARROW_COLOR, place, wend_field_cost(field, place));
    wend_pen_line(pen, vec_minus(middle, way), middle, 0.07);
    wend_pen_head(pen, middle, vec_plus(middle, way), 0.5, 0.3 * (double)stride);
}

static void draw_place(wend_pen *pen, const wend_field *field, wend_coord coord, double most) {
    const wend_place place = map_place(pen->map, coord);
    const double cost = wend_field_cost(field, place);
    const wend_vec at = wend_pen_position(pen, place);
    if (cost == WEND_IMPASSABLE || !wend_pen_sees(pen, at, at))
        return;
    pen_set_ink(pen, WEND_ROLE_FIELD, color_of_share(most > 0 ? cost / most : 0), place, cost);
    wend_pen_fill(pen, 1);
    if (pen_shows(pen, WEND_SHOW_NUMBERS))
        wend_pen_number(pen, at, 0.34, 0, "", cost);
}

wend_status wend_draw_field(const wend_field *field, const wend_canvas *canvas) {
    const wend_kernel *kernel = &field->kernel;
    wend_pen pen;
    const wend_status status = wend_pen_take(&pen, kernel->map, canvas);
    if (status != WEND_OK)
        return status;
    wend_fixed_cost most = 0;
    for (uint32_t node = 0; wend_field_seek(field, &node); node++)
        most = max_u64(most, field_fixed_cost(field, node));
    for (uint32_t node = 0; wend_field_seek(field, &node); node++)
        draw_place(&pen, field, kernel_coord(kernel, node), (double)most / FIXED_COST_ONE);
    // Arrows may overlap other places, so they are drawn after all the places.
    if (!pen_shows(&pen, WEND_SHOW_NUMBERS) && (canvas->line || canvas->polygon))
        for (uint32_t node = 0; wend_field_seek(field, &node); node++)
            draw_arrow(&pen, field, map_place(pen.map, kernel_coord(kernel, node)));
    return WEND_OK;
}
