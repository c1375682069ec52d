// A random world of any kind, kept twice: in the library, and in plain arrays that the oracle
// reads. A suite for a kind of query needs only model_create(), model_edit() and each mover's
// oracle.
#ifndef WEND_TESTS_MODEL_H
#define WEND_TESTS_MODEL_H

#include "support/failing_allocator.h"
#include "support/oracle.h"
#include "support/random.h"

enum {
    MODEL_CELLS = 8192,
    MODEL_NODES = 120,
    MODEL_LINKS = 400,
    MODEL_OBJECTS = 8,
    MODEL_POINTS = 7,
    MODEL_MOVES = 12,
    MODEL_TERRAINS = 6,
    MODEL_KINDS = 4,
    MODEL_MOVERS = 2,
};

/// What a world may have beyond terrain and extra costs. Those that its type lacks are ignored.
enum {
    WITH_WRAP = 1,
    WITH_SIDES = 2,
    WITH_LINKS = 4,
    WITH_OBJECTS = 8,
    WITH_PATTERNS = 16,
    WITH_WALKERS = 32,
    WITH_SIZES = 64,
    WITH_ALL = 127,
    /// A larger grid that is mostly regular, with walls, patches and roads laid out as in a game.
    AS_IN_A_GAME = 128,
    /// Heights and transition costs on a grid, or slopes for walkers. A third of the worlds that
    /// have blocked sides or walkers get this too.
    WITH_STEP_RULES = 256,
};

typedef struct model model;

typedef struct move_model {
    wend_place offset, open[2], solid[2];
    int open_count, solid_count;
    double cost;
    wend_kind kind;
} move_model;

typedef struct overlay_model {
    wend_overlay *overlay;
    uint8_t marks[MODEL_CELLS];
    double extras[MODEL_CELLS];
    int32_t generations[MODEL_NODES]; ///< Of the nodes that were marked.
    wend_id ignored;
} overlay_model;

typedef struct mover_model {
    const model *world;
    wend_mover *mover;
    wend_rules rules;
    double costs[MODEL_TERRAINS];
    wend_footing footings[MODEL_TERRAINS];
    double factors[MODEL_KINDS];
    move_model moves[MODEL_MOVES];
    int move_count;
    double transitions[MODEL_TERRAINS][MODEL_TERRAINS];
    oracle oracle;

    // These are set only in a copy that stands for one query.
    const overlay_model *overlay; ///< May be NULL.
    const wend_place *start;      ///< If set, no other zone of control can be left.
    const wend_place *ends;       ///< If set, two places that count as open.
    bool looks;                   ///< It stands for sight, which only thin walls stop.
    bool bare;                    ///< It sees none of the overlay's marks.
} mover_model;

typedef struct link_model {
    wend_id id;
    int from, to; ///< As oracle_index() numbers them.
    double cost;
    wend_kind kind;
    uint8_t width;
    bool one_way, enabled, is_edge;
} link_model;

typedef struct object_model {
    wend_id id;
    wend_object object; ///< With no points, and placed from the middle of the first cell.
    wend_vec points[MODEL_POINTS];
    bool covers[MODEL_CELLS];
} object_model;

struct model {
    rng dice;
    rng step_dice; ///< For step rules.
    wend_map_type type;
    unsigned features;
    failing_allocator *book; ///< It serves the map, and may be NULL.
    wend_error error;        ///< Why the map could not be created.
    wend_map *map;
    int edit_depth;
    mover_model movers[MODEL_MOVERS];

    wend_box bounds;
    wend_frame frame;
    wend_tiling tiling;
    bool wrap_x, wrap_y;

    int wall_percent;
    bool varied, with_extras; ///< Whether edits bring in other terrains, and extra costs.
    wend_terrain terrains[MODEL_CELLS];
    double extras[MODEL_CELLS];
    double heights[MODEL_CELLS];
    uint8_t shut_exits[MODEL_CELLS]; ///< A bit for each direction.
    object_model objects[MODEL_OBJECTS];
    int object_count;
    link_model links[MODEL_LINKS];
    int link_count;

    // On a graph. A node is disabled if its terrain is WEND_WALL.
    int32_t generations[MODEL_NODES];
    wend_vec positions[MODEL_NODES];
    int unplaced_percent;
    bool wild_costs;

    // On a callback map.
    uint8_t salts[MODEL_CELLS]; ///< With a place's index, this decides its steps.
    bool has_terrain, has_heuristic;
};

/// The condition of a loop over seeds from 0. WEND_SEEDS in the environment multiplies `count`. If
/// a test fails within such a loop, its seed is printed when the next one begins, or at exit.
bool try_seed(int seed, int count);

/// That factor, which may be below 1.
double seed_share(void);

/// Its size, contents and rules all follow from the seed. With a failing allocator, which may be
/// NULL, any call may run out of memory: the model checks that it did no harm, and makes it again.
model *model_create(int seed, wend_map_type type, unsigned features, failing_allocator *book);

/// The same, or NULL if it would have more than `most` places.
model *model_create_within(int seed, wend_map_type type, unsigned features, failing_allocator *book,
                           int most);

/// A world whose type and features follow from the seed too.
model *model_create_any(int seed, failing_allocator *book);

/// The same contents and rules, given to a new map in another order and at another place.
model *model_copy(const model *world);

/// The same as model_create_any(), but that it passes over worlds of more than `most` places.
model *model_create_small(int seed, int most, failing_allocator *book);

void model_destroy(model *world);

/// Puts `map`, which was loaded from the world's own, in the place of that, which it returns.
wend_map *model_exchange(model *world, wend_map *map);

/// Makes one random change of any kind, or a run of them.
void model_edit(model *world);

/// Opens or closes one random place.
void model_flip(model *world);

/// A random place, which as a rule is one where the mover can be.
wend_place model_roll_place(model *world, const mover_model *mover);

/// What it costs to enter a place, or WEND_IMPASSABLE.
double model_cell_cost(const mover_model *mover, wend_place place);

/// The world position of a place's middle, which may be off the map.
wend_vec model_to_world(const model *world, wend_place place);

/// The straight distance between two places of the map, as wend_map_distance() defines it.
double model_distance(const model *world, wend_place a, wend_place b);

/// Makes `seen` the mover as it sees the world through an overlay, which may be NULL.
void model_look(mover_model *seen, const mover_model *mover, const overlay_model *overlay);

/// The overlay's marks on all that a unit at `place` covers.
wend_marks model_marks(const mover_model *mover, wend_place place);

/// From the cell of a unit at `place` that is nearest to `goal`, which it sets `eye` to.
double model_gap(const mover_model *mover, wend_place place, wend_place goal, wend_place *eye);

/// The cells that a unit at `place` fills, which may run past an edge or a seam.
wend_box model_body(const mover_model *mover, wend_place place);

/// What a line costs, as <wend/sight.h> defines it. `beyond` may lie past a seam.
double model_line_cost(const mover_model *mover, wend_place from, wend_place beyond);
bool model_sees(const mover_model *mover, wend_place from, wend_place beyond);

/// Lists where `to` lies by each of the shortest ways round the seams, and returns how many.
int model_images(const model *world, wend_place from, wend_place to, wend_place images[9]);

/// Checks each mover's neighbours, regions and cell costs.
void model_check(const model *world);

typedef struct digest {
    uint64_t revision;
    uint64_t checksum; ///< Of the saved map, if an allocation is about to fail. Else 0.
} digest;

digest model_digest(const model *world);

/// Checks that a change which ran out of memory has said so, and has changed nothing.
void model_check_unharmed(const model *world, digest before);

/// Makes a change that must succeed, a second time if it runs out of memory. The model must be as
/// it was before the call.
#define MUST(world, call)                                                                          \
    do {                                                                                           \
        const digest digest_ = model_digest(world);                                                \
        wend_status status_;                                                                       \
        INSIST((world)->book, (status_ = (call)) == WEND_ERROR_MEMORY,                             \
               model_check_unharmed(world, digest_));                                              \
        assert_status(status_, WEND_OK);                                                           \
    } while (0)

#endif
