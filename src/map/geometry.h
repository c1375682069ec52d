// Where cells lie in the game's world.
//
// *Cell space* is the intermediate space between cells and world positions. It counts from the
// corner of the map's first cell in units of a cell's box. Lines of hexes are three quarters of a
// box apart in it: where the frame gives hexes another side, the box is the one that makes this so.
#ifndef WEND_MAP_GEOMETRY_H
#define WEND_MAP_GEOMETRY_H

#include "map/map_ops.h"

/// A frame with its defaults filled in, and its origin at the corner of cell (0, 0).
typedef struct wend_placement {
    wend_vec origin;
    wend_vec cell; ///< A cell's world size; y is negative if rows are flipped.
    bool y_up, projected;
    /// The distance in cell space from a cell's middle to its furthest point, measured across its
    /// row or column.
    double tip;
    double inverse[4]; ///< The inverse of the projection.
    wend_frame frame;  ///< As wend_map_layout() gives it.
} wend_placement;

wend_status wend_placement_init(wend_placement *placement, const wend_frame *frame,
                                const wend_lattice *lattice, bool flat, wend_error *error);

/// Swaps between the game's axes and ours, either way.
static inline wend_vec placement_swap(const wend_placement *placement, wend_vec v) {
    return placement->y_up ? (wend_vec){v.x, v.z, v.y} : v;
}

static inline wend_vec vec_through(const double matrix[4], wend_vec v) {
    return (wend_vec){matrix[0] * v.x + matrix[1] * v.y, matrix[2] * v.x + matrix[3] * v.y, v.z};
}

/// From a vector on the ground to one as it is seen, both in our axes; and back.
static inline wend_vec placement_project(const wend_placement *placement, wend_vec v) {
    return placement->projected ? vec_through(placement->frame.projection, v) : v;
}

static inline wend_vec placement_unproject(const wend_placement *placement, wend_vec v) {
    return placement->projected ? vec_through(placement->inverse, v) : v;
}

/// The ground vector, in our axes, of a world vector.
static inline wend_vec placement_ground(const wend_placement *placement, wend_vec way) {
    return placement_unproject(placement, placement_swap(placement, way));
}

/// The world vector of one on the ground.
static inline wend_vec placement_world(const wend_placement *placement, wend_vec way) {
    return placement_swap(placement, placement_project(placement, way));
}

/// The world vector of one in cell space.
static inline wend_vec placement_way(const wend_placement *placement, wend_vec cells) {
    return placement_world(placement, vec_times(cells, placement->cell));
}

/// From one cell to the next along each axis, in cell space.
static inline wend_vec lattice_pitch(const wend_lattice *lattice) {
    return (wend_vec){tiling_has_columns(lattice->tiling) ? 0.75 : 1,
                      tiling_has_rows(lattice->tiling) ? 0.75 : 1, 1};
}

/// A cell's middle, in cell space.
static inline wend_vec lattice_middle(const wend_lattice *lattice, wend_coord coord) {
    wend_vec pitch = lattice_pitch(lattice);
    double shift = 0.5 * lattice_shift(lattice, coord);
    bool rows = tiling_has_rows(lattice->tiling);
    return (wend_vec){coord.x * pitch.x + 0.5 + (rows ? shift : 0),
                      coord.y * pitch.y + 0.5 + (rows ? 0 : shift), coord.z + 0.5};
}

/// The scale factors that convert cell space into step lengths.
wend_vec wend_lattice_metric(const wend_lattice *lattice);

/// Converts a world position to cell space. On a flat grid z is that of the cells' middles.
wend_vec wend_map_cell_space(const wend_map *map, wend_vec position);

/// The `locate` operation of a map with a lattice.
wend_status wend_lattice_locate(const wend_map *map, wend_vec position, wend_place *place);

#define NO_POSITION ((wend_vec){(double)NAN, (double)NAN, (double)NAN})

/// Brings a point of cell space that is past a seam back onto the map.
wend_vec wend_lattice_wrap_point(const wend_lattice *lattice, wend_vec point);

/// The vector from one place to another, in the units of step lengths. For graph nodes it is in
/// world units, and is NaN if they have no position. `shortest` is as in wend_lattice_offset().
wend_vec wend_map_heading(const wend_map *map, wend_coord from, wend_coord to, bool shortest);

#endif
