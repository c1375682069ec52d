// Shapes, and the view that they are clipped to.
#include "draw/pen.h"

#include <stdio.h>

static bool take_axis(double *min, double *max) {
    if (*min == *max) {
        *min = -HUGE_VAL;
        *max = HUGE_VAL;
    }
    return *min < *max;
}

static int32_t cell_near(double coordinate) {
    return (int32_t)fmax(fmin(floor(coordinate), INT32_MAX - 4), INT32_MIN + 4);
}

/// A frame may be slanted, so any corner of the view may be the furthest along a line of cells.
static wend_coord_box cells_in_view(const wend_pen *pen) {
    const wend_map *map = pen->map;
    const wend_vec pitch = lattice_pitch(&map->lattice);
    const double far = 1e150;
    wend_coord_box box = NOWHERE;
    for (uint32_t corner = 0; corner < 8; corner++) {
        const wend_vec point = wend_map_cell_space(
            map, (wend_vec){corner & 1 ? fmin(pen->max.x, far) : fmax(pen->min.x, -far),
                            corner & 2 ? fmin(pen->max.y, far) : fmax(pen->min.y, -far),
                            corner & 4 ? fmin(pen->max.z, far) : fmax(pen->min.z, -far)});
        box = coord_box_union(
            box, coord_box_of((wend_coord){cell_near(point.x / pitch.x),
                                           cell_near(point.y / pitch.y), cell_near(point.z)}));
    }
    box = coord_box_grown(box, (wend_coord){1, 1, 0});
    return map_has_cells(map) ? coord_box_overlap(box, lattice_box(&map->lattice)) : box;
}

/// Returns a quarter of the mean length of the first edges, or 1 if there are none.
static double size_of_nodes(const wend_pen *pen) {
    enum { SAMPLE = 256 };
    const wend_link_table *link_table = &pen->map->link_table;
    double sum = 0;
    uint32_t count = 0;
    for (uint32_t slot = 0; slot < link_table->links.used && count < SAMPLE; slot++) {
        if (!pool_holds(&link_table->links, slot))
            continue;
        const uint32_t *ends = link_table_link(link_table, slot)->ends;
        const double length = vec_length(vec_minus(pen->nodes[ends[0]], pen->nodes[ends[1]]));
        count += length > 0;
        sum += length > 0 ? length : 0;
    }
    return count ? sum / count / 4 : 1;
}

/// Returns a fiftieth of the longer side of a continuous map's ground, or 1 if it has none.
static double size_of_marks(const wend_map *map) {
    const wend_box box = wend_map_bounds(map);
    const double side = fmax((double)box.max.x - box.min.x, (double)box.max.y - box.min.y);
    return side > 0 ? side * map->lattice.shape.x / 50 : 1;
}

wend_status wend_pen_take(wend_pen *pen, const wend_map *map, const wend_canvas *canvas) {
    const wend_placement *at = &map->placement;
    *pen = (wend_pen){.map = map,
                      .canvas = canvas,
                      .min = canvas->view_min,
                      .max = canvas->view_max,
                      .up = placement_swap(at, (wend_vec){0, 0, 1}),
                      .down = placement_swap(at, (wend_vec){0, at->cell.y < 0 ? -1 : 1, 0})};
    if (!IS_ZEROED(canvas->reserved) || !take_axis(&pen->min.x, &pen->max.x) ||
        !take_axis(&pen->min.y, &pen->max.y) || !take_axis(&pen->min.z, &pen->max.z) ||
        !(canvas->node_size >= 0 && canvas->node_size < HUGE_VAL))
        return WEND_ERROR_ARGUMENT;
    if (!map_has_lattice(map)) {
        pen->nodes = canvas->node_positions ? canvas->node_positions : map->ops->positions(map);
        pen->cell = canvas->node_size > 0 ? canvas->node_size : size_of_nodes(pen);
    } else if (map->ops->is_continuous) {
        pen->cell = canvas->node_size > 0 ? canvas->node_size : size_of_marks(map);
    } else {
        pen->cell = fmin(at->cell.x, fabs(at->cell.y));
        pen->cells = cells_in_view(pen);
    }
    return map->edit_depth > 0 ? WEND_ERROR_STATE : WEND_OK;
}

static bool spans_meet(double a, double b, double min, double max, double margin) {
    return (a + margin >= min || b + margin >= min) && (a - margin <= max || b - margin <= max) &&
           !isnan(a + b);
}

bool wend_pen_sees(const wend_pen *pen, wend_vec a, wend_vec b) {
    // Shapes are flat, and a view of one floor should not include the next.
    const wend_vec margin = vec_scaled(vec_minus((wend_vec){1, 1, 1}, pen->up), 2 * pen->cell);
    const bool flat = pen->map->ops->is_flat;
    return spans_meet(a.x, b.x, pen->min.x, pen->max.x, margin.x) &&
           (spans_meet(a.y, b.y, pen->min.y, pen->max.y, margin.y) || (flat && pen->up.y > 0)) &&
           (spans_meet(a.z, b.z, pen->min.z, pen->max.z, margin.z) || (flat && pen->up.z > 0));
}

static wend_vec lower_to_floor(const wend_pen *pen, wend_vec middle) {
    const wend_map *map = pen->map;
    const bool tall = map_has_lattice(map) && !map->ops->is_flat && !map->ops->is_continuous;
    // Marks are just above the floor, so that a depth test does not hide them in the game's own
    // floor.
    return tall ? vec_minus(middle, vec_scaled(pen->up, 0.48 * map->placement.cell.z)) : middle;
}

wend_vec wend_pen_position(const wend_pen *pen, wend_place place) {
    if (pen->nodes && wend_map_contains(pen->map, place))
        return pen->nodes[place.x];
    return lower_to_floor(pen, wend_map_to_world(pen->map, place));
}

wend_vec wend_pen_stand(const wend_pen *pen, const wend_mover *mover, wend_place place) {
    return pen->nodes ? wend_pen_position(pen, place)
                      : lower_to_floor(pen, wend_mover_to_world(mover, place));
}

int32_t wend_pen_corners(const wend_pen *pen, wend_place place, wend_vec corners[6]) {
    // Each corner is the average of the middles of the cells that meet there. Those are found about
    // a cell of the same parity near 0, where a neighbour's coordinates cannot overflow.
    const wend_lattice lattice = {.tiling = pen->map->lattice.tiling};
    const wend_coord coord = {place.x & 1, place.y & 1, 0};
    const wend_vec own = wend_map_to_world(pen->map, wend_xy(coord.x, coord.y));
    wend_vec ways[6];
    int32_t count = 0;
    for (wend_direction d = 0; d < 8; d++) {
        if (!lattice_has_side(&lattice, d))
            continue;
        const wend_coord next = wend_lattice_walk(&lattice, coord, d);
        ways[count++] = vec_minus(wend_map_to_world(pen->map, wend_xy(next.x, next.y)), own);
    }
    const wend_vec middle = wend_pen_position(pen, place);
    for (int32_t i = 0; i < count; i++)
        corners[i] = vec_plus(middle, vec_scaled(vec_plus(ways[i], ways[(i + 1) % count]),
                                                 count == 4 ? 0.5 : 1.0 / 3));
    return count;
}

void wend_pen_polygon(wend_pen *pen, const wend_vec *points, int32_t count) {
    if (pen->canvas->polygon && wend_pen_sees(pen, points[0], points[count / 2]))
        pen->canvas->polygon(pen->canvas->context, points, count, &pen->ink);
}

void wend_pen_line(wend_pen *pen, wend_vec from, wend_vec to, double width) {
    pen->ink.size = width * pen->cell;
    if (pen->canvas->line && wend_pen_sees(pen, from, to))
        pen->canvas->line(pen->canvas->context, &from, &to, &pen->ink);
}

void wend_pen_disc(wend_pen *pen, wend_vec center, double radius) {
    pen->ink.size = radius * pen->cell;
    const wend_vec reach = vec_scaled(vec_minus((wend_vec){1, 1, 1}, pen->up), pen->ink.size);
    if (pen->canvas->circle &&
        wend_pen_sees(pen, vec_minus(center, reach), vec_plus(center, reach)))
        pen->canvas->circle(pen->canvas->context, &center, &pen->ink);
}

void wend_pen_text(wend_pen *pen, wend_vec at, double height, const char *text) {
    wend_ink ink = pen->ink;
    ink.color = TEXT_COLOR;
    ink.size = height * pen->cell;
    if (pen->canvas->text && wend_pen_sees(pen, at, at))
        pen->canvas->text(pen->canvas->context, &at, text, &ink);
}

void wend_pen_number(wend_pen *pen, wend_vec at, double height, double row, const char *label,
                     double number) {
    // Format with integers, because printf's decimal separator depends on the locale.
    const unsigned scale = number < 0.9995 ? 1000 : number < 9.995 ? 100 : number < 99.95 ? 10 : 1;
    const unsigned long long units = (unsigned long long)(fmin(number, 1e15) * scale + 0.5);
    char text[48];
    int length = snprintf(text, sizeof text, "%s%llu.", label, units / scale);
    for (unsigned digit = scale / 10; digit > 0 && units % (10ULL * digit) != 0; digit /= 10)
        text[length++] = (char)('0' + units / digit % 10);
    text[length - (text[length - 1] == '.')] = '\0';
    wend_pen_text(pen, vec_plus(at, vec_scaled(pen->down, row * height * pen->cell)), height, text);
}

wend_vec wend_pen_aside(const wend_pen *pen, wend_vec way, double length) {
    const wend_vec up = pen->up;
    wend_vec aside = {way.y * up.z - way.z * up.y, -way.x * up.z, way.x * up.y};
    aside = vec_length(aside) > 0 ? aside : (wend_vec){1, 0, 0};
    return vec_scaled(aside, length * pen->cell / vec_length(aside));
}

void wend_pen_head(wend_pen *pen, wend_vec from, wend_vec to, double share, double length) {
    const wend_vec way = vec_minus(to, from);
    if (!(vec_length(way) > 0))
        return;
    const wend_vec ahead = vec_scaled(way, length * pen->cell / 2 / vec_length(way));
    const wend_vec aside = wend_pen_aside(pen, way, 0.45 * length);
    const wend_vec middle = vec_plus(from, vec_scaled(way, share));
    const wend_vec base = vec_minus(middle, ahead);
    wend_pen_polygon(
        pen, (wend_vec[3]){vec_plus(middle, ahead), vec_plus(base, aside), vec_minus(base, aside)},
        3);
}

void wend_pen_fill(wend_pen *pen, double scale) {
    const wend_vec middle = wend_pen_position(pen, pen->ink.place);
    if (!map_has_lattice(pen->map) || pen->map->ops->is_continuous) {
        wend_pen_disc(pen, middle, 0.5 * scale);
    } else if (pen->canvas->polygon && wend_pen_sees(pen, middle, middle)) {
        wend_vec corners[6];
        const int32_t count = wend_pen_corners(pen, pen->ink.place, corners);
        for (int32_t i = 0; scale != 1 && i < count; i++)
            corners[i] = vec_plus(middle, vec_scaled(vec_minus(corners[i], middle), scale));
        pen->canvas->polygon(pen->canvas->context, corners, count, &pen->ink);
    }
}

uint32_t wend_color_mix(uint32_t from, uint32_t to, double share) {
    const uint32_t part = (uint32_t)(fmin(fmax(share, 0), 1) * 256);
    uint32_t color = 0;
    for (uint32_t shift = 0; shift < 32; shift += 8)
        color |= ((from >> shift & 0xFF) * (256 - part) + (to >> shift & 0xFF) * part) / 256
                 << shift;
    return color;
}
