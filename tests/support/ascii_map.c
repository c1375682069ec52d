#include "support/ascii_map.h"

#include <stdio.h>

ascii_map ascii_map_of(wend_map *map) {
    assert_non_null(map);
    ascii_map made = {
        .map = map, .mover = wend_map_default_mover(map), .search = wend_search_create(map, NULL)};
    assert_non_null(made.search);
    return made;
}

ascii_map ascii_map_grid(const char *rows, const wend_grid_options *options) {
    int width = (int)strcspn(rows, " ");
    int height = (int)strlen(rows) / (width + 1);
    ascii_map made = ascii_map_of(wend_grid_create(width, height, options));
    wend_place first = wend_map_bounds(made.map).min;
    for (int digit = 2; digit <= 9; digit++)
        wend_mover_set_terrain_cost(made.mover, (wend_terrain)digit, digit);
    for (int i = 0; i < width * height; i++) {
        char letter = rows[i + i / width];
        int terrain = letter == '.' || letter == '#' ? letter == '#' : letter - '0';
        wend_place place = wend_xy(first.x + i % width, first.y + i / width);
        assert_status(wend_map_set_terrain(made.map, place, (wend_terrain)terrain), WEND_OK);
    }
    return made;
}

ascii_map ascii_map_volume(const char *layers, const wend_rules *rules) {
    static const char letters[] = ".#~%!H";
    int width = (int)strcspn(layers, " ");
    int height = (int)strlen(layers) / (width + 1);
    ascii_map made =
        ascii_map_of(wend_volume_create(width, 1, height, &(wend_volume_options){.rules = *rules}));
    for (int i = 0; i < width * height; i++) {
        wend_terrain terrain = (wend_terrain)(strchr(letters, layers[i + i / width]) - letters);
        wend_place place = wend_xyz(i % width, 0, height - 1 - i / width);
        assert_status(wend_map_set_terrain(made.map, place, terrain), WEND_OK);
    }
    return made;
}

void ascii_map_destroy(ascii_map *s) {
    wend_search_destroy(s->search);
    wend_map_destroy(s->map);
}

const char *ascii_map_find(ascii_map *s, wend_place start, wend_place goal) {
    wend_status status = wend_find(s->search, start, goal, &s->query, &s->path);
    assert_status(s->path.status, status);
    if (status != WEND_FOUND)
        return wend_status_name(status);
    snprintf(s->text, sizeof s->text, "found %.6f", s->path.cost);
    char *end = s->text + strlen(s->text);
    while (end[-1] == '0')
        end--;
    end[-(end[-1] == '.')] = '\0';
    return s->text;
}

const char *ascii_map_points(ascii_map *s) {
    wend_box bounds = wend_map_bounds(s->map);
    size_t used = 0;
    s->text[0] = '\0';
    for (int i = 0; i < s->path.count && used < sizeof s->text - 40; i++) {
        wend_place at = s->path.points[i];
        used += (size_t)snprintf(s->text + used, 40,
                                 bounds.min.z == bounds.max.z ? "%s%d,%d" : "%s%d,%d,%d",
                                 i ? " " : "", at.x, at.y, at.z);
    }
    return s->text;
}
