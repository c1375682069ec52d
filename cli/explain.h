// Why a query has no path.
#ifndef WEND_CLI_EXPLAIN_H
#define WEND_CLI_EXPLAIN_H

#include "session.h"

/// Explains an outcome that is neither a success nor an error, such as a blocked goal.
void explain_outcome(const cli_session *session, const cli_query *question, wend_status status,
                     wend_error *why);

#endif
