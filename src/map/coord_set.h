// A set of places, numbered from 0 in the order that they were added.
#ifndef WEND_MAP_COORD_SET_H
#define WEND_MAP_COORD_SET_H

#include "map/link_table.h"

/// All zeros is an empty one.
typedef struct wend_coord_set {
    wend_coord *coords; ///< By number. There are as many as the table has pairs.
    uint32_t capacity;
    wend_table table;
} wend_coord_set;

/// NO_NODE if the place has no number.
uint32_t wend_coord_set_find(const wend_coord_set *set, wend_coord coord);

/// Returns the place's number, and adds the place if it is new. Returns NO_NODE if memory runs out.
uint32_t wend_coord_set_add(wend_coord_set *set, wend_memory *memory, wend_coord coord);

/// Removes a place, and gives its number to the last one.
void wend_coord_set_remove(wend_coord_set *set, uint32_t number);

/// Keeps only the first `count` places, but frees no memory.
void wend_coord_set_cut(wend_coord_set *set, uint32_t count);

void wend_coord_set_release(wend_coord_set *set, wend_memory *memory);

static inline uint32_t coord_set_count(const wend_coord_set *set) {
    return set->table.count;
}

static inline bool coord_set_holds(const wend_coord_set *set, wend_coord coord) {
    return wend_coord_set_find(set, coord) != NO_NODE;
}

#endif
