// Reads a grid that is a JSON list of rows. A row is a list of numbers or letters, or a string.
#include "io/json/json.h"

static wend_status add_cells(wend_cell_buffer *buffer, const json_t *row, wend_error *error) {
    wend_status status = WEND_OK;
    if (json_is_string(row))
        status = wend_cell_buffer_add_letters(buffer, json_string_value(row), false, error);
    else if (!json_is_array(row))
        return wend_io_fail(error, WEND_ERROR_FORMAT, "a row is a list of numbers, or a string");
    for (size_t x = 0; x < json_array_size(row) && status == WEND_OK; x++) {
        const json_t *cell = json_array_get(row, x);
        if (json_is_number(cell))
            status = wend_cell_buffer_add_number(buffer, json_number_value(cell), error);
        else if (json_is_string(cell))
            status = wend_cell_buffer_add_name(buffer, json_string_value(cell), error);
        else
            status = wend_io_fail(error, WEND_ERROR_FORMAT,
                                  "column %zu is neither a number nor a letter", x + 1);
    }
    return status;
}

static wend_status add_row(wend_cell_buffer *buffer, const json_t *row, wend_error *error) {
    char name[32];
    snprintf(name, sizeof name, "row %d", buffer->height + 1);
    wend_status status = add_cells(buffer, row, error);
    return status == WEND_OK ? wend_cell_buffer_end_row(buffer, name, error)
                             : wend_io_fail(error, status, "%s: %s", name, error->message);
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

wend_status wend_read_json_rows(wend_text *text, wend_cell_buffer *buffer, wend_error *error) {
    wend_json json;
    bool good =
        wend_json_read(&json, text, error) &&
        (json_array_size(json.root) > 0 || JSON_FAIL(&json, json.root, "the list has no rows"));
    reserve_cheapest(buffer->legend, json.root);
    for (size_t y = 0; good && y < json_array_size(json.root); y++) {
        const json_t *row = json_array_get(json.root, y);
        good = wend_json_check(&json, row, add_row(buffer, row, error));
    }
    return wend_json_finish(&json);
}
