// Explains in one sentence why a query found no complete path.
#include "explain.h"

#include <float.h>
#include <string.h>

static void explain_no_floor(const cli_session *session, const char *end, wend_place place,
                             wend_error *why) {
    const cli_label label = place_label(session, place);
    wend_place nearest;
    const bool any =
        wend_mover_snap(wend_map_default_mover(session->map),
                        wend_map_to_world(session->map, place), FLT_MAX, &nearest) == WEND_OK;
    const cli_label other = any ? place_label(session, nearest) : (cli_label){""};
    fail(why, "the %s %s is on no floor that the mover can stand on%s%s", end, label.text,
         any ? "; the nearest is at " : "", other.text);
}

static void explain_blocked(const cli_session *session, const char *end, wend_place place,
                            wend_error *why) {
    const wend_mover *mover = wend_map_default_mover(session->map);
    const int32_t size = session->rules.size;
    const wend_terrain terrain = wend_map_terrain(session->map, place);
    const char *name = wend_level_terrain_name(session->level, terrain);
    const cli_label label = place_label(session, place);
    if (wend_mover_cell_cost(mover, place) != WEND_IMPASSABLE)
        fail(why, "the %s %s is ruled out by the request's overlay", end, label.text);
    else if (session->type == WEND_MAP_GRAPH)
        fail(why, "the %s %s is a node that is disabled", end, label.text);
    else if (session->has_floors)
        explain_no_floor(session, end, place, why);
    else if (session->type == WEND_MAP_NAVMESH && terrain == WEND_WALL)
        fail(why, "the %s %s is not on the ground", end, label.text);
    else if (name && wend_mover_terrain_cost(mover, terrain) == WEND_IMPASSABLE)
        fail(why, "the %s %s is on '%s', which is a wall%s", end, label.text, name,
             strcmp(name, "0") ? ""
                               : "; if 0 means floor in this level, use --cost 0=1 --cost 1=wall");
    else if (session->type == WEND_MAP_NAVMESH)
        fail(why, "the %s %s has no room for a mover of radius %.10g", end, label.text,
             session->rules.radius);
    else if (size > 1)
        fail(why, "the %s %s has no room for a mover of size %d", end, label.text, size);
    else if (session->type == WEND_MAP_VOLUME)
        fail(why, "the %s %s has no ground under it, or too little room over it", end, label.text);
    else
        fail(why, "the %s %s is under a solid object, or within its margin", end, label.text);
}

static void explain_giving_up(const wend_query *query, wend_error *why) {
    if (!query->has_cost_limit)
        fail(why, "the search reached its limit of %lld nodes", (long long)query->max_nodes);
    else if (query->max_nodes == 0)
        fail(why, "no path costs %.10g or less", query->cost_limit);
    else
        fail(why, "the search reached its limit of %lld nodes, or of a cost of %.10g",
             (long long)query->max_nodes, query->cost_limit);
}

/// For a goal that is blocked or out of reach.
static void explain_goals(const cli_session *session, const cli_query *question, wend_status status,
                          wend_error *why) {
    const wend_query *query = &question->query;
    const bool several = question->goal_count > 1;
    const bool blocked = status == WEND_BLOCKED_GOAL;
    const cli_label from = place_label(session, question->start);
    const cli_label to = place_label(session, question->goals[0]);
    if (query->next_to || query->within > 0)
        fail(why, "no place %s %s%s %s",
             query->next_to ? "next to"
             : query->sight ? "in range and in sight of"
                            : "in range of",
             several ? "a goal" : "the goal ", several ? "" : to.text,
             blocked ? "is open" : "can be reached");
    else if (several)
        fail(why, "all %d goals are %s", question->goal_count,
             blocked ? "blocked" : "out of reach");
    else if (blocked || wend_mover_cell_cost(wend_map_default_mover(session->map),
                                             question->goals[0]) == WEND_IMPASSABLE)
        explain_blocked(session, "goal", question->goals[0], why);
    else
        fail(why, "the goal %s is cut off from the start %s", to.text, from.text);
}

void explain_outcome(const cli_session *session, const cli_query *question, wend_status status,
                     wend_error *why) {
    if (status == WEND_BLOCKED_START)
        explain_blocked(session, "start", question->start, why);
    else if (status == WEND_GAVE_UP)
        explain_giving_up(&question->query, why);
    else
        explain_goals(session, question, status, why);
}
