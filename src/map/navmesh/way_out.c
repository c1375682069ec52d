// Tells a new wall from the old ones, for a unit that it has covered. A mover's layers have merged
// them, so this reads the shapes themselves, and with floors the plans and the triangles too.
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

/// With floors, a cover spans whole tiles, so a shape also has to be where the unit is.
static bool is_new_shape(const wend_mover *mover, const wend_placed_shape *shape, wend_coord from,
                         wend_coord_box cover) {
    const wend_plane_box covered = {coord2_of(cover.min), coord2_of(cover.max)};
    return plane_box_holds(covered, shape->bounds.min) &&
           plane_box_holds(covered, shape->bounds.max) &&
           (!map_has_floors(mover->map) ||
            plane_box_holds(plane_box_grown(shape->bounds, mover->reach.x), coord2_of(from)));
}

/// Whether a line crosses an edge of an old wall, or one at which the ground ends.
static bool is_stopped_by_edge(const wend_mover *mover, const wend_entry *edge, wend_coord start,
                               wend_coord end, wend_coord_box cover) {
    const wend_navmesh *navmesh = &mover->map->navmesh;
    const wend_coord2 from = coord2_of(start);
    const wend_coord2 to = coord2_of(end);
    const int64_t before = plane_turn(edge->a, edge->b, from);
    const int64_t after = plane_turn(edge->a, edge->b, to);
    if (edge->winding || !signs_oppose(before, after) ||
        (plane_turn(from, to, edge->a) > 0) == (plane_turn(from, to, edge->b) > 0))
        return false;
    const wend_part *part = tree_part(&navmesh->tree, edge->part);
    const wend_placed_shape *shape = navmesh_shape(navmesh, part->shape);
    const double share = (double)before / ((double)before - (double)after);
    const double feet = start.z + share * ((double)end.z - start.z);
    const int32_t height = mover_floor_body(mover)->height;
    if (is_new_shape(mover, shape, start, cover) ||
        (height > 0 && (feet + 0.9 * height < shape->bottom ||
                        feet + 0.1 * height > max_int(shape->top, shape->bottom + height / 2))))
        return false;
    if (part->paint.role != PAINT_GROUND)
        return part->paint.role == PAINT_SOLID ||
               (part->paint.role == PAINT_AREA && !mover->passable[part->paint.terrain]);
    const wend_vec2 way = plane_vec(plane_minus(to, from));
    const wend_vec2 beyond =
        vec2_plus(plane_vec(from), way, min_double(share + SPOT_TOLERANCE / vec2_length(way), 1));
    return !has_ground_at(mover, plane_round(beyond));
}

/// Whether the level itself has ground all along a line. Its walls are at least two radii thick
/// there, so no sample skips one.
static bool keeps_to_plan(const wend_mover *mover, wend_coord from, wend_coord to) {
    const wend_floor_body *body = mover_floor_body(mover);
    const wend_vec2 start = plane_vec(coord2_of(from));
    const wend_vec2 way = plane_vec(plane_minus(coord2_of(to), coord2_of(from)));
    const int32_t samples = (int32_t)(2 * vec2_length(way) / body->radius) + 1;
    for (int32_t i = 1; i <= samples; i++) {
        const wend_coord2 point = plane_round(vec2_plus(start, way, (double)i / samples));
        from = (wend_coord){point.x, point.y, from.z};
        if (!wend_floor_has_plan_at(mover, &from, body->height / 2))
            return false;
    }
    return abs(from.z - to.z) < body->height / 2;
}

/// Six times the signed volume of a tetrahedron.
static double signed_volume(wend_vec a, wend_vec b, wend_vec c, wend_vec d) {
    const wend_vec u = vec_minus(b, a);
    const wend_vec v = vec_minus(c, a);
    return vec_dot((wend_vec){u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z, u.x * v.y - u.y * v.x},
                   vec_minus(d, a));
}

static bool pierces_triangle(const wend_triangles *all, uint32_t number, wend_vec from,
                             wend_vec to) {
    wend_vec at[3];
    for (size_t i = 0; i < 3; i++)
        at[i] = coord_vec(all->placed[all->indices[3 * (size_t)number + i]]);
    if (signed_volume(at[0], at[1], at[2], from) * signed_volume(at[0], at[1], at[2], to) >= 0)
        return false;
    const double a = signed_volume(from, to, at[0], at[1]);
    const double b = signed_volume(from, to, at[1], at[2]);
    const double c = signed_volume(from, to, at[2], at[0]);
    return (a >= 0 && b >= 0 && c >= 0) || (a <= 0 && b <= 0 && c <= 0);
}

/// Whether the middle of a body passes through one of a tile's old triangles.
static bool is_stopped_by_triangles(const wend_mover *mover, uint32_t tile, wend_coord from,
                                    wend_coord to, wend_coord_box cover) {
    const wend_navmesh *navmesh = &mover->map->navmesh;
    const wend_vec up = {0, 0, mover_floor_body(mover)->height / 2.0};
    if (!tile_is_used(&navmesh->floors, tile))
        return false;
    const wend_list *filed = &navmesh->floors.tiles[tile].triangles;
    for (uint32_t i = 0; i < filed->count; i += 2) {
        const wend_placed_shape *shape = navmesh_shape(navmesh, filed->items[i]);
        if (!is_new_shape(mover, shape, from, cover) &&
            pierces_triangle(shape->triangles, filed->items[i + 1], vec_plus(coord_vec(from), up),
                             vec_plus(coord_vec(to), up)))
            return true;
    }
    return false;
}

/// A unit there waits for its tile to come back.
static bool is_streamed_out(const wend_navmesh *navmesh, wend_coord at) {
    const uint32_t tile = tree_tile_at(&navmesh->tree, coord2_of(at));
    return tile < navmesh->floors.tile_capacity && navmesh->floors.tiles[tile].was_loaded &&
           !tile_is_used(&navmesh->floors, tile);
}

bool wend_navmesh_is_way_out(const wend_mover *mover, wend_coord from, wend_coord to,
                             wend_coord_box cover, bool is_last_resort) {
    const wend_tile_tree *tree = &mover->map->navmesh.tree;
    if (map_has_floors(mover->map) && is_streamed_out(&mover->map->navmesh, from))
        return false;
    wend_coord ground = from;
    const bool has_lost_floor =
        map_has_floors(mover->map) &&
        !wend_floor_has_plan_at(mover, &ground, mover_floor_body(mover)->height / 2);
    if (has_lost_floor && is_last_resort)
        return true;
    if (map_has_floors(mover->map) && !has_lost_floor && !keeps_to_plan(mover, ground, to))
        return false;
    wend_tile_walk walk;
    tile_walk_begin(&walk, tree, plane_box_of(coord2_of(from), coord2_of(to)));
    for (uint32_t tile; tile_walk_next(&walk, &tile);) {
        const wend_entries *entries = &tree->nodes[tile].entries;
        for (uint32_t i = 0; i < entries->count; i++)
            if (is_stopped_by_edge(mover, &entries->items[i], from, to, cover))
                return false;
        if (has_lost_floor && is_stopped_by_triangles(mover, tile, from, to, cover))
            return false;
    }
    return true;
}
