// What the files that make up support/model.h share.
#ifndef WEND_TESTS_MODEL_PARTS_H
#define WEND_TESTS_MODEL_PARTS_H

#include "support/model.h"

/// What each type of world supplies.
typedef struct model_type {
    /// Rolls the first contents, which no map has yet.
    void (*roll)(model *world);
    /// Returns NULL for a lack of memory.
    wend_map *(*create)(model *world);
    /// Gives the new map the contents, but for links. It may be NULL.
    void (*furnish)(model *world);
    void (*edit)(model *world);
    void (*flip)(model *world);
    /// May be NULL.
    wend_rules (*roll_rules)(model *world);
    double (*cost)(const mover_model *mover, wend_place place);
    /// The steps that the rules give. It may be NULL.
    int (*steps)(const mover_model *mover, wend_place from, oracle_step *steps);
} model_type;

extern const model_type grid_type, volume_type, graph_type, callback_type;

static inline int model_index(const model *world, wend_place place) {
    return world->type == WEND_MAP_GRAPH ? place.x : box_index(world->bounds, place);
}

static inline wend_place model_place(const model *world, int index) {
    return world->type == WEND_MAP_GRAPH ? wend_xy(index, world->generations[index])
                                         : box_place(world->bounds, index);
}

/// Whether the mover's overlay, if it has one, says anything of the place with this index.
static inline bool overlay_knows(const mover_model *mover, int index) {
    return mover->overlay &&
           (mover->world->type != WEND_MAP_GRAPH ||
            mover->overlay->generations[index] == mover->world->generations[index]);
}

static inline wend_marks overlay_marks(const mover_model *mover, int index) {
    return overlay_knows(mover, index) && !mover->bare ? mover->overlay->marks[index] : 0;
}

static inline double overlay_extra(const mover_model *mover, int index) {
    return overlay_knows(mover, index) ? mover->overlay->extras[index] : 0;
}

// In model.c.
void model_roll_link(model *world, int from, int to, bool is_edge);
void model_edit_link(model *world);

// In model_space.c.
void model_roll_frame(model *world);
wend_vec model_cell_size(const model *world);
bool model_has_rows(const model *world);
bool model_is_shifted(const model *world, wend_place place);
wend_place model_wrap(const model *world, wend_place place);
/// From one place to another, not across any seam, in the units of a step's length.
wend_vec model_way(const model *world, wend_place from, wend_place to);
double length_of(wend_vec way);

// In cell_model.c.
void cells_roll(model *world, const int size[3]);
void cells_furnish(model *world);
void cells_edit(model *world);
void cells_flip(model *world);
wend_terrain cells_roll_terrain(model *world);
wend_box cells_roll_box(model *world, int longest);
bool cell_is_open(const mover_model *mover, wend_place place);
double cell_cost(const mover_model *mover, wend_place place);
/// The most expensive cell that a unit at `place` fills, or WEND_IMPASSABLE if it does not fit.
double body_cost(const mover_model *mover, wend_place place);
bool body_fits(const mover_model *mover, wend_place place);
/// The step to `beyond`, which may lie past a seam, at its straight length times `cost`.
oracle_step cell_step(const model *world, wend_place from, wend_place beyond, double cost);
void pattern_roll(model *world, mover_model *mover);
void pattern_give(model *world, const mover_model *mover);
int pattern_steps(const mover_model *mover, wend_place from, oracle_step *steps);

// In grid_model.c.
/// Whether blocked sides allow a move from a square to one next door, whatever the cells hold.
bool grid_sides_allow(const mover_model *mover, wend_place from, int dx, int dy);

bool grid_straddles_wall(const mover_model *mover, wend_place place);

// In step_model.c.
/// What a move costs on top of its cell, or WEND_IMPASSABLE if the mover's rules forbid it. The
/// places may lie past a seam.
double step_surcharge(const mover_model *mover, wend_place from, wend_place beyond);
void steps_roll_rules(model *world, wend_rules *rules);
void steps_roll_transitions(model *world, mover_model *mover);
void steps_give_transitions(model *world, const mover_model *mover);
void steps_roll_heights(model *world);
void steps_edit(model *world);

// In object_model.c.
void objects_furnish(model *world);
void objects_edit(model *world);

#endif
