// The sections of a saved map, and their bytes. tests/io/saved has files of each released version.
//
// One function describes a section in both directions. Loaded data is applied through the same
// edits that a game would make, so it passes the same checks, and all derived data is rebuilt.
//
// Integers are little-endian, f64 is an IEEE 754 double, and bool is a byte of 0 or 1. A place is
// three i32 and a vec three f64. Nothing is padded or aligned.
//
//   8    0x89 and WENDMAP
//   4    the version, 1
//   8    the size of the whole
//   any  sections: each a tag of 4 letters, a u32 version, a u64 size, and that many bytes
//   8    the XXH64, with seed 0, of all that comes before
//
// A section whose tag starts with a lower-case letter is optional: it may stand anywhere, and a
// reader skips it if it does not know the tag or the version. Any other that a reader does not know
// makes it refuse the file as newer. Those come in the order below, starting with one of the first
// four. All are of version 1, and one that would hold nothing is left out.
//
//   GRID  a layout, and each cell's u8 terrain, row by row
//   VOLU  a layout, and bricks of u8 terrains
//   GRPH  a layout and a pool of nodes. A node is u32 user data, bool disabled, bool placed, a vec
//         if it is, the u32 size of its name with a closing zero byte (0 for none), and the name.
//   NAVM  f64 precision, vec origin, i32 axes and bool flipped rows; with floors, f64 tile size and
//         detail
//   XTRA  each cell's own extra cost, as a u32 in 1/100,000: row by row, or in bricks
//   DATA  each cell's u32 user data, likewise
//   SIDE  for each cell with a blocked exit, its place and a u8 with a bit for each such
//         wend_direction
//   HGHT  each cell's height, as an i32 in 1/1,000, row by row
//   OBJS  a pool of objects. One is i32 shape, bool solid, f64 cost, vec position, f64 angle,
//         width, height, radius and margin, and a u32 count of points of two f64.
//   FLRS  with floors: a u32 count of bodies, each its u8 number and a body; and a u32 count of
//         tiles
//   SHPS  a pool of a navigation mesh's shapes, even if it is empty. One is vec position, f64
//         angle, a u32 count of parts, and a u32 count of edges, each count followed by its items.
//         With floors a bool comes first, which is all there is for triangles, and then the f64
//         heights of its bottom and top.
//   LINK  a pool of links and edges. One is two place, f64 cost, u8 kind, u8 width (255 for any),
//         and bool one-way, enabled and edge; with floors, a u8 that is 0 or one more than its
//         body's number, and the i32 height that a jump clears.
//   MOVR  one mover; there is one section for each, in the order of their numbers
//   indx  one mover's index. A release that does not know its version loads the map without it.
//   user  the attachment
//
//   layout  the size and the first cell as two place; u8 tiling; bool wrap x and wrap y; u8 flags,
//           of which 1 flips rows; i32 axes; vec origin and cell size; with flag 2, the hex side
//           and the projection as five f64
//   bricks  the volume in cubes of 8 cells, row by row and layer by layer. Each is a bool, mixed,
//           which is false if it and every cell that touches it hold one value. Then comes that
//           value, or else each of its cells that is on the map, in the same order.
//   pool    a u32 count of slots, the u32 first free slot, each slot's u32 generation and u32 next
//           free slot, and then the item of each taken slot. Free slots count from 1, with 0 for
//           none; a taken slot has 0xFFFFFFFF for its next.
//   part    u8 role (0 ground, 1 area, 2 cost, 3 solid), u8 terrain, i32 priority, and u32 extra
//           cost in 1/1,000
//   edge    its two ends as four f64, before the shape is turned and shifted, and its u32 part. A
//           part's edges form closed loops.
//   mover   i32 moves and corners, f64 diagonal, i32 size, bool walks, i32 height, step and drop;
//           on a navigation mesh, f64 radius; with floors, f64 height, step, drop, slope, jump
//           length and height, and bool overhangs; four tables; and a u32 count of moves. Unless it
//           has floors or all are 0, there follow the f64 costs of climbing and of descent,
//           greatest climb and descent, and slope; and a u32 count of transitions, each two u8
//           terrains and an f64 cost.
//   body    i32 radius, height, step, slope in 1/1,000 of a degree, drop, jump length, jump height
//           and overhangs; lengths are in multiples of the precision
//   tile    its i32 x and y, and for each body a bool for whether its plan follows, in whole bytes
//           of packed bits (src/save/navmesh_plan.c)
//   table   a u32 count of pairs of a u8 index and an f64. The four list the terrain costs and the
//           kind factors that are not 1 (FLT_MAX or more is impassable), and the speeds and the
//           footings that are not 0.
//   move    place offset, u8 kind, f64 cost, u32 counts of open and of solid cells, and each of
//           those as a place
//
// A tile that is saved on its own starts with \211WENDTIL, and has the same header and checksum but
// no sections. It holds eight f64 (precision, origin, tile side in multiples of the precision,
// detail, y up and flipped rows), a u32 count of bodies without numbers, and the tile.
#ifndef WEND_SAVE_SECTIONS_H
#define WEND_SAVE_SECTIONS_H

#include "base/codec.h"
#include "map/mover.h"
#include "wend/save.h"

#include <float.h>

/// The version of the whole file, and of each section that is declared here.
enum { SAVE_VERSION = 1, SECTION_VERSION = 1 };

// A tag in capitals is that of a section which a reader must understand. It may skip the others.
#define TAG_MOVER "MOVR"
#define TAG_INDEX "indx"
#define TAG_ATTACHMENT "user"

/// The map that is being saved, or as much of it as has been loaded.
typedef struct wend_archive {
    wend_map *map; ///< A writer only reads it. A reader has none until the first section makes it.
    wend_allocator allocator;
    wend_error cause; ///< Why a reader could not create the map.
} wend_archive;

typedef void wend_section_coder(wend_codec *codec, wend_archive *archive);

/// A section that holds a part of the map itself, and comes once at most.
typedef struct wend_section {
    const char *tag;
    const char *what; ///< For messages, as in "links".
    /// Whether the map has anything to put in it. NULL for a section that it always has.
    bool (*is_needed)(const wend_map *map);
    wend_section_coder *code;
} wend_section;

/// How one kind of map is saved. The table is here and not in the map's own operations, so that a
/// program that saves nothing links none of this.
typedef struct wend_save_ops {
    wend_map_type type;
    /// The section that makes the map, and then those that only this kind has. A NULL tag ends
    /// them.
    wend_section sections[5];
    /// Whether any cell has a value other than 0 in a layer. These two are NULL without cells.
    bool (*has_layer)(const wend_map *map, wend_layer layer);
    void (*code_layer)(wend_codec *codec, wend_map *map, wend_layer layer);
} wend_save_ops;

extern const wend_save_ops wend_grid_save_ops, wend_volume_save_ops, wend_graph_save_ops,
    wend_navmesh_save_ops;

/// A map's sections in the order that they come in, and NULL after the last. With no `map`, it
/// lists the sections that make one.
const wend_section *wend_section_at(const wend_map *map, uint32_t rank);

/// Whether any kind of map has a section with this tag.
bool wend_section_is_known(const char *tag);

wend_section_coder wend_code_links;

/// A reader passes a NULL `mover`, and the map gains one. It must be inside an edit.
void wend_code_mover(wend_codec *codec, wend_map *map, wend_mover *mover);

/// The index of the mover with this number. A reader takes the number from the section instead.
void wend_code_index(wend_codec *codec, wend_map *map, uint32_t number);

/// What each section that makes a map starts with. A writer passes its map, and a reader NULL.
void wend_code_layout(wend_codec *codec, const wend_map *map, wend_grid_options *layout,
                      wend_coord *size);

/// Takes the map that a reader has made, or fails if that is NULL.
bool wend_archive_adopt(wend_archive *archive, wend_codec *codec, wend_map *map);

static inline void code_place(wend_codec *codec, wend_place *place) {
    wend_code_i32(codec, &place->x);
    wend_code_i32(codec, &place->y);
    wend_code_i32(codec, &place->z);
}

static inline void code_finite(wend_codec *codec, double *value) {
    wend_code_double(codec, value, -DBL_MAX, DBL_MAX);
}

static inline void code_position(wend_codec *codec, wend_vec *position) {
    code_finite(codec, &position->x);
    code_finite(codec, &position->y);
    code_finite(codec, &position->z);
}

/// Whether a reader has read all that it was asked to, and may act on it.
static inline bool codec_has_read(const wend_codec *codec) {
    return codec->in && codec->status == WEND_OK;
}

#endif
