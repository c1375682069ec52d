// The eight directions as offsets, and sets of them as one byte: bit d is direction d.
#ifndef WEND_BASE_COMPASS_H
#define WEND_BASE_COMPASS_H

#include "base/compiler.h"
#include "wend/base.h"

enum { STRAIGHT_MOVES = 0x55, DIAGONAL_MOVES = 0xAA, ALL_MOVES = 0xFF };

static const int32_t compass_x[8] = {0, 1, 1, 1, 0, -1, -1, -1};
static const int32_t compass_y[8] = {-1, -1, 0, 1, 1, 1, 0, -1};

/// The direction `eighths` of a turn clockwise from `direction`.
static inline uint32_t compass_turn(uint32_t direction, int32_t eighths) {
    return (direction + (uint32_t)eighths) % 8;
}

/// A set of directions, each turned clockwise by `eighths`.
static inline uint32_t compass_turn_all(uint32_t set, int32_t eighths) {
    uint32_t shift = (uint32_t)eighths % 8;
    return ((set << shift) | (set >> (8 - shift))) & ALL_MOVES;
}

static inline int32_t sign_of(int32_t value) {
    return (value > 0) - (value < 0);
}

/// The direction with the same signs as an offset.
static inline wend_direction compass_toward(int32_t dx, int32_t dy) {
    static const wend_direction by_sign[3][3] = {{WEND_NORTHWEST, WEND_NORTH, WEND_NORTHEAST},
                                                 {WEND_WEST, WEND_NO_DIRECTION, WEND_EAST},
                                                 {WEND_SOUTHWEST, WEND_SOUTH, WEND_SOUTHEAST}};
    return by_sign[sign_of(dy) + 1][sign_of(dx) + 1];
}

#endif
