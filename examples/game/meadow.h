// Everything that moves: two armies, the player's hero, and a swarm of midges (small flies) that
// chases the hero. Soldiers are known by their index, which is also their tag in Wend.
#ifndef GAME_MEADOW_H
#define GAME_MEADOW_H

#include "level.h"

enum { MIDGES = 200, NOBODY = -1 };

/// Bit n stands for soldier n.
typedef uint64_t squad;
#define ONLY(index) ((squad)1 << (index))
_Static_assert(SOLDIERS <= 64, "a squad must have a bit for each soldier");

typedef struct soldier {
    wend_id id; ///< 0 once it is dead.
    soldier_kind kind;
    uint8_t team;
    wend_pose pose; ///< After the last update.
    int target;     ///< Or NOBODY.
    squad crowded;  ///< The targets at which it has found no room.
    bool alert;     ///< It leaves its march to attack what it sees.
    bool driven;
} soldier;

typedef struct meadow {
    wend_map *map;
    wend_mover *tracks, *wings, *arrows; ///< Those on foot have the map's default mover.
    wend_crowd *armies, *swarm;
    wend_field *scent; ///< A flow field that leads to the hero.
    wend_place scent_goal;
    soldier soldiers[SOLDIERS];
    wend_pose midges[MIDGES];
    int second_choices; ///< How often a soldier has found no room, and taken another target.
} meadow;

typedef struct march {
    wend_vec goal;
    wend_vec facing; ///< Zero is the way that they came.
    wend_formation formation;
    bool queue, patrol, alert;
} march;

/// Returns false if memory runs out. The meadow must be closed even then.
bool meadow_open(meadow *m);
void meadow_close(meadow *m);
void meadow_update(meadow *m, double seconds);

/// The soldiers of a team whose middles are in a box.
squad meadow_in_box(meadow *m, int team, wend_vec a, wend_vec b);
/// The soldier of a team under a pointer, or NOBODY.
int meadow_at(meadow *m, int team, wend_vec position);

void meadow_march(meadow *m, squad who, march how);
/// Those that cannot hit the target keep the orders that they have.
void meadow_attack(meadow *m, squad who, int target);
void meadow_stop(meadow *m, squad who);
/// A direction of zero gives the hero back to its orders.
void meadow_drive_hero(meadow *m, wend_vec direction);

/// Whether a soldier has come to where it can hit its target.
bool meadow_in_range(const meadow *m, int index);
void meadow_knock_back(meadow *m, int index, wend_vec way);
/// Takes a soldier off the field, except for the hero, who goes back to the camp.
void meadow_fell(meadow *m, int index);

/// Puts up a tower of 2 by 2 cells, or takes down the one that is there. Returns false if the
/// ground is not clear.
bool meadow_toggle_tower(meadow *m, wend_vec position);
wend_terrain meadow_ground(const meadow *m, int x, int y);

void meadow_draw_debug(const meadow *m, const wend_canvas *canvas);

#endif
