// The options of every command, in one table that serves both parsing and help.
#include "arguments.h"

#include <float.h>
#include <getopt.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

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
    ON_FLOORS = 1 << 16,
    ON_NAVMESH = 1 << WEND_MAP_NAVMESH | ON_FLOORS,
    ON_3D = ON_VOLUMES | ON_FLOORS,
    ON_SPACES = ON_CELLS | ON_NAVMESH,
    ON_ALL = ON_SPACES | 1 << WEND_MAP_GRAPH,
};

typedef enum value_type {
    FLAG, ///< It takes no value, and sets a bool.
    TEXT,
    NUMBER, ///< A double or a float from `least` to `most`.
    WHOLE,  ///< An integer from `least` to `most`.
    CHOICE, ///< One of the words in `value`, which stand for the constants from `least` on.
    LISTED, ///< One of the integers in `value`.
    SIZES,  ///< One to three numbers above 0.
    POINT,  ///< Two or three numbers.
    // Each of these serves one option, and read_value() knows where it goes.
    START,
    GOAL,
    COST,
    DOOR,
    WRAP,
} value_type;

typedef struct cli_option {
    const char *name, *value, *help;
    unsigned commands, maps;
    value_type type;
    size_t offset, size; ///< Of the member of cli_arguments that it sets.
    double least, most;
} cli_option;

#define SETS(how, member)                                                                          \
    .type = (how), offsetof(cli_arguments, member), sizeof((cli_arguments *)0)->member

static const cli_option options[] = {
    {"from", "X,Y[,Z]|NAME", "the start (default: the level's S)", FOR_PATH | FOR_RANGE, ON_ALL,
     .type = START},
    {"to", "X,Y[,Z]|NAME", "the goal (default: the level's E); repeatable", FOR_PATH | FOR_FLOW,
     ON_ALL, .type = GOAL},
    {"budget", "C", "the most that a move may cost", FOR_RANGE, ON_ALL, SETS(NUMBER, budget), 0,
     DBL_MAX},
    {"nearest", NULL, "if the goal is out of reach, get as near as possible", FOR_PATH | FOR_SIM,
     ON_ALL, SETS(FLAG, query.nearest)},
    {"next-to", NULL, "stop next to the goal, which may be blocked", FOR_PATH, ON_ALL,
     SETS(FLAG, query.next_to)},
    {"within", "D", "stop within this straight distance of the goal", FOR_PATH, ON_ALL,
     SETS(NUMBER, query.within), 0, DBL_MAX},
    {"in-sight", NULL, "with --within, stop only in sight of the goal", FOR_PATH, ON_CELLS,
     SETS(FLAG, in_sight)},
    {"escape", NULL, "if the start is blocked, step out of it first", FOR_PATH, ON_ALL,
     SETS(FLAG, query.escape)},
    {"smooth", NULL, "smooth the path into straight lines", FOR_PATH, ON_SPACES,
     SETS(FLAG, query.smooth)},
    {"max-nodes", "N", "give up rather than expand more nodes", FOR_PATH, ON_ALL,
     SETS(WHOLE, query.max_nodes), 1, DBL_MAX},
    {"max-cost", "C", "look no further than this cost", FOR_PATH | FOR_FLOW, ON_ALL,
     SETS(NUMBER, query.cost_limit), 0, DBL_MAX},
    {"best-so-far", NULL, "on giving up, give the path that came nearest", FOR_PATH, ON_ALL,
     SETS(FLAG, query.best_so_far)},
    {"sample", "N", "run N of the queries, evenly spread", FOR_BENCH, ON_ALL, SETS(WHOLE, sample),
     1, INT32_MAX},
    {"threads", "N", "work on N threads, with the same answers (default: 1)", FOR_ALL, ON_ALL,
     SETS(WHOLE, threads), 1, WEND_MAX_THREADS},
    {"units", "N", "walk the first N pairs (default: all)", FOR_SIM, ON_ALL, SETS(WHOLE, units), 1,
     INT32_MAX},
    {"mode", "tiles|free|swarm", "how the units move (default: tiles; free on a mesh)", FOR_SIM,
     ON_ALL, SETS(CHOICE, mode), WEND_CROWD_TILES},
    {"ticks", "T", "stop after T ticks (default: 10000, or 18000 if free)", FOR_SIM, ON_ALL,
     SETS(WHOLE, ticks), 1, INT32_MAX},
    {"speed", "V", "of free units, in cells or world units a second (default: 2)", FOR_SIM, ON_ALL,
     SETS(NUMBER, speed), 1e-6, 1e6},
    {"trace", "FILE", "write each tick's positions as a line of JSON", FOR_SIM, ON_ALL,
     SETS(TEXT, trace)},
    {"output", "FILE", "the file to write; also -o", FOR_BAKE, ON_ALL, SETS(TEXT, output)},
    {"navmesh", NULL, "make a navigation mesh of a flat or 3D level", FOR_ALL, ON_NAVMESH,
     SETS(FLAG, level.navmesh)},
    {"radius", "R", "the mover's, on a mesh (default: 0; in 3D 0.3)", FOR_ALL, ON_NAVMESH,
     SETS(NUMBER, level.rules.radius), 0, DBL_MAX},
    {"size", "N", "the mover covers N cells each way (default: 1)", FOR_ALL, ON_ALL & ~ON_NAVMESH,
     SETS(WHOLE, level.rules.size), 1, WEND_MAX_SIZE},
    {"moves", "4|8|6|18|26", "steps from a cell (default: 8, or 26 for a flyer)", FOR_ALL, ON_CELLS,
     SETS(LISTED, level.rules.moves)},
    {"corners", "avoid|cut|squeeze", "a diagonal may pass 0, 1 or 2 walls (default: avoid)",
     FOR_ALL, ON_CELLS, SETS(CHOICE, level.rules.corners), 0},
    {"diagonal", "LENGTH", "from 1 to 2 (default: 1.41421...)", FOR_ALL, ON_SQUARES,
     SETS(NUMBER, level.rules.diagonal), 1, 2},
    {"cost", "T=C", "terrain or kind T costs C, or is a 'wall'; repeatable", FOR_ALL, ON_ALL,
     .type = COST},
    {"layer", "NAME", "the layer that blocks (default: guessed)", FOR_ALL, ON_ALL,
     SETS(TEXT, level.layer)},
    {"wall", "A,B,P=V", "these layers, classes or properties block", FOR_ALL, ON_ALL,
     SETS(TEXT, level.walls)},
    {"floor", "A,B,P=V", "these do not", FOR_ALL, ON_ALL, SETS(TEXT, level.floors)},
    {"scale", "F", "multiply a 3D file's coordinates (default: 1)", FOR_ALL, ON_ALL,
     SETS(NUMBER, level.scale), 1e-9, 1e9},
    {"up", "y|z", "the axis that is up in a 3D file (default: the format's)", FOR_ALL, ON_ALL,
     SETS(CHOICE, level.up), WEND_UP_Y},
    {"level", "NAME", "the level of an LDtk project, or a glTF file's scene", FOR_ALL, ON_ALL,
     SETS(TEXT, level.level)},
    {"encoding", "NAME", "the level's text encoding (default: UTF-8)", FOR_ALL, ON_ALL,
     SETS(TEXT, level.encoding)},
    {"grey", NULL, "in an image, darker ground costs more; also --gray", FOR_ALL, ON_ALL,
     SETS(FLAG, level.gray_costs)},
    {"hex", "odd-r|even-r|odd-q|even-q", "the cells are hexes, with these rows or columns shifted",
     FOR_ALL, ON_GRIDS, SETS(CHOICE, level.tiling), WEND_HEX_ODD_R},
    {"wrap", "x|y|xy", "the map's opposite edges meet", FOR_ALL, ON_GRIDS, .type = WRAP},
    {"fly", NULL, "fly, in a level whose default is to walk", FOR_ALL, ON_VOLUMES,
     SETS(FLAG, level.flies)},
    {"walk", NULL, "in a volume, stand on the ground rather than fly", FOR_ALL, ON_3D,
     SETS(FLAG, level.rules.walks)},
    {"height", "H", "a walker's, in cells (default: 2) or mesh units (1.8)", FOR_ALL, ON_3D,
     SETS(NUMBER, height), 1e-6, DBL_MAX},
    {"step", "S", "how far it steps up; 0 for never (default: 1; mesh: 0.4)", FOR_ALL, ON_3D,
     SETS(NUMBER, step), 0, DBL_MAX},
    {"drop", "D", "how far it drops; 0 for never (default: 3; mesh: 0)", FOR_ALL, ON_3D,
     SETS(NUMBER, drop), 0, DBL_MAX},
    {"slope", "DEGREES", "the steepest ground that it goes up (default: any; 45 in OBJ)", FOR_ALL,
     ON_3D, SETS(NUMBER, level.rules.slope), 1, 90},
    {"jump", "L", "on a 3D mesh, the widest gap that it jumps (default: 0)", FOR_ALL, ON_FLOORS,
     SETS(NUMBER, level.rules.jump_length), 0, 1e9},
    {"jump-height", "H", "and the highest ledge that it jumps onto (default: 0)", FOR_ALL,
     ON_FLOORS, SETS(NUMBER, level.rules.jump_height), 0, 1e9},
    {"overhang", NULL, "and its middle may come up to a ledge", FOR_ALL, ON_FLOORS,
     SETS(FLAG, level.rules.overhangs)},
    {"one-sided", NULL, "on a 3D mesh, only faces that look up are ground", FOR_ALL, ON_FLOORS,
     SETS(FLAG, level.one_sided)},
    {"tile-size", "SIDE", "of a 3D mesh's tiles (default: about 32 radii)", FOR_ALL, ON_FLOORS,
     SETS(NUMBER, level.tile_size), 1e-6, DBL_MAX},
    {"detail", "N", "samples in a radius; more opens tighter gaps (default: 2)", FOR_ALL, ON_FLOORS,
     SETS(NUMBER, level.detail), 2, 8},
    {"shut", "DOOR", "shut a Quake 2 level's door, as 'info' names it; repeatable", FOR_ALL,
     ON_FLOORS, .type = DOOR},
    {"bake", NULL, "build an index first, for faster queries", FOR_ALL, ON_ALL, SETS(FLAG, bake)},
    {"index-mb", "MB", "the most that the index may hold; 0 for no index", FOR_ALL, ON_ALL,
     SETS(NUMBER, index_mb), 0, 1e6},
    {"method", "auto|astar|jump", "all give the same cost (default: auto, the fastest)", FOR_ALL,
     ON_ALL, SETS(CHOICE, query.method), 0},
    {"heuristic", "auto|octile|manhattan|euclidean|mean|none",
     "with 8 moves, manhattan and mean may miss the shortest", FOR_ALL, ON_ALL,
     SETS(CHOICE, query.heuristic), 0},
    {"weight", "W", "search less, for paths up to W times the cost", FOR_ALL, ON_ALL,
     SETS(NUMBER, query.weight), 1, 1000},
    {"world", NULL, "places are given in world units, not cells", FOR_ALL, ON_ALL,
     SETS(FLAG, world)},
    {"cell-size", "X[,Y[,Z]]", "a cell in world units (default: 1, or the format's)", FOR_ALL,
     ON_SPACES, SETS(SIZES, level.frame.cell_size)},
    {"origin", "X,Y[,Z]", "the world position of cell 0,0's corner", FOR_ALL, ON_SPACES,
     SETS(POINT, level.frame.origin)},
    {"picture", "FILE", "also draw the answer, as .svg or .png", FOR_PICTURES, ON_ALL,
     SETS(TEXT, picture)},
    {"export", "FILE", "also write the mesh and the answer as .obj, for a 3D viewer",
     FOR_PATH | FOR_INFO | FOR_SIM, ON_NAVMESH, SETS(TEXT, export_file)},
    {"explain", NULL, "add the search, straight lines and costs to it", FOR_PICTURES, ON_ALL,
     SETS(FLAG, explain)},
    {"json", NULL, "answer in JSON", FOR_ALL, ON_ALL, SETS(FLAG, json)},
    {"help", NULL, "show this; also -h", FOR_ALL, ON_ALL, SETS(FLAG, help)},
};
enum { OPTION_COUNT = sizeof options / sizeof *options };
_Static_assert(OPTION_COUNT <= 64, "cli_arguments.given has a bit for each option");

/// The index of an option that is in the table.
static int option_index(const char *name) {
    int id = 0;
    while (id < OPTION_COUNT - 1 && strcmp(options[id].name, name) != 0)
        id++;
    return id;
}

bool is_given(const cli_arguments *arguments, const char *name) {
    return arguments->given >> option_index(name) & 1U;
}

/// An option that was given and is only for a walker, or NULL.
static const char *walker_option(const cli_arguments *arguments) {
    return is_given(arguments, "height")  ? "height"
           : is_given(arguments, "step")  ? "step"
           : is_given(arguments, "drop")  ? "drop"
           : is_given(arguments, "slope") ? "slope"
                                          : NULL;
}

bool check_options_fit(const cli_arguments *arguments, const wend_map *map, wend_error *error) {
    static const char *const maps[] = {[WEND_MAP_GRID] = "a square grid",
                                       [WEND_MAP_HEX] = "a hex grid",
                                       [WEND_MAP_VOLUME] = "a volume",
                                       [WEND_MAP_GRAPH] = "a graph",
                                       [WEND_MAP_NAVMESH] = "a navigation mesh"};
    const wend_map_type type = wend_map_type_of(map);
    const bool has_floors = wend_navmesh_has_floors(map);
    const unsigned bit = has_floors ? ON_FLOORS : 1U << type;
    wend_rules rules;
    wend_mover_rules(wend_map_default_mover(map), &rules);
    for (int id = 0; id < OPTION_COUNT; id++)
        if (arguments->given >> id & 1U && !(options[id].maps & bit))
            return fail(error, "--%s has no meaning on %s", options[id].name,
                        type == WEND_MAP_NAVMESH && options[id].maps & ON_FLOORS
                            ? "a flat navigation mesh"
                            : maps[type]);
    if (has_floors && is_given(arguments, "radius") && arguments->level.rules.radius == 0)
        return fail(error, "on a navigation mesh with floors, --radius must be above 0");
    return rules.walks || has_floors || !walker_option(arguments) ||
           fail(error, "--%s needs --walk", walker_option(arguments));
}

void print_options(const cli_command *command) {
    enum { COLUMN = 24 };
    for (int id = 0; id < OPTION_COUNT; id++) {
        if (!(options[id].commands & command->bit))
            continue;
        int width =
            printf("  --%s %s", options[id].name, options[id].value ? options[id].value : "");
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

/// The index of `text` among `choices`, which have '|' between them; or -1.
static int find_choice(const char *choices, const char *text) {
    for (int index = 0;; index++) {
        const size_t length = strcspn(choices, "|");
        if (length == strlen(text) && strncasecmp(choices, text, length) == 0)
            return index;
        if (!choices[length])
            return -1;
        choices += length + 1;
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

static void store_integer(void *to, size_t size, double number) {
    if (size == sizeof(int64_t))
        *(int64_t *)to = node_count(number);
    else if (size == sizeof(int32_t))
        *(int32_t *)to = (int32_t)number;
    else
        *(uint8_t *)to = (uint8_t)number;
}

static bool read_number(const cli_option *option, const char *value, void *to, wend_error *wanted) {
    const bool whole = option->type == WHOLE;
    double number = 0;
    if (!parse_between(value, option->least, option->most, &number) ||
        (whole && number != floor(number)))
        return fail(wanted,
                    option->most < INT32_MAX ? "a %snumber from %.10g to %.10g"
                                             : "a %snumber from %.10g up",
                    whole ? "whole " : "", option->least, option->most);
    if (whole)
        store_integer(to, option->size, number);
    else if (option->size == sizeof(float))
        *(float *)to = (float)number;
    else
        *(double *)to = number;
    return true;
}

/// On failure, `wanted` says what the option takes.
static bool read_value(const cli_option *option, char *value, cli_arguments *arguments,
                       wend_error *wanted) {
    void *to = (char *)arguments + option->offset;
    const int index = find_choice(option->value, value);
    switch (option->type) {
    case TEXT:
        *(const char **)to = value;
        return true;
    case CHOICE:
    case LISTED:
        if (index >= 0)
            store_integer(to, option->size,
                          option->type == LISTED ? strtod(value, NULL) : option->least + index);
        return index >= 0 || fail(wanted, "%s", option->value);
    case SIZES:
        return parse_vec(value, 1, 0, to) || fail(wanted, "one to three numbers above 0");
    case POINT:
        return parse_vec(value, 2, -HUGE_VAL, to) || fail(wanted, "%s", option->value);
    case START:
        if (arguments->from)
            return fail(wanted, "only one place");
        arguments->from = value;
        return true;
    case GOAL:
        if (arguments->to_count == MAX_GOALS)
            return fail(wanted, "at most %d places", MAX_GOALS);
        arguments->to[arguments->to_count++] = value;
        return true;
    case DOOR:
        if (arguments->door_count == MAX_DOORS)
            return fail(wanted, "at most %d doors", MAX_DOORS);
        arguments->doors[arguments->door_count++] = value;
        return true;
    case COST:
        return parse_cost(value, arguments) ||
               fail(wanted, "TERRAIN=wall or TERRAIN=COST, with a cost from 0.001 to 10000");
    case WRAP:
        arguments->level.wrap_x |= index != 1;
        arguments->level.wrap_y |= index != 0;
        return index >= 0 || fail(wanted, "%s", option->value);
    default:
        return read_number(option, value, to, wanted);
    }
}

/// getopt_long() returns this plus an option's index for its long form.
enum { LONG_OPTION = 256 };

/// Takes the option that getopt_long() found in `word`, and returned `code` for.
static bool take_option(const cli_command *command, int code, const char *word,
                        cli_arguments *arguments, wend_error *error) {
    const int length = (int)strcspn(word, "=");
    const int key = code == ':' ? optopt : code;
    const int id = key == 'h'   ? option_index("help")
                   : key == 'o' ? option_index("output")
                                : key - LONG_OPTION;
    // An abbreviation is refused, since a new option could change what it means.
    if (id < 0 || !(options[id].commands & command->bit) ||
        (key >= LONG_OPTION && (size_t)length != strlen("--") + strlen(options[id].name)))
        return fail(error, "'%s' has no option %.*s", command->name, length, word);
    const cli_option *option = &options[id];
    arguments->given |= UINT64_C(1) << id;
    if (option->type == FLAG) {
        *((bool *)((char *)arguments + option->offset)) = true;
        return !word[length] || fail(error, "--%s takes no value", option->name);
    }
    if (code == ':')
        return fail(error, "%s needs a value: %s", word, option->value);
    wend_error wanted;
    return read_value(option, optarg, arguments, &wanted) ||
           fail(error, "--%s takes %s, not '%s'", option->name, wanted.message, optarg);
}

static bool take_file(const cli_command *command, const char *word, cli_arguments *arguments,
                      wend_error *error) {
    if (arguments->file_count == command->most_files)
        return fail(error, "'%s' is one argument too many%s", word,
                    parse_numbers(word, &(double){0}, 1) ? ": write a place as X,Y, with no space"
                                                         : "");
    arguments->files[arguments->file_count++] = word;
    return true;
}

/// As in main(), the first of `argv` is skipped.
static bool take_words(const cli_command *command, int argc, char **argv, cli_arguments *arguments,
                       wend_error *error) {
    struct option known[OPTION_COUNT + 2] = {
        {"gray", optional_argument, NULL, LONG_OPTION + option_index("grey")}};
    for (int id = 0; id < OPTION_COUNT; id++)
        known[id + 1] = (struct option){options[id].name,
                                        options[id].value ? required_argument : optional_argument,
                                        NULL, LONG_OPTION + id};
    bool good = true;
    optind = 0;
    // The '-' makes it return each file in its turn, as code 1, and the ':' keeps it silent.
    for (int at = 1, code; good && (code = getopt_long(argc, argv, "-:ho:", known, NULL)) != -1;
         at = optind)
        good = code == 1 ? take_file(command, argv[at], arguments, error)
                         : take_option(command, code, argv[at], arguments, error);
    for (int at = optind; good && at < argc; at++)
        good = take_file(command, argv[at], arguments, error);
    return good;
}

static bool check_together(const cli_command *command, const cli_arguments *arguments,
                           wend_error *error) {
    if (arguments->file_count < command->least_files ||
        (command->bit == FOR_RANGE && !is_given(arguments, "budget")) ||
        (command->bit == FOR_BAKE && !arguments->output))
        return fail(error, "'%s' needs %s", command->name, command->usage);
    if (command->bit & (FOR_BENCH | FOR_SIM) && arguments->file_count == 2 &&
        strcmp(arguments->files[0], "-") == 0 && strcmp(arguments->files[1], "-") == 0)
        return fail(error, "the level and the scenario cannot both be standard input");
    if (arguments->level.flies && walker_option(arguments))
        return fail(error, "--%s is for a walker, not with --fly", walker_option(arguments));
    if (arguments->level.flies && arguments->level.rules.walks)
        return fail(error, "give either --walk or --fly");
    if (is_given(arguments, "index-mb") && !arguments->bake)
        return fail(error, "--index-mb needs --bake");
    if (arguments->explain && !arguments->picture)
        return fail(error, "--explain needs --picture");
    if (arguments->in_sight && arguments->query.within == 0)
        return fail(error, "--in-sight needs --within, with a distance above 0");
    if (arguments->query.next_to && is_given(arguments, "within"))
        return fail(error, "give either --next-to or --within");
    return true;
}

/// A whole number may be cells or world units, and any other can only be world units. To the
/// library 0 means the default.
static void set_length(bool given, double length, int32_t most_cells, int32_t *whole,
                       double *exact) {
    if (given && length == floor(length) && length <= most_cells)
        *whole = length == 0 ? WEND_NEVER : (int32_t)length;
    else
        *exact = length;
}

static void complete_rules(cli_arguments *arguments) {
    wend_rules *rules = &arguments->level.rules;
    set_length(is_given(arguments, "height"), arguments->height, 64, &rules->height,
               &rules->body_height);
    set_length(is_given(arguments, "step"), arguments->step, 64, &rules->step, &rules->max_climb);
    set_length(is_given(arguments, "drop"), arguments->drop, 1024, &rules->drop,
               &rules->max_descent);
    if (is_given(arguments, "jump") && rules->jump_length == 0)
        rules->jump_length = WEND_NEVER;
    if (is_given(arguments, "jump-height") && rules->jump_height == 0)
        rules->jump_height = WEND_NEVER;
}

bool parse_arguments(const cli_command *command, int count, char **words,
                     cli_arguments *arguments) {
    wend_error error = {0};
    arguments->level.costs = arguments->costs;
    arguments->threads = 1;
    arguments->speed = 2;
    arguments->bake = command->bit == FOR_BAKE;
    arguments->mode = WEND_CROWD_TILES;
    char **argv = calloc((size_t)count + 2, sizeof *argv);
    for (int i = 0; argv && i <= count; i++)
        argv[i] = i ? words[i - 1] : "wend";
    bool good = argv ? take_words(command, count + 1, argv, arguments, &error)
                     : fail(&error, "out of memory");
    free(argv);
    arguments->query.has_cost_limit = is_given(arguments, "max-cost");
    complete_rules(arguments);
    good = good && (arguments->help || check_together(command, arguments, &error));
    if (!good)
        report_error(false, "%s; see 'wend %s --help'", error.message, command->name);
    return good;
}
