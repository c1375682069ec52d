// Gives an array of costs JavaScript's spelling of "impassable", which is Infinity.
#include <math.h>
#include <string.h>
#include <wend/wend.h>

/// Compares bits, so that the choice compiles to a select: walls are too scattered to predict.
void wend_js_mark_infinite(double *costs, size_t count) {
    uint64_t impassable, infinite;
    memcpy(&impassable, &(const double){WEND_IMPASSABLE}, sizeof impassable);
    memcpy(&infinite, &(const double){INFINITY}, sizeof infinite);
    for (size_t i = 0; i < count; i++) {
        uint64_t bits;
        memcpy(&bits, &costs[i], sizeof bits);
        bits = bits == impassable ? infinite : bits;
        memcpy(&costs[i], &bits, sizeof bits);
    }
}
