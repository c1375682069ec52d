// Reporting a failure, and the check that every options struct shares.
#ifndef WEND_BASE_ERROR_H
#define WEND_BASE_ERROR_H

#include "base/compiler.h"
#include "wend/base.h"

/// Writes the status and message to `error`, unless that is NULL, and returns the status.
wend_status wend_fail(wend_error *error, wend_status status, const char *format, ...)
    WEND_PRINTF(3, 4);

/// Refuses a struct whose reserved members were not zeroed: a later version gives them a meaning.
wend_status wend_fail_reserved(wend_error *error, const char *type);

static inline bool all_zero(const void *bytes, size_t size) {
    uint8_t any = 0;
    for (size_t i = 0; i < size; i++)
        any |= ((const uint8_t *)bytes)[i];
    return any == 0;
}

#define IS_ZEROED(member) all_zero(&(member), sizeof(member))

#endif
