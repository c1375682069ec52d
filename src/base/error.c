// Messages for failures.
#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

wend_status wend_fail(wend_error *error, wend_status status, const char *format, ...) {
    if (error) {
        va_list values;
        va_start(values, format);
        error->status = status;
        vsnprintf(error->message, sizeof error->message, format, values);
        va_end(values);
    }
    return status;
}

wend_status wend_fail_reserved(wend_error *error, const char *type) {
    return wend_fail(error, WEND_ERROR_ARGUMENT,
                     "a reserved member of %s is not zero: initialise the struct with {0}", type);
}
