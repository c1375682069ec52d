// What a game's set of goals holds. The order of its places follows from past changes, so it must
// not show in any result.
#ifndef WEND_SEARCH_QUERY_GOAL_SET_H
#define WEND_SEARCH_QUERY_GOAL_SET_H

#include "map/coord_set.h"
#include "wend/match.h"

struct wend_goal_set {
    const wend_map *map;
    wend_memory memory;
    wend_coord_set coords;
    int32_t *counts; ///< By the places' numbers.
    uint32_t capacity;
};

#endif
