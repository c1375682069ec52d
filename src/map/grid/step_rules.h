// What a step on a grid costs on top of its cell (its *surcharge*), and whether it is forbidden,
// because of the heights and the terrains at its two ends.
#ifndef WEND_MAP_GRID_STEP_RULES_H
#define WEND_MAP_GRID_STEP_RULES_H

#include "map/census.h"
#include "map/grid/grid.h"

/// Heights are stored in thousandths.
enum { HEIGHT_ONE = 1000 };

/// The transition cost of a step that cannot be taken.
#define FORBIDDEN UINT32_MAX

typedef struct wend_step_rules {
    // These three follow from the others, and from whether the grid has any height.
    bool apply;      ///< Some step may have a surcharge, or be forbidden.
    bool forbid;     ///< Some step may be forbidden.
    bool is_one_way; ///< Some step may be forbidden, but not the step back.

    const int32_t *heights; ///< The grid's, or NULL if they make no difference.
    uint64_t rates[2];      ///< The fixed cost of going up by one stored unit, and of going down.
    int32_t limits[2];      ///< The most stored units that a step may go up, and down.
    /// Cell costs, with a row for each terrain that a step leaves. NULL until one has been set.
    uint32_t *transitions;
    uint32_t transition_count; ///< Those that are not 0.
    uint32_t forbidden_count;
} wend_step_rules;

/// Checks the members of `rules` that are about heights.
wend_status wend_check_climbing(const wend_rules *rules, wend_error *error);

/// Works out the mover's step rules again, and schedules a rebuild if they begin or cease to apply.
void wend_step_rules_update(wend_mover *mover);

/// Takes the transition costs of the default mover. Returns false for a lack of memory.
bool wend_step_rules_inherit(wend_mover *mover);
void wend_step_rules_release(wend_mover *mover);

struct wend_moves;

/// Whether the rules forbid a unit of this size a move by `offset`. Cells off the map forbid
/// nothing.
bool wend_step_is_forbidden(const struct wend_moves *moves, wend_coord from, wend_coord offset,
                            int32_t size);

/// The directions in which they forbid a step.
uint32_t wend_forbidden_steps(const struct wend_moves *moves, wend_coord from, int32_t size);

/// The surcharge of a move by `offset` that is not forbidden.
wend_fixed_cost wend_step_surcharge(const struct wend_moves *moves, wend_coord from,
                                    wend_coord offset);

/// Whether the rules may affect a step between two places of a box.
bool wend_ground_is_uneven(const struct wend_moves *moves, wend_coord_box places);

/// The surcharge of a move from one cell to another, for a unit of size 1.
WEND_INLINE wend_fixed_cost cell_surcharge(const wend_step_rules *rules, const wend_grid *grid,
                                           size_t from, size_t to) {
    wend_fixed_cost surcharge = 0;
    if (rules->heights) {
        const int32_t rise = rules->heights[to] - rules->heights[from];
        surcharge = rules->rates[rise < 0] * (uint32_t)abs(rise);
    }
    if (rules->transition_count > 0)
        surcharge += (wend_fixed_cost)LENGTH_ONE *
                     rules->transitions[grid->terrain[from] * TERRAIN_COUNT + grid->terrain[to]];
    return surcharge;
}

#endif
