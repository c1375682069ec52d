// Basic Theta*, after Nash, Daniel, Koenig and Felner, "Theta*: Any-Angle Path Planning on Grids"
// (2007), between the middles of cells. It is the yardstick for the length of a smoothed path.
#include "baseline.h"
#include "measure.h"
#include "open_list.h"

#include <math.h>
#include <stdlib.h>

/// Lengths are integers, with this many to a cell.
static const double unit = 1e9;

typedef struct node {
    uint64_t g;
    int32_t parent;
    /// The last query that reached it, and the last that expanded it.
    uint32_t reached, closed;
} node;

typedef struct theta {
    int32_t row;
    bool *walls; ///< With a border of wall.
    node *nodes;
    bench_open_list open;
    uint32_t query;
} theta;

static int32_t cell_of(const theta *search, wend_place place) {
    return (place.y + 1) * search->row + place.x + 1;
}

static uint64_t distance(const theta *search, int32_t a, int32_t b) {
    const int32_t dx = a % search->row - b % search->row, dy = a / search->row - b / search->row;
    return (uint64_t)(unit * sqrt((double)dx * dx + (double)dy * dy));
}

static bool sees(const theta *search, int32_t from, int32_t to) {
    const int32_t row = search->row, dx = to % row - from % row, dy = to / row - from / row;
    const int32_t across = dx < 0 ? -1 : 1, down = dy < 0 ? -row : row;
    // Above 0 the line next crosses into another column, below 0 another row, and at 0 both.
    int32_t lead = abs(dx) - abs(dy);
    for (int32_t at = from; at != to;) {
        if (lead == 0 && (search->walls[at + across] || search->walls[at + down]))
            return false;
        const bool new_column = lead >= 0, new_row = lead <= 0;
        at += new_column * across + new_row * down;
        lead += 2 * (new_row * abs(dx) - new_column * abs(dy));
        if (search->walls[at])
            return false;
    }
    return true;
}

/// Offers `cell` a line from `parent`. Returns false if that would be shorter, but meets a wall.
static bool offer(theta *search, int32_t parent, int32_t cell, int32_t goal) {
    node *next = &search->nodes[cell];
    const uint64_t g = search->nodes[parent].g + distance(search, parent, cell);
    if (next->reached == search->query && g >= next->g)
        return true;
    if (!sees(search, parent, cell))
        return false;
    *next = (node){.g = g, .parent = parent, .reached = search->query};
    bench_open_make_room(&search->open, 1);
    bench_open_push(&search->open,
                    (bench_open_entry){g + distance(search, cell, goal), g, (uint32_t)cell});
    return true;
}

static void expand(theta *search, int32_t cell, int32_t goal) {
    search->nodes[cell].closed = search->query;
    for (int32_t i = 0; i < 9; i++) {
        const int32_t next = cell + (i / 3 - 1) * search->row + i % 3 - 1;
        if (search->nodes[next].closed == search->query || !sees(search, cell, next))
            continue;
        if (!offer(search, search->nodes[cell].parent, next, goal))
            offer(search, cell, next, goal);
    }
}

static double find(void *state, wend_place start, wend_place goal) {
    theta *search = state;
    const int32_t first = cell_of(search, start), last = cell_of(search, goal);
    search->query++;
    search->open.count = 0;
    search->nodes[first].g = 0;
    offer(search, first, first, last);
    while (search->open.count > 0) {
        const int32_t cell = (int32_t)bench_open_pop(&search->open).node;
        if (cell == last)
            return (double)search->nodes[cell].g / unit;
        if (search->nodes[cell].closed != search->query)
            expand(search, cell, last);
    }
    return -1;
}

static void destroy(void *state) {
    theta *search = state;
    free(search->walls);
    free(search->nodes);
    free(search->open.heap);
    free(search);
}

bench_baseline bench_theta_on_grid(const wend_map *grid) {
    const wend_place last = wend_map_bounds(grid).max;
    const wend_mover *mover = wend_map_default_mover(grid);
    theta *search = bench_allocate(1, sizeof *search);
    search->row = last.x + 3;
    const int32_t cells = search->row * (last.y + 3);
    search->walls = bench_allocate((size_t)cells, sizeof *search->walls);
    search->nodes = bench_allocate((size_t)cells, sizeof *search->nodes);
    for (int32_t cell = 0; cell < cells; cell++) {
        wend_place place = wend_xy(cell % search->row - 1, cell / search->row - 1);
        search->walls[cell] = wend_mover_cell_cost(mover, place) == WEND_IMPASSABLE;
    }
    return (bench_baseline){"Theta*", search, find, destroy};
}

bool bench_theta_sees(const bench_baseline *baseline, wend_place from, wend_place to) {
    const theta *search = baseline->state;
    return sees(search, cell_of(search, from), cell_of(search, to));
}
