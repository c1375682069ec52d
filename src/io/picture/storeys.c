// Cuts a navigation mesh with floors into bands of height, and draws each band in its panel.
//
// Only the *main* ground decides the bands: the regions that the answer is on, or with no answer
// the large ones. Other regions, such as roofs and the tops of walls, are drawn dimly under it.
#include "io/picture/page.h"

#include <stdio.h>
#include <stdlib.h>

#define BELOW_COLOR 0x525E6EFFU
#define ISLAND_COLOR 0x7D8896FFU

enum { SAMPLES_A_SIDE = 160, LAYER_COUNT = 4096, PIECE_CORNERS = 6 };

/// A polygon of the core's, in plan positions.
typedef struct ground_piece {
    wend_vec points[PIECE_CORNERS];
    int32_t count;
    wend_ink ink;
    double area, height;
    size_t order; ///< Settles ties, since qsort() is not stable.
    bool is_main;
} ground_piece;

typedef struct ground_sample {
    int32_t column, layer;
} ground_sample;

static ground_piece *pieces_of(const wend_page *page, size_t *count) {
    *count = page->storeys.pieces.size / sizeof(ground_piece);
    return (void *)page->storeys.pieces.bytes;
}

static double turn(wend_vec a, wend_vec b, wend_vec c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

static void keep_piece(void *context, const wend_vec *points, int32_t count, const wend_ink *ink) {
    wend_page *page = context;
    if (ink->role != WEND_ROLE_GROUND && ink->role != WEND_ROLE_REGION)
        return;
    ground_piece piece = {.count = count, .ink = *ink, .order = page->storeys.pieces.size};
    for (int32_t i = 0; i < count; i++) {
        piece.points[i] = wend_page_to_plan(page, points[i]);
        piece.height += piece.points[i].z / count;
        if (i > 1)
            piece.area += fabs(turn(piece.points[0], piece.points[i - 1], piece.points[i])) / 2;
    }
    page->storeys.failed |=
        wend_buffer_append(&page->storeys.pieces, &piece, sizeof piece, NULL) != WEND_OK;
}

// The main ground ---------------------------------------------------------------------------------

static int by_area(const void *first, const void *second) {
    const ground_piece *a = first;
    const ground_piece *b = second;
    return a->area != b->area ? (a->area < b->area) - (a->area > b->area)
                              : (a->order > b->order) - (a->order < b->order);
}

static int by_height(const void *first, const void *second) {
    const ground_piece *a = first;
    const ground_piece *b = second;
    return a->height != b->height ? (a->height > b->height) - (a->height < b->height)
                                  : (a->order > b->order) - (a->order < b->order);
}

/// The index of a place's region among the main ones, or their count.
static int32_t find_region(const wend_page *page, wend_place place) {
    int32_t i = 0;
    while (i < page->storeys.region_count &&
           !wend_mover_may_reach(page->mover, page->storeys.regions[i], place))
        i++;
    return i;
}

/// Returns as find_region() does, after adding the region if there is room.
static int32_t add_region(wend_page *page, wend_place place) {
    wend_storeys *storeys = &page->storeys;
    const int32_t index = find_region(page, place);
    if (index == storeys->region_count && index < MOST_REGIONS &&
        wend_mover_may_reach(page->mover, place, place))
        storeys->regions[storeys->region_count++] = place;
    return index;
}

static void note_unit(void *page, const wend_vec *center, const wend_ink *ink) {
    (void)center;
    add_region(page, ink->place);
}

/// It looks among the regions that have the largest polygons.
static void add_large_regions(wend_page *page) {
    enum { SHARE_OF_LARGEST = 25 };
    wend_storeys *storeys = &page->storeys;
    size_t count;
    ground_piece *pieces = pieces_of(page, &count);
    double areas[MOST_REGIONS + 1] = {0};
    double largest = 0;
    qsort(pieces, count, sizeof *pieces, by_area);
    for (size_t i = 0; i < count; i++)
        areas[add_region(page, pieces[i].ink.place)] += pieces[i].area;
    for (int32_t i = 0; i < storeys->region_count; i++)
        largest = fmax(largest, areas[i]);
    int32_t kept = 0;
    for (int32_t i = 0; i < storeys->region_count; i++)
        if (areas[i] * SHARE_OF_LARGEST >= largest)
            storeys->regions[kept++] = storeys->regions[i];
    storeys->region_count = kept;
}

static void choose_main_regions(wend_page *page) {
    const wend_picture *picture = page->picture;
    if (picture->path && picture->path->count > 0)
        add_region(page, picture->path->points[0]);
    if (picture->crowd)
        wend_draw_crowd(picture->crowd, &(wend_canvas){.circle = note_unit, .context = page});
    if (page->storeys.region_count == 0 && !picture->path)
        add_large_regions(page);
    for (int32_t i = 0; i < picture->pin_count; i++)
        add_region(page, picture->pins[i].place);
    if (page->storeys.region_count == 0)
        add_large_regions(page);
}

bool wend_page_is_on_island(const wend_page *page, wend_place place) {
    return page->has_floors && find_region(page, place) == page->storeys.region_count &&
           wend_mover_may_reach(page->mover, place, place);
}

// Bands -------------------------------------------------------------------------------------------

static double layer_height(const wend_page *page) {
    return fmax(page->max.z - page->min.z, page->body_height) / (LAYER_COUNT - 2);
}

static int32_t sample_near(double at, double min, double max) {
    return (int32_t)fmin(fmax((at - min) / (max - min) * SAMPLES_A_SIDE, 0), SAMPLES_A_SIDE - 1);
}

/// Samples a triangle's height in a grid over the view.
static void sample_triangle(wend_page *page, const wend_vec p[3], wend_buffer *samples) {
    const wend_vec min = page->min;
    const wend_vec max = page->max;
    const double area = turn(p[0], p[1], p[2]);
    const int32_t left = sample_near(fmin(p[0].x, fmin(p[1].x, p[2].x)), min.x, max.x);
    const int32_t right = sample_near(fmax(p[0].x, fmax(p[1].x, p[2].x)), min.x, max.x);
    const int32_t top = sample_near(fmin(p[0].y, fmin(p[1].y, p[2].y)), min.y, max.y);
    const int32_t bottom = sample_near(fmax(p[0].y, fmax(p[1].y, p[2].y)), min.y, max.y);
    for (int32_t y = top; y <= bottom && area != 0; y++) {
        for (int32_t x = left; x <= right; x++) {
            const wend_vec at = {min.x + (x + 0.5) * (max.x - min.x) / SAMPLES_A_SIDE,
                                 min.y + (y + 0.5) * (max.y - min.y) / SAMPLES_A_SIDE, 0};
            const double a = turn(at, p[1], p[2]) / area;
            const double b = turn(p[0], at, p[2]) / area;
            if (a < 0 || b < 0 || a + b > 1)
                continue;
            const double height = a * p[0].z + b * p[1].z + (1 - a - b) * p[2].z;
            const ground_sample sample = {y * SAMPLES_A_SIDE + x,
                                          1 + (int32_t)((height - min.z) / layer_height(page))};
            page->storeys.failed |=
                wend_buffer_append(samples, &sample, sizeof sample, NULL) != WEND_OK;
        }
    }
}

static int by_layer(const void *first, const void *second) {
    const ground_sample *a = first;
    const ground_sample *b = second;
    return a->layer != b->layer ? a->layer - b->layer : a->column - b->column;
}

/// Finds the first layer of each band, and returns how many there are.
static int32_t cut_bands(wend_page *page, int32_t firsts[MOST_PANELS + 1]) {
    size_t count;
    const ground_piece *pieces = pieces_of(page, &count);
    wend_buffer list = {0};
    wend_buffer overhangs = {0};
    for (const ground_piece *piece = pieces; piece < pieces + count; piece++)
        for (int32_t i = 2; piece->is_main && i < piece->count; i++)
            sample_triangle(page,
                            (wend_vec[3]){piece->points[0], piece->points[i - 1], piece->points[i]},
                            &list);
    ground_sample *samples = (void *)list.bytes;
    count = list.size / sizeof *samples;
    if (count > 0)
        qsort(samples, count, sizeof *samples, by_layer);
    int32_t *tops = calloc((size_t)SAMPLES_A_SIDE * SAMPLES_A_SIDE, sizeof *tops);
    page->storeys.failed |= !tops;
    for (size_t i = 0; tops && i < count; i++) {
        const wend_overhang pair = {samples[i].layer, tops[samples[i].column]};
        if (pair.lower && (pair.upper - pair.lower) * layer_height(page) > page->body_height / 2)
            page->storeys.failed |=
                wend_buffer_append(&overhangs, &pair, sizeof pair, NULL) != WEND_OK;
        tops[samples[i].column] = pair.upper;
    }
    const int32_t bands = wend_cut_at_overhangs(&overhangs, count, firsts);
    free(tops);
    wend_buffer_release(&list);
    wend_buffer_release(&overhangs);
    return bands;
}

/// Keeps the part of a polygon that is above a height, or below it if `sign` is -1.
static int32_t cut_at_height(wend_vec points[PIECE_CORNERS + 6], int32_t count, double height,
                             double sign) {
    wend_vec kept[PIECE_CORNERS + 6];
    int32_t size = 0;
    for (int32_t i = 0; i < count && size < PIECE_CORNERS + 5; i++) {
        const wend_vec next = points[(i + 1) % count];
        const double a = sign * (points[i].z - height);
        const double b = sign * (next.z - height);
        if (a >= 0)
            kept[size++] = points[i];
        if ((a > 0 && b < 0) || (a < 0 && b > 0))
            kept[size++] = wend_vec_along(points[i], next, a / (a - b));
    }
    for (int32_t i = 0; i < size; i++)
        points[i] = kept[i];
    return size;
}

static int32_t cut_piece(const ground_piece *piece, double bottom, double top,
                         wend_vec points[PIECE_CORNERS + 6]) {
    for (int32_t i = 0; i < piece->count; i++)
        points[i] = piece->points[i];
    return cut_at_height(points, cut_at_height(points, piece->count, bottom, 1), top, -1);
}

static void measure_band(const wend_page *page, wend_panel *panel) {
    size_t count;
    const ground_piece *pieces = pieces_of(page, &count);
    panel->low = HUGE_VAL;
    panel->high = -HUGE_VAL;
    for (const ground_piece *piece = pieces; piece < pieces + count; piece++) {
        wend_vec points[PIECE_CORNERS + 6];
        const int32_t size =
            piece->is_main ? cut_piece(piece, panel->bottom, panel->top, points) : 0;
        for (int32_t i = 0; i < size; i++) {
            panel->low = fmin(panel->low, points[i].z);
            panel->high = fmax(panel->high, points[i].z);
        }
    }
    if (panel->low > panel->high)
        panel->low = panel->high = fmax(panel->bottom, page->min.z);
}

wend_status wend_page_find_storeys(wend_page *page) {
    wend_canvas canvas = wend_page_canvas(page, page);
    canvas.polygon = keep_piece;
    canvas.details = page->picture->details & WEND_SHOW_REGIONS;
    wend_draw_map(page->mover, &canvas);
    size_t count;
    ground_piece *pieces = pieces_of(page, &count);
    if (count == 0 || page->storeys.failed)
        return page->storeys.failed ? WEND_ERROR_MEMORY : WEND_OK;
    choose_main_regions(page);
    qsort(pieces, count, sizeof *pieces, by_height);
    page->min.z = page->max.z = pieces->height;
    for (ground_piece *piece = pieces; piece < pieces + count; piece++) {
        piece->is_main = !wend_page_is_on_island(page, piece->ink.place);
        for (int32_t i = 0; i < piece->count; i++) {
            page->min.z = fmin(page->min.z, piece->points[i].z);
            page->max.z = fmax(page->max.z, piece->points[i].z);
        }
    }
    int32_t firsts[MOST_PANELS + 1];
    page->panel_count = cut_bands(page, firsts);
    for (int32_t i = 1; i < page->panel_count; i++) {
        // A band starts a little under its floor, which is seldom quite level.
        const double bottom =
            page->min.z + (firsts[i] - 1) * layer_height(page) - page->body_height / 7;
        page->panels[i] = (wend_panel){.bottom = bottom, .top = HUGE_VAL};
        page->panels[i - 1].top = bottom;
    }
    for (int32_t i = 0; i < page->panel_count; i++)
        measure_band(page, &page->panels[i]);
    return page->storeys.failed ? WEND_ERROR_MEMORY : WEND_OK;
}

// Drawing -----------------------------------------------------------------------------------------

static bool fill_part(wend_page *page, const wend_panel *panel, const ground_piece *piece,
                      bool below, uint32_t color) {
    wend_vec points[PIECE_CORNERS + 6];
    const int32_t count = below ? cut_piece(piece, -HUGE_VAL, panel->bottom, points)
                                : cut_piece(piece, panel->bottom, panel->top, points);
    for (int32_t i = 0; i < count; i++)
        points[i].z = panel_inside(panel);
    return count >= 3 && wend_page_polygon(page, points, count, color, true);
}

/// Where a band is not level, plain ground shows its height.
static void fill_main(wend_page *page, const wend_panel *panel, const ground_piece *piece) {
    const double span = panel->high - panel->low;
    const bool slopes = span > page->body_height / 2;
    const double share = slopes ? fmin(fmax((piece->height - panel->low) / span, 0), 1) : 1;
    const bool is_region = piece->ink.role == WEND_ROLE_REGION;
    const bool shaded = slopes && !is_region && piece->ink.value == 1;
    const uint32_t color = shaded ? wend_height_color(page, share)
                           : is_region
                               ? wend_color_blend(piece->ink.color, SOLID_COLOR, 0.3 * (1 - share))
                               : piece->ink.color;
    if (!fill_part(page, panel, piece, false, color))
        return;
    page->legend.shows_heights |= shaded;
    if (!shaded)
        wend_legend_note(page, &piece->ink);
}

static void label_band(wend_page *page, const wend_panel *panel) {
    const double round_to = page->body_height < 0.5 ? 1000 : page->body_height < 20 ? 10 : 1;
    const wend_figure low = wend_figure_of(round(panel->low * round_to) / round_to + 0.0);
    const wend_figure high = wend_figure_of(round(panel->high * round_to) / round_to + 0.0);
    char label[64];
    snprintf(label, sizeof label,
             panel->high - panel->low < page->body_height / 4 ? "%s = %.0s%s" : "%s = %s to %s",
             page->frame.axes == WEND_Y_UP ? "y" : "z", low.text, high.text);
    wend_page_label_panel(page, panel, label);
}

void wend_page_draw_storey(wend_page *page, const wend_panel *panel) {
    size_t count;
    const ground_piece *pieces = pieces_of(page, &count);
    label_band(page, panel);
    wend_surface_box(&page->surface, panel->corner, page->size, SOLID_COLOR);
    for (size_t i = 0; i < count; i++)
        if (pieces[i].is_main && fill_part(page, panel, &pieces[i], true, BELOW_COLOR))
            wend_legend_add(&page->legend, &(wend_entry){SYMBOL_BOX, RANK_AIR, 1, BELOW_COLOR,
                                                         .label = "lower floors"});
    for (size_t i = 0; i < count; i++)
        if (!pieces[i].is_main && fill_part(page, panel, &pieces[i], false, ISLAND_COLOR))
            wend_legend_add(&page->legend, &(wend_entry){SYMBOL_BOX, RANK_AIR, 2, ISLAND_COLOR,
                                                         .label = "ground that is cut off"});
    for (size_t i = 0; i < count; i++)
        if (pieces[i].is_main)
            fill_main(page, panel, &pieces[i]);
}
