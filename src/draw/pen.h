// A pen draws the shapes that all parts of the picture are made of, and leaves out those that are
// not in view.
#ifndef WEND_DRAW_PEN_H
#define WEND_DRAW_PEN_H

#include "map/mover.h"
#include "wend/draw.h"

typedef struct wend_pen {
    const wend_map *map;
    const wend_canvas *canvas;
    wend_vec min, max;     ///< The view, which is infinite where the canvas gives no limit.
    wend_coord_box cells;  ///< On a map with cells: those that may be in view.
    const wend_vec *nodes; ///< On a graph: where each slot is drawn.
    double cell;           ///< The size that lines, arrows and texts are in proportion to.
    wend_vec up;           ///< The up direction, as a unit vector.
    wend_vec down;         ///< From one line of text to the next, of length 1.
    wend_ink ink;
} wend_pen;

/// Checks the canvas and the map's state.
wend_status wend_pen_take(wend_pen *pen, const wend_map *map, const wend_canvas *canvas);

/// Whether a shape within the box of two points, and a cell around it, may be in view. It is false
/// for NaN.
bool wend_pen_sees(const wend_pen *pen, wend_vec a, wend_vec b);

/// Where marks on a place lie: its middle, or in a volume the middle of its floor.
wend_vec wend_pen_position(const wend_pen *pen, wend_place place);

/// Like wend_pen_position(), for a unit, which may cover several cells.
wend_vec wend_pen_stand(const wend_pen *pen, const wend_mover *mover, wend_place place);

/// The corners of a cell's floor, clockwise from the end of its side to the north or northeast.
/// Returns their count.
int32_t wend_pen_corners(const wend_pen *pen, wend_place place, wend_vec corners[6]);

// Widths, radii and heights are in cells.

void wend_pen_polygon(wend_pen *pen, const wend_vec *points, int32_t count);
void wend_pen_line(wend_pen *pen, wend_vec from, wend_vec to, double width);
void wend_pen_disc(wend_pen *pen, wend_vec center, double radius);
void wend_pen_text(wend_pen *pen, wend_vec at, double height, const char *text);

/// Draws `label` and then a number with about three digits. The text is `row` times its own height
/// below `at`.
void wend_pen_number(wend_pen *pen, wend_vec at, double height, double row, const char *label,
                     double number);

/// Returns a horizontal vector that is perpendicular to `way`.
wend_vec wend_pen_aside(const wend_pen *pen, wend_vec way, double length);

/// Draws an arrowhead that points from `from` to `to`. Its middle is at the fraction `share` of the
/// distance.
void wend_pen_head(wend_pen *pen, wend_vec from, wend_vec to, double share, double length);

/// Fills the ink's place: a cell's floor, scaled about its middle, or else a disc about it.
void wend_pen_fill(wend_pen *pen, double scale);

/// Interpolates between two colours by the fraction `share`.
uint32_t wend_color_mix(uint32_t from, uint32_t to, double share);

static inline void pen_set_ink(wend_pen *pen, wend_role role, uint32_t color, wend_place place,
                               double value) {
    pen->ink = (wend_ink){.color = color, .role = role, .value = value, .place = place};
}

static inline bool pen_shows(const wend_pen *pen, wend_details detail) {
    return (pen->canvas->details & detail) != 0;
}

enum { TEXT_COLOR = 0x22303CFF };

#define FLOOR_COLOR 0xF7F5EEFFU
#define WALL_COLOR 0x3B4654FFU
#define SHADE_COLOR 0x000000FFU
#define SHUT_COLOR 0xE3B5B0FFU

/// Draws the cells of any map that has a lattice.
void wend_draw_cells(wend_pen *pen, const wend_mover *mover);
void wend_draw_volume(wend_pen *pen, const wend_mover *mover);
void wend_draw_graph_nodes(wend_pen *pen, const wend_mover *mover);
void wend_draw_navmesh(wend_pen *pen, const wend_mover *mover);
void wend_draw_navmesh_search(wend_pen *pen, const wend_search *search);

uint32_t wend_cost_color(double cost);

/// Draws an open cell, coloured by its cost or its region.
void wend_draw_ground(wend_pen *pen, const wend_mover *mover, wend_coord coord, uint32_t cell_cost);

/// The colour of an open place's region.
uint32_t wend_region_color(const wend_mover *mover, wend_coord coord);

/// Draws the steps of a path from its point `first` on, in the pen's ink.
void wend_draw_steps(wend_pen *pen, const wend_mover *mover, const wend_path *path, int32_t first,
                     double width);

#endif
