// Reads triangles from the game's own arrays.
#ifndef WEND_MAP_MESH_READER_H
#define WEND_MAP_MESH_READER_H

#include "base/error.h"
#include "wend/mesh.h"

/// Checks all but the contents of the arrays.
wend_status wend_mesh_check(const wend_mesh *mesh, wend_error *error);

/// Gives a triangle's indices and world positions, if they are valid.
wend_status wend_mesh_read(const wend_mesh *mesh, int32_t number, uint32_t indices[3],
                           wend_vec corners[3], wend_error *error);

#endif
