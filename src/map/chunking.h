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

static inline wend_chunking chunking_make(wend_coord size, uint32_t shift) {
    const uint32_t round_up = (1U << shift) - 1;
    const uint32_t across = ((uint32_t)size.x + round_up) >> shift;
    const uint32_t down = ((uint32_t)size.y + round_up) >> shift;
    return (wend_chunking){shift, across, down,
                           across * down * (((uint32_t)size.z + round_up) >> shift)};
}

/// The number of the chunk at these coordinates, which count chunks.
static inline uint32_t chunking_number(const wend_chunking *chunking, wend_coord at) {
    return ((uint32_t)at.z * chunking->down + (uint32_t)at.y) * chunking->across + (uint32_t)at.x;
}

/// The coordinates of the chunk that holds a place of the map.
static inline wend_coord chunking_coordinates(const wend_chunking *chunking, wend_coord coord) {
    const uint32_t shift = chunking->shift;
    return (wend_coord){coord.x >> shift, coord.y >> shift, coord.z >> shift};
}

static inline uint32_t chunking_chunk_at(const wend_chunking *chunking, wend_coord coord) {
    return chunking_number(chunking, chunking_coordinates(chunking, coord));
}

/// The coordinates of the chunks that hold a box of the map.
static inline wend_coord_box chunking_cover(const wend_chunking *chunking, wend_coord_box box) {
    return (wend_coord_box){chunking_coordinates(chunking, box.min),
                            chunking_coordinates(chunking, box.max)};
}

/// A chunk's first place. On a graph only its x has a meaning.
static inline wend_coord chunking_corner(const wend_chunking *chunking, uint32_t chunk) {
    if (chunking->count == 0)
        return (wend_coord){(int32_t)chunk, 0, 0};
    const uint32_t row = chunk / chunking->across;
    return (wend_coord){(int32_t)(chunk % chunking->across << chunking->shift),
                        (int32_t)(row % chunking->down << chunking->shift),
                        (int32_t)(row / chunking->down << chunking->shift)};
}

/// The cells of a chunk that are on the map.
static inline wend_coord_box chunking_box(const wend_chunking *chunking,
                                          const wend_lattice *lattice, uint32_t chunk) {
    const wend_coord corner = chunking_corner(chunking, chunk);
    const int32_t last = (1 << chunking->shift) - 1;
    return (wend_coord_box){corner, coord_least(coord_plus(corner, (wend_coord){last, last, last}),
                                                lattice_box(lattice).max)};
}

#endif
