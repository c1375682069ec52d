// Messages and buffers for the readers.
#include "io/base/common.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

wend_status wend_io_fail(wend_error *error, wend_status status, const char *format, ...) {
    if (!error)
        return status;
    // An argument may be the message that is being replaced.
    wend_error fresh = {.status = status};
    va_list values;
    va_start(values, format);
    vsnprintf(fresh.message, sizeof fresh.message, format, values);
    va_end(values);
    *error = fresh;
    return status;
}

wend_status wend_io_blame(wend_error *error, wend_status status, const char *file, int64_t line) {
    enum { LONGEST_NAME = 200 };
    if (!error || status == WEND_OK)
        return status;
    size_t length = strlen(file);
    const char *dots = length > LONGEST_NAME ? "..." : "";
    file += length > LONGEST_NAME ? length - LONGEST_NAME : 0;
    if (line == 0)
        return wend_io_fail(error, status, "%s%s: %s", dots, file, error->message);
    return wend_io_fail(error, status, "%s%s:%lld: %s", dots, file, (long long)line,
                        error->message);
}

wend_status wend_io_fail_memory(wend_error *error) {
    return wend_io_fail(error, WEND_ERROR_MEMORY, "out of memory");
}

wend_status wend_io_fail_system(wend_error *error, const char *prefix, int number) {
    return number == ENOMEM
               ? wend_io_fail_memory(error)
               : wend_io_fail(error, WEND_ERROR_FILE, "%s%s", prefix, strerror(number));
}

void *wend_buffer_extend(wend_buffer *buffer, size_t size) {
    if (size >= SIZE_MAX / 2 - buffer->size)
        return NULL;
    if (!buffer->bytes || buffer->size + size >= buffer->capacity) {
        size_t capacity = (buffer->size + size) / 2 * 3 + 64;
        char *bytes = realloc(buffer->bytes, capacity);
        if (!bytes)
            return NULL;
        buffer->bytes = bytes;
        buffer->capacity = capacity;
    }
    buffer->size += size;
    buffer->bytes[buffer->size] = '\0';
    return buffer->bytes + buffer->size - size;
}

wend_status wend_buffer_append(wend_buffer *buffer, const void *bytes, size_t size,
                               wend_error *error) {
    void *end = wend_buffer_extend(buffer, size);
    if (!end)
        return wend_io_fail_memory(error);
    memcpy(end, bytes, size);
    return WEND_OK;
}

void wend_buffer_release(wend_buffer *buffer) {
    free(buffer->bytes);
    *buffer = (wend_buffer){0};
}
