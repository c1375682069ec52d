// A* in a volume as a textbook has it, written with care: a binary heap, a hash map of the nodes
// reached, the 3D octile heuristic, and ties to the larger g. It prunes nothing.
#include "baseline.h"
#include "measure.h"
#include "open_list.h"

#include <stdlib.h>
#include <string.h>

/// The lengths of moves along 0 to 3 axes. They are integers, so that rounding hides no tie.
static const uint64_t lengths[4] = {0, 1000000000, 1414213562, 1732050808};

enum { CUBE = 27, MIDDLE = 13, FIRST_SLOTS = 1 << 12 };

typedef struct node {
    uint64_t g;
    uint32_t cell, parent;
} node;

/// An empty slot has cell 0, which lies in the border.
typedef struct slot {
    uint32_t cell, node;
} slot;

typedef struct move {
    wend_place offset;
    uint32_t stride;
    uint32_t box; ///< The moves whose ends must be open for this one.
    uint64_t length;
} move;

typedef struct textbook {
    uint32_t row, layer;
    uint8_t *open_cells; ///< A bit for each cell, with a border of wall.
    move moves[CUBE];
    /// The arrays keep their memory from one query to the next.
    node *nodes;
    bench_open_list open;
    slot *slots;
    wend_place *path;
    size_t node_capacity, slot_capacity, path_capacity;
    uint32_t node_count, slot_count;
} textbook;

static uint32_t cell_of(const textbook *book, wend_place place) {
    return (uint32_t)(place.z + 1) * book->layer + (uint32_t)(place.y + 1) * book->row +
           (uint32_t)(place.x + 1);
}

static wend_place place_of(const textbook *book, uint32_t cell) {
    return wend_xyz((int32_t)(cell % book->row) - 1, (int32_t)(cell % book->layer / book->row) - 1,
                    (int32_t)(cell / book->layer) - 1);
}

static slot *find_slot(const textbook *book, uint32_t cell) {
    for (uint32_t at = (uint32_t)(cell * 0x9E3779B97F4A7C15U >> 32);; at++) {
        slot *found = &book->slots[at & (book->slot_count - 1)];
        if (found->cell == cell || found->cell == 0)
            return found;
    }
}

/// Each query starts with a small table, so that a short one stays in the cache.
static void rehash(textbook *book, uint32_t slot_count) {
    book->slots = bench_reserve(book->slots, &book->slot_capacity, slot_count, sizeof(slot));
    book->slot_count = slot_count;
    memset(book->slots, 0, slot_count * sizeof(slot));
    for (uint32_t i = 0; i < book->node_count; i++)
        *find_slot(book, book->nodes[i].cell) = (slot){book->nodes[i].cell, i};
}

static void make_room_to_expand(textbook *book) {
    book->nodes =
        bench_reserve(book->nodes, &book->node_capacity, book->node_count + CUBE, sizeof(node));
    bench_open_make_room(&book->open, CUBE);
    if (book->node_count + CUBE > book->slot_count / 2)
        rehash(book, 2 * book->slot_count);
}

static uint64_t octile(int32_t dx, int32_t dy, int32_t dz) {
    uint64_t x = (uint64_t)abs(dx), y = (uint64_t)abs(dy), z = (uint64_t)abs(dz);
    uint64_t least = x < y ? x : y, most = x < y ? y : x;
    least = z < least ? z : least;
    most = z > most ? z : most;
    uint64_t middle = x + y + z - least - most;
    return least * lengths[3] + (middle - least) * lengths[2] + (most - middle) * lengths[1];
}

/// Returns the cell's node, which is new and infinitely far if the query has not reached it yet.
static uint32_t node_at(textbook *book, uint32_t cell) {
    slot *found = find_slot(book, cell);
    if (found->cell == 0) {
        *found = (slot){cell, book->node_count};
        book->nodes[book->node_count++] = (node){.g = UINT64_MAX, .cell = cell};
    }
    return found->node;
}

static void expand(textbook *book, uint32_t parent, wend_place goal) {
    make_room_to_expand(book);
    const node from = book->nodes[parent];
    const wend_place place = place_of(book, from.cell);
    uint32_t blocked = 0;
    for (uint32_t i = 0; i < CUBE; i++) {
        uint32_t cell = from.cell + book->moves[i].stride;
        blocked |= (~(uint32_t)book->open_cells[cell / 8] >> cell % 8 & 1U) << i;
    }
    for (const move *step = book->moves; step < book->moves + CUBE; step++) {
        if (step->box & blocked || step == &book->moves[MIDDLE])
            continue;
        uint32_t next = node_at(book, from.cell + step->stride);
        uint64_t g = from.g + step->length;
        if (g >= book->nodes[next].g)
            continue;
        book->nodes[next].g = g;
        book->nodes[next].parent = parent;
        uint64_t h = octile(place.x + step->offset.x - goal.x, place.y + step->offset.y - goal.y,
                            place.z + step->offset.z - goal.z);
        bench_open_push(&book->open, (bench_open_entry){g + h, g, next});
    }
}

/// The start is node 0.
static void read_path(textbook *book, uint32_t last) {
    size_t count = 1;
    for (uint32_t at = last; at != 0; at = book->nodes[at].parent)
        count++;
    book->path = bench_reserve(book->path, &book->path_capacity, count, sizeof(wend_place));
    for (uint32_t at = last; count > 0; at = book->nodes[at].parent)
        book->path[--count] = place_of(book, book->nodes[at].cell);
}

static double find(void *state, wend_place start, wend_place goal) {
    textbook *book = state;
    book->node_count = book->open.count = 0;
    rehash(book, FIRST_SLOTS);
    make_room_to_expand(book);
    book->nodes[node_at(book, cell_of(book, start))].g = 0;
    bench_open_push(&book->open, (bench_open_entry){0});
    const uint32_t target = cell_of(book, goal);
    while (book->open.count > 0) {
        bench_open_entry best = bench_open_pop(&book->open);
        if (best.g != book->nodes[best.node].g) // A shorter way was pushed since.
            continue;
        if (book->nodes[best.node].cell == target) {
            read_path(book, best.node);
            return (double)best.g / (double)lengths[1];
        }
        expand(book, best.node, goal);
    }
    return -1;
}

static void destroy(void *state) {
    textbook *book = state;
    free(book->open_cells);
    free(book->nodes);
    free(book->open.heap);
    free(book->slots);
    free(book->path);
    free(book);
}

static move make_move(const textbook *book, int32_t index) {
    wend_place offset = wend_xyz(index % 3 - 1, index / 3 % 3 - 1, index / 9 - 1);
    move made = {.offset = offset,
                 .stride = cell_of(book, offset) - cell_of(book, wend_xyz(0, 0, 0)),
                 .length = octile(offset.x, offset.y, offset.z)};
    for (int32_t axes = 0; axes < 8; axes++)
        made.box |= 1U << (MIDDLE + axes % 2 * offset.x + axes / 2 % 2 * 3 * offset.y +
                           axes / 4 * 9 * offset.z);
    return made;
}

bench_baseline bench_textbook_in_volume(const wend_map *volume) {
    const wend_place last = wend_map_bounds(volume).max;
    textbook *book = bench_allocate(1, sizeof *book);
    book->row = (uint32_t)last.x + 3;
    book->layer = book->row * ((uint32_t)last.y + 3);
    book->open_cells = bench_allocate((size_t)book->layer * ((size_t)last.z + 3) / 8 + 1, 1);
    for (wend_place at = {0}; at.z <= last.z; at.z++)
        for (at.y = 0; at.y <= last.y; at.y++)
            for (at.x = 0; at.x <= last.x; at.x++) {
                uint32_t cell = cell_of(book, at);
                if (wend_map_terrain(volume, at) != WEND_WALL)
                    book->open_cells[cell / 8] |= (uint8_t)(1U << cell % 8);
            }
    for (int32_t i = 0; i < CUBE; i++)
        book->moves[i] = make_move(book, i);
    return (bench_baseline){"Textbook A*", book, find, destroy};
}
