// Splits rows as RFC 4180 does, but for line ends inside quotes, which no level has a use for.
#include "io/csv/csv.h"

#include <string.h>

enum { MOST_FIELDS = 2 * WEND_GRID_MAX_SIDE };

/// A comma comes last, since it may be a decimal mark beside either of the others.
static char guess_separator(const char *line) {
    line = wend_text_skip_blanks(line);
    size_t size = wend_text_trimmed_size(line, strlen(line));
    char best = ',';
    bool quoted = false;
    for (size_t i = 0; i < size && best != ';'; i++) {
        quoted ^= line[i] == '"';
        // A tab after a comma only lines the columns up.
        if (!quoted && (line[i] == ';' || (line[i] == '\t' && !strchr(",\t", line[i - 1]))))
            best = line[i];
    }
    return best;
}

static const char *skip_padding(const wend_csv *csv, const char *at) {
    while ((*at != csv->used || *at == ' ') && wend_text_blank_length(at))
        at += wend_text_blank_length(at);
    return at;
}

/// Adds what lies between the quote at `*at` and its match, and moves `*at` past that.
static wend_status take_quoted(wend_csv *csv, const char **at, wend_error *error) {
    wend_status status = WEND_OK;
    while (status == WEND_OK && **at == '"') {
        const char *start = *at + 1;
        const char *end = strchr(start, '"');
        if (!end)
            return wend_io_fail(error, WEND_ERROR_FORMAT, "a quote is not closed on its line");
        // Of two quotes in a row, the first is text and the second opens the rest.
        status =
            wend_buffer_append(&csv->fields, start, (size_t)(end - start) + (end[1] == '"'), error);
        *at = end + 1;
    }
    *at = csv->used == ' ' ? *at : skip_padding(csv, *at);
    if (status == WEND_OK && **at && **at != csv->used)
        return wend_io_fail(error, WEND_ERROR_FORMAT, "'%.20s' follows a closing quote", *at);
    return status;
}

/// Makes each blank in a field a plain space, so that names which look the same are the same.
/// Returns its new size.
static size_t plain_spaces(char *field, size_t size) {
    size_t kept = 0;
    for (size_t i = 0; i < size; kept++) {
        size_t blank = wend_text_blank_length(field + i);
        field[kept] = (char)(blank ? ' ' : field[i]);
        i += blank ? blank : 1;
    }
    return kept;
}

/// Adds the field at `*at`, and moves that to the separator or the end of the line.
static wend_status take_field(wend_csv *csv, const char **at, wend_error *error) {
    size_t start = csv->fields.size;
    wend_status status = WEND_OK;
    *at = skip_padding(csv, *at);
    if (**at == '"') {
        status = take_quoted(csv, at, error);
    } else {
        size_t size = strcspn(*at, (const char[]){csv->used, '\0'});
        status = wend_buffer_append(&csv->fields, *at, size, error);
        *at += size;
    }
    if (status != WEND_OK)
        return status;
    start = (size_t)(wend_text_skip_blanks(csv->fields.bytes + start) - csv->fields.bytes);
    size_t size = wend_text_trimmed_size(csv->fields.bytes + start, csv->fields.size - start);
    csv->fields.size = start + plain_spaces(csv->fields.bytes + start, size);
    status = wend_buffer_append(&csv->fields, "", 1, error);
    if (status == WEND_OK)
        status = wend_buffer_append(&csv->starts, &start, sizeof start, error);
    if (status == WEND_OK && size > 0)
        csv->count = csv_width(csv);
    return status;
}

wend_status wend_csv_split(wend_csv *csv, const char *line, wend_error *error) {
    csv->count = 0;
    csv->fields.size = csv->starts.size = 0;
    if (!csv->separator && strncmp(line, "sep=", 4) == 0 && line[4]) {
        csv->separator = line[4];
        return WEND_OK;
    }
    csv->used = csv->separator;
    if (!csv->used)
        csv->used = guess_separator(line);
    wend_status status = take_field(csv, &line, error);
    while (status == WEND_OK && *line++)
        status = csv_width(csv) < MOST_FIELDS
                     ? take_field(csv, &line, error)
                     : wend_io_fail(error, WEND_ERROR_LIMIT,
                                    "the row is too large: the limit is %d fields", MOST_FIELDS);
    return status;
}

const char *wend_csv_field(const wend_csv *csv, int32_t column) {
    const size_t *starts = (const void *)csv->starts.bytes;
    return column >= 0 && column < csv->count ? csv->fields.bytes + starts[column] : "";
}

bool wend_csv_is_number(const char *field) {
    return wend_text_number(&field, &(double){0}) && !*field;
}

/// Whether a number has the shape of "1,234" or "12.345".
static bool may_be_thousands(const char *field, const char *mark) {
    return mark - field >= 1 && mark - field <= 3 && field[0] != '0' && strlen(mark) == 4;
}

wend_status wend_csv_number(wend_csv *csv, const char *field, double *number, wend_error *error) {
    const char *rest = field;
    const char *mark = strpbrk(field, ".,");
    if (!wend_text_number(&rest, number) || *rest)
        return wend_io_fail(error, WEND_ERROR_FORMAT, "'%.40s' is not a number", field);
    if (!mark)
        return WEND_OK;
    // Semicolons are what spreadsheets use where the comma is the decimal mark.
    if (*mark == ',' && csv->used != ';' && !csv->decimal_mark && may_be_thousands(field, mark))
        return wend_io_fail(error, WEND_ERROR_FORMAT,
                            "the comma in '%.40s' may mark decimals or thousands; write a point, "
                            "or leave it out",
                            field);
    if (*mark == '.' && csv->used == ';' && !csv->decimal_mark && may_be_thousands(field, mark))
        return wend_io_fail(error, WEND_ERROR_FORMAT,
                            "between semicolons, the point in '%.40s' may mark decimals or "
                            "thousands; write a comma, or leave it out",
                            field);
    if (csv->decimal_mark && csv->decimal_mark != *mark)
        return wend_io_fail(
            error, WEND_ERROR_FORMAT,
            "'%.40s' has a '%c' where an earlier number has a '%c'; use one decimal "
            "mark, and none for thousands",
            field, *mark, csv->decimal_mark);
    csv->decimal_mark = *mark;
    return WEND_OK;
}

void wend_csv_release(wend_csv *csv) {
    wend_buffer_release(&csv->fields);
    wend_buffer_release(&csv->starts);
}
