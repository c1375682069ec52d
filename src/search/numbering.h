// Gives node numbers to the places of a callback map, in the order that a search meets them.
#ifndef WEND_SEARCH_NUMBERING_H
#define WEND_SEARCH_NUMBERING_H

#include "map/network.h"

/// All zeros is an empty one.
typedef struct wend_numbering {
    wend_site *sites; ///< By number. There are as many as the table has pairs.
    uint32_t capacity;
    wend_table table;
} wend_numbering;

/// NO_NODE if the site has no number.
uint32_t wend_numbering_find(const wend_numbering *numbering, wend_site site);

/// The site's number, new if need be, or NO_NODE for a lack of memory.
uint32_t wend_numbering_add(wend_numbering *numbering, wend_memory *memory, wend_site site);

/// Keeps the room.
void wend_numbering_clear(wend_numbering *numbering);

void wend_numbering_release(wend_numbering *numbering, wend_memory *memory);

#endif
