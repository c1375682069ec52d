// The words on the screen: the controls below the map,
// and the state of the battle above it.
#ifndef GAME_PANEL_H
#define GAME_PANEL_H

#include "controls.h"

#include <SDL.h>

enum { PANEL_HEIGHT = 80 };

void panel_draw(SDL_Renderer *renderer, const game *g, const controls *c);

#endif
