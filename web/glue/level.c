// The names in a .wend file, by wend-io's own code but without its files and its other readers.
// A level here only borrows its map, which JavaScript loads and frees.
#include "io/level.h"

#include <stdio.h>
#include <stdlib.h>

enum { FORMAT_SIZE = 32 };

typedef struct borrowing_level {
    wend_level level;
    char format[FORMAT_SIZE];
    wend_buffer metadata;
} borrowing_level;

/// Stands in for wend-io's, which looks the name up among the readers and so would link them all.
const char *wend_format_name(const char *name) {
    static char copy[FORMAT_SIZE];
    snprintf(copy, sizeof copy, "%s", name);
    return copy;
}

void wend_js_level_destroy(borrowing_level *own) {
    wend_buffer_release(&own->metadata);
    own->level.map = NULL;
    wend_level_destroy(&own->level);
}

/// Returns NULL if the attachment is not a level's, or for a lack of memory.
borrowing_level *wend_js_level_create(wend_map *map, const wend_attachment *attachment,
                                      wend_error *error) {
    if (!wend_is_metadata(*attachment)) {
        wend_io_fail(error, WEND_ERROR_FORMAT,
                     "this saved map has no names of terrains and places: use loadMap()");
        return NULL;
    }
    borrowing_level *own = calloc(1, sizeof *own);
    if (!own) {
        wend_io_fail_memory(error);
        return NULL;
    }
    own->level.map = map;
    own->level.format = "wend";
    if (wend_metadata_read(&own->level, *attachment, error) != WEND_OK) {
        wend_js_level_destroy(own);
        return NULL;
    }
    snprintf(own->format, sizeof own->format, "%s", own->level.format);
    own->level.format = own->format;
    return own;
}

/// Gives the attachment that wend_level_save() would. It lasts until the next call.
wend_status wend_js_level_attachment(borrowing_level *own, wend_attachment *attachment) {
    own->metadata.size = 0;
    const wend_status status = wend_metadata_write(&own->level, &own->metadata, NULL);
    *attachment = (wend_attachment){own->metadata.bytes, own->metadata.size};
    return status;
}
