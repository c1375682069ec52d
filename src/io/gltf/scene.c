// Walks the nodes of a glTF scene, and puts each mesh where their transforms say. All the triangles
// are counted before any is made, so a small file that asks for too many is refused at once.
#include "io/gltf/gltf.h"

#include <stdlib.h>

enum { TRANSLATION, ROTATION, SCALE, PART_COUNT };

static const size_t part_widths[PART_COUNT] = {3, 4, 3};

typedef struct gltf_pose {
    double parts[PART_COUNT][4];
} gltf_pose;

static const gltf_pose unmoved = {{{0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}}};

typedef struct gltf_node {
    const json_t *json;    ///< NULL until the walk reaches it.
    gltf_matrix transform; ///< To the world.
    size_t mesh;           ///< GLTF_NONE if it has none that is used.
    size_t copies;
    const gltf_accessor *instances[PART_COUNT]; ///< From EXT_mesh_gpu_instancing.
} gltf_node;

typedef struct gltf_walk {
    gltf_file *file;
    gltf_node *nodes;
    size_t *queue, count; ///< The nodes that have been reached, with parents before children.
    double *mesh_sizes;   ///< In triangles, or 0 if not yet counted.
    double triangles;
} gltf_walk;

static gltf_matrix multiply(const gltf_matrix *outer, const gltf_matrix *inner) {
    gltf_matrix product;
    for (int i = 0; i < 3; i++)
        for (int k = 0; k < 4; k++)
            product.rows[i][k] =
                outer->rows[i][0] * inner->rows[0][k] + outer->rows[i][1] * inner->rows[1][k] +
                outer->rows[i][2] * inner->rows[2][k] + (k == 3 ? outer->rows[i][3] : 0);
    return product;
}

/// Scales, rotates and then translates. A quaternion is normalized, since files round theirs.
static gltf_matrix matrix_of(const gltf_pose *pose) {
    const double x = pose->parts[ROTATION][0];
    const double y = pose->parts[ROTATION][1];
    const double z = pose->parts[ROTATION][2];
    const double w = pose->parts[ROTATION][3];
    const double norm = x * x + y * y + z * z + w * w;
    const double s = norm > 0 ? 2 / norm : 0;
    gltf_matrix matrix = {{{1 - s * (y * y + z * z), s * (x * y - z * w), s * (x * z + y * w)},
                           {s * (x * y + z * w), 1 - s * (x * x + z * z), s * (y * z - x * w)},
                           {s * (x * z - y * w), s * (y * z + x * w), 1 - s * (x * x + y * y)}}};
    for (int i = 0; i < 3; i++) {
        for (int k = 0; k < 3; k++)
            matrix.rows[i][k] *= pose->parts[SCALE][k];
        matrix.rows[i][3] = pose->parts[TRANSLATION][i];
    }
    return matrix;
}

static bool read_transform(gltf_file *file, const json_t *node, gltf_matrix *matrix) {
    static const char *const keys[PART_COUNT] = {"translation", "rotation", "scale"};
    const json_t *given = json_object_get(node, "matrix");
    gltf_pose pose = unmoved;
    for (int i = 0; i < PART_COUNT; i++) {
        const json_t *part = json_object_get(node, keys[i]);
        if (part && given)
            return GLTF_FAIL(file, node, "a node cannot have both \"matrix\" and \"%s\"", keys[i]);
        if (part && !wend_json_numbers(file->json, part, keys[i], part_widths[i], part_widths[i],
                                       pose.parts[i]))
            return false;
    }
    *matrix = matrix_of(&pose);
    double columns[16];
    if (given && !wend_json_numbers(file->json, given, "a matrix", 16, 16, columns))
        return false;
    for (int i = 0; given && i < 3; i++)
        for (int k = 0; k < 4; k++)
            matrix->rows[i][k] = columns[4 * k + i];
    return true;
}

static bool read_instances(gltf_file *file, gltf_node *node) {
    static const char *const keys[PART_COUNT] = {"TRANSLATION", "ROTATION", "SCALE"};
    const json_t *attributes =
        json_object_get(gltf_extension(node->json, "EXT_mesh_gpu_instancing"), "attributes");
    bool counted = false;
    node->copies = 1;
    for (int i = 0; i < PART_COUNT; i++) {
        const json_t *value = json_object_get(attributes, keys[i]);
        if (!value)
            continue;
        node->instances[i] = wend_gltf_accessor(file, value, part_widths[i]);
        if (!node->instances[i])
            return false;
        if (counted && node->copies != node->instances[i]->dense.count)
            return GLTF_FAIL(file, attributes, "a node's instance attributes differ in count");
        node->copies = node->instances[i]->dense.count;
        counted = true;
    }
    return true;
}

static bool count_triangles(gltf_walk *walk, gltf_node *node) {
    gltf_file *file = walk->file;
    if (!wend_gltf_index(file, json_object_get(node->json, "mesh"), "meshes", &node->mesh))
        return false;
    if (node->mesh != GLTF_NONE && json_object_get(node->json, "skin")) {
        file->skinned++;
        node->mesh = GLTF_NONE;
    }
    if (node->mesh == GLTF_NONE)
        return true;
    double *size = &walk->mesh_sizes[node->mesh];
    if (!read_instances(file, node) ||
        (*size == 0 && !wend_gltf_count_mesh(file, gltf_item(file, "meshes", node->mesh), size)))
        return false;
    walk->triangles += *size * fmax((double)node->copies, 1);
    return walk->triangles <= GLTF_MAX_TRIANGLES ||
           wend_json_check(file->json, NULL,
                           wend_io_fail(file->json->error, WEND_ERROR_LIMIT,
                                        "the scene has more than %d triangles, with repeats",
                                        GLTF_MAX_TRIANGLES));
}

static bool reach_node(gltf_walk *walk, size_t index, const gltf_matrix *parent) {
    gltf_node *node = &walk->nodes[index];
    gltf_matrix local;
    if (node->json)
        return GLTF_FAIL(walk->file, node->json,
                         "node %zu is within itself or has two parents; the nodes must form trees",
                         index);
    node->json = gltf_item(walk->file, "nodes", index);
    walk->queue[walk->count++] = index;
    if (!read_transform(walk->file, node->json, &local))
        return false;
    node->transform = multiply(parent, &local);
    return count_triangles(walk, node);
}

static bool reach_listed(gltf_walk *walk, const json_t *owner, const char *key,
                         const gltf_matrix *parent) {
    const json_t *list;
    bool good = wend_gltf_list(walk->file, owner, key, &list);
    for (size_t i = 0, index = 0; good && i < json_array_size(list); i++)
        good = wend_gltf_index(walk->file, json_array_get(list, i), "nodes", &index) &&
               reach_node(walk, index, parent);
    return good;
}

/// For a file with no scene: every node that is no other's child.
static bool reach_roots(gltf_walk *walk, const gltf_matrix *world) {
    gltf_file *file = walk->file;
    const json_t *nodes = gltf_list(file, "nodes");
    bool *is_child = wend_gltf_table(file, "nodes", sizeof *is_child);
    bool good = is_child != NULL;
    for (size_t i = 0; good && i < json_array_size(nodes); i++) {
        const json_t *children = json_object_get(json_array_get(nodes, i), "children");
        for (size_t k = 0, index = 0; good && k < json_array_size(children); k++) {
            good = wend_gltf_index(file, json_array_get(children, k), "nodes", &index);
            if (good)
                is_child[index] = true;
        }
    }
    for (size_t i = 0; good && i < json_array_size(nodes); i++)
        good = is_child[i] || reach_node(walk, i, world);
    free(is_child);
    return good;
}

/// The option `level` gives a scene's name or number. Sets `scene` to NULL if the file has none.
static bool choose_scene(gltf_file *file, const json_t **scene) {
    const char *wanted = file->options->level;
    const size_t count = json_array_size(gltf_list(file, "scenes"));
    size_t index = GLTF_NONE;
    if (!wanted && !wend_gltf_index(file, gltf_list(file, "scene"), "scenes", &index))
        return false;
    for (size_t i = count; wanted && i-- > 0;) {
        char number[24];
        snprintf(number, sizeof number, "%zu", i);
        const char *name = json_string_value(json_object_get(gltf_item(file, "scenes", i), "name"));
        index = strcmp(wanted, number) == 0 || (name && strcmp(wanted, name) == 0) ? i : index;
    }
    if (wanted && index == GLTF_NONE)
        return wend_json_check(file->json, NULL,
                               wend_io_fail(file->json->error, WEND_ERROR_NOT_FOUND,
                                            "no scene has the name or number '%.100s'; there are "
                                            "%zu, counted from 0",
                                            wanted, count));
    index = index == GLTF_NONE ? 0 : index;
    *scene = gltf_item(file, "scenes", index);
    return count < 2 ||
           wend_json_check(file->json, NULL,
                           wend_level_add_note(file->level, false, file->json->error,
                                               "this is scene %zu of 0 to %zu; --level chooses one",
                                               index, count - 1));
}

static bool add_node(gltf_file *file, const gltf_node *node) {
    enum { BATCH = 64 };
    gltf_matrix transforms[BATCH];
    bool good = true;
    for (size_t i = 0; good && i < node->copies; i++) {
        gltf_pose pose = unmoved;
        for (int part = 0; part < PART_COUNT; part++)
            if (node->instances[part])
                wend_gltf_element(node->instances[part], i, pose.parts[part]);
        const gltf_matrix local = matrix_of(&pose);
        transforms[i % BATCH] = multiply(&node->transform, &local);
        if (i % BATCH == BATCH - 1 || i + 1 == node->copies)
            good = wend_gltf_add_mesh(file, node->json, gltf_item(file, "meshes", node->mesh),
                                      transforms, i % BATCH + 1);
    }
    return good;
}

bool wend_gltf_add_scene(gltf_file *file) {
    const double scale = scale_factor(file->options);
    const gltf_matrix world = {{{scale, 0, 0, 0}, {0, scale, 0, 0}, {0, 0, scale, 0}}};
    const json_t *scene = NULL;
    gltf_walk walk = {file, .nodes = wend_gltf_table(file, "nodes", sizeof *walk.nodes)};
    walk.queue = walk.nodes ? wend_gltf_table(file, "nodes", sizeof *walk.queue) : NULL;
    walk.mesh_sizes = walk.queue ? wend_gltf_table(file, "meshes", sizeof(double)) : NULL;
    bool good = walk.mesh_sizes && choose_scene(file, &scene) &&
                (scene ? reach_listed(&walk, scene, "nodes", &world) : reach_roots(&walk, &world));
    for (size_t i = 0; good && i < walk.count; i++) {
        const gltf_node *node = &walk.nodes[walk.queue[i]];
        good = reach_listed(&walk, node->json, "children", &node->transform);
    }
    for (size_t i = 0; good && i < walk.count; i++)
        good = add_node(file, &walk.nodes[walk.queue[i]]);
    free(walk.nodes);
    free(walk.queue);
    free(walk.mesh_sizes);
    return good;
}
