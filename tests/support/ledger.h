// An allocator that counts, checks the size of each block that comes back, and fails on request.
#ifndef WEND_TESTS_LEDGER_H
#define WEND_TESTS_LEDGER_H

#include "support/check.h"

typedef struct ledger {
    size_t bytes;
    int calls;
    int fail_at; ///< The call that returns NULL, counted from 1.
} ledger;

wend_allocator ledger_allocator(ledger *book);

#endif
