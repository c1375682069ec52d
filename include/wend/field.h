// A field holds the cost and the next step for many places at once: a unit's range of movement, the
// flow of many units to their goals, or their escape from threats. Reuse one: each call that fills
// it replaces what it held, and allocates only if it needs more room than before.
//
// Threads: any number may call the functions that take a const field, while none fills it.
#ifndef WEND_FIELD_H
#define WEND_FIELD_H

#include "wend/search.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct wend_field wend_field;

/// @keeps mover
typedef struct wend_field_query {
    /// NULL is the map's default mover. It must stay alive while the field's contents are in use.
    const wend_mover *mover;
    /// It is copied.
    const wend_overlay *overlay;
    /// For a flow, with `has_cost_limit`: leave out the places that cost more than this, which may
    /// be zero or infinity. Without `has_cost_limit`, anything except zero is WEND_ERROR_ARGUMENT.
    double cost_limit;
    /// For a flee field: how far a unit looks for a safer place, from 1 to 10. At 1 it only backs
    /// away; higher, it runs past a threat to get out of a corner. The default is 1.2.
    double daring;
    /// End in WEND_GAVE_UP, with an empty field, rather than expand more nodes than this. The
    /// default is no limit, except for a callback map's own.
    int64_t max_nodes;
    /// Apply `cost_limit`. The default is no limit.
    bool has_cost_limit;
    uint8_t reserved0[7];
    uint64_t reserved[10];
} wend_field_query;

/// Creates an empty field, to be freed with wend_field_destroy(). Returns NULL for a bad option or
/// a lack of memory.
WEND_API wend_field *wend_field_create(const wend_map *map, const wend_create_options *options);

/// Units that follow it stop. NULL is ignored.
WEND_API void wend_field_destroy(wend_field *field);

/// Why the last call that fills the field was an error, or an empty text. It belongs to the field.
WEND_API const char *wend_field_error(const wend_field *field);

/// The bytes that the field holds from the allocator.
WEND_API size_t wend_field_bytes(const wend_field *field);

// Filling -----------------------------------------------------------------------------------------
//
// These return WEND_OK, WEND_GAVE_UP, or an error as wend_find() does. A bad argument, a place off
// the map and a call inside an edit leave the field as it was; any other failure leaves it empty.

/// Every place that can be reached from `start` for at most `budget`, however large that is.
/// It may also return WEND_BLOCKED_START.
WEND_API wend_status wend_field_range(wend_field *field, wend_place start, double budget,
                                      const wend_field_query *query);

/// Every place's cost to the cheapest goal. `costs`, unless it is NULL, has a cost for each goal,
/// from 0 to WEND_MAX_PATH_COST, which is added to the cost of reaching it. Blocked goals are
/// skipped, and it returns WEND_BLOCKED_GOAL, with an empty field, if none is left or given. Goals
/// marked WEND_MARK_NO_STOP are skipped too, and the flow never continues from a goal marked
/// WEND_MARK_ENDS_MOVE to another goal. On a callback map, which cannot be searched backward, it
/// returns WEND_ERROR_UNSUPPORTED.
/// @optional costs
WEND_API wend_status wend_field_flow(wend_field *field, const wend_place *goals,
                                     const double *costs, int32_t count,
                                     const wend_field_query *query);

/// A flow away from threats, with the same failures. A place's cost is its danger: 0 at the safest.
/// It ends only on places from which a threat can be reached, and enters no zone of control.
WEND_API wend_status wend_field_flee(wend_field *field, const wend_place *threats, int32_t count,
                                     const wend_field_query *query);

/// Whether the map has been edited since the field was filled.
WEND_API bool wend_field_is_stale(const wend_field *field);

/// Updates the field, with the same result as filling it again. A flow repairs only the places
/// whose costs have changed. Returns WEND_ERROR_STATE if the field was never filled. A flee field
/// is filled again, and so is a range that an edit has come near. Until this call the costs are the
/// old ones. A new overlay or new goals need a new fill.
WEND_API wend_status wend_field_update(wend_field *field);

/// How many nodes the last fill or update worked on.
WEND_API int64_t wend_field_expanded(const wend_field *field);

// Reading -----------------------------------------------------------------------------------------

/// A place's cost, or WEND_IMPASSABLE if the field does not hold it. A range does not hold the
/// places that its overlay forbids stopping on.
WEND_API double wend_field_cost(const wend_field *field, wend_place place);

/// Lists the places that the field holds, and their costs. Writes at most `capacity` to each array
/// that is not NULL, and returns how many there are.
/// @optional places, costs
WEND_API int32_t wend_field_places(const wend_field *field, wend_place *places, double *costs,
                                   int32_t capacity);

/// Writes wend_field_cost() for each cell of a box, row by row and layer by layer. Returns WEND_OK,
/// WEND_ERROR_OFF_MAP, WEND_ERROR_ARGUMENT for a box that is inside out, or WEND_ERROR_UNSUPPORTED
/// on a map without cells.
/// @length costs=cells(box)
WEND_API wend_status wend_field_copy_costs(const wend_field *field, wend_box box, double *costs);

/// The same for the `direction8` of the step that wend_field_next() gives, or WEND_NO_DIRECTION
/// where it gives none, or a link. It also returns WEND_ERROR_UNSUPPORTED for a range, and
/// WEND_ERROR_STATE inside an edit.
/// @length directions=cells(box)
WEND_API wend_status wend_field_copy_directions(const wend_field *field, wend_box box,
                                                wend_direction *directions);

// The calls below return WEND_UNREACHABLE for a place that the field does not hold,
// WEND_ERROR_OFF_MAP, WEND_ERROR_STATE inside an edit, and WEND_STALE where an edit has invalidated
// the path and the field needs an update.

/// The step that a flow takes from `place`. Returns WEND_OK, WEND_FOUND if this is where it ends
/// (`next` is then `place`), or WEND_ERROR_UNSUPPORTED for a range. `step` may be NULL.
/// @optional step
WEND_API wend_status wend_field_next(const wend_field *field, wend_place place, wend_place *next,
                                     wend_step *step);

/// The direction of a flow at a world position, as a world vector of length 1. On square grids
/// and for flyers it turns gradually from cell to cell, and does not lead into a wall, except for a
/// corner that the mover squeezes past; elsewhere it points at the next place. Before a link it
/// points at the link's near end. Returns as wend_field_next() does, with a zero vector unless that
/// is WEND_OK.
WEND_API wend_status wend_field_direction(const wend_field *field, wend_vec position,
                                          wend_vec *direction);

/// The path from a range's start to `place`, or from `place` to where a flow ends: WEND_FOUND. It
/// uses `search`, which must be of the same map, as wend_find() does. Of `query`, which may be
/// NULL, only `every_cell` and `smooth` are used.
WEND_API wend_status wend_field_path(const wend_field *field, wend_search *search, wend_place place,
                                     const wend_query *query, wend_path *path);

#ifdef __cplusplus
}
#endif

#endif
