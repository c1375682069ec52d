// A spatial index of numbered points that can be inserted and removed.
#ifndef WEND_MAP_GRAPH_POINT_TREE_H
#define WEND_MAP_GRAPH_POINT_TREE_H

#include "base/memory.h"

typedef struct wend_branch {
    uint32_t children[2]; ///< One more than their points' numbers, or 0.
    wend_vec min, max;    ///< The box around this point and all below it.
} wend_branch;

/// All zeros is an empty tree. Each call takes the array of all points, by number.
typedef struct wend_point_tree {
    wend_branch *branches; ///< By number. The owner reserves them.
    uint32_t capacity;
    uint32_t root;
} wend_point_tree;

void wend_point_tree_insert(wend_point_tree *tree, const wend_vec *points, uint32_t number);
void wend_point_tree_remove(wend_point_tree *tree, const wend_vec *points, uint32_t number);

/// Visits each point whose squared distance from `from` is within `*bound`, which the visitor may
/// lower. Near ones come first, usually.
void wend_point_tree_visit(const wend_point_tree *tree, const wend_vec *points, wend_vec from,
                           const double *bound,
                           void (*visit)(void *context, uint32_t number, double square),
                           void *context);

#endif
