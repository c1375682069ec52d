// A flow knows nothing of obstacles. A unit that one holds up takes a route of its own, to a place
// further along its flow.
#include "crowd/crowd.h"

/// How far along a flow a unit looks for obstacles, and how far beyond the first it rejoins the
/// flow.
enum { BYPASS_STEPS = 12 };

bool wend_find_bypass(wend_crowd *crowd, const wend_unit *unit, wend_coord *end) {
    wend_place place = map_place(crowd->map, unit->kinematics.coord);
    wend_coord coord;
    bool is_blocked = false;
    bool found = false;
    for (int left = BYPASS_STEPS;
         left > 0 && wend_field_next(unit->core.field, place, &place, NULL) == WEND_OK &&
         map_locate(crowd->map, place, &coord);
         left--) {
        const bool is_obstacle = wend_unit_toll(crowd, unit, coord) > 0;
        left = is_obstacle && !is_blocked ? BYPASS_STEPS : left;
        is_blocked |= is_obstacle;
        if (is_blocked && !is_obstacle) {
            *end = coord;
            found = true;
        }
    }
    crowd_spend(crowd, BYPASS_STEPS / 4);
    return found;
}
