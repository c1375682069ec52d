// Field of view on a grid of squares or hexes, by symmetric shadowcasting. A cell is in view if it
// is within the viewer's radius and cone, and
//
// - wend_line_of_sight() says that the viewer sees it; or
// - it blocks sight, and touches a clear cell that is in view, with no thin wall between them.
//
// So the two agree on every clear cell, and a room's walls and corners show too. A wend_fov holds
// the last view that it was asked for, as the map was then. Create one for each thread, and reuse
// it.
//
// Whole cells and thin walls cast shadows. The mover's corner rule says whether a ray that exactly
// touches a corner passes: WEND_CORNERS_SQUEEZE sees the most. A query's `within` and `sight` agree
// with the view, so a unit can attack what it sees.
#ifndef WEND_FOV_H
#define WEND_FOV_H

#include "wend/mover.h"
#include "wend/overlay.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct wend_fov wend_fov;

typedef struct wend_viewer {
    /// It always sees its own cell, which counts as clear.
    wend_place place;
    /// How `radius` is measured.
    wend_metric metric;
    /// It sees the cells whose middles are at most this far. WEND_IMPASSABLE or infinity is any
    /// distance.
    double radius;
    /// It sees the cells whose middles lie within a cone of this many degrees, up to 360, around
    /// the world vector `facing`. The default is all around.
    double cone;
    wend_vec facing;
    /// What is impassable for this mover blocks sight. NULL is the map's default one.
    const wend_mover *mover;
    /// Cells that it marks as blocked block sight too. May be NULL.
    const wend_overlay *overlay;
    uint64_t reserved[4];
} wend_viewer;

/// Creates an empty view, to be freed with wend_fov_destroy(). Returns NULL for a map that is not a
/// grid, a bad option or a lack of memory.
WEND_API wend_fov *wend_fov_create(const wend_map *map, const wend_create_options *options);

/// NULL is ignored.
WEND_API void wend_fov_destroy(wend_fov *fov);

/// Why the last look was an error, or an empty text. It belongs to the view.
WEND_API const char *wend_fov_error(const wend_fov *fov);

/// Finds what a viewer sees. Returns WEND_OK, WEND_ERROR_ARGUMENT, WEND_ERROR_OFF_MAP,
/// WEND_ERROR_STATE inside an edit, or WEND_ERROR_MEMORY, which alone leaves the view empty. It
/// allocates only if it needs more room than before.
WEND_API wend_status wend_fov_look(wend_fov *fov, const wend_viewer *viewer);

/// Looks for each viewer in turn, and adds 1 to `counts`, up to 255, for each cell that it sees.
/// The array has all the map's cells, row by row: set it to 0 first, for fog of war. Returns as
/// wend_fov_look() does. If a viewer is refused, none is added.
/// @length counts=cells(map) @inout counts
WEND_API wend_status wend_fov_add(wend_fov *fov, const wend_viewer *viewers, int32_t count,
                                  uint8_t *counts);

/// Whether a cell is in view.
WEND_API bool wend_fov_sees(const wend_fov *fov, wend_place place);

/// Lists the cells that are in view. Writes at most `capacity` of them (`places` may be NULL if
/// that is 0), and returns how many there are.
WEND_API int32_t wend_fov_places(const wend_fov *fov, wend_place *places, int32_t capacity);

/// Writes 1 for each cell of a box that is in view, and 0 for the others, row by row. Returns
/// WEND_OK, WEND_ERROR_OFF_MAP, or WEND_ERROR_ARGUMENT for a box that is inside out.
/// @length seen=cells(box)
WEND_API wend_status wend_fov_copy(const wend_fov *fov, wend_box box, uint8_t *seen);

#ifdef __cplusplus
}
#endif

#endif
