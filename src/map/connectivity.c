// Turns edits of a map into the seeds that base/components.h repairs from.
#include "map/arcs.h"

uint32_t wend_place_unit_at(const wend_mover *mover, wend_site site) {
    return view_milli(&mover->view, site) ? mover->map->world->node(mover->map, site) : NO_NODE;
}

void wend_place_list_neighbors(wend_components *components, uint32_t unit) {
    const wend_mover *mover = components->context;
    wend_site site = mover->map->world->site(mover->map, unit);
    wend_arcs arcs;
    for (wend_way way = WAY_OUT; way <= WAY_IN; way++) {
        wend_arcs_begin(&arcs, &mover->view, site, way);
        for (const wend_arc *arc = arcs_next(&arcs); arc; arc = arcs_next(&arcs))
            components_note(components, arc->node);
    }
}

static void visit_site(wend_components *components, wend_site site, wend_visit_unit *visit) {
    const wend_mover *mover = components->context;
    uint32_t unit =
        map_holds(mover->map, site) ? mover->connectivity.units->unit_at(mover, site) : NO_NODE;
    if (unit != NO_NODE)
        visit(components, unit);
}

void wend_place_visit(wend_components *components, const wend_block *block,
                      wend_visit_unit *visit) {
    const wend_map *map = ((const wend_mover *)components->context)->map;
    for (uint32_t node = 0; !block && node < map->node_count; node++)
        visit_site(components, map->world->site(map, node), visit);
    if (block)
        FOR_EACH_SITE (site, *block)
            visit_site(components, site, visit);
}

void wend_connectivity_release(wend_mover *mover) {
    wend_connectivity *connectivity = &mover->connectivity;
    wend_components_reset(&connectivity->components);
    RELEASE(&mover->map->memory, connectivity->dirt, connectivity->dirt_capacity);
    *connectivity = (wend_connectivity){0};
}

void wend_connectivity_rebuild(wend_mover *mover) {
    wend_connectivity_release(mover);
    const wend_units *units = mover->connectivity.units = mover->map->world->units(mover);
    if (!units)
        return;
    wend_components *components = &mover->connectivity.components;
    *components = (wend_components){.memory = &mover->map->memory,
                                    .list_neighbors = units->list_neighbors,
                                    .context = mover,
                                    .sparse = units->sparse};
    wend_components_expect(components, mover->map->node_count);
    units->visit(components, NULL, wend_components_claim);
    wend_components_trim(components);
}

static void note_dirt(wend_mover *mover, wend_block block, bool links_too) {
    wend_connectivity *connectivity = &mover->connectivity;
    int32_t mask = connectivity->units->grain - 1;
    if (mask) {
        block.min = (wend_site){block.min.x & ~mask, block.min.y & ~mask, block.min.z & ~mask};
        block.max = (wend_site){block.max.x | mask, block.max.y | mask, block.max.z | mask};
        block = block_overlap(block, lattice_block(&mover->map->lattice));
    }
    mover->work += block_cells(block);
    if (mover_owes_rebuild(mover))
        return;
    if (RESERVE(&mover->map->memory, connectivity->dirt, connectivity->dirt_capacity,
                connectivity->dirt_count + 1))
        connectivity->dirt[connectivity->dirt_count++] = (wend_dirt){block, links_too};
    else
        mover_owe_rebuild(mover);
}

void wend_connectivity_follow(wend_mover *mover, wend_block block) {
    if (!mover->connectivity.units)
        return;
    wend_block parts[4] = {block};
    uint32_t count =
        map_has_cells(mover->map)
            ? wend_lattice_clip(&mover->map->lattice, block_grown(block, mover->reach), parts)
            : 1;
    for (uint32_t i = 0; i < count; i++)
        note_dirt(mover, parts[i], true);
}

void wend_connectivity_follow_link(wend_mover *mover, wend_site from, wend_site to, bool opened) {
    wend_connectivity *connectivity = &mover->connectivity;
    const wend_units *units = connectivity->units;
    if (!units || mover_owes_rebuild(mover))
        return;
    if (!opened || connectivity->dirt_count > 0) {
        note_dirt(mover, block_of(from), false);
        note_dirt(mover, block_of(to), false);
        return;
    }
    uint32_t unit = units->unit_at(mover, from);
    uint32_t other = units->unit_at(mover, to);
    if (unit != NO_NODE && other != NO_NODE)
        wend_components_join(&connectivity->components, unit, other);
}

/// Forgets the site's node if that is no longer a unit, and seeds the other ends of its links.
static void clean_site(wend_mover *mover, wend_site site, bool links_too) {
    const wend_map *map = mover->map;
    wend_components *components = &mover->connectivity.components;
    uint32_t node = map->world->node(map, site);
    bool held = map_holds(map, site);
    if (components_label(components, node) &&
        (!held || mover->connectivity.units->unit_at(mover, site) != node))
        wend_components_forget(components, node);
    const wend_anchor *anchor = held && links_too ? wend_network_find(&map->network, site) : NULL;
    for (uint32_t i = 0; anchor && i < anchor->count; i++)
        visit_site(components, network_anchor(&map->network, anchor->halves[i].to)->site,
                   wend_components_seed);
}

void wend_connectivity_repair(wend_mover *mover) {
    wend_connectivity *connectivity = &mover->connectivity;
    wend_components *components = &connectivity->components;
    if (connectivity->dirt_count == 0)
        return;
    wend_components_expect(components, mover->map->node_count);
    for (uint32_t i = 0; i < connectivity->dirt_count; i++) {
        wend_block block = connectivity->dirt[i].block;
        FOR_EACH_SITE (site, block)
            clean_site(mover, site, connectivity->dirt[i].links_too);
        // A unit of many places is not the only end of its changed edges.
        if (connectivity->units->grain > 1)
            block = block_overlap(block_grown(block, (wend_site){1, 1, 1}),
                                  lattice_block(&mover->map->lattice));
        connectivity->units->visit(components, &block, wend_components_seed);
    }
    connectivity->dirt_count = 0;
    wend_components_repair(components);
}
