// The list of doubles that carries results.
#include "list.h"

#include <stdlib.h>
#include <string.h>

/// Keeps the size in bytes within 32 bits.
#define MAX_LENGTH ((size_t)1 << 27)

static double *items;
static size_t length, capacity;
static bool spoilt;

void wend_js_list_clear(void) {
    length = 0;
    spoilt = false;
}

void wend_js_list_add(const double *values, size_t count) {
    if (!spoilt && length + count > capacity) {
        const size_t wanted = (length + count) * 3 / 2 + 256;
        double *grown = wanted <= MAX_LENGTH ? realloc(items, wanted * sizeof *items) : NULL;
        spoilt = !grown;
        if (grown) {
            items = grown;
            capacity = wanted;
        }
    }
    if (spoilt)
        return;
    memcpy(items + length, values, count * sizeof *items);
    length += count;
}

int32_t wend_js_list_length(void) {
    return spoilt ? WEND_ERROR_MEMORY : (int32_t)length;
}

const double *wend_js_list(void) {
    return items;
}
