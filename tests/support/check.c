#include "support/check.h"

#include "base/checksum.h"

bool same_cost(double a, double b) {
    return a == b || (fabs(b) < WEND_IMPASSABLE && fabs(a - b) <= 1e-6 * fabs(b));
}

bool same_place(wend_place a, wend_place b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

void mend_checksum(uint8_t *bytes, size_t size) {
    store_bytes(bytes + size - 8, wend_checksum(bytes, size - 8));
}

void check_cost(double actual, double expected, const char *file, int line) {
    if (same_cost(actual, expected))
        return;
    print_error("%.9g is not %.9g\n", actual, expected);
    _fail(file, line);
}

void check_place(wend_place actual, wend_place expected, const char *file, int line) {
    if (same_place(actual, expected))
        return;
    print_error("%d,%d,%d is not %d,%d,%d\n", actual.x, actual.y, actual.z, expected.x, expected.y,
                expected.z);
    _fail(file, line);
}

void check_mentions(const char *text, const char *part, const char *file, int line) {
    if (strstr(text, part))
        return;
    print_error("\"%s\" does not mention \"%s\"\n", text, part);
    _fail(file, line);
}
