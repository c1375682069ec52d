// A region is all the places that a mover's steps and links connect, in either direction. For a
// mover to which doors are walls, the regions are the rooms. They are always up to date.
//
// These calls return WEND_ERROR_OFF_MAP, or an error as from wend_mover_region_count().
#ifndef WEND_REGION_H
#define WEND_REGION_H

#include "wend/mover.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct wend_region_info {
    /// As from wend_mover_region_id().
    int64_t id;
    /// How many places it has.
    int64_t size;
    /// The least and the greatest x, y and z of its places.
    wend_box bounds;
    uint64_t reserved[3];
} wend_region_info;

/// The number of a place's region, from 1 to below 2^32; or 0 if the mover cannot be there. It
/// follows from the region's places alone, so it stays the same while they do, and after loading.
/// To ask whether two places share a region, wend_mover_may_reach() is quicker.
/// @fails negative
WEND_API int64_t wend_mover_region_id(const wend_mover *mover, wend_place place);

/// Writes that number for each cell of a box, row by row and layer by layer. Returns WEND_OK,
/// WEND_ERROR_ARGUMENT for a box that is inside out, or WEND_ERROR_UNSUPPORTED on a graph.
/// @length ids=cells(box)
WEND_API wend_status wend_mover_copy_region_ids(const wend_mover *mover, wend_box box,
                                                uint32_t *ids);

/// Describes a place's region, in time that grows with its size. Returns WEND_OK, or
/// WEND_BLOCKED_START with zeros if the mover cannot be there.
WEND_API wend_status wend_mover_region_info(const wend_mover *mover, wend_place place,
                                            wend_region_info *info);

/// Lists the places of a place's region. Writes at most `capacity` of them (`places` may be NULL if
/// that is 0), and returns how many there are: none if the mover cannot be there.
/// @fails negative
WEND_API int64_t wend_mover_region_places(const wend_mover *mover, wend_place place,
                                          wend_place *places, int64_t capacity);

#ifdef __cplusplus
}
#endif

#endif
