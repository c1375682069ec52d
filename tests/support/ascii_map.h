// Maps that are drawn as text, and paths that are spelt out as text.
#ifndef WEND_TESTS_ASCII_MAP_H
#define WEND_TESTS_ASCII_MAP_H

#include "support/check.h"

typedef struct ascii_map {
    wend_map *map;
    wend_mover *mover;
    wend_search *search;
    wend_query query;
    wend_path path; ///< The last result.
    char text[1024];
} ascii_map;

/// Draws a grid from rows that each end in a space. '.' is floor and '#' wall; a digit from 2 is
/// that terrain, and costs that much. `options` may be NULL.
ascii_map ascii_map_grid(const char *rows, const wend_grid_options *options);

/// Draws a volume that is one row deep, seen from the side with the top layer first. '~' is water,
/// '%' slime, '!' lava and 'H' a ladder.
ascii_map ascii_map_volume(const char *layers, const wend_rules *rules);

/// Takes over any map.
ascii_map ascii_map_of(wend_map *map);

void ascii_map_destroy(ascii_map *s);

/// Runs the ASCII map's query, and returns the status and any cost, as in "found 2.414214".
const char *ascii_map_find(ascii_map *s, wend_place start, wend_place goal);

/// The points of the last result, as in "0,0 1,1 2,1".
const char *ascii_map_points(ascii_map *s);

#define assert_finds(ascii_map, x0, y0, x1, y1, expected)                                          \
    assert_string_equal(ascii_map_find(ascii_map, wend_xy(x0, y0), wend_xy(x1, y1)), expected)

/// For a volume that is seen from the side.
#define assert_finds_xz(ascii_map, x0, z0, x1, z1, expected)                                       \
    assert_string_equal(ascii_map_find(ascii_map, wend_xyz(x0, 0, z0), wend_xyz(x1, 0, z1)),       \
                        expected)

/// Checks that a change to the map fails, and what its message says.
#define assert_refused(map, call, status, cause)                                                   \
    do {                                                                                           \
        const uint64_t revision_ = wend_map_revision(map);                                         \
        assert_status(call, status);                                                               \
        assert_mentions(wend_map_error(map), cause);                                               \
        assert_int_equal(wend_map_revision(map), revision_);                                       \
    } while (0)

#endif
