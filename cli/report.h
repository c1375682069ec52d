// Results as JSON.
#ifndef WEND_CLI_REPORT_H
#define WEND_CLI_REPORT_H

#include "session.h"

/// Prints a place as a list of coordinates, or a node as its name.
void print_json_place(const cli_session *session, wend_place place);

/// Prints a kind as the file gave it: a name, or a number.
void print_json_kind(const cli_session *session, wend_kind kind);

/// Prints the result of session_find_path() as one line of JSON.
void print_json_result(const cli_session *session, const cli_query *question,
                       const wend_path *path);

/// Prints an outcome that has nothing to show but its reason, as one line of JSON.
void print_json_outcome(const cli_session *session, const cli_query *question, wend_status status);

/// A place of a field.
typedef struct cli_cell {
    wend_place place;
    double cost;
} cli_cell;

/// Lists a field's places. The caller frees them. Returns NULL for a lack of memory.
cli_cell *list_field(const wend_field *field, int32_t *count, wend_error *error);

/// Prints a field as one line of JSON, given the `status` that filling it ended in. Returns false,
/// and prints nothing, for an error.
bool print_json_field(const cli_session *session, const cli_query *question,
                      const wend_field *field, wend_status status, wend_error *error);

const char *method_name(wend_method method);

/// "none", "labels" or "landmarks".
const char *index_name(wend_index_type type);

#endif
