// A hash table from 32-bit keys to values that are not 0. A key may occur many times, so a caller
// with larger keys stores their hashes, and tells the candidates apart by their values.
#ifndef WEND_BASE_TABLE_H
#define WEND_BASE_TABLE_H

#include "base/memory.h"

typedef struct wend_pair {
    uint32_t key, value;
} wend_pair;

/// All zeros is an empty table. The order of its pairs must not show in any result.
typedef struct wend_table {
    wend_pair *pairs;
    uint32_t capacity; ///< 0 or a power of two.
    uint32_t count;
} wend_table;

/// Makes room for `more` additions.
bool wend_table_reserve(wend_table *table, wend_memory *memory, uint32_t more);

/// Room must have been reserved.
void wend_table_add(wend_table *table, uint32_t key, uint32_t value);

/// The pair must be there.
void wend_table_remove(wend_table *table, uint32_t key, uint32_t value);

/// Makes a table hold the same pairs as another.
bool wend_table_copy(wend_table *table, wend_memory *memory, const wend_table *from);

/// Removes all pairs, but keeps the allocated memory.
void wend_table_clear(wend_table *table);

void wend_table_release(wend_table *table, wend_memory *memory);

static inline uint32_t table_home(const wend_table *table, uint32_t key) {
    return (uint32_t)((key * 0x9E3779B97F4A7C15ULL) >> 32) & (table->capacity - 1);
}

static inline wend_pair *table_scan(const wend_table *table, uint32_t key, uint32_t slot) {
    for (;; slot++) {
        wend_pair *pair = &table->pairs[slot & (table->capacity - 1)];
        if (pair->value == 0)
            return NULL;
        if (pair->key == key)
            return pair;
    }
}

/// A pair with this key, or NULL.
static inline wend_pair *table_first(const wend_table *table, uint32_t key) {
    return table->count ? table_scan(table, key, table_home(table, key)) : NULL;
}

/// Another pair with the same key, or NULL.
static inline wend_pair *table_next(const wend_table *table, const wend_pair *pair) {
    return table_scan(table, pair->key, (uint32_t)(pair - table->pairs) + 1);
}

/// Mixes one more word into a hash.
static inline uint32_t hash_in(uint32_t hash, uint32_t word) {
    uint64_t product = (hash ^ (uint64_t)word << 32 ^ 0x5BD1E995U) * 0xD6E8FEB86659FD93ULL;
    return (uint32_t)(((product ^ product >> 32) * 0xD6E8FEB86659FD93ULL) >> 32);
}

#endif
