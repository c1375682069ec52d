// Each kind of request that wend batch takes, and its answer.
#include "request.h"

#include "report.h"

#include <stdlib.h>
#include <string.h>

bool worker_open(cli_worker *worker, const cli_session *session, wend_error *error) {
    *worker = (cli_worker){.session = *session,
                           .overlay = wend_overlay_create(session->map, NULL),
                           .range = wend_field_create(session->map, NULL),
                           .flow = wend_field_create(session->map, NULL)};
    worker->session.search = wend_search_create(session->map, NULL);
    return (worker->overlay && worker->range && worker->flow && worker->session.search) ||
           fail(error, "no memory for a thread's search");
}

void worker_close(cli_worker *worker) {
    wend_search_destroy(worker->session.search);
    wend_overlay_destroy(worker->overlay);
    wend_field_destroy(worker->range);
    wend_field_destroy(worker->flow);
    json_decref(worker->flow_request);
}

/// Reads the place under `one` or the list under `many`, whichever the request has.
static bool read_goals(cli_worker *worker, const json_t *request, const char *one, const char *many,
                       cli_query *question, wend_error *error) {
    const cli_session *session = &worker->session;
    if (json_object_get(request, many)) {
        if (!read_places(session, request, many, &worker->places, &question->goal_count, error))
            return false;
        question->goals = worker->places;
        return question->goal_count > 0 || fail(error, "\"%s\" needs at least one place", many);
    }
    question->goals = &worker->goal;
    question->goal_count = 1;
    return read_place(session, request, one, &worker->goal, error);
}

static bool read_cost_limit(const json_t *request, bool *has_limit, double *limit,
                            wend_error *error) {
    if (json_object_get(request, "max_cost"))
        *has_limit = true;
    return read_amount(request, "max_cost", limit, error);
}

static bool read_query(const cli_session *session, const json_t *request, wend_query *query,
                       wend_error *error) {
    bool in_sight = false;
    if (!read_flag(request, "nearest", &query->nearest, error) ||
        !read_flag(request, "next_to", &query->next_to, error) ||
        !read_amount(request, "within", &query->within, error) ||
        !read_flag(request, "in_sight", &in_sight, error) ||
        !read_flag(request, "escape", &query->escape, error) ||
        !read_flag(request, "smooth", &query->smooth, error) ||
        !read_nodes(request, "max_nodes", &query->max_nodes, error) ||
        !read_cost_limit(request, &query->has_cost_limit, &query->cost_limit, error) ||
        !read_flag(request, "best_so_far", &query->best_so_far, error))
        return false;
    if (in_sight && query->within == 0)
        return fail(error, "\"in_sight\" needs \"within\", with a distance above 0");
    if (query->next_to && json_object_get(request, "within"))
        return fail(error, "give either \"next_to\" or \"within\"");
    query->sight = in_sight ? wend_map_default_mover(session->map) : NULL;
    return true;
}

static bool answer_path(cli_worker *worker, json_t *request, wend_error *error) {
    const cli_session *session = &worker->session;
    cli_query question = {.query = session->arguments->query};
    question.query.overlay = worker->overlay;
    wend_path path;
    if (!read_place(session, request, "from", &question.start, error) ||
        !read_goals(worker, request, "to", "to_any", &question, error) ||
        !read_query(session, request, &question.query, error) ||
        !read_nodes(request, "slice", &question.slice, error) ||
        !session_find_path(session, &question, &path, error))
        return false;
    print_json_result(session, &question, &path);
    return true;
}

static bool answer_range(cli_worker *worker, json_t *request, wend_error *error) {
    cli_query question = {0};
    double budget = 0;
    if (!read_place(&worker->session, request, "range", &question.start, error) ||
        !read_amount(request, "budget", &budget, error))
        return false;
    wend_status status = wend_field_range(worker->range, question.start, budget,
                                          &(wend_field_query){.overlay = worker->overlay});
    return print_json_field(&worker->session, &question, worker->range, status, error);
}

/// Sets `costs` to NULL or to one for each of `count` goals, which the caller frees in any case.
static bool read_goal_costs(const json_t *request, int32_t count, double **costs,
                            wend_error *error) {
    const json_t *list = json_object_get(request, "goal_costs");
    if (!list)
        return true;
    *costs = calloc((size_t)count + 1, sizeof **costs);
    if (!*costs)
        return fail(error, "no memory for %d goals", count);
    bool good = json_array_size(list) == (size_t)count;
    for (size_t i = 0; good && i < (size_t)count; i++) {
        good = json_is_number(json_array_get(list, i));
        (*costs)[i] = json_number_value(json_array_get(list, i));
    }
    return good || fail(error, "\"goal_costs\" must be a list with a number for each goal");
}

/// Answers with a flow field or a flee field. If the request repeats the last one, the field is
/// only updated.
static bool answer_flow(cli_worker *worker, json_t *request, wend_error *error) {
    const bool flees = json_object_get(request, "flee");
    cli_query question = {0};
    wend_field_query query = {.overlay = worker->overlay};
    double *costs = NULL;
    if (!read_goals(worker, request, "flow", flees ? "flee" : "flow_any", &question, error) ||
        !read_cost_limit(request, &query.has_cost_limit, &query.cost_limit, error) ||
        !read_limit(request, "daring", &query.daring, error) ||
        !read_goal_costs(request, question.goal_count, &costs, error)) {
        free(costs);
        return false;
    }
    // After an edit, the same world position may stand for another place.
    const bool again =
        !worker->session.arguments->world && json_equal(request, worker->flow_request);
    wend_status status =
        again   ? wend_field_update(worker->flow)
        : flees ? wend_field_flee(worker->flow, question.goals, question.goal_count, &query)
                : wend_field_flow(worker->flow, question.goals, costs, question.goal_count, &query);
    free(costs);
    json_decref(worker->flow_request);
    worker->flow_request = status >= 0 ? json_incref(request) : NULL;
    return print_json_field(&worker->session, &question, worker->flow, status, error);
}

static bool answer_sight(cli_worker *worker, json_t *request, wend_error *error) {
    const cli_session *session = &worker->session;
    wend_place eye = {0};
    wend_place target = {0};
    if (!read_place(session, request, "sight", &eye, error) ||
        !read_place(session, request, "to", &target, error) ||
        !check_on_map(session, "sight", eye, error) || !check_on_map(session, "to", target, error))
        return false;
    bool visible = false;
    if (wend_line_of_sight(wend_map_default_mover(session->map), eye, target, worker->overlay,
                           &visible) != WEND_OK)
        return fail(error, "a graph has no straight lines to see along");
    fprintf(session->out, "{\"status\":\"ok\",\"visible\":%s}\n", visible ? "true" : "false");
    return true;
}

static bool answer_would_block(cli_worker *worker, json_t *request, wend_error *error) {
    const cli_session *session = &worker->session;
    cli_query question = {.query.overlay = worker->overlay};
    int32_t count = 0;
    if (!read_places(session, request, "would_block", &worker->places, &count, error) ||
        !read_place(session, request, "from", &question.start, error) ||
        !read_place(session, request, "to", &worker->goal, error) ||
        !read_nodes(request, "max_nodes", &question.query.max_nodes, error))
        return false;
    bool blocks = false;
    wend_status status = wend_would_block(session->search, worker->places, count, question.start,
                                          worker->goal, &question.query, &blocks);
    if (status < 0)
        return fail(error, "%s", wend_search_error(session->search));
    if (status == WEND_OK)
        fprintf(session->out, "{\"status\":\"ok\",\"blocks\":%s}\n", blocks ? "true" : "false");
    else
        print_json_outcome(session, &question, status);
    return true;
}

static bool answer_edit(cli_worker *worker, json_t *request, wend_error *error) {
    const cli_session *session = &worker->session;
    wend_place place = {0};
    if (!read_place(session, request, "set", &place, error))
        return false;
    const json_t *terrain = json_object_get(request, "terrain");
    const char *name = json_string_value(terrain);
    char number[32];
    if (json_is_number(terrain)) {
        snprintf(number, sizeof number, "%.15g", json_number_value(terrain));
        name = number;
    }
    if (!name)
        return fail(error, "\"terrain\" must be a letter or a number");
    if (wend_level_set(session->level, place, name, error) != WEND_OK)
        return false;
    fputs("{\"status\":\"ok\"}\n", session->out);
    return true;
}

#define PATH_KEYS                                                                                  \
    " nearest next_to within in_sight escape smooth max_nodes max_cost best_so_far slice"

typedef struct request_kind {
    const char *keys[3]; ///< It needs them all, and is known by the first.
    const char *others;  ///< The keys that it may have, each with a space before it.
    bool (*answer)(cli_worker *worker, json_t *request, wend_error *error);
} request_kind;

/// A request is of the first kind whose key it has.
static const request_kind kinds[] = {
    {{"set", "terrain"}, "", answer_edit},
    {{"range", "budget"}, OVERLAY_KEYS, answer_range},
    {{"flow"}, " max_cost" OVERLAY_KEYS, answer_flow},
    {{"flow_any"}, " goal_costs max_cost" OVERLAY_KEYS, answer_flow},
    {{"flee"}, " daring" OVERLAY_KEYS, answer_flow},
    {{"sight", "to"}, OVERLAY_KEYS, answer_sight},
    {{"would_block", "from", "to"}, " max_nodes" OVERLAY_KEYS, answer_would_block},
    {{"to_any", "from"}, PATH_KEYS OVERLAY_KEYS, answer_path},
    {{"from", "to"}, PATH_KEYS OVERLAY_KEYS, answer_path},
};

static bool takes(const request_kind *kind, const char *key) {
    for (int i = 0; i < 3 && kind->keys[i]; i++)
        if (strcmp(kind->keys[i], key) == 0)
            return true;
    for (const char *at = kind->others; *at++;) {
        size_t length = strcspn(at, " ");
        if (length == strlen(key) && strncmp(at, key, length) == 0)
            return true;
        at += length;
    }
    return false;
}

/// Refuses an unknown key, since ignoring it would answer another question than was asked.
static bool check_keys(const request_kind *kind, json_t *request, wend_error *error) {
    for (void *at = json_object_iter(request); at; at = json_object_iter_next(request, at))
        if (!takes(kind, json_object_iter_key(at)))
            return fail(error, "a request with \"%s\" does not take \"%.40s\"%s%s", kind->keys[0],
                        json_object_iter_key(at), *kind->others ? "; its options are" : "",
                        kind->others);
    for (int i = 1; i < 3 && kind->keys[i]; i++)
        if (!json_object_get(request, kind->keys[i]))
            return fail(error, "this request needs both \"%s\" and \"%s\"", kind->keys[0],
                        kind->keys[i]);
    return true;
}

bool request_edits(const json_t *request) {
    return json_object_get(request, "set") != NULL;
}

bool worker_answer(cli_worker *worker, json_t *request, wend_error *error) {
    for (const request_kind *kind = kinds; kind < kinds + sizeof kinds / sizeof *kinds; kind++) {
        if (!json_object_get(request, kind->keys[0]))
            continue;
        bool good = check_keys(kind, request, error) &&
                    read_overlay(&worker->session, request, worker->overlay, error) &&
                    kind->answer(worker, request, error);
        free(worker->places);
        worker->places = NULL;
        return good;
    }
    return fail(error, "a request has \"from\", \"range\", \"flow\", \"flow_any\", \"flee\", "
                       "\"sight\", \"would_block\" or \"set\"");
}
