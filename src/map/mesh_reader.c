// Reads triangles from the game's own arrays.
#include "map/mesh_reader.h"

#include "map/lattice.h"

#include <string.h>

static size_t vertex_size(const wend_mesh *mesh) {
    return 3 * (mesh->doubles ? sizeof(double) : sizeof(float));
}

static uint32_t index_at(const wend_mesh *mesh, size_t corner) {
    if (!mesh->indices)
        return corner < UINT32_MAX ? (uint32_t)corner : UINT32_MAX;
    return mesh->short_indices ? ((const uint16_t *)mesh->indices)[corner]
                               : ((const uint32_t *)mesh->indices)[corner];
}

static wend_vec vertex_at(const wend_mesh *mesh, uint32_t index) {
    const char *at = (const char *)mesh->vertices +
                     index * (mesh->stride ? (size_t)mesh->stride : vertex_size(mesh));
    if (mesh->doubles) {
        wend_vec vertex;
        memcpy(&vertex, at, sizeof vertex);
        return vertex;
    }
    float parts[3];
    memcpy(parts, at, sizeof parts);
    return (wend_vec){(double)parts[0], (double)parts[1], (double)parts[2]};
}

wend_status wend_mesh_check(const wend_mesh *mesh, wend_error *error) {
    if (!IS_ZEROED(mesh->reserved0) || !IS_ZEROED(mesh->reserved1) || !IS_ZEROED(mesh->reserved))
        return wend_fail_reserved(error, "wend_mesh");
    if (mesh->vertex_count < 0 || mesh->triangle_count < 0)
        return wend_fail(error, WEND_ERROR_ARGUMENT, "a mesh's counts cannot be negative");
    if (mesh->vertex_count > 0 && !mesh->vertices)
        return wend_fail(error, WEND_ERROR_ARGUMENT, "the mesh's vertices are NULL");
    if (mesh->stride != 0 && mesh->stride < (int32_t)vertex_size(mesh))
        return wend_fail(error, WEND_ERROR_ARGUMENT,
                         "a stride of %d is less than a vertex's %d bytes", mesh->stride,
                         (int)vertex_size(mesh));
    return WEND_OK;
}

wend_status wend_mesh_read(const wend_mesh *mesh, int32_t number, uint32_t indices[3],
                           wend_vec corners[3], wend_error *error) {
    for (size_t i = 0; i < 3; i++) {
        indices[i] = index_at(mesh, (size_t)number * 3 + i);
        if (indices[i] >= (uint32_t)mesh->vertex_count)
            return wend_fail(error, WEND_ERROR_ARGUMENT,
                             "triangle %d uses vertex %u, but there are only %d", number,
                             indices[i], mesh->vertex_count);
        corners[i] = vertex_at(mesh, indices[i]);
        if (!is_finite_vec(corners[i]))
            return wend_fail(error, WEND_ERROR_ARGUMENT, "vertex %u, of triangle %d, is not finite",
                             indices[i], number);
    }
    return WEND_OK;
}
