// An array of places, and a table to find them by.
#include "map/coord_set.h"

uint32_t wend_coord_set_find(const wend_coord_set *set, wend_coord coord) {
    const wend_pair *pair = table_first(&set->table, hash_coord(coord, 0));
    while (pair && !coord_equals(set->coords[pair->value - 1], coord))
        pair = table_next(&set->table, pair);
    return pair ? pair->value - 1 : NO_NODE;
}

uint32_t wend_coord_set_add(wend_coord_set *set, wend_memory *memory, wend_coord coord) {
    uint32_t number = wend_coord_set_find(set, coord);
    if (number != NO_NODE)
        return number;
    number = set->table.count;
    if (!RESERVE(memory, set->coords, set->capacity, number + 1) ||
        !wend_table_reserve(&set->table, memory, 1))
        return NO_NODE;
    set->coords[number] = coord;
    wend_table_add(&set->table, hash_coord(coord, 0), number + 1);
    return number;
}

void wend_coord_set_remove(wend_coord_set *set, uint32_t number) {
    const uint32_t last = set->table.count - 1;
    wend_table_remove(&set->table, hash_coord(set->coords[last], 0), last + 1);
    if (number == last)
        return;
    wend_table_remove(&set->table, hash_coord(set->coords[number], 0), number + 1);
    set->coords[number] = set->coords[last];
    wend_table_add(&set->table, hash_coord(set->coords[number], 0), number + 1);
}

void wend_coord_set_cut(wend_coord_set *set, uint32_t count) {
    wend_table *table = &set->table;
    if (count == 0 && table->count > table->capacity / 64)
        wend_table_clear(table);
    while (table->count > count)
        wend_table_remove(table, hash_coord(set->coords[table->count - 1], 0), table->count);
}

void wend_coord_set_release(wend_coord_set *set, wend_memory *memory) {
    RELEASE(memory, set->coords, set->capacity);
    wend_table_release(&set->table, memory);
}
