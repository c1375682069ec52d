// What wend info says of a navigation mesh in place of its cells.
#ifndef WEND_CLI_INFO_NAVMESH_H
#define WEND_CLI_INFO_NAVMESH_H

#include "session.h"

/// Starts the answer, with the kind, the size and the default mover's open area.
void print_navmesh_size(const cli_session *session);

#endif
