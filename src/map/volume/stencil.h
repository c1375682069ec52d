// A set of cells within a box: a bit for each, row by row and layer by layer.
#ifndef WEND_MAP_VOLUME_STENCIL_H
#define WEND_MAP_VOLUME_STENCIL_H

#include "base/bits.h"
#include "map/lattice.h"

typedef struct wend_stencil {
    wend_coord_box box;
    uint64_t *words;
} wend_stencil;

static inline size_t stencil_word_count(const wend_stencil *stencil) {
    return (size_t)(coord_box_cells(stencil->box) / 64 + 1);
}

static inline void stencil_add(wend_stencil *stencil, wend_coord coord) {
    const wend_coord sides = coord_box_sides(stencil->box);
    const wend_coord at = coord_minus(coord, stencil->box.min);
    const size_t bit =
        ((size_t)at.z * (size_t)sides.y + (size_t)at.y) * (size_t)sides.x + (size_t)at.x;
    stencil->words[bit / 64] |= UINT64_C(1) << bit % 64;
}

/// Finds the next run of its cells along a row, from `*bit` on. Returns false after the last.
static inline bool stencil_next_run(const wend_stencil *stencil, uint32_t *bit,
                                    wend_coord_box *run) {
    const wend_coord sides = coord_box_sides(stencil->box);
    const uint32_t end = (uint32_t)coord_box_cells(stencil->box);
    while (*bit < end && stencil->words[*bit / 64] >> *bit % 64 == 0)
        *bit = *bit / 64 * 64 + 64;
    if (*bit >= end)
        return false;
    *bit += lowest_bit(stencil->words[*bit / 64] >> *bit % 64);
    const int32_t row = (int32_t)*bit / sides.x;
    *run = coord_box_of(coord_plus(
        stencil->box.min, (wend_coord){(int32_t)*bit % sides.x, row % sides.y, row / sides.y}));
    for (++*bit; run->max.x < stencil->box.max.x && stencil->words[*bit / 64] >> *bit % 64 & 1;
         ++*bit)
        run->max.x++;
    return true;
}

#endif
