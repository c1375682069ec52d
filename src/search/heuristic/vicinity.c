// Making a vicinity, and extending it through long links.
#include "search/heuristic/vicinity.h"

static void add_center(wend_vicinity *vicinity, const wend_view *view, wend_coord center) {
    vicinity->centers[vicinity->center_count++] = center;
    vicinity->horizon =
        min_u64(vicinity->horizon, wend_axis_costs_to_leave(view->mover, center, vicinity->radius));
}

void wend_vicinity_init(wend_vicinity *vicinity, const wend_view *view, wend_coord center,
                        int32_t radius) {
    // Moving along an axis that the norm does not see may cost nothing, as a walker's fall does.
    const uint64_t *terms = view->mover->norm.terms;
    const wend_coord size = view->map->lattice.size;
    vicinity->radius = (wend_coord){terms[1] ? radius : size.x, terms[2] ? radius : size.y,
                                    terms[4] ? radius : size.z};
    vicinity->center_count = 0;
    vicinity->horizon = FIXED_COST_MAX;
    add_center(vicinity, view, center);
}

bool wend_vicinity_may_have_long_links(const wend_vicinity *vicinity, const wend_map *map) {
    wend_coord_box parts[4];
    const uint32_t count = wend_lattice_clip(
        &map->lattice, coord_box_grown(coord_box_of(vicinity->centers[0]), vicinity->radius),
        parts);
    for (uint32_t i = 0; i < count; i++)
        if (wend_link_table_may_have_long_end(&map->link_table, parts[i]))
            return true;
    return false;
}

static bool has_center(const wend_vicinity *vicinity, wend_coord coord) {
    for (uint32_t i = 0; i < vicinity->center_count; i++)
        if (coord_equals(vicinity->centers[i], coord))
            return true;
    return false;
}

bool wend_vicinity_follow_long_links(wend_vicinity *vicinity, const wend_view *view) {
    const wend_map *map = view->map;
    const wend_link_table *link_table = &map->link_table;
    if (!wend_vicinity_may_have_long_links(vicinity, map))
        return true;
    for (uint32_t known = 0; known < vicinity->center_count;) {
        known = vicinity->center_count;
        for (uint32_t i = 0; i < 2 * link_table->long_links.count; i++) {
            const wend_link *link =
                link_table_link(link_table, link_table->long_links.items[i / 2]);
            const wend_coord from = link_table_endpoint(link_table, link->ends[i % 2])->coord;
            const wend_coord to = link_table_endpoint(link_table, link->ends[1 - i % 2])->coord;
            if (!link->enabled || (i % 2 && link->one_way) ||
                !vicinity_holds(vicinity, &map->lattice, from, 0) || has_center(vicinity, to))
                continue;
            if (vicinity->center_count == MAX_VICINITY_CENTERS)
                return false;
            add_center(vicinity, view, to);
        }
    }
    return true;
}
