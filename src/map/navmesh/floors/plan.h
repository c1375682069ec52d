// A *plan* is the ground that one body has in one tile, before obstacles are carved from it. It is
// made of *sheets*: connected ground that does not lie above itself, so that each is a flat outline
// with a height at each sample. Lengths and heights are in quanta.
#ifndef WEND_MAP_NAVMESH_FLOORS_PLAN_H
#define WEND_MAP_NAVMESH_FLOORS_PLAN_H

#include "base/memory.h"
#include "map/navmesh/plane.h"
#include "wend/floors.h"

/// The rules that shape a mover's ground. It has no padding, so it can be compared as bytes.
typedef struct wend_floor_body {
    int32_t radius, height, step;
    int32_t slope; ///< In thousandths of a degree.
    int32_t drop, jump_length, jump_height;
    int32_t overhangs;
} wend_floor_body;

enum { GROUND_LOOP = -1, MAX_TILE_CELLS = 1024 };

typedef struct wend_loop {
    uint32_t first, count; ///< Its points.
    /// GROUND_LOOP, which has the ground on its left; or the terrain of the area that it bounds.
    int32_t terrain;
} wend_loop;

typedef struct wend_sheet {
    wend_plane_box box;     ///< Where its ground lies on this border, it goes on in another sheet.
    wend_plane_box samples; ///< The numbers, in the tile, of those that it has a height for.
    int32_t low, high;      ///< If they are the same it is level, and has no heights.
    uint32_t shift;         ///< Its heights count from `low`, in units of 2 to this power.
    uint32_t first_height, first_loop, loop_count;
    wend_terrain terrain; ///< Outside its areas.
} wend_sheet;

/// A drop or a jump. One end may lie in another tile, and either may be just off the ground.
typedef struct wend_floor_leap {
    wend_coord from, to;
    wend_kind kind;
    int32_t hurdle; ///< How far it goes above its higher end, to clear a railing.
} wend_floor_leap;

/// Once it is packed, it and its arrays are one block, and each capacity is 0.
typedef struct wend_floor_plan {
    wend_coord2 corner; ///< The tile's lowest.
    int32_t side, cells;
    wend_sheet *sheets;
    wend_loop *loops;
    wend_coord2 *points;
    wend_floor_leap *leaps;
    uint16_t *heights;
    uint32_t sheet_count, loop_count, point_count, leap_count, height_count;
    uint32_t sheet_capacity, loop_capacity, point_capacity, leap_capacity, height_capacity;
    uint32_t checksum; ///< Of its ground, once it is packed.
    double density;    ///< Cells for each quantum.
    struct wend_floor_plan *next_retired;
} wend_floor_plan;

/// Empties a plan that is not packed, for a tile whose side has that many cells.
void wend_floor_plan_begin(wend_floor_plan *plan, wend_plane_box tile, int32_t cells);
void wend_floor_plan_release(wend_floor_plan *plan, wend_memory *memory);

/// Returns a packed copy, or NULL.
wend_floor_plan *wend_floor_plan_pack(const wend_floor_plan *plan, wend_memory *memory);
size_t wend_floor_plan_bytes(const wend_floor_plan *packed);

/// Moves a point onto the ground that is within `reach` of it, and within `rise` of its height.
/// Returns false if there is none.
bool wend_floor_plan_snap(const wend_floor_plan *plan, wend_coord *point, double reach,
                          int32_t rise);

static inline uint32_t sheet_columns(const wend_sheet *sheet) {
    return (uint32_t)(sheet->samples.max.x - sheet->samples.min.x + 1);
}

static inline uint32_t sheet_height_count(const wend_sheet *sheet) {
    return sheet->low == sheet->high
               ? 0
               : sheet_columns(sheet) * (uint32_t)(sheet->samples.max.y - sheet->samples.min.y + 1);
}

/// How far a sample lies from the tile's corner, along either axis. It may be outside the tile.
static inline double plan_offset(const wend_floor_plan *plan, double sample) {
    return sample * plan->side / plan->cells;
}

static inline wend_coord2 plan_point(const wend_floor_plan *plan, wend_vec2 sample) {
    return (wend_coord2){plan->corner.x + (int32_t)floor(plan_offset(plan, sample.x) + 0.5),
                         plan->corner.y + (int32_t)floor(plan_offset(plan, sample.y) + 0.5)};
}

static inline wend_vec2 plan_sample(const wend_floor_plan *plan, wend_vec2 point) {
    return vec2_scaled(vec2_minus(point, plane_vec(plan->corner)), plan->density);
}

/// Interpolates between the samples. It means nothing at a point that is far off the sheet.
static inline double sheet_height(const wend_floor_plan *plan, const wend_sheet *sheet,
                                  wend_vec2 point) {
    if (sheet->low == sheet->high)
        return sheet->low;
    const wend_coord2 size = plane_minus(sheet->samples.max, sheet->samples.min);
    const wend_vec2 at = vec2_minus(plan_sample(plan, point), plane_vec(sheet->samples.min));
    const double x = clamp_double(at.x, 0, size.x - 1e-9);
    const double y = clamp_double(at.y, 0, size.y - 1e-9);
    const int32_t column = (int32_t)x;
    const int32_t row = (int32_t)y;
    const uint16_t *near = plan->heights + sheet->first_height + (row * (size.x + 1) + column);
    const uint16_t *far = near + size.x + 1;
    const double before = near[0] + (near[1] - near[0]) * (x - column);
    const double after = far[0] + (far[1] - far[0]) * (x - column);
    return sheet->low + (before + (after - before) * (y - row)) * (double)(1U << sheet->shift);
}

#endif
