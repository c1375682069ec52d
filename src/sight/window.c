// Lays the window of a field of view, and reads its lines from the map.
#include "base/vec2.h"
#include "sight/fov.h"

/// Distances that differ by less than this share are the same.
#define SIGHT_TIE 1e-12

/// How many half cells along a line from the eye the radius reaches, or less than 0.
WEND_INLINE double half_cells_in_range(const wend_fov *fov, int32_t line) {
    const double radius = fov->radius * (1 + SIGHT_TIE);
    const double lines = abs(line);
    const bool on_hexes = fov->odd_shift != 0;
    if (fov->metric == WEND_METRIC_EUCLIDEAN) {
        const double square = radius * radius - lines * lines * (on_hexes ? 0.75 : 1);
        return square >= 0 ? 2 * sqrt(square) : -1;
    }
    if (lines > radius)
        return -1;
    if (on_hexes)
        return 2 * floor(radius) - lines;
    if (fov->metric == WEND_METRIC_OCTILE)
        return 2 * min_double(radius - (SQRT2 - 1) * lines, (radius - lines) / (SQRT2 - 1));
    return 2 * (fov->metric == WEND_METRIC_MANHATTAN ? radius - lines : radius);
}

/// Empties a line, and marks its cells that are within the radius.
WEND_INLINE void begin_line(const wend_fov *fov, int32_t line, uint32_t words) {
    const double halves = half_cells_in_range(fov, line);
    const int32_t reach = (int32_t)halves;
    const int32_t start = fov_line_start(fov, line);
    const int32_t last =
        halves < 0 || reach < start ? -1 : min_int((reach - start) / 2, fov->width - 1);
    uint64_t *bits = fov_line(fov, line, FOV_CLEAR);
    for (uint32_t word = 0; word < words; word++) {
        bits[FOV_SEEN * words + word] = bits[FOV_DOUBTFUL * words + word] = 0;
        bits[FOV_IN_RANGE * words + word] = fov_span(word, (1 - reach - start) / 2, last);
    }
}

static void read_line_by_cells(const wend_fov *fov, int32_t line) {
    uint64_t *clear = fov_line(fov, line, FOV_CLEAR);
    begin_line(fov, line, fov->words);
    memset(clear, 0, fov->words * sizeof *clear);
    for (int32_t i = 0; i < fov->width; i++)
        clear[i / 64] |=
            (uint64_t)(wend_grid_single_cell_cost(&fov->view, fov_coord(fov, line, i)) != 0)
            << i % 64;
}

/// Reads rows from the mover's bits of open cells.
WEND_INLINE void read_rows(const wend_fov *fov, int32_t first, int32_t last, uint32_t words) {
    const wend_moves *moves = &fov->view.mover->grid.moves;
    const uint64_t end = fov_span(words - 1, 0, fov->width - 1);
    uint32_t cell = layout_cell(&moves->layout, coord2_of(fov_coord(fov, first, 0)));
    for (int32_t line = first; line <= last; line++, cell += moves->layout.stride) {
        uint64_t *clear = fov_line(fov, line, FOV_CLEAR);
        begin_line(fov, line, words);
        for (uint32_t word = 0; word < words; word++)
            clear[word] = (read_bits(moves->open, cell + 64 * word) & UINT32_MAX) |
                          read_bits(moves->open, cell + 64 * word + 32) << 32;
        clear[words - 1] &= end;
    }
}

void wend_fov_read_lines(wend_fov *fov, int32_t sign, int32_t line) {
    enum { MORE_LINES = 5 };
    const wend_view *view = &fov->view;
    const wend_lattice *lattice = &fov->map->lattice;
    const int32_t first =
        sign < 0 ? max_int(line - MORE_LINES, fov->first_line) : fov->last_read + 1;
    const int32_t last =
        sign < 0 ? fov->first_read - 1 : min_int(line + MORE_LINES, fov->last_line);
    const wend_coord_box cells = {fov_coord(fov, first, 0), fov_coord(fov, last, fov->width - 1)};
    fov->first_read = min_int(fov->first_read, first);
    fov->last_read = max_int(fov->last_read, last);
    if (fov->has_columns || view->mover->rules.size > 1 || view->ignored ||
        !lattice_holds(lattice, cells.min) || !lattice_holds(lattice, cells.max) ||
        (view->overlay && wend_line_set_meets(&view->overlay->nearby, cells))) {
        for (line = first; line <= last; line++)
            read_line_by_cells(fov, line);
    } else if (fov->words == 1) {
        read_rows(fov, first, last, 1);
    } else {
        read_rows(fov, first, last, fov->words);
    }
}

/// Finds how far the window reaches back and on from the eye, along one axis. Returns whether it
/// overlaps itself.
static bool window_reach(const wend_fov *fov, double cells, bool along_y, int32_t reach[2]) {
    const wend_lattice *lattice = &fov->map->lattice;
    const int32_t size = along_y ? lattice->size.y : lattice->size.x;
    const int32_t eye = along_y ? fov->eye.y : fov->eye.x;
    const bool wraps = along_y ? lattice->wrap_y : lattice->wrap_x;
    const int32_t most = (int32_t)min_double(cells * (1 + SIGHT_TIE), size + 2);
    reach[0] = min_int(most, wraps ? size / 2 + 2 : eye);
    reach[1] = min_int(most, wraps ? size / 2 + 2 : size - 1 - eye);
    return wraps && 2 * most + 1 >= size;
}

bool wend_fov_lay_window(wend_fov *fov, bool *overlaps) {
    const wend_lattice *lattice = &fov->map->lattice;
    const bool on_hexes = lattice->tiling != WEND_SQUARES;
    int32_t along[2];
    int32_t across[2];
    fov->has_columns = tiling_has_columns(lattice->tiling);
    fov->odd_shift = on_hexes ? 1 - 2 * lattice_shift(lattice, fov->eye) : 0;
    // A ray among hexes swerves through cells that are a little further away than its end.
    *overlaps = window_reach(fov, fov->radius + (on_hexes ? 1.5 : 0), fov->has_columns, along);
    *overlaps |= window_reach(fov, on_hexes ? fov->radius * 1.16 + 1 : fov->radius,
                              !fov->has_columns, across);
    fov->eye_index = along[0];
    fov->width = along[0] + 1 + along[1];
    fov->words = ((uint32_t)fov->width + 63) / 64;
    fov->first_line = -across[0];
    fov->last_line = across[1];
    fov->first_read = 0;
    fov->last_read = -1;
    if (!RESERVE(&fov->memory, fov->bits, fov->capacity,
                 (uint64_t)(across[0] + 1 + across[1]) * FOV_LAYERS * fov->words))
        return false;
    wend_fov_read_lines(fov, 1, 0);
    fov_line(fov, 0, FOV_CLEAR)[fov->eye_index / 64] |= 1ULL << fov->eye_index % 64;
    return true;
}
