// Bots on random trips through levels with floors, as part of the `floors` suite.
#ifndef WEND_BENCH_FLOOR_BOTS_H
#define WEND_BENCH_FLOOR_BOTS_H

#include "suite.h"

/// Prints a table and its verdicts, and adds to the suite's outcome.
void bench_floor_bots(const bench_options *options, bench_outcome *outcome);

#endif
