// The part of the floors suite that runs on Quake 2 levels.
#ifndef WEND_BENCH_QUAKE_ITEMS_H
#define WEND_BENCH_QUAKE_ITEMS_H

#include "suite.h"

/// Prints its figures and its verdict, and returns how many levels it measured.
int bench_quake_items(const bench_options *options);

#endif
