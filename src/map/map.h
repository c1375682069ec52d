// What a map holds, for the rest of the core.
#ifndef WEND_MAP_MAP_H
#define WEND_MAP_MAP_H

#include "base/error.h"
#include "base/memory.h"
#include "map/layout.h"
#include "wend/map.h"
#include "wend/mover.h"

enum { TERRAIN_COUNT = 256 };

/// A frame with its defaults filled in, and its origin at the corner of cell (0, 0).
typedef struct wend_placement {
    wend_vec origin;
    double column, row, height; ///< A cell's world size; `row` is negative if rows are flipped.
    bool y_up;
} wend_placement;

struct wend_map {
    wend_layout layout;
    wend_place first;
    wend_terrain *terrain;
    uint32_t *extra; ///< Fine costs, or NULL until one is set.
    uint32_t *data;  ///< NULL until one is set.

    /// How many cells have each terrain, and how many of those have an extra cost. Movers choose a
    /// method and a heuristic from these, which depend on the contents alone and not on past edits.
    uint32_t cell_count[TERRAIN_COUNT];
    uint32_t extra_count[TERRAIN_COUNT];
    uint32_t extras_by_size[32]; ///< How many extra costs have each highest bit.
    bool census_changed; ///< One of those counts has left or reached 0 since movers last looked.

    wend_mover *movers; ///< A list, which starts with the default mover.
    uint64_t revision;
    uint64_t edit_depth;
    wend_placement placement;
    wend_memory memory;
    wend_error error;
};

/// `bounds` is the map's, for a centred frame.
wend_status wend_placement_init(wend_placement *placement, const wend_frame *frame, wend_box bounds,
                                wend_error *error);

/// Explains that `place`, which `role` names, is not on the map.
wend_status wend_map_fail_off(const wend_map *map, wend_error *error, const char *role,
                              wend_place place);

/// Returns false if `place` is off the map.
static inline bool map_locate(const wend_map *map, wend_place place, wend_spot *spot) {
    uint32_t x = (uint32_t)place.x - (uint32_t)map->first.x;
    uint32_t y = (uint32_t)place.y - (uint32_t)map->first.y;
    if (x >= (uint32_t)map->layout.width || y >= (uint32_t)map->layout.height || place.z != 0)
        return false;
    *spot = (wend_spot){(int32_t)x, (int32_t)y};
    return true;
}

/// The cell's number, or 0 (which is padding) if `place` is off the map.
static inline uint32_t map_cell(const wend_map *map, wend_place place) {
    wend_spot spot;
    return map_locate(map, place, &spot) ? layout_cell(&map->layout, spot) : 0;
}

static inline wend_place map_place(const wend_map *map, wend_spot spot) {
    return (wend_place){map->first.x + spot.x, map->first.y + spot.y, 0};
}

#endif
