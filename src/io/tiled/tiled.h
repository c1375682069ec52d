// The parts of the Tiled reader. There is one model, the tree of Tiled's JSON format: XML is turned
// into it, with every value left as a string. Positions are the editor's pixels.
//
// The first failure is kept, and later calls do nothing or return their fallback, so a caller need
// only ask tiled_ok() before it trusts a value.
#ifndef WEND_IO_TILED_TILED_H
#define WEND_IO_TILED_TILED_H

#include "io/json/json.h"
#include "io/vocabulary.h"

enum {
    TILED_MAX_CELLS = 1 << 26,       ///< In the grid.
    TILED_MAX_LAYER_CELLS = 1 << 28, ///< In all layers together.
    TILED_MAX_GROUPS = 64,           ///< Within each other.
    TILED_MAX_FILES = 10000,
    TILED_MAX_NUMBER = 1000000000, ///< Of pixels or cells, either way from 0.
};

/// The top four bits of a gid turn the tile over.
#define GID_FLIP_X 0x80000000U
#define GID_FLIP_Y 0x40000000U
#define GID_SWAP 0x20000000U
/// On hexes this turns it by 120 degrees, and GID_SWAP by 60.
#define GID_TURN 0x10000000U
#define GID_TILE 0x0FFFFFFFU

/// The member that holds the line of an XML element.
#define TILED_LINE "@line"

/// What the class and the properties of a layer, a tile or an object say.
typedef struct tiled_traits {
    const char *class_name; ///< Empty if it has none.
    wend_sign class_sign;
    wend_stated class_stated, stated; ///< What the options say of its class, and of a property.
    uint8_t topics, blocking; ///< A bit for each wend_topic that a property speaks of, and for each
                              ///< by which it blocks.
    uint8_t named_sides, sides; ///< The same, with a bit for each direction.
    bool states_sign;           ///< The property that the options name speaks of walls.
    bool has_terrain;           ///< It blocks because of the terrain that its tile shows.
    const char *unclear; ///< A property that speaks of walls and cannot be understood, or NULL.
    double cost;         ///< NaN if it has none.
} tiled_traits;

#define NO_TRAITS ((tiled_traits){.class_name = "", .cost = NAN})

/// What all of a thing's traits come to.
typedef enum tiled_passage {
    UNSPECIFIED,
    IN_DOUBT,
    NO_COLLISION, ///< It does not block, whatever its shapes.
    WALKABLE,     ///< It is a bridge over what is UNWALKABLE.
    STATED_DECOR, ///< It would have been a wall or a doubt, but the options say that it is not.
    STATED_OPEN,  ///< It is a bridge over any wall.
    UNWALKABLE,
    BLOCKS,
    STATED_BLOCKS,
} tiled_passage;

static inline bool tiled_passes(tiled_passage passage) {
    return passage >= NO_COLLISION && passage <= STATED_OPEN;
}

/// How firm a cell's wall is.
typedef enum tiled_wall { NO_WALL, UNWALKABLE_GROUND, WALL_OF_TILE, WALL_OF_LAYER } tiled_wall;

/// What the layers so far have made of a cell.
typedef struct tiled_cell {
    unsigned char wall : 2;
    unsigned char is_shown : 1; ///< Some layer has a tile there.
    unsigned char is_floor : 1; ///< A layer of floor has.
    unsigned char doubt : 4;    ///< From 1, why it might be a wall or might not; or 0.
} tiled_cell;

enum { TILED_MAX_DOUBTS = 15 };

/// The effect of a tile or an object on the cells that it covers. Where two overlap, the higher
/// rank wins.
typedef struct tiled_ground {
    enum { RANK_NONE, RANK_COST, RANK_WALL, RANK_GIVEN } rank;
    wend_meaning meaning;
    tiled_cell cell;
    tiled_wall bridges;   ///< The firmest wall that it takes away.
    uint8_t bridge_doubt; ///< If that is not 0, it takes away a WALL_OF_TILE with this doubt.
} tiled_ground;

typedef struct tiled_tileset tiled_tileset;

typedef struct tiled_tile {
    uint32_t id;
    const tiled_tileset *set;
    tiled_traits traits;
    const json_t *shapes; ///< NULL unless it has a collision shape.
    wend_vec size;
} tiled_tile;

struct tiled_tileset {
    wend_json *document;
    wend_buffer tiles; ///< Those that the file describes, by id.
    tiled_tile plain;  ///< Stands for each of the others.
    wend_vec offset;
    int32_t alignment; ///< From 0 at the top left to 8 at the bottom right, or -1.
    bool fits_grid, keeps_aspect;
};

typedef enum tiled_shape {
    RECTANGLE,
    ELLIPSE,
    CAPSULE,
    POLYGON,
    POLYLINE,
    POINT,
    TEXT
} tiled_shape;

typedef struct tiled_object {
    const char *name;
    tiled_traits traits;
    tiled_shape shape;
    wend_vec position, size;
    double rotation;
    const json_t *points;
    const tiled_tile *tile; ///< NULL unless it shows one.
    uint32_t gid;           ///< With its flags. In a template it has nothing else.
    bool on_layer;          ///< It stands for a cell of a tile layer, which ignores alignment.
} tiled_object;

/// A tileset or a template. A tileset within the map has no document of its own.
typedef struct tiled_file {
    struct tiled_file *next;
    wend_json document;
    bool is_read;
    tiled_tileset tileset;
    tiled_object object;
    char name[];
} tiled_file;

/// A tile layer or an object layer, with what it has from its groups.
typedef struct tiled_layer {
    const json_t *node;
    const char *name;
    const char *priced; ///< Its name, its class or a group's, if the caller gives that a cost.
    bool has_objects;
    tiled_traits traits;
    bool is_chosen; ///< The option `layer` names it.
    bool is_floor;  ///< Its name says so.
    wend_vec offset;
} tiled_layer;

/// A point x, y goes to `origin` + x `across` + y `down`.
typedef struct tiled_transform {
    wend_vec across, down, origin;
} tiled_transform;

typedef enum tiled_orientation {
    ORTHOGONAL,
    ISOMETRIC,
    OBLIQUE,
    STAGGERED,
    HEXAGONAL
} tiled_orientation;

typedef struct tiled_view {
    tiled_orientation orientation;
    wend_vec tile;
    tiled_transform objects;  ///< From an object's x and y to pixels.
    wend_grid_options layout; ///< Of the grid, in pixels.
    int32_t width, height;    ///< Of the grid.
} tiled_view;

typedef struct tiled_side {
    wend_place place;
    wend_direction toward;
} tiled_side;

/// Things of one kind that were left out, for one warning about them all.
typedef struct tiled_omission {
    int64_t count;
    char first[240];
} tiled_omission;

/// What a navigation mesh takes at its true position, in pixels. See outlines.c.
typedef struct tiled_outlines {
    wend_buffer shapes, points;
    wend_buffer cells; ///< The places that each shape overlaps.
    wend_buffer spots; ///< Of the level's named places.
    uint8_t *walls; ///< The firmest shape on each cell, as a tiled_wall. NULL until there is one.
    bool is_laying; ///< The ground that is being laid is that of one of the shapes.
} tiled_outlines;

typedef struct tiled_reader {
    wend_level *level;
    const wend_level_options *options;
    wend_error *error;
    wend_status status;
    wend_json *document; ///< The one that is being read, which error messages name.

    tiled_file *files;
    json_t *file_numbers; ///< By path, and by reference: indexes into `opened`.
    wend_buffer opened;   ///< Pointers to files.
    int32_t references;
    wend_buffer tilesets; ///< The map's, by first gid.
    wend_buffer layers;
    bool infinite, has_image_layer;
    bool any_case; ///< No layer has quite the name that the caller gave.
    tiled_view view;

    wend_terrain *terrains; ///< Row by row.
    tiled_cell *cells;
    double *extras; ///< NULL until a cost finds no free terrain.
    wend_buffer sides;
    tiled_outlines outlines;
    wend_map *ruler; ///< A blank grid in pixels, for measuring. NULL until it is needed.
    double work;     ///< How many cells shapes have been tried against.
    /// Some layer is the floor; and some layer says where units can walk, so nothing else is floor.
    bool has_floor, has_walkable_layer;
    char doubts[TILED_MAX_DOUBTS][360];
    uint8_t doubt_count;
    char unused[3][160]; ///< Lists of layers, classes and properties.
    tiled_omission stray_places;

    struct tiled_memo *memos;
    wend_buffer packed, gids, points; ///< Scratch.
} tiled_reader;

static inline bool tiled_ok(const tiled_reader *reader) {
    return reader->status == WEND_OK;
}

// values.c ----------------------------------------------------------------------------------------

/// If `status` is the first failure, blames it on `node`, or with NULL on the whole document.
bool wend_tiled_check(tiled_reader *reader, const json_t *node, wend_status status);

void wend_tiled_fail(tiled_reader *reader, const json_t *node, wend_status status,
                     const char *format, ...) WEND_IO_PRINTF(4, 5);

#define TILED_FAIL(reader, node, ...) wend_tiled_fail(reader, node, WEND_ERROR_FORMAT, __VA_ARGS__)

#define TILED_NOTE(reader, warns, ...)                                                             \
    (void)(tiled_ok(reader) &&                                                                     \
           wend_tiled_check(                                                                       \
               reader, NULL,                                                                       \
               wend_level_add_note((reader)->level, warns, (reader)->error, __VA_ARGS__)))

void wend_tiled_append(tiled_reader *reader, wend_buffer *buffer, const void *item, size_t size);

/// Reads a number, or a string that is one.
bool wend_tiled_as_number(const json_t *value, double *number);

double wend_tiled_number(tiled_reader *reader, const json_t *node, const char *key,
                         double fallback);

/// A whole number from `least` on, which must be there if the fallback is below that.
int32_t wend_tiled_integer(tiled_reader *reader, const json_t *node, const char *key, int32_t least,
                           int32_t fallback);

uint32_t wend_tiled_gid(tiled_reader *reader, const json_t *node, const json_t *value);
const char *wend_tiled_string(tiled_reader *reader, const json_t *node, const char *key,
                              const char *fallback);

/// The index among `choices`, which have '|' between them. An empty string counts as missing.
int32_t wend_tiled_choice(tiled_reader *reader, const json_t *node, const char *key,
                          const char *choices, int32_t fallback);

/// JSON has a flag where XML has an element.
static inline bool tiled_has_mark(const json_t *node, const char *key) {
    const json_t *mark = json_object_get(node, key);
    return mark && !json_is_false(mark) && !json_is_null(mark);
}

/// A list of objects, or NULL.
const json_t *wend_tiled_list(tiled_reader *reader, const json_t *node, const char *key);

// xml.c -------------------------------------------------------------------------------------------

/// As wend_json_read().
bool wend_tiled_read_xml(wend_json *document, wend_text *text, wend_error *error);

// cells.c -----------------------------------------------------------------------------------------

/// The `count` gids of a layer, or of one of its chunks. They last until the next call. Returns
/// NULL on failure.
const uint32_t *wend_tiled_cells(tiled_reader *reader, const tiled_layer *layer,
                                 const json_t *chunk, size_t count);

// traits.c ----------------------------------------------------------------------------------------

/// Puts a list of properties, or an old file's object of them, over the `traits` that are
/// inherited.
void wend_tiled_read_properties(tiled_reader *reader, const json_t *properties,
                                tiled_traits *traits);

/// The same for a tile or an object, with its class.
void wend_tiled_read_traits(tiled_reader *reader, const json_t *node, tiled_traits *traits);

/// Gives a thing a class, unless the name is empty.
void wend_tiled_name_class(tiled_reader *reader, const char *name, tiled_traits *traits);

/// Fills in what `own` does not say.
void wend_tiled_inherit(tiled_traits *own, const tiled_traits *base);

tiled_passage wend_tiled_passage(const tiled_traits *traits);

/// 2 if it blocks, 1 if it may, and otherwise 0.
int32_t wend_tiled_hindrance(const tiled_traits *traits);

/// Whether one of a tile's shapes is for collisions, as they are unless they say otherwise.
bool wend_tiled_shape_blocks(const tiled_traits *traits);

/// `priced` is a name that the caller may have given a cost, or NULL.
tiled_ground wend_tiled_ground(tiled_reader *reader, const char *priced, const tiled_traits *traits,
                               bool blocks);

/// The same for a tile or an object, which may go by its gid.
tiled_ground wend_tiled_tile_ground(tiled_reader *reader, uint32_t gid, const tiled_traits *traits,
                                    bool blocks);

// tileset.c ---------------------------------------------------------------------------------------

void wend_tiled_read_tileset(tiled_reader *reader, tiled_tileset *set, const json_t *node);
void wend_tiled_read_tilesets(tiled_reader *reader, const json_t *map);

/// Never NULL, though `set` may be.
const tiled_tile *wend_tiled_tile_of(const tiled_tileset *set, uint32_t id);

/// Never NULL.
const tiled_tile *wend_tiled_tile(const tiled_reader *reader, uint32_t gid);

// files.c -----------------------------------------------------------------------------------------

/// What a document's root is: "map", "tileset", "template" or "world".
const char *wend_tiled_type_of(const json_t *root);

/// The tileset that `node` is, or refers to. NULL if that is left out.
const tiled_tileset *wend_tiled_find_tileset(tiled_reader *reader, const json_t *node);

/// Reads an object, on top of its template.
tiled_object wend_tiled_object(tiled_reader *reader, const json_t *node);

void wend_tiled_release_files(tiled_reader *reader);

// view.c ------------------------------------------------------------------------------------------

/// Sets the view and the level's numbering, for the editor's cells in `cells`.
void wend_tiled_read_view(tiled_reader *reader, const json_t *map, wend_box cells);

/// The grid's layout in the caller's world.
wend_grid_options wend_tiled_world_layout(const tiled_reader *reader);

/// NULL on failure.
wend_map *wend_tiled_ruler(tiled_reader *reader);

/// The place at a pixel. Returns false if that is not one of the editor's cells.
bool wend_tiled_locate(tiled_reader *reader, wend_vec pixel, wend_place *place);

// shapes.c ----------------------------------------------------------------------------------------

static inline wend_vec tiled_apply(const tiled_transform *t, wend_vec p) {
    return (wend_vec){t->origin.x + p.x * t->across.x + p.y * t->down.x,
                      t->origin.y + p.x * t->across.y + p.y * t->down.y, 0};
}

/// Whether a picture stands on more than one cell of a map that is not orthogonal.
static inline bool tiled_is_wide(const tiled_reader *reader, wend_vec size) {
    return size.x >= 1.5 * reader->view.tile.x;
}

/// Fills `points` from a polygon's or a polyline's.
void wend_tiled_read_points(tiled_reader *reader, const json_t *node, const json_t *points);

/// The pixel that stands for an object of a layer.
wend_vec wend_tiled_spot(tiled_reader *reader, const tiled_object *object, wend_vec offset);

/// Whether a tile's collision shapes reach beyond its picture.
bool wend_tiled_overhangs(tiled_reader *reader, const tiled_tile *tile);

/// Lays ground under an object of a layer, or with `by_shapes` under its tile's collision shapes.
void wend_tiled_cover(tiled_reader *reader, const tiled_object *object, wend_vec offset,
                      tiled_ground ground, bool by_shapes);

// rasterize.c -------------------------------------------------------------------------------------

/// `place` must be on the grid. Only a bridge replaces a wall.
void wend_tiled_lay(tiled_reader *reader, wend_place place, const tiled_ground *ground);

/// Blocks a cell's sides, which have a bit for each direction.
void wend_tiled_lay_sides(tiled_reader *reader, wend_place place, uint32_t sides);

/// Lays ground on the cells that `points` overlap, as a polygon or as a line. A line that is a wall
/// is a thin one.
void wend_tiled_lay_outline(tiled_reader *reader, bool closed, tiled_ground ground);

/// Moves each of `points` that is within half a pixel of a border between cells onto it.
void wend_tiled_drop_slivers(tiled_reader *reader);

/// The least and the greatest x and y of `points`.
void wend_tiled_bound_points(const tiled_reader *reader, wend_vec bounds[2]);

/// Counts the work that shapes take, and fails past the limit.
bool wend_tiled_spend(tiled_reader *reader, double cells);

// outlines.c --------------------------------------------------------------------------------------

/// As wend_tiled_lay_outline(), for `points` that are a shape's true outline.
void wend_tiled_lay_shape(tiled_reader *reader, bool closed, tiled_ground ground);

/// Notes what ground does to the shapes on a cell. Returns true if it is not to be laid there.
bool wend_tiled_lay_on_outlines(tiled_reader *reader, wend_place place, const tiled_ground *ground);

/// After the last layer: turns the shapes that lie under a bridge into cells.
void wend_tiled_settle_outlines(tiled_reader *reader);

/// Replaces the level's grid, and adds the shapes.
void wend_tiled_make_navmesh(tiled_reader *reader);

void wend_tiled_release_outlines(tiled_outlines *outlines);

// layers.c ----------------------------------------------------------------------------------------

/// Flattens the groups into `layers`, and returns the editor's cells.
wend_box wend_tiled_list_layers(tiled_reader *reader, const json_t *map);

/// The cells of a chunk, or of a layer that has none.
wend_box wend_tiled_chunk_box(tiled_reader *reader, const json_t *chunk);

/// A layer's chunks. It stands for its only one if it has data of its own. NULL past the last.
const json_t *wend_tiled_chunk(const tiled_reader *reader, const tiled_layer *layer, size_t index);

/// Writes the layers' names, for a message.
void wend_tiled_name_layers(const tiled_reader *reader, char *text, size_t size);

static inline size_t tiled_layer_count(const tiled_reader *reader) {
    return reader->layers.size / sizeof(tiled_layer);
}

static inline tiled_layer *tiled_layer_at(const tiled_reader *reader, size_t index) {
    return (tiled_layer *)(void *)reader->layers.bytes + index;
}

// effect.c ----------------------------------------------------------------------------------------

/// What a layer says of everything on it.
typedef struct tiled_surroundings {
    const tiled_layer *layer;
    tiled_passage passage;
    tiled_ground ground;
} tiled_surroundings;

/// What a tile or an object does on its layer.
typedef struct tiled_effect {
    tiled_ground ground;
    bool marked, shaped, has_terrain; ///< Why it blocks, apart from its layer.
    uint8_t sides;
} tiled_effect;

tiled_surroundings wend_tiled_surround(tiled_reader *reader, const tiled_layer *layer);

/// `tile` is NULL for an object that shows none.
tiled_effect wend_tiled_effect(tiled_reader *reader, const tiled_surroundings *around, uint32_t gid,
                               const tiled_tile *tile, const tiled_traits *traits);

// paint.c -----------------------------------------------------------------------------------------

/// Applies a layer's walls and costs, and notes why. It also lists the layer or its places.
void wend_tiled_paint(tiled_reader *reader, const tiled_layer *layer);

// verdict.c ---------------------------------------------------------------------------------------

/// Notes a reason to doubt whether cells are walls, and returns its number.
uint8_t wend_tiled_doubt(tiled_reader *reader, const char *format, ...) WEND_IO_PRINTF(2, 3);

typedef enum tiled_unused { UNUSED_LAYER, UNUSED_CLASS, UNUSED_PROPERTY } tiled_unused;

void wend_tiled_note_unused(tiled_reader *reader, tiled_unused kind, const char *name);

/// After the last layer: blocks the cells that show nothing, and refuses a map whose open cells are
/// in doubt.
void wend_tiled_settle(tiled_reader *reader);

#endif
