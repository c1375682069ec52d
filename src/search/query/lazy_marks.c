// Checking a route against the marks that its run did not see.
#include "search/query/lazy_marks.h"

#include "search/path/path_check.h"

enum {
    MAX_TRIES = 3,
    /// Laziness pays if a route is likely to run into at most this many marks.
    MAX_LIKELY_MEETINGS = 4,
    /// The marks this near to a route that has failed become known.
    KNOWN_REACH = 2,
    /// If they are more than this, they are a dense group, and the next route would meet others.
    MAX_KNOWN = 48,
};

void wend_lazy_marks_begin(wend_lazy_marks *lazy, const wend_view *whole, double cells) {
    const wend_mover *mover = whole->mover;
    const double marks = coord_set_count(&whole->overlay->coords);
    const bool pays = marks > 0 && marks * cells * (mover->rules.size + 1) <=
                                       MAX_LIKELY_MEETINGS * (double)mover->grid.open_count;
    lazy->tries_left = pays ? MAX_TRIES : 0;
    wend_overlay_clear(&lazy->known);
}

static wend_coord leg_end(const wend_route *route, uint32_t i) {
    return i > 0 ? route->legs[i - 1].from : route->goal;
}

/// The first place of a leg from step `first` on that a mark may affect, or more than its count.
static int32_t next_disturbed(const wend_view *whole, const wend_leg *leg, int32_t first) {
    const wend_line_set *nearby = &whole->overlay->nearby;
    const bool small = whole->mover->rules.size == 1;
    for (wend_coord2 xy = coord2_walk(coord2_of(leg->from), leg->step.direction8 % 8, first);
         first <= leg->count; first++, xy = coord2_walk(xy, leg->step.direction8 % 8, 1))
        if ((!small || line_set_may_hold(nearby, coord_of(xy))) &&
            wend_view_disturbs(whole, coord_of(xy)))
            break;
    return first;
}

/// Whether the marks leave a step of a run as it was.
static bool step_holds(const wend_view *whole, const wend_view *seen, wend_coord from, uint32_t d) {
    const wend_coord to = coord_of(coord2_walk(coord2_of(from), d, 1));
    return wend_grid_legal(whole, from) >> d & 1U &&
           wend_grid_place_cost(whole, to) == wend_grid_place_cost(seen, to);
}

static bool leg_holds(const wend_view *whole, const wend_view *seen, const wend_leg *leg,
                      wend_coord end) {
    if (leg->count == 0)
        return wend_step_price(whole, leg->from, end, &leg->step) <= leg->step.cost * (1 + 1e-12);
    // Only a step from a place near a mark can be changed by it.
    const uint32_t d = leg->step.direction8;
    for (int32_t at = 0; (at = next_disturbed(whole, leg, at)) < leg->count; at++) {
        const wend_coord coord = coord_of(coord2_walk(coord2_of(leg->from), d, at));
        if ((at > 0 && view_marks(whole, coord) & WEND_MARK_ENDS_MOVE) ||
            !step_holds(whole, seen, coord, d))
            return false;
    }
    return true;
}

static bool learn_marks_near(wend_lazy_marks *lazy, const wend_view *whole, wend_coord coord) {
    const wend_overlay *overlay = whole->overlay;
    wend_coord_box parts[4];
    const wend_coord_box near =
        coord_box_grown(mover_body(whole->mover, coord), (wend_coord){KNOWN_REACH, KNOWN_REACH, 0});
    for (uint32_t i = wend_lattice_clip(&whole->map->lattice, near, parts); i-- > 0;) {
        FOR_EACH_COORD (cell, parts[i]) {
            const wend_overlay_entry entry = overlay_at(overlay, cell);
            if ((entry.marks || entry.raw_cost) && !wend_overlay_put(&lazy->known, cell, entry))
                return false;
        }
    }
    return true;
}

static bool learn_marks_of_leg(wend_lazy_marks *lazy, const wend_view *whole,
                               const wend_route *route, uint32_t i) {
    const wend_leg *leg = &route->legs[i];
    bool room = leg->count > 0 || (learn_marks_near(lazy, whole, leg->from) &&
                                   learn_marks_near(lazy, whole, leg_end(route, i)));
    for (int32_t at = 0;
         room && leg->count > 0 && coord_set_count(&lazy->known.coords) <= MAX_KNOWN &&
         (at = next_disturbed(whole, leg, at)) <= leg->count;
         at += 2)
        room = learn_marks_near(
            lazy, whole, coord_of(coord2_walk(coord2_of(leg->from), leg->step.direction8, at)));
    return room;
}

wend_status wend_lazy_marks_check(wend_lazy_marks *lazy, const wend_view *whole,
                                  const wend_route *route) {
    const wend_view seen = lazy_marks_view(lazy, whole);
    wend_status status = WEND_OK;
    for (uint32_t i = route->leg_count; i-- > 0;) {
        const wend_coord end = leg_end(route, i);
        if (leg_holds(whole, &seen, &route->legs[i], end) &&
            (i == 0 || !(view_marks(whole, end) & WEND_MARK_ENDS_MOVE)))
            continue;
        if (!learn_marks_of_leg(lazy, whole, route, i))
            return WEND_ERROR_MEMORY;
        status = WEND_STALE;
    }
    if (status == WEND_STALE)
        lazy->tries_left =
            coord_set_count(&lazy->known.coords) > MAX_KNOWN ? 0 : lazy->tries_left - 1;
    return status;
}
