// Joins paths, and opens them.
#include "io/reference.h"

#include "io/base/file.h"

#include <string.h>

enum { MAX_PATH_BYTES = 4096 };

wend_status wend_source_open(wend_source *source, const char *path,
                             const wend_level_options *options) {
    const wend_files *files = &options->files;
    wend_error *error = options->error;
    *source = (wend_source){0};
    if (!files->read) {
        source->text = wend_text_open(path, error);
    } else if (files->read(files->context, path, &source->bytes, &source->size)) {
        source->files = files;
        source->text = wend_text_from_memory(source->bytes, source->size, path, error);
    } else {
        wend_io_fail(error, WEND_ERROR_FILE, "%s: there is no such file", path);
    }
    if (!source->text)
        return error->status;
    source->text->encoding = options->encoding;
    return WEND_OK;
}

void wend_source_close(wend_source *source) {
    wend_text_close(source->text);
    if (source->files && source->files->release)
        source->files->release(source->files->context, source->bytes, source->size);
    *source = (wend_source){0};
}

/// Adds the parts of `more` to a path of `size` bytes whose parts each end in '/'. Returns its
/// size.
static size_t append_parts(char *path, size_t size, const char *more, size_t more_size) {
    for (const char *end = more + more_size; more < end;) {
        const size_t length = strcspn(more, "/\\");
        size_t last = size ? size - 1 : 0;
        while (last > 0 && path[last - 1] != '/')
            last--;
        const bool up = length == 2 && memcmp(more, "..", 2) == 0;
        if (up && size - last > 1 && (size - last != 3 || memcmp(path + last, "..", 2) != 0)) {
            size = last;
        } else if (length ? length > 1 || *more != '.' : size == 0) {
            memcpy(path + size, more, length);
            size += length;
            path[size++] = '/';
        }
        more += length + 1;
    }
    return size;
}

wend_status wend_source_follow(wend_source *source, const wend_level *level, const char *from,
                               const char *reference, const wend_level_options *options) {
    wend_error *error = options->error;
    *source = (wend_source){0};
    if (level->from_memory && !options->files.read)
        return wend_io_fail(
            error, WEND_ERROR_FILE,
            "it refers to '%.200s', and was read from memory with no `files` option", reference);
    const bool absolute = strchr("/\\", reference[0]) || reference[1] == ':';
    size_t folder = absolute ? 0 : strlen(from);
    while (folder > 0 && !strchr("/\\", from[folder - 1]))
        folder--;
    if (!*reference || folder + strlen(reference) > MAX_PATH_BYTES)
        return wend_io_fail(error, WEND_ERROR_LIMIT, "a path has 1 to %d bytes", MAX_PATH_BYTES);
    char path[MAX_PATH_BYTES + 1];
    const size_t size =
        append_parts(path, append_parts(path, 0, from, folder), reference, strlen(reference));
    path[size ? size - 1 : 0] = '\0';
    // Standard input, a pipe or a device might never end.
    if (!options->files.read && (strcmp(path, "-") == 0 || wend_file_is_special(path)))
        return wend_io_fail(error, WEND_ERROR_FILE, "%.400s: it is not an ordinary file", path);
    return wend_source_open(source, path, options);
}
