// Makes a volume of a MagicaVoxel scene: walks its graph, and puts each model where that says.
#include "io/solid/vox.h"

#include <stdlib.h>

enum { MAX_DEPTH = 256, MAX_VISITS = 1 << 20, MAX_VOXELS = 1 << 27, MODELS_NOTED = 100 };

typedef struct vox_copy {
    const vox_model *model;
    vox_pose pose;
} vox_copy;

typedef struct vox_scene {
    vox_file file;
    wend_error *error;
    wend_axes axes; ///< The file's.
    wend_buffer copies;
    int64_t visits, voxels, hidden;
} vox_scene;

static int compare_ids(const void *first, const void *second) {
    const uint32_t a = *(const uint32_t *)first;
    const uint32_t b = *(const uint32_t *)second;
    return (a > b) - (a < b);
}

static void sort_by_id(wend_buffer *items, size_t size) {
    if (items->size)
        qsort(items->bytes, items->size / size, size, compare_ids);
}

static void *find_id(const wend_buffer *items, size_t size, uint32_t id) {
    return items->size ? bsearch(&id, items->bytes, items->size / size, size, compare_ids) : NULL;
}

static const vox_model *model_at(const vox_file *file, size_t index) {
    return index < file->models.size / sizeof(vox_model)
               ? (const vox_model *)(const void *)file->models.bytes + index
               : NULL;
}

static vox_pose compose(const vox_pose *outer, const vox_pose *inner) {
    vox_pose pose;
    for (int32_t i = 0; i < 3; i++) {
        const int32_t from = outer->axis[i];
        pose.axis[i] = inner->axis[from];
        pose.sign[i] = outer->sign[i] * inner->sign[from];
        pose.shift[i] = outer->sign[i] * inner->shift[from] + outer->shift[i];
    }
    return pose;
}

/// A model turns about the corner of its voxels that is at half its size, rounded down.
static int64_t placed(const vox_copy *copy, int32_t axis, int32_t coordinate) {
    const int32_t offset = coordinate - copy->model->size[copy->pose.axis[axis]] / 2;
    return copy->pose.shift[axis] + (copy->pose.sign[axis] > 0 ? offset : -offset - 1);
}

static wend_status add_copy(vox_scene *scene, uint32_t index, vox_pose pose) {
    const vox_copy copy = {model_at(&scene->file, index), pose};
    if (!copy.model || !copy.model->voxels)
        return wend_io_fail(scene->error, WEND_ERROR_FORMAT,
                            "the scene uses model %u, whose voxels are not in the file", index);
    scene->voxels += copy.model->count;
    if (scene->voxels > MAX_VOXELS)
        return wend_io_fail(scene->error, WEND_ERROR_LIMIT, "the scene has more than %d voxels",
                            MAX_VOXELS);
    return wend_buffer_append(&scene->copies, &copy, sizeof copy, scene->error);
}

// NOLINTNEXTLINE(misc-no-recursion): MAX_DEPTH bounds it.
static wend_status walk(vox_scene *scene, uint32_t id, const vox_pose *outer, int32_t depth) {
    vox_node *node = find_id(&scene->file.nodes, sizeof *node, id);
    if (!node || node->entered)
        return wend_io_fail(scene->error, WEND_ERROR_FORMAT,
                            node ? "the scene is circular: node %u is within itself"
                                 : "the scene uses node %u, which is not in the file",
                            id);
    if (depth == MAX_DEPTH || ++scene->visits > MAX_VISITS)
        return wend_io_fail(scene->error, WEND_ERROR_LIMIT,
                            depth == MAX_DEPTH ? "the scene's nodes are more than %d deep"
                                               : "the scene has more than %d nodes, with repeats",
                            depth == MAX_DEPTH ? MAX_DEPTH : MAX_VISITS);
    if (node->hidden || find_id(&scene->file.hidden_layers, sizeof node->layer, node->layer)) {
        scene->hidden++;
        return WEND_OK;
    }
    const vox_pose pose = compose(outer, &node->pose);
    wend_status status = WEND_OK;
    node->entered = true;
    for (size_t i = 0; i < node->child_count && status == WEND_OK; i++) {
        const uint32_t child = little_u32(node->children + 4 * i);
        status =
            node->is_shape ? add_copy(scene, child, pose) : walk(scene, child, &pose, depth + 1);
    }
    node->entered = false;
    return status;
}

static wend_status gather_copies(vox_scene *scene) {
    vox_file *file = &scene->file;
    vox_pose pose =
        scene->axes == WEND_Y_UP ? (vox_pose){{0, 2, 1}, {1, 1, 1}, {0, 0, 0}} : VOX_UNMOVED;
    if (file->nodes.size == 0) {
        // Before there were scenes, further models were the frames of an animation.
        file->animated = model_at(file, 1) != NULL;
        for (int32_t i = 0; i < 3; i++)
            pose.shift[i] = model_at(file, 0)->size[pose.axis[i]] / 2;
        return add_copy(scene, 0, pose);
    }
    sort_by_id(&file->nodes, sizeof(vox_node));
    sort_by_id(&file->hidden_layers, sizeof(uint32_t));
    const vox_node *nodes = (const vox_node *)(const void *)file->nodes.bytes;
    for (size_t i = 1; i < file->nodes.size / sizeof *nodes; i++)
        if (nodes[i].id == nodes[i - 1].id)
            return wend_io_fail(scene->error, WEND_ERROR_FORMAT, "two nodes have the number %u",
                                nodes[i].id);
    const wend_status status = walk(scene, 0, &pose, 0);
    return status == WEND_OK && scene->copies.size == 0
               ? wend_io_fail(scene->error, WEND_ERROR_FORMAT, "the scene shows no model%s",
                              scene->hidden ? ": all are hidden" : "")
               : status;
}

static wend_vec corner_of(const int64_t low[3]) {
    return (wend_vec){(double)low[0], (double)low[1], (double)low[2]};
}

/// Scales the cells, and puts the volume where the editor has it unless the options place it.
static wend_frame fit_frame(const wend_level_options *options, wend_vec low) {
    wend_frame frame = options->frame;
    const wend_vec given = frame.cell_size;
    const double x = given.x != 0 ? given.x : 1;
    const wend_vec cell =
        scaled((wend_vec){x, given.y != 0 ? given.y : x, given.z != 0 ? given.z : x},
               scale_factor(options));
    const wend_axes axes = options->up == WEND_UP_Y ? WEND_Y_UP : WEND_Z_UP;
    frame.cell_size = options->scale != 0 ? cell : given;
    frame.axes = frame.axes ? frame.axes : axes;
    if (frame.origin.x == 0 && frame.origin.y == 0 && frame.origin.z == 0 && !frame.centered &&
        !frame.flip_rows && frame.axes == axes)
        frame.origin = swap_axes(axes, (wend_vec){low.x * cell.x, low.y * cell.y, low.z * cell.z});
    return frame;
}

/// Starts the volume round the models, and sets `low` to its corner in the editor's world, with z
/// up.
static wend_status start_volume(const vox_copy *copies, size_t count, wend_level *level,
                                wend_level_options options, int64_t low[3]) {
    int64_t size[3];
    for (int32_t axis = 0; axis < 3; axis++) {
        int64_t high = INT64_MIN;
        low[axis] = INT64_MAX;
        for (size_t i = 0; i < 2 * count; i++) {
            const vox_copy *copy = &copies[i / 2];
            const int64_t end =
                placed(copy, axis, i % 2 ? copy->model->size[copy->pose.axis[axis]] - 1 : 0);
            low[axis] = end < low[axis] ? end : low[axis];
            high = end > high ? end : high;
        }
        size[axis] = high - low[axis] + 1;
        if (size[axis] > WEND_VOLUME_MAX_SIDE)
            return wend_io_fail(options.error, WEND_ERROR_LIMIT,
                                "the scene is %lld voxels long: the limit is %d",
                                (long long)size[axis], WEND_VOLUME_MAX_SIDE);
    }
    options.frame = fit_frame(&options, corner_of(low));
    return wend_level_start_volume(level, wend_xyz(0, 0, 0),
                                   wend_xyz((int32_t)size[0], (int32_t)size[1], (int32_t)size[2]),
                                   &options);
}

static wend_status draw(const vox_copy *copy, const int64_t low[3], const wend_terrain *terrains,
                        wend_level *level) {
    wend_status status = WEND_OK;
    for (size_t i = 0; i < copy->model->count && status == WEND_OK; i++) {
        const uint8_t *voxel = copy->model->voxels + 4 * i;
        int32_t at[3];
        for (int32_t axis = 0; axis < 3; axis++)
            at[axis] = (int32_t)(placed(copy, axis, voxel[copy->pose.axis[axis]]) - low[axis]);
        const wend_place place = wend_xyz(at[0], at[1], at[2]);
        level->legend.entries[wend_map_terrain(level->map, place)].cells--;
        level->legend.entries[terrains[voxel[3]]].cells++;
        status = wend_map_set_terrain(level->map, place, terrains[voxel[3]]);
    }
    return status;
}

static wend_status add_notes(const vox_scene *scene, const int64_t low[3], wend_level *level) {
    wend_error *error = scene->error;
    const wend_vec corner = swap_axes(scene->axes, corner_of(low));
    const size_t models = scene->file.models.size / sizeof(vox_model);
    wend_status status = wend_level_add_note(
        level, scene->voxels == 0, error,
        scene->voxels ? "every voxel is a wall, unless --cost names its number in the palette"
                      : "nothing blocks: the models have no voxels");
    if (status == WEND_OK)
        status = wend_level_add_note(
            level, false, error,
            "models: %zu, placed: %zu; cell 0,0,0 is the editor's %.0f,%.0f,%.0f", models,
            scene->copies.size / sizeof(vox_copy), corner.x, corner.y, corner.z);
    if (status == WEND_OK && scene->hidden)
        status = wend_level_add_note(level, true, error, "hidden objects are left out: %lld",
                                     (long long)scene->hidden);
    if (status == WEND_OK && scene->file.animated)
        status = wend_level_add_note(level, true, error,
                                     "only the first frame of the animation is read");
    for (size_t i = 0; i < models && i < MODELS_NOTED && status == WEND_OK; i++) {
        const vox_model *model = model_at(&scene->file, i);
        status = wend_level_add_note(level, false, error, "model %zu: %d x %d x %d, %u voxels", i,
                                     model->size[0], model->size[1], model->size[2], model->count);
    }
    return status;
}

static wend_status build(const vox_scene *scene, wend_level *level,
                         const wend_level_options *options) {
    const vox_copy *copies = (const vox_copy *)(const void *)scene->copies.bytes;
    const size_t count = scene->copies.size / sizeof *copies;
    const uint8_t *order = scene->file.palette_order;
    wend_terrain terrains[256];
    memset(terrains, WEND_WALL, sizeof terrains);
    // The editor numbers the places of its palette from 1, and the last is the empty colour 0.
    for (int32_t place = 0; place < 256; place++) {
        const uint8_t shown = (uint8_t)(place + 1);
        char name[12];
        snprintf(name, sizeof name, "%d", shown);
        const int32_t given = wend_legend_index(&level->legend, name);
        if (given >= 0)
            terrains[order ? order[place] : shown] = (wend_terrain)given;
    }
    int64_t low[3] = {0};
    wend_status status = start_volume(copies, count, level, *options, low);
    for (size_t i = 0; i < count && status == WEND_OK; i++)
        status = wend_level_check(level, draw(&copies[i], low, terrains, level), scene->error);
    return status == WEND_OK ? add_notes(scene, low, level) : status;
}

static wend_status read_scene(const uint8_t *bytes, size_t size, wend_level *level,
                              const wend_level_options *options) {
    vox_scene scene = {.error = options->error,
                       .axes = options->up == WEND_UP_Y ? WEND_Y_UP : WEND_Z_UP};
    wend_status status = wend_vox_read_chunks(bytes, size, &scene.file, scene.error);
    if (status == WEND_OK)
        status = gather_copies(&scene);
    if (status == WEND_OK)
        status = build(&scene, level, options);
    wend_buffer_release(&scene.file.models);
    wend_buffer_release(&scene.file.nodes);
    wend_buffer_release(&scene.file.hidden_layers);
    wend_buffer_release(&scene.copies);
    return status;
}

wend_status wend_read_vox(wend_text *text, wend_level *level, const wend_level_options *options) {
    return wend_read_binary(read_scene, text, level, options);
}
