// The tracks that the units of wend sim leave in its picture.
#ifndef WEND_CLI_TRAILS_H
#define WEND_CLI_TRAILS_H

#include "wend/wend.h"

/// The pieces of all units' trails. The owner frees `ends`.
typedef struct cli_trails {
    wend_vec *ends;
    int32_t count, capacity;
    bool failed;
} cli_trails;

/// The end of one unit's trail, which starts as zeros.
typedef struct cli_trail {
    wend_vec at;
    double length; ///< The distance that the unit walked along its last piece.
    int32_t piece; ///< Counted from 1.
    bool begun;
} cli_trail;

/// `cell` is a cell's size in world units.
void trail_extend(cli_trails *trails, cli_trail *trail, wend_vec to, double cell);

#endif
