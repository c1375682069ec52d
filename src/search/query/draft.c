// Checking a draft route, and splicing repairs into it.
#include "search/query/draft.h"

#include "search/path/path_check.h"

bool wend_draft_splice(wend_draft_route *draft, wend_memory *memory, const wend_route *route) {
    const uint32_t kept = draft->count - draft->last;
    const uint32_t after = draft->first + route->leg_count;
    if (!RESERVE(memory, draft->legs, draft->capacity, (uint64_t)after + kept + 1))
        return false;
    if (kept > 0)
        memmove(draft->legs + after, draft->legs + draft->last, (kept + 1) * sizeof *draft->legs);
    else
        draft->legs[after] = (wend_leg){.from = route->goal};
    for (uint32_t i = 0; i < route->leg_count; i++)
        draft->legs[draft->first + i] = route->legs[route->leg_count - 1 - i];
    draft->count = after + kept;
    draft->checked = min_uint(draft->checked, draft->first);
    return true;
}

uint32_t wend_draft_first_broken(wend_draft_route *draft, const wend_view *view) {
    if (draft->checked_revision != view->map->log.revision)
        draft->checked = 0;
    draft->checked_revision = view->map->log.revision;
    for (; draft->checked < draft->count; draft->checked++) {
        wend_leg *leg = &draft->legs[draft->checked];
        const double cost = wend_step_price(view, leg->from, leg[1].from, &leg->step);
        if (cost == HUGE_VAL || cost > leg->step.cost * (1 + 1e-9))
            break;
        leg->step.cost = cost;
    }
    return draft->checked;
}

static bool can_stop_on(const wend_view *view, wend_coord coord) {
    return view_cell_cost(view, coord) && !(view_marks(view, coord) & WEND_MARK_OCCUPIED);
}

void wend_draft_surround(wend_draft_route *draft, const wend_view *view, uint32_t broken) {
    draft->first = broken - min_uint(broken, draft->spread);
    while (draft->first > 0 && !can_stop_on(view, draft->legs[draft->first].from))
        draft->first--;
    draft->last = min_uint(broken + 1 + draft->spread, draft->count);
    while (draft->last < draft->count && !can_stop_on(view, draft->legs[draft->last].from))
        draft->last++;
}

bool wend_draft_write(const wend_draft_route *draft, wend_memory *memory, wend_route *route) {
    wend_route_begin(route, draft->legs[draft->count].from);
    for (uint32_t i = draft->count; i-- > 0;)
        if (!route_prepend_leg(route, memory, draft->legs[i]))
            return false;
    return true;
}
