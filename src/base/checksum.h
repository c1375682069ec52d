// The checksum of everything that is saved.
#ifndef WEND_BASE_CHECKSUM_H
#define WEND_BASE_CHECKSUM_H

#include "base/bits.h"

/// XXH64, with a seed of 0.
uint64_t wend_checksum(const uint8_t *bytes, size_t size);

#endif
