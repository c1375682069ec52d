// Draws a whole frame of the game,
// either with its own art or with Wend's debug drawing.
#ifndef GAME_ART_H
#define GAME_ART_H

#include "controls.h"

#include <SDL.h>

void art_draw(SDL_Renderer *renderer, const game *g, const controls *c);

#endif
