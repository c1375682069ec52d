#include <stdio.h>
#include <wend/wend.h>

int main(void) {
    wend_map *map = wend_grid_create(64, 64, NULL);
    wend_map_fill_terrain(map, wend_rect(3, 0, 3, 6), WEND_WALL);

    wend_search *search = wend_search_create(map, NULL);
    wend_path path;
    if (wend_find(search, wend_xy(0, 0), wend_xy(9, 9), NULL, &path) == WEND_FOUND)
        for (int i = 0; i < path.count; i++)
            printf("%d,%d %s\n", path.points[i].x, path.points[i].y,
                   wend_direction_name(path.steps[i].direction8));

    wend_search_destroy(search);
    wend_map_destroy(map);
    return 0;
}
