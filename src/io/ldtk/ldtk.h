// One level of an LDtk project, as the reader of projects hands it to the reader of layers.
#ifndef WEND_IO_LDTK_H
#define WEND_IO_LDTK_H

#include "io/json/json.h"

/// Where a layer's cells lie in its level, in pixels.
typedef struct wend_ldtk_grid {
    int32_t width, height, cell_size, x, y;
} wend_ldtk_grid;

typedef struct wend_ldtk {
    wend_json *json;      ///< The file that holds the layers.
    const json_t *layers; ///< The level's "layerInstances".
    const json_t
        *definitions; ///< The project's layers; NULL for a level's file that is read alone.
    const json_t *tilesets, *entity_types, *enums; ///< The project's, or NULL.
    int32_t world_x, world_y;
    wend_ldtk_grid grid; ///< The map's, once it has been made.
    wend_level *level;
    const wend_level_options *options;
} wend_ldtk;

/// Chooses what blocks, and makes the map.
bool wend_ldtk_make_map(wend_ldtk *ldtk);

bool wend_ldtk_read_entities(const wend_ldtk *ldtk);

bool wend_ldtk_read_grid(wend_json *json, const json_t *layer, wend_ldtk_grid *grid);

/// Reads a member that must be there, and be a whole number from `least` on.
bool wend_ldtk_whole(wend_json *json, const json_t *object, const char *key, int32_t least,
                     int32_t *number);

/// A member's text, which is empty if it has none.
const char *wend_ldtk_text(const json_t *object, const char *key);

/// The one among the first `most` in a list whose "uid" this is, or NULL.
const json_t *wend_ldtk_find_uid(const json_t *list, const json_t *uid, size_t most);

/// Names for a message. Start from `{0}`.
typedef struct wend_ldtk_list {
    char text[240];
} wend_ldtk_list;

/// Adds a name, after its `owner` and a slash if that is not empty. Dots stand for what does not
/// fit.
void wend_ldtk_list_add(wend_ldtk_list *list, const char *owner, const char *name);

#define LDTK_NOTE(ldtk, warns, ...)                                                                \
    wend_json_check((ldtk)->json, NULL,                                                            \
                    wend_level_add_note((ldtk)->level, warns, (ldtk)->json->error, __VA_ARGS__))

#define LDTK_DOUBT(ldtk, ...)                                                                      \
    wend_json_check((ldtk)->json, NULL,                                                            \
                    wend_level_doubt((ldtk)->level, (ldtk)->options, __VA_ARGS__))

#endif
