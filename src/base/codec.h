// Writes values as little-endian bytes, or reads them back, through the same calls: so one function
// describes a format in both directions.
//
// A complete file has 8 magic bytes that name the format, a 32-bit version, the 64-bit size of the
// file, the contents, and the XXH64 checksum of all the bytes before it. The contents may be
// divided into sections: each has a tag of 4 letters, a 32-bit version, a 64-bit size, and that
// many bytes.
#ifndef WEND_BASE_CODEC_H
#define WEND_BASE_CODEC_H

#include "base/pool.h"

typedef struct wend_codec {
    uint8_t *out;
    const uint8_t *in; ///< NULL if the codec is writing.
    size_t size;
    size_t at; ///< In writing it goes on counting past `size`.
    uint32_t version;
    wend_status status; ///< After a failure, all that is read is 0.
} wend_codec;

wend_codec wend_codec_write(void *bytes, size_t capacity, const char magic[8], uint32_t version);

/// Finishes the file and returns its size. The file is complete only if that size is within the
/// capacity.
size_t wend_codec_seal(wend_codec *codec);

/// Validates a complete file and starts to read it. `what` names its format for messages, as in "a
/// saved crowd".
wend_status wend_codec_read(wend_codec *codec, const void *bytes, size_t size, const char magic[8],
                            uint32_t newest, const char *what, wend_error *error);

/// Starts to write a section. What it returns is for the call that ends it.
size_t wend_codec_begin_section(wend_codec *codec, const char tag[4], uint32_t version);
void wend_codec_end_section(wend_codec *codec, size_t start);

/// Steps over a section, and makes `section` a reader of it, with its version and a status of its
/// own. Returns false at the end, or on failure.
bool wend_codec_next_section(wend_codec *codec, char tag[5], wend_codec *section);

/// Steps over `count` bytes in reading, and returns where they lie, unaligned. NULL on failure.
const uint8_t *wend_codec_view(wend_codec *codec, uint64_t count);

void wend_code_bytes(wend_codec *codec, void *bytes, size_t count);

/// Integers of `width` bytes each, as one copy on a little-endian machine.
void wend_code_array(wend_codec *codec, void *items, size_t count, size_t width);

#define CODE_ARRAY(codec, items, count) wend_code_array(codec, items, count, sizeof *(items))

void wend_code_u32(wend_codec *codec, uint32_t *value);
void wend_code_i32(wend_codec *codec, int32_t *value);
void wend_code_u64(wend_codec *codec, uint64_t *value);
void wend_code_bool(wend_codec *codec, bool *value);

/// A number that is read must lie from `min` to `max`.
void wend_code_double(wend_codec *codec, double *value, double min, double max);

/// A count that is read must leave room for as many items of at least `item_bytes`.
void wend_code_count(wend_codec *codec, uint32_t *count, size_t item_bytes);

/// A pool's slots and generations, but not its items. One that is read starts empty.
void wend_code_pool(wend_codec *codec, wend_pool *pool, wend_memory *memory);

/// How many bytes are left to read.
static inline size_t codec_left(const wend_codec *codec) {
    return codec->status == WEND_OK ? codec->size - codec->at : 0;
}

/// Fails with `status` if `holds` is false. Returns true if the codec has not failed so far.
static inline bool codec_need(wend_codec *codec, bool holds, wend_status status) {
    codec->status = codec->status == WEND_OK && !holds ? status : codec->status;
    return codec->status == WEND_OK;
}

/// Like codec_need(), but validates data that was read. It checks nothing while writing.
static inline bool codec_check(wend_codec *codec, bool holds) {
    return codec_need(codec, holds || !codec->in, WEND_ERROR_FORMAT);
}

/// Like codec_need(), for the status of a call that was given loaded data. Every failure except
/// running out of memory becomes a format error.
static inline bool codec_accept(wend_codec *codec, wend_status status) {
    return codec_need(codec, status == WEND_OK,
                      status == WEND_ERROR_MEMORY ? status : WEND_ERROR_FORMAT);
}

#endif
