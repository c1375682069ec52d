// A repair walks from all seeds at once, breadth first and within their old components. Walks that
// meet become one, a walk that runs out has split off, and the last one left can stop (after Even
// and Shiloach 1981). Then the seeds' edges merge what they join.
#include "base/components.h"

void wend_components_trim(wend_components *components) {
    list_release(&components->seeds, components->memory);
    list_release(&components->queue, components->memory);
    list_release(&components->walks, components->memory);
    list_release(&components->near, components->memory);
}

void wend_components_reset(wend_components *components) {
    wend_memory *memory = components->memory;
    wend_components_trim(components);
    RELEASE(memory, components->labels, components->label_capacity);
    RELEASE(memory, components->all, components->capacity);
    wend_table_release(&components->table, memory);
    *components = (wend_components){.memory = memory,
                                    .list_neighbors = components->list_neighbors,
                                    .context = components->context,
                                    .sparse = components->sparse};
}

void wend_components_expect(wend_components *components, uint32_t count) {
    components->failed |= !components->sparse && !RESERVE(components->memory, components->labels,
                                                          components->label_capacity, count);
}

/// `label` is not 0.
static void set_label(wend_components *components, uint32_t unit, uint32_t label) {
    if (!components->sparse) {
        components->labels[unit] = label;
        return;
    }
    wend_pair *pair = table_first(&components->table, unit);
    if (pair)
        pair->value = label;
    else if (wend_table_reserve(&components->table, components->memory, 1))
        wend_table_add(&components->table, unit, label);
    else
        components->failed = true;
}

/// Returns 0 for a lack of memory.
static uint32_t new_label(wend_components *components) {
    uint32_t label = components->first_free;
    if (label) {
        components->first_free = components->all[label].parent;
    } else if (RESERVE(components->memory, components->all, components->capacity,
                       components->used + 2)) {
        label = ++components->used;
    } else {
        components->failed = true;
        return 0;
    }
    components->all[label] = (wend_component){0};
    components->count++;
    return label;
}

static void free_if_empty(wend_components *components, uint32_t label) {
    if (components->all[label].size > 0)
        return;
    components->all[label] = (wend_component){.parent = components->first_free};
    components->first_free = label;
    components->count--;
}

/// Gives `to` to a unit, and to all that it is connected to through the label that it has.
static void flood(wend_components *components, uint32_t unit, uint32_t to) {
    wend_list *stack = &components->near;
    const uint32_t from = components_label(components, unit);
    const uint32_t bottom = stack->count;
    uint32_t moved = 0;
    components_note(components, unit);
    for (uint32_t checked = bottom; !components->failed;) {
        uint32_t end = stack->count;
        stack->count = checked;
        for (; checked < end; checked++) {
            uint32_t next = stack->items[checked];
            if (components_label(components, next) != from)
                continue;
            set_label(components, next, to);
            stack->items[stack->count++] = next;
            moved++;
        }
        if (stack->count == bottom)
            break;
        checked = --stack->count;
        components->list_neighbors(components, stack->items[checked]);
    }
    components->all[to].size += moved;
    if (from) {
        components->all[from].size -= moved;
        free_if_empty(components, from);
    }
}

void wend_components_claim(wend_components *components, uint32_t unit) {
    bool known = components->failed || components_label(components, unit);
    uint32_t label = known ? 0 : new_label(components);
    if (label)
        flood(components, unit, label);
}

void wend_components_join(wend_components *components, uint32_t unit, uint32_t other) {
    uint32_t label = components_label(components, unit);
    uint32_t rival = components_label(components, other);
    if (components->failed || label == rival || !label || !rival)
        return;
    if (components->all[label].size < components->all[rival].size)
        flood(components, unit, rival);
    else
        flood(components, other, label);
}

void wend_components_forget(wend_components *components, uint32_t unit) {
    uint32_t label = components_label(components, unit);
    if (!label || components->failed)
        return;
    if (components->sparse)
        wend_table_remove(&components->table, unit, label);
    else
        components->labels[unit] = 0;
    components->all[label].size--;
    free_if_empty(components, label);
}

void wend_components_seed(wend_components *components, uint32_t unit) {
    components->failed |= !list_push(&components->seeds, components->memory, unit);
}

static uint32_t root_walk(wend_component *all, uint32_t walk) {
    while (all[walk].parent != walk)
        walk = all[walk].parent = all[all[walk].parent].parent;
    return walk;
}

static void walk_onto(wend_components *components, uint32_t walk, uint32_t unit) {
    set_label(components, unit, walk);
    components->all[walk].pending++;
    components->failed |= !list_push(&components->queue, components->memory, unit);
}

static void begin_walk(wend_components *components, uint32_t unit) {
    uint32_t origin = components_label(components, unit);
    uint32_t walk = origin && !components->all[origin].origin ? new_label(components) : 0;
    if (!walk)
        return;
    components->all[walk] = (wend_component){.origin = origin, .parent = walk};
    components->all[origin].walks++;
    components->failed |= !list_push(&components->walks, components->memory, walk);
    walk_onto(components, walk, unit);
}

static void walk_on(wend_components *components, uint32_t unit) {
    wend_component *all = components->all;
    const uint32_t walk = root_walk(all, components_label(components, unit));
    const uint32_t origin = all[walk].origin;
    if (all[origin].walks == 1)
        return;
    components->near.count = 0;
    components->list_neighbors(components, unit);
    for (uint32_t i = 0; i < components->near.count && !components->failed; i++) {
        uint32_t label = components_label(components, components->near.items[i]);
        // A new unit may be all that holds the component together, so a walk takes it in.
        if (label == origin || label == 0) {
            all[origin].size += label == 0;
            walk_onto(components, walk, components->near.items[i]);
        } else if (all[label].origin == origin && root_walk(all, label) != walk) {
            label = root_walk(all, label);
            all[label].parent = walk;
            all[walk].pending += all[label].pending;
            all[origin].walks--;
        }
    }
    if (all[origin].walks > 1 && --all[walk].pending == 0)
        all[origin].walks--;
}

static void end_walks(wend_components *components) {
    wend_component *all = components->all;
    for (uint32_t i = 0; i < components->queue.count; i++) {
        uint32_t unit = components->queue.items[i];
        uint32_t walk = root_walk(all, components_label(components, unit));
        bool split = all[walk].pending == 0;
        set_label(components, unit, split ? walk : all[walk].origin);
        all[walk].size += split;
        all[all[walk].origin].size -= split;
    }
    for (uint32_t i = 0; i < components->walks.count; i++) {
        uint32_t walk = components->walks.items[i];
        all[all[walk].origin].walks = 0;
        all[walk].origin = 0;
        free_if_empty(components, walk);
    }
}

static void merge_at(wend_components *components, uint32_t unit) {
    components->near.count = 0;
    wend_components_claim(components, unit);
    components->list_neighbors(components, unit);
    for (uint32_t i = 0, count = components->near.count; i < count; i++)
        wend_components_join(components, unit, components->near.items[i]);
}

void wend_components_repair(wend_components *components) {
    const wend_list *seeds = &components->seeds;
    components->queue.count = components->walks.count = 0;
    for (uint32_t i = 0; i < seeds->count && !components->failed; i++)
        begin_walk(components, seeds->items[i]);
    for (uint32_t i = 0; i < components->queue.count && !components->failed; i++)
        walk_on(components, components->queue.items[i]);
    if (!components->failed)
        end_walks(components);
    for (uint32_t i = 0; i < seeds->count && !components->failed; i++)
        merge_at(components, seeds->items[i]);
    components->seeds.count = components->near.count = 0;
}
