// Draws what a search has reached. A node is *open* while the open list holds it at its least cost,
// or if the search passed it over as too expensive; the others are *closed*.
#include "search/query/search.h"

#include "draw/pen.h"

#define OPEN_COLOR 0x4CC27A90U
#define CLOSED_COLOR 0x5B9BE060U

static void note_open(wend_search *search, uint32_t index) {
    const wend_open_entry *entry = &search->kernel.open.cursor.entries[index];
    if (entry->g == kernel_cost(&search->kernel, entry->node))
        wend_table_add(&search->drawn, entry->node, 1);
}

static bool list_open_nodes(wend_search *search) {
    const wend_open_list *list = &search->kernel.open;
    wend_table_clear(&search->drawn);
    if (!wend_table_reserve(&search->drawn, &search->memory, list->cursor.used))
        return false;
    for (uint32_t slot = 0; slot <= OPEN_LATER; slot++)
        for (uint32_t index = list->heads[slot]; index; index = list->cursor.entries[index].next)
            note_open(search, index);
    for (uint32_t i = 0; i < list->heap_count; i++)
        note_open(search, list->heap[i]);
    return true;
}

static void draw_reached_node(wend_pen *pen, const wend_search *search, uint32_t node) {
    const wend_fixed_cost g = kernel_cost(&search->kernel, node);
    if (g >= NOT_REACHED)
        return;
    const wend_coord coord = kernel_coord(&search->kernel, node);
    if (!map_holds(pen->map, coord))
        return;
    const wend_place place = map_place(pen->map, coord);
    const wend_vec at = wend_pen_position(pen, place);
    if (!wend_pen_sees(pen, at, at))
        return;
    const wend_fixed_cost h = wend_heuristic_at(&search->kernel.heuristic, coord);
    const bool admissible = search->kernel.heuristic.admissible;
    const bool open = table_first(&search->drawn, node) ||
                      node == search->kernel.run.arrival.node ||
                      (admissible && g + h > search->kernel.run.bound + search->kernel.run.slack);
    // A search that expands no node twice forgets the cost of the nodes that it has expanded.
    const bool forgotten = !admissible && g == 0 && node != search->kernel.run.start;
    const double costs[2] = {(double)g / FIXED_COST_ONE, (double)h / FIXED_COST_ONE};
    pen_set_ink(pen, open ? WEND_ROLE_OPEN : WEND_ROLE_CLOSED, open ? OPEN_COLOR : CLOSED_COLOR,
                place, forgotten ? (double)NAN : costs[0]);
    wend_pen_fill(pen, 0.92);
    if (!pen_shows(pen, WEND_SHOW_NUMBERS))
        return;
    wend_pen_number(pen, at, 0.25, 0, "h ", costs[1]);
    if (forgotten)
        return;
    wend_pen_number(pen, at, 0.25, -1.1, "g ", costs[0]);
    wend_pen_number(pen, at, 0.25, 1.1, "f ", costs[0] + costs[1]);
}

static void draw_reached(wend_pen *pen, const wend_search *search) {
    const wend_node_costs *costs = search->kernel.run.costs;
    const wend_cost_cursor *cursor = &costs->cursor;
    if (costs->indexing == INDEX_HASHED) {
        // Nodes are drawn in hash order. This does not affect the picture, because they do not
        // overlap.
        for (size_t i = 0; i < costs->word_count; i += 2)
            if (cursor->words[i] - cursor->base < NOT_REACHED)
                draw_reached_node(pen, search, (uint32_t)cursor->words[i + 1]);
    } else if (costs->indexing == INDEX_PAGED) {
        for (uint32_t page = 0; page < cursor->capacity - cursor->room; page++)
            for (uint32_t i = 0; i < COST_PAGE; i++)
                draw_reached_node(pen, search, cursor->pages[page].owner * COST_PAGE + i);
    } else if (map_has_cells(pen->map)) {
        FOR_EACH_COORD (coord, pen->cells)
            draw_reached_node(pen, search, kernel_node(&search->kernel, coord));
    } else {
        for (uint32_t node = 0; node < pen->map->node_count; node++)
            draw_reached_node(pen, search, node);
    }
}

wend_status wend_draw_search(wend_search *search, const wend_canvas *canvas) {
    const wend_run *run = &search->kernel.run;
    wend_pen pen;
    const wend_status status = wend_pen_take(&pen, search->map, canvas);
    if (status == WEND_OK && search->map->ops->is_continuous) {
        wend_draw_navmesh_search(&pen, search);
        return WEND_OK;
    }
    const bool ran =
        run->costs && (search->kernel.expanded > 0 || search->state.status == WEND_RUNNING);
    // The heuristic may point into an index that has been freed.
    if (status != WEND_OK || !ran ||
        !query_has_movers(search->map, &search->state.query, search->state.stamps) ||
        run->bakes != search->kernel.spec.view.mover->bakes)
        return status;
    if (!list_open_nodes(search))
        return WEND_ERROR_MEMORY;
    draw_reached(&pen, search);
    return WEND_OK;
}
