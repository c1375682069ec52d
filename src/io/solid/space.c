// Fits a volume and its default mover to geometry that is in world units.
#include "io/solid/solid.h"

#include "io/base/file.h"

enum { MAX_HEIGHT = 64 };

wend_status wend_check_scale(const wend_level_options *options) {
    if (options->scale != 0 && !(options->scale >= 1e-9 && options->scale <= 1e9))
        return wend_io_fail(options->error, WEND_ERROR_ARGUMENT,
                            "--scale is from 1e-9 to 1e9, not %g", options->scale);
    if (options->up != WEND_UP_USUAL && options->up != WEND_UP_Y && options->up != WEND_UP_Z)
        return wend_io_fail(options->error, WEND_ERROR_ARGUMENT, "--up is y or z, not the axis %d",
                            options->up);
    return WEND_OK;
}

wend_status wend_read_binary(wend_binary_reader *read, wend_text *text, wend_level *level,
                             const wend_level_options *options) {
    wend_contents contents;
    wend_status status = wend_contents_read(&contents, text, options->error);
    if (status == WEND_OK)
        status = wend_check_scale(options);
    if (status == WEND_OK)
        status = read(contents.bytes, contents.size, level, options);
    wend_contents_release(&contents);
    return wend_io_blame(options->error, status, text->name, 0);
}

void wend_extent_add(wend_extent *extent, wend_vec point) {
    const wend_vec min = extent->min;
    const wend_vec max = extent->max;
    extent->min = (wend_vec){fmin(min.x, point.x), fmin(min.y, point.y), fmin(min.z, point.z)};
    extent->max = (wend_vec){fmax(max.x, point.x), fmax(max.y, point.y), fmax(max.z, point.z)};
}

wend_status wend_note_faces(wend_level *level, size_t vertices, size_t faces, size_t triangles,
                            wend_extent extent, wend_error *error) {
    if (vertices == 0)
        return WEND_OK;
    return wend_level_add_note(level, false, error,
                               "%zu vertices, %zu faces, %zu triangles, from %g %g %g to %g %g %g",
                               vertices, faces, triangles, extent.min.x, extent.min.y, extent.min.z,
                               extent.max.x, extent.max.y, extent.max.z);
}

static int32_t between(double cells, int32_t least, int32_t most) {
    return (int32_t)fmax(least, fmin(cells, most));
}

/// Fills in the rules that the caller did not set. The mover's size is rounded up, and its step and
/// drop are rounded down.
static wend_rules fit_walker(wend_rules rules, const wend_scale *scale, wend_vec cell) {
    const int32_t least = scale->open_air ? 2 : 1;
    rules.walks = true;
    if (!rules.size)
        rules.size = between(ceil(scale->width / fmin(cell.x, cell.y)), 1, WEND_MAX_SIZE);
    if (!rules.height)
        rules.height = between(ceil(scale->height / cell.z), least, MAX_HEIGHT);
    // A walker that is given a step of its own is no longer a person.
    if (rules.slope == 0 && !rules.step)
        rules.slope = scale->slope;
    if (!rules.step)
        rules.step = between(floor(scale->step / cell.z), 1, 64);
    if (!rules.drop)
        rules.drop = between(floor(scale->drop / cell.z), 3, 1024);
    return rules;
}

/// Cells may be so small that the walker cannot fill enough of them, and would pass through gaps
/// that it does not fit; or so large that a step of one is more than it climbs.
static wend_status check_walker(wend_level *level, const wend_scale *scale, wend_vec cell,
                                const wend_level_options *options) {
    const wend_rules *given = &options->rules;
    const bool too_low = !given->height && scale->height / cell.z > MAX_HEIGHT;
    if (too_low || (!given->size && scale->width / fmin(cell.x, cell.y) > WEND_MAX_SIZE))
        return wend_level_doubt(level, options,
                                "a walker %g wide and %g high is more than %d cells wide or %d "
                                "high; give a larger --cell-size, or its %s in cells",
                                scale->width, scale->height, WEND_MAX_SIZE, MAX_HEIGHT,
                                too_low ? "--height" : "--size");
    if (!given->step && cell.z > scale->step)
        return wend_level_add_note(level, true, options->error,
                                   "the walker steps up a whole cell, which is %g rather than %g; "
                                   "give --scale, a smaller --cell-size, or --step",
                                   cell.z, scale->step);
    return WEND_OK;
}

static wend_status complete_frame(wend_frame *frame, const wend_scale *scale, wend_error *error) {
    wend_vec *cell = &frame->cell_size;
    if (frame->centered || frame->flip_rows || (frame->axes && frame->axes != scale->axes))
        return wend_io_fail(
            error, WEND_ERROR_ARGUMENT,
            "the file's geometry fixes its frame, but for the cell size and origin");
    if (!isfinite(cell->x + cell->y + cell->z) || cell->x < 0 || cell->y < 0 || cell->z < 0)
        return wend_io_fail(error, WEND_ERROR_ARGUMENT,
                            "the cell size must be finite and not negative");
    const wend_vec usual = cell->x > 0 ? (wend_vec){cell->x, cell->x, cell->x} : scale->cell;
    *cell = (wend_vec){usual.x, cell->y > 0 ? cell->y : usual.y, cell->z > 0 ? cell->z : usual.z};
    frame->axes = scale->axes;
    return WEND_OK;
}

static wend_status note_space(wend_level *level, const wend_frame *frame, wend_error *error) {
    const wend_vec cell = frame->cell_size;
    wend_rules rules;
    wend_mover_rules(wend_map_default_mover(level->map), &rules);
    const wend_status status = wend_level_add_note(
        level, false, error,
        "world %s is up; a cell is %g x %g and %g high, and cell 0,0,0 starts at %.10g,%.10g,%.10g",
        frame->axes == WEND_Y_UP ? "y" : "z", cell.x, cell.y, cell.z, frame->origin.x,
        frame->origin.y, frame->origin.z);
    if (status != WEND_OK || !rules.walks)
        return status;
    return wend_level_add_note(
        level, false, error,
        "the walker that it was read for is %g wide and %g high, steps up %g and drops %g",
        rules.size * cell.x, rules.height * cell.z, fmax(rules.step, 0) * cell.z,
        fmax(rules.drop, 0) * cell.z);
}

wend_status wend_level_start_space(wend_level *level, wend_extent extent, const wend_scale *scale,
                                   const wend_level_options *options, wend_frame *frame) {
    wend_level_options own = *options;
    if (own.navmesh)
        return wend_io_fail(own.error, WEND_ERROR_UNSUPPORTED,
                            "the format '%s' cannot be made a navigation mesh", level->format);
    wend_status status = complete_frame(&own.frame, scale, own.error);
    if (status != WEND_OK)
        return status;
    const wend_vec cell = own.frame.cell_size;
    const wend_rules walker = fit_walker(own.rules, scale, cell);
    if (own.rules.walks || (scale->walks && !own.flies)) {
        own.rules = walker;
        status = check_walker(level, scale, cell, options);
    }
    if (status != WEND_OK)
        return status;

    const wend_vec origin = swap_axes(scale->axes, own.frame.origin);
    const wend_vec min = swap_axes(scale->axes, extent.min);
    const wend_vec max = swap_axes(scale->axes, extent.max);
    // A floor that lies between two layers fills the lower, and a wall the higher.
    const double rim = scale->open_air;
    wend_vec first = {floor((min.x - origin.x) / cell.x) - rim,
                      floor((min.y - origin.y) / cell.y) - rim,
                      floor((min.z - origin.z) / cell.z) - 2 * rim};
    const wend_vec size = {fmax(ceil((max.x - origin.x) / cell.x) + 2 * rim - first.x, 1),
                           fmax(ceil((max.y - origin.y) / cell.y) + 2 * rim - first.y, 1),
                           fmax(ceil((max.z - origin.z) / cell.z) +
                                    rim * between(walker.height, 1, MAX_HEIGHT) - first.z,
                                1)};
    if (fmax(size.x, fmax(size.y, size.z)) > WEND_VOLUME_MAX_SIDE ||
        size.x * size.y * size.z > WEND_VOLUME_MAX_CELLS)
        return wend_io_fail(
            own.error, WEND_ERROR_LIMIT,
            "it needs %g x %g x %g cells: the limit is %d a side and %d in all; give "
            "a larger --cell-size",
            size.x, size.y, size.z, WEND_VOLUME_MAX_SIDE, WEND_VOLUME_MAX_CELLS);
    if (!(fabs(first.x) + fabs(first.y) + fabs(first.z) <= 1e9))
        return wend_io_fail(
            own.error, WEND_ERROR_LIMIT,
            "it lies more than 1e9 cells from the origin; give an --origin near it");
    if (origin.x == 0 && origin.y == 0 && origin.z == 0) {
        own.frame.origin = swap_axes(
            scale->axes, (wend_vec){first.x * cell.x, first.y * cell.y, first.z * cell.z});
        first = (wend_vec){0};
    }
    *frame = own.frame;
    status = wend_level_start_volume(
        level, wend_xyz((int32_t)first.x, (int32_t)first.y, (int32_t)first.z),
        wend_xyz((int32_t)size.x, (int32_t)size.y, (int32_t)size.z), &own);
    return status == WEND_OK ? note_space(level, frame, own.error) : status;
}
