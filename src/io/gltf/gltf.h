// What the parts of the glTF 2.0 reader share. It follows the Khronos Group's specification, and
// reads only what says where the triangles are.
#ifndef WEND_IO_GLTF_GLTF_H
#define WEND_IO_GLTF_GLTF_H

#include "io/base/file.h"
#include "io/json/json.h"
#include "io/reference.h"
#include "io/solid/model.h"

/// With every use of a mesh counted. A primitive counts as at least one.
enum { GLTF_MAX_TRIANGLES = 1 << 24 };

/// Stands for an index that the file leaves out.
#define GLTF_NONE SIZE_MAX

/// It is read when an accessor first needs it.
typedef struct gltf_buffer {
    bool is_read;
    size_t length; ///< As the JSON states it. The contents may be longer.
    wend_source source;
    wend_contents contents;
} gltf_buffer;

/// Elements within a buffer. With no bytes they are all zero.
typedef struct gltf_array {
    const uint8_t *bytes;
    size_t count, stride;
    int32_t component; ///< The specification's code for the type of their numbers.
} gltf_array;

/// All its elements have been checked to lie within their buffers.
typedef struct gltf_accessor {
    gltf_array dense, sparse_indices, sparse_values;
    size_t width; ///< How many numbers an element has, or 0 until it is opened.
    bool normalized;
} gltf_accessor;

/// An affine transform of column vectors: three rows, whose last column is the translation.
typedef struct gltf_matrix {
    double rows[3][4];
} gltf_matrix;

typedef struct gltf_material {
    bool is_known;
    wend_material meaning;
} gltf_material;

typedef struct gltf_file {
    wend_json *json;
    wend_level *level;
    const wend_level_options *options;
    const uint8_t *chunk; ///< A GLB's binary chunk, or NULL.
    size_t chunk_size;
    gltf_buffer *buffers;
    gltf_accessor *accessors;
    gltf_material *materials;
    uint64_t sparse_count; ///< The values of all the sparse accessors that are open.
    wend_model model;
    size_t skinned, faceless; ///< The nodes and the primitives that were left out.
} gltf_file;

// Each call that returns a bool or a pointer returns false or NULL after it has set the status of
// `json`.

#define GLTF_FAIL(file, value, ...) JSON_FAIL((file)->json, value, __VA_ARGS__)

static inline const json_t *gltf_list(const gltf_file *file, const char *name) {
    return json_object_get(file->json->root, name);
}

static inline const json_t *gltf_item(const gltf_file *file, const char *list, size_t index) {
    return json_array_get(gltf_list(file, list), index);
}

static inline const json_t *gltf_extension(const json_t *object, const char *name) {
    return json_object_get(json_object_get(object, "extensions"), name);
}

// gltf.c

bool wend_gltf_refuse_extension(gltf_file *file, const json_t *where, const char *name);

// values.c

/// Reads a whole number that fits 32 bits, and leaves `size` as it is if there is no such member.
bool wend_gltf_size(gltf_file *file, const json_t *object, const char *key, size_t *size);

/// Reads `value` as the index of an object in one of the root's lists. NULL gives GLTF_NONE.
bool wend_gltf_index(gltf_file *file, const json_t *value, const char *list, size_t *index);

/// Sets `list` to a member that must be a list, or to NULL if there is none.
bool wend_gltf_list(gltf_file *file, const json_t *object, const char *key, const json_t **list);

/// Allocates zeros for each item of one of the root's lists and for one more, to be freed with
/// free().
void *wend_gltf_table(gltf_file *file, const char *list, size_t size);

// buffer.c

/// Finds the bytes of a buffer view, and its stride or 0.
bool wend_gltf_view(gltf_file *file, size_t index, const uint8_t **bytes, size_t *size,
                    size_t *stride);

void wend_gltf_release_buffers(gltf_file *file);

// accessor.c

/// Opens the accessor whose index is `value`, which is not NULL. Its elements must have `width`
/// numbers.
const gltf_accessor *wend_gltf_accessor(gltf_file *file, const json_t *value, size_t width);

/// Whether its elements are unsigned integers.
bool wend_gltf_holds_indices(const gltf_accessor *accessor);

/// Writes the numbers of an element, whose index is below the count.
void wend_gltf_element(const gltf_accessor *accessor, size_t index, double *numbers);

// mesh.c

/// Counts a mesh's triangles, as GLTF_MAX_TRIANGLES does.
bool wend_gltf_count_mesh(gltf_file *file, const json_t *mesh, double *count);

/// Adds the triangles of a node's mesh to the model, once for each of `count` transforms.
bool wend_gltf_add_mesh(gltf_file *file, const json_t *node, const json_t *mesh,
                        const gltf_matrix *transforms, size_t count);

// scene.c

/// Adds the meshes of the scene that is to be shown.
bool wend_gltf_add_scene(gltf_file *file);

#endif
