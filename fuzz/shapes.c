// Edits of a navigation mesh with hostile geometry, which the bytes choose.
#include "support/fuzzer.h"
#include "support/wild_shapes.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    tape input = {bytes, bytes + size};
    try_wild_shapes(&(rng){.script = &input}, 12);
    return 0;
}
