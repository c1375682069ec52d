#include "support/failing_allocator.h"

#include "support/model.h"

#include <limits.h>
#include <stdlib.h>

typedef union block_header {
    size_t size;
    max_align_t alignment;
} block_header;

bool failing_allocator_refuses(failing_allocator *book) {
    if (book->spared > 0)
        return false;
    const int past = ++book->calls - book->fail_at;
    const bool refuses = book->fail_at > 0 && past >= 0 && past <= book->drought;
    book->refusals += refuses;
    return refuses;
}

static void *allocate(void *context, size_t size) {
    failing_allocator *book = context;
    assert_true(size > 0);
    block_header *header = failing_allocator_refuses(book) ? NULL : malloc(sizeof *header + size);
    if (!header)
        return NULL;
    header->size = size;
    book->bytes += size;
    return memset(header + 1, 0xA5, size);
}

static void release(void *context, void *block, size_t size) {
    block_header *header = (block_header *)block - 1;
    assert_int_equal(header->size, size);
    ((failing_allocator *)context)->bytes -= size;
    free(header);
}

wend_allocator failing_allocator_allocator(failing_allocator *book) {
    return book ? (wend_allocator){allocate, release, book} : (wend_allocator){0};
}

int failing_allocator_refusals(const failing_allocator *book) {
    return book ? book->refusals : 0;
}

int failing_allocator_spare(failing_allocator *book, int by) {
    if (book)
        book->spared += by;
    return by;
}

bool failing_allocator_try(failing_allocator *book, int turn, int calls) {
    const int call = seed_share() < 1 ? turn : turn / 2;
    *book = (failing_allocator){
        .fail_at = call + 1, .drought = turn % 2 ? INT_MAX : 0, .spared = book->spared};
    return call < calls;
}

void check_starved(wend_error *error) {
    assert_status(error->status, WEND_ERROR_MEMORY);
    assert_mentions(error->message, "memory");
    *error = (wend_error){0};
}
