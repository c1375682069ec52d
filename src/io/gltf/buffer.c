// Finds the bytes of glTF buffers: in a GLB's binary chunk, in a data URI, or in another file.
#include "io/gltf/gltf.h"

#include <stdlib.h>

static int hex_digit(char letter) {
    const int small = wend_text_lower_case(letter);
    return small >= '0' && small <= '9'   ? small - '0'
           : small >= 'a' && small <= 'f' ? small - 'a' + 10
                                          : -1;
}

/// Undoes percent-encoding. A '%' with no code after it stands for itself, as careless exporters
/// mean it to.
static wend_status decode_percents(const char *at, wend_buffer *out, wend_error *error) {
    char *to = wend_buffer_extend(out, strlen(at));
    if (!to)
        return wend_io_fail_memory(error);
    for (out->size = 0; *at; at++) {
        const bool coded = *at == '%' && hex_digit(at[1]) >= 0 && hex_digit(at[2]) >= 0;
        to[out->size++] = (char)(coded ? hex_digit(at[1]) * 16 + hex_digit(at[2]) : *at);
        at += coded ? 2 : 0;
    }
    to[out->size] = '\0';
    return WEND_OK;
}

/// `rest` follows "data:", as in RFC 2397.
static wend_status read_data_uri(const char *rest, wend_contents *contents, wend_error *error) {
    static const char mark[] = ";base64,";
    const char *comma = strchr(rest, ',');
    if (!comma || comma + 1 != (strstr(rest, mark) ? strstr(rest, mark) + strlen(mark) : NULL))
        return wend_io_fail(error, WEND_ERROR_FORMAT, "a buffer's data URI must be in base64");
    const wend_status status = decode_percents(comma + 1, &contents->copy, error);
    if (status != WEND_OK)
        return status;
    char *bytes = contents->copy.bytes;
    contents->bytes = bytes;
    return wend_base64_decode(bytes, (uint8_t *)bytes, &contents->size)
               ? WEND_OK
               : wend_io_fail(error, WEND_ERROR_FORMAT, "a buffer's data is not valid base64");
}

static wend_status read_other_file(const gltf_file *file, const char *uri, gltf_buffer *buffer) {
    wend_error *error = file->json->error;
    wend_buffer path = {0};
    wend_status status = decode_percents(uri, &path, error);
    if (status == WEND_OK && strlen(path.bytes) != path.size)
        status = wend_io_fail(error, WEND_ERROR_FORMAT, "a buffer's path cannot hold a zero byte");
    if (status == WEND_OK)
        status = wend_source_follow(&buffer->source, file->level, file->json->name, path.bytes,
                                    file->options);
    if (status == WEND_OK)
        status = wend_contents_read(&buffer->contents, buffer->source.text, error);
    // Only the caller's own bytes are still needed, and there may be too many files to keep open.
    if (!buffer->source.files)
        wend_source_close(&buffer->source);
    wend_buffer_release(&path);
    return status;
}

static wend_status read_uri(const gltf_file *file, const char *uri, gltf_buffer *buffer) {
    char scheme[8] = "";
    const size_t length = strcspn(uri, ":/\\");
    // One letter is a drive.
    if (uri[length] != ':' || length < 2)
        return read_other_file(file, uri, buffer);
    memcpy(scheme, uri, length < sizeof scheme ? length : 0);
    if (wend_text_same_name(scheme, "data"))
        return read_data_uri(uri + length + 1, &buffer->contents, file->json->error);
    return wend_io_fail(file->json->error, WEND_ERROR_UNSUPPORTED,
                        "the buffer '%.100s' is not fetched; put it beside the file, and give its "
                        "path as the \"uri\"",
                        uri);
}

static bool read_buffer(gltf_file *file, size_t index) {
    gltf_buffer *buffer = &file->buffers[index];
    const json_t *json = gltf_item(file, "buffers", index);
    const json_t *uri = json_object_get(json, "uri");
    size_t size = 0;
    if (!wend_gltf_size(file, json, "byteLength", &size))
        return false;
    if (!uri && index == 0 && file->chunk)
        buffer->contents = (wend_contents){.bytes = file->chunk, .size = file->chunk_size};
    else if (json_string_length(uri) == 0)
        return GLTF_FAIL(file, json, "buffer %zu has no \"uri\", and is not a GLB's binary chunk",
                         index);
    else if (!wend_json_check(file->json, uri, read_uri(file, json_string_value(uri), buffer)))
        return false;
    if (buffer->contents.size < size)
        return GLTF_FAIL(file, json, "buffer %zu is cut off: it has %zu of its %zu bytes", index,
                         buffer->contents.size, size);
    buffer->is_read = true;
    buffer->length = size;
    return true;
}

bool wend_gltf_view(gltf_file *file, size_t index, const uint8_t **bytes, size_t *size,
                    size_t *stride) {
    const json_t *view = gltf_item(file, "bufferViews", index);
    size_t number = GLTF_NONE;
    size_t offset = 0;
    *size = *stride = 0;
    if (!wend_gltf_index(file, json_object_get(view, "buffer"), "buffers", &number) ||
        !wend_gltf_size(file, view, "byteOffset", &offset) ||
        !wend_gltf_size(file, view, "byteLength", size) ||
        !wend_gltf_size(file, view, "byteStride", stride))
        return false;
    if (number == GLTF_NONE || *size == 0)
        return GLTF_FAIL(file, view, "buffer view %zu needs a \"buffer\" and a \"byteLength\"",
                         index);
    const gltf_buffer *buffer = &file->buffers[number];
    if (!buffer->is_read && !read_buffer(file, number))
        return false;
    if (offset > buffer->length || *size > buffer->length - offset)
        return GLTF_FAIL(file, view, "buffer view %zu reaches past the %zu bytes of its buffer",
                         index, buffer->length);
    *bytes = (const uint8_t *)buffer->contents.bytes + offset;
    return true;
}

void wend_gltf_release_buffers(gltf_file *file) {
    for (size_t i = 0; file->buffers && i < json_array_size(gltf_list(file, "buffers")); i++) {
        wend_contents_release(&file->buffers[i].contents);
        wend_source_close(&file->buffers[i].source);
    }
    free(file->buffers);
}
