// Tables as spreadsheets save them: fields between commas, semicolons or tabs, quoted or not.
#ifndef WEND_IO_CSV_CSV_H
#define WEND_IO_CSV_CSV_H

#include "io/base/text.h"

/// One row at a time. Start from `{0}`.
typedef struct wend_csv {
    char separator;    ///< While it is 0, each row is split at the one that it seems to use.
    char decimal_mark; ///< The one that numbers have used so far, or 0.
    char used;         ///< The separator of the last row.
    int32_t count;     ///< Its fields, up to the last that is not empty.
    wend_buffer fields, starts;
} wend_csv;

// A failure's message leaves the file and line to the caller.

/// Splits a line, with its blanks, into fields that have no quotes or blanks round them.
/// A line such as "sep=;" sets the separator, and has no fields.
wend_status wend_csv_split(wend_csv *csv, const char *line, wend_error *error);

/// A field of the last row; empty for a column that it lacks, or a negative one.
const char *wend_csv_field(const wend_csv *csv, int32_t column);

/// The fields of the last row, empty ones too.
static inline int32_t csv_width(const wend_csv *csv) {
    return (int32_t)(csv->starts.size / sizeof(size_t));
}

bool wend_csv_is_number(const char *field);

/// Reads a number with a decimal point or comma, and refuses one whose mark may be for thousands.
wend_status wend_csv_number(wend_csv *csv, const char *field, double *number, wend_error *error);

void wend_csv_release(wend_csv *csv);

#endif
