// Creates, installs, updates and destroys an index.
#include "index/index.h"

#include "index/staleness.h"

wend_index *wend_index_create(const wend_allocator *allocator) {
    wend_memory memory = {.allocator = *allocator};
    wend_index *index = wend_memory_take(&memory, 1, sizeof *index);
    if (index)
        index->memory = memory;
    return index;
}

void wend_index_destroy(wend_index *index) {
    if (!index)
        return;
    wend_labels_release(&index->labels, &index->memory);
    wend_landmarks_release(&index->landmarks, &index->memory);
    wend_shortcuts_release(&index->shortcuts, &index->memory);
    wend_baked_mesh_release(&index->mesh, &index->memory);
    wend_snapshot_release(&index->snapshot, &index->memory);
    wend_memory_give(&index->memory, index, 1, sizeof *index);
}

size_t wend_index_slot(const wend_index *index, const wend_map *map, wend_coord coord) {
    if (index->landmarks.tiles) {
        const size_t slot = landmarks_cell_slot(&index->landmarks, coord2_of(coord));
        return slot < TILE_SLOTS ? NO_HEIGHTS : slot;
    }
    const uint32_t id = snapshot_id(&index->snapshot, map->ops->node(map, coord));
    return id == NO_NODE ? NO_HEIGHTS : landmarks_id_slot(&index->landmarks, id);
}

static void renew_shortcuts(wend_index *index, const wend_mover *mover, bool touched) {
    if (index->type == WEND_INDEX_LANDMARKS && (touched || index->snapshot.cheapened_changed))
        wend_shortcuts_find(index, mover);
    index->snapshot.cheapened_changed = false;
}

static void follow_index(wend_mover *mover) {
    const wend_change_log *log = &mover->map->log;
    wend_index *index = mover->index;
    const uint32_t first = change_log_since(log, index->revision);
    bool total = false;
    bool touched = false;
    for (uint32_t i = first; i < log->count; i++) {
        total |= change_is_total(log->changes[i].box);
        touched = touched || wend_shortcuts_touched(&index->shortcuts, mover, log->changes[i].box);
    }
    for (uint32_t i = total ? log->count - 1 : first; i < log->count; i++)
        wend_staleness_measure(&index->snapshot, mover, total ? EVERYWHERE : log->changes[i].box);
    renew_shortcuts(index, mover, touched);
    index->revision = log->revision;
}

static void follow_mesh_index(wend_mover *mover) {
    wend_baked_mesh_compare(&mover->index->mesh, &mover->index->snapshot, mover, false);
}

static size_t index_bytes(const wend_index *index) {
    return index->memory.bytes;
}

void wend_index_install(wend_mover *mover, wend_index *index) {
    static const wend_index_ops ops = {follow_index, index_bytes, wend_index_destroy};
    static const wend_index_ops mesh_ops = {follow_mesh_index, index_bytes, wend_index_destroy};
    const bool on_mesh = mover->map->ops->is_continuous;
    mover->index_ops = on_mesh ? &mesh_ops : &ops;
    wend_index_destroy(mover->index);
    mover->index = index;
    mover->bakes++;
    if (!index)
        return;
    index->revision = mover->map->log.revision;
    if (on_mesh)
        wend_baked_mesh_compare(&index->mesh, &index->snapshot, mover, true);
    else
        wend_staleness_measure(&index->snapshot, mover, EVERYWHERE);
    renew_shortcuts(index, mover, false);
}

void wend_mover_unbake(wend_mover *mover) {
    wend_index_install(mover, NULL);
}

void wend_mover_index(const wend_mover *mover, wend_index_info *info) {
    const wend_index *index = mover->index;
    *info = (wend_index_info){0};
    if (!index)
        return;
    const wend_snapshot *snapshot = &index->snapshot;
    info->type = index->type;
    info->bytes = index->memory.bytes;
    info->worn_places = snapshot->moves_differ ? 0 : snapshot->worn;
    info->eased_places = snapshot->moves_differ ? snapshot->count : snapshot->cheapened;
    // Labels hold lengths alone, but a path over more expensive ground has to be checked.
    const bool priced = index->type == WEND_INDEX_LABELS && mover->pricing != PRICED_UNIFORMLY;
    if (index_is_stale(index))
        info->state = WEND_INDEX_STALE;
    else if (snapshot->worn > 0 || snapshot->cheapened > 0 || priced || index->mesh.has_extras)
        info->state = WEND_INDEX_WORN;
}
