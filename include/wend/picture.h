// Pictures: a map and what was found on it, written as SVG or PNG with a legend. This is part of
// the wend-io library. North is at the top, and the map takes at most about 1,400 pixels each way.
//
// Any `error` may be NULL. Saving has the same threading rules as the objects that it draws.
//
// What is drawn depends on the map:
// - A grid's cells hold numbers up to 49 cells across, or 32 for g, h and f. If an answer spans
//   under a third of a large map, only the part around it is shown, and the legend says so.
// - A graph's nodes stand at their positions, or if any has none are laid out by their edges. They
//   are named in a graph of up to 200.
// - A navigation mesh shows its polygons, and in grey the ground within the mover's radius of a
//   wall.
// - A volume, or a mesh with floors, is seen from above in a panel for each floor. The path is bold
//   in its own panel, and faint in the others.
//
// An SVG holds names as text, and if it would have too many shapes holds them as one image. A PNG
// has a font of its own, for ASCII: Latin-1 letters lose their accents, and others are boxes.
#ifndef WEND_PICTURE_H
#define WEND_PICTURE_H

#include "wend/draw.h"

#ifdef __cplusplus
extern "C" {
#endif

/// A place to mark in the picture. Those off the map are left out.
typedef struct wend_picture_pin {
    wend_place place;
    wend_role role;   ///< WEND_ROLE_START or WEND_ROLE_GOAL; any other is a plain dot.
    const char *name; ///< It may be NULL.
    uint64_t reserved[2];
} wend_picture_pin;

/// What to show on the map. Every part may be left out, none is kept, and all must belong to the
/// map. Texts are UTF-8, and other bytes show as a replacement character.
/// @length trails=2 * trail_count
typedef struct wend_picture {
    const char *title, *caption;
    const wend_mover *mover; ///< NULL is the map's default mover.
    const wend_field *field;
    wend_search *search; ///< What its last query visited.
    const wend_path *path;
    const wend_crowd *crowd;
    const wend_picture_pin *pins;
    /// Where units have been: two world positions for each of `trail_count` line segments.
    const wend_vec *trails;
    int32_t pin_count, trail_count;
    /// The box of the world to show; heights do not count. The default is the whole map, or for a
    /// large map the area around the other things that are shown.
    wend_vec view_min, view_max;
    /// Numbers and names are left out where there is no room for them.
    wend_details details;
    /// Draws the straight line from each start among the pins to a goal that comes next.
    bool straight_lines;
    uint8_t reserved0[3];
    uint64_t reserved[12];
} wend_picture;

/// Writes a picture in the format given by the file extension of `path`. `picture` may be NULL, for
/// the map alone. A failure leaves any existing file intact. It takes time for each cell in view,
/// and about 100 MB.
///
/// Returns WEND_OK, WEND_ERROR_FILE, WEND_ERROR_MEMORY, an error of wend_draw_map(), or
/// WEND_ERROR_ARGUMENT: for an unknown extension, a bad member, or a callback map with no part to
/// show.
/// @optional picture
WEND_API wend_status wend_picture_save(const wend_map *map, const wend_picture *picture,
                                       const char *path, wend_error *error);

/// Writes a navigation mesh as an OBJ file for a 3D viewer, in world positions: the mover's
/// polygons as faces, and the links, path, trails, pins and units as lines. It ignores the
/// picture's view, field, search and details. `path` must end in .obj. It returns what
/// wend_picture_save() does, or WEND_ERROR_UNSUPPORTED for another kind of map.
/// @optional picture
WEND_API wend_status wend_picture_export(const wend_map *map, const wend_picture *picture,
                                         const char *path, wend_error *error);

#ifdef __cplusplus
}
#endif

#endif
