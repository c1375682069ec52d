// Keeps a body's links in step with the leaps in its plans. A link that is still wanted stays as it
// is, so that its id and its state last.
#include "map/mover.h"

/// A jump costs this much more than its length, and a drop costs its length.
#define JUMP_FACTOR 1.5

typedef struct link_update {
    wend_map *map;
    const wend_build *build;
    uint8_t owner;
    bool is_everywhere;
} link_update;

static bool is_affected(const link_update *update, wend_coord from, wend_coord to) {
    const wend_navmesh *navmesh = &update->map->navmesh;
    return update->is_everywhere ||
           tile_is_stale(&navmesh->floors, tree_tile_at(&navmesh->tree, coord2_of(from))) ||
           tile_is_stale(&navmesh->floors, tree_tile_at(&navmesh->tree, coord2_of(to)));
}

/// Moves a leap's end onto the ground of the tile that it lies in.
static bool land_on_ground(const link_update *update, wend_coord *end) {
    const wend_tile_tree *tree = &update->map->navmesh.tree;
    const wend_sampling *sampling = &update->build->sampling;
    const uint32_t tile = tree_tile_at(tree, coord2_of(*end));
    const wend_floor_plan *plan = build_plan(update->build, tile);
    return plan && wend_floor_plan_snap(plan, end, sampling->cell, sampling->body.height / 2) &&
           tree_tile_at(tree, coord2_of(*end)) == tile;
}

static bool want_link(const link_update *update, wend_floor_leap leap) {
    wend_map *map = update->map;
    wend_link_table *table = &map->link_table;
    if (!is_affected(update, leap.from, leap.to) || !land_on_ground(update, &leap.from) ||
        !land_on_ground(update, &leap.to))
        return true;
    const wend_endpoint *start = wend_link_table_find(table, leap.from);
    // One that is disabled is not among the outward ones.
    for (uint32_t i = 0; start && i < start->count; i++) {
        wend_link *link = link_table_link(table, start->half_edges[i].link);
        if (link->owner == update->owner && link->kind == leap.kind &&
            link->hurdle == leap.hurdle &&
            coord_equals(link_table_endpoint(table, link->ends[1])->coord, leap.to))
            return link->is_wanted = true;
    }
    const double length = plane_distance(coord2_of(leap.from), coord2_of(leap.to)) +
                          fabs((double)leap.from.z - leap.to.z) + 2.0 * leap.hurdle;
    const double cost =
        length * map->lattice.shape.x * (leap.kind == WEND_KIND_JUMP ? JUMP_FACTOR : 1);
    const wend_link link = {.cost = min_double(cost, WEND_MAX_LINK_COST),
                            .hurdle = leap.hurdle,
                            .kind = leap.kind,
                            .width = UINT8_MAX,
                            .owner = update->owner,
                            .one_way = true,
                            .enabled = true,
                            .is_long = true,
                            .is_wanted = true};
    return wend_link_table_add(table, &map->memory, leap.from, leap.to, link) != NO_SLOT;
}

static bool want_links_of(const link_update *update, wend_plane_box box) {
    bool room = true;
    wend_tile_walk walk;
    tile_walk_begin(&walk, &update->map->navmesh.tree, box);
    for (uint32_t tile; room && tile_walk_next(&walk, &tile);) {
        const wend_floor_plan *plan = build_plan(update->build, tile);
        for (uint32_t i = 0; room && plan && i < plan->leap_count; i++)
            room = want_link(update, plan->leaps[i]);
    }
    return room;
}

static void remove_unwanted(const link_update *update) {
    wend_link_table *table = &update->map->link_table;
    for (uint32_t slot = table->links.used; slot-- > 0;) {
        wend_link *link = link_table_link(table, slot);
        if (!pool_holds(&table->links, slot) || link->owner != update->owner)
            continue;
        const bool is_wanted = link->is_wanted;
        link->is_wanted = false;
        if (!is_wanted && is_affected(update, link_table_endpoint(table, link->ends[0])->coord,
                                      link_table_endpoint(table, link->ends[1])->coord)) {
            wend_link_table_remove(table, &update->map->memory, slot);
            update->map->navmesh.knows_own_links = false;
        }
    }
}

wend_status wend_floors_link_leaps(wend_map *map, uint32_t build, const wend_list *nodes) {
    const wend_navmesh *navmesh = &map->navmesh;
    const link_update update = {map, &navmesh->floors.builds[build], (uint8_t)(build + 1), !nodes};
    wend_plane_box box = nodes ? EMPTY_PLANE_BOX : WHOLE_PLANE;
    for (uint32_t i = 0; nodes && i < nodes->count; i++)
        if (tile_is_stale(&navmesh->floors, nodes->items[i]))
            box = plane_box_union(box, navmesh->tree.nodes[nodes->items[i]].box);
    if (box.min.x > box.max.x)
        return WEND_OK;
    const bool room = want_links_of(&update, box);
    remove_unwanted(&update);
    return room ? WEND_OK : WEND_ERROR_MEMORY;
}

void wend_floors_unlink_leaps(wend_map *map, uint32_t build) {
    remove_unwanted(&(link_update){map, NULL, (uint8_t)(build + 1), true});
}
