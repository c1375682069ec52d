// What a mover derives from a grid, and the grid's part of the table in map/map_ops.h.
#ifndef WEND_MAP_GRID_GRID_MOVER_H
#define WEND_MAP_GRID_GRID_MOVER_H

#include "map/grid/chunks.h"
#include "map/grid/jump_rows.h"

typedef struct wend_grid_mover {
    wend_moves moves;
    uint32_t length[2];       ///< The length of a straight step, and of a diagonal step.
    double diagonal;          ///< The diagonal length in cells, before rounding.
    wend_jump_rows jump_rows; ///< Kept only on squares.
    wend_grid_chunks chunks;
    uint32_t open_count;
} wend_grid_mover;

wend_status wend_grid_complete_rules(const wend_map *map, wend_rules *rules, wend_error *error);
bool wend_grid_mover_init(wend_mover *mover);
void wend_grid_mover_release(wend_mover *mover);
void wend_grid_mover_take_census(wend_mover *mover);
void wend_grid_mover_rebuild(wend_mover *mover);
void wend_grid_mover_follow(wend_mover *mover, wend_coord_box box);
uint32_t wend_grid_least_terrain_cost(const wend_mover *mover, wend_coord_box box);
uint32_t wend_grid_place_cost(const wend_view *view, wend_coord coord);
int32_t wend_grid_steps(const wend_view *view, wend_coord coord, wend_way way, wend_arc *arcs);
bool wend_grid_may_stand(const wend_mover *mover, wend_coord_box box);
int64_t wend_grid_open_count(const wend_mover *mover);
const struct wend_surface_ops *wend_grid_surface(const wend_map *map);

/// Sets `moves.plain`: whether the grid has squares, and no seam, blocked side, link, pattern or
/// step rules.
void wend_grid_mover_update_plain(wend_mover *mover);

/// Follows a change of the sides that are blocked around some cells, which may run past a seam.
void wend_grid_mover_follow_sides(wend_mover *mover, wend_coord_box cells);

/// Whether jump point search is likely to beat A*, for a mover that can jump.
bool wend_jumping_pays(const wend_mover *mover);

/// The steps from an open place, with the diagonals even for 4 moves.
uint32_t wend_grid_legal(const wend_view *view, wend_coord coord);

/// One cell's cost, or 0 if it is impassable. The place may be past an edge or a seam.
uint32_t wend_grid_single_cell_cost(const wend_view *view, wend_coord coord);

/// A place's cost, worked out from the cells that a unit there would cover.
uint32_t wend_grid_body_cost(const wend_view *view, wend_coord coord);

/// Stores wend_grid_body_cost() for each place in a box.
void wend_grid_price_bodies(wend_mover *mover, wend_coord_box places);

void wend_grid_mover_follow_terrain(wend_mover *mover, wend_terrain terrain,
                                    uint32_t old_cell_cost);

#endif
