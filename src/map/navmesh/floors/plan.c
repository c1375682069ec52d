// Packs a plan into one block, and finds points on it.
#include "map/navmesh/floors/plan.h"

#include "base/table.h"

#include <string.h>

/// A point that is moved onto the ground goes this many quanta past its edge.
enum { SNAP_DEPTH = 3 };

void wend_floor_plan_begin(wend_floor_plan *plan, wend_plane_box tile, int32_t cells) {
    plan->corner = tile.min;
    plan->side = tile.max.x - tile.min.x;
    plan->cells = cells;
    plan->density = (double)cells / plan->side;
    plan->sheet_count = plan->loop_count = plan->point_count = 0;
    plan->leap_count = plan->height_count = 0;
}

void wend_floor_plan_release(wend_floor_plan *plan, wend_memory *memory) {
    RELEASE(memory, plan->sheets, plan->sheet_capacity);
    RELEASE(memory, plan->loops, plan->loop_capacity);
    RELEASE(memory, plan->points, plan->point_capacity);
    RELEASE(memory, plan->leaps, plan->leap_capacity);
    RELEASE(memory, plan->heights, plan->height_capacity);
}

size_t wend_floor_plan_bytes(const wend_floor_plan *packed) {
    return sizeof *packed + packed->sheet_count * sizeof *packed->sheets +
           packed->loop_count * sizeof *packed->loops +
           packed->point_count * sizeof *packed->points +
           packed->leap_count * sizeof *packed->leaps +
           packed->height_count * sizeof *packed->heights;
}

static void *pack_array(char **next, const void *items, size_t bytes) {
    void *array = *next;
    if (bytes > 0)
        memcpy(array, items, bytes);
    *next += bytes;
    return array;
}

wend_floor_plan *wend_floor_plan_pack(const wend_floor_plan *plan, wend_memory *memory) {
    wend_floor_plan *packed = wend_memory_take(memory, 1, wend_floor_plan_bytes(plan));
    if (!packed)
        return NULL;
    char *next = (char *)(packed + 1);
    *packed = *plan;
    packed->sheets = pack_array(&next, plan->sheets, plan->sheet_count * sizeof *plan->sheets);
    packed->loops = pack_array(&next, plan->loops, plan->loop_count * sizeof *plan->loops);
    packed->points = pack_array(&next, plan->points, plan->point_count * sizeof *plan->points);
    packed->leaps = pack_array(&next, plan->leaps, plan->leap_count * sizeof *plan->leaps);
    packed->heights = pack_array(&next, plan->heights, plan->height_count * sizeof *plan->heights);
    packed->checksum = 1;
    for (uint32_t i = 0; i < plan->sheet_count; i++)
        packed->checksum = hash_in(packed->checksum, (uint32_t)plan->sheets[i].low);
    for (uint32_t i = 0; i < plan->point_count; i++)
        packed->checksum = hash_in(hash_in(packed->checksum, (uint32_t)plan->points[i].x),
                                   (uint32_t)plan->points[i].y);
    packed->sheet_capacity = packed->loop_capacity = packed->point_capacity = 0;
    packed->leap_capacity = packed->height_capacity = 0;
    return packed;
}

/// Finds the nearest point of a sheet's ground, and returns its distance.
static double nearest_on_sheet(const wend_floor_plan *plan, const wend_sheet *sheet,
                               wend_coord2 point, wend_coord2 *nearest) {
    double least = HUGE_VAL;
    int32_t winding = 0;
    const wend_loop *loops = plan->loops + sheet->first_loop;
    for (const wend_loop *loop = loops; loop < loops + sheet->loop_count; loop++)
        for (uint32_t i = 0; loop->terrain == GROUND_LOOP && i < loop->count; i++) {
            const wend_coord2 a = plan->points[loop->first + i];
            const wend_coord2 b = plan->points[loop->first + (i + 1) % loop->count];
            const wend_vec2 foot = vec2_nearest_on(plane_vec(a), plane_vec(b), plane_vec(point));
            const double distance = vec2_distance(foot, plane_vec(point));
            winding += winding_from_below(a, b, point);
            if (distance >= least)
                continue;
            least = distance;
            *nearest = plane_round(vec2_plus(
                foot, vec2_right(vec2_direction(plane_vec(plane_minus(b, a)))), SNAP_DEPTH));
        }
    *nearest = winding ? point : *nearest;
    return winding ? 0 : least;
}

bool wend_floor_plan_snap(const wend_floor_plan *plan, wend_coord *point, double reach,
                          int32_t rise) {
    const wend_coord given = *point;
    bool is_found = false;
    for (const wend_sheet *sheet = plan->sheets; sheet < plan->sheets + plan->sheet_count;
         sheet++) {
        if (given.z < sheet->low - rise || given.z > sheet->high + rise)
            continue;
        wend_coord2 near = {0};
        const double distance = nearest_on_sheet(plan, sheet, coord2_of(given), &near);
        const double height = sheet_height(plan, sheet, plane_vec(near));
        if (distance >= reach || fabs(height - given.z) > rise)
            continue;
        *point = (wend_coord){near.x, near.y, (int32_t)floor(height + 0.5)};
        reach = distance;
        is_found = true;
    }
    return is_found;
}
