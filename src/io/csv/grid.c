// Reads a grid from a table with one cell a field, as spreadsheets save it.
#include "io/csv/layout.h"

#include "io/vocabulary.h"

#include <string.h>

/// Whether the cells of the first row, or of the first column, are 0,1,2... or 1,2,3...
typedef struct numbering {
    double first;
    bool broken;
} numbering;

typedef struct table_reader {
    wend_csv csv;
    wend_csv_layout layout;
    wend_cell_buffer buffer;
    bool empty_is_cell;
    numbering across, down;
    double first_label;
    int64_t gap; ///< The line of the first empty row below a row of cells, or 0.
    bool gap_is_inside;
    bool starts_low;    ///< A row of empty fields lies between the titles and the cells.
    int32_t spare;      ///< The empty columns after the cells of the first row.
    int32_t comma_rows; ///< How many rows, from the first on, end in one comma.
    wend_error *error;
} table_reader;

static void follow_numbering(numbering *run, int32_t index, double number) {
    run->first = index == 0 ? number : run->first;
    run->broken |= number != run->first + index || (run->first != 0 && run->first != 1);
}

static wend_status fail_empty(const table_reader *table, const char *where, int32_t column) {
    return wend_io_fail(table->error, WEND_ERROR_FORMAT,
                        "column %d%s is empty; if empty cells are floor give --cost " CSV_EMPTY
                        "=1, and if they are walls --cost " CSV_EMPTY "=wall",
                        column + 1, where);
}

static wend_status read_cell(table_reader *table, int32_t column) {
    wend_cell_buffer *buffer = &table->buffer;
    const char *field = wend_csv_field(&table->csv, column);
    double number = NAN;
    // Most cells are a single digit or letter, which the buffer finds fastest.
    if (buffer->height > 0 && buffer->column > 0 && *field && !field[1])
        return wend_cell_buffer_add_letters(buffer, field, false, table->error);
    if (!*field && !table->empty_is_cell)
        return fail_empty(table, "", column);
    if (wend_csv_is_number(field) &&
        wend_csv_number(&table->csv, field, &number, table->error) != WEND_OK)
        return wend_io_fail(table->error, WEND_ERROR_FORMAT, "column %d: %s", column + 1,
                            table->error->message);
    if (buffer->height == 0)
        follow_numbering(&table->across, buffer->column, number);
    if (buffer->column == 0)
        follow_numbering(&table->down, buffer->height, number);
    return isnan(number)
               ? wend_cell_buffer_add_name(buffer, *field ? field : CSV_EMPTY, table->error)
               : wend_cell_buffer_add_number(buffer, number, table->error);
}

/// What is left out must be nothing, or the row's number.
static wend_status check_margin(table_reader *table) {
    const int32_t empty = table->buffer.margin - table->layout.labelled;
    for (int32_t column = 0; column < empty; column++)
        if (*wend_csv_field(&table->csv, column))
            return fail_empty(table, " of the first row", column);
    if (!table->layout.labelled)
        return WEND_OK;
    const char *field = wend_csv_field(&table->csv, empty);
    const char *rest = field;
    double label = NAN;
    const bool number = wend_text_number(&rest, &label) && !*rest;
    table->first_label = table->buffer.height == 0 ? label : table->first_label;
    if (number && label == table->first_label + table->buffer.height)
        return WEND_OK;
    return wend_io_fail(table->error, WEND_ERROR_FORMAT,
                        "line %lld seems to name the columns, and column %d to number the rows, "
                        "but '%.40s' is not the next number; delete them, or fill the corner",
                        (long long)table->layout.last_title, empty + 1, field);
}

static wend_status read_row(table_reader *table, const wend_text *text) {
    wend_csv *csv = &table->csv;
    wend_cell_buffer *buffer = &table->buffer;
    if (text->number <= table->layout.last_title || strncmp(text->line.bytes, "sep=", 4) == 0)
        return wend_text_check_name(text->raw.bytes, table->error);
    wend_status status = wend_csv_split(
        csv, csv->separator == ' ' ? text->line.bytes : text->raw.bytes, table->error);
    if (status != WEND_OK)
        return status;
    if (csv->count == 0 && (!table->empty_is_cell || csv_width(csv) == 1)) {
        table->starts_low |= buffer->height == 0 && csv_width(csv) > 1;
        table->gap = table->gap || buffer->height == 0 ? table->gap : text->number;
        return WEND_OK;
    }
    table->gap_is_inside = table->gap != 0;
    // Some spreadsheets leave out the separators after a row's last value.
    int32_t end = buffer->height == 0 ? csv_width(csv) : buffer->margin + buffer->width;
    if (!table->empty_is_cell && (buffer->height == 0 || csv_width(csv) < end))
        end = csv->count;
    end = csv->count > end ? csv->count : end;
    if (buffer->height == 0)
        table->spare = csv_width(csv) - end;
    table->comma_rows +=
        table->comma_rows == buffer->height && csv->used == ',' && csv_width(csv) == end + 1;
    status = check_margin(table);
    for (int32_t column = buffer->margin; column < end && status == WEND_OK; column++)
        status = read_cell(table, column);
    return status == WEND_OK ? wend_cell_buffer_end_row(buffer, "this row", table->error) : status;
}

static wend_status add_notes(const table_reader *table, wend_level *level) {
    enum { SUSPECT_RUN = 4 };
    const wend_cell_buffer *buffer = &table->buffer;
    wend_error *error = table->error;
    const bool across = !table->across.broken && buffer->width >= SUSPECT_RUN;
    const bool down = !table->down.broken && buffer->height >= SUSPECT_RUN;
    wend_status status = wend_level_add_note(
        level, false, error,
        "each field is a cell: a number is its cost and 0 a wall, unless --cost says otherwise%s",
        buffer->width == EDGE_COLUMNS ? "; a list of edges starts with the row from,to,cost" : "");
    if (status == WEND_OK && table->layout.last_title)
        status = wend_level_add_note(level, false, error, "titles are left out, down to line %lld",
                                     (long long)table->layout.last_title);
    if (status == WEND_OK && buffer->margin > 0)
        status = wend_level_add_note(level, false, error, "the cells begin in column %d, after %s",
                                     buffer->margin + 1,
                                     table->layout.labelled ? "the rows' numbers" : "a margin");
    if (status == WEND_OK && table->spare > 0)
        status = wend_level_add_note(level, false, error,
                                     "empty columns are left out, from column %d on",
                                     buffer->margin + buffer->width + 1);
    if (status == WEND_OK && table->starts_low)
        status =
            wend_level_add_note(level, false, error, "empty rows above the cells are left out");
    if (status == WEND_OK && table->gap_is_inside)
        status =
            wend_level_add_note(level, false, error, "empty rows are left out, from line %lld on",
                                (long long)table->gap);
    if (status == WEND_OK && (across || down))
        status = wend_level_add_note(
            level, true, error,
            "the first %s counts up, and is read as cells; if it only numbers the %s, delete it",
            across ? "row" : "column", across ? "columns" : "rows");
    return status;
}

/// LDtk exports a layer as whole numbers, with a comma after each row but perhaps the last. There 0
/// is empty and the other numbers are not costs, so each needs a meaning from the caller.
static wend_status check_export(const table_reader *table, wend_level *level,
                                const wend_level_options *options) {
    const wend_legend *legend = &level->legend;
    const int32_t zero = wend_legend_index(legend, "0");
    const char *unpriced = NULL;
    if (table->comma_rows == 0 || table->comma_rows < table->buffer.height - 1 ||
        table->layout.last_title || table->buffer.margin > 0 ||
        (zero >= 0 && wend_has_cost(options, "0") && legend->entries[zero].cost == WEND_IMPASSABLE))
        return WEND_OK;
    for (int32_t i = 0; i < legend->count; i++) {
        const wend_legend_entry *entry = &legend->entries[i];
        if (entry->cells > 0 && entry->number != floor(entry->number))
            return WEND_OK;
        if (entry->cells > 0 && !wend_has_cost(options, entry->name))
            unpriced = entry->name;
    }
    return !unpriced ? WEND_OK
                     : wend_level_doubt(
                           level, options,
                           "the rows end in a comma, as in LDtk's export, where 0 is empty; if it "
                           "is one, give each number a meaning, as in --cost 0=1 --cost 1=wall (%s "
                           "has none); if the numbers are costs, give --cost 0=wall",
                           unpriced);
}

static wend_status read_rows(table_reader *table, wend_text *text) {
    const char *line = NULL;
    wend_status status = WEND_OK;
    wend_text_rewind(text);
    // A row of tabs is a row.
    text->spaces_count = true;
    while (status == WEND_OK && (status = wend_text_read(text, &line, table->error)) == WEND_OK &&
           line)
        status = wend_io_blame(table->error, read_row(table, text), text->name, text->number);
    return status;
}

wend_status wend_read_csv_grid(wend_text *text, wend_level *level,
                               const wend_level_options *options) {
    table_reader table = {.buffer.legend = &level->legend,
                          .empty_is_cell = wend_has_cost(options, CSV_EMPTY),
                          .error = options->error};
    wend_status status = wend_csv_find_layout(text, options, &table.layout);
    table.csv.separator = table.layout.separator;
    table.buffer.margin = table.empty_is_cell && !table.layout.labelled ? 0 : table.layout.margin;
    // Reserve a terrain for cost 1. Once terrains run out, a number becomes a cheaper terrain plus
    // an extra cost, and the cheapest terrain scales the heuristic.
    wend_legend_find_number(&level->legend, 1, &(wend_meaning){0}, NULL);
    if (status == WEND_OK)
        status = read_rows(&table, text);
    if (status == WEND_OK) {
        level->lettered = true;
        status = wend_level_take_cells(level, &table.buffer, options);
        status = status == WEND_OK ? check_export(&table, level, options) : status;
        status = status == WEND_OK ? add_notes(&table, level) : status;
        wend_io_blame(table.error, status, text->name, 0);
    }
    wend_cell_buffer_release(&table.buffer);
    wend_csv_release(&table.csv);
    return status;
}
