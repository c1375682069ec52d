// What wend info says of a navigation mesh in place of its cells.
#ifndef WEND_CLI_INFO_NAVMESH_H
#define WEND_CLI_INFO_NAVMESH_H

#include "session.h"

/// Starts the answer, with the kind, the size and the default mover's open area.
void print_navmesh_size(const cli_session *session);

/// Adds to the count of each of the 256 kinds, unless memory runs out.
void count_links_by_kind(const wend_map *map, int64_t *counts);

/// Lists the materials of a level with floors, if it has any.
void print_materials(const cli_session *session);

#endif
