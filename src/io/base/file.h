// Files as wholes: reading all of one, and replacing one in a single step.
#ifndef WEND_IO_BASE_FILE_H
#define WEND_IO_BASE_FILE_H

#include "io/base/text.h"

typedef struct wend_contents {
    const void *bytes;
    size_t size;
    void *mapping;    ///< Holds the bytes if the file could be mapped.
    wend_buffer copy; ///< Holds them if it had to be read.
} wend_contents;

/// Gives all the bytes behind `text`, of which no line has been read. Release them even on failure.
wend_status wend_contents_read(wend_contents *contents, wend_text *text, wend_error *error);

void wend_contents_release(wend_contents *contents);

/// Whether it is a device, a pipe or a folder.
bool wend_file_is_special(const char *path);

/// Refuses a folder, and a path whose folder is missing or cannot be written in.
wend_status wend_file_check(const char *path, wend_error *error);

/// Writes a file beside `path` and renames that over it, so a failure leaves the old one whole.
wend_status wend_file_replace(const char *path, const void *bytes, size_t size, wend_error *error);

#endif
