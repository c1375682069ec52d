// Chooses the axes, and the cells or the body, for a mesh whose format states neither its units nor
// what is up. It is taken to be in metres with y up, and is refused where its shape plainly says
// otherwise.
#include "io/solid/solid.h"

/// In metres. Cells of this size leave any door open that a person fits through.
#define USUAL_CELL 0.25

typedef struct mesh_shape {
    wend_vec size;
    wend_vec area;      ///< Of the triangles, as they look along each axis.
    double height;      ///< The size along the axis that is up.
    double lowest_wall; ///< The least height of an upright triangle, or 0 if there is none.
} mesh_shape;

static double height_of(wend_axes axes, wend_vec v) {
    return axes == WEND_Y_UP ? v.y : v.z;
}

static double longest_of(wend_vec size) {
    return fmax(size.x, fmax(size.y, size.z));
}

static wend_vec size_of(wend_extent box) {
    return (wend_vec){box.max.x - box.min.x, box.max.y - box.min.y, box.max.z - box.min.z};
}

static mesh_shape measure(const wend_mesh *mesh, wend_extent extent, wend_axes axes) {
    const wend_vec *vertices = mesh->vertices;
    const uint32_t *indices = mesh->indices;
    mesh_shape shape = {size_of(extent), .height = height_of(axes, size_of(extent))};
    for (int32_t i = 0; i < mesh->triangle_count; i++) {
        wend_extent box = NO_EXTENT;
        wend_vec corners[3];
        for (size_t k = 0, at = 3 * (size_t)i; k < 3; k++, at++) {
            corners[k] = vertices[indices ? indices[at] : at];
            wend_extent_add(&box, corners[k]);
        }
        const wend_vec cross = corner_cross(corners[0], corners[1], corners[2]);
        const wend_vec area = {fabs(cross.x) / 2, fabs(cross.y) / 2, fabs(cross.z) / 2};
        shape.area =
            (wend_vec){shape.area.x + area.x, shape.area.y + area.y, shape.area.z + area.z};
        const double height = height_of(axes, size_of(box));
        if (height_of(axes, area) < longest_of(area) / 10 &&
            (shape.lowest_wall == 0 || height < shape.lowest_wall))
            shape.lowest_wall = height;
    }
    return shape;
}

/// With y up it would have hardly any floor, or be a slab on its edge that is higher than a room.
static bool seems_z_up(const mesh_shape *shape) {
    const wend_vec size = shape->size;
    return shape->area.z > 8 * shape->area.y ||
           (shape->area.z > shape->area.y / 2 && size.y > 4 && fmin(size.x, size.y) > 1.5 * size.z);
}

/// It is as high as a tower, and has no wall as low as a room's.
static bool seems_too_large(const mesh_shape *shape) {
    return shape->height > 30 && shape->lowest_wall > 5;
}

static bool fits_usual_cells(wend_vec size, wend_axes axes) {
    // There is a rim round the faces, and room to stand on top of them.
    const double rim = 5;
    const double headroom = 6;
    const wend_vec cells = {size.x / USUAL_CELL + rim,
                            size.y / USUAL_CELL + rim + (axes == WEND_Y_UP) * headroom,
                            size.z / USUAL_CELL + rim + (axes == WEND_Z_UP) * headroom};
    return longest_of(cells) <= WEND_VOLUME_MAX_SIDE &&
           cells.x * cells.y * cells.z <= WEND_VOLUME_MAX_CELLS;
}

/// Cells that are only good for looking at a model, whatever its size.
static double coarse_cell(wend_vec size) {
    enum { MOST_A_SIDE = 1024, MOST_CELLS = 1 << 25 };
    const double longest = longest_of(size);
    double cell = USUAL_CELL;
    while (isfinite(longest) && (longest / cell > MOST_A_SIDE ||
                                 size.x / cell * (size.y / cell) * (size.z / cell) > MOST_CELLS))
        cell *= 2;
    return cell;
}

static wend_status doubt_units(wend_level *level, const mesh_shape *shape,
                               const wend_level_options *options) {
    return wend_level_doubt(level, options,
                            "the model does not seem to be in metres: its lowest wall is %g high; "
                            "give --scale 0.01 for centimetres, 0.0254 for inches, or 1 for metres",
                            shape->lowest_wall);
}

static wend_status doubt_smallness(wend_level *level, double longest,
                                   const wend_level_options *options) {
    return wend_level_doubt(level, options,
                            "the model does not seem to be in metres: it is only %g long; give "
                            "the --scale that makes it so, which is 1 if it is",
                            longest);
}

static wend_status doubt_up(wend_level *level, const wend_level_options *options) {
    return wend_level_doubt(level, options,
                            "the model seems to have z up, and is read with y up; give "
                            "--up z, or --up y if that is right");
}

static wend_status choose_cell(wend_level *level, const mesh_shape *shape, wend_axes axes,
                               const wend_level_options *options, double *cell) {
    enum { FEWEST_A_SIDE = 16 };
    const wend_vec size = shape->size;
    const double longest = longest_of(size);
    *cell = coarse_cell(size);
    if (options->scale == 0 && seems_too_large(shape))
        return doubt_units(level, shape, options);
    if (!fits_usual_cells(size, axes))
        return wend_level_doubt(level, options,
                                "the model is %g x %g x %g metres, which is too large for cells "
                                "that keep its doors open; give --scale if it is in other units "
                                "(0.01 for centimetres), or remove its backdrop, or give a larger "
                                "--cell-size than %g",
                                size.x, size.y, size.z, USUAL_CELL);
    *cell = USUAL_CELL;
    while (longest > 1e-9 && longest / *cell < FEWEST_A_SIDE)
        *cell /= 2;
    if (options->scale == 0 && options->rules.walks && longest <= 2)
        return doubt_smallness(level, longest, options);
    return WEND_OK;
}

wend_status wend_scale_in_metres(wend_level *level, const wend_mesh *mesh, wend_extent extent,
                                 const wend_level_options *options, wend_scale *scale) {
    const wend_axes axes = options->up == WEND_UP_Z ? WEND_Z_UP : WEND_Y_UP;
    const mesh_shape shape = measure(mesh, extent, axes);
    double cell = USUAL_CELL;
    wend_status status = WEND_OK;
    // A flyer's path is the same whichever way is up.
    if (!options->up && (options->rules.walks || options->survey) && seems_z_up(&shape))
        status = doubt_up(level, options);
    if (status == WEND_OK && options->frame.cell_size.x == 0)
        status = choose_cell(level, &shape, axes, options, &cell);
    // Larger cells do not make the walker taller.
    else if (status == WEND_OK && options->rules.walks && !options->rules.height &&
             options->scale == 0 && seems_too_large(&shape))
        status = doubt_units(level, &shape, options);
    *scale = (wend_scale){axes,        {cell, cell, cell}, .width = USUAL_CELL, .height = 1.75,
                          .step = 0.5, .drop = 3,          .slope = 45,         .open_air = true};
    return status;
}

/// The shape as it would be if the body were a person in metres.
static mesh_shape relative_to_body(mesh_shape shape, const wend_level_options *options) {
    const wend_rules rules = wend_floor_rules(options->rules, &(wend_rules){0});
    const double factor = PERSON_HEIGHT / wend_floor_body_height(&rules);
    shape.size = scaled(shape.size, factor);
    shape.height *= factor;
    shape.lowest_wall *= factor;
    return shape;
}

wend_status wend_floors_in_metres(wend_level *level, wend_floor_source *source, bool promises,
                                  const wend_level_options *options) {
    enum { LONGEST_LEVEL = 2500, SURVEYED_LEVEL = 250 };
    source->axes = options->up == WEND_UP_Z ? WEND_Z_UP : WEND_Y_UP;
    const mesh_shape shape = measure(&source->mesh, source->extent, source->axes);
    const mesh_shape relative = relative_to_body(shape, options);
    const double longest = longest_of(shape.size);
    wend_level_options lenient = *options;
    lenient.survey |= promises;
    wend_status status =
        !options->up && seems_z_up(&relative) ? doubt_up(level, &lenient) : WEND_OK;
    if (status != WEND_OK || options->scale != 0)
        return status;
    if (longest_of(relative.size) <= 2)
        return doubt_smallness(level, longest, &lenient);
    if (longest_of(relative.size) > LONGEST_LEVEL)
        status =
            wend_level_doubt(level, options,
                             "the model does not seem to be in metres: it is %g long; give "
                             "--scale 0.01 for centimetres, 0.0254 for inches, or 1 for metres",
                             longest);
    else if (seems_too_large(&relative) && promises)
        return doubt_units(level, &shape, &lenient);
    else if (seems_too_large(&relative))
        status = doubt_units(level, &shape, options);
    else
        return WEND_OK;
    // A larger body makes it quick to look at.
    source->body.body_height = fmax(PERSON_HEIGHT * longest / SURVEYED_LEVEL, PERSON_HEIGHT);
    return status;
}
