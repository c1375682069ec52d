// The threads that a command works on.
#ifndef WEND_CLI_THREADS_H
#define WEND_CLI_THREADS_H

#include "commands.h"

/// The threads that --threads asks for. `arguments` must outlast them.
wend_threads cli_threads(const cli_arguments *arguments);

#endif
