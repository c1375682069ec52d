// Makes a navigation mesh with floors from a volume, out of the exposed faces of its solid cells.
// Faces in a row are joined. As in the volume, its bottom is ground, and ground costs what the cell
// above it does.
#include "io/solid/model.h"

enum { NO_FACE = -1 };

typedef struct voxel_scan {
    const wend_map *volume;
    int32_t min[3], max[3];
    bool is_solid[LEGEND_SIZE], is_ground[LEGEND_SIZE];
    wend_model model;
    wend_error *error;
} voxel_scan;

/// Under the volume is wall, and beside and over it is air.
static wend_terrain terrain_at(const voxel_scan *scan, const int32_t at[3]) {
    for (int axis = 2; axis >= 0; axis--)
        if (at[axis] < scan->min[axis] || at[axis] > scan->max[axis])
            return at[axis] < scan->min[axis] && axis == 2 ? WEND_WALL : WEND_FLOOR;
    return wend_map_terrain(scan->volume, wend_xyz(at[0], at[1], at[2]));
}

/// The terrain of the face on the low side of a cell along `axis`, or NO_FACE. Only the top of
/// something that can be stood on is not WEND_WALL.
static int32_t face_at(const voxel_scan *scan, const int32_t at[3], int axis) {
    int32_t before[3] = {at[0], at[1], at[2]};
    before[axis]--;
    const wend_terrain low = terrain_at(scan, before);
    const wend_terrain high = terrain_at(scan, at);
    if (scan->is_solid[low] == scan->is_solid[high])
        return NO_FACE;
    return axis == 2 && scan->is_ground[low] ? high : WEND_WALL;
}

/// The world position of a cell's lowest corner.
static wend_vec corner_at(const voxel_scan *scan, const int32_t at[3]) {
    const wend_vec a = wend_map_to_world(scan->volume, wend_xyz(at[0], at[1], at[2]));
    const wend_vec b = wend_map_to_world(scan->volume, wend_xyz(at[0] - 1, at[1] - 1, at[2] - 1));
    return (wend_vec){(a.x + b.x) / 2, (a.y + b.y) / 2, (a.z + b.z) / 2};
}

/// Adds a rectangle that is `length` cells along one axis and one cell across another.
static wend_status add_run(voxel_scan *scan, const int32_t first[3], int along, int across,
                           int32_t length) {
    wend_vec corners[5];
    for (int i = 0; i < 5; i++) {
        int32_t at[3] = {first[0], first[1], first[2]};
        at[along] += i == 1 || i == 2 ? length : 0;
        at[across] += i == 2 || i == 3;
        corners[i] = corner_at(scan, at);
    }
    const wend_status status = wend_model_add_triangle(&scan->model, corners, scan->error);
    return status == WEND_OK ? wend_model_add_triangle(&scan->model, corners + 2, scan->error)
                             : status;
}

static wend_status add_faces(voxel_scan *scan, int axis) {
    const int along = axis == 0;
    const int across = axis == 2 ? 1 : 2;
    wend_status status = WEND_OK;
    int32_t at[3];
    for (at[axis] = scan->min[axis]; at[axis] <= scan->max[axis] + 1; at[axis]++) {
        for (at[across] = scan->min[across]; at[across] <= scan->max[across]; at[across]++) {
            for (at[along] = scan->min[along]; at[along] <= scan->max[along];) {
                const int32_t first[3] = {at[0], at[1], at[2]};
                const int32_t face = face_at(scan, at, axis);
                while (++at[along] <= scan->max[along] && face_at(scan, at, axis) == face)
                    continue;
                scan->model.material.terrain = (wend_terrain)face;
                if (face != NO_FACE)
                    status = add_run(scan, first, along, across, at[along] - first[along]);
                if (status != WEND_OK)
                    return status;
            }
        }
    }
    return status;
}

static wend_status warn_of_high_cells(wend_level *level, double cell, wend_error *error) {
    wend_rules rules;
    wend_mover_rules(wend_map_default_mover(level->map), &rules);
    return cell <= rules.max_climb || rules.max_climb == WEND_NEVER
               ? WEND_OK
               : wend_level_add_note(level, true, error,
                                     "a voxel is %g high, and the body steps up only %g; give "
                                     "--scale, or --step and --height, or --jump-height",
                                     cell, rules.max_climb);
}

wend_status wend_level_floor_volume(wend_level *level, const wend_map *volume,
                                    const wend_level_options *options) {
    const wend_box box = wend_map_bounds(volume);
    const wend_mover *mover = wend_map_default_mover(volume);
    wend_grid_options layout;
    wend_map_layout(volume, &layout);
    voxel_scan scan = {.volume = volume,
                       .min = {box.min.x, box.min.y, box.min.z},
                       .max = {box.max.x, box.max.y, box.max.z},
                       .model = wend_model_for(level),
                       .error = options->error};
    const int32_t nothing = wend_legend_index(&level->legend, "void");
    for (int32_t i = 0; i < LEGEND_SIZE; i++) {
        scan.is_solid[i] = wend_mover_terrain_cost(mover, (wend_terrain)i) == WEND_IMPASSABLE;
        scan.is_ground[i] = scan.is_solid[i] && i != WEND_LAVA && i != nothing;
    }
    wend_status status = WEND_OK;
    for (int axis = 0; axis < 3 && status == WEND_OK; axis++)
        status = add_faces(&scan, axis);
    // The frame has done its work, in placing the cells.
    wend_level_options own = *options;
    own.frame = (wend_frame){0};
    own.one_sided = false;
    const wend_floor_source source = {wend_model_mesh(&scan.model), scan.model.extent,
                                      .axes = layout.frame.axes};
    if (status == WEND_OK)
        status = wend_level_build_floors(level, &source, &own);
    wend_model_release(&scan.model);
    return status == WEND_OK ? warn_of_high_cells(level, layout.frame.cell_size.z, options->error)
                             : status;
}
