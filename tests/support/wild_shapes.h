// Hostile geometry for the builder of navigation meshes: specks, slivers, near misses and extremes.
#ifndef WEND_TESTS_WILD_SHAPES_H
#define WEND_TESTS_WILD_SHAPES_H

#include "support/random.h"

/// Makes up to `edits` edits. It checks that the mesh is sound and that of the same shapes added
/// afresh, that regions and searches agree, and that paths can be followed.
void try_wild_shapes(rng *dice, int edits);

#endif
