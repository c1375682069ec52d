// A random grid, kept twice: in the library, and in plain arrays that the oracle reads.
#ifndef WEND_TESTS_GRID_MODEL_H
#define WEND_TESTS_GRID_MODEL_H

#include "support/oracle.h"
#include "support/random.h"

enum { MODEL_CELLS = 8192, MODEL_TERRAINS = 6, MODEL_MOVERS = 2 };

typedef struct grid_model grid_model;

typedef struct mover_model {
    const grid_model *grid;
    wend_mover *mover;
    wend_rules rules;
    double costs[MODEL_TERRAINS];
    oracle oracle;
} mover_model;

struct grid_model {
    rng dice;
    wend_map *map;
    wend_box bounds;
    int wall_percent;
    bool varied, with_extras; ///< Whether edits bring in other terrains, and extra costs.
    wend_terrain terrains[MODEL_CELLS];
    double extras[MODEL_CELLS];
    mover_model movers[MODEL_MOVERS];
};

/// Its size, contents and rules all follow from the seed.
grid_model *grid_model_create(int seed);
void grid_model_destroy(grid_model *grid);

/// Makes one random change of any kind.
void grid_model_edit(grid_model *grid);

/// Opens or closes one random cell.
void grid_model_flip(grid_model *grid);

#endif
