// Reads and writes the file's header and checksum, and each kind of value.
#include "base/codec.h"

#include "base/checksum.h"
#include "base/error.h"

enum { SIZE_OFFSET = 12, HEAD_BYTES = 20, CHECKSUM_BYTES = 8 };

const uint8_t *wend_codec_view(wend_codec *codec, uint64_t count) {
    if (!codec_check(codec, count <= codec_left(codec)))
        return NULL;
    codec->at += (size_t)count;
    return codec->in + codec->at - count;
}

void wend_code_bytes(wend_codec *codec, void *bytes, size_t count) {
    const bool fits = codec->at <= codec->size && count <= codec->size - codec->at;
    if (count == 0)
        return;
    if (!codec->in && fits)
        memcpy(codec->out + codec->at, bytes, count);
    else if (codec->in && codec_check(codec, fits))
        memcpy(bytes, codec->in + codec->at, count);
    else if (codec->in)
        memset(bytes, 0, count);
    codec->at += count;
}

static void reverse_each(uint8_t *bytes, size_t count, size_t width) {
    for (uint8_t *item = bytes; item < bytes + count * width; item += width) {
        for (size_t low = 0, high = width - 1; low < high; low++, high--) {
            const uint8_t byte = item[low];
            item[low] = item[high];
            item[high] = byte;
        }
    }
}

void wend_code_array(wend_codec *codec, void *items, size_t count, size_t width) {
    wend_code_bytes(codec, items, count * width);
    if (little_endian(1) != 1 && count > 0 && codec->at <= codec->size)
        reverse_each(codec->in ? items : codec->out + codec->at - count * width, count, width);
}

/// The writer's value is never assigned to, since it may be shared with other threads.
static uint64_t code_word(wend_codec *codec, uint64_t value, size_t count) {
    uint8_t bytes[8];
    store_bytes(bytes, codec->in ? 0 : value);
    wend_code_bytes(codec, bytes, count);
    return load_bytes(bytes);
}

void wend_code_u64(wend_codec *codec, uint64_t *value) {
    uint64_t coded = code_word(codec, *value, 8);
    if (codec->in)
        *value = coded;
}

void wend_code_u32(wend_codec *codec, uint32_t *value) {
    uint64_t coded = code_word(codec, *value, 4);
    if (codec->in)
        *value = (uint32_t)coded;
}

void wend_code_i32(wend_codec *codec, int32_t *value) {
    wend_code_u32(codec, (uint32_t *)value);
}

void wend_code_bool(wend_codec *codec, bool *value) {
    uint64_t coded = code_word(codec, *value, 1);
    if (codec->in)
        *value = codec_check(codec, coded <= 1) && coded;
}

void wend_code_double(wend_codec *codec, double *value, double min, double max) {
    uint64_t bits;
    memcpy(&bits, value, sizeof bits);
    bits = code_word(codec, bits, 8);
    if (!codec->in)
        return;
    memcpy(value, &bits, sizeof bits);
    *value = codec_check(codec, *value >= min && *value <= max) ? *value : 0;
}

void wend_code_count(wend_codec *codec, uint32_t *count, size_t item_bytes) {
    wend_code_u32(codec, count);
    if (codec->in &&
        !codec_check(codec, *count <= INT32_MAX && *count <= codec_left(codec) / item_bytes))
        *count = 0;
}

void wend_code_pool(wend_codec *codec, wend_pool *pool, wend_memory *memory) {
    uint32_t used = pool->used;
    wend_code_count(codec, &used, 8);
    if (codec->in && !codec_need(codec, wend_pool_reserve(pool, memory, used), WEND_ERROR_MEMORY))
        return;
    wend_code_u32(codec, &pool->first_free);
    for (uint32_t slot = 0; slot < used; slot++) {
        wend_code_u32(codec, &pool->states[slot].generation);
        wend_code_u32(codec, &pool->states[slot].next_free);
        codec_check(codec, pool->states[slot].generation <= INT32_MAX);
    }
    if (!codec->in)
        return;
    pool->used = used;
    for (uint32_t slot = 0; slot < used; slot++)
        pool->count += pool_holds(pool, slot);
    uint32_t spare = used - pool->count;
    for (uint32_t next = pool->first_free; next && codec_check(codec, next <= used && spare-- > 0);)
        next = pool->states[next - 1].next_free;
}

size_t wend_codec_begin_section(wend_codec *codec, const char tag[4], uint32_t version) {
    wend_code_bytes(codec, (char *)tag, 4);
    code_word(codec, version, 4);
    code_word(codec, 0, 8);
    return codec->at;
}

void wend_codec_end_section(wend_codec *codec, size_t start) {
    if (start <= codec->size)
        store_bytes(codec->out + start - 8, codec->at - start);
}

bool wend_codec_next_section(wend_codec *codec, char tag[5], wend_codec *section) {
    if (codec_left(codec) == 0)
        return false;
    wend_code_bytes(codec, tag, 4);
    tag[4] = '\0';
    const uint32_t version = (uint32_t)code_word(codec, 0, 4);
    const uint64_t size = code_word(codec, 0, 8);
    *section =
        (wend_codec){.in = wend_codec_view(codec, size), .size = (size_t)size, .version = version};
    return section->in != NULL;
}

wend_codec wend_codec_write(void *bytes, size_t capacity, const char magic[8], uint32_t version) {
    wend_codec codec = {.out = bytes, .size = capacity, .version = version};
    code_word(&codec, load_bytes((const uint8_t *)magic), 8);
    code_word(&codec, version, 4);
    code_word(&codec, 0, 8);
    return codec;
}

size_t wend_codec_seal(wend_codec *codec) {
    const size_t size = codec->at + CHECKSUM_BYTES;
    if (size <= codec->size) {
        store_bytes(codec->out + SIZE_OFFSET, size);
        code_word(codec, wend_checksum(codec->out, codec->at), CHECKSUM_BYTES);
    }
    return size;
}

wend_status wend_codec_read(wend_codec *codec, const void *bytes, size_t size, const char magic[8],
                            uint32_t newest, const char *what, wend_error *error) {
    *codec = (wend_codec){.in = bytes, .size = size, .at = 8};
    if (size == 0 || memcmp(bytes, magic, size < 8 ? size : 8) != 0)
        return wend_fail(error, WEND_ERROR_FORMAT, "this is not %s", what);
    if (size < HEAD_BYTES + CHECKSUM_BYTES)
        return wend_fail(error, WEND_ERROR_FORMAT, "this is %s that is cut off after %u bytes",
                         what, (unsigned)size);
    wend_code_u32(codec, &codec->version);
    const uint64_t stated = code_word(codec, 0, 8);
    if (codec->version > newest)
        return wend_fail(error, WEND_ERROR_FORMAT,
                         "this is %s of version %u, from a newer release: this one reads up to %u",
                         what, codec->version, newest);
    if (stated != size)
        return wend_fail(error, WEND_ERROR_FORMAT,
                         "this is %s that is cut off or altered: it has %llu bytes, and says %llu",
                         what, (unsigned long long)size, (unsigned long long)stated);
    codec->at = size - CHECKSUM_BYTES;
    if (code_word(codec, 0, CHECKSUM_BYTES) != wend_checksum(bytes, size - CHECKSUM_BYTES) ||
        codec->version == 0)
        return wend_fail(error, WEND_ERROR_FORMAT,
                         "this is %s that has been altered: its checksum is wrong", what);
    codec->at = HEAD_BYTES;
    codec->size -= CHECKSUM_BYTES;
    return WEND_OK;
}
