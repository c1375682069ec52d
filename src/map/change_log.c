// Adding to the log.
#include "map/change_log.h"

enum { PLACES_AN_ENTRY = 128, MIN_LOG_ENTRIES = 128, MAX_LOG_ENTRIES = 8192 };

bool wend_change_log_fit(wend_change_log *log, wend_memory *memory, uint32_t places) {
    const uint32_t wanted =
        min_uint(max_uint(places / PLACES_AN_ENTRY, MIN_LOG_ENTRIES), MAX_LOG_ENTRIES);
    return RESERVE(memory, log->changes, log->capacity, wanted);
}

static void merge_older_half(wend_change_log *log) {
    wend_change *changes = log->changes;
    log->count = 0;
    for (uint32_t i = 0; i < log->capacity; i++) {
        wend_change change = changes[i];
        if (i + 1 < log->capacity / 2) {
            i++;
            change =
                (wend_change){coord_box_union(change.box, changes[i].box), changes[i].revision};
        }
        changes[log->count++] = change;
    }
}

void wend_change_log_add(wend_change_log *log, wend_coord_box box, bool cheapens) {
    if (log->count == log->capacity)
        merge_older_half(log);
    log->changes[log->count++] = (wend_change){box, ++log->revision};
    log->cheapened = cheapens ? log->revision : log->cheapened;
}
