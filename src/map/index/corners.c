// Numbering the corners, and finding those that a cell leads to.
#include "map/index/corners.h"

static size_t word_count(const wend_corner_set *set) {
    return set->baseline->count / 32 + 1;
}

bool wend_corners_find(wend_corner_set *set, const wend_baseline *baseline,
                       const wend_jump_rows *rows, wend_memory *memory) {
    const wend_moves *moves = &baseline->moves;
    set->baseline = baseline;
    set->words = wend_memory_take(memory, word_count(set), sizeof *set->words);
    if (!set->words || !wend_jump_rows_init(&set->rows, &moves->layout, memory))
        return false;
    if (rows)
        wend_jump_rows_copy(&set->rows, rows, &moves->layout);
    else
        wend_jump_rows_rebuild(&set->rows, moves);
    for (uint32_t cell = 0; cell < baseline->count; cell += 8) {
        const uint64_t legal = load_bytes(moves->legal + cell);
        for (uint32_t i = 0; legal != 0 && legal != UINT64_MAX && i < 8; i++)
            set->words[cell / 32].bits |= (uint32_t)(set->rows.forced[moves->legal[cell + i]] != 0)
                                          << (cell % 32 + i);
    }
    for (size_t i = 0; i < word_count(set); i++) {
        set->words[i].before = set->count;
        set->count += count_bits(set->words[i].bits);
    }
    set->spots = wend_memory_take(memory, set->count + 1, sizeof *set->spots);
    for (uint32_t i = 0, corner = 0; set->spots && i < word_count(set); i++) {
        for (uint32_t bits = set->words[i].bits; bits; bits &= bits - 1) {
            const wend_spot spot = layout_spot(&moves->layout, 32 * i + lowest_bit(bits));
            set->spots[corner++] = (wend_corner_spot){(uint16_t)spot.x, (uint16_t)spot.y};
        }
    }
    return set->spots != NULL;
}

void wend_corners_release(wend_corner_set *set, wend_memory *memory) {
    if (!set->baseline)
        return;
    wend_jump_rows_release(&set->rows, &set->baseline->moves.layout, memory);
    RELEASE(memory, set->words, word_count(set));
    RELEASE(memory, set->spots, set->count + 1);
    set->baseline = NULL;
}

bool wend_outlook_reserve(wend_outlook *outlook, const wend_corner_set *set, wend_memory *memory) {
    // Each step of a sweep casts two rays, and no more than two sweeps cross any column.
    const uint32_t most = 4 * (uint32_t)set->baseline->moves.layout.width + 8;
    return RESERVE(memory, outlook->sightings, outlook->capacity,
                   2 * min_uint(most, set->count) + 1);
}

/// A line beside a sweep, from a corner that one of its rays met. A later ray that crosses it finds
/// nothing that the corner does not lead to as cheaply.
typedef struct shadow {
    uint32_t cell;  ///< How far it is known to run.
    int32_t step;   ///< The sweep's step that is level with that.
    int32_t offset; ///< From the sweep.
} shadow;

/// Until the scan ends, a sighting's `corner` is its cell.
typedef struct scanner {
    const wend_jump_rows *rows;
    const uint8_t *legal;
    wend_sighting *next;
} scanner;

WEND_INLINE void sight_along(scanner *scan, const wend_jump_way *sweep, int32_t step,
                             wend_spot spot, wend_sighting from, uint32_t d, shadow *cover) {
    const int32_t count = jump_rows_scan(scan->rows, d, spot);
    if (count >= cover->offset) {
        for (; cover->step < step && scan->legal[cover->cell] & sweep->bit; cover->step++)
            cover->cell += (uint32_t)sweep->step;
        if (cover->step == step)
            return;
    }
    *cover = (shadow){from.corner + (uint32_t)(scan->rows->ways[d].step * count), step, count};
    *scan->next++ = (wend_sighting){from.length + (uint64_t)count * LENGTH_ONE, cover->cell};
}

/// Returns how many steps it took.
WEND_INLINE int32_t scan_sweep(scanner *scan, wend_spot from, wend_sighting here, uint32_t d,
                               uint64_t length, const shadow first[8]) {
    const wend_jump_way way = scan->rows->ways[d];
    const uint32_t sides[2] = {lowest_bit(way.sides), highest_bit(way.sides)};
    shadow covers[2] = {first[sides[0]], first[sides[1]]};
    int32_t count = 0;
    for (uint32_t flag = way.bit; flag & way.bit;) {
        do {
            here.corner += (uint32_t)way.step;
            count++;
            flag = scan->rows->flags[here.corner] & (way.sides | way.bit);
        } while (flag == way.bit);
        here.length = (uint64_t)count * length;
        if (!(flag & way.bit) && scan->rows->forced[scan->legal[here.corner]] & way.bit) {
            *scan->next++ = here;
            break;
        }
        for (uint32_t i = 0; i < 2; i++)
            if (flag >> sides[i] & 1U)
                sight_along(scan, &way, count, spot_walk(from, d, count), here, sides[i],
                            &covers[i]);
    }
    return count;
}

void wend_corners_scan(const wend_corner_set *set, const wend_jump_rows *rows, wend_spot from,
                       wend_outlook *outlook) {
    const wend_moves *moves = &set->baseline->moves;
    const uint64_t length = set->baseline->length[moves->allowed == ALL_MOVES];
    const wend_sighting start = {0, layout_cell(&moves->layout, from)};
    scanner scan = {rows, moves->legal, outlook->sightings};
    shadow first[8];
    for (uint32_t d = 0; d < 8; d += 2) {
        first[d] = (shadow){0, 0, INT32_MAX};
        if ((rows->flags[start.corner] & rows->rays) >> d & 1U)
            sight_along(&scan, &rows->ways[d], 0, from, start, d, &first[d]);
    }
    outlook->from = from;
    memset(outlook->swept, 0, sizeof outlook->swept);
    for (uint32_t sweeps = moves->legal[start.corner] & moves->allowed & ~rows->rays; sweeps;
         sweeps &= sweeps - 1)
        outlook->swept[lowest_bit(sweeps)] =
            scan_sweep(&scan, from, start, lowest_bit(sweeps), length, first);
    outlook->count = (uint32_t)(scan.next - outlook->sightings);
    for (wend_sighting *seen = outlook->sightings; seen < scan.next; seen++)
        seen->corner = corners_number(set, seen->corner);
}
