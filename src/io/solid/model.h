// A model is the triangles of a file, each with the terrain of its material, on their way to a
// navigation mesh with floors.
#ifndef WEND_IO_SOLID_MODEL_H
#define WEND_IO_SOLID_MODEL_H

#include "io/solid/solid.h"

typedef struct wend_material {
    wend_terrain terrain;
    int32_t layer; ///< Among the level's layers, which list the materials; or -1.
} wend_material;

#define NO_MATERIAL ((wend_material){WEND_FLOOR, -1})

typedef struct wend_model {
    wend_level *level;
    wend_buffer corners;  ///< Three wend_vec for each triangle.
    wend_buffer terrains; ///< One for each triangle.
    wend_extent extent;
    wend_material material; ///< Of the triangles that are added next.
} wend_model;

/// An empty model, to be freed with wend_model_release().
static inline wend_model wend_model_for(wend_level *level) {
    return (wend_model){.level = level, .extent = NO_EXTENT, .material = NO_MATERIAL};
}

static inline size_t model_triangle_count(const wend_model *model) {
    return model->terrains.size;
}

void wend_model_release(wend_model *model);

/// Lists a material in the level. It is plain floor unless the options give its name a cost.
wend_status wend_level_find_material(wend_level *level, const char *name,
                                     const wend_level_options *options, wend_material *material);

/// Adds a triangle with finite corners, unless they are all one point, and counts it in the level.
wend_status wend_model_add_triangle(wend_model *model, const wend_vec corners[3],
                                    wend_error *error);

/// Valid until the model changes.
wend_mesh wend_model_mesh(const wend_model *model);

/// Builds the level's floors from a model that is meant to be in metres with y up. If its format
/// `promises` that, a shape that suggests otherwise gets a warning in place of a refusal.
wend_status wend_level_take_model(wend_level *level, const wend_model *model, bool promises,
                                  const wend_level_options *options);

#endif
