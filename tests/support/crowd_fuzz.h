// Crowds under test: one on a map that is drawn as text, and one that gets random calls in a random
// world.
#ifndef WEND_TESTS_CROWD_FUZZ_H
#define WEND_TESTS_CROWD_FUZZ_H

#include "support/ascii_map.h"
#include "support/model.h"

#include <math.h>

/// Sets `mode` to each mode from this one on, except the swarm.
#define FOR_MODES_FROM(first) for (int mode = (first); mode <= WEND_CROWD_FREE; mode++)

/// A small search that has begun may run this many nodes past the budget.
enum { CROWD_BUDGET_OVERRUN = 4096 };

enum { CROWD_FIXTURE_UNITS = 64, CROWD_FUZZ_UNITS = 24 };

/// Its units are known by their tags, which count from 0.
typedef struct crowd_fixture {
    ascii_map ground;
    wend_crowd *crowd;
    wend_id ids[CROWD_FIXTURE_UNITS];
    int count;
    int tallies[CROWD_FIXTURE_UNITS][8];
} crowd_fixture;

crowd_fixture crowd_fixture_create(const char *rows, wend_crowd_options options);
crowd_fixture crowd_fixture_in_mode(const char *rows, wend_crowd_mode mode);
void crowd_fixture_destroy(crowd_fixture *t);
int crowd_fixture_add(crowd_fixture *t, int x, int y, wend_unit_options options);
void crowd_fixture_send(crowd_fixture *t, int unit, int x, int y);
void crowd_fixture_run(crowd_fixture *t, int updates, double seconds);
wend_pose crowd_fixture_pose(const crowd_fixture *t, int unit);

/// How many events of one type a unit has had.
int crowd_fixture_tally(const crowd_fixture *t, int unit, wend_events type);

/// Checks that nothing moves any more.
void crowd_fixture_check_rest(crowd_fixture *t);

double gap_between(wend_vec a, wend_vec b);

/// Checks a position on the ground, counted from the middle of the cell (0, 0).
#define assert_at(map, pose, x, y) assert_true(is_at(map, (pose).position, x, y))
bool is_at(const wend_map *map, wend_vec position, double x, double y);

typedef struct crowd_fuzz {
    model *world;
    rng dice;
    wend_crowd_options options;
    wend_crowd *crowd;
    wend_crowd *twin; ///< Unless it is NULL, it gets the same calls and must do the same.
    const wend_mover *movers[MODEL_MOVERS];
    wend_field *fields[MODEL_MOVERS];
    wend_overlay *overlay;
    wend_crowd_parts parts;
    double width; ///< Of a cell.
    wend_place rally;
    uint64_t added;
} crowd_fuzz;

/// A world that suits the mode, and a crowd with no units.
crowd_fuzz *crowd_fuzz_create(int seed, wend_crowd_mode mode);
void crowd_fuzz_destroy(crowd_fuzz *d);

/// The same in a world that suits the mode, and outlasts the drill. If the world has a failing
/// allocator, the crowd needs a twin, which is given all the memory that it asks for.
crowd_fuzz *crowd_fuzz_join(model *world, wend_crowd_mode mode, rng dice);
void crowd_fuzz_leave(crowd_fuzz *d);

/// Tries to add a unit, and to send it somewhere. The low bit of its tag says which mover it has.
void crowd_fuzz_add(crowd_fuzz *d);

/// Makes one random call: an order, a setting, a new unit or a removal.
void crowd_fuzz_call(crowd_fuzz *d);

/// The twin has not yet had the call that the crowd had no memory for.
void crowd_fuzz_check_unharmed(const crowd_fuzz *d);

/// Makes a call on the crowd and on its twin.
#define BOTH(d, call, ...)                                                                         \
    do {                                                                                           \
        wend_status status_;                                                                       \
        INSIST((d)->world->book, (status_ = call((d)->crowd, __VA_ARGS__)) == WEND_ERROR_MEMORY,   \
               crowd_fuzz_check_unharmed(d));                                                      \
        SPARING ((d)->world->book)                                                                 \
            if ((d)->twin)                                                                         \
                assert_status(call((d)->twin, __VA_ARGS__), status_);                              \
    } while (0)

/// Makes one random call of those that command an army: an order with options, a change of a unit's
/// options, a teleport, a drive, or a change to the overlay.
void crowd_fuzz_command(crowd_fuzz *d);

/// Edits the world, and as a rule brings the fields up to date.
void crowd_fuzz_edit(crowd_fuzz *d);

void crowd_fuzz_update(crowd_fuzz *d, double seconds);

/// Makes so many updates, with calls, commands and perhaps edits between them.
void crowd_fuzz_play(crowd_fuzz *d, int updates, int edit_percent);

/// Saves the crowd and restores it into the twin, which it creates if there is none.
void crowd_fuzz_copy(crowd_fuzz *d);

/// Returns the saved crowd, to be freed with free().
uint8_t *crowd_fuzz_save(const crowd_fuzz *d, const wend_crowd *crowd, size_t *size);

#endif
