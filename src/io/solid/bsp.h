// A Quake 2 level (IBSP 38), laid out as the game's qfiles.h says. Its lumps are arrays of records
// in the file's bytes, and what one record says of another has been checked.
#ifndef WEND_IO_SOLID_BSP_H
#define WEND_IO_SOLID_BSP_H

#include "io/solid/solid.h"

enum {
    CONTENTS_SOLID = 0x1,
    CONTENTS_WINDOW = 0x2,
    CONTENTS_LAVA = 0x8,
    CONTENTS_SLIME = 0x10,
    CONTENTS_WATER = 0x20,
    CONTENTS_PLAYER_CLIP = 0x10000,
    CONTENTS_LADDER = 0x20000000,
};

/// Where the fields that are used lie in their records.
enum {
    PLANE_DISTANCE = 12,
    NODE_CHILDREN = 4,
    FACE_EDGE_COUNT = 8,
    LEAF_FIRST_BRUSH = 24,
    LEAF_BRUSH_COUNT = 26,
    MODEL_MAX = 12,
    MODEL_HEAD = 36,
    BRUSH_SIDE_COUNT = 4,
    BRUSH_CONTENTS = 8,
};

enum { BSP_MAX_DEPTH = 1024 };

typedef struct bsp_lump {
    const uint8_t *bytes;
    size_t count, size;
} bsp_lump;

typedef struct bsp_file {
    bsp_lump entities, planes, vertices, nodes, faces, leaves, leaf_brushes, models, brushes, sides;
    /// The model that each brush is in, plus 1; or 0 if it is in none.
    uint32_t *owners;
    double scale; ///< The world length of one of the file's units.
} bsp_file;

static inline const uint8_t *bsp_record(const bsp_lump *lump, size_t index) {
    return lump->bytes + index * lump->size;
}

/// A node's child is another node, or with the top bit set, the complement of a leaf's number.
static inline bool bsp_is_leaf(uint32_t child) {
    return child >> 31;
}

/// Points with `normal` . point < `distance` are behind it.
typedef struct bsp_plane {
    wend_vec normal;
    double distance;
} bsp_plane;

static inline bsp_plane bsp_plane_at(const bsp_file *file, size_t index) {
    const uint8_t *record = bsp_record(&file->planes, index);
    return (bsp_plane){little_vec(record), little_vec(record + PLANE_DISTANCE - 8).z};
}

/// Whether a model's brushes count, and how far they are moved. Model 0 is the world.
typedef struct bsp_part {
    bool present;
    wend_vec offset;
} bsp_part;

/// Gives the level's cells their terrains. There is a part for each model.
wend_status wend_bsp_fill(const bsp_file *file, const bsp_part *parts, const wend_frame *frame,
                          wend_level *level, wend_error *error);

/// Reads the entities into an array that only the two calls after it understand.
wend_status wend_bsp_read_entities(const bsp_file *file, wend_buffer *entities, wend_error *error);

/// Finds the models that stand still and block, and warns of those that move.
wend_status wend_bsp_find_parts(const wend_buffer *entities, bsp_part *parts, wend_level *level,
                                wend_error *error);

/// Adds the named places and the teleporters, once the cells are filled.
wend_status wend_bsp_add_places(const bsp_file *file, const wend_buffer *entities,
                                const wend_frame *frame, wend_level *level, wend_error *error);

#endif
