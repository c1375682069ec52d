// Filling an overlay, and looking through one.
#include "map/mover.h"

enum { PATCH_BITS = 2, ALL_MARKS = WEND_MARK_BLOCKED | WEND_MARK_NO_STOP | WEND_MARK_ENDS_MOVE };

void wend_overlay_init(wend_overlay *overlay, const wend_map *map,
                       const wend_allocator *allocator) {
    *overlay = (wend_overlay){.map = map, .memory.allocator = *allocator};
}

void wend_overlay_release(wend_overlay *overlay) {
    wend_site_set_release(&overlay->sites, &overlay->memory);
    wend_table_release(&overlay->patches, &overlay->memory);
    RELEASE(&overlay->memory, overlay->entries, overlay->capacity);
}

wend_overlay *wend_overlay_create(const wend_map *map, const wend_create_options *options) {
    wend_overlay *overlay = wend_map_make_owner(map, options, sizeof *overlay,
                                                offsetof(wend_overlay, memory), "an overlay");
    if (overlay)
        overlay->map = map;
    return overlay;
}

void wend_overlay_destroy(wend_overlay *overlay) {
    if (!overlay)
        return;
    wend_overlay_release(overlay);
    wend_memory_give(&overlay->memory, overlay, 1, sizeof *overlay);
}

static bool put(wend_overlay *overlay, wend_site site, wend_overlay_entry entry) {
    const wend_lattice *lattice = &overlay->map->lattice;
    const int32_t rise = map_is(overlay->map, WEND_MAP_VOLUME);
    const wend_block around = {{-1, -1, -rise}, {1, 1, rise}};
    uint32_t number = NO_NODE;
    if (RESERVE(&overlay->memory, overlay->entries, overlay->capacity,
                site_set_count(&overlay->sites) + 1) &&
        wend_table_reserve(&overlay->patches, &overlay->memory, CUBE_CELLS))
        number = wend_site_set_add(&overlay->sites, &overlay->memory, site);
    if (number == NO_NODE)
        return false;
    overlay->entries[number] = entry;
    if (map_has_cells(overlay->map)) {
        FOR_EACH_SITE (offset, around) {
            uint32_t key = hash_site(lattice_wrap(lattice, site_plus(site, offset)), PATCH_BITS);
            if (!table_first(&overlay->patches, key))
                wend_table_add(&overlay->patches, key, 1);
        }
    }
    return true;
}

static wend_status mark_place(wend_overlay *overlay, wend_place place, wend_marks marks,
                              double extra_cost, bool adds) {
    wend_site site;
    if (marks > ALL_MARKS || !(extra_cost >= 0 && extra_cost <= WEND_MAX_COST))
        return WEND_ERROR_ARGUMENT;
    if (!map_locate(overlay->map, place, &site))
        return WEND_ERROR_OFF_MAP;
    wend_overlay_entry entry = adds ? wend_overlay_at(overlay, site) : (wend_overlay_entry){0};
    entry.marks |= marks;
    entry.fine = min_uint(entry.fine + fine_from_cost(extra_cost), fine_from_cost(WEND_MAX_COST));
    return put(overlay, site, entry) ? WEND_OK : WEND_ERROR_MEMORY;
}

wend_status wend_overlay_set(wend_overlay *overlay, wend_place place, wend_marks marks,
                             double extra_cost) {
    return mark_place(overlay, place, marks, extra_cost, false);
}

wend_status wend_overlay_add(wend_overlay *overlay, wend_place place, wend_marks marks,
                             double extra_cost) {
    return mark_place(overlay, place, marks, extra_cost, true);
}

void wend_overlay_ignore(wend_overlay *overlay, wend_id object) {
    overlay->ignored = object;
}

void wend_overlay_clear(wend_overlay *overlay) {
    wend_site_set_cut(&overlay->sites, 0);
    wend_table_clear(&overlay->patches);
    overlay->ignored = 0;
}

bool wend_overlay_copy(wend_overlay *overlay, const wend_overlay *from) {
    wend_overlay_clear(overlay);
    if (!from)
        return true;
    overlay->ignored = from->ignored;
    for (uint32_t i = 0; i < site_set_count(&from->sites); i++)
        if (!put(overlay, from->sites.sites[i], from->entries[i]))
            return false;
    return true;
}

wend_view wend_view_make(const wend_mover *mover, const wend_overlay *overlay) {
    wend_view view = mover->view;
    if (overlay && overlay->ignored)
        view.ignored = wend_objects_find(mover->map, overlay->ignored);
    if (overlay && (view.ignored || site_set_count(&overlay->sites) > 0))
        view.overlay = overlay;
    // The census leaves out what lies under a solid object.
    for (uint32_t i = 0; view.ignored && i < view.ignored->spans.count; i++) {
        const wend_block span = wend_span_block(&view.map->lattice, view.ignored->spans.items[i]);
        FOR_EACH_SITE (cell, span)
            view.cheapest =
                min_uint(view.cheapest - 1,
                         mover->milli[view.map->world->read(view.map, LAYER_TERRAIN, cell)] - 1) +
                1;
    }
    return view;
}

wend_overlay_entry wend_overlay_at(const wend_overlay *overlay, wend_site site) {
    uint32_t number = wend_site_set_find(&overlay->sites, site);
    return number == NO_NODE ? (wend_overlay_entry){0} : overlay->entries[number];
}

wend_marks wend_view_marks(const wend_view *view, wend_site site) {
    if (!map_has_cells(view->map))
        return wend_overlay_at(view->overlay, site).marks;
    const wend_block body = mover_body(view->mover, site);
    wend_marks marks = 0;
    FOR_EACH_SITE (cell, body)
        marks |= wend_overlay_at(view->overlay, lattice_wrap(&view->map->lattice, cell)).marks;
    return marks;
}

bool wend_view_disturbs(const wend_view *view, wend_site site) {
    const wend_table *patches = &view->overlay->patches;
    const wend_block body = mover_body(view->mover, site);
    wend_block parts[4] = {body};
    if (view->ignored)
        for (uint32_t i = wend_lattice_clip(&view->map->lattice,
                                            block_grown(body, (wend_site){1, 1, 0}), parts);
             i-- > 0;)
            if (blocks_meet(parts[i], view->ignored->bounds))
                return true;
    if (site_equals(body.min, body.max))
        return table_first(patches, hash_site(site, PATCH_BITS)) != NULL;
    const uint32_t count = wend_lattice_clip(&view->map->lattice, body, parts);
    for (const wend_block *part = parts; part < parts + count; part++) {
        const wend_block covered = {
            {part->min.x >> PATCH_BITS, part->min.y >> PATCH_BITS, part->min.z >> PATCH_BITS},
            {part->max.x >> PATCH_BITS, part->max.y >> PATCH_BITS, part->max.z >> PATCH_BITS}};
        FOR_EACH_SITE (patch, covered)
            if (table_first(patches, hash_site(patch, 0)))
                return true;
    }
    return false;
}
