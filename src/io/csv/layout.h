// Finds where a grid's cells lie in a table, among titles, headers and margins.
#ifndef WEND_IO_CSV_LAYOUT_H
#define WEND_IO_CSV_LAYOUT_H

#include "io/csv/csv.h"
#include "io/level.h"

/// The terrain of a cell that holds nothing. It has no meaning until it is given a cost.
#define CSV_EMPTY "empty"

/// The most that a list of edges has without a header.
enum { EDGE_COLUMNS = 3 };

typedef struct wend_csv_layout {
    wend_confidence confidence;
    char separator;
    int64_t last_title; ///< The line of the last row of titles, or 0.
    bool labelled;      ///< The first column numbers the rows.
    int32_t margin;     ///< The columns before the first cell.
} wend_csv_layout;

/// Reads the first rows, which `text` must keep or have kept.
wend_status wend_csv_find_layout(wend_text *text, const wend_level_options *options,
                                 wend_csv_layout *layout);

#endif
