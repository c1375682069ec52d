// The crowd whose units pass through each other.
//
//   paths.c   the mode: following paths and flows
//   body.c    units that are driven, or that have limits on their acceleration or turning
#ifndef WEND_CROWD_PATHS_PATHS_H
#define WEND_CROWD_PATHS_PATHS_H

#include "crowd/crowd.h"

/// Moves a unit that is driven or knocked back.
void wend_paths_drive(wend_crowd *crowd, wend_unit *unit, double seconds);

/// Turns a unit that has limits toward the next point of its walk, and returns its speed for some
/// time.
double wend_paths_accelerate(wend_crowd *crowd, wend_unit *unit, double seconds);

#endif
