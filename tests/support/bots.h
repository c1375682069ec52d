// A crowd on a level with floors, whose every update is checked: no bot overlaps another, leaves
// its floor, or moves further than it could walk.
#ifndef WEND_TESTS_BOTS_H
#define WEND_TESTS_BOTS_H

#include "support/crowd_fuzz.h"
#include "support/storeys.h"

enum { MAX_BOTS = 96 };

#define BOT_SPEED 3.0
#define BOT_FRAME (1.0 / 30)

#define DISCS ((wend_crowd_options){.mode = WEND_CROWD_FREE})
#define PLAIN_BOT ((wend_unit_options){0})

/// Declares the options of a crowd, for each mode that a navigation mesh has.
#define FOR_EACH_MODE(options)                                                                     \
    for (wend_crowd_options options = {0}; (options).mode <= WEND_CROWD_FREE;                      \
         (options).mode += WEND_CROWD_FREE)

typedef struct bots {
    storeys level;
    wend_map *map;
    wend_crowd *crowd;
    wend_crowd_mode mode;
    int count;
    wend_id ids[MAX_BOTS];
    wend_pose poses[MAX_BOTS];
    wend_unit_options options[MAX_BOTS];
    wend_kind kinds[MAX_BOTS]; ///< Of the link that each took last.
    int events[8];             ///< How many there have been, by the number of their bit.
    double seconds;
    /// Until then an edit may have left bots in walls or in the air, which is not checked.
    double lenient_until;
} bots;

/// Makes one with an empty level, to be freed with bots_close().
bots *bots_new(void);

/// Builds the level, and a crowd on it.
void bots_open(bots *b, wend_rules rules, wend_crowd_options options);
void bots_close(bots *b);

wend_place bots_place(const bots *b, wend_vec at);

/// Returns the bot's number. Its speed is BOT_SPEED unless the options have one.
int bots_add(bots *b, wend_vec at, wend_unit_options options);

/// Adds rows of bots 0.8 apart, from a corner on. Returns the number of the first.
int bots_add_block(bots *b, wend_vec corner, int along_x, int along_z);

void bots_order(bots *b, int first, int count, wend_order order);
void bots_send(bots *b, int first, int count, wend_vec goal);

/// Reads the poses again, after the test has moved a bot itself.
void bots_look(bots *b);

void bots_step(bots *b);
void bots_run(bots *b, double seconds);

/// Runs until no bot is under way, which must take less than `seconds`.
void bots_settle(bots *b, double seconds);

/// Fails unless those bots have arrived within a distance of a position, at about its height.
void bots_expect_near(const bots *b, int first, int count, wend_vec at, double distance);

int bots_events(const bots *b, wend_events type);

#endif
