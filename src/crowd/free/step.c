// The steps of a free crowd's update, and what the discs ask for in them.
#include "base/threads.h"
#include "crowd/crowd.h"

enum { MAX_SUBSTEPS = 100000, EPOCH_CELLS = 8, PREFETCH_AHEAD = 6 };

/// Asks the cache for all of a disc that will not coast.
WEND_INLINE void prefetch_disc(const wend_crowd *crowd, uint32_t slot) {
    if (crowd->free.coasts[slot].left >= crowd->free.most_seconds)
        return;
    for (size_t at = 0; at < offsetof(wend_unit, acceleration); at += 64)
        WEND_PREFETCH((const char *)crowd_unit(crowd, slot) + at);
    for (size_t at = offsetof(wend_unit, walk); at < offsetof(wend_unit, disc.yield.points);
         at += 64)
        WEND_PREFETCH((const char *)crowd_unit(crowd, slot) + at);
}

static void prepare_discs(void *job, int32_t item, int32_t worker) {
    const wend_crowd *crowd = job;
    const wend_free *f = &crowd->free;
    const uint32_t first = (uint32_t)item * DISCS_A_TASK;
    const uint32_t last = min_uint(first + DISCS_A_TASK, crowd->units.used);
    wend_pace *pace = &f->paces[item];
    (void)worker;
    *pace = (wend_pace){0};
    for (uint32_t slot = first; slot < last; slot++) {
        wend_body *body = &f->bodies[slot];
        const wend_coast *coast = &f->coasts[slot];
        f->asks[slot] = 0;
        if (!pool_holds(&crowd->units, slot)) {
            f->proximity.discs[slot].radius = 0;
            continue;
        }
        if (slot + PREFETCH_AHEAD < last) {
            const uint32_t soon = slot + PREFETCH_AHEAD / 2;
            prefetch_disc(crowd, slot + PREFETCH_AHEAD);
            if (f->coasts[soon].left < f->most_seconds &&
                crowd_unit(crowd, soon)->group < crowd->groups.pool.used)
                WEND_PREFETCH(&group_of(&crowd->groups, crowd_unit(crowd, soon))->members);
        }
        if (coast->left >= f->most_seconds) {
            body->at = coast->at;
            body->velocity = coast->velocity;
            body->coast_left = coast->left;
        } else {
            f->asks[slot] = wend_disc_prepare(crowd, crowd_unit(crowd, slot), body);
        }
        f->proximity.discs[slot] =
            (wend_proximity_entry){.at = body->at, .radius = body->radius, .row = body->layer};
        if (body->is_leaping)
            f->proximity.discs[slot].radius += wend_leap_extent(
                crowd, crowd_unit(crowd, slot), &crowd_unit(crowd, slot)->disc.leap);
        pace->move = max_double(pace->move, body->speed);
        pace->coast = max_double(pace->coast, body->speed * body->coast_left);
        if (body->speed > pace->radii * body->radius)
            pace->radii = body->speed / body->radius;
    }
}

static void move_discs(void *job, int32_t item, int32_t worker) {
    const wend_crowd *crowd = job;
    const uint32_t first = (uint32_t)item * DISCS_A_TASK;
    const uint32_t last = min_uint(first + DISCS_A_TASK, crowd->units.used);
    (void)worker;
    for (uint32_t slot = first; slot < last; slot++) {
        if (!pool_holds(&crowd->units, slot))
            continue;
        if (slot + PREFETCH_AHEAD < last) {
            prefetch_disc(crowd, slot + PREFETCH_AHEAD);
            WEND_PREFETCH(&crowd_unit(crowd, slot + PREFETCH_AHEAD)->kinematics.position);
            WEND_PREFETCH(&crowd_unit(crowd, slot + PREFETCH_AHEAD)->disc.at);
        }
        if (crowd->free.coasts[slot].left >= crowd->free.most_seconds)
            wend_coast_move(crowd, slot);
        else
            crowd->free.asks[slot] |= wend_disc_move(crowd, crowd_unit(crowd, slot));
    }
}

/// It has come to the end of a way home, or of a path that stops short of its goal.
static void end_path(wend_crowd *crowd, wend_unit *unit) {
    wend_route_halt(crowd, unit);
    if (!unit_is_travelling(unit) || unit->order.type == ORDER_FLOW)
        return;
    wend_route_request(unit, ROUTE_FOR_ORDER, NEED_ROUTE);
    unit->activity = unit->route.is_fresh_order ? WEND_ACTIVITY_WAITING : unit->activity;
}

static void emerge(wend_crowd *crowd, wend_unit *unit) {
    unit->cover = NOWHERE;
    unit->disc.has_exit = false;
    wend_route_halt(crowd, unit);
    if (unit->activity == WEND_ACTIVITY_ARRIVED)
        wend_unit_return(crowd, unit);
    else
        wend_route_request(unit, ROUTE_FOR_ORDER, NEED_ROUTE);
}

static void answer_disc(wend_crowd *crowd, uint32_t slot, uint32_t asks) {
    wend_unit *unit = crowd_unit(crowd, slot);
    const wend_disc_report *report = &crowd->free.reports[slot];
    if (asks != ASK_FACING)
        unit_wake(crowd, unit);
    if (asks & ASK_FACING)
        unit_report(crowd, unit, WEND_EVENT_FACING);
    if (asks & ASK_WAYPOINT)
        unit_report(crowd, unit, WEND_EVENT_WAYPOINT);
    // Another may have sent it to a refuge since it asked.
    if ((unit->disc.yield.winner != 0) != crowd->free.bodies[slot].is_yielding &&
        !crowd->free.bodies[slot].is_leaping)
        return;
    if (asks & ASK_ARRIVE) {
        if (crowd->ops->can_stop(crowd, unit))
            wend_unit_arrive(crowd, unit, report->place);
    } else if (asks & ASK_RESUME) {
        unit->returns++;
        wend_unit_set_activity(crowd, unit, WEND_ACTIVITY_WALKING);
        wend_unit_start_trip(crowd, unit);
    } else if (asks & ASK_END) {
        end_path(crowd, unit);
    } else if (asks & ASK_EMERGE) {
        emerge(crowd, unit);
    } else if (asks & ASK_LINK) {
        wend_disc_take_link(crowd, unit);
    } else if (asks & ASK_NO_PATH) {
        wend_unit_report_no_path(crowd, unit);
    } else if (asks & ASK_FLOW) {
        wend_unit_set_activity(crowd, unit, WEND_ACTIVITY_WALKING);
        unit->least_left = FAR;
    } else if (asks & ASK_RETURN) {
        wend_unit_return(crowd, unit);
    } else if (asks & ASK_SHADOW) {
        wend_gridlock_join(crowd, unit);
    } else if (asks & ASK_WAIT) {
        wend_refuge_wait(crowd, unit, crowd_unit(crowd, report->pusher), report);
    } else if (asks & ASK_REFUGE) {
        wend_refuge_consider(crowd, unit, crowd_unit(crowd, report->pusher));
    } else if (asks & ASK_CLEAR) {
        wend_refuge_demand(crowd, unit, crowd_unit(crowd, report->blocker));
    }
    if (asks & ASK_PARKING &&
        (unit->route.has_path || (unit->core.field && unit_is_travelling(unit))))
        wend_parking_advance(crowd, unit);
    if (asks & ASK_RELEASE && unit->disc.yield.winner)
        wend_refuge_review(crowd, unit);
    // A detour does not count as progress, so a disc that stays lodged backs off, or becomes stuck.
    if (asks & ASK_DETOUR && unit->route.has_path && crowd->now >= unit->route.retry_time) {
        unit->route.retry_time = crowd->now + REJOIN_CELLS * unit_cell_time(unit);
        wend_route_request(unit, unit->route.purpose, NEED_DETOUR);
    }
    if (asks & ASK_REJOIN && unit->route.has_path)
        wend_route_request(unit, unit->route.purpose,
                           unit->route.serial && unit_stalled_cells(crowd, unit) < REJOIN_CELLS
                               ? NEED_REJOIN
                               : NEED_ROUTE);
}

/// No disc may move more than half its radius in a step. If an update is too long for that, they
/// all go slower.
static void choose_step(wend_crowd *crowd, uint32_t tasks, double left, uint32_t most_steps) {
    wend_free *f = &crowd->free;
    double radii = 0;
    f->top_speed = f->longest_coast = 0;
    for (uint32_t i = 0; i < tasks; i++) {
        radii = max_double(radii, f->paces[i].radii);
        f->top_speed = max_double(f->top_speed, f->paces[i].move);
        f->longest_coast = max_double(f->longest_coast, f->paces[i].coast);
    }
    const double steps = max_double(ceil(2 * left * radii - 1e-9), 1);
    f->seconds = left / min_double(steps, most_steps);
    f->longest_coast = max_double(f->longest_coast, f->top_speed * f->seconds);
    f->is_last_step = steps == 1 || most_steps == 1;
    for (uint32_t slot = 0; steps > most_steps && slot < crowd->units.used; slot++)
        f->bodies[slot].speed =
            min_double(f->bodies[slot].speed, f->bodies[slot].radius / f->seconds / 2);
}

void wend_free_move(wend_crowd *crowd, double seconds) {
    wend_free *f = &crowd->free;
    const uint32_t used = crowd->units.used;
    const uint32_t tasks = (used + DISCS_A_TASK - 1) / DISCS_A_TASK;
    const double began = crowd->now;
    const bool is_continuous = crowd->map->ops->is_continuous;
    double left = crowd->units.count > 0 ? seconds : 0;
    f->update_end = began + seconds;
    for (uint32_t most = MAX_SUBSTEPS; left > 0; most--) {
        crowd->now = began + (seconds - left);

        f->most_seconds = f->wakes_all ? HUGE_VAL : left;
        f->wakes_all = false;
        f->linked.count = 0;
        threads_run(&crowd->threads, (int32_t)tasks, prepare_discs, crowd);
        choose_step(crowd, tasks, left, most);
        wend_proximity_build(&f->proximity, used,
                             is_continuous ? HUGE_VAL
                                           : crowd->map->lattice.size.x * cell_width(crowd->map));
        const double cell =
            is_continuous ? CELL_RADII * f->proximity.mean_radius : cell_width(crowd->map);
        f->epoch = (uint32_t)fmod(crowd->now * crowd->least_speed / cell / EPOCH_CELLS, 1024);
        threads_run(&crowd->threads, (int32_t)tasks, move_discs, crowd);
        for (uint32_t slot = 0; slot < used; slot++)
            if (f->asks[slot])
                answer_disc(crowd, slot, f->asks[slot]);
        wend_gridlock_step(crowd);
        left = f->is_last_step ? 0 : left - f->seconds;
    }
    crowd->now = began;
}
