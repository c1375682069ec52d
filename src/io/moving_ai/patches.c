// Reads a patch file of the Grid-based Path Planning Competition: numbered Moving AI maps.
#include "io/moving_ai/patches.h"

#include <string.h>

typedef struct patch {
    int32_t width, height;
    size_t offset; ///< Of its letters.
} patch;

/// Reads a line that is `word` and a number.
static wend_status read_numbered(wend_text *text, const char *word, int32_t *number,
                                 wend_error *error) {
    const char *line = NULL;
    wend_status status = wend_text_read(text, &line, error);
    if (status != WEND_OK)
        return status;
    if (!line)
        return TEXT_FAIL(text, error, "the file is cut off before a line '%s NUMBER'", word);
    const char *rest = wend_text_after_word(line, word);
    if (!rest || !wend_text_integer(&rest, number) || *rest || *number < 0)
        return TEXT_FAIL(text, error, "expected '%s NUMBER', not '%.40s'", word, line);
    return WEND_OK;
}

static wend_status read_patch(wend_patches *patches, wend_text *text, wend_error *error) {
    int32_t number = 0;
    patch next = {.offset = patches->letters.size};
    wend_status status = read_numbered(text, "patch", &number, error);
    if (status == WEND_OK && number != patches->count)
        return TEXT_FAIL(text, error, "expected patch %d, not patch %d", patches->count, number);
    if (status == WEND_OK)
        status = wend_read_moving_ai_size(text, &next.width, &next.height, error);
    for (int32_t y = 0; status == WEND_OK && y < next.height; y++) {
        const char *line = NULL;
        status = wend_read_moving_ai_row(text, y, next.height, &line, error);
        if (status == WEND_OK && text->line.size != (size_t)next.width)
            return TEXT_FAIL(text, error, "this row has %zu cells, but the stated width is %d",
                             text->line.size, next.width);
        if (status == WEND_OK)
            status = wend_buffer_append(&patches->letters, line, text->line.size, error);
    }
    patches->count++;
    return status == WEND_OK ? wend_buffer_append(&patches->list, &next, sizeof next, error)
                             : status;
}

wend_status wend_patches_load(wend_patches *patches, const char *path, wend_error *error) {
    wend_error cause;
    wend_text *text = wend_text_open(path, &cause);
    if (!text)
        return wend_io_fail(error, cause.status, "%s", cause.message);
    const char *line = NULL;
    int32_t count = 0;
    text->keeping = true;
    wend_status status = wend_text_read(text, &line, error);
    text->keeping = false;
    if (line && !wend_text_after_word(line, "type"))
        wend_text_rewind(text);
    if (status == WEND_OK)
        status = read_numbered(text, "patches", &count, error);
    while (status == WEND_OK && patches->count < count)
        status = read_patch(patches, text, error);
    wend_text_close(text);
    return status;
}

wend_status wend_patches_paste(const wend_patches *patches, int32_t index, wend_level *level,
                               wend_place corner, wend_error *error) {
    patch chosen;
    memcpy(&chosen, patches->list.bytes + (size_t)index * sizeof chosen, sizeof chosen);
    wend_box bounds = wend_map_bounds(level->map);
    if (!wend_map_contains(level->map, corner) || chosen.width - 1 > bounds.max.x - corner.x ||
        chosen.height - 1 > bounds.max.y - corner.y)
        return wend_io_fail(error, WEND_ERROR_OFF_MAP,
                            "patch %d, of %d x %d at %d,%d, reaches off the map", index,
                            chosen.width, chosen.height, corner.x, corner.y);
    wend_status status = WEND_OK;
    const char *letters = patches->letters.bytes + chosen.offset;
    for (int32_t i = 0; i < chosen.width * chosen.height && status == WEND_OK; i++) {
        wend_place place = wend_xy(corner.x + i % chosen.width, corner.y + i / chosen.width);
        status = wend_level_set(level, place, (const char[]){letters[i], '\0'}, error);
    }
    if (status != WEND_OK)
        wend_io_fail(error, status, "patch %d: %s", index, error ? error->message : "");
    return status;
}

void wend_patches_release(wend_patches *patches) {
    wend_buffer_release(&patches->list);
    wend_buffer_release(&patches->letters);
}
