// Numbering the corners, and finding those that a cell leads to.
#include "index/labels/corners.h"

static size_t word_count(const wend_corner_set *set) {
    return set->snapshot->count / 32 + 1;
}

static bool measure_clearances(wend_corner_set *set, wend_memory *memory) {
    set->clearances = wend_memory_take(memory, set->count + 1, sizeof *set->clearances);
    if (!set->clearances)
        return false;
    const wend_moves *moves = &set->snapshot->moves;
    for (uint32_t corner = 0; corner < set->count; corner++) {
        const uint32_t cell = layout_cell(&moves->layout, corners_coord2(set, corner));
        for (uint32_t i = 0; i < set->sweeps.count; i++) {
            const wend_sweep_plane *plane = &set->sweeps.planes[i];
            if (moves->legal[cell] >> plane->direction & 1U)
                set->clearances[corner].steps[i] =
                    (uint16_t)sweep_plane_scan(plane, sweep_plane_position(plane, cell));
        }
    }
    return true;
}

bool wend_corners_find(wend_corner_set *set, const wend_snapshot *snapshot,
                       const wend_jump_rows *rows, wend_memory *memory) {
    const wend_moves *moves = &snapshot->moves;
    set->snapshot = snapshot;
    set->words = wend_memory_take(memory, word_count(set), sizeof *set->words);
    if (!set->words || !wend_jump_rows_init(&set->rows, &moves->layout, memory))
        return false;
    if (rows)
        wend_jump_rows_copy(&set->rows, rows, &moves->layout);
    else
        wend_jump_rows_rebuild(&set->rows, moves);
    for (uint32_t cell = 0; cell < snapshot->count; cell += 8) {
        const uint64_t legal = load_bytes(moves->legal + cell);
        for (uint32_t i = 0; legal != 0 && legal != UINT64_MAX && i < 8; i++)
            set->words[cell / 32].bits |= (uint32_t)(set->rows.forced[moves->legal[cell + i]] != 0)
                                          << (cell % 32 + i);
    }
    for (size_t i = 0; i < word_count(set); i++) {
        set->words[i].before = set->count;
        set->count += count_bits(set->words[i].bits);
    }
    set->xys = wend_memory_take(memory, set->count + 1, sizeof *set->xys);
    for (uint32_t i = 0, corner = 0; set->xys && i < word_count(set); i++) {
        for (uint32_t bits = set->words[i].bits; bits; bits &= bits - 1) {
            const wend_coord2 xy = layout_coord2(&moves->layout, 32 * i + lowest_bit(bits));
            set->xys[corner++] = (wend_corner_coord2){(uint16_t)xy.x, (uint16_t)xy.y};
        }
    }
    return set->xys && wend_sweep_rows_build(&set->sweeps, &set->rows, moves, memory) &&
           measure_clearances(set, memory);
}

void wend_corners_release(wend_corner_set *set, wend_memory *memory) {
    if (!set->snapshot)
        return;
    wend_jump_rows_release(&set->rows, &set->snapshot->moves.layout, memory);
    wend_sweep_rows_release(&set->sweeps, memory);
    RELEASE(memory, set->clearances, set->count + 1);
    RELEASE(memory, set->words, word_count(set));
    RELEASE(memory, set->xys, set->count + 1);
    set->snapshot = NULL;
}

bool wend_subgoal_scan_reserve(wend_subgoal_scan *subgoal_scan, const wend_corner_set *set,
                               wend_memory *memory) {
    // Each step of a sweep casts two rays, and no more than two sweeps cross any column.
    const uint32_t most = 4 * (uint32_t)set->snapshot->moves.layout.width + 8;
    // Each sweep may itself end on a corner.
    return RESERVE(memory, subgoal_scan->reachable_subgoals, subgoal_scan->capacity, most + 5) &&
           RESERVE(memory, subgoal_scan->rays, subgoal_scan->ray_capacity, most);
}

void wend_subgoal_scan_release(wend_subgoal_scan *subgoal_scan, wend_memory *memory) {
    RELEASE(memory, subgoal_scan->reachable_subgoals, subgoal_scan->capacity);
    RELEASE(memory, subgoal_scan->rays, subgoal_scan->ray_capacity);
}

// A ray reads three tables, each at a place that the one before gives. So a scan takes all its rays
// through one table at a time, and their cache misses overlap.

typedef struct scanner {
    const wend_corner_set *set;
    const wend_jump_rows *rows;
    const wend_sweep_rows *sweeps;
    wend_subgoal_scan *subgoal_scan;
    uint32_t cell;
    uint32_t ray_count;
} scanner;

/// Lists the rays of the first `count` cells of a sweep that begins at `position` in its plane.
WEND_INLINE void list_rays(scanner *scan, uint32_t plane_index, uint32_t position, uint32_t count) {
    const wend_jump_rows *rows = scan->rows;
    const wend_sweep_plane *plane = &scan->sweeps->planes[plane_index];
    const wend_sweep_side *sides = scan->sweeps->sides + 2 * (size_t)plane_index;
    const uint32_t origins[2] = {
        jump_rows_position(rows, sides[0].direction, scan->subgoal_scan->from),
        jump_rows_position(rows, sides[1].direction, scan->subgoal_scan->from)};
    wend_ray *next = scan->subgoal_scan->rays + scan->ray_count;
    for (uint32_t first = 0; first < count; first += BITS_A_READ / 2) {
        const uint64_t mask = (1ULL << min_uint(2 * (count - first), BITS_A_READ)) - 1;
        for (uint64_t bits = read_bits(plane->rays, 2 * (position + first)) & mask; bits;
             bits &= bits - 1, next++) {
            const uint32_t step = first + lowest_bit(bits) / 2;
            const uint32_t side = lowest_bit(bits) % 2;
            next->position = origins[side] + step * sides[side].position_step;
            next->sweep_steps = (uint16_t)step;
            next->side = 2 * plane_index + side;
            WEND_PREFETCH(rows->stops + next->position / 8);
        }
    }
    scan->ray_count = (uint32_t)(next - scan->subgoal_scan->rays);
}

/// Finds how far a sweep goes and lists its rays. If it ends on a corner, that is a reachable
/// subgoal.
WEND_INLINE void scan_sweep(scanner *scan, uint32_t plane_index, uint32_t position) {
    const wend_snapshot *snapshot = scan->set->snapshot;
    const uint8_t *legal = snapshot->moves.legal;
    const wend_sweep_plane *plane = &scan->sweeps->planes[plane_index];
    const uint32_t direction = plane->direction;
    wend_subgoal_scan *subgoal_scan = scan->subgoal_scan;
    uint32_t count = distance_to_bit(plane->stops, position);
    bool turns = false;
    if (plane->has_turns && legal[scan->cell] >> direction & 1U) {
        count = sweep_plane_scan(plane, position);
        const uint32_t end = scan->cell + count * (uint32_t)scan->rows->ways[direction].step;
        turns = scan->rows->forced[legal[end]] >> direction & 1U;
        if (turns)
            subgoal_scan->reachable_subgoals[subgoal_scan->count++] =
                (wend_reachable_subgoal){(uint64_t)count * snapshot->length[direction % 2],
                                         corners_number(scan->set, end), ANY_ARRIVAL};
    }
    subgoal_scan->swept[direction] = (int32_t)count;
    list_rays(scan, plane_index, position, count + !turns);
}

/// Finds each ray's length and corner.
WEND_INLINE void cast_rays(const scanner *scan) {
    wend_ray *const rays = scan->subgoal_scan->rays;
    wend_ray *const end = rays + scan->ray_count;
    for (wend_ray *ray = rays; ray < end; ray++) {
        const wend_sweep_side *side = &scan->sweeps->sides[ray->side];
        const uint32_t steps = distance_to_bit(scan->rows->stops, ray->position + 1) + 1;
        const uint32_t cell =
            scan->cell + ray->sweep_steps * side->sweep_step + steps * side->ray_step;
        ray->steps = (uint16_t)steps;
        ray->corner = cell;
        WEND_PREFETCH(&scan->set->words[cell / 32]);
    }
    for (wend_ray *ray = rays; ray < end; ray++) {
        ray->corner = corners_number(scan->set, ray->corner);
        WEND_PREFETCH(&scan->set->clearances[ray->corner]);
    }
}

/// Makes a reachable subgoal of each ray that is not in a *shadow*: a line that runs beside the
/// sweep from a corner that an earlier ray met. A ray that crosses it finds nothing that the corner
/// does not lead to as cheaply.
WEND_INLINE void keep_unshadowed_rays(const scanner *scan) {
    const wend_snapshot *snapshot = scan->set->snapshot;
    const uint64_t step_length = snapshot->length[snapshot->moves.allowed == ALL_MOVES];
    wend_subgoal_scan *subgoal_scan = scan->subgoal_scan;
    wend_reachable_subgoal *next = subgoal_scan->reachable_subgoals + subgoal_scan->count;
    uint32_t shadow_offsets[8] = {0};
    uint32_t shadow_ends[8] = {0};
    for (const wend_ray *ray = subgoal_scan->rays, *end = ray + scan->ray_count; ray < end; ray++) {
        const uint32_t side = ray->side;
        const uint32_t step = ray->sweep_steps;
        const uint32_t reach = step + 1 + scan->set->clearances[ray->corner].steps[side / 2];
        const uint32_t is_new = (ray->steps < shadow_offsets[side]) | (step >= shadow_ends[side]);
        shadow_offsets[side] ^= (shadow_offsets[side] ^ ray->steps) & (0U - is_new);
        shadow_ends[side] ^= (shadow_ends[side] ^ reach) & (0U - is_new);
        *next = (wend_reachable_subgoal){step * step_length + (uint64_t)ray->steps * LENGTH_ONE,
                                         ray->corner, scan->sweeps->sides[side].direction / 2};
        // A ray from the start is to the right of one sweep, and counts as the next one's left.
        next += is_new & (step > 0 || side % 2 == 0);
    }
    subgoal_scan->count = (uint32_t)(next - subgoal_scan->reachable_subgoals);
}

void wend_corners_scan(const wend_corner_set *set, const wend_jump_rows *rows,
                       const wend_sweep_rows *sweeps, wend_coord2 from,
                       wend_subgoal_scan *subgoal_scan) {
    scanner scan = {
        set, rows, sweeps, subgoal_scan, layout_cell(&set->snapshot->moves.layout, from), 0};
    uint32_t positions[4];
    for (uint32_t i = 0; i < sweeps->count; i++) {
        positions[i] = sweep_plane_position(&sweeps->planes[i], scan.cell);
        sweep_plane_prefetch(&sweeps->planes[i], positions[i]);
    }
    subgoal_scan->from = from;
    subgoal_scan->count = 0;
    memset(subgoal_scan->swept, 0, sizeof subgoal_scan->swept);
    for (uint32_t i = 0; i < sweeps->count; i++)
        scan_sweep(&scan, i, positions[i]);
    cast_rays(&scan);
    keep_unshadowed_rays(&scan);
}
