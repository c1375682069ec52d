// The rules that are the game's own, and none of Wend's business: health, blows and shots, and the
// computer's plan.
#ifndef GAME_RULES_H
#define GAME_RULES_H

#include "meadow.h"

/// The seconds until the computer's army sets out.
enum { TRUCE = 60 };

typedef struct fighter {
    double health;
    double struck_at, hurt_at; ///< By the game's clock.
    int victim;                ///< Of a blow or a shot that has yet to land; or NOBODY.
    wend_vec from, to;         ///< The ends of its last blow or shot.
} fighter;

typedef struct game {
    meadow meadow;
    fighter fighters[SOLDIERS];
    double clock, next_raid;
} game;

/// How long a blow or a shot takes to land, in seconds.
#define FLIGHT_TIME 0.3

/// Returns false if memory runs out. The game's meadow must be closed even then.
bool rules_begin(game *g);
void rules_update(game *g, double seconds);

/// How many of a team are alive. The hero, who always comes back, does not count.
int rules_survivors(const game *g, int team);

#endif
