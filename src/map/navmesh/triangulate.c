// A constrained Delaunay triangulation: a sweep adds the points in order, and then each fragment is
// forced in by flips (Sloan 1993).
#include "map/navmesh/workshop.h"

/// Returns the half that runs from `from` to `to`.
static uint32_t new_edge(wend_workshop *shop, uint32_t from, uint32_t to) {
    wend_half *halves = shop->halves + shop->half_count;
    halves[0] = (wend_half){from, NO_SIDE, 0, CLOSED_LABEL, 0, false};
    halves[1] = (wend_half){to, NO_SIDE, 0, CLOSED_LABEL, 0, false};
    shop->half_count += 2;
    return shop->half_count - 2;
}

static void join_triangle(wend_half *halves, uint32_t a, uint32_t b, uint32_t c) {
    halves[a].next = b;
    halves[b].next = c;
    halves[c].next = a;
}

static uint32_t half_before(const wend_half *halves, uint32_t half) {
    return halves[halves[half].next].next;
}

static void flip_edge(wend_workshop *shop, uint32_t half) {
    wend_half *halves = shop->halves;
    const uint32_t twin = half ^ 1;
    const uint32_t around[4] = {halves[half].next, half_before(halves, half), halves[twin].next,
                                half_before(halves, twin)};
    wend_tile_point *from = &shop->points[halves[half].origin];
    wend_tile_point *to = &shop->points[halves[twin].origin];
    from->out = from->out == half ? around[2] : from->out;
    to->out = to->out == twin ? around[0] : to->out;
    halves[half].origin = halves[around[3]].origin;
    halves[twin].origin = halves[around[1]].origin;
    join_triangle(halves, half, around[1], around[2]);
    join_triangle(halves, twin, around[3], around[0]);
}

/// True only if it is so beyond any error of rounding, so that flips come to an end.
static bool breaks_delaunay(const wend_workshop *shop, uint32_t half) {
    const wend_half *halves = shop->halves;
    if (halves[half].fragment || halves[half].next == NO_SIDE || halves[half ^ 1].next == NO_SIDE)
        return false;
    const wend_coord2 beyond = half_from(shop, half_before(halves, half ^ 1));
    const wend_coord2 a = plane_minus(half_from(shop, half), beyond);
    const wend_coord2 b = plane_minus(half_from(shop, half ^ 1), beyond);
    const wend_coord2 c = plane_minus(half_from(shop, half_before(halves, half)), beyond);
    const double terms[3] = {(double)plane_dot(a, a) * (double)plane_cross(b, c),
                             (double)plane_dot(b, b) * (double)plane_cross(c, a),
                             (double)plane_dot(c, c) * (double)plane_cross(a, b)};
    return terms[0] + terms[1] + terms[2] >
           1e-14 * (fabs(terms[0]) + fabs(terms[1]) + fabs(terms[2]));
}

/// Flips the edges on the stack, and those behind them, until they are Delaunay. With `one_way`
/// only the edges on a half's right can have been upset.
static void restore_delaunay(wend_workshop *shop, bool one_way) {
    wend_list *stack = &shop->stack;
    const wend_half *halves = shop->halves;
    while (stack->count > 0) {
        const uint32_t half = stack->items[--stack->count];
        if (!breaks_delaunay(shop, half) ||
            !workshop_has(shop,
                          RESERVE(shop->memory, stack->items, stack->capacity, stack->count + 4)))
            continue;
        for (uint32_t side = one_way; side < 2; side++) {
            stack->items[stack->count++] = halves[half ^ side].next;
            stack->items[stack->count++] = half_before(halves, half ^ side);
        }
        flip_edge(shop, half);
    }
}

static void check_later(wend_workshop *shop, uint32_t half) {
    workshop_has(shop, list_push(&shop->stack, shop->memory, half));
}

/// Joins the points on the box's first side to the next point, and returns that one. A point's
/// scratch is the one before it on the hull.
static uint32_t begin_sweep(wend_workshop *shop) {
    wend_tile_point *points = shop->points;
    uint32_t apex = 2;
    while (points[apex].at.x == points[0].at.x)
        apex++;
    uint32_t spoke = points[0].out = new_edge(shop, 0, apex);
    for (uint32_t i = 1; i < apex; i++) {
        const uint32_t next = new_edge(shop, i, apex);
        points[i].out = new_edge(shop, i, i - 1);
        points[i - 1].scratch[0] = i;
        join_triangle(shop->halves, points[i].out, spoke, next ^ 1);
        spoke = next;
    }
    points[apex].out = spoke ^ 1;
    points[apex].scratch[0] = 0;
    points[apex - 1].scratch[0] = apex;
    return apex;
}

static bool faces_point(const wend_workshop *shop, uint32_t half, uint32_t point) {
    return plane_turn(half_from(shop, half), half_from(shop, half ^ 1), shop->points[point].at) < 0;
}

/// Joins a point to the edges of the hull that it sees, which lie on either side of the last point.
static void sweep_in(wend_workshop *shop, uint32_t point) {
    wend_tile_point *points = shop->points;
    wend_half *halves = shop->halves;
    uint32_t inward = new_edge(shop, point - 1, point);
    uint32_t outward = inward ^ 1;
    uint32_t ahead = point - 1;
    for (uint32_t edge = points[ahead].out; faces_point(shop, edge, point);
         edge = points[ahead].out) {
        ahead = halves[edge ^ 1].origin;
        const uint32_t spoke = new_edge(shop, point, ahead);
        join_triangle(halves, edge ^ 1, inward, spoke);
        inward = spoke ^ 1;
        check_later(shop, edge ^ 1);
    }
    uint32_t behind = point - 1;
    while (faces_point(shop, points[points[behind].scratch[0]].out, point)) {
        behind = points[behind].scratch[0];
        const uint32_t edge = points[behind].out;
        const uint32_t spoke = new_edge(shop, behind, point);
        join_triangle(halves, edge ^ 1, spoke, outward);
        outward = spoke ^ 1;
        check_later(shop, edge ^ 1);
    }
    points[point].out = inward ^ 1;
    points[point].scratch[0] = behind;
    points[behind].out = outward ^ 1;
    points[ahead].scratch[0] = point;
    restore_delaunay(shop, true);
}

/// Returns the half from one point to another if there is one. If not, it puts the edges that lie
/// between them in the queue.
static uint32_t find_or_list_crossed(wend_workshop *shop, uint32_t from, uint32_t to) {
    const wend_half *halves = shop->halves;
    const wend_coord2 a = shop->points[from].at;
    const wend_coord2 b = shop->points[to].at;
    uint32_t half = shop->points[from].out;
    for (; halves[half ^ 1].origin != to; half = half_before(halves, half) ^ 1)
        if (plane_turn(a, b, half_from(shop, half ^ 1)) < 0 &&
            plane_turn(a, b, half_from(shop, half_before(halves, half))) > 0)
            break;
    if (halves[half ^ 1].origin == to)
        return half;
    shop->queue.count = 0;
    for (half = halves[half].next;
         workshop_has(shop, list_push(&shop->queue, shop->memory, half));) {
        const uint32_t apex = half_before(halves, half ^ 1);
        if (halves[apex].origin == to)
            break;
        half = plane_turn(a, b, half_from(shop, apex)) < 0 ? apex : halves[half ^ 1].next;
    }
    return NO_SIDE;
}

/// Flips the edges in the queue until none crosses the line from `a` to `b`.
static void clear_crossed(wend_workshop *shop, wend_coord2 a, wend_coord2 b) {
    wend_list *queue = &shop->queue;
    while (queue->count > 0 && shop->status == WEND_OK) {
        uint32_t kept = 0;
        for (uint32_t i = 0; i < queue->count; i++) {
            const uint32_t half = queue->items[i];
            const wend_coord2 left = half_from(shop, half_before(shop->halves, half));
            const wend_coord2 right = half_from(shop, half_before(shop->halves, half ^ 1));
            const bool can_flip = signs_oppose(plane_turn(left, right, half_from(shop, half)),
                                               plane_turn(left, right, half_from(shop, half ^ 1)));
            if (can_flip)
                flip_edge(shop, half);
            if (!can_flip || signs_oppose(plane_turn(a, b, left), plane_turn(a, b, right)))
                queue->items[kept++] = half;
            else
                check_later(shop, half);
        }
        queue->count = kept;
    }
}

static void force_fragment(wend_workshop *shop, uint32_t index) {
    const wend_fragment *fragment = &shop->fragments.items[index];
    uint32_t half = find_or_list_crossed(shop, fragment->ends[0], fragment->ends[1]);
    if (half == NO_SIDE) {
        clear_crossed(shop, fragment->a, fragment->b);
        if (shop->status != WEND_OK)
            return;
        half = find_or_list_crossed(shop, fragment->ends[0], fragment->ends[1]);
    }
    if (!shop->halves[half].fragment)
        shop->halves[half].fragment = shop->halves[half ^ 1].fragment = index + 1;
    restore_delaunay(shop, false);
}

void wend_workshop_triangulate(wend_workshop *shop) {
    shop->half_count = shop->stack.count = 0;
    if (!workshop_has(shop, RESERVE(shop->memory, shop->halves, shop->half_capacity,
                                    6ULL * shop->point_count)))
        return;
    for (uint32_t i = begin_sweep(shop) + 1; i < shop->point_count && shop->status == WEND_OK; i++)
        sweep_in(shop, i);
    for (uint32_t i = 0; i < shop->fragments.count && shop->status == WEND_OK; i++)
        force_fragment(shop, i);
}
