// Rotation from + - * / alone. The system's sine and cosine differ from one platform to the next.
#ifndef WEND_BASE_TURN_H
#define WEND_BASE_TURN_H

#include "base/compiler.h"
#include "wend/base.h"

typedef struct wend_turn {
    double cosine, sine;
} wend_turn;

/// `degrees` is finite. Right angles are exact.
wend_turn wend_turn_by(double degrees);

#endif
