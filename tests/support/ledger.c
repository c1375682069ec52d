#include "support/ledger.h"

#include <stdlib.h>

typedef union block_header {
    size_t size;
    max_align_t alignment;
} block_header;

static void *allocate(void *context, size_t size) {
    ledger *book = context;
    assert_true(size > 0);
    block_header *header = ++book->calls == book->fail_at ? NULL : malloc(sizeof *header + size);
    if (!header)
        return NULL;
    header->size = size;
    book->bytes += size;
    return memset(header + 1, 0xA5, size);
}

static void release(void *context, void *block, size_t size) {
    block_header *header = (block_header *)block - 1;
    assert_int_equal(header->size, size);
    ((ledger *)context)->bytes -= size;
    free(header);
}

wend_allocator ledger_allocator(ledger *book) {
    return (wend_allocator){allocate, release, book};
}
