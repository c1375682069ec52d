// Why a query has no path.
#ifndef WEND_CLI_EXPLAIN_H
#define WEND_CLI_EXPLAIN_H

#include "session.h"

/// Says why an outcome that is no error falls short of what was asked.
void explain_outcome(const cli_session *session, const cli_query *question, wend_status status,
                     wend_error *why);

#endif
