// A Quake 2 level (IBSP 38), laid out as the game's qfiles.h says. Its lumps are arrays of records
// in the file's bytes, and what one record says of another has been checked.
#ifndef WEND_IO_SOLID_BSP_H
#define WEND_IO_SOLID_BSP_H

#include "io/solid/vectors.h"

enum {
    CONTENTS_SOLID = 0x1,
    CONTENTS_WINDOW = 0x2,
    CONTENTS_LAVA = 0x8,
    CONTENTS_SLIME = 0x10,
    CONTENTS_WATER = 0x20,
    CONTENTS_PLAYER_CLIP = 0x10000,
    CONTENTS_LADDER = 0x20000000,
    CONTENTS_BLOCKING = CONTENTS_SOLID | CONTENTS_WINDOW | CONTENTS_PLAYER_CLIP,
    CONTENTS_LIQUID = CONTENTS_LAVA | CONTENTS_SLIME | CONTENTS_WATER,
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
    SIDE_TEXTURE = 2,
    TEXTURE_FLAGS = 32,
    TEXTURE_NAME = 40,
};

enum { BSP_MAX_DEPTH = 1024, BSP_NAME_SIZE = 64 };

/// The game's player is a box. A fall of PLAYER_DROP barely hurts it.
enum { PLAYER_WIDTH = 32, PLAYER_HEIGHT = 56, PLAYER_STEP = 18, PLAYER_DROP = 256 };

typedef struct bsp_lump {
    const uint8_t *bytes;
    size_t count, size;
} bsp_lump;

typedef struct bsp_file {
    bsp_lump entities, planes, vertices, nodes, faces, leaves, leaf_brushes, models, brushes, sides;
    bsp_lump textures;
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

// Entities. See bsp_entities.c.

typedef struct bsp_entity {
    char kind[BSP_NAME_SIZE], name[BSP_NAME_SIZE], target[BSP_NAME_SIZE], victim[BSP_NAME_SIZE];
    char team[BSP_NAME_SIZE];
    wend_vec origin;
    wend_vec angles;           ///< Pitch, yaw and roll, in degrees.
    double speed, lip, height; ///< Each is 0 for the game's default.
    int32_t model, flags;      ///< The model is 0 if it has none of its own.
    bool is_victim;            ///< Another entity removes it in play.
} bsp_entity;

/// NULL past the last.
static inline const bsp_entity *bsp_entity_at(const wend_buffer *entities, size_t index) {
    return index < entities->size / sizeof(bsp_entity)
               ? (const bsp_entity *)(const void *)entities->bytes + index
               : NULL;
}

/// `kinds` are class names with '|' between them.
static inline bool bsp_is_a(const bsp_entity *thing, const char *kinds) {
    return wend_text_choice(thing->kind, kinds) >= 0;
}

/// Whether its spawn flags keep it out of every game for one player.
static inline bool bsp_is_for_deathmatch(const bsp_entity *thing) {
    return (thing->flags & 0x700) == 0x700;
}

/// The box of an entity's model, where it is drawn.
static inline wend_extent bsp_entity_box(const bsp_file *file, const bsp_entity *thing) {
    const uint8_t *model = bsp_record(&file->models, (size_t)thing->model);
    return extent_moved((wend_extent){little_vec(model), little_vec(model + MODEL_MAX)},
                        thing->origin);
}

wend_status wend_bsp_read_entities(const bsp_file *file, wend_buffer *entities, wend_error *error);

/// The first entity that one's `target` names, or NULL.
const bsp_entity *wend_bsp_target(const wend_buffer *entities, const bsp_entity *thing);

/// What an entity's model is to a player.
typedef enum bsp_role {
    ROLE_NONE,     ///< It has no model, or one that is only a trigger.
    ROLE_STANDING, ///< A wall or a liquid that stays as it is.
    ROLE_DOOR,     ///< A door, or a wall that breaks or is removed.
    ROLE_RIDE,     ///< A lift, a train or a jump pad.
    ROLE_OTHER,
    ROLE_COUNT
} bsp_role;

bsp_role wend_bsp_role(const bsp_entity *thing);

/// Finds the models that stand still, and counts the entities that have each role.
void wend_bsp_find_parts(const wend_buffer *entities, bsp_part *parts, int32_t counts[ROLE_COUNT]);

// Places and teleporters, on a map that is not inside an edit. See bsp_places.c.

typedef struct bsp_locator {
    /// Finds where the default mover is when it has spawned at an entity, or touches it. Returns
    /// false if it has no room there.
    bool (*find)(void *context, const bsp_entity *thing, wend_place *place);
    void *context;
    double scale; ///< The file's.
} bsp_locator;

/// Where the player starts, or NULL.
const bsp_entity *wend_bsp_start(const wend_buffer *entities);

wend_status wend_bsp_add_places(const wend_buffer *entities, const bsp_locator *locator,
                                wend_level *level, wend_error *error);
wend_status wend_bsp_add_teleporters(const wend_buffer *entities, const bsp_locator *locator,
                                     wend_level *level, wend_error *error);

// The two kinds of map. There is a part for each model, and none is present yet.

wend_status wend_bsp_make_volume(const bsp_file *file, const wend_buffer *entities, bsp_part *parts,
                                 wend_level *level, const wend_level_options *options);
wend_status wend_bsp_make_floors(const bsp_file *file, const wend_buffer *entities, bsp_part *parts,
                                 wend_level *level, const wend_level_options *options);

#endif
