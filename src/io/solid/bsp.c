// Opens a Quake 2 level: finds its lumps, checks all that they say of each other, and has the
// map made from its brushes and entities.
#include "io/solid/bsp.h"

#include <stdlib.h>

enum { VERSION = 38, LUMP_COUNT = 19, HEADER_SIZE = 8 + 8 * LUMP_COUNT };

static wend_status check_header(const uint8_t *bytes, size_t size, wend_error *error) {
    const char *other = NULL;
    if (size >= 8 && memcmp(bytes, "IBSP", 4) != 0)
        other = bytes[0] == 'V'   ? "a Source engine level"
                : bytes[0] == 'Q' ? "a Quake 2 level in the extended format QBSP"
                                  : "a Quake 1 or Half-Life level";
    else if (size >= 8 && little_u32(bytes + 4) != VERSION)
        other = little_u32(bytes + 4) == 46 ? "a Quake 3 level" : "another version of IBSP";
    if (other)
        return wend_io_fail(error, WEND_ERROR_FORMAT,
                            "this is %s; only Quake 2's IBSP 38 is read, so export it as OBJ",
                            other);
    return size < HEADER_SIZE ? wend_io_fail(error, WEND_ERROR_FORMAT, "this BSP file is cut off")
                              : WEND_OK;
}

static wend_status find_lumps(const uint8_t *bytes, size_t size, bsp_file *file,
                              wend_error *error) {
    const struct {
        bsp_lump *lump;
        const char *name;
        size_t number, size;
    } lumps[] = {
        {&file->entities, "entities", 0, 1},  {&file->planes, "planes", 1, 20},
        {&file->vertices, "vertices", 2, 12}, {&file->nodes, "nodes", 4, 28},
        {&file->textures, "textures", 5, 76}, {&file->faces, "faces", 6, 20},
        {&file->leaves, "leaves", 8, 28},     {&file->leaf_brushes, "leaf brushes", 10, 2},
        {&file->models, "models", 13, 48},    {&file->brushes, "brushes", 14, 12},
        {&file->sides, "brush sides", 15, 4},
    };
    for (size_t i = 0; i < sizeof lumps / sizeof *lumps; i++) {
        const size_t offset = little_u32(bytes + 8 + 8 * lumps[i].number);
        const size_t length = little_u32(bytes + 12 + 8 * lumps[i].number);
        if (offset > size || length > size - offset)
            return wend_io_fail(error, WEND_ERROR_FORMAT, "this BSP file is cut off within its %s",
                                lumps[i].name);
        if (length % lumps[i].size != 0)
            return wend_io_fail(error, WEND_ERROR_FORMAT,
                                "its %s take %zu bytes, which is not a multiple of %zu",
                                lumps[i].name, length, lumps[i].size);
        *lumps[i].lump = (bsp_lump){bytes + offset, length / lumps[i].size, lumps[i].size};
    }
    return WEND_OK;
}

static wend_status fail_record(wend_error *error, const char *kind, size_t index,
                               const char *fault) {
    return wend_io_fail(error, WEND_ERROR_FORMAT, "%s %zu %s", kind, index, fault);
}

static bool is_finite(wend_vec v) {
    return isfinite(v.x + v.y + v.z);
}

static wend_status check_records(const bsp_file *file, wend_error *error) {
    for (size_t i = 0; i < file->planes.count; i++) {
        const bsp_plane plane = bsp_plane_at(file, i);
        if (!is_finite(plane.normal) || !isfinite(plane.distance))
            return fail_record(error, "plane", i, "is not finite");
    }
    for (size_t i = 0; i < file->sides.count; i++)
        if (little_u16(bsp_record(&file->sides, i)) >= file->planes.count)
            return fail_record(error, "brush side", i, "uses a plane that is not in the file");
    uint64_t sides = 0;
    for (size_t i = 0; i < file->brushes.count; i++) {
        const uint8_t *brush = bsp_record(&file->brushes, i);
        const uint64_t count = little_u32(brush + BRUSH_SIDE_COUNT);
        sides += count;
        if (little_u32(brush) + count > file->sides.count || sides > file->sides.count)
            return fail_record(error, "brush", i, "uses sides that are not in the file");
    }
    for (size_t i = 0; i < file->leaf_brushes.count; i++)
        if (little_u16(bsp_record(&file->leaf_brushes, i)) >= file->brushes.count)
            return fail_record(error, "leaf brush", i, "is not in the file");
    for (size_t i = 0; i < file->models.count; i++) {
        const uint8_t *model = bsp_record(&file->models, i);
        if (!is_finite(little_vec(model)) || !is_finite(little_vec(model + MODEL_MAX)))
            return fail_record(error, "model", i, "has bounds that are not finite");
    }
    return WEND_OK;
}

typedef struct tree_walk {
    const bsp_file *file;
    uint32_t model;
    uint8_t *seen; ///< For each node, and then for each leaf.
    int64_t budget;
    wend_error *error;
} tree_walk;

static wend_status claim_brushes(tree_walk *walk, uint32_t leaf) {
    const bsp_file *file = walk->file;
    if (leaf >= file->leaves.count)
        return fail_record(walk->error, "leaf", leaf, "is not in the file");
    if (walk->seen[file->nodes.count + leaf])
        return WEND_OK;
    walk->seen[file->nodes.count + leaf] = true;
    const size_t first = little_u16(bsp_record(&file->leaves, leaf) + LEAF_FIRST_BRUSH);
    const size_t count = little_u16(bsp_record(&file->leaves, leaf) + LEAF_BRUSH_COUNT);
    if (first + count > file->leaf_brushes.count)
        return fail_record(walk->error, "leaf", leaf, "uses brushes that are not in the file");
    walk->budget -= (int64_t)count;
    if (walk->budget < 0)
        return wend_io_fail(walk->error, WEND_ERROR_LIMIT, "the leaves list too many brushes");
    for (size_t i = first; i < first + count; i++) {
        uint32_t *owner = &file->owners[little_u16(bsp_record(&file->leaf_brushes, i))];
        *owner = *owner ? *owner : walk->model + 1;
    }
    return WEND_OK;
}

/// Checks a model's tree, and gives the model the brushes in it.
// NOLINTNEXTLINE(misc-no-recursion): BSP_MAX_DEPTH bounds it.
static wend_status walk_tree(tree_walk *walk, uint32_t node, int32_t depth) {
    const bsp_file *file = walk->file;
    if (bsp_is_leaf(node))
        return claim_brushes(walk, ~node);
    if (node >= file->nodes.count)
        return fail_record(walk->error, "node", node, "is not in the file");
    if (walk->seen[node])
        return fail_record(walk->error, "node", node, "is reached twice: the tree is circular");
    if (depth == BSP_MAX_DEPTH)
        return wend_io_fail(walk->error, WEND_ERROR_LIMIT, "the tree is more than %d nodes deep",
                            BSP_MAX_DEPTH);
    walk->seen[node] = true;
    const uint8_t *record = bsp_record(&file->nodes, node);
    if (little_u32(record) >= file->planes.count)
        return fail_record(walk->error, "node", node, "uses a plane that is not in the file");
    const wend_status status = walk_tree(walk, little_u32(record + NODE_CHILDREN), depth + 1);
    return status == WEND_OK ? walk_tree(walk, little_u32(record + NODE_CHILDREN + 4), depth + 1)
                             : status;
}

static wend_status walk_trees(const bsp_file *file, wend_error *error) {
    enum { MOST_LISTED = 1 << 24 };
    tree_walk walk = {file, 0, calloc(file->nodes.count + file->leaves.count + 1, 1), MOST_LISTED,
                      error};
    if (!walk.seen)
        return wend_io_fail_memory(error);
    wend_status status = WEND_OK;
    for (; walk.model < file->models.count && status == WEND_OK; walk.model++)
        status =
            walk_tree(&walk, little_u32(bsp_record(&file->models, walk.model) + MODEL_HEAD), 0);
    free(walk.seen);
    return status;
}

/// The faces are only what is drawn, but their counts tell a person that the file was understood.
static wend_status note_faces(const bsp_file *file, wend_level *level, wend_error *error) {
    wend_extent extent = NO_EXTENT;
    size_t triangles = 0;
    for (size_t i = 0; i < file->vertices.count; i++)
        wend_extent_add(&extent, scaled(little_vec(bsp_record(&file->vertices, i)), file->scale));
    for (size_t i = 0; i < file->faces.count; i++) {
        const uint32_t edges = little_u16(bsp_record(&file->faces, i) + FACE_EDGE_COUNT);
        triangles += edges > 2 ? edges - 2 : 0;
    }
    return wend_note_faces(level, file->vertices.count, file->faces.count, triangles, extent,
                           error);
}

static wend_status build(const bsp_file *file, bsp_part *parts, wend_level *level,
                         const wend_level_options *options) {
    wend_error *error = options->error;
    wend_buffer entities = {0};
    wend_status status = walk_trees(file, error);
    if (status == WEND_OK)
        status = wend_bsp_read_entities(file, &entities, error);
    if (status == WEND_OK)
        status = note_faces(file, level, error);
    if (status == WEND_OK)
        status = options->navmesh ? wend_bsp_make_floors(file, &entities, parts, level, options)
                                  : wend_bsp_make_volume(file, &entities, parts, level, options);
    wend_buffer_release(&entities);
    return status;
}

static wend_status read_level(const uint8_t *bytes, size_t size, wend_level *level,
                              const wend_level_options *options) {
    if (options->up == WEND_UP_Y)
        return wend_io_fail(options->error, WEND_ERROR_ARGUMENT,
                            "--up y has no meaning in a Quake 2 level, which always has z up");
    bsp_file file = {.scale = scale_factor(options)};
    wend_status status = check_header(bytes, size, options->error);
    if (status == WEND_OK)
        status = find_lumps(bytes, size, &file, options->error);
    if (status == WEND_OK)
        status = check_records(&file, options->error);
    if (status != WEND_OK)
        return status;
    if (file.models.count == 0)
        return wend_io_fail(options->error, WEND_ERROR_FORMAT, "this BSP file has no world");
    bsp_part *parts = calloc(file.models.count, sizeof *parts);
    file.owners = calloc(file.brushes.count + 1, sizeof *file.owners);
    status = parts && file.owners ? build(&file, parts, level, options)
                                  : wend_io_fail_memory(options->error);
    free(parts);
    free(file.owners);
    return status;
}

bool wend_detect_bsp(wend_text *text) {
    // Those of other games are recognised so that they can be named.
    static const char *const magics[] = {"IBSP", "QBSP", "VBSP", "BSP2", "\x1D", "\x1E"};
    for (size_t i = 0; i < sizeof magics / sizeof *magics; i++)
        if (wend_text_opens_with(text, magics[i]))
            return true;
    return false;
}

wend_status wend_read_bsp(wend_text *text, wend_level *level, const wend_level_options *options) {
    return wend_read_binary(read_level, text, level, options);
}
