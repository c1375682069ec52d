// An allocator that counts, checks the size of each block that comes back, and fails on request.
#ifndef WEND_TESTS_FAILING_ALLOCATOR_H
#define WEND_TESTS_FAILING_ALLOCATOR_H

#include "support/check.h"

typedef struct failing_allocator {
    size_t bytes;
    int calls;
    int fail_at; ///< The call that returns NULL, counted from 1.
    int drought; ///< How many calls after that one return NULL too.
    int refusals;
    int spared; ///< While this is above 0, calls succeed and are not counted.
} failing_allocator;

// Wherever it is passed below, `book` may be NULL, which stands for malloc.

wend_allocator failing_allocator_allocator(failing_allocator *book);

/// Counts a call, and returns whether it is to fail.
bool failing_allocator_refuses(failing_allocator *book);

int failing_allocator_refusals(const failing_allocator *book);

/// Adds to `spared`, and returns what it added.
int failing_allocator_spare(failing_allocator *book, int by);

/// The statement that follows gets all the memory that it asks for.
#define SPARING(book)                                                                              \
    for (int sparing_ = failing_allocator_spare(book, 1); sparing_ > 0;                            \
         sparing_ = failing_allocator_spare(book, -1))

/// `starved` makes a call, and says whether it ran out of memory. If it did, the failing allocator
/// must have refused it some, `check` looks at what it left, and with memory it must work.
#define INSIST(book, starved, check)                                                               \
    do {                                                                                           \
        const int refusals_ = failing_allocator_refusals(book);                                    \
        if (!(starved))                                                                            \
            break;                                                                                 \
        assert_true(failing_allocator_refusals(book) > refusals_);                                 \
        failing_allocator_spare(book, 1);                                                          \
        check;                                                                                     \
        assert_false(starved);                                                                     \
        failing_allocator_spare(book, -1);                                                         \
    } while (0)

/// The condition of a loop over turns from 0. It sets up `book` to fail each of `calls` allocations
/// alone, and then with all after it. With WEND_SEEDS below 1 each gets one of the two.
bool failing_allocator_try(failing_allocator *book, int turn, int calls);

/// Checks that a failure was reported as a lack of memory, and clears the report.
void check_starved(wend_error *error);

#endif
