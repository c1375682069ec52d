// Labels a tile's triangles, and leaves out the vertices that do not shape its open ground.
#include "map/navmesh/workshop.h"

void wend_workshop_begin(wend_workshop *shop, wend_plane_box box) {
    shop->status = WEND_OK;
    shop->box = box;
    shop->part_count = shop->fragments.count = shop->spare.count = 0;
}

void wend_workshop_release(wend_workshop *shop) {
    wend_memory *memory = shop->memory;
    RELEASE(memory, shop->parts, shop->part_capacity);
    RELEASE(memory, shop->fragments.items, shop->fragments.capacity);
    RELEASE(memory, shop->spare.items, shop->spare.capacity);
    RELEASE(memory, shop->points, shop->point_capacity);
    RELEASE(memory, shop->halves, shop->half_capacity);
    RELEASE(memory, shop->keys.keys, shop->keys.capacity);
    list_release(&shop->stack, memory);
    list_release(&shop->queue, memory);
}

uint32_t wend_workshop_add_part(wend_workshop *shop, wend_paint paint, uint32_t shape) {
    if (!workshop_has(
            shop, RESERVE(shop->memory, shop->parts, shop->part_capacity, shop->part_count + 1)))
        return 0;
    shop->parts[shop->part_count] = (wend_tile_part){paint, shape, 0, 0};
    return shop->part_count++;
}

uint32_t wend_workshop_label_part(wend_workshop *shop, uint32_t label) {
    for (uint32_t i = 0; i < shop->part_count; i++)
        if (shop->parts[i].shape == label)
            return i;
    return wend_workshop_add_part(
        shop, (wend_paint){PAINT_GROUND, (wend_terrain)label, 0, label >> 8}, label);
}

/// The label where the winding numbers are as the parts now have them.
static uint32_t label_here(const wend_workshop *shop, const uint8_t *passable) {
    const wend_tile_part *parts = shop->parts;
    wend_blend blend = {0};
    for (uint32_t i = 0; i < shop->part_count && !blend.is_solid; i++) {
        if (!parts[i].winding || (parts[i].mask && !parts[parts[i].mask - 1].winding))
            continue;
        bool adds_extra = parts[i].paint.extra > 0;
        for (uint32_t j = 0; j < i && adds_extra; j++)
            adds_extra = !parts[j].winding || parts[j].shape != parts[i].shape;
        blend_add(&blend, parts[i].paint, adds_extra);
    }
    const uint32_t label = blend_label(&blend);
    return !passable || passable[(wend_terrain)label] ? label : CLOSED_LABEL;
}

/// The fragment after one that lies on the same half, or NULL.
static const wend_fragment *next_on_half(const wend_workshop *shop, const wend_fragment *fragment) {
    const wend_fragment *next = fragment + 1;
    return next < shop->fragments.items + shop->fragments.count &&
                   next->ends[0] == fragment->ends[0] && next->ends[1] == fragment->ends[1]
               ? next
               : NULL;
}

static const wend_fragment *first_on_half(const wend_workshop *shop, uint32_t half) {
    return shop->halves[half].fragment ? &shop->fragments.items[shop->halves[half].fragment - 1]
                                       : NULL;
}

/// Changes the winding numbers from those on a half's right to those on its left.
static void cross_into(wend_workshop *shop, uint32_t half) {
    const int32_t sign = shop->halves[half].origin < shop->halves[half ^ 1].origin ? 1 : -1;
    for (const wend_fragment *on = first_on_half(shop, half); on; on = next_on_half(shop, on))
        shop->parts[on->part].winding += sign * on->weight;
}

/// Whether a part that has been pressed flat onto a half would close the ground on its left.
static bool hides_wall(wend_workshop *shop, uint32_t half, const uint8_t *passable) {
    bool hides = false;
    for (const wend_fragment *on = first_on_half(shop, half); on; on = next_on_half(shop, on)) {
        int32_t *winding = &shop->parts[on->part].winding;
        if (on->weight != 0 || *winding != 0)
            continue;
        *winding = 1;
        hides |= label_here(shop, passable) == CLOSED_LABEL;
        *winding = 0;
    }
    return hides;
}

/// Walks depth first through all the triangles, and back.
static void label_triangles(wend_workshop *shop, const uint8_t *passable) {
    enum { UNSEEN, SEEN, ENTRANCE };
    wend_half *halves = shop->halves;
    const uint32_t first = shop->points[1].out;
    for (uint32_t half = first;; half ^= 1) {
        cross_into(shop, half);
        if (halves[half].scratch == UNSEEN) {
            const uint32_t label = half == first || halves[half].fragment
                                       ? label_here(shop, passable)
                                       : halves[half ^ 1].label;
            for (uint32_t i = 0; i < 3; i++, half = halves[half].next) {
                halves[half].label = label;
                halves[half].scratch = i == 0 ? ENTRANCE : SEEN;
                if (label != CLOSED_LABEL && hides_wall(shop, half, passable))
                    halves[half].is_slit = halves[half ^ 1].is_slit = true;
            }
        }
        do
            half = halves[half].next;
        while (halves[half].scratch != ENTRANCE &&
               (halves[half ^ 1].next == NO_SIDE || halves[half ^ 1].scratch != UNSEEN));
        if (half == first)
            return;
    }
}

static bool is_wall_half(const wend_half *half) {
    return half->is_slit || half->label == CLOSED_LABEL;
}

/// Sets the scratch of each point that is part of a wall of some size, or of the box's border.
/// Returns whether any wall has no such point.
static bool anchor_walls(wend_workshop *shop) {
    const wend_half *halves = shop->halves;
    for (uint32_t i = 0; i < shop->point_count; i++)
        shop->points[i].scratch[0] = false;
    for (uint32_t loose = UINT32_MAX, before = 0; loose != before;) {
        before = loose;
        loose = 0;
        for (uint32_t half = 0; half < shop->half_count; half++) {
            if (!is_wall_half(&halves[half]))
                continue;
            wend_tile_point *from = &shop->points[halves[half].origin];
            wend_tile_point *to = &shop->points[halves[half ^ 1].origin];
            const wend_coord2 way = plane_minus(to->at, from->at);
            from->scratch[0] = to->scratch[0] =
                from->scratch[0] || to->scratch[0] || halves[half].next == NO_SIDE ||
                plane_dot(way, way) >= (int64_t)THIN_WALL * THIN_WALL;
            loose += !from->scratch[0];
        }
        if (loose == 0)
            return false;
    }
    return true;
}

/// Opens the specks of wall that rounding leaves where corners nearly meet. A mover with a radius
/// would take one for a pillar.
static void drop_specks(wend_workshop *shop) {
    wend_half *halves = shop->halves;
    for (bool has_more = anchor_walls(shop); has_more;) {
        has_more = false;
        for (uint32_t half = 0; half < shop->half_count; half++) {
            if (shop->points[halves[half].origin].scratch[0])
                continue;
            halves[half].is_slit = false;
            if (halves[half].label != CLOSED_LABEL || halves[half ^ 1].label == CLOSED_LABEL)
                continue;
            const uint32_t next = halves[half].next;
            halves[half].label = halves[next].label = halves[halves[next].next].label =
                halves[half ^ 1].label;
            has_more = true;
        }
    }
}

static bool is_label_border(const wend_workshop *shop, uint32_t half) {
    return shop->halves[half].label != shop->halves[half ^ 1].label || shop->halves[half].is_slit;
}

/// Whether a border between labels only passes straight through a point. Its scratch has how many
/// meet there, and the points at the other ends of the first two.
static bool is_passed_through(const wend_workshop *shop, uint32_t index) {
    const wend_tile_point *point = &shop->points[index];
    return point->scratch[0] == 2 && plane_turn(shop->points[point->scratch[1]].at, point->at,
                                                shop->points[point->scratch[2]].at) == 0;
}

static bool has_needless_point(wend_workshop *shop) {
    for (uint32_t i = 0; i < shop->point_count; i++)
        shop->points[i].scratch[0] = 0;
    for (uint32_t half = 0; half < shop->half_count; half++) {
        uint32_t *scratch = shop->points[shop->halves[half].origin].scratch;
        if (is_label_border(shop, half) && scratch[0]++ < 2)
            scratch[scratch[0]] = shop->halves[half ^ 1].origin;
        // The ends of a slit always stay.
        scratch[0] += shop->halves[half].is_slit ? 2 : 0;
    }
    for (uint32_t half = 0; half < shop->half_count; half++) {
        const uint32_t point = shop->halves[half].origin;
        if (shop->halves[half].label != CLOSED_LABEL &&
            (shop->points[point].scratch[0] == 0 || is_passed_through(shop, point)))
            return true;
    }
    return false;
}

/// Replaces the fragments by the borders between labels.
static void keep_borders(wend_workshop *shop) {
    wend_workshop_begin(shop, shop->box);
    const uint32_t slits =
        wend_workshop_add_part(shop, (wend_paint){.role = PAINT_SOLID}, SLITS_SHAPE);
    for (uint32_t half = 0; half < shop->half_count; half++) {
        uint32_t behind = shop->halves[half].origin;
        if (shop->halves[half].label == CLOSED_LABEL || !is_label_border(shop, half) ||
            is_passed_through(shop, behind))
            continue;
        uint32_t end = shop->halves[half ^ 1].origin;
        if (shop->halves[half].is_slit)
            wend_workshop_add_slit(shop, slits, half_from(shop, half), half_from(shop, half ^ 1));
        while (is_passed_through(shop, end)) {
            const uint32_t *others = shop->points[end].scratch + 1;
            const uint32_t ahead = others[others[0] == behind];
            behind = end;
            end = ahead;
        }
        wend_workshop_add_edge(shop, wend_workshop_label_part(shop, shop->halves[half].label),
                               half_from(shop, half), shop->points[end].at);
    }
}

static void make_triangles(wend_workshop *shop, const uint8_t *passable, bool welds) {
    wend_workshop_snap(shop, welds);
    wend_workshop_triangulate(shop);
    if (shop->status == WEND_OK)
        label_triangles(shop, passable);
}

wend_status wend_workshop_finish(wend_workshop *shop, const uint8_t *passable,
                                 wend_tile_mesh *mesh) {
    *mesh = (wend_tile_mesh){0};
    if (shop->fragments.count == 0 && label_here(shop, passable) == CLOSED_LABEL)
        return shop->status;
    make_triangles(shop, passable, passable != NULL);
    if (shop->status == WEND_OK)
        drop_specks(shop);
    if (shop->status == WEND_OK && has_needless_point(shop)) {
        keep_borders(shop);
        make_triangles(shop, passable, false);
    }
    if (shop->status == WEND_OK)
        wend_workshop_merge(shop, mesh);
    return shop->status;
}
