// A treap of the points in Z-order, with a box around each subtree. Points that are close in that
// order are close in space, so the boxes are tight, and hashed priorities keep the tree shallow.
#include "map/graph/point_tree.h"

#include "base/numbers.h"
#include "base/table.h"

#include <string.h>

// The recursion goes as deep as the tree: about three times the logarithm of its size.
// NOLINTBEGIN(misc-no-recursion)

/// A double's bits, changed so that they order as it does.
static uint64_t ordered_bits(double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits >> 63 ? ~bits : bits | 1ULL << 63;
}

/// Whether branch `a` goes after `b`. The axis with the highest differing bit decides.
static bool goes_after(const wend_vec *points, uint32_t a, uint32_t b) {
    const double first[3] = {points[a - 1].x, points[a - 1].y, points[a - 1].z};
    const double second[3] = {points[b - 1].x, points[b - 1].y, points[b - 1].z};
    uint64_t highest = 0;
    bool after = a > b;
    for (int axis = 0; axis < 3; axis++) {
        uint64_t differing = ordered_bits(first[axis]) ^ ordered_bits(second[axis]);
        if (highest < differing && highest < (highest ^ differing)) {
            highest = differing;
            after = ordered_bits(first[axis]) > ordered_bits(second[axis]);
        }
    }
    return after;
}

static bool outranks(uint32_t a, uint32_t b) {
    return hash_in(0, a) > hash_in(0, b);
}

static double lesser(double a, double b) {
    return a < b ? a : b;
}

static double greater(double a, double b) {
    return a > b ? a : b;
}

static uint32_t refit(wend_branch *branches, const wend_vec *points, uint32_t at) {
    wend_branch *branch = &branches[at - 1];
    wend_vec min = points[at - 1];
    wend_vec max = min;
    for (int i = 0; i < 2; i++) {
        if (!branch->children[i])
            continue;
        const wend_branch *child = &branches[branch->children[i] - 1];
        min = (wend_vec){lesser(min.x, child->min.x), lesser(min.y, child->min.y),
                         lesser(min.z, child->min.z)};
        max = (wend_vec){greater(max.x, child->max.x), greater(max.y, child->max.y),
                         greater(max.z, child->max.z)};
    }
    branch->min = min;
    branch->max = max;
    return at;
}

static uint32_t insert(wend_branch *branches, const wend_vec *points, uint32_t at, uint32_t added) {
    if (!at)
        return refit(branches, points, added);
    uint32_t side = goes_after(points, added, at);
    uint32_t *children = branches[at - 1].children;
    uint32_t child = children[side] = insert(branches, points, children[side], added);
    if (!outranks(child, at))
        return refit(branches, points, at);
    children[side] = branches[child - 1].children[!side];
    branches[child - 1].children[!side] = refit(branches, points, at);
    return refit(branches, points, child);
}

/// All of `before` goes before all of `after`.
static uint32_t join(wend_branch *branches, const wend_vec *points, uint32_t before,
                     uint32_t after) {
    if (!before || !after)
        return before | after;
    bool side = outranks(before, after);
    uint32_t top = side ? before : after;
    uint32_t *inner = &branches[top - 1].children[side];
    *inner = join(branches, points, side ? *inner : before, side ? after : *inner);
    return refit(branches, points, top);
}

static uint32_t extract(wend_branch *branches, const wend_vec *points, uint32_t at, uint32_t gone) {
    uint32_t *children = branches[at - 1].children;
    if (at == gone)
        return join(branches, points, children[0], children[1]);
    uint32_t side = goes_after(points, gone, at);
    children[side] = extract(branches, points, children[side], gone);
    return refit(branches, points, at);
}

void wend_point_tree_insert(wend_point_tree *tree, const wend_vec *points, uint32_t number) {
    tree->branches[number] = (wend_branch){0};
    tree->root = insert(tree->branches, points, tree->root, number + 1);
}

void wend_point_tree_remove(wend_point_tree *tree, const wend_vec *points, uint32_t number) {
    tree->root = extract(tree->branches, points, tree->root, number + 1);
}

typedef struct point_tour {
    const wend_branch *branches;
    const wend_vec *points;
    wend_vec from;
    const double *bound;
    void (*visit)(void *context, uint32_t number, double square);
    void *context;
} point_tour;

static double square_to_box(wend_vec from, wend_vec min, wend_vec max) {
    wend_vec gap = vec_minus(from, (wend_vec){lesser(greater(from.x, min.x), max.x),
                                              lesser(greater(from.y, min.y), max.y),
                                              lesser(greater(from.z, min.z), max.z)});
    return gap.x * gap.x + gap.y * gap.y + gap.z * gap.z;
}

static void tour_from(const point_tour *tour, uint32_t at) {
    double own = square_to_box(tour->from, tour->points[at - 1], tour->points[at - 1]);
    if (own <= *tour->bound)
        tour->visit(tour->context, at - 1, own);
    const uint32_t *children = tour->branches[at - 1].children;
    double squares[2] = {0};
    for (int i = 0; i < 2; i++)
        if (children[i])
            squares[i] = square_to_box(tour->from, tour->branches[children[i] - 1].min,
                                       tour->branches[children[i] - 1].max);
    for (int i = 0, side = squares[1] < squares[0]; i < 2; i++, side ^= 1)
        if (children[side] && squares[side] <= *tour->bound)
            tour_from(tour, children[side]);
}

// NOLINTEND(misc-no-recursion)

void wend_point_tree_visit(const wend_point_tree *tree, const wend_vec *points, wend_vec from,
                           const double *bound,
                           void (*visit)(void *context, uint32_t number, double square),
                           void *context) {
    if (tree->root)
        tour_from(&(point_tour){tree->branches, points, from, bound, visit, context}, tree->root);
}
