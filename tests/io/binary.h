// Binary files that a test puts together, and what it asks of the levels that they give.
#ifndef WEND_TESTS_IO_BINARY_H
#define WEND_TESTS_IO_BINARY_H

#include "command.h"

typedef struct blob {
    uint8_t bytes[1 << 18];
    size_t size;
} blob;

static inline void put_bytes(blob *to, const void *bytes, size_t size) {
    assert_true(size <= sizeof to->bytes - to->size);
    memcpy(to->bytes + to->size, bytes, size);
    to->size += size;
}

static inline void put_int(blob *to, int64_t number) {
    for (int i = 0; i < 4; i++)
        put_bytes(to, &(uint8_t){(uint8_t)((uint64_t)number >> 8 * i)}, 1);
}

static inline void patch_int(blob *file, size_t at, int64_t number) {
    const size_t size = file->size;
    file->size = at;
    put_int(file, number);
    file->size = size;
}

/// Reads from a block of exactly `size` bytes, so that a sanitizer sees any read past it.
static inline wend_level *parse_blob(const blob *file, size_t size, wend_level_options options) {
    void *copy = malloc(size + !size);
    if (!copy)
        abort();
    wend_level *level = parse_capped(memcpy(copy, file->bytes, size), size, options, 0);
    free(copy);
    return level;
}

static inline void check_blob_refused(const blob *file, const char *cause) {
    wend_error error = {0};
    assert_null(parse_blob(file, file->size, (wend_level_options){.error = &error}));
    check_message(&error, "level: ", cause);
}

/// Every cut is refused, and a file with any `stride`th byte spoilt is read or explained.
static inline void check_damage(blob *file, size_t stride, wend_level_options options) {
    wend_error error;
    options.error = &error;
    for (size_t at = 0; at < file->size; at++) {
        assert_null(parse_blob(file, at, options));
        check_message(&error, "level:", "");
        if (at % stride)
            continue;
        file->bytes[at] ^= 0xFF;
        wend_level *level = parse_blob(file, file->size, options);
        if (!level)
            check_message(&error, "level:", "");
        wend_level_destroy(level);
        file->bytes[at] ^= 0xFF;
    }
}

static inline void check_note(const wend_level *level, const char *part) {
    const char *note;
    for (int32_t i = 0; (note = wend_level_note(level, i, NULL)) != NULL; i++)
        if (strstr(note, part))
            return;
    fail_msg("no note says '%s'", part);
}

/// The terrain at a world position.
static inline wend_terrain terrain_at(const wend_level *level, double x, double y, double z) {
    wend_place place;
    assert_status(wend_map_from_world(wend_level_map(level), (wend_vec){x, y, z}, &place), WEND_OK);
    return wend_map_terrain(wend_level_map(level), place);
}

#endif
