// Tells a new wall from the old ones, for a unit that it has covered. A mover's layers have merged
// them, so this reads the shapes themselves.
#include "map/navmesh/surface.h"

static bool has_ground_at(const wend_mover *mover, wend_coord2 point) {
    const wend_tile_tree *tree = &mover->map->navmesh.tree;
    const wend_tile_node *node = &tree->nodes[tree_tile_at(tree, point)];
    const wend_entry *entries = node->entries.items;
    for (uint32_t i = 0; i < node->entries.count; i++) {
        const wend_paint paint = tree_part(tree, entries[i].part)->paint;
        if (paint.role != PAINT_GROUND || !mover->passable[paint.terrain] ||
            !entry_winding_at(&entries[i], node->box.min, point))
            continue;
        int32_t winding = 0;
        for (uint32_t j = 0; j < node->entries.count; j++)
            if (entries[j].part == entries[i].part)
                winding += entry_winding_at(&entries[j], node->box.min, point);
        if (winding)
            return true;
    }
    return false;
}

/// Whether a line crosses an edge of an old wall, or one at which the ground ends.
static bool is_stopped_by_edge(const wend_mover *mover, const wend_entry *edge, wend_coord2 from,
                               wend_coord2 to, wend_coord_box cover) {
    const wend_navmesh *navmesh = &mover->map->navmesh;
    const int64_t before = plane_turn(edge->a, edge->b, from);
    const int64_t after = plane_turn(edge->a, edge->b, to);
    if (edge->winding || !signs_oppose(before, after) ||
        (plane_turn(from, to, edge->a) > 0) == (plane_turn(from, to, edge->b) > 0))
        return false;
    const wend_part *part = tree_part(&navmesh->tree, edge->part);
    const wend_plane_box bounds = navmesh_shape(navmesh, part->shape)->bounds;
    if (coord_box_holds(cover, coord_of(bounds.min)) &&
        coord_box_holds(cover, coord_of(bounds.max)))
        return false;
    if (part->paint.role != PAINT_GROUND)
        return part->paint.role == PAINT_SOLID ||
               (part->paint.role == PAINT_AREA && !mover->passable[part->paint.terrain]);
    const wend_vec2 way = plane_vec(plane_minus(to, from));
    const double share = (double)before / ((double)before - (double)after);
    const wend_vec2 beyond =
        vec2_plus(plane_vec(from), way, min_double(share + SPOT_TOLERANCE / vec2_length(way), 1));
    return !has_ground_at(mover, plane_round(beyond));
}

bool wend_navmesh_is_way_out(const wend_mover *mover, wend_coord from, wend_coord to,
                             wend_coord_box cover) {
    const wend_tile_tree *tree = &mover->map->navmesh.tree;
    wend_tile_walk walk;
    tile_walk_begin(&walk, tree, plane_box_of(coord2_of(from), coord2_of(to)));
    for (uint32_t tile; tile_walk_next(&walk, &tile);) {
        const wend_entries *entries = &tree->nodes[tile].entries;
        for (uint32_t i = 0; i < entries->count; i++)
            if (is_stopped_by_edge(mover, &entries->items[i], coord2_of(from), coord2_of(to),
                                   cover))
                return false;
    }
    return true;
}
