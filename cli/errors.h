// Failures and their messages.
#ifndef WEND_CLI_ERRORS_H
#define WEND_CLI_ERRORS_H

#include "wend/internal/tools.h"

#include <stdio.h>

#if defined(__GNUC__)
#define CLI_PRINTF(text, first) __attribute__((format(printf, text, first)))
#else
#define CLI_PRINTF(text, first)
#endif

typedef enum cli_exit { EXIT_DONE = 0, EXIT_NO_PATH = 1, EXIT_BAD_INPUT = 2 } cli_exit;

/// Sets the message, and returns false.
bool fail(wend_error *error, const char *format, ...) CLI_PRINTF(2, 3);

/// Writes the message to standard error, and with `json` an error result to standard output.
cli_exit report_error(bool json, const char *format, ...) CLI_PRINTF(2, 3);

void print_json_string(FILE *out, const char *text);

/// What messages call a file.
const char *display_name(const char *path);

#endif
