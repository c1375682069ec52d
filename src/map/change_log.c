// Adding to the log.
#include "map/change_log.h"

static void make_room(wend_change_log *log) {
    wend_change *changes = log->changes;
    log->count = 0;
    for (uint32_t i = 0; i < LOG_CAPACITY; i++) {
        wend_change change = changes[i];
        if (i < LOG_CAPACITY / 2) {
            i++;
            change =
                (wend_change){block_union(change.block, changes[i].block), changes[i].revision};
        }
        changes[log->count++] = change;
    }
}

void wend_change_log_add(wend_change_log *log, wend_block block, bool eases) {
    if (log->count == LOG_CAPACITY)
        make_room(log);
    log->changes[log->count++] = (wend_change){block, ++log->revision};
    log->eased = eases ? log->revision : log->eased;
}
