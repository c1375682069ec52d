// A hex world that wraps from east to west, and a thin wall between two of its hexes.
#include <stdio.h>
#include <wend/wend.h>

static void march(wend_search *search, wend_place from, wend_place to) {
    wend_path path;
    if (wend_find(search, from, to, &(wend_query){.every_cell = true}, &path) != WEND_FOUND)
        return;
    printf("%g steps\n", path.cost);
    for (int i = 1; i < path.count; i++) {
        const wend_step *step = &path.steps[i - 1];
        printf("  %s to %d,%d%s\n", wend_direction_name(step->direction8), path.points[i].x,
               path.points[i].y, step->wraps ? ", round the world" : "");
    }
}

int main(void) {
    wend_map *world =
        wend_grid_create(12, 6, &(wend_grid_options){.tiling = WEND_HEX_ODD_R, .wrap_x = true});
    const wend_place home = wend_xy(1, 2), port = wend_xy(10, 2);

    wend_search *search = wend_search_create(world, NULL);
    march(search, home, port);

    // A wall on the side of a hex leaves the hex itself open. Mountains block the north.
    wend_grid_set_side(world, wend_xy(0, 2), WEND_WEST, WEND_SIDE_WALL);
    wend_grid_set_side(world, wend_xy(0, 2), WEND_SOUTHWEST, WEND_SIDE_WALL);
    wend_grid_set_side(world, wend_xy(11, 2), WEND_SOUTHEAST, WEND_SIDE_WALL);
    wend_map_fill_terrain(world, wend_rect(0, 0, 11, 1), WEND_WALL);
    march(search, home, port);

    wend_place axial = wend_hex_to_axial(WEND_HEX_ODD_R, port);
    printf("the port is at q %d, r %d\n", axial.x, axial.y);

    wend_search_destroy(search);
    wend_map_destroy(world);
    return 0;
}
