// For a navigation mesh, keeps the shapes that block off the grid, and adds them to the mesh at
// their true outlines. A shape that a bridge opens in part falls back to the cells that stay shut.
#include "io/tiled/tiled.h"

#include "wend/navmesh.h"

#include <stdlib.h>

/// Where a shape's points and cells end in the lists. They begin where the last one's end.
typedef struct tiled_outline {
    size_t points, cells;
    bool closed, is_bridged;
    tiled_ground ground;
} tiled_outline;

static size_t cell_index(const tiled_view *view, wend_place place) {
    return (size_t)(place.y - view->layout.first.y) * (size_t)view->width +
           (size_t)(place.x - view->layout.first.x);
}

void wend_tiled_lay_shape(tiled_reader *reader, bool closed, tiled_ground ground) {
    tiled_outlines *kept = &reader->outlines;
    if (!reader->options->navmesh || ground.rank != RANK_WALL) {
        wend_tiled_lay_outline(reader, closed, ground);
        return;
    }
    if (reader->points.size < 2 * sizeof(wend_vec) || !tiled_ok(reader))
        return;
    if (!kept->walls)
        kept->walls = calloc((size_t)reader->view.width, (size_t)reader->view.height);
    if (!kept->walls) {
        wend_tiled_fail(reader, NULL, WEND_ERROR_MEMORY, "out of memory");
        return;
    }
    wend_tiled_append(reader, &kept->points, reader->points.bytes, reader->points.size);
    kept->is_laying = true;
    if (closed)
        wend_tiled_lay_outline(reader, true, ground);
    kept->is_laying = false;
    const tiled_outline outline = {kept->points.size / sizeof(wend_vec),
                                   kept->cells.size / sizeof(wend_place), closed, false, ground};
    wend_tiled_append(reader, &kept->shapes, &outline, sizeof outline);
}

bool wend_tiled_lay_on_outlines(tiled_reader *reader, wend_place place,
                                const tiled_ground *ground) {
    tiled_outlines *kept = &reader->outlines;
    const size_t index = cell_index(&reader->view, place);
    uint8_t *wall = &kept->walls[index];
    if (kept->is_laying) {
        const uint8_t firmness = ground->cell.wall;
        *wall = firmness > *wall ? firmness : *wall;
        wend_tiled_append(reader, &kept->cells, &place, sizeof place);
    } else if (ground->bridge_doubt && *wall == WALL_OF_TILE) {
        reader->cells[index].doubt = ground->bridge_doubt & 0xFU;
        *wall = NO_WALL;
    } else if (*wall <= ground->bridges) {
        *wall = NO_WALL;
    }
    return kept->is_laying;
}

void wend_tiled_settle_outlines(tiled_reader *reader) {
    const tiled_outlines *kept = &reader->outlines;
    tiled_outline *shapes = (void *)kept->shapes.bytes;
    const wend_place *cells = (const void *)kept->cells.bytes;
    long long bridged = 0;
    for (size_t i = 0; i < kept->shapes.size / sizeof *shapes; i++) {
        tiled_outline *shape = &shapes[i];
        const size_t first = i ? shapes[i - 1].cells : 0;
        for (size_t j = first; j < shape->cells; j++)
            shape->is_bridged |= kept->walls[cell_index(&reader->view, cells[j])] == NO_WALL;
        for (size_t j = first; shape->is_bridged && j < shape->cells; j++)
            if (kept->walls[cell_index(&reader->view, cells[j])] != NO_WALL)
                wend_tiled_lay(reader, cells[j], &shape->ground);
        bridged += shape->is_bridged;
    }
    if (bridged > 0)
        TILED_NOTE(reader, false, "shapes that lie under a bridge, and so block whole cells: %lld",
                   bridged);
}

/// From cells to positions along the two horizontal axes.
static tiled_transform cells_of(const wend_map *grid) {
    const wend_vec zero = wend_ground_position(grid, wend_xy(0, 0));
    const wend_vec x = wend_ground_position(grid, wend_xy(1, 0));
    const wend_vec y = wend_ground_position(grid, wend_xy(0, 1));
    return (tiled_transform){
        {x.x - zero.x, x.y - zero.y, 0}, {y.x - zero.x, y.y - zero.y, 0}, zero};
}

static void pixels_to_world(const tiled_reader *reader, const wend_buffer *list) {
    const tiled_transform from = cells_of(reader->ruler);
    const tiled_transform to = cells_of(reader->level->map);
    const double area = from.across.x * from.down.y - from.across.y * from.down.x;
    wend_vec *points = (void *)list->bytes;
    for (size_t i = 0; i < list->size / sizeof *points; i++) {
        const wend_vec way = {points[i].x - from.origin.x, points[i].y - from.origin.y, 0};
        points[i] =
            tiled_apply(&to, (wend_vec){(way.x * from.down.y - way.y * from.down.x) / area,
                                        (way.y * from.across.x - way.x * from.across.y) / area, 0});
    }
}

static wend_status add_outlines(const tiled_reader *reader) {
    const tiled_outlines *kept = &reader->outlines;
    const tiled_outline *shapes = (const void *)kept->shapes.bytes;
    const wend_vec *points = (const void *)kept->points.bytes;
    wend_status status = WEND_OK;
    for (size_t i = 0; i < kept->shapes.size / sizeof *shapes && status == WEND_OK; i++) {
        const tiled_outline *shape = &shapes[i];
        const size_t first = i ? shapes[i - 1].points : 0;
        const wend_object object = {.shape = shape->closed ? WEND_POLYGON : WEND_POLYLINE,
                                    .solid = true,
                                    .points = points + first,
                                    .point_count = (int32_t)(shape->points - first)};
        if (!shape->is_bridged)
            status = wend_object_add(reader->level->map, &object, NULL);
    }
    return wend_level_check(reader->level, status, reader->error);
}

void wend_tiled_make_navmesh(tiled_reader *reader) {
    const tiled_outlines *kept = &reader->outlines;
    wend_level *level = reader->level;
    if (!wend_tiled_ruler(reader))
        return;
    pixels_to_world(reader, &kept->points);
    pixels_to_world(reader, &kept->spots);
    wend_legend_apply(&level->legend, 0, level->map);
    if (!wend_tiled_check(reader, NULL, wend_level_make_navmesh(level, reader->options)))
        return;
    const wend_vec *spots = (const void *)kept->spots.bytes;
    wend_named *places = (void *)level->places.items.bytes;
    for (size_t i = 0; i < kept->spots.size / sizeof *spots; i++)
        places[i].place = wend_ground_place(level->map, spots[i]);
    wend_tiled_check(reader, NULL, add_outlines(reader));
}

void wend_tiled_release_outlines(tiled_outlines *outlines) {
    wend_buffer_release(&outlines->shapes);
    wend_buffer_release(&outlines->points);
    wend_buffer_release(&outlines->cells);
    wend_buffer_release(&outlines->spots);
    free(outlines->walls);
}
