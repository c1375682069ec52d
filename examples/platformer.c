// A side-view platformer: each move names the ground that it needs and the arc that must be clear,
// and the path's kinds tell the game which animation to play.
#include <stdio.h>
#include <wend/wend.h>

enum { WIDTH = 12, HEIGHT = 5 };
static const char level[HEIGHT][WIDTH + 1] = {
    "............", //
    "............", //
    "........#...", //
    "S.......#..E", //
    "###..#######",
};

enum { WALK, FALL, LEAP, JUMP };
static const char *const actions[] = {"walk", "fall", "leap", "jump"};

/// What the moves need, facing one way. y grows downward, so the ground is at y = 1.
typedef struct stance {
    wend_place leap_arc[4], leap_ground[2], jump_arc[3], jump_ground[2];
} stance;

static void teach_moves(wend_mover *hero) {
    static const wend_place underfoot = {0, 1, 0};
    stance stances[2];
    wend_move moves[7] = {{.offset = underfoot, .kind = FALL}};
    int count = 1;
    for (int x = -1; x <= 1; x += 2) {
        stance *needs = &stances[x > 0];
        *needs = (stance){
            .leap_arc = {wend_xy(0, -1), wend_xy(x, -1), wend_xy(2 * x, -1), wend_xy(3 * x, -1)},
            .leap_ground = {underfoot, wend_xy(3 * x, 1)},
            .jump_arc = {wend_xy(0, -1), wend_xy(0, -2), wend_xy(x, -2)},
            .jump_ground = {underfoot, wend_xy(2 * x, -1)}};
        // A walk needs no ground at its end, so it can go over an edge. From there the only move is
        // a fall.
        moves[count++] = (wend_move){
            .offset = wend_xy(x, 0), .kind = WALK, .solid = &underfoot, .solid_count = 1};
        moves[count++] = (wend_move){.offset = wend_xy(3 * x, 0),
                                     .kind = LEAP,
                                     .cost = 4,
                                     .open = needs->leap_arc,
                                     .open_count = 4,
                                     .solid = needs->leap_ground,
                                     .solid_count = 2};
        moves[count++] = (wend_move){.offset = wend_xy(2 * x, -2),
                                     .kind = JUMP,
                                     .cost = 4,
                                     .open = needs->jump_arc,
                                     .open_count = 3,
                                     .solid = needs->jump_ground,
                                     .solid_count = 2};
    }
    wend_mover_set_pattern(hero, moves, count);
}

int main(void) {
    wend_map *map = wend_grid_create(WIDTH, HEIGHT, NULL);
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            if (level[y][x] == '#')
                wend_map_set_terrain(map, wend_xy(x, y), WEND_WALL);
    teach_moves(wend_map_default_mover(map));

    wend_search *search = wend_search_create(map, NULL);
    const wend_place start = wend_xy(0, 3), pit = wend_xy(3, 4), goal = wend_xy(11, 3);
    wend_path path;
    if (wend_find(search, start, goal, NULL, &path) == WEND_FOUND)
        printf("cost %g\n", path.cost);
    for (int i = 1; i < path.count; i++)
        printf("%s to %d,%d\n", actions[path.steps[i - 1].kind], path.points[i].x,
               path.points[i].y);
    printf("out of the pit: %s\n", wend_status_name(wend_find(search, pit, goal, NULL, &path)));

    wend_search_destroy(search);
    wend_map_destroy(map);
    return 0;
}
