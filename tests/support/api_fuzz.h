// A tour of the whole API in one random world: acts in any order, each checked against the oracle.
// All memory comes from the world's failing allocator. A call that is refused some must keep its
// header's contract for failure, and then work.
#ifndef WEND_TESTS_API_FUZZ_H
#define WEND_TESTS_API_FUZZ_H

#include "support/trial.h"

/// All but the world is created by the first act that needs it, and lasts until a reload.
typedef struct api_fuzz {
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
} api_fuzz;

typedef void act(api_fuzz *t);

// Changes to the world.
void api_fuzz_edit(api_fuzz *t);
void api_fuzz_flip(api_fuzz *t);
void api_fuzz_annotate(api_fuzz *t); ///< User data, and a mover that comes and goes.
void api_fuzz_inspect(api_fuzz *t);
void api_fuzz_bake(api_fuzz *t);
void api_fuzz_bake_slice(api_fuzz *t); ///< Begins a bake, or goes on with it.
void api_fuzz_reload(api_fuzz *t);
void api_fuzz_crowd(api_fuzz *t); ///< Of the next mode, in turn, that suits the world.

// These leave the world alone, and allocate nothing once they are warm.
void api_fuzz_find(api_fuzz *t);
void api_fuzz_slice(api_fuzz *t); ///< Begins a sliced query, or goes on with it.
void api_fuzz_table(api_fuzz *t);
void api_fuzz_lines(api_fuzz *t);
void api_fuzz_requests(api_fuzz *t);
void api_fuzz_fill(api_fuzz *t);

// What is held across edits.
void api_fuzz_update(api_fuzz *t); ///< Brings the field up to date, or fills it.
void api_fuzz_repair(api_fuzz *t);
void api_fuzz_follow(api_fuzz *t);

/// Destroys all but the world, and checks that the failing allocator then holds only what the map
/// does.
void api_fuzz_pack(api_fuzz *t);

#endif
