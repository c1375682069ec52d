// The options of every command, in one table that serves both parsing and help.
#include "cli.h"

#include <float.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

typedef enum option_id {
    OPTION_FROM,
    OPTION_TO,
    OPTION_BUDGET,
    OPTION_NEAREST,
    OPTION_NEXT_TO,
    OPTION_WITHIN,
    OPTION_IN_SIGHT,
    OPTION_ESCAPE,
    OPTION_SMOOTH,
    OPTION_MAX_NODES,
    OPTION_MAX_COST,
    OPTION_BEST_SO_FAR,
    OPTION_SAMPLE,
    OPTION_THREADS,
    OPTION_UNITS,
    OPTION_MODE,
    OPTION_TICKS,
    OPTION_TRACE,
    OPTION_OUTPUT,
    OPTION_SIZE,
    OPTION_MOVES,
    OPTION_CORNERS,
    OPTION_DIAGONAL,
    OPTION_COST,
    OPTION_LAYER,
    OPTION_LEVEL,
    OPTION_GREY,
    OPTION_HEX,
    OPTION_WRAP,
    OPTION_FLY,
    OPTION_WALK,
    OPTION_HEIGHT,
    OPTION_STEP,
    OPTION_DROP,
    OPTION_BAKE,
    OPTION_INDEX_MB,
    OPTION_METHOD,
    OPTION_HEURISTIC,
    OPTION_WEIGHT,
    OPTION_WORLD,
    OPTION_CELL_SIZE,
    OPTION_ORIGIN,
    OPTION_PICTURE,
    OPTION_EXPLAIN,
    OPTION_JSON,
    OPTION_HELP,
    OPTION_COUNT
} option_id;

enum {
    FOR_PICTURES = FOR_PATH | FOR_RANGE | FOR_FLOW | FOR_INFO | FOR_SIM,
    FOR_ALL = FOR_PICTURES | FOR_BATCH | FOR_BENCH | FOR_BAKE
};

/// The kinds of map, as bits.
enum {
    ON_SQUARES = 1 << WEND_MAP_GRID,
    ON_GRIDS = ON_SQUARES | 1 << WEND_MAP_HEX,
    ON_VOLUMES = 1 << WEND_MAP_VOLUME,
    ON_CELLS = ON_GRIDS | ON_VOLUMES,
    ON_ALL = ON_CELLS | 1 << WEND_MAP_GRAPH,
};

/// Where `value` lists choices, they stand in the order of their constants.
static const struct {
    const char *name, *value, *help;
    unsigned commands, maps;
} options[OPTION_COUNT] = {
    [OPTION_FROM] = {"--from", "X,Y[,Z]|NAME", "the start (default: the level's S)",
                     FOR_PATH | FOR_RANGE, ON_ALL},
    [OPTION_TO] = {"--to", "X,Y[,Z]|NAME", "the goal (default: the level's E); repeatable",
                   FOR_PATH | FOR_FLOW, ON_ALL},
    [OPTION_BUDGET] = {"--budget", "C", "the most that a move may cost", FOR_RANGE, ON_ALL},
    [OPTION_NEAREST] = {"--nearest", NULL, "if the goal is out of reach, get as near as possible",
                        FOR_PATH, ON_ALL},
    [OPTION_NEXT_TO] = {"--next-to", NULL, "stop next to the goal, which may be blocked", FOR_PATH,
                        ON_ALL},
    [OPTION_WITHIN] = {"--within", "D", "stop within this straight distance of the goal", FOR_PATH,
                       ON_ALL},
    [OPTION_IN_SIGHT] = {"--in-sight", NULL, "with --within, stop only in sight of the goal",
                         FOR_PATH, ON_CELLS},
    [OPTION_ESCAPE] = {"--escape", NULL, "if the start is blocked, step out of it first", FOR_PATH,
                       ON_ALL},
    [OPTION_SMOOTH] = {"--smooth", NULL, "pull the path taut into straight lines", FOR_PATH,
                       ON_CELLS},
    [OPTION_MAX_NODES] = {"--max-nodes", "N", "give up rather than expand more nodes", FOR_PATH,
                          ON_ALL},
    [OPTION_MAX_COST] = {"--max-cost", "C", "look no further than this cost", FOR_PATH | FOR_FLOW,
                         ON_ALL},
    [OPTION_BEST_SO_FAR] = {"--best-so-far", NULL, "on giving up, give the path that came nearest",
                            FOR_PATH, ON_ALL},
    [OPTION_SAMPLE] = {"--sample", "N", "run N of the queries, evenly spread", FOR_BENCH, ON_ALL},
    [OPTION_THREADS] = {"--threads", "N", "work on N threads, with the same answers (default: 1)",
                        FOR_BATCH | FOR_BENCH | FOR_BAKE, ON_ALL},
    [OPTION_UNITS] = {"--units", "N", "walk the first N pairs (default: all)", FOR_SIM, ON_ALL},
    [OPTION_MODE] = {"--mode", "tiles|free|swarm", "how the units move (default: tiles)", FOR_SIM,
                     ON_ALL},
    [OPTION_TICKS] = {"--ticks", "T", "stop after T ticks (default: 10000, or 18000 if free)",
                      FOR_SIM, ON_ALL},
    [OPTION_TRACE] = {"--trace", "FILE", "write each tick's positions as a line of JSON", FOR_SIM,
                      ON_ALL},
    [OPTION_OUTPUT] = {"--output", "FILE", "the file to write; also -o", FOR_BAKE, ON_ALL},
    [OPTION_SIZE] = {"--size", "N", "the mover covers N cells each way (default: 1)", FOR_ALL,
                     ON_ALL},
    [OPTION_MOVES] = {"--moves", "4|8|6|18|26", "steps from a cell (default: 8, or 26 for a flyer)",
                      FOR_ALL, ON_CELLS},
    [OPTION_CORNERS] = {"--corners", "avoid|cut|squeeze",
                        "a diagonal may pass 0, 1 or 2 walls (default: avoid)", FOR_ALL, ON_CELLS},
    [OPTION_DIAGONAL] = {"--diagonal", "LENGTH", "from 1 to 2 (default: 1.41421...)", FOR_ALL,
                         ON_SQUARES},
    [OPTION_COST] = {"--cost", "T=C", "terrain or kind T costs C, or is a 'wall'; repeatable",
                     FOR_ALL, ON_ALL},
    [OPTION_LAYER] = {"--layer", "NAME", "the layer that blocks (default: guessed)", FOR_ALL,
                      ON_ALL},
    [OPTION_LEVEL] = {"--level", "NAME", "the level of an LDtk project", FOR_ALL, ON_ALL},
    [OPTION_GREY] = {"--grey", NULL, "in an image, darker ground costs more; also --gray", FOR_ALL,
                     ON_ALL},
    [OPTION_HEX] = {"--hex", "odd-r|even-r|odd-q|even-q",
                    "the cells are hexes, with these rows or columns shifted", FOR_ALL, ON_GRIDS},
    [OPTION_WRAP] = {"--wrap", "x|y|xy", "the map's opposite edges meet", FOR_ALL, ON_GRIDS},
    [OPTION_FLY] = {"--fly", NULL, "fly, in a level whose default is to walk", FOR_ALL, ON_VOLUMES},
    [OPTION_WALK] = {"--walk", NULL, "in a volume, stand on the ground rather than fly", FOR_ALL,
                     ON_VOLUMES},
    [OPTION_HEIGHT] = {"--height", "N", "the cells that a walker fills (default: 2)", FOR_ALL,
                       ON_VOLUMES},
    [OPTION_STEP] = {"--step", "N", "how far it steps up; 0 for never (default: 1)", FOR_ALL,
                     ON_VOLUMES},
    [OPTION_DROP] = {"--drop", "N", "how far it drops; 0 for never (default: 3)", FOR_ALL,
                     ON_VOLUMES},
    [OPTION_BAKE] = {"--bake", NULL, "build an index first, for faster queries", FOR_ALL, ON_ALL},
    [OPTION_INDEX_MB] = {"--index-mb", "MB", "the most that the index may hold; 0 for no index",
                         FOR_ALL, ON_ALL},
    [OPTION_METHOD] = {"--method", "auto|astar|jump",
                       "all give the same cost (default: auto, the fastest)", FOR_ALL, ON_ALL},
    [OPTION_HEURISTIC] = {"--heuristic", "auto|octile|manhattan|euclidean|mean|none",
                          "with 8 moves, manhattan and mean may miss the shortest", FOR_ALL,
                          ON_ALL},
    [OPTION_WEIGHT] = {"--weight", "W", "search less, for paths up to W times as dear", FOR_ALL,
                       ON_ALL},
    [OPTION_WORLD] = {"--world", NULL, "places are given in world units, not cells", FOR_ALL,
                      ON_ALL},
    [OPTION_CELL_SIZE] = {"--cell-size", "X[,Y[,Z]]",
                          "a cell in world units (default: 1, or the format's)", FOR_ALL, ON_CELLS},
    [OPTION_ORIGIN] = {"--origin", "X,Y[,Z]", "the world position of cell 0,0's corner", FOR_ALL,
                       ON_CELLS},
    [OPTION_PICTURE] = {"--picture", "FILE", "also draw the answer, as .svg or .png", FOR_PICTURES,
                        ON_ALL},
    [OPTION_EXPLAIN] = {"--explain", NULL, "add the search, straight lines and costs to it",
                        FOR_PICTURES, ON_ALL},
    [OPTION_JSON] = {"--json", NULL, "answer in JSON", FOR_ALL, ON_ALL},
    [OPTION_HELP] = {"--help", NULL, "show this; also -h", FOR_ALL, ON_ALL},
};

static bool is_given(const cli_arguments *arguments, int id) {
    return arguments->given >> id & 1U;
}

bool corners_are_given(const cli_arguments *arguments) {
    return is_given(arguments, OPTION_CORNERS);
}

bool check_options_fit(const cli_arguments *arguments, wend_map_type type, bool walks,
                       wend_error *error) {
    static const char *const maps[] = {[WEND_MAP_GRID] = "a square grid",
                                       [WEND_MAP_HEX] = "a hex grid",
                                       [WEND_MAP_VOLUME] = "a volume",
                                       [WEND_MAP_GRAPH] = "a graph"};
    for (int id = 0; id < OPTION_COUNT; id++)
        if (is_given(arguments, id) && !(options[id].maps >> type & 1U))
            return fail(error, "%s has no meaning on %s", options[id].name, maps[type]);
    for (int id = OPTION_HEIGHT; id <= OPTION_DROP; id++)
        if (is_given(arguments, id) && !walks)
            return fail(error, "%s needs --walk", options[id].name);
    return true;
}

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

int64_t node_count(double whole) {
    return (int64_t)fmin(whole, 1e18);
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

static bool parse_whole(const char *text, int32_t least, int32_t most, int32_t *whole) {
    double number = 0;
    if (!parse_between(text, least, most, &number) || number != floor(number))
        return false;
    *whole = (int32_t)number;
    return true;
}

/// To the library a 0 is the default.
static bool parse_reach(const char *text, int32_t most, int32_t *cells) {
    bool good = parse_whole(text, 0, most, cells);
    *cells = *cells ? *cells : WEND_NEVER;
    return good;
}

/// Reads `least` to 3 numbers above `limit`. Those that are left out are 0, which is the default.
static bool parse_vec(const char *text, int least, double limit, wend_vec *vec) {
    double numbers[3] = {0};
    int count = parse_numbers(text, numbers, 3);
    *vec = (wend_vec){numbers[0], numbers[1], numbers[2]};
    for (int i = 0; i < count; i++)
        if (numbers[i] <= limit)
            return false;
    return count >= least;
}

/// As take_value(), for the options that shape the map and its mover.
static const char *take_level_value(option_id id, const char *value, wend_level_options *level) {
    wend_rules *rules = &level->rules;
    const char *choices = options[id].value;
    int32_t index = 0;
    bool chosen = parse_choice(id, value, &index);
    switch (id) {
    case OPTION_SIZE:
        return parse_whole(value, 1, WEND_MAX_SIZE, &rules->size) ? NULL
                                                                  : "a whole number from 1 to 32";
    case OPTION_MOVES:
        return chosen && parse_whole(value, 4, 26, &rules->moves) ? NULL : choices;
    case OPTION_CORNERS:
        rules->corners = index;
        return chosen ? NULL : choices;
    case OPTION_DIAGONAL:
        return parse_between(value, 1, 2, &rules->diagonal) ? NULL : "a number from 1 to 2";
    case OPTION_HEX:
        level->tiling = (wend_tiling)(WEND_HEX_ODD_R + index);
        return chosen ? NULL : choices;
    case OPTION_WRAP:
        level->wrap_x |= index != 1;
        level->wrap_y |= index != 0;
        return chosen ? NULL : choices;
    case OPTION_HEIGHT:
        return parse_whole(value, 1, 64, &rules->height) ? NULL : "a whole number from 1 to 64";
    case OPTION_STEP:
        return parse_reach(value, 64, &rules->step) ? NULL : "a whole number from 0 to 64";
    case OPTION_DROP:
        return parse_reach(value, 1024, &rules->drop) ? NULL : "a whole number from 0 to 1024";
    case OPTION_LAYER:
        level->layer = value;
        return NULL;
    case OPTION_LEVEL:
        level->level = value;
        return NULL;
    case OPTION_CELL_SIZE:
        return parse_vec(value, 1, 0, &level->frame.cell_size) ? NULL
                                                               : "one to three numbers above 0";
    default:
        return parse_vec(value, 2, -HUGE_VAL, &level->frame.origin) ? NULL : choices;
    }
}

/// As take_value(), for the options that shape a query.
static const char *take_query_value(option_id id, const char *value, wend_query *query) {
    const char *choices = options[id].value;
    switch (id) {
    case OPTION_WITHIN:
        return parse_between(value, 0, DBL_MAX, &query->within) ? NULL : "a number from 0 up";
    case OPTION_MAX_COST:
        query->has_cost_limit = true;
        return parse_between(value, 0, DBL_MAX, &query->cost_limit) ? NULL : "a number from 0 up";
    case OPTION_MAX_NODES: {
        double nodes = 0;
        if (!parse_between(value, 1, DBL_MAX, &nodes) || nodes != floor(nodes))
            return "a whole number from 1 up";
        query->max_nodes = node_count(nodes);
        return NULL;
    }
    case OPTION_METHOD:
        return parse_choice(id, value, &query->method) ? NULL : choices;
    case OPTION_HEURISTIC:
        return parse_choice(id, value, &query->heuristic) ? NULL : choices;
    default:
        return parse_between(value, 1, 1000, &query->weight) ? NULL : "a number from 1 to 1000";
    }
}

static const char *take_count(const char *value, int32_t *count) {
    return parse_whole(value, 1, INT32_MAX, count) ? NULL : "a whole number from 1 up";
}

/// Returns NULL, or what the option takes instead of `value`.
static const char *take_value(option_id id, char *value, cli_arguments *arguments) {
    switch (id) {
    case OPTION_FROM:
        if (arguments->from)
            return "only one place";
        arguments->from = value;
        return NULL;
    case OPTION_TO:
        if (arguments->to_count == MAX_GOALS)
            return "at most 1024 places";
        arguments->to[arguments->to_count++] = value;
        return NULL;
    case OPTION_BUDGET:
        return parse_between(value, 0, DBL_MAX, &arguments->budget) ? NULL : "a number from 0 up";
    case OPTION_SAMPLE:
        return take_count(value, &arguments->sample);
    case OPTION_UNITS:
        return take_count(value, &arguments->units);
    case OPTION_TICKS:
        return take_count(value, &arguments->ticks);
    case OPTION_MODE: {
        int32_t index = 0;
        bool chosen = parse_choice(id, value, &index);
        arguments->mode = WEND_CROWD_TILES + index;
        return chosen ? NULL : options[id].value;
    }
    case OPTION_TRACE:
        arguments->trace = value;
        return NULL;
    case OPTION_INDEX_MB: {
        double megabytes = 0;
        const bool good = parse_between(value, 0, 1e6, &megabytes);
        arguments->index_bytes = good ? (uint64_t)fmax(megabytes * 1e6, 1) : 0;
        return good ? NULL : "a number from 0 to 1000000";
    }
    case OPTION_OUTPUT:
        arguments->output = value;
        return NULL;
    case OPTION_PICTURE:
        arguments->picture = value;
        return NULL;
    case OPTION_THREADS:
        return parse_whole(value, 1, WEND_MAX_THREADS, &arguments->threads)
                   ? NULL
                   : "a whole number from 1 to 1024";
    case OPTION_COST:
        return parse_cost(value, arguments)
                   ? NULL
                   : "TERRAIN=wall or TERRAIN=COST, with a cost from 0.001 to 10000";
    case OPTION_WITHIN:
    case OPTION_MAX_COST:
    case OPTION_MAX_NODES:
    case OPTION_METHOD:
    case OPTION_HEURISTIC:
    case OPTION_WEIGHT:
        return take_query_value(id, value, &arguments->query);
    default:
        return take_level_value(id, value, &arguments->level);
    }
}

static void take_flag(option_id id, cli_arguments *arguments) {
    wend_query *query = &arguments->query;
    query->nearest |= id == OPTION_NEAREST;
    query->next_to |= id == OPTION_NEXT_TO;
    query->escape |= id == OPTION_ESCAPE;
    query->smooth |= id == OPTION_SMOOTH;
    query->best_so_far |= id == OPTION_BEST_SO_FAR;
    arguments->in_sight |= id == OPTION_IN_SIGHT;
    arguments->level.rules.walks |= id == OPTION_WALK;
    arguments->level.flies |= id == OPTION_FLY;
    arguments->level.gray_costs |= id == OPTION_GREY;
    arguments->world |= id == OPTION_WORLD;
    arguments->bake |= id == OPTION_BAKE;
    arguments->explain |= id == OPTION_EXPLAIN;
    arguments->json |= id == OPTION_JSON;
    arguments->help |= id == OPTION_HELP;
}

/// Takes the option at `*at`, and moves that to its last word.
static bool take_option(const cli_command *command, char **words, int *at, cli_arguments *arguments,
                        wend_error *error) {
    char *word = words[*at];
    size_t length = strcspn(word, "=");
    option_id id = strcmp(word, "-h") == 0       ? OPTION_HELP
                   : strcmp(word, "-o") == 0     ? OPTION_OUTPUT
                   : strcmp(word, "--gray") == 0 ? OPTION_GREY
                                                 : OPTION_COUNT;
    for (option_id i = 0; i < OPTION_COUNT; i++)
        if (strlen(options[i].name) == length && strncmp(options[i].name, word, length) == 0)
            id = i;
    if (id == OPTION_COUNT || !(options[id].commands & command->bit))
        return fail(error, "'%s' has no option %.*s", command->name, (int)length, word);
    arguments->given |= UINT64_C(1) << id;
    if (!options[id].value) {
        take_flag(id, arguments);
        return !word[length] || fail(error, "%s takes no value", options[id].name);
    }
    char *value = word[length] ? word + length + 1 : words[++*at];
    if (!value)
        return fail(error, "%s needs a value: %s", word, options[id].value);
    const char *wanted = take_value(id, value, arguments);
    return !wanted || fail(error, "%s takes %s, not '%s'", options[id].name, wanted, value);
}

static bool check_together(const cli_command *command, const cli_arguments *arguments,
                           wend_error *error) {
    if (arguments->file_count < command->least_files ||
        (command->bit == FOR_RANGE && !is_given(arguments, OPTION_BUDGET)) ||
        (command->bit == FOR_BAKE && !arguments->output))
        return fail(error, "'%s' needs %s", command->name, command->usage);
    if (command->bit & (FOR_BENCH | FOR_SIM) && arguments->file_count == 2 &&
        strcmp(arguments->files[0], "-") == 0 && strcmp(arguments->files[1], "-") == 0)
        return fail(error, "the level and the scenario cannot both be standard input");
    for (int id = OPTION_HEIGHT; id <= OPTION_DROP; id++)
        if (is_given(arguments, id) && arguments->level.flies)
            return fail(error, "%s is for a walker, not with --fly", options[id].name);
    if (arguments->level.flies && arguments->level.rules.walks)
        return fail(error, "give either --walk or --fly");
    if (arguments->index_bytes && !arguments->bake)
        return fail(error, "--index-mb needs --bake");
    if (arguments->explain && !arguments->picture)
        return fail(error, "--explain needs --picture");
    if (arguments->in_sight && arguments->query.within == 0)
        return fail(error, "--in-sight needs --within, with a distance above 0");
    if (arguments->query.next_to && is_given(arguments, OPTION_WITHIN))
        return fail(error, "give either --next-to or --within");
    return true;
}

bool parse_arguments(const cli_command *command, int count, char **words,
                     cli_arguments *arguments) {
    wend_error error = {0};
    bool good = true;
    bool options_ended = false;
    arguments->level.costs = arguments->costs;
    arguments->threads = 1;
    arguments->bake = command->bit == FOR_BAKE;
    arguments->mode = WEND_CROWD_TILES;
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
    good = good && (arguments->help || check_together(command, arguments, &error));
    if (!good)
        report_error(false, "%s; see 'wend %s --help'", error.message, command->name);
    return good;
}
