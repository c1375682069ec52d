// Each orientation as a grid whose frame gives the editor's pixels. The editor works in whole
// pixels, so where it halves a size this rounds as it does.
#include "io/tiled/tiled.h"

#include "io/stagger.h"

#include <string.h>

static wend_tiling read_stagger(tiled_reader *reader, const json_t *map) {
    const int32_t columns = wend_tiled_choice(reader, map, "staggeraxis", "y|x", 0);
    const int32_t even = wend_tiled_choice(reader, map, "staggerindex", "odd|even", 0);
    return (wend_tiling)(WEND_HEX_ODD_R + 2 * columns + even);
}

/// Diamonds of this size, on ground whose cells are squares of their height. The top corner of cell
/// 0,0 lies at `top`, 0.
static wend_frame diamonds(double width, double height, double top) {
    const double spread = width / 2 / height;
    return (wend_frame){.origin = {top, 0, 0},
                        .cell_size = {height, height, 0},
                        .projection = {spread, -spread, 0.5, 0.5}};
}

static double even_part(double length) {
    return 2 * floor(length / 2);
}

static void lay_out_hexes(tiled_reader *reader, const json_t *map) {
    wend_grid_options *layout = &reader->view.layout;
    wend_vec *box = &layout->frame.cell_size;
    layout->tiling = read_stagger(reader, map);
    double *along = layout->tiling >= WEND_HEX_ODD_Q ? &box->y : &box->x;
    double *across = layout->tiling >= WEND_HEX_ODD_Q ? &box->x : &box->y;
    const double side = wend_tiled_integer(reader, map, "hexsidelength", 0, 0);
    if (side > *across)
        TILED_FAIL(reader, map, "the hexsidelength of %g is more than the tile's %g", side,
                   *across);
    *along = even_part(*along);
    *across = even_part(*across - side) + side;
    layout->frame.hex_side = side > 0 ? side : -1;
}

static void lay_out(tiled_reader *reader, const json_t *map) {
    tiled_view *view = &reader->view;
    wend_frame *frame = &view->layout.frame;
    const wend_vec tile = view->tile;
    frame->cell_size = tile;
    if (view->orientation == HEXAGONAL) {
        lay_out_hexes(reader, map);
    } else if (view->orientation == STAGGERED) {
        reader->level->stagger = read_stagger(reader, map);
        *frame = diamonds(even_part(tile.x), even_part(tile.y),
                          floor(tile.x / 2) * (1 + stagger_is_even(reader->level->stagger)));
    } else if (view->orientation == ISOMETRIC) {
        const double rows = wend_tiled_integer(reader, map, "height", 0, 0);
        *frame = diamonds(tile.x, tile.y, floor(rows * tile.x / 2));
    } else if (view->orientation == OBLIQUE) {
        const double skew_x = wend_tiled_number(reader, map, "skewx", 0);
        const double skew_y = wend_tiled_number(reader, map, "skewy", 0);
        memcpy(frame->projection, (double[4]){1, skew_x / tile.y, skew_y / tile.x, 1},
               sizeof frame->projection);
    }
    // Only on these two do objects lie on the ground. On the others they have plain pixels.
    const double *p = frame->projection;
    view->objects = view->orientation == ISOMETRIC || view->orientation == OBLIQUE
                        ? (tiled_transform){{p[0], p[2], 0}, {p[1], p[3], 0}, frame->origin}
                        : (tiled_transform){{1, 0, 0}, {0, 1, 0}, {0, 0, 0}};
}

static void check_options(tiled_reader *reader) {
    const wend_level_options *options = reader->options;
    if (options->tiling != WEND_SQUARES && options->tiling != reader->view.layout.tiling)
        wend_tiled_fail(reader, NULL, WEND_ERROR_ARGUMENT,
                        "--hex cannot change a Tiled map: its orientation shapes its cells");
    if ((options->wrap_x || options->wrap_y) && reader->level->stagger)
        wend_tiled_fail(reader, NULL, WEND_ERROR_ARGUMENT, "a staggered map cannot --wrap");
    if (tiled_ok(reader))
        wend_tiled_check(reader, NULL, wend_level_refuse_shape(&options->frame, reader->error));
}

static bool check_size(tiled_reader *reader, const json_t *map, wend_box box) {
    const long long width = (long long)box.max.x - box.min.x + 1;
    const long long height = (long long)box.max.y - box.min.y + 1;
    if (width > WEND_GRID_MAX_SIDE || height > WEND_GRID_MAX_SIDE ||
        width * height > TILED_MAX_CELLS)
        wend_tiled_fail(reader, map, WEND_ERROR_LIMIT,
                        "the map is too large: it needs a grid of %lld x %lld, and the limit is %d "
                        "cells a side and %d in all",
                        width, height, WEND_GRID_MAX_SIDE, TILED_MAX_CELLS);
    return tiled_ok(reader);
}

void wend_tiled_read_view(tiled_reader *reader, const json_t *map, wend_box cells) {
    tiled_view *view = &reader->view;
    view->orientation = (tiled_orientation)wend_tiled_choice(
        reader, map, "orientation", "orthogonal|isometric|oblique|staggered|hexagonal", ORTHOGONAL);
    const int32_t least = view->orientation >= STAGGERED ? 2 : 1;
    view->tile.x = wend_tiled_integer(reader, map, "tilewidth", least, 0);
    view->tile.y = wend_tiled_integer(reader, map, "tileheight", least, 0);
    lay_out(reader, map);
    check_options(reader);
    if (!check_size(reader, map, cells))
        return;
    const wend_box grid = wend_stagger_box(reader->level->stagger, cells);
    if (!check_size(reader, map, grid))
        return;
    reader->level->cells = cells;
    view->layout.first = grid.min;
    view->width = grid.max.x - grid.min.x + 1;
    view->height = grid.max.y - grid.min.y + 1;
}

wend_grid_options wend_tiled_world_layout(const tiled_reader *reader) {
    const wend_frame *given = &reader->options->frame;
    const wend_frame *pixels = &reader->view.layout.frame;
    const wend_vec tile = reader->view.tile;
    const double wide = given->cell_size.x != 0 ? given->cell_size.x / tile.x : 1;
    const double tall = given->cell_size.y != 0 ? given->cell_size.y / tile.y : wide;
    const double down = given->flip_rows ? -tall : tall;
    wend_grid_options layout = reader->view.layout;
    wend_frame *frame = &layout.frame;
    layout.wrap_x = reader->options->wrap_x;
    layout.wrap_y = reader->options->wrap_y;
    *frame = *given;
    frame->cell_size.x = pixels->cell_size.x * wide;
    frame->cell_size.y = pixels->cell_size.y * tall;
    frame->origin.x += given->centered ? 0 : pixels->origin.x * wide;
    frame->hex_side = pixels->hex_side;
    if (frame->hex_side > 0)
        frame->hex_side *= layout.tiling >= WEND_HEX_ODD_Q ? wide : tall;
    memcpy(frame->projection, pixels->projection, sizeof frame->projection);
    frame->projection[1] *= wide / down;
    frame->projection[2] *= down / wide;
    return layout;
}

wend_map *wend_tiled_ruler(tiled_reader *reader) {
    if (!reader->ruler && tiled_ok(reader)) {
        wend_grid_options layout = reader->view.layout;
        layout.allocator = reader->options->allocator;
        layout.error = reader->error;
        reader->ruler = wend_grid_create(reader->view.width, reader->view.height, &layout);
        if (reader->ruler)
            wend_map_begin_edit(reader->ruler);
        else
            wend_tiled_check(reader, NULL, reader->error->status);
    }
    return tiled_ok(reader) ? reader->ruler : NULL;
}

bool wend_tiled_locate(tiled_reader *reader, wend_vec pixel, wend_place *place) {
    const wend_map *ruler = wend_tiled_ruler(reader);
    return ruler && wend_map_from_world(ruler, pixel, place) == WEND_OK &&
           flat_box_holds(reader->level->cells, wend_level_to_cell(reader->level, *place));
}
