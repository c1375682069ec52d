// From the lengths of steps to the terms of a norm.
#include "map/norm.h"

wend_norm wend_norm_make(const uint64_t lengths[8]) {
    wend_norm norm;
    for (uint32_t set = 0; set < 8; set++)
        norm.terms[set] = lengths[set];
    for (uint32_t axis = 1; axis < 8; axis *= 2)
        for (uint32_t set = 0; set < 8; set++)
            norm.terms[set] -= set & axis ? norm.terms[set ^ axis] : 0;
    return norm;
}

wend_norm wend_norm_flat(uint64_t straight, uint64_t diagonal) {
    return (wend_norm){{0, straight, straight, diagonal - 2 * straight}};
}
