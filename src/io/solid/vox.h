// A MagicaVoxel file as its chunks give it: models, and the graph of nodes that places them.
#ifndef WEND_IO_SOLID_VOX_H
#define WEND_IO_SOLID_VOX_H

#include "io/solid/solid.h"

typedef struct vox_model {
    int32_t size[3];
    const uint8_t *voxels; ///< x, y, z and colour, a byte each. NULL until they are read.
    uint32_t count;
} vox_model;

/// Coordinate `i` becomes `sign[i]` times coordinate `axis[i]`, plus `shift[i]`.
typedef struct vox_pose {
    int32_t axis[3], sign[3];
    int64_t shift[3];
} vox_pose;

#define VOX_UNMOVED ((vox_pose){{0, 1, 2}, {1, 1, 1}, {0, 0, 0}})

/// A transform has one child and a group any number. A shape's one child is a model.
typedef struct vox_node {
    uint32_t id; ///< First, as a layer's is, for sorting.
    uint32_t layer;
    const uint8_t *children; ///< 32 bits each.
    uint32_t child_count;
    vox_pose pose;
    bool is_shape, hidden;
    bool entered; ///< The walk through the scene is within it.
} vox_node;

#define VOX_NO_LAYER UINT32_MAX

/// Arrays, which point into the file's bytes.
typedef struct vox_file {
    wend_buffer models, nodes;
    wend_buffer hidden_layers; ///< Their ids.
    /// The colour at each of the 256 places of the editor's palette, or NULL if they are in order.
    const uint8_t *palette_order;
    bool animated;
} vox_file;

/// Release the buffers even on failure.
wend_status wend_vox_read_chunks(const uint8_t *bytes, size_t size, vox_file *file,
                                 wend_error *error);

#endif
