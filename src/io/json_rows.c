// Reads a grid that is a JSON list of rows. A row is a list of numbers or letters, or a string.
#include "io/level.h"

#include <jansson.h>
#include <string.h>

/// Joins the lines again, each on the line where it was, so that the parser's line numbers hold.
static wend_status read_all(wend_text *text, wend_buffer *all, wend_error *error) {
    const char *line = NULL;
    int64_t number = 1;
    wend_status status = wend_text_read(text, &line, error);
    while (line) {
        for (; number < text->number && status == WEND_OK; number++)
            status = wend_buffer_append(all, "\n", 1, error);
        if (status == WEND_OK)
            status = wend_buffer_append(all, line, text->line.size, error);
        if (status == WEND_OK && all->size > TEXT_MAX_BYTES)
            status = wend_io_fail(error, WEND_ERROR_LIMIT, "a JSON file has at most %d bytes",
                                  TEXT_MAX_BYTES);
        if (status != WEND_OK)
            return wend_io_blame(error, status, text->name, text->number);
        status = wend_text_read(text, &line, error);
    }
    return status;
}

/// The line on which an item of the outermost list starts, which the parser does not record.
static int64_t line_of_row(const char *json, size_t row) {
    int64_t line = 1;
    int32_t depth = 0;
    bool quoted = false;
    size_t commas = 0;
    for (; *json; json++) {
        if (depth == 1 && commas == row && !strchr(" \t\n", *json))
            break;
        line += *json == '\n';
        if (quoted && *json == '\\')
            json++;
        else if (*json == '"')
            quoted = !quoted;
        else if (!quoted) {
            commas += depth == 1 && *json == ',';
            depth += (*json == '[' || *json == '{') - (*json == ']' || *json == '}');
        }
    }
    return line;
}

static wend_status add_row(wend_sheet *sheet, const json_t *row, wend_error *error) {
    wend_status status = WEND_OK;
    if (json_is_string(row))
        status = wend_sheet_add_letters(sheet, json_string_value(row), false, error);
    else if (!json_is_array(row))
        return wend_io_fail(error, WEND_ERROR_FORMAT, "a row is a list of numbers, or a string");
    for (size_t x = 0; x < json_array_size(row) && status == WEND_OK; x++) {
        const json_t *cell = json_array_get(row, x);
        if (json_is_number(cell))
            status = wend_sheet_add_number(sheet, json_number_value(cell), error);
        else if (json_is_string(cell))
            status = wend_sheet_add_name(sheet, json_string_value(cell), error);
        else
            status = wend_io_fail(error, WEND_ERROR_FORMAT,
                                  "column %zu is neither a number nor a letter", x + 1);
    }
    return status == WEND_OK ? wend_sheet_end_row(sheet, error) : status;
}

/// Gives the lowest cost a terrain before they can run out, since the heuristic is scaled by it.
static void reserve_cheapest(wend_legend *legend, const json_t *rows) {
    double cheapest = WEND_IMPASSABLE;
    for (size_t y = 0; y < json_array_size(rows); y++) {
        const json_t *row = json_array_get(rows, y);
        for (size_t x = 0; x < json_array_size(row); x++) {
            double number = json_number_value(json_array_get(row, x));
            cheapest = number >= WEND_MIN_COST && number < cheapest ? number : cheapest;
        }
    }
    if (cheapest <= WEND_MAX_COST)
        wend_legend_find_number(legend, cheapest, &(wend_meaning){0}, NULL);
}

static wend_status add_rows(const char *json, const char *name, wend_sheet *sheet,
                            wend_error *error) {
    json_error_t fault;
    json_t *rows = json_loads(json, JSON_DECODE_INT_AS_REAL, &fault);
    if (!rows) {
        bool cut_off = json_error_code(&fault) == json_error_premature_end_of_input;
        wend_io_fail(error, WEND_ERROR_FORMAT, "%s: %s",
                     cut_off ? "the file is cut off" : "this is not valid JSON", fault.text);
        return wend_io_blame(error, WEND_ERROR_FORMAT, name, fault.line > 0 ? fault.line : 0);
    }
    wend_status status = WEND_OK;
    if (json_array_size(rows) == 0)
        status =
            wend_io_blame(error, wend_io_fail(error, WEND_ERROR_FORMAT, "the list has no rows"),
                          name, line_of_row(json, 0));
    reserve_cheapest(sheet->legend, rows);
    for (size_t y = 0; y < json_array_size(rows) && status == WEND_OK; y++) {
        status = add_row(sheet, json_array_get(rows, y), error);
        if (status != WEND_OK) {
            wend_io_fail(error, status, "row %zu: %s", y + 1, error ? error->message : "");
            wend_io_blame(error, status, name, line_of_row(json, y));
        }
    }
    json_decref(rows);
    return status;
}

wend_status wend_read_json_rows(wend_text *text, wend_sheet *sheet, wend_error *error) {
    wend_buffer json = {0};
    wend_status status = read_all(text, &json, error);
    if (status == WEND_OK && json.bytes)
        status = add_rows(json.bytes, text->name, sheet, error);
    wend_buffer_release(&json);
    return status;
}
