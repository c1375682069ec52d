// Computes sine and cosine with a Taylor series, for the angle (at most 45 degrees) from the
// nearest right angle.
#include "base/turn.h"

#include <math.h>

wend_turn wend_turn_by(double degrees) {
    const double radians_a_degree = 0.017453292519943295;
    degrees = fmod(degrees, 360); // This is exact, so it is the same everywhere.
    double quarters = floor(degrees / 90 + 0.5);
    double x = (degrees - 90 * quarters) * radians_a_degree;
    wend_turn turn = {1, 1};
    for (int32_t n = 18; n > 0; n -= 2) {
        turn.cosine = 1 - turn.cosine * x * x / (n * (n - 1));
        turn.sine = 1 - turn.sine * x * x / (n * (n + 1));
    }
    turn.sine *= x;
    for (int32_t i = ((int32_t)quarters + 4) % 4; i > 0; i--)
        turn = (wend_turn){-turn.sine, turn.cosine};
    return turn;
}
