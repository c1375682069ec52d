// Stores a level's named places, layers and notes, and numbers the names that repeat.
#include "io/names.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

wend_status wend_names_add(wend_names *names, const char *text, wend_place place, int64_t count,
                           wend_error *error) {
    const wend_named item = {names->texts.size, place, count};
    const wend_status status = wend_buffer_append(&names->texts, text, strlen(text) + 1, error);
    return status == WEND_OK ? wend_buffer_append(&names->items, &item, sizeof item, error)
                             : status;
}

const char *wend_names_at(const wend_names *names, int64_t index, wend_named *item) {
    if (index < 0 || (uint64_t)index >= names_count(names))
        return NULL;
    const wend_named *found = (const wend_named *)(const void *)names->items.bytes + index;
    if (item)
        *item = *found;
    return names->texts.bytes + found->text;
}

static int compare_starts(const void *start, const void *item) {
    const size_t wanted = *(const size_t *)start;
    const size_t own = ((const wend_named *)item)->text;
    return (wanted > own) - (wanted < own);
}

int64_t wend_names_find(const wend_names *names, const char *text) {
    const wend_named *items = (const void *)names->items.bytes;
    const size_t count = names_count(names);
    const size_t start = (uintptr_t)text - (uintptr_t)names->texts.bytes;
    const wend_named *own =
        count ? bsearch(&start, items, count, sizeof *items, compare_starts) : NULL;
    if (own)
        return own - items;
    for (size_t i = 0; i < count; i++)
        if (strcmp(names->texts.bytes + items[i].text, text) == 0)
            return (int64_t)i;
    return -1;
}

typedef struct sorted_name {
    const char *text;
    size_t index;
    size_t suffix; ///< The number, or 0, of the item at this position in the unsorted list.
} sorted_name;

static int compare_names(const void *first, const void *second) {
    const sorted_name *a = first;
    const sorted_name *b = second;
    const int order = strcmp(a->text, b->text);
    return order ? order : (a->index > b->index) - (a->index < b->index);
}

wend_status wend_names_number_duplicates(wend_names *names, wend_error *error) {
    const size_t count = names_count(names);
    sorted_name *sorted = calloc(count + 1, sizeof *sorted);
    if (!sorted)
        return wend_io_fail_memory(error);
    for (size_t i = 0; i < count; i++)
        sorted[i] = (sorted_name){wend_names_at(names, (int64_t)i, NULL), i, 0};
    qsort(sorted, count, sizeof *sorted, compare_names);
    for (size_t i = 0, number = 1; i < count; i++) {
        const bool goes_on = i + 1 < count && strcmp(sorted[i].text, sorted[i + 1].text) == 0;
        sorted[sorted[i].index].suffix = goes_on || number > 1 ? number : 0;
        number = goes_on ? number + 1 : 1;
    }
    // The texts stay in the items' order, which wend_names_find() relies on.
    wend_named *items = (void *)names->items.bytes;
    wend_buffer texts = {0};
    wend_status status = WEND_OK;
    for (size_t i = 0; i < count && status == WEND_OK; i++) {
        const char *text = names->texts.bytes + items[i].text;
        char ending[24] = "";
        if (sorted[i].suffix)
            snprintf(ending, sizeof ending, "#%zu", sorted[i].suffix);
        items[i].text = texts.size;
        status = wend_buffer_append(&texts, text, strlen(text), error);
        if (status == WEND_OK)
            status = wend_buffer_append(&texts, ending, strlen(ending) + 1, error);
    }
    free(sorted);
    wend_buffer_release(&names->texts);
    names->texts = texts;
    if (status != WEND_OK)
        wend_names_release(names);
    return status;
}

void wend_names_release(wend_names *names) {
    wend_buffer_release(&names->items);
    wend_buffer_release(&names->texts);
    *names = (wend_names){0};
}
