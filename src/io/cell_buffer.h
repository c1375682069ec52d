// A level's cells as they are gathered, row by row, before there is a map to put them in.
#ifndef WEND_IO_CELL_BUFFER_H
#define WEND_IO_CELL_BUFFER_H

#include "io/legend.h"

/// Where a letter that names a place was seen: the first time, and the second.
typedef struct wend_marker {
    int32_t count;
    wend_place places[2];
} wend_marker;

enum { MARKER_START, MARKER_GOAL, MARKER_COUNT };

typedef struct wend_cell_buffer {
    wend_legend *legend;
    wend_tiling tiling;
    int32_t width; ///< 0 until the first row ends, unless the file states it.
    bool width_stated;
    int32_t height, column;
    int32_t margin; ///< The file's columns before the first cell, which messages count too.
    wend_buffer terrains;
    wend_buffer extras; ///< Doubles, up to the last cell that has one.
    wend_marker markers[MARKER_COUNT];
    uint16_t known[128]; ///< For each ASCII letter that has been looked up, its terrain plus 1.
} wend_cell_buffer;

// A failure's message names the cause and the column, and leaves the file and line to the caller.

/// Refuses a size that no grid can have.
wend_status wend_cell_buffer_check_size(int64_t width, int64_t height, wend_error *error);

wend_status wend_cell_buffer_add_number(wend_cell_buffer *buffer, double number, wend_error *error);
wend_status wend_cell_buffer_add_name(wend_cell_buffer *buffer, const char *name,
                                      wend_error *error);

/// Adds a cell for each letter. With `spaced`, blanks must stand between them, and are skipped.
wend_status wend_cell_buffer_add_letters(wend_cell_buffer *buffer, const char *letters, bool spaced,
                                         wend_error *error);

/// `row` is what a message calls it.
wend_status wend_cell_buffer_end_row(wend_cell_buffer *buffer, const char *row, wend_error *error);

void wend_cell_buffer_release(wend_cell_buffer *buffer);

#endif
