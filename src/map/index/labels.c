// From the hubs' trees to the corners' labels.
#include "map/index/labels.h"

static bool count_keys(wend_labels *labels) {
    const uint32_t corners = labels->corners.count;
    uint32_t hubs = 0;
    for (uint32_t i = 0, root = 0; i < labels->count; i++) {
        const wend_tree_branch branch = labels->branches[i];
        hubs += branch.parent == i;
        root = branch.parent == i ? i : root;
        if (branch.corner / 2 >= corners || branch.parent < root || branch.parent > i)
            return false;
        labels->first[branch.corner / 2 + 1]++;
    }
    // Each entry starts as the first key of the corner before, and filling that moves it on.
    for (uint32_t corner = 0, sum = 0; corner < corners; corner++) {
        const uint32_t count = labels->first[corner + 1];
        labels->first[corner + 1] = sum;
        sum += count;
    }
    return hubs <= corners && corners <= HUB_MASK;
}

static bool fill_keys(wend_labels *labels, uint64_t *lengths) {
    const wend_corner_set *set = &labels->corners;
    for (uint32_t i = 0, hubs = 0; i < labels->count; i++) {
        const wend_tree_branch branch = labels->branches[i];
        const uint32_t corner = branch.corner / 2;
        const uint32_t parent = labels->branches[branch.parent].corner / 2;
        const uint64_t length =
            (branch.parent == i ? 0 : lengths[parent]) +
            corners_span(set, corners_spot(set, corner), corners_spot(set, parent));
        if (length > MAX_LABEL_LENGTH)
            return false;
        hubs += branch.parent == i;
        lengths[corner] = length;
        const uint32_t at = labels->first[corner + 1]++;
        labels->keys[at] = label_key(length, hubs - 1);
        labels->key_branches[at] = i;
    }
    return true;
}

wend_status wend_labels_complete(wend_labels *labels, wend_memory *memory) {
    const uint32_t corners = labels->corners.count;
    labels->first = wend_memory_take(memory, corners + 1, sizeof *labels->first);
    labels->keys = wend_memory_take(memory, (size_t)labels->count + 1, sizeof *labels->keys);
    labels->key_branches = wend_memory_take(memory, (size_t)labels->count + 1, sizeof(uint32_t));
    uint64_t *lengths = wend_memory_take(memory, corners + 1, sizeof *lengths);
    wend_status status = WEND_ERROR_MEMORY;
    if (labels->first && labels->keys && labels->key_branches && lengths)
        status = count_keys(labels) && fill_keys(labels, lengths) ? WEND_OK : WEND_ERROR_FORMAT;
    RELEASE(memory, lengths, corners + 1);
    return status;
}

void wend_labels_release(wend_labels *labels, wend_memory *memory) {
    RELEASE(memory, labels->branches, (size_t)labels->count + 1);
    RELEASE(memory, labels->keys, (size_t)labels->count + 1);
    RELEASE(memory, labels->key_branches, (size_t)labels->count + 1);
    RELEASE(memory, labels->first, labels->corners.count + 1);
    wend_corners_release(&labels->corners, memory);
    memset(labels, 0, sizeof *labels);
}
