// Answers one request of wend batch.
#ifndef WEND_CLI_REQUEST_H
#define WEND_CLI_REQUEST_H

#include "request_values.h"

/// What one thread answers with.
typedef struct cli_worker {
    cli_session session; ///< Its search is its own, and its level is shared.
    wend_overlay *overlay;
    wend_field *range, *flow;
    json_t *flow_request;     ///< The one that `flow` answers, or NULL.
    wend_place goal, *places; ///< The places of the current request.
} cli_worker;

/// A worker that is all zeros, or that failed to open, may be closed too.
bool worker_open(cli_worker *worker, const cli_session *session, wend_error *error);
void worker_close(cli_worker *worker);

/// Whether a request, which may be NULL, must have the level to itself.
bool request_edits(const json_t *request);

/// Prints the answer to the session's `out`, or returns false.
bool worker_answer(cli_worker *worker, json_t *request, wend_error *error);

#endif
