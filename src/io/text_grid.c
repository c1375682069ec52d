// Reads a grid that is drawn in letters, one row a line.
#include "io/level.h"

/// Whether a line is single letters with blanks between them, as in "S . . #".
static bool is_spaced(const char *line) {
    bool any = false;
    for (line += wend_text_letter_length(line); *line; line += wend_text_letter_length(line)) {
        if (!wend_text_blank_length(line))
            return false;
        while (wend_text_blank_length(line))
            line += wend_text_blank_length(line);
        any = true;
    }
    return any;
}

wend_status wend_read_text_grid(wend_text *text, wend_sheet *sheet, wend_error *error) {
    const char *line = NULL;
    bool spaces_are_cells = text->spaces_count;
    wend_status status = wend_text_read(text, &line, error);
    bool spaced = line && !spaces_are_cells && is_spaced(line);
    while (line) {
        status =
            wend_sheet_add_letters(sheet, spaces_are_cells ? text->raw.bytes : line, spaced, error);
        if (status == WEND_OK)
            status = wend_sheet_end_row(sheet, error);
        if (status != WEND_OK)
            return wend_io_blame(error, status, text->name, text->number);
        status = wend_text_read(text, &line, error);
    }
    return status;
}
