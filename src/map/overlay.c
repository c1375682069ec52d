// Filling an overlay, and looking through one.
#include "map/mover.h"

enum { ALL_MARKS = WEND_MARK_BLOCKED | WEND_MARK_NO_STOP | WEND_MARK_ENDS_MOVE };

void wend_overlay_init(wend_overlay *overlay, const wend_map *map,
                       const wend_allocator *allocator) {
    *overlay = (wend_overlay){.map = map, .memory.allocator = *allocator};
}

void wend_overlay_release(wend_overlay *overlay) {
    wend_coord_set_release(&overlay->coords, &overlay->memory);
    wend_line_set_release(&overlay->nearby, &overlay->memory);
    RELEASE(&overlay->memory, overlay->entries, overlay->capacity);
    RELEASE(&overlay->memory, overlay->layer, overlay->layer_size);
}

wend_overlay *wend_overlay_create(const wend_map *map, const wend_create_options *options) {
    wend_overlay *overlay = wend_map_make_owner(map, options, sizeof *overlay,
                                                offsetof(wend_overlay, memory), "an overlay");
    if (overlay) {
        overlay->map = map;
        overlay->owners = 1;
    }
    return overlay;
}

void wend_overlay_destroy(wend_overlay *overlay) {
    if (!overlay)
        return;
    wend_overlay_release(overlay);
    overlay->coords = (wend_coord_set){0};
    overlay->nearby = (wend_line_set){0};
    overlay->has_layer = false;
    overlay->ignored = 0;
    overlay->is_destroyed = true;
    wend_overlay_let_go(overlay);
}

const wend_overlay *wend_overlay_retain(const wend_overlay *overlay) {
    if (overlay)
        WEND_ATOMIC_ADD(&((wend_overlay *)overlay)->owners, 1);
    return overlay;
}

void wend_overlay_let_go(const wend_overlay *overlay) {
    wend_overlay *owned = (wend_overlay *)overlay;
    if (owned && WEND_ATOMIC_ADD(&owned->owners, -1) == 0)
        wend_memory_give(&owned->memory, owned, 1, sizeof *owned);
}

static uint32_t *layer_cell(const wend_overlay *overlay, wend_coord coord) {
    return overlay->layer + layout_cell(&overlay->map->grid.layout, coord2_of(coord));
}

uint32_t wend_overlay_layer_at(const wend_overlay *overlay, wend_coord coord) {
    return coord_box_holds(overlay->layer_box, coord) ? *layer_cell(overlay, coord) : 0;
}

/// Makes the cost layer cover a box. Returns false for a lack of memory.
static bool widen_layer(wend_overlay *overlay, wend_coord_box box) {
    if (!RESERVE(&overlay->memory, overlay->layer, overlay->layer_size, overlay->map->node_count))
        return false;
    overlay->layer_box = overlay->has_layer ? coord_box_union(overlay->layer_box, box) : box;
    overlay->has_layer = true;
    return true;
}

/// Copies the rows of a box from another layer, or with NULL sets them to 0.
static void write_layer(wend_overlay *overlay, wend_coord_box box, const wend_overlay *from) {
    const size_t size = (size_t)coord_box_sides(box).x * sizeof *overlay->layer;
    for (wend_coord row = box.min; row.y <= box.max.y; row.y++) {
        if (from)
            memcpy(layer_cell(overlay, row), layer_cell(from, row), size);
        else
            memset(layer_cell(overlay, row), 0, size);
    }
}

bool wend_overlay_meets(const wend_overlay *overlay, wend_coord_box box) {
    return (overlay->has_layer && coord_boxes_meet(overlay->layer_box, box)) ||
           wend_line_set_meets(&overlay->nearby, box);
}

bool wend_overlay_put(wend_overlay *overlay, wend_coord coord, wend_overlay_entry entry) {
    wend_memory *memory = &overlay->memory;
    const uint32_t count = coord_set_count(&overlay->coords);
    if (!RESERVE(memory, overlay->entries, overlay->capacity, count + 1))
        return false;
    const uint32_t number = wend_coord_set_add(&overlay->coords, memory, coord);
    if (number == NO_NODE)
        return false;
    if (number == count && map_has_cells(overlay->map) &&
        !wend_line_set_add(&overlay->nearby, memory, &overlay->map->lattice,
                           coord_box_grown(coord_box_of(coord), (wend_coord){1, 1, 1}))) {
        wend_coord_set_cut(&overlay->coords, count);
        return false;
    }
    overlay->entries[number] = entry;
    if (overlay->has_layer)
        *layer_cell(overlay, coord) = 0;
    overlay->revision++;
    return true;
}

static wend_status mark_place(wend_overlay *overlay, wend_place place, wend_marks marks,
                              double extra_cost, bool adds) {
    wend_coord coord;
    if (marks > ALL_MARKS || !(extra_cost >= 0 && extra_cost <= WEND_MAX_COST))
        return WEND_ERROR_ARGUMENT;
    if (overlay->map->ops->is_continuous)
        return WEND_ERROR_UNSUPPORTED;
    if (!map_locate(overlay->map, place, &coord))
        return WEND_ERROR_OFF_MAP;
    wend_overlay_entry entry = adds ? overlay_at(overlay, coord) : (wend_overlay_entry){0};
    entry.marks |= marks;
    entry.raw_cost = min_uint(entry.raw_cost + raw_cost_of(extra_cost), raw_cost_of(WEND_MAX_COST));
    return wend_overlay_put(overlay, coord, entry) ? WEND_OK : WEND_ERROR_MEMORY;
}

wend_status wend_overlay_set(wend_overlay *overlay, wend_place place, wend_marks marks,
                             double extra_cost) {
    return mark_place(overlay, place, marks, extra_cost, false);
}

wend_status wend_overlay_add(wend_overlay *overlay, wend_place place, wend_marks marks,
                             double extra_cost) {
    return mark_place(overlay, place, marks, extra_cost, true);
}

static wend_status paste_entries(wend_overlay *overlay, wend_coord_box box, const double *costs) {
    FOR_EACH_COORD (coord, box) {
        const wend_overlay_entry old = overlay_at(overlay, coord);
        const wend_overlay_entry entry = {old.marks, raw_cost_of(*costs++)};
        if (entry.raw_cost != old.raw_cost && !wend_overlay_put(overlay, coord, entry))
            return WEND_ERROR_MEMORY;
    }
    return WEND_OK;
}

wend_status wend_overlay_paste_costs(wend_overlay *overlay, wend_box box, const double *costs) {
    // So few costs are better kept one by one, which leaves the rest of the map to jump search.
    enum { FEW_COSTS = 256 };
    const wend_map *map = overlay->map;
    wend_coord_box area;
    const wend_status status =
        map_has_cells(map) ? wend_map_locate_box(map, box, &area, NULL) : WEND_ERROR_UNSUPPORTED;
    if (status != WEND_OK)
        return status;
    uint64_t count = 0;
    for (uint64_t i = coord_box_cells(area); i-- > 0; count += costs[i] > 0)
        if (!(costs[i] >= 0 && costs[i] <= WEND_MAX_COST))
            return WEND_ERROR_ARGUMENT;
    if (!map->ops->has_move_tables || (count <= FEW_COSTS && !overlay->has_layer))
        return paste_entries(overlay, area, costs);
    if (!widen_layer(overlay, area))
        return WEND_ERROR_MEMORY;
    for (uint32_t i = 0; i < coord_set_count(&overlay->coords); i++)
        if (coord_box_holds(area, overlay->coords.coords[i]))
            overlay->entries[i].raw_cost = 0;
    for (wend_coord row = area.min; row.y <= area.max.y; row.y++) {
        uint32_t *cell = layer_cell(overlay, row);
        for (int32_t x = area.min.x; x <= area.max.x; x++)
            *cell++ = raw_cost_of(*costs++);
    }
    overlay->revision++;
    return WEND_OK;
}

void wend_overlay_ignore(wend_overlay *overlay, wend_id object) {
    overlay->ignored = object;
    overlay->revision++;
}

void wend_overlay_clear(wend_overlay *overlay) {
    wend_coord_set_cut(&overlay->coords, 0);
    wend_line_set_clear(&overlay->nearby);
    if (overlay->has_layer)
        write_layer(overlay, overlay->layer_box, NULL);
    overlay->has_layer = false;
    overlay->revision++;
    overlay->ignored = 0;
}

bool wend_overlay_copy(wend_overlay *overlay, const wend_overlay *from) {
    wend_overlay_clear(overlay);
    if (!from)
        return true;
    overlay->ignored = from->ignored;
    if (from->has_layer && !widen_layer(overlay, from->layer_box))
        return false;
    if (from->has_layer)
        write_layer(overlay, from->layer_box, from);
    wend_memory *memory = &overlay->memory;
    const uint32_t count = coord_set_count(&from->coords);
    if (count == 0)
        return true;
    if (!RESERVE(memory, overlay->entries, overlay->capacity, count) ||
        !RESERVE(memory, overlay->coords.coords, overlay->coords.capacity, count) ||
        !wend_line_set_copy(&overlay->nearby, memory, &from->nearby) ||
        !wend_table_copy(&overlay->coords.table, memory, &from->coords.table))
        return false;
    memcpy(overlay->entries, from->entries, count * sizeof *from->entries);
    memcpy(overlay->coords.coords, from->coords.coords, count * sizeof *from->coords.coords);
    return true;
}

wend_view wend_view_make(const wend_mover *mover, const wend_overlay *overlay) {
    wend_view view = mover->view;
    if (overlay && overlay->ignored)
        view.ignored = wend_objects_find(mover->map, overlay->ignored);
    if (overlay && (view.ignored || overlay->has_layer || coord_set_count(&overlay->coords) > 0))
        view.overlay = overlay;
    // The census and the axis costs leave out what lies under a solid object.
    uint32_t hidden = UINT32_MAX;
    for (uint32_t i = 0; view.ignored && view.ignored->shape.solid && i < view.ignored->spans.count;
         i++) {
        const wend_coord_box span = wend_span_box(&view.map->lattice, view.ignored->spans.items[i]);
        FOR_EACH_COORD (cell, span) {
            const uint32_t cell_cost =
                mover->cell_cost[view.map->ops->read(view.map, LAYER_TERRAIN, cell)];
            hidden = cell_cost ? min_uint(hidden, cell_cost) : hidden;
        }
    }
    view.cheapest = min_uint(view.cheapest, hidden);
    view.uncovers_cheap_cells = hidden < mover->axis_costs.usual;
    return view;
}

wend_marks wend_view_marks(const wend_view *view, wend_coord coord) {
    if (IS_ZEROED(view->mover->body))
        return overlay_at(view->overlay, coord).marks;
    const wend_coord_box body = mover_body(view->mover, coord);
    wend_marks marks = 0;
    FOR_EACH_COORD (cell, body)
        marks |= overlay_at(view->overlay, lattice_wrap(&view->map->lattice, cell)).marks;
    return marks;
}

bool wend_view_disturbs(const wend_view *view, wend_coord coord) {
    const wend_line_set *nearby = &view->overlay->nearby;
    const wend_coord_box body = mover_body(view->mover, coord);
    wend_coord_box parts[4] = {body};
    if (view->ignored)
        for (uint32_t i = wend_lattice_clip(&view->map->lattice,
                                            coord_box_grown(body, (wend_coord){1, 1, 0}), parts);
             i-- > 0;)
            if (coord_boxes_meet(parts[i], view->ignored->bounds))
                return true;
    if (coord_equals(body.min, body.max))
        return line_set_holds(nearby, coord);
    if (lattice_holds(&view->map->lattice, body.min) &&
        lattice_holds(&view->map->lattice, body.max))
        return wend_line_set_meets(nearby, body);
    for (uint32_t i = wend_lattice_clip(&view->map->lattice, body, parts); i-- > 0;)
        if (wend_line_set_meets(nearby, parts[i]))
            return true;
    return false;
}
