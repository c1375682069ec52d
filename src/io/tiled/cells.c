// A tile layer's gids, from each of Tiled's encodings and compressions.
#include "io/tiled/tiled.h"

#include <string.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

/// What a decoder returns in place of a count.
#define DAMAGED SIZE_MAX
#define NO_MEMORY (SIZE_MAX - 1)

// Each decoder writes at most `room` items and returns their count. If they do not fit, it returns
// a number above `room`.

static size_t decode_csv(const char *at, uint32_t *gids, size_t room) {
    for (size_t count = 0;; count++) {
        while (*at && (uint8_t)*at <= ' ')
            at++;
        if (!*at || count == room)
            return count + (*at != '\0');
        const bool negative = *at == '-';
        const char *first = at += negative;
        uint64_t gid = 0;
        for (; *at >= '0' && *at <= '9' && gid <= UINT32_MAX; at++)
            gid = gid * 10 + (uint64_t)(*at - '0');
        if (at == first || gid > UINT32_MAX)
            return DAMAGED;
        gids[count] = (uint32_t)(negative ? 0 - gid : gid);
        while (*at && (uint8_t)*at <= ' ')
            at++;
        at += *at == ',';
    }
}

/// Takes gzip too.
static size_t decode_zlib(const wend_buffer *packed, void *bytes, size_t room) {
    z_stream stream = {.next_in = (Bytef *)packed->bytes,
                       .avail_in = (uInt)packed->size,
                       .next_out = bytes,
                       .avail_out = (uInt)room + 1};
    if (inflateInit2(&stream, MAX_WBITS + 32) != Z_OK)
        return NO_MEMORY;
    const int outcome = inflate(&stream, Z_FINISH);
    inflateEnd(&stream);
    if (outcome == Z_STREAM_END || stream.total_out > room)
        return stream.total_out;
    return outcome == Z_MEM_ERROR ? NO_MEMORY : DAMAGED;
}

static size_t decode_zstd(const wend_buffer *packed, void *bytes, size_t room) {
    const size_t size = ZSTD_decompress(bytes, room, packed->bytes, packed->size);
    if (!ZSTD_isError(size))
        return size;
    if (ZSTD_getErrorCode(size) == ZSTD_error_dstSize_tooSmall)
        return room + 1;
    return ZSTD_getErrorCode(size) == ZSTD_error_memory_allocation ? NO_MEMORY : DAMAGED;
}

/// Sets `form` to the name of the last encoding that it tried, for the error message.
static size_t decode_packed(tiled_reader *reader, const tiled_layer *layer, const json_t *data,
                            uint32_t *gids, size_t room, const char **form) {
    enum { NONE = -1, ZSTD = 2 };
    static const char *const names[] = {"zlib", "gzip", "zstd"};
    const int32_t compression =
        wend_tiled_choice(reader, layer->node, "compression", "zlib|gzip|zstd", NONE);
    wend_buffer *packed = &reader->packed;
    packed->size = 0;
    if (!wend_buffer_extend(packed, json_string_length(data)))
        return NO_MEMORY;
    *form = "base64";
    size_t size = 0;
    if (!wend_base64_decode(json_string_value(data), (uint8_t *)packed->bytes, &size))
        return DAMAGED;
    packed->size = size;
    const uint8_t *bytes = compression == NONE ? (void *)packed->bytes : (void *)gids;
    if (compression != NONE) {
        *form = names[compression];
        size = (compression == ZSTD ? decode_zstd : decode_zlib)(packed, gids, 4 * room);
    }
    if (size > 4 * room)
        return size >= NO_MEMORY ? size : room + 1;
    for (size_t i = 0; i < size / 4; i++, bytes += 4)
        gids[i] = bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 |
                  (uint32_t)bytes[3] << 24;
    return size / 4;
}

const uint32_t *wend_tiled_cells(tiled_reader *reader, const tiled_layer *layer,
                                 const json_t *chunk, size_t count) {
    const json_t *data = json_object_get(chunk, "data");
    const bool packed = wend_tiled_choice(reader, layer->node, "encoding", "csv|base64", 0) == 1;
    const char *form = "list of whole numbers";
    reader->gids.size = 0;
    uint32_t *gids = wend_buffer_extend(&reader->gids, (count + 1) * sizeof *gids);
    size_t found = gids ? json_array_size(data) : NO_MEMORY;
    if (gids && json_is_string(data))
        found = packed ? decode_packed(reader, layer, data, gids, count, &form)
                       : decode_csv(json_string_value(data), gids, count);
    for (size_t i = 0; gids && found == count && i < json_array_size(data); i++)
        gids[i] = wend_tiled_gid(reader, data, json_array_get(data, i));

    if (found == NO_MEMORY)
        wend_tiled_fail(reader, chunk, WEND_ERROR_MEMORY, "out of memory");
    else if (found == DAMAGED)
        TILED_FAIL(reader, chunk, "the data of layer '%.60s' is damaged: it is not valid %s",
                   layer->name, form);
    else if (found > count)
        TILED_FAIL(reader, chunk,
                   "layer '%.60s' has more than the %zu cells that its size calls for", layer->name,
                   count);
    else if (found < count)
        TILED_FAIL(reader, chunk, "layer '%.60s' has %zu cells, where its size calls for %zu",
                   layer->name, found, count);
    return tiled_ok(reader) ? gids : NULL;
}
