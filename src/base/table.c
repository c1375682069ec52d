// Linear probing, with no tombstones: a removal closes its gap.
#include "base/table.h"

#include <string.h>

bool wend_table_reserve(wend_table *table, wend_memory *memory, uint32_t more) {
    uint64_t needed = 2 * ((uint64_t)table->count + more);
    if (needed <= table->capacity)
        return true;
    if (needed > 1U << 31)
        return false;
    wend_table grown = {.capacity = 16};
    while (grown.capacity < needed)
        grown.capacity *= 2;
    grown.pairs = wend_memory_take(memory, grown.capacity, sizeof *grown.pairs);
    if (!grown.pairs)
        return false;
    for (uint32_t i = 0; i < table->capacity; i++)
        if (table->pairs[i].value)
            wend_table_add(&grown, table->pairs[i].key, table->pairs[i].value);
    wend_table_release(table, memory);
    *table = grown;
    return true;
}

void wend_table_add(wend_table *table, uint32_t key, uint32_t value) {
    uint32_t slot = table_home(table, key);
    while (table->pairs[slot].value)
        slot = (slot + 1) & (table->capacity - 1);
    table->pairs[slot] = (wend_pair){key, value};
    table->count++;
}

void wend_table_remove(wend_table *table, uint32_t key, uint32_t value) {
    const uint32_t mask = table->capacity - 1;
    wend_pair *pairs = table->pairs;
    uint32_t gap = table_home(table, key);
    while (pairs[gap].key != key || pairs[gap].value != value)
        gap = (gap + 1) & mask;
    for (uint32_t slot = (gap + 1) & mask; pairs[slot].value; slot = (slot + 1) & mask) {
        if (((slot - table_home(table, pairs[slot].key)) & mask) >= ((slot - gap) & mask)) {
            pairs[gap] = pairs[slot];
            gap = slot;
        }
    }
    pairs[gap].value = 0;
    table->count--;
}

void wend_table_clear(wend_table *table) {
    if (table->count > 0)
        memset(table->pairs, 0, table->capacity * sizeof *table->pairs);
    table->count = 0;
}

bool wend_table_copy(wend_table *table, wend_memory *memory, const wend_table *from) {
    wend_table_clear(table);
    if (from->count == 0 || !wend_table_reserve(table, memory, from->count))
        return from->count == 0;
    if (table->capacity == from->capacity) {
        memcpy(table->pairs, from->pairs, from->capacity * sizeof *from->pairs);
        table->count = from->count;
    }
    for (const wend_pair *pair = from->pairs; table->count < from->count; pair++)
        if (pair->value)
            wend_table_add(table, pair->key, pair->value);
    return true;
}

void wend_table_release(wend_table *table, wend_memory *memory) {
    wend_memory_give(memory, table->pairs, table->capacity, sizeof *table->pairs);
    *table = (wend_table){0};
}
