// The rectangles of letters that a version 2 scenario pastes on its map.
#ifndef WEND_IO_MOVING_AI_PATCHES_H
#define WEND_IO_MOVING_AI_PATCHES_H

#include "io/level.h"

typedef struct wend_patches {
    wend_buffer list;
    wend_buffer letters;
    int32_t count;
} wend_patches;

wend_status wend_patches_load(wend_patches *patches, const char *path, wend_error *error);

/// Pastes patch `index` with its first cell at `corner`. A failure's message names no file.
wend_status wend_patches_paste(const wend_patches *patches, int32_t index, wend_level *level,
                               wend_place corner, wend_error *error);

void wend_patches_release(wend_patches *patches);

#endif
