// Runs lines of shell in the scratch folder, where "wend" is the command that was just built.
#ifndef WEND_TESTS_IO_COMMAND_H
#define WEND_TESTS_IO_COMMAND_H

#include "files.h"

#include <sys/types.h>

typedef struct outcome {
    int status;
    char out[16384], err[16384];
} outcome;

/// The outcome lasts until the next call.
const outcome *run(const char *line);

/// `out` and `err` are parts of what the line must print. An empty one means that it prints
/// nothing.
typedef struct command_case {
    const char *line;
    int status;
    const char *out, *err;
} command_case;

void check_commands(const command_case *cases, int count);

/// A line that is running, with a pipe to its input and one from its output.
typedef struct conversation {
    pid_t child;
    int to, from;
} conversation;

conversation conversation_start(const char *line);

/// Sends the bytes and returns the next line of output, or fails if none comes.
const char *conversation_ask(const conversation *talk, const void *bytes, size_t size);

/// Closes the input and returns the exit status.
int conversation_end(const conversation *talk);

#endif
