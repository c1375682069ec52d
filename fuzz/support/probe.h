// What must hold of whatever a reader gives, be it a failure or a level.
#ifndef WEND_FUZZ_PROBE_H
#define WEND_FUZZ_PROBE_H

#include "support/random.h"
#include "wend/internal/tools.h"

/// It refuses to hold more than a megabyte in all, which keeps runs short. A few bytes may
/// rightly ask for a map of gigabytes.
wend_allocator capped_allocator(void);

/// An error's status, and a message that ends.
void probe_failure(const wend_error *error);

/// Reads a level and probes the failure, or else the level: its names, a query, a save that loads
/// and saves as the same bytes, and with `edits` all that again after editing and baking it.
void probe_level(const uint8_t *bytes, size_t size, const wend_level_options *options, bool edits);

#endif
