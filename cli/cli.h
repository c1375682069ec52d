// What the commands share: their arguments, the level that they open, and how they answer.
#ifndef WEND_CLI_H
#define WEND_CLI_H

#include "wend/internal/tools.h"
#include "wend/picture.h"
#include "wend/wend.h"

#include <math.h>
#include <stdio.h>

#if defined(__GNUC__)
#define CLI_PRINTF(text, first) __attribute__((format(printf, text, first)))
#else
#define CLI_PRINTF(text, first)
#endif

typedef enum cli_exit { EXIT_DONE = 0, EXIT_NO_PATH = 1, EXIT_BAD_INPUT = 2 } cli_exit;

/// The commands, as bits, so that an option can list those that take it.
enum {
    FOR_PATH = 1,
    FOR_BATCH = 2,
    FOR_BENCH = 4,
    FOR_INFO = 8,
    FOR_RANGE = 16,
    FOR_FLOW = 32,
    FOR_SIM = 64,
    FOR_BAKE = 128
};

enum { MAX_COSTS = 240, MAX_FILES = 2, MAX_GOALS = 1024 };

typedef struct cli_arguments {
    const char *files[MAX_FILES];
    int file_count;
    const char *from, *to[MAX_GOALS];
    int32_t to_count;
    int32_t sample; ///< 0 for all.
    int32_t threads;
    int32_t units, ticks; ///< 0 for all the pairs, and for the default limit.
    wend_crowd_mode mode;
    const char *trace, *output, *picture;
    double budget, index_mb;
    bool json, world, help, in_sight, explain, bake;
    uint64_t given; ///< A bit for each option that was given.
    wend_named_cost costs[MAX_COSTS];
    wend_level_options level;
    wend_query query;
} cli_arguments;

typedef struct cli_command {
    const char *name;
    unsigned bit;
    int least_files, most_files;
    const char *usage, *summary, *details, *example;
    cli_exit (*run)(const cli_arguments *arguments);
} cli_command;

extern const cli_command path_command, range_command, flow_command, batch_command, bench_command,
    info_command, sim_command, bake_command;

// arguments.c

/// Reads the words after the command's name, and may cut them short. Returns false after saying
/// what is wrong.
bool parse_arguments(const cli_command *command, int count, char **words, cli_arguments *arguments);

/// Reads up to `most` finite numbers with commas between them, in brackets or not. Returns how
/// many, or 0.
int parse_numbers(const char *text, double *numbers, int most);

/// A whole number from 1 up as a count of nodes. No search reaches the largest.
int64_t node_count(double whole);

void print_options(const cli_command *command);

/// Refuses an option that was given but has no meaning on this kind of map, or for its mover.
bool check_options_fit(const cli_arguments *arguments, wend_map_type type, bool walks,
                       wend_error *error);

/// Whether the option with this name, such as "corners", was given.
bool is_given(const cli_arguments *arguments, const char *name);

// session.c

/// An open level, with what one thread needs to answer questions about it.
typedef struct cli_session {
    const cli_arguments *arguments;
    wend_level *level;
    wend_map *map;
    wend_map_type type;
    wend_rules rules; ///< The default mover's.
    wend_search *search;
    FILE *out; ///< Takes the answers that are in JSON.
} cli_session;

/// What is asked of a level. A range has no goal, and a flow no start.
typedef struct cli_question {
    wend_place start;
    const wend_place *goals;
    int32_t goal_count;
    wend_query query;
    int64_t slice; ///< The nodes in each step of the search, or 0 for one call.
} cli_question;

/// Opens the first file, or if `scenario` is not NULL, the level that goes with that.
bool session_open(cli_session *session, const cli_arguments *arguments,
                  const wend_scenario *scenario, wend_error *error);
void session_close(cli_session *session);

/// Opens the first file, does the work on it, and closes it.
cli_exit session_run(const cli_arguments *arguments, cli_exit (*work)(const cli_session *session));

/// The cell at 2 or 3 coordinates, which with --world are in world units, and may give a node.
bool session_locate(const cli_session *session, const double *numbers, int count, wend_place *place,
                    wend_error *error);

/// Finds the place of --from, or else the level's start.
bool session_find_start(const cli_session *session, wend_place *start, wend_error *error);

/// Finds the place of each --to, or else the level's goal. Returns how many, or 0.
int32_t session_find_goals(const cli_session *session, wend_place goals[MAX_GOALS],
                           wend_error *error);

/// Finds a path that lists every cell, unless it is smoothed. Returns false for an error.
bool session_ask(const cli_session *session, const cli_question *question, wend_path *path,
                 wend_error *error);

/// Warns of each --cost for something that the level does not hold.
void warn_of_unused_costs(const cli_session *session);

/// How the user writes a place of this level: "X,Y", "X,Y,Z" or "NAME".
const char *place_form(const cli_session *session);

typedef struct cli_label {
    char text[160];
} cli_label;

/// What people call a place: a node's name, or else its coordinates.
cli_label place_label(const cli_session *session, wend_place place);

/// What messages call a file.
const char *display_name(const char *path);

/// Seconds since some fixed moment.
double clock_seconds(void);

// report.c

/// Sets the message, and returns false.
bool fail(wend_error *error, const char *format, ...) CLI_PRINTF(2, 3);

/// Writes the message to standard error, and with `json` an error result to standard output.
cli_exit report_error(bool json, const char *format, ...) CLI_PRINTF(2, 3);

/// The same, for a failure that concerns the open level.
cli_exit report_level_error(const cli_session *session, const wend_error *error);

void print_json_string(FILE *out, const char *text);

/// Prints a place as a list of coordinates, or a node as its name.
void print_json_place(const cli_session *session, wend_place place);

/// Prints a kind as the file gave it: a name, or a number.
void print_json_kind(const cli_session *session, wend_kind kind);

/// Prints the result of session_ask() as one line of JSON.
void print_json_result(const cli_session *session, const cli_question *question,
                       const wend_path *path);

/// Prints an outcome that has nothing to show but its reason, as one line of JSON.
void print_json_outcome(const cli_session *session, const cli_question *question,
                        wend_status status);

/// A place of a field.
typedef struct cli_cell {
    wend_place place;
    double cost;
} cli_cell;

/// Lists a field's places. The caller frees them. Returns NULL for a lack of memory.
cli_cell *list_field(const wend_field *field, int32_t *count, wend_error *error);

/// Prints a field as one line of JSON, given the `status` that filling it ended in. Returns false,
/// and prints nothing, for an error.
bool print_json_field(const cli_session *session, const cli_question *question,
                      const wend_field *field, wend_status status, wend_error *error);

const char *method_name(wend_method method);

// explain.c

/// Says why an outcome that is no error falls short of what was asked.
void explain_outcome(const cli_session *session, const cli_question *question, wend_status status,
                     wend_error *why);

// drawing.c
//
// These draw the map if it has cells and is small enough, and return whether they did.

bool draw_path(const cli_session *session, const cli_question *question, const wend_path *path);
bool draw_field(const cli_session *session, const cli_question *question, const wend_field *field);

// picture.c
//
// Those named for a subject write the file of --picture, if that was given. Failures name the file.

bool picture_path(const cli_session *session, const cli_question *question, const wend_path *path,
                  wend_error *error);
bool picture_field(const cli_session *session, const cli_question *question,
                   const wend_field *field, wend_status status, wend_error *error);
bool picture_level(const cli_session *session, wend_error *error);

/// Adds the title and what the options ask for, and writes the file.
bool save_picture(const cli_session *session, wend_picture *picture, wend_error *error);

// trails.c

/// The pieces of all units' trails. The owner frees `ends`.
typedef struct cli_trails {
    wend_vec *ends;
    int32_t count, capacity;
    bool failed;
} cli_trails;

/// The end of one unit's trail, which starts as zeros.
typedef struct cli_trail {
    wend_vec at;
    double length; ///< That the unit walked along its last piece.
    int32_t piece; ///< Counted from 1.
    bool begun;
} cli_trail;

/// `cell` is a cell's size in world units.
void trail_extend(cli_trails *trails, cli_trail *trail, wend_vec to, double cell);

// bake.c

/// Builds the default mover's index, and shows progress on a terminal.
bool bake_level(const cli_session *session, wend_error *error);

/// "none", "labels" or "landmarks".
const char *index_name(wend_index_type type);

// threads.c

/// The threads that --threads asks for. `arguments` must outlast them.
wend_threads cli_threads(const cli_arguments *arguments);

#endif
