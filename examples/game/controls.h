// The player's mouse and keyboard: what is selected, what is being dragged,
// and which keys are down.
#ifndef GAME_CONTROLS_H
#define GAME_CONTROLS_H

#include "rules.h"

/// The formations, in the order of the keys from 1.
enum { FORMATIONS = 5 };
extern const wend_formation formations[FORMATIONS];

typedef struct controls {
    squad selected;
    int formation; ///< An index into `formations`.
    int button;    ///< The mouse button that is down, or 0.
    wend_vec pressed, pointer;
    bool arrows[4], shift;
    bool quits, restarts, debugs;
    /// The last command leaves a mark on the ground. It is red for an attack or a refusal.
    wend_vec mark;
    double mark_fades_at;
    bool mark_is_red;
} controls;

/// Turns SDL's waiting events into commands.
void controls_read(controls *c, game *g);

/// Whether the pointer has moved too far for a click since its button went down.
bool controls_drag(const controls *c);

#endif
