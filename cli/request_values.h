// Reads the values in a JSON request of wend batch.
#ifndef WEND_CLI_REQUEST_VALUES_H
#define WEND_CLI_REQUEST_VALUES_H

#include "session.h"

#include <jansson.h>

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

#endif
