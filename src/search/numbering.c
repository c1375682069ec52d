// An array of sites, and a table to find them by.
#include "search/numbering.h"

uint32_t wend_numbering_find(const wend_numbering *numbering, wend_site site) {
    const wend_pair *pair = table_first(&numbering->table, hash_site(site, 0));
    while (pair && !site_equals(numbering->sites[pair->value - 1], site))
        pair = table_next(&numbering->table, pair);
    return pair ? pair->value - 1 : NO_NODE;
}

uint32_t wend_numbering_add(wend_numbering *numbering, wend_memory *memory, wend_site site) {
    uint32_t number = wend_numbering_find(numbering, site);
    if (number != NO_NODE)
        return number;
    number = numbering->table.count;
    if (!RESERVE(memory, numbering->sites, numbering->capacity, number + 1) ||
        !wend_table_reserve(&numbering->table, memory, 1))
        return NO_NODE;
    numbering->sites[number] = site;
    wend_table_add(&numbering->table, hash_site(site, 0), number + 1);
    return number;
}

void wend_numbering_clear(wend_numbering *numbering) {
    wend_table *table = &numbering->table;
    // After a small query, wiping the room that a large one left would take longer.
    while (table->count > 0 && table->count < table->capacity / 64)
        wend_table_remove(table, hash_site(numbering->sites[table->count - 1], 0), table->count);
    wend_table_clear(table);
}

void wend_numbering_release(wend_numbering *numbering, wend_memory *memory) {
    RELEASE(memory, numbering->sites, numbering->capacity);
    wend_table_release(&numbering->table, memory);
}
