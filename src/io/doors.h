// A level's doors: named groups of boxes, which are obstacles on its map while they are shut.
#ifndef WEND_IO_DOORS_H
#define WEND_IO_DOORS_H

#include "io/names.h"

enum { MAX_DOOR_LEAVES = 2048 };

/// In world units, with z up.
typedef struct wend_door_leaf {
    wend_vec min, max;
    wend_id obstacle; ///< 0 while it is open.
    int64_t door;     ///< The index of its name.
} wend_door_leaf;

/// All zeros is a level with none.
typedef struct wend_doors {
    wend_names names;
    wend_buffer leaves;
    wend_buffer cut_links; ///< The ids of the links that shut doors have disabled.
} wend_doors;

/// Adds a leaf to the door with a name, which it adds too if that is new.
wend_status wend_doors_add_leaf(wend_doors *doors, const char *name, wend_door_leaf leaf,
                                wend_error *error);

void wend_doors_release(wend_doors *doors);

static inline size_t doors_leaf_count(const wend_doors *doors) {
    return doors->leaves.size / sizeof(wend_door_leaf);
}

static inline wend_door_leaf *doors_leaf(const wend_doors *doors, size_t index) {
    return (wend_door_leaf *)(void *)doors->leaves.bytes + index;
}

#endif
