// Files edges by tile, and keeps each tile to its share of vertices.
#include "map/navmesh/tile_tree.h"

#include <string.h>

enum {
    /// Larger tiles have fewer seams for a search to cross, and take longer to make after an edit.
    TILE_VERTICES = 96,
    LEAST_TILE_SIDE = 256,
};

bool wend_tile_tree_init(wend_tile_tree *tree, wend_memory *memory) {
    tree->memory = memory;
    tree->parts.item_size = sizeof(wend_part);
    if (!RESERVE(memory, tree->forks, tree->fork_capacity, 1) ||
        !RESERVE(memory, tree->nodes, tree->node_capacity, 1))
        return false;
    tree->nodes[tree->count++].box = WHOLE_PLANE;
    return true;
}

static void drop_entries(wend_tile_tree *tree, wend_entries *entries) {
    RELEASE(tree->memory, entries->items, entries->capacity);
    *entries = (wend_entries){0};
}

void wend_tile_tree_release(wend_tile_tree *tree) {
    for (uint32_t i = 0; i < tree->count; i++)
        drop_entries(tree, &tree->nodes[i].entries);
    drop_entries(tree, &tree->incoming);
    RELEASE(tree->memory, tree->forks, tree->fork_capacity);
    RELEASE(tree->memory, tree->nodes, tree->node_capacity);
    list_release(&tree->changed, tree->memory);
    wend_table_release(&tree->by_corner, tree->memory);
    wend_pool_release(&tree->parts, tree->memory);
}

static bool reserve_entries(wend_tile_tree *tree, wend_entries *entries, uint64_t more) {
    return RESERVE(tree->memory, entries->items, entries->capacity, entries->count + more);
}

/// Appends the entries that `half` of a node gets from the node's own, which are in `from` from
/// `first` on. `to` may be `from`.
static bool hand_down(wend_tile_tree *tree, wend_plane_box whole, wend_plane_box half,
                      const wend_entries *from, uint32_t first, wend_entries *to) {
    const uint32_t end = from->count;
    for (uint32_t i = first; i < end; i++)
        tree_part(tree, from->items[i].part)->scratch +=
            entry_winding_at(&from->items[i], whole.min, half.min);
    bool room = true;
    for (uint32_t i = first; i < end; i++) {
        const wend_entry entry = from->items[i];
        wend_part *part = tree_part(tree, entry.part);
        const bool touches = !entry.winding && plane_box_meets_edge(half, entry.a, entry.b);
        room = room && reserve_entries(tree, to, (uint64_t)touches + (part->scratch != 0));
        if (room && part->scratch)
            to->items[to->count++] = (wend_entry){.part = entry.part, .winding = part->scratch};
        if (room && touches)
            to->items[to->count++] = entry;
        part->scratch = 0;
    }
    return room;
}

// NOLINTBEGIN(misc-no-recursion): the tree is at most MAX_TREE_DEPTH deep.

static bool insert_below(wend_tile_tree *tree, uint32_t index, uint32_t first,
                         wend_plane_box bounds) {
    wend_entries *incoming = &tree->incoming;
    wend_tile_node *node = &tree->nodes[index];
    const uint32_t end = incoming->count;
    const uint32_t halves = tree->forks[index].halves;
    if (first == end)
        return true;
    node->is_dirty = true;
    if (!halves) {
        if (!reserve_entries(tree, &node->entries, end - first))
            return false;
        memcpy(node->entries.items + node->entries.count, incoming->items + first,
               (end - first) * sizeof(wend_entry));
        node->entries.count += end - first;
        return true;
    }
    bool room = true;
    for (uint32_t half = halves; half < halves + 2 && room; half++) {
        const wend_plane_box box = tree->nodes[half].box;
        if (plane_box_holds(box, bounds.min) && plane_box_holds(box, bounds.max))
            room = insert_below(tree, half, first, bounds);
        else if (plane_boxes_meet(box, bounds))
            room = hand_down(tree, node->box, box, incoming, first, incoming) &&
                   insert_below(tree, half, end, bounds);
        incoming->count = end;
    }
    return room;
}

bool wend_tile_tree_insert(wend_tile_tree *tree) {
    wend_plane_box bounds = EMPTY_PLANE_BOX;
    for (uint32_t i = 0; i < tree->incoming.count; i++)
        bounds = plane_box_union(
            bounds, plane_box_of(tree->incoming.items[i].a, tree->incoming.items[i].b));
    const bool room = insert_below(tree, 0, 0, bounds);
    tree->incoming.count = 0;
    if (tree->incoming.capacity > 4096)
        drop_entries(tree, &tree->incoming);
    return room;
}

static void strip_below(wend_tile_tree *tree, uint32_t index, wend_plane_box box) {
    wend_tile_node *node = &tree->nodes[index];
    const uint32_t halves = tree->forks[index].halves;
    for (uint32_t half = halves; halves && half < halves + 2; half++) {
        if (plane_boxes_meet(tree->nodes[half].box, box))
            strip_below(tree, half, box);
        node->is_dirty |= tree->nodes[half].is_dirty;
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < node->entries.count; i++)
        if (!tree_part(tree, node->entries.items[i].part)->is_leaving)
            node->entries.items[kept++] = node->entries.items[i];
    node->is_dirty |= kept < node->entries.count;
    node->entries.count = kept;
}

void wend_tile_tree_strip(wend_tile_tree *tree, wend_plane_box box) {
    strip_below(tree, 0, box);
}

/// Room must have been reserved.
static void list_changed(wend_tile_tree *tree, uint32_t index) {
    if (!tree->nodes[index].is_listed)
        tree->changed.items[tree->changed.count++] = index;
    tree->nodes[index].is_listed = true;
}

static void free_halves(wend_tile_tree *tree, uint32_t halves) {
    for (uint32_t half = halves; half < halves + 2; half++) {
        drop_entries(tree, &tree->nodes[half].entries);
        tree->nodes[half].is_free = true;
    }
    tree->forks[halves].middle = (int32_t)tree->first_free;
    tree->first_free = halves;
}

static bool split_tile(wend_tile_tree *tree, uint32_t index) {
    const uint32_t halves = tree->first_free ? tree->first_free : tree->count;
    if (!RESERVE(tree->memory, tree->forks, tree->fork_capacity, halves + 2) ||
        !RESERVE(tree->memory, tree->nodes, tree->node_capacity, halves + 2) ||
        !RESERVE(tree->memory, tree->changed.items, tree->changed.capacity, tree->count + 2))
        return false;
    tree->first_free = tree->first_free ? (uint32_t)tree->forks[halves].middle : 0;
    tree->count = max_uint(tree->count, halves + 2);
    wend_tile_node *node = &tree->nodes[index];
    const wend_coord2 size = plane_minus(node->box.max, node->box.min);
    const bool along_x = size.x == size.y;
    const int32_t middle = along_x ? node->box.min.x + size.x / 2 : node->box.min.y + size.y / 2;
    bool room = true;
    for (uint32_t i = 0; i < 2; i++) {
        wend_tile_node *half = &tree->nodes[halves + i];
        *half = (wend_tile_node){.box = node->box, .is_dirty = true, .is_listed = half->is_listed};
        wend_coord2 *moved = i ? &half->box.min : &half->box.max;
        *(along_x ? &moved->x : &moved->y) = middle;
        room = room && hand_down(tree, node->box, half->box, &node->entries, 0, &half->entries);
    }
    if (room) {
        tree->forks[index] = (wend_fork){halves, middle};
        drop_entries(tree, &node->entries);
    } else {
        free_halves(tree, halves);
    }
    return room;
}

/// Both halves are tiles.
static bool merge_tiles(wend_tile_tree *tree, uint32_t index) {
    const uint32_t halves = tree->forks[index].halves;
    wend_tile_node *low = &tree->nodes[halves];
    const wend_entries *high = &low[1].entries;
    if (!reserve_entries(tree, &low->entries, high->count))
        return false;
    for (uint32_t i = 0; i < high->count; i++) {
        const wend_entry entry = high->items[i];
        if (!entry.winding && !plane_box_meets_edge(low->box, entry.a, entry.b))
            low->entries.items[low->entries.count++] = entry;
    }
    tree->nodes[index].entries = low->entries;
    low->entries = (wend_entries){0};
    tree->forks[index].halves = 0;
    free_halves(tree, halves);
    list_changed(tree, halves);
    list_changed(tree, halves + 1);
    list_changed(tree, index);
    return true;
}

static uint32_t count_vertices(const wend_tile_node *node) {
    const wend_plane_box inside = {node->box.min, {node->box.max.x - 1, node->box.max.y - 1}};
    uint32_t count = 0;
    for (uint32_t i = 0; i < node->entries.count; i++)
        count +=
            !node->entries.items[i].winding && plane_box_holds(inside, node->entries.items[i].a);
    return count;
}

static bool settle_below(wend_tile_tree *tree, uint32_t index) {
    wend_tile_node *node = &tree->nodes[index];
    if (!node->is_dirty)
        return true;
    if (!tree->forks[index].halves) {
        list_changed(tree, index);
        node->vertices = count_vertices(node);
        if (!tree->fixed_side && node->vertices > TILE_VERTICES &&
            node->box.max.y - node->box.min.y > LEAST_TILE_SIDE && !split_tile(tree, index))
            return false;
    }
    const uint32_t halves = tree->forks[index].halves;
    if (halves) {
        if (!settle_below(tree, halves) || !settle_below(tree, halves + 1))
            return false;
        tree->nodes[index].vertices =
            tree->nodes[halves].vertices + tree->nodes[halves + 1].vertices;
        if (!tree->fixed_side && tree->nodes[index].vertices <= TILE_VERTICES &&
            !merge_tiles(tree, index))
            return false;
    }
    tree->nodes[index].is_dirty = false;
    return true;
}

// NOLINTEND(misc-no-recursion)

uint32_t wend_tile_tree_touch(wend_tile_tree *tree, wend_coord2 point) {
    for (uint32_t index = 0;; point = (wend_coord2){point.y, point.x}) {
        const wend_plane_box box = tree->nodes[index].box;
        tree->nodes[index].is_dirty = true;
        if (box.max.y - box.min.y == tree->fixed_side)
            return index;
        const bool is_new = !tree->forks[index].halves;
        if (is_new &&
            (!wend_table_reserve(&tree->by_corner, tree->memory, 2) || !split_tile(tree, index)))
            return NO_SLOT;
        const uint32_t halves = tree->forks[index].halves;
        for (uint32_t half = halves; is_new && half < halves + 2; half++)
            if (tree->nodes[half].box.max.y - tree->nodes[half].box.min.y == tree->fixed_side)
                wend_table_add(&tree->by_corner, hash_corner(tree->nodes[half].box.min), half + 1);
        index = halves + (point.x >= tree->forks[index].middle);
    }
}

bool wend_tile_tree_settle(wend_tile_tree *tree) {
    for (; tree->changed.count > 0; tree->changed.count--)
        tree->nodes[tree->changed.items[tree->changed.count - 1]].is_listed = false;
    return !tree->nodes[0].is_dirty ||
           (RESERVE(tree->memory, tree->changed.items, tree->changed.capacity, tree->count) &&
            settle_below(tree, 0));
}
