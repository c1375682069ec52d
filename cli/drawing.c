// Draws a small map and a path in letters.
#include "cli.h"

#include <stdio.h>

enum { MOST_COLUMNS = 120, MOST_ROWS = 64 };

/// The level's own letter for a cell if it has a short one, or else a letter for its cost.
static char cell_letter(const cli_session *session, wend_place place) {
    double cost = wend_mover_cell_cost(wend_map_default_mover(session->map), place);
    const char *name =
        wend_level_terrain_name(session->level, wend_map_terrain(session->map, place));
    if (cost == WEND_IMPASSABLE)
        return '#';
    if (cost == 1)
        return '.';
    if (name[0] > ' ' && !name[1] && name[0] != '#' && name[0] != '*')
        return name[0];
    return cost < 1 ? '-' : '+';
}

void draw_map(const cli_session *session, const wend_path *path, wend_place start,
              wend_place goal) {
    wend_box bounds = wend_map_bounds(session->map);
    wend_place first = bounds.min;
    int32_t width = bounds.max.x - first.x + 1;
    int32_t height = bounds.max.y - first.y + 1;
    if (width > MOST_COLUMNS || height > MOST_ROWS)
        return;
    char rows[MOST_ROWS][MOST_COLUMNS];
    for (int32_t y = 0; y < height; y++)
        for (int32_t x = 0; x < width; x++)
            rows[y][x] = cell_letter(session, wend_xy(first.x + x, first.y + y));
    for (int32_t i = 0; i < path->count; i++)
        rows[path->points[i].y - first.y][path->points[i].x - first.x] = '*';
    rows[goal.y - first.y][goal.x - first.x] = 'E';
    rows[start.y - first.y][start.x - first.x] = 'S';
    for (int32_t y = 0; y < height; y++)
        printf("%.*s\n", width, rows[y]);
    putchar('\n');
}
