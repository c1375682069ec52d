// The saved parts of a navigation mesh with floors.
#ifndef WEND_SAVE_NAVMESH_FLOORS_H
#define WEND_SAVE_NAVMESH_FLOORS_H

#include "save/sections.h"

/// A reader passes a plan that has just been begun, and `memory` for its arrays. A writer only
/// reads the plan.
void wend_code_floor_plan(wend_codec *codec, wend_floor_plan *plan, wend_memory *memory);

/// The bodies, and then each tile's plans.
wend_section_coder wend_code_floors;

#endif
