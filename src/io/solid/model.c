// Gathers a file's triangles and materials. Only a material that is given a cost gets a terrain of
// its own, since each border between terrains makes more polygons.
#include "io/solid/model.h"

enum { MOST_MATERIALS = 500, MOST_TRIANGLES = 1 << 26 };

void wend_model_release(wend_model *model) {
    wend_buffer_release(&model->corners);
    wend_buffer_release(&model->terrains);
}

/// Keeps as many whole letters as a terrain's name holds. A byte that is no letter becomes '?'.
static void shorten_name(const char *name, char kept[LEGEND_NAME_SIZE]) {
    size_t size = 0;
    while (*name) {
        uint32_t code = 0;
        const size_t length = wend_utf8_decode(name, &code);
        const bool is_letter = length > 0 && code >= ' ' && code != 0x7F;
        const size_t taken = is_letter ? length : 1;
        if (size + taken >= LEGEND_NAME_SIZE)
            break;
        memcpy(kept + size, is_letter ? name : "?", taken);
        size += taken;
        name += taken;
    }
    kept[size] = '\0';
    kept[wend_text_trimmed_size(kept, size)] = '\0';
}

wend_status wend_level_find_material(wend_level *level, const char *name,
                                     const wend_level_options *options, wend_material *material) {
    char kept[LEGEND_NAME_SIZE];
    shorten_name(name, kept);
    *material = NO_MATERIAL;
    if (!*kept)
        return WEND_OK;
    if (wend_has_cost(options, kept))
        material->terrain = (wend_terrain)wend_legend_index(&level->legend, kept);
    const size_t count = names_count(&level->layers);
    material->layer = (int32_t)wend_names_find(&level->layers, kept);
    if (material->layer >= 0 || count == MOST_MATERIALS)
        return WEND_OK;
    material->layer = (int32_t)count;
    return wend_level_add_layer(level, kept, 0, options->error);
}

static bool same_point(wend_vec a, wend_vec b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

wend_status wend_model_add_triangle(wend_model *model, const wend_vec corners[3],
                                    wend_error *error) {
    const wend_material material = model->material;
    // A scale of zero is how a scene hides a mesh.
    if (same_point(corners[0], corners[1]) && same_point(corners[0], corners[2]))
        return WEND_OK;
    if (model_triangle_count(model) == MOST_TRIANGLES)
        return wend_io_fail(error, WEND_ERROR_LIMIT, "there are more than %d triangles",
                            MOST_TRIANGLES);
    for (int i = 0; i < 3; i++)
        wend_extent_add(&model->extent, corners[i]);
    if (material.layer >= 0)
        ((wend_named *)(void *)model->level->layers.items.bytes)[material.layer].count++;
    const wend_status status =
        wend_buffer_append(&model->corners, corners, 3 * sizeof *corners, error);
    return status == WEND_OK ? wend_buffer_append(&model->terrains, &material.terrain, 1, error)
                             : status;
}

wend_mesh wend_model_mesh(const wend_model *model) {
    const int32_t count = (int32_t)model_triangle_count(model);
    return (wend_mesh){.vertices = model->corners.bytes,
                       .vertex_count = 3 * count,
                       .triangle_count = count,
                       .doubles = true,
                       .terrains = (const wend_terrain *)model->terrains.bytes};
}

wend_status wend_level_take_model(wend_level *level, const wend_model *model, bool promises,
                                  const wend_level_options *options) {
    wend_floor_source source = {.mesh = wend_model_mesh(model), .extent = model->extent};
    if (source.mesh.triangle_count == 0)
        return wend_io_fail(options->error, WEND_ERROR_FORMAT, "its faces have no size");
    const wend_status status = wend_floors_in_metres(level, &source, promises, options);
    return status == WEND_OK ? wend_level_build_floors(level, &source, options) : status;
}
