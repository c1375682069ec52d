// The files of --picture and --export.
#ifndef WEND_CLI_PICTURE_H
#define WEND_CLI_PICTURE_H

#include "session.h"
#include "wend/picture.h"

// The picture_ functions write those that were asked for. Failures name the file.

static inline bool wants_picture(const cli_session *session) {
    return session->arguments->picture || session->arguments->export_file;
}

bool picture_path(const cli_session *session, const cli_query *question, const wend_path *path,
                  wend_error *error);
bool picture_field(const cli_session *session, const cli_query *question, const wend_field *field,
                   wend_status status, wend_error *error);
bool picture_level(const cli_session *session, wend_error *error);

/// Adds the title and what the options ask for, and writes the files.
bool save_picture(const cli_session *session, wend_picture *picture, wend_error *error);

#endif
