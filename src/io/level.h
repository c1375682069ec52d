// What a level holds, and the readers of each format.
#ifndef WEND_IO_LEVEL_H
#define WEND_IO_LEVEL_H

#include "io/sheet.h"
#include "io/text.h"

struct wend_level {
    wend_map *map;
    const char *format;
    wend_legend legend;
    wend_landmark landmarks[LANDMARK_COUNT];
};

/// Reads the rest of `text` into `sheet`.
typedef wend_status wend_format_reader(wend_text *text, wend_sheet *sheet, wend_error *error);

wend_format_reader wend_read_text_grid, wend_read_json_rows, wend_read_moving_ai;

/// Reads the lines of a Moving AI header, up to and including "map".
wend_status wend_read_moving_ai_size(wend_text *text, int32_t *width, int32_t *height,
                                     wend_error *error);

/// Reads the next of the `height` rows that a header promised, of which `done` have been read.
wend_status wend_read_moving_ai_row(wend_text *text, int32_t done, int32_t height,
                                    const char **line, wend_error *error);

/// If `line` is "height N" or "width N", sets that one and `matched`.
wend_status wend_read_moving_ai_side(const wend_text *text, const char *line, int32_t *width,
                                     int32_t *height, bool *matched, wend_error *error);

/// A Moving AI level that is all floor.
wend_level *wend_level_blank(int32_t width, int32_t height, const wend_level_options *options);

#endif
