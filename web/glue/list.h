// Results go to JavaScript as one list of doubles, so that it knows the layout of no struct.
// Each instance of the module has its own memory and one thread, so the glue keeps static state.
#ifndef WEND_GLUE_LIST_H
#define WEND_GLUE_LIST_H

#include <wend/wend.h>

void wend_js_list_clear(void);

/// Appends, or if memory runs out spoils the list until it is cleared.
void wend_js_list_add(const double *values, size_t count);

/// How many doubles it holds, or WEND_ERROR_MEMORY if it is spoilt.
int32_t wend_js_list_length(void);

const double *wend_js_list(void);

#define LIST_ADD(...)                                                                              \
    do {                                                                                           \
        const double row[] = {__VA_ARGS__};                                                        \
        wend_js_list_add(row, sizeof row / sizeof *row);                                           \
    } while (0)

#endif
