// A callback map whose functions fail at a chosen moment, and make up their answers for the rest of
// that call, as they do after an exception.
#ifndef WEND_TESTS_FAILING_GAME_H
#define WEND_TESTS_FAILING_GAME_H

#include "support/check.h"
#include "support/random.h"

enum { GAME_SIDE = 16, GAME_TRIPS = 6, GAME_MUD = 2, GAME_MUD_COST = 3 };

typedef struct failing_game {
    wend_terrain cells[GAME_SIDE][GAME_SIDE];
    int calls_left;   ///< One fails when this reaches zero. Below zero, it counts the calls.
    int unloaded_row; ///< If not 0, every call fails for this row and the later ones.
    bool has_failed;
    wend_terrain made_up;
    int answers_made_up;
    wend_map *map;
    wend_search *search;
    wend_request trips[GAME_TRIPS];
    double costs[GAME_TRIPS];
} failing_game;

/// Pillars and mud, with a trip along every other row. Nothing fails until it is told to.
void begin_game(failing_game *g, rng *dice);
void end_game(failing_game *g);

wend_terrain true_terrain(const failing_game *g, wend_place place);

/// Whether the last call failed. The next one starts afresh.
bool catch_failure(failing_game *g);

#endif
