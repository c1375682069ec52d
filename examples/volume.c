// A volume: a soldier climbs to a roof, and a drone flies there. From the side, with z up:
//
//     . . . . . . . . . E
//     . . . . . H # # # #
//     . . . . . H # # # #
//     . . . . . H # # # #
//     S . # . . H # # # #
#include <stdio.h>
#include <wend/wend.h>

int main(void) {
    // A cell is 0.75 as high as it is wide, so one diagonal step forward and up is 1.25 long.
    wend_map *map =
        wend_volume_create(10, 3, 8, &(wend_volume_options){.frame.cell_size = {32, 32, 24}});
    const wend_box curb = {{2, 0, 0}, {2, 2, 0}};
    const wend_box ladder = {{5, 1, 0}, {5, 1, 3}};
    const wend_box house = {{6, 0, 0}, {9, 2, 3}};
    wend_map_fill_terrain(map, curb, WEND_WALL);
    wend_map_fill_terrain(map, ladder, WEND_LADDER);
    wend_map_fill_terrain(map, house, WEND_WALL);

    wend_mover *drone = wend_map_default_mover(map);
    wend_mover *soldier =
        wend_mover_create(map, &(wend_rules){.walks = true, .height = 2, .step = 1, .drop = 4});
    const wend_query fly = {.mover = drone}, walk = {.mover = soldier};

    // The game aims at a point in the air, and the soldier needs ground under it.
    wend_place street = wend_xyz(0, 1, 0), roof = street;
    wend_mover_snap(soldier, (wend_vec){300, 50, 150}, 64, &roof);

    wend_search *search = wend_search_create(map, NULL);
    wend_path path;
    if (wend_find(search, street, roof, &fly, &path) == WEND_FOUND)
        printf("drone: cost %g\n", path.cost);
    if (wend_find(search, street, roof, &walk, &path) == WEND_FOUND)
        printf("soldier: cost %g\n", path.cost);
    for (int i = 0; i < path.count; i++)
        printf("  %d,%d,%d\n", path.points[i].x, path.points[i].y, path.points[i].z);

    wend_map_fill_terrain(map, ladder, WEND_FLOOR);
    printf("up, with no ladder: %s\n",
           wend_status_name(wend_find(search, street, roof, &walk, &path)));
    printf("down, with no ladder: %s\n",
           wend_status_name(wend_find(search, roof, street, &walk, &path)));

    wend_search_destroy(search);
    wend_map_destroy(map);
    return 0;
}
