// What a field of view holds: bits for a *window* of cells around the viewer.
//
// The window's *lines* are rows, or columns where those are the shifted lines of hexes. Lines count
// from the viewer's, and a line's cells from the window's edge. It may reach across seams.
#ifndef WEND_SIGHT_FOV_H
#define WEND_SIGHT_FOV_H

#include "map/mover.h"
#include "wend/fov.h"

typedef enum wend_fov_layer {
    FOV_CLEAR, ///< Sight passes it.
    FOV_SEEN,
    FOV_IN_RANGE,
    FOV_DOUBTFUL, ///< Rays go toward its middle, and may reach it although it is not marked as
                  ///< seen.
    FOV_LAYERS
} wend_fov_layer;

/// The rays from the viewer's middle between two slopes.
typedef struct wend_beam {
    double low, high;
} wend_beam;

typedef struct wend_beams {
    wend_beam *items;
    uint32_t count, capacity;
} wend_beams;

struct wend_fov {
    const wend_map *map;
    wend_memory memory;
    wend_error error;
    wend_view view; ///< Valid only during a look.
    wend_coord eye;
    wend_metric metric;
    double radius;
    int32_t odd_shift; ///< The half cells by which every other line is shifted from the eye's.
    bool has_columns;  ///< The lines are columns.
    int32_t width,
        eye_index; ///< A line's count of cells, and the index that is abreast of the eye.
    int32_t first_line, last_line; ///< Of the window.
    int32_t first_read, last_read; ///< The lines whose bits are valid.
    uint32_t words;                ///< In a line of one layer.
    uint64_t *bits;
    uint32_t capacity;
    wend_beams beams[2];
};

/// Fails as wend_fov_look() would, but for a lack of memory.
wend_status wend_fov_check(wend_fov *fov, const wend_viewer *viewer);

/// Lays the window around the eye, and reads the eye's line. Sets `overlaps` to whether it holds
/// some cells twice, across a seam. Returns false for a lack of memory.
bool wend_fov_lay_window(wend_fov *fov, bool *overlaps);

/// Reads the lines next to those that have been read, on the side that `sign` gives, up to `line`
/// or a little further.
void wend_fov_read_lines(wend_fov *fov, int32_t sign, int32_t line);

/// Marks the cells that rays reach for certain, and those that are doubtful. Returns false for a
/// lack of memory.
bool wend_fov_cast(wend_fov *fov);

static inline uint64_t *fov_line(const wend_fov *fov, int32_t line, wend_fov_layer layer) {
    return fov->bits + ((size_t)(line - fov->first_line) * FOV_LAYERS + layer) * fov->words;
}

static inline bool fov_bit(const uint64_t *bits, int32_t index) {
    return bits[(uint32_t)index / 64] >> (uint32_t)index % 64 & 1U;
}

/// The bits from `first` to `last` that lie in a word.
static inline uint64_t fov_span(uint32_t word, int32_t first, int32_t last) {
    first = max_int(first - (int32_t)word * 64, 0);
    last = min_int(last - (int32_t)word * 64, 63);
    return first <= last ? UINT64_MAX << first & UINT64_MAX >> (63 - last) : 0;
}

/// A cell of the window, before any seam brings it back onto the map.
static inline wend_coord fov_coord(const wend_fov *fov, int32_t line, int32_t index) {
    index -= fov->eye_index;
    return coord_plus(fov->eye, fov->has_columns ? (wend_coord){line, index, 0}
                                                 : (wend_coord){index, line, 0});
}

/// How many half cells the middle of a line's first cell lies along the line from the eye.
static inline int32_t fov_line_start(const wend_fov *fov, int32_t line) {
    return (line % 2 != 0 ? fov->odd_shift : 0) - 2 * fov->eye_index;
}

/// Whether a ray that exactly touches a wall may get past it. A line of sight has to decide those.
static inline bool fov_has_ties(const wend_fov *fov) {
    const wend_mover *mover = fov->view.mover;
    if (fov->map->lattice.tiling == WEND_SQUARES)
        return mover->grid.moves.corners != WEND_CORNERS_AVOID;
    return mover->rules.corners != WEND_CORNERS_AVOID || fov->map->grid.side_count > 0;
}

/// Whether it is among squares with no thin wall and no ties. Then no cell is doubtful.
static inline bool fov_is_plain(const wend_fov *fov) {
    return fov->map->lattice.tiling == WEND_SQUARES && fov->map->grid.side_count == 0 &&
           !fov_has_ties(fov);
}

/// Whether a thin wall lies between two cells that share a side.
static inline bool fov_is_parted(const wend_fov *fov, wend_coord a, wend_coord b) {
    return grid_has_thin_wall(&fov->map->grid, &fov->map->lattice, a,
                              compass_toward(b.x - a.x, b.y - a.y));
}

#endif
