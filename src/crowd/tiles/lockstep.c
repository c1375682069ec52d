// A unit cannot push one that is in the middle of a step. With unequal speeds, diagonals or links,
// those in its way might never all be ready at once. So a unit that has long been held up has the
// units packed around it wait for each other, and then they decide in the same round.
#include "crowd/crowd.h"

enum { MAX_IN_LOCKSTEP = 48, LOCKSTEP_STALL_STEPS = 8 };

/// Whether a unit is waiting for others, or has yet to use the round that it waited for.
static bool has_appointment(const wend_crowd *crowd, const wend_unit *unit) {
    return unit->tile.appointment + crowd->tiles.shortest / 2 > crowd->now;
}

static bool is_listed(wend_unit *const *units, uint32_t count, const wend_unit *unit) {
    while (count > 0 && units[count - 1] != unit)
        count--;
    return count > 0;
}

void wend_lockstep_gather(wend_crowd *crowd, wend_unit *unit) {
    if (unit_stalled_cells(crowd, unit) < LOCKSTEP_STALL_STEPS || has_appointment(crowd, unit))
        return;
    wend_unit *members[MAX_IN_LOCKSTEP] = {unit};
    uint32_t count = 1;
    double time = crowd->now;
    bool are_ready = true;
    for (uint32_t i = 0; i < count; i++) {
        const wend_tile_unit *tile = &members[i]->tile;
        wend_choice steps[MAX_CHOICES];
        time = fmax(time, tile->finish);
        are_ready &= tile->ready;
        for (uint32_t k = wend_tiles_steps(crowd, members[i], tile->at, tile->node, steps);
             k-- > 0 && count < MAX_IN_LOCKSTEP;) {
            wend_unit *others[MAX_COVER];
            const uint32_t found = wend_tiles_in_way(crowd, members[i], &steps[k], others);
            wend_unit *other = found > 0 ? others[crowd->tiles.rounds % found] : NULL;
            // A link may take ages.
            if (other && !unit_is_pinned(other) && !has_appointment(crowd, other) &&
                other->tile.finish < crowd->now + 2 * LOCKSTEP_STALL_STEPS * unit_cell_time(unit) &&
                !is_listed(members, count, other))
                members[count++] = other;
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        members[i]->tile.appointment = time;
        members[i]->tile.ready = are_ready;
    }
}
