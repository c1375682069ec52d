// The legend, which lists only what was drawn, in the colours that it was drawn in.
#include "io/picture/page.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_COSTS = 6, TEXT_SIZE = 13, ROW_HEIGHT = 24, SYMBOL_WIDTH = 20, RAMP_STEP_WIDTH = 3 };

wend_figure wend_figure_of(double number) {
    wend_figure figure;
    snprintf(figure.text, sizeof figure.text, fabs(number) < 1000 ? "%.4g" : "%.0f",
             fmax(fmin(number, 1e15), -1e15));
    char *comma = strchr(figure.text, ',');
    if (comma)
        *comma = '.';
    return figure;
}

uint32_t wend_color_blend(uint32_t from, uint32_t to, double share) {
    uint32_t color = from & 0xFF;
    for (uint32_t shift = 8; shift < 32; shift += 8)
        color |= (uint32_t)((from >> shift & 0xFF) * (1 - share) + (to >> shift & 0xFF) * share)
                 << shift;
    return color;
}

uint32_t wend_height_color(const wend_page *page, double share) {
    if (!page->walks && !page->has_floors)
        return wend_color_blend(AIR_COLOR, SOLID_COLOR, 0.2 + 0.7 * share);
    return share < 0.5 ? wend_color_blend(0x8DB8A8FF, 0xD9E0B4FF, 2 * share)
                       : wend_color_blend(0xD9E0B4FF, 0xFFF3E2FF, 2 * share - 1);
}

bool wend_legend_add(wend_legend *legend, const wend_entry *entry) {
    for (int32_t i = 0; i < legend->count; i++)
        if (legend->entries[i].rank == entry->rank && legend->entries[i].value == entry->value)
            return false;
    if (legend->count < MOST_ENTRIES)
        legend->entries[legend->count++] = *entry;
    return true;
}

static void note_ground(wend_legend *legend, const wend_ink *ink) {
    wend_entry entry = {.value = ink->value, .color = ink->color};
    if (legend->cost_count == 0 || entry.value < legend->cheapest.value)
        legend->cheapest = entry;
    if (entry.value > legend->costliest.value)
        legend->costliest = entry;
    if (legend->cost_count > MOST_COSTS || !wend_legend_add(legend, &entry))
        return;
    legend->cost_count++;
    snprintf(legend->entries[legend->count - 1].label, sizeof entry.label, "cost %s",
             wend_figure_of(ink->value).text);
}

static wend_entry entry_of_role(const wend_page *page, const wend_ink *ink) {
    static const struct {
        wend_symbol symbol;
        const char *label;
    } roles[] = {
        [WEND_ROLE_WALL] = {SYMBOL_BOX, "wall"},
        [WEND_ROLE_SIDE] = {SYMBOL_LINE, "thin wall or ledge"},
        [WEND_ROLE_REGION] = {SYMBOL_BOX, "each region in a colour"},
        [WEND_ROLE_NODE] = {SYMBOL_DISC, "node"},
        [WEND_ROLE_EDGE] = {SYMBOL_LINE, "edge"},
        [WEND_ROLE_LINK] = {SYMBOL_LINE, "link"},
        [WEND_ROLE_OPEN] = {SYMBOL_BOX, "reached"},
        [WEND_ROLE_CLOSED] = {SYMBOL_BOX, "expanded"},
        [WEND_ROLE_PATH] = {SYMBOL_LINE, "path"},
        [WEND_ROLE_WAYPOINT] = {SYMBOL_DISC, "waypoint"},
        [WEND_ROLE_START] = {SYMBOL_DISC, "start"},
        [WEND_ROLE_GOAL] = {SYMBOL_RING, "goal"},
        [WEND_ROLE_FLOW] = {SYMBOL_ARROW, "next step"},
        [WEND_ROLE_UNIT] = {SYMBOL_DISC, "unit"},
    };
    static const char *const activities[] = {
        [WEND_ACTIVITY_IDLE] = "idle",       [WEND_ACTIVITY_WAITING] = "waiting",
        [WEND_ACTIVITY_WALKING] = "walking", [WEND_ACTIVITY_ARRIVED] = "arrived",
        [WEND_ACTIVITY_STUCK] = "stuck",     [WEND_ACTIVITY_NO_PATH] = "no path"};
    const wend_role role = ink->role;
    const wend_path *path = page->picture->path;
    const bool searched = role == WEND_ROLE_OPEN || role == WEND_ROLE_CLOSED;
    wend_entry entry = {.symbol = roles[role].symbol, .rank = 2 * role, .color = ink->color};
    const char *before = "";
    const char *label = roles[role].label;
    if (role == WEND_ROLE_UNIT) {
        entry.value = ink->value;
        label = activities[(int)ink->value];
    } else if (role >= WEND_ROLE_NODE && role <= WEND_ROLE_LINK && ink->value == WEND_IMPASSABLE) {
        entry.value = 1;
        before = "shut ";
    } else if (role == WEND_ROLE_PATH && (ink->color & 0xFF) != 0xFF) {
        entry.value = 1;
        label = "way ahead";
    } else if (searched && path && path->method == WEND_METHOD_JUMP) {
        before = "jump point ";
    }
    snprintf(entry.label, sizeof entry.label, "%s%s", before, label);
    return entry;
}

void wend_legend_note(wend_page *page, const wend_ink *ink) {
    wend_legend *legend = &page->legend;
    if (ink->role == WEND_ROLE_GROUND) {
        note_ground(legend, ink);
    } else if (ink->role == WEND_ROLE_FIELD) {
        const double share = legend->field.most > 0 ? ink->value / legend->field.most : 0;
        legend->field.colors[(int)(fmin(share, 1) * (RAMP_STEPS - 1))] = ink->color;
    } else if (ink->role == WEND_ROLE_MARGIN) {
        wend_legend_add(legend, &(wend_entry){SYMBOL_BOX, RANK_AIR, .color = ink->color,
                                              .label = "within the radius of a wall"});
    } else if (ink->role <= WEND_ROLE_UNIT && ink->color != legend->last_colors[ink->role] &&
               (ink->role != WEND_ROLE_REGION || !legend->last_colors[ink->role])) {
        const wend_entry entry = entry_of_role(page, ink);
        wend_legend_add(legend, &entry);
        legend->last_colors[ink->role] = ink->color;
    }
}

/// Fills the steps that were not seen from those on either side. Returns whether any was.
static bool fill_ramp(uint32_t colors[RAMP_STEPS]) {
    int seen = -1;
    for (int i = 0; i < RAMP_STEPS; i++) {
        for (int j = seen + 1; colors[i] && j < i; j++)
            colors[j] = seen < 0 ? colors[i]
                                 : wend_color_blend(colors[seen], colors[i],
                                                    (double)(j - seen) / (i - seen));
        seen = colors[i] ? i : seen;
    }
    for (int i = seen + 1; seen >= 0 && i < RAMP_STEPS; i++)
        colors[i] = colors[seen];
    return seen >= 0;
}

/// Adds what is known only once all is drawn. Of many costs, it keeps the least and the most.
static void sum_up(wend_page *page, uint32_t heights[RAMP_STEPS]) {
    wend_legend *legend = &page->legend;
    if (legend->cost_count > MOST_COSTS) {
        int32_t kept = 0;
        for (int32_t i = 0; i < legend->count; i++)
            if (legend->entries[i].rank != 2 * WEND_ROLE_GROUND)
                legend->entries[kept++] = legend->entries[i];
        legend->count = kept;
        snprintf(legend->cheapest.label, sizeof legend->cheapest.label, "cost from %s",
                 wend_figure_of(legend->cheapest.value).text);
        snprintf(legend->costliest.label, sizeof legend->costliest.label, "up to %s",
                 wend_figure_of(legend->costliest.value).text);
        wend_legend_add(legend, &legend->cheapest);
        wend_legend_add(legend, &legend->costliest);
    }
    wend_entry field = {SYMBOL_RAMP, 2 * WEND_ROLE_FIELD, .ramp = legend->field.colors};
    snprintf(field.label, sizeof field.label, "total cost, 0 to %s",
             wend_figure_of(legend->field.most).text);
    if (fill_ramp(legend->field.colors))
        wend_legend_add(legend, &field);
    for (int i = 0; i < RAMP_STEPS; i++)
        heights[i] = wend_height_color(page, (double)i / (RAMP_STEPS - 1));
    wend_entry tops = {SYMBOL_RAMP, RANK_HEIGHTS, .ramp = heights};
    snprintf(tops.label, sizeof tops.label, "%s, low to high",
             page->walks || page->has_floors ? "ground" : "solid");
    if (legend->shows_heights)
        wend_legend_add(legend, &tops);
}

static int by_rank(const void *first, const void *second) {
    const wend_entry *a = first;
    const wend_entry *b = second;
    return a->rank != b->rank ? a->rank - b->rank : (a->value > b->value) - (a->value < b->value);
}

void wend_surface_cross(wend_surface *surface, wend_point at, uint32_t color) {
    for (int i = 0; i < 4; i++) {
        const double lean = i % 2 ? 5 : -5;
        wend_surface_line(surface, (wend_point){at.x - 5, at.y - lean},
                          (wend_point){at.x + 5, at.y + lean}, i < 2 ? 5.5 : 2.5,
                          i < 2 ? PAPER_COLOR : color);
    }
}

/// `at` is the middle of its left end.
static void draw_symbol(wend_surface *surface, const wend_entry *entry, wend_point at) {
    const wend_point middle = {at.x + SYMBOL_WIDTH / 2.0, at.y};
    const wend_point end = {at.x + SYMBOL_WIDTH - 1, at.y};
    const uint32_t color = entry->color;
    switch (entry->symbol) {
    case SYMBOL_BOX:
        wend_surface_box(surface, (wend_point){at.x + 2, at.y - 8}, (wend_point){16, 16},
                         0xB9C0C8FF);
        wend_surface_box(surface, (wend_point){at.x + 3, at.y - 7}, (wend_point){14, 14},
                         PAPER_COLOR);
        wend_surface_box(surface, (wend_point){at.x + 3, at.y - 7}, (wend_point){14, 14}, color);
        break;
    case SYMBOL_RAMP:
        for (int i = 0; i < RAMP_STEPS; i++)
            wend_surface_box(surface, (wend_point){at.x + i * RAMP_STEP_WIDTH, at.y - 7},
                             (wend_point){RAMP_STEP_WIDTH, 14}, entry->ramp[i]);
        break;
    case SYMBOL_DASHES:
        wend_surface_line(surface, at, (wend_point){at.x + 6, at.y}, 2, color);
        wend_surface_line(surface, (wend_point){end.x - 6, at.y}, end, 2, color);
        break;
    case SYMBOL_CROSS:
        wend_surface_cross(surface, middle, color);
        break;
    case SYMBOL_ARROW:
        wend_surface_line(surface, (wend_point){at.x + 3, at.y}, middle, 1.5, color);
        wend_surface_polygon(surface,
                             (wend_point[3]){end, {middle.x, at.y - 4}, {middle.x, at.y + 4}}, 3,
                             color, false);
        break;
    case SYMBOL_LINE:
        wend_surface_line(surface, at, end, 3, color);
        break;
    case SYMBOL_NONE:
        break;
    default:
        wend_surface_disc(surface, middle, entry->rank == 2 * WEND_ROLE_WAYPOINT ? 3.5 : 6, color);
        if (entry->symbol == SYMBOL_RING)
            wend_surface_disc(surface, middle, 2.5, PAPER_COLOR);
    }
}

int32_t wend_legend_draw(wend_page *page) {
    wend_legend *legend = &page->legend;
    uint32_t heights[RAMP_STEPS];
    sum_up(page, heights);
    qsort(legend->entries, (size_t)legend->count, sizeof *legend->entries, by_rank);
    wend_point at = {MARGIN, page->bottom + ROW_HEIGHT};
    for (const wend_entry *entry = legend->entries; entry < legend->entries + legend->count;
         entry++) {
        const double indent =
            6 + (entry->symbol == SYMBOL_RAMP ? RAMP_STEPS * RAMP_STEP_WIDTH : SYMBOL_WIDTH);
        // With room for a viewer whose font is wider.
        const double width = indent + ceil(1.06 * wend_letters_width(entry->label, TEXT_SIZE));
        if (at.x + width > page->width - MARGIN)
            at = (wend_point){MARGIN, at.y + ROW_HEIGHT};
        draw_symbol(&page->surface, entry, at);
        const wend_lettering lettering = {
            {at.x + indent, at.y}, TEXT_SIZE, LETTER_COLOR, .from_left = true};
        wend_surface_text(&page->surface, entry->label, &lettering);
        at.x += width + 11;
    }
    return (int32_t)fmin(at.y + ROW_HEIGHT, page->bottom + LEGEND_ROOM);
}
