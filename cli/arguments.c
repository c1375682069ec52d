// The options of every command, in one table that serves both parsing and help.
#include "cli.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

typedef enum option_id {
    OPTION_FROM,
    OPTION_TO,
    OPTION_SAMPLE,
    OPTION_MOVES,
    OPTION_CORNERS,
    OPTION_DIAGONAL,
    OPTION_COST,
    OPTION_METHOD,
    OPTION_HEURISTIC,
    OPTION_WEIGHT,
    OPTION_WORLD,
    OPTION_CELL_SIZE,
    OPTION_ORIGIN,
    OPTION_JSON,
    OPTION_HELP,
    OPTION_COUNT
} option_id;

enum { FOR_ALL = FOR_PATH | FOR_BATCH | FOR_BENCH | FOR_INFO };

/// Where `value` lists choices, they stand in the order of their constants.
static const struct {
    const char *name, *value, *help;
    unsigned commands;
} options[OPTION_COUNT] = {
    [OPTION_FROM] = {"--from", "X,Y", "the start (default: the level's S)", FOR_PATH},
    [OPTION_TO] = {"--to", "X,Y", "the goal (default: the level's E)", FOR_PATH},
    [OPTION_SAMPLE] = {"--sample", "N", "run N of the queries, evenly spread", FOR_BENCH},
    [OPTION_MOVES] = {"--moves", "4|8", "steps from a cell (default: 8)", FOR_ALL},
    [OPTION_CORNERS] = {"--corners", "avoid|cut|squeeze",
                        "a diagonal may pass 0, 1 or 2 walls (default: avoid)", FOR_ALL},
    [OPTION_DIAGONAL] = {"--diagonal", "LENGTH", "from 1 to 2 (default: 1.41421...)", FOR_ALL},
    [OPTION_COST] = {"--cost", "T=C", "terrain T costs C, or is a 'wall'; repeatable", FOR_ALL},
    [OPTION_METHOD] = {"--method", "auto|astar|jump",
                       "all give the same cost (default: auto, the fastest)", FOR_ALL},
    [OPTION_HEURISTIC] = {"--heuristic", "auto|octile|manhattan|euclidean|mean|none",
                          "with 8 moves, manhattan and mean may miss the shortest", FOR_ALL},
    [OPTION_WEIGHT] = {"--weight", "W", "search less, for paths up to W times as dear", FOR_ALL},
    [OPTION_WORLD] = {"--world", NULL, "places are given in world units, not cells", FOR_ALL},
    [OPTION_CELL_SIZE] = {"--cell-size", "W[,H]", "a cell in world units (default: 1)", FOR_ALL},
    [OPTION_ORIGIN] = {"--origin", "X,Y", "the world position of cell 0,0's corner", FOR_ALL},
    [OPTION_JSON] = {"--json", NULL, "answer in JSON", FOR_ALL},
    [OPTION_HELP] = {"--help", NULL, "show this", FOR_ALL},
};

void print_options(const cli_command *command) {
    enum { COLUMN = 24 };
    for (int id = 0; id < OPTION_COUNT; id++) {
        if (!(options[id].commands & command->bit))
            continue;
        int width = printf("  %s %s", options[id].name, options[id].value ? options[id].value : "");
        if (width >= COLUMN) {
            putchar('\n');
            width = 0;
        }
        printf("%*s%s\n", COLUMN - width, "", options[id].help);
    }
}

int parse_numbers(const char *text, double *numbers, int most) {
    const char *closing = *text == '(' ? ")" : *text == '[' ? "]" : "";
    text += strlen(closing);
    for (int count = 0; count < most; count++) {
        char *end = NULL;
        numbers[count] = strtod(text, &end);
        if (end == text || !isfinite(numbers[count]))
            return 0;
        end += strspn(end, " ");
        if (*end != ',')
            return strcmp(end, closing) == 0 ? count + 1 : 0;
        text = end + 1;
    }
    return 0;
}

static bool parse_between(const char *text, double least, double most, double *number) {
    return parse_numbers(text, number, 1) && *number >= least && *number <= most;
}

static bool parse_choice(option_id id, const char *text, int32_t *index) {
    const char *choice = options[id].value;
    for (*index = 0;; ++*index) {
        size_t length = strcspn(choice, "|");
        if (length == strlen(text) && strncasecmp(choice, text, length) == 0)
            return true;
        if (!choice[length])
            return false;
        choice += length + 1;
    }
}

/// Cuts `text` at its last '=', so that '=' itself can be a terrain.
static bool parse_cost(char *text, cli_arguments *arguments) {
    char *equals = strrchr(text, '=');
    double cost = WEND_IMPASSABLE;
    if (!equals || equals == text || arguments->level.cost_count == MAX_COSTS ||
        (strcasecmp(equals + 1, "wall") != 0 &&
         !parse_between(equals + 1, WEND_MIN_COST, WEND_MAX_COST, &cost)))
        return false;
    *equals = '\0';
    arguments->costs[arguments->level.cost_count++] = (wend_named_cost){text, cost};
    return true;
}

static bool parse_pair(const char *text, int least, wend_vec *vec) {
    double numbers[2] = {0};
    int count = parse_numbers(text, numbers, 2);
    *vec = (wend_vec){numbers[0], numbers[count == 2], 0};
    return count >= least;
}

/// Returns NULL, or what the option takes instead of `value`.
static const char *take_value(option_id id, char *value, cli_arguments *arguments) {
    wend_rules *rules = &arguments->level.rules;
    wend_frame *frame = &arguments->level.frame;
    const char *choices = options[id].value;
    double number = 0;
    int32_t index = 0;
    switch (id) {
    case OPTION_FROM:
    case OPTION_TO: {
        const char **place = id == OPTION_FROM ? &arguments->from : &arguments->to;
        const char *earlier = *place;
        *place = value;
        return earlier ? "only one place" : NULL;
    }
    case OPTION_SAMPLE:
        if (!parse_between(value, 1, INT32_MAX, &number) || number != floor(number))
            return "a whole number from 1 up";
        arguments->sample = (int32_t)number;
        return NULL;
    case OPTION_MOVES:
        rules->moves = parse_choice(id, value, &index) ? 4 + 4 * index : 0;
        return rules->moves ? NULL : choices;
    case OPTION_CORNERS:
        return parse_choice(id, value, &rules->corners) ? NULL : choices;
    case OPTION_DIAGONAL:
        return parse_between(value, 1, 2, &rules->diagonal) ? NULL : "a number from 1 to 2";
    case OPTION_COST:
        return parse_cost(value, arguments)
                   ? NULL
                   : "TERRAIN=wall or TERRAIN=COST, with a cost from 0.001 to 10000";
    case OPTION_METHOD:
        return parse_choice(id, value, &arguments->query.method) ? NULL : choices;
    case OPTION_HEURISTIC:
        return parse_choice(id, value, &arguments->query.heuristic) ? NULL : choices;
    case OPTION_WEIGHT:
        return parse_between(value, 1, 1000, &arguments->query.weight) ? NULL
                                                                       : "a number from 1 to 1000";
    case OPTION_CELL_SIZE:
        return parse_pair(value, 1, &frame->cell_size) && frame->cell_size.x > 0 &&
                       frame->cell_size.y > 0
                   ? NULL
                   : "one or two numbers above 0";
    default:
        return parse_pair(value, 2, &frame->origin) ? NULL : "X,Y";
    }
}

/// Takes the option at `*at`, and moves that to its last word.
static bool take_option(const cli_command *command, char **words, int *at, cli_arguments *arguments,
                        wend_error *error) {
    char *word = words[*at];
    size_t length = strcspn(word, "=");
    option_id id = strcmp(word, "-h") == 0 ? OPTION_HELP : OPTION_COUNT;
    for (option_id i = 0; i < OPTION_COUNT; i++)
        if (strlen(options[i].name) == length && strncmp(options[i].name, word, length) == 0)
            id = i;
    if (id == OPTION_COUNT || !(options[id].commands & command->bit))
        return fail(error, "'%s' has no option %.*s", command->name, (int)length, word);
    if (!options[id].value) {
        arguments->world |= id == OPTION_WORLD;
        arguments->json |= id == OPTION_JSON;
        arguments->help |= id == OPTION_HELP;
        return !word[length] || fail(error, "%s takes no value", options[id].name);
    }
    char *value = word[length] ? word + length + 1 : words[++*at];
    if (!value)
        return fail(error, "%s needs a value: %s", word, options[id].value);
    const char *wanted = take_value(id, value, arguments);
    return !wanted || fail(error, "%s takes %s, not '%s'", options[id].name, wanted, value);
}

bool parse_arguments(const cli_command *command, int count, char **words,
                     cli_arguments *arguments) {
    wend_error error = {0};
    bool good = true;
    bool options_ended = false;
    arguments->level.costs = arguments->costs;
    for (int at = 0; at < count && good; at++) {
        const char *word = words[at];
        if (!options_ended && strcmp(word, "--") == 0)
            options_ended = true;
        else if (!options_ended && word[0] == '-' && word[1])
            good = take_option(command, words, &at, arguments, &error);
        else if (arguments->file_count < command->most_files)
            arguments->files[arguments->file_count++] = word;
        else
            good =
                fail(&error, "'%s' is one argument too many%s", word,
                     parse_numbers(word, &(double){0}, 1) ? ": write a place as X,Y, with no space"
                                                          : "");
    }
    if (good && !arguments->help && arguments->file_count < command->least_files)
        good = fail(&error, "'%s' needs %s", command->name, command->usage);
    if (!good)
        report_error(false, "%s; see 'wend %s --help'", error.message, command->name);
    return good;
}
