// Takes the core's shapes to the page: into their panel, cut to its edges, and at a size that can
// be seen. What would be too small to read is thinned out or left out.
#include "io/picture/page.h"

#include <string.h>

// In pixels.
enum { ARROW_SPACING = 14, SMALLEST_TEXT = 8, NAME_SIZE = 13, NAME_ROOM = 400 };

enum { MOST_CORNERS = 16 };

static const wend_panel *panel_at(const wend_page *page, double height) {
    const wend_panel *panel = page->panels;
    while (panel + 1 < page->panels + page->panel_count && height >= panel->top)
        panel++;
    return panel;
}

static wend_point pixel_of(const wend_page *page, const wend_panel *panel, wend_vec plan) {
    return (wend_point){panel->corner.x + (plan.x - page->min.x) * page->scale,
                        panel->corner.y + (plan.y - page->min.y) * page->scale};
}

static bool is_in_view(const wend_page *page, wend_vec at) {
    return at.x >= page->min.x && at.x <= page->max.x && at.y >= page->min.y && at.y <= page->max.y;
}

bool wend_page_locate(const wend_page *page, wend_vec plan, wend_point *pixel) {
    *pixel = pixel_of(page, panel_at(page, plan.z), plan);
    return is_in_view(page, plan);
}

/// How far a position is inside one of the view's four edges.
static double depth_inside(const wend_page *page, wend_vec at, int edge) {
    const double depths[4] = {at.x - page->min.x, page->max.x - at.x, at.y - page->min.y,
                              page->max.y - at.y};
    return depths[edge];
}

static int32_t cut_polygon(const wend_page *page, wend_vec points[MOST_CORNERS], int32_t count) {
    for (int edge = 0; edge < 4; edge++) {
        wend_vec kept[MOST_CORNERS];
        int32_t kept_count = 0;
        for (int32_t i = 0; i < count && kept_count + 2 <= MOST_CORNERS; i++) {
            const wend_vec next = points[(i + 1) % count];
            const double a = depth_inside(page, points[i], edge);
            const double b = depth_inside(page, next, edge);
            if (a >= 0)
                kept[kept_count++] = points[i];
            if ((a > 0 && b < 0) || (a < 0 && b > 0))
                kept[kept_count++] = wend_vec_along(points[i], next, a / (a - b));
        }
        count = kept_count;
        memcpy(points, kept, (size_t)count * sizeof *kept);
    }
    return count;
}

bool wend_page_polygon(wend_page *page, const wend_vec *points, int32_t count, uint32_t color,
                       bool tile) {
    const wend_panel *panel = panel_at(page, points[0].z);
    wend_vec cut[MOST_CORNERS];
    wend_point pixels[MOST_CORNERS];
    bool inside = true;
    for (int32_t i = 0; i < count; i++) {
        cut[i] = points[i];
        inside &= is_in_view(page, points[i]);
    }
    count = inside ? count : cut_polygon(page, cut, count);
    for (int32_t i = 0; i < count; i++)
        pixels[i] = pixel_of(page, panel, cut[i]);
    if (count >= 3)
        wend_surface_polygon(&page->surface, pixels, count, color, tile);
    return count >= 3;
}

/// Narrows `shares` of a line to where a value that runs from `a` to `b` is within limits.
static void cut_line(double shares[2], double a, double b, double min, double max) {
    if (a != b) {
        shares[0] = fmax(shares[0], ((a < b ? min : max) - a) / (b - a));
        shares[1] = fmin(shares[1], ((a < b ? max : min) - a) / (b - a));
    }
    if (!isfinite(b - a) || (a == b && (a < min || a > max)))
        shares[1] = -1;
}

bool wend_page_line(wend_page *page, wend_vec from, wend_vec to, double width, uint32_t color) {
    bool seen = false;
    for (const wend_panel *panel = page->panels; panel < page->panels + page->panel_count;
         panel++) {
        double shares[2] = {0, 1};
        cut_line(shares, from.x, to.x, page->min.x, page->max.x);
        cut_line(shares, from.y, to.y, page->min.y, page->max.y);
        cut_line(shares, from.z, to.z, panel->bottom, panel->top);
        if (shares[0] > shares[1])
            continue;
        wend_surface_line(&page->surface,
                          pixel_of(page, panel, wend_vec_along(from, to, shares[0])),
                          pixel_of(page, panel, wend_vec_along(from, to, shares[1])), width, color);
        seen = true;
    }
    return seen;
}

void wend_page_name(wend_page *page, wend_vec plan, double rise, const char *name) {
    wend_lettering lettering = {
        .size = NAME_SIZE, .color = LETTER_COLOR, .halo = true, .room = NAME_ROOM};
    if (!wend_page_locate(page, plan, &lettering.at))
        return;
    const double half = fmin(wend_letters_width(name, NAME_SIZE), NAME_ROOM) / 2 + MARGIN;
    lettering.at.x = fmin(fmax(lettering.at.x, half), page->width - half);
    lettering.at.y -= rise;
    wend_surface_text(&page->surface, name, &lettering);
}

/// Where cells are small, one arrow in so many each way is drawn, as many times as large.
static int32_t arrow_stride(const wend_page *page) {
    const double pixels = page_cell_pixels(page);
    return pixels >= 10 ? 1 : (int32_t)fmin(ceil(1.5 * ARROW_SPACING / pixels), 1e6);
}

/// Finds a shape's plan positions, and returns whether it is to be drawn.
static bool take_shape(const wend_brush *brush, const wend_ink *ink, const wend_vec *points,
                       int32_t count, wend_vec *plan) {
    const wend_page *page = brush->page;
    if (!(brush->roles >> ink->role & 1U))
        return false;
    for (int32_t i = 0; i < count; i++)
        plan[i] = wend_page_to_plan(page, points[i]);
    if (ink->role != WEND_ROLE_FLOW)
        return true;
    const int32_t stride = arrow_stride(page);
    const wend_panel *panel = panel_at(page, plan[0].z);
    const int32_t layer = panel->lowest + (panel->highest - panel->lowest) / 2;
    if (ink->place.x % stride || ink->place.y % stride ||
        (stride > 1 && page->type == WEND_MAP_GRAPH) ||
        (page->type == WEND_MAP_VOLUME && !page->walks && ink->place.z != layer))
        return false;
    const wend_vec middle = wend_page_to_plan(page, wend_page_spot(page, ink->place, false));
    for (int32_t i = 0; i < count; i++) {
        plan[i] = wend_vec_along(middle, plan[i], stride);
        plan[i].z = middle.z;
    }
    return true;
}

static uint32_t blend(uint32_t from, uint32_t to, double share) {
    uint32_t color = from & 0xFF;
    for (uint32_t shift = 8; shift < 32; shift += 8)
        color |= (uint32_t)((from >> shift & 0xFF) * (1 - share) + (to >> shift & 0xFF) * share)
                 << shift;
    return color;
}

uint32_t wend_height_color(double share) {
    return share < 0.5 ? blend(0x8DB8A8FF, 0xD9E0B4FF, 2 * share)
                       : blend(0xD9E0B4FF, 0xFFF3E2FF, 2 * share - 1);
}

/// In a panel of several layers, a walker's plain ground shows its height. A flyer's is the top of
/// something solid.
static bool recolor_ground(wend_page *page, wend_ink *ink, double height) {
    const wend_panel *panel = panel_at(page, height);
    if (panel->lowest == panel->highest || (ink->role == WEND_ROLE_GROUND && ink->value != 1))
        return false;
    const double share =
        fmin(fmax((double)(ink->place.z - panel->lowest) / (panel->highest - panel->lowest), 0), 1);
    if (!page->walks)
        ink->color = ink->place.z > page->cells.min.z ? blend(SOLID_COLOR, AIR_COLOR, 0.5 * share)
                                                      : AIR_COLOR & ~0xFFU;
    else if (ink->role == WEND_ROLE_REGION)
        ink->color = blend(ink->color, SOLID_COLOR, 0.3 * (1 - share));
    else
        ink->color = wend_height_color(share);
    page->legend.shows_heights |= page->walks && ink->role == WEND_ROLE_GROUND;
    return ink->role == WEND_ROLE_GROUND || !page->walks;
}

static void paint_polygon(void *context, const wend_vec *points, int32_t count,
                          const wend_ink *given) {
    const wend_brush *brush = context;
    wend_page *page = brush->page;
    wend_ink ink = *given;
    wend_vec plan[MOST_CORNERS] = {{0}};
    const bool is_head = count == 3;
    if (!take_shape(brush, &ink, points, count, plan) ||
        (is_head && ink.role != WEND_ROLE_FLOW && page_cell_pixels(page) < 10))
        return;
    const bool is_ground = ink.role == WEND_ROLE_GROUND || ink.role == WEND_ROLE_REGION;
    const bool recolored = is_ground && recolor_ground(page, &ink, plan[0].z);
    // Sides that run between whole pixels leave no seam.
    const bool upright = count == 4 && (plan[0].x == plan[1].x || plan[0].y == plan[1].y);
    if (wend_page_polygon(page, plan, count, ink.color, !is_head && !upright) && !is_head &&
        !recolored)
        wend_legend_note(page, &ink);
}

static void paint_line(void *context, const wend_vec *from, const wend_vec *to,
                       const wend_ink *ink) {
    const wend_brush *brush = context;
    wend_page *page = brush->page;
    wend_vec plan[2];
    if (!take_shape(brush, ink, (wend_vec[2]){*from, *to}, 2, plan))
        return;
    const bool is_path = ink->role == WEND_ROLE_PATH && (ink->color & 0xFF) == 0xFF;
    const double least = is_path ? 2.5 : ink->role == WEND_ROLE_EDGE ? 0.6 : 1.2;
    if (wend_page_line(page, plan[0], plan[1], fmax(ink->size * page->scale, least), ink->color))
        wend_legend_note(page, ink);
}

static void paint_disc(void *context, const wend_vec *center, const wend_ink *ink) {
    const wend_brush *brush = context;
    wend_page *page = brush->page;
    const double cell = page_cell_pixels(page);
    wend_vec plan;
    wend_point at;
    if (!take_shape(brush, ink, center, 1, &plan) || !wend_page_locate(page, plan, &at) ||
        (ink->role == WEND_ROLE_WAYPOINT && cell < 14) || (ink->role == WEND_ROLE_NODE && cell < 3))
        return;
    double radius = ink->size * page->scale;
    if (ink->role == WEND_ROLE_START || ink->role == WEND_ROLE_GOAL)
        radius *= brush->pin_scale * fmax(20 / (cell * page->mover_size), 1);
    wend_surface_disc(&page->surface, at, fmax(radius, ink->role == WEND_ROLE_UNIT ? 2.5 : 1),
                      ink->color);
    if (ink->color != PAPER_COLOR)
        wend_legend_note(page, ink);
}

static void paint_text(void *context, const wend_vec *at, const char *text, const wend_ink *ink) {
    const wend_brush *brush = context;
    wend_page *page = brush->page;
    wend_lettering lettering = {.size = fmin(ink->size * page->scale, NAME_SIZE),
                                .color = ink->color,
                                .halo = page->type == WEND_MAP_GRAPH};
    wend_vec plan;
    if (take_shape(brush, ink, at, 1, &plan) && lettering.size >= SMALLEST_TEXT &&
        wend_page_locate(page, plan, &lettering.at))
        wend_surface_text(&page->surface, text, &lettering);
}

wend_canvas wend_brush_canvas(wend_brush *brush) {
    wend_canvas canvas = wend_page_canvas(brush->page, brush);
    canvas.polygon = paint_polygon;
    canvas.line = paint_line;
    canvas.circle = paint_disc;
    canvas.text = paint_text;
    return canvas;
}
