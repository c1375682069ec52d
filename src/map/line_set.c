// Filling a line set, and scanning along it.
#include "map/line_set.h"

enum { WORD_KEY_BITS = 10, LINE_KEY_BITS = 15 };

static bool fits_flat_keys(const wend_lattice *lattice) {
    return lattice->size.z == 1 && max_int(lattice->size.x, lattice->size.y) <= 1 << LINE_KEY_BITS;
}

static uint32_t word_key(const wend_line_set *set, uint32_t axis, int32_t line, int32_t word,
                         int32_t layer) {
    if (!set->masks[0])
        return hash_in(hash_in((uint32_t)line, (uint32_t)word), (uint32_t)layer);
    return (axis << LINE_KEY_BITS | (uint32_t)line) << WORD_KEY_BITS | (uint32_t)word;
}

/// The bits of a word for the positions from `first` to `last`, which meet it.
static uint32_t word_span(int32_t word, int32_t first, int32_t last) {
    const int32_t base = word * LINE_WORD_CELLS;
    return UINT32_MAX << max_int(first - base, 0) &
           UINT32_MAX >> max_int(base + LINE_WORD_CELLS - 1 - last, 0);
}

static uint32_t read_word(const wend_line_set *set, uint32_t key) {
    const wend_pair *pair = table_first(&set->words, key);
    return pair ? pair->value : 0;
}

static bool reserve_masks(wend_line_set *set, wend_memory *memory, uint32_t width,
                          uint32_t height) {
    if (set->masks[0])
        return true;
    set->masks[0] = wend_memory_take(memory, (size_t)width + height, sizeof *set->masks[0]);
    if (!set->masks[0])
        return false;
    set->masks[1] = set->masks[0] + height;
    set->line_counts[0] = height;
    set->line_counts[1] = width;
    set->shifts[0] = highest_bit((width - 1) | 63) - 5;
    set->shifts[1] = highest_bit((height - 1) | 63) - 5;
    return true;
}

static void add_line_span(wend_line_set *set, uint32_t axis, int32_t line, int32_t layer,
                          int32_t first, int32_t last) {
    if (set->masks[axis])
        set->masks[axis][line] |= line_mask_span(set->shifts[axis], first, last);
    for (int32_t word = first / LINE_WORD_CELLS; word <= last / LINE_WORD_CELLS; word++) {
        const uint32_t key = word_key(set, axis, line, word, layer);
        wend_pair *pair = table_first(&set->words, key);
        if (pair)
            pair->value |= word_span(word, first, last);
        else
            wend_table_add(&set->words, key, word_span(word, first, last));
    }
}

bool wend_line_set_add(wend_line_set *set, wend_memory *memory, const wend_lattice *lattice,
                       wend_coord_box box) {
    wend_coord_box parts[4];
    const uint32_t count = wend_lattice_clip(lattice, box, parts);
    uint32_t words = 0;
    for (uint32_t i = 0; i < count; i++) {
        const wend_coord sides = coord_box_sides(parts[i]);
        words += (uint32_t)(sides.z * sides.y * (sides.x / LINE_WORD_CELLS + 2) +
                            sides.x * (sides.y / LINE_WORD_CELLS + 2));
    }
    if (!wend_table_reserve(&set->words, memory, words) ||
        (fits_flat_keys(lattice) &&
         !reserve_masks(set, memory, (uint32_t)lattice->size.x, (uint32_t)lattice->size.y)))
        return false;
    for (const wend_coord_box *part = parts; part < parts + count; part++) {
        for (int32_t z = part->min.z; z <= part->max.z; z++)
            for (int32_t y = part->min.y; y <= part->max.y; y++)
                add_line_span(set, 0, y, z, part->min.x, part->max.x);
        for (int32_t x = part->min.x; set->masks[1] && x <= part->max.x; x++)
            add_line_span(set, 1, x, 0, part->min.y, part->max.y);
    }
    return true;
}

bool wend_line_set_copy(wend_line_set *set, wend_memory *memory, const wend_line_set *from) {
    wend_line_set_clear(set);
    if ((from->masks[0] &&
         !reserve_masks(set, memory, from->line_counts[1], from->line_counts[0])) ||
        !wend_table_copy(&set->words, memory, &from->words))
        return false;
    if (from->masks[0])
        memcpy(set->masks[0], from->masks[0],
               ((size_t)from->line_counts[0] + from->line_counts[1]) * sizeof *set->masks[0]);
    return true;
}

void wend_line_set_clear(wend_line_set *set) {
    if (set->words.count == 0)
        return;
    for (uint32_t i = 0; set->masks[0] && i < set->words.capacity; i++) {
        const uint32_t line = set->words.pairs[i].key >> WORD_KEY_BITS;
        if (set->words.pairs[i].value)
            set->masks[line >> LINE_KEY_BITS][line % (1U << LINE_KEY_BITS)] = 0;
    }
    wend_table_clear(&set->words);
}

void wend_line_set_release(wend_line_set *set, wend_memory *memory) {
    wend_table_release(&set->words, memory);
    RELEASE(memory, set->masks[0], (size_t)set->line_counts[0] + set->line_counts[1]);
}

bool wend_line_set_meets(const wend_line_set *set, wend_coord_box box) {
    const int32_t first = box.min.x;
    const int32_t last = box.max.x;
    for (int32_t z = box.min.z; z <= box.max.z; z++) {
        for (int32_t y = box.min.y; y <= box.max.y; y++) {
            if (set->masks[0] && !(set->masks[0][y] & line_mask_span(set->shifts[0], first, last)))
                continue;
            for (int32_t word = first / LINE_WORD_CELLS; word <= last / LINE_WORD_CELLS; word++)
                if (read_word(set, word_key(set, 0, y, word, z)) & word_span(word, first, last))
                    return true;
        }
    }
    return false;
}

int32_t wend_line_set_scan(const wend_line_set *set, wend_coord2 from, uint32_t direction,
                           int32_t most) {
    const uint32_t axis = direction & 2U ? 0 : 1;
    const int32_t line = axis ? from.x : from.y;
    const int32_t at = axis ? from.y : from.x;
    const bool forward = direction == WEND_EAST || direction == WEND_SOUTH;
    const uint32_t shift = set->shifts[axis];
    int32_t first = forward ? at + 1 : at - most;
    int32_t last = forward ? at + most : at - 1;
    for (uint64_t mask;
         first <= last && (mask = set->masks[axis][line] & line_mask_span(shift, first, last));) {
        const int32_t position =
            forward ? max_int(first, (int32_t)(lowest_bit(mask) << shift))
                    : min_int(last, (int32_t)((highest_bit(mask) + 1) << shift) - 1);
        const int32_t word = position / LINE_WORD_CELLS;
        const int32_t base = word * LINE_WORD_CELLS;
        const uint32_t bits =
            read_word(set, word_key(set, axis, line, word, 0)) & word_span(word, first, last);
        if (bits)
            return abs(base + (int32_t)(forward ? lowest_bit(bits) : highest_bit(bits)) - at);
        first = forward ? base + LINE_WORD_CELLS : first;
        last = forward ? last : base - 1;
    }
    return 0;
}
