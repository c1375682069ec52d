// Sorting without libc's qsort, which may allocate behind the caller's back.
#ifndef WEND_BASE_SORT_H
#define WEND_BASE_SORT_H

#include "base/compiler.h"
#include "wend/base.h"

/// Into ascending order.
void wend_sort(uint64_t *keys, size_t count);

#endif
