// Where the units of wend sim have been, kept for its picture as few straight pieces.
#include "trails.h"

#include <math.h>
#include <stdlib.h>

static double distance(wend_vec a, wend_vec b) {
    return hypot(hypot(a.x - b.x, a.y - b.y), a.z - b.z);
}

static bool add_piece(cli_trails *trails, cli_trail *trail, wend_vec from, wend_vec to) {
    if (!trails->ends || trails->count == trails->capacity) {
        if (trails->capacity > INT32_MAX / 4)
            return false;
        const int32_t capacity = 2 * trails->capacity + 256;
        wend_vec *ends = realloc(trails->ends, 2 * (size_t)capacity * sizeof *ends);
        if (!ends)
            return false;
        trails->ends = ends;
        trails->capacity = capacity;
    }
    trails->ends[2 * (size_t)trails->count] = from;
    trails->ends[2 * (size_t)trails->count + 1] = to;
    trail->piece = ++trails->count;
    trail->length = distance(from, to);
    return true;
}

void trail_extend(cli_trails *trails, cli_trail *trail, wend_vec to, double cell) {
    const wend_vec from = trail->at;
    const double step = distance(from, to);
    // A jump is through a link or across a wrapped edge, and leaves no trail.
    const bool jumps = !trail->begun || step > 3 * cell;
    trail->at = to;
    trail->begun = true;
    trail->piece = jumps ? 0 : trail->piece;
    if (jumps || step == 0)
        return;
    wend_vec *ends = trail->piece ? &trails->ends[2 * (size_t)(trail->piece - 1)] : NULL;
    if (ends && trail->length + step - distance(ends[0], to) < 0.01 * cell) {
        ends[1] = to;
        trail->length += step;
    } else {
        trails->failed |= !add_piece(trails, trail, from, to);
    }
}
