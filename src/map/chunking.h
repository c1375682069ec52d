// Divides a map's places into numbered chunks: aligned squares or cubes on a map with cells, and
// single nodes on a graph.
#ifndef WEND_MAP_CHUNKING_H
#define WEND_MAP_CHUNKING_H

#include "map/lattice.h"

/// The sides of a grid's chunks and of a volume's, as powers of two.
enum { GRID_CHUNK_SHIFT = 5, VOLUME_CHUNK_SHIFT = 3 };

/// All zeros on a map without cells, so that a graph node's chunk is its slot.
typedef struct wend_chunking {
    uint32_t shift;
    uint32_t across, down, count;
} wend_chunking;

static inline wend_chunking chunking_make(wend_site size, uint32_t shift) {
    const uint32_t round_up = (1U << shift) - 1;
    const uint32_t across = ((uint32_t)size.x + round_up) >> shift;
    const uint32_t down = ((uint32_t)size.y + round_up) >> shift;
    return (wend_chunking){shift, across, down,
                           across * down * (((uint32_t)size.z + round_up) >> shift)};
}

/// The number of the chunk at these coordinates, which count chunks.
static inline uint32_t chunking_number(const wend_chunking *chunking, wend_site at) {
    return ((uint32_t)at.z * chunking->down + (uint32_t)at.y) * chunking->across + (uint32_t)at.x;
}

/// The coordinates of the chunk that holds a site of the map.
static inline wend_site chunking_coordinates(const wend_chunking *chunking, wend_site site) {
    const uint32_t shift = chunking->shift;
    return (wend_site){site.x >> shift, site.y >> shift, site.z >> shift};
}

static inline uint32_t chunking_chunk_at(const wend_chunking *chunking, wend_site site) {
    return chunking_number(chunking, chunking_coordinates(chunking, site));
}

/// The coordinates of the chunks that hold a block of the map.
static inline wend_block chunking_cover(const wend_chunking *chunking, wend_block block) {
    return (wend_block){chunking_coordinates(chunking, block.min),
                        chunking_coordinates(chunking, block.max)};
}

/// A chunk's first site. On a graph only its x has a meaning.
static inline wend_site chunking_corner(const wend_chunking *chunking, uint32_t chunk) {
    if (chunking->count == 0)
        return (wend_site){(int32_t)chunk, 0, 0};
    const uint32_t row = chunk / chunking->across;
    return (wend_site){(int32_t)(chunk % chunking->across << chunking->shift),
                       (int32_t)(row % chunking->down << chunking->shift),
                       (int32_t)(row / chunking->down << chunking->shift)};
}

/// The cells of a chunk that are on the map.
static inline wend_block chunking_block(const wend_chunking *chunking, const wend_lattice *lattice,
                                        uint32_t chunk) {
    const wend_site corner = chunking_corner(chunking, chunk);
    const int32_t last = (1 << chunking->shift) - 1;
    return (wend_block){corner, site_least(site_plus(corner, (wend_site){last, last, last}),
                                           lattice_block(lattice).max)};
}

#endif
