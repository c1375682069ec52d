// Saves a map, its movers and their indexes to bytes, and loads them again. <wend/io.h> reads
// and writes them as .wend files.
//
// The same contents give the same bytes on every platform. Places, and the ids of objects, links
// and edges, refer to the same things in the loaded map as in the saved one.
//
// Crowds save themselves. Searches, paths, fields and overlays are not saved, nor are the triangles
// that floors came from. Loading rebuilds regions and polygons, so most of its time goes into
// creating each mover.
//
// The checksum detects damage but not forgery, so loading checks every value as the edits do, and
// checks counts against the bytes that remain before it allocates. A map that loads is safe to
// search and to edit, though a forged index can give wrong paths. To cap the memory for an
// untrusted file, pass an allocator that fails above a limit.
#ifndef WEND_SAVE_H
#define WEND_SAVE_H

#include "wend/mover.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The 8 bytes that a saved map starts with.
#define WEND_SAVE_MAGIC "\211WENDMAP"

#define WEND_SAVE_MAX_MOVERS 256

/// The caller's own data, which is saved with a map and covered by its checksum.
/// @length bytes=size
typedef struct wend_attachment {
    const void *bytes;
    size_t size;
} wend_attachment;

typedef struct wend_save_options {
    wend_attachment attachment;
    /// Receives the cause if saving fails. It is not kept.
    wend_error *error;
    uint64_t reserved[8];
} wend_save_options;

/// Sets `size` to the bytes that the map takes, and writes them; with NULL and a `capacity` of 0 it
/// only measures. It allocates nothing, and only reads the map. Returns WEND_OK, or
/// WEND_ERROR_LIMIT if they do not fit. Other failures set `size` to 0: WEND_ERROR_LIMIT for too
/// many movers, WEND_ERROR_STATE inside an edit, WEND_ERROR_UNSUPPORTED on a callback map, and
/// WEND_ERROR_ARGUMENT.
WEND_API wend_status wend_map_save(const wend_map *map, const wend_save_options *options,
                                   void *bytes, size_t capacity, size_t *size);

typedef struct wend_load_options {
    /// These two are as in wend_grid_options.
    wend_allocator allocator;
    wend_error *error;
    /// If not NULL, receives the attachment. That lies within the loaded bytes, at any alignment,
    /// and is all zeros if there is none.
    wend_attachment *attachment;
    uint64_t reserved[8];
} wend_load_options;

/// Creates a map from saved bytes, which are not kept. Free it with wend_map_destroy(). Returns
/// NULL for a bad option, a lack of memory, or with WEND_ERROR_FORMAT for bytes that are truncated,
/// altered, from a newer release, or invalid.
WEND_API wend_map *wend_map_load(const void *bytes, size_t size, const wend_load_options *options);

#ifdef __cplusplus
}
#endif

#endif
