// An open level, and the queries that are run on it.
#ifndef WEND_CLI_SESSION_H
#define WEND_CLI_SESSION_H

#include "arguments.h"

/// An open level, with what one thread needs to answer questions about it.
typedef struct cli_session {
    const cli_arguments *arguments;
    wend_level *level;
    wend_map *map;
    wend_map_type type;
    bool has_floors;
    wend_rules rules; ///< The default mover's.
    int decimals;     ///< Of a position on a navigation mesh.
    wend_search *search;
    FILE *out; ///< Takes the answers that are in JSON.
} cli_session;

/// One query on a level. A range has no goal, and a flow no start.
typedef struct cli_query {
    wend_place start;
    const wend_place *goals;
    int32_t goal_count;
    wend_query query;
    int64_t slice; ///< The nodes in each step of the search, or 0 for one call.
} cli_query;

/// Opens the first file, or if `scenario` is not NULL, the level that goes with that.
bool session_open(cli_session *session, const cli_arguments *arguments,
                  const wend_scenario *scenario, wend_error *error);
void session_close(cli_session *session);

/// Opens the first file, does the work on it, and closes it.
cli_exit session_run(const cli_arguments *arguments, cli_exit (*work)(const cli_session *session));

/// The cell at 2 or 3 coordinates, which with --world are in world units, and may give a node.
/// On a navigation mesh they always are, and with floors they snap to one that is near.
bool session_locate(const cli_session *session, const double *numbers, int count, wend_place *place,
                    wend_error *error);

/// Finds the place of --from, or else the level's start.
bool session_find_start(const cli_session *session, wend_place *start, wend_error *error);

/// Finds the place of each --to, or else the level's goal. Returns how many, or 0.
int32_t session_find_goals(const cli_session *session, wend_place goals[MAX_GOALS],
                           wend_error *error);

/// Finds a path that lists every cell, unless it is smoothed. Returns false for an error.
bool session_find_path(const cli_session *session, const cli_query *question, wend_path *path,
                       wend_error *error);

/// Warns of each --cost for something that the level does not hold.
void warn_of_unused_costs(const cli_session *session);

static inline bool session_is_3d(const cli_session *session) {
    return session->type == WEND_MAP_VOLUME || session->has_floors;
}

/// How the user writes a place of this level: "X,Y", "X,Y,Z" or "NAME".
const char *place_form(const cli_session *session);

typedef struct cli_label {
    char text[200];
} cli_label;

/// What people call a place: a node's name, or else its coordinates.
cli_label place_label(const cli_session *session, wend_place place);

/// Seconds since some fixed moment.
double clock_seconds(void);

/// As report_error(), for a failure that concerns the open level.
cli_exit report_level_error(const cli_session *session, const wend_error *error);

#endif
