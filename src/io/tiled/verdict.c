// What can be decided only when all the layers are painted: which empty cells block, and whether
// any doubt about walls is left on a cell that is open.
#include "io/tiled/tiled.h"

#include "io/stagger.h"

#include <stdarg.h>
#include <string.h>

uint8_t wend_tiled_doubt(tiled_reader *reader, const char *format, ...) {
    char text[sizeof *reader->doubts];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    for (uint8_t i = 0; i < reader->doubt_count; i++)
        if (strcmp(reader->doubts[i], text) == 0)
            return (uint8_t)(i + 1);
    // The last number stands for all that do not fit.
    if (reader->doubt_count < TILED_MAX_DOUBTS)
        snprintf(reader->doubts[reader->doubt_count++], sizeof text, "%s", text);
    else
        snprintf(reader->doubts[TILED_MAX_DOUBTS - 1], sizeof text,
                 "the map has many signs of walls that conflict or are unclear; settle them with "
                 "--wall and --floor, or with --layer");
    return reader->doubt_count;
}

void wend_tiled_note_unused(tiled_reader *reader, tiled_unused kind, const char *name) {
    char *list = reader->unused[kind];
    const size_t used = strlen(list);
    char quoted[48];
    if (used > 0 && list[used - 1] != '\'')
        return;
    snprintf(quoted, sizeof quoted, "'%.40s'", name);
    if (!strstr(list, quoted))
        snprintf(list + used, sizeof *reader->unused - used, "%s%s", used ? ", " : "",
                 used + strlen(quoted) + 12 < sizeof *reader->unused ? quoted : "and more");
}

static wend_place place_at(const tiled_reader *reader, size_t index) {
    const tiled_view *view = &reader->view;
    return wend_level_to_cell(
        reader->level, wend_xy(view->layout.first.x + (int32_t)(index % (size_t)view->width),
                               view->layout.first.y + (int32_t)(index / (size_t)view->width)));
}

/// The editor's cells that the map really has. The chunks of an infinite one are padded beyond its
/// tiles and places.
static wend_box find_extent(const tiled_reader *reader, size_t count) {
    wend_box box = {{INT32_MAX, INT32_MAX, 0}, {INT32_MIN, INT32_MIN, 0}};
    wend_named named;
    bool has_only_walls = !wend_names_at(&reader->level->places, 0, &named);
    for (size_t i = 0; i < count; i++) {
        if (reader->cells[i].is_shown)
            box = flat_box_with(box, place_at(reader, i));
        has_only_walls &= !reader->cells[i].is_shown || reader->cells[i].wall;
    }
    if (box.min.x > box.max.x || has_only_walls)
        return reader->level->cells;
    for (int32_t i = 0; wend_names_at(&reader->level->places, i, &named); i++)
        box = flat_box_with(box, wend_level_to_cell(reader->level, named.place));
    return box;
}

static void block_empty_cells(tiled_reader *reader, size_t count) {
    const bool needs_tile = reader->has_floor && !reader->has_image_layer;
    const wend_box extent = reader->infinite ? find_extent(reader, count) : reader->level->cells;
    wend_terrain terrain = WEND_WALL;
    long long blocked = 0;
    for (size_t i = 0; i < count && (needs_tile || reader->has_walkable_layer || reader->infinite);
         i++) {
        tiled_cell *cell = &reader->cells[i];
        if (reader->terrains[i] != WEND_FLOOR || cell->is_floor ||
            (cell->is_shown && !reader->has_walkable_layer))
            continue;
        const wend_place place = place_at(reader, i);
        if (!flat_box_holds(reader->level->cells, place) ||
            (!needs_tile && !reader->has_walkable_layer && flat_box_holds(extent, place)))
            continue;
        if (blocked == 0 &&
            !wend_tiled_check(
                reader, NULL,
                wend_legend_need_wall(&reader->level->legend, "(empty)", &terrain, reader->error)))
            return;
        reader->terrains[i] = terrain;
        blocked++;
    }
    if (blocked > 0)
        TILED_NOTE(reader, false, "%lld cells have %s, and are the terrain '(empty)'", blocked,
                   reader->has_walkable_layer ? "nothing on a walkable layer"
                                              : "no tile on any layer");
}

void wend_tiled_settle(tiled_reader *reader) {
    static const char *const kinds[] = {"layers", "classes", "properties"};
    const size_t count = (size_t)reader->view.width * (size_t)reader->view.height;
    uint32_t told = 1;
    block_empty_cells(reader, count);
    for (size_t i = 0; i < count && reader->doubt_count > 0 && tiled_ok(reader); i++) {
        const uint32_t doubt = reader->cells[i].doubt;
        if (told >> doubt & 1U ||
            reader->level->legend.entries[reader->terrains[i]].cost == WEND_IMPASSABLE)
            continue;
        const wend_place place = place_at(reader, i);
        told |= 1U << doubt;
        wend_tiled_check(reader, NULL,
                         wend_level_doubt(reader->level, reader->options, "at %d,%d, %s", place.x,
                                          place.y, reader->doubts[doubt - 1]));
    }
    for (int32_t kind = UNUSED_LAYER; kind <= UNUSED_PROPERTY; kind++)
        if (*reader->unused[kind])
            TILED_NOTE(reader, false, "%s that were not used: %s", kinds[kind],
                       reader->unused[kind]);
}
