// The memory of the landmarks' columns.
#include "index/landmarks/landmarks.h"

static void use_tile(wend_landmarks *landmarks, const wend_layout *layout, uint32_t cell) {
    landmarks->tiles[landmarks_tile(landmarks, layout_coord2(layout, cell))] = 1;
}

bool wend_landmarks_lay_out(wend_landmarks *landmarks, const wend_snapshot *snapshot,
                            wend_memory *memory) {
    const wend_layout *layout = &snapshot->moves.layout;
    const wend_arc_rows *rows = &snapshot->rows;
    landmarks->tile_count = snapshot->count;
    landmarks->tile_places = 1;
    if (!snapshot->ops->has_move_tables)
        return true;
    landmarks->tiles_across = (uint32_t)layout->width / TILE_SIDE + 1;
    landmarks->tiles_in_grid = landmarks->tiles_across * ((uint32_t)layout->height / TILE_SIDE + 1);
    landmarks->tiles = wend_memory_take(memory, landmarks->tiles_in_grid, sizeof *landmarks->tiles);
    if (!landmarks->tiles)
        return false;
    for (wend_coord2 xy = {0, 0}; xy.y < layout->height; xy.y++) {
        for (xy.x = 0; xy.x < layout->width; xy.x++) {
            const uint32_t cell = layout_cell(layout, xy);
            const uint32_t legal = snapshot->moves.legal ? snapshot->moves.legal[cell] : 0;
            if (legal || arc_rows_first(rows, cell + 1) > arc_rows_first(rows, cell))
                landmarks->tiles[landmarks_tile(landmarks, xy)] = 1;
            // A step may lead to a cell that has none of its own.
            for (uint32_t rest = legal; rest; rest &= rest - 1)
                if (!snapshot->moves.legal[layout_walk(layout, cell, lowest_bit(rest), 1)])
                    use_tile(landmarks, layout, layout_walk(layout, cell, lowest_bit(rest), 1));
        }
    }
    for (uint32_t i = 0; i < rows->count; i++)
        use_tile(landmarks, layout, rows->to[i]);
    landmarks->tile_count = 1;
    landmarks->tile_places = TILE_SLOTS;
    for (uint32_t i = 0; i < landmarks->tiles_in_grid; i++)
        landmarks->tiles[i] = landmarks->tiles[i] ? landmarks->tile_count++ : 0;
    return true;
}

static size_t block_count(const wend_landmarks *landmarks) {
    return (size_t)landmarks_height_count(landmarks, landmarks->column_count) + TILE_SLOTS;
}

bool wend_landmarks_reserve(wend_landmarks *landmarks, uint32_t column_count, wend_memory *memory) {
    if (landmarks_height_count(landmarks, column_count) > SIZE_MAX / 8)
        return false;
    landmarks->column_count = column_count;
    uint32_t *block = landmarks->block =
        wend_memory_take(memory, block_count(landmarks), sizeof *block);
    if (block)
        landmarks->heights = block + (0 - (uintptr_t)block) / sizeof *block % TILE_SLOTS;
    return block != NULL;
}

void wend_landmarks_release(wend_landmarks *landmarks, wend_memory *memory) {
    RELEASE(memory, landmarks->block, block_count(landmarks));
    RELEASE(memory, landmarks->tiles, landmarks->tiles_in_grid);
    memset(landmarks, 0, sizeof *landmarks);
}
