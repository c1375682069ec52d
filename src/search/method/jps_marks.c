// Marks the places that an overlay affects, and those where a path may end.
#include "search/method/jps_marks.h"

/// A disc is covered by at most this many boxes, from wide and low to narrow and tall.
enum { MAX_DISC_BOXES = 8 };

static int32_t whole_cells(double cells) {
    return (int32_t)fmin(cells * (1 + 1e-9), 2 * WEND_GRID_MAX_SIDE);
}

static int32_t disc_boxes(int32_t radius) {
    return min_int(radius / 4 + 1, MAX_DISC_BOXES);
}

static bool needs_own_set(const wend_run_spec *spec) {
    const wend_view *view = &spec->view;
    return jps_marks_targets(spec) || view->ignored ||
           (view->overlay && view->mover->rules.size > 1);
}

double wend_jps_marking_work(const wend_run_spec *spec) {
    if (!needs_own_set(spec))
        return 0;
    const int32_t size = spec->view.mover->rules.size;
    const int32_t radius = whole_cells(spec->aim.radius);
    const double marks = spec->view.overlay ? coord_set_count(&spec->view.overlay->coords) : 0;
    // For a unit of one cell, the overlay's set is copied whole.
    return marks * (size > 1 ? 2 * (size + 2) : 0.5) +
           (jps_marks_targets(spec)
                ? 2.0 * spec->aim.count * disc_boxes(radius) * (2 * radius + size)
                : 0);
}

/// Marks every place at which the mover covers a cell of a box.
static bool mark_covering(wend_kernel *kernel, wend_coord_box cells) {
    cells.min = coord_minus(cells.min, kernel->spec.view.mover->body);
    return wend_line_set_add(&kernel->stops, kernel->memory, &kernel->map->lattice, cells);
}

static bool mark_disc(wend_kernel *kernel, wend_coord center, double radius) {
    const int32_t reach = whole_cells(radius);
    const int32_t boxes = disc_boxes(reach);
    bool room = true;
    for (int32_t i = 1, first_row = 0; room && i <= boxes; i++) {
        const int32_t height = reach * i / boxes;
        const int32_t width = whole_cells(
            sqrt(fmax(radius * radius * (1 + 1e-9) - (double)first_row * first_row, 0)));
        room = mark_covering(kernel,
                             coord_box_grown(coord_box_of(center), (wend_coord){width, height, 0}));
        first_row = height + 1;
    }
    return room;
}

static bool mark_overlay(wend_kernel *kernel) {
    const wend_view *view = &kernel->spec.view;
    const wend_coord_set *coords = &view->overlay->coords;
    const wend_coord one = {1, 1, 0};
    const bool small = view->mover->rules.size == 1;
    bool room =
        !small || wend_line_set_copy(&kernel->stops, kernel->memory, &view->overlay->nearby);
    for (uint32_t i = 0; room && !small && i < coord_set_count(coords); i++)
        room = mark_covering(kernel, coord_box_grown(coord_box_of(coords->coords[i]), one));
    return room && (!view->ignored || coord_box_is_empty(view->ignored->bounds) ||
                    mark_covering(kernel, coord_box_grown(view->ignored->bounds, one)));
}

bool wend_jps_mark(wend_kernel *kernel) {
    const wend_run_spec *spec = &kernel->spec;
    wend_line_set_clear(&kernel->stops);
    if (!needs_own_set(spec))
        return true;
    bool room = !spec->view.overlay || mark_overlay(kernel);
    for (uint32_t i = 0; room && jps_marks_targets(spec) && i < spec->aim.count; i++)
        room = spec->aim.radius > 0
                   ? mark_disc(kernel, spec->aim.coords[i], spec->aim.radius)
                   : wend_line_set_add(&kernel->stops, kernel->memory, &kernel->map->lattice,
                                       coord_box_of(spec->aim.coords[i]));
    return room;
}
