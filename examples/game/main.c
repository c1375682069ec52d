// A small real-time strategy game on SDL2, whose controls are shown in its window.
// `--rehearse [PREFIX]` plays it by a script, and may save pictures.
#include "art.h"
#include "panel.h"
#include "rehearsal.h"

#include <stdio.h>

/// Plays one game. Returns whether the player wants another.
static bool play(SDL_Renderer *renderer, game *g) {
    controls c = {.formation = 2};
    for (Uint64 last = SDL_GetTicks64(); !c.quits && !c.restarts;) {
        const Uint64 now = SDL_GetTicks64();
        controls_read(&c, g);
        rules_update(g, fmin((double)(now - last) / 1000, 0.1));
        last = now;
        art_draw(renderer, g, &c);
        SDL_RenderPresent(renderer);
    }
    return !c.quits;
}

int main(int argc, char **argv) {
    const bool rehearses = argc > 1 && strcmp(argv[1], "--rehearse") == 0;
    if (argc > (rehearses ? 3 : 1)) {
        fputs("Usage: wend-game [--rehearse [PREFIX]]\n", stderr);
        return 2;
    }
    SDL_Window *window = NULL;
    SDL_Renderer *renderer = NULL;
    SDL_SetHint(SDL_HINT_RENDER_VSYNC, rehearses ? "0" : "1");
    if (SDL_Init(SDL_INIT_VIDEO) != 0 ||
        SDL_CreateWindowAndRenderer(WIDTH, HEIGHT + PANEL_HEIGHT, SDL_WINDOW_RESIZABLE, &window,
                                    &renderer) != 0) {
        fprintf(stderr, "wend-game: %s\n", SDL_GetError());
        return 2;
    }
    SDL_SetWindowTitle(window, "Wend: the battle for the pass");
    SDL_RenderSetLogicalSize(renderer, WIDTH, HEIGHT + PANEL_HEIGHT);
    SDL_SetRenderDrawBlendMode(renderer, SDL_BLENDMODE_BLEND);
    static game g;
    bool good = !rehearses || rehearse(renderer, argc > 2 ? argv[2] : NULL);
    for (bool again = !rehearses; again;) {
        good = rules_begin(&g);
        again = good && play(renderer, &g);
        meadow_close(&g.meadow);
        if (!good)
            fputs("wend-game: there is not enough memory\n", stderr);
    }
    SDL_DestroyRenderer(renderer);
    SDL_DestroyWindow(window);
    SDL_Quit();
    return !good;
}
