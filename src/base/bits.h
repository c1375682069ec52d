// Bit counting, and rows of bits that are read 56 at a time from any position.
#ifndef WEND_BASE_BITS_H
#define WEND_BASE_BITS_H

#include "base/compiler.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#if defined(_MSC_VER) && defined(_WIN64)
#include <intrin.h>
#endif

#define EVERY_BYTE 0x0101010101010101ULL

static inline uint32_t count_bits(uint64_t word) {
    word -= (word >> 1) & (0x55 * EVERY_BYTE);
    word = (word & (0x33 * EVERY_BYTE)) + ((word >> 2) & (0x33 * EVERY_BYTE));
    return (uint32_t)((((word + (word >> 4)) & (0x0F * EVERY_BYTE)) * EVERY_BYTE) >> 56);
}

/// The index of the lowest set bit. `word` is not 0.
static inline uint32_t lowest_bit(uint64_t word) {
#if defined(__GNUC__)
    return (uint32_t)__builtin_ctzll(word);
#elif defined(_MSC_VER) && defined(_WIN64)
    unsigned long index;
    _BitScanForward64(&index, word);
    return index;
#else
    return count_bits(~word & (word - 1));
#endif
}

/// The index of the highest set bit. `word` is not 0.
static inline uint32_t highest_bit(uint64_t word) {
#if defined(__GNUC__)
    return 63 - (uint32_t)__builtin_clzll(word);
#else
    for (uint32_t shift = 1; shift < 64; shift *= 2)
        word |= word >> shift;
    return count_bits(word) - 1;
#endif
}

static inline uint64_t little_endian(uint64_t word) {
#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    return __builtin_bswap64(word);
#else
    return word;
#endif
}

/// Eight bytes as a word, the first one lowest.
static inline uint64_t load_bytes(const uint8_t *bytes) {
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return little_endian(word);
}

static inline void store_bytes(uint8_t *bytes, uint64_t word) {
    word = little_endian(word);
    memcpy(bytes, &word, sizeof word);
}

/// Turns the lowest bit of byte i into bit i.
static inline uint32_t gather_bits(uint64_t bytes) {
    return (uint32_t)(((bytes & EVERY_BYTE) * 0x0102040810204080ULL) >> 56);
}

/// A read from a row of bits yields at least this many, and may touch 8 bytes.
enum { BITS_A_READ = 56 };

/// The bytes that hold `count` bits, with room for a read at the last one.
static inline size_t bit_row_bytes(size_t count) {
    return count / 8 + 16;
}

static inline uint64_t read_bits(const uint8_t *row, uint32_t position) {
    return load_bytes(row + position / 8) >> (position % 8);
}

static inline bool test_bit(const uint8_t *row, uint32_t position) {
    return (row[position / 8] >> (position % 8)) & 1U;
}

static inline void flip_bit(uint8_t *row, uint32_t position) {
    row[position / 8] ^= (uint8_t)(1U << (position % 8));
}

static inline void assign_bit(uint8_t *row, uint32_t position, bool value) {
    const uint32_t others = row[position / 8] & ~(1U << (position % 8));
    row[position / 8] = (uint8_t)(others | (uint32_t)value << (position % 8));
}

/// How far it is from `position` to the first set bit at or after it. There must be one.
static inline uint32_t distance_to_bit(const uint8_t *row, uint32_t position) {
    uint32_t distance = 0;
    uint64_t word = read_bits(row, position);
    while (WEND_RARELY(word == 0)) {
        distance += BITS_A_READ;
        word = read_bits(row, position + distance);
    }
    return distance + lowest_bit(word);
}

#endif
