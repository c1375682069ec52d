// The connected components of a graph that changes. It knows the graph's *units* only by number,
// and asks for their neighbours as it needs them.
//
// After a change, the owner forgets the units that are gone, seeds every unit that is new or at
// the end of a changed edge, and calls for a repair. The work follows the smaller side of a split
// or a merger.
#ifndef WEND_BASE_COMPONENTS_H
#define WEND_BASE_COMPONENTS_H

#include "base/table.h"

typedef struct wend_component {
    uint32_t size;
    uint32_t walks; ///< During a repair, how many separate walks over it are still going.
    /// A walk has a label of its own: the component that it began in, the walk that it has joined
    /// (or the next free label), and how many of its units wait in the queue.
    uint32_t origin, parent, pending;
} wend_component;

typedef struct wend_components wend_components;

/// Calls components_note() for each neighbour. Neighbourhood is mutual.
typedef void wend_list_neighbors(wend_components *components, uint32_t unit);

/// Starts as zeros but for the first four members.
struct wend_components {
    wend_memory *memory;
    wend_list_neighbors *list_neighbors;
    const void *context;
    bool sparse; ///< Few numbers are units, so labels go in a table and not an array.

    bool failed; ///< Memory ran out, and nothing is known until the next reset.
    uint32_t count;
    uint32_t *labels;
    uint32_t label_capacity;
    wend_table table;
    wend_component *all; ///< By label. No unit has label 0.
    uint32_t used, capacity, first_free;
    wend_list seeds, queue, walks, near;
};

/// Forgets every unit, and frees all memory.
void wend_components_reset(wend_components *components);

/// Makes room for the labels of units below `count`, unless they are sparse.
void wend_components_expect(wend_components *components, uint32_t count);

/// Labels the unit's whole component, if it has no label yet. This is for use after a reset.
void wend_components_claim(wend_components *components, uint32_t unit);

/// Frees the scratch memory.
void wend_components_trim(wend_components *components);

void wend_components_forget(wend_components *components, uint32_t unit);
void wend_components_seed(wend_components *components, uint32_t unit);
void wend_components_repair(wend_components *components);

/// Follows a new edge between two units, when nothing else has changed.
void wend_components_join(wend_components *components, uint32_t unit, uint32_t other);

static inline void components_note(wend_components *components, uint32_t neighbor) {
    components->failed |= !list_push(&components->near, components->memory, neighbor);
}

/// 0 if it has none. Labels depend on the order of past changes, so must not show in any result.
static inline uint32_t components_label(const wend_components *components, uint32_t unit) {
    if (!components->sparse)
        return unit < components->label_capacity ? components->labels[unit] : 0;
    const wend_pair *pair = table_first(&components->table, unit);
    return pair ? pair->value : 0;
}

#endif
