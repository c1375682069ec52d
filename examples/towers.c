// Tower defence: a tower may go anywhere that leaves the enemies a path, and one flow field leads
// them all to the base.
#include <stdio.h>
#include <wend/wend.h>

enum { CREEP_COUNT = 2 };

typedef struct game {
    wend_map *map;
    wend_search *search;
    wend_field *to_base;
    wend_place gate, base;
    wend_place creeps[CREEP_COUNT];
} game;

static bool cuts_off(game *g, const wend_place tower[4], wend_place from) {
    bool blocks = true;
    wend_would_block(g->search, tower, 4, from, g->base, NULL, &blocks);
    return blocks;
}

/// A tower covers 2 x 2 cells. It must leave a path to the base from the gate, and from every
/// enemy.
static void build_tower(game *g, int x, int y) {
    const wend_place tower[4] = {{x, y, 0}, {x + 1, y, 0}, {x, y + 1, 0}, {x + 1, y + 1, 0}};
    const char *objection = cuts_off(g, tower, g->gate) ? "it would seal the maze" : NULL;
    for (int i = 0; !objection && i < CREEP_COUNT; i++)
        objection = cuts_off(g, tower, g->creeps[i]) ? "it would trap a creep" : NULL;
    if (objection) {
        printf("no tower at %d,%d: %s\n", x, y, objection);
        return;
    }
    wend_map_fill_terrain(g->map, wend_rect(x, y, x + 1, y + 1), WEND_WALL);
    wend_field_update(g->to_base);
    printf("tower at %d,%d: the way from the gate is %g long\n", x, y,
           wend_field_cost(g->to_base, g->gate));
}

static void run_wave(game *g) {
    bool arrived[CREEP_COUNT] = {false};
    for (int tick = 0, walking = CREEP_COUNT; walking > 0; tick++)
        for (int i = 0; i < CREEP_COUNT; i++) {
            if (arrived[i] ||
                wend_field_next(g->to_base, g->creeps[i], &g->creeps[i], NULL) == WEND_OK)
                continue;
            printf("creep %d is at the base after %d ticks\n", i, tick);
            arrived[i] = true;
            walking--;
        }
}

int main(void) {
    game g = {.map = wend_grid_create(12, 6, &(wend_grid_options){.rules.moves = 4}),
              .gate = wend_xy(0, 0),
              .base = wend_xy(11, 0),
              .creeps = {wend_xy(1, 0), wend_xy(5, 0)}};
    g.search = wend_search_create(g.map, NULL);
    g.to_base = wend_field_create(g.map, NULL);
    wend_field_flow(g.to_base, &g.base, NULL, 1, NULL);

    build_tower(&g, 2, 0);
    build_tower(&g, 2, 2);
    build_tower(&g, 2, 4);
    build_tower(&g, 6, 0);
    build_tower(&g, 4, 2);
    run_wave(&g);

    wend_field_destroy(g.to_base);
    wend_search_destroy(g.search);
    wend_map_destroy(g.map);
    return 0;
}
