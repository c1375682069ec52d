// Yann Collet's XXH64. Its four lanes are independent, so it keeps up with memory.
#include "base/checksum.h"

#define PRIME1 0x9E3779B185EBCA87ULL
#define PRIME2 0xC2B2AE3D27D4EB4FULL
#define PRIME3 0x165667B19E3779F9ULL
#define PRIME4 0x85EBCA77C2B2AE63ULL
#define PRIME5 0x27D4EB2F165667C5ULL

enum { STRIPE = 32 };

static uint64_t rotate(uint64_t word, uint32_t by) {
    return word << by | word >> (64 - by);
}

static uint64_t stir(uint64_t lane, uint64_t word) {
    return rotate(lane + word * PRIME2, 31) * PRIME1;
}

static uint64_t sum_stripes(const uint8_t *bytes, size_t count) {
    uint64_t lanes[4] = {PRIME1 + PRIME2, PRIME2, 0, 0 - PRIME1};
    for (; count > 0; count--, bytes += STRIPE) {
        lanes[0] = stir(lanes[0], load_bytes(bytes));
        lanes[1] = stir(lanes[1], load_bytes(bytes + 8));
        lanes[2] = stir(lanes[2], load_bytes(bytes + 16));
        lanes[3] = stir(lanes[3], load_bytes(bytes + 24));
    }
    uint64_t sum =
        rotate(lanes[0], 1) + rotate(lanes[1], 7) + rotate(lanes[2], 12) + rotate(lanes[3], 18);
    for (int i = 0; i < 4; i++)
        sum = (sum ^ stir(0, lanes[i])) * PRIME1 + PRIME4;
    return sum;
}

uint64_t wend_checksum(const uint8_t *bytes, size_t size) {
    uint64_t sum = (size >= STRIPE ? sum_stripes(bytes, size / STRIPE) : PRIME5) + size;
    size_t at = size - size % STRIPE;
    for (; size - at >= 8; at += 8)
        sum = rotate(sum ^ stir(0, load_bytes(bytes + at)), 27) * PRIME1 + PRIME4;
    if (size - at >= 4) {
        uint8_t half[8] = {0};
        memcpy(half, bytes + at, 4);
        sum = rotate(sum ^ load_bytes(half) * PRIME1, 23) * PRIME2 + PRIME3;
        at += 4;
    }
    for (; at < size; at++)
        sum = rotate(sum ^ bytes[at] * PRIME5, 11) * PRIME1;
    sum = (sum ^ sum >> 33) * PRIME2;
    sum = (sum ^ sum >> 29) * PRIME3;
    return sum ^ sum >> 32;
}
