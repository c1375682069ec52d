// The sections of a saved map. docs/saving.md gives their bytes.
//
// One function describes a section in both directions. Loaded data is applied through the same
// edits that a game would make, so it passes the same checks, and all derived data is rebuilt.
#ifndef WEND_SAVE_SECTIONS_H
#define WEND_SAVE_SECTIONS_H

#include "base/codec.h"
#include "map/mover.h"
#include "wend/save.h"

#include <float.h>

/// The version of the whole file, and of each section that is declared here.
enum { SAVE_VERSION = 1, SECTION_VERSION = 1 };

// A tag in capitals is that of a section which a reader must understand. It may skip the others.
#define TAG_MOVER "MOVR"
#define TAG_INDEX "indx"
#define TAG_ATTACHMENT "user"

/// The map that is being saved, or as much of it as has been loaded.
typedef struct wend_archive {
    wend_map *map; ///< A writer only reads it. A reader has none until the first section makes it.
    wend_allocator allocator;
    wend_error cause; ///< Why a reader could not create the map.
} wend_archive;

typedef void wend_section_coder(wend_codec *codec, wend_archive *archive);

/// A section that holds a part of the map itself, and comes once at most.
typedef struct wend_section {
    const char *tag;
    const char *what; ///< For messages, as in "links".
    /// Whether the map has anything to put in it. NULL for a section that it always has.
    bool (*is_needed)(const wend_map *map);
    wend_section_coder *code;
} wend_section;

/// How one kind of map is saved. The table is here and not in the map's own operations, so that a
/// program that saves nothing links none of this.
typedef struct wend_save_ops {
    wend_map_type type;
    /// The section that makes the map, and then those that only this kind has. A NULL tag ends
    /// them.
    wend_section sections[5];
    /// Whether any cell has a value other than 0 in a layer. These two are NULL without cells.
    bool (*has_layer)(const wend_map *map, wend_layer layer);
    void (*code_layer)(wend_codec *codec, wend_map *map, wend_layer layer);
} wend_save_ops;

extern const wend_save_ops wend_grid_save_ops, wend_volume_save_ops, wend_graph_save_ops,
    wend_navmesh_save_ops;

/// A map's sections in the order that they come in, and NULL after the last. With no `map`, it
/// lists the sections that make one.
const wend_section *wend_section_at(const wend_map *map, uint32_t rank);

/// Whether any kind of map has a section with this tag.
bool wend_section_is_known(const char *tag);

wend_section_coder wend_code_links;

/// A reader passes a NULL `mover`, and the map gains one. It must be inside an edit.
void wend_code_mover(wend_codec *codec, wend_map *map, wend_mover *mover);

/// The index of the mover with this number. A reader takes the number from the section instead.
void wend_code_index(wend_codec *codec, wend_map *map, uint32_t number);

/// What each section that makes a map starts with. A writer passes its map, and a reader NULL.
void wend_code_layout(wend_codec *codec, const wend_map *map, wend_grid_options *layout,
                      wend_coord *size);

/// Takes the map that a reader has made, or fails if that is NULL.
bool wend_archive_adopt(wend_archive *archive, wend_codec *codec, wend_map *map);

static inline void code_place(wend_codec *codec, wend_place *place) {
    wend_code_i32(codec, &place->x);
    wend_code_i32(codec, &place->y);
    wend_code_i32(codec, &place->z);
}

static inline void code_finite(wend_codec *codec, double *value) {
    wend_code_double(codec, value, -DBL_MAX, DBL_MAX);
}

static inline void code_position(wend_codec *codec, wend_vec *position) {
    code_finite(codec, &position->x);
    code_finite(codec, &position->y);
    code_finite(codec, &position->z);
}

/// Whether a reader has read all that it was asked to, and may act on it.
static inline bool codec_has_read(const wend_codec *codec) {
    return codec->in && codec->status == WEND_OK;
}

#endif
