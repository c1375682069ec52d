// An input is a file, and then any more files that it refers to, each below a line "==> NAME <=="
// as `tail` prints them. The bytes of the one called "options" choose how the first is read.
#ifndef WEND_FUZZ_INPUT_H
#define WEND_FUZZ_INPUT_H

#include "support/random.h"
#include "wend/internal/tools.h"

typedef struct span {
    const uint8_t *bytes;
    size_t size;
} span;

span first_file(span input);

/// Its `bytes` are NULL if there is none.
span named_file(span input, const char *name);

/// A block of just that size, so that a sanitizer sees any read past it. Free it with free().
uint8_t *exact_copy(span file);

/// Options that serve the input's files, and cap the map's memory. Both arguments must outlast
/// them.
wend_level_options options_for(const span *input, wend_error *error);

/// As libFuzzer's own mutation, but at times it makes a number extreme or changes the options.
size_t mutate_input(uint8_t *bytes, size_t size, size_t room, rng *dice);

#endif
