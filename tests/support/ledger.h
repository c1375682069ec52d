// An allocator that counts, checks the size of each block that comes back, and fails on request.
#ifndef WEND_TESTS_LEDGER_H
#define WEND_TESTS_LEDGER_H

#include "support/check.h"

typedef struct ledger {
    size_t bytes;
    int calls;
    int fail_at; ///< The call that returns NULL, counted from 1.
    int drought; ///< How many calls after that one return NULL too.
    int refusals;
    int spared; ///< While this is above 0, calls succeed and are not counted.
} ledger;

// Wherever it is passed below, `book` may be NULL, which stands for malloc.

wend_allocator ledger_allocator(ledger *book);

/// Counts a call, and returns whether it is to fail.
bool ledger_refuses(ledger *book);

int ledger_refusals(const ledger *book);

/// Adds to `spared`, and returns what it added.
int ledger_spare(ledger *book, int by);

/// The statement that follows gets all the memory that it asks for.
#define SPARING(book)                                                                              \
    for (int sparing_ = ledger_spare(book, 1); sparing_ > 0; sparing_ = ledger_spare(book, -1))

/// `starved` makes a call, and says whether it ran out of memory. If it did, the ledger must have
/// refused it some, `check` looks at what it left, and with memory it must work.
#define INSIST(book, starved, check)                                                               \
    do {                                                                                           \
        const int refusals_ = ledger_refusals(book);                                               \
        if (!(starved))                                                                            \
            break;                                                                                 \
        assert_true(ledger_refusals(book) > refusals_);                                            \
        ledger_spare(book, 1);                                                                     \
        check;                                                                                     \
        assert_false(starved);                                                                     \
        ledger_spare(book, -1);                                                                    \
    } while (0)

/// The condition of a loop over turns from 0. It sets up `book` to fail each of `calls` allocations
/// alone, and then with all after it. With WEND_SEEDS below 1 each gets one of the two.
bool ledger_try(ledger *book, int turn, int calls);

/// Checks that a failure was reported as a lack of memory, and clears the report.
void check_starved(wend_error *error);

#endif
