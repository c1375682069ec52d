// An array of sites, and a table to find them by.
#include "map/coord_set.h"

uint32_t wend_site_set_find(const wend_site_set *set, wend_site site) {
    const wend_pair *pair = table_first(&set->table, hash_site(site, 0));
    while (pair && !site_equals(set->sites[pair->value - 1], site))
        pair = table_next(&set->table, pair);
    return pair ? pair->value - 1 : NO_NODE;
}

uint32_t wend_site_set_add(wend_site_set *set, wend_memory *memory, wend_site site) {
    uint32_t number = wend_site_set_find(set, site);
    if (number != NO_NODE)
        return number;
    number = set->table.count;
    if (!RESERVE(memory, set->sites, set->capacity, number + 1) ||
        !wend_table_reserve(&set->table, memory, 1))
        return NO_NODE;
    set->sites[number] = site;
    wend_table_add(&set->table, hash_site(site, 0), number + 1);
    return number;
}

void wend_site_set_cut(wend_site_set *set, uint32_t count) {
    wend_table *table = &set->table;
    if (count == 0 && table->count > table->capacity / 64)
        wend_table_clear(table);
    while (table->count > count)
        wend_table_remove(table, hash_site(set->sites[table->count - 1], 0), table->count);
}

void wend_site_set_release(wend_site_set *set, wend_memory *memory) {
    RELEASE(memory, set->sites, set->capacity);
    wend_table_release(&set->table, memory);
}
