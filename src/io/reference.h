// Opens files from the disk or through the caller's function: a level's own, and those that it
// refers to.
#ifndef WEND_IO_REFERENCE_H
#define WEND_IO_REFERENCE_H

#include "io/level.h"

typedef struct wend_source {
    wend_text *text; ///< NULL if it could not be opened. Its name is the whole path.
    const wend_files *files;
    const void *bytes;
    size_t size;
} wend_source;

/// Whatever these two return, wend_source_close() must follow.
wend_status wend_source_open(wend_source *source, const char *path,
                             const wend_level_options *options);

/// Opens what the file at `from` calls `reference`. Two ways of writing one path give one name, so
/// a reader can tell a file that it has seen.
wend_status wend_source_follow(wend_source *source, const wend_level *level, const char *from,
                               const char *reference, const wend_level_options *options);

void wend_source_close(wend_source *source);

#endif
