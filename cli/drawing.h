// Maps drawn as text, for a terminal.
#ifndef WEND_CLI_DRAWING_H
#define WEND_CLI_DRAWING_H

#include "session.h"

// These draw the map if it has cells and is small enough, and return whether they did.

bool draw_path(const cli_session *session, const cli_query *question, const wend_path *path);
bool draw_field(const cli_session *session, const cli_query *question, const wend_field *field);

#endif
