// Clips the core's shapes to their panel of the page, and draws them at a visible size. What would
// be too small to read is thinned out or left out.
#include "io/picture/page.h"

#include <string.h>

// In pixels.
enum {
    ARROW_SPACING = 21,
    SMALLEST_MARK = 5,
    LARGEST_MARK = 32,
    SMALLEST_TEXT = 8,
    LARGEST_TEXT = 13
};

enum { MOST_CORNERS = 20, FEW_JUMP_POINTS = 10000, MOST_TEXT_BYTES = 300000 };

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
        // A walker is on no floor but those at the two ends.
        if (page->walks) {
            shares[0] = fmax(shares[0], panel == panel_at(page, from.z) ? 0 : 0.5);
            shares[1] = fmin(shares[1], panel == panel_at(page, to.z) ? 1 : 0.4999);
        } else {
            cut_line(shares, from.z, to.z, panel->bottom, panel->top);
        }
        if (shares[0] > shares[1])
            continue;
        wend_surface_line(&page->surface,
                          pixel_of(page, panel, wend_vec_along(from, to, shares[0])),
                          pixel_of(page, panel, wend_vec_along(from, to, shares[1])), width, color);
        seen = true;
    }
    return seen;
}

/// The shape becomes level with the centre.
static void scale_about(wend_vec center, double factor, wend_vec *points, int32_t count) {
    for (int32_t i = 0; i < count; i++) {
        points[i] = wend_vec_along(center, points[i], factor);
        points[i].z = center.z;
    }
}

/// Where cells are small, one arrow in so many each way is drawn, as many times as large.
static uint32_t arrow_stride(const wend_page *page) {
    const double pixels = page_cell_pixels(page);
    return pixels >= 10 ? 1 : (uint32_t)fmin(ceil(ARROW_SPACING / pixels), 1e6);
}

/// Finds a shape's plan positions, and returns whether it is to be drawn.
static bool take_shape(const wend_clipper *clipper, const wend_ink *ink, const wend_vec *points,
                       int32_t count, wend_vec *plan) {
    const wend_page *page = clipper->page;
    const bool is_outline =
        ink->role == WEND_ROLE_WALL || ink->role == WEND_ROLE_MESH || ink->role == WEND_ROLE_LINK;
    if (!(clipper->roles >> ink->role & 1U) ||
        (is_outline && wend_page_is_on_island(page, ink->place)))
        return false;
    for (int32_t i = 0; i < count; i++)
        plan[i] = wend_page_to_plan(page, points[i]);
    if (ink->role != WEND_ROLE_FLOW)
        return true;
    // An arrow stays in its place's panel, and of a flyer's many layers there, one has arrows.
    const double height = wend_page_position(page, ink->place, false).z;
    const wend_panel *panel = panel_at(page, height);
    for (int32_t i = 0; i < count; i++)
        plan[i].z = height;
    if (page->type == WEND_MAP_VOLUME && !page->walks)
        return ink->place.z == panel_middle(panel);
    return page->type != WEND_MAP_GRAPH || arrow_stride(page) == 1;
}

/// In a panel of several layers, a walker's plain ground shows its height. A flyer's is the top of
/// something solid. Returns whether the legend's entry for heights now stands for it.
static bool recolor_ground(wend_page *page, wend_ink *ink, double height) {
    const wend_panel *panel = panel_at(page, height);
    if (panel->lowest == panel->highest || (ink->role == WEND_ROLE_GROUND && ink->value != 1))
        return false;
    const double share =
        fmin(fmax((double)(ink->place.z - panel->lowest) / (panel->highest - panel->lowest), 0), 1);
    if (page->walks && ink->role == WEND_ROLE_REGION) {
        ink->color = wend_color_blend(ink->color, SOLID_COLOR, 0.3 * (1 - share));
        return false;
    }
    const bool on_nothing = !page->walks && ink->place.z == page->cells.min.z;
    ink->color = on_nothing ? 0 : wend_height_color(page, share);
    page->legend.shows_heights |= !on_nothing;
    return true;
}

/// Marks stop growing with large cells, where they would hide the numbers.
static double mark_scale(const wend_page *page) {
    return fmin(LARGEST_MARK / page_cell_pixels(page), 1);
}

/// Returns false for the arrowhead of a walker's step between floors, which would hang in the air.
static bool fit_head(const wend_page *page, const wend_ink *ink, wend_vec plan[3]) {
    const wend_vec base = wend_vec_along(plan[1], plan[2], 0.5);
    scale_about(wend_vec_along(base, plan[0], 0.5), mark_scale(page), plan, 3);
    return !page->walks || panel_at(page, plan[0].z) ==
                               panel_at(page, wend_page_position(page, ink->place, false).z);
}

/// A few jump points would be lost among small cells. On ground with a colour of its own, a
/// visited cell's mark shrinks rather than mix with it.
static void fit_visit(const wend_page *page, wend_ink *ink, wend_vec *plan, int32_t count) {
    const wend_path *path = page->picture->path;
    const wend_vec center = wend_vec_along(plan[0], plan[count / 2], 0.5);
    const double cell = page_cell_pixels(page);
    const wend_panel *panel = panel_at(page, center.z);
    const bool shaded = page->walks && panel->lowest < panel->highest;
    if (cell < SMALLEST_MARK && path && path->method == WEND_METHOD_JUMP &&
        path->expanded < FEW_JUMP_POINTS) {
        scale_about(center, SMALLEST_MARK / cell, plan, count);
        ink->color |= 0xFF;
    } else if (shaded || (cell >= 10 && wend_mover_cell_cost(page->mover, ink->place) != 1)) {
        scale_about(center, cell < 10 ? 1 : cell < ROOMY_CELL ? 0.55 : 0.85, plan, count);
        ink->color = wend_color_blend(PAPER_COLOR, ink->color, (ink->color & 0xFF) / 255.0);
    }
}

static void paint_polygon(void *context, const wend_vec *points, int32_t count,
                          const wend_ink *given) {
    const wend_clipper *clipper = context;
    wend_page *page = clipper->page;
    wend_ink ink = *given;
    wend_vec plan[MOST_CORNERS] = {{0}};
    const bool is_ground = ink.role == WEND_ROLE_GROUND || ink.role == WEND_ROLE_REGION;
    const bool is_head = count == 3 && !is_ground && ink.role != WEND_ROLE_MARGIN;
    // The ground of a mesh with floors has been filled already, in the order of its heights.
    if ((is_ground && page->has_floors) || !take_shape(clipper, &ink, points, count, plan) ||
        (is_head && ink.role != WEND_ROLE_FLOW && page_cell_pixels(page) < 10))
        return;
    if (ink.role == WEND_ROLE_PATH && !fit_head(page, &ink, plan))
        return;
    if (ink.role == WEND_ROLE_OPEN || ink.role == WEND_ROLE_CLOSED)
        fit_visit(page, &ink, plan, count);
    const bool recolored = is_ground && recolor_ground(page, &ink, plan[0].z);
    // Sides that run between whole pixels leave no seam.
    const bool upright = count == 4 && page->type != WEND_MAP_NAVMESH &&
                         (plan[0].x == plan[1].x || plan[0].y == plan[1].y);
    if (wend_page_polygon(page, plan, count, ink.color, !is_head && !upright) && !is_head &&
        !recolored)
        wend_legend_note(page, &ink);
}

/// From above, a step straight up or down has no length, so it is shown as a word.
static bool name_upright_step(wend_page *page, wend_vec plan[2], double rise) {
    wend_lettering lettering = {.size = 11, .color = LETTER_COLOR};
    if (plan[0].x != plan[1].x || plan[0].y != plan[1].y || page_cell_pixels(page) < 28 ||
        !wend_page_locate(page, plan[0], &lettering.at))
        return false;
    wend_surface_text(&page->surface, rise > 0 ? "up" : "down", &lettering);
    return true;
}

static void paint_line(void *context, const wend_vec *from, const wend_vec *to,
                       const wend_ink *ink) {
    const wend_clipper *clipper = context;
    wend_page *page = clipper->page;
    wend_vec plan[2];
    if (!take_shape(clipper, ink, (wend_vec[2]){*from, *to}, 2, plan))
        return;
    const double rise = wend_page_to_plan(page, *to).z - wend_page_to_plan(page, *from).z;
    if (ink->role == WEND_ROLE_FLOW && name_upright_step(page, plan, rise))
        return;
    const bool is_path = ink->role == WEND_ROLE_PATH && (ink->color & 0xFF) == 0xFF;
    // Where a mesh is fine, walls of the usual width would close its narrow ways.
    const bool is_hairline = page->is_fine && ink->role == WEND_ROLE_WALL;
    const bool is_faint = ink->role == WEND_ROLE_EDGE || ink->role == WEND_ROLE_MESH;
    const double least = is_path ? 2.5 : is_faint ? 0.6 : 1.2;
    const double width =
        is_hairline ? 0.5 : fmax(ink->size * page->scale * (is_path ? mark_scale(page) : 1), least);
    if (wend_page_line(page, plan[0], plan[1], width, ink->color))
        wend_legend_note(page, ink);
}

static void paint_disc(void *context, const wend_vec *center, const wend_ink *ink) {
    const wend_clipper *clipper = context;
    wend_page *page = clipper->page;
    const double cell = page_cell_pixels(page);
    wend_vec plan;
    wend_point at;
    if (!take_shape(clipper, ink, center, 1, &plan) || !wend_page_locate(page, plan, &at) ||
        (ink->role == WEND_ROLE_WAYPOINT && cell < 14) || (ink->role == WEND_ROLE_NODE && cell < 3))
        return;
    double radius = ink->size * page->scale;
    if (ink->role >= WEND_ROLE_WAYPOINT && ink->role <= WEND_ROLE_GOAL)
        radius *= mark_scale(page);
    if (ink->role == WEND_ROLE_START || ink->role == WEND_ROLE_GOAL)
        radius *= clipper->pin_scale * fmax(20 / (cell * page->mover_size), 1);
    const bool stands_out = ink->role == WEND_ROLE_UNIT || ink->role == WEND_ROLE_FIELD ||
                            ink->role == WEND_ROLE_OPEN || ink->role == WEND_ROLE_CLOSED;
    wend_surface_disc(&page->surface, at, fmax(radius, stands_out ? 3 : 1), ink->color);
    if (ink->color != PAPER_COLOR)
        wend_legend_note(page, ink);
}

static bool is_pinned(const wend_picture *picture, wend_place place) {
    for (int32_t i = 0; i < picture->pin_count; i++)
        if (memcmp(&picture->pins[i].place, &place, sizeof place) == 0)
            return true;
    return false;
}

static void paint_text(void *context, const wend_vec *at, const char *text, const wend_ink *ink) {
    const wend_clipper *clipper = context;
    wend_page *page = clipper->page;
    wend_lettering lettering = {.size = fmin(ink->size * page->scale, LARGEST_TEXT),
                                .color = ink->color,
                                .halo = page->type == WEND_MAP_GRAPH || page->picture->path};
    // A node is too small for a search's three numbers, which stand to its right.
    lettering.from_left = page->type == WEND_MAP_GRAPH &&
                          (ink->role == WEND_ROLE_OPEN || ink->role == WEND_ROLE_CLOSED);
    const bool on_place =
        ink->role != WEND_ROLE_EDGE && ink->role != WEND_ROLE_LINK && !lettering.from_left;
    wend_vec plan;
    if (!take_shape(clipper, ink, at, 1, &plan) || lettering.size < SMALLEST_TEXT ||
        page->surface.texts.size >= MOST_TEXT_BYTES ||
        (on_place && is_pinned(page->picture, ink->place)) ||
        !wend_page_locate(page, plan, &lettering.at))
        return;
    lettering.at.x += lettering.from_left ? 0.55 * page_cell_pixels(page) : 0;
    wend_surface_text(&page->surface, text, &lettering);
}

wend_canvas wend_clipper_canvas(wend_clipper *clipper) {
    wend_canvas canvas = wend_page_canvas(clipper->page, clipper);
    canvas.arrow_stride = arrow_stride(clipper->page);
    canvas.polygon = paint_polygon;
    canvas.line = paint_line;
    canvas.circle = paint_disc;
    canvas.text = paint_text;
    return canvas;
}
