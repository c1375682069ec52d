// Draws the formation keys, the list of controls,
// the two armies' numbers and the result.
#include "panel.h"

#include "paint.h"

#include <stdio.h>

#define GOLD 0xF2C94CFFU
#define CHALK 0xD8DEE6FFU
#define SLATE 0x1E2530FFU

static void print_centered(SDL_Renderer *renderer, int y, int dot, const char *text,
                           uint32_t rgba) {
    print(renderer, (WIDTH - print(NULL, 0, 0, dot, text, 0)) / 2, y, dot, text, rgba);
}

static void draw_controls(SDL_Renderer *renderer, const controls *c) {
    static const char *const names[FORMATIONS] = {"1 line", "2 column", "3 box", "4 wedge",
                                                  "5 keep"};
    static const char *const help[][2] = {{"left drag", "select"},
                                          {"space", "select all"},
                                          {"arrows", "drive the hero"},
                                          {"right click", "move or attack"},
                                          {"right drag", "move and face"},
                                          {"shift", "queue waypoints"},
                                          {"a", "attack toward pointer"},
                                          {"p", "patrol to pointer"},
                                          {"b", "tower up or down"},
                                          {"s", "stop"},
                                          {"d", "debug view"},
                                          {"r", "restart"}};
    static const int columns[] = {318, 560, 828, 1076};
    box(renderer, 0, HEIGHT, WIDTH, PANEL_HEIGHT, SLATE);
    box(renderer, 0, HEIGHT, WIDTH, 2, 0x4A5668FF);
    for (int i = 0; i < FORMATIONS; i++) {
        const int x = 12 + i % 3 * 96, y = HEIGHT + 13 + i / 3 * 30;
        box(renderer, x, y, 90, 24, i == c->formation ? GOLD : 0x343F50FF);
        print(renderer, x + 8, y + 7, 2, names[i], i == c->formation ? SLATE : CHALK);
    }
    for (int i = 0; i < (int)SDL_arraysize(help); i++) {
        const int y = HEIGHT + 15 + i % 3 * 20;
        const int end = print(renderer, columns[i / 3], y, 2, help[i][0], GOLD);
        print(renderer, end + 8, y, 2, help[i][1], CHALK);
    }
}

void panel_draw(SDL_Renderer *renderer, const game *g, const controls *c) {
    draw_controls(renderer, c);
    const int ours = rules_survivors(g, PLAYER), theirs = rules_survivors(g, COMPUTER);
    char text[64];
    box(renderer, WIDTH / 2.0 - 190, 0, 380, 26, SLATE);
    snprintf(text, sizeof text, "blue %d", ours);
    print(renderer, WIDTH / 2 - 176, 8, 2, text, 0x7DB2FFFF);
    snprintf(text, sizeof text, "red %d", theirs);
    print(renderer, WIDTH / 2 + 124, 8, 2, text, 0xFF8A7AFF);
    snprintf(text, sizeof text, "red attacks in %d", (int)ceil(TRUCE - g->clock));
    print_centered(renderer, 8, 2, g->clock < TRUCE ? text : "red is attacking", CHALK);
    if (ours > 0 && theirs > 0)
        return;
    box(renderer, WIDTH / 2.0 - 190, 70, 380, 104, 0x1E2530E0);
    print_centered(renderer, 88, 8, ours > 0 ? "victory" : "defeat", GOLD);
    print_centered(renderer, 146, 2, "press r to play again", CHALK);
}
