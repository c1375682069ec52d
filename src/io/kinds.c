// Assigns kinds to edges and links. A number is used as the kind itself. Names get kinds from 255
// down, to avoid the numbers.
#include "io/kinds.h"

#include "io/base/text.h"

#include <string.h>

int32_t wend_kinds_index(const wend_kinds *kinds, const char *name) {
    for (int32_t kind = KINDS_SIZE - 1; kind > 0; kind--)
        if (kinds_has(kinds, kind) && wend_text_same_name(kinds->names[kind], name))
            return kind;
    return -1;
}

void wend_kinds_reserve(wend_kinds *kinds, wend_kind kind, const char *name) {
    snprintf(kinds->names[kind], LEGEND_NAME_SIZE, "%s", name);
}

static wend_status use_number(wend_kinds *kinds, double number, wend_kind *kind,
                              wend_error *error) {
    if (number < 0 || number >= KINDS_SIZE || number != floor(number))
        return wend_io_fail(error, WEND_ERROR_FORMAT,
                            "a kind is a name or a whole number from 0 to 255, not %g", number);
    char name[LEGEND_NAME_SIZE] = {0};
    *kind = (wend_kind)number;
    snprintf(name, sizeof name, "%d", *kind);
    if (kinds_has(kinds, *kind) && strcmp(kinds->names[*kind], name) != 0)
        return wend_io_fail(error, WEND_ERROR_FORMAT,
                            "kind %d stands for '%s' already; use lower numbers, or only names",
                            *kind, kinds->names[*kind]);
    memcpy(kinds->names[*kind], name, sizeof name);
    kinds->uses[*kind] += *kind != 0;
    return WEND_OK;
}

wend_status wend_kinds_use(wend_kinds *kinds, const char *name, wend_kind *kind,
                           wend_error *error) {
    const char *rest = name;
    double number = 0;
    if (!*name || (wend_text_number(&rest, &number) && !*rest))
        return use_number(kinds, number, kind, error);
    if (wend_text_check_name(name, error) != WEND_OK)
        return WEND_ERROR_FORMAT;
    if (strlen(name) >= LEGEND_NAME_SIZE)
        return wend_io_fail(error, WEND_ERROR_LIMIT, "a kind's name has at most %d bytes",
                            LEGEND_NAME_SIZE - 1);
    int32_t index = wend_kinds_index(kinds, name);
    if (index < 0) {
        index = KINDS_SIZE - 1;
        while (kinds_has(kinds, index))
            index--;
        if (index == 0)
            return wend_io_fail(error, WEND_ERROR_LIMIT, "a level has at most 255 kinds");
        memcpy(kinds->names[index], name, strlen(name) + 1);
    }
    kinds->uses[index]++;
    *kind = (wend_kind)index;
    return WEND_OK;
}

void wend_kinds_apply(const wend_kinds *kinds, const wend_legend *legend, wend_map *map) {
    for (int32_t kind = 1; kind < KINDS_SIZE; kind++) {
        int32_t entry = kinds_has(kinds, kind) ? wend_legend_index(legend, kinds->names[kind]) : -1;
        // Floor and wall are in every legend, whether or not the caller gave them a cost.
        if (entry > WEND_WALL)
            wend_mover_set_kind_cost(wend_map_default_mover(map), (wend_kind)kind,
                                     legend->entries[entry].cost);
    }
}
