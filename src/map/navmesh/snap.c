// Clips edges to a tile, and snap-rounds them (Hobby 1999): each crossing is rounded to the
// lattice, and each fragment is bent through the points that it passes within half a quantum of.
#include "map/navmesh/workshop.h"

enum { MAX_SNAP_ROUNDS = 24, MAX_CROSSINGS = 4 * MAX_TILE_POINTS };

static void push_fragment(wend_workshop *shop, wend_fragments *list, wend_coord2 a, wend_coord2 b,
                          uint32_t part, int32_t weight) {
    if (list->count >= MAX_TILE_FRAGMENTS)
        shop->status = WEND_ERROR_LIMIT;
    if (plane_equals(a, b) ||
        !workshop_has(shop, RESERVE(shop->memory, list->items, list->capacity, list->count + 1)))
        return;
    list->items[list->count++] = plane_precedes(a, b) ? (wend_fragment){a, b, part, weight, {0}}
                                                      : (wend_fragment){b, a, part, -weight, {0}};
}

static wend_coord2 transposed(wend_coord2 point) {
    return (wend_coord2){point.y, point.x};
}

/// Finds where an edge crosses the line at `x`, unless that is outside the range from `low` to
/// `high`. The tiles on both sides of a seam get the same point.
static bool cross_tile_border(wend_coord2 a, wend_coord2 b, int32_t x, int32_t low, int32_t high,
                              wend_coord2 *point) {
    const wend_coord2 left = a.x < b.x ? a : b;
    const wend_coord2 right = a.x < b.x ? b : a;
    if (plane_turn(left, right, (wend_coord2){x, low}) > 0 ||
        plane_turn(left, right, (wend_coord2){x, high}) < 0)
        return false;
    const int64_t run = right.x - left.x;
    const int64_t twice = 2 * (int64_t)(right.y - left.y) * (x - left.x) + run;
    *point = (wend_coord2){x, left.y + (int32_t)(twice / (2 * run) - (twice % (2 * run) < 0))};
    return true;
}

/// Where an edge from `a` to `b`, which touches the box, enters it.
static wend_coord2 enter_box(wend_plane_box box, wend_coord2 a, wend_coord2 b) {
    wend_coord2 point = a;
    if ((a.x < box.min.x || a.x > box.max.x) &&
        cross_tile_border(a, b, a.x < box.min.x ? box.min.x : box.max.x, box.min.y, box.max.y,
                          &point))
        return point;
    if ((a.y < box.min.y || a.y > box.max.y) &&
        cross_tile_border(transposed(a), transposed(b), a.y < box.min.y ? box.min.y : box.max.y,
                          box.min.x, box.max.x, &point))
        return transposed(point);
    return point;
}

void wend_workshop_add_edge(wend_workshop *shop, uint32_t part, wend_coord2 a, wend_coord2 b) {
    const wend_plane_box box = shop->box;
    if (shop->status != WEND_OK || !plane_box_meets_edge(box, a, b))
        return;
    // Winding numbers are counted from just above the lowest corner.
    wend_coord2 point;
    if ((a.x < box.min.x) != (b.x < box.min.x) &&
        cross_tile_border(a, b, box.min.x, box.min.y, box.max.y, &point) && point.y == box.min.y)
        shop->parts[part].winding += a.x < b.x ? 1 : -1;
    push_fragment(shop, &shop->fragments, enter_box(box, a, b), enter_box(box, b, a), part, 1);
}

void wend_workshop_add_slit(wend_workshop *shop, uint32_t part, wend_coord2 a, wend_coord2 b) {
    push_fragment(shop, &shop->fragments, a, b, part, 0);
}

static uint64_t key_of_point(wend_coord2 point) {
    return (uint64_t)(point.x + PLANE_LIMIT) << 32 | (uint32_t)(point.y + PLANE_LIMIT);
}

/// Makes the workshop's points of its keys.
static void sort_points(wend_workshop *shop) {
    const wend_ranked keys = shop->keys;
    if (!workshop_has(shop, RESERVE(shop->memory, shop->points, shop->point_capacity,
                                    min_uint(keys.count, MAX_TILE_POINTS + 1))))
        return;
    wend_sort(keys.keys, keys.count);
    uint32_t count = 0;
    for (uint32_t i = 0; i < keys.count && count <= MAX_TILE_POINTS; i++)
        if (i == 0 || keys.keys[i] != keys.keys[i - 1])
            shop->points[count++].at = (wend_coord2){(int32_t)(keys.keys[i] >> 32) - PLANE_LIMIT,
                                                     (int32_t)(uint32_t)keys.keys[i] - PLANE_LIMIT};
    shop->point_count = count;
    shop->status = count > MAX_TILE_POINTS ? WEND_ERROR_LIMIT : WEND_OK;
}

/// The first point that does not precede `point`.
static uint32_t find_point(const wend_workshop *shop, wend_coord2 point) {
    const uint64_t key = key_of_point(point);
    uint32_t first = 0;
    for (uint32_t count = shop->point_count; count > 1; count -= count / 2)
        first += key_of_point(shop->points[first + count / 2 - 1].at) < key ? count / 2 : 0;
    return first + (key_of_point(shop->points[first].at) < key);
}

static void list_points(wend_workshop *shop) {
    const wend_plane_box box = shop->box;
    shop->keys.count = 0;
    for (uint32_t i = 0; i < 4; i++)
        workshop_push_key(shop, key_of_point((wend_coord2){i % 2 ? box.min.x : box.max.x,
                                                           i / 2 ? box.min.y : box.max.y}));
    const wend_fragment *items = shop->fragments.items;
    for (uint32_t i = 0; i < shop->fragments.count; i++)
        for (uint32_t end = 0; end < 2; end++) {
            // Edges mostly come in the order of their loops.
            const wend_coord2 point = end ? items[i].b : items[i].a;
            if (i == 0 ||
                !(plane_equals(point, items[i - 1].a) || plane_equals(point, items[i - 1].b)))
                workshop_push_key(shop, key_of_point(point));
        }
    sort_points(shop);
}

static void swap_fragments(wend_workshop *shop) {
    const wend_fragments old = shop->fragments;
    shop->fragments = shop->spare;
    shop->spare = old;
    shop->spare.count = 0;
}

static bool may_leave_slit(const wend_tile_part *part) {
    return part->paint.role == PAINT_AREA ||
           (part->paint.role == PAINT_SOLID && part->shape != BANDS_SHAPE);
}

/// Sorts the fragments by their points, and adds up those that differ only in weight.
static void sort_fragments(wend_workshop *shop) {
    wend_fragments *sorted = &shop->spare;
    shop->keys.count = 0;
    for (uint32_t i = 0; i < shop->fragments.count && shop->status == WEND_OK; i++) {
        wend_fragment *fragment = &shop->fragments.items[i];
        fragment->ends[0] = (uint16_t)find_point(shop, fragment->a);
        fragment->ends[1] = (uint16_t)find_point(shop, fragment->b);
        workshop_push_key(shop, (uint64_t)fragment->ends[0] << 48 |
                                    (uint64_t)fragment->ends[1] << 32 | i);
    }
    if (!workshop_has(shop,
                      RESERVE(shop->memory, sorted->items, sorted->capacity, shop->keys.count)))
        return;
    const uint64_t *keys = shop->keys.keys;
    wend_sort(shop->keys.keys, shop->keys.count);
    for (uint32_t i = 0, group = 0; i < shop->keys.count; i++) {
        const wend_fragment fragment = shop->fragments.items[(uint32_t)keys[i]];
        group = i > 0 && keys[i] >> 32 == keys[i - 1] >> 32 ? group : sorted->count;
        uint32_t same = group;
        while (same < sorted->count && sorted->items[same].part != fragment.part)
            same++;
        if (same == sorted->count)
            sorted->items[sorted->count++] = fragment;
        else if ((sorted->items[same].weight += fragment.weight) == 0 &&
                 !may_leave_slit(&shop->parts[fragment.part]))
            sorted->items[same] = sorted->items[--sorted->count];
    }
    swap_fragments(shop);
}

static bool repeats_fragment(const wend_fragment *items, uint32_t i) {
    return i > 0 && items[i].ends[0] == items[i - 1].ends[0] &&
           items[i].ends[1] == items[i - 1].ends[1];
}

static void add_if_crossing(wend_workshop *shop, const wend_fragment *one,
                            const wend_fragment *other) {
    const int64_t before = plane_turn(other->a, other->b, one->a);
    const int64_t after = plane_turn(other->a, other->b, one->b);
    if (!signs_oppose(before, after) ||
        !signs_oppose(plane_turn(one->a, one->b, other->a), plane_turn(one->a, one->b, other->b)))
        return;
    const wend_vec2 way = vec2_scaled(plane_vec(plane_minus(one->b, one->a)), (double)before);
    const double whole = (double)(before - after);
    const wend_coord2 point = {one->a.x + (int32_t)floor(way.x / whole + 0.5),
                               one->a.y + (int32_t)floor(way.y / whole + 0.5)};
    workshop_push_key(shop, key_of_point(point));
    if (shop->keys.count > MAX_CROSSINGS)
        shop->status = WEND_ERROR_LIMIT;
}

/// Adds a point for each crossing. Returns whether there is any.
static bool add_crossings(wend_workshop *shop) {
    const wend_fragment *items = shop->fragments.items;
    const uint32_t count = shop->fragments.count;
    shop->keys.count = 0;
    for (uint32_t i = 0; i < count && shop->status == WEND_OK; i++) {
        if (repeats_fragment(items, i))
            continue;
        const wend_plane_box box = plane_box_of(items[i].a, items[i].b);
        for (uint32_t j = i + 1; j < count && items[j].a.x < box.max.x; j++)
            if ((max_int(items[j].a.y, items[j].b.y) > box.min.y) &&
                (min_int(items[j].a.y, items[j].b.y) < box.max.y) && !repeats_fragment(items, j))
                add_if_crossing(shop, &items[i], &items[j]);
    }
    if (shop->keys.count == 0)
        return false;
    for (uint32_t i = 0; i < shop->point_count; i++)
        workshop_push_key(shop, key_of_point(shop->points[i].at));
    sort_points(shop);
    return true;
}

/// How near a fragment has to pass to a point to be bent through it.
typedef enum snap_reach { SNAP_EXACT, SNAP_PIXEL, SNAP_WELD } snap_reach;

static bool is_next_door(wend_coord2 a, wend_coord2 b) {
    return abs(a.x - b.x) <= 1 && abs(a.y - b.y) <= 1;
}

static bool snaps_to(const wend_fragment *fragment, wend_coord2 point, snap_reach reach) {
    const wend_coord2 way = plane_minus(fragment->b, fragment->a);
    const int64_t span = (int64_t)way.x + abs(way.y);
    const int64_t twice = 2 * plane_cross(way, plane_minus(point, fragment->a));
    const int64_t aside = twice < 0 ? -twice : twice;
    if (2 * aside > 5 * span || plane_equals(point, fragment->a) ||
        plane_equals(point, fragment->b))
        return false;
    if (reach == SNAP_WELD && span > 4 && aside > 0) {
        // Of two ends that lie side by side, the first serves for both.
        if (is_next_door(point, fragment->a))
            return plane_precedes(point, fragment->a);
        if (is_next_door(point, fragment->b))
            return plane_precedes(point, fragment->b);
        const int64_t ahead = plane_dot(way, plane_minus(point, fragment->a));
        return ahead > 0 && ahead < plane_dot(way, way);
    }
    // A point's pixel has its lowest corner, and no other.
    return plane_box_holds(plane_box_of(fragment->a, fragment->b), point) &&
           (reach == SNAP_EXACT ? aside == 0 : aside < span || (way.y < 0 && twice == span));
}

/// Lists the points that a fragment is bent through in the workshop's stack, in order.
static void list_bends_of(wend_workshop *shop, const wend_fragment *fragment, snap_reach reach) {
    const wend_coord2 way = plane_minus(fragment->b, fragment->a);
    const wend_plane_box box = plane_box_grown(plane_box_of(fragment->a, fragment->b), 1);
    wend_list *bends = &shop->stack;
    bends->count = 0;
    // Bending a fragment off the border would open a crack between tiles.
    if ((way.x == 0 && (fragment->a.x == shop->box.min.x || fragment->a.x == shop->box.max.x)) ||
        (way.y == 0 && (fragment->a.y == shop->box.min.y || fragment->a.y == shop->box.max.y)))
        reach = SNAP_EXACT;
    for (uint32_t i = find_point(shop, box.min);
         i < shop->point_count && shop->points[i].at.x <= box.max.x; i++) {
        const wend_coord2 point = shop->points[i].at;
        if ((uint32_t)(point.y - box.min.y) > (uint32_t)(box.max.y - box.min.y) ||
            !snaps_to(fragment, point, reach) ||
            !workshop_has(shop, list_push(bends, shop->memory, i)))
            continue;
        uint32_t at = bends->count - 1;
        for (; at > 0 &&
               plane_dot(way, plane_minus(point, shop->points[bends->items[at - 1]].at)) < 0;
             at--)
            bends->items[at] = bends->items[at - 1];
        bends->items[at] = i;
    }
}

/// Returns whether any fragment has been bent.
static bool bend_fragments(wend_workshop *shop, snap_reach reach) {
    bool has_bent = false;
    for (uint32_t i = 0; i < shop->fragments.count && shop->status == WEND_OK; i++) {
        const wend_fragment *fragment = &shop->fragments.items[i];
        if (!repeats_fragment(shop->fragments.items, i))
            list_bends_of(shop, fragment, reach);
        has_bent |= shop->stack.count > 0;
        wend_coord2 from = fragment->a;
        for (uint32_t j = 0; j <= shop->stack.count; j++) {
            const wend_coord2 to =
                j < shop->stack.count ? shop->points[shop->stack.items[j]].at : fragment->b;
            push_fragment(shop, &shop->spare, from, to, fragment->part, fragment->weight);
            from = to;
        }
    }
    if (has_bent)
        swap_fragments(shop);
    shop->spare.count = 0;
    return has_bent;
}

void wend_workshop_snap(wend_workshop *shop, bool welds) {
    for (uint32_t round = 0; shop->status == WEND_OK; round++) {
        list_points(shop);
        sort_fragments(shop);
        const bool crosses = add_crossings(shop);
        // Welding once more in a late round gets past a crossing that was rounded the wrong way.
        const bool is_welding = (round < 2 && welds) || (round % 8 == 7 && crosses);
        if (!bend_fragments(shop, is_welding ? SNAP_WELD
                                  : crosses  ? SNAP_PIXEL
                                             : SNAP_EXACT) &&
            !crosses)
            return;
        if (round == MAX_SNAP_ROUNDS && shop->status == WEND_OK)
            shop->status = WEND_ERROR_LIMIT;
    }
}
