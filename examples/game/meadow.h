// The game's rules: a hero and a group of friends in a meadow, and a swarm of midges (small flies)
// that chases the hero. World units are pixels.
#ifndef GAME_MEADOW_H
#define GAME_MEADOW_H

#include <wend/wend.h>

enum { TILE = 24, COLUMNS = 40, ROWS = 26, WALKERS = 10, MIDGES = 300, HERO = 0 };

typedef enum prop_kind { POND, BUSH, ROCK, FENCE } prop_kind;

typedef struct prop {
    prop_kind kind;
    double x, y, size, angle;
} prop;

extern const prop props[];
extern const int prop_count;

typedef struct meadow {
    wend_map *map;
    wend_crowd *band, *swarm;
    wend_field *scent; ///< A flow field that leads to the hero.
    wend_place scent_goal;
    wend_id walkers[WALKERS];
    bool selected[WALKERS];
} meadow;

/// Returns false if memory runs out. The meadow must be closed even then.
bool meadow_open(meadow *m);
void meadow_close(meadow *m);

/// Selects the walkers in a box, if there are any, and returns whether there were.
bool meadow_select(meadow *m, wend_vec a, wend_vec b);

/// Sends the selected walkers to a position.
void meadow_order(meadow *m, wend_vec position);

void meadow_update(meadow *m, double seconds);

wend_pose meadow_pose(const meadow *m, int walker);

void meadow_draw_debug(const meadow *m, const wend_canvas *canvas);

#endif
