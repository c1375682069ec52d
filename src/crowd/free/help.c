// What a disc asks for, when its step shows that steering alone will not get it on.
#include "crowd/crowd.h"

/// After being pushed beside a wall for this many beats, it looks for a refuge.
#define PUSHED_BEATS 0.5
/// After getting nowhere for this many cells' walk it may be in a gridlock; or, if it only wants to
/// go back to where it rested, or is near its slot in a formation, it gives up.
#define GRIDLOCK_CELLS 4.0
#define RETURN_CELLS 24.0
/// With a range, it waits for this long before it gives up on finding room, or tries again.
#define CROWDED_CELLS 2.0

/// Whether a disc has long got nowhere in a tight place, against one that does not go its way.
static bool is_in_gridlock(const wend_encounter *e) {
    const wend_crowd *crowd = e->crowd;
    const wend_unit *unit = e->unit;
    const wend_body *other = e->blocker ? &crowd->free.bodies[e->blocker - 1] : NULL;
    return other && !other->is_pinned && !wend_disc_resists(crowd, e->blocker - 1, unit->slot) &&
           e->body->throng_time == 0 && !e->has_anchor &&
           vec2_dot(other->way, e->body->way) < 0.3 &&
           (other->group != e->body->group || other->is_yielding ||
            unit_stalled_cells(crowd, unit) > 3 * GRIDLOCK_CELLS) &&
           (unit_is_travelling(unit) || unit->route.has_path) && unit->returns < MAX_RETURNS &&
           unit_stalled_cells(crowd, unit) > GRIDLOCK_CELLS && unit->disc.blocked > e->body->beat &&
           wend_gridlock_is_possible(unit) &&
           wend_gridlock_is_possible(crowd_unit(crowd, e->blocker - 1)) &&
           wend_is_tight(crowd, unit, e->body->way);
}

/// Discs that rest may want the same ground. One that has often gone back, or that gets nowhere,
/// makes do with as near as it has got.
static bool gives_up_returning(const wend_encounter *e) {
    const wend_unit *unit = e->unit;
    if (!e->blocker || e->body->is_yielding || vec2_is_zero(e->body->way) || unit_is_on_trip(unit))
        return false;
    return unit_stalled_cells(e->crowd, unit) > RETURN_CELLS ||
           (unit->returns >= MAX_RETURNS && unit->disc.blocked > 0);
}

/// Enemies may stand on its slot, or all round that. It waits for those who only pass by, and
/// for its own team, unless they have given up too.
static bool gives_up_slot(const wend_encounter *e) {
    const wend_unit *unit = e->unit;
    if (!e->blocker || !unit_is_deployed(unit) || !unit_is_travelling(unit) ||
        e->body->is_yielding || unit_stalled_cells(e->crowd, unit) <= RETURN_CELLS)
        return false;
    const wend_unit *other = crowd_unit(e->crowd, e->blocker - 1);
    const wend_vec way = wend_way_round(e->crowd->map, unit->kinematics.position,
                                        coord_position(unit->core.mover, unit->order.goal));
    return !unit_is_on_trip(other) &&
           (other->core.team != unit->core.team || unit_is_outside_pack(other)) &&
           vec_length(way) < NEAR_SLOT_CELLS * unit_cell(unit);
}

/// A disc with a range looks for room there. One that has arrived without any goes again when it
/// finds some; one that is held up near its goal with none stays where it is.
static uint32_t ask_about_range(const wend_encounter *e) {
    wend_unit *unit = e->unit;
    if (unit->disc.think_in > 0 || unit->ordered || e->body->is_yielding ||
        (unit->activity == WEND_ACTIVITY_ARRIVED ? !unit->pack.partial : !unit_is_travelling(unit)))
        return 0;
    const bool had_spot = unit->disc.surround.has_spot;
    const bool has_spot = wend_surround_choose(e->crowd, unit, e->body);
    unit->disc.corridor.check_in = had_spot && !has_spot ? 0 : unit->disc.corridor.check_in;
    if (unit->activity == WEND_ACTIVITY_ARRIVED) {
        unit->disc.surround.has_spot = false;
        return has_spot &&
                       e->crowd->now > unit->still_since + CROWDED_CELLS * unit_cell_time(unit) *
                                                               (1U << min_uint(unit->returns, 10))
                   ? ASK_RESUME
                   : 0;
    }
    const bool is_crowded_out =
        e->blocker &&
        unit_stalled_cells(e->crowd, unit) >
            (has_spot || unit->disc.surround.flank != 0 ? 8 : 1) * CROWDED_CELLS &&
        e->body->range_left < 6 * unit_cell(unit);
    e->crowd->free.reports[unit->slot].place =
        (wend_pack_place){.hops = 1, .base = e->body->left, .partial = true};
    return is_crowded_out ? ASK_ARRIVE : 0;
}

uint32_t wend_disc_ask_for_help(const wend_encounter *e) {
    const wend_crowd *crowd = e->crowd;
    const wend_disc *disc = &e->unit->disc;
    const uint32_t slot = e->unit->slot;
    const double beat = e->body->beat;
    wend_disc_report *report = &crowd->free.reports[slot];
    uint32_t asks = e->body->is_yielding && disc->think_in <= 0 ? ASK_RELEASE : 0;
    if (e->body->has_shadow || crowd->free.asks[slot] & ASK_LINK)
        return 0;
    const uint32_t for_range = unit_is_ranged(e->unit) ? ask_about_range(e) : 0;
    if (for_range)
        return for_range;
    if (wend_pack_should_settle(e)) {
        report->place = e->place;
        return e->body->is_on_order ? ASK_ARRIVE : ASK_END;
    }
    if (gives_up_returning(e) || gives_up_slot(e)) {
        report->place = OUTSIDE_PACK;
        return unit_is_travelling(e->unit) ? ASK_ARRIVE : ASK_END;
    }
    if (disc->passage.check_in <= 0 && !vec2_is_zero(e->body->way) && !e->body->is_yielding)
        asks |= wend_passage_look(e);
    if (disc->think_in <= 0 && is_in_gridlock(e))
        return ASK_SHADOW;
    if (crowd->now < disc->yield.retry_time || asks & ASK_WAIT)
        return asks;
    // A wall alone holds it up, so its aim was not as good as it looked.
    const bool is_lost = e->body->is_stalled && e->clearance_count == 0 &&
                         unit_stalled_cells(crowd, e->unit) > REJOIN_CELLS;
    if (!e->blocker && (disc->blocked >= DEMAND_BEATS * beat || is_lost) && !e->body->is_yielding &&
        e->unit->route.has_path) {
        e->unit->disc.blocked = 0;
        // At the end of a ledge, rejoining its route leads it back to the same spot. Among plain
        // walls that works, and keeps doorways moving better than a detour does.
        const wend_mover *mover = e->unit->core.mover;
        const bool is_lodged = (mover_has_step_rules(mover) || !steps_are_two_way(mover)) &&
                               !e->unit->route.is_barred &&
                               unit_stalled_cells(crowd, e->unit) >= REJOIN_CELLS;
        return asks | (is_lodged ? ASK_DETOUR : ASK_REJOIN);
    }
    if (e->is_near_wall && disc->pushed >= PUSHED_BEATS * beat) {
        report->pusher = e->pusher - 1;
        asks |= ASK_REFUGE;
    } else if (e->blocker && !e->pusher && disc->blocked >= DEMAND_BEATS * beat && !e->has_anchor &&
               wend_gives_way(crowd, e->blocker - 1, slot)) {
        report->blocker = e->blocker - 1;
        asks |= ASK_CLEAR;
    }
    return asks;
}
