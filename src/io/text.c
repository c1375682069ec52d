// Turns bytes into lines of UTF-8. No other reader knows of encodings or line ends.
#include "io/text.h"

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
    wend_buffer_release(&text->raw);
    wend_buffer_release(&text->line);
    wend_buffer_release(&text->kept);
    free(text);
}

int64_t wend_text_line_number(const wend_text *text) {
    return text->number;
}

/// Reads up to the next line end and no further, since the writer may be waiting for an answer.
static size_t read_stream(wend_text *text) {
    // It takes two bytes to tell the encoding, even if the first line is empty.
    size_t least = text->encoding == NOT_YET_KNOWN ? 2 : 1;
    size_t size = 0;
    for (int byte = 0; size < sizeof text->block && (byte = getc(text->file)) != EOF;) {
        text->block[size++] = (uint8_t)byte;
        // The second half of a UTF-16 line end may be all that there is for now.
        bool second_half = size == 1 && byte == 0 && text->encoding == UTF16_LITTLE;
        if (size >= least && (byte == '\n' || byte == '\r' || second_half))
            break;
    }
    return size;
}

/// Returns whether there is a byte to read.
static bool fill(wend_text *text) {
    if (text->at != text->end)
        return true;
    if (!text->file)
        return false;
    size_t size =
        text->streamed ? read_stream(text) : fread(text->block, 1, sizeof text->block, text->file);
    text->at = text->block;
    text->end = text->block + size;
    return size > 0;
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

static void detect_encoding(wend_text *text) {
    bool enough = fill(text) && text->end - text->at >= 2;
    text->encoding = UTF8;
    if (!enough)
        return;
    // With no byte-order mark, the zero half of the first letter gives UTF-16 away.
    if (starts_with(text, "\xFF\xFE", 2) || (text->at[0] != 0 && text->at[1] == 0))
        text->encoding = UTF16_LITTLE;
    else if (starts_with(text, "\xFE\xFF", 2) || (text->at[0] == 0 && text->at[1] != 0))
        text->encoding = UTF16_BIG;
}

enum { END_OF_TEXT = -1, HALF_A_UNIT = -2, REPLACEMENT = 0xFFFD };

/// The next byte of UTF-8 or unit of UTF-16.
static int32_t read_unit(wend_text *text) {
    if (!fill(text))
        return END_OF_TEXT;
    int32_t first = *text->at++;
    if (text->encoding == UTF8)
        return first;
    if (!fill(text))
        return HALF_A_UNIT;
    int32_t second = *text->at++;
    return text->encoding == UTF16_LITTLE ? second << 8 | first : first << 8 | second;
}

/// Writes the letter that starts with a UTF-16 unit as UTF-8, and returns its length.
static size_t encode_letter(wend_text *text, int32_t unit, uint8_t bytes[4]) {
    static const uint8_t leads[5] = {0, 0x00, 0xC0, 0xE0, 0xF0};
    uint32_t code = (uint32_t)unit;
    if (code >> 10 == 0xD800 >> 10) {
        uint32_t low = (uint32_t)read_unit(text);
        code =
            low >> 10 == 0xDC00 >> 10 ? 0x10000 + (code % 0x400 << 10) + low % 0x400 : REPLACEMENT;
    }
    size_t length = 1U + (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    for (size_t i = length - 1; i > 0; i--, code >>= 6)
        bytes[i] = (uint8_t)(0x80 | (code & 0x3F));
    bytes[0] = (uint8_t)(leads[length] | code);
    return length;
}

/// Adds `unit` to the line, and in UTF-8 all the ordinary bytes that follow it in the block.
static wend_status take(wend_text *text, int32_t unit, wend_error *error) {
    if (unit == 0 || unit == HALF_A_UNIT)
        return wend_io_fail(error, WEND_ERROR_FORMAT, "%s",
                            unit ? "the file is cut off in the middle of a UTF-16 letter"
                                 : "this is not UTF-8 or UTF-16 text: it holds a zero byte");
    uint8_t letter[4];
    const uint8_t *start = text->encoding == UTF8 ? text->at - 1 : letter;
    while (text->encoding == UTF8 && text->at != text->end && *text->at > '\r')
        text->at++;
    const size_t size =
        text->encoding == UTF8 ? (size_t)(text->at - start) : encode_letter(text, unit, letter);
    if (size > TEXT_MAX_BYTES - text->raw.size)
        return wend_io_fail(error, WEND_ERROR_LIMIT, "the line is longer than %d bytes",
                            TEXT_MAX_BYTES);
    return wend_buffer_append(&text->raw, start, size, error);
}

/// Reads one line into `raw`, or sets `finished`.
static wend_status read_raw(wend_text *text, wend_error *error) {
    int32_t unit = read_unit(text);
    if (unit == '\n' && text->after_return)
        unit = read_unit(text);
    text->raw.size = 0;
    text->finished = unit == END_OF_TEXT;
    text->number += !text->finished;
    wend_status status = wend_buffer_append(&text->raw, "", 0, error);
    for (; status == WEND_OK && unit != END_OF_TEXT && unit != '\n' && unit != '\r';
         unit = read_unit(text))
        status = take(text, unit, error);
    text->after_return = unit == '\r';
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
    if (text->encoding == NOT_YET_KNOWN)
        detect_encoding(text);
    while (!*line && !text->finished) {
        wend_status status = next_raw(text, error);
        if (status == WEND_OK)
            status = trim(text, error);
        if (status != WEND_OK) {
            text->finished = true;
            text->starved |= status == WEND_ERROR_MEMORY;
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
