// The layers of a picture: those that the core draws, and a volume's walls, trails, straight lines
// and pins.
#include "io/picture/page.h"

#include <stdio.h>
#include <stdlib.h>

#define TRAIL_COLOR 0x2F6FD070U
#define THRONG_COLOR 0x2F6FD030U
#define DASH_RIM_COLOR 0xFFFFFFA0U
#define GHOST_COLOR 0xE2552B60U
#define STRAIGHT_COLOR 0x22303CFFU
#define PIN_COLOR 0x9550C8FFU

/// Past this count an SVG's marks become part of its image.
enum { MOST_MARKS = 1500 };

static bool is_solid(const wend_page *page, wend_place place) {
    return wend_mover_terrain_cost(page->mover, wend_map_terrain(page->map, place)) ==
           WEND_IMPASSABLE;
}

static void draw_solid_run(wend_page *page, wend_place first, int32_t count) {
    const wend_vec middle = wend_page_position(page, first, false);
    const wend_vec cell = page->frame.cell_size;
    const wend_vec a = {middle.x - cell.x / 2, middle.y - cell.y / 2, middle.z};
    const wend_vec b = {a.x + count * cell.x, a.y + cell.y, a.z};
    if (wend_page_polygon(page, (wend_vec[4]){a, {b.x, a.y, a.z}, b, {a.x, b.y, a.z}}, 4,
                          SOLID_COLOR, false))
        wend_legend_add(&page->legend, &(wend_entry){SYMBOL_BOX, RANK_SOLID, .color = SOLID_COLOR,
                                                     .label = "solid"});
}

/// A cut through the middle of a panel's layers, on which its floors are drawn later.
static void draw_section(wend_page *page, const wend_panel *panel) {
    char label[48];
    snprintf(label, sizeof label, panel->lowest == panel->highest ? "z = %d" : "z = %d to %d",
             panel->lowest, panel->highest);
    wend_page_label_panel(page, panel, label);
    wend_surface_box(&page->surface, panel->corner, page->size, AIR_COLOR);
    wend_legend_add(&page->legend,
                    &(wend_entry){SYMBOL_BOX, RANK_AIR, .color = AIR_COLOR, .label = "air"});
    const wend_box cells = page->cells;
    const int32_t z = panel_middle(panel);
    for (int32_t y = cells.min.y; y <= cells.max.y; y++) {
        for (int32_t x = cells.min.x; x <= cells.max.x; x++) {
            const wend_place first = {x, y, z};
            while (x <= cells.max.x && is_solid(page, wend_xyz(x, y, z)))
                x++;
            if (x > first.x)
                draw_solid_run(page, first, x - first.x);
        }
    }
}

static wend_status draw_field(wend_page *page, const wend_canvas *canvas) {
    const int32_t count = wend_field_places(page->picture->field, NULL, NULL, 0);
    double *costs = calloc((size_t)count + 1, sizeof *costs);
    if (!costs)
        return WEND_ERROR_MEMORY;
    wend_field_places(page->picture->field, NULL, costs, count);
    for (int32_t i = 0; i < count; i++)
        page->legend.field.most = fmax(page->legend.field.most, costs[i]);
    free(costs);
    return wend_draw_field(page->picture->field, canvas);
}

static void draw_trails(wend_page *page) {
    const wend_picture *picture = page->picture;
    const double width = fmax(0.12 * page_cell_pixels(page), 1);
    const uint32_t color = picture->pin_count > 200 ? THRONG_COLOR : TRAIL_COLOR;
    for (int64_t i = 0; i < picture->trail_count; i++)
        if (wend_page_line(page, wend_page_to_plan(page, picture->trails[2 * i]),
                           wend_page_to_plan(page, picture->trails[2 * i + 1]), width, color))
            wend_legend_add(&page->legend, &(wend_entry){SYMBOL_LINE, RANK_OWN, 0, TRAIL_COLOR,
                                                         .label = "way taken"});
}

/// The path shows faintly on the floors that it is not on, so that the eye can follow it.
static void draw_ghost(wend_page *page, const wend_path *path) {
    for (int32_t panel = 0; panel < page->panel_count; panel++) {
        const double height = panel_inside(&page->panels[panel]);
        for (int32_t i = 0; i + 1 < path->count; i++) {
            const wend_vec from = wend_page_position(page, path->points[i], true);
            const wend_vec to = wend_page_position(page, path->points[i + 1], true);
            if (wend_page_line(page, (wend_vec){from.x, from.y, height},
                               (wend_vec){to.x, to.y, height}, 1.5, GHOST_COLOR))
                wend_legend_add(&page->legend,
                                &(wend_entry){SYMBOL_LINE, 2 * WEND_ROLE_PATH + 1, 0, GHOST_COLOR,
                                              .label = "path at other heights"});
        }
    }
}

/// The fraction of a straight line at which the mover is stopped, or more than 1 if it is not.
static double find_obstacle(const wend_page *page, wend_place from, wend_place to) {
    double cost = 0;
    if (wend_line_cost(page->mover, from, to, NULL, &cost) != WEND_OK || cost != WEND_IMPASSABLE)
        return HUGE_VAL;
    const wend_vec a = wend_map_to_world(page->map, from);
    const wend_vec b = wend_map_to_world(page->map, to);
    if (page->type == WEND_MAP_NAVMESH) {
        wend_navmesh_hit hit;
        const double length = wend_map_distance(page->map, from, to, WEND_METRIC_EUCLIDEAN);
        return wend_navmesh_raycast(page->mover, a, b, &hit) == WEND_OK && length > 0
                   ? hit.distance / length
                   : 0;
    }
    const int32_t steps = 8 * (1 + abs(to.x - from.x) + abs(to.y - from.y) + abs(to.z - from.z));
    wend_place last = from;
    for (int32_t i = 0; i <= steps; i++) {
        const double share = (double)i / steps;
        wend_place place;
        wend_map_from_world(page->map, wend_vec_along(a, b, share), &place);
        if (wend_line_cost(page->mover, last, place, NULL, &cost) == WEND_OK &&
            cost == WEND_IMPASSABLE)
            return share;
        last = place;
    }
    return HUGE_VAL;
}

static void draw_straight_line(wend_page *page, wend_place start, wend_place goal) {
    const wend_vec from = wend_page_position(page, start, true);
    const wend_vec to = wend_page_position(page, goal, true);
    const double pixels = hypot(to.x - from.x, to.y - from.y) * page->scale;
    const double stop = find_obstacle(page, start, goal);
    const int32_t dashes = (int32_t)fmin(ceil(pixels / 12), 400);
    for (int32_t i = 0; i < 2 * dashes; i++) {
        const bool is_rim = i < dashes;
        const double share = (i % dashes + 0.25) / dashes;
        if (wend_page_line(page, wend_vec_along(from, to, share),
                           wend_vec_along(from, to, share + 0.5 / dashes), is_rim ? 3.6 : 1.8,
                           is_rim ? DASH_RIM_COLOR : STRAIGHT_COLOR))
            wend_legend_add(&page->legend, &(wend_entry){SYMBOL_DASHES, RANK_OWN, 1, STRAIGHT_COLOR,
                                                         .label = "straight line"});
    }
    wend_point at;
    if (stop > 1 || !wend_page_locate(page, wend_vec_along(from, to, stop), &at))
        return;
    wend_surface_cross(&page->surface, at, STRAIGHT_COLOR);
    wend_legend_add(&page->legend,
                    &(wend_entry){SYMBOL_CROSS, RANK_OWN, 2, STRAIGHT_COLOR, .label = "obstacle"});
}

static void draw_straight_lines(wend_page *page) {
    const wend_picture_pin *pins = page->picture->pins;
    for (int32_t i = 0; i + 1 < page->picture->pin_count; i++)
        if (pins[i].role == WEND_ROLE_START && pins[i + 1].role == WEND_ROLE_GOAL &&
            wend_map_contains(page->map, pins[i].place) &&
            wend_map_contains(page->map, pins[i + 1].place))
            draw_straight_line(page, pins[i].place, pins[i + 1].place);
}

static void draw_pin(wend_page *page, const wend_picture_pin *pin) {
    wend_point at;
    if (pin->role == WEND_ROLE_START && page->picture->crowd) {
        // Green is for the units that have arrived.
        if (wend_page_locate(page, wend_page_position(page, pin->place, true), &at))
            wend_surface_disc(&page->surface, at, fmax(0.17 * page_cell_pixels(page), 1.5),
                              FAINT_COLOR);
        wend_legend_add(&page->legend, &(wend_entry){SYMBOL_DISC, 2 * WEND_ROLE_START, 0,
                                                     FAINT_COLOR, .label = "start"});
    } else if (pin->role == WEND_ROLE_START || pin->role == WEND_ROLE_GOAL) {
        // It is that end of a path of one point.
        wend_clipper clipper = {page, 1U << pin->role, page->picture->crowd ? 0.55 : 1};
        const wend_canvas canvas = wend_clipper_canvas(&clipper);
        const wend_path path = {
            .count = 1, .points = &pin->place, .steps = &(wend_step){0}, .goal = pin->place};
        wend_draw_path(page->mover, &path, &canvas);
    } else if (wend_page_locate(page, wend_page_position(page, pin->place, false), &at)) {
        const double radius = page_cell_pixels(page) < 8 ? 2.5 : 4;
        wend_surface_disc(&page->surface, at, radius + 1, PAPER_COLOR);
        wend_surface_disc(&page->surface, at, radius, PIN_COLOR);
        wend_legend_add(&page->legend,
                        &(wend_entry){SYMBOL_DISC, RANK_OWN, 3, PIN_COLOR, .label = "place"});
    }
}

static wend_status draw_ground(wend_page *page, wend_canvas *canvas) {
    const wend_picture *picture = page->picture;
    const wend_details details = canvas->details;
    for (int32_t i = 0; page->type == WEND_MAP_VOLUME && i < page->panel_count; i++)
        draw_section(page, &page->panels[i]);
    for (int32_t i = 0; page->has_floors && i < page->panel_count; i++)
        wend_page_draw_storey(page, &page->panels[i]);
    // On a navigation mesh, all that is not ground is wall.
    if (page->type == WEND_MAP_NAVMESH && !page->has_floors)
        wend_surface_box(&page->surface, page->panels[0].corner, page->size, SOLID_COLOR);
    // A cell has room for one set of numbers.
    if (page->type != WEND_MAP_GRAPH && (picture->field || picture->search))
        canvas->details &= ~(wend_details)WEND_SHOW_NUMBERS;
    wend_status status = wend_draw_map(page->mover, canvas);
    canvas->details = details;
    if (status == WEND_OK && picture->field)
        status = draw_field(page, canvas);
    if (page_cell_pixels(page) < ROOMY_CELL && page->type != WEND_MAP_GRAPH)
        canvas->details &= ~(wend_details)WEND_SHOW_NUMBERS;
    if (status == WEND_OK && picture->search)
        status = wend_draw_search(picture->search, canvas);
    draw_trails(page);
    return status;
}

wend_status wend_page_draw(wend_page *page) {
    const wend_picture *picture = page->picture;
    const wend_path *path = picture->path;
    wend_clipper clipper = {page, ~0U, 1};
    wend_canvas canvas = wend_clipper_canvas(&clipper);
    canvas.details = picture->details & (WEND_SHOW_REGIONS | WEND_SHOW_ROUTES);
    if (page_cell_pixels(page) >= NUMBERED_CELL)
        canvas.details |= picture->details & WEND_SHOW_NUMBERS;
    else if (picture->details & WEND_SHOW_NUMBERS && !picture->search && !picture->crowd &&
             page->type != WEND_MAP_NAVMESH)
        wend_legend_add(&page->legend,
                        &(wend_entry){SYMBOL_NONE, RANK_OWN + 2, .label = "(no room for numbers)"});
    if (page_cell_pixels(page) < 8 || page->is_fine)
        canvas.details |= WEND_SHOW_PLAIN;
    wend_status status = draw_ground(page, &canvas);
    const int64_t marks = (path ? (int64_t)path->count * page->panel_count : 0) +
                          (int64_t)picture->pin_count * (picture->straight_lines ? 100 : 2);
    if (!picture->crowd && marks <= MOST_MARKS)
        wend_surface_flatten(&page->surface, page->bottom + 1);
    // Straight lines mean nothing between positions that the graph layout generated.
    if (picture->straight_lines && !page->node_positions)
        draw_straight_lines(page);
    if (path && page->panel_count > 1)
        draw_ghost(page, path);
    if (status == WEND_OK && path)
        status = wend_draw_path(page->mover, path, &canvas);
    for (int32_t i = 0; i < picture->pin_count; i++)
        if (wend_map_contains(page->map, picture->pins[i].place))
            draw_pin(page, &picture->pins[i]);
    if (status == WEND_OK && picture->crowd)
        status = wend_draw_crowd(picture->crowd, &canvas);
    wend_surface_flatten(&page->surface, page->bottom + MARGIN / 2);
    wend_page_draw_names(page);
    return status;
}
