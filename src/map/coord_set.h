// A set of sites, numbered from 0 in the order that they were added.
#ifndef WEND_MAP_COORD_SET_H
#define WEND_MAP_COORD_SET_H

#include "map/link_table.h"

/// All zeros is an empty one.
typedef struct wend_site_set {
    wend_site *sites; ///< By number. There are as many as the table has pairs.
    uint32_t capacity;
    wend_table table;
} wend_site_set;

/// NO_NODE if the site has no number.
uint32_t wend_site_set_find(const wend_site_set *set, wend_site site);

/// The site's number, new if need be, or NO_NODE for a lack of memory.
uint32_t wend_site_set_add(wend_site_set *set, wend_memory *memory, wend_site site);

/// Keeps only the first `count` sites, and all the room.
void wend_site_set_cut(wend_site_set *set, uint32_t count);

void wend_site_set_release(wend_site_set *set, wend_memory *memory);

static inline uint32_t site_set_count(const wend_site_set *set) {
    return set->table.count;
}

static inline bool site_set_holds(const wend_site_set *set, wend_site site) {
    return wend_site_set_find(set, site) != NO_NODE;
}

#endif
