// Plays the game by a script, so that it can be tested with no display and no player.
#ifndef GAME_REHEARSAL_H
#define GAME_REHEARSAL_H

#include "meadow.h"

#include <SDL.h>

typedef struct rehearsal {
    const char *pictures; ///< If set, the prefix of the screenshots' file names.
    int frame;
    bool failed;
    Uint32 corner_pixel; ///< Before the debug drawing is turned on.
} rehearsal;

/// Looks at the frame that has just been drawn, and sends the input for the next frame. The last
/// event is SDL_QUIT.
void rehearse(rehearsal *r, const meadow *m, SDL_Renderer *renderer);

#endif
