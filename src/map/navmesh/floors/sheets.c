// Groups a tile's open spans into sheets, and records their heights and terrains. Connected ground
// that lies above itself, as round a staircase, is halved until no part of it does.
#include "map/navmesh/floors/builder.h"

/// An island with fewer samples is left out, unless the body can leap onto it.
enum { LEAST_ISLAND = 2 };

/// Some spans in the builder's stack, which lie within `limits`. Boxes are of columns.
typedef struct span_group {
    uint32_t first, end;
    wend_plane_box limits;
    wend_plane_box bounds; ///< Of a connected group, and the samples round it.
} span_group;

static wend_coord2 span_at(const wend_span *span) {
    return (wend_coord2){span->x, span->y};
}

static void push_span(wend_builder *builder, uint32_t span) {
    builder_has(builder, list_push(&builder->stack, &builder->memory, span));
}

/// Pushes the spans with a mark that can be reached from one, and takes the mark away.
static span_group flood_group(wend_builder *builder, uint32_t seed, wend_plane_box limits) {
    wend_span *spans = builder->spans;
    const uint32_t mark = spans[seed].mark;
    span_group group = {builder->stack.count, 0, limits, EMPTY_PLANE_BOX};
    spans[seed].mark = 0;
    push_span(builder, seed);
    for (uint32_t i = group.first; i < builder->stack.count; i++) {
        const wend_span *span = &spans[builder->stack.items[i]];
        group.bounds =
            plane_box_union(group.bounds, (wend_plane_box){span_at(span), span_at(span)});
        for (uint32_t way = 0; way < 4; way++)
            if (spans[span->next[way]].mark == mark) {
                spans[span->next[way]].mark = 0;
                push_span(builder, span->next[way]);
            }
    }
    group.end = builder->stack.count;
    group.bounds = plane_box_within(plane_box_grown(group.bounds, 1), limits);
    return group;
}

static void clear_columns(wend_builder *builder, wend_plane_box box) {
    for (int32_t y = box.min.y; y <= box.max.y; y++)
        for (wend_column *column = builder_column(builder, box.min.x, y);
             column <= builder_column(builder, box.max.x, y); column++)
            column->owner = column->traced = 0;
}

/// Gives the columns of a group and of its neighbours their owners. Returns false if two clash.
static bool claim_columns(wend_builder *builder, const span_group *group) {
    const int32_t steps[4] = {1, builder->width, -1, -builder->width};
    for (uint32_t i = group->first; i < group->end; i++) {
        const uint32_t index = builder->stack.items[i];
        const wend_span *span = &builder->spans[index];
        wend_column *column = builder_column(builder, span->x, span->y);
        bool clashes = column->owner && column->owner != index;
        column->owner = index;
        column->traced = INSIDE_OUTLINE;
        for (uint32_t way = 0; way < 4; way++) {
            uint32_t *owner = &column[steps[way]].owner;
            clashes |= *owner && *owner != span->next[way];
            *owner = span->next[way];
        }
        if (clashes)
            return false;
    }
    return true;
}

/// The span whose height a sample has, if it is on the sheet or beside it; or else 0.
static uint32_t span_for_height(const wend_builder *builder, int32_t x, int32_t y) {
    const wend_column *column = builder_column(builder, x, y);
    if (column->owner)
        return column->owner;
    for (int32_t i = 0; i < 4; i++) {
        const int32_t across = i % 2 ? 1 : -1;
        if (!builder_column(builder, x + across, y + (i / 2 ? 1 : -1))->traced)
            continue;
        const uint32_t beside = column[across].owner;
        const uint32_t own = builder->spans[beside].next[across > 0 ? 2 : 0];
        return own ? own : beside;
    }
    return 0;
}

static int32_t span_feet(const wend_builder *builder, uint32_t span) {
    return builder->spans[span].z + builder->spans[span].lift;
}

static void record_heights(wend_builder *builder, wend_sheet *sheet, wend_plane_box bounds) {
    wend_floor_plan *plan = &builder->plan;
    const uint32_t columns = sheet_columns(sheet);
    const uint32_t count = columns * (uint32_t)(bounds.max.y - bounds.min.y + 1);
    const uint32_t base = builder->stack.count;
    if (!BUILDER_RESERVE(builder, builder->stack.items, builder->stack.capacity, base + count))
        return;
    uint32_t *spans = builder->stack.items + base;
    sheet->low = INT32_MAX;
    sheet->high = INT32_MIN;
    for (int32_t y = bounds.min.y, i = 0; y <= bounds.max.y; y++)
        for (int32_t x = bounds.min.x; x <= bounds.max.x; x++, i++) {
            spans[i] = span_for_height(builder, x, y);
            sheet->low = spans[i] ? min_int(sheet->low, span_feet(builder, spans[i])) : sheet->low;
            sheet->high =
                spans[i] ? max_int(sheet->high, span_feet(builder, spans[i])) : sheet->high;
        }
    while ((sheet->high - sheet->low) >> sheet->shift > UINT16_MAX ||
           (512 << sheet->shift) < builder->sampling.cell)
        sheet->shift++;
    sheet->first_height = plan->height_count;
    if (sheet->low == sheet->high ||
        !BUILDER_RESERVE(builder, plan->heights, plan->height_capacity, plan->height_count + count))
        return;
    // The other samples repeat the row before, which is what a saved plan takes least room for.
    uint16_t *heights = plan->heights + plan->height_count;
    for (uint32_t i = 0; i < count; i++)
        heights[i] = spans[i]
                         ? (uint16_t)((span_feet(builder, spans[i]) - sheet->low) >> sheet->shift)
                     : i >= columns ? heights[i - columns]
                                    : 0;
    plan->height_count += count;
}

/// Gives each column of a box the terrain of the nearest ground that leads on from a group's.
static void spread_terrains(wend_builder *builder, const span_group *group, wend_plane_box box,
                            bool present[TERRAIN_COUNT]) {
    wend_list *stack = &builder->stack;
    const uint32_t base = stack->count;
    const int32_t width = builder->width;
    for (uint32_t i = group->first; i < group->end; i++) {
        const wend_span *span = &builder->spans[stack->items[i]];
        builder_column(builder, span->x, span->y)->terrain = span->terrain;
        builder_column(builder, span->x, span->y)->traced = 1;
        push_span(builder, (uint32_t)(span->y * width + span->x));
    }
    for (uint32_t i = base, ring_end = stack->count, ring = 0; i < stack->count; i++) {
        ring += i == ring_end;
        ring_end = i == ring_end ? stack->count : ring_end;
        const wend_column *column = &builder->columns[stack->items[i]];
        present[column->terrain] = true;
        for (uint32_t way = 0; way < 4; way++) {
            const wend_coord2 at = {(int32_t)stack->items[i] % width + span_ways[way].x,
                                    (int32_t)stack->items[i] / width + span_ways[way].y};
            if (!plane_box_holds(box, at) || builder_column(builder, at.x, at.y)->traced)
                continue;
            wend_column *next = builder_column(builder, at.x, at.y);
            next->owner = ring < (uint32_t)builder->sampling.sight
                              ? builder->spans[column->owner].next[way]
                              : 0;
            next->terrain = next->owner ? builder->spans[next->owner].terrain : column->terrain;
            next->traced = 1;
            push_span(builder, (uint32_t)(at.y * width + at.x));
        }
    }
    stack->count = base;
}

/// Areas reach a radius past the sheet, so that a mover can keep that far from one that it shuns.
static void trace_areas(wend_builder *builder, const span_group *group) {
    const wend_plane_box box = plane_box_grown(group->bounds, builder->sampling.sight);
    bool present[TERRAIN_COUNT] = {false};
    spread_terrains(builder, group, box, present);
    uint32_t count = 0;
    for (uint32_t terrain = 0; terrain < TERRAIN_COUNT; terrain++)
        count += present[terrain];
    for (int32_t terrain = 0; count > 1 && terrain < TERRAIN_COUNT; terrain++) {
        for (int32_t y = box.min.y; present[terrain] && y <= box.max.y; y++)
            for (wend_column *column = builder_column(builder, box.min.x, y);
                 column <= builder_column(builder, box.max.x, y); column++)
                column->traced = column->terrain == terrain ? INSIDE_OUTLINE : 0;
        if (present[terrain])
            wend_builder_trace(builder, box, box, terrain);
    }
    clear_columns(builder, box);
}

static void add_sheet(wend_builder *builder, const span_group *group, bool has_areas) {
    wend_floor_plan *plan = &builder->plan;
    const wend_coord2 pad = {builder->sampling.pad, builder->sampling.pad};
    wend_sheet sheet = {
        .box = {builder_point(builder, plane_vec(group->limits.min)),
                builder_point(builder, plane_vec(group->limits.max))},
        .samples = {plane_minus(group->bounds.min, pad), plane_minus(group->bounds.max, pad)},
        .first_loop = plan->loop_count,
        .terrain = builder->spans[builder->stack.items[group->first]].terrain};
    record_heights(builder, &sheet, group->bounds);
    wend_builder_trace(builder, group->bounds, group->limits, GROUND_LOOP);
    sheet.loop_count = plan->loop_count - sheet.first_loop;
    if (body_leaps(&builder->sampling.body) && builder->status == WEND_OK)
        wend_builder_find_leaps(builder, &sheet);
    if (has_areas)
        trace_areas(builder, group);
    sheet.loop_count = plan->loop_count - sheet.first_loop;
    if (BUILDER_RESERVE(builder, plan->sheets, plan->sheet_capacity, plan->sheet_count + 1))
        plan->sheets[plan->sheet_count++] = sheet;
}

static bool is_speck(const wend_builder *builder, const span_group *group) {
    const wend_span *span = &builder->spans[builder->stack.items[group->first]];
    return !body_leaps(&builder->sampling.body) && group->end - group->first < LEAST_ISLAND &&
           plane_box_holds(plane_box_grown(group->limits, -1), span_at(span));
}

// NOLINTBEGIN(misc-no-recursion): each level halves a box of at most MAX_TILE_CELLS.

/// Makes sheets of the spans of a group that lie within `limits`.
static void cut_group(wend_builder *builder, const span_group *all, wend_plane_box limits,
                      bool has_areas) {
    const uint32_t mark = ++builder->stamp;
    for (uint32_t i = all->first; i < all->end; i++) {
        wend_span *span = &builder->spans[builder->stack.items[i]];
        span->mark = plane_box_holds(limits, span_at(span)) ? mark : 0;
    }
    for (uint32_t i = all->first; i < all->end && builder->status == WEND_OK; i++) {
        if (builder->spans[builder->stack.items[i]].mark != mark)
            continue;
        const span_group group = flood_group(builder, builder->stack.items[i], limits);
        const bool is_sheet = builder->status != WEND_OK || claim_columns(builder, &group);
        if (builder->status == WEND_OK && is_sheet && !is_speck(builder, &group))
            add_sheet(builder, &group, has_areas);
        if (builder->status == WEND_OK)
            clear_columns(builder, plane_box_grown(group.bounds, 1));
        const wend_coord2 size = plane_minus(group.bounds.max, group.bounds.min);
        for (uint32_t half = 0; !is_sheet && max_int(size.x, size.y) > 1 && half < 2; half++) {
            wend_plane_box part = limits;
            wend_coord2 *moved = half ? &part.min : &part.max;
            if (size.x >= size.y)
                moved->x = group.bounds.min.x + size.x / 2;
            else
                moved->y = group.bounds.min.y + size.y / 2;
            cut_group(builder, &group, part, has_areas);
        }
        builder->stack.count = group.first;
    }
}

// NOLINTEND(misc-no-recursion)

void wend_builder_cut_sheets(wend_builder *builder) {
    const int32_t pad = builder->sampling.pad;
    const int32_t end = pad + builder->sampling.cells;
    const wend_plane_box tile = {{pad, pad}, {end, end}};
    bool has_areas = false;
    builder->stack.count = 0;
    for (uint32_t i = 1; i < builder->span_count && builder->status == WEND_OK; i++) {
        const wend_span *span = &builder->spans[i];
        has_areas |= span->terrain != builder->spans[1].terrain;
        if (span_is_open(builder, span) && plane_box_holds(tile, span_at(span)))
            push_span(builder, i);
    }
    cut_group(builder, &(span_group){.end = builder->stack.count}, tile, has_areas);
}
