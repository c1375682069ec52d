// Lays terrain on cells, and finds the cells and the sides that an outline meets. The core says
// which cells a shape overlaps: the shape is added as an object to a scratch grid (the `ruler`),
// and read back as a cost.
#include "io/tiled/tiled.h"

#include "io/stagger.h"
#include "wend/object.h"

#include <stdlib.h>

void wend_tiled_lay(tiled_reader *reader, wend_place place, const tiled_ground *ground) {
    const tiled_view *view = &reader->view;
    const size_t index = (size_t)(place.y - view->layout.first.y) * (size_t)view->width +
                         (size_t)(place.x - view->layout.first.x);
    const wend_meaning meaning = ground->meaning;
    tiled_cell *cell = &reader->cells[index];
    const bool is_doubtful_bridge = ground->bridge_doubt && cell->wall == WALL_OF_TILE;
    cell->is_shown |= ground->cell.is_shown;
    cell->is_floor |= ground->cell.is_floor;
    if (reader->outlines.walls && wend_tiled_lay_on_outlines(reader, place, ground))
        return;
    if (cell->wall && (cell->wall <= ground->bridges || is_doubtful_bridge)) {
        cell->wall = NO_WALL;
        reader->terrains[index] = WEND_FLOOR;
    }
    if (ground->cell.doubt || is_doubtful_bridge || ground->bridges == WALL_OF_LAYER)
        cell->doubt = (is_doubtful_bridge ? ground->bridge_doubt : ground->cell.doubt) & 0xFU;
    if (ground->rank == RANK_NONE || cell->wall > ground->cell.wall)
        return;
    cell->wall = ground->cell.wall;
    reader->terrains[index] = meaning.terrain;
    if (meaning.extra > 0 && !reader->extras && tiled_ok(reader)) {
        reader->extras = calloc((size_t)view->width * (size_t)view->height, sizeof(double));
        if (!reader->extras)
            wend_tiled_fail(reader, NULL, WEND_ERROR_MEMORY, "out of memory");
    }
    if (reader->extras)
        reader->extras[index] = meaning.extra;
}

void wend_tiled_lay_sides(tiled_reader *reader, wend_place place, uint32_t sides) {
    for (int32_t toward = 0; toward < WEND_NO_DIRECTION; toward += 2) {
        const wend_place next = wend_xy(place.x + (toward == WEND_EAST) - (toward == WEND_WEST),
                                        place.y + (toward == WEND_SOUTH) - (toward == WEND_NORTH));
        if (sides >> toward & 1U &&
            flat_box_holds(reader->level->cells, wend_level_to_cell(reader->level, next)))
            wend_tiled_append(reader, &reader->sides, &(tiled_side){place, (wend_direction)toward},
                              sizeof(tiled_side));
    }
}

bool wend_tiled_spend(tiled_reader *reader, double cells) {
    const double most = (1 << 26) + 64.0 * reader->view.width * reader->view.height;
    reader->work += cells;
    if (reader->work > most)
        wend_tiled_fail(reader, NULL, WEND_ERROR_LIMIT,
                        "the objects are too many or too large: together they span more than %.0f "
                        "cells",
                        most);
    return tiled_ok(reader);
}

void wend_tiled_bound_points(const tiled_reader *reader, wend_vec bounds[2]) {
    const wend_vec *points = (const void *)reader->points.bytes;
    bounds[0] = (wend_vec){HUGE_VAL, HUGE_VAL, 0};
    bounds[1] = (wend_vec){-HUGE_VAL, -HUGE_VAL, 0};
    for (size_t i = 0; i < reader->points.size / sizeof *points; i++) {
        bounds[0] = (wend_vec){fmin(bounds[0].x, points[i].x), fmin(bounds[0].y, points[i].y), 0};
        bounds[1] = (wend_vec){fmax(bounds[1].x, points[i].x), fmax(bounds[1].y, points[i].y), 0};
    }
}

/// The cell that holds a pixel, or one on the nearest edge.
static wend_place cell_near(const wend_map *ruler, wend_vec pixel) {
    wend_place place = {0};
    wend_map_from_world(ruler, pixel, &place);
    return place;
}

static void lay_overlap(tiled_reader *reader, bool closed, const tiled_ground *ground) {
    wend_map *ruler = reader->ruler;
    const wend_object shape = {.shape = closed ? WEND_POLYGON : WEND_POLYLINE,
                               .cost = 1,
                               .points = (const void *)reader->points.bytes,
                               .point_count = (int32_t)(reader->points.size / sizeof(wend_vec))};
    wend_box box = {{INT32_MAX, INT32_MAX, 0}, {INT32_MIN, INT32_MIN, 0}};
    wend_place last = cell_near(ruler, shape.points[shape.point_count - 1]);
    double outline = 0;
    for (int32_t i = 0; i < shape.point_count; i++) {
        const wend_place place = cell_near(ruler, shape.points[i]);
        box = flat_box_with(box, place);
        outline += 1 + abs(place.x - last.x) + abs(place.y - last.y);
        last = place;
    }
    const double width = box.max.x - box.min.x + 3;
    const double height = box.max.y - box.min.y + 3;
    wend_id id = 0;
    if (!wend_tiled_spend(reader, width * height + 8 * outline))
        return;
    const wend_status status = wend_object_add(ruler, &shape, &id);
    if (status != WEND_OK) {
        wend_tiled_fail(reader, NULL, status, "%s", wend_map_error(ruler));
        return;
    }
    const wend_mover *mover = wend_map_default_mover(ruler);
    for (int32_t y = box.min.y - 1; y <= box.max.y + 1; y++)
        for (int32_t x = box.min.x - 1; x <= box.max.x + 1; x++)
            if (wend_mover_cell_cost(mover, wend_xy(x, y)) == 2)
                wend_tiled_lay(reader, wend_xy(x, y), ground);
    wend_object_remove(ruler, id);
}

/// Whether `points` are the corners of a rectangle whose sides run along the rows and columns.
static bool is_upright_box(const tiled_reader *reader) {
    const wend_vec *p = (const void *)reader->points.bytes;
    if (reader->view.orientation != ORTHOGONAL || reader->points.size != 4 * sizeof *p)
        return false;
    return (p[0].x == p[1].x && p[1].y == p[2].y && p[2].x == p[3].x && p[3].y == p[0].y) ||
           (p[0].y == p[1].y && p[1].x == p[2].x && p[2].y == p[3].y && p[3].x == p[0].x);
}

/// As lay_overlap(), for the most common shape by far, which needs no tracing.
static void lay_box(tiled_reader *reader, const tiled_ground *ground) {
    const wend_vec half = {reader->view.tile.x / 2, reader->view.tile.y / 2, 0};
    wend_vec bounds[2];
    wend_tiled_bound_points(reader, bounds);
    const wend_place first = cell_near(reader->ruler, bounds[0]);
    const wend_place last = cell_near(reader->ruler, bounds[1]);
    if (!wend_tiled_spend(reader, (last.x - first.x + 1.0) * (last.y - first.y + 1.0)))
        return;
    for (int32_t y = first.y; y <= last.y; y++) {
        for (int32_t x = first.x; x <= last.x; x++) {
            const wend_vec middle = wend_map_to_world(reader->ruler, wend_xy(x, y));
            if (middle.x - half.x < bounds[1].x && middle.x + half.x > bounds[0].x &&
                middle.y - half.y < bounds[1].y && middle.y + half.y > bounds[0].y)
                wend_tiled_lay(reader, wend_xy(x, y), ground);
        }
    }
}

static bool is_left_of(wend_vec point, wend_vec from, wend_vec to) {
    return (to.x - from.x) * (point.y - from.y) < (to.y - from.y) * (point.x - from.x);
}

/// Blocks each side of a cell whose step, from middle to middle, crosses the line from `a` to `b`.
static void fence_cell(tiled_reader *reader, wend_place place, wend_vec a, wend_vec b) {
    // The axial way to each neighbour, from north clockwise; or 0,0 where there is no side.
    static const int8_t ways[3][8][2] = {
        {{0, -1}, {0, 0}, {1, 0}, {0, 0}, {0, 1}, {0, 0}, {-1, 0}, {0, 0}},
        {{0, 0}, {1, -1}, {1, 0}, {0, 1}, {0, 0}, {-1, 1}, {-1, 0}, {0, -1}},
        {{0, -1}, {1, -1}, {0, 0}, {1, 0}, {0, 1}, {-1, 1}, {0, 0}, {-1, 0}}};
    const wend_tiling tiling = reader->view.layout.tiling;
    const wend_place axial = wend_hex_to_axial(tiling, place);
    const wend_vec here = wend_map_to_world(reader->ruler, place);
    for (int32_t toward = 0; toward < WEND_NO_DIRECTION; toward++) {
        const int8_t *way = ways[(tiling + 1) / 2][toward];
        const wend_place next =
            wend_hex_from_axial(tiling, wend_xy(axial.x + way[0], axial.y + way[1]));
        const wend_vec there = wend_map_to_world(reader->ruler, next);
        if (is_left_of(here, a, b) == is_left_of(there, a, b) ||
            is_left_of(a, here, there) == is_left_of(b, here, there) ||
            !wend_map_contains(reader->ruler, next))
            continue;
        wend_tiled_append(reader, &reader->sides, &(tiled_side){place, (wend_direction)toward},
                          sizeof(tiled_side));
    }
}

/// A step that a line crosses starts or ends in a cell that the line runs through.
static void lay_fence(tiled_reader *reader, wend_vec a, wend_vec b) {
    // A tiny offset, in a direction that no step has, keeps every cell centre off the line.
    const wend_vec nudge = {1e-4, 1.618e-4, 0};
    a = (wend_vec){a.x + nudge.x, a.y + nudge.y, 0};
    b = (wend_vec){b.x + nudge.x, b.y + nudge.y, 0};
    const wend_vec tile = reader->view.tile;
    const double count = ceil(8 * (fabs(b.x - a.x) / tile.x + fabs(b.y - a.y) / tile.y));
    if (count == 0 || !wend_tiled_spend(reader, 2 * count))
        return;
    wend_place last = {0};
    for (int64_t i = 0; i <= (int64_t)count; i++) {
        const double share = (double)i / count;
        const wend_place place = cell_near(
            reader->ruler, (wend_vec){a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share, 0});
        if (i == 0 || place.x != last.x || place.y != last.y)
            fence_cell(reader, place, a, b);
        last = place;
    }
}

/// A shape that was drawn by hand overlaps its neighbours by slivers. A shape that thin is left as
/// it is.
void wend_tiled_drop_slivers(tiled_reader *reader) {
    const tiled_view *view = &reader->view;
    const tiled_transform *t = &view->objects;
    const double area = t->across.x * t->down.y - t->across.y * t->down.x;
    const double sides[2] = {view->orientation == ISOMETRIC ? view->tile.y : view->tile.x,
                             view->tile.y};
    wend_vec *points = (void *)reader->points.bytes;
    wend_vec *const end = points + reader->points.size / sizeof *points;
    for (int32_t axis = 0; axis < 2 && view->orientation <= ISOMETRIC; axis++) {
        const wend_vec along = axis ? t->down : t->across;
        const wend_vec measure = axis ? (wend_vec){-t->across.y / area, t->across.x / area, 0}
                                      : (wend_vec){t->down.y / area, -t->down.x / area, 0};
        const double sliver = fmin(0.5, sides[axis] / 16);
        double least = HUGE_VAL;
        double most = -HUGE_VAL;
        for (int32_t pass = 0; pass < 2 && (pass == 0 || most - least > 2 * sliver); pass++) {
            for (wend_vec *p = points; p < end; p++) {
                const double at =
                    (p->x - t->origin.x) * measure.x + (p->y - t->origin.y) * measure.y;
                const double gap = floor(at / sides[axis] + 0.5) * sides[axis] - at;
                least = fmin(least, at);
                most = fmax(most, at);
                if (pass == 1 && fabs(gap) <= sliver)
                    *p = (wend_vec){p->x + gap * along.x, p->y + gap * along.y, 0};
            }
        }
    }
}

void wend_tiled_lay_outline(tiled_reader *reader, bool closed, tiled_ground ground) {
    const wend_vec *points = (const void *)reader->points.bytes;
    const size_t count = reader->points.size / sizeof *points;
    if (count < 2 || !wend_tiled_ruler(reader))
        return;
    if (closed)
        wend_tiled_drop_slivers(reader);
    if (closed && is_upright_box(reader))
        lay_box(reader, &ground);
    else if (closed || ground.rank != RANK_WALL)
        lay_overlap(reader, closed, &ground);
    else
        for (size_t i = 0; i + 1 < count; i++)
            lay_fence(reader, points[i], points[i + 1]);
}
