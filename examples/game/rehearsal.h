// Plays the game by a script, so that it can be tested with no display and no player.
#ifndef GAME_REHEARSAL_H
#define GAME_REHEARSAL_H

#include "meadow.h"

#include <SDL.h>

typedef struct rehearsal {
    const char *pictures; ///< If set, how the names of its screenshots start.
    int frame;
    bool failed;
    Uint32 corner_pixel; ///< Before the debug drawing is turned on.
} rehearsal;

/// Looks at the frame that has just been drawn, and sends the next one's input. The last is
/// SDL_QUIT.
void rehearse(rehearsal *r, const meadow *m, SDL_Renderer *renderer);

#endif
