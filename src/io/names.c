// Lists of texts.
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

typedef struct sorted_name {
    const char *text;
    size_t index;
} sorted_name;

static int compare_names(const void *first, const void *second) {
    const sorted_name *a = first;
    const sorted_name *b = second;
    const int order = strcmp(a->text, b->text);
    return order ? order : (a->index > b->index) - (a->index < b->index);
}

wend_status wend_names_number_twins(wend_names *names, wend_error *error) {
    const size_t count = names_count(names);
    sorted_name *sorted = calloc(count + 1, sizeof *sorted);
    if (!sorted)
        return wend_io_fail_memory(error);
    for (size_t i = 0; i < count; i++)
        sorted[i] = (sorted_name){wend_names_at(names, (int64_t)i, NULL), i};
    qsort(sorted, count, sizeof *sorted, compare_names);
    wend_buffer texts = {0};
    wend_status status = WEND_OK;
    for (size_t i = 0, number = 1; i < count && status == WEND_OK; i++) {
        const bool goes_on = i + 1 < count && strcmp(sorted[i].text, sorted[i + 1].text) == 0;
        char ending[24] = "";
        if (goes_on || number > 1)
            snprintf(ending, sizeof ending, "#%zu", number);
        number = goes_on ? number + 1 : 1;
        ((wend_named *)(void *)names->items.bytes)[sorted[i].index].text = texts.size;
        status = wend_buffer_append(&texts, sorted[i].text, strlen(sorted[i].text), error);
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
