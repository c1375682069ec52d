// A split is found by breadth-first searches from all seeds, which take turns. Searches that meet
// become one, a search that runs out has split off, and the last one left can stop (Even and
// Shiloach 1981). A merge relabels all components but the largest.
#include "base/components.h"

#include <string.h>

/// During a split, a piece that search i has reached has the label SEARCH_MARK + i.
#define SEARCH_MARK (UNLABELLED + 1)

typedef struct wend_split_search {
    uint32_t head, tail; ///< Its queue. The head is NO_PIECE when that is empty.
    uint32_t parent;     ///< The search that it has become part of, or itself.
    uint32_t origin;     ///< The label of the component that it began in.
    uint32_t label;      ///< The label that its pieces get in the end.
    /// The first search with the same origin, which counts the ones still running and the pieces.
    uint32_t leader, running, origin_size;
} split_search;

bool wend_components_reserve(wend_components *components, uint64_t count) {
    wend_memory *memory = components->memory;
    // Label 0 is unused, and a replacement takes a new label before it frees the old ones.
    components->failed |=
        count + 2 >= UNLABELLED ||
        !RESERVE(memory, components->labels, components->label_capacity, count) ||
        !RESERVE(memory, components->next, components->next_capacity, count) ||
        !RESERVE(memory, components->sizes, components->size_capacity, count + 2) ||
        !RESERVE(memory, components->seeds.items, components->seeds.capacity, RESERVED_SEEDS) ||
        !RESERVE(memory, components->searches, components->search_capacity, RESERVED_SEEDS) ||
        !RESERVE(memory, components->neighbors.items, components->neighbors.capacity,
                 RESERVED_NEIGHBORS);
    return !components->failed;
}

void wend_components_clear(wend_components *components) {
    if (components->labels)
        memset(components->labels, 0, components->label_capacity * sizeof *components->labels);
    wend_table_clear(&components->edges);
    components->count = components->last_label = components->first_free = 0;
    components->seeds.count = components->added.count = 0;
    components->failed = false;
}

void wend_components_release(wend_components *components) {
    wend_memory *memory = components->memory;
    RELEASE(memory, components->labels, components->label_capacity);
    RELEASE(memory, components->next, components->next_capacity);
    RELEASE(memory, components->sizes, components->size_capacity);
    RELEASE(memory, components->searches, components->search_capacity);
    wend_table_release(&components->edges, memory);
    list_release(&components->seeds, memory);
    list_release(&components->added, memory);
    list_release(&components->neighbors, memory);
}

static uint32_t new_label(wend_components *components) {
    const uint32_t label =
        components->first_free ? components->first_free : ++components->last_label;
    if (components->first_free)
        components->first_free = components->sizes[label];
    components->sizes[label] = 0;
    components->count++;
    return label;
}

/// Subtracts pieces from a component's size, and frees its label if none is left.
static void shrink_component(wend_components *components, uint32_t label, uint32_t pieces) {
    components->sizes[label] -= pieces;
    if (components->sizes[label] > 0)
        return;
    components->sizes[label] = components->first_free;
    components->first_free = label;
    components->count--;
}

/// The list is valid until the next call.
static inline wend_list neighbors_of(wend_components *components, uint32_t piece) {
    const wend_table *edges = &components->edges;
    components->visits++;
    components->neighbors.count = 0;
    if (components->list_neighbors)
        components->list_neighbors(components, piece);
    for (const wend_pair *edge = table_first(edges, piece); edge; edge = table_next(edges, edge))
        components_add_neighbor(components, edge->value - 1);
    return components->neighbors;
}

/// Gives `label` to a piece, and to all that are connected to it through the label that it has.
static void flood_label(wend_components *components, uint32_t piece, uint32_t label) {
    uint32_t *labels = components->labels;
    uint32_t *next = components->next;
    const uint32_t old = labels[piece];
    const uint32_t size = old == UNLABELLED ? UINT32_MAX : components->sizes[old];
    uint32_t moved = 1;
    labels[piece] = label;
    next[piece] = NO_PIECE;
    for (uint32_t tail = piece; piece != NO_PIECE && moved < size; piece = next[piece]) {
        const wend_list neighbors = neighbors_of(components, piece);
        for (uint32_t i = 0; i < neighbors.count; i++) {
            const uint32_t other = neighbors.items[i];
            if (labels[other] != old)
                continue;
            labels[other] = label;
            next[other] = NO_PIECE;
            tail = next[tail] = other;
            moved++;
        }
    }
    components->sizes[label] += moved;
    if (old != UNLABELLED) {
        shrink_component(components, old, moved);
        components->on_relabel(components->context, old);
    }
}

void wend_components_label_all(wend_components *components, uint32_t count) {
    for (uint32_t piece = 0; piece < count && !components->failed; piece++)
        if (components->labels[piece] == UNLABELLED)
            flood_label(components, piece, new_label(components));
}

uint32_t wend_components_merge(wend_components *components, const uint32_t *pieces,
                               uint32_t count) {
    const uint32_t *labels = components->labels;
    uint32_t largest = 0;
    for (uint32_t i = 0; i < count; i++)
        if (!largest || components->sizes[labels[pieces[i]]] > components->sizes[largest])
            largest = labels[pieces[i]];
    for (uint32_t i = 0; i < count; i++)
        if (labels[pieces[i]] != largest)
            flood_label(components, pieces[i], largest);
    return largest;
}

void wend_components_replace(wend_components *components, uint32_t first, uint32_t old_count,
                             uint32_t *labels, uint32_t count) {
    uint32_t *stored = components->labels + first;
    for (uint32_t i = 0; i < count; i++) {
        labels[i] = labels[i] ? labels[i] : new_label(components);
        components->sizes[labels[i]]++;
    }
    for (uint32_t i = 0; i < old_count; i++) {
        if (stored[i])
            shrink_component(components, stored[i], 1);
        stored[i] = 0;
    }
    for (uint32_t i = 0; i < count; i++)
        stored[i] = labels[i];
}

void wend_components_seed(wend_components *components, uint32_t piece) {
    components->failed |= !list_push(&components->seeds, components->memory, piece);
}

void wend_components_remove(wend_components *components, uint32_t piece) {
    wend_table *edges = &components->edges;
    if (!components->labels[piece])
        return;
    const wend_list neighbors = neighbors_of(components, piece);
    for (uint32_t i = 0; i < neighbors.count; i++)
        wend_components_seed(components, neighbors.items[i]);
    for (const wend_pair *edge; (edge = table_first(edges, piece)) != NULL;) {
        const uint32_t other = edge->value - 1;
        wend_table_remove(edges, piece, other + 1);
        wend_table_remove(edges, other, piece + 1);
    }
    shrink_component(components, components->labels[piece], 1);
    components->labels[piece] = 0;
}

void wend_components_add(wend_components *components, uint32_t piece) {
    components->labels[piece] = UNLABELLED;
    components->failed |= !list_push(&components->added, components->memory, piece);
}

void wend_components_store_edge(wend_components *components, uint32_t piece, uint32_t other) {
    wend_table *edges = &components->edges;
    const wend_pair *edge = table_first(edges, piece);
    while (edge && edge->value != other + 1)
        edge = table_next(edges, edge);
    if (edge || piece == other)
        return;
    if (!wend_table_reserve(edges, components->memory, 2)) {
        components->failed = true;
        return;
    }
    wend_table_add(edges, piece, other + 1);
    wend_table_add(edges, other, piece + 1);
}

static uint32_t root_search(split_search *searches, uint32_t index) {
    while (searches[index].parent != index)
        index = searches[index].parent = searches[searches[index].parent].parent;
    return index;
}

/// Appends the pieces that are linked from `head` to `tail` to a search's queue.
static void append_pieces(uint32_t *next, split_search *search, uint32_t head, uint32_t tail) {
    *(search->head == NO_PIECE ? &search->head : &next[search->tail]) = head;
    search->tail = tail;
    next[tail] = NO_PIECE;
}

/// Starts a search from each seed that has a label, and returns their count. Until the searches
/// end, the size of such a label is replaced by the mark of its leader.
static uint32_t begin_searches(wend_components *components) {
    split_search *searches = components->searches;
    uint32_t count = 0;
    for (uint32_t i = 0; i < components->seeds.count; i++) {
        const uint32_t piece = components->seeds.items[i];
        const uint32_t origin = components->labels[piece];
        if (origin == 0 || origin >= UNLABELLED)
            continue;
        const uint32_t size = components->sizes[origin];
        const uint32_t leader = size >= SEARCH_MARK ? size - SEARCH_MARK : count;
        searches[count] = (split_search){piece, piece, count, origin, origin, leader, 0, size};
        searches[leader].running++;
        components->sizes[origin] = SEARCH_MARK + leader;
        components->next[piece] = NO_PIECE;
        components->labels[piece] = SEARCH_MARK + count++;
    }
    return count;
}

/// Expands the first piece in a search's queue, and moves it to the list that starts at `done`.
static void advance_search(wend_components *components, uint32_t index, uint32_t *done) {
    split_search *searches = components->searches;
    split_search *search = &searches[index];
    split_search *leader = &searches[search->leader];
    uint32_t *next = components->next;
    const uint32_t piece = search->head;
    search->head = next[piece];
    next[piece] = *done;
    *done = piece;
    const wend_list neighbors = neighbors_of(components, piece);
    for (uint32_t i = 0; i < neighbors.count; i++) {
        const uint32_t other = neighbors.items[i];
        const uint32_t label = components->labels[other];
        // An added piece may be the only connection within the component, so the search includes
        // it.
        if (label == search->origin || label == UNLABELLED) {
            leader->origin_size += label == UNLABELLED;
            components->labels[other] = SEARCH_MARK + index;
            append_pieces(next, search, other, other);
        } else if (label >= SEARCH_MARK && label != SEARCH_MARK + index) {
            split_search *met = &searches[root_search(searches, label - SEARCH_MARK)];
            if (met == search || met->origin != search->origin)
                continue;
            if (met->head != NO_PIECE)
                append_pieces(next, search, met->head, met->tail);
            met->head = NO_PIECE;
            met->parent = index;
            leader->running--;
        }
    }
    if (search->head == NO_PIECE && leader->running > 1) {
        leader->running--;
        search->label = new_label(components);
    }
}

/// Replaces the marks in a list of pieces by the labels that their searches ended with.
static void unmark_pieces(wend_components *components, uint32_t piece) {
    split_search *searches = components->searches;
    for (; piece != NO_PIECE; piece = components->next[piece]) {
        const split_search *search =
            &searches[root_search(searches, components->labels[piece] - SEARCH_MARK)];
        components->labels[piece] = search->label;
        if (search->label != search->origin) {
            components->sizes[search->label]++;
            components->sizes[search->origin]--;
        }
    }
}

/// Makes the pieces of each label connected again, by giving new labels to the parts that are not.
static void split_at_seeds(wend_components *components) {
    const uint32_t count = begin_searches(components);
    const split_search *searches = components->searches;
    uint32_t *active = components->seeds.items;
    uint32_t done = NO_PIECE;
    for (uint32_t i = 0; i < count; i++)
        active[i] = i;
    for (uint32_t left = count, kept = 0; left > 0; left = kept, kept = 0) {
        for (uint32_t i = 0; i < left; i++) {
            const split_search *search = &searches[active[i]];
            if (search->head == NO_PIECE || searches[search->leader].running == 1)
                continue;
            advance_search(components, active[i], &done);
            active[kept++] = active[i];
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        if (searches[i].leader == i)
            components->sizes[searches[i].origin] = searches[i].origin_size;
        if (searches[i].label != searches[i].origin)
            components->on_relabel(components->context, searches[i].origin);
        unmark_pieces(components, searches[i].head);
    }
    unmark_pieces(components, done);
}

/// Merges an added piece with its neighbours. Those without a label do the same in their turn.
static void merge_added(wend_components *components, uint32_t piece) {
    if (components->labels[piece] == UNLABELLED)
        flood_label(components, piece, new_label(components));
    const wend_list neighbors = neighbors_of(components, piece);
    components->seeds.count = 0;
    wend_components_seed(components, piece);
    for (uint32_t i = 0; i < neighbors.count; i++)
        if (components->labels[neighbors.items[i]] != UNLABELLED)
            wend_components_seed(components, neighbors.items[i]);
    wend_components_merge(components, components->seeds.items, components->seeds.count);
}

void wend_components_repair(wend_components *components) {
    components->failed |= !RESERVE(components->memory, components->searches,
                                   components->search_capacity, components->seeds.count);
    if (!components->failed && components->seeds.count > 1)
        split_at_seeds(components);
    for (uint32_t i = 0; i < components->added.count && !components->failed; i++)
        merge_added(components, components->added.items[i]);
    components->seeds.count = components->added.count = 0;
}
