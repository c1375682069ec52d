// Symmetric shadowcasting: a cell is seen if the ray to its middle is clear, and whole cells cast
// shadows. Rather than by octants, it goes outward by whole lines, so that a run of clear cells is
// found and marked a word at a time.
//
// The plane is cut into *bands* along the lines, and each band into *pieces* that belong to one
// cell. A beam passes a band where it enters and leaves within one run of clear pieces. x counts
// half cells, and y half lines, or thirds on hexes. So every slope is a quotient of small integers,
// and equal slopes are equal doubles.
#include "base/vec2.h"
#include "sight/fov.h"

typedef enum band_kind {
    BAND_PLAIN,  ///< The middle of a line, on a map with no thin wall.
    BAND_CELLS,  ///< The same on any map.
    BAND_BORDER, ///< The border before a line of squares, which has no depth.
    BAND_ZIGZAG, ///< The tips of two lines of hexes, which alternate. Its pieces count half cells.
} band_kind;

typedef struct fov_band {
    wend_fov *fov;
    int32_t line, before; ///< `before` is the next line toward the eye.
    int32_t start;        ///< fov_line_start() of `line`.
    double near, far;     ///< The y of its two edges.
    bool keeps_ties;
    const uint64_t *clear;
} fov_band;

static void mark_cells(uint64_t *bits, int32_t first, int32_t last) {
    for (int32_t word = first / 64; first <= last && word <= last / 64; word++)
        bits[word] |= fov_span((uint32_t)word, first, last);
}

/// The first index from `from` to `last` whose bit is `value`, or one past `last`.
WEND_INLINE int32_t seek_bit(const uint64_t *bits, int32_t from, int32_t last, bool value) {
    for (; from <= last; from = (from | 63) + 1) {
        const uint64_t word = (value ? bits[from / 64] : ~bits[from / 64]) >> from % 64;
        if (word)
            return min_int(from + (int32_t)lowest_bit(word), last + 1);
    }
    return last + 1;
}

/// Whether a piece of a zigzag is the tip of a hex of the line before.
static bool points_outward(const fov_band *band, int32_t piece) {
    return (piece - band->start) % 2 != 0;
}

/// The line that a piece belongs to, and its cell's index there.
static int32_t piece_owner(const fov_band *band, band_kind kind, int32_t piece, int32_t *index) {
    const int32_t line =
        kind == BAND_ZIGZAG && points_outward(band, piece) ? band->before : band->line;
    *index = kind == BAND_ZIGZAG ? (piece - fov_line_start(band->fov, line)) / 2 : piece;
    return line;
}

WEND_INLINE bool piece_is_clear(const fov_band *band, band_kind kind, int32_t piece) {
    const wend_fov *fov = band->fov;
    int32_t index = 0;
    const int32_t line = piece_owner(band, kind, piece, &index);
    if (kind == BAND_BORDER)
        return !fov_is_parted(fov, fov_coord(fov, band->before, index),
                              fov_coord(fov, line, index));
    return index >= 0 && index < fov->width && fov_bit(fov_line(fov, line, FOV_CLEAR), index);
}

/// Whether a thin wall lies between a piece and the next.
WEND_INLINE bool piece_is_parted(const fov_band *band, band_kind kind, int32_t piece) {
    if (kind == BAND_BORDER || band->fov->map->grid.side_count == 0)
        return false;
    wend_coord cells[2];
    for (int32_t i = 0, index = 0; i < 2; i++) {
        const int32_t line = piece_owner(band, kind, piece + i, &index);
        cells[i] = fov_coord(band->fov, line, index);
    }
    return fov_is_parted(band->fov, cells[0], cells[1]);
}

/// Finds the first run of clear pieces from `run[0]` to `last`. Returns false if there is none.
WEND_INLINE bool find_run(const fov_band *band, band_kind kind, int32_t last, int32_t run[2]) {
    if (kind == BAND_PLAIN) {
        run[0] = seek_bit(band->clear, run[0], last, true);
        run[1] = seek_bit(band->clear, run[0], last, false) - 1;
        return run[0] <= last;
    }
    while (run[0] <= last && !piece_is_clear(band, kind, run[0]))
        run[0]++;
    run[1] = run[0];
    while (run[1] < last && piece_is_clear(band, kind, run[1] + 1) &&
           !piece_is_parted(band, kind, run[1]))
        run[1]++;
    return run[0] <= last;
}

/// The x at which the border after a piece meets the band's near edge, or its far one.
WEND_INLINE double border_after(const fov_band *band, band_kind kind, int32_t piece, bool is_far) {
    if (kind == BAND_ZIGZAG)
        return piece + (points_outward(band, piece) != is_far);
    return band->start + 2 * piece + 1;
}

/// Rounds a position in cells down, and brings it to at most a little outside the window.
WEND_INLINE int32_t cell_below(const fov_band *band, double cells) {
    return (int32_t)(clamp_double(cells, -2, band->fov->width + 1) + 2) - 2;
}

/// Marks the cells from `first` to `last` whose middles a beam holds, by at least `margin`.
WEND_INLINE void mark_middles(const fov_band *band, wend_fov_layer layer, wend_beam beam, double y,
                              double margin, int32_t first, int32_t last) {
    mark_cells(fov_line(band->fov, band->line, layer),
               max_int(first, cell_below(band, (beam.low * y - band->start) / 2 + margin) + 1),
               min_int(last, cell_below(band, (beam.high * y - band->start) / 2 - margin)));
}

/// Less than any gap between a cell's middle and a ray that misses it, and more than rounding.
#define SIGHT_HAIR 1e-8

WEND_INLINE bool keep_beam(const fov_band *band, wend_beams *beams, wend_beam beam) {
    if (band->keeps_ties ? beam.low > beam.high : beam.low >= beam.high)
        return true;
    // A single ray may have passed on both sides of a border.
    const wend_beam *last =
        beams->count > 0 && band->keeps_ties ? &beams->items[beams->count - 1] : NULL;
    if (last && beam.low == beam.high && last->high == beam.high)
        return true;
    beams->count -= last && last->low == last->high && last->low == beam.low;
    if (!RESERVE(&band->fov->memory, beams->items, beams->capacity, beams->count + 1))
        return false;
    beams->items[beams->count++] = beam;
    return true;
}

WEND_INLINE wend_beam narrow_beam(const fov_band *band, band_kind kind, wend_beam beam,
                                  const int32_t run[2], bool is_far) {
    const double y = is_far ? band->far : band->near;
    return (wend_beam){max_double(beam.low, border_after(band, kind, run[0] - 1, is_far) / y),
                       min_double(beam.high, border_after(band, kind, run[1], is_far) / y)};
}

/// Replaces the beams by their parts that pass a band.
WEND_INLINE bool cross_band(const fov_band *band, band_kind kind) {
    wend_fov *fov = band->fov;
    const wend_beams old = fov->beams[0];
    wend_beams *passed = &fov->beams[1];
    bool room = true;
    passed->count = 0;
    for (uint32_t index = 0; index < old.count; index++) {
        const wend_beam *beam = &old.items[index];
        const double low = min_double(beam->low * band->near, beam->low * band->far);
        const double high = max_double(beam->high * band->near, beam->high * band->far);
        // These lie outside the beam, so a run that is cut short there does not narrow it.
        int32_t run[2] = {cell_below(band, (low - band->start) / 2 - SIGHT_HAIR)};
        int32_t last = cell_below(band, (high - band->start) / 2) + 1;
        run[0] = kind == BAND_ZIGZAG ? band->start + 2 * run[0] - 1 : max_int(run[0], 0);
        last = kind == BAND_ZIGZAG ? band->start + 2 * last + 1 : min_int(last, fov->width - 1);
        for (; find_run(band, kind, last, run); run[0] = run[1] + 1) {
            const wend_beam entering = narrow_beam(band, kind, *beam, run, false);
            if (kind <= BAND_CELLS)
                mark_middles(band, FOV_SEEN, entering, band->near + 1, SIGHT_HAIR, run[0], run[1]);
            room &= keep_beam(band, passed, narrow_beam(band, kind, entering, run, true));
        }
    }
    fov->beams[0] = *passed;
    fov->beams[1] = old;
    return room;
}

WEND_INLINE void mark_plain(uint64_t *bits, bool is_narrow, int32_t first, int32_t last) {
    if (is_narrow)
        *bits |= fov_span(0, first, last);
    else
        mark_cells(bits, first, last);
}

/// Finds the first run that has a cell from `run[0]` to `last`, and both its ends. A narrow line is
/// one word.
WEND_INLINE bool find_whole_run(const uint64_t *clear, bool is_narrow, int32_t last, int32_t end,
                                int32_t run[2]) {
    if (is_narrow) {
        const uint64_t ahead = *clear & fov_span(0, run[0], last);
        if (!ahead)
            return false;
        const uint64_t below = (ahead & (0 - ahead)) - 1;
        run[0] = (int32_t)highest_bit((~*clear & below) << 1 | 1);
        run[1] = (int32_t)lowest_bit((~*clear & ~below) >> 1 | 1ULL << 63);
        return true;
    }
    run[0] = seek_bit(clear, run[0], last, true);
    if (run[0] > last)
        return false;
    run[1] = seek_bit(clear, run[0], end, false) - 1;
    for (int32_t word = run[0] / 64; word >= 0; word--) {
        const uint64_t walls = ~clear[word] & fov_span((uint32_t)word, 0, run[0]);
        if (walls) {
            run[0] = word * 64 + (int32_t)highest_bit(walls) + 1;
            return true;
        }
    }
    run[0] = 0;
    return true;
}

/// Does as cross_line() for a plain view. There the cells that rays reach, walls too, follow at
/// once.
WEND_INLINE bool cross_plain_line(wend_fov *fov, int32_t line, bool is_narrow) {
    const int32_t depth = abs(line);
    const int32_t eye = fov->eye_index;
    const int32_t end = fov->width - 1;
    const wend_beams old = fov->beams[0];
    if (!RESERVE(&fov->memory, fov->beams[1].items, fov->beams[1].capacity,
                 old.count + (uint32_t)end + 1))
        return false;
    const fov_band band = {.fov = fov, .clear = fov_line(fov, line, FOV_CLEAR)};
    uint64_t *seen = fov_line(fov, line, FOV_SEEN);
    const double near = depth - 0.5;
    const double far = depth + 0.5;
    wend_beam *passed = fov->beams[1].items;
    for (const wend_beam *beam = old.items; beam < old.items + old.count; beam++) {
        const int32_t lowest = cell_below(&band, beam->low * depth + (eye + SIGHT_HAIR)) + 1;
        const int32_t highest = cell_below(&band, beam->high * depth + (eye - SIGHT_HAIR));
        const int32_t last =
            min_int(cell_below(&band, beam->high * near + (eye + 0.5 - SIGHT_HAIR)), end);
        // A steep ray enters the line in the very cell that it goes to.
        mark_plain(seen, is_narrow, max_int(lowest, max_int(eye - depth + 1, 0)),
                   min_int(highest, min_int(eye + depth - 1, end)));
        int32_t run[2] = {
            max_int(cell_below(&band, beam->low * near + (eye + 0.5 + SIGHT_HAIR)), 0)};
        for (; find_whole_run(band.clear, is_narrow, last, end, run); run[0] = run[1] + 1) {
            const double left = run[0] - eye - 0.5;
            const double right = run[1] - eye + 0.5;
            // A shallow one enters a run further in, and may go on to the wall that ends it.
            const int32_t first_reached =
                left < 0 ? run[0] - 1
                         : cell_below(&band, left * depth / near + (eye + SIGHT_HAIR)) + 1;
            const int32_t last_reached =
                right > 0 ? run[1] + 1
                          : cell_below(&band, right * depth / near + (eye - SIGHT_HAIR));
            mark_plain(seen, is_narrow, max_int(lowest, max_int(first_reached, 0)),
                       min_int(highest, min_int(last_reached, end)));
            *passed = (wend_beam){max_double(beam->low, left / (left < 0 ? far : near)),
                                  min_double(beam->high, right / (right > 0 ? far : near))};
            passed += passed->low < passed->high;
        }
    }
    fov->beams[0] = fov->beams[1];
    fov->beams[0].count = (uint32_t)(passed - fov->beams[1].items);
    fov->beams[1] = old;
    return true;
}

static bool cross_line(wend_fov *fov, int32_t line, bool keeps_ties) {
    const bool on_hexes = fov->map->lattice.tiling != WEND_SQUARES;
    const bool has_sides = fov->map->grid.side_count > 0;
    const double y = abs(line) * (on_hexes ? 3 : 2);
    fov_band band = {fov,
                     line,
                     line - sign_of(line),
                     fov_line_start(fov, line),
                     y - 1 - on_hexes,
                     y - 1,
                     keeps_ties,
                     fov_line(fov, line, FOV_CLEAR)};
    for (uint32_t i = 0; i < fov->beams[0].count; i++)
        mark_middles(&band, FOV_DOUBTFUL, fov->beams[0].items[i], y, -SIGHT_HAIR, 0,
                     fov->width - 1);
    if (on_hexes ? !cross_band(&band, BAND_ZIGZAG) : has_sides && !cross_band(&band, BAND_BORDER))
        return false;
    band.near = y - 1;
    band.far = y + 1;
    return has_sides ? cross_band(&band, BAND_CELLS) : cross_band(&band, BAND_PLAIN);
}

/// Marks the run of the eye's own line, and returns the beam that leaves it.
static wend_beam look_along_line(wend_fov *fov) {
    const fov_band band = {
        .fov = fov, .start = fov_line_start(fov, 0), .clear = fov_line(fov, 0, FOV_CLEAR)};
    int32_t run[2] = {0, -1};
    while (run[1] < fov->eye_index) {
        run[0] = run[1] + 1;
        if (fov->map->grid.side_count > 0)
            find_run(&band, BAND_CELLS, fov->width - 1, run);
        else
            find_run(&band, BAND_PLAIN, fov->width - 1, run);
    }
    mark_cells(fov_line(fov, 0, FOV_SEEN), run[0], run[1]);
    return (wend_beam){border_after(&band, BAND_CELLS, run[0] - 1, true),
                       border_after(&band, BAND_CELLS, run[1], true)};
}

bool wend_fov_cast(wend_fov *fov) {
    const wend_beam first = look_along_line(fov);
    const bool keeps_ties = fov_has_ties(fov);
    const bool is_plain = fov_is_plain(fov);
    for (int32_t sign = -1; sign <= 1; sign += 2) {
        const int32_t end = (sign < 0 ? fov->first_line : fov->last_line) + sign;
        fov->beams[0].count = 0;
        if (!keep_beam(&(fov_band){.fov = fov}, &fov->beams[0], first))
            return false;
        // The line after the last beam has the walls that touch what is seen.
        for (int32_t line = sign; line != end; line += sign) {
            if (line < fov->first_read || line > fov->last_read)
                wend_fov_read_lines(fov, sign, line);
            if (fov->beams[0].count == 0)
                break;
            if (!(!is_plain         ? cross_line(fov, line, keeps_ties)
                  : fov->words == 1 ? cross_plain_line(fov, line, true)
                                    : cross_plain_line(fov, line, false)))
                return false;
        }
    }
    return true;
}
