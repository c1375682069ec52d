// Reads the chunks of a MagicaVoxel file, as its author's "MagicaVoxel-file-format-vox.txt" and the
// extension to that describe them.
#include "io/solid/vox.h"

enum { MAX_SIDE = 256, VALUE_SIZE = 64 };

typedef struct cursor {
    const uint8_t *at;
    size_t left;
    const char *fault; ///< The first thing that was wrong, or NULL.
} cursor;

static void require(cursor *from, bool good, const char *fault) {
    if (!good && !from->fault)
        from->fault = fault;
}

/// Passes over `count` items, and returns the first, or NULL.
static const uint8_t *take(cursor *from, size_t count, size_t size) {
    require(from, count <= from->left / size, "is cut off");
    if (from->fault)
        return NULL;
    const uint8_t *first = from->at;
    from->at += count * size;
    from->left -= count * size;
    return first;
}

static uint32_t take_number(cursor *from) {
    const uint8_t *at = take(from, 1, 4);
    return at ? little_u32(at) : 0;
}

/// One that is too long to be of use becomes "?".
static void take_string(cursor *from, char text[VALUE_SIZE]) {
    const uint32_t size = take_number(from);
    const char *at = (const char *)take(from, size, 1);
    const bool fits = at && size < VALUE_SIZE;
    snprintf(text, VALUE_SIZE, "%.*s", fits ? (int)size : 1, fits ? at : "?");
}

/// Two bits each name the axes of the first two rows, and three more the rows that are negative.
static void parse_rotation(cursor *from, const char *text, vox_pose *pose) {
    int32_t bits = 0;
    const bool read = wend_text_integer(&text, &bits) && !*text && bits >= 0 && bits < 128;
    const int32_t first = read ? bits % 4 : 0;
    const int32_t second = read ? bits / 4 % 4 : 0;
    require(from, first < 3 && second < 3 && first != second, "has a '_r' that is not a rotation");
    for (int32_t i = 0; i < 3 && !from->fault; i++) {
        pose->axis[i] = i == 0 ? first : i == 1 ? second : 3 - first - second;
        pose->sign[i] = bits >> (4 + i) & 1 ? -1 : 1;
    }
}

static void take_dictionary(cursor *from, vox_node *node) {
    for (uint32_t left = take_number(from); left > 0 && !from->fault; left--) {
        char key[VALUE_SIZE];
        char value[VALUE_SIZE];
        take_string(from, key);
        take_string(from, value);
        if (strcmp(key, "_hidden") == 0) {
            node->hidden = strcmp(value, "1") == 0;
        } else if (strcmp(key, "_r") == 0) {
            parse_rotation(from, value, &node->pose);
        } else if (strcmp(key, "_t") == 0) {
            const char *at = value;
            wend_place shift = {0};
            require(from, wend_text_place(&at, true, &shift) && !*at,
                    "has a '_t' that is not three whole numbers");
            memcpy(node->pose.shift, (int64_t[3]){shift.x, shift.y, shift.z}, sizeof(int64_t[3]));
        }
    }
}

/// Of an animation, only the first frame is read.
static vox_node take_node(cursor *from, char type, vox_file *file) {
    vox_node node = {take_number(from), VOX_NO_LAYER, .child_count = 1, .pose = VOX_UNMOVED,
                     .is_shape = type == 'S'};
    take_dictionary(from, &node);
    if (type == 'T') {
        node.children = take(from, 2, 4);
        node.layer = take_number(from);
    }
    const uint32_t count = take_number(from);
    file->animated |= type != 'G' && count > 1;
    if (type == 'T' && count > 0)
        take_dictionary(from, &node);
    if (type != 'T') {
        node.child_count = type == 'G' ? count : count > 0;
        node.children = take(from, node.child_count, 4);
    }
    return node;
}

static vox_model take_size(cursor *from) {
    vox_model model = {0};
    for (int32_t i = 0; i < 3; i++) {
        const uint32_t side = take_number(from);
        require(from, side >= 1 && side <= MAX_SIDE, "has a side that is not from 1 to 256");
        model.size[i] = from->fault ? 1 : (int32_t)side;
    }
    return model;
}

static void take_voxels(cursor *from, vox_model *model) {
    model->count = take_number(from);
    model->voxels = take(from, model->count, 4);
    for (size_t i = 0; i < model->count && !from->fault; i++)
        for (size_t axis = 0; axis < 3; axis++)
            require(from, model->voxels[4 * i + axis] < model->size[axis],
                    "has a voxel outside its model's size");
}

/// Returns an error only for a lack of memory.
static wend_status read_chunk(const char *id, cursor *from, vox_file *file, wend_error *error) {
    vox_model *last = file->models.size
                          ? (vox_model *)(void *)(file->models.bytes + file->models.size) - 1
                          : NULL;
    if (strcmp(id, "SIZE") == 0) {
        require(from, !last || last->voxels, "follows another with no XYZI between them");
        const vox_model model = take_size(from);
        return wend_buffer_append(&file->models, &model, sizeof model, error);
    }
    if (strcmp(id, "XYZI") == 0) {
        require(from, last && !last->voxels, "has no SIZE before it");
        if (last)
            take_voxels(from, last);
    } else if (strcmp(id, "nTRN") == 0 || strcmp(id, "nGRP") == 0 || strcmp(id, "nSHP") == 0) {
        const vox_node node = take_node(from, id[1], file);
        return wend_buffer_append(&file->nodes, &node, sizeof node, error);
    } else if (strcmp(id, "IMAP") == 0) {
        file->palette_order = take(from, 256, 1);
    } else if (strcmp(id, "LAYR") == 0) {
        vox_node layer = {.id = take_number(from)};
        take_dictionary(from, &layer);
        if (layer.hidden && layer.id != VOX_NO_LAYER)
            return wend_buffer_append(&file->hidden_layers, &layer.id, sizeof layer.id, error);
    }
    return WEND_OK;
}

/// Gives a chunk's name, its contents and its children.
static void take_chunk(cursor *from, char id[5], cursor *contents, cursor *children) {
    const uint8_t *name = take(from, 4, 1);
    for (int32_t i = 0; i < 4; i++)
        id[i] = (char)(name && name[i] >= ' ' && name[i] <= '~' ? name[i] : '?');
    *contents = (cursor){.left = take_number(from)};
    *children = (cursor){.left = take_number(from)};
    contents->at = take(from, contents->left, 1);
    children->at = take(from, children->left, 1);
    contents->fault = from->fault;
}

wend_status wend_vox_read_chunks(const uint8_t *bytes, size_t size, vox_file *file,
                                 wend_error *error) {
    cursor all = {bytes, size, NULL};
    cursor contents;
    cursor chunks;
    char id[5] = {0};
    take(&all, 2, 4); // The magic and the version: later versions only add chunks.
    take_chunk(&all, id, &contents, &chunks);
    if (all.fault || strcmp(id, "MAIN") != 0)
        return wend_io_fail(error, WEND_ERROR_FORMAT, "this MagicaVoxel file %s",
                            all.fault ? all.fault : "does not start with a MAIN chunk");
    wend_status status = WEND_OK;
    while (status == WEND_OK && chunks.left > 0) {
        const size_t offset = (size_t)(chunks.at - bytes);
        take_chunk(&chunks, id, &contents, &(cursor){0});
        status = read_chunk(id, &contents, file, error);
        if (contents.fault)
            return wend_io_fail(error, WEND_ERROR_FORMAT, "the %s chunk at byte %zu %s", id, offset,
                                contents.fault);
    }
    if (status == WEND_OK && file->models.size == 0)
        return wend_io_fail(error, WEND_ERROR_FORMAT, "this MagicaVoxel file has no model");
    return status;
}
