// Plays the game by a script of mouse and key events,
// so that it can be tested with no display and no player.
#ifndef GAME_REHEARSAL_H
#define GAME_REHEARSAL_H

#include <SDL.h>
#include <stdbool.h>

/// Returns whether all went as expected. `pictures` is NULL, or the prefix of the screenshots' file
/// names.
bool rehearse(SDL_Renderer *renderer, const char *pictures);

#endif
