// What a level holds, and the readers of each format.
#ifndef WEND_IO_LEVEL_H
#define WEND_IO_LEVEL_H

#include "io/base/text.h"
#include "io/cell_buffer.h"
#include "io/doors.h"
#include "io/kinds.h"
#include "io/names.h"
#include "wend/graph.h"
#include "wend/save.h"

struct wend_level {
    wend_map *map;
    const char *format;
    wend_legend legend;
    wend_kinds kinds;
    bool lettered; ///< Its places are marked by letters, which `markers` records.
    wend_marker markers[MARKER_COUNT];
    wend_names places; ///< Each with its place.
    wend_names layers; ///< Each with its count of cells; or materials, with their triangles.
    wend_names notes;  ///< Each with a count of 1 if it warns.
    wend_doors doors;
    wend_tiling stagger; ///< As in stagger.h.
    wend_box cells;      ///< As the editor numbers them, if it is staggered.
    bool from_memory;
    uint32_t stated_found[2]; ///< A bit for each item of the options' walls and floors.
};

// A reader's `error`, or its options' one, is never NULL.

/// Reads `text` into `buffer`.
typedef wend_status wend_cell_reader(wend_text *text, wend_cell_buffer *buffer, wend_error *error);

/// Reads `text` into a map, which it starts with one of the wend_level_start calls.
typedef wend_status wend_map_reader(wend_text *text, wend_level *level,
                                    const wend_level_options *options);

wend_cell_reader wend_read_text_grid, wend_read_json_rows, wend_read_moving_ai;
wend_map_reader wend_read_json_object, wend_read_csv_edges, wend_read_dimacs, wend_read_voxels;
wend_map_reader wend_read_tmx, wend_read_mesh;
wend_map_reader wend_read_vox, wend_read_obj, wend_read_bsp, wend_read_glb;
wend_map_reader wend_read_csv_grid, wend_read_png, wend_read_text_pgm, wend_read_binary_pgm;

/// Unlike the others it leaves a finished level: the map has its costs, and is not inside an edit.
wend_map_reader wend_read_saved;

enum { TAKES_LAYER = 1, TAKES_LEVEL = 2, TAKES_GREY = 4, TAKES_SCALE = 8 };

/// Refuses those options that the level's format has no use for.
wend_status wend_level_check_options(const wend_level *level, uint32_t takes,
                                     const wend_level_options *options);

/// For a format that lays its cells out itself: refuses a projection or a side of hexes.
wend_status wend_level_refuse_shape(const wend_frame *frame, wend_error *error);

/// A format has one of the two readers.
typedef struct wend_format {
    const char *name;
    wend_dialect dialect;
    wend_cell_reader *read_cells;
    wend_map_reader *read_map;
    uint32_t takes; ///< Which of the options below it has a use for. It refuses the others.
} wend_format;

/// Several formats are JSON objects, so their reader renames the format and checks the options.
/// This gives a static copy of one of their names, or NULL for any other.
const char *wend_json_format_name(const char *name);

/// Detects the format from the first lines, and leaves them to be read again. Returns NULL on
/// failure.
const wend_format *wend_recognise(wend_text *text, const wend_level_options *options);

/// A static copy of a name that wend_level_format() gives, or "wend" for any other.
const char *wend_format_name(const char *name);

/// How well a file's first rows match a format.
typedef enum wend_confidence { UNLIKELY, POSSIBLE, CERTAIN } wend_confidence;

wend_status wend_detect_csv_edges(wend_text *text, const wend_level_options *options,
                                  wend_confidence *confidence);

/// Looks past comments and names for a statement that only an OBJ file has.
wend_status wend_detect_obj(wend_text *text, const wend_level_options *options, bool *found);

/// Before any line is read: whether it is a BSP file, of any game.
bool wend_detect_bsp(wend_text *text);

/// The digit of a Netpbm header, such as "P5 8 8", that `size` bytes start with; or 0.
int32_t wend_netpbm_kind(const char *at, size_t size, const wend_level_options *options);

/// Whether the caller gives `name` a cost, and so a meaning as a cell.
bool wend_has_cost(const wend_level_options *options, const char *name);

// Building. A failure's message leaves the file and line to the caller.

/// These give the level its map, inside an edit that lasts until the reader is done.
/// `layout` need not hold what the options do for every grid: the rules and the allocator.
wend_status wend_level_start_grid(wend_level *level, int32_t width, int32_t height,
                                  wend_grid_options layout, const wend_level_options *options);
wend_status wend_level_start_volume(wend_level *level, wend_place first, wend_place size,
                                    const wend_level_options *options);
wend_status wend_level_start_graph(wend_level *level, const wend_level_options *options);

/// `box` has the least and the greatest x and y along the two horizontal axes.
wend_status wend_level_start_navmesh(wend_level *level, const wend_vec box[2],
                                     const wend_level_options *options);

/// If the options ask for a navigation mesh and the level has a grid or a volume, which must have
/// its costs, replaces that. Both are inside an edit. Places move to the middles of their cells.
wend_status wend_level_make_navmesh(wend_level *level, const wend_level_options *options);

/// Gives the level a mesh with floors in place of `volume`, as wend_level_build_floors() does.
wend_status wend_level_floor_volume(wend_level *level, const wend_map *volume,
                                    const wend_level_options *options);

/// Names the kinds of the links that a mesh with floors makes. A reader that names kinds of its own
/// before it has the map calls this first.
void wend_level_name_floor_kinds(wend_level *level);

/// The rules for a mesh with floors, as wend_level_options describes them. Those that are not given
/// come from `usual`.
wend_rules wend_floor_rules(wend_rules given, const wend_rules *usual);

/// Refuses the options that only shape a mesh with floors, for the kind of level that `what` names.
wend_status wend_level_refuse_floors(const char *what, const wend_level_options *options);

/// Refuses the options that a volume can only take with --navmesh.
wend_status wend_level_check_volume(const wend_level_options *options);

/// Refuses --navmesh and --radius for the kind of level that `what` names.
wend_status wend_level_refuse_navmesh(const char *what, const wend_level_options *options);

/// Warns that so many one-way sides have become thin walls, unless there are none.
wend_status wend_level_note_ledges(wend_level *level, int64_t count, wend_error *error);

/// Starts a grid of the buffer's cells and markers, laid out as the options say.
wend_status wend_level_take_cells(wend_level *level, wend_cell_buffer *buffer,
                                  const wend_level_options *options);

/// Returns the status of an edit of the level's map, and copies the message if it failed.
wend_status wend_level_check(const wend_level *level, wend_status status, wend_error *error);

/// Finds a node, or adds it with no position.
wend_status wend_level_need_node(wend_level *level, const char *name, wend_place *node,
                                 wend_error *error);

/// The cost to pass to the core for an edge or a link whose file states one. WEND_BY_LENGTH is a
/// negative number that a file can spell, and it has to be refused like any other.
double wend_level_stated_cost(double cost);

/// Adds an edge, and either node that is new.
wend_status wend_level_add_edge(wend_level *level, const char *from, const char *to, double cost,
                                const wend_link_options *options, wend_error *error);

wend_status wend_level_add_place(wend_level *level, const char *name, wend_place place,
                                 wend_error *error);

/// Adds the place "start" if there is none, and just one has a name such as "Player". Likewise
/// "goal".
wend_status wend_level_add_ends(wend_level *level, wend_error *error);

wend_status wend_level_add_layer(wend_level *level, const char *name, int64_t filled,
                                 wend_error *error);

/// Adds a note, which is cut at 500 bytes. Past 200 notes one warning stands for the rest, but
/// up to 50 more warnings are kept, since those often come last.
wend_status wend_level_add_note(wend_level *level, bool warns, wend_error *error,
                                const char *format, ...) WEND_IO_PRINTF(4, 5);

// What a level holds beside its map, as the attachment of a saved one.

wend_status wend_metadata_write(const wend_level *level, wend_buffer *out, wend_error *error);

/// False if it is a game's own.
bool wend_is_metadata(wend_attachment attachment);

wend_status wend_metadata_read(wend_level *level, wend_attachment attachment, wend_error *error);

// Moving AI's pieces, which scenarios share.

/// Reads the lines of a Moving AI header, up to and including "map".
wend_status wend_read_moving_ai_size(wend_text *text, int32_t *width, int32_t *height,
                                     wend_error *error);

/// Reads the next of the `height` rows that a header promised, of which `done` have been read.
wend_status wend_read_moving_ai_row(wend_text *text, int32_t done, int32_t height,
                                    const char **line, wend_error *error);

/// If `line` is "height N" or "width N", sets that one and `matched`.
wend_status wend_read_moving_ai_side(const wend_text *text, const char *line, int32_t *width,
                                     int32_t *height, bool *matched, wend_error *error);

/// A Moving AI level that is all floor.
wend_level *wend_level_blank(int32_t width, int32_t height, const wend_level_options *options);

#endif
