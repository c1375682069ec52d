// Parses the command line.
#ifndef WEND_CLI_ARGUMENTS_H
#define WEND_CLI_ARGUMENTS_H

#include "commands.h"

/// Reads the words after the command's name, and may cut them short. Returns false after saying
/// what is wrong.
bool parse_arguments(const cli_command *command, int count, char **words, cli_arguments *arguments);

/// Reads up to `most` finite numbers with commas between them, in brackets or not. Returns how
/// many, or 0.
int parse_numbers(const char *text, double *numbers, int most);

/// Converts a whole number to a count of nodes, capped at more than any search expands.
int64_t node_count(double whole);

void print_options(const cli_command *command);

/// Refuses an option that was given but has no meaning on this kind of map, or for its mover.
bool check_options_fit(const cli_arguments *arguments, const wend_map *map, wend_error *error);

/// Whether the option with this name, such as "corners", was given.
bool is_given(const cli_arguments *arguments, const char *name);

#endif
