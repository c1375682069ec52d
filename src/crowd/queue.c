// The orders that wait. A unit takes up the next one as it nears the goal of the one in hand, so it
// does not stop at a waypoint.
#include "crowd/crowd.h"

/// A disc passes a waypoint at this many cells, beyond the room that its group needs.
#define PASSING_CELLS 0.6

void wend_queue_append(wend_crowd *crowd, wend_unit *unit, const wend_queued_order *order) {
    unit->queue.items[unit->queue.count++] = *order;
    wend_overlay_retain(order->terms.overlay);
    unit->has_terms = true;
    unit_wake(crowd, unit);
}

void wend_queue_clear(wend_unit *unit) {
    while (unit->queue.count > 0)
        wend_overlay_let_go(unit->queue.items[--unit->queue.count].terms.overlay);
}

void wend_queue_advance(wend_crowd *crowd, wend_unit *unit) {
    wend_order_queue *queue = &unit->queue;
    const wend_queued_order next = queue->items[0];
    wend_queued_order done = {unit->order, unit->terms};
    memmove(queue->items, queue->items + 1, --queue->count * sizeof *queue->items);
    if (done.terms.formation.squad) {
        done.order = (wend_unit_order){.type = ORDER_GO, .goal = done.terms.formation.goal};
        done.terms.offset = done.terms.formation.goal_offset;
        done.terms.formation.is_deployed = done.terms.formation.falls_short = false;
    }
    if (done.terms.patrols)
        wend_queue_append(crowd, unit, &done);
    if (unit->order.type != ORDER_NONE && unit->order.type != ORDER_CHASE && !unit->is_reported)
        unit_report(crowd, unit, WEND_EVENT_WAYPOINT);
    wend_unit_replace_order(crowd, unit, next.order, &next.terms, NULL);
    wend_overlay_let_go(next.terms.overlay);
    unit->activity = WEND_ACTIVITY_WALKING;
}

static bool is_passing_goal(const wend_crowd *crowd, const wend_unit *unit) {
    if (unit->order.type != ORDER_GO || unit->terms.is_ranged || !unit_path_ends_order(unit) ||
        unit->walk.kept.path.status == WEND_PARTIAL)
        return false;
    if (!crowd->ops->has_lanes && coord_equals(crowd->ops->start(unit), unit->order.goal))
        return true;
    const wend_group *group = group_of(&crowd->groups, unit);
    const double cells =
        crowd->ops->has_lanes
            ? PASSING_CELLS * (unit_cell(unit) / group->cell) +
                  1.5 * (sqrt((double)group->area / GROUP_AREA_ONE) - unit->radius / group->cell)
            : sqrt(group->members - 1.0);
    return crowd->ops->has_bodies &&
           crowd->ops->left(crowd, unit) < cells * group->cell + unit->arrival_radius;
}

bool wend_queue_is_due(const wend_crowd *crowd, const wend_unit *unit) {
    return unit->queue.count > 0 && !unit->ordered && unit->order.type != ORDER_CHASE &&
           !unit_is_in_squad(unit) &&
           (unit->announced || unit->order.type == ORDER_NONE || is_passing_goal(crowd, unit));
}
