// Writing to bricks: first all the memory is taken, then the cells are written.
#include "map/volume/bricks.h"

void wend_bricks_init(wend_bricks *bricks, wend_layer layer, wend_coord size) {
    *bricks = (wend_bricks){.size = size,
                            .across = ((uint32_t)size.x + 7) / 8,
                            .down = ((uint32_t)size.y + 7) / 8,
                            .layer = layer};
    bricks->count = bricks->across * bricks->down * (((uint32_t)size.z + 7) / 8);
}

static void make_uniform(const wend_bricks *bricks, wend_memory *memory, wend_brick *brick,
                         uint32_t value) {
    wend_memory_give(memory, brick->cells, STORED_CELLS, bricks_cell_bytes(bricks));
    brick->cells = NULL;
    brick->value = value;
}

bool wend_bricks_reset(wend_bricks *bricks, wend_memory *memory, uint32_t value) {
    if (!bricks->table)
        bricks->table = wend_memory_take(memory, bricks->count, sizeof *bricks->table);
    for (uint32_t i = 0; bricks->table && i < bricks->count; i++) {
        uint32_t row = i / bricks->across;
        make_uniform(bricks, memory, &bricks->table[i], value);
        bricks->table[i].corner = row / bricks->down << 16 | row % bricks->down;
    }
    return bricks->table != NULL;
}

void wend_bricks_release(wend_bricks *bricks, wend_memory *memory) {
    for (uint32_t i = 0; bricks->table && i < bricks->count; i++)
        make_uniform(bricks, memory, &bricks->table[i], 0);
    RELEASE(memory, bricks->table, bricks->count);
    bricks->table = NULL;
}

bool wend_bricks_are_uniform(const wend_bricks *bricks, wend_coord_box box) {
    // Bricks that touch share cells, so uniform ones agree.
    for (int32_t z = box.min.z / 8; bricks->table && z <= box.max.z / 8; z++)
        for (int32_t y = box.min.y / 8; y <= box.max.y / 8; y++)
            for (int32_t x = box.min.x / 8; x <= box.max.x / 8; x++)
                if (bricks
                        ->table[((uint32_t)z * bricks->down + (uint32_t)y) * bricks->across +
                                (uint32_t)x]
                        .cells)
                    return false;
    return true;
}

typedef struct brick_edit {
    wend_bricks *bricks;
    wend_memory *memory;
    const wend_values *values;
    wend_census *census;
    wend_coord_box box;
    wend_coord_box reach; ///< The box, and all that lies beyond the edges that it touches.
    int64_t changed;

    // The current brick.
    wend_brick *brick;
    wend_coord corner;
    wend_coord_box part; ///< Its stored cells that are within reach.
} brick_edit;

static void turn_to(brick_edit *edit, wend_coord which) {
    wend_coord corner = {which.x * BRICK_SIDE, which.y * BRICK_SIDE, which.z * BRICK_SIDE};
    wend_coord_box own = {corner, coord_plus(corner, (wend_coord){7, 7, 7})};
    edit->brick = &edit->bricks->table[bricks_node(edit->bricks, corner) / BRICK_NODES];
    edit->corner = corner;
    edit->part = coord_box_overlap(coord_box_grown(own, (wend_coord){1, 1, 1}), edit->reach);
}

static uint32_t value_for(const brick_edit *edit, wend_coord coord) {
    wend_coord sides = coord_box_sides(edit->box);
    wend_coord at = coord_minus(coord_box_clamp(edit->box, coord), edit->box.min);
    return values_at(edit->values,
                     ((size_t)at.z * (size_t)sides.y + (size_t)at.y) * (size_t)sides.x +
                         (size_t)at.x);
}

/// Whether the edit gives the same value to all that it reaches of the brick.
static bool writes_alike(const brick_edit *edit) {
    const uint32_t first = value_for(edit, edit->part.min);
    if (edit->values->advance)
        FOR_EACH_COORD (coord, edit->part)
            if (value_for(edit, coord) != first)
                return false;
    return true;
}

/// Gives the brick cells of its own, unless it will be uniform after the edit too.
static bool prepare_brick(brick_edit *edit) {
    wend_brick *brick = edit->brick;
    if (brick->cells || (writes_alike(edit) && (coord_box_cells(edit->part) == STORED_CELLS ||
                                                value_for(edit, edit->part.min) == brick->value)))
        return true;
    brick->cells = wend_memory_take(edit->memory, STORED_CELLS, bricks_cell_bytes(edit->bricks));
    for (size_t i = 0; brick->cells && brick->value && i < STORED_CELLS; i++)
        brick_store(edit->bricks, brick, i, brick->value);
    return brick->cells != NULL;
}

static void count_change(brick_edit *edit, uint32_t old, uint32_t value, uint32_t amount) {
    wend_census *census = edit->census;
    if (old == value || amount == 0)
        return;
    edit->changed += amount;
    if (edit->bricks->layer == LAYER_TERRAIN) {
        census_add(census, &census->cells[value], amount);
        census_drop(census, &census->cells[old], amount);
    } else if (edit->bricks->layer == LAYER_EXTRA) {
        census_resize_extra(census, old, value, amount);
    }
}

static void write_brick(brick_edit *edit) {
    wend_brick *brick = edit->brick;
    wend_coord last = coord_plus(edit->corner, (wend_coord){7, 7, 7});
    wend_coord_box counted = coord_box_overlap((wend_coord_box){edit->corner, last}, edit->box);
    if (!brick->cells) {
        uint32_t value = value_for(edit, edit->part.min);
        count_change(edit, brick->value, value, (uint32_t)coord_box_cells(counted));
        brick->value = value;
        return;
    }
    FOR_EACH_COORD (coord, edit->part) {
        size_t index = stored_at(coord_minus(coord, edit->corner));
        uint32_t value = value_for(edit, coord);
        count_change(edit, brick_read(brick, edit->bricks->layer, index), value,
                     coord_box_holds(counted, coord));
        brick_store(edit->bricks, brick, index, value);
    }
}

static void collapse_if_uniform(brick_edit *edit) {
    wend_brick *brick = edit->brick;
    size_t size = bricks_cell_bytes(edit->bricks);
    if (brick->cells && memcmp(brick->cells, brick->cells + size, (STORED_CELLS - 1) * size) == 0)
        make_uniform(edit->bricks, edit->memory, brick, brick_read(brick, edit->bricks->layer, 0));
}

/// Along one axis: how far the edit reaches, and which bricks store any of that.
static void reach_along(int32_t size, int32_t *min, int32_t *max, int32_t *first, int32_t *last) {
    *first = max_int(*min - 1, 0) / BRICK_SIDE;
    *last = min_int(*max + 1, size - 1) / BRICK_SIDE;
    *min -= *min == 0;
    *max += *max == size - 1 ? BRICK_SIDE : 0;
}

/// Points the edit at a box, and returns the bricks that store any of it.
static wend_coord_box aim(brick_edit *edit, wend_coord_box box) {
    const wend_coord size = edit->bricks->size;
    wend_coord_box *reach = &edit->reach;
    wend_coord_box touched;
    edit->box = edit->reach = box;
    reach_along(size.x, &reach->min.x, &reach->max.x, &touched.min.x, &touched.max.x);
    reach_along(size.y, &reach->min.y, &reach->max.y, &touched.min.y, &touched.max.y);
    reach_along(size.z, &reach->min.z, &reach->max.z, &touched.min.z, &touched.max.z);
    return touched;
}

int64_t wend_bricks_write(wend_bricks *bricks, wend_memory *memory, wend_coord_box box,
                          const wend_values *values, wend_census *census) {
    if (!bricks->table && !values->advance && values_at(values, 0) == 0)
        return 0;
    if (!bricks->table && !wend_bricks_reset(bricks, memory, 0))
        return -1;
    brick_edit edit = {bricks, memory, values, .census = census};
    const wend_coord_box touched = aim(&edit, box);
    bool room = true;
    FOR_EACH_COORD (which, touched) {
        turn_to(&edit, which);
        room = room && prepare_brick(&edit);
    }
    FOR_EACH_COORD (which, touched) {
        turn_to(&edit, which);
        if (room)
            write_brick(&edit);
        collapse_if_uniform(&edit);
    }
    return room ? edit.changed : -1;
}

int64_t wend_bricks_stamp(wend_bricks *bricks, wend_memory *memory, const wend_stencil *stencil,
                          const wend_values *value, wend_census *census) {
    enum { PREPARE, WRITE, COLLAPSE };
    brick_edit edit = {bricks, memory, value, .census = census};
    bool room = true;
    for (int32_t pass = PREPARE; pass <= COLLAPSE; pass++) {
        wend_coord_box run;
        for (uint32_t bit = 0;
             (room || pass == COLLAPSE) && stencil_next_run(stencil, &bit, &run);) {
            const wend_coord_box touched = aim(&edit, run);
            FOR_EACH_COORD (which, touched) {
                turn_to(&edit, which);
                if (pass == PREPARE)
                    room = room && prepare_brick(&edit);
                else if (pass == WRITE)
                    write_brick(&edit);
                else
                    collapse_if_uniform(&edit);
            }
        }
    }
    return room ? edit.changed : -1;
}
