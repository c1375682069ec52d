// Turns the primitives of a glTF mesh into triangles in the world.
#include "io/gltf/gltf.h"

enum { MODE_TRIANGLES = 4, MODE_STRIP, MODE_FAN };
enum { MOST_WEIGHTS = 1024, MOST_MORPHS = 8 };

/// The morph targets whose weights are not zero.
typedef struct gltf_morphs {
    size_t count, targets[MOST_MORPHS];
    double weights[MOST_MORPHS];
} gltf_morphs;

typedef struct gltf_primitive {
    const json_t *json;
    const gltf_accessor *positions, *indices;
    size_t mode, triangle_count;
    const gltf_morphs *morphs;
    const gltf_accessor *shifts[MOST_MORPHS]; ///< NULL for a target that moves no position.
} gltf_primitive;

/// Points, lines and a primitive with no positions get no triangles.
static bool open_primitive(gltf_file *file, const json_t *json, gltf_primitive *primitive) {
    const json_t *attributes = json_object_get(json, "attributes");
    const json_t *positions = json_object_get(attributes, "POSITION");
    const json_t *indices = json_object_get(json, "indices");
    *primitive = (gltf_primitive){json, .mode = MODE_TRIANGLES};
    if (!json_is_object(attributes))
        return GLTF_FAIL(file, json, "a primitive is an object with \"attributes\"");
    if (!wend_gltf_size(file, json, "mode", &primitive->mode))
        return false;
    if (primitive->mode > MODE_FAN)
        return GLTF_FAIL(file, json, "a primitive's \"mode\" is from 0 to 6");
    if (!positions || primitive->mode < MODE_TRIANGLES)
        return true;
    primitive->positions = wend_gltf_accessor(file, positions, 3);
    if (primitive->positions && indices)
        primitive->indices = wend_gltf_accessor(file, indices, 1);
    if (!primitive->positions || (indices && !primitive->indices))
        return false;
    if (indices && !wend_gltf_holds_indices(primitive->indices))
        return GLTF_FAIL(file, indices, "a primitive's indices must be unsigned integers");
    if (!primitive->positions->dense.bytes && gltf_extension(json, "KHR_draco_mesh_compression"))
        return wend_gltf_refuse_extension(file, json, "KHR_draco_mesh_compression");
    const size_t count = (indices ? primitive->indices : primitive->positions)->dense.count;
    if (primitive->mode == MODE_TRIANGLES && count % 3 != 0)
        return GLTF_FAIL(file, json, "a list of triangles cannot have %zu corners", count);
    primitive->triangle_count = primitive->mode == MODE_TRIANGLES ? count / 3
                                : count > 2                       ? count - 2
                                                                  : 0;
    return true;
}

bool wend_gltf_count_mesh(gltf_file *file, const json_t *mesh, double *count) {
    const json_t *primitives;
    if (!wend_gltf_list(file, mesh, "primitives", &primitives))
        return false;
    *count = json_array_size(primitives) == 0;
    for (size_t i = 0; i < json_array_size(primitives); i++) {
        gltf_primitive primitive;
        if (!open_primitive(file, json_array_get(primitives, i), &primitive))
            return false;
        *count += fmax((double)primitive.triangle_count, 1);
    }
    return true;
}

static bool read_weights(gltf_file *file, const json_t *owner, gltf_morphs *morphs) {
    const json_t *weights;
    if (!wend_gltf_list(file, owner, "weights", &weights))
        return false;
    for (size_t i = 0; i < json_array_size(weights); i++) {
        const json_t *weight = json_array_get(weights, i);
        const bool counts = json_number_value(weight) != 0;
        if (!json_is_number(weight) || i == MOST_WEIGHTS ||
            (counts && morphs->count == MOST_MORPHS))
            return GLTF_FAIL(
                file, weights,
                "\"weights\" must be at most %d numbers, with at most %d that are not 0",
                MOST_WEIGHTS, MOST_MORPHS);
        if (counts) {
            morphs->targets[morphs->count] = i;
            morphs->weights[morphs->count++] = json_number_value(weight);
        }
    }
    return true;
}

static bool open_morphs(gltf_file *file, const gltf_morphs *morphs, gltf_primitive *primitive) {
    const json_t *targets = json_object_get(primitive->json, "targets");
    primitive->morphs = morphs;
    for (size_t i = 0; i < morphs->count; i++) {
        const json_t *shifts =
            json_object_get(json_array_get(targets, morphs->targets[i]), "POSITION");
        if (!shifts)
            continue;
        primitive->shifts[i] = wend_gltf_accessor(file, shifts, 3);
        if (!primitive->shifts[i])
            return false;
        if (primitive->shifts[i]->dense.count != primitive->positions->dense.count)
            return GLTF_FAIL(file, shifts,
                             "a morph target must have as many positions as its primitive");
    }
    return true;
}

/// Which of a primitive's indices, or else of its vertices, is a corner of a triangle.
static size_t corner_of(size_t mode, size_t triangle, size_t corner) {
    if (mode == MODE_TRIANGLES)
        return 3 * triangle + corner;
    if (mode == MODE_FAN)
        return corner == 2 ? 0 : triangle + 1 + corner;
    return triangle + (triangle % 2 && corner ? 3 - corner : corner);
}

static bool place_corner(gltf_file *file, const gltf_primitive *primitive, size_t index,
                         const gltf_matrix *transform, wend_vec *corner) {
    double at[3];
    if (primitive->indices) {
        wend_gltf_element(primitive->indices, index, at);
        index = (size_t)at[0];
    }
    if (index >= primitive->positions->dense.count)
        return GLTF_FAIL(file, primitive->json, "the primitive uses vertex %zu, but has only %zu",
                         index, primitive->positions->dense.count);
    wend_gltf_element(primitive->positions, index, at);
    for (size_t i = 0; i < primitive->morphs->count; i++) {
        double shift[3] = {0};
        if (primitive->shifts[i])
            wend_gltf_element(primitive->shifts[i], index, shift);
        for (int axis = 0; axis < 3; axis++)
            at[axis] += primitive->morphs->weights[i] * shift[axis];
    }
    double world[3];
    for (int axis = 0; axis < 3; axis++) {
        const double *row = transform->rows[axis];
        world[axis] = row[0] * at[0] + row[1] * at[1] + row[2] * at[2] + row[3];
    }
    *corner = (wend_vec){world[0], world[1], world[2]};
    return isfinite(world[0] + world[1] + world[2]) ||
           GLTF_FAIL(file, primitive->json, "vertex %zu is not at a finite position", index);
}

static bool mirrors(const gltf_matrix *transform) {
    const double(*m)[4] = transform->rows;
    return m[0][0] * (m[1][1] * m[2][2] - m[1][2] * m[2][1]) -
               m[0][1] * (m[1][0] * m[2][2] - m[1][2] * m[2][0]) +
               m[0][2] * (m[1][0] * m[2][1] - m[1][1] * m[2][0]) <
           0;
}

static bool add_triangles(gltf_file *file, const gltf_primitive *primitive,
                          const gltf_matrix *transform) {
    // A mirror turns the winding round, and the front must stay the front.
    const bool mirrored = mirrors(transform);
    for (size_t i = 0; i < primitive->triangle_count; i++) {
        wend_vec corners[3] = {{0}};
        for (size_t k = 0; k < 3; k++)
            if (!place_corner(file, primitive, corner_of(primitive->mode, i, k), transform,
                              &corners[mirrored ? 2 - k : k]))
                return false;
        if (!wend_json_check(file->json, NULL,
                             wend_model_add_triangle(&file->model, corners, file->json->error)))
            return false;
    }
    return true;
}

static bool use_material(gltf_file *file, const json_t *primitive) {
    size_t index = GLTF_NONE;
    if (!wend_gltf_index(file, json_object_get(primitive, "material"), "materials", &index))
        return false;
    // One more than the index, which is 0 for the default material.
    gltf_material *material = &file->materials[index + 1];
    const char *name =
        json_string_value(json_object_get(gltf_item(file, "materials", index), "name"));
    if (!material->is_known &&
        !wend_json_check(file->json, NULL,
                         wend_level_find_material(file->level, name ? name : "", file->options,
                                                  &material->meaning)))
        return false;
    material->is_known = true;
    file->model.material = material->meaning;
    return true;
}

bool wend_gltf_add_mesh(gltf_file *file, const json_t *node, const json_t *mesh,
                        const gltf_matrix *transforms, size_t count) {
    const json_t *primitives = json_object_get(mesh, "primitives");
    gltf_morphs morphs = {0};
    if (!read_weights(file, json_object_get(node, "weights") ? node : mesh, &morphs))
        return false;
    for (size_t i = 0; i < json_array_size(primitives); i++) {
        gltf_primitive primitive;
        if (!open_primitive(file, json_array_get(primitives, i), &primitive))
            return false;
        file->faceless += primitive.triangle_count == 0;
        if (primitive.triangle_count == 0)
            continue;
        if (!open_morphs(file, &morphs, &primitive) || !use_material(file, primitive.json))
            return false;
        for (size_t k = 0; k < count; k++)
            if (!add_triangles(file, &primitive, &transforms[k]))
                return false;
    }
    return true;
}
