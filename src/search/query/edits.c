// How a sliced query ends under any stream of edits, within its budget.
//
// At first it stays exact: the kernel takes each edit in, or the attempt begins again. No method
// can do that forever, since edits may come faster than a budget can follow them. So once many
// edits have come and an attempt is set back again, the query *tolerates* edits: a run goes to its
// end without taking them in, and its route becomes a draft, which is repaired until it is open on
// the map as it is. That path is marked as approximate. If even repairs cannot keep up, it gives
// up.
//
// Such a run cannot show that there is no path. For that the query makes a *proof*: a run of
// Dijkstra's algorithm that takes every edit in, and that has no heuristic for an edit to
// invalidate.
#include "search/query/search.h"

enum {
    /// A query stays exact until the map has had this many edits, between this many of its steps.
    EXACT_EDITS = 128,
    EXACT_STEPS = 8,
    /// If the edits seem to have stopped, it tries again for an exact answer, this many times.
    MAX_QUIET_RESTARTS = 4,
    MAX_PROOFS = 3,
    /// Repairs may take so many times the nodes that the query had taken before them, and more
    /// for each leg. Beginning one counts as a few.
    REPAIR_FACTOR = 8,
    REPAIR_NODES_A_LEG = 256,
    NODES_TO_BEGIN_REPAIR = 16,
};

static bool has_had_many_edits(const wend_search *search) {
    const wend_query_history *history = &search->history;
    return history->revision - history->first_revision >= EXACT_EDITS &&
           history->edited_steps >= EXACT_STEPS;
}

wend_status wend_search_note_setback(wend_search *search) {
    wend_query_history *history = &search->history;
    history->edit_restarts++;
    history->tolerates_edits |= has_had_many_edits(search);
    history->is_proving = false;
    search->targets.trip.must_track = false;
    return WEND_STALE;
}

/// Whether an exact run is no longer worth going on with: it is A* in the place of a faster method,
/// or spends most of its steps expanding nodes again.
static bool is_losing(wend_search *search) {
    wend_attempt *attempt = &search->attempt;
    const wend_fixed_cost key = open_list_floor(&search->kernel.open.cursor);
    *(key < attempt->highest_key ? &attempt->stalled_steps : &attempt->good_steps) += 1;
    attempt->highest_key = max_u64(attempt->highest_key, key);
    const bool stalls = attempt->stalled_steps > attempt->good_steps / 4 + 4;
    const bool is_slow = search->history.edit_restarts > 1 || search->history.strict ||
                         search->kernel.run.taint <= key;
    return has_had_many_edits(search) && (stalls || (is_slow && !search->history.is_proving));
}

static uint32_t targets_signature(const wend_targets *targets) {
    uint32_t hash = hash_in(hash_coord(targets->start, 0), targets->partial);
    for (uint32_t i = 0; i < coord_set_count(&targets->coords); i++)
        hash = hash_in(hash, hash_coord(targets->coords.coords[i], 0));
    return hash;
}

/// Whether an edit could alter what can be seen of a goal.
static bool bears_on_sight(const wend_targets *targets, uint64_t since) {
    const wend_map *map = targets->view.map;
    const wend_query *query = targets->trip.query;
    const int32_t reach = wend_goal_reach(query->mover, query);
    for (uint32_t i = 0; query->sight && i < coord_set_count(&targets->coords); i++) {
        const wend_coord_box seen = coord_box_grown(coord_box_of(targets->coords.coords[i]),
                                                    (wend_coord){reach, reach, reach});
        wend_coord_box parts[4];
        for (uint32_t j = wend_lattice_clip(&map->lattice, seen, parts); j-- > 0;)
            for (uint32_t k = change_log_since(&map->log, since); k < map->log.count; k++)
                if (coord_boxes_meet(parts[j], map->log.changes[k].box))
                    return true;
    }
    return false;
}

/// Lets the kernel take the edits in. Returns WEND_RUNNING, WEND_STALE or WEND_ERROR_MEMORY.
static wend_status follow_exactly(wend_search *search, uint64_t since) {
    wend_targets *targets = &search->targets;
    if (!search->attempt.has_run)
        return WEND_STALE;
    if (!wend_targets_outlast_edits(targets, since)) {
        const uint32_t signature = targets_signature(targets);
        if (wend_targets_choose(targets, &search->memory) != WEND_OK ||
            targets_signature(targets) != signature || bears_on_sight(targets, since))
            return WEND_STALE;
    }
    const wend_run_spec spec = wend_attempt_spec(search);
    return wend_kernel_follow_edits(&search->kernel, &spec);
}

/// A route that is being smoothed stays the cheapest if the edits give the kernel nothing to do.
static wend_status notice_while_smoothing(wend_search *search, uint64_t since) {
    wend_query_history *history = &search->history;
    search->attempt.edited = true;
    if (history->tolerates_edits)
        return WEND_RUNNING;
    wend_status status = follow_exactly(search, since);
    if (status == WEND_RUNNING)
        status = wend_kernel_step(&search->kernel, INT64_MAX, &(int64_t){0});
    if (status == WEND_FOUND || status == WEND_ERROR_MEMORY)
        return status == WEND_FOUND ? WEND_RUNNING : status;
    if (history->edit_restarts < 2)
        return wend_search_note_setback(search);
    history->tolerates_edits = true;
    return WEND_RUNNING;
}

static wend_status notice_while_running(wend_search *search, uint64_t since) {
    wend_query_history *history = &search->history;
    wend_kernel *kernel = &search->kernel;
    const bool may_ignore = !kernel->run.edited || kernel->run.missed_edits;
    if (!history->tolerates_edits && !is_losing(search)) {
        const wend_status status = follow_exactly(search, since);
        return status == WEND_STALE ? wend_search_note_setback(search) : status;
    }
    // A run that has reopened nodes has lost its trail, and a cautious one is slow.
    const bool was_cautious = !history->tolerates_edits && history->edit_restarts > 1;
    history->tolerates_edits = true;
    const wend_view view = lazy_marks_view(&search->lazy, &search->targets.view);
    return may_ignore && !was_cautious && wend_kernel_ignore_edits(kernel, &view)
               ? WEND_RUNNING
               : wend_search_note_setback(search);
}

wend_status wend_search_notice_edits(wend_search *search, wend_status status) {
    wend_query_history *history = &search->history;
    wend_targets *targets = &search->targets;
    const wend_query *query = &search->state.query;
    const uint64_t since = history->revision;
    const bool rebaked = history->bakes != query->mover->bakes;
    history->bakes = query->mover->bakes;
    history->revision = search->map->log.revision;
    history->edited_steps++;
    // A bake counts as an edit, so that a stream of them cannot hold a query up either.
    history->first_revision -= rebaked;
    search->attempt.quiet_steps = 0;
    targets->view = wend_view_make(query->mover, query->overlay);
    // An escape from a wall may now lead to another start, which other places are sealed off from.
    if (wend_pocket_is_touched(&targets->pocket, query->mover, since) ||
        !view_cell_cost(&targets->view, targets->trip.start) ||
        !coord_equals(targets->start, targets->trip.start))
        pocket_clear(&targets->pocket);
    if (search->attempt.outcome != WEND_OK && !(rebaked && !history->tolerates_edits))
        return notice_while_smoothing(search, since);
    return status == WEND_RUNNING && !rebaked ? notice_while_running(search, since)
                                              : wend_search_note_setback(search);
}

static wend_status begin_whole_trip(wend_search *search) {
    search->draft.outcome = WEND_OK;
    search->targets.trip = search_whole_trip(search);
    pocket_clear(&search->targets.pocket);
    return WEND_STALE;
}

/// Goes on after a run that missed edits has found no path to a goal, or none within the limit.
static wend_status begin_proof(wend_search *search) {
    wend_query_history *history = &search->history;
    if (history->proofs++ < MAX_PROOFS) {
        history->is_proving = true;
        history->tolerates_edits = false;
        history->edit_restarts += 2;
        history->work_limit = 0;
    }
    return begin_whole_trip(search);
}

/// Whether the regions or a sealed pocket show that the query's goals are out of reach.
static bool goals_are_cut_off(wend_search *search) {
    wend_targets *targets = &search->targets;
    targets->trip = search_whole_trip(search);
    // The pocket of a repair says nothing of the whole trip.
    if (search->draft.last > 0)
        pocket_clear(&targets->pocket);
    return wend_targets_choose(targets, &search->memory) == WEND_OK && targets->partial;
}

/// Sets the trip that goes around a broken leg of the draft. The index after the last stands for an
/// end that no longer serves its goal.
static wend_status begin_repair(wend_search *search, uint32_t broken) {
    wend_draft_route *draft = &search->draft;
    const wend_query *asked = &search->state.query;
    wend_draft_surround(draft, &search->targets.view, broken);
    draft->to_goals = draft->last == draft->count;
    draft->approximate = true;
    search->history.tolerates_edits = true;
    if (draft->to_goals && (draft->first == 0 || draft->outcome != WEND_FOUND))
        return begin_whole_trip(search);
    draft->query = *asked;
    draft->query.nearest = draft->query.best_so_far = draft->query.escape = false;
    draft->query.has_cost_limit = false;
    wend_trip *trip = &search->targets.trip;
    *trip = search_whole_trip(search);
    trip->query = &draft->query;
    trip->start = draft->legs[draft->first].from;
    if (!draft->to_goals) {
        draft->query.next_to = false;
        draft->query.within = 0;
        draft->query.sight = NULL;
        trip->goals = &draft->legs[draft->last].from;
        trip->goal_count = 1;
    }
    pocket_clear(&search->targets.pocket);
    return WEND_STALE;
}

/// Returns the draft's outcome, with its route in the kernel, if all of it is open.
static wend_status check_draft(wend_search *search) {
    wend_draft_route *draft = &search->draft;
    const wend_query_state *state = &search->state;
    const wend_view *view = &search->targets.view;
    const wend_coord first = draft->legs[0].from;
    const wend_coord end = draft->legs[draft->count].from;
    if (!view_cell_cost(view, first) ||
        (!coord_equals(first, state->start) && view_cell_cost(view, state->start)))
        return begin_whole_trip(search);
    const uint32_t broken = wend_draft_first_broken(draft, view);
    if (broken < draft->count ||
        (draft->outcome == WEND_FOUND &&
         !wend_goal_is_served(view, &state->query, end, state->goals[draft->goal_index]))) {
        if (!search->history.tolerates_edits && search->history.edit_restarts < 2) {
            wend_search_note_setback(search);
            return begin_whole_trip(search);
        }
        draft->spread = 1;
        return begin_repair(search, broken);
    }
    if (draft->outcome == WEND_PARTIAL && draft->approximate && !goals_are_cut_off(search))
        return begin_proof(search);
    wend_route *route = &search->kernel.route;
    if (!wend_draft_write(draft, &search->memory, route))
        return WEND_ERROR_MEMORY;
    const double escape = sqrt(wend_goal_square(search->map, state->start, first));
    const bool too_expensive =
        state->query.has_cost_limit && draft->approximate &&
        route->cost + (coord_equals(first, state->start) ? 0 : escape) > state->query.cost_limit;
    if (too_expensive)
        return begin_proof(search);
    search->attempt.goal_index = draft->goal_index;
    return search->attempt.outcome = draft->outcome;
}

/// Goes on after the trip for a repair.
static wend_status take_repair(wend_search *search, wend_status outcome) {
    wend_draft_route *draft = &search->draft;
    if (outcome != WEND_FOUND) {
        draft->spread = min_uint(4 * draft->spread, draft->count);
        return draft->first == 0 && draft->last == draft->count
                   ? begin_whole_trip(search)
                   : begin_repair(search, min_uint(draft->checked, draft->count));
    }
    draft->goal_index = draft->to_goals ? search->attempt.goal_index : draft->goal_index;
    return wend_draft_splice(draft, &search->memory, &search->kernel.route) ? check_draft(search)
                                                                            : WEND_ERROR_MEMORY;
}

/// Goes on after an attempt at the whole trip.
static wend_status take_whole(wend_search *search, wend_status outcome) {
    wend_query_history *history = &search->history;
    wend_draft_route *draft = &search->draft;
    const wend_attempt *attempt = &search->attempt;
    const bool missed = search->kernel.run.missed_edits;
    if (missed && 2 * attempt->quiet_steps > attempt->steps &&
        history->quiet_restarts < MAX_QUIET_RESTARTS) {
        history->quiet_restarts++;
        return begin_whole_trip(search);
    }
    if (attempt->outcome == WEND_OK)
        return search->kernel.expanded >= search->state.query.max_nodes ? outcome
                                                                        : begin_proof(search);
    *draft = (wend_draft_route){.legs = draft->legs,
                                .capacity = draft->capacity,
                                .outcome = outcome,
                                .goal_index = attempt->goal_index,
                                .approximate =
                                    history->tolerates_edits || search->kernel.route.approximate};
    return wend_draft_splice(draft, &search->memory, &search->kernel.route) ? check_draft(search)
                                                                            : WEND_ERROR_MEMORY;
}

wend_status wend_search_confirm(wend_search *search, wend_status outcome) {
    wend_query_history *history = &search->history;
    const wend_kernel *kernel = &search->kernel;
    const bool repairing = search->draft.outcome != WEND_OK;
    if ((outcome < 0 && outcome != WEND_ERROR_LIMIT && outcome != WEND_ERROR_OFF_MAP) ||
        (!repairing && !kernel->run.missed_edits && !search->attempt.edited))
        return outcome;
    if (history->work_limit == 0)
        history->work_limit = (REPAIR_FACTOR + 1) * kernel->expanded +
                              (int64_t)REPAIR_NODES_A_LEG * (kernel->route.leg_count + 4);
    history->work_limit -= history->work_limit > NODES_TO_BEGIN_REPAIR ? NODES_TO_BEGIN_REPAIR : 0;
    const wend_status status =
        repairing ? take_repair(search, outcome) : take_whole(search, outcome);
    if (status != WEND_STALE || !history->tolerates_edits ||
        (kernel->expanded + NODES_TO_BEGIN_REPAIR < history->work_limit &&
         kernel->expanded < search->state.query.max_nodes))
        return status;
    search->attempt.outcome = WEND_OK;
    return WEND_GAVE_UP;
}
