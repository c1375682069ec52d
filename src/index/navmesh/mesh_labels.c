// From the hubs' trees to the labels of a navigation mesh's corners.
#include "index/navmesh/mesh_labels.h"

/// Leaves the ranges of both wedges empty, on each side of the corner's own key.
static void lay_out_wedges(wend_labels *labels, const wend_tree_branch *branches) {
    for (uint32_t i = 0; i < labels->count; i++)
        labels->ranges[branches[i].corner].end += branches[i].parent != i;
    for (uint32_t corner = 0, first = 0; corner < labels->corner_count; corner++) {
        wend_key_range *ranges = labels->ranges + (size_t)WEDGE_COUNT * corner;
        const uint32_t own = first + ranges[0].end;
        first = own + 1 + ranges[1].end;
        ranges[0] = ranges[1] = (wend_key_range){own, own + 1};
    }
}

/// `latest` has each corner's key in the current tree. Returns false if a length is too great.
static bool fill_wedges(wend_labels *labels, const wend_baked_mesh *mesh,
                        const wend_tree_branch *branches, uint32_t *latest) {
    for (uint32_t i = 0, hubs = 0; i < labels->count; i++) {
        const uint32_t corner = branches[i].corner / 2;
        const uint32_t parent = branches[branches[i].parent].corner / 2;
        wend_key_range *range = &labels->ranges[branches[i].corner];
        uint64_t length = 0;
        if (branches[i].parent == i) {
            latest[corner] = labels->ranges[WEDGE_COUNT * corner + 1].begin;
            hubs++;
        } else {
            latest[corner] = branches[i].corner % 2 ? range->end++ : --range->begin;
            length =
                (labels->keys[latest[parent]] >> HUB_BITS) +
                max_u64(baked_length(mesh, mesh->corners[corner].at, mesh->corners[parent].at), 1);
        }
        if (length > MAX_LABEL_LENGTH)
            return false;
        labels->keys[latest[corner]] = label_key(length, hubs - 1);
        labels->next_keys[latest[corner]] = latest[parent];
    }
    return true;
}

wend_status wend_mesh_labels_make(wend_labels *labels, const wend_baked_mesh *mesh,
                                  const wend_tree_branch *branches, wend_memory *memory) {
    const size_t corners = (size_t)mesh->corner_count + 1;
    labels->corner_count = mesh->corner_count;
    labels->arrival_count = WEDGE_COUNT;
    labels->ranges = wend_memory_take(memory, corners * WEDGE_COUNT, sizeof *labels->ranges);
    labels->keys = wend_memory_take(memory, labels->count + 1, sizeof *labels->keys);
    labels->next_keys = wend_memory_take(memory, labels->count + 1, sizeof *labels->next_keys);
    uint32_t *latest = wend_memory_take(memory, corners, sizeof *latest);
    wend_status status = WEND_ERROR_MEMORY;
    if (labels->ranges && labels->keys && labels->next_keys && latest) {
        lay_out_wedges(labels, branches);
        status = fill_wedges(labels, mesh, branches, latest) ? WEND_OK : WEND_ERROR_FORMAT;
    }
    RELEASE(memory, latest, corners);
    return status == WEND_OK ? wend_mesh_labels_complete(labels, memory) : status;
}

static bool mesh_labels_are_sound(const wend_labels *labels) {
    uint32_t first = 0;
    bool sound = labels->corner_count <= HUB_MASK;
    for (uint32_t corner = 0; corner < labels->corner_count; corner++) {
        const wend_key_range *ranges = labels->ranges + (size_t)WEDGE_COUNT * corner;
        sound &= ranges[0].begin == first && first <= ranges[1].begin &&
                 ranges[1].begin < ranges[1].end && ranges[0].end == ranges[1].begin + 1;
        first = ranges[1].end;
    }
    for (uint32_t key = 0; key < labels->count; key++) {
        const uint32_t next = labels->next_keys[key];
        sound &= (labels->keys[key] & HUB_MASK) < labels->corner_count && next < labels->count &&
                 (next == key || labels->keys[next] < labels->keys[key]);
    }
    return sound && first == labels->count;
}

wend_status wend_mesh_labels_complete(wend_labels *labels, wend_memory *memory) {
    if (!mesh_labels_are_sound(labels))
        return WEND_ERROR_FORMAT;
    labels->block_count = labels->count / KEYS_A_BLOCK + 1;
    labels->block_corners =
        wend_memory_take(memory, labels->block_count, sizeof *labels->block_corners);
    if (!labels->block_corners)
        return WEND_ERROR_MEMORY;
    for (uint32_t key = 0, corner = 0; key < labels->count; key += KEYS_A_BLOCK) {
        while (labels->ranges[WEDGE_COUNT * corner + 1].end <= key)
            corner++;
        labels->block_corners[key / KEYS_A_BLOCK] = corner;
    }
    return WEND_OK;
}
