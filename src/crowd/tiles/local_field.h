// A tile unit's local distance field: the cost from each nearby place to a *lead*, which is a point
// some way ahead on its path. A path says where to go, but only a field says which of the steps
// beside it are as good.
#ifndef WEND_CROWD_TILES_LOCAL_FIELD_H
#define WEND_CROWD_TILES_LOCAL_FIELD_H

#include "base/codec.h"
#include "base/table.h"
#include "crowd/route/route.h"

#define NOT_IN_FIELD (TOO_EXPENSIVE / 2)

/// It holds a number for each place: 0 for none, and else one more than the cost, shifted down. On
/// a grid they lie in the rows of a box, where a unit's neighbours share three cache lines.
/// Elsewhere, and if the box would be mostly empty or too coarse, they are in a table.
typedef struct wend_local_field {
    uint16_t *cells;
    uint32_t first, span; ///< The box's first node, and the nodes from that to its last; or 0.
    uint32_t width, stride;
    uint64_t inverse; ///< As in the grid's layout.
    uint32_t shift;
    bool filled;
    bool stale; ///< It has to be moved on or filled again.
    uint32_t capacity;
    wend_table table;
    wend_coord_box area; ///< The box of its places, as the log has them.
    /// The unit is between the first two when the field is filled. Once it has passed `middle`,
    /// each moves on to where the next one was.
    wend_path_cursor tail, middle, lead;
    wend_fixed_cost middle_cost;
    wend_fixed_cost beyond; ///< Roughly, the path's cost from the lead on.
    wend_fixed_cost bound;  ///< It holds the places that a way could pass for less than this.
} wend_local_field;

/// Starts a unit's field at the first point of its path.
void wend_local_field_reset(struct wend_unit *unit);

/// Moves the field on if the unit has come far enough, and fills it.
void wend_local_field_renew(wend_crowd *crowd, struct wend_unit *unit);

void wend_local_field_code(wend_codec *codec, wend_crowd *crowd, struct wend_unit *unit);
void wend_local_field_release(wend_local_field *field, wend_memory *memory);

/// Where the box keeps a node, or NULL.
static inline uint16_t *local_field_cell(const wend_local_field *field, uint32_t node) {
    const uint32_t offset = node - field->first;
    if (offset >= field->span)
        return NULL;
    const uint32_t row = (uint32_t)(offset * field->inverse >> LAYOUT_DIVIDE_SHIFT);
    const uint32_t column = offset - row * field->stride;
    return column < field->width ? &field->cells[row * field->width + column] : NULL;
}

/// The cost from a node to the lead, or NOT_IN_FIELD.
static inline wend_fixed_cost local_field_cost(const wend_local_field *field, uint32_t node) {
    const uint16_t *cell = local_field_cell(field, node);
    const wend_pair *pair = cell ? NULL : table_first(&field->table, node);
    const uint32_t number = cell ? *cell : pair ? pair->value : 0;
    return number ? (wend_fixed_cost)(number - 1) << field->shift : NOT_IN_FIELD;
}

/// Asks the cache for the numbers around a node.
WEND_INLINE void local_field_prefetch(const wend_local_field *field, uint32_t node) {
    for (uint32_t row = 0; row < 3; row++)
        WEND_PREFETCH(local_field_cell(field, node + (row - 1) * field->stride));
}

static inline void local_field_clear(wend_local_field *field) {
    field->filled = false;
    field->stale = true;
    field->span = field->shift = 0;
    field->area = NOWHERE;
    wend_table_clear(&field->table);
}

#endif
