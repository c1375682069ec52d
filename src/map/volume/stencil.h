// A set of cells within a block: a bit for each, row by row and layer by layer.
#ifndef WEND_MAP_VOLUME_STENCIL_H
#define WEND_MAP_VOLUME_STENCIL_H

#include "base/bits.h"
#include "map/lattice.h"

typedef struct wend_stencil {
    wend_block block;
    uint64_t *words;
} wend_stencil;

static inline size_t stencil_word_count(const wend_stencil *stencil) {
    return (size_t)(block_cells(stencil->block) / 64 + 1);
}

static inline void stencil_add(wend_stencil *stencil, wend_site site) {
    const wend_site sides = block_sides(stencil->block);
    const wend_site at = site_minus(site, stencil->block.min);
    const size_t bit =
        ((size_t)at.z * (size_t)sides.y + (size_t)at.y) * (size_t)sides.x + (size_t)at.x;
    stencil->words[bit / 64] |= UINT64_C(1) << bit % 64;
}

/// Finds the next run of its cells along a row, from `*bit` on. Returns false after the last.
static inline bool stencil_next_run(const wend_stencil *stencil, uint32_t *bit, wend_block *run) {
    const wend_site sides = block_sides(stencil->block);
    const uint32_t end = (uint32_t)block_cells(stencil->block);
    while (*bit < end && stencil->words[*bit / 64] >> *bit % 64 == 0)
        *bit = *bit / 64 * 64 + 64;
    if (*bit >= end)
        return false;
    *bit += lowest_bit(stencil->words[*bit / 64] >> *bit % 64);
    const int32_t row = (int32_t)*bit / sides.x;
    *run = block_of(site_plus(stencil->block.min,
                              (wend_site){(int32_t)*bit % sides.x, row % sides.y, row / sides.y}));
    for (++*bit; run->max.x < stencil->block.max.x && stencil->words[*bit / 64] >> *bit % 64 & 1;
         ++*bit)
        run->max.x++;
    return true;
}

#endif
