// Draws the game, with no image files.
#ifndef GAME_ART_H
#define GAME_ART_H

#include "meadow.h"

#include <SDL.h>

void art_draw_meadow(SDL_Renderer *renderer, const meadow *m, double clock);

/// Wend's own debug drawing.
void art_draw_debug(SDL_Renderer *renderer, const meadow *m);

void art_draw_selection(SDL_Renderer *renderer, wend_vec a, wend_vec b);

#endif
