// What a mover derives from a volume, and the volume's part of the table in map/map_ops.h.
#ifndef WEND_MAP_VOLUME_VOLUME_MOVER_H
#define WEND_MAP_VOLUME_VOLUME_MOVER_H

#include "map/volume/bricks.h"
#include "map/volume/flyer.h"
#include "wend/volume.h"

typedef struct wend_volume_mover {
    uint8_t footing[TERRAIN_COUNT];
    wend_flyer flyer;
    double gradient; ///< The tangent of a walker's slope, or 0 if that sets no limit.
    /// For each brick, the places of its pieces. An entry is NULL if the brick has no pieces, or
    /// has one piece that needs no list of places.
    struct wend_brick_pieces **pieces;
} wend_volume_mover;

wend_status wend_volume_complete_rules(const wend_map *map, wend_rules *rules, wend_error *error);
bool wend_volume_mover_init(wend_mover *mover);
void wend_volume_mover_rebuild(wend_mover *mover);
const struct wend_piece_ops *wend_volume_pieces(const wend_mover *mover);
bool wend_volume_init_pieces(wend_mover *mover);
void wend_volume_release_pieces(wend_mover *mover);
uint32_t wend_volume_place_cost(const wend_view *view, wend_coord coord);
int32_t wend_volume_steps(const wend_view *view, wend_coord coord, wend_way way, wend_arc *arcs);
uint32_t wend_volume_least_terrain_cost(const wend_mover *mover, wend_coord_box box);
bool wend_volume_may_stand(const wend_mover *mover, wend_coord_box box);
int64_t wend_volume_open_count(const wend_mover *mover);

/// Fills an empty list with the nodes of all the places where the mover can be.
bool wend_volume_list_places(const wend_mover *mover, wend_list *nodes, wend_memory *memory);

/// The most expensive cell of a box, or 0 if any is impassable or off the map.
uint32_t wend_volume_box_cost(const wend_view *view, wend_coord_box box);

void wend_walker_adopt_rules(wend_mover *mover);
uint32_t wend_walker_place_cost(const wend_view *view, wend_coord feet);

/// Finds where a walker that goes on in direction `d` comes to stand. Returns false unless that is
/// at most its `step` higher or lower.
bool wend_walker_stride(const wend_view *view, wend_coord feet, uint32_t d, wend_coord *next);

/// Moves `feet` up or down to the nearest place within two steps where the walker can stand.
/// Returns false if there is none.
bool wend_walker_find_ground(const wend_view *view, wend_coord *feet);

int32_t wend_walker_steps(const wend_view *view, wend_coord coord, wend_way way, int32_t skipped,
                          wend_arc *arcs);

/// What a terrain costs until a mover says otherwise; 0 if it is impassable.
static inline uint32_t volume_first_cost(uint32_t terrain) {
    if (terrain == WEND_WALL || terrain == WEND_LAVA)
        return 0;
    return terrain == WEND_WATER ? 2 : terrain == WEND_SLIME ? 10 : 1;
}

/// The bricks, by their own coordinates, that hold a box of the map.
static inline wend_coord_box volume_bricks_of(wend_coord_box box) {
    return (wend_coord_box){{box.min.x / 8, box.min.y / 8, box.min.z / 8},
                            {box.max.x / 8, box.max.y / 8, box.max.z / 8}};
}

static inline wend_coord_box volume_brick(wend_coord brick) {
    wend_coord corner = {8 * brick.x, 8 * brick.y, 8 * brick.z};
    return (wend_coord_box){corner, coord_plus(corner, (wend_coord){7, 7, 7})};
}

#endif
