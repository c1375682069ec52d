// Turns of a roguelike: each monster takes one step toward the player, around the other monsters,
// and one that is hurt runs away. The player sees by torchlight, and looks for the nearest cell
// that is still unexplored.
#include <stdio.h>
#include <wend/wend.h>

enum { WIDTH = 12, HEIGHT = 3, MONSTERS = 3 };

static const char dungeon[HEIGHT][WIDTH + 1] = {"##########.#", "............", "############"};

typedef struct monster {
    char letter;
    wend_place at;
    bool hurt;
} monster;

typedef struct world {
    wend_map *map;
    wend_search *search;
    wend_overlay *others;
    wend_field *fear;
    wend_fov *torch;
    uint8_t explored[HEIGHT][WIDTH];
    wend_place player;
    monster monsters[MONSTERS];
} world;

static void act(world *w, monster *m) {
    // Cells with other monsters are expensive rather than blocked, so that a monster queues behind
    // one in a corridor.
    wend_overlay_clear(w->others);
    for (const monster *other = w->monsters; other < w->monsters + MONSTERS; other++)
        if (other != m)
            wend_overlay_add(w->others, other->at, 0, 5);

    wend_place next = m->at;
    wend_path path;
    const wend_query query = {.overlay = w->others, .next_to = true, .every_cell = true};
    if (m->hurt)
        wend_field_next(w->fear, m->at, &next, NULL);
    else if (wend_find(w->search, m->at, w->player, &query, &path) == WEND_FOUND && path.count > 1)
        next = path.points[1];
    else if (path.status == WEND_FOUND)
        printf("%c bites\n", m->letter);

    for (const monster *other = w->monsters; other < w->monsters + MONSTERS; other++)
        if (other->at.x == next.x && other->at.y == next.y)
            return;
    m->at = next;
}

static bool is_unexplored(void *context, wend_place place) {
    const world *w = context;
    return !w->explored[place.y][place.x];
}

/// Sight is symmetric, so a monster that the player sees also sees the player.
static void look_around(world *w) {
    wend_fov_add(w->torch, &(wend_viewer){.place = w->player, .radius = 4}, 1, *w->explored);
    for (const monster *m = w->monsters; m < w->monsters + MONSTERS; m++)
        if (wend_fov_sees(w->torch, m->at))
            printf("You see %c\n", m->letter);
    wend_path path;
    if (wend_find_match(w->search, w->player, &(wend_match){.test = is_unexplored, .context = w},
                        NULL, &path) == WEND_FOUND)
        printf("The dark begins %g steps away\n", path.cost);
}

int main(void) {
    world w = {
        .player = {1, 1, 0},
        .monsters = {{'r', {4, 1, 0}, false}, {'k', {6, 1, 0}, false}, {'g', {7, 1, 0}, true}}};
    w.map = wend_grid_create(WIDTH, HEIGHT, &(wend_grid_options){.rules.diagonal = 1});
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        if (dungeon[i / WIDTH][i % WIDTH] == '#')
            wend_map_set_terrain(w.map, wend_xy(i % WIDTH, i / WIDTH), WEND_WALL);
    w.search = wend_search_create(w.map, NULL);
    w.others = wend_overlay_create(w.map, NULL);
    w.fear = wend_field_create(w.map, NULL);
    w.torch = wend_fov_create(w.map, NULL);

    for (int turn = 0; turn < 3; turn++) {
        wend_field_flee(w.fear, &w.player, 1, NULL);
        char row[] = ".@..........";
        for (monster *m = w.monsters; m < w.monsters + MONSTERS; m++) {
            act(&w, m);
            row[m->at.x] = m->letter;
        }
        puts(row);
    }

    look_around(&w);

    wend_fov_destroy(w.torch);
    wend_field_destroy(w.fear);
    wend_overlay_destroy(w.others);
    wend_search_destroy(w.search);
    wend_map_destroy(w.map);
    return 0;
}
