// What every reader needs: messages that name a place in a file, and arrays that grow.
#ifndef WEND_IO_BASE_COMMON_H
#define WEND_IO_BASE_COMMON_H

#include "wend/internal/tools.h"

#include <math.h>

#if defined(__GNUC__)
#define WEND_IO_PRINTF(text, first) __attribute__((format(printf, text, first)))
#else
#define WEND_IO_PRINTF(text, first)
#endif

/// Writes the status and message to `error`, unless that is NULL, and returns the status.
wend_status wend_io_fail(wend_error *error, wend_status status, const char *format, ...)
    WEND_IO_PRINTF(3, 4);

/// Puts "file:line: " before the message of a failure, or with line 0 "file: ". Returns `status`,
/// and does nothing if that is WEND_OK.
wend_status wend_io_blame(wend_error *error, wend_status status, const char *file, int64_t line);

wend_status wend_io_fail_memory(wend_error *error);

/// Fails with `prefix` and the system's words for the errno `number`.
wend_status wend_io_fail_system(wend_error *error, const char *prefix, int number);

typedef struct wend_buffer {
    char *bytes;
    size_t size, capacity;
} wend_buffer;

/// Makes the buffer `size` bytes longer and returns the new ones, or NULL. A zero byte follows
/// them.
void *wend_buffer_extend(wend_buffer *buffer, size_t size);

wend_status wend_buffer_append(wend_buffer *buffer, const void *bytes, size_t size,
                               wend_error *error);

void wend_buffer_release(wend_buffer *buffer);

#endif
