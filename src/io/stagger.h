// The numbers of a staggered map's diamonds. Its grid is one of squares, seen isometrically: x runs
// to the lower right and y to the lower left. A `stagger` says which lines the editor shifts, as a
// tiling does of hexes; with WEND_SQUARES cells and places are the same.
#ifndef WEND_IO_STAGGER_H
#define WEND_IO_STAGGER_H

#include "io/base/common.h"

wend_place wend_stagger_place(wend_tiling stagger, wend_place cell);

/// The least box of places that holds a box of cells.
wend_box wend_stagger_box(wend_tiling stagger, wend_box cells);

static inline bool stagger_is_even(wend_tiling stagger) {
    return stagger == WEND_HEX_EVEN_R || stagger == WEND_HEX_EVEN_Q;
}

static inline bool flat_box_holds(wend_box box, wend_place place) {
    return place.x >= box.min.x && place.x <= box.max.x && place.y >= box.min.y &&
           place.y <= box.max.y;
}

static inline wend_box flat_box_with(wend_box box, wend_place place) {
    box.min.x = place.x < box.min.x ? place.x : box.min.x;
    box.min.y = place.y < box.min.y ? place.y : box.min.y;
    box.max.x = place.x > box.max.x ? place.x : box.max.x;
    box.max.y = place.y > box.max.y ? place.y : box.max.y;
    return box;
}

#endif
