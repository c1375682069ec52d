// cmocka, with the headers that it wants first, and the assertions that it lacks.
#ifndef WEND_TESTS_CHECK_H
#define WEND_TESTS_CHECK_H

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "wend/wend.h"

#include <string.h>

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof *(array)))

/// Opens a test's definition.
#define TEST(name) static void name(void **state __attribute__((unused)))

#define assert_status(actual, expected)                                                            \
    assert_string_equal(wend_status_name(actual), wend_status_name(expected))
#define assert_ok(call) assert_status(call, WEND_OK)

/// To one part in a million, which is what the library promises.
#define assert_cost(actual, expected) check_cost(actual, expected, __FILE__, __LINE__)
#define assert_place(actual, ...)                                                                  \
    check_place(actual, (wend_place){.x = __VA_ARGS__}, __FILE__, __LINE__)
#define assert_mentions(text, part) check_mentions(text, part, __FILE__, __LINE__)

bool same_cost(double a, double b);
bool same_place(wend_place a, wend_place b);

/// Gives saved bytes that were changed a checksum that is right.
void mend_checksum(uint8_t *bytes, size_t size);

void check_cost(double actual, double expected, const char *file, int line);
void check_place(wend_place actual, wend_place expected, const char *file, int line);
void check_mentions(const char *text, const char *part, const char *file, int line);

#endif
