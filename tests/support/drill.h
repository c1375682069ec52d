// Crowds under test: one on a map that is drawn as text, and one that gets random calls in a random
// world.
#ifndef WEND_TESTS_DRILL_H
#define WEND_TESTS_DRILL_H

#include "support/model.h"
#include "support/sketch.h"

#include <math.h>

#define assert_ok(call) assert_status(call, WEND_OK)

enum { TROOP_UNITS = 64, DRILL_UNITS = 24 };

/// Its units are known by their tags, which count from 0.
typedef struct troop {
    sketch ground;
    wend_crowd *crowd;
    wend_id ids[TROOP_UNITS];
    int count;
    int tallies[TROOP_UNITS][8];
} troop;

troop troop_create(const char *rows, wend_crowd_options options);
void troop_destroy(troop *t);
int troop_add(troop *t, int x, int y, wend_unit_options options);
void troop_send(troop *t, int unit, int x, int y);
void troop_run(troop *t, int updates, double seconds);
wend_pose troop_pose(const troop *t, int unit);

/// How many events of one type a unit has had.
int troop_tally(const troop *t, int unit, wend_events type);

/// Checks that nothing moves any more.
void troop_check_rest(troop *t);

double gap_between(wend_vec a, wend_vec b);

/// Checks a position on the ground, counted from the middle of the cell (0, 0).
#define assert_at(map, pose, x, y) assert_true(is_at(map, (pose).position, x, y))
bool is_at(const wend_map *map, wend_vec position, double x, double y);

typedef struct drill {
    model *world;
    rng dice;
    wend_crowd_options options;
    wend_crowd *crowd;
    wend_crowd *twin; ///< Unless it is NULL, it gets the same calls and must do the same.
    const wend_mover *movers[MODEL_MOVERS];
    wend_field *fields[MODEL_MOVERS];
    wend_crowd_parts parts;
    double width; ///< Of a cell.
    wend_place rally;
    uint64_t added;
} drill;

/// A world that suits the mode, and a crowd with no units.
drill *drill_create(int seed, wend_crowd_mode mode);
void drill_destroy(drill *d);

/// The same in a world that suits the mode, and outlasts the drill. If the world has a ledger, the
/// crowd needs a twin, which is given all the memory that it asks for.
drill *drill_join(model *world, wend_crowd_mode mode, rng dice);
void drill_leave(drill *d);

/// Tries to add a unit, and to send it somewhere. The low bit of its tag says which mover it has.
void drill_add(drill *d);

/// Makes one random call: an order, a setting, a new unit or a removal.
void drill_call(drill *d);

/// Edits the world, and as a rule brings the fields up to date.
void drill_edit(drill *d);

void drill_update(drill *d, double seconds);

/// Makes so many updates, with calls and perhaps edits between them.
void drill_play(drill *d, int updates, int edit_percent);

/// Saves the crowd and restores it into the twin, which it creates if there is none.
void drill_copy(drill *d);

/// Returns the saved crowd, to be freed with free().
uint8_t *drill_save(const drill *d, const wend_crowd *crowd, size_t *size);

#endif
