// Reads Netpbm's grey images: P2, whose pixels are decimal text, and P5, whose pixels are bytes.
#include "io/base/file.h"
#include "io/image/image.h"

#include <string.h>

enum { MOST_WHITE = 65535 };

typedef struct pgm_reader {
    wend_text *lines; ///< Where more comes from, or NULL if all of the file is at hand.
    const uint8_t *at, *end;
    int32_t white;
    wend_image image;
    wend_error *error;
    bool blamed; ///< The error names the file already.
} pgm_reader;

static bool is_space(uint8_t byte) {
    return byte == ' ' || (byte >= '\t' && byte <= '\r');
}

static void skip_comment(pgm_reader *reader) {
    if (reader->at < reader->end && *reader->at == '#')
        while (reader->at < reader->end && *reader->at != '\n' && *reader->at != '\r')
            reader->at++;
}

/// Moves to the next word, or to the end of the file.
static wend_status skip_space(pgm_reader *reader) {
    for (;;) {
        for (skip_comment(reader); reader->at < reader->end && is_space(*reader->at);
             skip_comment(reader))
            reader->at++;
        if (reader->at < reader->end || !reader->lines)
            return WEND_OK;
        const char *line = NULL;
        const wend_status status = wend_text_read(reader->lines, &line, reader->error);
        reader->blamed = status != WEND_OK;
        if (!line)
            return status;
        reader->at = (const uint8_t *)line;
        reader->end = reader->at + reader->lines->line.size;
    }
}

static wend_status read_number(pgm_reader *reader, const char *what, int32_t least, int32_t most,
                               int32_t *number) {
    const wend_status status = skip_space(reader);
    if (status != WEND_OK)
        return status;
    if (reader->at == reader->end)
        return wend_io_fail(reader->error, WEND_ERROR_FORMAT, "the file is cut off before %s",
                            what);
    int64_t value = 0;
    for (; reader->at < reader->end && *reader->at >= '0' && *reader->at <= '9' && value <= most;
         reader->at++)
        value = value * 10 + (*reader->at - '0');
    if (value < least || value > most ||
        (reader->at < reader->end && !is_space(*reader->at) && *reader->at != '#'))
        return wend_io_fail(reader->error, WEND_ERROR_FORMAT,
                            "%s must be a whole number from %d to %d", what, least, most);
    *number = (int32_t)value;
    return WEND_OK;
}

static wend_status read_header(pgm_reader *reader) {
    wend_image *image = &reader->image;
    wend_status status = skip_space(reader);
    // The two letters that told the format.
    reader->at += reader->end - reader->at >= 2 ? 2 : 0;
    if (status == WEND_OK)
        status = read_number(reader, "the width", 1, WEND_GRID_MAX_SIDE, &image->width);
    if (status == WEND_OK)
        status = read_number(reader, "the height", 1, WEND_GRID_MAX_SIDE, &image->height);
    if (status == WEND_OK)
        status = wend_cell_buffer_check_size(image->width, image->height, reader->error);
    return status == WEND_OK
               ? read_number(reader, "the value of white", 1, MOST_WHITE, &reader->white)
               : status;
}

/// Moves from the end of the header to the first pixel, and checks that all of them are there.
static wend_status find_bytes(pgm_reader *reader) {
    const wend_image *image = &reader->image;
    const ptrdiff_t size = (ptrdiff_t)image->width * image->height * (reader->white > 255 ? 2 : 1);
    skip_comment(reader);
    if (reader->end - reader->at <= size)
        return wend_io_fail(reader->error, WEND_ERROR_FORMAT,
                            "the file is cut off before the last of its %d x %d pixels",
                            image->width, image->height);
    // One blank ends the header, but programs on Windows write two.
    reader->at +=
        reader->end - reader->at == size + 2 && memcmp(reader->at, "\r\n", 2) == 0 ? 2 : 1;
    return WEND_OK;
}

static wend_status read_row(pgm_reader *reader) {
    const int32_t white = reader->white;
    uint8_t *greys = wend_buffer_extend(&reader->image.greys, (size_t)reader->image.width);
    if (!greys)
        return wend_io_fail_memory(reader->error);
    for (int32_t x = 0; x < reader->image.width; x++) {
        int32_t value = 0;
        if (reader->lines) {
            const wend_status status = read_number(reader, "a pixel", 0, white, &value);
            if (status != WEND_OK)
                return status;
        } else {
            value = *reader->at++;
            value = white > 255 ? value << 8 | *reader->at++ : value;
        }
        if (value > white)
            return wend_io_fail(reader->error, WEND_ERROR_FORMAT,
                                "a pixel is %d, where white is %d", value, white);
        greys[x] = (uint8_t)((2 * IMAGE_WHITE * value + white) / (2 * white));
    }
    return WEND_OK;
}

/// A file may hold several images. Anything else means that the stated size is wrong.
static wend_status read_rest(pgm_reader *reader, wend_level *level) {
    while (reader->at < reader->end && is_space(*reader->at))
        reader->at++;
    const wend_status status = reader->lines ? skip_space(reader) : WEND_OK;
    if (status != WEND_OK || reader->at == reader->end)
        return status;
    if (reader->end - reader->at > 2 && memcmp(reader->at, "P5", 2) == 0)
        return wend_level_add_note(level, true, reader->error,
                                   "the file holds several images; only the first is read");
    return wend_io_fail(reader->error, WEND_ERROR_FORMAT,
                        "the file goes on after its %d x %d pixels", reader->image.width,
                        reader->image.height);
}

static wend_status read_image(pgm_reader *reader, wend_level *level) {
    wend_status status = read_header(reader);
    if (status == WEND_OK && !reader->lines)
        status = find_bytes(reader);
    for (int32_t y = 0; y < reader->image.height && status == WEND_OK; y++)
        status = read_row(reader);
    return status == WEND_OK ? read_rest(reader, level) : status;
}

wend_status wend_read_text_pgm(wend_text *text, wend_level *level,
                               const wend_level_options *options) {
    pgm_reader reader = {
        .lines = text, .at = text->block, .end = text->block, .error = options->error};
    const wend_status status = read_image(&reader, level);
    if (!reader.blamed)
        wend_io_blame(reader.error, status, text->name, text->number);
    return wend_image_finish(&reader.image, status, text, level, options);
}

wend_status wend_read_binary_pgm(wend_text *text, wend_level *level,
                                 const wend_level_options *options) {
    wend_contents contents;
    pgm_reader reader = {.error = options->error};
    wend_status status = wend_contents_read(&contents, text, reader.error);
    if (status == WEND_OK) {
        reader.at = contents.bytes;
        reader.end = reader.at + contents.size;
        status = read_image(&reader, level);
    }
    wend_contents_release(&contents);
    return wend_image_finish(&reader.image, wend_io_blame(reader.error, status, text->name, 0),
                             text, level, options);
}
