// Numbers the places of a box, row by row and layer by layer.
#ifndef WEND_TESTS_BOX_H
#define WEND_TESTS_BOX_H

#include "wend/base.h"

#include <math.h>

static inline wend_place box_sides(wend_box box) {
    return (wend_place){box.max.x - box.min.x + 1, box.max.y - box.min.y + 1,
                        box.max.z - box.min.z + 1};
}

static inline int box_size(wend_box box) {
    wend_place sides = box_sides(box);
    return sides.x * sides.y * sides.z;
}

static inline int box_index(wend_box box, wend_place place) {
    wend_place sides = box_sides(box);
    return ((place.z - box.min.z) * sides.y + (place.y - box.min.y)) * sides.x +
           (place.x - box.min.x);
}

static inline wend_place box_place(wend_box box, int index) {
    wend_place sides = box_sides(box);
    return (wend_place){box.min.x + index % sides.x, box.min.y + index / sides.x % sides.y,
                        box.min.z + index / sides.x / sides.y};
}

static inline bool box_holds(wend_box box, wend_place place) {
    return place.x >= box.min.x && place.x <= box.max.x && place.y >= box.min.y &&
           place.y <= box.max.y && place.z >= box.min.z && place.z <= box.max.z;
}

static inline wend_place place_plus(wend_place place, int x, int y, int z) {
    return (wend_place){place.x + x, place.y + y, place.z + z};
}

/// The place after `place` in a box. After the last comes one that is above the box.
static inline wend_place box_next(wend_box box, wend_place place) {
    if (place.x < box.max.x)
        return place_plus(place, 1, 0, 0);
    return place.y < box.max.y ? (wend_place){box.min.x, place.y + 1, place.z}
                               : (wend_place){box.min.x, box.min.y, place.z + 1};
}

#define FOR_EACH_PLACE(name, box)                                                                  \
    for (wend_place name = (box).min; (name).z <= (box).max.z; (name) = box_next(box, name))

#endif
