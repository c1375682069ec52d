// Bars the drops and jumps that pass through a solid shape, such as a shutter or a gate.
#include "map/mover.h"

static double distance_between_edges(wend_coord2 a, wend_coord2 b, wend_coord2 c, wend_coord2 d) {
    if (plane_edges_cross(a, b, c, d))
        return 0;
    return min_double(min_double(plane_distance_to_edge(a, b, c), plane_distance_to_edge(a, b, d)),
                      min_double(plane_distance_to_edge(c, d, a), plane_distance_to_edge(c, d, b)));
}

/// One that covers an end has carved the ground there, so only the edges of shapes matter.
static bool meets_solid(const wend_navmesh *navmesh, const wend_floor_body *body, wend_coord from,
                        wend_coord to, int32_t hurdle) {
    const wend_coord2 a = coord2_of(from);
    const wend_coord2 b = coord2_of(to);
    const int32_t top = max_int(from.z, to.z);
    wend_tile_walk walk;
    tile_walk_begin(&walk, &navmesh->tree, plane_box_grown(plane_box_of(a, b), body->radius));
    for (uint32_t tile; tile_walk_next(&walk, &tile);) {
        const wend_entries *entries = &navmesh->tree.nodes[tile].entries;
        for (uint32_t i = 0; i < entries->count; i++) {
            const wend_entry *edge = &entries->items[i];
            const wend_part *part = tree_part(&navmesh->tree, edge->part);
            const wend_placed_shape *shape = navmesh_shape(navmesh, part->shape);
            const wend_feet_range feet = feet_that_touch(body, shape->bottom, shape->top);
            if (!edge->winding && part->paint.role == PAINT_SOLID && top + hurdle > feet.low &&
                top < feet.high && distance_between_edges(a, b, edge->a, edge->b) < body->radius)
                return true;
        }
    }
    return false;
}

void wend_floors_bar_leaps(wend_map *map, uint32_t build, const wend_list *nodes) {
    const wend_navmesh *navmesh = &map->navmesh;
    const wend_link_table *table = &map->link_table;
    const wend_floor_body *body = &navmesh->floors.builds[build].sampling.body;
    wend_plane_box box = nodes ? EMPTY_PLANE_BOX : WHOLE_PLANE;
    for (uint32_t i = 0; nodes && i < nodes->count; i++)
        if (tree_has_tile(&navmesh->tree, nodes->items[i]))
            box = plane_box_union(
                box, plane_box_grown(navmesh->tree.nodes[nodes->items[i]].box, body->radius));
    for (uint32_t slot = 0; slot < table->links.used; slot++) {
        wend_link *link = link_table_link(table, slot);
        if (!pool_holds(&table->links, slot) || link->owner != build + 1)
            continue;
        const wend_coord from = link_table_endpoint(table, link->ends[0])->coord;
        const wend_coord to = link_table_endpoint(table, link->ends[1])->coord;
        if (!plane_boxes_meet(box, plane_box_of(coord2_of(from), coord2_of(to))) ||
            link->is_barred == meets_solid(navmesh, body, from, to, link->hurdle))
            continue;
        link->is_barred = !link->is_barred;
        wend_change_log_add(&map->log, coord_box_of(from), !link->is_barred);
        for (wend_mover *mover = map->movers; mover; mover = mover->next)
            mover->connectivity.regions.stale |= mover->link_owner == link->owner;
    }
}
