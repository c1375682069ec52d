// Edits of a mesh with floors, with hostile triangles and damaged tiles, which the bytes choose.
#include "support/fuzzer.h"
#include "support/wild_triangles.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    tape input = {bytes, bytes + size};
    try_wild_triangles(&(rng){.script = &input}, 6, NULL);
    return 0;
}
