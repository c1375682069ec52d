// A bot in a world of blocks, with y up: it cannot reach a ledge until the player builds a step.
#include <stdio.h>
#include <wend/wend.h>

static void go(wend_search *search, const wend_mover *bot, wend_follower *body, wend_vec target) {
    wend_pose pose;
    wend_place goal;
    wend_path path;
    wend_follower_pose(body, &pose);
    if (wend_mover_snap(bot, target, 2, &goal) != WEND_OK)
        return;
    wend_find(search, pose.place, goal, &(wend_query){.mover = bot, .nearest = true}, &path);
    for (int32_t i = 0; i < path.count; i++)
        if (path.steps[i].rise > 0)
            printf("  jumps at x = %g\n", wend_mover_to_world(bot, path.points[i]).x);
    wend_follower_set_path(body, &path, 0);
    for (wend_events events = 0; path.count > 0 && !(events & WEND_EVENT_ARRIVED);)
        wend_follower_update(body, 4.3, 1.0 / 20, &events);
    wend_follower_pose(body, &pose);
    printf("%s: the bot is at x = %g, y = %g\n", wend_status_name(path.status), pose.position.x,
           pose.position.y);
}

int main(void) {
    // Cells have z up whatever the world's axes are. Positions are converted.
    wend_map *map = wend_volume_create(
        10, 1, 8,
        &(wend_volume_options){.frame.axes = WEND_Y_UP, .rules = {.walks = true, .moves = 4}});
    const wend_mover *bot = wend_map_default_mover(map);
    wend_map_fill_terrain(map, wend_cuboid(wend_xyz(6, 0, 0), wend_xyz(9, 0, 1)), WEND_WALL);
    wend_search *search = wend_search_create(map, NULL);
    wend_follower *body = wend_follower_create(bot, wend_xyz(0, 0, 0), NULL);
    const wend_vec chest = {8.5, 2.2, 0.5};
    go(search, bot, body, chest);

    wend_follower_destroy(body);
    body = wend_follower_create(bot, wend_xyz(0, 0, 0), NULL);
    wend_place block;
    wend_map_from_world(map, (wend_vec){5.5, 0.5, 0.5}, &block);
    wend_map_set_terrain(map, block, WEND_WALL);
    go(search, bot, body, chest);

    wend_follower_destroy(body);
    wend_search_destroy(search);
    wend_map_destroy(map);
    return 0;
}
