// Goes through a map's places from a point outward, for as long as the visitor wants more.
#ifndef WEND_MAP_NEAREST_H
#define WEND_MAP_NEAREST_H

#include "map/map_ops.h"

typedef struct wend_nearest wend_nearest;

struct wend_nearest {
    const wend_mover *mover;
    wend_vec point; ///< In cell space; without a lattice, a world position.
    /// The scale factors that convert cell space into the distances that are compared.
    wend_vec scale;
    /// The square of the furthest distance that is of interest. The visitor may lower it.
    double bound;
    /// Gets every place within the bound; near ones usually first.
    void (*visit)(wend_nearest *nearest, wend_coord coord, double square);
    /// May be NULL. False if the visitor would want nothing in a box of cells.
    bool (*may_hold)(const wend_nearest *nearest, wend_coord_box box);
    void *context;
    /// Among floors: the squares are true ones. Otherwise they only rank places, with the floor
    /// under the point first.
    bool is_straight;
};

/// A `may_hold` that skips the boxes where the mover can be nowhere.
bool wend_nearest_may_stand(const wend_nearest *nearest, wend_coord_box box);

/// The `nearest` operation of a map with a lattice. On an unbounded one the bound must be small.
void wend_lattice_nearest(const wend_map *map, wend_nearest *nearest);

#endif
