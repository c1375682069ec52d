// Plans a page: the part of the world to show, its scale, and where the panels lie.
#include "io/picture/page.h"

#include <stdlib.h>

enum {
    LONGEST_SIDE = 1280,
    COMFORTABLE_SIDE = 960,
    LEAST_WIDTH = 640,
    LARGEST_CELL = 56,
    GUTTER = 16,
    LABEL_HEIGHT = 22,
    GRAPH_BORDER = 48,
    MESH_BORDER = 12,
    MESH_CELL = 20,       ///< What stands in for a cell on a navigation mesh.
    SMALL_MESH_CELL = 14, ///< The same, in small panels.
    MOST_POLYGONS = 2500, ///< In view, if their sides are to be shown.
};

/// Swaps between the world's axes and those with z up, either way.
static wend_vec swap_axes(const wend_page *page, wend_vec at) {
    return page->frame.axes == WEND_Y_UP ? (wend_vec){at.x, at.z, at.y} : at;
}

wend_vec wend_page_to_plan(const wend_page *page, wend_vec world) {
    wend_vec plan = swap_axes(page, world);
    plan.y = page->frame.flip_rows ? -plan.y : plan.y;
    // A graph is drawn in oblique projection, so that a node does not hide the one below it.
    return page->type == WEND_MAP_GRAPH ? (wend_vec){plan.x + 0.4 * plan.z, plan.y - plan.z, 0}
                                        : plan;
}

wend_canvas wend_page_canvas(const wend_page *page, void *context) {
    wend_canvas canvas = {.context = context, .node_positions = page->node_positions};
    if (page->type == WEND_MAP_GRAPH || page->type == WEND_MAP_NAVMESH)
        canvas.node_size = page->cell;
    if (page->type != WEND_MAP_GRAPH && page->min.x < page->max.x) {
        const bool flips = page->frame.flip_rows;
        const bool tall = page->type == WEND_MAP_VOLUME;
        canvas.view_min =
            swap_axes(page, (wend_vec){page->min.x, flips ? -page->max.y : page->min.y,
                                       tall ? page->min.z : 0});
        canvas.view_max =
            swap_axes(page, (wend_vec){page->max.x, flips ? -page->min.y : page->max.y,
                                       tall ? page->max.z : 0});
    }
    return canvas;
}

wend_vec wend_page_position(const wend_page *page, wend_place place, bool as_unit) {
    return wend_page_to_plan(page, page->node_positions ? page->node_positions[place.x]
                                   : as_unit            ? wend_mover_to_world(page->mover, place)
                                                        : wend_map_to_world(page->map, place));
}

typedef struct extent {
    const wend_page *page;
    wend_vec min, max;
} extent;

static extent empty_extent(const wend_page *page) {
    return (extent){page, {HUGE_VAL, HUGE_VAL, HUGE_VAL}, {-HUGE_VAL, -HUGE_VAL, -HUGE_VAL}};
}

static void widen(extent *box, wend_vec at) {
    box->min = (wend_vec){fmin(box->min.x, at.x), fmin(box->min.y, at.y), fmin(box->min.z, at.z)};
    box->max = (wend_vec){fmax(box->max.x, at.x), fmax(box->max.y, at.y), fmax(box->max.z, at.z)};
}

static void take_in(extent *box, wend_vec world) {
    widen(box, wend_page_to_plan(box->page, world));
}

static void take_in_polygon(void *box, const wend_vec *points, int32_t count, const wend_ink *ink) {
    (void)ink;
    for (int32_t i = 0; i < count; i++)
        take_in(box, points[i]);
}

static void take_in_disc(void *box, const wend_vec *center, const wend_ink *ink) {
    (void)ink;
    take_in(box, *center);
}

/// The cells in and next to the corners reach furthest, however they are shifted or slanted.
static extent extent_of_cells(const wend_page *page) {
    extent box = empty_extent(page);
    const wend_canvas canvas = {.polygon = take_in_polygon, .context = &box};
    const wend_box cells = wend_map_bounds(page->map);
    for (uint32_t i = 0; i < 32; i++) {
        const int32_t in_x = i & 8 && cells.min.x < cells.max.x;
        const int32_t in_y = i & 16 && cells.min.y < cells.max.y;
        const wend_place place = {i & 1 ? cells.max.x - in_x : cells.min.x + in_x,
                                  i & 2 ? cells.max.y - in_y : cells.min.y + in_y,
                                  i & 4 ? cells.max.z : cells.min.z};
        wend_draw_places(page->map, &place, 1, 0, &canvas);
    }
    box.min.z -= 0.01 * page->frame.cell_size.z;
    box.max.z += 0.9 * page->frame.cell_size.z;
    return box;
}

static extent extent_of_answer(const wend_page *page) {
    const wend_picture *picture = page->picture;
    extent box = empty_extent(page);
    wend_canvas canvas = wend_page_canvas(page, &box);
    canvas.polygon = take_in_polygon;
    canvas.circle = take_in_disc;
    if (picture->field)
        wend_draw_field(picture->field, &canvas);
    if (picture->search)
        wend_draw_search(picture->search, &canvas);
    if (picture->path)
        wend_draw_path(page->mover, picture->path, &canvas);
    if (picture->crowd)
        wend_draw_crowd(picture->crowd, &canvas);
    for (int64_t i = 0; i < 2 * (int64_t)picture->trail_count; i++)
        take_in(&box, picture->trails[i]);
    for (int32_t i = 0; box.min.x <= box.max.x && i < picture->pin_count; i++)
        if (wend_map_contains(page->map, picture->pins[i].place))
            widen(&box, wend_page_position(page, picture->pins[i].place, false));
    return box;
}

static double longer_side(const extent *box) {
    return fmax(box->max.x - box->min.x, box->max.y - box->min.y);
}

/// Narrows a span to whole cells round a part of it.
static void narrow(double *min, double *max, double from, double to, double border, double cell) {
    *max -= cell * fmax(floor((*max - to - border) / cell), 0);
    *min += cell * fmax(floor((from - border - *min) / cell), 0);
}

/// Where the whole would be too small to read, shows the part round an answer that is much smaller.
static void crop_to_answer(wend_page *page, extent *whole) {
    const bool flat = page->type == WEND_MAP_GRID || page->type == WEND_MAP_HEX;
    if (longer_side(whole) <= (flat ? 320 : 100) * page->cell)
        return;
    const extent part = extent_of_answer(page);
    if (part.min.x > part.max.x || longer_side(&part) > longer_side(whole) / 3)
        return;
    const double border = fmax(longer_side(&part) / 4, 12 * page->cell);
    const wend_vec cell = page->type == WEND_MAP_GRAPH ? (wend_vec){page->cell, page->cell, 1}
                                                       : page->frame.cell_size;
    narrow(&whole->min.x, &whole->max.x, part.min.x, part.max.x, border, cell.x);
    narrow(&whole->min.y, &whole->max.y, part.min.y, part.max.y, border, cell.y);
    narrow(&whole->min.z, &whole->max.z, part.min.z, part.max.z, 4 * cell.z, cell.z);
    page->cropped = true;
}

/// Sets the size of a node too, from the room that each has.
static wend_status measure_graph(wend_page *page, extent *box) {
    const wend_status status = wend_page_lay_out_graph(page);
    const wend_canvas canvas = {
        .circle = take_in_disc, .context = box, .node_positions = page->node_positions};
    *box = empty_extent(page);
    if (status == WEND_OK)
        wend_draw_map(page->mover, &canvas);
    if (box->min.x > box->max.x)
        take_in(box, (wend_vec){0});
    if (longer_side(box) == 0) {
        box->min.x -= 1;
        box->max.x += 1;
    }
    page->cell = longer_side(box) / fmax(5 * sqrt(wend_graph_nodes(page->map, NULL, 0)), 20);
    return status;
}

/// Where a navigation mesh has many polygons, shows the part round an answer that is much smaller.
static extent measure_mesh(wend_page *page) {
    const wend_box bounds = wend_map_bounds(page->map);
    extent box = empty_extent(page);
    take_in(&box, wend_map_to_world(page->map, bounds.min));
    take_in(&box, wend_map_to_world(page->map, bounds.max));
    if (!(box.min.x < box.max.x && box.min.y < box.max.y))
        widen(&box, (wend_vec){box.max.x + 1, box.max.y + 1, box.max.z});
    const extent part = extent_of_answer(page);
    if (part.min.x > part.max.x || longer_side(&part) > longer_side(&box) / 3 ||
        wend_navmesh_each_polygon(page->mover, NULL, NULL) <= MOST_POLYGONS)
        return box;
    const double border = fmax(longer_side(&part) / 4, longer_side(&box) / 40);
    const extent near = {
        page,
        {fmax(box.min.x, part.min.x - border), fmax(box.min.y, part.min.y - border), box.min.z},
        {fmin(box.max.x, part.max.x + border), fmin(box.max.y, part.max.y + border), box.max.z}};
    page->cropped = near.min.x < near.max.x && near.min.y < near.max.y;
    return page->cropped ? near : box;
}

static void count_polygon(void *count, const wend_vec *points, int32_t size, const wend_ink *ink) {
    (void)points;
    (void)size;
    *(int64_t *)count += ink->role == WEND_ROLE_GROUND;
}

static bool has_many_polygons(const wend_page *page) {
    int64_t count = 0;
    wend_canvas canvas = wend_page_canvas(page, &count);
    canvas.polygon = count_polygon;
    wend_draw_map(page->mover, &canvas);
    return count > MOST_POLYGONS;
}

static wend_status choose_view(wend_page *page, wend_error *error) {
    const wend_picture *picture = page->picture;
    extent box = empty_extent(page);
    page->cell = fmin(page->frame.cell_size.x, page->frame.cell_size.y);
    if (page->type == WEND_MAP_NAVMESH)
        box = measure_mesh(page);
    else if (page->type != WEND_MAP_GRAPH)
        box = extent_of_cells(page);
    else if (measure_graph(page, &box) != WEND_OK)
        return wend_io_fail_memory(error);
    extent given = empty_extent(page);
    take_in(&given, picture->view_min);
    take_in(&given, picture->view_max);
    if (longer_side(&given) > 0) {
        box.min = (wend_vec){given.min.x, given.min.y, box.min.z};
        box.max = (wend_vec){given.max.x, given.max.y, box.max.z};
        page->cropped = false;
    } else if (page->type != WEND_MAP_NAVMESH) {
        crop_to_answer(page, &box);
        if (page->type == WEND_MAP_CALLBACK && !page->cropped)
            return wend_io_fail(error, WEND_ERROR_ARGUMENT, "a callback map needs a view");
    }
    page->min = box.min;
    page->max = box.max;
    const bool thin = !(box.min.x < box.max.x && box.min.y < box.max.y);
    if (!isfinite(longer_side(&box)) || !isfinite(LONGEST_SIDE / longer_side(&box)) ||
        (thin && page->type != WEND_MAP_GRAPH))
        return wend_io_fail(error, WEND_ERROR_ARGUMENT, "the view is empty, or too large to draw");
    return WEND_OK;
}

/// Pixels to a world unit, if the panels are to fit in a square of `side`.
static double scale_for(const wend_page *page, int32_t columns, double side) {
    const int32_t rows = (page->panel_count + columns - 1) / columns;
    return fmin((side - (columns - 1) * GUTTER) / columns / (page->max.x - page->min.x),
                (0.85 * side - (rows - 1) * GUTTER) / rows / (page->max.y - page->min.y));
}

/// In pixels. Cells grow to hold the numbers that are asked for, if `most` allows that.
static double wanted_cell(const wend_picture *picture, double most) {
    const double room = picture->search ? ROOMY_CELL : NUMBERED_CELL;
    return picture->details & WEND_SHOW_NUMBERS && room <= most ? room : 16;
}

/// Cells of whole pixels, or pixels of whole cells, are sharp and make no false patterns.
static double choose_scale(const wend_page *page, int32_t columns) {
    const double comfortable = scale_for(page, columns, COMFORTABLE_SIDE);
    if (page->type == WEND_MAP_NAVMESH)
        return page->is_fine || page->panel_count > 1 ? scale_for(page, columns, LONGEST_SIDE)
                                                      : comfortable;
    if (page->type == WEND_MAP_GRAPH)
        return fmin(0.8 * scale_for(page, columns, LONGEST_SIDE), 36 / page->cell);
    const double most = scale_for(page, columns, LONGEST_SIDE) * page->cell;
    const double pixels = fmin(fmax(comfortable * page->cell, wanted_cell(page->picture, most)),
                               fmin(most, LARGEST_CELL));
    // A volume's panels are too small to give up much room for that.
    if (page->type == WEND_MAP_VOLUME && pixels > 0.5 && pixels < 4)
        return floor(4 * pixels) / 4 / page->cell;
    return (pixels >= 0.9 ? fmax(floor(pixels), 1) : 1 / ceil(0.9 / pixels)) / page->cell;
}

static void place_panels(wend_page *page) {
    int32_t columns = 1;
    for (int32_t i = 2; i <= page->panel_count; i++)
        if (scale_for(page, i, LONGEST_SIDE) > scale_for(page, columns, LONGEST_SIDE))
            columns = i;
    page->scale = choose_scale(page, columns);
    const bool is_mesh = page->type == WEND_MAP_NAVMESH;
    page->cell =
        is_mesh ? (page->panel_count > 2 ? SMALL_MESH_CELL : MESH_CELL) / page->scale : page->cell;
    const double border = (page->type == WEND_MAP_GRAPH ? GRAPH_BORDER
                           : is_mesh                    ? MESH_BORDER
                                                        : 0) /
                          page->scale;
    page->min = (wend_vec){page->min.x - border, page->min.y - border, page->min.z};
    page->max = (wend_vec){page->max.x + border, page->max.y + border, page->max.z};
    page->size = (wend_point){(page->max.x - page->min.x) * page->scale,
                              (page->max.y - page->min.y) * page->scale};
    const double label = page->type == WEND_MAP_VOLUME || page->has_floors ? LABEL_HEIGHT : 0;
    const wend_point pitch = {fmax(ceil(page->size.x), 4 * label) + GUTTER,
                              ceil(page->size.y) + label + GUTTER};
    const double across = columns * pitch.x - GUTTER;
    const wend_picture *picture = page->picture;
    const double top = MARGIN + (picture->title ? 26 : 0) + (picture->caption ? 24 : 0) + label;
    const double caption =
        picture->caption ? ceil(wend_letters_width(picture->caption, CAPTION_SIZE)) : 0;
    const double least = fmax(fmin(caption + 5 * MARGIN, COMFORTABLE_SIDE), LEAST_WIDTH);
    page->width = (int32_t)fmax(across + 2 * MARGIN, least);
    for (int32_t i = 0; i < page->panel_count; i++) {
        const int32_t row = i / columns;
        page->panels[i].corner = (wend_point){
            floor((page->width - across) / 2) + i % columns * pitch.x, top + row * pitch.y};
        page->bottom = (int32_t)ceil(page->panels[i].corner.y + page->size.y);
    }
}

wend_status wend_page_plan(wend_page *page, wend_error *error) {
    wend_grid_options layout;
    wend_rules rules;
    wend_map_layout(page->map, &layout);
    wend_mover_rules(page->mover, &rules);
    page->type = wend_map_type_of(page->map);
    page->frame = layout.frame;
    page->walks = rules.walks;
    page->has_floors = wend_navmesh_has_floors(page->map);
    page->body_height = rules.body_height;
    page->mover_size = rules.size > 1 ? rules.size : 1;
    page->panels[0] = (wend_panel){.bottom = -HUGE_VAL, .top = HUGE_VAL};
    page->panel_count = 1;
    const wend_status status = choose_view(page, error);
    if (status != WEND_OK)
        return status;
    if (page->type == WEND_MAP_VOLUME && wend_page_find_floors(page) != WEND_OK)
        return wend_io_fail_memory(error);
    if (page->has_floors && wend_page_find_storeys(page) != WEND_OK)
        return wend_io_fail_memory(error);
    page->is_fine = page->type == WEND_MAP_NAVMESH && has_many_polygons(page);
    place_panels(page);
    return WEND_OK;
}

void wend_page_release(wend_page *page) {
    free(page->node_positions);
    wend_buffer_release(&page->storeys.pieces);
}
