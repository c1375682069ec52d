// Click to move: a character walks to where the player clicks, and picks its animation from its
// facing direction.
#include <stdio.h>
#include <string.h>
#include <wend/wend.h>

enum { TILE_PIXELS = 16, FRAMES_A_SECOND = 60, MOST_FRAMES = 600 };

typedef struct game {
    wend_map *map;
    wend_crowd *crowd;
    wend_id hero;
    char animation[32];
} game;

static void on_click(game *g, double x, double y) {
    wend_place cell;
    printf("click at %g,%g\n", x, y);
    if (wend_map_from_world(g->map, (wend_vec){x, y, 0}, &cell) == WEND_OK)
        wend_unit_go(g->crowd, g->hero, cell);
}

/// A game would draw the sprite here, at the pose's position.
static void animate(game *g) {
    wend_pose pose;
    wend_unit_pose(g->crowd, g->hero, &pose);
    char animation[sizeof g->animation];
    snprintf(animation, sizeof animation, "%s_%s", pose.moving ? "walk" : "idle",
             wend_direction_name(pose.facing4));
    if (strcmp(animation, g->animation) != 0)
        printf("  play %s\n", animation);
    memcpy(g->animation, animation, sizeof animation);
}

static void on_frame(game *g) {
    wend_crowd_update(g->crowd, 1.0 / FRAMES_A_SECOND);
    int32_t count = 0;
    const wend_event *events = wend_crowd_events(g->crowd, &count);
    for (int32_t i = 0; i < count; i++) {
        if (events[i].type == WEND_EVENT_ARRIVED)
            printf("  arrived in cell %d,%d\n", events[i].place.x, events[i].place.y);
        if (events[i].type == WEND_EVENT_NO_PATH)
            puts("  \"I can't go there.\"");
    }
    animate(g);
}

int main(void) {
    // A corridor that runs east, south, and back west.
    const wend_grid_options layout = {.frame.cell_size = {TILE_PIXELS, TILE_PIXELS, 0}};
    game g = {.map = wend_grid_create(6, 3, &layout)};
    wend_map_fill_terrain(g.map, wend_rect(0, 1, 4, 1), WEND_WALL);
    g.crowd = wend_crowd_create(g.map, NULL);
    wend_unit_add(g.crowd, wend_xy(0, 0), &(wend_unit_options){.speed = 4 * TILE_PIXELS}, &g.hero);
    animate(&g);

    const double clicks[][2] = {{20, 40}, {30, 20}, {85, 5}};
    for (int i = 0; i < 3; i++) {
        on_click(&g, clicks[i][0], clicks[i][1]);
        for (int frame = 0; frame < MOST_FRAMES; frame++)
            on_frame(&g);
    }

    wend_crowd_destroy(g.crowd);
    wend_map_destroy(g.map);
    return 0;
}
