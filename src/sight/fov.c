// Creating a field of view, and reading it.
#include "sight/fov.h"

wend_fov *wend_fov_create(const wend_map *map, const wend_create_options *options) {
    if (!map->ops->has_move_tables) {
        wend_fail(options ? options->error : NULL, WEND_ERROR_UNSUPPORTED,
                  "%s has no field of view", map->ops->name);
        return NULL;
    }
    wend_fov *fov = wend_map_make_owner(map, options, sizeof *fov, offsetof(wend_fov, memory),
                                        "a field of view");
    if (fov) {
        fov->map = map;
        fov->last_read = -1;
    }
    return fov;
}

void wend_fov_destroy(wend_fov *fov) {
    if (!fov)
        return;
    RELEASE(&fov->memory, fov->bits, fov->capacity);
    for (uint32_t i = 0; i < 2; i++)
        RELEASE(&fov->memory, fov->beams[i].items, fov->beams[i].capacity);
    wend_memory_give(&fov->memory, fov, 1, sizeof *fov);
}

const char *wend_fov_error(const wend_fov *fov) {
    return fov->error.message;
}

bool wend_fov_sees(const wend_fov *fov, wend_place place) {
    const wend_lattice *lattice = &fov->map->lattice;
    wend_coord coord;
    if (!map_locate(fov->map, place, &coord))
        return false;
    const wend_coord offset = wend_lattice_offset(lattice, fov->eye, coord, true);
    const int32_t line = fov->has_columns ? offset.x : offset.y;
    const int32_t along = fov->has_columns ? offset.y : offset.x;
    const int32_t index =
        ((lattice->tiling == WEND_SQUARES ? 2 * along : along) - fov_line_start(fov, line)) / 2;
    return line >= fov->first_read && line <= fov->last_read && index >= 0 && index < fov->width &&
           fov_bit(fov_line(fov, line, FOV_SEEN), index);
}

/// Goes through the cells in view. Start with the first line that was read, and zeros.
typedef struct fov_cursor {
    int32_t line;
    uint32_t next_word;
    uint64_t rest; ///< Of the word before that.
} fov_cursor;

static bool next_in_view(const wend_fov *fov, fov_cursor *at, wend_coord *coord) {
    while (!at->rest) {
        at->line += at->next_word == fov->words;
        at->next_word = at->next_word == fov->words ? 0 : at->next_word;
        if (at->line > fov->last_read)
            return false;
        at->rest = fov_line(fov, at->line, FOV_SEEN)[at->next_word++];
    }
    const uint32_t index = (at->next_word - 1) * 64 + lowest_bit(at->rest);
    *coord = lattice_wrap(&fov->map->lattice, fov_coord(fov, at->line, (int32_t)index));
    at->rest &= at->rest - 1;
    return true;
}

int32_t wend_fov_places(const wend_fov *fov, wend_place *places, int32_t capacity) {
    int32_t count = 0;
    wend_coord coord;
    for (fov_cursor at = {.line = fov->first_read}; next_in_view(fov, &at, &coord); count++)
        if (count < capacity)
            places[count] = map_place(fov->map, coord);
    return capacity < 0 ? WEND_ERROR_ARGUMENT : count;
}

/// Adds each of eight bits to a byte that is below 255.
static void count_eight(uint8_t *counts, uint64_t bits) {
    const uint64_t low = 0x7F * EVERY_BYTE;
    const uint64_t ones = ((((bits & 0xFF) * EVERY_BYTE) & 0x8040201008040201ULL) + low) >> 7;
    const uint64_t old = load_bytes(counts);
    const uint64_t full = (((old & low) + EVERY_BYTE) & old) >> 7;
    store_bytes(counts, old + (ones & ~full & EVERY_BYTE));
}

/// For a window of rows that lies within the box.
static void count_rows(const wend_fov *fov, wend_coord_box box, uint8_t *counts) {
    const int32_t width = coord_box_sides(box).x;
    for (int32_t line = fov->first_read; line <= fov->last_read; line++) {
        const wend_coord first = coord_minus(fov_coord(fov, line, 0), box.min);
        uint8_t *row = counts + (size_t)first.y * (size_t)width + (size_t)first.x;
        for (uint32_t word = 0; word < fov->words; word++) {
            uint64_t bits = fov_line(fov, line, FOV_SEEN)[word];
            int32_t x = (int32_t)word * 64;
            for (; bits && first.x + x + 8 <= width; bits >>= 8, x += 8)
                count_eight(row + x, bits);
            for (; bits; bits >>= 1, x++)
                row[x] += (uint8_t)(bits & (row[x] < UINT8_MAX));
        }
    }
}

/// Adds the view to an array of a box's cells.
static void count_view(const wend_fov *fov, wend_coord_box box, uint8_t *counts) {
    if (!fov->has_columns && coord_box_holds(box, fov_coord(fov, fov->first_read, 0)) &&
        coord_box_holds(box, fov_coord(fov, fov->last_read, fov->width - 1))) {
        count_rows(fov, box, counts);
        return;
    }
    const size_t width = (size_t)coord_box_sides(box).x;
    wend_coord coord;
    for (fov_cursor at = {.line = fov->first_read}; next_in_view(fov, &at, &coord);) {
        if (!coord_box_holds(box, coord))
            continue;
        uint8_t *count =
            counts + (size_t)(coord.y - box.min.y) * width + (size_t)(coord.x - box.min.x);
        *count = (uint8_t)min_int(*count + 1, UINT8_MAX);
    }
}

wend_status wend_fov_copy(const wend_fov *fov, wend_box box, uint8_t *seen) {
    wend_coord_box area;
    const wend_status status = wend_map_locate_box(fov->map, box, &area, NULL);
    if (status == WEND_OK) {
        memset(seen, 0, (size_t)coord_box_cells(area));
        count_view(fov, area, seen);
    }
    return status;
}

wend_status wend_fov_add(wend_fov *fov, const wend_viewer *viewers, int32_t count,
                         uint8_t *counts) {
    wend_status status =
        count < 0 ? wend_fail(&fov->error, WEND_ERROR_ARGUMENT, "the count %d is negative", count)
                  : WEND_OK;
    for (int32_t i = 0; i < count && status == WEND_OK; i++)
        status = wend_fov_check(fov, &viewers[i]);
    for (int32_t i = 0; i < count && status == WEND_OK; i++)
        if ((status = wend_fov_look(fov, &viewers[i])) == WEND_OK)
            count_view(fov, lattice_box(&fov->map->lattice), counts);
    return status;
}
