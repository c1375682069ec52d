// Reads a grid that is drawn in letters, one row a line.
#include "io/level.h"

/// Whether a line is single letters with blanks between them, as in "S . . #".
static bool is_spaced(const char *line) {
    bool any = false;
    for (line += wend_text_letter_length(line); *line; line += wend_text_letter_length(line)) {
        if (!wend_text_blank_length(line))
            return false;
        line = wend_text_skip_blanks(line);
        any = true;
    }
    return any;
}

static int32_t indentation(const char *raw) {
    enum { TAB_STOP = 8 };
    int32_t width = 0;
    for (; wend_text_blank_length(raw) && width < TEXT_MAX_BYTES;
         raw += wend_text_blank_length(raw))
        width += *raw == '\t' ? TAB_STOP - width % TAB_STOP : 1;
    return width;
}

/// Rows must line up, or the cells would not lie where they seem to. But the shifted rows of hexes
/// may be drawn one space to the right.
static wend_status check_indentation(const wend_cell_buffer *buffer, int32_t first, int32_t own,
                                     wend_error *error) {
    int32_t shift = (buffer->tiling == WEND_HEX_ODD_R) - (buffer->tiling == WEND_HEX_EVEN_R);
    if (own == first || (buffer->height % 2 && own == first + shift))
        return WEND_OK;
    return wend_io_fail(error, WEND_ERROR_FORMAT,
                        "this row is indented by %d, but the first row by %d; line them up, or if "
                        "a space is floor, give --cost ' =1', or for hexes --hex odd-r or even-r",
                        own, first);
}

wend_status wend_read_text_grid(wend_text *text, wend_cell_buffer *buffer, wend_error *error) {
    const char *line = NULL;
    bool spaces_are_cells = text->spaces_count;
    wend_status status = wend_text_read(text, &line, error);
    bool spaced = line && !spaces_are_cells && is_spaced(line);
    int32_t first = line ? indentation(text->raw.bytes) : 0;
    while (line) {
        if (!spaces_are_cells)
            status = check_indentation(buffer, first, indentation(text->raw.bytes), error);
        if (status == WEND_OK)
            status = wend_cell_buffer_add_letters(buffer, spaces_are_cells ? text->raw.bytes : line,
                                                  spaced, error);
        if (status == WEND_OK)
            status = wend_cell_buffer_end_row(buffer, "this row", error);
        if (status != WEND_OK)
            return wend_io_blame(error, status, text->name, text->number);
        status = wend_text_read(text, &line, error);
    }
    return status;
}
