// A tour of the whole API in one random world: acts in any order, each checked against the oracle.
// All memory comes from the world's ledger. A call that is refused some must keep its header's
// contract for failure, and then work.
#ifndef WEND_TESTS_TOUR_H
#define WEND_TESTS_TOUR_H

#include "support/trial.h"

/// All but the world is created by the first act that needs it, and lasts until a reload.
typedef struct tour {
    model *world;
    wend_crowd_mode mode;
    question *q;
    wend_search *search;
    wend_queue *queue;
    wend_batch *batch;
    trial *field;
    bool filled;
    question *sliced;
    wend_search *slicer;
    bool running;
    wend_baker *baker;
    int baking; ///< The mover that the baker is for.
} tour;

typedef void act(tour *t);

// Changes to the world.
void tour_edit(tour *t);
void tour_flip(tour *t);
void tour_annotate(tour *t); ///< User data, and a mover that comes and goes.
void tour_inspect(tour *t);
void tour_bake(tour *t);
void tour_bake_slice(tour *t); ///< Begins a bake, or goes on with it.
void tour_reload(tour *t);
void tour_crowd(tour *t); ///< Of the next mode, in turn, that suits the world.

// These leave the world alone, and allocate nothing once they are warm.
void tour_find(tour *t);
void tour_slice(tour *t); ///< Begins a sliced query, or goes on with it.
void tour_table(tour *t);
void tour_lines(tour *t);
void tour_requests(tour *t);
void tour_fill(tour *t);

// What is held across edits.
void tour_update(tour *t); ///< Brings the field up to date, or fills it.
void tour_repair(tour *t);
void tour_follow(tour *t);

/// Destroys all but the world, and checks that the ledger then holds only what the map does.
void tour_pack(tour *t);

#endif
