// What the readers of 3D scenes share: little-endian numbers, fitting a volume or floors to
// geometry, and cutting polygons into triangles.
#ifndef WEND_IO_SOLID_SOLID_H
#define WEND_IO_SOLID_SOLID_H

#include "io/level.h"
#include "io/vocabulary.h"
#include "wend/mesh.h"

#include <string.h>

static inline uint32_t little_u16(const uint8_t *at) {
    return (uint32_t)at[0] | (uint32_t)at[1] << 8;
}

static inline uint32_t little_u32(const uint8_t *at) {
    return little_u16(at) | little_u16(at + 2) << 16;
}

static inline wend_vec little_vec(const uint8_t *at) {
    const uint32_t bits[3] = {little_u32(at), little_u32(at + 4), little_u32(at + 8)};
    float parts[3];
    memcpy(parts, bits, sizeof parts);
    return (wend_vec){(double)parts[0], (double)parts[1], (double)parts[2]};
}

/// The normal of a triangle, as long as twice its area.
static inline wend_vec corner_cross(wend_vec a, wend_vec b, wend_vec c) {
    const wend_vec u = {b.x - a.x, b.y - a.y, b.z - a.z};
    const wend_vec v = {c.x - a.x, c.y - a.y, c.z - a.z};
    return (wend_vec){u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z, u.x * v.y - u.y * v.x};
}

static inline wend_vec scaled(wend_vec v, double factor) {
    return (wend_vec){v.x * factor, v.y * factor, v.z * factor};
}

/// Turns a file's axes into a volume's, which have z up, or back.
static inline wend_vec swap_axes(wend_axes axes, wend_vec v) {
    return axes == WEND_Y_UP ? (wend_vec){v.x, v.z, v.y} : v;
}

/// Refuses invalid values of the options `scale` and `up`.
wend_status wend_check_scale(const wend_level_options *options);

/// What the file's coordinates are multiplied by.
static inline double scale_factor(const wend_level_options *options) {
    return options->scale > 0 ? options->scale : 1;
}

/// Reads a file's bytes into a map, as a wend_map_reader does. Its messages do not name the file.
typedef wend_status wend_binary_reader(const uint8_t *bytes, size_t size, wend_level *level,
                                       const wend_level_options *options);

wend_status wend_read_binary(wend_binary_reader *read, wend_text *text, wend_level *level,
                             const wend_level_options *options);

/// A box in world units.
typedef struct wend_extent {
    wend_vec min, max;
} wend_extent;

#define NO_EXTENT ((wend_extent){{HUGE_VAL, HUGE_VAL, HUGE_VAL}, {-HUGE_VAL, -HUGE_VAL, -HUGE_VAL}})

void wend_extent_add(wend_extent *extent, wend_vec point);

/// Notes the counts and bounds of a file's faces.
wend_status wend_note_faces(wend_level *level, size_t vertices, size_t faces, size_t triangles,
                            wend_extent extent, wend_error *error);

/// How a format's geometry becomes cells, in world units with z up, unless the options say more.
typedef struct wend_scale {
    wend_axes axes;
    wend_vec cell;
    bool walks;
    double width, height, step, drop, slope; ///< The walker's.
    bool open_air; ///< The volume has a cell round the geometry, and room to stand on top of it.
} wend_scale;

/// Sets `scale` to a person's in metres, or refuses a mesh that does not suit that. The mesh has
/// vertices of wend_vec, and indices of 32 bits or none.
wend_status wend_scale_in_metres(wend_level *level, const wend_mesh *mesh, wend_extent extent,
                                 const wend_level_options *options, wend_scale *scale);

/// Starts a volume that holds `extent`, which is in the file's axes, and notes its cells and mover.
/// Sets `frame` to the volume's, with no default left in it.
wend_status wend_level_start_space(wend_level *level, wend_extent extent, const wend_scale *scale,
                                   const wend_level_options *options, wend_frame *frame);

/// In metres, as the core has it by default.
#define PERSON_HEIGHT 1.8

/// What a navigation mesh with floors is built from, in the file's axes after scaling.
typedef struct wend_floor_source {
    wend_mesh mesh;
    wend_extent extent;
    wend_axes axes;
    /// The format's own mover, for the rules that the options leave out. Zeros mean a person in
    /// metres, with no drops or jumps.
    wend_rules body;
} wend_floor_source;

/// The height of the body that a mesh with floors makes of these rules.
double wend_floor_body_height(const wend_rules *rules);

/// Sets the axes and the body of a source whose mesh is as for wend_scale_in_metres(), or refuses
/// one that does not suit the body. `promises` is as for wend_level_take_model().
wend_status wend_floors_in_metres(wend_level *level, wend_floor_source *source, bool promises,
                                  const wend_level_options *options);

/// Gives the level a navigation mesh with floors, with the costs of its legend, which must have all
/// the mesh's terrains. The floors are built before it returns. Like the wend_level_start calls it
/// leaves the map inside an edit, which a reader ends and begins again if it has to ask the mesh.
wend_status wend_level_build_floors(wend_level *level, const wend_floor_source *source,
                                    const wend_level_options *options);

/// Counts cells that were air as a terrain.
static inline void level_count_cells(wend_level *level, wend_terrain terrain, int64_t cells) {
    level->legend.entries[WEND_FLOOR].cells -= cells;
    level->legend.entries[terrain].cells += cells;
}

/// Writes the `count` - 2 triangles of a polygon, as three indices each, and reorders `corners`.
/// Returns false if it is too tangled for that, and they cover more than it does.
bool wend_triangulate(const wend_vec *vertices, uint32_t *corners, size_t count,
                      uint32_t *triangles);

#endif
