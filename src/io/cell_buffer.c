// Gathers cells, and checks that the rows make a rectangle within the limits.
#include "io/cell_buffer.h"

#include "io/base/text.h"

#include <string.h>

wend_status wend_cell_buffer_check_size(int64_t width, int64_t height, wend_error *error) {
    if (width > WEND_GRID_MAX_SIDE || height > WEND_GRID_MAX_SIDE ||
        width * height > WEND_GRID_MAX_CELLS)
        return wend_io_fail(error, WEND_ERROR_LIMIT,
                            "the map is too large: the limit is %d cells a side and %d in all",
                            WEND_GRID_MAX_SIDE, WEND_GRID_MAX_CELLS);
    return WEND_OK;
}

static wend_status add_extra(wend_cell_buffer *buffer, double extra, wend_error *error) {
    size_t gap = buffer->terrains.size * sizeof extra - buffer->extras.size;
    char *bytes = wend_buffer_extend(&buffer->extras, gap + sizeof extra);
    if (!bytes)
        return wend_io_fail_memory(error);
    memset(bytes, 0, gap);
    memcpy(bytes + gap, &extra, sizeof extra);
    return WEND_OK;
}

/// `status` says how looking the cell up went.
static wend_status add_cell(wend_cell_buffer *buffer, wend_status status, wend_meaning meaning,
                            wend_error *error) {
    if (status != WEND_OK)
        return wend_io_fail(error, status, "column %d: %s", buffer->margin + buffer->column + 1,
                            error ? error->message : "");
    status = wend_cell_buffer_check_size(++buffer->column, 1, error);
    if (status == WEND_OK && meaning.extra > 0)
        status = add_extra(buffer, meaning.extra, error);
    return status == WEND_OK ? wend_buffer_append(&buffer->terrains, &meaning.terrain, 1, error)
                             : status;
}

wend_status wend_cell_buffer_add_number(wend_cell_buffer *buffer, double number,
                                        wend_error *error) {
    wend_meaning meaning = {0};
    wend_status status = wend_legend_find_number(buffer->legend, number, &meaning, error);
    return add_cell(buffer, status, meaning, error);
}

/// The marker that a name stands for, or NULL.
static wend_marker *marker_of(wend_cell_buffer *buffer, const char *name) {
    if (buffer->legend->dialect != DIALECT_PLAIN || !name[0] || name[1] || !strchr("SsEe", name[0]))
        return NULL;
    return &buffer->markers[strchr("Ss", name[0]) ? MARKER_START : MARKER_GOAL];
}

wend_status wend_cell_buffer_add_name(wend_cell_buffer *buffer, const char *name,
                                      wend_error *error) {
    wend_meaning meaning = {0};
    wend_status status = wend_legend_find(buffer->legend, name, false, &meaning, error);
    wend_marker *marker = marker_of(buffer, name);
    uint8_t first = (uint8_t)name[0];
    if (marker && marker->count < 2)
        marker->places[marker->count++] = wend_xy(buffer->column, buffer->height);
    if (status == WEND_OK && !marker && first < 128 && !name[1] && meaning.extra == 0)
        buffer->known[first] = (uint16_t)(meaning.terrain + 1);
    return add_cell(buffer, status, meaning, error);
}

/// Adds the letters from `*at` on for as long as they have been seen before: nearly all, as a rule.
static wend_status add_known_letters(wend_cell_buffer *buffer, const char **at, wend_error *error) {
    const uint8_t *letters = (const uint8_t *)*at;
    int32_t count = 0;
    while (letters[count] < 128 && buffer->known[letters[count]] && count <= WEND_GRID_MAX_SIDE)
        count++;
    wend_terrain *terrains = wend_buffer_extend(&buffer->terrains, (size_t)count);
    if (!terrains)
        return wend_io_fail_memory(error);
    for (int32_t i = 0; i < count; i++)
        terrains[i] = (wend_terrain)(buffer->known[letters[i]] - 1);
    *at += count;
    buffer->column += count;
    return wend_cell_buffer_check_size(buffer->column, 1, error);
}

wend_status wend_cell_buffer_add_letters(wend_cell_buffer *buffer, const char *letters, bool spaced,
                                         wend_error *error) {
    wend_status status = spaced ? WEND_OK : add_known_letters(buffer, &letters, error);
    while (status == WEND_OK && *letters) {
        char name[5] = {0};
        size_t length = wend_text_letter_length(letters);
        memcpy(name, letters, length);
        letters += length;
        status = wend_cell_buffer_add_name(buffer, name, error);
        if (status == WEND_OK && !spaced)
            status = add_known_letters(buffer, &letters, error);
        else if (status == WEND_OK && *letters && !wend_text_blank_length(letters))
            status = wend_io_fail(error, WEND_ERROR_FORMAT,
                                  "column %d has more than one letter, where the first row has "
                                  "single letters with spaces between them",
                                  buffer->column);
        letters = spaced ? wend_text_skip_blanks(letters) : letters;
    }
    return status;
}

wend_status wend_cell_buffer_end_row(wend_cell_buffer *buffer, const char *row, wend_error *error) {
    int32_t cells = buffer->column;
    if (cells == 0)
        return wend_io_fail(error, WEND_ERROR_FORMAT, "%s has no cells", row);
    if (buffer->width != 0 && cells != buffer->width)
        return wend_io_fail(error, WEND_ERROR_FORMAT, "%s has %d cell%s, but %s %d", row, cells,
                            cells == 1 ? "" : "s",
                            buffer->width_stated ? "the stated width is" : "the first row has",
                            buffer->width);
    buffer->width = cells;
    buffer->column = 0;
    return wend_cell_buffer_check_size(buffer->width, ++buffer->height, error);
}

void wend_cell_buffer_release(wend_cell_buffer *buffer) {
    wend_buffer_release(&buffer->terrains);
    wend_buffer_release(&buffer->extras);
}
