#include "support/input.h"

#include "support/fuzzer.h"
#include "support/probe.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

#define OPTIONS_HEAD "\n==> options <==\n"

enum { OPTION_BYTES = 4 };

/// Where `text` starts, or the size if it is not there.
static size_t offset_of(span within, const char *text) {
    const size_t length = strlen(text);
    const uint8_t *end = within.bytes + within.size;
    for (const uint8_t *at = within.bytes; (size_t)(end - at) >= length; at++) {
        at = memchr(at, *text, (size_t)(end - at) - length + 1);
        if (!at)
            break;
        if (memcmp(at, text, length) == 0)
            return (size_t)(at - within.bytes);
    }
    return within.size;
}

span first_file(span input) {
    return (span){input.bytes, offset_of(input, "\n==> ")};
}

span named_file(span input, const char *name) {
    char head[80];
    snprintf(head, sizeof head, "\n==> %.60s <==\n", name);
    const size_t start = offset_of(input, head) + strlen(head);
    return start <= input.size ? first_file((span){input.bytes + start, input.size - start})
                               : (span){0};
}

uint8_t *exact_copy(span file) {
    uint8_t *copy = malloc(file.size + !file.size);
    if (!copy)
        abort();
    return memcpy(copy, file.bytes, file.size);
}

static bool serve(void *input, const char *path, const void **bytes, size_t *size) {
    const char *slash = strrchr(path, '/');
    const span file = named_file(*(const span *)input, slash ? slash + 1 : path);
    if (!file.bytes)
        return false;
    *bytes = exact_copy(file);
    *size = file.size;
    return true;
}

static void take_back(void *input, const void *bytes, size_t size) {
    (void)input, (void)size;
    free((void *)bytes);
}

/// The high half of `choice` says which option, and the low half its value.
static void set_option(wend_level_options *options, uint8_t choice) {
    static const wend_named_cost costs[] = {
        {"water", 3}, {"0", 1},     {"1", WEND_IMPASSABLE}, {"empty", 2}, {" ", 1},    {"#", 4},
        {".", 0.5},   {"gid:2", 7}, {"door", 0.001},        {"a", 2},     {"A", 9999}, {"-1", 5}};
    static const char *const names[] = {"Ground", "Collision", "Cellar", "World/Mill"};
    static const double sizes[] = {6, 16, 64, 1e-29, 1e29, 1e300};
    const int value = choice % 16;
    const int which = choice / 16;
    if (which < 3) {
        options->costs = &costs[value % (COUNT_OF(costs) - which)];
        options->cost_count = 1 + which;
    }
    options->tiling = which == 3 ? (wend_tiling)(value % 5) : options->tiling;
    options->wrap_x |= which == 4 && value & 1;
    options->wrap_y |= which == 4 && value & 2;
    options->gray_costs |= which == 5;
    options->flies |= which == 6;
    options->layer = which == 7 ? names[value % 2] : options->layer;
    options->level = which == 8 ? names[2 + value % 2] : options->level;
    options->rules.walks |= which == 9;
    options->rules.size = which == 10 ? value % 4 : options->rules.size;
    options->rules.corners = which == 11 ? value % 3 : options->rules.corners;
    if (which == 12)
        options->frame.cell_size.x = sizes[value % COUNT_OF(sizes)];
    if (which == 13)
        options->frame.origin.x = -sizes[value % COUNT_OF(sizes)];
    options->navmesh |= which == 14;
    options->rules.radius = which == 14 ? 0.3 * (value % 4) : options->rules.radius;
}

wend_level_options options_for(const span *input, wend_error *error) {
    wend_level_options options = {.name = "maps/level.gr",
                                  .allocator = capped_allocator(),
                                  .error = error,
                                  .files = {serve, take_back, (void *)input}};
    const span choices = named_file(*input, "options");
    for (size_t i = 0; i < choices.size && i < OPTION_BYTES; i++)
        set_option(&options, choices.bytes[i]);
    return options;
}

/// Replaces the bytes from `start` to `end` if there is room. Returns the size of the whole.
static size_t splice(uint8_t *bytes, size_t size, size_t room, size_t start, size_t end,
                     span part) {
    if (size - (end - start) + part.size > room)
        return size;
    memmove(bytes + start + part.size, bytes + end, size - end);
    memcpy(bytes + start, part.bytes, part.size);
    return size - (end - start) + part.size;
}

static size_t change_options(uint8_t *bytes, size_t size, size_t room, rng *dice) {
    uint8_t part[sizeof OPTIONS_HEAD + OPTION_BYTES] = OPTIONS_HEAD;
    size_t length = strlen(OPTIONS_HEAD);
    for (int i = roll(dice, OPTION_BYTES); i >= 0; i--)
        part[length++] = (uint8_t)roll(dice, 256);
    return splice(bytes, size, room, offset_of((span){bytes, size}, OPTIONS_HEAD), size,
                  (span){part, length});
}

static size_t change_number(uint8_t *bytes, size_t size, size_t room, rng *dice) {
    static const char *const numbers[] = {
        "0",          "-1",         "2",           "0.5",        "255",
        "257",        "32768",      "65537",       "1e9",        "1073741825",
        "2147483647", "2147483648", "-2147483648", "4294967295", "9223372036854775807",
        "1e18",       "1e154",      "1.7e308",     "-1.7e308",   "1e-9",
        "1e-320",     "1e999",      "nan"};
    const char *number = PICK(dice, numbers);
    size_t start = (size_t)roll(dice, (int)size + 1);
    while (start < size && !isdigit(bytes[start]))
        start++;
    size_t end = start;
    while (start > 0 && isdigit(bytes[start - 1]))
        start--;
    while (end < size && (isdigit(bytes[end]) || bytes[end] == '.'))
        end++;
    return splice(bytes, size, room, start, end, (span){(const uint8_t *)number, strlen(number)});
}

size_t mutate_input(uint8_t *bytes, size_t size, size_t room, rng *dice) {
    return chance(dice, 4)    ? change_options(bytes, size, room, dice)
           : chance(dice, 25) ? change_number(bytes, size, room, dice)
                              : LLVMFuzzerMutate(bytes, size, room);
}
