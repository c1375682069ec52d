// Reads maps in the format of the Moving AI benchmarks (Sturtevant 2012).
#include "io/level.h"

wend_status wend_read_moving_ai_side(const wend_text *text, const char *line, int32_t *width,
                                     int32_t *height, bool *matched, wend_error *error) {
    const char *across = wend_text_after_word(line, "width");
    const char *value = across ? across : wend_text_after_word(line, "height");
    int32_t *side = across ? width : height;
    *matched = value != NULL;
    if (!value)
        return WEND_OK;
    const char *rest = value;
    if (!wend_text_integer(&rest, side) || *rest || *side < 1)
        return TEXT_FAIL(text, error, "the %s must be a whole number from 1 to %d, not '%.40s'",
                         across ? "width" : "height", WEND_GRID_MAX_SIDE, value);
    return wend_io_blame(error, wend_cell_buffer_check_size(*width, *height, error), text->name,
                         text->number);
}

wend_status wend_read_moving_ai_size(wend_text *text, int32_t *width, int32_t *height,
                                     wend_error *error) {
    *width = *height = 0;
    for (;;) {
        const char *line = NULL;
        bool matched = false;
        wend_status status = wend_text_read(text, &line, error);
        if (line)
            status = wend_read_moving_ai_side(text, line, width, height, &matched, error);
        if (status != WEND_OK)
            return status;
        if (!line)
            return TEXT_FAIL(text, error, "the file is cut off before the line 'map'");
        if (wend_text_after_word(line, "map"))
            break;
        const char *type = wend_text_after_word(line, "type");
        if (type && wend_text_after_word(type, "patch"))
            return TEXT_FAIL(text, error, "these are a scenario's patches, not a level");
        if (!matched && !type)
            return TEXT_FAIL(text, error, "expected 'height', 'width' or 'map', not '%.40s'", line);
    }
    if (*width == 0 || *height == 0)
        return TEXT_FAIL(text, error, "no %s is stated before 'map'", *width ? "height" : "width");
    return WEND_OK;
}

wend_status wend_read_moving_ai_row(wend_text *text, int32_t done, int32_t height,
                                    const char **line, wend_error *error) {
    wend_status status = wend_text_read(text, line, error);
    if (status == WEND_OK && !*line)
        return TEXT_FAIL(text, error, "the file is cut off after %d of its %d rows", done, height);
    return status;
}

wend_status wend_read_moving_ai(wend_text *text, wend_cell_buffer *buffer, wend_error *error) {
    int32_t height = 0;
    const char *line = NULL;
    wend_status status = wend_read_moving_ai_size(text, &buffer->width, &height, error);
    buffer->width_stated = true;
    while (status == WEND_OK && buffer->height < height) {
        status = wend_read_moving_ai_row(text, buffer->height, height, &line, error);
        if (status != WEND_OK)
            return status;
        status = wend_cell_buffer_add_letters(buffer, line, false, error);
        if (status == WEND_OK)
            status = wend_cell_buffer_end_row(buffer, "this row", error);
        wend_io_blame(error, status, text->name, text->number);
    }
    if (status == WEND_OK)
        status = wend_text_read(text, &line, error);
    if (status == WEND_OK && line)
        return TEXT_FAIL(text, error, "there are more rows than the stated height of %d", height);
    return status;
}
