// The requests of wend batch: reading their values, and answering them.
#ifndef WEND_CLI_REQUEST_H
#define WEND_CLI_REQUEST_H

#include "cli.h"

#include <jansson.h>

// request.c
//
// A reader leaves its result alone if the key is absent, unless it says otherwise.

/// Returns NULL for a line that is not JSON.
json_t *request_parse(const char *line, wend_error *error);

/// A place, which must be there.
bool read_place(const cli_session *session, const json_t *request, const char *key,
                wend_place *place, wend_error *error);

/// A list of places, which may be empty. The caller frees `places`, even after a failure.
bool read_places(const cli_session *session, const json_t *request, const char *key,
                 wend_place **places, int32_t *count, wend_error *error);

/// Refuses a place that is off the map, for the calls that give no message of their own.
bool check_on_map(const cli_session *session, const char *key, wend_place place, wend_error *error);

bool read_flag(const json_t *request, const char *key, bool *flag, wend_error *error);

/// A number from 0 up.
bool read_amount(const json_t *request, const char *key, double *amount, wend_error *error);

/// These two refuse 0, which to the library means no limit.
bool read_limit(const json_t *request, const char *key, double *limit, wend_error *error);
bool read_nodes(const json_t *request, const char *key, int64_t *nodes, wend_error *error);

/// The keys that read_overlay() reads, each with a space before it.
#define OVERLAY_KEYS " blocked no_stop ends_move extra_cost"

/// Replaces what the overlay holds.
bool read_overlay(const cli_session *session, const json_t *request, wend_overlay *overlay,
                  wend_error *error);

// answers.c

/// What one thread answers with.
typedef struct cli_worker {
    cli_session session; ///< Its search is its own, and its level is shared.
    wend_overlay *overlay;
    wend_field *range, *flow;
    json_t *flow_request;     ///< The one that `flow` answers, or NULL.
    wend_place goal, *places; ///< Of the request at hand.
} cli_worker;

/// A worker that is all zeros, or that failed to open, may be closed too.
bool worker_open(cli_worker *worker, const cli_session *session, wend_error *error);
void worker_close(cli_worker *worker);

/// Whether a request, which may be NULL, must have the level to itself.
bool request_edits(const json_t *request);

/// Prints the answer to the session's `out`, or returns false.
bool worker_answer(cli_worker *worker, json_t *request, wend_error *error);

#endif
