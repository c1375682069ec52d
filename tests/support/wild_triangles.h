// Edits a mesh with floors at random, with hostile triangles and damaged tiles, and checks what
// must hold after any of that.
#ifndef WEND_TESTS_WILD_TRIANGLES_H
#define WEND_TESTS_WILD_TRIANGLES_H

#include "support/failing_allocator.h"
#include "support/random.h"

/// `book` may be NULL. If it fails allocations, each call may fail but the map must recover.
void try_wild_triangles(rng *dice, int edits, failing_allocator *book);

#endif
