// A small game on SDL2. Click to send the hero, drag to select a group, and press D for the debug
// drawing. `--rehearse [PREFIX]` plays it by a script, and may save pictures.
#include "art.h"
#include "rehearsal.h"

#include <stdio.h>

typedef struct controls {
    bool quits, debugs, drags;
    wend_vec pressed, pointer;
} controls;

static void handle(const SDL_Event *event, controls *c, meadow *m) {
    const SDL_Keycode key = event->type == SDL_KEYDOWN ? event->key.keysym.sym : SDLK_UNKNOWN;
    c->quits |= event->type == SDL_QUIT || key == SDLK_ESCAPE;
    c->debugs ^= key == SDLK_d;
    if (event->type == SDL_MOUSEMOTION)
        c->pointer = (wend_vec){event->motion.x, event->motion.y, 0};
    if (event->type != SDL_MOUSEBUTTONDOWN && event->type != SDL_MOUSEBUTTONUP)
        return;
    c->pointer = (wend_vec){event->button.x, event->button.y, 0};
    c->drags = event->type == SDL_MOUSEBUTTONDOWN;
    if (c->drags)
        c->pressed = c->pointer;
    else if (!meadow_select(m, c->pressed, c->pointer))
        meadow_order(m, c->pointer);
}

/// `script` is NULL if a person plays.
static void play(SDL_Renderer *renderer, meadow *m, rehearsal *script) {
    controls c = {0};
    double clock = 0;
    for (Uint64 last = SDL_GetTicks64(); !c.quits;) {
        for (SDL_Event event; SDL_PollEvent(&event);)
            handle(&event, &c, m);
        const Uint64 now = SDL_GetTicks64();
        const double seconds = script ? 0.1 : fmin((double)(now - last) / 1000, 0.1);
        last = now;
        clock += seconds;
        meadow_update(m, seconds);
        if (c.debugs)
            art_draw_debug(renderer, m);
        else
            art_draw_meadow(renderer, m, clock);
        if (c.drags)
            art_draw_selection(renderer, c.pressed, c.pointer);
        if (script)
            rehearse(script, m, renderer);
        SDL_RenderPresent(renderer);
    }
}

int main(int argc, char **argv) {
    const bool rehearses = argc > 1 && strcmp(argv[1], "--rehearse") == 0;
    if (argc > (rehearses ? 3 : 1)) {
        fputs("Usage: wend-game [--rehearse [PREFIX]]\n", stderr);
        return 2;
    }
    rehearsal script = {.pictures = argc > 2 ? argv[2] : NULL};
    SDL_Window *window = NULL;
    SDL_Renderer *renderer = NULL;
    SDL_SetHint(SDL_HINT_RENDER_VSYNC, rehearses ? "0" : "1");
    if (SDL_Init(SDL_INIT_VIDEO) != 0 ||
        SDL_CreateWindowAndRenderer(COLUMNS * TILE, ROWS * TILE, SDL_WINDOW_RESIZABLE, &window,
                                    &renderer) != 0) {
        fprintf(stderr, "wend-game: %s\n", SDL_GetError());
        return 2;
    }
    SDL_SetWindowTitle(window, "Wend: click to walk, drag to select, D for the debug drawing");
    SDL_RenderSetLogicalSize(renderer, COLUMNS * TILE, ROWS * TILE);
    SDL_SetRenderDrawBlendMode(renderer, SDL_BLENDMODE_BLEND);
    meadow m;
    const bool opened = meadow_open(&m);
    if (opened)
        play(renderer, &m, rehearses ? &script : NULL);
    else
        fputs("wend-game: there is not enough memory\n", stderr);
    meadow_close(&m);
    SDL_DestroyRenderer(renderer);
    SDL_DestroyWindow(window);
    SDL_Quit();
    return !opened || script.failed;
}
