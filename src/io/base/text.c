// Turns bytes into lines of UTF-8. No other reader knows of encodings or line ends.
#include "io/base/text.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static wend_text *new_text(const char *name, wend_error *error) {
    size_t size = strlen(name) + 1;
    wend_text *text = calloc(1, sizeof *text + size);
    if (text)
        text->name = memcpy(text + 1, name, size);
    else
        wend_io_blame(error, wend_io_fail_memory(error), name, 0);
    return text;
}

wend_text *wend_text_from_memory(const void *bytes, size_t size, const char *name,
                                 wend_error *error) {
    wend_text *text = new_text(name, error);
    if (text && size > 0) {
        text->at = bytes;
        text->end = text->at + size;
    }
    return text;
}

static wend_status fail_file(wend_error *error, const char *name) {
    return wend_io_blame(error, wend_io_fail_system(error, "", errno), name, 0);
}

wend_text *wend_text_open(const char *path, wend_error *error) {
    bool standard = strcmp(path, "-") == 0;
    wend_text *text = new_text(standard ? "<stdin>" : path, error);
    if (!text)
        return NULL;
    text->file = standard ? stdin : fopen(path, "rb");
    if (!text->file) {
        fail_file(error, path);
        free(text);
        return NULL;
    }
    text->streamed = ftell(text->file) < 0;
    return text;
}

void wend_text_close(wend_text *text) {
    if (!text)
        return;
    if (text->file && text->file != stdin)
        fclose(text->file);
    if (text->converts)
        iconv_close(text->converter);
    wend_buffer_release(&text->raw);
    wend_buffer_release(&text->line);
    wend_buffer_release(&text->kept);
    free(text);
}

int64_t wend_text_line_number(const wend_text *text) {
    return text->number;
}

/// Reads no further than the next line end, since the writer may be waiting for an answer. Only the
/// converter can find a line end in another encoding, so it gets one byte at a time.
static size_t read_stream(const wend_text *text, uint8_t *to, size_t room) {
    // It takes two bytes to tell the encoding, even if the first line is empty.
    const size_t least = text->started ? 1 : 2;
    size_t size = 0;
    for (int byte = 0; size < room && (byte = getc(text->file)) != EOF;) {
        to[size++] = (uint8_t)byte;
        if (text->converts || (size >= least && (byte == '\n' || byte == '\r')))
            break;
    }
    return size;
}

/// Adds bytes from the file after those that are not yet decoded. Returns whether there were any.
static bool read_more(wend_text *text) {
    if (!text->file)
        return false;
    const size_t left = text->at ? (size_t)(text->end - text->at) : 0;
    if (left > 0)
        memmove(text->block, text->at, left);
    uint8_t *to = text->block + left;
    const size_t room = sizeof text->block - left;
    text->at = text->block;
    text->end =
        to + (text->streamed ? read_stream(text, to, room) : fread(to, 1, room, text->file));
    return text->end > to;
}

/// Returns whether there is a byte to decode.
static bool fill(wend_text *text) {
    return text->at != text->end || read_more(text);
}

static bool starts_with(const wend_text *text, const char *bytes, size_t size) {
    return (size_t)(text->end - text->at) >= size && memcmp(text->at, bytes, size) == 0;
}

bool wend_text_opens_with(wend_text *text, const char *magic) {
    const size_t size = fill(text) ? (size_t)(text->end - text->at) : 0;
    return size >= 2 && starts_with(text, magic, size < strlen(magic) ? size : strlen(magic));
}

bool wend_text_seems_plain(wend_text *text) {
    enum { FIRST_BYTES = 512 };
    const size_t size = fill(text) ? (size_t)(text->end - text->at) : 0;
    bool ends = size >= FIRST_BYTES;
    for (size_t i = 0; i < size && i < FIRST_BYTES; i++) {
        const uint8_t byte = text->at[i];
        if (byte < ' ' && (byte < '\t' || byte > '\r') && byte != 0x1A)
            return false;
        ends |= byte == '\n' || byte == '\r';
    }
    return ends;
}

/// The encoding that the first bytes or the caller name, or NULL for UTF-8.
static const char *choose_encoding(wend_text *text) {
    if (!fill(text) || starts_with(text, "\xEF\xBB\xBF", 3))
        return NULL;
    if (starts_with(text, "\xFF\xFE", 2))
        return starts_with(text, "\xFF\xFE\0\0", 4) ? "UTF-32LE" : "UTF-16LE";
    if (starts_with(text, "\xFE\xFF", 2) || starts_with(text, "\0\0\xFE\xFF", 4))
        return text->at[0] ? "UTF-16BE" : "UTF-32BE";
    // No UTF-8 text holds a zero byte, but UTF-16 has one in each ASCII character.
    if (!text->encoding && text->end - text->at >= 2 && !text->at[0] != !text->at[1])
        return text->at[0] ? "UTF-16LE" : "UTF-16BE";
    return text->encoding;
}

static wend_status start_decoding(wend_text *text, wend_error *error) {
    text->encoding = choose_encoding(text);
    text->started = true;
    if (!text->encoding)
        return WEND_OK;
    text->converter = iconv_open("UTF-8", text->encoding);
    text->converts = (intptr_t)text->converter != -1;
    if (text->converts)
        return WEND_OK;
    return errno == ENOMEM ? wend_io_fail_memory(error)
                           : wend_io_fail(error, WEND_ERROR_ARGUMENT,
                                          "this system's iconv does not know the encoding '%.40s'",
                                          text->encoding);
}

static size_t code_unit_size(const char *encoding) {
    char key[sizeof "utf16"];
    wend_text_key(encoding, key, sizeof key);
    return strcmp(key, "utf16") == 0 ? 2 : strcmp(key, "utf32") == 0 ? 4 : 1;
}

/// Converts some more bytes. One that the encoding does not allow becomes a byte that UTF-8 does
/// not allow either, so it is refused in a name and harmless in a comment.
static wend_status convert(wend_text *text, wend_error *error) {
    char *out = text->converted;
    size_t room = sizeof text->converted - 1;
    for (bool more = true; more && out == text->converted;) {
        more = fill(text);
        char *in = (char *)text->at;
        size_t left = more ? (size_t)(text->end - text->at) : 0;
        // With no input, iconv gives up any character that it was holding back.
        const bool failed =
            iconv(text->converter, more ? &in : NULL, &left, &out, &room) == SIZE_MAX;
        text->at = (const uint8_t *)in;
        if (failed && errno == EILSEQ) {
            const size_t unit = code_unit_size(text->encoding);
            text->at += unit < left ? unit : left;
            *out++ = '\xFF';
        } else if (failed && errno == EINVAL && out == text->converted && !read_more(text)) {
            return wend_io_fail(error, WEND_ERROR_FORMAT,
                                "the file is cut off in the middle of a %.40s character",
                                text->encoding);
        }
    }
    text->next = text->converted;
    text->stop = out;
    return WEND_OK;
}

/// Returns whether there is any UTF-8 left to read. A failure sets `status`.
static bool decode(wend_text *text, wend_status *status, wend_error *error) {
    if (*status == WEND_OK && text->next == text->stop) {
        if (text->converts) {
            *status = convert(text, error);
        } else if (fill(text)) {
            text->next = (const char *)text->at;
            text->stop = (const char *)(text->at = text->end);
        }
    }
    return *status == WEND_OK && text->next != text->stop;
}

/// Adds the decoded bytes to `raw`, up to a line end.
static wend_status extend_line(wend_text *text, wend_error *error) {
    const char *start = text->next;
    const char *end = start;
    while (end != text->stop && *end && *end != '\n' && *end != '\r')
        end++;
    text->next = end;
    if (end != text->stop && !*end)
        return wend_io_fail(error, WEND_ERROR_FORMAT,
                            "this is not text, nor a binary format that Wend reads: it holds a "
                            "zero byte");
    if ((size_t)(end - start) > TEXT_MAX_BYTES - text->raw.size)
        return wend_io_fail(error, WEND_ERROR_LIMIT, "the line is longer than %d bytes",
                            TEXT_MAX_BYTES);
    return wend_buffer_append(&text->raw, start, (size_t)(end - start), error);
}

/// Reads one line into `raw`, or sets `finished`.
static wend_status read_raw(wend_text *text, wend_error *error) {
    text->raw.size = 0;
    wend_status status = wend_buffer_append(&text->raw, "", 0, error);
    if (status == WEND_OK && !text->started && (status = start_decoding(text, error)) != WEND_OK)
        return wend_io_blame(error, status, text->name, 0);
    if (text->after_return && decode(text, &status, error) && *text->next == '\n')
        text->next++;
    text->finished = !decode(text, &status, error) && status == WEND_OK;
    text->number += !text->finished;
    text->after_return = false;
    while (!text->finished && decode(text, &status, error)) {
        status = extend_line(text, error);
        if (text->next != text->stop) {
            text->after_return = *text->next++ == '\r';
            break;
        }
    }
    if (text->file && ferror(text->file))
        return fail_file(error, text->name);

    // Files that were joined end to end have a byte-order mark in the middle, too.
    if (status == WEND_OK && strncmp(text->raw.bytes, "\xEF\xBB\xBF", 3) == 0) {
        text->raw.size -= 3;
        memmove(text->raw.bytes, text->raw.bytes + 3, text->raw.size + 1);
    }
    return wend_io_blame(error, status, text->name, text->number);
}

/// Fills `raw` from the kept lines while there are any, and then from the file.
static wend_status next_raw(wend_text *text, wend_error *error) {
    if (text->next_kept < text->kept.size) {
        const char *line = text->kept.bytes + text->next_kept;
        text->next_kept += strlen(line) + 1;
        text->number++;
        text->raw.size = 0;
        return wend_buffer_append(&text->raw, line, strlen(line), error);
    }
    wend_status status = read_raw(text, error);
    if (status == WEND_OK && text->keeping && !text->finished)
        status = wend_buffer_append(&text->kept, text->raw.bytes, text->raw.size + 1, error);
    text->next_kept = text->kept.size;
    return status;
}

void wend_text_rewind(wend_text *text) {
    text->next_kept = 0;
    text->number = 0;
    text->finished = false;
}

static wend_status trim(wend_text *text, wend_error *error) {
    const char *start = wend_text_skip_blanks(text->raw.bytes);
    size_t size = text->raw.size - (size_t)(start - text->raw.bytes);
    text->line.size = 0;
    return wend_buffer_append(&text->line, start, wend_text_trimmed_size(start, size), error);
}

wend_status wend_text_read(wend_text *text, const char **line, wend_error *error) {
    *line = NULL;
    while (!*line && !text->finished) {
        wend_status status = next_raw(text, error);
        if (status == WEND_OK)
            status = trim(text, error);
        if (status != WEND_OK) {
            text->finished = true;
            text->out_of_memory |= status == WEND_ERROR_MEMORY;
            return status;
        }
        if ((text->spaces_count ? text->raw.size : text->line.size) > 0)
            *line = text->line.bytes;
    }
    return WEND_OK;
}

wend_status wend_text_read_all(wend_text *text, wend_buffer *all, wend_error *error) {
    const char *line = NULL;
    int64_t number = 1;
    wend_status status = wend_text_read(text, &line, error);
    while (line) {
        for (; number < text->number && status == WEND_OK; number++)
            status = wend_buffer_append(all, "\n", 1, error);
        if (status == WEND_OK)
            status = wend_buffer_append(all, line, text->line.size, error);
        if (status == WEND_OK && all->size > TEXT_MAX_BYTES)
            status = wend_io_fail(error, WEND_ERROR_LIMIT,
                                  "a JSON or XML file has at most %d bytes", TEXT_MAX_BYTES);
        if (status != WEND_OK)
            return wend_io_blame(error, status, text->name, text->number);
        status = wend_text_read(text, &line, error);
    }
    return status;
}
