// The start and goal pairs of a scenario for many units. Such files may lack a version line, and
// their lengths mean nothing.
#include "cli.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

/// The map's name may hold spaces, so the four coordinates are counted from the end.
static bool parse_pair(const char *line, wend_trial *pair) {
    enum { WORDS = 9, TAIL = 5 };
    const char *last[TAIL] = {0};
    size_t words = 0;
    for (; *line; line += strspn(line, " \t")) {
        last[words++ % TAIL] = line;
        line += strcspn(line, " \t");
    }
    if (words < WORDS)
        return false;
    int32_t *const numbers[] = {&pair->start.x, &pair->start.y, &pair->goal.x, &pair->goal.y};
    for (size_t i = 0; i < TAIL - 1; i++) {
        char *end = NULL;
        const long long number = strtoll(last[(words + i) % TAIL], &end, 10);
        if ((*end != ' ' && *end != '\t') || number < INT32_MIN || number > INT32_MAX)
            return false;
        *numbers[i] = (int32_t)number;
    }
    return true;
}

static bool read_lines(wend_text *text, const char *name, int32_t most, wend_trial **pairs,
                       int32_t *count, wend_error *error) {
    size_t capacity = 0;
    while (*count < most) {
        const char *line = NULL;
        if (wend_text_read(text, &line, error) != WEND_OK)
            return false;
        if (!line)
            break;
        if (*count == 0 && strncasecmp(line, "version", strlen("version")) == 0)
            continue;
        wend_trial pair = {.line = wend_text_line_number(text)};
        if (!parse_pair(line, &pair))
            return fail(error,
                        "%s:%lld: expected 'bucket map width height x y x y length', not '%.80s'",
                        name, (long long)pair.line, line);
        if ((size_t)*count == capacity) {
            capacity = 2 * capacity + 64;
            wend_trial *grown = realloc(*pairs, capacity * sizeof *grown);
            if (!grown)
                return fail(error, "%s: no memory for its pairs", name);
            *pairs = grown;
        }
        (*pairs)[(*count)++] = pair;
    }
    return true;
}

int32_t read_pairs(const cli_arguments *arguments, wend_trial **pairs, wend_error *error) {
    const char *name = display_name(arguments->files[1]);
    const int32_t wanted = arguments->units;
    int32_t count = 0;
    wend_text *text = wend_text_open(arguments->files[1], error);
    bool good = text && read_lines(text, name, wanted ? wanted : INT32_MAX, pairs, &count, error);
    wend_text_close(text);
    if (good && count == 0)
        good = fail(error, "%s: the scenario has no pairs", name);
    if (good && count < wanted)
        good = fail(error, "%s: --units asks for %d pairs, but it has %d", name, wanted, count);
    return good ? count : 0;
}
